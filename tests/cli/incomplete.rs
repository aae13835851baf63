//! What is not read, or cannot be stored, stops a command. No warning excuses it.

use std::fs;

use crate::common::{Scratch, arg, repository};

const OX: &str = "Name:Ox\nManaCost:2 G\nTypes:Creature Ox\nPT:3/3\nOracle:\n";
const SHEET: &str = "Name,Mana Cost,Type,Rules Text,P/T\nOx,2G,Creature - Ox,,3/3\n";

fn names(scratch: &Scratch, input: &str) -> Vec<String> {
    let cards = scratch.run(&["list", input, "--json"]).exits(0).json();
    cards.iter().map(|card| card["name"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn a_stray_byte_does_not_garble_a_list_in_utf8() {
    let scratch = Scratch::new();
    let sheet = format!("{SHEET}Juzám,2BB,Creature - Djinn,,5/5\nElk,G,Creature - Elk,");
    scratch.write("set.csv", [sheet.as_bytes(), b"\x97,1/1\n"].concat());
    let list = "Juzám\n2 B B\nCreature Djinn\nno text\n5/5\n\nElk\nG\nSorcery\nIt";
    scratch.write("cards.txt", [list.as_bytes(), b"\x92s big.\n\nEnd\n"].concat());
    for (file, line) in [("set.csv", "set.csv:4"), ("cards.txt", "cards.txt:10")] {
        let run =
            scratch.run(&["list", file]).exits(1).says(line).says("`Juzám` would be `JuzÃ¡m`");
        assert!(!run.stdout.contains("Juz"));
        scratch.run(&["list", file, "--encoding", "windows-1252"]).exits(0);
    }
    scratch.write("old.csv", [SHEET.as_bytes(), b"Juz\xe1m,2BB,Creature - Djinn,,5/5\n"].concat());
    assert_eq!(names(&scratch, "old.csv"), ["Ox", "Juzám"]);
}

#[test]
fn a_script_with_a_line_that_is_not_read_is_unfit() {
    for fault in ["Oracle:Draw a card.\nThen discard a card.\n", "Oracel:Draw a card.\n"] {
        let scratch = Scratch::new();
        scratch.write("set/ox.txt", OX);
        scratch.write("set/peek.txt", format!("Name:Peek\nManaCost:U\nTypes:Instant\n{fault}"));
        for (target, out) in [("mdb", "out.mdb"), ("csv", "out.csv"), ("toml", "out")] {
            let convert = ["convert", "set", "--to", target, "-o", out, "--force"];
            let run = |flags: &[&str]| scratch.run(&[&convert[..], flags].concat());
            run(&[]).exits(1).says("peek.txt").says("--keep-partial");
            assert!(!scratch.path(out).exists());
            run(&["--skip-unfit"]).exits(0).says("left out `Peek`").says("1 card whole, 1 unfit");
            assert_eq!(names(&scratch, out), ["Ox"]);
            run(&["--keep-partial"]).exits(0);
            assert_eq!(names(&scratch, out), ["Ox", "Peek"]);
        }
    }
}

#[test]
fn a_front_that_is_a_copy_is_read_or_stops_the_conversion() {
    let scratch = Scratch::new();
    let back = "ALTERNATE\nName:Cart\nManaCost:W\nTypes:Instant\nOracle:Draw a card.\n";
    scratch.write("set/ox_cart.txt", format!("CopyFaceFrom:Ox\nAlternateMode:Split\n{back}"));
    let convert = ["convert", "set", "--to", "csv", "-o", "out.csv"];
    scratch.run(&convert).exits(1).says("whose front is `Ox`");
    scratch.write("set/ox.txt", OX);
    let run = scratch.run(&convert).exits(0);
    assert!(!run.stderr.contains("repeated"), "{}", run.stderr);
    let cards = scratch.run(&["list", "out.csv", "--json"]).json();
    assert_eq!((cards.len(), &cards[1]["card_faces"][1]["name"]), (2, &"Cart".into()));
}

#[test]
fn a_file_of_cards_that_a_folder_cannot_read_stops_a_build() {
    let scratch = Scratch::new();
    scratch.write("set/ox.txt", OX).write("set/todo.txt", "More cows.\n");
    scratch.run(&["build", "set", "-o", "out.mdb"]).exits(0);
    let utf16 = OX.replace("Name:Ox", "Name:Yak");
    scratch.write("set/yak.txt", Vec::from_iter(utf16.encode_utf16().flat_map(u16::to_le_bytes)));
    scratch.run(&["build", "set", "-o", "out.mdb"]).exits(1).says("UTF-16");
    scratch.run(&["build", "set", "-o", "out.mdb", "--skip-unfit"]).exits(0);
}

#[test]
fn a_row_with_only_a_name_is_a_title_only_if_it_looks_like_one() {
    let scratch = Scratch::new();
    let build = ["build", "set.csv", "-o", "out.mdb"];
    scratch
        .write("set.csv", format!("{SHEET}WHITE COMMONS\nSorceries (3),,\nHerds:\n--- Farm ---\n"));
    scratch.run(&build).exits(0);
    scratch.write("set.csv", format!("{SHEET}White Knight,,,,\n"));
    scratch.run(&build).exits(1).says("`White Knight`, which has no type").says("set.csv:3");
}

#[test]
fn a_card_of_a_sheet_without_a_column_says_which() {
    let scratch = Scratch::new();
    scratch.write("set.csv", "Name,Type,P/T\nOx,Creature - Ox,3/3\n");
    let run = scratch.run(&["build", "set.csv", "-o", "out.mdb"]).exits(1);
    assert!(!run.stderr.contains("cannot read"), "{}", run.stderr);
    run.says("its sheet has no column `Mana Cost` or `Rules Text`");
}

#[test]
fn colours_that_cannot_be_read_make_a_card_unfit() {
    let scratch = Scratch::new();
    scratch.write("set.csv", "Name,Cost,Type,Text,Color\nZap,R,Instant,Draw a card.,blakc\n");
    let card = r#"{"name":"Zap","type_line":"Instant","mana_cost":"{R}","colors":["Q"]}"#;
    scratch.write("set.json", card);
    for file in ["set.csv", "set.json"] {
        scratch.run(&["convert", file, "--to", "toml", "-o", "out"]).exits(1).says("`Zap`");
    }
}

#[test]
fn two_real_cards_of_one_name_stop_a_conversion() {
    let scratch = Scratch::new();
    let card = |cost| format!(r#"{{"name":"Zap","type_line":"Instant","mana_cost":"{cost}"}}"#);
    scratch.write("set.json", card("{R}") + &card("{U}"));
    scratch.run(&["convert", "set.json", "--to", "csv", "-o", "out.csv"]).exits(1).says("rename");
}

#[test]
fn a_kept_value_that_the_card_contradicts_stops_a_conversion() {
    let ox =
        "name = \"Ox\"\ncost = \"G\"\ntype = \"Creature\"\npt = \"1/1\"\ntext = \"Vigilance\"\n";
    let scratch = Scratch::new();
    scratch.write("a.toml", format!("{ox}[manalink]\nrules_text = \"Flying\"\n"));
    scratch.write("b.toml", format!("{ox}[forge]\nlines = [\"Flying\"]\n"));
    scratch.write("c.toml", format!("{ox}[firemox]\nregisters = \"power: 4\"\n"));
    let base = repository("samples/firemox/small.mdb");
    for command in [
        &["convert", "a.toml", "--to", "manalink", "-o", "a.csv"][..],
        &["convert", "b.toml", "--to", "forge", "-o", "b.txt"],
        &["build", "c.toml", "--base", arg(&base), "-o", "c.mdb"],
    ] {
        let findings = scratch.run(&[command, &["--json"]].concat()).exits(1).json();
        assert!(
            findings.iter().any(|it| it["kind"] == "contradicted" && it["severity"] == "error")
        );
        scratch.run(&[command, &["--keep-partial"]].concat()).exits(0);
    }
}

#[test]
fn a_subtype_that_the_target_cannot_name_makes_a_card_unfit() {
    let scratch = Scratch::new();
    let card = "name = \"Ox\"\ncost = \"G\"\ntype = \"Creature - Fenfolk\"\npt = \"1/1\"\n";
    scratch.write("ox.toml", format!("{card}custom = [\"Fenfolk\"]\n"));
    let base = repository("samples/firemox/small.mdb");
    for flags in [&["-o", "a.mdb"][..], &["-o", "b.mdb", "--base", arg(&base)]] {
        let build = [&["build", "ox.toml"], flags].concat();
        scratch.run(&build).exits(1).says("the subtype `Fenfolk` is not stored");
        scratch.run(&[&build[..], &["--keep-partial"]].concat()).exits(0).says("only in part");
    }
}

#[test]
fn a_count_that_swallows_a_card_is_damage() {
    let scratch = Scratch::new();
    let land = |name| format!("name = \"{name}\"\ntype = \"Land\"\n");
    scratch.write("a.toml", land("Moor")).write("b.toml", land("Meadow"));
    scratch.run(&["build", "a.toml", "b.toml", "-o", "lands.mdb"]).exits(0);
    let mut bytes = scratch.read("lands.mdb");
    let second = bytes.windows(6).position(|it| it == b"Meadow").unwrap();
    bytes[second - 1] = (bytes.len() - second).try_into().unwrap();
    fs::write(scratch.path("lands.mdb"), bytes).unwrap();
    for command in ["list", "check"] {
        scratch.run(&[command, "lands.mdb"]).exits(1).says("another card, `Meadow`");
    }
    scratch.run(&["unpack", "lands.mdb", "-o", "out"]).exits(1);
    scratch.run(&["unpack", "lands.mdb", "-o", "out", "--salvage"]).exits(0);
    assert!(names(&scratch, "out").contains(&"Meadow".to_owned()));
}

#[test]
fn a_board_is_not_given_if_an_unread_ability_may_change_it() {
    let scratch = Scratch::new();
    let board = |text: &str, entry: &str, flags: &[&str]| {
        let card = format!("name = \"Ox\"\ntype = \"Creature\"\npt = \"1/1\"\ntext = '{text}'\n");
        scratch.write("ox.toml", card);
        scratch.write("scene.toml", format!("battlefield = [{{ card = \"Ox\"{entry} }}]\n"));
        scratch.run(&[&["board", "scene.toml", "--db", "ox.toml"], flags].concat())
    };
    for text in [
        "Ox gets +1/+1 for each moo.",
        "Ox gets +1/+1 as long as you have 30 or more life.",
        r#"Creatures you control have "{T}: Moo.""#,
    ] {
        assert_eq!(board(text, "", &[]).exits(1).says("--keep-partial").stdout, "");
        assert!(board(text, "", &["--keep-partial"]).exits(0).stdout.contains("1/1"));
        board(text, ", face_down = true", &[]).exits(0);
    }
    for text in ["When Ox enters, it gets mooed at.", "{T}: Ox gains moo.", "Players moo."] {
        assert!(board(text, "", &[]).exits(0).says("unread").stdout.contains("1/1"));
    }
}

#[test]
fn an_ability_about_sizes_does_not_matter_once_it_is_lost() {
    let scratch = Scratch::new();
    let dusk = "name = 'Dusk'\ntype = 'Enchantment'\ntext = 'Creatures lose all abilities.'";
    scratch.write("cards/dusk.toml", dusk);
    for measure in ["the number of moos", "your life total"] {
        let text = format!("Ox's power is equal to {measure}.");
        let ox = format!("name = 'Ox'\ntype = 'Creature'\npt = '*/1'\ntext = {text:?}");
        scratch.write("cards/ox.toml", ox);
        let board = |entries: &str| {
            scratch.write("scene.toml", format!("battlefield = [{{ card = 'Ox' }}{entries}]"));
            scratch.run(&["board", "scene.toml", "--db", "cards"])
        };
        board("").exits(1);
        assert!(board(", { card = 'Dusk' }").exits(0).stdout.contains("0/1"));
    }
}

#[test]
fn a_vast_run_of_white_space_in_json_is_refused() {
    let scratch = Scratch::new();
    let card = r#"{"name":"Zap","type_line":"Instant"}"#;
    scratch.write("set.json", format!("[{card},{}{card}]", "\n".repeat(2 << 20)));
    scratch.run(&["list", "set.json"]).exits(1).says("white space is longer than the limit");
}

#[test]
fn a_deck_for_firemox_has_no_name_that_the_game_would_misread() {
    let scratch = Scratch::new();
    let rows = (0..24).map(|number| {
        let name = if number % 6 == 0 { "Ox;" } else { "Ox" };
        let kind = if number % 8 < 3 { "Instant,," } else { "Creature,,1/1" };
        format!("{name} {number},{},{kind}\n", ["G", "W"][number % 2])
    });
    scratch.write("set.csv", "Name,Cost,Type,Text,P/T\n".to_owned() + &String::from_iter(rows));
    for seed in ["1", "2", "3"] {
        let deck = scratch.run(&["deck", "set.csv", "--to", "firemox", "--seed", seed]).exits(0);
        assert!(deck.stdout.contains("Ox ") && !deck.stdout.contains("Ox;"), "{}", deck.stdout);
    }
}

#[test]
fn small_differences_in_spelling_are_no_unread_text() {
    let scratch = Scratch::new();
    let text = "When Fen\u{a0}Ox enters, draw a card.";
    let script = format!(
        "Name:Fen Ox\nTypes:Artifact Equipment\nK:For Mirrodin\nOracle:For Mirrodin!\\n{text}\n"
    );
    scratch.write("ox.txt", script);
    let card = &scratch.run(&["list", "ox.txt", "--json", "--abilities"]).exits(0).json()[0];
    assert_eq!(card["keywords"], serde_json::json!(["For Mirrodin!"]));
    assert_eq!(card["abilities"], serde_json::json!(["when this enters: draw a card"]));
}
