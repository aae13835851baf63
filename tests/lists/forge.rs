//! Forge's cards.txt.

use mdbtool::catalog::{Target, Unfit};

use crate::support::*;

const BEARS: &str = "Grizzly Bears\n1 G\nCreature Bear\nno text\n2/2\n";

fn text(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap()
}

#[test]
fn costs_types_and_sizes_are_read() {
    let list = "A\nX UG 2/W\nInstant - Arcane\n \n\n B\t\n0\nLand Creature Forest\nx\\r\\ny\n-1/3 \nB is green.";
    let cards = cards(list);
    assert_eq!(
        summaries(&cards),
        ["A: {X}{G/U}{2/W}  Instant - Arcane", "B: {0}  Land Creature - Forest  -1/3"]
    );
    assert_eq!((&*cards[1].text, cards[1].colors.to_string()), ("x\ny", "green".to_owned()));
}

#[test]
fn keyword_lines_become_keywords_and_abilities_but_scripts_do_not() {
    let lines = "First Strike\nThis creature cannot block\nThis creature can block as though it had flying.\n\
        Cycling:2\nProtection from Goblins\nSVar:X:3\nspDestroyTgt:Creature\ntap: Destroy target Djinn.\n\
        tap: add 1\nTap: add GG\n";
    let card = &cards(format!("{BEARS}{lines}"))[0];
    assert_eq!(
        words(&card.keywords),
        "First strike, Can't block, Reach, Cycling, Protection from Goblins"
    );
    assert_eq!(words(&card.abilities), "{T}: add {C}, {T}: add {G}{G}");
}

#[test]
fn each_fault_is_one_error_at_its_line() {
    for (faulty, error) in [
        ("Terror\n1 B\nInstant\n\n", "f:4: `Terror` has no text line"),
        ("Ape\n1 G\nCreature Ape\n2/2\nTrample\n\n", "f:4: `Ape` has no text line"),
        ("Ape\n1 G\nCreature Ape\nno text\n\n", "f:5: the creature `Ape` has no P/T line"),
        ("Ape\n1 G\nCreature Ape\nno text\nTrample\n\n", "f:5: the creature `Ape` has no P/T line"),
        ("Ape\n1 G\nCreature Ape\nno text\n*/*\n\n", "f:5: `Ape`: Forge cannot read the P/T */*"),
        ("Ape\n1 G\nCreature Ape\nno text\n2/two\n\n", "f:5: `Ape`: `two` is not a power"),
        ("Ape\nCreature Ape\nno text\n2/2\n\n", "f:2: `Ape` has no cost line"),
        ("1 G\nCreature Ape\nno text\n2/2\n\n", "f:1: a card has no name line"),
        ("Terror\n1 B\nno text\n\n", "f:3: `Terror` has no type line"),
        ("Terror\n1 Q\nInstant\nno text\n\n", "f:2: `Terror`: `Q` is not a mana symbol"),
        (
            "Terror\n1 B\nInstnt\nno text\n\n",
            "f:3: `Terror`: `Instnt` is not a card type (did you mean `Instant`?)",
        ),
        ("Terror\n1 B\nInstant\nno text\n", "f:5: the blank line after `Terror` is missing"),
        (
            "Terror\n1 B\nInstant\nno text\n\n\n",
            "f:6: a blank line stands where a card should start",
        ),
        (">>>>>>> .r394\n", "f:1: a merge conflict marker"),
        ("// creatures\n", "f:1: this line belongs to no card"),
        (&format!("{BEARS}\n"), "f:7: `Grizzly Bears` is in the file twice: the first is at f:1"),
    ] {
        let list = format!("{faulty}{BEARS}\nEnd\n");
        has_one_error(&list, error);
        assert_eq!(read(open(&list)).0.last().unwrap().name, "Grizzly Bears", "{list}");
    }
}

#[test]
fn what_is_only_odd_is_a_warning() {
    for (list, warning) in [
        (BEARS.to_owned(), "f:5: the file does not end with a line `End`"),
        (format!("{BEARS}\nEnd\n{BEARS}"), "f:8: everything after `End` is ignored"),
        (format!("{BEARS}Flyign\n\nEnd"), "f:6: unknown keyword `Flyign` (did you mean `flying`?)"),
        (BEARS.replace("1 G", "2G") + "\nEnd", "f:2: `Grizzly Bears`: read `2G` as part of {2}{G}"),
    ] {
        let report = check(list);
        assert!(report.to_string().starts_with(warning) && !report.has_errors(), "{report}");
    }
}

#[test]
fn through_sources_every_line_comes_back() {
    let list =
        sample("cards.txt").replace("Persist", "SVar:A:1\nSoulshift:4\npersist\nSoulshift:4");
    let (back, warnings) = from_sources(&to_sources(open(&list)), Target::Forge);
    assert_eq!((text(back), &*warnings), (list, ""));
}

#[test]
fn an_edited_source_decides_over_its_kept_lines_only_if_asked_to() {
    let source =
        to_sources(open(format!("{BEARS}SVar:A:1\nThis creature cannot block\n\nEnd\n"))).remove(0);
    let edited = source.replace("[\"can't block\"]", "[\"haste\"]").replace("2/2", "3/3");
    let (list, warnings) = crate::support::from_edited_source(&edited, Target::Forge);
    assert_eq!(
        text(list),
        "Grizzly Bears\n1 G\nCreature Bear\nno text\n3/3\nHaste\nSVar:A:1\n\nEnd\n"
    );
    assert!(warnings.contains("this line says what the card does not"), "{warnings}");
}

#[test]
fn colours_apart_from_the_cost_are_written_as_lines() {
    let source = "name = 'Ghostfire'\ncost = '2R'\ncolors = []\ntype = 'Instant'";
    let (list, _) = from_sources(&[source], Target::Forge);
    assert_eq!(text(list), "Ghostfire\n2 R\nInstant\nno text\nCARDNAME is colorless.\n\nEnd\n");
}

#[test]
fn a_star_stops_the_conversion_by_name() {
    let (output, report) =
        try_convert(vec![open(sample("scryfall.json"))], Target::Forge, Unfit::Refuse);
    assert_eq!((output, report.errors()), (None, 1));
    assert!(report.to_string().contains("`Nightmare` does not fit"), "{report}");
}

#[test]
fn an_mdb_gets_the_keywords_and_mana_and_names_the_rest() {
    let (mdb, warnings) = to_file(vec![open(sample("cards.txt"))], Target::Mdb);
    let cards = cards(mdb);
    assert_eq!(words(&cards[0].keywords), "Flying, Vigilance");
    assert_eq!(words(&cards[1].abilities), "{T}: add {G}");
    for loss in
        ["left out `Kitchen Finks`", "left out `Lightning Bolt`: cannot read `spDamageTgtCP:3`"]
    {
        assert!(warnings.contains(loss), "{warnings}");
    }
}
