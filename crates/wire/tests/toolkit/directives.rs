//! binrw's directives, on structs that know nothing of the toolkit but the attribute.

use std::io::{Cursor, SeekFrom};

use binrw::helpers::{read_u24, until_eof, until_exclusive};
use binrw::io::TakeSeekExt;
use binrw::{
    BinRead, BinResult, BinWrite, FilePtr8, FilePtr16, NullString, NullWideString, binread, binrw,
};
use mdbtool_wire::{Endian, Explanation, annotate};

use crate::{leaves, leaves_of};

#[annotate]
#[derive(BinRead, BinWrite, Clone, Debug, PartialEq)]
#[brw(little)]
struct Point {
    x: i16,
    y: i16,
}

#[test]
fn numbers_floats_and_strings_have_their_values() {
    type Address = u64;
    #[annotate]
    #[binread]
    struct All {
        address: Address,
        wide: i128,
        #[br(little)]
        ratio: f32,
        exact: f64,
        name: NullString,
        #[br(little)]
        title: NullWideString,
        r#type: std::num::NonZeroU8,
    }
    let file = [
        &u64::MAX.to_be_bytes()[..],
        &i128::MIN.to_be_bytes(),
        &0.1_f32.to_le_bytes(),
        &1e300_f64.to_be_bytes(),
        b"ab\0h\0i\0\0\0\x07",
    ];
    assert_eq!(
        leaves::<All>(&file.concat()),
        [
            "0..8 address = 18446744073709551615",
            "8..24 wide = -170141183460469231731687303715884105728",
            "24..28 ratio = 0.1",
            "28..36 exact = 1e300",
            "36..39 name = ab",
            "39..45 title = hi",
            "45..46 type = 7",
        ]
    );
}

#[test]
fn magic_conditions_counts_and_temporary_fields() {
    #[annotate]
    #[derive(Debug, PartialEq)]
    #[binrw]
    #[brw(big, magic = b"PL")]
    struct Shape {
        #[bw(calc = points.len() as u8)]
        count: u8,
        #[brw(magic = 0xffu8)]
        flags: u8,
        #[brw(if(flags & 1 != 0))]
        absent: Option<u16>,
        #[br(count = count)]
        points: Vec<Point>,
        #[br(calc = points.len())]
        #[bw(ignore)]
        total: usize,
        words: [u16; 2],
        raw: [u8; 2],
    }
    let file = b"PL\x01\xff\x02\x01\0\xff\xff\0\x03\0\x04ab";
    assert_eq!(
        leaves::<Shape>(file),
        [
            "0..2 magic (\"PL\")",
            "2..3 count = 1",
            "3..4 flags_magic (\"\\xff\")",
            "4..5 flags = 2",
            "5..7 points[0].x = 1",
            "7..9 points[0].y = -1",
            "9..11 words[0] = 3",
            "11..13 words[1] = 4",
            "13..15 raw",
        ]
    );
    let mut written = Cursor::new(Vec::new());
    Shape::read(&mut Cursor::new(file)).unwrap().write(&mut written).unwrap();
    assert_eq!(written.into_inner(), file);
}

#[test]
fn arguments_of_every_kind_arrive() {
    #[annotate]
    #[binread]
    #[br(import { length: u8, scale: u16 = 2 })]
    struct Named {
        #[br(count = length, map = |it: Vec<u8>| it.len() as u16 * scale)]
        size: u16,
    }
    #[annotate]
    #[binread]
    #[br(import(is_little: bool))]
    struct Outer {
        #[br(is_little = is_little)]
        length: u16,
        #[br(count = 1, args { inner: binrw::args! { length: length as u8 } })]
        named: Vec<Named>,
    }
    let file = Explanation::with::<Outer>(b"\x02\0ab", Endian::Big, (true,));
    assert_eq!(leaves_of(&file, 4), ["0..2 length = 2", "2..4 named[0].size = 4"]);
}

#[test]
fn a_mapped_field_has_its_stored_number_and_its_meaning() {
    #[annotate]
    #[derive(BinRead)]
    #[br(map = |bits: u16| Self { low: bits as u8 })]
    struct Bits {
        low: u8,
    }
    #[annotate]
    #[binread]
    struct Mapped {
        #[br(map = |it: u8| it != 0)]
        flag: bool,
        #[br(map = |it: i16| f32::from(it) / 10.0)]
        degrees: f32,
        #[br(count = 2, try_map = String::from_utf8)]
        name: String,
        #[br(map = |it: u8| it.into())]
        same: u32,
        #[br(map = |it: NullString| it.to_string())]
        other: String,
        bits: Bits,
    }
    assert_eq!(
        leaves::<Mapped>(b"\x02\xff\xf1hi\x09x\0\x01\x02"),
        [
            "0..1 flag = 2 (true)",
            "1..3 degrees = -15 (-1.5)",
            "3..5 name = hi",
            "5..6 same = 9",
            "6..8 other = x",
            "8..10 bits = 258",
        ]
    );
}

