//! Runs of bytes: raw data, text and padding.

use std::fmt;
use std::io::{Read, Seek, SeekFrom, Write};
use std::ops::Deref;

use binrw::{BinRead, BinResult, BinWrite, Endian};
use bytes::Bytes;

use super::Count;
use crate::encoding::session::with_blocks;
use crate::file_bytes::shared_string;
use crate::stream::{Input, end_of};
use crate::{DecodeFault, EncodeFault, Role, recording};

/// The argument of a [`Blob`], a [`Text`] or [`Padding`]: where it ends.
#[derive(Clone, Copy, Debug)]
pub struct Extent(End);

#[derive(Clone, Copy, Debug)]
enum End {
    After(usize),
    AfterAndNul(usize),
    NulPadded(usize),
    Aligned(u64),
    Nul,
    File,
}

/// `length` bytes.
pub fn exactly(length: impl Count) -> Extent {
    Extent(End::After(length.to_usize()))
}

/// `length` bytes, of which the NULs at the end are no part of the value.
pub fn nul_padded(length: impl Count) -> Extent {
    Extent(End::NulPadded(length.to_usize()))
}

/// The bytes before the next NUL, and that NUL, which is no part of the value.
pub fn until_nul() -> Extent {
    Extent(End::Nul)
}

/// The bytes up to the end of the file, or of the length that the field stands within.
pub fn to_end() -> Extent {
    Extent(End::File)
}

/// The bytes up to the next file offset that is a multiple of `alignment`.
pub fn aligned(alignment: u32) -> Extent {
    Extent(End::Aligned(alignment.max(1).into()))
}

impl Extent {
    /// After [`exactly`]: and then a NUL, which the length does not count.
    #[must_use]
    pub fn then_nul(self) -> Self {
        if let End::After(length) = self.0 { Self(End::AfterAndNul(length)) } else { self }
    }

    fn take<R: Read + Seek>(self, reader: &mut R) -> BinResult<Vec<u8>> {
        let start = reader.stream_position()?;
        match self.0 {
            End::After(length) => take(reader, length),
            End::Aligned(alignment) => take(reader, to_multiple(start, alignment)),
            End::Nul => take_until_nul(reader, usize::MAX).map(Vec::from),
            End::File => {
                let length = end_of(reader)?.saturating_sub(start);
                take(reader, length.to_usize())
            }
            End::NulPadded(length) => {
                let mut bytes = take(reader, length)?;
                bytes
                    .truncate(bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1));
                Ok(bytes)
            }
            End::AfterAndNul(length) => {
                let mut bytes = take(reader, length.saturating_add(1))?;
                match bytes.pop() {
                    Some(0) => Ok(bytes),
                    _ => Err(DecodeFault::Invalid(format!("no 0x00 follows its {length} bytes"))
                        .at(start)),
                }
            }
        }
    }

    /// How many bytes the value must have when it is written next, if that is fixed.
    fn length(self, writer: &mut impl Seek) -> BinResult<Option<usize>> {
        Ok(match self.0 {
            End::After(length) | End::AfterAndNul(length) => Some(length),
            End::Aligned(alignment) => {
                with_blocks(|blocks| blocks.align(alignment));
                Some(to_multiple(writer.stream_position()?, alignment))
            }
            End::NulPadded(_) | End::Nul | End::File => None,
        })
    }

    fn put(self, value: &[u8], writer: &mut (impl Write + Seek)) -> BinResult<()> {
        let count = value.len();
        let nuls = match (self.0, self.length(writer)?) {
            (_, Some(expected)) if count != expected => {
                Err(EncodeFault::WrongCount { count, expected })
            }
            (End::NulPadded(limit), _) if count > limit => {
                Err(EncodeFault::TooMany { count, limit })
            }
            (End::Nul, _) if value.contains(&0) => {
                Err(EncodeFault::Invalid("it holds a NUL, which would end it".to_owned()))
            }
            (End::NulPadded(length), _) => Ok(length - count),
            (End::Nul | End::AfterAndNul(_), _) => Ok(1),
            _ => Ok(0),
        };
        let nuls = nuls.map_err(|fault| fault.at(writer))?;
        writer.write_all(value)?;
        Ok(writer.write_all(&vec![0; nuls])?)
    }
}

fn to_multiple(offset: u64, alignment: u64) -> usize {
    ((alignment - offset % alignment) % alignment) as usize
}

/// The next `length` bytes. A damaged length reserves no memory for bytes that are not there.
pub(super) fn take(reader: &mut (impl Read + Seek), length: usize) -> BinResult<Vec<u8>> {
    let (start, mut bytes) = (reader.stream_position()?, Vec::with_capacity(length.min(1 << 16)));
    let left = reader.take(length as u64).read_to_end(&mut bytes)?;
    if left < length {
        return Err(DecodeFault::Truncated { needed: length as u64, left: left as u64 }.at(start));
    }
    Ok(bytes)
}

