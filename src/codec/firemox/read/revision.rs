//! Finding a file's revision, which nothing in it states.

use super::cards::Found;
use super::outline::{Outline, decode_card};
use super::{index, rules};
use crate::codec::firemox::Revision;
use crate::codec::firemox::layout::{MAX_OFFSET, Section, Tables};
use crate::wire::FileBytes;

/// The id of the test in which revisions 2007 and A differ.
const IDPOSITION: u8 = 22;
/// The revision is settled once this many more cards fit it than fit the other.
const LEAD: isize = 3;

impl Outline {
    /// Decodes the rules and the index, in the revision that fits best. Of a whole file it decodes
    /// only the few cards that tell the revisions apart.
    pub(crate) fn of(file: &FileBytes) -> Self {
        let likely = if has_hybrid_mana(file) { Revision::B } else { Revision::A };
        let first = Self::in_revision(file, likely);
        let is_whole = first.faults.is_empty();
        if is_whole && (likely == Revision::B || !first.prefers_2007(file)) {
            return first;
        }
        let others =
            Revision::ALL.iter().filter(|&&it| it != likely && !(is_whole && it == Revision::B));
        let mut others: Vec<_> =
            others.map(|&revision| Self::in_revision(file, revision)).collect();
        if let Some(released) = others.pop_if(|it| is_whole && it.faults.is_empty()) {
            return released;
        }
        // Of those that fit alike, the last is taken.
        others.sort_by_key(|other| other.tables.revision != Revision::Y2007);
        let fits = others.into_iter().map(|other| (other.fit(file), other));
        let to_beat = first.fit(file);
        fits.filter(|(fit, _)| *fit > to_beat)
            .max_by_key(|(fit, _)| *fit)
            .map_or(first, |(_, best)| best)
    }

    fn in_revision(file: &FileBytes, revision: Revision) -> Self {
        let mut rules = rules::read(file, file.len().min(MAX_OFFSET), revision);
        let start = rules.find_cards(file);
        if let Some(start) = start.filter(|&start| start != rules.end || !rules.is_whole()) {
            rules = rules::read(file, start, revision);
        }
        let mut outline = rules.into_outline(file, start);
        if let Some(start) = start {
            index::read(file, start, &mut outline);
        }
        outline
    }

    /// Whether more cards fill their room in the index as revision 2007 than as this one.
    fn prefers_2007(&self, file: &FileBytes) -> bool {
        let released = Tables::bare(Revision::Y2007);
        let mut lead = 0;
        for room in
            self.rooms().filter(|room| memchr::memchr(IDPOSITION, &file[room.clone()]).is_some())
        {
            let fits = |tables| {
                decode_card(file, room.clone(), tables).is_ok_and(|(_, end)| end == room.end)
            };
            lead += isize::from(fits(&released)) - isize::from(fits(&self.tables));
            if lead.abs() == LEAD {
                break;
            }
        }
        lead > 0
            || lead == 0 && !self.last_card_fills_its_room(file) && self.scans_better_as_2007(file)
    }

    /// An index that is cut between two entries looks whole, but for this.
    fn last_card_fills_its_room(&self, file: &FileBytes) -> bool {
        self.rooms().last().map_or(self.cards.is_empty(), |room| self.fills(file, room))
    }

    fn scans_better_as_2007(&self, file: &FileBytes) -> bool {
        Self::in_revision(file, Revision::Y2007).fit(file) > self.fit(file)
    }

    /// How well the revision fits: whether it has no fault, the whole cards, the sections, and then the fewest faults.
    fn fit(&self, file: &FileBytes) -> (bool, usize, usize, isize) {
        let (mut cards, mut faults) = (0, self.faults.len());
        self.scan(file, &mut |found| match found {
            Found::Card { .. } => cards += 1,
            Found::Damage(..) | Found::Fault(_) => faults += 1,
        });
        let listed = self.rooms().take(8).filter(|room| self.fills(file, room.clone())).count();
        // In the wrong revision, runs of zeros can read as many small cards. An index of
        // one entry cannot speak against them: it may be cut.
        let cards = if self.listings.len() <= 1 || listed > 0 { cards } else { 0 };
        (faults == 0, cards, self.sections.len(), -(faults as isize))
    }
}

/// Revision B has pictures of hybrid mana where the others have the offset of the cards.
fn has_hybrid_mana(file: &FileBytes) -> bool {
    rules::read_front(file, Revision::B).sections.iter().any(|(section, _)| match section {
        Section::OtherMana { hybrid: Some(hybrid), .. } => {
            hybrid.pictures.iter().filter(|it| (6..=20).contains(&it.mana.0)).count() >= 12
        }
        _ => false,
    })
}
