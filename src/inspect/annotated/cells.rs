//! Typing over a run of spaces. This is the inner loop of a dump, so it avoids `std::fmt`, and
//! writes in pieces of a fixed size wherever it can.

use crate::inspect::buffer::hex;

/// More than the bytes of any line that is typed, escape codes included. A position is taken
/// modulo this, which changes nothing and lets the compiler drop its bounds checks.
pub(super) const REACH: usize = 256;

/// The longest piece: an [`Escape`].
const PIECE: usize = 16;

/// An escape code, padded with spaces.
#[derive(Debug)]
pub(super) struct Escape {
    padded: [u8; PIECE],
    length: usize,
}

impl Escape {
    pub(super) fn code(&self) -> &[u8] {
        &self.padded[..self.length]
    }

    pub(super) fn new(code: &str) -> Self {
        let padded = std::array::from_fn(|at| code.as_bytes().get(at).copied().unwrap_or(b' '));
        Self { padded, length: code.len().min(PIECE) }
    }
}

/// The end of a buffer, with spaces after it to type over. Dropping it removes those that are left.
pub(super) struct Sheet<'a> {
    out: &'a mut Vec<u8>,
    end: usize,
}

impl<'a> Sheet<'a> {
    #[inline(always)]
    pub(super) fn after(out: &'a mut Vec<u8>) -> Self {
        Self { end: out.len(), out }
    }

    /// Lets `write` type a line, or the start of one.
    #[inline(always)]
    pub(super) fn write(&mut self, write: impl FnOnce(&mut Cells)) {
        if self.out.len() < self.end + REACH + PIECE {
            self.out.resize(self.end + 4 * REACH, b' ');
        }
        if let Some(blank) = self.out[self.end..].first_chunk_mut() {
            let mut cells = Cells { blank, at: 0, unseen: 0 };
            write(&mut cells);
            self.end += cells.at;
        }
    }
}

impl Drop for Sheet<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        self.out.truncate(self.end);
    }
}

/// A line. It is written from left to right.
pub(super) struct Cells<'a> {
    blank: &'a mut [u8; REACH + PIECE],
    at: usize,
    /// How many of the bytes so far take no column.
    unseen: usize,
}

impl Cells<'_> {
    #[inline(always)]
    pub(super) fn move_to(&mut self, column: usize) {
        self.at = column + self.unseen;
    }

    #[inline(always)]
    pub(super) fn escape(&mut self, escape: &Escape) {
        self.put(escape.padded, escape.length);
        self.unseen += escape.length;
    }

    /// Writes `text`, which is `width` columns wide.
    #[inline(always)]
    pub(super) fn text(&mut self, text: &[u8], width: usize) {
        if let Some(place) = self.blank[self.at % REACH..].get_mut(..text.len()) {
            copy_short(text, place);
            self.at += text.len();
            self.unseen += text.len() - width;
        }
    }

    /// Writes one character, of `N` bytes.
    #[inline(always)]
    pub(super) fn character<const N: usize>(&mut self, bytes: [u8; N]) {
        self.put(bytes, N);
        self.unseen += N - 1;
    }

    /// Eight digits, and more past 4 GiB.
    #[inline(always)]
    pub(super) fn offset(&mut self, offset: u64) {
        match u32::try_from(offset) {
            Ok(offset) => offset.to_be_bytes().into_iter().for_each(|byte| self.put(hex(byte), 2)),
            Err(_) => {
                let digits = format!("{offset:x}");
                self.text(digits.as_bytes(), digits.len());
            }
        }
    }

    /// From 1 to 16 bytes, a space apart.
    #[inline(always)]
    pub(super) fn hex(&mut self, bytes: &[u8]) {
        let places = self.blank[self.at % (REACH / 2)..][..3 * 16].as_chunks_mut::<3>().0;
        match bytes {
            [byte] => places[0][..2].copy_from_slice(&hex(*byte)),
            _ => places
                .iter_mut()
                .zip(bytes)
                .for_each(|(place, &byte)| place[..2].copy_from_slice(&hex(byte))),
        }
        self.at += 3 * bytes.len() - 1;
    }

    #[inline(always)]
    fn put<const N: usize>(&mut self, piece: [u8; N], step: usize) {
        self.blank[self.at % REACH..][..N].copy_from_slice(&piece);
        self.at += step;
    }
}

/// Copies between slices of one length. Most words are short, and quicker to copy without a call.
#[inline(always)]
fn copy_short(from: &[u8], to: &mut [u8]) {
    #[inline(always)]
    fn both_ends<const N: usize>(from: &[u8], to: &mut [u8]) {
        let tail = from.len() - N;
        to[..N].copy_from_slice(&from[..N]);
        to[tail..][..N].copy_from_slice(&from[tail..][..N]);
    }
    match from.len() {
        4..8 => both_ends::<4>(from, to),
        8..=16 => both_ends::<8>(from, to),
        1 => to[0] = from[0],
        _ => to.copy_from_slice(from),
    }
}
