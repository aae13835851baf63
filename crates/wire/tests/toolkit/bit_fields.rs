//! Structs of the crate `modular-bitfield`, declared as binrw's manual shows.

#![allow(unreachable_pub, clippy::expect_used, reason = "in the methods that `#[bitfield]` adds")]

use binrw::{BinRead, binrw};
use mdbtool_wire::inspect::{Annotator, diff};
use mdbtool_wire::{Endian, Explanation, annotate, build, check_promises, unpack};
use modular_bitfield::prelude::*;

use crate::{leaves, set, set_all};

#[derive(Clone, Copy, Debug, Specifier)]
#[bits = 2]
enum Speed {
    Slow,
    VeryFast,
    Unset,
}

#[annotate]
#[bitfield]
#[binrw]
#[derive(Clone, Copy)]
#[br(map = |word: u16| Self::from_bytes(word.to_le_bytes()))]
#[bw(map = |&flags| u16::from_le_bytes(Self::into_bytes(flags)))]
struct Flags {
    is_alive: bool,
    speed: Speed,
    #[annotate(hex)]
    level: B9,
    #[skip]
    __: B4,
}

#[annotate]
#[binrw]
struct Unit {
    flags: Flags,
    last: u8,
}

/// From the high bit on: 0101 000010011 01 1
const UNIT: &[u8] = b"\x50\x9b\x07";

#[test]
fn each_field_is_a_leaf_and_the_first_owns_the_bytes() {
    assert_eq!(
        leaves::<Unit>(UNIT),
        [
            "0..2 flags.is_alive = 1 (true)",
            "2..2 flags.speed = 1 (very-fast)",
            "2..2 flags.level = 19 (0x13)",
            "2..2 flags.unused_3 = 5",
            "2..3 last = 7"
        ]
    );
}

#[test]
fn a_field_is_set_by_number_or_name_and_its_neighbours_stay() {
    assert_eq!(set::<Unit>(UNIT, "level", "511").unwrap(), b"\x5f\xfb\x07");
    assert_eq!(set::<Unit>(UNIT, "speed", "slow").unwrap(), b"\x50\x99\x07");
    let both = [("is_alive", "false"), ("speed", "unset"), ("last", "8")];
    assert_eq!(set_all::<Unit>(UNIT, &both).unwrap(), b"\x50\x9c\x08");
    let refusal = set::<Unit>(UNIT, "level", "512").unwrap_err();
    assert!(refusal.ends_with("level: 512 does not fit: it holds 0 to 511"), "{refusal}");
}

#[test]
fn the_dump_has_a_row_for_each_even_if_it_is_zero() {
    let mut dump = Vec::new();
    Annotator::new().render(&Explanation::of::<Unit>([0; 3], Endian::Big).parts()[0], &mut dump);
    let dump = String::from_utf8(dump).unwrap();
    for row in ["is_alive false", "speed    slow", "level    0x0", "unused_3 0"] {
        assert!(dump.contains(row), "{dump}");
    }
}

#[test]
fn only_the_field_that_differs_is_named() {
    let [old, new] = [UNIT, b"\x50\x99\x07"].map(|it| Explanation::of::<Unit>(it, Endian::Big));
    let paths: Vec<_> =
        diff(&old, &new).into_iter().flat_map(|it| it.1).map(|it| it.path).collect();
    assert_eq!(paths, ["flags.speed"]);
}

#[test]
fn the_text_form_names_them_and_keeps_bits_that_have_no_name() {
    let text = unpack::<Unit>(UNIT, Endian::Big).unwrap();
    assert!(
        text.contains("(is_alive: true, speed: very-fast, level: 0x13, unused_3: 5)"),
        "{text}"
    );
    let edited = build::<Unit>(&text.replace("very-fast", "slow"), Endian::Big).unwrap();
    assert_eq!(edited, b"\x50\x99\x07");
    assert_eq!(check_promises::<Unit>(b"\xff\xff\0", Endian::Big), Ok(()));
}

#[annotate]
#[bitfield]
#[derive(BinRead)]
#[br(map = Self::from_bytes)]
struct Nibbles {
    low: B4,
    high: B4,
}

#[test]
fn a_derive_that_only_reads_is_shown_too() {
    assert_eq!(leaves::<Nibbles>(b"\x21"), ["0..1 low = 1", "1..1 high = 2"]);
}
