//! A file as a row of parts, each explained on its own, so that no view holds every span at once.

use std::borrow::Cow;
use std::ops::Range;
use std::{fmt, io, iter, slice};

use super::edit::{Edit, EditError};
use super::error::DecodeError;
use super::slot::Slot;
use super::span::{Role, Span};
use super::spans::Spans;

/// What a part of a file holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PartKind {
    /// A header, a table of rules, an index.
    #[default]
    Section,
    /// Bytes after damage, which no field explains.
    Unread,
    /// Data that was unpacked from a field, whose path is the part's name. Its offsets count from
    /// its own start, so it is among the [`stream_headings`](Atlas::stream_headings) of a file.
    Stream,
    /// One of the many records that the file is a list of.
    Item {
        /// What such a record is called.
        noun: &'static str,
        /// Its number among such records. An [`Explanation`](crate::Explanation) counts from 0, as paths do.
        number: usize,
    },
}

impl PartKind {
    /// The noun and the number of an item.
    pub fn numbered(self) -> Option<(&'static str, usize)> {
        match self {
            Self::Item { noun, number } => Some((noun, number)),
            Self::Section | Self::Unread | Self::Stream => None,
        }
    }
}

/// What is known of a part without explaining it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Heading {
    /// What the part holds.
    pub kind: PartKind,
    /// The item's or section's name. It may hold control characters.
    pub name: String,
    /// The file offsets that the part covers.
    pub range: Range<u64>,
}

impl Heading {
    /// A section's name; or for an item, the plural of its noun, which stands for all such items.
    pub fn section(&self) -> Cow<'_, str> {
        match self.kind.numbered() {
            Some((noun, _)) if noun.ends_with('s') => noun.into(),
            Some((noun, _)) => format!("{noun}s").into(),
            None => self.name.as_str().into(),
        }
    }
}

/// An item's number and name, or a section's name.
impl fmt::Display for Heading {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.kind.numbered() {
            Some((noun, number)) if self.name.is_empty() => write!(f, "{noun} {number}"),
            Some((noun, number)) => write!(f, "{noun} {number} `{}`", self.name),
            None if self.kind == PartKind::Stream => write!(f, "stream {}", self.name),
            None => f.write_str(&self.name),
        }
    }
}

/// One stretch of a file with its explanation. Its leaves cover its bytes exactly.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Part {
    /// What and where the part is.
    pub heading: Heading,
    /// What the part holds, in a line.
    pub summary: String,
    /// Its bytes.
    pub bytes: Vec<u8>,
    /// Its fields.
    pub spans: Spans,
    /// Why its fields stop early, if they do. The bytes from there on are one leaf, `unread`.
    pub damage: Option<DecodeError>,
    /// What the user can do about the damage, if the format knows.
    pub advice: Option<&'static str>,
    /// For a stream that can be edited, the offset of each compressed field that leads to it.
    pub(crate) unpacked_from: Vec<u64>,
    is_bare: bool,
    is_for_leaves: bool,
}

impl Part {
    /// An empty part whose spans will be [`detailed`](Spans::detailed).
    pub fn detailed() -> Self {
        Self { spans: Spans::detailed(), ..Self::default() }
    }

    /// An empty part of which only the heading, the bytes and the damage are wanted. That is
    /// quicker, since a format may then leave out its summary and spans.
    pub fn bare() -> Self {
        Self { is_bare: true, ..Self::default() }
    }

    /// Says that only its leaves will be looked at, so a format need not word its groups.
    #[must_use]
    pub fn for_leaves(self) -> Self {
        Self { is_for_leaves: true, ..self }
    }

    /// Whether its summary and spans are wanted. See [`bare`](Self::bare).
    pub fn wants_spans(&self) -> bool {
        !self.is_bare
    }

    /// Whether the words of its groups are wanted. See [`for_leaves`](Self::for_leaves).
    pub fn wants_summaries(&self) -> bool {
        !self.is_bare && !self.is_for_leaves
    }

    /// Those of its bytes that stand at these file offsets.
    #[inline]
    pub fn bytes_at(&self, offsets: Range<u64>) -> &[u8] {
        let within = |offset: u64| {
            offset.saturating_sub(self.heading.range.start).min(self.bytes.len() as u64) as usize
        };
        self.bytes.get(within(offsets.start)..within(offsets.end)).unwrap_or_default()
    }

    /// The bytes of one of this part's spans.
    #[inline]
    pub fn bytes_of(&self, span: &Span) -> &[u8] {
        let start = span.offset.saturating_sub(self.heading.range.start) as usize;
        self.bytes.get(start..start.saturating_add(span.length)).unwrap_or_default()
    }

    /// The bytes that no field explains, and the offset of the first.
    #[inline]
    pub fn unread(&self) -> Option<(u64, &[u8])> {
        self.spans.entries().last().filter(|entry| entry.role == Role::Damage)?;
        let last = self.spans.iter().next_back()?;
        Some((last.offset, self.bytes_of(&last)))
    }

    /// Empties the part, keeping its buffers. Add its spans next, and then [`finish`](Self::finish) it.
    pub fn begin(&mut self, kind: PartKind, offset: u64) {
        self.heading.kind = kind;
        self.heading.name.clear();
        self.heading.range = offset..offset;
        self.summary.clear();
        self.bytes.clear();
        self.spans.clear();
        self.damage = None;
        self.advice = None;
        self.unpacked_from.clear();
    }

