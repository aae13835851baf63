//! `build --base`, and other files inside a Firemox folder.

use crate::common::{Run, Scratch, arg, corpus};
use crate::support::{Sources, check, index, sample};

const LIST: &str =
    "Ox\n1 G\nCreature Bear\nno text\n1/2\n\nElk\n2 G\nCreature Bear\nno text\n3/3\n\nEnd\n";

fn with_base() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("base.mdb", sample()).write("cards.txt", LIST);
    Sources::sample()
        .0
        .iter()
        .for_each(|(path, text)| _ = scratch.write(&format!("base/{path}"), text));
    scratch
}

fn build(scratch: &Scratch, args: &str) -> Run {
    scratch.run(&format!("build -o out.mdb {args}").split(' ').collect::<Vec<_>>())
}

fn source_of(scratch: &Scratch, card: &str) -> String {
    Sources::of(&scratch.read("out.mdb")).0[&format!("cards/{card}.toml")].clone()
}

/// The sample's rules in another revision, with one card that has these keys in `[firemox]`.
fn probe_in(revision: &str, keys: &str) -> Sources {
    let mut sources = Sources::sample().edit("rules.toml", "\"A\"", &format!("\"{revision}\""));
    sources.0.retain(|path, _| path == "rules.toml");
    let card =
        "name = \"Probe\"\ncost = \"G\"\ntype = \"Creature - Bear\"\npt = \"1/2\"\n[firemox]\n";
    sources.with("cards/probe.toml", format!("{card}{keys}"))
}

fn modifier(condition: &str) -> String {
    format!(
        "modifiers = 'register-modifier(index: power, value: 1, operation: add, condition: {condition})'"
    )
}

#[test]
fn a_list_is_added_to_a_file_or_a_folder_or_stands_inside_the_folder() {
    let scratch = with_base();
    build(&scratch, "--base base.mdb cards.txt").exits(0);
    let merged = scratch.read("out.mdb");
    assert_eq!(index(&merged)[..3], ["Elk", "Forest", "Fungusaur"]);
    assert_eq!(check(&merged).findings(), []);
    build(&scratch, "--base base cards.txt").exits(0);
    assert_eq!(scratch.read("out.mdb"), merged);
    scratch.write("base/cards/more.txt", LIST).write("base/s.json", "{}");
    build(&scratch, "base").exits(0).says("passed over this file").says("s.json");
    assert_eq!(scratch.read("out.mdb"), merged);
    assert_eq!(scratch.run(&["list", "base", "--json"]).exits(0).json().len(), 9);
}

#[test]
fn a_repeated_name_needs_a_choice() {
    let scratch = with_base();
    scratch.write(
        "angel.toml",
        source_in_sample("serra-angel").replace("4/4", "5/5").replace("Serra", "serra"),
    );
    build(&scratch, "--base base.mdb angel.toml")
        .exits(1)
        .says("`serra Angel` is taken")
        .says("--on-conflict");
    build(&scratch, "--base base.mdb cards.txt cards.txt")
        .exits(1)
        .says("`Ox` is taken by the card in cards.txt:1");
    build(&scratch, "--base base.mdb angel.toml --on-conflict keep")
        .exits(0)
        .says("left out 1 card");
    assert_eq!(scratch.read("out.mdb"), sample());
    build(&scratch, "--base base.mdb angel.toml --on-conflict replace")
        .exits(0)
        .says("replaced 1 card");
    assert!(source_of(&scratch, "serra-angel").contains("5/5"));
    assert_eq!(index(&scratch.read("out.mdb")).len(), 7);
    build(&scratch, "--base base.mdb base.mdb base --on-conflict replace").exits(0);
    assert_eq!(scratch.read("out.mdb"), sample());
}

#[test]
fn names_that_differ_by_accents_are_one_card() {
    let scratch = with_base();
    let accented = source_in_sample("serra-angel").replace("4/4", "5/5").replace("Serra", "Sérra");
    scratch.write("angel.toml", accented);
    build(&scratch, "--base base.mdb angel.toml").exits(1).says("`Sérra Angel` is taken");
    build(&scratch, "--base base.mdb angel.toml --on-conflict replace").exits(0);
    assert_eq!(index(&scratch.read("out.mdb")), index(&sample()));
    assert!(source_of(&scratch, "serra-angel").contains("5/5"));
}

