//! The actions that say some costs and effects.
//!
//! Each row that fits is tried with each way to fill the target list, until `steps` reads the
//! result as what was wanted.

use super::names::{Class, Names};
use super::pattern::Translator;
use super::steps::{Steps, is_target};
use super::table::{Direction, rows};
use super::value::Value;

/// The nodes of a cost and of its effects. Targets are chosen at the end of the cost.
pub(super) fn compile(names: Names, costs: &[Value], effects: &[Value]) -> Option<[Vec<Value>; 2]> {
    let mut compiler = Compiler { steps: Steps::new(names), nodes: Vec::new() };
    (compiler.steps.is_cost, compiler.steps.is_strict) = (true, true);
    compiler.actions(costs)?;
    compiler.steps.is_cost = false;
    let has_modes = effects.first().is_some_and(|first| first.is("choose-modes"));
    [false, true].into_iter().find_map(|clears| {
        let mut compiler = compiler.clone();
        if clears {
            compiler.add(clear())?;
        }
        compiler.choose_targets(if has_modes { &[] } else { effects })?;
        let cost = std::mem::take(&mut compiler.nodes);
        compiler.actions(effects)?;
        Some([cost, compiler.nodes])
    })
}

fn clear() -> Vec<Value> {
    vec![Value::call("target-list", [Value::call("clear", [Value::text("%").named("name")])])]
}

#[derive(Clone)]
struct Compiler<'a> {
    steps: Steps<'a>,
    nodes: Vec<Value>,
}

impl Compiler<'_> {
    fn writer(&self) -> Translator<'_> {
        Translator { direction: Direction::Write, names: &self.steps.names }
    }

    /// Adds `nodes`, and gives what they say.
    fn add(&mut self, nodes: Vec<Value>) -> Option<Vec<Value>> {
        let said = self.steps.run(&nodes)?.concat();
        self.nodes.extend(nodes);
        Some(said)
    }

    fn selection(&self, subject: &Value) -> Option<Vec<Value>> {
        let names = Names { list: Vec::new(), ..self.steps.names.clone() };
        let named = ["NAMED", "IT"]
            .iter()
            .find_map(|kind| names.translate(kind, Direction::Write, subject));
        let named = named.or_else(|| subject.is("this").then(|| subject.clone()));
        named.map(|name| vec![Value::call("target", [name])]).or_else(|| {
            Class::ALL
                .into_iter()
                .find_map(|(_, section)| self.writer().each(section, subject).next())
        })
    }

    fn choose_targets(&mut self, actions: &[Value]) -> Option<()> {
        let targets = actions.iter().flat_map(|action| &action.parts).filter(|it| is_target(it));
        targets.rev().try_for_each(|target| self.add(self.selection(target)?).map(drop))
    }

    fn actions(&mut self, mut actions: &[Value]) -> Option<()> {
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
    fn action(&mut self, actions: &[Value]) -> Option<usize> {
        // The last sentence has no mark at its end.
        let actions = [actions, &[Value::word("end")]].concat();
        let operands = actions.iter().take(2).flat_map(|action| &action.parts);
        let selections = operands.filter(|it| !is_target(it)).filter_map(|it| self.selection(it));
        let mut preludes = vec![Vec::new(), clear()];
        preludes.extend(selections.flat_map(|nodes| [nodes.clone(), [clear(), nodes].concat()]));
        for row in self.steps.sections().iter().flat_map(|section| rows(section)) {
            for prelude in preludes
                .iter()
                .filter(|_| row.model.first().is_some_and(|it| it.word == actions[0].word))
            {
                let mut trial = self.clone();
                let nodes =
                    trial.add(prelude.clone()).and_then(|_| trial.writer().front(row, &actions));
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
    fn choice(&mut self, first: &Value, actions: &[Value]) -> Option<()> {
        let is_joint = |action: &&Value| action.is("end") || action.is("if-you-do");
        let sacrifice = Value::call("sacrifice", ["you", "this"].map(Value::word));
        let branches: Vec<Vec<Value>> = match (&*first.word, &actions[1..]) {
            ("may", rest) => vec![rest.iter().filter(|it| !is_joint(it)).cloned().collect()],
            ("choose-modes", rest) => {
                rest.split(|it| it.is("mode")).skip(1).map(<[_]>::to_vec).collect()
            }
            ("sacrifice-unless-paid", []) => {
                vec![vec![Value::call("pay-mana", [first.part(1).clone()])], vec![sacrifice]]
            }
            (_, [unless, price]) if unless.is("unless") => {
                vec![vec![first.clone()], vec![price.clone()]]
            }
            _ => return None,
        };
        let (mut lengths, mut tail) = (Vec::new(), Vec::new());
        for actions in branches.iter().rev() {
            let mut branch = Self { steps: self.steps.clone(), nodes: Vec::new() };
            branch.choose_targets(if first.is("choose-modes") { actions } else { &[] })?;
            let unpaid = |action: &Value| match action.is("pay-life") {
                true => Value::call("lose-life", [Value::word("you"), action.part(0).clone()]),
                false => action.clone(),
            };
            branch.actions(&Vec::from_iter(actions.iter().map(unpaid)))?;
            lengths.insert(0, Value::number(branch.nodes.len()));
            let hop =
                (!tail.is_empty()).then(|| Value::call("hop", [Value::number(tail.len() + 1)]));
            tail = branch.nodes.into_iter().chain(hop).chain(tail).collect();
        }
        let mut fields =
            vec![Value::number(0).named("hop"), Value::list(lengths).named("branches")];
        if first.is("may") {
            fields.push(Value::word("true").named("cancel"));
        }
        fields.push(Value::word("you").named("player"));
        self.nodes.extend([Value::call("choice", fields)].into_iter().chain(tail));
        Some(())
    }
}
