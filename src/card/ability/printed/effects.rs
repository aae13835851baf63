//! The sentences that say what an ability does.

use super::changes::{actions, optional};
use super::clauses::{Clauses, clause, pronoun};
use super::idiom::{read, reword};
use super::scope::{Reach, reach};
use crate::card::ability::grammar::words_of;
use crate::card::ability::phrase::AbilityPart;
use crate::card::ability::scan::{Expectations, NO_MATCH, Parsed, longest, words};
use crate::card::ability::{Action, Change, Duration, Fact, Instruction, Modes, Moment, Subject};

/// What some sentences say.
#[derive(Default)]
pub(super) struct Effects {
    pub(super) actions: Vec<Action>,
    /// Such as "Activate only as a sorcery", which is stored among the costs.
    pub(super) limits: Vec<Action>,
    /// Whether the last sentence began with "if", "you may" or the like.
    is_in_scope: bool,
    /// Whether the last sentence had one action, and no condition.
    is_one_step: bool,
}

impl Effects {
    /// Reads all of `text`.
    pub(super) fn read(mut text: &str, expected: &Expectations) -> Option<Self> {
        let mut effects = Self::default();
        loop {
            let what = "an action such as `draw a card`";
            text = expected.calling(text, what, || effects.next(text, expected))?;
            if effects.actions.contains(&Action::MODE)
                && let Ok((rest, ())) = words(text, expected, &["; or"])
            {
                effects.actions.push(Action::MODE);
                (text, effects.is_in_scope) = (rest, false);
                continue;
            }
            if !text.trim().is_empty() {
                text = words(text, expected, &["."]).ok()?.0;
            }
            if text.trim().is_empty() {
                return Some(effects);
            }
        }
    }

