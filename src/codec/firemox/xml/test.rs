//! The elements that are tests.

use super::draft::Draft;
use super::element::{Defined, Element};
use super::hidden_state::DefaultSubject::{self, Tested};
use super::operand::{Operand, PendingOperand};
use super::table::{Elements, Row, row};
use super::values::THIS;
use crate::codec::firemox::Revision;
use crate::codec::firemox::codes::Table;
use crate::codec::firemox::layout::{Test::*, *};
use crate::wire::Node;

const TESTS: Elements<Test> = &[
    row!("ability-is" => AbilityIs { name: name("name") }),
    row!("ability-source" => SourceAbilityIs { name: name("name") }),
    row!("action-source" => SourceActionIs { name: name("name") }),
    Row::new(
        "and",
        |e| chain(e, |left, right| And { left, right }),
        |test, draft| matches!(test, And { .. }) && write_chain(test, draft),
    ),
    row!("controller" => Controller { on: on("card"), player: operand("player") }),
    row!("database" => Database {
        on: on("card"),
        property: name("property"),
        value: string("value"),
    }),
    row!("deck-counter" => DeckCounter { test: filter(), threshold: operand("threshold") }),
    row!("different" => Different { left: operand("left"), right: operand("right") }),
    row!("equal" => Equal { left: operand("left"), right: operand("right") }),
    row!("false" => False {}),
    row!("has" => Has { test: wanted(), zone: searched_zone() }),
    row!("has-ability" => HasAbility { on: on("card"), name: name("name") }),
    row!("has-action" => HasAction { on: on("card"), name: name("name") }),
    row!("has-color" => HasColor { on: on("card"), colors: color() }),
    row!("has-idcard" => HasIdcard { on: on("card"), types: operand("idcard") }),
    row!("has-keyword" => HasKeyword { on: on("card"), tag: name("name") }),
    row!("has-name" => HasName { on: on("card"), name: name("name") }),
    row!("has-private-object" => HasPrivateObject { on: on("target"), key: name("object-name") }),
    row!("has-property" if |e| e.has_attribute("color-mask") => HasPropertyIntersectionColor {
        on: on("card"),
        mask: on("color-mask"),
        property: operand("property"),
    }),
    row!("has-property" if |e| e.has_attribute("idcard-mask") => HasPropertyIntersectionIdcard {
        on: on("card"),
        mask: on("idcard-mask"),
        property: operand("property"),
    }),
    row!("has-property" if |e| e.has_attribute("property-mask") => HasPropertyIntersectionProperty {
        on: on("card"),
        mask: on("property-mask"),
        property: operand("property"),
    }),
    row!("has-property" if |e| e.flag("not-created-by-me", false) == 1 => HasPropertyNotFrom {
        on: on("card"),
        property: foreign_property(),
    }),
    row!("has-property" => HasProperty { on: on("card"), property: operand("property") }),
    row!("in-idcard" => InIdcard { on: on("card"), types: operand("idcard") }),
    row!("in-zone" => InZone { on: on("card"), zone: zone("zone") }),
    row!("inf" => Inf { left: operand("left"), right: operand("right") }),
    row!("inf-equal" => InfEqual { left: operand("left"), right: operand("right") }),
    row!("is-this" if |e| e.has_attribute("player") => IsmePlayer {
        on: on("card"),
        player: subject("player"),
    }),
    row!("is-this" => IsTested { on: on("card"); other: THIS }),
    row!("is" => IsTested {
        on: subject_or("target", "this"),
        other: subject_or("other", "tested"),
    }),
    row!("is-ability" => IsAbility {
        on: on("target"),
        ability_type: word_or("type", Table::AbilityType, "any") as AbilityType,
    }),
    row!("is-aborting" => IsAborting {
        on: subject_or("card", "tested"),
        by: subject_or("by", "tested"),
    }),
    row!("is-copy" => IsCopy { on: on("card") }),
    row!("is-face-up" => IsFaceUp { on: on("card") }),
    row!("is-player" => IsPlayer { on: on("target") }),
    row!("is-spell" => IsSpell { on: on("target") }),
    row!("not" => Not { test: test() }),
    Row::read_only("null", |_| False {}),
    Row::new(
        "or",
        |e| chain(e, |left, right| Or { left, right }),
        |test, draft| matches!(test, Or { .. }) && write_chain(test, draft),
    ),
    row!("owner" => Owner { on: on("card"), player: operand("player") }),
    row!("phase-is" => PhaseIs { filter: phase_filter(), phase: phase(filter.0) }),
    row!("playable-ability" => PlayableAbility { timing: operand("idcard") }),
    Row::new("position", position, write_position),
    row!("previous-zone" => PreviousZone { on: on("card"), zone: zone("zone") }),
    row!("replace-tested" => ReplaceTested { by: subject("by"), test: test() }),
    row!("sup" => Sup { left: operand("left"), right: operand("right") }),
    row!("sup-equal" => SupEqual { left: operand("left"), right: operand("right") }),
    row!("target-list" => TargetList {
        on: on("target"),
        list: list(),
        raised_event: raised_event(),
        container: subject_or("container", "this");
        spare: Spare(0)
    }),
    Row::new("test", |e| *e.test().0, write_reference),
    row!("true" => True {}),
    row!("valid-attachment" => ValidAttachment { on: on("card"), from: on("from") }),
    row!("valid-target-attachment" => ValidTargetAttachment { on: on("card"), from: on("from") }),
    row!("xor" => Xor { left: operand("left"), right: operand("right") }),
];

/// The `ref` of the test that the game has at hand.
const CONTEXT_TEST: &str = "context.test";

