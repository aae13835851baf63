//! Manalink.csv.

use mdbtool::catalog::Target;

use crate::support::*;

/// The sample with some cells changed. Line 2 is White Knight.
fn edited(edits: &[(usize, &str, &str)]) -> String {
    let mut rows = grid(sample("Manalink.csv"));
    edits.iter().for_each(|&(line, header, value)| *cell(&mut rows, line, header) = value.into());
    plain_sheet(&rows)
}

#[test]
fn rows_read_as_cards_in_todays_words() {
    let cards = cards(sample("Manalink.csv"));
    assert_eq!(
        summaries(&cards),
        [
            "White Knight: {W}{W}  Creature - Human Knight  2/2",
            "Stream of Life: {X}{G}  Sorcery",
            "Nightmare: {5}{B}  Creature - Nightmare Horse  */*",
            "Holy Strength: {W}  Enchantment - Aura",
            "Sol Ring: {1}  Artifact",
            "Sol'kanar the Swamp King: {2}{U}{B}{R}  Legendary Creature - Demon  5/5",
            "Wasp: Token Artifact Creature - Insect  1/1",
        ]
    );
    assert_eq!(words(&cards[0].keywords), "First strike, Protection from black");
    assert_eq!(cards[4].text, "{T}: Add {2} to your mana pool.");
    assert_eq!(cards[5].colors.to_string(), "blue, black, red");
    assert_eq!(check(sample("Manalink.csv")).to_string(), "");
}

#[test]
fn what_the_games_own_list_has_is_no_fault() {
    let list = edited(&[
        (2, "Exp Rarity", "13100h"),
        (2, "Rarity", "3"),
        (2, "Expansion", "0200h"),
        (2, "Req White", "0"),
        (2, "Type Text", "Creature - H. Soldier Warrior"),
        (2, "Effect Title Text", "|#1PowerUp |#2Ability"),
        (2, "Effect Text", r"|Ha Swamp is |C.\\|Snon-white"),
        (3, "Card Type", "4"),
        (3, "Type Text", "Instant"),
        (4, "Full Name", "None"),
        (4, "Power", "2"),
        (4, "Expansion", "01h"),
        (5, "Power", "101"),
        (6, "Type Text", "Enchant World"),
        (7, "Req Colorless", "10"),
        (7, "AI Base Value", "-100"),
        (9, "Color", "4"),
    ]);
    assert_eq!(check(&list).to_string(), "");
    assert_eq!(cards(&list)[2].size.as_ref().unwrap().to_string(), "1+*/*");
}

#[test]
fn a_row_of_the_games_own_is_kept_but_is_no_card() {
    let list = edited(&[(4, "Full Name", "Data Card"), (4, "Type Text", "None")]);
    assert_eq!((cards(&list).len(), check(&list).to_string()), (7, String::new()));
    assert_eq!(grid(from_sources(&to_sources(open(&list)), Target::Manalink).0), grid(&list));
}

#[test]
fn a_whole_number_may_have_a_decimal_point() {
    let list = edited(&[(2, "Power", "2.0"), (2, "Req White", "2,00")]);
    assert_eq!(cards(list), cards(sample("Manalink.csv")));
    has_one_error(
        edited(&[(2, "Power", "2.5")]),
        "f:2: `White Knight`, column `Power`: `2.5` is not",
    );
}

#[test]
fn each_fault_is_one_error_by_line_and_column() {
    for (header, value, error) in [
        ("Color", "9", "9 is out of range"),
        ("Req Red", "two", "`two` is not a number"),
        ("Mod Discard", "8", "8 is out of range"),
        ("VS Red", "2", "2 is out of range"),
        ("Hack Color", "64", "64 is out of range"),
        ("Subtype", "233", "233 is out of range"),
        ("Expansion", "0400h", "0400h is out of range"),
        ("Expansion", "800", "`800` is not a number"),
        ("Exp Rarity", "02h", "02h is out of range"),
        ("Num of DB Abilities", "3", "it says 3, but DBA1 to DBA8 list 1"),
        ("Color", "7", "it says red, but the cost {5}{B} is black"),
        ("Color", "4", "it says gold, but the cost {5}{B} is black"),
        ("ID", "1", "the ID 1 is repeated: the first is at f:3"),
        ("Rules Text", "|T, |Q", "unknown escape `|Q`"),
        ("Flavor Text", r"a\tb", r"unknown escape `\t`"),
    ] {
        has_one_error(
            edited(&[(5, header, value)]),
            &format!("f:5: `Nightmare`, column `{header}`: {error}"),
        );
    }
    let swapped = edited(&[(2, "ID", "1"), (3, "ID", "0")]);
    has_one_error(swapped, "f:3: `Stream of Life`, column `ID`: the ID 0 is out of order");
}

#[test]
fn a_fault_that_leaves_the_card_whole_does_not_hinder_reading() {
    let list = edited(&[(2, "Num of DB Abilities", "5"), (2, "AI Wall", "x")]);
    assert_eq!((check(&list).errors(), cards(&list).len()), (2, 7));
}

