//! Finding each card's record, with the index or in spite of it.

use std::ops::Range;

use super::{Content, Fault, Piece, Survey};
use crate::codec::firemox::layout::CardRecord;
use crate::wire::{DecodeError, Slot, decode};

/// How many wrong offsets may point into one record before it counts as damaged itself.
const MOST_STRAYS: usize = 8;

/// What a scan comes upon.
pub(crate) enum Found {
    Card {
        record: CardRecord,
        listing: Option<usize>,
        range: Range<usize>,
    },
    /// A damaged card, or bytes that are no card.
    Damage(Piece, Fault),
    /// A fault in the index.
    Fault(Fault),
}

/// The offsets in the index that could be a card's, ascending, each with its place in the index.
type Starts = [(usize, usize)];

impl Survey {
    /// The record at the start of `room`, and where it ends.
    pub(crate) fn decode_card(
        &self,
        file: &[u8],
        room: Range<usize>,
    ) -> Result<(CardRecord, usize), DecodeError> {
        let bytes = file.get(room.clone()).unwrap_or_default();
        let read = decode(bytes, room.start as u64, Slot::field(""), self.tables.layout(), None);
        read.map(|(record, length)| (record, room.start + length))
    }

    fn fills(&self, file: &[u8], room: Range<usize>) -> bool {
        self.decode_card(file, room.clone()).is_ok_and(|(_, end)| end == room.end)
    }

    fn starts(&self) -> Vec<(usize, usize)> {
        let offsets = self.listings.iter().map(|listing| listing.offset).zip(0..);
        let mut starts: Vec<_> =
            offsets.filter(|(offset, _)| self.cards.contains(offset)).collect();
        starts.sort_unstable();
        starts
    }

    /// The offset number `nth` of `starts`; past their end, the end of the cards.
    fn start(&self, starts: &Starts, nth: usize) -> usize {
        starts.get(nth).map_or(self.cards.end, |&(offset, _)| offset)
    }

    /// How many of the first few cards fill the room that the index gives them.
    pub(super) fn count_first_cards(&self, file: &[u8]) -> usize {
        let starts = self.starts();
        let room = |nth| self.start(&starts, nth)..self.start(&starts, nth + 1);
        (0..starts.len().min(8)).filter(|&nth| self.fills(file, room(nth))).count()
    }

    /// The cards as the index has them, if nothing speaks against it. An index that is cut between
    /// two entries looks whole, so the last card must be seen to reach it.
    pub(super) fn cards_by_index(&self, file: &[u8]) -> Option<Vec<Piece>> {
        let offsets = || self.listings.iter().map(|listing| listing.offset);
        let ends = offsets().skip(1).chain([self.cards.end]);
        let card = |((start, end), at)| Piece {
            range: start..end,
            content: Content::Card { listing: Some(at) },
        };
        let cards: Vec<_> = offsets().zip(ends).zip(0..).map(card).collect();
        let is_sound = cards.first()?.range.start == self.cards.start
            && cards.iter().all(|card| !card.range.is_empty())
            && self.fills(file, cards.last()?.range.clone());
        is_sound.then_some(cards)
    }

    /// Decodes every card in file order. What it reports covers the bytes of the cards exactly.
    pub(crate) fn scan(&self, file: &[u8], report: &mut dyn FnMut(Found)) {
        let starts = self.starts();
        let mut scan = Scan {
            survey: self,
            file,
            ahead: &starts,
            used: vec![false; self.listings.len()],
            last: None,
            unlisted: None,
        };
        let mut at = self.cards.start;
        while at < self.cards.end {
            at = scan.step(at, report);
        }
        scan.end_unlisted(at, report);
        for (listing, _) in self.listings.iter().zip(scan.used).filter(|(_, used)| !used) {
            let (name, offset) = (&listing.name, listing.offset);
            let reason = if self.cards.contains(&offset) {
                "inside another card"
            } else {
                "outside the cards"
            };
            let message =
                format!("card `{name}`: bad offset: the index says {offset:#x}, which is {reason}");
            report(Found::Fault(Fault::new(listing.at, message)));
        }
    }
}

struct Scan<'a> {
    survey: &'a Survey,
    file: &'a [u8],
    /// The starts that have not been passed.
    ahead: &'a Starts,
    /// Which entries of the index have been given a record.
    used: Vec<bool>,
    /// The entry of the last record that had one.
    last: Option<usize>,
    /// The start and length of a run of records that the index lacks.
    unlisted: Option<(usize, usize)>,
}

