//! `mdbtool board`

use serde_json::json;

use crate::common::{Run, Scratch, arg, repository};
use crate::scene;

/// A scratch folder with the sample cards built as `cards.mdb`.
pub(crate) fn with_database() -> Scratch {
    let scratch = Scratch::new();
    scratch.run(&["build", arg(&repository("samples/layers/cards")), "-o", "cards.mdb"]).exits(0);
    scratch
}

fn sample(name: &str, flags: &[&str]) -> Run {
    let scene = repository("samples/layers").join(name);
    with_database().run(&[&["board", arg(&scene), "--db", "cards.mdb"], flags].concat()).exits(0)
}

#[test]
fn the_crab_is_boosted_once_everything_is_red() {
    let sizes = |name| {
        let lines = sample(name, &["--json"]).json();
        [&lines[0], &lines[1]]
            .map(|line| format!("{} {}/{}", line["id"], line["power"], line["toughness"]))
    };
    assert_eq!(sizes("initiative.toml"), [r#""ogre" 5/2"#, r#""crab" 2/5"#]);
    assert_eq!(sizes("all-red.toml"), [r#""ogre" 5/2"#, r#""crab" 3/5"#]);
}

#[test]
fn json_stays_json_when_it_is_explained() {
    let run = sample("blood-moon.toml", &["--json", "--explain"])
        .says("waits for Blood Moon, which removes its ability");
    let urborg = json!({
        "id": "urborg", "card": "Urborg, Tomb of Yawgmoth", "name": "Urborg, Tomb of Yawgmoth", "controller": "A",
        "colors": [], "supertypes": ["legendary"], "types": ["land"], "subtypes": ["mountain"],
        "abilities": ["{T}: Add {R}"], "other_abilities": [],
    });
    assert_eq!(run.json()[1], urborg);
}

#[test]
fn a_faulty_scene_exits_1_and_a_missing_one_2() {
    let scratch = with_database();
    scratch.write("scene.toml", scene(&["ogre: Gray Orge"]));
    let run = scratch
        .run(&["board", "scene.toml", "--db", "cards.mdb"])
        .exits(1)
        .says("did you mean `Gray Ogre`?");
    assert_eq!(run.stdout, "");
    scratch.run(&["board", "none.toml", "--db", "cards.mdb"]).exits(2).says("none.toml");
}

#[test]
fn rules_text_is_evaluated_and_an_unread_line_is_a_warning() {
    let scratch = Scratch::new();
    let cards = "Banner\nW W\nEnchantment\nWhite creatures get +1/+1.\n\n\
        Squire\nW\nCreature Human\nSquire bows politely.\n1/2\n\nEnd\n";
    scratch.write("cards.txt", cards);
    scratch.write("scene.toml", scene(&["it: Squire", "banner: Banner"]));
    let run = scratch.run(&["board", "scene.toml", "--db", "cards.txt", "--json"]).exits(0);
    assert!(!run.stderr.contains("`Banner`"));
    assert_eq!(run.says("`Squire bows politely.`").json()[0]["toughness"], 3);
}

/// The 7-*/1+* creature with this text, beside an enchantment with that one.
fn under(creature: &str, enchantment: &str) -> serde_json::Value {
    let scratch = Scratch::new();
    let creature = format!("name = 'Ox'\ntype = 'Creature'\npt = '7-*/1+*'\ntext = {creature:?}");
    scratch.write("cards/ox.toml", creature);
    scratch.write(
        "cards/law.toml",
        format!("name = 'Law'\ntype = 'Enchantment'\ntext = {enchantment:?}"),
    );
    scratch.write("scene.toml", scene(&["it: Ox", "law: Law"]));
    scratch.run(&["board", "scene.toml", "--db", "cards", "--json"]).exits(0).json().remove(0)
}

#[test]
fn only_the_star_of_a_sum_becomes_zero() {
    let ox = under("", "Creatures lose all abilities.");
    assert_eq!([&ox["power"], &ox["toughness"]], [7, 1]);
}

#[test]
fn a_keyword_stands_for_all_its_kinds() {
    for (kind, keyword) in [
        ("Hexproof from black", "hexproof"),
        ("Forestwalk", "landwalk"),
        ("Protection from red", "protection"),
    ] {
        let ox = under(&format!("Flying\n{kind}"), &format!("Creatures lose {keyword}."));
        assert_eq!(ox["abilities"].as_array().unwrap().len(), 1, "{kind}");
        assert_eq!(under(kind, &format!("Creatures with {keyword} get +1/+1."))["power"], 8);
    }
    let ox = under("Forestwalk", "Creatures lose islandwalk.");
    assert_eq!(ox["abilities"].as_array().unwrap().len(), 1);
}

#[test]
fn a_scenes_text_reaches_the_terminal_escaped() {
    let scratch = with_database();
    scratch.write(
        "scene.json",
        r#"[{"id": "\u001b[2J", "card": "Mycosynth Lattice", "controller": "\u001b]0;"}]"#,
    );
    let run = scratch.run(&["board", "scene.json", "--db", "cards.mdb", "--explain"]).exits(0);
    assert!(run.stdout.contains("applies to \\x1b[2J") && !run.stdout.contains('\x1b'));
}