#[test]
fn a_row_or_header_of_doubtful_shape_is_refused_with_its_cause() {
    let list = sample("Manalink.csv");
    for (right, wrong, error) in [
        (
            ";First strike,",
            ";\"First strike,",
            "f:2: `White Knight`, column `Rules Text`: the cell does not end",
        ),
        (
            "Gains |n life.;;",
            "Gains;more;and;more",
            "f:8: `Sol'kanar the Swamp King` has more cells",
        ),
        ("\n#", "\n>>>>>>> theirs\n#", "f:10: a merge conflict marker"),
        (";Rules Text;", ";Color;", "f:1: two columns are called `Color`"),
        (";Full Name;", ";Title;", "f:1: the header has no column `Full Name`"),
        ("Legacy Text\n", "Legacy Text,,\n", "f:1: the file has two kinds of separator"),
        (
            "\n#",
            "\n8;Cut;1;Cut;0h;1;7\n#",
            "f:10: this row ends before the column `DB Card Type 2`",
        ),
        (list.split_inclusive('\n').next().unwrap(), "", "f:1: found no header row"),
    ] {
        has_one_error(list.replacen(right, wrong, 1), error);
    }
}

#[test]
fn columns_are_found_by_name() {
    let mut rows = grid(sample("Manalink.csv"));
    rows[0]
        .iter_mut()
        .for_each(|header| *header = header.to_uppercase().replace("ARIFACT", "Artifact"));
    rows.iter_mut().for_each(|row| row.reverse());
    let list = plain_sheet(&rows);
    assert_eq!(
        (cards(&list), check(&list).to_string()),
        (cards(sample("Manalink.csv")), String::new())
    );
}

#[test]
fn through_sources_every_cell_comes_back() {
    let mut rows =
        grid(edited(&[(2, "AI Wall", "n/a"), (3, "Exp Rarity", "00000h"), (4, "Power", "2")]));
    for (row, artist) in
        rows.iter_mut().zip(["Artist", "", "A; B", "stale", "", "", "", "", "", ""])
    {
        row.extend([artist.to_owned(), artist.replace(['A', 'r', 't', 'i', 's'], "")]);
    }
    *rows[0].last_mut().unwrap() = "Note".into();
    let (back, warnings) = from_sources(&to_sources(open(plain_sheet(&rows))), Target::Manalink);
    assert_eq!((grid(back), &*warnings), (rows, ""));
}

#[test]
fn an_edited_source_decides_over_its_kept_columns_only_if_asked_to() {
    let source = to_sources(open(sample("Manalink.csv"))).remove(5);
    let edits = [
        ("name = \"Sol'kanar the Swamp King\"", "name = \"Sol\""),
        ("{2}{U}{B}{R}", "{G}"),
        ("type = \"Legendary Creature - Demon\"", "type = \"Creature - Bear\""),
        ("5/5", "1/*"),
        ("[\"swampwalk\"]", "[\"haste\", \"flying\"]"),
        ("text = \"Swampwalk\"", "text = \"{T}: Rest.\""),
    ];
    let source = edits.iter().fold(source, |source, (old, new)| source.replacen(old, new, 1));
    let (list, warnings) = crate::support::from_edited_source(&source, Target::Manalink);
    assert_eq!(summaries(&cards(&list)), ["Sol: {G}  Creature - Bear  1/*"]);
    let mut rows = grid(&list);
    let headers = [
        "ID",
        "Name",
        "Color",
        "Subtype",
        "Subtype 2",
        "DBA1",
        "DBA2",
        "Rules Text",
        "Effect Text",
    ];
    let cells = headers.map(|header| cell(&mut rows, 2, header).clone());
    assert_eq!(cells, ["6", "Sol", "5", "24", "211", "15", "4", "|T: Rest.", "Gains |n life."]);
    assert!(warnings.contains("`type` of `Sol` no longer fits"), "{warnings}");
    assert_eq!(check(&list).to_string(), "");
}

#[test]
fn a_new_card_gets_the_next_id_and_goes_last() {
    let mut sources = to_sources(open(sample("Manalink.csv")));
    sources.insert(0, "name = 'Orb'\ncost = '2'\ntype = 'Artifact'".into());
    let rows = grid(from_sources(&sources, Target::Manalink).0);
    assert_eq!(rows[9][..2], ["8", "Orb"]);
}

#[test]
fn text_from_another_format_does_not_become_a_formula() {
    let source = "name = 'Sum'\ncost = '2'\ntype = 'Artifact'\ntext = '+1: @home'";
    let (list, _) = from_sources(&[source], Target::Manalink);
    assert!(grid(&list)[1].iter().all(|cell| !cell.starts_with(['=', '+', '-', '@'])));
    let card = &cards(&list)[0];
    assert_eq!((&*card.name, &*card.text), ("Sum", "+1: @home"));
}

#[test]
fn a_card_that_would_change_is_left_out_by_name() {
    for (keys, reason) in [
        ("cost = '{G/W}'\ntype = 'Instant'", "hybrid mana such as {G/W}"),
        ("cost = 'X1R'\ntype = 'Instant'", "{X} takes the place"),
        ("cost = 'XXR'\ntype = 'Instant'", "{X} takes the place"),
        ("cost = '40'\ntype = 'Instant'", "no codes for the cost {40}"),
        ("type = 'Instant'", "it has no cost"),
        ("cost = '1'\ntype = 'Planeswalker'", "no card type for `Planeswalker`"),
        ("cost = '1'\ntype = 'Creature'\npt = '100/1'", "no code for 100/1"),
        ("cost = '1'\ntype = 'Artifact'\npt = '1/1'", "only a creature"),
    ] {
        let (list, warnings) = from_sources(&[format!("name = 'A'\n{keys}")], Target::Manalink);
        assert!(warnings.contains("left out `A`") && warnings.contains(reason), "{warnings}");
        assert_eq!(cards(list), []);
    }
}
