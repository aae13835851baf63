//! The spans of a stretch of a file, recorded while it is read.

mod build;
mod leaves;
mod lookup;
mod notes;
mod patterns;

use std::ops::Range;

pub(crate) use self::build::Checkpoint;
pub use self::leaves::Leaves;
pub(crate) use self::lookup::{SymbolLookup, find_bits, symbol_of};
use self::notes::Notes;
pub(crate) use self::notes::{Note, Stream};
use crate::label::{Entry, SpanText, Stored};
use crate::span::{Role, Shape, Span, Value};
use crate::text::is_plain_ascii;

/// Follows the symbols of a part, so that a dump can copy each short one as a block of this size.
const PADDING: &str = "                                ";

/// The fields of one stretch of a file, each group before the spans below it.
///
/// Their words share buffers, so a sink that is cleared and used again does not allocate.
#[derive(Clone, Debug, Default)]
pub struct Spans {
    entries: Vec<Entry>,
    words: SpanText,
    depth: u16,
    /// The fields inside packed leaves. `None` unless they were asked for.
    details: Option<Vec<Entry>>,
    /// The spans that were reached through each offset.
    pub(crate) followed: Vec<Range<usize>>,
    pub(crate) notes: Notes,
    pub(crate) lookup: Option<Box<SymbolLookup>>,
}

impl Spans {
    /// Spans that also record the fields inside packed leaves, for [`details`](Self::details).
    pub fn detailed() -> Self {
        Self { details: Some(Vec::new()), ..Self::default() }
    }

    /// The fields inside the packed leaf at `index`, if these spans are [`detailed`](Self::detailed).
    pub fn details(&self, index: usize) -> impl Iterator<Item = Span<'_>> {
        self.detail_entries(index).iter().map(|detail| self.view(detail))
    }

    pub(crate) fn detail_entries(&self, index: usize) -> &[Entry] {
        let leaf = self.entries.get(index).filter(|entry| entry.shape != Shape::Group);
        // A packed field that was cut short has left the details of its first bytes.
        let leaf = leaf.filter(|entry| entry.role != Role::Damage);
        let range = leaf.map_or(0..0, Entry::range);
        let details = self.details.as_deref().unwrap_or_default();
        let from = details.partition_point(|detail| detail.offset < range.start);
        let to = details.partition_point(|detail| detail.offset < range.end);
        &details[from..to]
    }

    /// How many spans there are, groups included.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The span at `index`.
    #[inline(always)]
    pub fn get(&self, index: usize) -> Option<Span<'_>> {
        self.entries.get(index).map(|entry| self.view(entry))
    }

    /// Every span in file order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Span<'_>> + DoubleEndedIterator {
        self.entries.iter().map(|entry| self.view(entry))
    }

    /// The leaves in file order, each with its path.
    pub fn leaves(&self) -> Leaves<'_> {
        Leaves::new(self)
    }

    /// The index of the leaf that owns the byte at `offset`.
    pub fn leaf_at(&self, offset: u64) -> Option<usize> {
        self.entries
            .iter()
            .position(|entry| entry.shape != Shape::Group && entry.range().contains(&offset))
    }

    /// The indices of the groups above the span at `index`, outermost first.
    pub fn ancestors(&self, index: usize) -> Vec<usize> {
        let mut depth = self.entries.get(index).map_or(0, |entry| entry.depth);
        let mut found = Vec::new();
        for (at, entry) in self.entries.iter().enumerate().take(index).rev() {
            if entry.depth < depth {
                depth = entry.depth;
                found.push(at);
            }
        }
        found.reverse();
        found
    }

    /// The path of the span at `index`, such as `cards[3].capacities[0].stack`.
    pub fn path(&self, index: usize) -> String {
        let mut path = String::new();
        let steps = self.ancestors(index).into_iter().chain([index]);
        steps.filter_map(|at| self.get(at)).for_each(|span| span.extend_path(&mut path));
        path
    }

    #[inline(always)]
    pub(crate) fn view(&self, entry: &Entry) -> Span<'_> {
        let value = match entry.stored {
            Stored::Number(number) => Value::Number(number.into()),
            Stored::Large(index) => Value::Number(self.words.large[index]),
            Stored::Float(number) => Value::Float(number),
            Stored::Bool(value) => Value::Bool(value),
            Stored::Missing => Value::Missing,
            Stored::Text => Value::Text(self.text(entry)),
            Stored::Bytes => Value::Bytes,
        };
        Span {
            name: entry.name,
            index: entry.index,
            depth: entry.depth.into(),
            offset: entry.offset,
            length: entry.length,
            shape: entry.shape,
            role: entry.role,
            is_little_endian: entry.is_little_endian,
            takes_text: entry.takes_text,
            value,
            symbol: self.symbol(entry),
        }
    }

    /// The spans as they are stored, for a loop that cannot afford a [`Span`] for each.
    #[inline(always)]
    pub(crate) fn entries(&self) -> &[Entry] {
        &self.entries
    }

    #[inline(always)]
    pub(crate) fn entry(&self, index: usize) -> Option<&Entry> {
        self.entries.get(index)
    }

    /// The text of a string.
    #[inline(always)]
    pub(crate) fn text(&self, entry: &Entry) -> &str {
        self.words.texts.get(entry.words.clone()).unwrap_or_default()
    }

    #[inline(always)]
    pub(crate) fn symbol(&self, entry: &Entry) -> Option<&str> {
        entry.has_symbol().then(|| self.words.symbols.get(entry.words.clone()))?
    }

    /// A block that starts with the symbol of a span that is no string, and the length of that.
    #[inline(always)]
    pub(crate) fn padded_symbol(&self, entry: &Entry) -> Option<(&[u8; PADDING.len()], usize)> {
        let Range { start, end } = entry.words;
        let block = self.words.symbols.as_bytes().get(start..)?;
        block.first_chunk().zip(Some(end.wrapping_sub(start)).filter(|it| *it <= PADDING.len()))
    }

    /// Whether every symbol is printable ASCII.
    pub(crate) fn has_plain_symbols(&self) -> bool {
        is_plain_ascii(&self.words.symbols)
    }

    pub(crate) fn pad_symbols(&mut self) {
        self.words.symbols.push_str(PADDING);
    }
}
