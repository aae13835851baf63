//! Data that offsets point to: in any order, shared, or with bytes between that nothing owns.

use mdbtool::wire::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::leaves;

record! {
    struct Table { entries: List<Entry> }

    struct Entry {
        offset: Offset<u8>,
        length: u8 = text.len(),
        text: At<Text> => at(&offset).with(exactly(length)),
    }

    struct Pool {
        start: Offset<u8>,
        names: List<Name> => start.get(),
        first: At<Magic> => at(&start).with(b"#".as_slice()),
    }

    struct Name(base: u64) {
        offset: Offset<u8>,
        text: At<Latin1> => at(&offset).from(base),
    }

    struct Ring { next: Offset<u8>, ring: At<Nested<Ring>> => at(&next) }
}

/// Two entries in reverse order, a byte between them, and a third inside the first.
const TABLE: &[u8] = b"\x03\x0a\x03\x07\x02\x0b\x02hi?one";

fn table() -> Document<Table> {
    Document::decode(TABLE, Endian::Big).unwrap()
}

#[test]
fn shared_bytes_and_gaps_are_shown_and_come_back() {
    assert_eq!(
        leaves::<Table>(TABLE, Endian::Big)[7..],
        [
            "7..9 entries[1].text",
            "9..10 gap",
            "10..13 entries[0].text",
            "13..13 entries[2].text = shares 0xb..0xd with entries[0].text"
        ]
    );
    assert_eq!(table().encode().unwrap(), TABLE);
}

#[test]
fn offsets_follow_a_change() {
    let mut table = table();
    table.root.entries[1].text.0 = "hello".into();
    assert_eq!(table.encode().unwrap(), b"\x03\x0d\x03\x07\x05\x0e\x02hello?one");
    table.root.entries[0].text.0 = "two".into();
    table.root.entries.push(Entry { offset: Offset::default(), length: 0, text: At("new".into()) });
    assert_eq!(table.encode().unwrap(), b"\x04\x0f\x03\x09\x05\x12\x02\x14\x03hello?twonenew");
    table.root.entries[1].text.0 = "x".repeat(250).as_str().into();
    assert!(table.encode().unwrap_err().to_string().contains("which its 1 bytes cannot hold"));
}

#[test]
fn an_offset_to_nothing_stays_inside_a_file_that_shrinks() {
    let mut table = Document::<Table>::decode(b"\x02\x05\x09\x0c\0something", Endian::Big).unwrap();
    table.root.entries[0].text.0 = "a".into();
    assert_eq!(table.encode().unwrap(), b"\x02\x05\x01\x06\0a");
}

#[test]
fn an_offset_can_count_from_another() {
    let mut pool = Document::<Pool>::decode(b"\x04\x02\x01\x03#a\0b\0", Endian::Big).unwrap();
    pool.root.names[0].text.0 = "abc".try_into().unwrap();
    pool.root.names.push(Name { offset: Offset::default(), text: At("z".try_into().unwrap()) });
    let again = Document::<Pool>::decode(pool.encode().unwrap(), Endian::Big).unwrap();
    let names: Vec<_> = again.root.names.iter().map(|name| name.text.to_string()).collect();
    assert_eq!(names, ["abc", "b", "z"]);
}

#[test]
fn a_bad_offset_names_its_field() {
    let error = Document::<Table>::decode(&TABLE[..9], Endian::Big).unwrap_err();
    assert_eq!((error.path.as_str(), error.offset), ("entries[0].text", 10));
    assert!(Document::<Ring>::decode([0], Endian::Big).is_err());
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_table_is_covered_comes_back_and_takes_a_change(
        count in 1..5_u8,
        rest in prop::collection::vec(0..12_u8, 12..24),
        new in "[a-z]{0,5}",
    ) {
        let file = [&[count], &rest[..]].concat();
        leaves::<Table>(&file, Endian::Big);
        if let Ok(mut table) = Document::<Table>::decode(file.clone(), Endian::Big) {
            prop_assert_eq!(table.encode().unwrap(), file);
            table.root.entries[0].text.0 = new.as_str().into();
            let again = Document::<Table>::decode(table.encode().unwrap(), Endian::Big).unwrap();
            let texts = |table: &Table| table.entries.iter().map(|it| it.text.clone()).collect::<Vec<_>>();
            prop_assert_eq!(texts(&again.root), texts(&table.root));
        }
    }
}
