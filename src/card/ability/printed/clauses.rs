//! The clauses of one sentence: each is an action, or a subject with its changes.

use super::changes::{actions, changes, for_each, optional, scale};
use super::idiom::{read, reword};
use super::scope::with_condition_first;
use crate::card::ability::grammar::{same_player, with_subject, words_of};
use crate::card::ability::phrase::AbilityPart;
use crate::card::ability::scan::{Expectations, NO_MATCH, Parsed, longest, words};
use crate::card::ability::{Action, Amount, Detail, Duration, Instruction, Subject};

/// Verbs that go on about the subject of the clause before.
const CARRYING_VERBS: &[&str] = &[
    "attacks",
    "becomes",
    "can",
    "creates",
    "must",
    "can't",
    "deals",
    "discards",
    "doesn't",
    "draws",
    "exiles",
    "fights",
    "gains",
    "gets",
    "has",
    "is",
    "loses",
    "mills",
    "puts",
    "returns",
    "reveals",
    "sacrifices",
    "shuffles",
    "takes",
    "wins",
];

/// The clauses of one sentence.
#[derive(Default)]
pub(super) struct Clauses {
    pub(super) actions: Vec<Action>,
    count: usize,
    pub(super) is_optional: bool,
    /// The subject of the last clause, as a further verb would name it.
    carried: Option<Subject>,
}

impl Clauses {
    pub(super) fn read<'a>(text: &'a str, expected: &Expectations) -> Parsed<'a, Self> {
        let mut clauses = Self::default();
        // A second verb could be that player's or yours, so only one is read.
        if let Ok((rest, actions)) = another_players_choice(text, expected) {
            return Ok((rest, Self { actions, count: 2, is_optional: true, carried: None }));
        }
        let (mut text, ()) = clauses.add(text, expected)?;
        while let Ok((rest, ())) = words(text, expected, &[",", "and", "then", ", and", ", then"])
            .and_then(|(rest, ())| clauses.add(rest, expected))
        {
            text = rest;
        }
        Ok((text, clauses))
    }

    fn add<'a>(&mut self, text: &'a str, expected: &Expectations) -> Parsed<'a, ()> {
        let quiet = Expectations::default().for_printed_text();
        let (text, may) = optional(text, words(text, expected, &["you may", "you may have"]));
        // "You may play that card this turn" is a permission, and no choice to make now.
        let permission = may.and_then(|()| reword("permission", text, expected).ok());
        let may = may.filter(|()| permission.is_none());
        let subject = read::<Subject>("group", text, &quiet).ok().map(|(_, subject)| subject);
        let (rest, mut read) = match (permission, &self.carried) {
            (Some((rest, ours)), _) => (rest, actions(&ours, false).ok_or(NO_MATCH)?),
            (_, carried) if words(text, &quiet, CARRYING_VERBS).is_ok() => {
                let subject = words_of(carried.as_ref().ok_or(NO_MATCH)?);
                with_subject(&subject, text, |text| clause(text, expected))?
            }
            (_, carried) => {
                let (rest, read) = clause(text, expected)?;
                // "Those players draw a card and lose 1 life": who loses it is not said.
                let has_actor =
                    read.first().and_then(Action::instruction).and_then(Instruction::actor);
                let is_another =
                    carried.as_ref().is_some_and(|it| it.is_player() && *it != Subject::You {});
                if subject.is_none() && may.is_none() && has_actor.is_some() && is_another {
                    return Err(NO_MATCH);
                }
                // "You may draw a card and each opponent loses 1 life": how far "may" reaches is not said.
                if self.is_optional && subject.is_some() && may.is_none() {
                    return Err(NO_MATCH);
                }
                self.carried = subject.as_ref().map(pronoun);
                (rest, read)
            }
        };
        // Each "you may" is a choice of its own.
        if self.is_optional && may.is_some() {
            self.actions.push(Action::Once(Instruction::End {}));
        }
        self.actions.extend(may.map(|()| Action::Once(Instruction::May {})));
        self.actions.append(&mut read);
        self.is_optional |= may.is_some();
        self.count += 1;
        Ok((rest, ()))
    }

    /// Gives each selection the duration that began the sentence. A duration at the end of a later
    /// clause may or may not reach back to an earlier one, so that is refused.
    pub(super) fn share_duration(&mut self, lead: Option<Duration>) -> Option<()> {
        let mut is_any_unsaid = false;
        for action in &mut self.actions {
            match (action, &lead) {
                (
                    Action::Once(
                        Instruction::Select { duration, .. }
                        | Instruction::MayPlay { duration, .. }
                        | Instruction::MayCast { duration, .. },
                    ),
                    _,
                ) => {
                    let is_unsaid = *duration == Duration::Indefinitely {};
                    if !is_unsaid && (is_any_unsaid || lead.is_some()) {
                        return None;
                    }
                    is_any_unsaid |= is_unsaid;
                    lead.iter().for_each(|lead| lead.clone_into(duration));
                }
                (Action::Once(_), Some(_)) => return None,
                _ => {}
            }
        }
        Some(())
    }

    pub(super) fn close_with(&mut self, mut closer: Vec<Action>) -> Option<()> {
        use Instruction::{If, Later, PayMana, Sacrifice, SacrificeUnless, Unless, With};
        let is_step =
            |action: &&Action| !matches!(action, Action::Lasting(_) | Action::Once(With { .. }));
        let is_one_step = self.actions.iter().filter(is_step).count() == 1;
        match (&mut self.actions[..], &closer[..]) {
            _ if self.count > 1 => return None,
            (_, [condition @ Action::Once(If { .. })]) => {
                self.actions = with_condition_first(self.actions.clone(), condition.clone())?;
            }
            (_, [Action::Once(Later { .. })]) if is_one_step => {
                drop(self.actions.splice(..0, closer))
            }
            (
                [Action::Once(Sacrifice { who, what })],
                [Action::Once(Unless {}), Action::Once(PayMana { mana })],
            ) if who.0 == (Subject::You {}) => {
                self.actions =
                    vec![Action::Once(SacrificeUnless { what: what.clone(), mana: *mana })];
            }
            _ if is_one_step => self.actions.append(&mut closer),
            _ => return None,
        }
        Some(())
    }

    /// Puts `meaning` in place of X where one action has it. Where several do, the first might
    /// alter the amount for the others, so X stays.
    pub(super) fn define_x(&mut self, meaning: Amount) {
        let (mut replaced, mut users, mut is_sound) = (self.actions.clone(), 0, true);
        for action in &mut replaced {
            let mut has_x = false;
            is_sound &= !action.has_fixed_x();
            action.visit(&mut |part| {
                let Some(amount) = part.downcast_mut::<Amount>() else { return };
                has_x |= matches!(amount, Amount::X {} | Amount::MinusX {});
                match (&*amount, &meaning) {
                    (Amount::X {}, _) => *amount = meaning.clone(),
                    (Amount::MinusX {}, Amount::Count { filter }) => {
                        *amount = Amount::Times { factor: -1, filter: filter.clone() };
                    }
                    (Amount::MinusX {}, _) => is_sound = false,
                    _ => {}
                }
            });
            users += usize::from(has_x);
        }
        match is_sound && users == 1 {
            true => self.actions = replaced,
            false => self.actions.push(Action::Once(Instruction::Where { amount: meaning })),
        }
    }
}

