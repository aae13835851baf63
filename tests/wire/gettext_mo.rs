//! The tests of `examples/gettext_mo.rs`, which includes this file.

use super::*;

/// A catalogue of our own: `card` is `Karte`, and two stray bytes stand before the strings.
fn catalogue(bytes_of: fn(u32) -> [u8; 4]) -> Vec<u8> {
    let numbers = [0x9504_12de, 0, 1, 28, 36, 1, 44, 4, 50, 5, 55, 1];
    [&numbers.map(bytes_of).concat()[..], b"??card\0Karte\0"].concat()
}

fn output(bytes: &[u8], flags: &[&str]) -> (String, Result<(), Box<dyn Error>>) {
    let (file, mut out) = (tempfile::NamedTempFile::new().unwrap(), Vec::new());
    fs::write(&file, bytes).unwrap();
    let result = run(&[&[file.path().to_str().unwrap()], flags].concat(), &mut out);
    (String::from_utf8(out).unwrap(), result)
}

#[test]
fn the_leaves_cover_a_catalogue_and_it_comes_back() {
    for bytes in [catalogue(u32::to_le_bytes), catalogue(u32::to_be_bytes)] {
        let mut end = 0;
        for line in output(&bytes, &["--json"]).0.lines() {
            let leaf: serde_json::Value = serde_json::from_str(line).unwrap();
            assert_eq!(leaf["offset"], end);
            end += leaf["length"].as_u64().unwrap();
        }
        assert_eq!(end as usize, bytes.len());
        let dump = output(&bytes, &[]).0;
        assert!(dump.contains("\"Karte\"") && dump.contains("owned by no field"), "{dump}");
        assert!(output(&bytes, &["--html"]).0.ends_with("</html>\n"));
        let again = tempfile::NamedTempFile::new().unwrap();
        output(&bytes, &["--rewrite", again.path().to_str().unwrap()]).1.unwrap();
        assert_eq!(fs::read(again).unwrap(), bytes);
    }
}

#[test]
fn a_cut_names_its_field_and_offset() {
    let (dump, result) = output(&catalogue(u32::to_le_bytes)[..58], &[]);
    let error = result.unwrap_err().to_string();
    assert!(error.starts_with("field translations[0].text at offset 55"), "{error}");
    assert!(dump.contains("\"card\""), "{dump}");
}

#[test]
fn a_field_is_found_set_and_compared() {
    use mdbtool::inspect::{Assignment, Search, Term, diff};
    use mdbtool::wire::Atlas;

    let explain = |bytes| Explanation::of::<Catalogue>(bytes, Endian::Little);
    let old = explain(catalogue(u32::to_be_bytes));
    let search = Search::new([Term::new("text=card")], &old);
    let found: Vec<_> =
        old.parts().iter().flat_map(|part| search.matches(part)).map(|it| it.path).collect();
    assert_eq!(found, ["originals[0].text"]);
    let parts = Vec::from_iter(0..old.parts().len());
    let assignment = Assignment::new(&old, &parts, &found[0], "playing card").unwrap();
    let new = explain(old.edited(&[assignment.edit]).unwrap());
    let changed: Vec<_> =
        diff(&old, &new).into_iter().flat_map(|(_, fields)| fields).map(|it| it.path).collect();
    assert_eq!(changed, ["originals[0].length", "originals[0].text"]);
}
