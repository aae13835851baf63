//! Finding the pieces of a file: its sections, its cards and its index, whole or damaged.
//!
//! No record has a length, but much is said twice: the rules end where an offset says, and each
//! card ends where the index puts the next. Where two signs disagree, the bytes decide.

mod cards;
mod index;
mod rules;

use std::ops::Range;
use std::sync::Arc;

pub(crate) use cards::Found;
pub(crate) use index::Listing;
pub(crate) use rules::recognise;

use super::Revision;
use super::layout::Section;
use super::tables::Tables;
use super::values::Offset;
use crate::report::{Finding, Kind, Place};
use crate::wire::DecodeError;

/// A stretch of a file. The pieces of a file cover it exactly.
#[derive(Clone, Debug)]
pub(crate) struct Piece {
    pub(crate) range: Range<usize>,
    pub(crate) content: Content,
}

#[derive(Clone, Debug)]
pub(crate) enum Content {
    Section(u8),
    CardsOffset,
    IndexOffset,
    /// `listing` is its place in the index, if it has one.
    Card {
        listing: Option<usize>,
    },
    Index,
    Unread,
}

/// What is wrong with the bytes of a file.
#[derive(Clone, Debug)]
pub(crate) struct Fault {
    pub(crate) at: usize,
    pub(crate) message: String,
    /// The bytes that cannot be recovered because of it.
    pub(crate) lost: Option<Range<usize>>,
}

impl Fault {
    fn new(at: usize, message: String) -> Self {
        Self { at, message, lost: None }
    }

    fn damage(what: &str, error: &DecodeError, lost: Range<usize>) -> Self {
        Self { at: error.offset as usize, message: format!("{what}: {error}"), lost: Some(lost) }
    }

    pub(crate) fn finding(&self, file: &Arc<str>) -> Finding {
        Finding::error(&self.message)
            .kind(Kind::DAMAGED)
            .at(Place::bytes(file, self.at as u64..self.at as u64))
    }
}

/// All of a file but its cards, and where those are.
pub(crate) struct Survey {
    pub(crate) tables: Tables,
    /// Those that could be read, each with its place.
    pub(crate) sections: Vec<(Section, Range<usize>)>,
    /// What stands before the cards.
    pub(crate) front: Vec<Piece>,
    pub(crate) cards: Range<usize>,
    pub(crate) listings: Vec<Listing>,
    pub(crate) faults: Vec<Fault>,
}

impl Survey {
    /// Decodes the rules and the index. Of a whole file it decodes no card.
    pub(crate) fn of(file: &[u8]) -> Self {
        let likely = rules::likely_revision(file);
        let first = Self::in_revision(file, likely);
        if first.faults.is_empty() {
            return first;
        }
        let other = if likely == Revision::A { Revision::B } else { Revision::A };
        let second = Self::in_revision(file, other);
        if second.fit(file) > first.fit(file) { second } else { first }
    }

    fn in_revision(file: &[u8], revision: Revision) -> Self {
        let reachable = &file[..file.len().min(Offset::MAX)];
        let mut rules = rules::read(reachable, revision);
        let start = rules.find_cards(file);
        if let Some(start) = start.filter(|&start| start != rules.end || !rules.is_whole()) {
            rules = rules::read(&file[..start], revision);
        }
        let mut survey = rules.into_survey(file, start);
        if let Some(start) = start {
            index::read(file, start, &mut survey);
        }
        survey
    }

    /// How well the revision fits: the cards that it reads, and then the sections.
    fn fit(&self, file: &[u8]) -> (usize, usize) {
        (self.count_first_cards(file), self.sections.len())
    }

    /// Every piece in file order, and the faults that were met on the way to the cards. Where the
    /// index can be trusted, this decodes one card.
    pub(crate) fn pieces(&self, file: &[u8]) -> (Vec<Piece>, Vec<Fault>) {
        let (mut pieces, mut faults) = (self.front.clone(), Vec::new());
        match self.cards_by_index(file) {
            Some(cards) => pieces.extend(cards),
            None => self.scan(file, &mut |found| match found {
                Found::Card { listing, range, .. } => {
                    pieces.push(Piece { range, content: Content::Card { listing } })
                }
                Found::Damage(piece, fault) => {
                    pieces.push(piece);
                    faults.push(fault);
                }
                Found::Fault(fault) => faults.push(fault),
            }),
        }
        if self.cards.end < file.len() {
            pieces.push(Piece { range: self.cards.end..file.len(), content: Content::Index });
        }
        (pieces, faults)
    }

    /// The name of the card that starts at `offset`. One that the index has lost gets a made-up one.
    pub(crate) fn card_name(&self, listing: Option<usize>, offset: usize) -> String {
        match listing.and_then(|at| self.listings.get(at)).filter(|it| !it.name.is_empty()) {
            Some(listing) => listing.name.to_string(),
            None => format!("Unnamed card at {offset:#x}"),
        }
    }
}
