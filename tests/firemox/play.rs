//! What loads and cannot be played: `check` and `build` warn of it. And what only the trees say.

use mdbtool::report::Report;

use crate::support::{Sources, assert_says, check, open};

fn kinds(report: &Report) -> Vec<(&str, Option<&str>)> {
    report.findings().iter().map(|it| (it.kind.as_str(), it.card.as_deref())).collect()
}

fn with_card(keys: &str) -> Sources {
    Sources::sample().with("probe.toml", format!("name = \"Probe\"\n{keys}\n"))
}

fn effects(actions: &str) -> String {
    format!(
        "type = \"Artifact\"\n[firemox]\n\
         abilities = '\"cast-spell\" triggered-ability(event: casting(), effects: [{actions}])'"
    )
}

#[test]
fn build_and_check_give_the_same_warning() {
    let cycling = "activated-ability(event: can-cast-card(zone: hand, timing: instant), \
                   cost: [target(this), move-card(controller: owner, to: side)])";
    let choice = "choice(hop: 0, position: 0, in_effects: true, branches: [1, 1]), abort, hop(1)";
    let cases = [
        ("type = \"Instant\"\n[firemox]\nabilities = ''".to_owned(), "uncastable"),
        (format!("type = \"Artifact\"\n[firemox]\nabilities = '{cycling}'"), "uncastable"),
        (effects("remove-object(\"age\")"), "undefined-object"),
        (effects("hop(counter(object: \"age\", on: this))"), "undefined-object"),
        (effects("hop(2)"), "stray-hop"),
        (effects("abort, if-then-else(true, -2)"), "stray-hop"),
        (effects(choice), "stray-hop"),
        (
            "type = \"Creature\"\npt = \"-1/3\"\n[firemox]\nabilities = '\"cast-spell\"'"
                .to_owned(),
            "negative-size",
        ),
        (
            "type = \"Artifact - Insect\"\nkeywords = [\"flying\"]\n\
             [firemox]\nproperties = \"insect flying\""
                .to_owned(),
            "unsorted-properties",
        ),
        ("type = \"Artifact\"\n[firemox]\nidcard = \"artifact+0x40\"".to_owned(), "bad-type-mask"),
        (effects("create-card(\"Token\", (idcard: none))"), "no-type"),
    ];
    for (keys, kind) in cases {
        let (bytes, report) = with_card(&keys).try_build();
        assert_eq!(kinds(&report), [(kind, Some("Probe"))], "{keys}\n{report}");
        let report = check(&bytes.unwrap());
        assert_eq!(kinds(&report), [(kind, Some("Probe"))], "{keys}\n{report}");
        assert!(!report.has_errors() && report.findings()[0].help.is_some());
    }
}

#[test]
fn a_negative_size_is_found_at_its_key() {
    let report = with_card("type = \"Creature\"\npt = \"3/-1\"").refusal();
    assert_says(&report, "probe.toml:3: `Probe` does not fit");
    assert_says(&report, "its toughness is -1, which the game reads as 129");
    assert_says(&report, "`register-modifier(index: toughness, value: -1, operation: add)`");
}

#[test]
fn hops_that_stay_in_their_list_or_abort_are_fine() {
    let choice =
        "choice(hop: 0, position: 0, in_effects: true, branches: [1, 1]), abort, hop(2), abort";
    for actions in ["hop(1)", "abort, hop(-1)", "hop(0xffff)", choice] {
        assert_eq!(with_card(&effects(actions)).try_build().1.findings(), [], "{actions}");
    }
}

#[test]
fn a_key_that_the_common_keys_contradict_is_an_error() {
    let keys = "type = \"Creature\"\npt = \"2/2\"\n[firemox]\nregisters = \"power: 9\"\nidcard = \"instant\"";
    let (bytes, report) = with_card(keys).try_build();
    assert_says(&report, "probe.toml:5: `Probe`: `registers` contradicts");
    assert_says(&report, "probe.toml:6: `Probe`: `idcard` contradicts");
    assert_eq!((bytes, report.errors()), (None, 2));
}

#[test]
fn loadable_false_is_questioned_when_it_excuses_nothing_or_something_new() {
    let faulty = effects("add-object(\"age\")") + "\nloadable = false";
    let unpacked = Sources::of(&with_card(&faulty).build());
    let kinds_after = |to| {
        let report =
            unpacked.clone().edit("cards/probe.toml", "add-object(\"age\")", to).try_build().1;
        assert!(!report.has_errors());
        report.findings().iter().map(|it| it.kind.as_str()).collect::<Vec<_>>()
    };
    assert_eq!(kinds_after("add-object(\"age\")"), ["unloadable"]);
    assert_eq!(kinds_after("abort"), ["needless-loadable"]);
    assert_eq!(kinds_after("add-object(\"age\") pile(hand)"), ["unloadable", "hidden-fault"]);
}

const PAYS_X: &str = "[firemox]\nabilities = '''activated-ability(
  event: can-cast-card(zone: hand, timing: this)
  cost: [
    pay-mana(source: mana-cost, card: this)
    input-number(store: modify-stack-register(0, set, 0), minimum: 0, maximum: 9, default: 0)
    pay-mana(mana: (colorless: register-access(stack, 0)))
  ]
)'''";
const COUNTS_CARDS: &str = "[firemox]\nmodifiers = '''
register-indirection(index: power, value: counter(zone: hand), operation: set)
register-indirection(index: toughness, value: add(counter(zone: hand), 1), operation: set)'''";

#[test]
fn x_and_stars_are_read_from_the_trees_and_need_them() {
    let cases = [
        ("type = \"Sorcery\"\ncost = \"@\"", PAYS_X, "{X}{R}", "{R}"),
        ("type = \"Sorcery\"\ncost = \"@\"", PAYS_X, "{X}", "{0}"),
        ("type = \"Creature\"\npt = \"@\"", COUNTS_CARDS, "*/1+*", "0/0"),
    ];
    for (keys, trees, printed, stored) in cases {
        let source = |value| with_card(&format!("{}\n{trees}", keys.replace('@', value)));
        let bytes = source(printed).build();
        assert_eq!(bytes, source(stored).build());
        let entries = open(&bytes).entries(&mut Report::new()).unwrap();
        let card = &entries.iter().find(|entry| entry.card.name == "Probe").unwrap().card;
        assert_eq!(card.size.as_ref().map_or(card.cost.to_string(), ToString::to_string), printed);
        assert!(Sources::of(&bytes).0["cards/probe.toml"].contains(printed));

        let refusal = with_card(&keys.replace('@', printed)).refusal();
        assert_eq!(kinds(&refusal), [("unfit", Some("Probe"))], "{refusal}");
    }
}