    /// Reads one sentence, and the words before it that begin a mode.
    fn next<'a>(&mut self, mut text: &'a str, expected: &Expectations) -> Option<&'a str> {
        let is_modal = self.actions.contains(&Action::MODE);
        if let Ok((rest, ())) = modes(text, expected, &mut self.actions) {
            text = rest;
        } else if let Some((rest, ())) = words(text, expected, &["•"]).ok().filter(|_| is_modal) {
            self.actions.push(Action::MODE);
            (text, self.is_in_scope, self.is_one_step) = (rest, false, false);
        }
        self.afterthought(text, expected).or_else(|| self.sentence(text, expected))
    }

    /// A sentence that amends the ones before it.
    fn afterthought<'a>(&mut self, text: &'a str, expected: &Expectations) -> Option<&'a str> {
        if let Ok((rest, ours)) = reword("limit", text, expected) {
            self.limits.extend(actions(&ours, false)?);
            return Some(rest);
        }
        let (rest, amendment) = reword("amendment", text, expected).ok()?;
        let mut is_amended = false;
        for action in self.actions.iter_mut().rev() {
            *action = match (amendment.as_str(), &*action) {
                ("bury", Action::Once(Instruction::Destroy { what })) => {
                    Action::Once(Instruction::Bury { what: what.clone() })
                }
                (
                    "keep types",
                    Action::Lasting(Change::SetTypes { types } | Change::AddTypes { types }),
                ) => Action::Lasting(Change::AddTypes { types: types.clone() }),
                ("keep types", Action::Lasting(_)) => continue,
                _ => break,
            };
            is_amended = true;
        }
        is_amended.then_some(rest)
    }

    fn sentence<'a>(&mut self, text: &'a str, expected: &Expectations) -> Option<&'a str> {
        if let Some(rest) = self.replacement(text, expected) {
            return Some(rest);
        }
        let (mut text, then) = optional(text, words(text, expected, &["then"]));
        let mut openers = Vec::new();
        if let Some((rest, opener)) = self.after_players_choice(text, expected) {
            openers.push(Action::Once(opener));
            text = rest;
        }
        while let Ok((rest, opener)) = opener(text, expected) {
            openers.push(Action::Once(opener));
            text = rest;
        }
        let lead = Duration::parse(text, expected)
            .and_then(|(rest, duration)| Ok((words(rest, expected, &[","])?.0, duration)));
        let (text, duration) = optional(text, lead);
        let (mut text, mut clauses) = Clauses::read(text, expected).ok()?;
        clauses.share_duration(duration)?;
        if let Ok((rest, closer)) = closer(text, expected) {
            clauses.close_with(closer)?;
            text = rest;
        }
        let meaning_of_x = words(text, expected, &[", where X is"]);
        if let Ok((rest, amount)) =
            meaning_of_x.and_then(|(rest, ())| read("value", rest, expected))
        {
            clauses.define_x(amount);
            text = rest;
        }
        // "Flip a coin at end of combat. If you lose the flip, ...": the second waits for the first.
        let mut last_sentence = self.actions.iter().rev().filter_map(Action::instruction);
        let last_opener = last_sentence.find(|it| it.opens_scope()).cloned();
        if self.is_in_scope
            && matches!(last_opener, Some(Instruction::Later { .. }))
            && !openers.is_empty()
        {
            return None;
        }
        // A second "you may" ends the first, and would end these with it.
        let end = Action::Once(Instruction::End {});
        let has_two_choices = clauses.actions.contains(&end);
        let is_conditional = !openers.is_empty();
        let sentence = [openers, clauses.actions].concat();
        let reach =
            if self.is_in_scope { reach(&self.actions, &sentence)? } else { Reach::Outside };
        if has_two_choices && (is_conditional || reach == Reach::Inside) {
            return None;
        }
        // "If you do, draw a card. Then discard a card."
        let follows_if = matches!(last_opener, Some(Instruction::If { .. })) && self.is_in_scope;
        if sentence.first() == Some(&Action::Once(Instruction::Otherwise {})) && !follows_if {
            return None;
        }
        let was_conditional = self.is_in_scope && !matches!(last_opener, Some(Instruction::May {}));
        if was_conditional && then.is_some() && !is_conditional && reach == Reach::Outside {
            return None;
        }
        if self.is_in_scope && reach == Reach::Outside {
            self.actions.push(end);
        }
        let mut instructions = sentence.iter().filter_map(Action::instruction);
        self.is_in_scope = reach == Reach::Inside || instructions.any(Instruction::opens_scope);
        let steps = sentence.iter().filter(|it| !it.may_last() && !is_detail(it));
        self.is_one_step = !self.is_in_scope && steps.count() == 1;
        self.actions.extend(sentence);
        Some(text)
    }

    /// "If they do,", where the sentence before gave another player a choice.
    fn after_players_choice<'a>(
        &self,
        text: &'a str,
        expected: &Expectations,
    ) -> Option<(&'a str, Instruction)> {
        let mut instructions = self.actions.iter().rev().filter_map(Action::instruction);
        let Instruction::PlayerMay { .. } = instructions.find(|it| it.opens_scope())? else {
            return None;
        };
        let (rest, opener) = read("outcome", text, expected).ok().filter(|_| self.is_in_scope)?;
        Some((words(rest, expected, &[","]).ok()?.0, opener))
    }

    /// "If this was kicked, draw two cards instead", which replaces a sentence of one action.
    fn replacement<'a>(&mut self, text: &'a str, expected: &Expectations) -> Option<&'a str> {
        let sentence = text.split('.').next().unwrap_or(text);
        if !self.is_one_step || !sentence.contains("instead") {
            return None;
        }
        let leading = fact_after("if", text, expected)
            .and_then(|(rest, fact)| Ok((words(rest, expected, &[","])?.0, fact)));
        let (text, fact) = optional(text, leading);
        let (text, instead) = optional(text, words(text, expected, &["instead"]));
        let (mut text, actions) =
            match (reword("more_damage", text, expected), self.actions.last()?) {
                (
                    Ok((rest, amount)),
                    Action::Once(
                        Instruction::Damage { to, .. }
                        | Instruction::DamageBy { source: Subject::This {}, to, .. },
                    ),
                ) if words(rest, expected, &["instead", "."]).is_ok()
                    && !matches!(to, Subject::Each { .. }) =>
                {
                    let to =
                        if *to == (Subject::AnyTarget {}) { Subject::It {} } else { pronoun(to) };
                    (rest, actions(&format!("deal {amount} damage to {}", words_of(&to)), false)?)
                }
                _ => {
                    let (rest, clauses) = Clauses::read(text, expected).ok()?;
                    (rest, Some(clauses.actions).filter(|_| !clauses.is_optional)?)
                }
            };
        if instead.is_none() {
            text = words(text, expected, &["instead"]).ok()?.0;
        }
        let (text, fact) = match fact {
            Some(fact) => (text, fact),
            None => fact_after("if", text, expected).ok()?,
        };
        self.actions.push(Action::Once(Instruction::Instead { fact }));
        self.actions.extend(actions);
        (self.is_in_scope, self.is_one_step) = (true, false);
        Some(text)
    }
}

