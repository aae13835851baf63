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
    scratch.run(&["build", "past.toml", "-o", "past.mdb"]).exits(1).says("65535").says("help:");
    scratch.write("past.mdb", [&b"n"[..], &scratch.read("at.mdb")].concat());
    scratch.run(&["check", "past.mdb", "--from", "mdb03"]).exits(1).says("65535").says("help:");
}

#[test]
fn lines() {
    let scratch = Scratch::new();
    let with_comment = |length: usize| plain_card("Ox") + &"#".repeat(length);
    scratch.write("at.toml", with_comment(1 << 20)).run(&["check", "at.toml"]).exits(0);
    scratch.write("past.toml", with_comment((1 << 20) + 1));
    let run = scratch
        .run(&["check", "past.toml"])
        .exits(1)
        .says("past.toml:4")
        .says("limit")
        .says("help:");
    assert!(run.stderr.len() < 2000);
}

#[test]
fn words() {
    let scratch = Scratch::new();
    let typed = |words: usize| plain_card("Ox").replace("Artifact", &"Artifact ".repeat(words));
    scratch.write("at.toml", typed(1_000)).run(&["check", "at.toml"]).exits(0);
    scratch
        .write("past.toml", typed(1_001))
        .run(&["check", "past.toml"])
        .exits(1)
        .says("1000")
        .says("help:");
    let ability =
        format!("abilities = [\"spell: destroy target {}land\"]", "red or ".repeat(100_000));
    scratch.write("long.toml", plain_card("Ox") + &ability);
    scratch
        .run(&["check", "long.toml"])
        .exits(1)
        .says("long.toml:4")
        .says("64 words")
        .says("help:");
}

