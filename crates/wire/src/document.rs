//! A whole file of a declared format, as a value.

use std::collections::{HashMap, VecDeque};
use std::ops::Range;

use binrw::{BinRead, BinResult, BinWrite, Endian};

use crate::encoding::{Output, encode_by};
use crate::{DecodeError, EncodeError, EncodeFault, FileBytes, Role, Slot, Spans};

/// A decoded file: the record that starts it, and the bytes that no field owns.
///
/// Encoding it unchanged gives the same bytes, as long as each field writes what it read. After a
/// change, counts, lengths and offsets follow.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Document<T> {
    /// The record at the start of the file, with all that its offsets lead to.
    pub root: T,
    endian: Endian,
    /// Bytes after the root and between the data of offsets, each with its file offset.
    pub(crate) gaps: Vec<(u64, Vec<u8>)>,
    /// Bytes that binrw skips, and writes as zeros. Empty if they are zeros.
    pub(crate) skipped: Vec<(Neighbour, Vec<u8>)>,
}

/// What skipped bytes are known by in another version of their file: the path of their own leaf or
/// of the next, and their length.
type Neighbour = (String, u64);

impl<T> Document<T> {
    /// A new file, whose numbers are in this byte order unless its declaration says otherwise.
    pub fn new(root: T, endian: Endian) -> Self {
        Self { root, endian, gaps: Vec::new(), skipped: Vec::new() }
    }
}

impl<T: BinRead> Document<T> {
    /// Decodes `file`. Its numbers are in this byte order, unless its declaration says otherwise.
    pub fn decode(file: impl Into<Vec<u8>>, endian: Endian) -> Result<Self, DecodeError>
    where
        for<'a> T::Args<'a>: Default,
    {
        Self::decode_with(file, endian, Default::default())
    }

    /// Like [`decode`](Self::decode), for a type that has imports.
    pub fn decode_with(
        file: impl Into<Vec<u8>>,
        endian: Endian,
        args: T::Args<'_>,
    ) -> Result<Self, DecodeError> {
        Self::read(&file.into().into(), endian, args)
    }

    pub(crate) fn read(
        file: &FileBytes,
        endian: Endian,
        args: T::Args<'_>,
    ) -> Result<Self, DecodeError> {
        Self::record(file, Slot::field(""), endian, args, &mut Spans::default())
    }

    /// Reads `file`, and adds its spans to the empty `spans` under the name `slot`.
    pub(crate) fn record(
        file: &FileBytes,
        slot: Slot,
        endian: Endian,
        args: T::Args<'_>,
        spans: &mut Spans,
    ) -> Result<Self, DecodeError> {
        let (root, unowned) = Unowned::find::<T>(file, slot, endian, args, spans)?;
        let gaps = unowned
            .gaps
            .iter()
            .map(|range| (range.start, file.at(range.clone()).to_vec()))
            .collect();
        let is_blank =
            |(_, range): &(usize, Range<u64>)| file.at(range.clone()).iter().all(|&byte| byte == 0);
        let skipped = match unowned.skipped.iter().all(is_blank) {
            true => Vec::new(),
            false => unowned.named().map(|(name, range)| (name, file.at(range).to_vec())).collect(),
        };
        Ok(Self { root, endian, gaps, skipped })
    }

    /// The bytes of the file.
    pub fn encode(&self) -> Result<Vec<u8>, EncodeError>
    where
        T: BinWrite,
        for<'a> <T as BinRead>::Args<'a>: Default,
        for<'a> <T as BinWrite>::Args<'a>: Default,
    {
        self.encode_by(Default::default(), |output| {
            self.root.write_options(output, self.endian, Default::default())
        })
    }

