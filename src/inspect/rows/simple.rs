//! The short way to the rows that need no counting of zeros and no escaping of symbols, which are nearly all.
//!
//! It gives what [`Row`](super::Row) would, straight from the stored spans. A test holds the two together.

use super::{Position, Row, Rows};
use crate::wire::{Entry, Role, Shape, Slot, Stored};

/// A row whose label and words are at hand.
pub(crate) struct SimpleRow<'a> {
    pub(crate) level: usize,
    pub(crate) label: &'static str,
    pub(crate) role: Option<Role>,
    pub(crate) offset: u64,
    /// How many bytes stand on it.
    pub(crate) length: usize,
    /// What stands before its words, if it is a node with a field.
    pub(crate) kind: &'a str,
    pub(crate) words: Words<'a>,
}

#[derive(Clone, Copy)]
pub(crate) enum Words<'a> {
    /// Printable ASCII: the first so many of these bytes.
    Symbol(&'a [u8], usize),
    Text(&'a str),
    Debug(&'a str),
}

/// The numbers from 0 to 99, two columns each, and some padding.
static NUMBERS: [u8; 232] = {
    let (mut table, mut number) = ([0; 232], 0);
    while number < 100 {
        table[2 * number as usize] = b'0' + number / 10;
        table[2 * number as usize + 1] = b'0' + number % 10;
        number += 1;
    }
    table
};

impl<'a> Row<'a> {
    /// The row with its value as a symbol, if that is ASCII and its label is fixed.
    pub(crate) fn simplified(&self, scratch: &'a mut String) -> Option<SimpleRow<'a>> {
        (self.span.role != Role::Damage).then_some(())?;
        let (label, own, value) = (self.fixed_label()?, self.own(), self.value(scratch));
        value.is_ascii().then(|| SimpleRow {
            level: self.level,
            label,
            role: self.role(),
            offset: own.start,
            length: (own.end - own.start) as usize,
            kind: "",
            words: Words::Symbol(value.as_bytes(), value.len()),
        })
    }
}

impl<'a> Rows<'a> {
    /// The next row if it is simple, and the index of the span after it.
    #[inline(always)]
    pub(crate) fn peek_simple(&mut self) -> Option<(SimpleRow<'a>, usize)> {
        let (entries, all_words) = self.spans.stored();
        let first = entries.get(self.next).filter(|_| self.is_plain)?;
        let is_node = first.shape == Shape::Group && first.words.is_empty();
        let (kind, next) = if is_node { self.node_row()? } else { ("", self.next + 1) };
        let last = entries.get(next - 1)?;
        let words = match last.stored {
            _ if self.may_start_zeros(first, last, entries.get(next)) => return None,
            Stored::Text if last.role == Role::Debug => {
                Words::Debug(all_words.texts.get(last.words.clone())?)
            }
            Stored::Text => Words::Text(all_words.texts.get(last.words.clone())?),
            _ => symbol(last, all_words.symbols.as_bytes())?,
        };
        let (role, length) = match last.shape {
            Shape::Group => (None, 0),
            _ => (
                Some(if kind.is_empty() { last.role } else { Role::Kind }),
                (last.offset - first.offset) as usize + last.length,
            ),
        };
        let (level, label) = self.level_and_label(first)?;
        Some((SimpleRow { level, label, role, offset: first.offset, length, kind, words }, next))
    }

    /// Takes the row that [`peek_simple`](Self::peek_simple) gave with the index `next`.
    #[inline]
    pub(crate) fn pass_to(&mut self, next: usize) {
        self.next = next;
    }

    /// Whether the row from `first` to `last` may be folded together with the span `after` it.
    #[inline(always)]
    fn may_start_zeros(&self, first: &Entry, last: &Entry, after: Option<&Entry>) -> bool {
        let is_zero = |entry: &Entry| match entry.stored {
            Stored::Number(number) => number == 0 && entry.role != Role::Spare,
            Stored::Text => entry.words.is_empty(),
            Stored::Bytes => entry.shape == Shape::Group && entry.length <= 3,
        };
        is_zero(last)
            && usize::from(first.depth) > self.hidden
            && after.is_some_and(|it| it.depth == first.depth && is_zero(it))
    }

    #[inline(always)]
    fn level_and_label(&mut self, entry: &Entry) -> Option<(usize, &'static str)> {
        let label = match self.position(
            Slot { name: entry.name, index: entry.index },
            entry.shape,
            entry.depth.into(),
        ) {
            Position::Field => entry.name,
            Position::Counted(_) => "└",
            Position::Item(_) => return None,
        };
        Some((usize::from(entry.depth).saturating_sub(self.hidden), label))
    }
}

/// What a span that is no string says, if that is at hand.
#[inline(always)]
fn symbol<'a>(entry: &Entry, symbols: &'a [u8]) -> Option<Words<'a>> {
    Some(match entry.stored {
        _ if !entry.words.is_empty() => {
            Words::Symbol(symbols.get(entry.words.start..)?, entry.words.len())
        }
        Stored::Number(number @ 0..100) if entry.role != Role::Unknown => {
            let blank = usize::from(number < 10);
            Words::Symbol(&NUMBERS[2 * number as usize + blank..], 2 - blank)
        }
        Stored::Bytes if entry.role == Role::Spare => {
            Words::Symbol(b"unused                          ", "unused".len())
        }
        _ => return None,
    })
}
