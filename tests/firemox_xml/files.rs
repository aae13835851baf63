//! Which files make a game, and what the commands do with it.

use super::*;

#[test]
fn a_game_is_named_by_its_rules_or_by_a_folder() {
    let game = game();
    let bytes = game.built(&[]);
    for input in ["tbs/duel", "tbs/duel/", CARDS, "tbs", "."] {
        game.run(&["build", input, "-o", "again.mdb"]).exits(0);
        assert!(game.read("again.mdb") == bytes, "{input}");
    }
    game.run(&["diff", "tbs/duel", "out.mdb"]).exits(0);
    assert_eq!(
        game.run(&["list", "--json", "tbs/duel.xml"]).exits(0).json()[2]["name"],
        "Heron's Gift"
    );
    game.run(&["convert", "tbs/duel", "--to", "toml", "-o", "sources"]).exits(0);
    game.run(&["build", "sources", "-o", "again.mdb"]).exits(0);
    assert!(game.read("again.mdb") == bytes);

    game.write("tbs/other.xml", game.read("tbs/duel.xml")).write("tbs/other/note", "");
    game.run(&["check", "tbs"]).exits(1).says("several games");
}

#[test]
fn one_card_finds_its_rules_from_its_place() {
    let game = game();
    game.built(&[]);
    game.add("New", card("New", "", "")).add("Broken", "<card");
    game.run(&["build", "--base", "out.mdb", "tbs/duel/recycled/New.xml", "-o", "more.mdb"])
        .exits(0);
    assert_eq!(game.run(&["list", "--json", "more.mdb"]).json().len(), 4);
    for input in ["New.xml", "./New.xml", "../recycled/New.xml"] {
        let run = game.command().current_dir(game.path(CARDS)).args(["check", input]).output();
        assert!(run.unwrap().status.success(), "{input}");
    }
    game.write("New.xml", card("New", "", "")).run(&["check", "New.xml"]).exits(1).says("no rules");
    game.run(&["check", REFERENCES]).exits(1).says("the root `<references>`");
}

#[test]
fn a_card_that_the_game_cannot_load_is_refused_left_out_or_kept() {
    let game = game();
    let without = game.built(&[]);
    game.add("Odd", card("Odd", &doing("<add-object object-name='brine'/>"), ""));
    game.run(&["build", "tbs/duel", "-o", "refused.mdb"]).exits(1).says("--keep-unloadable");
    assert!(!game.path("refused.mdb").exists());
    assert_eq!(game.run(&["list", "--json", "tbs/duel"]).exits(0).json().len(), 4);
    assert!(game.built(&["--skip-unfit"]) == without);
    game.built(&["--keep-unloadable"]);
    game.run(&["check", "out.mdb"]).exits(1).says("`brine` is not defined");

    game.add("Odd", card("Odd", &doing("<tpa/>"), ""));
    game.run(&["build", "tbs/duel", "-o", "refused.mdb", "--keep-unloadable"]).exits(1);
}

#[test]
fn an_included_file_must_be_inside_the_game() {
    let aliases = "tbs/duel/fragment-aliases.xml";
    let refuses = |file: &str, reason| {
        let game = game();
        game.write("outside.xml", game.read(aliases)).edit("tbs/duel.xml", aliases, file);
        #[cfg(unix)]
        std::os::unix::fs::symlink("../outside.xml", game.path("tbs/link.xml")).unwrap();
        game.run(&["check", "tbs/duel.xml"]).exits(1).says(reason).says("duel.xml:22");
    };
    refuses("outside.xml", "outside the game's folder");
    refuses("tbs/../outside.xml", "outside the game's folder");
    refuses("tbs/duel/lost.xml", "is not there");
    #[cfg(unix)]
    refuses("tbs/link.xml", "outside the game's folder");
}

#[test]
fn files_that_the_game_passes_over_are_named() {
    let game = game();
    for name in ["Loud.XML", "old/Old.xml", ".#Lock.xml", "notes.txt"] {
        game.write(&format!("{CARDS}/{name}"), "");
    }
    let findings = game.findings("tbs/duel");
    assert!(findings.len() == 2 && findings.iter().all(|it| it.starts_with("warning skipped")));
}

#[test]
fn damaged_or_missing_rules_build_nothing() {
    let (game, build) = (game(), ["build", "tbs/duel", "-o", "out.mdb"]);
    game.edit("tbs/duel.xml", "<tbs", "oops<tbs").run(&build).exits(1).says("duel.xml:3");
    fs::remove_file(game.path("tbs/duel.xml")).unwrap();
    game.run(&build).exits(1).says("only read as part of its game");
}

#[test]
fn the_output_never_replaces_a_source() {
    let (game, card) = (game(), "tbs/duel/recycled/Grove_Sage.xml");
    let before = game.read(card);
    game.run(&["build", "tbs/duel.xml", "-o", card]).exits(2);
    assert_eq!(game.read(card), before);
    for _ in 0..2 {
        game.run(&["build", "tbs/duel", "-o", "tbs/duel/duel.mdb"]).exits(0);
    }
}
