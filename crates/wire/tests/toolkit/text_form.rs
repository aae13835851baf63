//! The text form of plain binrw structs.

use binrw::{BinRead, BinWrite, NullString, binrw};
use mdbtool_wire::{Endian, TextError, annotate, build, unpack};

#[annotate]
#[binrw]
#[brw(big, magic = b"S")]
struct Scene {
    stale_count: u8,
    #[br(count = stale_count)]
    shapes: Vec<Shape>,
    #[brw(pad_before = 1)]
    title: NullString,
}

#[annotate]
#[binrw]
enum Shape {
    #[brw(magic = 0u8)]
    Nothing,
    #[brw(magic = 1u8)]
    Circle { radius: f32 },
    #[brw(magic = 2u8)]
    Pair(Box<Shape>, [i8; 1]),
}

const FILE: &[u8] = b"S\x02\x01\x3f\xc0\0\0\x02\0\xff?caf\xe9\0tail";

fn error_after(old: &str, new: &str) -> String {
    let text = unpack::<Scene>(FILE, Endian::Big).unwrap();
    assert!(text.contains(old), "{text}");
    build::<Scene>(&text.replace(old, new), Endian::Big).unwrap_err().to_string()
}

#[test]
fn every_byte_comes_back_through_the_text() {
    let text = unpack::<Scene>(FILE, Endian::Big).unwrap();
    assert!(text.contains("[circle(radius: 1.5), pair(0: nothing, 1: [-1])]"), "{text}");
    assert_eq!(build::<Scene>(&text, Endian::Big).unwrap(), FILE);
    let as_windows_saves_it = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    assert_eq!(build::<Scene>(&as_windows_saves_it, Endian::Big).unwrap(), FILE);
}

#[test]
fn an_error_has_its_line() {
    assert_eq!(error_after("radius", "radios"), "line 3: unknown field `radios`");
    assert_eq!(
        error_after("[-1]", "[300]"),
        "line 3: expected a number that fits in 8 bits, found `300`"
    );
    assert_eq!(error_after("radius: 1.5", ""), "line 3: the field `radius` is missing");
    assert!(error_after("stale_count: 2", "stale_count: 1").contains("read back"));
}

#[test]
fn a_type_without_the_attribute_is_its_bytes_or_is_named() {
    #[derive(BinRead, BinWrite)]
    struct Foreign(u16);
    #[annotate]
    #[binrw]
    struct One {
        inner: Foreign,
    }
    #[annotate]
    #[binrw]
    struct Several {
        #[br(count = 1)]
        inner: Vec<Foreign>,
    }
    assert_eq!(unpack::<One>(b"\x01\x02", Endian::Little).unwrap(), "file: (inner: hex(0201))\n");
    let error = unpack::<Several>(b"\0\0", Endian::Big).unwrap_err();
    assert!(matches!(error, TextError::Unsupported(message) if message.contains("`inner`")));
}

#[test]
fn every_float_and_every_wide_string_comes_back() {
    #[annotate]
    #[binrw]
    struct Odd {
        floats: [f32; 5],
        name: binrw::NullWideString,
    }
    let floats = [0xffff_ffff_u32, 0x7f80_0001, 0xff80_0000, 0x8000_0000, 1].map(u32::to_be_bytes);
    let file = [&floats.concat()[..], b"\xd8\0\0A\0\0"].concat();
    let text = unpack::<Odd>(&file, Endian::Big).unwrap();
    assert!(text.contains("[nan(0xffffffff), nan(0x7f800001), -inf, -0.0, 1e-45]"), "{text}");
    assert_eq!(build::<Odd>(&text, Endian::Big).unwrap(), file);
}

#[test]
fn a_file_that_does_not_come_back_is_refused_with_the_reason() {
    #[annotate]
    #[binrw]
    struct Counted {
        first: u8,
        #[bw(calc = 0)]
        _second: u8,
    }
    #[annotate]
    #[derive(binrw::BinRead)]
    struct OnlyRead(u8);
    let refusal = unpack::<Counted>(&[1, 2], Endian::Big).unwrap_err().to_string();
    assert!(refusal.ends_with("the first difference is at offset 1 (0x1)"), "{refusal}");
    let refusal = unpack::<OnlyRead>(&[1], Endian::Big).unwrap_err().to_string();
    assert!(refusal.ends_with("the type is only read, and cannot be written"), "{refusal}");
}
