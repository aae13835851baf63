//! Boards whose results come from the rules, from rulings and from other engines' tests.

use std::collections::BTreeSet;
use std::fs;

use serde_json::Value;

use crate::command::with_database;
use crate::common::{Scratch, arg, corpus};

fn load(name: &str) -> Value {
    serde_json::from_slice(&fs::read(corpus(name)).unwrap()).unwrap()
}

fn words(list: &Value) -> BTreeSet<String> {
    list.as_array().unwrap().iter().map(|word| word.as_str().unwrap().to_lowercase()).collect()
}

fn meets(line: &Value, key: &str, expected: &Value) -> bool {
    match key.split_once('_') {
        Some((key, "include")) => words(&line[key]).is_superset(&words(expected)),
        Some((key, "exclude")) => words(&line[key]).is_disjoint(&words(expected)),
        _ if expected.is_array() => words(&line[key]) == words(expected),
        _ => line[key] == *expected,
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs MDBTOOL_CORPUS")]
fn every_case_passes_from_a_built_file() {
    let (scratch, cases) = (with_database(), load("layers/cases.json"));
    assert!(cases.as_array().unwrap().len() >= 30);
    for case in cases.as_array().unwrap() {
        scratch.write("scene.json", case.to_string());
        let run = scratch.run(&["board", "scene.json", "--db", "cards.mdb", "--json"]).exits(0);
        assert_eq!(run.stderr, "");
        let lines = run.json();
        for (id, expected) in case["expect"].as_object().unwrap() {
            let line = lines.iter().find(|line| line["id"] == **id).unwrap();
            for (key, expected) in expected.as_object().unwrap() {
                assert!(
                    meets(line, key, expected),
                    "{}: {key} should be {expected} in {line}",
                    case["id"]
                );
            }
        }
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs MDBTOOL_CORPUS")]
fn our_cards_have_the_printed_values_of_the_cases() {
    let ours = with_database().run(&["list", "cards.mdb", "--json"]).json();
    let theirs = load("layers/cards.json");
    assert_eq!(ours.len(), theirs["cards"].as_array().unwrap().len());
    for card in theirs["cards"].as_array().unwrap() {
        let our = ours.iter().find(|our| our["name"] == card["name"]).unwrap();
        let types: BTreeSet<_> =
            ["supertypes", "types", "subtypes"].iter().flat_map(|key| words(&card[key])).collect();
        let our_types = our["type_line"].as_str().unwrap().split(' ').filter(|word| *word != "—");
        assert_eq!(our_types.map(str::to_lowercase).collect::<BTreeSet<_>>(), types);
        assert_eq!(
            our["mana_cost"],
            card["cost"].as_str().unwrap().replace("{W/U}{W/U}", "{W}{U}")
        );
        assert_eq!(words(&our["keywords"]), words(&card["keywords"]));
        for key in ["power", "toughness"] {
            assert_eq!(
                our[key].to_string().trim_matches('"'),
                card[key].to_string().trim_matches('"')
            );
        }
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs MDBTOOL_CORPUS")]
fn a_firemox_database_gives_printed_values() {
    let scratch = Scratch::new();
    scratch.write("scene.toml", crate::scene(&["it: Air Elemental", "crusade: Crusade"]));
    let run =
        scratch.run(&["board", "scene.toml", "--db", arg(&corpus("firemox/mtg.mdb")), "--json"]);
    assert_eq!(run.exits(0).json()[0]["power"], 4);
}