#[test]
fn padding_and_alignment_are_leaves_of_their_own() {
    #[annotate]
    #[binread]
    struct Padded {
        #[br(pad_before = 1, pad_after = 1)]
        a: u8,
        #[br(align_before = 4)]
        b: u8,
        #[br(pad_size_to = 4)]
        name: NullString,
        #[br(align_after = 4)]
        point: Point,
    }
    assert_eq!(
        leaves::<Padded>(b"?\x01??\x02a\0??\x03\0\x04\0?"),
        [
            "0..1 a_padding",
            "1..2 a = 1",
            "2..3 a_padding",
            "3..4 b_padding",
            "4..5 b = 2",
            "5..7 name = a",
            "7..9 name_padding",
            "9..11 point.x = 3",
            "11..13 point.y = 4",
            "13..14 point_padding",
        ]
    );
}

#[test]
fn seeks_place_their_fields_where_they_were_read() {
    #[annotate]
    #[binread]
    struct Seeking {
        at: u8,
        #[br(seek_before = SeekFrom::Start(at.into()), restore_position)]
        far: u16,
        #[br(restore_position)]
        peeked: u8,
        next: u16,
        #[br(seek_before = SeekFrom::End(-1))]
        last: u8,
    }
    assert_eq!(
        leaves::<Seeking>(b"\x04\x01\x02?\0\x09\x07"),
        [
            "0..1 at = 4",
            "1..3 next = 258",
            "3..3 peeked (shares 0x1..0x2 with next)",
            "3..4 gap",
            "4..6 far = 9",
            "6..7 last = 7",
        ]
    );
}

#[test]
fn a_file_pointer_has_a_leaf_and_so_has_its_target() {
    #[annotate]
    #[binread]
    struct Pointers {
        point: FilePtr8<Point>,
        #[br(count = 2)]
        names: Vec<FilePtr8<NullString>>,
        #[br(parse_with = FilePtr16::parse, offset = 2)]
        next: u8,
    }
    assert_eq!(
        leaves::<Pointers>(b"\x06\x0c\x0a\0\x03\x2a\x01\0\x02\0b\0a\0"),
        [
            "0..1 point_offset = 6 (0x6)",
            "1..2 names_offset[0] = 12 (0xc)",
            "2..3 names_offset[1] = 10 (0xa)",
            "3..5 next_offset = 3 (0x3)",
            "5..6 next = 42",
            "6..8 point.x = 1",
            "8..10 point.y = 2",
            "10..12 names[1] = b",
            "12..14 names[0] = a",
        ]
    );
}

#[binrw::parser(reader, endian)]
fn varint() -> BinResult<u64> {
    let (mut value, mut shift) = (0, 0);
    loop {
        let byte = u8::read_options(reader, endian, ())?;
        (value, shift) = (value | u64::from(byte & 0x7f) << shift, shift + 7);
        if byte < 0x80 {
            return Ok(value);
        }
    }
}

#[test]
fn parsers_of_binrw_and_of_the_user() {
    #[annotate]
    #[binread]
    struct Parsed {
        #[br(parse_with = varint)]
        size: u64,
        #[br(parse_with = read_u24)]
        three: u32,
        #[br(parse_with = until_exclusive(|it: &u16| *it == 0))]
        words: Vec<u16>,
        #[br(parse_with = until_eof)]
        points: Vec<Point>,
    }
    assert_eq!(
        leaves::<Parsed>(b"\xac\x02\0\x01\0\0\x05\0\0\x01\0\x02\0\x03\0\x04"),
        [
            "0..2 size = 300",
            "2..5 three = 256",
            "5..7 words[0] = 5",
            "7..9 words[1] = 0",
            "9..11 points[0].x = 1",
            "11..13 points[0].y = 2",
            "13..16 gap",
        ]
    );
}

