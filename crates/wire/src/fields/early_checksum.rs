//! Checksums that stand before the end of their bytes.

use std::borrow::Borrow;
use std::cell::Cell;
use std::io::{Read, Seek, Write};
use std::marker::PhantomData;

use binrw::{BinRead, BinResult, BinWrite, Endian};

use super::checksum::{Checksum, Coverage};
use super::length::write_placeholder;
use crate::encoding::Placeholder;
use crate::{Integer, Role, recording};

/// A [`Checksum`] that stands before its bytes, or among them. A later [`Covered`] field says which
/// those are. Its own bytes count as zeros.
#[derive(Clone, Debug, Default)]
pub struct EarlyChecksum<N: Integer> {
    state: Cell<Checksum<N>>,
    read_at: u64,
    span: Option<usize>,
    written: Cell<Option<Placeholder>>,
}

impl<N: Integer> EarlyChecksum<N> {
    /// Whether it agreed with its bytes.
    pub fn get(&self) -> Checksum<N> {
        self.state.get()
    }
}

impl<N: Integer> From<Checksum<N>> for EarlyChecksum<N> {
    fn from(state: Checksum<N>) -> Self {
        Self { state: Cell::new(state), ..Self::default() }
    }
}

impl<N: Integer> PartialEq for EarlyChecksum<N> {
    fn eq(&self, other: &Self) -> bool {
        self.get() == other.get()
    }
}

impl<N: Integer + Eq> Eq for EarlyChecksum<N> {}

impl<N: Integer> BinRead for EarlyChecksum<N> {
    type Args<'a> = ();

    fn read_options<R: Read + Seek>(reader: &mut R, endian: Endian, (): ()) -> BinResult<Self> {
        let read_at = reader.stream_position()?;
        let stored = recording::number(reader, endian, |_, label| label.role(Role::Computed))?;
        // It is kept as it is, unless its bytes turn out to agree.
        Ok(Self { read_at, span: recording::last_span(), ..Checksum::Wrong(stored).into() })
    }
}

impl<N: Integer> BinWrite for EarlyChecksum<N> {
    type Args<'a> = ();

    fn write_options<W: Write + Seek>(
        &self,
        writer: &mut W,
        endian: Endian,
        (): (),
    ) -> BinResult<()> {
        if let Checksum::Wrong(stored) = self.get() {
            return stored.write_to(writer, endian);
        }
        self.written.set(Some(write_placeholder(N::default(), writer, endian)?));
        Ok(())
    }
}

/// The argument of a [`Covered`] field.
#[derive(Clone, Copy, Debug)]
pub struct StoredIn<'a, N: Integer>(Coverage<N>, &'a EarlyChecksum<N>);

impl<N: Integer> Coverage<N> {
    /// Declares a [`Covered`] field, whose checksum is this earlier field.
    pub fn stored_in(self, checksum: &impl Borrow<EarlyChecksum<N>>) -> StoredIn<'_, N> {
        StoredIn(self, checksum.borrow())
    }
}

/// Ends the bytes of an [`EarlyChecksum`]. It takes no bytes itself. Its argument is
/// [`since`](crate::since) with [`stored_in`](Coverage::stored_in).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Covered<N>(PhantomData<N>);

impl<N: Integer> BinRead for Covered<N> {
    type Args<'a> = StoredIn<'a, N>;

    fn read_options<R: Read + Seek>(
        reader: &mut R,
        _: Endian,
        StoredIn(coverage, checksum): Self::Args<'_>,
    ) -> BinResult<Self> {
        if let Checksum::Wrong(stored) = checksum.get() {
            let own = checksum.read_at..checksum.read_at + N::SIZE as u64;
            let sums = coverage.work_out(reader, own)?;
            checksum.state.set(sums.judge(stored));
            if let Some(span) = checksum.span {
                recording::describe_again(span, |label| sums.describe(stored, label));
            }
        }
        Ok(Self(PhantomData))
    }
}

impl<N: Integer> BinWrite for Covered<N> {
    type Args<'a> = StoredIn<'a, N>;

    fn write_options<W: Write + Seek>(
        &self,
        writer: &mut W,
        _: Endian,
        StoredIn(coverage, checksum): Self::Args<'_>,
    ) -> BinResult<()> {
        match checksum.written.take() {
            Some(field) => coverage.work_out_later(field, writer.stream_position()?, writer),
            None => Ok(()),
        }
    }
}
