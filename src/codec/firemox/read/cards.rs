//! Finding each card's record, with the index or in spite of it.

use std::convert::Infallible;
use std::ops::Range;

use super::outline::{FileFault, Outline, Piece};
use crate::codec::firemox::layout::CardRecord;
use crate::codec::parallel::in_batches;
use crate::wire::{DecodeError, FileBytes};

/// How many wrong offsets may point into one record before it counts as damaged itself.
const MOST_STRAYS: usize = 8;

/// What a scan comes upon. `T` is what is kept of a card's record.
pub(crate) enum Found<T = CardRecord> {
    Card {
        record: T,
        listing: Option<usize>,
        range: Range<usize>,
    },
    /// A damaged card, or bytes that are no card.
    Damage(Piece, FileFault),
    /// A fault in the index.
    Fault(FileFault),
}

/// The offsets in the index that could be a card's, ascending, each with its place in the index.
type Starts = [(usize, usize)];

impl Outline {
    pub(super) fn fills(&self, file: &FileBytes, room: Range<usize>) -> bool {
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

    /// The stretches into which the index divides the cards, in file order.
    pub(super) fn rooms(&self) -> impl Iterator<Item = Range<usize>> {
        let starts = self.starts();
        (0..starts.len()).map(move |nth| self.start(&starts, nth)..self.start(&starts, nth + 1))
    }

    /// Decodes every card in file order. What it reports covers the bytes of the cards exactly.
    pub(crate) fn scan(&self, file: &FileBytes, report: &mut dyn FnMut(Found)) {
        let starts = self.starts();
        Scan::new(self, file, &starts, &mut |record, _| record, report).finish();
    }

    /// Like [`scan`](Self::scan), for the places of the cards alone.
    pub(crate) fn find_cards(&self, file: &FileBytes, report: &mut dyn FnMut(Found<()>)) {
        self.scan_in_parallel(file, |_| |_, _| (), report);
    }

    /// Like [`scan`](Self::scan), on every core. Trees are slow to free on another thread, so each
    /// record goes to a digest on the thread that decoded it, and the result of that is reported.
    ///
    /// `start` makes a digest for each thread, which reads from the file that it is given. Threads
    /// go by the index, so in a damaged file a digest may be given records that are no cards.
    pub(crate) fn scan_in_parallel<T: Send, D: FnMut(CardRecord, Range<usize>) -> T>(
        &self,
        file: &FileBytes,
        start: impl Fn(FileBytes) -> D + Sync,
        report: &mut dyn FnMut(Found<T>),
    ) {
        let start_worker = || {
            let file = file.for_another_thread();
            let mut digest = start(file.clone());
            move |rooms: &[Range<usize>]| {
                let decoded = rooms.iter().filter_map(|room| {
                    let (record, end) = self.decode_card(&file, room.clone()).ok()?;
                    Some((digest(record, room.start..end), room.start..end))
                });
                Vec::from_iter(decoded)
            }
        };
        let (starts, rooms) = (self.starts(), Vec::from_iter(self.rooms()));
        let mut digest = start(file.clone());
        let mut scan = Scan::new(self, file, &starts, &mut digest, report);
        let Ok(()) = in_batches(&rooms, start_worker, |cards| {
            for (digested, range) in cards {
                scan.step_up_to(range.start);
                if scan.at == range.start {
                    scan.step(Some((digested, range.end)));
                }
            }
            Ok::<(), Infallible>(())
        });
        scan.finish();
    }
}

struct Scan<'a, T> {
    outline: &'a Outline,
    file: &'a FileBytes,
    digest: &'a mut dyn FnMut(CardRecord, Range<usize>) -> T,
    report: &'a mut dyn FnMut(Found<T>),
    /// The offset up to which everything has been reported.
    at: usize,
    /// The starts that have not been passed.
    ahead: &'a Starts,
    /// Which entries of the index have been given a record.
    used: Vec<bool>,
    /// The entry of the last record that had one.
    last: Option<usize>,
    /// The start and length of a run of records that the index lacks.
    unlisted: Option<(usize, usize)>,
}

impl<'a, T> Scan<'a, T> {
    fn new(
        outline: &'a Outline,
        file: &'a FileBytes,
        starts: &'a Starts,
        digest: &'a mut dyn FnMut(CardRecord, Range<usize>) -> T,
        report: &'a mut dyn FnMut(Found<T>),
    ) -> Self {
        let (at, used) = (outline.cards.start, vec![false; outline.listings.len()]);
        Self { outline, file, digest, report, at, ahead: starts, used, last: None, unlisted: None }
    }

    /// Reports the cards that are left, and then the entries of the index that have none.
    fn finish(mut self) {
        let Outline { cards, listings, .. } = self.outline;
        self.step_up_to(cards.end);
        self.end_unlisted(self.at);
        for (listing, _) in listings.iter().zip(self.used).filter(|(_, used)| !used) {
            let (name, offset) = (&listing.name, listing.offset);
            let reason =
                if cards.contains(&offset) { "inside another card" } else { "outside the cards" };
            let message =
                format!("card `{name}`: bad offset: the index says {offset:#x}, which is {reason}");
            (self.report)(Found::Fault(FileFault::new(listing.at, message)));
        }
    }

    fn step_up_to(&mut self, end: usize) {
        while self.at < end {
            self.step(None);
        }
    }