#[test]
fn generics_tuples_newtypes_and_types_without_the_attribute() {
    #[annotate]
    #[derive(BinRead)]
    struct Pair<T: for<'a> BinRead<Args<'a> = ()> + 'static, const N: usize>(T, [T; N]);
    #[annotate]
    #[binrw]
    struct Counted(#[bw(calc = self_1.len() as u8)] u8, #[br(count = self_0)] Vec<Id>);
    #[annotate]
    #[derive(BinRead, BinWrite)]
    struct Id(u16);
    #[annotate]
    #[derive(BinRead)]
    struct Row([i8; 2]);
    #[annotate]
    #[derive(BinRead)]
    #[br(magic = b"!")]
    struct End;
    #[derive(BinRead)]
    struct Plain(u8, u16);
    #[annotate]
    #[derive(BinRead)]
    struct All {
        floats: Pair<f32, 0>,
        names: Pair<NullString, 1>,
        counted: Counted,
        rows: [Row; 1],
        plain: Plain,
        both: (Id, Id),
        end: End,
    }
    assert_eq!(
        leaves::<All>(b"\x3f\xc0\0\0a\0b\0\x01\0\x07\xff\x01???\0\x01\0\x02!"),
        [
            "0..4 floats.0 = 1.5",
            "4..6 names.0 = a",
            "6..8 names.1[0] = b",
            "8..9 counted.0 = 1",
            "9..11 counted.1[0] = 7",
            "11..12 rows[0].items[0] = -1",
            "12..13 rows[0].items[1] = 1",
            "13..16 plain",
            "16..18 both[0] = 1",
            "18..20 both[1] = 2",
            "20..21 end (\"!\")",
        ]
    );
}

#[binrw::parser(reader)]
fn from_a_copy() -> BinResult<Point> {
    Point::read(&mut Cursor::new(<[u8; 4]>::read(reader)?))
}

#[test]
fn other_streams_and_attempts() {
    #[annotate]
    #[binread]
    #[br(stream = input, assert(self.position == 8))]
    struct Streams {
        #[br(map_stream = |it| it.take_seek(4), parse_with = until_eof)]
        points: Vec<Point>,
        #[br(parse_with = from_a_copy)]
        copied: Point,
        #[br(try_calc = input.stream_position())]
        position: u64,
        #[br(try)]
        missing: Option<Point>,
        last: u16,
    }
    assert_eq!(
        leaves::<Streams>(b"\x01\0\x02\0abcd\0\x09"),
        ["0..2 points[0].x = 1", "2..4 points[0].y = 2", "4..8 copied", "8..10 last = 9",]
    );
}

#[test]
fn options_say_more() {
    #[annotate(packed = 2, describe = |label| label.say(format_args!("{major}.{minor}")))]
    #[binread]
    struct Version {
        major: u8,
        minor: u8,
    }
    #[annotate]
    #[binread]
    struct Method(
        #[annotate(role = Code, describe = |it, label| label.named(["stored", "deflate"].get(usize::from(it)).copied()))]
         u8,
    );
    #[annotate]
    #[binread]
    struct Header {
        version: Version,
        method: Method,
        #[annotate(describe = |it, label| label.say(format_args!("{it} Hz")))]
        rate: u16,
        #[annotate(flatten)]
        origin: Point,
    }
    let file = b"\x01\x02\x01\0\x32\x03\0\x04\0";
    assert_eq!(
        leaves::<Header>(file),
        [
            "0..2 version (1.2)",
            "2..3 method = 1 (deflate)",
            "3..5 rate = 50 (50 Hz)",
            "5..7 x = 3",
            "7..9 y = 4",
        ]
    );
    assert_eq!(crate::set::<Header>(file, "method", "stored").unwrap()[2], 0);
    assert_eq!(crate::set::<Header>(file, "rate", "60 Hz").unwrap()[4], 60);
    assert_eq!(crate::set::<Header>(file, "version.minor", "9").unwrap()[1], 9);
    assert_eq!(
        crate::damage::<Header>(&file[..1]),
        "field version at offset 0 (0x0): cut short: 2 bytes needed, 1 left"
    );
}

#[test]
fn fields_that_are_not_in_the_file_may_have_any_type() {
    #[annotate]
    #[binrw]
    #[brw(import { width: u8 = 0 })]
    struct Odd<'t, T: Default> {
        #[br(err_context("in {}", "odd"), if(width == 0, 9))]
        first: u8,
        #[brw(ignore)]
        label: Option<Box<str>>,
        #[brw(ignore)]
        borrowed: Option<&'t T>,
        #[br(map = |it: u8| it.into())]
        #[bw(map = |it| *it as u8)]
        letter: char,
        marker: std::marker::PhantomData<T>,
    }
    assert_eq!(
        leaves::<Odd<'static, String>>(b"\x01a"),
        ["0..1 first = 1", "1..2 letter = 97 (a)"]
    );
}

#[annotate]
#[binread]
#[br(import(total: &mut u8))]
struct Sums {
    #[br(map = |step: u8| add(total, step))]
    first: u8,
    #[br(map = |step: u8| add(total, step))]
    second: u8,
}

fn add(total: &mut u8, step: u8) -> u8 {
    *total += step;
    *total
}

#[test]
fn two_maps_may_change_one_import() {
    let sums = mdbtool_wire::Document::<Sums>::decode_with([1, 2], Endian::Big, (&mut 10,));
    assert_eq!(sums.map(|it| (it.root.first, it.root.second)), Ok((11, 13)));
}
