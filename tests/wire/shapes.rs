//! Each shape reads, writes the same bytes, and refuses what would not read back.

use mdbtool::wire::*;

use crate::leaves;

number! {
    struct Method(u8) as Code { 0 => "stored", 8 => "deflate" };
}

record! {
    struct Sample {
        magic: Magic => b"S1",
        method: Method,
        level: Option<i16> => when(method.0 == 8),
        wide: Le<U24>,
        negative: I24,
        huge: u64,
        id: [u8; 2],
        name_length: u8 = name.len(),
        name: Text => exactly(name_length),
        padding: Padding => aligned(4),
        label: Text => nul_padded(4),
        items: List<u8, u16>,
        ended: EndedBy<u8> => |&byte| byte == 0,
        scale: Binrw<f32>,
    }

    struct Rest { bytes: Blob => to_end() }

    struct Chunk {
        id: [u8; 4],
        body: Prefixed<Untagged<OrUnknown<Body, [u8; 4], Rest>>, u16> => id,
    }

    struct Sized {
        length: u8 = length_of(&body.0, ()),
        flags: u8,
        body: Within<ToEnd<Latin1>> => times(length),
    }

    struct Endless { inner: List<Endless> }
    struct Nothing {}
}

tagged! {
    enum Body: [u8; 4] as "chunk" {
        b"size" Size { width: u8, height: u8 },
        b"note" Note { text: Text => to_end() },
    }
}

const SAMPLE: &[u8] = b"S1\x08\xff\xfe\x01\x02\x03\xff\xff\xfd\xff\0\0\0\0\0\0\0ab\x03Ada\0\x07\0hi\0\0\0\x01\x09\x05\0\x3f\xc0\0\0";

fn sample() -> Document<Sample> {
    Document::decode(SAMPLE, Endian::Big).unwrap()
}

#[test]
fn one_declaration_reads_annotates_and_writes() {
    let Sample { level, wide, negative, huge, label, scale, .. } = sample().root;
    assert_eq!((level, wide.0.get(), negative.get()), (Some(-2), 0x03_0201, -3));
    assert_eq!((huge, &*label, scale.0), (0xff << 56, &b"hi"[..], 1.5));
    assert_eq!(sample().encode().unwrap(), SAMPLE);
    let leaves = leaves::<Sample>(SAMPLE, Endian::Big);
    for leaf in [
        "2..3 method = deflate",
        "19..21 id",
        "25..28 padding",
        "32..34 items.count",
        "37..41 scale = 1.5",
    ] {
        assert!(leaves.iter().any(|it| it == leaf), "{leaf}: {leaves:#?}");
    }
}

#[test]
fn lengths_and_padding_follow_a_change() {
    let mut document = sample();
    document.root.name = "Grace".into();
    assert_eq!(&document.encode().unwrap()[21..30], b"\x05Grace\0hi");
}

#[test]
fn the_fields_before_a_cut_survive_it() {
    let error = Document::<Sample>::decode(&SAMPLE[..4], Endian::Big).unwrap_err();
    assert_eq!(
        error.to_string(),
        "field level at offset 3 (0x3): cut short: 2 bytes needed, 1 left"
    );
    assert_eq!(
        leaves::<Sample>(&SAMPLE[..4], Endian::Big)[1..],
        ["2..3 method = deflate", "3..4 unread"]
    );
    for length in 0..SAMPLE.len() {
        leaves::<Sample>(&SAMPLE[..length], Endian::Big);
        assert!(Explanation::of::<Sample>(&SAMPLE[..length], Endian::Big).damage().is_some());
    }
}

#[test]
fn what_would_not_read_back_is_not_written() {
    let refusal = |change: fn(&mut Sample)| {
        let mut document = sample();
        change(&mut document.root);
        let error = document.encode().unwrap_err();
        (error.path, error.fault)
    };
    assert_eq!(refusal(|it| it.level = None), ("level".into(), EncodeFault::Missing));
    assert_eq!(refusal(|it| it.method = Method(0)), ("level".into(), EncodeFault::Unexpected));
    let too_many = EncodeFault::TooMany { count: 256, limit: 255 };
    assert_eq!(
        refusal(|it| it.name = "x".repeat(256).as_str().into()),
        ("name_length".into(), too_many)
    );
    assert_eq!(refusal(|it| it.label = "hello".into()).0, "label");
    assert_eq!(refusal(|it| it.ended.0.push(1)).0, "ended");
}

#[test]
fn chunks_of_unknown_kinds_are_kept() {
    let file = b"size\0\x02\x03\x04junk\0\x01!note\0\x02hi";
    let mut chunks = Document::<ToEnd<Chunk>>::decode(file, Endian::Big).unwrap();
    assert_eq!(chunks.encode().unwrap(), file);
    chunks.root.0[2].body.0 = OrUnknown::Known(Body::Note { text: "hey".into() });
    assert!(chunks.encode().unwrap().ends_with(b"note\0\x03hey"));
    chunks.root.0[2].id = *b"size";
    assert!(chunks.encode().is_err());
    let error = Document::<Chunk>::decode(b"size\0\x03abc", Endian::Big).unwrap_err();
    assert!(error.to_string().ends_with("its length is 3, but its fields take 2"), "{error}");
}

#[test]
fn a_length_can_stand_apart_from_its_field() {
    let mut sized = Document::<Sized>::decode(b"\x02\x07a\0", Endian::Big).unwrap();
    sized.root.body.0.0.push("bc".try_into().unwrap());
    assert_eq!(sized.encode().unwrap(), b"\x05\x07a\0bc\0");
}

#[test]
fn no_input_makes_reading_endless() {
    let deep = Document::<Endless>::decode(vec![1; 100_000], Endian::Big).unwrap_err();
    assert!(matches!(deep.fault, DecodeFault::TooDeep { .. }));
    assert!(Document::<List<Nothing, u64>>::decode([0xff; 8], Endian::Big).is_err());
    assert!(Document::<ToEnd<Nothing>>::decode([0], Endian::Big).is_err());
}