/// "Its controller may draw a card."
fn another_players_choice<'a>(text: &'a str, expected: &Expectations) -> Parsed<'a, Vec<Action>> {
    let (text, who) = read::<Subject>("subject", text, expected)?;
    if !who.is_player() || who == (Subject::You {}) {
        return Err(NO_MATCH);
    }
    let (text, ()) = words(text, expected, &["may"])?;
    let (rest, ours) = reword("player_verb", text, expected)?;
    let mut read = actions(&ours, false).ok_or(NO_MATCH)?;
    read.insert(0, Action::Once(Instruction::PlayerMay { who }));
    Ok((rest, read))
}

pub(super) fn pronoun(subject: &Subject) -> Subject {
    use Subject::*;
    match subject {
        _ if subject.is_player() => same_player(subject),
        This {} | Enchanted { .. } | Equipped { .. } | It {} | That { .. } => subject.clone(),
        Target { .. } | AnotherTarget { .. } | One { .. } => It {},
        _ => Them {},
    }
}

/// One action with its details, or a subject with its changes.
pub(super) fn clause<'a>(text: &'a str, expected: &Expectations) -> Parsed<'a, Vec<Action>> {
    longest(text, expected, "an action such as `draw a card`", &[instruction, selection])
}

fn instruction<'a>(text: &'a str, expected: &Expectations) -> Parsed<'a, Vec<Action>> {
    let (mut text, ours) = reword("clause", text, expected)?;
    let mut read = actions(&ours, false).ok_or(NO_MATCH)?;
    // The words that join actions mean something only where `Effects` puts them.
    if read.first().and_then(Action::instruction).is_none_or(Instruction::is_connective) {
        return Err(NO_MATCH);
    }
    while read.last().and_then(Action::instruction).is_some_and(Instruction::takes_details) {
        let is_list = matches!(
            read.last(),
            Some(Action::Once(Instruction::With {
                detail: Detail::Keyword { .. } | Detail::Ability { .. }
            }))
        );
        let listed = words(text, expected, &["and", ",", ", and"]).ok().filter(|_| is_list);
        let listed = listed.filter(|(rest, ())| Instruction::parse(rest, expected).is_err());
        let detail = match listed {
            Some((rest, ())) => with_subject("with", rest, |text| Detail::parse(text, expected)),
            None => Detail::parse(text, expected),
        };
        let Ok((rest, detail)) = detail else { break };
        read.push(Action::Once(Instruction::With { detail }));
        text = rest;
    }
    let Ok((rest, per)) = for_each(text, expected) else { return Ok((text, read)) };
    use Instruction::{AddMana, ForEach, PayMana, Pays, With};
    match (&mut read[..], per) {
        (
            [Action::Once(AddMana { .. } | PayMana { .. } | Pays { .. })],
            Amount::Count { filter },
        ) => {
            read.push(Action::Once(ForEach { filter }));
        }
        ([first, others @ ..], per)
            if others.iter().all(|it| matches!(it, Action::Once(With { .. }))) =>
        {
            scale(first, &per).ok_or(NO_MATCH)?;
        }
        _ => return Err(NO_MATCH),
    }
    Ok((rest, read))
}

fn selection<'a>(text: &'a str, expected: &Expectations) -> Parsed<'a, Vec<Action>> {
    let (text, subject) = read::<Subject>("group", text, expected)?;
    let (text, mut read) = changes(text, expected, &subject)?;
    let (mut text, duration) = Duration::parse(text, expected)?;
    if let (Ok((rest, per)), [boost]) = (for_each(text, expected), &mut read[..]) {
        scale(boost, &per).ok_or(NO_MATCH)?;
        text = rest;
    }
    read.insert(0, Action::Once(Instruction::Select { subject, duration }));
    Ok((text, read))
}
