//! From one ability, in the model's terms, to its node.

use super::compile::compile;
use super::model::USUAL;
use super::names::{Host, Names};
use super::read::{ending, names};
use super::table::{Direction, Section};
use super::terms::with_field;
use super::translator::Translator;
use super::trigger::Restricted;
use crate::codec::firemox::codes::Table;
use crate::codec::firemox::layout::Tables;
use crate::wire::node::{Arena, Term};

/// No real ability comes near, and each action is tried in many ways.
const MOST_ACTIONS: usize = 64;

/// Writes the nodes of the abilities of one card.
#[derive(Clone, Copy)]
pub(super) struct NodeWriter<'t> {
    pub(super) arena: &'t Arena,
    pub(super) host: Host<'t>,
    /// How many {X} the card's cost has.
    pub(super) x: usize,
}

impl<'t> NodeWriter<'t> {
    /// What the first row of `section` that fits makes of `meaning`.
    pub(super) fn row(self, section: &str, meaning: &Term<'t>) -> Option<&'t [Term<'t>]> {
        let names = Names::new(self.arena, self.host, &Term::ABSENT);
        let writer = Translator { direction: Direction::Write, names: &names };
        writer.each(Section::named(section), meaning).next()
    }

    /// The node of an activated or a triggered ability, or of a spell.
    pub(super) fn ability(self, meaning: &Term<'t>) -> Option<Term<'t>> {
        if let Some([node]) = self.row("ABILITY", meaning) {
            return Some(*node);
        }
        let [event, costs, _, zone] = meaning.parts else { return None };
        if event.is("spell") || event.is("activated") {
            return self.row("ABILITY", &self.steps(meaning)?)?.first().copied();
        }
        let (arena, steps) = (self.arena, self.steps(meaning)?);
        let names = names(arena, self.host, event, zone);
        let condition = match costs.parts.iter().find(|it| it.is("if")) {
            Some(it) => Some(
                Translator { direction: Direction::Write, names: &names }
                    .one("FACT", it.part(0))?,
            ),
            None => None,
        };
        // An event's test runs before there is a context.
        let needs_context =
            condition.is_some_and(|it| it.any(&|it| it.word.starts_with("context")));
        if needs_context {
            return None;
        }
        let is_in_graveyard = zone.is("graveyard");
        let [_, limits, cost, effects, _] = steps.parts else { return None };
        let limits =
            Term::list(arena.collect(limits.parts.iter().copied().filter(|it| !it.is("if"))));
        let steps = arena.call(
            "steps",
            &[
                *event,
                limits,
                *cost,
                *effects,
                if is_in_graveyard { Term::word(USUAL) } else { *zone },
            ],
        );
        let node = *self.row("ABILITY", &steps)?.first()?;
        Some(Restricted { node, condition, is_in_graveyard }.join(arena))
    }

    /// `meaning` with nodes for its costs and effects, as `steps(...)` in the table.
    pub(super) fn steps(self, meaning: &Term<'t>) -> Option<Term<'t>> {
        let (arena, [event, costs, effects, zone]) = (self.arena, meaning.parts) else {
            return None;
        };
        if costs.parts.len() + effects.parts.len() > MOST_ACTIONS {
            return None;
        }
        let is_limit = |cost: &Term| cost.word.starts_with("only") || cost.is("if");
        let (limits, mut costs): (Vec<_>, Vec<_>) = costs.parts.iter().copied().partition(is_limit);
        if event.is("spell") && self.x > 0 {
            costs
                .insert(0, arena.call("pay-mana", &[Term::text(arena.str(&"{X}".repeat(self.x)))]));
        }
        let [cost, mut nodes] =
            compile(names(arena, self.host, event, zone), &costs, effects.parts)?;
        if event.is("spell") {
            nodes.extend(self.row("ENDING", &Term::word(ending(self.host, effects.parts)))?);
        }
        Some(arena.call(
            "steps",
            &[*event, arena.list(&limits), arena.list(&cost), arena.list(&nodes), *zone],
        ))
    }
}

/// `term` with what its place decides: each choice says where it stands, and a token's properties
/// are in the order of their numbers.
pub(super) fn placed<'t>(term: &Term<'t>, tables: &Tables, arena: &'t Arena) -> Term<'t> {
    let mut parts = Vec::from_iter(term.parts.iter().map(|part| placed(part, tables, arena)));
    if term.field == "properties" {
        parts.sort_by_key(|it| tables.code(Table::Property, it.word));
    }
    for (position, choice) in parts.iter_mut().enumerate().filter(|(_, it)| it.is("choice")) {
        let in_effects = Term::word(if term.field == "cost" { "false" } else { "true" });
        *choice = with_field(choice, "position", arena.number(position), arena);
        *choice = with_field(choice, "in_effects", in_effects, arena);
    }
    term.with_parts(arena.terms(&parts))
}
