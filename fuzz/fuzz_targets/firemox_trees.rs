//! A generated database, with any kind of node, comes back from its bytes and from its sources.

#![no_main]

use libfuzzer_sys::Corpus;
use libfuzzer_sys::arbitrary::Unstructured;
use mdbtool::codec::firemox::Database;
use mdbtool::report::Report;

/// More only makes more cards, and each run slower.
const MAX_ENTROPY: usize = 600;

libfuzzer_sys::fuzz_target!(|entropy: &[u8]| -> Corpus {
    if entropy.len() > MAX_ENTROPY {
        return Corpus::Reject;
    }
    let database: Database = Unstructured::new(entropy).arbitrary().unwrap();
    let (bytes, mut report) = (database.encode().unwrap(), Report::new());
    let decoded = Database::decode("fuzz", &bytes, &mut report);
    let files = decoded.unwrap_or_else(|| panic!("{report}")).to_sources();
    let sources = files.iter().map(|file| (&*file.path, &*file.text));
    let built = Database::from_sources(sources, &mut report);
    assert!(built.is_some_and(|built| built.encode().unwrap() == bytes), "{report}{files:#?}");
    Corpus::Keep
});
