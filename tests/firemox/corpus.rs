//! Six real files, against what the game's own loader read in them.

use std::collections::HashMap;
use std::fs;

use mdbtool::codec::firemox::{Database, Revision};
use mdbtool::report::Report;
use mdbtool::wire::{Role, Shape};
use serde_json::Value;

use crate::common::{self, Scratch, arg};
use crate::support::{differences, each_part};

const FILES: [&str; 6] = ["blank", "test", "norules-mtg", "mtg-50", "mtg", "mtg-revision-b"];

fn path(name: &str, extension: &str) -> std::path::PathBuf {
    common::corpus(&format!("firemox/{name}.{extension}"))
}

fn json_lines(name: &str, extension: &str) -> Vec<Value> {
    let text = fs::read_to_string(path(name, extension)).unwrap();
    serde_json::Deserializer::from_str(&text).into_iter().map(Result::unwrap).collect()
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs MDBTOOL_CORPUS")]
fn every_byte_is_explained_and_every_node_is_where_the_game_found_it() {
    for name in FILES {
        let mut kinds = HashMap::new();
        each_part(&fs::read(path(name, "mdb")).unwrap(), |part| {
            assert_eq!(part.damage, None, "{name}: {}", part.heading);
            let spans: Vec<_> = part.spans.iter().collect();
            assert!(spans.iter().all(|span| span.role != Role::Damage));
            for pair in spans.windows(2).filter(|pair| pair[1].shape == Shape::Tag) {
                let kind = pair[1].symbol.unwrap().to_uppercase().replace('-', "_");
                kinds.insert(pair[1].offset, (kind, pair[0].range().end));
            }
        });
        let lists = [json_lines(name, "nodes.jsonl"), json_lines(name, "rules.json")].concat();
        for node in lists.iter().flat_map(|list| list["nodes"].as_array().unwrap()) {
            let (kind, end) = &kinds[&node[2].as_u64().unwrap()];
            // To the game, an object's modifier includes the flag after it.
            let end = end + u64::from(node[0] == "object-modifier");
            assert!(node[1] == **kind && node[3] == end, "{name}: {node} is {kind} to {end}");
        }
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs MDBTOOL_CORPUS")]
fn the_list_has_the_names_offsets_and_lengths_of_the_index() {
    for name in FILES {
        let listed =
            Scratch::new().run(&["list", arg(&path(name, "mdb")), "--json"]).exits(0).json();
        let place = |card: &Value| ["name", "offset", "length"].map(|field| card[field].clone());
        assert!(
            listed.iter().map(place).eq(json_lines(name, "cards.jsonl").iter().map(place)),
            "{name}"
        );
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs MDBTOOL_CORPUS")]
fn unpacked_sources_build_the_same_bytes() {
    for name in FILES {
        let (scratch, file) = (Scratch::new(), path(name, "mdb"));
        scratch.run(&["unpack", arg(&file), "-o", "out"]).exits(0);
        scratch.run(&["build", "out", "-o", "again.mdb"]).exits(0);
        assert!(scratch.read("again.mdb") == fs::read(&file).unwrap(), "{name}");
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs MDBTOOL_CORPUS")]
fn a_new_power_changes_one_byte() {
    for (name, revision, register) in
        [("mtg-50", Revision::A, 11), ("mtg-revision-b", Revision::B, 29)]
    {
        let (bytes, mut report) = (fs::read(path(name, "mdb")).unwrap(), Report::new());
        let database = Database::decode(name, &bytes, &mut report).unwrap();
        assert_eq!(database.revision(), revision);
        let mut sources = database.to_sources();
        let source = sources.iter_mut().find(|source| source.text.contains("\npt = \"2/")).unwrap();
        source.text = source.text.replace("\npt = \"2/", "\npt = \"9/");
        let sources = sources.iter().map(|source| (&*source.path, &*source.text));
        let built = Database::from_sources(sources, &mut report).unwrap().encode().unwrap();
        let [at] = differences(&bytes, &built)[..] else { panic!("{name}") };
        assert_eq!((bytes[at], built[at]), (2, 9));
        let cards = json_lines(name, "cards.jsonl");
        let card = cards.iter().rfind(|card| card["offset"].as_u64() <= Some(at as u64)).unwrap();
        assert_eq!(card["registers"][register], 2);
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs MDBTOOL_CORPUS")]
fn check_names_the_cards_that_the_game_cannot_load_and_no_other() {
    for name in FILES {
        let cards = json_lines(name, "cards.jsonl");
        let failing: Vec<_> = cards.iter().filter(|card| card["status"] != "ok").collect();
        assert_eq!(failing.len(), if name == "mtg" { 7 } else { 0 });
        let run =
            Scratch::new().run(&["check", arg(&path(name, "mdb"))]).exits(i32::from(name == "mtg"));
        let is_named = |card: &&Value| {
            run.stderr.contains(&format!("error: card `{}`", card["name"].as_str().unwrap()))
        };
        assert_eq!(cards.iter().filter(is_named).collect::<Vec<_>>(), failing);
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs MDBTOOL_CORPUS")]
fn check_warns_of_the_cards_that_cannot_be_cast_or_have_no_type() {
    let findings = Scratch::new().run(&["check", "--json", arg(&path("mtg", "mdb"))]).json();
    let listed = fs::read_to_string(common::corpus("firemox-xml/faults-in-a.tsv")).unwrap();
    for (fault, kind) in [("no way to cast or play\t", "uncastable"), ("no card type\t", "no-type")]
    {
        for card in listed.lines().filter_map(|line| line.strip_prefix(fault)) {
            assert!(findings.iter().any(|it| it["kind"] == kind && it["card"] == card), "{card}");
        }
    }
}
