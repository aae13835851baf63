//! The toolkit itself, through its PNG and ZIP examples: offsets, gaps, checksums, edits and text.

#![no_main]

#[path = "../../crates/wire/examples/png/layout.rs"]
mod png;
#[path = "../../crates/wire/examples/zip/layout.rs"]
mod zip;

use mdbtool_wire::{BrokenPromise, Endian, build, check_promises, generate};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    check_promises::<png::Png>(bytes, Endian::Big).unwrap();
    // An archive whose two names or counts of one file disagree is refused.
    let kept = check_promises::<zip::Zip>(bytes, Endian::Little);
    assert!(matches!(kept, Ok(()) | Err(BrokenPromise::DoesNotComeBack(_))), "{kept:?}");
    if let Ok(seed) = bytes.try_into().map(u64::from_le_bytes) {
        let archive = generate::<zip::Zip>(seed, Endian::Little).unwrap();
        check_promises::<zip::Zip>(&archive, Endian::Little).unwrap();
    }
    if let Ok(text) = str::from_utf8(bytes) {
        let _ = (build::<png::Png>(text, Endian::Big), build::<zip::Zip>(text, Endian::Little));
    }
});
