//! The declarations of the examples, on small files of our own and on damaged copies of those.

#[path = "../../examples/png/layout.rs"]
mod png;
#[path = "../../examples/zip/layout.rs"]
mod zip;

use mdbtool_wire::{Document, Endian, Explanation, build, check_promises, generate, unpack};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use self::png::Png;
use self::zip::Zip;
use crate::generator::generated;
use crate::{leaves, set};

fn png(comment: &str) -> Vec<u8> {
    let chunk = |body: &[u8]| {
        let length = body.len() as u32 - 4;
        [&length.to_be_bytes(), body, &crc32fast::hash(body).to_be_bytes()].concat()
    };
    let text = format!("tEXtComment\0{comment}");
    let chunks = [b"IHDR\0\0\0\x01\0\0\0\x01\x08\0\0\0\0", text.as_bytes(), b"prVt\xff", b"IEND"];
    [b"\x89PNG\r\n\x1a\n".to_vec(), chunks.map(chunk).concat()].concat()
}

/// An archive of two files that are stored as they are.
fn zip(first_name: &str) -> Vec<u8> {
    let (mut files, mut directory) = (Vec::new(), Vec::new());
    for (name, data) in [(first_name.as_bytes(), b"one"), (b"b", b"two")] {
        let numbers =
            [crc32fast::hash(data), 3, 3, name.len() as u32].map(u32::to_le_bytes).concat();
        let header = [&[10, 0, 0, 0, 0, 0, 0, 0, 0x21, 0], &numbers[..]].concat();
        let offset = (files.len() as u32).to_le_bytes();
        directory.extend([b"PK\x01\x02\x14\0", &header[..], &[0; 10], &offset, name].concat());
        files.extend([b"PK\x03\x04", &header[..], name, data].concat());
    }
    let place = [directory.len(), files.len()].map(|it| (it as u32).to_le_bytes()).concat();
    [&files[..], &directory, b"PK\x05\x06\0\0\0\0\x02\0\x02\0", &place, b"\0\0"].concat()
}

#[test]
fn a_longer_text_gives_the_file_that_would_have_been_made_with_it() {
    assert_eq!(set::<Png>(&png("a"), "body.text", "longer").unwrap(), png("longer"));
    assert_eq!(set::<Zip>(&zip("a"), "entries[0].name", "longer").unwrap(), zip("longer"));
}

#[test]
fn a_checksum_follows_a_number_too() {
    let wider = set::<Png>(&png("a"), "width", "2").unwrap();
    assert_eq!(wider[19], 2);
    assert_eq!(wider[29..33], crc32fast::hash(&wider[12..29]).to_be_bytes());
}

#[test]
fn such_an_edit_changes_one_line_of_the_text_and_can_be_made_there() {
    let text = unpack::<Zip>(&zip("a"), Endian::Little).unwrap().replace("\"a\"", "\"longer\"");
    assert_eq!(text, unpack::<Zip>(&zip("longer"), Endian::Little).unwrap());
    assert_eq!(build::<Zip>(&text, Endian::Little).unwrap(), zip("longer"));
    let text = unpack::<Png>(&png("a"), Endian::Big).unwrap().replace("\"a\"", "\"longer\"");
    assert_eq!(build::<Png>(&text, Endian::Big).unwrap(), png("longer"));
}

#[test]
fn a_wrong_checksum_is_a_fault_and_no_edit_mends_it() {
    let spoil = |mut file: Vec<u8>| {
        file[32] ^= 1;
        file
    };
    let file = spoil(png("a"));
    let faults = Explanation::of::<Png>(&*file, Endian::Big).faults();
    assert_eq!(
        Vec::from_iter(faults.iter().map(|it| (&*it.path, it.offset))),
        [("chunks[0].crc", 29)]
    );
    assert_eq!(set::<Png>(&file, "body.text", "longer").unwrap(), spoil(png("longer")));
    assert_eq!(set::<Png>(&file, "width", "2").unwrap()[29..33], file[29..33]);
    assert_eq!(
        build::<Png>(&unpack::<Png>(&file, Endian::Big).unwrap(), Endian::Big).unwrap(),
        file
    );
}

#[test]
fn files_that_are_made_up_keep_the_promises() {
    let images = generated::<Png>(Endian::Big);
    assert!(images.iter().any(|text| text.contains("color-profile(")));
    assert!(images.iter().any(|text| text.contains("unknown(")));
    assert!(
        generated::<Zip>(Endian::Little).iter().any(|text| text.contains("descriptor: signed"))
    );
}

fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..Default::default() }
}

#[test]
fn the_property_test_of_the_manual_is_one_line() {
    proptest!(seeded(100), |(seed: u64)| check_promises::<Png>(&generate::<Png>(seed, Endian::Big)?, Endian::Big)?);
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_damaged_file_is_covered_and_if_it_reads_comes_back(at in 0..200_usize, byte: u8, cut in 0..400_usize) {
        let damaged = |mut file: Vec<u8>| {
            file.iter_mut().skip(at).take(1).for_each(|it| *it = byte);
            file.truncate(cut);
            file
        };
        let (image, archive) = (damaged(png("a")), damaged(zip("a")));
        prop_assert_eq!(check_promises::<Png>(&image, Endian::Big), Ok(()));
        leaves::<Zip>(&archive);
        if let Ok(document) = Document::<Png>::decode(&*image, Endian::Big) {
            prop_assert_eq!(&document.encode().unwrap(), &image);
        }
        // An archive whose two names or counts of one file disagree is refused.
        if let Ok(text) = unpack::<Zip>(&archive, Endian::Little) {
            prop_assert_eq!(build::<Zip>(&text, Endian::Little).unwrap(), archive);
        }
    }
}
