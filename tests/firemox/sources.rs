//! Editing the sources of a database.

use mdbtool::report::Place;

use crate::common::{Scratch, arg, repository};
use crate::support::{Sources, assert_says, check, differences, index, leaf, names, sample};

const ANGEL: &str = "cards/serra-angel.toml";

fn card(name: &str, rest: &str) -> String {
    format!("name = {}\n{rest}\n", serde_json::to_string(name).unwrap())
}

fn artifact(name: &str) -> String {
    card(name, "type = \"Artifact\"")
}

/// The sample, turned into revision B.
pub(crate) fn revision_b() -> Sources {
    let pictures = |kinds: std::ops::Range<u8>| {
        kinds.map(|kind| format!("({kind}, \"{kind}.gif\") ")).collect::<String>()
    };
    let hybrid = format!(
        "hybrid: (url: \"h/\", pictures: [{}], phyrexian_pictures: [{}])\nunknown_picture",
        pictures(6..21),
        pictures(21..26)
    );
    Sources::sample().edit("rules.toml", "\"A\"", "\"B\"").edit(
        "rules.toml",
        "unknown_picture",
        &hybrid,
    )
}

#[test]
fn the_sample_is_what_its_sources_build() {
    let scratch = Scratch::new();
    scratch.run(&["build", arg(&repository("samples/firemox/small")), "-o", "small.mdb"]).exits(0);
    assert_eq!(scratch.read("small.mdb"), sample());
    scratch.run(&["unpack", "small.mdb", "-o", "out"]).exits(0);
    scratch.run(&["build", "out", "-o", "again.mdb"]).exits(0);
    assert_eq!(scratch.read("again.mdb"), sample());
}

#[test]
fn a_new_power_changes_one_byte() {
    let power = leaf(&sample(), "cards[5].registers.power").start;
    for (text, byte) in [("7/4", 7), ("0/4", 0), ("-1/4", 0x81)] {
        let built = Sources::sample().edit(ANGEL, "4/4", text).build();
        assert_eq!((differences(&sample(), &built), built[power]), (vec![power], byte));
    }
}

#[test]
fn a_plain_card_dropped_into_the_folder_lands_in_its_place_and_can_be_cast() {
    let scratch = Scratch::new();
    scratch.write("small.mdb", sample()).run(&["unpack", "small.mdb", "-o", "out"]).exits(0);
    let bear =
        "cost = \"2G\"\ntype = \"Creature - Bear\"\npt = \"3/3\"\nkeywords = [\"first strike\"]";
    scratch.write("out/zzz.toml", card("Great Bear", bear));
    scratch.run(&["build", "out", "-o", "more.mdb"]).exits(0);
    scratch.run(&["check", "more.mdb"]).exits(0);
    let listed = &scratch.run(&["list", "more.mdb", "--json"]).json()[2];
    let shown = ["name", "mana_cost", "type_line", "power"].map(|field| listed[field].clone());
    assert_eq!(shown, ["Great Bear", "{2}{G}", "Creature — Bear", "3"]);
    assert_eq!(listed["keywords"][0], "First strike");
    assert!(
        Sources::of(&scratch.read("more.mdb")).0["cards/great-bear.toml"]
            .contains("\"cast-spell\"")
    );
}

#[test]
fn the_index_follows_the_lookup_and_not_the_names_of_files() {
    let mut sources = Sources::sample().edit(ANGEL, "Serra Angel", "Æther Angel");
    sources.0.retain(|path, _| path == ANGEL || path == "rules.toml");
    let sorted =
        ["Adder", "Æther Angel", "Agent", "Urza Mine", "Urza's Bauble", "urzas Chalice", "Urzat"];
    for (name, file) in sorted.iter().rev().zip(0..).filter(|(name, _)| **name != "Æther Angel") {
        sources = sources.with(&format!("{file}.toml"), artifact(name));
    }
    let bytes = sources.build();
    assert_eq!(
        (index(&bytes), names(&bytes)),
        (sorted.map(String::from).into(), sorted.map(String::from).into())
    );
}