fn is_detail(action: &Action) -> bool {
    matches!(action, Action::Once(Instruction::With { .. }))
}

/// "Choose one —" and the bullet of the first mode.
fn modes<'a>(text: &'a str, expected: &Expectations, actions: &mut Vec<Action>) -> Parsed<'a, ()> {
    let (text, modes) = Modes::parse(words(text, expected, &["choose"])?.0, expected)?;
    let (text, ()) = words(text, expected, &["-", "- •", ": •", ". •"])?;
    if !actions.is_empty() {
        return Err(NO_MATCH);
    }
    actions.extend([Instruction::ChooseModes { modes }, Instruction::Mode {}].map(Action::Once));
    Ok((text, ()))
}

/// "If you do,", "If you control a Swamp,", "At the beginning of the next end step,".
fn opener<'a>(text: &'a str, expected: &Expectations) -> Parsed<'a, Instruction> {
    let (text, opener) = longest(
        text,
        expected,
        "an action such as `draw a card`",
        &[
            |text, expected| Ok((words(text, expected, &["if you do"])?.0, Instruction::IfDone {})),
            |text, expected| {
                Ok((words(text, expected, &["otherwise"])?.0, Instruction::Otherwise {}))
            },
            |text, expected| {
                Ok((words(text, expected, &["if you don't"])?.0, Instruction::IfNotDone {}))
            },
            |text, expected| {
                Ok((words(text, expected, &["when you do"])?.0, Instruction::WhenDone {}))
            },
            |text, expected| {
                fact_after("if", text, expected)
                    .map(|(rest, fact)| (rest, Instruction::If { fact }))
            },
            later,
        ],
    )?;
    Ok((words(text, expected, &[","])?.0, opener))
}

fn later<'a>(text: &'a str, expected: &Expectations) -> Parsed<'a, Instruction> {
    let (text, moment) = Moment::parse(words(text, expected, &["at"])?.0, expected)?;
    Ok((text, Instruction::Later { moment }))
}

pub(super) fn fact_after<'a>(
    lead: &str,
    text: &'a str,
    expected: &Expectations,
) -> Parsed<'a, Fact> {
    read("fact", words(text, expected, &[lead])?.0, expected)
}

/// What qualifies a sentence from its end: "unless you pay {1}", "if you control a Swamp".
fn closer<'a>(text: &'a str, expected: &Expectations) -> Parsed<'a, Vec<Action>> {
    fn one(parsed: Parsed<'_, Fact>, wrap: fn(Fact) -> Instruction) -> Parsed<'_, Vec<Action>> {
        parsed.map(|(rest, fact)| (rest, vec![Action::Once(wrap(fact))]))
    }
    longest(
        text,
        expected,
        "`.`",
        &[
            |text, expected| one(fact_after("if", text, expected), |fact| Instruction::If { fact }),
            |text, expected| {
                one(fact_after("unless", text, expected), |fact| Instruction::UnlessTrue { fact })
            },
            |text, expected| one(read("while", text, expected), |fact| Instruction::While { fact }),
            |text, expected| {
                later(text, expected).map(|(rest, later)| (rest, vec![Action::Once(later)]))
            },
            |text, expected| {
                let (text, ()) = words(text, expected, &["unless"])?;
                let (text, mut price) = clause(text, expected)
                    .or_else(|_| clause(words(text, expected, &["you"])?.0, expected))?;
                // Only "for each" may follow the one action that is the price.
                let is_per = |it: &Action| matches!(it, Action::Once(Instruction::ForEach { .. }));
                if !price.iter().skip(1).all(is_per) {
                    return Err(NO_MATCH);
                }
                price.insert(0, Action::Once(Instruction::Unless {}));
                Ok((text, price))
            },
        ],
    )
}
