//! Each limit of `docs/limits.md` that no format's own tests try: input at it works, and input past it is refused.

use crate::common::Scratch;
use crate::{SAMPLE, plain_card, with_samples};

fn nested(open: &str, core: &str, close: &str, depth: usize) -> String {
    [open.repeat(depth), core.to_owned(), close.repeat(depth)].concat()
}

#[test]
fn names() {
    let scratch = Scratch::new();
    scratch.write("at.toml", plain_card(&"n".repeat(65_535)));
    scratch.run(&["build", "at.toml", "-o", "at.mdb"]).exits(0);
    scratch.run(&["unpack", "at.mdb", "-o", "at"]).exits(0);
    scratch.write("past.toml", plain_card(&"n".repeat(65_536)));
    scratch.run(&["build", "past.toml", "-o", "past.mdb"]).exits(1).says("65535");
    scratch.write("past.mdb", [&b"n"[..], &scratch.read("at.mdb")].concat());
    scratch.run(&["check", "past.mdb", "--from", "mdb03"]).exits(1).says("65535");
}

#[test]
fn lines() {
    let scratch = Scratch::new();
    let with_comment = |length: usize| plain_card("Ox") + &"#".repeat(length);
    scratch.write("at.toml", with_comment(1 << 20)).run(&["check", "at.toml"]).exits(0);
    scratch.write("past.toml", with_comment((1 << 20) + 1));
    let run = scratch.run(&["check", "past.toml"]).exits(1).says("past.toml:4").says("limit");
    assert!(run.stderr.len() < 2000);
}

#[test]
fn words() {
    let scratch = Scratch::new();
    let typed = |words: usize| plain_card("Ox").replace("Artifact", &"Artifact ".repeat(words));
    scratch.write("at.toml", typed(1_000)).run(&["check", "at.toml"]).exits(0);
    scratch.write("past.toml", typed(1_001)).run(&["check", "past.toml"]).exits(1).says("1000");
    let ability =
        format!("abilities = [\"spell: destroy target {}land\"]", "red or ".repeat(100_000));
    scratch.write("long.toml", plain_card("Ox") + &ability);
    scratch.run(&["check", "long.toml"]).exits(1).says("long.toml:4");
}

#[test]
fn nesting_of_text() {
    let scratch = with_samples();
    let deep = nested("[", "", "]", 100_000);
    scratch.write("deep.toml", format!("{}keywords = {deep}", plain_card("Ox")));
    scratch.run(&["check", "deep.toml"]).exits(1).says("limit of 80");
    scratch.write("cards.json", format!(r#"[{{"object":"card","name":"Ox","x":{deep}}}]"#));
    scratch.run(&["check", "cards.json"]).exits(1).says("no `type_line`");
    scratch.write("scene.json", format!(r#"{{"battlefield":{deep}}}"#));
    scratch.run(&["board", "scene.json", "--db", SAMPLE]).exits(1).says("limit");
}

#[test]
fn nesting_of_searches() {
    let scratch = with_samples();
    let found = scratch.run(&["list", SAMPLE, &nested("(", "serra", ")", 64), "--json"]).exits(0);
    assert_eq!(found.json().len(), 1);
    scratch.run(&["list", SAMPLE, &nested("(", "serra", ")", 65)]).exits(2).says("64");
}

#[test]
fn scenes() {
    let scratch = with_samples();
    let forests = |count| format!("battlefield = [\n{}]", "{ card = \"Forest\" },\n".repeat(count));
    scratch.write("at.toml", forests(5_000)).write("past.toml", forests(5_001));
    let board = scratch.run(&["board", "at.toml", "--db", SAMPLE, "--json"]).exits(0);
    assert_eq!(board.json().len(), 5_000);
    scratch.run(&["board", "past.toml", "--db", SAMPLE]).exits(1).says("5000");
    scratch.write("large.toml", forests(1) + &"\n".repeat(4 << 20));
    scratch.run(&["board", "large.toml", "--db", SAMPLE]).exits(1).says("4 MiB");
}
