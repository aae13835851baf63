//! What any triggered ability may have besides its event: an intervening "if", a graveyard as
//! the zone where it works, and a target that is only just entering the battlefield.

use super::target_list::HIDDEN;
use super::terms::{conjunction, conjuncts, with_field};
use crate::wire::node::{Arena, Term};

/// A triggered ability, taken apart.
pub(super) struct Restricted<'t> {
    /// Its node without those.
    pub(super) node: Term<'t>,
    /// The test of its intervening "if".
    pub(super) condition: Option<Term<'t>>,
    pub(super) is_in_graveyard: bool,
}

/// The field of `event` for a condition. A move's second test runs once the card has arrived.
fn test_field(event: &Term) -> &'static str {
    if event.is("moving-card") { "destination_test" } else { "test" }
}

fn about_this<'t>(condition: Term<'t>, arena: &'t Arena) -> Term<'t> {
    arena.call("replace-tested", &[Term::word("this"), condition])
}

const IS_IN_PLAY: Term = Term::call("in-zone", &[Term::word("tested"), Term::word("play")]);

/// An ability triggers only if it has a target, and the game looks for one while the card that
/// enters still has its old zone. There it takes the second test on trust, which is never true.
const IS_IN_PLAY_OR_ENTERING: Term = Term::call(
    "or",
    &[
        IS_IN_PLAY,
        Term::call(
            "sup",
            &[
                Term::call("register-access", &[Term::word("stack"), Term::word("1")]),
                Term::word("1"),
            ],
        ),
    ],
);

/// `node` with `new` in place of `old` in the tests of its targets, which get this `preemptable`.
/// `None` unless it triggers on entering the battlefield, and has such a target.
fn with_zone_test<'t>(
    node: &Term<'t>,
    [old, new]: [Term<'t>; 2],
    preemptable: Term<'t>,
    arena: &'t Arena,
) -> Option<Term<'t>> {
    let has = |test: &Term, wanted: Term| conjuncts(test).iter().any(|it| it.named("") == wanted);
    let is_concerned = |it: &Term| it.is("target") && has(it.get("test"), old);
    let cost = node.get("cost").parts;
    if !has(node.get("event").get("destination_test"), IS_IN_PLAY) || !cost.iter().any(is_concerned)
    {
        return None;
    }
    let changed = cost.iter().map(|action| {
        if !is_concerned(action) {
            return *action;
        }
        let tests = conjuncts(action.get("test")).iter();
        let tests = Vec::from_iter(tests.map(|it| if it.named("") == old { new } else { *it }));
        let action = with_field(action, "test", conjunction(&tests, arena), arena);
        with_field(&action, "preemptable", preemptable, arena)
    });
    Some(with_field(node, "cost", arena.list(&Vec::from_iter(changed)), arena))
}

impl<'t> Restricted<'t> {
    /// The whole node. The condition is tested when it triggers, and again when it resolves.
    pub(super) fn join(&self, arena: &'t Arena) -> Term<'t> {
        let tests = [IS_IN_PLAY, IS_IN_PLAY_OR_ENTERING];
        let mut node =
            with_zone_test(&self.node, tests, Term::word("false"), arena).unwrap_or(self.node);
        let mut event = *node.get("event");
        if let Some(condition) = self.condition {
            let field = test_field(&event);
            let test = conjunction(&[*event.get(field), about_this(condition, arena)], arena);
            event = with_field(&event, field, test, arena);
            let check = arena.call("if-then-else", &[condition, Term::word("abort"), HIDDEN]);
            let effects = arena.list(&[&[check], node.get("effects").parts].concat());
            node = with_field(&node, "effects", effects, arena);
        }
        if self.is_in_graveyard {
            event = with_field(&event, "zone", Term::word("graveyard"), arena);
        }
        with_field(&node, "event", event, arena)
    }

    /// Undoes [`join`](Self::join), if `node` is a triggered ability with any of the three.
    pub(super) fn split(node: &Term<'t>, arena: &'t Arena) -> Option<Self> {
        if !node.is("triggered-ability") {
            return None;
        }
        let (mut node, mut event, mut condition) = (*node, *node.get("event"), None);
        let field = test_field(&event);
        if let [check, effects @ ..] = node.get("effects").parts
            && let [tests @ .., last] = conjuncts(event.get(field))
            && check.is("if-then-else")
            && check.part(1).is("abort")
            && last.named("") == about_this(*check.part(0), arena)
        {
            condition = Some(*check.part(0));
            event = with_field(&event, field, conjunction(tests, arena), arena);
            node = with_field(&node, "effects", Term::list(effects), arena);
        }
        let is_in_graveyard = event.get("zone").is("graveyard");
        if is_in_graveyard {
            event = with_field(&event, "zone", Term::ABSENT, arena);
        }
        let node = with_field(&node, "event", event, arena);
        let plain =
            with_zone_test(&node, [IS_IN_PLAY_OR_ENTERING, IS_IN_PLAY], Term::ABSENT, arena);
        (is_in_graveyard || condition.is_some() || plain.is_some()).then_some(Self {
            node: plain.unwrap_or(node),
            condition,
            is_in_graveyard,
        })
    }
}