/// Joins the children in pairs, from the right.
fn chain(e: Element, join: fn(Node<Test>, Node<Test>) -> Test) -> Test {
    let count = e.peek_children().count();
    if count < 2 {
        e.lacks("two tests or more", "add another, or write the one test without it");
    }
    let compile = |(at, child): (usize, Element)| child.descend(at, || child.as_test());
    let tests: Vec<_> = e.children().enumerate().map_while(compile).collect();
    tests
        .into_iter()
        .rev()
        .reduce(|right, left| join(left, right).into())
        .map_or(True {}, |it| *it.0)
}

fn write_chain(chain: &Test, draft: &mut Draft) -> bool {
    let mut rest = chain;
    while let (And { .. }, And { left, right }) | (Or { .. }, Or { left, right }) = (chain, rest) {
        draft.node(TESTS, left);
        rest = right;
    }
    draft.node(TESTS, rest);
    true
}

fn write_reference(test: &Test, draft: &mut Draft) -> bool {
    match test {
        ReferencedTest { name } => draft.attribute("ref", name),
        ContextTest => draft.attribute("ref", CONTEXT_TEST),
        _ => return false,
    }
    true
}

fn position(e: Element) -> Test {
    let is_2007 = e.unit.revision == Revision::Y2007;
    if is_2007 && (e.has_attribute("min") || e.has_attribute("max")) {
        let help = "test one `position`, or build for a later game with `--revision A`";
        e.error("in revision 2007, `<position>` has no `min` or `max`", help);
        e.excuse_contents();
        return True {};
    }
    let [position, minimum, maximum] =
        ["position", "min", "max"].map(|name| (!is_2007).then(|| e.position(name)));
    let (on, value) = (e.on("card"), is_2007.then(|| e.operand("position")));
    Idposition { on, position, minimum, maximum, value }
}

fn write_position(test: &Test, draft: &mut Draft) -> bool {
    let Idposition { on, position, minimum, maximum, value } = test else { return false };
    draft.on("card", on);
    for (name, position) in [("position", position), ("min", minimum), ("max", maximum)] {
        position.iter().for_each(|position| draft.position(name, position));
    }
    value.iter().for_each(|value| draft.operand("position", value));
    true
}

impl Element<'_> {
    /// Compiles something whose tests are about `subject`, unless they say otherwise.
    pub(super) fn about<T>(self, subject: DefaultSubject, compile: impl FnOnce() -> T) -> T {
        self.unit.hidden.with_subject(subject, compile)
    }

    /// The test that it is.
    pub(super) fn as_test(self) -> Node<Test> {
        self.node("test", TESTS).unwrap_or_else(|| True {}.into())
    }

    /// The test that it names with `ref`, or else holds. No test is true.
    pub(super) fn test(self) -> Node<Test> {
        let Some(name) = self.attribute("ref") else {
            return self.children().next().map_or_else(|| True {}.into(), Self::as_test);
        };
        self.boxed(match &*name {
            CONTEXT_TEST => ContextTest {},
            // The rules may name a test that they define further on.
            _ if self.unit.in_cards.get() && name.definition(Defined::Test).is_none() => True {},
            _ => ReferencedTest { name: Name(name.latin1()) },
        })
    }

    /// The test of its child `tag`.
    pub(super) fn test_in(self, tag: &'static str) -> Node<Test> {
        self.child(tag).map_or_else(|| True {}.into(), Self::test)
    }

    /// Its test, which picks cards and so is about each in turn.
    pub(super) fn filter(self) -> Node<Test> {
        self.about(Tested, || self.test())
    }

    /// The same for its child `tag`.
    pub(super) fn filter_in(self, tag: &'static str) -> Node<Test> {
        self.about(Tested, || self.test_in(tag))
    }

    /// What `<has>` looks for. Its `ref` is not checked.
    fn wanted(self) -> Node<Test> {
        match self.attribute("ref") {
            Some(name) => self.boxed(ReferencedTest { name: Name(name.latin1()) }),
            None => self.filter(),
        }
    }

    fn searched_zone(self) -> Restriction {
        Restriction(self.zone("restriction-zone").0 + 1)
    }

    fn color(self) -> ColorsValue {
        match self.attribute("color") {
            Some(color) => PendingOperand::Number(color.word(Table::Colors)).into_operand(),
            None => self.operand("color"),
        }
    }

    fn foreign_property(self) -> PropertyValue {
        self.operand("property")
    }

    fn raised_event(self) -> BooleanOption {
        let says = |word| u8::from(self.says("raise-event", word));
        BooleanOption(says("true") + 2 * says("false"))
    }
}

impl Draft<'_> {
    pub(super) fn test(&mut self, test: &Test) {
        if !matches!(test, True) && !write_reference(test, self) {
            self.node(TESTS, test);
        }
    }

    pub(super) fn test_in(&mut self, tag: &'static str, test: &Test) {
        self.child(tag, |child| child.test(test));
    }

    pub(super) fn filter(&mut self, test: &Test) {
        self.test(test);
    }

    pub(super) fn filter_in(&mut self, tag: &'static str, test: &Test) {
        self.test_in(tag, test);
    }

    fn wanted(&mut self, test: &Test) {
        match test {
            ContextTest => self.node(TESTS, test),
            _ => self.test(test),
        }
    }

    fn searched_zone(&mut self, zone: &Restriction) {
        self.restriction(zone);
    }

    fn color(&mut self, colors: &ColorsValue) {
        match colors.number() {
            Some(mask) => self.attribute("color", self.spelling.word(Table::Colors, mask)),
            None => self.operand("color", colors),
        }
    }

    fn foreign_property(&mut self, property: &PropertyValue) {
        self.operand("property", property);
        self.attribute("not-created-by-me", true);
    }

    fn raised_event(&mut self, option: &BooleanOption) {
        self.word_or("raise-event", Table::BooleanOption, "unset", &option.0);
    }
}
