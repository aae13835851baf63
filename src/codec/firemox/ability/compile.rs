//! The actions that say some costs and effects.
//!
//! Each row that fits is tried with each way to fill the target list, until `steps` reads the
//! result as what was wanted.
//!
//! The game runs a cost three times, to ask, to try and to pay, and can try only a few kinds of
//! action. It runs the effects in the same way if they hold a payment of mana or the choice of a
//! target. So those stand in the cost.

use super::branches::{END, IF_DONE, IF_NOT_DONE};
use super::holes::Class;
use super::names::Names;
use super::steps::{Steps, is_target};
use super::table::{Direction, Section};
use super::target_list::{
    CLEAR, DISCARD_SAVED, HAS_TARGETS, HIDDEN, IS_A_CARD, KEEP_POSITIONS, LOAD, REMOVE_FIRST, SAVE,
    filter, keep, load_entry,
};
use super::terms::{conjunction, is_alike, mentions, with_field};
use super::tokens;
use super::translator::Translator;
use crate::wire::node::Term;

/// The nodes of a cost and of its effects. Targets are chosen at the end of the cost.
pub(super) fn compile<'t>(
    names: Names<'t>,
    costs: &[Term<'t>],
    effects: &[Term<'t>],
) -> Option<[Vec<Term<'t>>; 2]> {
    let names = Names { is_strict: true, ..names };
    [false, true].into_iter().find_map(|saves_targets| {
        let mut compiler = Compiler { steps: Steps::new(names.clone()), nodes: Vec::new() };
        let effects = compiler.cost(costs, effects, saves_targets)?;
        let cost = std::mem::take(&mut compiler.nodes);
        let has_picks = cost.iter().any(|it| it.get("options").is("no-event") || *it == SAVE);
        compiler.effects(effects, has_picks, saves_targets)?;
        Some([cost, compiler.nodes])
    })
}

#[derive(Clone)]
pub(super) struct Compiler<'t> {
    pub(super) steps: Steps<'t>,
    pub(super) nodes: Vec<Term<'t>>,
}

impl<'t> Compiler<'t> {
    pub(super) fn writer(&self) -> Translator<'_, 't> {
        Translator { direction: Direction::Write, names: &self.steps.names }
    }

    /// Adds `nodes`, and gives what they say.
    pub(super) fn add(&mut self, nodes: &[Term<'t>]) -> Option<Vec<Term<'t>>> {
        let said = self.steps.run(nodes)?.concat();
        self.nodes.extend(nodes);
        Some(said)
    }

    /// Adds the whole cost. Returns those of `effects` that are left for the resolution.
    fn cost<'v>(
        &mut self,
        costs: &[Term<'t>],
        effects: &'v [Term<'t>],
        saves_targets: bool,
    ) -> Option<&'v [Term<'t>]> {
        self.steps.is_cost = true;
        // Several cards are picked as targets are, and so after the real ones.
        let picks_several = |it: &Term| {
            mentions(it.parts, &["several"]) || (it.is("discard") && !it.part(1).part(0).is("1"))
        };
        let (late, early): (Vec<_>, Vec<_>) = costs.iter().copied().partition(picks_several);
        self.pay(&early)?;
        let targets =
            Vec::from_iter(effects.iter().flat_map(|it| it.parts).filter(|it| is_target(it)));
        for target in &targets {
            let nodes = self.selection(target)?;
            self.add(&nodes)?;
        }
        match targets.len() {
            0 if saves_targets => return None,
            0 => self.pay(&late)?,
            _ if late.is_empty() => {}
            _ => {
                self.add(&[SAVE, CLEAR])?;
                self.pay(&late)?;
                self.add(&[LOAD, DISCARD_SAVED])?;
            }
        }
        if targets.len() > 1 && saves_targets {
            self.add(&KEEP_POSITIONS)?;
        }
        self.spare_this(costs);
        self.steps.is_cost = false;
        self.optional_payment(effects)
    }

