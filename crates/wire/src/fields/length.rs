//! Fields whose length in bytes the file states.

use std::borrow::Borrow;
use std::cell::Cell;
use std::io::{Read, Seek, SeekFrom, Write};

use binrw::{BinRead, BinResult, BinWrite, Endian};

use super::count::fit;
use crate::encoding::Placeholder;
use crate::encoding::session::{current_slot, with_blocks};
use crate::integer::bytes_of_bits;
use crate::stream::{Limited, end_of};
use crate::{DecodeFault, EncodeFault, Integer, Role, Slot, recording};

/// Writes `number` for now, and says where, so that it can be corrected.
pub(super) fn write_placeholder<N: Integer>(
    number: N,
    writer: &mut (impl Write + Seek),
    endian: Endian,
) -> BinResult<Placeholder> {
    let (slot, position) = (current_slot(), writer.stream_position()?);
    let block = with_blocks(|blocks| blocks.current_id()).unwrap_or(0);
    number.write_to(writer, endian)?;
    Ok(Placeholder {
        slot,
        block,
        position,
        size: N::SIZE,
        endian,
        fits: |it| N::new(it).is_some(),
    })
}

/// Gives a number that was written earlier its value.
pub(super) fn patch(
    field: Placeholder,
    value: i128,
    writer: &mut (impl Write + Seek),
) -> BinResult<()> {
    if with_blocks(|blocks| blocks.current_id()).is_some_and(|block| block != field.block) {
        with_blocks(|blocks| blocks.patch(field, value));
        return Ok(());
    }
    let here = writer.stream_position()?;
    writer.seek(SeekFrom::Start(field.position))?;
    writer.write_all(&bytes_of_bits(value as u64, field.endian, field.size))?;
    writer.seek(SeekFrom::Start(here))?;
    Ok(())
}

/// Reads a `T` that must take the next `length` bytes.
pub(super) fn read_within<T: BinRead>(
    reader: &mut (impl Read + Seek),
    endian: Endian,
    length: i128,
    args: T::Args<'_>,
) -> BinResult<T> {
    let (start, needed) = (reader.stream_position()?, u64::try_from(length).unwrap_or(u64::MAX));
    let (end, outer_end) = (start.saturating_add(needed), end_of(reader)?);
    let value = T::read_options(&mut Limited::new(reader, end.min(outer_end)), endian, args)?;
    let reached = reader.stream_position()?;
    if end > outer_end {
        return Err(
            DecodeFault::Truncated { needed, left: outer_end.saturating_sub(start) }.at(start)
        );
    }
    if reached != end {
        let taken = reached.saturating_sub(start);
        let fault = format!("its length is {length}, but its fields take {taken}");
        return Err(DecodeFault::Invalid(fault).at(reached));
    }
    Ok(value)
}

/// Writes `value`, and gives how many bytes that took.
fn measure<T: BinWrite>(
    value: &T,
    writer: &mut (impl Write + Seek),
    endian: Endian,
    args: T::Args<'_>,
) -> BinResult<usize> {
    let start = writer.stream_position()?;
    value.write_options(writer, endian, args)?;
    Ok(writer.stream_position()?.saturating_sub(start) as usize)
}

/// A length of type `C`, then a `T` that takes that many bytes. The length is worked out on writing.
///
/// `C` is an [`Integer`] or a [`Varint`](crate::Varint).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Prefixed<T, C = u8>(
    pub T,
    /// A length of 0, which keeps the padding of a varint.
    pub(crate) C,
);

impl<T: BinRead, C: Integer> BinRead for Prefixed<T, C> {
    type Args<'a> = T::Args<'a>;

    fn read_options<R: Read + Seek>(
        reader: &mut R,
        endian: Endian,
        args: Self::Args<'_>,
    ) -> BinResult<Self> {
        recording::group(|| {
            recording::next_field::<C>(Slot::field("length"), endian);
            let length: C = recording::number(reader, endian, |_, label| label.role(Role::Count))?;
            recording::next_field::<T>(Slot::field("value"), endian);
            read_within::<T>(reader, endian, length.get(), args).map(Self::from)
        })
    }
}

impl<T: BinWrite, C: Integer> BinWrite for Prefixed<T, C> {
    type Args<'a> = T::Args<'a>;