    /// Reports what comes next, and moves past it. `digested` is that record and its end, if
    /// another thread has read it.
    fn step(&mut self, digested: Option<(T, usize)>) {
        let at = self.at;
        let listing = self.pass(at);
        let next = self.outline.start(self.ahead, 0);
        let (record, end) = match digested.map_or_else(|| self.read(at..next, listing), Ok) {
            Ok(read) => read,
            Err(error) => {
                self.take(listing, at);
                let damage = self.damage(listing, &error, at..next);
                (self.report)(damage);
                self.at = next;
                return;
            }
        };
        let listing = listing.or_else(|| self.adopt(at, end));
        self.take(listing, at);
        if listing.is_none() {
            self.unlisted.get_or_insert((at, 0)).1 += 1;
        }
        (self.report)(Found::Card { record, listing, range: at..end });
        self.at = end;
    }

    /// The digested record at the start of `room`, and its end.
    fn read(
        &mut self,
        room: Range<usize>,
        listing: Option<usize>,
    ) -> Result<(T, usize), DecodeError> {
        let at = room.start;
        let read = self.outline.decode_card(self.file, room);
        let (record, end) = read.or_else(|error| self.read_past(at, listing).ok_or(error))?;
        Ok(((self.digest)(record, at..end), end))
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

    fn take(&mut self, listing: Option<usize>, at: usize) {
        if let Some(listing) = listing {
            (self.used[listing], self.last) = (true, Some(listing));
            self.end_unlisted(at);
        }
    }

    /// A record that runs past the next start is whole if it is that start which is wrong.
    fn read_past(&self, at: usize, listing: Option<usize>) -> Option<(CardRecord, usize)> {
        let start = |nth| self.outline.start(self.ahead, nth);
        if self.ahead.is_empty()
            || (listing.is_some() && self.outline.fills(self.file, start(0)..start(1)))
        {
            return None;
        }
        let limit = start(MOST_STRAYS);
        let (record, end) = self.outline.decode_card(self.file, at..limit).ok()?;
        let is_listed = (0..=MOST_STRAYS).any(|nth| start(nth) == end);
        let leads_on =
            || listing.is_some() && self.outline.decode_card(self.file, end..limit).is_ok();
        (is_listed || leads_on()).then_some((record, end))
    }

    /// Records and entries share an order, so a record that no entry points to belongs to the next
    /// entry, unless that one points to a record of its own.
    fn adopt(&mut self, at: usize, end: usize) -> Option<usize> {
        let expected = self.expected();
        let listing = self
            .outline
            .listings
            .get(expected)
            .filter(|_| !self.used[expected] && self.unlisted.is_none())?;
        let offset = listing.offset;
        let later = self.ahead.partition_point(|it| it.0 <= offset);
        let is_shared = later >= 2 && self.ahead[later - 2].0 == offset;
        let is_its_own =
            || self.outline.fills(self.file, offset..self.outline.start(self.ahead, later));
        if (end..self.outline.cards.end).contains(&offset)
            && !is_shared
            && (later == 1 && offset == end || is_its_own())
        {
            return None;
        }
        let name = &listing.name;
        let message = format!(
            "card `{name}`: bad offset: the index says {offset:#x}, but its record is at {at:#x}"
        );
        (self.report)(Found::Fault(FileFault::new(listing.at, message)));
        Some(expected)
    }

    fn end_unlisted(&mut self, end: usize) {
        if let Some((start, count)) = self.unlisted.take() {
            let cards = crate::text::counted(count, "card");
            let message = format!(
                "the index lacks {cards} between {start:#x} and {end:#x}, and so the name of each"
            );
            (self.report)(Found::Fault(FileFault::new(start, message)));
        }
    }

    fn damage(&self, listing: Option<usize>, error: &DecodeError, range: Range<usize>) -> Found<T> {
        let name = |listing| self.outline.card_name(listing, range.start);
        // Bytes straight after a listed card, with an entry still to come, are no card of their own.
        let is_gap =
            listing.is_none() && self.unlisted.is_none() && !self.outline.listings.is_empty();
        if !is_gap {
            let fault =
                FileFault::damage(&format!("card `{}`", name(listing)), error, range.clone());
            return Found::Damage(Piece::card(range, listing), fault);
        }
        let bytes = crate::text::counted(range.len(), "byte");
        let message = match self.last {
            Some(_) => format!(
                "card `{}`: its record is followed by {bytes} that no card owns",
                name(self.last)
            ),
            None => format!("the cards start with {bytes} that no card owns"),
        };
        let fault = FileFault { lost: Some(range.clone()), ..FileFault::new(range.start, message) };
        Found::Damage(Piece::new(range, None), fault)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::codec::firemox::Database;

    fn place_of<T>(found: Found<T>) -> String {
        match found {
            Found::Card { listing, range, .. } => format!("{listing:?} {range:?}"),
            Found::Damage(piece, fault) => format!("{piece:?} {fault:?}"),
            Found::Fault(fault) => format!("{fault:?}"),
        }
    }

    #[test]
    fn several_threads_find_what_one_does_in_a_damaged_file() {
        let sample = include_bytes!("../../../../samples/firemox/small.mdb");
        let (mut database, _) = Database::recover(&sample.to_vec().into());
        database.cards = database.cards.iter().cycle().take(300).cloned().collect();
        database.index = (0..300).collect();
        let whole = database.encode().unwrap();
        let cards = Outline::of(&whole.clone().into()).cards;
        for damaged in [0..0, cards.start + 50..cards.end, cards.end + 50..whole.len()] {
            let mut bytes = whole.clone();
            damaged.clone().step_by(331).for_each(|at| bytes[at] ^= 0x55);
            let file = FileBytes::from(bytes);
            let (outline, mut serial, mut parallel) = (Outline::of(&file), Vec::new(), Vec::new());
            outline.scan(&file, &mut |found| serial.push(place_of(found)));
            outline.find_cards(&file, &mut |found| parallel.push(place_of(found)));
            assert_eq!(serial, parallel);
            assert_eq!(serial.iter().any(|it| it.contains("FileFault")), !damaged.is_empty());
        }
    }
}
