//! Typing over a run of spaces. This is the inner loop of a dump, so it avoids `std::fmt`, and
//! writes in pieces of a fixed size wherever it can.

use crate::inspect::buffer::hex;

/// More than all that stands before a line's value, escape codes included. A position is taken
/// modulo this, which changes nothing and lets the compiler drop its bounds checks.
const REACH: usize = 128;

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

/// The start of a line. It is written from left to right.
pub(super) struct Cells<'a> {
    blank: &'a mut [u8; REACH + PIECE],
    start: usize,
    at: usize,
    /// How many of the bytes so far take no column.
    unseen: usize,
}

impl<'a> Cells<'a> {
    /// Appends a run of spaces to `out`. When it has been typed over, cut `out` to [`Self::end`].
    #[inline(always)]
    pub(super) fn after(out: &'a mut Vec<u8>) -> Option<Self> {
        let start = out.len();
        out.extend_from_slice(&[b' '; REACH + PIECE]);
        Some(Self { blank: out.last_chunk_mut()?, start, at: 0, unseen: 0 })
    }

    #[inline(always)]
    pub(super) fn end(self) -> usize {
        self.start + self.at
    }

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
    pub(super) fn text(&mut self, text: &str, width: usize) {
        if let Some(place) = self.blank[self.at % REACH..].get_mut(..text.len()) {
            place.copy_from_slice(text.as_bytes());
            self.at += text.len();
            self.unseen += text.len() - width;
        }
    }

    /// Eight digits, and more past 4 GiB.
    #[inline(always)]
    pub(super) fn offset(&mut self, offset: u64) {
        match u32::try_from(offset) {
            Ok(offset) => offset.to_be_bytes().into_iter().for_each(|byte| self.put(hex(byte), 2)),
            Err(_) => {
                let digits = format!("{offset:x}");
                self.text(&digits, digits.len());
            }
        }
    }

    /// One or more bytes, a space apart.
    #[inline(always)]
    pub(super) fn hex(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.put(hex(byte), 3));
        self.at -= 1;
    }

    #[inline(always)]
    fn put<const N: usize>(&mut self, piece: [u8; N], step: usize) {
        self.blank[self.at % REACH..][..N].copy_from_slice(&piece);
        self.at += step;
    }
}
