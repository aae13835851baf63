//! Card sources as people write them, faults included.

use mdbtool::catalog::Unfit;

use crate::common::Scratch;
use crate::library::*;

const BEAR: &str = "name = \"Bear\"\ncost = \"1G\"\ntype = \"Creature - Bear\"\npt = \"2/2\"\n";

fn built(source: &str) -> Vec<u8> {
    let (bytes, report) = try_build([("card.toml", source)], Unfit::Refuse);
    bytes.unwrap_or_else(|| panic!("{report}"))
}

#[track_caller]
fn assert_refused(source: &str, expected: &[&str]) {
    let (bytes, report) = try_build([("card.toml", source)], Unfit::Refuse);
    let said = report.to_string();
    assert!(bytes.is_none() && expected.iter().all(|words| said.contains(words)), "{said}");
}

#[test]
fn spelling_case_and_line_ends_do_not_count() {
    let clean = built(BEAR);
    let forms = [
        BEAR.replace('\n', "\r\n"),
        BEAR.replace('\n', "\r"),
        format!("\u{feff}\n# Bears\n\n{BEAR}"),
        BEAR.replace("1G", "{g} {1}"),
    ];
    let spellings = [
        BEAR.replace("Creature - Bear", "creature—bear"),
        BEAR.replace("name", "Name").replace("2/2", " 2 / 2 "),
    ];
    forms.iter().chain(&spellings).for_each(|source| assert_same_bytes(&built(source), &clean));
}

#[test]
fn every_fault_is_reported_in_one_run() {
    let source = "name = \"X\"\ncots = \"1G\"\ntype = \"Creature - Angle\"\npt = \"2/two\"\nkeywords = [\"flyng\"]\n";
    assert_refused(
        source,
        &[
            "card.toml:2: unknown key `cots` (did you mean `cost`?)",
            "card.toml:3: unknown subtype `Angle` (did you mean `Angel`?",
            "card.toml:4: `two` is not a power",
            "card.toml:5: unknown keyword `flyng` (did you mean `flying`?",
        ],
    );
}

#[test]
fn faults_of_syntax_and_of_fit_are_reported_together() {
    let (hybrid, misspelt) = (BEAR.replace("1G", "{G/W}"), BEAR.replace("Creature", "Creture"));
    let said = try_build(
        [("a.toml", &*misspelt), ("b.toml", &hybrid), ("c.toml", "name = “X”")],
        Unfit::Refuse,
    )
    .1
    .to_string();
    for words in [
        "a.toml:3: `Creture` is not a card type",
        "b.toml:2: `Bear` does not fit",
        "c.toml:1: not valid TOML",
        "curly quotes",
    ] {
        assert!(said.contains(words), "{said}");
    }
}

#[test]
fn what_the_format_cannot_hold_is_refused_at_its_line() {
    assert_refused(
        &BEAR.replace("pt = \"2/2\"", ""),
        &["card.toml:3: a creature needs a power and toughness"],
    );
    assert_refused(
        &BEAR.replace("\"Bear\"", "\"Ōkami\""),
        &["card.toml:1", "U+014C", "ISO-8859-1"],
    );
    assert_refused(&BEAR.replace("\"Bear\"", "\"a\\u0000b\""), &["card.toml:1", "U+0000"]);
    assert_refused(&BEAR.replace("2/2", "128/1"), &["card.toml:4", "-128 to 127"]);
    assert_refused(&BEAR.replace("2/2", "*/*"), &["card.toml:4"]);
    assert_refused(&BEAR.replace("1G", "XXG"), &["card.toml:2", "only one {X}"]);
    assert_refused(&BEAR.replace("1G", "256"), &["card.toml:2", "at most 255"]);
    assert_refused(
        &BEAR.replace("Creature - Bear", "Artifact"),
        &["card.toml:4", "only a creature"],
    );
    assert_refused(
        &format!("{BEAR}keywords = [{}]", "\"flying\",".repeat(256)),
        &["card.toml:5", "256 keywords", "at most 255"],
    );
    assert_eq!(
        built(&format!("{BEAR}keywords = [{}]", "\"flying\",".repeat(255))).len(),
        built(BEAR).len() + 255
    );
}

