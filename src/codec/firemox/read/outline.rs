//! All of a file but its cards, and what is wrong with it.

use std::ops::Range;
use std::sync::Arc;

use crate::codec::firemox::layout::{CardRecord, Content, Name, Section, Tables};
use crate::report::{Finding, Kind, Place};
use crate::wire::{DecodeError, Endian, FileBytes, Slot};

/// The rules and the index of a file, and where its cards are.
pub(crate) struct Outline {
    pub(crate) tables: Tables,
    /// Those that could be read, each with its place.
    pub(crate) sections: Vec<(Section, Range<usize>)>,
    /// What stands before the cards.
    pub(crate) front: Vec<Piece>,
    pub(crate) cards: Range<usize>,
    pub(crate) listings: Vec<Listing>,
    pub(crate) faults: Vec<FileFault>,
}

/// A stretch of a file. The pieces of a file cover it exactly.
#[derive(Clone, Debug)]
pub(crate) struct Piece {
    pub(crate) range: Range<usize>,
    /// `None` if nothing owns the bytes.
    pub(crate) content: Option<Content>,
    /// Of a card, its place in the index, if it has one.
    pub(crate) listing: Option<usize>,
}

impl Piece {
    pub(crate) fn new(range: Range<usize>, content: impl Into<Option<Content>>) -> Self {
        Self { range, content: content.into(), listing: None }
    }

    pub(crate) fn card(range: Range<usize>, listing: Option<usize>) -> Self {
        Self { listing, ..Self::new(range, Content::Cards) }
    }
}

/// One entry of the index.
#[derive(Clone)]
pub(crate) struct Listing {
    pub(crate) name: Name,
    /// Where it says that its card is.
    pub(crate) offset: usize,
    /// Where it stands itself.
    pub(crate) at: usize,
}

/// What is wrong with the bytes of a file.
#[derive(Clone, Debug)]
pub(crate) struct FileFault {
    pub(crate) at: usize,
    pub(crate) message: String,
    /// The bytes that cannot be recovered because of it.
    pub(crate) lost: Option<Range<usize>>,
}

impl FileFault {
    pub(super) fn new(at: usize, message: String) -> Self {
        Self { at, message, lost: None }
    }

    pub(super) fn damage(what: &str, error: &DecodeError, lost: Range<usize>) -> Self {
        Self { at: error.offset as usize, message: format!("{what}: {error}"), lost: Some(lost) }
    }

    pub(crate) fn finding(&self, file: &Arc<str>) -> Finding {
        Finding::error(&self.message)
            .kind(Kind::DAMAGED)
            .at(Place::bytes(file, self.at as u64..self.at as u64))
    }
}

impl Outline {
    /// The record at the start of `room`, and where it ends.
    pub(crate) fn decode_card(
        &self,
        file: &FileBytes,
        room: Range<usize>,
    ) -> Result<(CardRecord, usize), DecodeError> {
        decode_card(file, room, &self.tables)
    }

    /// The name of the card that starts at `offset`. One that the index has lost gets a made-up one.
    pub(crate) fn card_name(&self, listing: Option<usize>, offset: usize) -> String {
        match listing.and_then(|at| self.listings.get(at)).filter(|it| !it.name.is_empty()) {
            Some(listing) => listing.name.to_string(),
            None => format!("Unnamed card at {offset:#x}"),
        }
    }
}

/// The record at the start of `room`, as these tables lay it out, and where it ends.
pub(super) fn decode_card(
    file: &FileBytes,
    room: Range<usize>,
    tables: &Tables,
) -> Result<(CardRecord, usize), DecodeError> {
    let start = room.start;
    let read = file.decode(room, Slot::field(""), Endian::Big, (tables,), None);
    read.map(|(record, length)| (record, start + length))
}
