//! The entries of a scene, as the engine takes them.

use std::sync::Arc;

use super::wording::Swap;
use crate::card::{Card, Change, Color, Subtype, Zone};

/// One item of a scene. Its position is its timestamp, and other entries are named by position.
#[derive(Clone, Debug)]
pub(super) struct Entry<'a> {
    pub(super) id: Arc<str>,
    pub(super) card: &'a Card,
    pub(super) player: Arc<str>,
    /// The first entry that has this player.
    pub(super) controller: usize,
    pub(super) zone: Zone,
    pub(super) attached_to: Option<usize>,
    pub(super) choice: Choice,
    /// What its counters do.
    pub(super) counters: Vec<Change>,
    pub(super) is_resolved: bool,
    pub(super) is_face_down: bool,
    pub(super) status: Status,
}

/// What a filter can ask about an entry, and no effect changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Status {
    pub(super) is_token: bool,
    pub(super) is_tapped: bool,
    pub(super) is_attacking: bool,
    pub(super) is_blocking: bool,
}

/// The choices of one entry.
#[derive(Clone, Debug, Default)]
pub(super) struct Choice {
    pub(super) copy_of: Option<usize>,
    pub(super) color: Option<Color>,
    pub(super) creature_type: Option<Subtype>,
    pub(super) swap: Option<Swap>,
    pub(super) x: Option<i16>,
}

impl Entry<'_> {
    pub(super) fn is_in(&self, zone: &Zone) -> bool {
        !self.is_resolved && (self.zone == *zone || *zone == Zone::Anywhere {})
    }

    pub(super) fn is_permanent(&self) -> bool {
        self.is_in(&Zone::Battlefield {})
    }
}
