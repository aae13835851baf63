//! A ZIP archive. Its last record points to the directory, whose entries point to the files.
//! It has no ZIP64, and the files stay compressed.

#![allow(
    dead_code,
    unreachable_pub,
    clippy::expect_used,
    reason = "in the methods that `#[bitfield]` adds"
)]

use binrw::binrw;
use mdbtool_wire::{
    At, Blob, Counted, Last, Length, Offset, Text, Within, annotate, at, exactly, fit, times,
    within,
};
use modular_bitfield::prelude::{B2, B4, B7, bitfield};

#[annotate]
#[binrw]
#[brw(little)]
pub(crate) struct Zip {
    #[annotate(flatten)]
    #[brw(args_raw = b"PK\x05\x06")]
    end: Last<End>,
}

#[annotate]
#[binrw]
#[brw(magic = b"PK\x05\x06")]
struct End {
    disk: u16,
    directory_disk: u16,
    #[bw(try_calc = fit(entries.len()))]
    _count_on_disk: u16,
    #[bw(try_calc = fit(entries.len()))]
    count: u16,
    directory_size: Length<u32>,
    directory_at: Offset<u32>,
    #[bw(try_calc = fit(comment.len()))]
    comment_length: u16,
    #[brw(args_raw = exactly(comment_length))]
    comment: Text,
    #[brw(args_raw = at(&directory_at).with(within(&directory_size).with(times(count))))]
    entries: At<Within<Counted<Entry>>>,
}

#[annotate(describe = |label| label.say(&name))]
#[binrw]
#[brw(magic = b"PK\x01\x02")]
struct Entry {
    made_by: u16,
    header: Header,
    #[bw(try_calc = fit(name.len()))]
    name_length: u16,
    #[bw(try_calc = fit(extra.len()))]
    extra_length: u16,
    #[bw(try_calc = fit(comment.len()))]
    comment_length: u16,
    disk: u16,
    internal_attributes: u16,
    #[annotate(hex)]
    external_attributes: u32,
    file_at: Offset<u32>,
    #[annotate(role = Name)]
    #[brw(args_raw = exactly(name_length))]
    name: Text,
    #[brw(args_raw = exactly(extra_length))]
    extra: Blob,
    #[brw(args_raw = exactly(comment_length))]
    comment: Text,
    #[brw(args_raw = at(&file_at).with((header.sizes.compressed, name.clone())))]
    file: At<File>,
}

/// What the directory and a file's own record both say.
#[annotate]
#[binrw]
struct Header {
    version: u16,
    flags: Flags,
    #[annotate(role = Code, describe = |method, label| label.named(method_name(method)))]
    method: u16,
    time: u16,
    date: u16,
    #[annotate(flatten)]
    sizes: Sizes,
}

#[annotate]
#[bitfield]
#[binrw]
#[derive(Clone, Copy)]
#[br(map = Self::from_bytes)]
#[bw(map = |&flags| Self::into_bytes(flags))]
struct Flags {
    is_encrypted: bool,
    /// Its meaning depends on the method.
    level: B2,
    has_descriptor: bool,
    reserved: B7,
    names_are_utf8: bool,
    more_reserved: B4,
}

#[annotate]
#[binrw]
struct Sizes {
    /// Of the data before it was compressed.
    #[annotate(hex)]
    crc: u32,
    compressed: u32,
    uncompressed: u32,
}

/// Its name is written from the directory's, so that one `set` renames it.
#[annotate]
#[binrw]
#[brw(magic = b"PK\x03\x04")]
#[br(import(size: u32, _name: Text))]
#[bw(import(size: u32, name: Text))]
struct File {
    header: Header,
    #[bw(try_calc = fit(name.len()))]
    name_length: u16,
    #[bw(try_calc = fit(extra.len()))]
    extra_length: u16,
    #[br(count = name_length)]
    #[bw(calc = name.to_vec())]
    _same_name: Vec<u8>,
    #[brw(args_raw = exactly(extra_length))]
    extra: Blob,
    #[brw(args_raw = exactly(size))]
    data: Blob,
    /// A writer that streams puts the sizes after the data.
    #[brw(if(header.flags.has_descriptor()))]
    descriptor: Option<Descriptor>,
}

#[annotate]
#[binrw]
enum Descriptor {
    #[brw(magic = b"PK\x07\x08")]
    Signed {
        sizes: Sizes,
    },
    Bare {
        sizes: Sizes,
    },
}

fn method_name(method: u16) -> Option<&'static str> {
    match method {
        0 => Some("stored"),
        8 => Some("deflate"),
        12 => Some("bzip2"),
        14 => Some("lzma"),
        93 => Some("zstd"),
        _ => None,
    }
}