#[test]
fn the_earlier_file_wins_whatever_its_format() {
    let scratch = with_base();
    let json = r#"[{"object":"card","name":"Ox","mana_cost":"{G}","type_line":"Creature","power":"1","toughness":"1"}]"#;
    let script = "Name:Ox\nManaCost:G\nTypes:Creature\nPT:2/2\nOracle:\n";
    scratch.write("new/a.json", json).write("new/b.txt", script);
    for (inputs, size) in
        [("new/a.json new/b.txt", "1/1"), ("new/b.txt new/a.json", "2/2"), ("new", "1/1")]
    {
        build(&scratch, &format!("--base base.mdb {inputs} --on-conflict keep")).exits(0);
        assert!(source_of(&scratch, "ox").contains(size), "{inputs}");
    }
}

#[test]
fn a_name_with_quotes_stands_where_its_revision_looks_for_it() {
    let scratch = Scratch::new();
    scratch.write("run.toml", "name = '\"Run!\"'\ncost = 'G'\ntype = 'Artifact'\n");
    // Only this test shows the revision of a file.
    for (revision, test, order) in [
        ("2007", "idposition(on: this, value: top)", ["\"Run!\"", "Probe"]),
        ("A", "idposition(on: this, position: top)", ["Probe", "\"Run!\""]),
    ] {
        for (path, text) in &probe_in(revision, &modifier(test)).0 {
            scratch.write(&format!("{revision}/{path}"), text);
        }
        build(&scratch, &format!("--base {revision} run.toml")).exits(0);
        assert_eq!(index(&scratch.read("out.mdb")), order);
        assert_eq!(check(&scratch.read("out.mdb")).findings(), []);
    }
}

fn source_in_sample(card: &str) -> String {
    Sources::sample().0[&format!("cards/{card}.toml")].clone()
}

#[test]
fn a_card_that_does_not_fit_replaces_nothing() {
    let scratch = with_base();
    scratch.write("angel.toml", source_in_sample("serra-angel").replace("4/4", "200/4"));
    build(&scratch, "--base base.mdb angel.toml --on-conflict replace --skip-unfit")
        .exits(0)
        .says("left out `Serra Angel`");
    assert_eq!(scratch.read("out.mdb"), sample());
}

#[test]
fn what_the_base_lacks_is_named() {
    let scratch = with_base();
    let mut bare = Sources::sample();
    bare.0.retain(|path, _| path == "rules.toml");
    bare.0.values_mut().for_each(|it| {
        *it = it.replace("\"+1/+1\"", "\"other\"").replace("\"cast-spell\"", "\"cast\"")
    });
    scratch.write("bare.mdb", bare.build());
    let needs = "the object `+1/+1` is not defined; the shared ability `cast-spell` is not defined";
    build(&scratch, "--base bare.mdb base.mdb")
        .exits(1)
        .says("`Fungusaur` does not fit")
        .says(needs);
    build(&scratch, "--base bare.mdb base.mdb --skip-unfit").exits(0).says("left out `Fungusaur`");
    assert_eq!(check(&scratch.read("out.mdb")).errors(), 0);
    build(&scratch, "--base bare.mdb base/cards/fungusaur.toml").exits(1).says("fungusaur.toml:8");
}

#[test]
fn a_record_is_carried_between_revisions_2007_and_a() {
    let scratch = with_base();
    let [old, new, range] = [("2007", "value: 2"), ("A", "position: 2"), ("A", "maximum: 3")].map(
        |(revision, field)| {
            probe_in(revision, &modifier(&format!("idposition(on: this, {field})"))).build()
        },
    );
    scratch.write("old.mdb", &old).write("new.mdb", &new).write("range.mdb", range);
    build(&scratch, "--base old.mdb new.mdb --on-conflict replace").exits(0);
    assert_eq!(scratch.read("out.mdb"), old);
    build(&scratch, "--base new.mdb old.mdb --on-conflict replace").exits(0);
    assert_eq!(scratch.read("out.mdb"), new);
    build(&scratch, "--base old.mdb range.mdb --on-conflict replace").exits(1).says("a range");
}