#[test]
fn an_unfit_card_is_left_out_by_name_if_that_is_allowed() {
    let hybrid = BEAR.replace("1G", "{G/W}").replace("\"Bear\"", "\"Safehold Elite\"");
    let (bytes, report) = try_build([("a.toml", BEAR), ("b.toml", &hybrid)], Unfit::Skip);
    assert_eq!(bytes, Some(built(BEAR)));
    assert!(
        report
            .to_string()
            .contains("left out `Safehold Elite`: a cost cannot have hybrid mana such as {G/W}"),
        "{report}"
    );
}

#[test]
fn each_kind_of_loss_is_one_counted_warning() {
    let lossy = |name: &str| {
        format!(
            "{}text = \"(Roar.)\"\nrarity = \"rare\"\nbooster = false",
            BEAR.replacen("Bear", name, 1)
        )
    };
    let (bytes, report) =
        try_build([("a.toml", &*lossy("A")), ("b.toml", &lossy("B"))], Unfit::Refuse);
    let said: Vec<_> = report.findings().iter().map(|finding| finding.message.as_str()).collect();
    assert_eq!(
        said,
        [
            "dropped `booster = false` from 2 cards: `A`, `B`",
            "dropped rarity from 2 cards: `A`, `B`"
        ]
    );
    assert!(bytes.is_some());
}

#[test]
fn a_word_that_only_looks_like_a_slip_can_be_declared() {
    let source = format!("{}custom = [\"Boat\"]", BEAR.replace("- Bear", "- Boat"));
    let (bytes, report) = try_build([("card.toml", &*source)], Unfit::KeepPartial);
    assert!(bytes.is_some() && !report.to_string().contains("did you mean"), "{report}");
}

#[test]
fn a_repeated_name_is_a_warning() {
    let (bytes, report) = try_build([("a.toml", BEAR), ("b.toml", BEAR)], Unfit::Refuse);
    assert_eq!((bytes, report.warnings()), (Some(built(BEAR).repeat(2)), 1));
    assert!(report.to_string().contains("b.toml:1: the name `Bear` is repeated"), "{report}");
}

#[test]
fn raw_numbers_never_undo_an_edit() {
    assert_refused(
        &format!("{BEAR}[mdb]\ntypes = [5]"),
        &["card.toml:3", "says `Creature - Angel` instead"],
    );
    assert_refused(
        &format!("{BEAR}[mdb]\nid = 0x6002"),
        &["card.toml:3", "says `Artifact Creature - Bear` instead"],
    );
    assert_refused(
        &format!("{BEAR}[mdb]\ncolors = 0x8001"),
        &["card.toml:2", "says `black` instead"],
    );
    assert_refused(
        &format!("{BEAR}[mdb]\nx_colors = 1"),
        &["card.toml:2", "says `{X}{1}{G}` instead"],
    );
}

#[test]
fn check_reports_raw_numbers_that_build_would_refuse() {
    let scratch = Scratch::new();
    scratch.write("cards/bear.toml", format!("{BEAR}[mdb]\ncolors = 0x8001"));
    for input in ["cards", "cards/bear.toml"] {
        scratch.run(&["check", input]).exits(1).says("says `black` instead").says("bear.toml:2");
        scratch.run(&["list", input]).exits(0);
    }
    scratch.write("cards/bear.toml", format!("{BEAR}[mdb]\ncolors = 0x8004"));
    scratch.run(&["check", "cards"]).exits(0);
}

#[test]
fn what_is_plainly_not_a_card_is_passed_over() {
    let clutter = [
        "README.md",
        "README",
        "notes.txt",
        ".hidden.toml",
        ".git/x.toml",
        "art.PNG",
        "bear.toml~",
        "bear.toml.bak",
    ];
    let (bytes, report) = try_build(
        clutter.map(|path| (path, "Not a card.")).into_iter().chain([("sub/bear.TOML", BEAR)]),
        Unfit::Refuse,
    );
    assert_eq!((bytes, report.to_string()), (Some(built(BEAR)), String::new()));
    assert!(
        try_build([("README.md", "")], Unfit::Refuse)
            .1
            .to_string()
            .contains("this folder holds no cards")
    );
}

#[test]
fn an_accent_may_be_saved_apart_from_its_letter() {
    let bytes = built(&BEAR.replacen("Bear", "Juza\u{301}m", 1));
    assert!(bytes.starts_with(b"Juz\xe1m\0"), "{bytes:?}");
}
