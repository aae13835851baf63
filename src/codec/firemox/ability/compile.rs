//! The actions that say some costs and effects.
//!
//! Each row that fits is tried with each way to fill the target list, until `steps` reads the
//! result as what was wanted.

use super::names::{Class, Names};
use super::steps::{Step, Steps, is_target};
use super::table::Direction;
use super::translator::Translator;
use crate::wire::node::Term;

const CLEAR: &[Term] =
    &[Term::call("target-list", &[Term::call("clear", &[Term::text("%").named("name")])])];
const SACRIFICE: Term = Term::call("sacrifice", &[Term::word("you"), Term::word("this")]);

/// The nodes of a cost and of its effects. Targets are chosen at the end of the cost.
pub(super) fn compile<'t>(
    names: Names<'t>,
    costs: &[Term<'t>],
    effects: &[Term<'t>],
) -> Option<[Vec<Term<'t>>; 2]> {
    let mut compiler = Compiler { steps: Steps::new(names), nodes: Vec::new() };
    (compiler.steps.is_cost, compiler.steps.is_strict) = (true, true);
    compiler.actions(costs)?;
    compiler.steps.is_cost = false;
    let has_modes = effects.first().is_some_and(|first| first.is("choose-modes"));
    [false, true].into_iter().find_map(|clears| {
        let mut compiler = compiler.clone();
        if clears {
            compiler.add(CLEAR)?;
        }
        compiler.choose_targets(if has_modes { &[] } else { effects })?;
        let cost = std::mem::take(&mut compiler.nodes);
        compiler.actions(effects)?;
        Some([cost, compiler.nodes])
    })
}

#[derive(Clone)]
struct Compiler<'t> {
    steps: Steps<'t>,
    nodes: Vec<Term<'t>>,
}

impl<'t> Compiler<'t> {
    fn writer(&self) -> Translator<'_, 't> {
        Translator { direction: Direction::Write, names: &self.steps.names }
    }

    /// Adds `nodes`, and gives what they say.
    fn add(&mut self, nodes: &[Term<'t>]) -> Option<Vec<Term<'t>>> {
        let said = self.steps.run(nodes)?.concat();
        self.nodes.extend(nodes);
        Some(said)
    }

    fn selection(&self, subject: &Term<'t>) -> Option<Step<'t>> {
        let arena = self.steps.names.arena;
        let names = Names { list: arena.vec(0), ..self.steps.names.clone() };
        let named = ["NAMED", "IT"]
            .iter()
            .find_map(|kind| names.translate(kind, Direction::Write, subject));
        let named = named.or(subject.is("this").then_some(*subject));
        named.map(|name| arena.terms(&[arena.call("target", &[name])])).or_else(|| {
            Class::sections()
                .iter()
                .find_map(|(_, section)| self.writer().each(section, subject).next())
        })
    }

    fn choose_targets(&mut self, actions: &[Term<'t>]) -> Option<()> {
        let targets = actions.iter().flat_map(|action| action.parts).filter(|it| is_target(it));
        targets.rev().try_for_each(|target| self.add(self.selection(target)?).map(drop))
    }

    fn actions(&mut self, mut actions: &[Term<'t>]) -> Option<()> {
        while let Some(first) = actions.first() {
            // What comes before "unless" is no action of its own, but for a spell's controller to pay.
            let has_price =
                !first.is("counter") && actions.get(1).is_some_and(|it| it.is("unless"));
            let length = (!has_price).then(|| self.action(actions)).flatten();
            let length = length.or_else(|| self.choice(first, actions).map(|()| actions.len()))?;
            actions = &actions[length.min(actions.len())..];
        }
        Some(())
    }

    /// Adds nodes for the first of `actions`. Returns how many of those they say.
    fn action(&mut self, actions: &[Term<'t>]) -> Option<usize> {
        // The last sentence has no mark at its end.
        let actions = [actions, &[Term::word("end")]].concat();
        let operands = actions.iter().take(2).flat_map(|action| action.parts);
        let selections = operands.filter(|it| !is_target(it)).filter_map(|it| self.selection(it));
        let mut preludes = vec![Vec::new(), CLEAR.to_vec()];
        preludes.extend(selections.flat_map(|nodes| [nodes.to_vec(), [CLEAR, nodes].concat()]));
        for row in self.steps.sections().iter().flat_map(|section| &section.all) {
            for prelude in preludes
                .iter()
                .filter(|_| row.model.first().is_some_and(|it| it.word == actions[0].word))
            {
                let mut trial = self.clone();
                let nodes = trial.add(prelude).and_then(|_| trial.writer().front(row, &actions));
                let said = nodes.and_then(|nodes| trial.add(nodes));
                if let Some(said) =
                    said.filter(|said| !said.is_empty() && actions.starts_with(said))
                {
                    *self = trial;
                    return Some(said.len());
                }
            }
        }
        None
    }

    /// Adds a choice that says all of `actions`.
    fn choice(&mut self, first: &Term<'t>, actions: &[Term<'t>]) -> Option<()> {
        let is_joint = |action: &&Term| action.is("end") || action.is("if-you-do");
        let arena = self.steps.names.arena;
        let branches: Vec<Vec<Term<'t>>> = match (first.word, &actions[1..]) {
            ("may", rest) => vec![rest.iter().filter(|it| !is_joint(it)).copied().collect()],
            ("choose-modes", rest) => {
                rest.split(|it| it.is("mode")).skip(1).map(<[_]>::to_vec).collect()
            }
            ("sacrifice-unless-paid", []) => {
                vec![vec![arena.call("pay-mana", &[*first.part(1)])], vec![SACRIFICE]]
            }
            (_, [unless, price]) if unless.is("unless") => {
                vec![vec![*first], vec![*price]]
            }
            _ => return None,
        };
        let (mut lengths, mut tail) = (Vec::new(), Vec::new());
        for actions in branches.iter().rev() {
            let mut branch = Self { steps: self.steps.clone(), nodes: Vec::new() };
            branch.choose_targets(if first.is("choose-modes") { actions } else { &[] })?;
            let unpaid = |action: &Term<'t>| match action.is("pay-life") {
                true => arena.call("lose-life", &[Term::word("you"), *action.part(0)]),
                false => *action,
            };
            branch.actions(&Vec::from_iter(actions.iter().map(unpaid)))?;
            lengths.insert(0, arena.number(branch.nodes.len()));
            let hop =
                (!tail.is_empty()).then(|| arena.call("hop", &[arena.number(tail.len() + 1)]));
            tail = branch.nodes.into_iter().chain(hop).chain(tail).collect();
        }
        let mut fields = vec![arena.number(0).named("hop"), arena.list(&lengths).named("branches")];
        if first.is("may") {
            fields.push(Term::word("true").named("cancel"));
        }
        fields.push(Term::word("you").named("player"));
        self.nodes.extend([arena.call("choice", &fields)].into_iter().chain(tail));
        Some(())
    }
}
