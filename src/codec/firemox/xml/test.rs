//! The elements that are tests.

use super::element::{Defined, Element, Elements};
use super::expression::Term;
use super::hidden_state::DefaultSubject::{self, Tested};
use crate::codec::firemox::Revision;
use crate::codec::firemox::codes::Table;
use crate::codec::firemox::layout::{Test::*, *};
use crate::wire::Node;

const TESTS: Elements<Test> = &[
    ("ability-is", |e| AbilityIs { name: e.name("name") }),
    ("ability-source", |e| SourceAbilityIs { name: e.name("name") }),
    ("action-source", |e| SourceActionIs { name: e.name("name") }),
    ("and", |e| chain(e, |left, right| And { left, right })),
    ("controller", |e| Controller { on: e.on("card"), player: e.operand("player") }),
    ("database", |e| Database {
        on: e.on("card"),
        property: e.name("property"),
        value: e.string("value"),
    }),
    ("deck-counter", |e| DeckCounter {
        test: e.about(Tested, || e.test()),
        threshold: e.operand("threshold"),
    }),
    ("different", |e| Different { left: e.operand("left"), right: e.operand("right") }),
    ("equal", |e| Equal { left: e.operand("left"), right: e.operand("right") }),
    ("false", |_| False {}),
    ("has", |e| Has {
        test: match e.attribute("ref") {
            Some(name) => e.boxed(ReferencedTest { name: Name(name.latin1()) }),
            None => e.about(Tested, || e.test()),
        },
        zone: Restriction(e.zone("restriction-zone").0 + 1),
    }),
    ("has-ability", |e| HasAbility { on: e.on("card"), name: e.name("name") }),
    ("has-action", |e| HasAction { on: e.on("card"), name: e.name("name") }),
    ("has-color", |e| HasColor {
        on: e.on("card"),
        colors: match e.attribute("color") {
            Some(color) => Term::Number(color.word(Table::Colors)).into_operand(),
            None => e.operand("color"),
        },
    }),
    ("has-idcard", |e| HasIdcard { on: e.on("card"), types: e.operand("idcard") }),
    ("has-keyword", |e| HasKeyword { on: e.on("card"), tag: e.name("name") }),
    ("has-name", |e| HasName { on: e.on("card"), name: e.name("name") }),
    ("has-private-object", |e| HasPrivateObject { on: e.on("target"), key: e.name("object-name") }),
    ("has-property", has_property),
    ("in-idcard", |e| InIdcard { on: e.on("card"), types: e.operand("idcard") }),
    ("in-zone", |e| InZone { on: e.on("card"), zone: e.zone("zone") }),
    ("inf", |e| Inf { left: e.operand("left"), right: e.operand("right") }),
    ("inf-equal", |e| InfEqual { left: e.operand("left"), right: e.operand("right") }),
    ("is", |e| IsTested {
        on: e.subject_or("target", "this"),
        other: e.subject_or("other", "tested"),
    }),
    ("is-ability", |e| IsAbility {
        on: e.on("target"),
        ability_type: AbilityType(e.word_or("type", Table::AbilityType, "any")),
    }),
    ("is-aborting", |e| IsAborting {
        on: e.subject_or("card", "tested"),
        by: e.subject_or("by", "tested"),
    }),
    ("is-copy", |e| IsCopy { on: e.on("card") }),
    ("is-face-up", |e| IsFaceUp { on: e.on("card") }),
    ("is-player", |e| IsPlayer { on: e.on("target") }),
    ("is-spell", |e| IsSpell { on: e.on("target") }),
    ("is-this", |e| match e.has_attribute("player") {
        true => IsmePlayer { on: e.on("card"), player: e.subject("player") },
        false => IsTested { on: e.on("card"), other: Subject(e.code(Table::Subject, "this")) },
    }),
    ("not", |e| Not { test: e.test() }),
    ("null", |_| False {}),
    ("or", |e| chain(e, |left, right| Or { left, right })),
    ("owner", |e| Owner { on: e.on("card"), player: e.operand("player") }),
    ("phase-is", |e| {
        let (filter, phase) = e.phase();
        PhaseIs { filter, phase }
    }),
    ("playable-ability", |e| PlayableAbility { timing: e.operand("idcard") }),
    ("position", position),
    ("previous-zone", |e| PreviousZone { on: e.on("card"), zone: e.zone("zone") }),
    ("replace-tested", |e| ReplaceTested { by: e.subject("by"), test: e.test() }),
    ("sup", |e| Sup { left: e.operand("left"), right: e.operand("right") }),
    ("sup-equal", |e| SupEqual { left: e.operand("left"), right: e.operand("right") }),
    ("target-list", |e| TargetList {
        on: e.on("target"),
        spare: Spare(0),
        list: e.list(),
        raised_event: BooleanOption(
            e.says("raise-event", "true") as u8 + 2 * e.says("raise-event", "false") as u8,
        ),
        container: e.subject_or("container", "this"),
    }),
    ("test", |e| *e.test().0),
    ("true", |_| True {}),
    ("valid-attachment", |e| ValidAttachment { on: e.on("card"), from: e.on("from") }),
    ("valid-target-attachment", |e| ValidTargetAttachment { on: e.on("card"), from: e.on("from") }),
    ("xor", |e| Xor { left: e.operand("left"), right: e.operand("right") }),
];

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

fn has_property(e: Element) -> Test {
    let (on, property) = (e.on("card"), || e.operand("property"));
    if e.has_attribute("color-mask") {
        HasPropertyIntersectionColor { on, mask: e.on("color-mask"), property: property() }
    } else if e.has_attribute("idcard-mask") {
        HasPropertyIntersectionIdcard { on, mask: e.on("idcard-mask"), property: property() }
    } else if e.has_attribute("property-mask") {
        HasPropertyIntersectionProperty { on, mask: e.on("property-mask"), property: property() }
    } else if e.flag("not-created-by-me", false) == 1 {
        HasPropertyNotFrom { on, property: property() }
    } else {
        HasProperty { on, property: property() }
    }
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
            "context.test" => ContextTest {},
            // The rules may name a test that they define further on.
            _ if self.unit.in_cards.get() && name.definition(Defined::Test).is_none() => True {},
            _ => ReferencedTest { name: Name(name.latin1()) },
        })
    }

    /// The test of its child `tag`.
    pub(super) fn test_in(self, tag: &'static str) -> Node<Test> {
        self.child(tag).map_or_else(|| True {}.into(), Self::test)
    }
}
