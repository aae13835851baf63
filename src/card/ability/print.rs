//! An ability as a sentence in our own wording, which `grammar` reads back.

use std::fmt;

use super::event::Event;
use super::instruction::Instruction;
use super::model::{Ability, Action, Raw, Trigger};
use super::phrase::AbilityPart;
use super::scan::Expectations;
use super::sentence::Sentence;
use super::subject::Subject;

impl Ability {
    /// Appends the ability's sentence to `out`.
    pub(crate) fn write_to(&self, out: &mut String) {
        print(self, &mut Sentence::new(out));
    }
}

/// The sentence that [`FromStr`](std::str::FromStr) reads back as the same ability.
impl fmt::Display for Ability {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut sentence = String::new();
        self.write_to(&mut sentence);
        f.pad(&sentence)
    }
}

fn print(ability: &Ability, out: &mut Sentence) {
    let Ability { trigger, costs, effects, provisos } = ability;
    let mut effects = effects.as_slice();
    match trigger {
        Trigger::Known(event) if trigger.static_subject().is_some() => {
            if !costs.is_empty() {
                print_costs(costs, out);
                out.attach(",");
            }
            event.print(out);
            if !print_changes(&mut effects, out) {
                out.word("does nothing");
            }
            if effects.first().is_some_and(|next| !is_joined(None, next)) {
                out.attach(";");
            }
        }
        Trigger::Known(event) if trigger.needs_no_effects() && effects.is_empty() => {
            event.print(out);
            if !matches!(costs[..], [] | [Action::Once(Instruction::PayMana { .. })]) {
                out.word("-");
            }
            print_costs(costs, out);
        }
        _ => {
            match trigger {
                Trigger::Known(Event::Activated {}) if !costs.is_empty() => {}
                Trigger::Known(event) => event.print(out),
                Trigger::Raw(raw) => print_raw("event", raw, out),
            }
            if !out.is_empty() && !costs.is_empty() {
                out.attach(",");
            }
            print_costs(costs, out);
            out.attach(if effects.is_empty() { ": nothing" } else { ":" });
        }
    }
    print_effects(effects, out);
    provisos.print(out);
}

fn print_costs(mut actions: &[Action], out: &mut Sentence) {
    while print_clause(&mut actions, out).is_some() && !actions.is_empty() {
        out.attach(",");
    }
}

fn print_effects(mut actions: &[Action], out: &mut Sentence) {
    use Instruction::{End, May, PayMana, Sacrifice, Unless};
    let mut is_in_scope = false;
    while let Some(last) = print_clause(&mut actions, out) {
        let instruction = last.instruction();
        is_in_scope = instruction.is_some_and(Instruction::opens_scope)
            || (is_in_scope && !instruction.is_some_and(ends_scope));
        match (instruction, actions) {
            (_, []) => {}
            (_, [Action::Once(End {}), rest @ ..]) if is_in_scope && !rest.is_empty() => {
                out.attach(".");
                (actions, is_in_scope) = (rest, false);
            }
            (Some(marker @ (May {} | Unless {})), [next, ..]) => {
                let mut clause = String::new();
                print_clause(&mut &*actions, &mut Sentence::new(&mut clause));
                match (marker, Subject::parse(&clause, &Expectations::default()).is_ok()) {
                    (May {}, true) => out.word("choose that"),
                    (Unless {}, false) if !next.may_last() => out.word("you"),
                    _ => {}
                }
                if matches!(next, Action::Once(PayMana { .. })) {
                    out.word("pay");
                }
            }
            // Without a separator, these three would read as `sacrifice unless paid`.
            (
                Some(Sacrifice { .. }),
                [Action::Once(Unless {}), Action::Once(PayMana { .. }), ..],
            ) => {
                out.attach(";");
            }
            (_, [next, ..]) if is_joined(Some(last), next) => {}
            (Some(instruction), _) if instruction.opens_scope() => out.attach(","),
            _ => out.attach(";"),
        }
    }
}

/// Whether `next` follows `last` with no separator.
pub(super) fn is_joined(last: Option<&Action>, next: &Action) -> bool {
    use Instruction::*;
    match (last.and_then(Action::instruction), next.instruction()) {
        (Some(Mode {}), _) => true,
        (last, Some(With { .. })) => last.is_some_and(Instruction::takes_details),
        (_, Some(next)) => matches!(
            next,
            Mode {} | Unless {} | UnlessTrue { .. } | While { .. } | ForEach { .. } | Where { .. }
        ),
        _ => false,
    }
}

pub(super) fn ends_scope(instruction: &Instruction) -> bool {
    matches!(instruction, Instruction::End {} | Instruction::Mode {})
}

/// Says one action, or a selection with its changes, and takes them off. Returns the last of them.
fn print_clause<'a>(actions: &mut &'a [Action], out: &mut Sentence) -> Option<&'a Action> {
    let all = *actions;
    let action = actions.split_off_first()?;
    match (action, actions.first()) {
        (Action::Once(Instruction::Select { subject, duration }), Some(next))
            if next.may_last() =>
        {
            subject.print(out);
            print_changes(actions, out);
            duration.print(out);
        }
        _ => print_action(action, out),
    }
    all.get(all.len() - actions.len() - 1)
}

/// Says the changes at the front of `actions`, and takes them off. Returns whether there were any.
fn print_changes(actions: &mut &[Action], out: &mut Sentence) -> bool {
    let count = actions.iter().take_while(|action| action.may_last()).count();
    let (changes, rest) = actions.split_at(count);
    for (index, change) in changes.iter().enumerate() {
        if index > 0 {
            out.word("and");
        }
        print_action(change, out);
    }
    *actions = rest;
    count > 0
}

fn print_action(action: &Action, out: &mut Sentence) {
    match action {
        Action::Once(instruction) => instruction.print(out),
        Action::Lasting(change) => change.print(out),
        Action::Raw(raw) => print_raw("action", raw, out),
    }
}

fn print_raw(keyword: &str, raw: &Raw, out: &mut Sentence) {
    out.word(keyword);
    out.word("0x");
    out.hex(raw.id);
    for (index, &byte) in raw.operands.iter().enumerate() {
        out.attach(if index == 0 { " (" } else { " " });
        out.hex(byte);
    }
    if !raw.operands.is_empty() {
        out.attach(")");
    }
}
