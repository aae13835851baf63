//! Files that are made up from a declaration.

use std::collections::HashSet;

use binrw::{NullString, binrw};
use mdbtool_wire::*;

/// The text form of each of 100 files, which keep the promises.
pub(crate) fn generated<T>(endian: Endian) -> HashSet<String>
where
    T: Annotated + TextForm + for<'a> binrw::BinRead<Args<'a> = ()> + 'static,
{
    let text = |seed| {
        let file = generate::<T>(seed, endian).unwrap();
        assert_eq!(generate::<T>(seed, endian).unwrap(), file);
        assert_eq!(check_promises::<T>(&file, endian), Ok(()), "{file:02x?}");
        unpack::<T>(&file, endian).unwrap()
    };
    (0..100).map(text).collect()
}

#[annotate]
#[binrw]
#[brw(magic = b"RIFF")]
struct Riff {
    #[brw(args_raw = exactly(12))]
    title: Text,
    count: u8,
    #[br(count = count)]
    names: Vec<NullString>,
    #[br(args_raw = when(count > 1))]
    #[bw(args_raw = when(*count > 1))]
    volume: Conditional<f32>,
    chunks: ToEnd<Chunk>,
}

#[annotate]
#[binrw]
struct Chunk {
    id: [u8; 4],
    #[br(args(id, ()))]
    #[bw(args(*id, ()))]
    body: Prefixed<Untagged<Body>, u32>,
}

#[annotate]
#[binrw]
enum Body {
    #[brw(magic = b"fmt ")]
    Format { rate: u32 },
    #[brw(magic = b"LIST")]
    More { inner: ToEnd<Nested<Chunk>> },
}

#[test]
fn counts_conditions_lengths_and_tags_are_met() {
    let texts = generated::<Riff>(Endian::Little);
    assert_eq!(texts.len(), 100);
    for words in ["names: [", "volume: ", "format(rate", "inner: ["] {
        assert!(texts.iter().any(|text| text.contains(words)), "{words}");
    }
}

#[annotate]
#[binrw]
struct Lopsided {
    #[br(big)]
    #[bw(little)]
    number: u16,
}

#[test]
fn a_declaration_that_writes_what_it_does_not_read_is_caught() {
    let file = |seed| generate::<Lopsided>(seed, Endian::Big).unwrap();
    assert!((0..10).any(|seed| check_promises::<Lopsided>(&file(seed), Endian::Big).is_err()));
}

#[annotate]
#[binrw]
struct Locked {
    #[br(assert(key == 0x1234_5678_9abc, "wrong key"))]
    key: u64,
}

#[test]
fn an_assertion_that_chance_cannot_meet_is_named() {
    let refusal = generate::<Locked>(0, Endian::Big).unwrap_err().to_string();
    assert!(refusal.ends_with("field key at offset 0 (0x0): wrong key"), "{refusal}");
}