    fn pay(&mut self, costs: &[Term<'t>]) -> Option<()> {
        for cost in costs {
            self.action(std::slice::from_ref(cost))?;
            if !self.steps.names.list.is_empty() {
                self.add(&[CLEAR])?;
            }
        }
        Some(())
    }

    /// Keeps a card that taps or sacrifices itself from also counting as one to pick for that. The
    /// game would offer the ability, find nothing to pick, and go on without the payment.
    fn spare_this(&mut self, costs: &[Term]) {
        let arena = self.steps.names.arena;
        let is_this = arena.call("is-tested", &[Term::word("tested"), Term::word("this")]);
        let is_other = arena.call("not", &[arena.call("or", &[is_this, Term::word("false")])]);
        let taps = mentions(costs, &["tap-symbol"]);
        let leaves = costs.iter().any(|it| it.is("sacrifice") && it.part(1).is("this"));
        for at in 1..self.nodes.len() {
            let (pick, verb) = (self.nodes[at - 1], self.nodes[at]);
            let is_spent = if verb.is("tap") { taps } else { leaves && verb.is("move-card") };
            if is_spent && pick.is("target") && pick.get("zone").is("play") {
                let test = conjunction(&[*pick.get("test"), is_other], arena);
                self.nodes[at - 1] = with_field(&pick, "test", test, arena);
            }
        }
    }

    /// Moves a trigger's "you may pay MANA. If you do," into the cost. Returns the other effects.
    fn optional_payment<'v>(&mut self, effects: &'v [Term<'t>]) -> Option<&'v [Term<'t>]> {
        let (event, arena) = (self.steps.names.event, self.steps.names.arena);
        match effects {
            [may, payment, end, done, rest @ ..]
                if may.is("may") && payment.is("pay-mana") && *end == END && done.is(IF_DONE) =>
            {
                let is_whole = !rest.contains(&END) && !mentions(rest, &[IF_NOT_DONE]);
                if !is_whole || event.is("spell") || event.is("activated") {
                    return None;
                }
                let fields = [
                    Term::word("true").named("cancel"),
                    Term::word("0").named("hop"),
                    arena.list(&[Term::word("1")]).named("branches"),
                    Term::word("you").named("player"),
                ];
                let payment = self.writer().one("ACTION", payment)?;
                self.nodes.extend([arena.call("choice", &fields), payment]);
                Some(rest)
            }
            _ => Some(effects),
        }
    }

    /// Adds the effects. The game checks targets itself, unless the cost `has_picks`.
    fn effects(
        &mut self,
        effects: &[Term<'t>],
        has_picks: bool,
        saves_targets: bool,
    ) -> Option<()> {
        let (arena, targets) = (self.steps.names.arena, self.steps.names.list.to_vec());
        let saves_first = saves_targets && targets.len() > 1;
        if saves_first {
            self.add(&[SAVE])?;
        }
        let mut guard = None;
        let tests = Vec::from_iter(targets.iter().map(|it| it.test));
        if has_picks && targets.iter().any(|it| it.class != Class::Player) {
            let test = match tests[..] {
                [only] => only,
                [_, _] => arena.call("or", &tests),
                _ => return None,
            };
            self.add(&[filter(test, arena)])?;
            if !targets.iter().any(|it| it.subject.word.starts_with("up-to")) {
                guard = Some(self.nodes.len());
                self.add(&[arena.call("if-then-else", &[HAS_TARGETS, Term::word("1")])])?;
            }
        }
        if saves_targets && !saves_first {
            self.add(&[SAVE])?;
        }
        self.actions(effects)?;
        if saves_targets {
            self.add(&[DISCARD_SAVED])?;
        }
        if let Some(at) = guard {
            let hop = arena.number(self.nodes.len() - at - usize::from(saves_first));
            self.nodes[at] = arena.call("if-then-else", &[HAS_TARGETS, hop, HIDDEN]);
        }
        let is_countering =
            matches!(effects, [counter, _, _] if counter.is("counter")) && self.nodes.len() == 4;
        let pays = self.nodes.iter().any(|node| node.is("pay-mana"));
        (self.steps.is_finished() && (is_countering || !pays)).then_some(())
    }

    /// The nodes that add `subject` to an empty list.
    fn selection(&self, subject: &Term<'t>) -> Option<Vec<Term<'t>>> {
        let arena = self.steps.names.arena;
        let names = Names { list: arena.vec(0), ..self.steps.names.clone() };
        let writer = Translator { direction: Direction::Write, names: &names };
        let named =
            ["NAMED", "IT"].iter().find_map(|it| names.translate(it, Direction::Write, subject));
        let Some(name) = named.or(subject.is("this").then_some(*subject)) else {
            let rows = Section::of_classes()
                .iter()
                .find_map(|(_, rows)| writer.each(rows, subject).next());
            return rows.map(<[_]>::to_vec);
        };
        // The card may have moved while the ability was on the stack.
        let zone = names.meaning(name.word)?.0.zone().filter(|_| !self.steps.is_cost);
        let is_there = |zone| arena.call("in-zone", &[Term::word("tested"), Term::word(zone)]);
        let check = zone.map(|zone| {
            filter(if name.is("attached-to") { IS_A_CARD } else { is_there(zone) }, arena)
        });
        Some([arena.call("target", &[name])].into_iter().chain(check).collect())
    }

    /// The ways to fill the list for the first of `actions`, the shortest first.
    fn preludes(&self, actions: &[Term<'t>]) -> Vec<Vec<Term<'t>>> {
        let (arena, saved) = (self.steps.names.arena, &self.steps.saved);
        let clear = if self.steps.names.list.is_empty() { &[][..] } else { &[CLEAR] };
        let mut kept = vec![Vec::new()];
        for (slot, entry) in saved.iter().enumerate().filter(|_| saved.len() > 1) {
            let is_unchecked = is_target(&entry.subject) && entry.class != Class::Player;
            let check = is_unchecked.then(|| filter(entry.test, arena));
            kept.push(
                clear.iter().copied().chain([load_entry(slot, arena)]).chain(check).collect(),
            );
        }
        if !saved.is_empty() {
            kept.push([clear, &[LOAD]].concat());
        }
        let mut preludes = kept.clone();
        preludes.push(clear.to_vec());
        let operands = actions.iter().take(2).flat_map(|action| action.parts);
        for operand in operands.filter(|it| !is_target(it)) {
            preludes.extend(self.selection(operand).map(|nodes| [clear, &nodes].concat()));
            if let Some(role) = operand.word.strip_prefix("its-") {
                let player =
                    arena.call("target", &[Term::word(arena.str(&format!("first-target-{role}")))]);
                preludes.extend(
                    kept.iter().map(|nodes| [&nodes[..], &[player, REMOVE_FIRST]].concat()),
                );
            }
        }
        preludes
    }

    pub(super) fn actions(&mut self, mut actions: &[Term<'t>]) -> Option<()> {
        while !actions.is_empty() {
            let is_qualified = self.qualifier(actions).is_some();
            let length = match is_qualified {
                true => None,
                false => self.action(actions).or_else(|| self.action_with_kept_amount(actions)),
            };
            let length = length.or_else(|| self.branch(actions))?;
            actions = &actions[length.min(actions.len())..];
        }
        Some(())
    }

    /// Adds a row's nodes for the first of `actions`. Returns how many of those they say.
    fn action(&mut self, actions: &[Term<'t>]) -> Option<usize> {
        let packed = tokens::pack(actions, self.writer()).map(|tokens| vec![tokens]);
        let wanted = packed.unwrap_or_else(|| [actions, &[END]].concat());
        let rows = self.steps.sections().iter().flat_map(|section| &section.written);
        let mut rows =
            rows.filter(|row| row.model.first().is_some_and(|it| it.word == wanted[0].word));
        let preludes = self.preludes(actions);
        rows.find_map(|row| {
            self.attempt(actions, &preludes, |trial| {
                Some(trial.writer().front(row, &wanted)?.to_vec())
            })
        })
    }

    /// An action with an amount such as "its power", where "it" cannot stay in the list.
    fn action_with_kept_amount(&mut self, actions: &[Term<'t>]) -> Option<usize> {
        let is_about_it = |it: &&Term| {
            it.part(0).is("it") || matches!(it.word, "power" | "toughness" | "mana-value")
        };
        let amount = actions[0].parts.iter().find(is_about_it)?;
        let (trial, length) = self.preludes(&[]).iter().find_map(|prelude| {
            let mut trial = self.clone();
            trial.add(prelude)?;
            trial.add(&[keep(trial.writer().one("LIFE", amount)?, self.steps.names.arena)])?;
            let length = trial.action(actions)?;
            Some((trial, length))
        })?;
        *self = trial;
        // Another action may use the register, or mean another card by "it".
        self.steps.names.kept = None;
        Some(length)
    }

    /// Adds the nodes that `write` gives after some prelude, if they say the first of `actions`.
    /// Returns how many of those.
    pub(super) fn attempt(
        &mut self,
        actions: &[Term<'t>],
        preludes: &[Vec<Term<'t>>],
        write: impl Fn(&Self) -> Option<Vec<Term<'t>>>,
    ) -> Option<usize> {
        // The last sentence has no mark at its end.
        let actions = [actions, &[END]].concat();
        let (trial, length) = preludes.iter().find_map(|prelude| {
            let mut trial = self.clone();
            trial.add(prelude)?;
            let nodes = write(&trial)?;
            let said = trial.add(&nodes)?;
            let is_wanted = said.len() <= actions.len()
                && said.iter().zip(&actions).all(|(one, other)| is_alike(one, other));
            (is_wanted && !said.is_empty()).then_some((trial, said.len()))
        })?;
        *self = trial;
        Some(length)
    }

    /// The ways to fill the list for a branch, whose test may be about a saved target.
    pub(super) fn branch_preludes(&self) -> Vec<Vec<Term<'t>>> {
        self.preludes(&[])
    }
}
