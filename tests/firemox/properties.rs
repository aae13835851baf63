//! Generated databases, which between them hold every kind of node.

use arbitrary::Unstructured;
use mdbtool::catalog::{Format, Input, Options};
use mdbtool::codec::firemox::{Database, Revision};
use mdbtool::report::Report;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;

use crate::common::seeded;
use crate::support::{Sources, assert_readers_agree, check, each_part, open, sample};

fn databases() -> impl Strategy<Value = Database> {
    vec(any::<u8>(), 0..3000).prop_map(|entropy| Unstructured::new(&entropy).arbitrary().unwrap())
}

/// Whatever the bytes are, they are covered; and if they decode, they come back.
fn keeps_its_promises(bytes: &[u8]) {
    assert_readers_agree(bytes);
    let faults = check(bytes);
    match Database::decode("", bytes, &mut Report::new()) {
        Some(database) => {
            assert_eq!(database.encode().unwrap(), bytes);
            assert_eq!(Sources::new(database.to_sources()).build(), bytes);
        }
        None => {
            assert!(faults.has_errors());
            open(bytes).salvage(&mut Report::new()).unwrap();
        }
    }
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn a_database_comes_back_from_its_bytes_and_from_its_sources(database in databases()) {
        let bytes = database.encode().unwrap();
        let mut report = Report::new();
        let decoded = Database::decode("", &bytes, &mut report);
        let revision = decoded.unwrap_or_else(|| panic!("{report}")).revision();
        let fits_both = (revision, database.revision()) == (Revision::A, Revision::Y2007);
        prop_assert!(revision == database.revision() || fits_both, "{revision}");
        // Generated names are noise, so the only sign is an index that starts with the first record.
        if !database.to_sources().iter().any(|file| file.text.contains("record-position")) {
            let found = Input::from_bytes("", bytes.clone(), &Options::default()).unwrap();
            prop_assert_eq!(found.format(), Format::Firemox);
        }
        each_part(&bytes, |part| assert_eq!(part.damage, None));
        keeps_its_promises(&bytes);
    }

    #[test]
    fn a_changed_database_keeps_the_promises(
        database in databases(),
        changes in vec((any::<Index>(), any::<u8>()), 1..4),
    ) {
        let mut bytes = database.encode().unwrap();
        for (at, byte) in changes {
            *at.get_mut(&mut bytes) = byte;
        }
        keeps_its_promises(&bytes);
    }

    #[test]
    fn a_spliced_sample_keeps_the_promises(at: Index, cut in 0..40usize, added in vec(any::<u8>(), 0..40)) {
        let mut bytes = sample();
        let start = at.index(bytes.len());
        bytes.splice(start..bytes.len().min(start + cut), added);
        keeps_its_promises(&bytes);
    }

    #[test]
    fn changed_sources_build_a_whole_file_or_say_where_they_are_wrong(
        file: Index,
        at: Index,
        cut in 0..6usize,
        added in r#"[a-z0-9 ,:"'#\\()\[\]\né-]{0,4}"#,
    ) {
        let mut sources = Sources::sample();
        let count = sources.0.len();
        let text = sources.0.values_mut().nth(file.index(count)).unwrap();
        let start = at.index(text.len());
        text.replace_range(start..text.len().min(start + cut), &added);
        match sources.try_build() {
            (Some(bytes), _) => prop_assert_eq!(check(&bytes).errors(), 0),
            (None, report) => prop_assert!(report.has_errors()),
        }
    }
}
