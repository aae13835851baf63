//! Changing a file: what follows, what is kept, and what is refused.

use std::io::SeekFrom;

use binrw::{NullString, binread, binrw};
use mdbtool_wire::inspect::{Search, Term, write_json};
use mdbtool_wire::{Document, Endian, Explanation, Text, annotate, exactly, fit};

use crate::set;

#[test]
fn bytes_that_binrw_skips_come_back() {
    #[annotate]
    #[binrw]
    struct Padded {
        name: NullString,
        #[brw(pad_after = 2)]
        a: u8,
        #[brw(seek_before = SeekFrom::Current(1))]
        b: u8,
    }
    let file = b"x\0\x01\xaa\xbb\xcc\x02tail";
    let mut padded = Document::<Padded>::decode(file, Endian::Big).unwrap();
    assert_eq!(padded.encode().unwrap(), file);
    padded.root.name = "xyz".into();
    assert_eq!(padded.encode().unwrap(), b"xyz\0\x01\xaa\xbb\xcc\x02tail");
    assert_eq!(set::<Padded>(file, "name", "").unwrap(), b"\0\x01\xaa\xbb\xcc\x02tail");
}

#[test]
fn arguments_reach_writing_too() {
    #[annotate]
    #[binrw]
    #[brw(import(version: u8))]
    struct Old {
        a: u8,
        #[brw(if(version >= 2))]
        b: u16,
    }
    let file = b"\x07\x12\x34";
    let old = Document::<Old>::decode_with(file, Endian::Big, (2,)).unwrap();
    assert_eq!(old.encode_with((2,)).unwrap(), file);
}

#[test]
fn an_empty_string_can_be_set() {
    #[annotate]
    #[binrw]
    struct Notes {
        #[bw(try_calc = fit(title.len()))]
        title_length: u8,
        #[bw(try_calc = fit(comment.len()))]
        comment_length: u8,
        #[brw(args_raw = exactly(title_length))]
        title: Text,
        #[br(count = comment_length, try_map = String::from_utf8)]
        #[bw(map = |it| it.as_bytes().to_vec())]
        comment: String,
    }
    assert_eq!(set::<Notes>(b"\0\0", "title", "hi").unwrap(), b"\x02\0hi");
    assert_eq!(set::<Notes>(b"\0\0", "comment", "hi").unwrap(), b"\0\x02hi");
    assert_eq!(set::<Notes>(b"\0\x01a", "title", "hi").unwrap(), b"\x02\x01hia");
}

#[test]
fn a_text_that_would_not_read_back_is_refused() {
    #[annotate]
    #[binrw]
    struct Stale {
        length: u8,
        #[br(count = length, try_map = String::from_utf8)]
        #[bw(map = |it| it.as_bytes().to_vec())]
        name: String,
    }
    #[annotate]
    #[binread]
    struct OnlyRead {
        name: NullString,
        ratio: f32,
    }
    assert!(set::<Stale>(b"\x01a", "name", "abc").unwrap_err().contains("would not read back"));
    assert!(
        set::<OnlyRead>(b"a\0\0\0\0\0", "name", "abc")
            .unwrap_err()
            .contains("must keep its length")
    );
    assert_eq!(set::<OnlyRead>(b"a\0\0\0\0\0", "name", "b").unwrap(), b"b\0\0\0\0\0");
    assert_eq!(set::<OnlyRead>(b"a\0\0\0\0\0", "ratio", "1.5").unwrap(), b"a\0\x3f\xc0\0\0");
}

#[test]
fn a_computed_field_follows_only_if_it_was_right() {
    #[annotate]
    #[binrw]
    struct Summed {
        data: u8,
        #[bw(calc = data.wrapping_add(1))]
        _sum: u8,
    }
    assert_eq!(set::<Summed>(b"\x01\x02", "data", "5").unwrap(), b"\x05\x06");
    assert_eq!(set::<Summed>(b"\x01\x63", "data", "5").unwrap(), b"\x05\x63");
}

#[test]
fn a_large_number_is_shown_found_and_set() {
    #[annotate]
    #[binrw]
    #[brw(little)]
    struct Symbol {
        address: u64,
    }
    let file = 0xffff_ffff_8100_0000_u64.to_le_bytes();
    let (explained, mut json) = (Explanation::of::<Symbol>(file, Endian::Big), Vec::new());
    write_json(&explained.parts()[0], .., &mut json);
    assert!(String::from_utf8(json).unwrap().contains("\"value\":18446744071578845184}"));
    let count =
        |term| Search::new([Term::new(term)], &explained).matches(&explained.parts()[0]).len();
    assert_eq!(["address=0xffffffff81000000", "address=-2130706432"].map(count), [1, 0]);
    assert_eq!(
        set::<Symbol>(&file, "address", "0xffffffff81000001").unwrap(),
        0xffff_ffff_8100_0001_u64.to_le_bytes()
    );
    assert!(set::<Symbol>(&file, "address", "-1").is_err());
}

#[test]
fn a_whole_path_wins_over_the_end_of_another() {
    #[annotate]
    #[binrw]
    struct Item {
        kind: u8,
    }
    #[annotate]
    #[binrw]
    struct File {
        kind: u8,
        items: [Item; 2],
    }
    assert_eq!(set::<File>(&[1, 2, 3], "kind", "9").unwrap(), [9, 2, 3]);
}

#[test]
fn bytes_that_are_letters_are_shown_and_set_as_such() {
    #[annotate]
    #[binrw]
    struct Member {
        tag: [u8; 4],
        name: [u8; 6],
        data: [u8; 3],
    }
    let file = b"LISTAda\0\0\0ab\xff";
    assert_eq!(
        crate::leaves::<Member>(file),
        ["0..4 tag (LIST)", "4..10 name (Ada)", "10..13 data"]
    );
    assert_eq!(set::<Member>(file, "name", "Grace").unwrap(), b"LISTGrace\0ab\xff");
    assert_eq!(set::<Member>(file, "tag", "4a554e4b").unwrap()[..4], *b"JUNK");
    assert!(set::<Member>(file, "tag", "AB").is_err());
}
