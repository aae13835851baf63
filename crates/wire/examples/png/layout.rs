//! A PNG image: a signature, and chunks that each have a length, a kind and a checksum.

use binrw::binrw;
use binrw::helpers::until;
use mdbtool_wire::{
    Blob, Checksum, Compressed, Latin1, Length, Mark, OrUnknown, Text, Within, annotate, exactly,
    since, to_end, within, zlib,
};

#[annotate]
#[binrw]
#[brw(big, magic = b"\x89PNG\r\n\x1a\n")]
pub(crate) struct Png {
    #[br(parse_with = until(|chunk: &Chunk| matches!(*chunk.body, OrUnknown::Known(Body::End))))]
    chunks: Vec<Chunk>,
}

#[annotate]
#[binrw]
struct Chunk {
    length: Length<u32>,
    start: Mark,
    /// The length leaves out the four bytes of the kind.
    #[brw(args_raw = within(&length).counting(-4))]
    body: Within<OrUnknown<Body, Data>>,
    #[brw(args_raw = since(&start, crc32fast::hash))]
    crc: Checksum<u32>,
}

#[annotate(noun = "chunk")]
#[binrw]
enum Body {
    #[brw(magic = b"IHDR")]
    Header {
        width: u32,
        height: u32,
        bit_depth: u8,
        color: Color,
        compression: u8,
        filter: u8,
        interlace: u8,
    },
    #[brw(magic = b"PLTE")]
    Palette { colors: Data },
    #[brw(magic = b"IDAT")]
    Image { compressed: Data },
    #[brw(magic = b"gAMA")]
    Gamma { times_100000: u32 },
    #[brw(magic = b"pHYs")]
    PixelSize { per_unit_x: u32, per_unit_y: u32, unit: u8 },
    #[brw(magic = b"tIME")]
    Time { year: u16, month: u8, day: u8, hour: u8, minute: u8, second: u8 },
    #[brw(magic = b"tEXt")]
    Text {
        #[annotate(role = Name)]
        keyword: Latin1,
        #[brw(args_raw = to_end())]
        text: Text,
    },
    #[brw(magic = b"zTXt")]
    CompressedText {
        #[annotate(role = Name)]
        keyword: Latin1,
        method: u8,
        #[brw(args_raw = zlib().with(to_end()))]
        text: Compressed<Text>,
    },
    #[brw(magic = b"iCCP")]
    ColorProfile {
        #[annotate(role = Name)]
        name: Latin1,
        method: u8,
        #[brw(args_raw = zlib())]
        profile: Compressed<Profile>,
    },
    #[brw(magic = b"IEND")]
    End,
}

#[annotate]
#[binrw]
#[brw(repr = u8)]
enum Color {
    Grey = 0,
    Rgb = 2,
    Indexed = 3,
    GreyAlpha = 4,
    RgbAlpha = 6,
}

/// The start of an ICC profile.
#[annotate]
#[binrw]
struct Profile {
    size: u32,
    #[brw(args_raw = exactly(4))]
    engine: Text,
    #[annotate(hex)]
    version: u32,
    #[brw(args_raw = exactly(4))]
    device_class: Text,
    #[brw(args_raw = exactly(4))]
    color_space: Text,
    rest: Data,
}

#[annotate]
#[binrw]
struct Data(#[brw(args_raw = to_end())] Blob);