    /// Gives the part its bytes. Any that its spans do not reach become the leaf `unread`.
    pub fn finish(&mut self, bytes: &[u8]) {
        let range = &mut self.heading.range;
        range.end = range.start + bytes.len() as u64;
        self.bytes.extend_from_slice(bytes);
        self.spans.pad_symbols();
        let explained = self.spans.end().unwrap_or(range.start);
        if explained < range.end {
            self.spans.leaf(Slot::field("unread"), explained..range.end, |label| {
                label.role(Role::Damage)
            });
        }
    }
}

/// A file that is explained from front to back.
pub trait Parts {
    /// Fills `part` with the next one. Returns `false` at the end of the file.
    fn next_part(&mut self, part: &mut Part) -> io::Result<bool>;

    /// Sets the next few parts aside, so that another thread can explain them. After `None`, the
    /// next part is to be had from [`next_part`](Self::next_part), if there is one.
    fn next_batch(&mut self) -> io::Result<Option<Box<dyn Parts + Send>>> {
        Ok(None)
    }

    /// Like [`next_part`](Self::next_part), but passes over the parts that `wanted` turns down,
    /// and explains those only as far as it must. Damage that hides later parts is never passed over.
    fn next_wanted(
        &mut self,
        part: &mut Part,
        wanted: &dyn Fn(&Heading) -> bool,
    ) -> io::Result<bool>;
}

/// A file whose parts can be explained in any order.
pub trait Atlas {
    /// Every part in file order. Together they cover the file.
    fn headings(&self) -> &[Heading];

    /// Fills `part` with the one at `index` of [`every_heading`](Self::every_heading).
    fn explain(&self, index: usize, part: &mut Part);

    /// Explains the first part from the index `next` on that is `wanted`, and moves `next` past it.
    /// Returns `false` if there is none.
    fn explain_next(
        &self,
        next: &mut usize,
        part: &mut Part,
        wanted: &dyn Fn(&Heading) -> bool,
    ) -> bool {
        let mut rest = self.headings().iter().enumerate().skip(*next);
        let Some((index, _)) = rest.find(|(_, heading)| wanted(heading)) else { return false };
        *next = index + 1;
        self.explain(index, part);
        true
    }

    /// A part for each field whose bytes were unpacked, and have fields of their own.
    fn stream_headings(&self) -> &[Heading] {
        &[]
    }

    /// The parts of the file, and then its streams.
    fn every_heading(&self) -> iter::Chain<slice::Iter<'_, Heading>, slice::Iter<'_, Heading>> {
        self.headings().iter().chain(self.stream_headings())
    }

    /// The edit that gives `value` to the leaf at `path` of the part at `index`, or why there is
    /// none. `None` leaves that to what the leaf's span says.
    fn edit_for(&self, _index: usize, _path: &str, _value: &str) -> Option<Result<Edit, String>> {
        None
    }

    /// Where the thing is defined that the leaf at `leaf` of `part` refers to by name, if it does.
    fn definition(&self, _part: &Part, _leaf: usize) -> Option<u64> {
        None
    }

    /// The file with these leaves changed. Lengths and offsets follow.
    fn edited(&self, _edits: &[Edit]) -> Result<Vec<u8>, EditError> {
        Err(EditError::Refused("this format cannot be edited".to_owned()))
    }
}

/// Lets several views share one file.
impl<A: Atlas> Atlas for std::rc::Rc<A> {
    fn headings(&self) -> &[Heading] {
        (**self).headings()
    }

    fn explain(&self, index: usize, part: &mut Part) {
        (**self).explain(index, part);
    }

    fn stream_headings(&self) -> &[Heading] {
        (**self).stream_headings()
    }

    fn edit_for(&self, index: usize, path: &str, value: &str) -> Option<Result<Edit, String>> {
        (**self).edit_for(index, path, value)
    }

    fn definition(&self, part: &Part, leaf: usize) -> Option<u64> {
        (**self).definition(part, leaf)
    }

    fn edited(&self, edits: &[Edit]) -> Result<Vec<u8>, EditError> {
        (**self).edited(edits)
    }
}

/// Walks an [`Atlas`] from front to back, and then through its streams.
#[derive(Debug)]
pub struct InOrder<A> {
    atlas: A,
    next: usize,
    next_stream: usize,
}

impl<A: Atlas> InOrder<A> {
    /// Starts before the first part.
    pub fn new(atlas: A) -> Self {
        Self { atlas, next: 0, next_stream: 0 }
    }

    /// Stops at the end of the file, for a view that goes by file offsets.
    #[must_use]
    pub fn without_streams(self) -> Self {
        Self { next_stream: usize::MAX, ..self }
    }
}

impl<A: Atlas> Parts for InOrder<A> {
    fn next_part(&mut self, part: &mut Part) -> io::Result<bool> {
        self.next_wanted(part, &|_| true)
    }

    fn next_wanted(
        &mut self,
        part: &mut Part,
        wanted: &dyn Fn(&Heading) -> bool,
    ) -> io::Result<bool> {
        if self.atlas.explain_next(&mut self.next, part, wanted) {
            return Ok(true);
        }
        self.next = self.atlas.headings().len();
        let mut streams = self.atlas.stream_headings().iter().enumerate().skip(self.next_stream);
        let Some((index, _)) = streams.find(|(_, heading)| wanted(heading)) else {
            return Ok(false);
        };
        self.next_stream = index + 1;
        self.atlas.explain(self.next + index, part);
        Ok(true)
    }
}
