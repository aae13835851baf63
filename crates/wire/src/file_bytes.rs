//! A file in memory, from which one record at a time is read.

use std::cell::RefCell;
use std::ops::{Deref, Range};
use std::sync::Arc;

use binrw::{BinRead, Endian};
use bytes::Bytes;

use crate::recording::{self, Element, Trace};
use crate::stream::Input;
use crate::{DecodeError, Edit, Slot, Spans};

/// The bytes of a file, or of a stretch of one. A clone shares them.
///
/// This is for a format that is read a record at a time. [`Document`](crate::Document) and
/// [`Explanation`](crate::Explanation) read a whole file.
#[derive(Clone, Debug, Default)]
pub struct FileBytes(Arc<Content>);

#[derive(Clone, Debug, Default)]
struct Content {
    bytes: Bytes,
    /// The file offset of the first byte.
    origin: u64,
    /// The edits that are made as their fields are read.
    waiting: Vec<Edit>,
    /// The bytes before any edit. Empty if there is none.
    unedited: Bytes,
}

impl FileBytes {
    /// A stretch of a file, whose first byte has this file offset.
    pub fn at_offset(bytes: Vec<u8>, origin: u64) -> Self {
        Self(Arc::new(Content { bytes: bytes.into(), origin, ..Content::default() }))
    }

    /// The same bytes, for another thread. Each string that is read counts as a user of its file,
    /// and threads that share that count slow each other down.
    #[must_use]
    pub fn for_another_thread(&self) -> Self {
        let bytes = Bytes::from_owner(self.0.bytes.clone());
        Self(Arc::new(Content { bytes, ..Content::clone(&self.0) }))
    }

    /// A copy with these edits. A string of another length takes the place of the old one as it is
    /// read, so writing what was read gives the edited file.
    #[must_use]
    pub fn edited(&self, edits: &[Edit]) -> Self {
        let (mut bytes, origin, mut waiting) = (self.to_vec(), self.0.origin, Vec::new());
        for edit in edits {
            match edit {
                Edit::Text(..) | Edit::InStream(..) => waiting.push(edit.clone()),
                Edit::Bytes(offset, new) => {
                    let old = bytes.iter_mut().skip(offset.saturating_sub(origin) as usize);
                    old.zip(new).for_each(|(old, new)| *old = *new);
                }
            }
        }
        let unedited = self.0.bytes.clone();
        Self(Arc::new(Content { bytes: bytes.into(), origin, waiting, unedited }))
    }

    /// Reads a `T` from the start of the bytes `range`, and gives it with its length.
    ///
    /// Its spans are added to `spans`, under the name `root`. After an error, those are the spans
    /// of every field before the damage. The error's path leaves out `root`.
    #[inline]
    pub fn decode<'a, T: BinRead<Args<'a>: Clone>>(
        &self,
        range: Range<usize>,
        root: Slot,
        endian: Endian,
        args: T::Args<'a>,
        spans: Option<&mut Spans>,
    ) -> Result<(T, usize), DecodeError> {
        let _source = Source::set(Some((self.clone(), range.end)));
        let mut scratch;
        let spans = match spans {
            Some(spans) => spans,
            None => {
                if self.0.waiting.is_empty()
                    && let Some(read) = read_plainly(self.input(&range), endian, args.clone())
                {
                    return Ok(read);
                }
                // Only the recorder knows the path of a fault, and where an edit belongs.
                scratch = Spans::default();
                &mut scratch
            }
        };
        let start = self.offset_of(range.start);
        let (value, trace) = self.record(range, root, endian, args, spans);
        value.map(|value| (value, trace.end.saturating_sub(start) as usize))
    }

    pub(crate) fn record<T: BinRead>(
        &self,
        range: Range<usize>,
        root: Slot,
        endian: Endian,
        args: T::Args<'_>,
        spans: &mut Spans,
    ) -> (Result<T, DecodeError>, Trace) {
        let _source = Source::set(Some((self.clone(), range.end)));
        let offsets = self.offset_of(range.start)..self.offset_of(range.end.min(self.len()));
        let session =
            recording::Session::start(self, offsets, (root, Element::of::<T>, endian), spans);
        let value = T::read_options(&mut self.input(&range), endian, args);
        session.finish(value)
    }