    fn write_options<W: Write + Seek>(
        &self,
        writer: &mut W,
        endian: Endian,
        args: Self::Args<'_>,
    ) -> BinResult<()> {
        let field = write_placeholder(C::default(), writer, endian)?;
        let length: C =
            fit(measure(&self.0, writer, endian, args)?).map_err(|fault| fault.at(writer))?;
        patch(field, length.get(), writer)
    }
}

impl<T, C: Default> From<T> for Prefixed<T, C> {
    fn from(value: T) -> Self {
        Self(value, C::default())
    }
}

dereferences!(Prefixed<T, C> => T);

/// The length of a later [`Within`] field, stored as an `N`. It is worked out on writing.
#[derive(Clone, Debug, Default)]
pub struct Length<N> {
    value: N,
    written: Cell<Option<Placeholder>>,
}

impl<N: Integer> Length<N> {
    /// The length that was read.
    pub fn get(&self) -> N {
        self.value
    }
}

impl<N: PartialEq> PartialEq for Length<N> {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

impl<N: Eq> Eq for Length<N> {}

impl<N: Integer> BinRead for Length<N> {
    type Args<'a> = ();

    fn read_options<R: Read + Seek>(reader: &mut R, endian: Endian, (): ()) -> BinResult<Self> {
        let value = recording::number(reader, endian, |_, label| label.role(Role::Count))?;
        Ok(Self { value, written: Cell::new(None) })
    }
}

impl<N: Integer> BinWrite for Length<N> {
    type Args<'a> = ();

    fn write_options<W: Write + Seek>(
        &self,
        writer: &mut W,
        endian: Endian,
        (): (),
    ) -> BinResult<()> {
        self.written.set(Some(write_placeholder(self.value, writer, endian)?));
        Ok(())
    }
}

/// The argument of a [`Within`] field: the field that holds its length.
#[derive(Clone, Copy, Debug)]
pub struct Measured<'a, A = ()> {
    length: i128,
    /// How many more bytes the length counts.
    extra: i128,
    written: &'a Cell<Option<Placeholder>>,
    args: A,
}

/// Declares a [`Within`] field as having the length that an earlier field says.
pub fn within<N: Integer>(length: &impl Borrow<Length<N>>) -> Measured<'_> {
    let length = length.borrow();
    Measured { length: length.value.get(), extra: 0, written: &length.written, args: () }
}

impl<'a> Measured<'a> {
    /// Says that the length also counts this many other bytes, such as those of a header. A negative
    /// number is how many of the field's own bytes it leaves out.
    #[must_use]
    pub fn counting(self, extra: i32) -> Self {
        Self { extra: extra.into(), ..self }
    }

    /// Adds the argument of the value inside.
    pub fn with<A>(self, args: A) -> Measured<'a, A> {
        Measured { length: self.length, extra: self.extra, written: self.written, args }
    }
}

/// A `T` that takes as many bytes as an earlier [`Length`] says. Its argument is [`within`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Within<T>(pub T);

impl<T: BinRead> BinRead for Within<T> {
    type Args<'a> = Measured<'a, T::Args<'a>>;

    fn read_options<R: Read + Seek>(
        reader: &mut R,
        endian: Endian,
        measured: Self::Args<'_>,
    ) -> BinResult<Self> {
        let Measured { length, extra, args, .. } = measured;
        if length < extra {
            let fault = format!("its length is {length}, but must be at least {extra}");
            return Err(DecodeFault::Invalid(fault).at(reader.stream_position()?));
        }
        read_within(reader, endian, length - extra, args).map(Self)
    }
}

impl<T: BinWrite> BinWrite for Within<T> {
    type Args<'a> = Measured<'a, T::Args<'a>>;

    fn write_options<W: Write + Seek>(
        &self,
        writer: &mut W,
        endian: Endian,
        measured: Self::Args<'_>,
    ) -> BinResult<()> {
        let field = measured.written.take();
        let length = measure(&self.0, writer, endian, measured.args)? as i128 + measured.extra;
        match field {
            Some(field) if (field.fits)(length) => patch(field, length, writer),
            None if length == measured.length => Ok(()),
            _ => {
                let fault =
                    format!("its length would be {length}, which the field for that cannot hold");
                Err(EncodeFault::Invalid(fault).at(writer))
            }
        }
    }
}

dereferences!(Within<T> => T);
