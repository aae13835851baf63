//! Each field type reads, writes the same bytes, and refuses what would not read back.

use binrw::binrw;
use mdbtool_wire::*;

use crate::{damage, leaves, set};

#[annotate]
#[binrw]
#[derive(Debug)]
struct Sample {
    method: u8,
    #[brw(args_raw = when(method.eq(&8)))]
    level: Conditional<i16>,
    #[brw(little)]
    wide: U24,
    negative: I24,
    #[bw(try_calc = fit(name.len()))]
    name_length: u8,
    #[brw(args_raw = exactly(name_length))]
    name: Text,
    #[brw(args_raw = aligned(4))]
    padding: Padding,
    #[brw(args_raw = nul_padded(4))]
    label: Text,
    items: List<u8, u16>,
}

const SAMPLE: &[u8] = b"\x08\xff\xfe\x01\x02\x03\xff\xff\xfd\x03Ada\0\x07\0hi\0\0\0\x01\x09";

fn sample() -> Document<Sample> {
    Document::decode(SAMPLE, Endian::Big).unwrap()
}

#[test]
fn one_declaration_reads_annotates_and_writes() {
    assert_eq!(sample().encode().unwrap(), SAMPLE);
    assert_eq!(
        leaves::<Sample>(SAMPLE)[1..],
        [
            "1..3 level = -2",
            "3..6 wide = 197121",
            "6..9 negative = -3",
            "9..10 name_length = 3",
            "10..13 name = Ada",
            "13..16 padding",
            "16..20 label = hi",
            "20..22 items.count = 1",
            "22..23 items[0] = 9",
        ]
    );
    (0..SAMPLE.len())
        .for_each(|end| drop((leaves::<Sample>(&SAMPLE[..end]), damage::<Sample>(&SAMPLE[..end]))));
}

#[test]
fn lengths_and_padding_follow_a_change() {
    let mut document = sample();
    document.root.name = "Grace".into();
    assert_eq!(&document.encode().unwrap()[9..18], b"\x05Grace\0hi");
}

#[test]
fn what_would_not_read_back_is_not_written() {
    let refusal = |change: fn(&mut Sample)| {
        let mut document = sample();
        change(&mut document.root);
        let error = document.encode().unwrap_err();
        (error.path, error.fault)
    };
    assert_eq!(refusal(|it| it.level.0 = None), ("level".into(), EncodeFault::Missing));
    assert_eq!(refusal(|it| it.method = 0), ("level".into(), EncodeFault::Unexpected));
    let too_many = EncodeFault::TooMany { count: 256, limit: 255 };
    assert_eq!(
        refusal(|it| it.name = "x".repeat(256).as_str().into()),
        ("name_length".into(), too_many)
    );
    assert_eq!(refusal(|it| it.label = "hello".into()).0, "label");
}

#[test]
fn a_guarded_type_checks_its_conditions_and_counts_on_writing() {
    #[annotate(guarded)]
    #[binrw]
    struct Guarded {
        count: u8,
        #[brw(if(count.ne(&0)))]
        first: Option<u8>,
        #[br(count = count)]
        items: Vec<u8>,
    }
    let path = |count, first, items| {
        let list = ToEnd(vec![Guarded { count, first, items }]);
        Document::new(list, Endian::Big).encode().map_err(|error| error.path)
    };
    assert_eq!(path(1, Some(2), vec![3]), Ok(vec![1, 2, 3]));
    assert_eq!(path(1, None, vec![3]), Err("[0].first".into()));
    assert_eq!(path(0, None, vec![3]), Err("[0].items".into()));
}

#[annotate(noun = "chunk")]
#[binrw]
#[derive(Debug)]
enum Body {
    #[brw(magic = b"size")]
    Size { width: u8, height: u8 },
    #[brw(magic = b"note")]
    Note {
        #[brw(args_raw = to_end())]
        text: Text,
    },
}

#[annotate]
#[binrw]
#[derive(Debug)]
struct Rest(#[brw(args_raw = to_end())] Blob);

#[annotate]
#[binrw]
#[derive(Debug)]
struct Chunk {
    id: [u8; 4],
    #[br(args(id, ()))]
    #[bw(args(*id, ()))]
    body: Prefixed<Untagged<OrUnknown<Body, Rest>>, u16>,
}

#[test]
fn chunks_of_unknown_kinds_are_kept() {
    let file = b"size\0\x02\x03\x04junk\0\x01!note\0\x02hi";
    let mut chunks = Document::<ToEnd<Chunk>>::decode(file, Endian::Big).unwrap();
    assert_eq!(chunks.encode().unwrap(), file);
    chunks.root.0[2].body.0.0 = OrUnknown::Known(Body::Note { text: "hey".into() });
    assert!(chunks.encode().unwrap().ends_with(b"note\0\x03hey"));
    chunks.root.0[2].id = *b"size";
    assert!(chunks.encode().is_err());
    assert!(damage::<Chunk>(b"size\0\x03abc").ends_with("its length is 3, but its fields take 2"));
    assert_eq!(leaves::<Chunk>(b"size\0\x02\x03")[2..], ["6..7 body.value.width = 3"]);
}

#[test]
fn a_length_can_stand_apart_from_a_field_that_aligns() {
    #[annotate]
    #[binrw]
    struct Inner {
        a: Latin1,
        #[brw(args_raw = aligned(4))]
        padding: Padding,
        b: u8,
    }
    #[annotate]
    #[binrw]
    struct Outer {
        length: Length<u8>,
        #[brw(args_raw = within(&length))]
        body: Within<Inner>,
    }
    let file = b"\x04a\0\0\x02";
    assert_eq!(Document::<Outer>::decode(file, Endian::Big).unwrap().encode().unwrap(), file);
    assert_eq!(crate::set::<Outer>(file, "a", "abc").unwrap(), b"\x08abc\0\0\0\0\x02");
}

#[test]
fn a_varint_keeps_its_length_and_can_be_set_to_a_longer_one() {
    #[annotate]
    #[binrw]
    struct Record {
        id: Varint,
        last: u8,
    }
    assert_eq!(leaves::<Record>(b"\xac\x02\x07"), ["0..2 id = 300", "2..3 last = 7"]);
    assert_eq!(crate::set::<Record>(b"\x01\x07", "id", "300").unwrap(), b"\xac\x02\x07");
    assert!(crate::set::<Record>(b"\x01\x07", "id", "-1").is_err());
    for file in [&b"\x81\x80\0\x07"[..], b"\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01\x07"] {
        assert_eq!(
            build::<Record>(&unpack::<Record>(file, Endian::Big).unwrap(), Endian::Big).unwrap(),
            file
        );
    }
    assert!(damage::<Record>(b"\xff\xff\xff\xff\xff\xff\xff\xff\xff\x02\x07").ends_with("64 bits"));
}

#[test]
fn a_length_that_is_a_varint_follows_and_keeps_its_padding() {
    #[annotate]
    #[binrw]
    struct Section {
        name: Prefixed<Latin1, Varint>,
    }
    let long = "x".repeat(127);
    let grown = set::<Section>(b"\x02a\0", "value", &long).unwrap();
    assert_eq!(grown, [b"\x80\x01", long.as_bytes(), b"\0"].concat());
    let padded = b"\x82\x80\0a\0";
    assert_eq!(leaves::<Section>(padded), ["0..3 name.length = 2", "3..5 name.value = a"]);
    assert_eq!(set::<Section>(padded, "value", "ab").unwrap(), b"\x83\x80\0ab\0");
    assert_eq!(check_promises::<Section>(padded, Endian::Big), Ok(()));
}
