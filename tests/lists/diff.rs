//! Comparing two inputs.

use std::fs;

use mdbtool::catalog::diff::{Scope, diff};
use mdbtool::catalog::{Format, Target};
use mdbtool::report::Report;
use serde_json::json;

use crate::common::{Scratch, arg, repository};
use crate::support::*;

const NONE: [&str; 0] = [];

fn all(left: impl AsRef<[u8]>, right: impl AsRef<[u8]>) -> Vec<String> {
    differences(open(left), open(right), Scope::All)
}

fn source(name: &str, abilities: &str) -> String {
    format!(
        "name = '{name}'\ncost = '2U'\ntype = 'Creature - Wizard'\npt = '1/1'\nabilities = [{abilities}]"
    )
}

fn mdb(sources: &[String]) -> Vec<u8> {
    from_sources(sources, Target::Mdb).0
}

const PING: &str = "'{T}: deal 1 damage to any target'";

#[test]
fn spelling_does_not_count() {
    let script = "Name:AEther Elf\nManaCost:GU 1\nTypes:Tribal Creature Druid Elf\nPT:1+*/1\n\
        K:Protection from red\nK:Landwalk:Swamp\nOracle:When AEther Elf dies - mill.";
    let json = r#"{"object":"card","name":"Æther Elf","mana_cost":"{1}{G/U}","power":"*+1","toughness":"1",
        "type_line":"Kindred Creature — Elf Druid","keywords":["Swampwalk","Landwalk","Mill","Scry","Protection"],
        "oracle_text":"When this creature dies — mill. (Reminder.)","rarity":"rare"}"#;
    assert_eq!(all(script, json), NONE);
}

#[test]
fn only_the_real_difference_shows_between_formats() {
    let (forge, scryfall) = (sample("cards.txt"), sample("scryfall.json"));
    let shared = differences(open(&forge), open(&scryfall), Scope::Shared);
    assert_eq!(shared, ["Giant Spider toughness: 3 -> 4"]);
    let all = all(forge, scryfall);
    assert_eq!(
        (all.len(), &*all[0], &*all[7]),
        (8, "Llanowar Elves name: Llanowar Elves -> -", "Fire name: - -> Fire")
    );
}

#[test]
fn no_conversion_shows_a_difference_that_it_did_not_name() {
    let land =
        "Treetop Village\nG\nLand Gizmo\nno text\nCantrip\n\n".to_owned() + &sample("cards.txt");
    let sample_mdb = fs::read(repository("samples/db03a-50cards.mdb")).unwrap();
    let lists = ["Manalink.csv", "scryfall.json", "scripts/serra_angel.txt"].map(sample);
    for list in lists.into_iter().chain([land]).map(String::into_bytes).chain([sample_mdb]) {
        for target in [Target::Mdb, Target::Forge, Target::Manalink] {
            let (converted, warnings) = to_file(vec![open(&list)], target);
            for difference in all(&list, converted) {
                let name = difference.split(" name: ").next().unwrap();
                assert!(
                    warnings.contains(&format!("left out `{name}`")),
                    "{target:?}: {difference}"
                );
            }
        }
    }
}

#[test]
fn what_only_one_format_holds_shows_between_two_of_its_files() {
    let mut rows = grid(sample("Manalink.csv"));
    *cell(&mut rows, 2, "AI Base Value") = "60".into();
    *cell(&mut rows, 2, "Exp Rarity") = "00111h".into();
    assert_eq!(
        all(sample("Manalink.csv"), plain_sheet(&rows)),
        ["White Knight manalink.ai_base_value: 55 -> 60"]
    );
    let list = sample("cards.txt");
    let expected = "Lightning Bolt forge.lines: spDamageTgtCP:3 -> spDamageTgtCP:4";
    assert_eq!(all(&list, list.replace("CP:3", "CP:4")), [expected]);
}