    #[inline]
    fn input(&self, range: &Range<usize>) -> Input<'_> {
        Input::new(&self[..range.end.min(self.len())], self.0.origin, self.offset_of(range.start))
    }

    fn offset_of(&self, index: usize) -> u64 {
        self.0.origin + index as u64
    }

    /// The bytes at these file offsets, or none if any is missing.
    pub(crate) fn at(&self, offsets: Range<u64>) -> &[u8] {
        let index = |offset: u64| offset.wrapping_sub(self.0.origin) as usize;
        self.get(index(offsets.start)..index(offsets.end)).unwrap_or_default()
    }

    /// What stood at these file offsets before the edits, if there are any.
    pub(crate) fn unedited(&self, offsets: Range<u64>) -> Option<&[u8]> {
        let index = |offset: u64| offset.wrapping_sub(self.0.origin) as usize;
        self.0.unedited.get(index(offsets.start)..index(offsets.end))
    }

    /// The edits of the data that is unpacked from the field at `offset`.
    pub(crate) fn edits_in_stream(&self, offset: u64) -> Vec<Edit> {
        let inner = |edit: &Edit| match edit {
            Edit::InStream(at, inner) if *at == offset => Some(Edit::clone(inner)),
            _ => None,
        };
        self.0.waiting.iter().filter_map(inner).collect()
    }

    /// The text that an edit gives the field `slot` at `offset`.
    pub(crate) fn new_text(&self, offset: u64, slot: Slot) -> Option<&str> {
        self.0.waiting.iter().find_map(|edit| match edit {
            Edit::Text(at, field, text) if (*at, *field) == (offset, slot) => Some(text.as_str()),
            _ => None,
        })
    }
}

/// Reads a `T` from the front of `bytes`, and gives it with its length. Unlike
/// [`FileBytes::decode`] it does not find out why that fails, so it suits a search.
#[inline]
pub fn try_decode<T: BinRead>(
    bytes: &[u8],
    endian: Endian,
    args: T::Args<'_>,
) -> Option<(T, usize)> {
    let _source = Source::set(None);
    read_plainly(Input::new(bytes, 0, 0), endian, args)
}

#[inline]
fn read_plainly<T: BinRead>(
    mut input: Input,
    endian: Endian,
    args: T::Args<'_>,
) -> Option<(T, usize)> {
    let (start, _paused) = (input.position(), recording::pause());
    let value = T::read_options(&mut input, endian, args).ok()?;
    Some((value, input.position().saturating_sub(start) as usize))
}

thread_local! {
    /// The file that the innermost [`Input`] reads, and the index at which that input ends.
    static SOURCE: RefCell<Option<(FileBytes, usize)>> = const { RefCell::new(None) };
}

/// Names the file that is being read, for as long as it lives. It holds the one before.
struct Source(Option<(FileBytes, usize)>);

impl Source {
    #[inline]
    fn set(source: Option<(FileBytes, usize)>) -> Self {
        Self(SOURCE.replace(source))
    }
}

impl Drop for Source {
    #[inline]
    fn drop(&mut self) {
        SOURCE.set(self.0.take());
    }
}

/// The string at the file offset `start` of an [`Input`], up to its NUL, without a copy. `None` if
/// there is no such string of at most `limit` bytes, or no file to share.
pub(crate) fn shared_string(start: u64, limit: usize) -> Option<Bytes> {
    SOURCE.with_borrow(|source| {
        let (FileBytes(file), end) = source.as_ref()?;
        let from = usize::try_from(start.checked_sub(file.origin)?).ok()?;
        let end = file.bytes.len().min(*end).min(from.saturating_add(limit).saturating_add(1));
        let length = memchr::memchr(0, file.bytes.get(from..end)?)?;
        Some(file.bytes.slice(from..from + length))
    })
}

impl From<Vec<u8>> for FileBytes {
    fn from(bytes: Vec<u8>) -> Self {
        Self::at_offset(bytes, 0)
    }
}

impl Deref for FileBytes {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.0.bytes
    }
}
