//! The layout of Manalink 3.

use std::fs;

use mdbtool::catalog::Target;

use crate::common::{corpus, repository};
use crate::support::*;

const COLUMNS: [&str; 8] = [
    "Full Name",
    "Cost Text",
    "Color",
    "Card Type",
    "Type Text",
    "Rules Text",
    "Req Colorless",
    "Req Green",
];

/// A header with 179 sets, and a row for each card, given as its `COLUMNS`.
fn rows(cards: &[[&str; 8]]) -> Vec<Vec<String>> {
    let table = fs::read_to_string(repository("formats/manalink/columns.tsv")).unwrap();
    let mut header = vec![String::new(); 117];
    for line in table.lines().filter(|line| !line.starts_with('#')) {
        let cells: Vec<_> = line.split('\t').collect();
        if let Some(place) = cells.get(4).and_then(|place| place.parse::<usize>().ok()) {
            header[place - 1] = cells[if cells[3].is_empty() { 0 } else { 3 }].to_owned();
        }
    }
    header.extend((1..=179).map(|number| format!("Set {number}")));
    let mut rows = vec![header];
    for (id, card) in cards.iter().enumerate() {
        rows.push((0..296).map(|at| if at < 117 { "" } else { "-" }.to_owned()).collect());
        *cell(&mut rows, id + 2, "ID") = id.to_string();
        for (column, text) in COLUMNS.iter().zip(card) {
            *cell(&mut rows, id + 2, column) = (*text).to_owned();
        }
    }
    rows
}

fn list() -> Vec<Vec<String>> {
    rows(&[
        ["Hedge Imp", "|1|GW|GW", "4", "7", "Creature — Imp", "|T: Add |C.", "1", "2"],
        ["Swell", "|X|1|G", "5", "6", "Sorcery", "Pay |10, |2G or |PG.", "1", "1"],
        ["Husk", "|3|C", "0", "7", "Creature — Eldrazi", "None", "4", "0"],
        ["Grove", "", "6", "5", "Land — |H2Forest", "", "0", "0"],
        ["Sage", "|2|G", "5", "2", "Planeswalker — Nissa (3)", "", "2", "1"],
    ])
}

#[test]
fn cost_text_is_the_cost_and_marks_are_not_text() {
    let cards = cards(plain_sheet(&list()));
    let expected = [
        "Hedge Imp: {1}{G/W}{G/W}  Creature - Imp  0/0",
        "Swell: {X}{1}{G}  Sorcery",
        "Husk: {3}{C}  Creature - Eldrazi  0/0",
        "Grove: Land - Forest",
        "Sage: {2}{G}  Planeswalker - Nissa",
    ];
    assert_eq!(summaries(&cards), expected);
    let texts: Vec<_> = cards[..3].iter().map(|card| &card.text).collect();
    assert_eq!(texts, ["{T}: Add {C}.", "Pay {10}, {2/G} or {G/P}.", ""]);
    assert_eq!([cards[0].colors.len(), cards[2].colors.len()], [2, 0]);
    assert_eq!(cards[4].loyalty.as_ref().unwrap().number(), Some(3));
    assert_eq!(check(plain_sheet(&list())).to_string(), "");
}

#[test]
fn through_sources_it_keeps_its_columns_and_an_edited_cost_is_written() {
    let mut sources = to_sources(open(plain_sheet(&list())));
    let (back, warnings) = from_sources(&sources, Target::Manalink);
    let back = grid(back);
    assert_eq!((&back[0], &*warnings), (&list()[0], ""));
    assert_eq!(cards(plain_sheet(&back)), cards(plain_sheet(&list())));

    sources[0] = sources[0].replace("{1}{G/W}{G/W}", "{2}{G/W}");
    let mut edited = grid(from_sources(&sources, Target::Manalink).0);
    assert_eq!(cell(&mut edited, 2, "Cost Text"), "|2|GW");
    assert_eq!(check(plain_sheet(&edited)).errors(), 0);
}

#[test]
fn what_the_compiler_refuses_is_an_error() {
    for (column, text, error) in [
        ("ID", "7", "f:6: `Sage`, column `ID`: the ID 7 leaves a gap"),
        ("Set 9", "X", "f:6: `Sage`, column `Set 9`: `X` is not a rarity"),
        ("Num Pics", "2.0", "f:6: `Sage`, column `Num Pics`"),
        ("VS Black", "4", "f:6: `Sage`, column `VS Black`: 4 is out of range"),
        ("Rules Text", "One\nTwo", "f:6: a cell of `Sage` spans lines"),
        ("Rules Text", &"a".repeat(9000), "f:6: the row of `Sage` is longer than"),
        ("Cost Text", "|2|Q", "f:6: `Sage`, column `Cost Text`"),
    ] {
        let mut rows = list();
        *cell(&mut rows, 6, column) = text.to_owned();
        has_one_error(plain_sheet(&rows), error);
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs MDBTOOL_CORPUS")]
fn the_stand_in_reads_right_and_comes_back() {
    let bytes = fs::read(corpus("manalink-3/Manalink.csv")).unwrap();
    let listed = summaries(&cards(&bytes));
    for card in
        ["Kitchen Finks: {1}{G/W}{G/W} ", "Drain Life: {X}{1}{B} ", "Thought-Knot Seer: {3}{C} "]
    {
        assert!(listed.iter().any(|line| line.starts_with(card)), "{listed:#?}");
    }
    assert_eq!(check(&bytes).errors(), 0);
    assert!(to_file(vec![open(&bytes)], Target::Manalink).0 == bytes);
    assert!(from_sources(&to_sources(open(&bytes)), Target::Manalink).0 == bytes);
}
