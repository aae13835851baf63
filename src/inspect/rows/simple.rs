//! The short way to the rows that need no escaping and no counting of zeros, which are nearly all.
//!
//! It gives what [`Row`](super::Row) would, straight from the stored spans. A test holds the two together.

use super::{Position, Rows};
use crate::text::is_plain_ascii;
use crate::wire::{Entry, Role, Shape, Stored};

/// A row whose words are all printable ASCII.
pub(in crate::inspect) struct SimpleRow<'a> {
    pub(in crate::inspect) level: usize,
    /// `None` for an item of the list above.
    pub(in crate::inspect) label: Option<&'static str>,
    pub(in crate::inspect) role: Option<Role>,
    pub(in crate::inspect) offset: u64,
    /// How many bytes stand on it.
    pub(in crate::inspect) length: usize,
    /// What stands before its words, if it is a node with a field.
    pub(in crate::inspect) kind: &'a [u8],
    pub(in crate::inspect) words: &'a [u8],
    /// Whether its words are a string, which stands in quotes.
    pub(in crate::inspect) is_text: bool,
}

/// The numbers from 0 to 99, two columns each.
static NUMBERS: [[u8; 2]; 100] = {
    let (mut table, mut number) = ([[0; 2]; 100], 0);
    while number < 100 {
        table[number as usize] = [b'0' + number / 10, b'0' + number % 10];
        number += 1;
    }
    table
};

impl<'a> Rows<'a> {
    /// Passes each next row while it is simple, and `take` takes it.
    #[inline(always)]
    pub(in crate::inspect) fn take_simple(&mut self, mut take: impl FnMut(SimpleRow<'a>) -> bool) {
        while self.is_plain
            && let Some((row, next)) = self.simple()
            && take(row)
        {
            self.next = next;
        }
    }

    /// The next row if it is simple, and the index of the span after it.
    #[inline(always)]
    fn simple(&mut self) -> Option<(SimpleRow<'a>, usize)> {
        let (at, (entries, all_words)) = (self.next, self.spans.stored());
        let symbol = |entry: &Entry| all_words.symbols.as_bytes().get(entry.words.clone());
        let first = entries.get(at)?;
        let (mut last, mut next, mut kind) = (first, at + 1, &[][..]);
        if first.shape == Shape::Group && first.words.is_empty() {
            last = entries
                .get(next)
                .filter(|tag| tag.shape == Shape::Tag && tag.depth > first.depth)?;
            next += 1;
            let is_short = self.folds_nodes && self.spans.has_one_field(at);
            if is_short || (self.is_dense && self.spans.name_of(at).is_some()) {
                if !(is_short && self.spans.is_constant(at)) {
                    kind = symbol(last)?;
                }
                (last, next) = (entries.get(next)?, next + 1);
            }
        }
        let depth = usize::from(first.depth);
        let level = depth.saturating_sub(self.hidden);
        let is_zero = |entry: &Entry| match entry.stored {
            Stored::Number(number) => number == 0 && entry.role != Role::Spare,
            Stored::Text => entry.words.is_empty(),
            Stored::Bytes => entry.shape == Shape::Group && entry.length <= 3,
        };
        if level > 0
            && is_zero(last)
            && entries.get(next).is_some_and(|it| it.depth == first.depth && is_zero(it))
        {
            return None;
        }
        let words = match last.stored {
            Stored::Text => {
                let text = all_words.texts.get(last.words.clone())?;
                ((last.role != Role::Debug || text.is_empty()) && is_plain_ascii(text))
                    .then_some(text.as_bytes())?
            }
            _ if !last.words.is_empty() => symbol(last)?,
            Stored::Number(number @ 0..100) if last.role != Role::Unknown => {
                &NUMBERS[number as usize][usize::from(number < 10)..]
            }
            Stored::Bytes if last.role == Role::Spare => b"unused",
            _ => return None,
        };
        let label = match self.position(first.slot, first.shape, depth) {
            Position::Field => Some(first.slot.name),
            Position::Counted(_) => None,
            Position::Item(_) => return None,
        };
        let (role, length) = match last.shape {
            Shape::Group => (None, 0),
            _ => (
                Some(if kind.is_empty() { last.role } else { Role::Kind }),
                (last.offset - first.offset) as usize + last.length,
            ),
        };
        let is_text = matches!(last.stored, Stored::Text);
        Some((
            SimpleRow { level, label, role, offset: first.offset, length, kind, words, is_text },
            next,
        ))
    }
}
