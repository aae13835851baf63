//! A whole file of a declared format, explained.

mod editing;
mod indices;
mod sorter;
mod streams;

use std::collections::HashMap;
use std::fmt;

use binrw::{BinRead, BinResult, Endian};

use crate::encoding::Output;
use crate::{
    Atlas, DecodeError, DecodeFault, Document, Edit, EditError, FileBytes, Heading, Part, Role,
    Slot, Spans,
};

/// A type that has [`#[annotate]`](crate::annotate), or a list of such.
#[diagnostic::on_unimplemented(note = "add `#[annotate]` above the binrw attribute of `{Self}`")]
pub trait Annotated: BinRead {
    /// Writes it with the arguments that it was read with. `None` if the type cannot do that.
    #[doc(hidden)]
    fn write_back(&self, _: &mut Output, _: Endian, _: Self::Args<'_>) -> Option<BinResult<()>> {
        None
    }
}

/// Every byte of a file of a declared format, for the views of [`inspect`](crate::inspect).
///
/// A damaged file is explained as far as it could be read.
pub struct Explanation {
    file: FileBytes,
    /// Those of the file, and then its streams.
    parts: Vec<Part>,
    headings: Vec<Heading>,
    first_stream: usize,
    /// For the offset of each index, that of its item.
    targets: HashMap<u64, u64>,
    damage: Option<DecodeError>,
    /// `None` if its spans came from elsewhere.
    format: Option<Box<dyn Format>>,
}

/// A root type with its arguments and byte order.
trait Format {
    fn record(&self, file: &FileBytes, spans: &mut Spans) -> Result<(), DecodeError>;

    /// Reads the file and writes it again. `None` if the type is only read.
    fn rewrite(&self, file: &FileBytes) -> Result<Option<Vec<u8>>, EditError>;
}

struct Declared<T: BinRead> {
    endian: Endian,
    args: T::Args<'static>,
}

impl<T: Annotated<Args<'static>: Clone>> Format for Declared<T> {
    fn record(&self, file: &FileBytes, spans: &mut Spans) -> Result<(), DecodeError> {
        file.record::<T>(0..file.len(), Slot::field(""), self.endian, self.args.clone(), spans)
            .0
            .map(drop)
    }

    fn rewrite(&self, file: &FileBytes) -> Result<Option<Vec<u8>>, EditError> {
        let (document, mut can_write) =
            (Document::<T>::read(file, self.endian, self.args.clone())?, true);
        let bytes = document.encode_by(self.args.clone(), |output| {
            let written = document.root.write_back(output, self.endian, self.args.clone());
            can_write = written.is_some();
            written.unwrap_or(Ok(()))
        });
        Ok(can_write.then_some(bytes).transpose()?)
    }
}

impl Explanation {
    /// Explains `file` as a `T`. Its numbers are in this byte order, unless `T` says otherwise.
    pub fn of<T>(file: impl Into<Vec<u8>>, endian: Endian) -> Self
    where
        T: Annotated<Args<'static>: Clone + Default> + 'static,
    {
        Self::with::<T>(file, endian, Default::default())
    }

    /// Like [`of`](Self::of), for a type that has imports.
    pub fn with<T>(file: impl Into<Vec<u8>>, endian: Endian, args: T::Args<'static>) -> Self
    where
        T: Annotated<Args<'static>: Clone> + 'static,
    {
        let format = Box::new(Declared::<T> { endian, args });
        let (file, mut spans) = (FileBytes::from(file.into()), Spans::detailed());
        let damage = format.record(&file, &mut spans).err();
        Self { format: Some(format), ..Self::from_spans(file, spans, damage) }
    }

    /// Explains `file` by spans that were made without the attribute. They may come in any order of
    /// offsets, share bytes, and leave gaps. Its fields can be set only to values of their own size.
    ///
    /// ```
    /// use mdbtool_wire::{Explanation, Slot, Spans};
    ///
    /// let mut spans = Spans::default();
    /// spans.leaf(Slot::field("version"), 2..3, |label| label.number(7));
    /// let file = Explanation::from_spans(b"??\x07".to_vec().into(), spans, None);
    /// let names: Vec<_> = file.parts()[0].spans.iter().map(|span| span.name).collect();
    /// assert_eq!(names, ["gap", "version"]);
    /// ```
    pub fn from_spans(file: FileBytes, mut spans: Spans, damage: Option<DecodeError>) -> Self {
        spans.sort_details();
        let targets = indices::resolve(&mut spans);
        let mut parts = sorter::parts(&file, &spans, damage.is_some());
        if let Some(damage) = &damage {
            if parts.is_empty() {
                parts.push(Part::default());
            }
            let at = parts.partition_point(|part| part.heading.range.end <= damage.offset);
            let last = parts.len() - 1;
            parts[at.min(last)].damage = Some(damage.clone());
        }
        let first_stream = parts.len();
        parts.append(&mut streams::parts(&mut spans));
        let headings = parts.iter().map(|part| part.heading.clone()).collect();
        Self { file, parts, headings, first_stream, targets, damage, format: None }
    }

    /// Every part in file order. Their leaves cover the file, with no gap and no overlap.
    pub fn parts(&self) -> &[Part] {
        &self.parts[..self.first_stream]
    }

    /// A part for the unpacked data of each [`Compressed`](crate::Compressed) field.
    pub fn streams(&self) -> &[Part] {
        &self.parts[self.first_stream..]
    }

    /// Every fault in file order: each wrong checksum, and the damage.
    pub fn faults(&self) -> Vec<DecodeError> {
        let mut faults = Vec::from_iter(self.damage.clone());
        for part in &self.parts {
            let mut leaves = part.spans.leaves();
            while let Some((leaf, path)) = leaves.next_leaf() {
                if leaf.role == Role::Mismatch {
                    let fault = DecodeFault::Invalid(leaf.symbol.unwrap_or_default().to_owned());
                    let offset = part.unpacked_from.first().copied().unwrap_or(leaf.offset);
                    faults.push(DecodeError { offset, path: path.to_owned(), fault });
                }
            }
        }
        faults.sort_by_key(|fault| fault.offset);
        faults
    }

    /// Why the file could not be read to its end, if it could not.
    pub fn damage(&self) -> Option<&DecodeError> {
        self.damage.as_ref()
    }
}

impl Atlas for Explanation {
    fn headings(&self) -> &[Heading] {
        &self.headings[..self.first_stream]
    }

    fn stream_headings(&self) -> &[Heading] {
        &self.headings[self.first_stream..]
    }

    fn definition(&self, part: &Part, leaf: usize) -> Option<u64> {
        let leaf =
            part.spans.get(leaf).filter(|it| it.length > 0 && part.unpacked_from.is_empty())?;
        self.targets.get(&leaf.offset).copied()
    }

    fn explain(&self, index: usize, part: &mut Part) {
        let mut asking = Spans::detailed();
        asking.lookup = part.spans.lookup.take();
        if let (Some(_), Some(format)) = (&asking.lookup, &self.format) {
            // Any damage is known already.
            let _ = format.record(&self.file, &mut asking);
            indices::resolve(&mut asking);
        }
        *part = self.parts.get(index).cloned().unwrap_or_default();
        part.spans.lookup = asking.lookup;
    }

    fn edited(&self, edits: &[Edit]) -> Result<Vec<u8>, EditError> {
        self.apply(edits)
    }
}

impl fmt::Debug for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Explanation").field("headings", &self.headings).finish_non_exhaustive()
    }
}
