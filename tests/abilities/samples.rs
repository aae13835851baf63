//! The fifty sample cards, and the database that is built from them.

use std::fs;

use mdbtool::card::{Card, CardType, Color, ManaSymbol};
use mdbtool::catalog::{Input, Options};
use mdbtool::report::Report;

use crate::common::{Scratch, arg, repository};

const SOURCES: &str = "samples/cards";
const DATABASE: &str = "samples/db03a-50cards.mdb";

fn cards(path: &str) -> Vec<Card> {
    let mut report = Report::new();
    let entries =
        Input::open(repository(path), &Options::default()).unwrap().entries(&mut report).unwrap();
    assert_eq!(report.to_string(), "");
    entries.into_iter().map(|entry| entry.card).collect()
}

#[test]
fn the_database_is_what_its_sources_build() {
    let scratch = Scratch::new();
    let run = scratch.run(&["build", arg(&repository(SOURCES)), "-o", "out.mdb"]).exits(0);
    assert!(!run.stderr.contains("warning"), "{}", run.stderr);
    let is_current = scratch.read("out.mdb") == fs::read(repository(DATABASE)).unwrap();
    assert!(is_current, "run `mdbtool build {SOURCES} -o {DATABASE}`");
    assert_eq!(cards(DATABASE), cards(SOURCES));
}

#[test]
fn the_sample_shows_every_side_of_the_format() {
    let cards = cards(DATABASE);
    let count = |test: &dyn Fn(&Card) -> bool| cards.iter().filter(|card| test(card)).count();
    assert_eq!(cards.len(), 50);
    assert!(count(&|card| !card.abilities.is_empty()) >= 30);
    assert!(Color::ALL.iter().all(|&color| count(&|card| card.colors == color.into()) >= 5));
    for card_type in [
        CardType::Land,
        CardType::Artifact,
        CardType::Enchantment,
        CardType::Instant,
        CardType::Sorcery,
    ] {
        assert!(count(&|card| card.is(card_type)) > 0, "{card_type}");
    }
    assert!(count(&|card| card.cost.symbols().contains(&ManaSymbol::X)) > 0);
    assert!(count(&|card| card.colors.len() > 1) > 0);
    assert!(count(&|card| !card.name.is_ascii()) > 0);
    let sorcerer = cards.iter().find(|card| card.name == "Prodigal Sorcerer").unwrap();
    assert_eq!(sorcerer.abilities[0].to_string(), "{T}: deal 1 damage to any target");
}

#[test]
fn the_samples_that_have_no_script_build_from_text_too() {
    let samples = cards(SOURCES);
    for (name, text) in [
        ("Black Lotus", "{T}, Sacrifice this artifact: Add three mana of any one color."),
        ("Control Magic", "Enchant creature\nYou control enchanted creature."),
        ("Dark Ritual", "Add {B}{B}{B}."),
        ("Disenchant", "Destroy target artifact or enchantment."),
        ("Jayemdae Tome", "{4}, {T}: Draw a card."),
        ("Plains", "({T}: Add {W}.)"),
    ] {
        let mut card = samples.iter().find(|card| card.name == name).unwrap().clone();
        card.text = text.to_owned();
        assert_eq!(card.read_text().read, card.abilities);
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs MDBTOOL_CORPUS")]
fn the_printed_text_of_each_sample_says_what_its_source_does() {
    let samples = cards(SOURCES);
    let is_sample = |script: &str| {
        let name = script.lines().find_map(|line| line.strip_prefix("Name:"));
        samples.iter().any(|card| Some(&*card.name) == name)
    };
    let scripts = crate::scripts::scripts(is_sample);
    assert!(scripts.len() >= 44, "{}", scripts.len());
    for (_, entry) in scripts {
        let sample = samples.iter().find(|card| card.name == entry.card.name).unwrap();
        let abilities = entry.abilities();
        let says_all = sample.abilities.iter().all(|ability| abilities.read.contains(ability));
        assert!(says_all && abilities.unread.is_empty(), "{}: {abilities:?}", sample.name);
    }
}
