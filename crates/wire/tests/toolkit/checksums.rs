//! Checksums before, among and after their bytes.

use binrw::{binread, binrw};
use mdbtool_wire::*;

use crate::generator::generated;
use crate::{leaves, set};

fn sum(bytes: &[u8]) -> u8 {
    bytes.iter().fold(0, |sum, byte| sum.wrapping_add(*byte))
}

/// The first covers all up to the last, itself as zero. The last covers the first.
#[annotate]
#[binrw]
struct Packet {
    start: Mark,
    kind: u8,
    first: EarlyChecksum<u8>,
    name: Latin1,
    #[brw(args_raw = since(&start, sum).stored_in(&first))]
    end: Covered<u8>,
    #[brw(args_raw = since(&start, sum))]
    last: Checksum<u8>,
}

const PACKET: &[u8] = b"\x01\x42A\0\x84";

#[test]
fn each_follows_a_number_and_a_text() {
    assert_eq!(leaves::<Packet>(PACKET)[1], "1..2 first = 66 (0x42)");
    assert_eq!(set::<Packet>(PACKET, "kind", "2").unwrap(), b"\x02\x43A\0\x86");
    assert_eq!(set::<Packet>(PACKET, "name", "A!").unwrap(), b"\x01\x63A!\0\xc6");
    assert!(generated::<Packet>(Endian::Big).len() > 50);
}

#[test]
fn an_early_one_that_is_wrong_is_a_fault_and_stays() {
    let file = b"\x01\x09A\0\x4b";
    let faults = Explanation::of::<Packet>(file, Endian::Big).faults();
    let fault = "field first at offset 1 (0x1): 0x9 is wrong: its bytes give 0x42";
    assert_eq!(Vec::from_iter(faults.iter().map(ToString::to_string)), [fault]);
    assert_eq!(set::<Packet>(file, "kind", "2").unwrap(), b"\x02\x09A\0\x4c");
    assert_eq!(check_promises::<Packet>(file, Endian::Big), Ok(()));
}

#[test]
fn an_edit_is_refused_if_its_checksum_cannot_follow() {
    #[annotate]
    #[binread]
    struct OnlyRead {
        start: Mark,
        kind: u8,
        #[br(args_raw = since(&start, sum))]
        last: Checksum<u8>,
    }
    let refusal = set::<OnlyRead>(b"\x01\x01", "kind", "2").unwrap_err();
    assert!(refusal.starts_with("the checksum last cannot follow"), "{refusal}");
}
