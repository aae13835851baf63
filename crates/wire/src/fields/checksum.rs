//! Checksums over a range of fields.

use std::borrow::Borrow;
use std::cell::Cell;
use std::io::{Read, Seek, SeekFrom, Write};
use std::ops::Range;

use binrw::{BinRead, BinResult, BinWrite, Endian};

use super::length::write_placeholder;
use crate::encoding::session::with_blocks;
use crate::encoding::{Placeholder, Sum};
use crate::{EncodeFault, Integer, Label, Role, recording};

/// A place between two fields, where the bytes of a [`Checksum`] start or end. It takes no bytes.
#[derive(Clone, Debug, Default)]
pub struct Mark(Cell<u64>);

/// Where a mark stands is no part of its record's value.
impl PartialEq for Mark {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Mark {}

impl BinRead for Mark {
    type Args<'a> = ();

    fn read_options<R: Read + Seek>(reader: &mut R, _: Endian, (): ()) -> BinResult<Self> {
        Ok(Self(Cell::new(reader.stream_position()?)))
    }
}

impl BinWrite for Mark {
    type Args<'a> = ();

    fn write_options<W: Write + Seek>(&self, writer: &mut W, _: Endian, (): ()) -> BinResult<()> {
        self.0.set(writer.stream_position()?);
        Ok(())
    }
}

/// The argument of a [`Checksum`]: which bytes it covers, and how it is worked out.
#[derive(Clone, Copy, Debug)]
pub struct Coverage<N> {
    start: u64,
    end: Option<u64>,
    function: fn(&[u8]) -> N,
}

/// Declares a [`Checksum`] as `function` of the bytes from `start` up to the checksum itself.
pub fn since<N>(start: &impl Borrow<Mark>, function: fn(&[u8]) -> N) -> Coverage<N> {
    Coverage { start: start.borrow().0.get(), end: None, function }
}

impl<N> Coverage<N> {
    /// Ends the bytes at an earlier mark instead.
    #[must_use]
    pub fn up_to(self, end: &impl Borrow<Mark>) -> Self {
        Self { end: Some(end.borrow().0.get()), ..self }
    }
}

impl<N: Integer> Coverage<N> {
    /// Works it out, up to where `reader` stands. The bytes at `own` count as zeros.
    pub(super) fn work_out(
        &self,
        reader: &mut (impl Read + Seek),
        own: Range<u64>,
    ) -> BinResult<Sums<N>> {
        let (here, mut bytes) = (reader.stream_position()?, Vec::new());
        let range = self.start..self.end.unwrap_or(here).max(self.start);
        {
            // These bytes have their spans already.
            let _paused = recording::pause();
            reader.seek(SeekFrom::Start(range.start))?;
            reader.by_ref().take(range.end - range.start).read_to_end(&mut bytes)?;
            reader.seek(SeekFrom::Start(here))?;
        }
        let sum = |mut bytes: Vec<u8>| {
            for offset in own.clone().filter(|offset| range.contains(offset)) {
                if let Some(byte) = bytes.get_mut((offset - range.start) as usize) {
                    *byte = 0;
                }
            }
            (self.function)(&bytes)
        };
        Ok(Sums { right: sum(bytes), before_edits: recording::unedited(range.clone()).map(sum) })
    }

    /// Has `field` filled in once all is written, since lengths and offsets among its bytes may
    /// still be corrected. The bytes end at `here`, unless a mark ends them.
    pub(super) fn work_out_later(
        self,
        field: Placeholder,
        here: u64,
        writer: &mut impl Seek,
    ) -> BinResult<()> {
        let range = self.start..self.end.unwrap_or(here);
        let function = Box::new(move |bytes: &[u8]| (self.function)(bytes).get());
        let added = with_blocks(|blocks| {
            blocks.add_sum(Sum { field, block: blocks.current_id(), range, function });
        });
        added.ok_or_else(|| {
            let fault = "a plain binrw call cannot work out a checksum: write it with `Document` or `encode`";
            EncodeFault::Invalid(fault.to_owned()).at(writer)
        })
    }
}

/// What the bytes of a checksum give.
pub(super) struct Sums<N> {
    right: N,
    /// A number is edited in the file's bytes, before they are read.
    before_edits: Option<N>,
}

impl<N: Integer> Sums<N> {
    pub(super) fn judge(&self, stored: N) -> Checksum<N> {
        if stored == self.right || Some(stored) == self.before_edits {
            Checksum::Right
        } else {
            Checksum::Wrong(stored)
        }
    }

    pub(super) fn describe(&self, stored: N, label: &mut Label) {
        label.role(Role::Computed);
        label.say(format_args!("{:#x}", stored.get()));
        if stored != self.right {
            label.role(Role::Mismatch);
            label.say(format_args!(" is wrong: its bytes give {:#x}", self.right.get()));
        }
    }
}

/// A checksum, stored as an `N`. Its argument is [`since`].
///
/// One that was right is worked out anew on writing. A wrong one comes back as it was, so that an
/// edit elsewhere does not make a damaged record look whole.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Checksum<N> {
    /// It agrees with its bytes.
    #[default]
    Right,
    /// It does not, and has this value.
    Wrong(N),
}

impl<N: Integer> BinRead for Checksum<N> {
    type Args<'a> = Coverage<N>;

    fn read_options<R: Read + Seek>(
        reader: &mut R,
        endian: Endian,
        coverage: Coverage<N>,
    ) -> BinResult<Self> {
        let sums = coverage.work_out(reader, 0..0)?;
        let stored =
            recording::number(reader, endian, |stored, label| sums.describe(stored, label))?;
        Ok(sums.judge(stored))
    }
}

impl<N: Integer> BinWrite for Checksum<N> {
    type Args<'a> = Coverage<N>;

    fn write_options<W: Write + Seek>(
        &self,
        writer: &mut W,
        endian: Endian,
        coverage: Coverage<N>,
    ) -> BinResult<()> {
        if let Self::Wrong(stored) = self {
            return stored.write_to(writer, endian);
        }
        let field = write_placeholder(N::default(), writer, endian)?;
        coverage.work_out_later(field, field.position, writer)
    }
}
