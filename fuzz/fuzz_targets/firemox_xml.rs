//! Any bytes, as a card or as a part of the sample game's rules, are refused or build a whole file.

#![no_main]

use std::fs;
use std::sync::LazyLock;

use mdbtool::catalog::{Input, Options, Output, Target, Unfit, convert};
use mdbtool::codec::firemox::Database;
use mdbtool::report::Report;
use tempfile::TempDir;

/// Each file of the game, with the root element that makes an input stand in for it.
const FILES: [(&str, &str, &str); 4] = [
    ("<tbs", "duel.xml", include_str!("../../samples/firemox/xml/tbs/duel.xml")),
    (
        "<aliases",
        "duel/fragment-aliases.xml",
        include_str!("../../samples/firemox/xml/tbs/duel/fragment-aliases.xml"),
    ),
    (
        "<references",
        "duel/fragment-references.xml",
        include_str!("../../samples/firemox/xml/tbs/duel/fragment-references.xml"),
    ),
    (
        "",
        "duel/recycled/Grove_Sage.xml",
        include_str!("../../samples/firemox/xml/tbs/duel/recycled/Grove_Sage.xml"),
    ),
];

static GAME: LazyLock<TempDir> = LazyLock::new(|| TempDir::new().unwrap());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (tbs, text) = (GAME.path(), String::from_utf8_lossy(bytes));
    let replaced = FILES.iter().position(|(root, ..)| text.contains(root));
    fs::create_dir_all(tbs.join("duel/recycled")).unwrap();
    for (at, (_, name, sample)) in FILES.into_iter().enumerate() {
        let contents = if Some(at) == replaced { bytes } else { sample.as_bytes() };
        fs::write(tbs.join(name), mdbtool_fuzz::literally(contents)).unwrap();
    }
    let (mut options, mut report) = (Options::default(), Report::new());
    options.keep_unloadable = true;
    let Ok(input) = Input::open(tbs.join("duel"), &options) else { return };
    let output = convert(vec![input], Target::Mdb, Unfit::Refuse, &mut report).unwrap();
    assert_eq!(output.is_none(), report.has_errors());
    if let Some(Output::File(built)) = output {
        let database = Database::decode("", &built, &mut report);
        assert!(database.is_some_and(|it| it.encode() == Ok(built)), "{report}");
    }
});
