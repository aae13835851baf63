//! `set` changes only what it reports, and `find` finds whatever `dump --json` prints.

use std::collections::BTreeMap;
use std::fs;

use mdbtool::catalog::{Input, Options};
use mdbtool::inspect::{Assignment, Search, Term, side_effects, write_json};
use mdbtool::wire::{Atlas, Part, Role};
use proptest::prelude::*;
use serde_json::Value;

use crate::common::{Scratch, arg, corpus, repository, seeded};
use crate::{SAMPLE, with_samples};

const FIREMOX: &str = "samples/firemox/small.mdb";

fn explained(bytes: Vec<u8>) -> Box<dyn Atlas> {
    Input::from_bytes("f.mdb", bytes, &Options::default()).unwrap().atlas().unwrap()
}

/// The lines that `dump --json` prints for one part.
fn lines(file: &dyn Atlas, index: usize) -> Vec<Value> {
    let (mut part, mut json) = (Part::default().for_leaves(), Vec::new());
    file.explain(index, &mut part);
    write_json(&part, .., &mut json);
    serde_json::Deserializer::from_slice(&json).into_iter().map(Result::unwrap).collect()
}

fn values(file: &dyn Atlas) -> BTreeMap<String, Value> {
    let all = (0..file.headings().len()).flat_map(|index| lines(file, index));
    all.map(|line| (line["path"].as_str().unwrap().to_owned(), line["value"].clone())).collect()
}

fn typed(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_other_field_keeps_its_value_or_is_reported(
        sample in prop::sample::select(&[SAMPLE, FIREMOX][..]),
        part: prop::sample::Index,
        leaf: prop::sample::Index,
        value in "[0-9]|[12][0-9]|[a-z]{0,6}",
    ) {
        let before = explained(fs::read(repository(sample)).unwrap());
        let part = part.index(before.headings().len());
        let path = typed(&leaf.get(&lines(&*before, part))["path"]);
        let Ok(assignment) = Assignment::new(&*before, &[part], &path, &value) else { return Ok(()) };
        let Ok(bytes) = before.edited(std::slice::from_ref(&assignment.edit)) else { return Ok(()) };
        let after = explained(bytes);
        let Ok(effects) = side_effects(&*before, &*after, &[assignment]) else { return Ok(()) };
        let (old, new) = (values(&*before), values(&*after));
        // A new name sorts the index anew.
        let is_sorted = |other: &str| path.starts_with("index[") && other.starts_with("index[");
        for other in old.keys().chain(new.keys()).filter(|it| **it != path && !is_sorted(it)) {
            let effect = effects.iter().find(|effect| effect.path == *other);
            match (old.get(other), new.get(other)) {
                (Some(old), Some(new)) if old == new => {}
                (Some(old), Some(new)) => {
                    let role = effect.map(|effect| effect.role);
                    let are_zeros = [old, new].iter().all(|it| typed(it).bytes().all(|it| it == b'0'));
                    let is_padding = role == Some(Role::Spare) && are_zeros;
                    prop_assert!(is_padding || matches!(role, Some(Role::Offset | Role::Count)), "{other}");
                }
                _ => prop_assert!(effect.is_some(), "{other}"),
            }
        }
    }
}

#[test]
fn padding_that_makes_room_for_other_operands_is_listed() {
    let (scratch, sample) = (Scratch::new(), repository(SAMPLE));
    let action = "cards[11].capacities[0].effects[0]";
    let run =
        scratch.run(&["set", arg(&sample), &format!("{action}.id=pay life"), "-o", "out.mdb"]);
    let [old, new] = [13, 11].map(|length| vec!["00"; length].join(" "));
    assert!(run.exits(0).stdout.contains(&format!("{action}.spare: {old} -> {new}\n")));
}

#[test]
fn a_change_that_shifts_later_fields_is_refused() {
    let scratch = with_samples();
    let change = "cards[0].abilities[1].priority=hidden";
    let run = scratch.run(&["set", FIREMOX, change, "-o", "out.mdb"]).exits(1);
    run.says("cards[0].abilities[1].play_as_spell would go from auto to true");
    assert!(!scratch.path("out.mdb").exists());
}

#[test]
fn offsets_and_fields_that_come_and_go_are_reported() {
    let scratch = with_samples();
    let set = |change| scratch.run(&["set", FIREMOX, change, "--in-place"]).exits(0).stdout;
    assert_eq!(set("cards[5].credits=Me"), "cards[5].credits: \"\" -> \"Me\"\nand 2 offsets\n");
    let run = scratch.run(&[
        "set",
        SAMPLE,
        "cards[24].capacities[0].effects[0].id=add mana",
        "--in-place",
    ]);
    let changes = run.exits(0).stdout;
    assert!(changes.contains(".to: any target -> (absent)\n"), "{changes}");
    assert!(changes.contains(": (absent) -> "), "{changes}");
}

#[test]
fn only_a_string_can_be_empty() {
    let scratch = with_samples();
    for (file, change) in [(SAMPLE, "cards[37].power="), (FIREMOX, "cards[1].registers.power= ")] {
        scratch
            .run(&["set", file, change, "--in-place"])
            .exits(1)
            .says("only a string can be empty");
    }
    for (change, expected) in
        [("header.author=", ""), ("header.author=Me", "Me"), ("header.author=\"\"", "")]
    {
        scratch.run(&["set", FIREMOX, change, "--in-place"]).exits(0);
        assert_eq!(values(&*explained(scratch.read(FIREMOX)))["header.author"], expected);
    }
}

fn finds_every_leaf(bytes: Vec<u8>) {
    let (file, mut part) = (explained(bytes), Part::detailed().for_leaves());
    for index in 0..file.headings().len() {
        file.explain(index, &mut part);
        // Each search takes the whole part, so a long one is only sampled.
        let lines = lines(&*file, index);
        for line in lines.iter().step_by(1 + lines.len() / 100) {
            for value in [&line["value"], &line["symbol"]].into_iter().filter(|it| !it.is_null()) {
                let term = format!("{}={}", typed(&line["path"]), typed(value));
                let found = Search::new([Term::new(&term)], &*file).matches(&part);
                assert!(found.iter().any(|it| line["offset"] == it.offset()), "{term}");
            }
        }
    }
}

#[test]
fn find_finds_every_value_that_the_dump_prints() {
    for sample in [SAMPLE, FIREMOX] {
        finds_every_leaf(fs::read(repository(sample)).unwrap());
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs MDBTOOL_CORPUS")]
fn find_finds_the_values_of_a_real_file() {
    finds_every_leaf(fs::read(corpus("firemox/mtg-50.mdb")).unwrap());
}
