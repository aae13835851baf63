//! Compressed data with fields of its own.

use std::io::Write;

use binrw::binrw;
use flate2::Compression;
use flate2::write::ZlibEncoder;
use mdbtool_wire::inspect::{diff, write_json};
use mdbtool_wire::*;

use crate::{damage, leaves, set};

#[annotate]
#[binrw]
struct Save {
    state: Prefixed<Packed, u16>,
    last: u8,
}

#[annotate]
#[binrw]
struct Packed(#[brw(args_raw = zlib())] Compressed<State>);

#[annotate]
#[binrw]
struct State {
    #[annotate(describe = |level, label| label.named((level == 9).then_some("boss")))]
    #[brw(pad_before = 1)]
    level: u8,
    hero: Latin1,
}

/// Not the level that the toolkit compresses with, so that its own bytes would differ.
fn compress(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::none());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn save(state: &[u8]) -> Vec<u8> {
    let stored = compress(state);
    [&(stored.len() as u16).to_be_bytes()[..], &stored, &[7]].concat()
}

fn json_of_streams<T: Annotated<Args<'static> = ()> + 'static>(file: &[u8]) -> Vec<String> {
    let mut text = Vec::new();
    for part in Explanation::of::<T>(file, Endian::Big).streams() {
        write_json(part, .., &mut text);
    }
    String::from_utf8(text).unwrap().replace('"', "").lines().map(str::to_owned).collect()
}

const STATE: &[u8] = b"?\x03Ada\0tail";

#[test]
fn its_fields_count_their_offsets_within_their_stream() {
    let file = save(STATE);
    assert_eq!(
        leaves::<Save>(&file),
        [
            "0..2 state.length = 21",
            "2..23 state.value (compressed from 10 bytes)",
            "23..24 last = 7"
        ]
    );
    assert_eq!(
        json_of_streams::<Save>(&file),
        [
            "{offset:0,length:1,path:state.value.value.level_padding,value:3f,stream:state.value}",
            "{offset:1,length:1,path:state.value.value.level,value:3,stream:state.value}",
            "{offset:2,length:4,path:state.value.value.hero,value:Ada,stream:state.value}",
            "{offset:6,length:4,path:state.value.gap,value:7461696c,stream:state.value}",
        ]
    );
}

#[test]
fn it_comes_back_byte_for_byte_unless_it_was_edited() {
    let file = save(STATE);
    assert_eq!(check_promises::<Save>(&file, Endian::Big), Ok(()));
    assert_eq!(set::<Save>(&file, "last", "8").unwrap(), [&file[..23], &[8]].concat());
}

#[test]
fn an_edit_inside_keeps_the_bytes_that_no_field_owns() {
    let file = save(STATE);
    let unpacked =
        |file: &[u8]| Explanation::of::<Save>(file, Endian::Big).streams()[0].bytes.clone();
    assert_eq!(unpacked(&set::<Save>(&file, "hero", "Grace").unwrap()), b"?\x03Grace\0tail");
    assert_eq!(unpacked(&set::<Save>(&file, "level", "boss").unwrap()), b"?\x09Ada\0tail");
    let text = unpack::<Save>(&file, Endian::Big).unwrap().replace("Ada", "Grace");
    assert_eq!(unpacked(&build::<Save>(&text, Endian::Big).unwrap()), b"?\x03Grace\0tail");
}

#[test]
fn a_difference_inside_is_named() {
    let [old, new] =
        [STATE, b"?\x04Ada\0tail"].map(|it| Explanation::of::<Save>(save(it), Endian::Big));
    let (heading, fields) = diff(&old, &new).pop().unwrap();
    assert_eq!(heading.to_string(), "stream state.value");
    assert_eq!(Vec::from_iter(fields.iter().map(|it| &*it.path)), ["state.value.value.level"]);
}

#[test]
fn damage_is_named_outside_and_inside() {
    let mut spoilt = save(STATE);
    spoilt[20] ^= 1;
    assert!(
        damage::<Save>(&spoilt)
            .starts_with("field state.value at offset 2 (0x2): it cannot be unpacked")
    );
    assert!(damage::<Packed>(&compress(STATE)[..12]).contains("it cannot be unpacked"));
    let cut = save(b"?\x03Ad");
    assert!(damage::<Save>(&cut).contains("once it is unpacked, field hero at offset 2"));
    assert!(json_of_streams::<Save>(&cut)[1].contains("level,value:3"));
    assert_eq!(check_promises::<Save>(&cut, Endian::Big), Ok(()));
}

#[annotate]
#[binrw]
struct Layers(#[brw(args_raw = zlib())] Compressed<Nested<Layers>>);

#[annotate]
#[binrw]
struct Twice(#[brw(args_raw = zlib())] Compressed<Packed>);

#[test]
fn a_stream_may_hold_another_up_to_a_limit() {
    let edited = set::<Twice>(&compress(&compress(STATE)), "hero", "Grace").unwrap();
    assert!(json_of_streams::<Twice>(&edited).iter().any(|line| line.contains("value:Grace")));
    let deep = (0..20).fold(Vec::new(), |inner, _| compress(&inner));
    assert!(damage::<Layers>(&deep).ends_with("nested deeper than the limit of 8"));
}

/// Unpacks each byte to half of the limit and a little more.
fn swelling() -> Method {
    use std::io::{Read, repeat};
    compressed_by(
        |stored| {
            stored.fill_buf().unwrap();
            stored.consume(1);
            Box::new(repeat(0).take(MAX_UNPACKED / 2 + 1))
        },
        |_| Box::new(&[0][..]),
    )
}

#[annotate]
#[binrw::binread]
struct Bomb {
    #[br(args_raw = swelling().with(to_end()))]
    first: Compressed<Blob>,
    #[br(args_raw = swelling().with(to_end()))]
    second: Compressed<Blob>,
}

#[test]
fn the_limit_is_on_all_streams_of_a_file_together() {
    let message = "field second at offset 1 (0x1): the file unpacks to more than 256 MiB";
    assert_eq!(damage::<Bomb>(&[0, 0]), message);
}