#[test]
fn between_two_mdb_files_it_goes_down_to_the_leaf() {
    let left = mdb(&[source("A", ""), source("B", PING)]);
    let right = mdb(&[source("A", "").replace("1/1", "2/1"), source("B", &PING.replace('1', "3"))]);
    let found = diff(open(&left), open(&right), Scope::All, &mut Report::new()).unwrap();
    assert_eq!((found.len(), &*found[0].field), (2, "power"));
    assert!(found[1].field.starts_with("capacities[0].effects[0]."), "{}", found[1].field);
    let changed: Vec<_> =
        (0..left.len()).filter(|&at| left[at] != right[at]).map(|at| at as u64).collect();
    assert_eq!(found[0].left.offset, Some(changed[0]));
    assert!(found[1].right.offset.is_some_and(|offset| (offset..offset + 4).contains(&changed[1])));
}

#[test]
fn a_new_capacity_or_a_moved_card_is_one_difference() {
    let [a, b, c] = ["A", "B", "C"].map(|name| source(name, PING));
    let left = mdb(&[a.clone(), b.clone(), c.clone()]);
    let grown = source("A", &format!("'{{T}}: add {{U}}', {PING}"));
    assert_eq!(
        all(&left, mdb(&[grown, b.clone(), c.clone()])),
        ["A capacities[0]: - -> {T}: add {U}"]
    );
    assert_eq!(all(&left, mdb(&[b, c, a])), ["A position: 1 -> 3"]);
}

fn any_changed_byte_shows(format: Format, bytes: &[u8], step: usize) {
    assert_eq!(all(bytes, bytes), NONE);
    for at in (0..bytes.len()).step_by(step) {
        let mut changed = bytes.to_vec();
        changed[at] ^= 1 << (at % 8);
        assert_ne!(differences(open(bytes), open_as(format, changed), Scope::All), NONE, "at {at}");
    }
}

#[test]
fn any_changed_byte_of_an_mdb_shows() {
    any_changed_byte_shows(Format::Mdb03, &mdb(&[source("Aa", PING), source("Aa", "")]), 1);
}

fn firemox_sample() -> Vec<u8> {
    let scratch = Scratch::new();
    scratch.run(&["build", arg(&repository("samples/firemox/small")), "-o", "out.mdb"]).exits(0);
    scratch.read("out.mdb")
}

#[test]
fn any_changed_byte_of_a_firemox_file_shows() {
    any_changed_byte_shows(Format::Firemox, &firemox_sample(), 3);
}

#[test]
fn the_offsets_of_an_index_only_follow_a_card_that_is_gone() {
    let scratch = Scratch::new();
    let whole = firemox_sample();
    let mut sources = to_sources(open(&whole));
    let name = cards(&whole).remove(0).name;
    sources.retain(|source| !source.contains(&format!("name = \"{name}\"")));
    for (index, source) in sources.iter().enumerate() {
        scratch.write(&format!("less/{index:03}-rules.toml"), source);
    }
    scratch.run(&["build", "less", "-o", "less.mdb"]).exits(0);
    assert_eq!(all(&whole, scratch.read("less.mdb")), [format!("{name} name: {name} -> -")]);
}

#[test]
fn the_command_exits_1_on_differences_and_writes_json() {
    let scratch = Scratch::new();
    scratch.write("a.txt", sample("cards.txt")).write("b.json", sample("scryfall.json"));
    assert_eq!(scratch.run(&["diff", "a.txt", "a.txt"]).exits(0).stdout, "");
    assert_eq!(
        scratch.run(&["diff", "a.txt", "b.json", "--shared", "--json"]).exits(1).json(),
        [json!({"card": "Giant Spider", "field": "toughness", "left": "3", "right": "4"})]
    );
    scratch.run(&["diff", "a.txt", "missing"]).exits(2);
}

#[test]
fn a_misspelt_field_to_ignore_is_named() {
    let scratch = Scratch::new();
    scratch.write("a.toml", source("Seer", "") + "\ntext = 'One.'");
    scratch.write("b.toml", source("Seer", "") + "\ntext = 'Other.'");
    let run = |field| scratch.run(&["diff", "a.toml", "b.toml", "--ignore", field]);
    for misspelt in ["text", "oracle_txet"] {
        run(misspelt).exits(1).says("did you mean `oracle_text`?");
    }
    assert!(!run("power").exits(1).stderr.contains("warning"));
    assert_eq!(run("oracle_text").exits(0).stderr, "");
}
