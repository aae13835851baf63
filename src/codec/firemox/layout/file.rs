//! The order of a file, and its offsets and index.
//!
//! The offsets are plain [`Offset`](crate::wire::Offset)s, and not followed with `At`: the reader
//! must find the cards of a damaged file in spite of them.

use super::*;
use crate::wire::{self, Integer, Slot, U24};

/// A position in the file.
pub(crate) type Offset = wire::Offset<U24>;

/// The last position that an offset can say.
pub(crate) const MAX_OFFSET: usize = (1 << (8 * OFFSET_SIZE)) - 1;
pub(crate) const OFFSET_SIZE: usize = U24::SIZE;

record! {
    with tables: Tables;

    /// Entries follow one another to the end of the file.
    pub(crate) struct IndexEntry {
        name: Name,
        offset: Offset,
    }
}

/// What a stretch of a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Content {
    Section(u8),
    /// Where the offset of the index stands, which the cards follow.
    CardsOffset,
    IndexOffset,
    Cards,
    Index,
}

impl Content {
    /// All that a file holds, in order.
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        Self::rules().chain([Self::IndexOffset, Self::Cards, Self::Index])
    }

    /// The rules, in order.
    pub(crate) fn rules() -> impl Iterator<Item = Self> {
        const CARDS_OFFSET: u8 = 6;
        let before = Section::all().filter(|&id| id < CARDS_OFFSET).map(Self::Section);
        let after = Section::all().filter(|&id| id > CARDS_OFFSET).map(Self::Section);
        before.chain([Self::CardsOffset]).chain(after)
    }

    /// The first step of the paths of its fields.
    pub(crate) fn slot(self) -> Slot {
        Slot::field(match self {
            Self::Section(id) => return Section::slot(id),
            Self::CardsOffset => "cards-offset",
            Self::IndexOffset => "index-offset",
            Self::Cards => "cards",
            Self::Index => "index",
        })
    }
}
