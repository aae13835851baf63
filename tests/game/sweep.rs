//! Every kind of card that is built from Forge's scripts, played to see that the game survives it.

use std::collections::{BTreeMap, HashSet};

use serde_json::Value;

use crate::common::{Scratch, arg};
use crate::played::{build_whole_cards, database, failures, unpack_scripts};

/// Casts the card on an empty board. Then fills both boards, casts it in each way, plays its abilities, and provokes its triggers.
const SCENARIO: &str = include_str!("scenarios/sweep.txt");

/// Starting a game and passing its turns takes longer than playing a card.
const CARDS_PER_GAME: usize = 3;

fn scenario(cards: &[&String]) -> String {
    let names = Vec::from_iter(cards.iter().map(|name| name.as_str()));
    let mut scenario = format!("== {}\n", names.join(" + "));
    for line in SCENARIO.lines() {
        let names = if line.contains('~') { &names[..] } else { &names[..1] };
        scenario.extend(names.iter().map(|name| line.replace('~', name) + "\n"));
    }
    scenario
}

#[test]
#[ignore = "takes a quarter of an hour, and needs MDBTOOL_FIREMOX and MDBTOOL_CORPUS"]
#[allow(clippy::print_stdout)]
fn no_built_card_makes_the_game_throw_or_hang() {
    let scratch = Scratch::new();
    unpack_scripts(&scratch);
    let built = build_whole_cards(&scratch, &["scripts"]);
    let list = |file: &str| scratch.run(&["list", file, "--json", "--abilities"]).json();
    let name = |card: &Value| card["name"].as_str().unwrap().to_owned();
    let old: HashSet<_> = list(arg(&database())).iter().map(name).collect();
    let new =
        Vec::from_iter(list(arg(&built)).into_iter().filter(|card| !old.contains(&name(card))));

    // One card stands for all that have a sentence or a keyword.
    let mut chosen = BTreeMap::new();
    for card in &new {
        let parts =
            ["abilities", "keywords"].into_iter().flat_map(|key| card[key].as_array().unwrap());
        for part in parts {
            chosen.entry(part.to_string()).or_insert_with(|| name(card));
        }
    }
    let cards = Vec::from_iter(chosen.values().collect::<std::collections::BTreeSet<_>>());
    println!(
        "{} cards built; {} sentences and keywords, on {} cards",
        new.len(),
        chosen.len(),
        cards.len()
    );
    scratch.write("sweep.txt", cards.chunks(CARDS_PER_GAME).map(scenario).collect::<String>());
    let failures = failures(&built, &[scratch.path("sweep.txt")]);
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
