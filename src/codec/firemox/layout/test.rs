//! Tests: conditions on a card, a player or the game.

use super::*;
use crate::wire::node::{Arena, Form, Term};

tagged! {
    with tables: Tables, also tree;

    #[non_exhaustive]
    pub enum Test: u8 as "test" {
        0 True,
        1 IsPlayer { on: Subject },
        2 IsSpell { on: Subject },
        3 IsAbility { on: Subject, ability_type: AbilityType },
        4 SourceActionIs { name: Name },
        5 HasPropertyIntersectionProperty { on: Subject, mask: Subject, property: PropertyValue },
        6 HasPropertyIntersectionIdcard { on: Subject, mask: Subject, property: PropertyValue },
        7 HasPropertyIntersectionColor { on: Subject, mask: Subject, property: PropertyValue },
        8 PhaseIs { filter: PhaseFilter, phase: Node<Expression> => filter.values() },
        /// One of the rules' shared tests.
        9 ReferencedTest { name: Name },
        10 Equal { left: Amount, right: Amount },
        11 Sup { left: Amount, right: Amount },
        12 Inf { left: Amount, right: Amount },
        13 Different { left: Amount, right: Amount },
        14 InfEqual { left: Amount, right: Amount },
        15 False,
        16 Controller { on: Subject, player: Amount },
        17 Owner { on: Subject, player: Amount },
        18 HasProperty { on: Subject, property: PropertyValue },
        19 HasIdcard { on: Subject, types: TypesValue },
        20 HasColor { on: Subject, colors: ColorsValue },
        21 InZone { on: Subject, zone: Zone },
        /// The one node in which revisions 2007 and A differ.
        22 Idposition {
            on: Subject,
            position: Option<Position> => when(!tables.is_revision_2007()),
            minimum: Option<Position> => when(!tables.is_revision_2007()),
            maximum: Option<Position> => when(!tables.is_revision_2007()),
            value: Option<PositionValue> => when(tables.is_revision_2007()),
        },
        23 InIdcard { on: Subject, types: TypesValue },
        24 IsmePlayer { on: Subject, player: Subject },
        25 IsTested { on: Subject, other: Subject },
        26 HasPropertyNotFrom { on: Subject, property: PropertyValue },
        27 HasName { on: Subject, name: Name },
        28 TargetList { on: Subject, spare: Spare, list: ListIndex, raised_event: BooleanOption, container: Subject },
        29 HasAbility { on: Subject, name: Name },
        30 SourceAbilityIs { name: Name },
        31 Or { left: Node<Test>, right: Node<Test> },
        32 And { left: Node<Test>, right: Node<Test> },
        33 Not { test: Node<Test> },
        /// The compiler writes expressions here, not tests.
        34 Xor { left: Amount, right: Amount },
        35 ContextTest,
        36 HasAction { on: Subject, name: Name },
        37 AbilityIs { name: Name },
        38 SupEqual { left: Amount, right: Amount },
        39 PlayableAbility { timing: TypesValue },
        /// Whether any card passes the test.
        40 Has { test: Node<Test>, zone: Restriction },
        41 IsFaceUp { on: Subject },
        42 HasPrivateObject { on: Subject, key: Name },
        43 HasKeyword { on: Subject, tag: Name },
        44 ValidTargetAttachment { on: Subject, from: Subject },
        45 ValidAttachment { on: Subject, from: Subject },
        46 PreviousZone { on: Subject, zone: Zone },
        47 IsAborting { on: Subject, by: Subject },
        48 ReplaceTested { by: Subject, test: Node<Test> },
        49 IsCopy { on: Subject },
        50 Database { on: Subject, property: Name, value: Str },
        51 DeckCounter { test: Node<Test>, threshold: Amount },
    } + {
        /// A reference is just the name, in quotes. `and(a, and(b, c))` is `and(a, b, c)`.
        const SHORTHAND: Shorthand = Shorthand { abridge, expand };

        fn usual() -> Option<Self> {
            Some(Self::True {})
        }
    }
}

fn abridge<'t>(term: Term<'t>, arena: &'t Arena) -> Term<'t> {
    // An operand that is `true` has been left out, so this is a pair only if neither is.
    if let [first, last @ Term { parts: [_, _], .. }] = term.parts
        && is_chain(term.word)
        && last.has_word_of(&term)
    {
        let mut rest = *last;
        rest.form = Form::Rest;
        return term.with_parts(arena.terms(&[*first, rest]));
    }
    term.unwrapped_from("referenced-test")
}

fn expand<'t>(term: Term<'t>, arena: &'t Arena) -> Term<'t> {
    match term.parts {
        _ if term.form == Form::Text => term.wrapped_in("referenced-test", arena),
        [first, rest @ ..] if rest.len() > 1 && is_chain(term.word) => {
            term.with_parts(arena.terms(&[*first, term.named("").with_parts(rest)]))
        }
        _ => term,
    }
}

fn is_chain(kind: &str) -> bool {
    matches!(kind, "and" | "or")
}