    /// Like [`encode`](Self::encode), for a type that has the same imports for reading and writing.
    pub fn encode_with<'a>(&self, args: <T as BinRead>::Args<'a>) -> Result<Vec<u8>, EncodeError>
    where
        T: BinWrite<Args<'a> = <T as BinRead>::Args<'a>>,
        <T as BinRead>::Args<'a>: Clone,
    {
        self.encode_by(args.clone(), |output| self.root.write_options(output, self.endian, args))
    }

    pub(crate) fn encode_by(
        &self,
        args: T::Args<'_>,
        write: impl FnOnce(&mut Output) -> BinResult<()>,
    ) -> Result<Vec<u8>, EncodeError> {
        self.encode_as(Slot::field(""), self.endian, args, write)
    }

    /// `slot` is the name that it was [recorded](Self::record) under.
    pub(crate) fn encode_as(
        &self,
        slot: Slot,
        endian: Endian,
        args: T::Args<'_>,
        write: impl FnOnce(&mut Output) -> BinResult<()>,
    ) -> Result<Vec<u8>, EncodeError> {
        let mut bytes = encode_by(0, &self.gaps, write)?;
        if self.skipped.is_empty() {
            return Ok(bytes);
        }
        // Only reading the new file tells where the skipped bytes stand now.
        let mut spans = Spans::default();
        let (_, unowned) =
            Unowned::find::<T>(&bytes.clone().into(), slot, endian, args, &mut spans).map_err(
                |error| {
                    let fault =
                        EncodeFault::Invalid(format!("it would not read back: {}", error.fault));
                    EncodeError { path: error.path, fault }
                },
            )?;
        let mut old = HashMap::<_, VecDeque<_>>::new();
        self.skipped.iter().for_each(|(name, bytes)| old.entry(name).or_default().push_back(bytes));
        for (name, range) in unowned.named() {
            if let Some(kept) = old.get_mut(&name).and_then(VecDeque::pop_front) {
                bytes[range.start as usize..range.end as usize].copy_from_slice(kept);
            }
        }
        Ok(bytes)
    }
}

/// The bytes of a file that no field holds.
struct Unowned<'a> {
    spans: &'a Spans,
    gaps: Vec<Range<u64>>,
    /// Padding, and holes that seeks leave. Each has the index of its own leaf, or of the next.
    skipped: Vec<(usize, Range<u64>)>,
}

impl<'a> Unowned<'a> {
    fn find<T: BinRead>(
        file: &FileBytes,
        slot: Slot,
        endian: Endian,
        args: T::Args<'_>,
        spans: &'a mut Spans,
    ) -> Result<(T, Self), DecodeError> {
        let (root, trace) = file.record::<T>(0..file.len(), slot, endian, args, spans);
        let root = root?;
        let leaves = spans.iter().enumerate().filter(|(_, span)| span.is_leaf() && span.length > 0);
        let mut leaves: Vec<_> = leaves.collect();
        leaves.sort_by_key(|(_, leaf)| leaf.offset);
        let (mut gaps, mut skipped, mut end) = (Vec::new(), Vec::new(), 0);
        for (index, leaf) in leaves {
            if end < leaf.offset && end < trace.inline_end {
                skipped.push((index, end..leaf.offset));
            } else if end < leaf.offset {
                gaps.push(end..leaf.offset);
            }
            if matches!(leaf.role, Role::Spare | Role::Gap) && leaf.name.ends_with("padding") {
                skipped.push((index, leaf.range()));
            }
            end = end.max(leaf.range().end);
        }
        gaps.extend((end < file.len() as u64).then_some(end..file.len() as u64));
        Ok((root, Self { spans, gaps, skipped }))
    }

    fn named(&self) -> impl Iterator<Item = (Neighbour, Range<u64>)> {
        let mut paths: HashMap<_, _> =
            self.skipped.iter().map(|(index, _)| (*index, String::new())).collect();
        let mut leaves = self.spans.leaves();
        for index in
            (0..self.spans.len()).filter(|&at| self.spans.get(at).is_some_and(|it| it.is_leaf()))
        {
            if let (Some((_, path)), Some(wanted)) = (leaves.next_leaf(), paths.get_mut(&index)) {
                wanted.push_str(path);
            }
        }
        self.skipped.iter().map(move |(index, range)| {
            ((paths[index].clone(), range.end - range.start), range.clone())
        })
    }
}
