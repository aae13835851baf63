//! Numbers whose length depends on their value.

use std::io::{Read, Seek, Write};

use binrw::{BinRead, BinResult, BinWrite, Endian};

use super::length::read_within;
use crate::encoding::encode_by;
use crate::{DecodeFault, EncodeFault, Integer, Prefixed, Role, Slot, recording};

/// An unsigned LEB128 number, as in WebAssembly and Protocol Buffers: seven bits to a byte, low bits
/// first. One that was stored with more bytes than it needs keeps them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Varint {
    /// The number.
    pub value: u64,
    /// How many bytes it takes, if that is more than it needs. Otherwise 0.
    pub(crate) padded_to: u8,
}

impl Varint {
    /// Enough for 64 bits.
    pub(crate) const MAX_LENGTH: u8 = 10;

    fn needed(value: u64) -> u8 {
        (u64::BITS - value.leading_zeros()).div_ceil(7).max(1) as u8
    }

    fn take(reader: &mut (impl Read + Seek)) -> BinResult<Self> {
        let (start, mut value) = (reader.stream_position()?, 0_u128);
        for length in 1..=Self::MAX_LENGTH {
            let byte = u8::read_from(reader, Endian::Little)?;
            value |= u128::from(byte & 0x7f) << (7 * (length - 1));
            if let (..0x80, Ok(value)) = (byte, u64::try_from(value)) {
                return Ok(Self {
                    value,
                    padded_to: if length > Self::needed(value) { length } else { 0 },
                });
            }
        }
        Err(DecodeFault::Invalid("it does not fit in 64 bits".to_owned()).at(start))
    }
}

impl From<u64> for Varint {
    fn from(value: u64) -> Self {
        Self { value, padded_to: 0 }
    }
}

impl super::Count for Varint {
    fn to_usize(&self) -> usize {
        self.value.to_usize()
    }
}

impl BinRead for Varint {
    type Args<'a> = ();

    fn read_options<R: Read + Seek>(reader: &mut R, _: Endian, (): ()) -> BinResult<Self> {
        let start = reader.stream_position()?;
        let refusal =
            |_| DecodeFault::Invalid("it takes a number from 0 to 2^64 - 1".to_owned()).at(start);
        recording::text_leaf(
            || Self::take(reader),
            |new| new.parse::<u64>().map(Self::from).map_err(refusal),
            |varint, label| {
                label.number(varint.value);
                label.takes_text();
            },
        )
    }
}

impl BinWrite for Varint {
    type Args<'a> = ();

    fn write_options<W: Write + Seek>(&self, writer: &mut W, _: Endian, (): ()) -> BinResult<()> {
        let length = Self::needed(self.value).max(self.padded_to);
        let byte = |at: u8| (self.value >> (7 * at)) as u8 & 0x7f | u8::from(at + 1 < length) << 7;
        Ok(writer.write_all(&Vec::from_iter((0..length).map(byte)))?)
    }
}

impl<T: BinRead> BinRead for Prefixed<T, Varint> {
    type Args<'a> = T::Args<'a>;

    fn read_options<R: Read + Seek>(
        reader: &mut R,
        endian: Endian,
        args: Self::Args<'_>,
    ) -> BinResult<Self> {
        recording::group(|| {
            recording::next_field::<Varint>(Slot::field("length"), endian);
            let length = recording::leaf(
                || Varint::take(reader),
                |length, label| {
                    label.number(length.value);
                    label.role(Role::Count);
                },
            )?;
            recording::next_field::<T>(Slot::field("value"), endian);
            let value = read_within::<T>(reader, endian, length.value.into(), args)?;
            Ok(Self(value, Varint { value: 0, ..length }))
        })
    }
}

/// The size of the length is known only once the value is written. So the value is written apart,
/// and it cannot hold offsets or alignment.
impl<T: BinWrite> BinWrite for Prefixed<T, Varint> {
    type Args<'a> = T::Args<'a>;

    fn write_options<W: Write + Seek>(
        &self,
        writer: &mut W,
        endian: Endian,
        args: Self::Args<'_>,
    ) -> BinResult<()> {
        let bytes = encode_by(0, &[], |output| self.0.write_options(output, endian, args))
            .map_err(|error| EncodeFault::Invalid(error.to_string()).at(writer))?;
        Varint { value: bytes.len() as u64, ..self.1 }.write_options(writer, endian, ())?;
        Ok(writer.write_all(&bytes)?)
    }
}
