//! What stops the game's loader: `check` finds it in a file, and `build` does not let it in.

use crate::support::{Sources, assert_says, check, leaf, sample};

fn effect(action: &str) -> String {
    format!("abilities = '\"cast-spell\" triggered-ability(event: casting(), effects: [{action}])'")
}

fn event(event: &str) -> String {
    format!("abilities = 'triggered-ability(event: {event})'")
}

#[test]
fn the_sample_is_sound() {
    assert_eq!(check(&sample()).findings(), []);
}

#[test]
fn each_fault_of_a_card_is_named_with_the_card() {
    let until = "add-ability(\"cast-spell\", until: [casting(), lost])";
    let store = "input-zone(store: abort, allowed: collection())";
    let create = "create-ability(saved: this, saved2: this, ability: \"cast-spell\")";
    let repeat = "abilities = 'triggered-ability(event: casting(), cost: [target(this), \
                  repeat-action(register-access(this, power)), remove-object(\"+1/+1\")])'";
    let faults = [
        (effect("add-object(\"+1/+2\")"), "the object `+1/+2` is not defined"),
        (effect("add-object()"), "the name of the object is empty"),
        ("modifiers = 'object-modifier(\"age\")'".to_owned(), "the object `age` is not defined"),
        (event("casting(test: \"creature-in-paly\")"), "did you mean `creature-in-play`?"),
        ("abilities = '\"cast-spel\"'".to_owned(), "the shared ability `cast-spel` is not defined"),
        (format!("credits = \"{}\"", "x".repeat(200)), "has 200 bytes"),
        (effect("attach-list()"), "`attach-list` is misread"),
        (effect("pile(hand)"), "`pile` is misread"),
        (effect("hop(add-rounded(3))"), "`add-rounded` is misread"),
        (effect("hop(add-truncated(3))"), "`add-truncated` is misread"),
        (effect("int-list(minus(value: 1))"), "`minus` is misread"),
        (effect("object-map(remove(this, \"key\"))"), "`remove` is misread"),
        (event("casting(test: xor(1, 2))"), "`xor` is misread"),
        (event("arranged-zone(arranged: hand)"), "`arranged-zone` is misread"),
        (event("modified-owner()"), "`modified-owner` is misread"),
        (event("attached-to()"), "`attached-to` is misread"),
        (effect(until), "2 events are counted"),
        (effect("lose-game(50)"), "50 is not a value that the game knows"),
        (event("casting(test: has-action(this))"), "the name of the action is empty"),
        (effect(store), "must be stored by an action that modifies a register"),
        (effect(create), "only a triggered or replacement ability can be created"),
        (
            effect("target(register: card, hop: add(1, register-access(this, power)))"),
            "`register-access` needs a game",
        ),
        (event("can-cast-card(timing: ref-value(\"%x\"))"), "`ref-value` needs a game"),
        (repeat.to_owned(), "`register-access` needs a game"),
        (effect("hop(string-method(\"lenght\"))"), "did you mean `length`?"),
        (effect("hop(object-value(\"String\", \"a\"))"), "no class `String`"),
    ];
    let sources = Sources::sample();
    for (keys, reason) in faults {
        let refusal = sources.clone().with_probe(&keys).refusal();
        assert_says(&refusal, "probe.toml:4: the game cannot load `Probe`");
        assert_says(&refusal, reason);

        let bytes = sources.clone().with_probe(&format!("loadable = false\n{keys}")).build();
        let report = check(&bytes);
        assert_eq!(report.errors(), 1, "{report}");
        assert_says(&report, "card `Probe`: ");
        assert_says(&report, reason);
        assert_eq!(Sources::of(&bytes).build(), bytes, "{keys}");
    }
}

#[test]
fn a_string_of_199_bytes_and_a_long_debug_text_are_fine() {
    let tap = effect(&format!("tap(true, debug: \"{}\")", "x".repeat(5000)));
    let keys = format!("credits = \"{}\"\n{tap}", "x".repeat(199));
    assert_eq!(check(&Sources::sample().with_probe(&keys).build()).findings(), []);
}

#[test]
fn a_finding_points_at_its_field() {
    let mut bytes = sample();
    let name = leaf(&bytes, "cards[1].abilities[1].effects[1].object");
    bytes[name.start] = b'-';
    let said = format!("test.mdb at {:#x}: card `Fungusaur`: the object `-1/+1`", name.start);
    assert_says(&check(&bytes), &said);
}

#[test]
fn a_name_in_the_rules_counts_only_after_its_definition() {
    let early =
        Sources::sample().edit("rules.toml", "in-zone(tested, play)", "\"creature-or-player\"");
    assert_says(&early.refusal(), "the shared test `creature-or-player` is not defined");
    let bytes = early.edit("rules.toml", "\nheader", "\nloadable = false\nheader").build();
    assert_says(&check(&bytes), "section `shared-tests`: the shared test `creature-or-player`");
}

#[test]
fn a_long_name_in_the_index_is_an_error() {
    let card = format!("name = \"{}\"\ntype = \"Artifact\"\n", "Z".repeat(200));
    assert_says(&Sources::sample().with("z.toml", &card).refusal(), "has 200 bytes");
    let bytes = Sources::sample().with("z.toml", card + "[firemox]\nloadable = false").build();
    assert_says(&check(&bytes), "has 200 bytes");
    assert_eq!(Sources::of(&bytes).build(), bytes);
}

#[test]
fn an_index_out_of_order_is_an_error_but_comes_back() {
    let mut bytes = sample();
    let name = leaf(&bytes, "index[1].name");
    bytes[name.start] = b'A';
    let report = check(&bytes);
    assert_eq!(report.errors(), 1);
    assert_says(&report, "card `Aungusaur`: the index is out of order: it stands after `Forest`");
    let sources = Sources::of(&bytes);
    assert_eq!(sources.build(), bytes);
    let mended = sources.edit("rules.toml", "sorted-index = false", "").build();
    assert_eq!(check(&mended).findings(), []);
}