#[test]
fn nesting_of_text() {
    let scratch = with_samples();
    let deep = nested("[", "", "]", 100_000);
    scratch.write("deep.toml", format!("{}keywords = {deep}", plain_card("Ox")));
    scratch.run(&["check", "deep.toml"]).exits(1).says("limit of 80").says("help:");
    scratch.write("cards.json", format!(r#"[{{"object":"card","name":"Ox","x":{deep}}}]"#));
    scratch.run(&["check", "cards.json"]).exits(1).says("no `type_line`");
    scratch.write("scene.json", format!(r#"{{"battlefield":{deep}}}"#));
    scratch.run(&["board", "scene.json", "--db", SAMPLE]).exits(1).says("limit").says("help:");
}

#[test]
fn nesting_of_searches() {
    let scratch = with_samples();
    let found = scratch.run(&["list", SAMPLE, &nested("(", "serra", ")", 64), "--json"]).exits(0);
    assert_eq!(found.json().len(), 1);
    scratch
        .run(&["list", SAMPLE, &nested("(", "serra", ")", 65)])
        .exits(2)
        .says("64")
        .says("help:");
}

#[test]
fn scenes() {
    let scratch = with_samples();
    let forests = |count| format!("battlefield = [\n{}]", "{ card = \"Forest\" },\n".repeat(count));
    scratch.write("at.toml", forests(5_000)).write("past.toml", forests(5_001));
    let board = scratch.run(&["board", "at.toml", "--db", SAMPLE, "--json"]).exits(0);
    assert_eq!(board.json().len(), 5_000);
    scratch.run(&["board", "past.toml", "--db", SAMPLE]).exits(1).says("5000").says("help:");
    scratch.write("large.toml", forests(1) + &"\n".repeat(4 << 20));
    scratch.run(&["board", "large.toml", "--db", SAMPLE]).exits(1).says("4 MiB").says("help:");
}

#[test]
fn toml_tokens() {
    let scratch = Scratch::new();
    let array = format!("{}keywords = [\n{}]", plain_card("Ox"), "1,\n".repeat(400_000));
    scratch
        .write("past.toml", array)
        .run(&["check", "past.toml"])
        .exits(1)
        .says("1000000 tokens")
        .says("help:");
}

#[test]
fn lines_of_a_file() {
    let scratch = Scratch::new();
    scratch.write("past.txt", format!("Ox\n1\nArtifact\nno text\n{}", "\n".repeat(3_999_997)));
    scratch.run(&["check", "past.txt"]).exits(1).says("limit of 4000000").says("help:");
}

#[test]
fn rows_above_a_header() {
    let scratch = with_samples();
    let sheet = scratch.read("samples/lists/Manalink.csv");
    let titled = |rows| [&b"title\r\n".repeat(rows)[..], &sheet].concat();
    scratch.write("at.csv", titled(50)).run(&["list", "at.csv"]).exits(0);
    scratch.write("past.csv", titled(51)).run(&["list", "past.csv"]).exits(1).says("found no");
}

#[test]
fn terms_of_a_search() {
    let scratch = with_samples();
    for (term, limit) in [("serra ", 1_000), ("name:/^serra/ ", 50)] {
        let found = scratch.run(&["list", SAMPLE, &term.repeat(limit), "--json"]).exits(0);
        assert_eq!(found.json().len(), 1);
        let run = scratch.run(&["list", SAMPLE, &term.repeat(limit + 1)]).exits(2);
        run.says(&format!("limit of {limit}")).says("help:");
    }
}

#[test]
fn steps_of_a_regular_expression() {
    let scratch = Scratch::new();
    scratch.write("a.toml", plain_card(&"a".repeat(40)));
    scratch.run(&["list", "a.toml", r"name:/^(a|a(?=a))*\1b/"]).exits(1).says("million steps");
}

#[test]
fn firemox_xml() {
    let (scratch, card) = (with_samples(), "samples/firemox/xml/tbs/duel/recycled/Ox.xml");
    let holding = |inside: String| scratch.write(card, format!("<card name='Ox'>{inside}</card>"));
    holding("<a/>".repeat(50_000)).run(&["check", card]).exits(1).says("limit of 50000 elements");
    holding(" ".repeat(4 << 20)).run(&["check", card]).exits(2).says("limit of 4 MiB");
}

#[test]
fn keyword_lines() {
    let scratch = Scratch::new();
    let list = |lines| format!("Ox\n1\nArtifact\nno text\n{}\nEnd\n", "Flying\n".repeat(lines));
    scratch.write("at.txt", list(1_000)).run(&["check", "at.txt"]).exits(0);
    scratch
        .write("past.txt", list(1_001))
        .run(&["check", "past.txt"])
        .exits(1)
        .says("1000")
        .says("help:");
}

/// Runs the command with this many megabytes of address space, besides those of its own code.
#[cfg(target_os = "linux")]
fn within(megabytes: u64, scratch: &Scratch, args: &str) -> crate::common::Run {
    let program = env!("CARGO_BIN_EXE_mdbtool");
    let kilobytes =
        megabytes * 1_000 + std::fs::metadata(program).unwrap().len().min(44 << 20) / 1_000;
    let mut shell = std::process::Command::new("sh");
    shell.arg("-c").arg(format!("ulimit -v {kilobytes}; exec \"$0\" {args}")).arg(program);
    shell.current_dir(scratch.path("")).output().unwrap().into()
}

#[test]
#[cfg(target_os = "linux")]
fn an_endless_file_is_refused_by_every_door() {
    let scratch = with_samples();
    for (args, limit) in [
        ("probe /dev/zero", 256),
        ("board /dev/zero --db samples/cards", 8),
        ("list samples/cards --codes /dev/zero", 8),
        ("list /dev/zero --from toml", 8),
        ("list /dev/zero --from forge-script", 64),
        ("list /dev/zero --from forge", 128),
        ("list /dev/zero --from manalink", 128),
    ] {
        within(600, &scratch, args).exits(2).says(&format!("limit of {limit} MiB")).says("help:");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn memory_follows_the_job() {
    let scratch = with_samples();
    scratch.write("blank.txt", format!("Ox\n1\nArtifact\nno text\n{}", "\n".repeat(2 << 20)));
    within(20, &scratch, "check blank.txt").exits(0);
    scratch.write("samples/long.mdb", scratch.read(SAMPLE).repeat(500));
    // Only once every row is written does it show that the game cannot load so many.
    within(24, &scratch, "convert samples/long.mdb --to manalink -o out.csv --skip-unfit")
        .exits(1)
        .says("IDs run up to 24999");
    within(8, &scratch, "check samples/long.mdb").exits(0);
}