/// Takes at most `limit` bytes and the NUL after them, and gives those bytes.
#[inline]
pub(super) fn take_until_nul<R: Read + Seek>(reader: &mut R, limit: usize) -> BinResult<Bytes> {
    let start = reader.stream_position()?;
    if Input::is::<R>()
        && let Some(string) = shared_string(start, limit)
    {
        // To the recorder this is a read, and no seek.
        let paused = recording::pause();
        let end = reader.seek(SeekFrom::Start(start + string.len() as u64 + 1))?;
        drop(paused);
        recording::note_position(end);
        return Ok(string);
    }
    copy_until_nul(reader, start, limit).map(Bytes::from)
}

/// Reads a byte at a time, since a stream may hash what is read from it, or be slow to move back.
fn copy_until_nul(reader: &mut impl Read, start: u64, limit: usize) -> BinResult<Vec<u8>> {
    let (mut bytes, mut next) = (Vec::new(), [0]);
    loop {
        let fault = match (reader.read(&mut next)?, next) {
            (0, _) => DecodeFault::Unterminated { left: bytes.len() as u64 },
            (_, [0]) => return Ok(bytes),
            _ if bytes.len() == limit => DecodeFault::TooLong { limit },
            (_, [byte]) => {
                bytes.push(byte);
                continue;
            }
        };
        return Err(fault.at(start));
    }
}

/// Lets each type be made from its bytes, and stand for them.
macro_rules! holds_bytes {
    ($($ty:ty),+) => {$(
        impl Deref for $ty {
            type Target = [u8];

            fn deref(&self) -> &[u8] {
                &self.0
            }
        }

        impl From<Vec<u8>> for $ty {
            fn from(bytes: Vec<u8>) -> Self {
                Self(bytes)
            }
        }
    )+};
}

holds_bytes!(Blob, Text, Padding);

/// Writes each type as its bytes, which must fit the extent.
macro_rules! writes_bytes {
    ($($ty:ty),+) => {$(
        impl BinWrite for $ty {
            type Args<'a> = Extent;

            fn write_options<W: Write + Seek>(&self, writer: &mut W, _: Endian, extent: Extent) -> BinResult<()> {
                extent.put(self, writer)
            }
        }
    )+};
}

writes_bytes!(Blob, Text);

/// Bytes that the layout does not look into. Its argument is an [`Extent`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Blob(Vec<u8>);

impl BinRead for Blob {
    type Args<'a> = Extent;

    fn read_options<R: Read + Seek>(reader: &mut R, _: Endian, extent: Extent) -> BinResult<Self> {
        recording::leaf(|| extent.take(reader), |_, _| ()).map(Self)
    }
}

/// A string that is shown as UTF-8, and kept as it is even if it is not. Its argument is an [`Extent`].
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Text(Vec<u8>);

impl BinRead for Text {
    type Args<'a> = Extent;

    fn read_options<R: Read + Seek>(reader: &mut R, _: Endian, extent: Extent) -> BinResult<Self> {
        recording::text_leaf(
            || extent.take(reader).map(Self),
            |new| Ok(new.into()),
            |text, label| {
                label.role(Role::Text);
                label.text().push_str(&String::from_utf8_lossy(text));
            },
        )
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        Self(text.into())
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&String::from_utf8_lossy(self))
    }
}

impl fmt::Debug for Text {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "\"{}\"", self.escape_ascii())
    }
}

/// Bytes that mean nothing. Its argument is [`exactly`] or [`aligned`].
///
/// What was read is written again. If another length is needed, zeros are written.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Padding(Vec<u8>);

impl BinRead for Padding {
    type Args<'a> = Extent;

    fn read_options<R: Read + Seek>(reader: &mut R, _: Endian, extent: Extent) -> BinResult<Self> {
        let padding = recording::leaf(
            || extent.take(reader),
            |bytes, label| {
                let is_zero = bytes.iter().all(|&byte| byte == 0);
                label.role(if is_zero { Role::Spare } else { Role::Unknown });
            },
        );
        padding.map(Self)
    }
}

impl BinWrite for Padding {
    type Args<'a> = Extent;

    fn write_options<W: Write + Seek>(
        &self,
        writer: &mut W,
        _: Endian,
        extent: Extent,
    ) -> BinResult<()> {
        match extent.length(writer)? {
            Some(length) if length != self.0.len() => extent.put(&vec![0; length], writer),
            _ => extent.put(&self.0, writer),
        }
    }
}