#[test]
fn awkward_and_repeated_names_get_files_of_their_own() {
    let awkward = [
        "../../x",
        "a/b",
        "A\\B",
        "a b",
        "a b",
        "A B",
        "CON",
        "rules",
        "...",
        "\u{1b}[2J",
        " ",
        "a b 2",
    ];
    let mut sources = Sources::sample();
    for (name, nth) in awkward.iter().zip(1..) {
        sources = sources.with(
            &format!("{nth}.toml"),
            card(name, &format!("cost = \"{nth}\"\ntype = \"Artifact\"")),
        );
    }
    let bytes = sources.build();
    let unpacked = Sources::of(&bytes);
    assert_eq!(unpacked.0.len(), 1 + 7 + awkward.len());
    for path in unpacked.0.keys().filter(|path| *path != "rules.toml") {
        let name = path.strip_prefix("cards/").unwrap();
        assert!(
            name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'.')),
            "{path}"
        );
        assert!(!name.starts_with('.') && name != "con.toml", "{path}");
    }
    assert_eq!(unpacked.build(), bytes);
}

#[test]
fn records_in_another_order_than_the_index_come_back_and_survive_a_rename() {
    let bytes =
        Sources::sample().edit(ANGEL, "[firemox]", "[firemox]\nrecord-position = 1").build();
    assert_eq!((&*names(&bytes)[0], &*index(&bytes)[0]), ("Serra Angel", "Forest"));
    assert_eq!(Sources::of(&bytes).build(), bytes);
    let renamed = Sources::of(&bytes).edit(ANGEL, "Serra Angel", "Guardian").build();
    assert_eq!((&*index(&renamed)[3], check(&renamed).findings()), ("Guardian", &[][..]));
}

#[test]
fn the_common_keys_win_over_raw_numbers_only_if_asked_to_and_keep_the_rest() {
    let raw = "[firemox]\nproperties = \"vigilance, 999, flying, flying, angel\"\nidcard = \"creature+0x20\"";
    let sources = Sources::sample().edit(ANGEL, "[firemox]", raw).edit(
        ANGEL,
        "\"flying\"",
        "\"#999\", \"flying\"",
    );
    let unpacked = Sources::of(&sources.build());
    assert!(unpacked.0[ANGEL].contains("properties = \"vigilance, 999, flying, flying, angel\""));
    let edited = unpacked.edit(ANGEL, ", \"flying\"", "").edit(
        ANGEL,
        "Creature - Angel",
        "Artifact Creature - Angel",
    );
    assert_says(&edited.refusal(), "`properties` contradicts");
    let scratch = crate::common::Scratch::new();
    edited.0.iter().for_each(|(path, text)| _ = scratch.write(&format!("set/{path}"), text));
    scratch.run(&["build", "set", "-o", "out.mdb"]).exits(1);
    scratch.run(&["build", "set", "-o", "out.mdb", "--keep-partial"]).exits(0);
    let text = &Sources::of(&scratch.read("out.mdb")).0[ANGEL];
    assert!(
        text.contains("Artifact Creature") && text.contains("\"vigilance, 999, angel\""),
        "{text}"
    );
}

#[test]
fn hybrid_mana_needs_revision_b() {
    let hybrid = card("Guildmage", "cost = \"{1}{G/W}{2/U}{B/P}\"\ntype = \"Artifact\"");
    assert_says(
        &Sources::sample().with("g.toml", &hybrid).refusal(),
        "g.toml:2: `Guildmage` does not fit",
    );
    let bytes = revision_b().with("g.toml", hybrid).build();
    assert_eq!(bytes[leaf(&bytes, "cards[3].registers.green-or-white").start], 1);
    let text = &Sources::of(&bytes).0["cards/guildmage.toml"];
    assert!(
        ["{1}", "{G/W}", "{2/U}", "{B/P}"].iter().all(|symbol| text.contains(symbol)),
        "{text}"
    );
}

#[test]
fn what_a_record_cannot_hold_is_refused_or_counted() {
    let with = |rest: &str| Sources::sample().with("new.toml", card("New", rest));
    assert_says(&with("type = \"Creature\"\npt = \"*/1\"").refusal(), "its power is *");
    assert_says(&with("type = \"Sorcery\"\ncost = \"XR\"").refusal(), "no register for {X}");
    assert_says(&with("type = \"Battle\"").refusal(), "no bit for Battle");
    assert_says(&Sources::sample().with("new.toml", artifact("Ōtomo")).refusal(), "ISO-8859-1");
    assert_says(&with("type = \"Artifact\"\nkeywords = [\"haste\"]").refusal(), "`haste`");
    assert_says(&with("type = \"Artifact - Gizmo\"").refusal(), "`Gizmo`");
    let (bytes, report) = with("type = \"Artifact\"\nrarity = \"rare\"").try_build();
    assert!(bytes.is_some());
    assert_says(&report, "rarity");
}

