//! Nesting, counts and offsets at their limits and past them.

use mdbtool::codec::firemox::Database;
use mdbtool::report::Report;

use crate::support::{Sources, assert_says, check, each_part, leaf};

const LIMIT: usize = 256;

/// A way to nest: the key, the text before and after the nesting, the text around each level,
/// the innermost text, the nodes that a level adds, and the nodes that the rest adds.
type Nesting<'a> = (&'a str, [&'a str; 2], [&'a str; 2], &'a str, usize, usize);

const NESTINGS: [Nesting; 7] = [
    ("attachment", ["valid_target: ", ""], ["not(", ")"], "false", 1, 1),
    ("attachment", ["valid_target: or(", ")"], ["false ", ""], "false", 1, 1),
    ("attachment", ["valid_target: sup(0, ", ")"], ["string-method(\"m\", [", "])"], "1", 1, 2),
    ("modifiers", ["", ""], ["static-modifier(modifiers: [", "])"], "", 1, 1),
    (
        "abilities",
        ["system-ability(event: never-activated, effects: [", "])"],
        ["input-zone(allowed: range(), store: ", ")"],
        "abort",
        1,
        2,
    ),
    (
        "abilities",
        ["", ""],
        [
            "system-ability(event: never-activated, effects: [create-card(card: (idcard: 0, abilities: [",
            "]))])",
        ],
        "",
        3,
        0,
    ),
    (
        "modifiers",
        ["", ""],
        [
            "additional-cost-modifier(cost: [create-card(card: (idcard: 0, attachment: (modifiers: [",
            "])))])",
        ],
        "",
        3,
        0,
    ),
];

fn nested(way: usize, extra_levels: usize) -> Sources {
    let (key, [before, after], [open, close], core, each, rest) = NESTINGS[way];
    let levels = (LIMIT - rest) / each + extra_levels;
    let tree = [before, &open.repeat(levels), core, &close.repeat(levels), after].concat();
    Sources::sample().with_probe(&format!("loadable = false\n{key} = '{tree}'"))
}

/// Runs on a stack of the size that test threads have, however the tests are started.
fn on_a_small_stack(work: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(2 << 20).spawn(work).unwrap().join().unwrap();
}

#[test]
fn every_way_to_nest_works_up_to_the_limit() {
    for way in 0..NESTINGS.len() {
        on_a_small_stack(move || {
            let bytes = nested(way, 0).build();
            each_part(&bytes, |part| assert_eq!(part.damage, None));
            check(&bytes);
            assert_eq!(Sources::of(&bytes).build(), bytes);
        });
    }
}

#[test]
fn deeper_source_text_is_an_error() {
    for way in 0..NESTINGS.len() {
        on_a_small_stack(move || {
            assert_says(&nested(way, 1).refusal(), "nested deeper than the limit of 256");
            assert_says(&nested(way, 5000).refusal(), "probe.toml:5");
        });
    }
}

#[test]
fn deeper_bytes_are_an_error_in_that_card_alone() {
    const NOT: u8 = 33;
    let long_name = format!("attachment = 'valid_target: \"{}\"'", "x".repeat(100_000));
    let mut bytes = Sources::sample().with_probe(&format!("loadable = false\n{long_name}")).build();
    let start = leaf(&bytes, "cards[4].attachment.valid_target.kind").start;
    bytes[start..start + 100_000].fill(NOT);
    on_a_small_stack(move || {
        let report = check(&bytes);
        assert_eq!(report.errors(), 1);
        assert_says(&report, "card `Probe`");
        assert_says(&report, "nested deeper than the limit of 256");
        each_part(&bytes, |_| ());
        assert!(Database::decode("deep", &bytes, &mut Report::new()).is_none());
    });
}

#[test]
fn a_list_holds_255_items() {
    let effects = |count| {
        let actions = "abort ".repeat(count);
        Sources::sample().with_probe(&format!(
            "abilities = '''\n\"cast-spell\" system-ability(\nevent: never-activated\neffects: [{actions}])'''"
        ))
    };
    assert_eq!(check(&effects(255).build()).findings(), []);
    let refusal = effects(256).refusal();
    assert_says(&refusal, "probe.toml:7: `Probe` cannot be written");
    assert_says(&refusal, "256 items, but the file can hold at most 255");
}

#[test]
fn offsets_stop_at_16_mib() {
    let card = |name: &str, uses: usize, length: usize| {
        let (taps, text) = ("tap(true, debug: 1) ".repeat(uses), "x".repeat(length));
        let ability = format!("system-ability(event: never-activated, effects: [{taps}])");
        format!(
            "name = \"{name}\"\ntype = \"Artifact\"\n[firemox]\nabilities = '{ability}'\n[firemox.debug]\n1 = \"{text}\""
        )
    };
    let sources = Sources::sample()
        .with("a.toml", card("A", 130, 65_000))
        .with("b.toml", card("B", 130, 65_000));
    assert_says(&sources.refusal(), "b.toml:1: with `B` the cards pass 16 MiB");
}