#[test]
fn a_failed_build_speaks_only_of_firemox() {
    for (path, text, words) in [
        ("cards/x.toml", &b"name = \"X\"\ncost = \"X R\"\ntype = \"Sorcery\"\n"[..], "{X}"),
        ("rules.toml", b"", "`firemox-revision` is missing"),
        ("rules.toml", b"\xef\xbb\xbffiremox-revision = \"\xff\"", "these bytes"),
        ("more.txt", b"Ox\n1 G\nCreature Bear\nno text\n200/2\n\nEnd\n", "a Firemox .mdb"),
    ] {
        let scratch = with_base();
        let run = build(scratch.write(&format!("base/{path}"), text), "base").exits(1).says(words);
        assert!(
            !run.stderr.contains("0.3a") && run.stderr.matches("error:").count() == 1,
            "{run:?}"
        );
    }
    let scratch = with_base();
    build(&scratch, "base/rules.toml base/cards").exits(1).says("name that folder");
    build(&scratch, "--base cards.txt base").exits(1).says("has no rules");
    scratch.write("cut.mdb", &sample()[..1500]);
    build(&scratch, "--base cut.mdb cards.txt").exits(1).says("--salvage");
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs MDBTOOL_CORPUS")]
fn real_lists_and_files_are_added_to_the_released_game() {
    let scratch = Scratch::new();
    let mut base = corpus("firemox-2007/mtg.mdb");
    let errors = check(&std::fs::read(&base).unwrap()).errors();
    let steps =
        [&["scryfall/mid-1.json", "scryfall/mid-2.json"][..], &["firemox/mtg-revision-b.mdb"]];
    for (inputs, out) in steps.into_iter().zip(["one.mdb", "two.mdb"]) {
        let inputs: Vec<_> = inputs.iter().map(|it| corpus(it)).collect();
        let mut args =
            vec!["build", "--base", arg(&base), "-o", out, "--skip-unfit", "--on-conflict", "keep"];
        args.extend(inputs.iter().map(|it| arg(it)));
        let said = scratch.run(&args).exits(0).stderr;
        assert_eq!(check(&scratch.read(out)).errors(), errors);
        for input in &inputs {
            let list = |path| scratch.run(&["list", path, "--json"]).json();
            let stored = list(out);
            for card in list(arg(input)) {
                // The game wants a card's subtypes in the order of their codes.
                let types = |it: &serde_json::Value| -> std::collections::BTreeSet<String> {
                    it["type_line"].as_str().unwrap().split(' ').map(str::to_owned).collect()
                };
                let keys = ["name", "mana_cost", "power"];
                let is_stored = stored.iter().any(|it| {
                    keys.iter().all(|key| it[key] == card[key]) && types(it) == types(&card)
                });
                let name = card["name"].as_str().unwrap();
                assert!(is_stored || said.contains(&format!("`{name}`")), "{name} is not named");
            }
        }
        base = scratch.path(out);
    }
}

/// The game's compiler made both files of the same XML, for most cards.
#[test]
#[cfg_attr(not(corpus), ignore = "needs MDBTOOL_CORPUS")]
fn records_come_back_from_revision_b() {
    let (scratch, a, b) =
        (Scratch::new(), corpus("firemox/mtg-50.mdb"), corpus("firemox/mtg-revision-b.mdb"));
    let merge = |base: &str, input: &str, out: &str| {
        scratch
            .run(&[
                "build",
                "--base",
                base,
                input,
                "-o",
                out,
                "--on-conflict",
                "replace",
                "--skip-unfit",
            ])
            .exits(0);
    };
    merge(arg(&b), arg(&a), "b.mdb");
    merge(arg(&a), "b.mdb", "out.mdb");
    let (before, after) =
        (Sources::of(&std::fs::read(a).unwrap()), Sources::of(&scratch.read("out.mdb")));
    let same = before.0.iter().filter(|(path, text)| after.0[*path] == **text).count();
    assert_eq!(same, before.0.len());
}