#[test]
fn a_mistake_in_a_tree_is_underlined() {
    let mistakes = [
        ("tpa(true)", "tpa(", "did you mean `tap`?"),
        ("tap(ture)", "ture", "did you mean `true`?"),
        ("tap(true, nmae: \"x\")", "nmae", "did you mean `name`?"),
        ("tap()", "tap(", "the field `tapped` is missing"),
        ("tap(true, 7)", "7", "one value too many"),
        ("tap(256)", "256", "runs from 0 to 255"),
        ("tap(true, tapped: true)", "tapped", "given twice"),
        ("tap(true, name: x)", "x", "expected text in double quotes"),
        ("tap(true, name: \"ō\")", "\"ō\"", "ISO-8859-1"),
        ("tap(true, name: \"\\q\")", "\\", "unknown escape"),
        ("tap(true, debug: 4)", "4", "no text with the number `4`"),
        ("tap(tapped = true)", "=", "`name: value`"),
        ("tap(true]", "]", "needs `)`"),
        ("target(this, hop: 1)", "1", "no place for `hop`"),
        ("shuffle(libary)", "libary", "did you mean `library`?"),
        ("add-object(\"age\")", "\"age\"", "not defined"),
    ];
    let keys = "abilities = '''\n\"cast-spell\" triggered-ability(\n  event: casting()\n  cost: [tap(true)]\n)\n'''";
    let sources = Sources::sample().with_probe(keys);
    for (to, marked, said) in mistakes {
        for line_end in ["\n", "\r\n"] {
            let mut sources = sources.clone().edit("probe.toml", "tap(true)", to);
            sources.0.values_mut().for_each(|text| *text = text.replace('\n', line_end));
            let report = sources.refusal();
            assert_says(&report, said);
            let [finding] = report.findings() else { panic!("{report}") };
            let Some(Place::Text { line, .. }) = &finding.place else { panic!("{report}") };
            assert_eq!((line.number, &line.text[line.mark.clone()]), (7, marked), "{report}");
        }
    }
}

#[test]
fn one_run_shows_the_mistakes_of_every_file() {
    let sources = Sources::sample()
        .edit("rules.toml", "is-player", "is-playr")
        .edit("cards/forest.toml", "tap(", "tapp(")
        .edit("cards/forest.toml", "give-mana-multi", "give-mana")
        .edit(ANGEL, "abilities", "abilites");
    assert_eq!(sources.refusal().errors(), 4, "{}", sources.refusal());
}

#[test]
fn sources_saved_with_other_line_ends_build_the_same_bytes() {
    for line_end in ["\r\n", "\r"] {
        let mut sources = Sources::sample();
        sources.0.values_mut().for_each(|text| *text = text.replace('\n', line_end));
        assert_eq!(sources.build(), sample());
    }
}

#[test]
fn one_card_file_reads_like_any_other_and_keeps_its_table() {
    let (scratch, sources) = (Scratch::new(), Sources::sample());
    let path = "cards/prodigal-sorcerer.toml";
    scratch.write("card.toml", &sources.0[path]);
    scratch.run(&["build", "card.toml", "-o", "old.mdb"]).exits(1).says("cannot read `[firemox]`");
    scratch.run(&["convert", "card.toml", "--to", "toml", "-o", "copy"]).exits(0);
    let copy = String::from_utf8(scratch.read("copy/0001-prodigal-sorcerer.toml")).unwrap();
    assert_eq!(sources.with(path, copy).build(), sample());
}

#[test]
fn rules_without_a_revision_are_still_known_as_rules() {
    let report = Sources::sample().edit("rules.toml", "firemox-revision = \"A\"", "").refusal();
    assert_says(&report, "`firemox-revision` is missing");
    assert_eq!(report.errors(), 1, "{report}");
}

#[test]
fn each_key_of_the_rules_is_named_when_it_is_misspelt() {
    let rules = Sources::sample().0["rules.toml"].clone();
    let keys: Vec<_> = rules.lines().filter_map(|line| Some(line.split_once(" = ")?.0)).collect();
    assert!(keys.contains(&"firemox-revision") && keys.contains(&"names"), "{keys:?}");
    for key in keys {
        let (right, wrong) = (format!("\n{key} = "), format!("\nx{key} = "));
        let report = Sources::sample().edit("rules.toml", &right, &wrong).refusal();
        assert_says(&report, &format!("unknown key `x{key}`"));
        assert_says(&report, &format!("did you mean `{key}`?"));
        assert_eq!(report.errors(), 1, "{report}");
    }
}
