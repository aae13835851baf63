//! Compressed data that has fields of its own.

use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::ops::{Deref, DerefMut};

use binrw::{BinRead, BinResult, BinWrite, Endian};
use flate2::{Compression, bufread, read};

use super::bytes::take;
use crate::recording::{self, Unpacking};
use crate::{DecodeFault, Document, EncodeFault, Role, Slot};

/// The most bytes that all the [`Compressed`] fields of one file may unpack to.
pub const MAX_UNPACKED: u64 = 256 << 20;

/// Wraps compressed bytes in a reader that unpacks them, and takes no byte after their end.
pub type Decoder = for<'a> fn(&'a mut dyn BufRead) -> Box<dyn Read + 'a>;

/// Wraps bytes in a reader that compresses them.
pub type Encoder = for<'a> fn(&'a [u8]) -> Box<dyn Read + 'a>;

/// The argument of a [`Compressed`] field: how it is compressed.
#[derive(Clone, Copy, Debug)]
pub struct Method<A = ()> {
    decoder: Decoder,
    encoder: Encoder,
    args: A,
}

/// Declares a [`Compressed`] field as zlib data, as in PNG.
pub fn zlib() -> Method {
    compressed_by(
        |stored| Box::new(bufread::ZlibDecoder::new(stored)),
        |bytes| Box::new(read::ZlibEncoder::new(bytes, Compression::default())),
    )
}

/// Declares a [`Compressed`] field as deflate data with no header, as in ZIP and gzip.
pub fn deflate() -> Method {
    compressed_by(
        |stored| Box::new(bufread::DeflateDecoder::new(stored)),
        |bytes| Box::new(read::DeflateEncoder::new(bytes, Compression::default())),
    )
}

/// Declares a [`Compressed`] field as data of any other method.
pub fn compressed_by(decoder: Decoder, encoder: Encoder) -> Method {
    Method { decoder, encoder, args: () }
}

impl Method {
    /// Adds the argument of the value inside.
    pub fn with<A>(self, args: A) -> Method<A> {
        Method { decoder: self.decoder, encoder: self.encoder, args }
    }
}

/// A `T` that is stored compressed. Its argument is [`zlib`], [`deflate`] or [`compressed_by`].
///
/// The field ends where the compressed data does. It is compressed anew only if the value has
/// changed, since two compressors seldom give the same bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Compressed<T> {
    pub(crate) unpacked: Document<T>,
    /// The bytes that it was read from. Empty if it is new.
    pub(crate) stored: Vec<u8>,
}

/// The step that a path takes into the unpacked data.
const INSIDE: Slot = Slot::field("value");

impl<T> Compressed<T> {
    pub(crate) fn of(unpacked: Document<T>, stored: Vec<u8>) -> Self {
        Self { unpacked, stored }
    }
}

impl<T: BinRead> BinRead for Compressed<T> {
    type Args<'a> = Method<T::Args<'a>>;

    fn read_options<R: Read + Seek>(
        reader: &mut R,
        endian: Endian,
        method: Self::Args<'_>,
    ) -> BinResult<Self> {
        let start = reader.stream_position()?;
        let refusal = |fault: String| DecodeFault::Invalid(fault).at(start);
        let mut unpacking = Unpacking::start().map_err(refusal)?;
        let (bytes, length) = look_ahead(reader, method.decoder, unpacking.room())
            .map_err(|error| refusal(format!("it cannot be unpacked: {error}")))?;
        let stored = recording::leaf(
            || take(reader, length),
            |_, label| {
                label.role(Role::Computed);
                label.say(format_args!("compressed from {} bytes", bytes.len()));
            },
        )?;
        let file = unpacking.file_of(bytes).map_err(refusal)?;
        let unpacked = Document::record(&file, INSIDE, endian, method.args, &mut unpacking.spans);
        unpacking.finish(file, unpacked.is_err());
        let unpacked =
            unpacked.map_err(|error| refusal(format!("once it is unpacked, {error}")))?;
        Ok(Self { unpacked, stored })
    }
}

/// Unpacks what stands next, up to one byte more than `room`, and gives it with the number of bytes
/// that it took. The stream stays where it is.
fn look_ahead(
    reader: &mut (impl Read + Seek),
    decoder: Decoder,
    room: u64,
) -> io::Result<(Vec<u8>, usize)> {
    let (_paused, start) = (recording::pause(), reader.stream_position()?);
    let mut buffered = BufReader::new(&mut *reader);
    let unpacked = unpack(&mut buffered, decoder, room + 1);
    let length = buffered.stream_position()?.saturating_sub(start);
    reader.seek(SeekFrom::Start(start))?;
    Ok((unpacked?, length as usize))
}

fn unpack(stored: &mut dyn BufRead, decoder: Decoder, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    decoder(stored).take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}

impl<T> BinWrite for Compressed<T>
where
    T: for<'a> BinRead<Args<'a>: Clone> + for<'a> BinWrite<Args<'a> = <T as BinRead>::Args<'a>>,
{
    type Args<'a> = Method<<T as BinRead>::Args<'a>>;

    fn write_options<W: Write + Seek>(
        &self,
        writer: &mut W,
        endian: Endian,
        method: Self::Args<'_>,
    ) -> BinResult<()> {
        let Method { decoder, encoder, args } = method;
        let bytes = self.unpacked.encode_as(INSIDE, endian, args.clone(), |output| {
            self.unpacked.root.write_options(output, endian, args)
        });
        let bytes = bytes.map_err(|error| {
            EncodeFault::Invalid(format!("before it is compressed, {error}")).at(writer)
        })?;
        let mut rest = &*self.stored;
        let old = unpack(&mut rest, decoder, bytes.len() as u64 + 1);
        if !self.stored.is_empty() && rest.is_empty() && old.is_ok_and(|old| old == bytes) {
            return Ok(writer.write_all(&self.stored)?);
        }
        io::copy(&mut encoder(&bytes), writer)?;
        Ok(())
    }
}

impl<T> From<T> for Compressed<T> {
    fn from(value: T) -> Self {
        // The byte order is that which the field is written with.
        Self::of(Document::new(value, Endian::Big), Vec::new())
    }
}

impl<T> Deref for Compressed<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.unpacked.root
    }
}

impl<T> DerefMut for Compressed<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.unpacked.root
    }
}