impl Scan<'_> {
    /// Reports what starts at `at`, and gives its end.
    fn step(&mut self, at: usize, report: &mut dyn FnMut(Found)) -> usize {
        let listing = self.pass(at);
        let next = self.survey.start(self.ahead, 0);
        let read = self.survey.decode_card(self.file, at..next);
        let (record, end) = match read.or_else(|error| self.read_past(at, listing).ok_or(error)) {
            Ok(read) => read,
            Err(error) => {
                self.take(listing, at, report);
                report(self.damage(listing, &error, at..next));
                return next;
            }
        };
        let listing = listing.or_else(|| self.adopt(at, end, report));
        self.take(listing, at, report);
        if listing.is_none() {
            self.unlisted.get_or_insert((at, 0)).1 += 1;
        }
        report(Found::Card { record, listing, range: at..end });
        end
    }

    /// Moves past the starts up to `at`, and gives the entry that points there. Of several, the
    /// one that is next in the index is believed.
    fn pass(&mut self, at: usize) -> Option<usize> {
        let (passed, ahead) =
            self.ahead.split_at(self.ahead.iter().take_while(|it| it.0 <= at).count());
        self.ahead = ahead;
        let here = passed.iter().filter(|it| it.0 == at && !self.used[it.1]).map(|it| it.1);
        here.min_by_key(|&listing| listing != self.expected())
    }

    fn expected(&self) -> usize {
        self.last.map_or(0, |last| last + 1)
    }

    fn take(&mut self, listing: Option<usize>, at: usize, report: &mut dyn FnMut(Found)) {
        if let Some(listing) = listing {
            (self.used[listing], self.last) = (true, Some(listing));
            self.end_unlisted(at, report);
        }
    }

    /// A record that runs past the next start is whole if it is that start which is wrong.
    fn read_past(&self, at: usize, listing: Option<usize>) -> Option<(CardRecord, usize)> {
        let start = |nth| self.survey.start(self.ahead, nth);
        if self.ahead.is_empty()
            || (listing.is_some() && self.survey.fills(self.file, start(0)..start(1)))
        {
            return None;
        }
        let limit = start(MOST_STRAYS);
        let (record, end) = self.survey.decode_card(self.file, at..limit).ok()?;
        let is_listed = (0..=MOST_STRAYS).any(|nth| start(nth) == end);
        let leads_on =
            || listing.is_some() && self.survey.decode_card(self.file, end..limit).is_ok();
        (is_listed || leads_on()).then_some((record, end))
    }

    /// Records and entries share an order, so a record that no entry points to belongs to the next
    /// entry, unless that one points to a record of its own.
    fn adopt(&self, at: usize, end: usize, report: &mut dyn FnMut(Found)) -> Option<usize> {
        let expected = self.expected();
        let listing = self
            .survey
            .listings
            .get(expected)
            .filter(|_| !self.used[expected] && self.unlisted.is_none())?;
        let offset = listing.offset;
        let later = self.ahead.partition_point(|it| it.0 <= offset);
        let is_shared = later >= 2 && self.ahead[later - 2].0 == offset;
        let is_its_own =
            || self.survey.fills(self.file, offset..self.survey.start(self.ahead, later));
        if (end..self.survey.cards.end).contains(&offset)
            && !is_shared
            && (later == 1 && offset == end || is_its_own())
        {
            return None;
        }
        let name = &listing.name;
        let message = format!(
            "card `{name}`: bad offset: the index says {offset:#x}, but its record is at {at:#x}"
        );
        report(Found::Fault(Fault::new(listing.at, message)));
        Some(expected)
    }

    fn end_unlisted(&mut self, end: usize, report: &mut dyn FnMut(Found)) {
        if let Some((start, count)) = self.unlisted.take() {
            let cards = crate::text::counted(count, "card");
            let message = format!(
                "the index lacks {cards} between {start:#x} and {end:#x}, and so the name of each"
            );
            report(Found::Fault(Fault::new(start, message)));
        }
    }

    fn damage(&self, listing: Option<usize>, error: &DecodeError, range: Range<usize>) -> Found {
        let name = |listing| self.survey.card_name(listing, range.start);
        // Bytes straight after a listed card, with an entry still to come, are no card of their own.
        let is_gap =
            listing.is_none() && self.unlisted.is_none() && !self.survey.listings.is_empty();
        if !is_gap {
            let fault = Fault::damage(&format!("card `{}`", name(listing)), error, range.clone());
            return Found::Damage(Piece { range, content: Content::Card { listing } }, fault);
        }
        let bytes = crate::text::counted(range.len(), "byte");
        let message = match self.last {
            Some(_) => format!(
                "card `{}`: its record is followed by {bytes} that no card owns",
                name(self.last)
            ),
            None => format!("the cards start with {bytes} that no card owns"),
        };
        let fault = Fault { lost: Some(range.clone()), ..Fault::new(range.start, message) };
        Found::Damage(Piece { range, content: Content::Unread }, fault)
    }
}
