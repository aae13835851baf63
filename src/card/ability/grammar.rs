//! Whole abilities: `HEAD: BODY [provisos]`, in our own wording.
//!
//! An ability's actions are a flat list, as they are in a file. Only the wording nests: a selection
//! and the changes after it are said as one clause, "target creature gets +3/+3 until end of turn".

use nom::Parser;
use nom::multi::many0;

use super::change::Change;
use super::event::Event;
use super::instruction::Instruction;
use super::model::{Ability, Action, Raw, Trigger};
use super::phrase::AbilityPart;
use super::print::{ends_scope, is_joined};
use super::proviso::Provisos;
use super::qualifier::Duration;
use super::scan::{
    Expectations, LONGEST_CLAUSE, NO_MATCH, Parsed, consumed, hex_byte, longest, words,
};
use super::sentence::Sentence;
use super::subject::{Condition, Filter, Subject};
use crate::card::{Keyword, Mana};

const SEPARATORS: &[&str] = &[";", ",", "and", "then", ", and", ", then", "; then", "."];

pub(super) fn parse(text: &str, expected: &Expectations) -> Option<Ability> {
    with_effects(text, expected).or_else(|| without_effects(text, expected))
}

fn with_effects(text: &str, expected: &Expectations) -> Option<Ability> {
    let (text, (trigger, costs)) = head(text, expected).ok()?;
    let is_static = trigger.static_subject().is_some();
    let (text, effects) = body(text, expected, is_static).ok()?;
    with_provisos(
        text,
        expected,
        Ability { trigger, costs, effects, provisos: Provisos::default() },
    )
}

/// `bushido 1`, `echo {2}{R}`, `ward - pay 3 life`.
fn without_effects(text: &str, expected: &Expectations) -> Option<Ability> {
    let (mut text, event) = Event::parse(text, expected).ok()?;
    let mut ability = Ability::new(event, Vec::new(), Vec::new());
    if !ability.trigger.needs_no_effects() {
        return None;
    }
    if let Ok((rest, mana)) = Mana::parse(text, expected) {
        ability.costs.push(Action::Once(Instruction::PayMana { mana }));
        return with_provisos(rest, expected, ability);
    }
    let mut separator = "-";
    while let Ok((rest, ())) = words(text, expected, &[separator]) {
        (text, separator) = (clause(rest, expected, &mut ability.costs).ok()?.0, ",");
    }
    with_provisos(text, expected, ability)
}

/// `ability`, if `text` has no more than its provisos.
fn with_provisos(text: &str, expected: &Expectations, mut ability: Ability) -> Option<Ability> {
    let text = skip(text, ".");
    let (text, provisos) = Provisos::parse(text, expected, ability.usual_zone()).ok()?;
    ability.provisos = provisos;
    expected.want(text, "the end");
    skip(text, ".").trim().is_empty().then_some(ability)
}

fn skip<'a>(text: &'a str, mark: &str) -> &'a str {
    text.trim_start().strip_prefix(mark).unwrap_or(text)
}

/// The trigger and the costs, in any order, and the colon. A static event brings its own colon.
fn head<'a>(mut text: &'a str, expected: &Expectations) -> Parsed<'a, (Trigger, Vec<Action>)> {
    let (mut trigger, mut costs) = (None, Vec::new());
    loop {
        let unsaid = trigger.is_none().then(|| parse_trigger(text, expected).ok()).flatten();
        text = match unsaid {
            Some((rest, said)) if said.static_subject().is_some() => {
                return Ok((rest, (said, costs)));
            }
            Some((rest, said)) => {
                trigger = Some(said);
                rest
            }
            None => {
                expected
                    .calling(text, "a cost such as `{T}`", || clause(text, expected, &mut costs))?
                    .0
            }
        };
        if let Ok((rest, ())) = words(text, expected, &[":"]) {
            return Ok((rest, (trigger.unwrap_or(Trigger::Known(Event::Activated {})), costs)));
        }
        text = words(text, expected, &[","])?.0;
    }
}

fn parse_trigger<'a>(text: &'a str, expected: &Expectations) -> Parsed<'a, Trigger> {
    let known = Event::parse(text, expected).map(|(rest, event)| (rest, Trigger::Known(event)));
    known.or_else(|_| raw(text, "event", expected).map(|(rest, raw)| (rest, Trigger::Raw(raw))))
}

pub(super) fn body<'a>(
    text: &'a str,
    expected: &Expectations,
    is_static: bool,
) -> Parsed<'a, Vec<Action>> {
    let mut actions = Vec::new();
    let nothing = words(
        text,
        &Expectations::default(),
        &[if is_static { "does nothing" } else { "nothing" }],
    );
    let (mut text, ()) = match nothing {
        Ok(done) => done,
        Err(_) if is_static => changes(text, expected, &mut actions)?,
        Err(_) => clause(text, expected, &mut actions)?,
    };
    let (mut is_in_scope, mut seen) = (false, 0);
    loop {
        for instruction in actions.iter().skip(seen).filter_map(Action::instruction) {
            is_in_scope = instruction.opens_scope() || (is_in_scope && !ends_scope(instruction));
        }
        seen = actions.len();
        let separated = expected.calling(text, "`;`", || words(text, expected, SEPARATORS)).ok();
        let start = separated.map_or(text, |(start, ())| start);
        let Ok((rest, next)) = next_clause(start, expected, &actions, separated.is_some()) else {
            return Ok((text, actions));
        };
        if is_in_scope && consumed(text, start) == "." {
            actions.push(Action::Once(Instruction::End {}));
        }
        actions.extend(next);
        text = rest;
    }
}

/// The clause that follows `before`. Only some pairs need no separator between them.
fn next_clause<'a>(
    text: &'a str,
    expected: &Expectations,
    before: &[Action],
    is_separated: bool,
) -> Parsed<'a, Vec<Action>> {
    let (quiet, last) = (Expectations::default(), before.last());
    let skipping = |filler| words(text, &quiet, &[filler]).map(|(rest, ())| rest);
    let read = |text, expected| {
        let mut actions = Vec::new();
        clause(text, expected, &mut actions).map(|(rest, ())| (rest, actions))
    };
    match last.and_then(Action::instruction) {
        Some(Instruction::May {}) => skipping("choose that")
            .and_then(|rest| read(rest, expected))
            .or_else(|_| read(text, expected)),
        Some(Instruction::Unless {}) => {
            let both =
                [read(text, expected), skipping("you").and_then(|rest| read(rest, expected))];
            both.into_iter().flatten().min_by_key(|(rest, _)| rest.len()).ok_or(NO_MATCH)
        }
        Some(Instruction::Mode {}) => read(text, expected),
        _ if is_separated => carried_over(text, expected, before).or_else(|_| read(text, expected)),
        _ if text.trim().is_empty() => Err(NO_MATCH),
        _ => {
            let (rest, next) = read(text, &quiet)?;
            let joins = next.first().is_some_and(|next| is_joined(last, next));
            if joins { Ok((rest, next)) } else { Err(NO_MATCH) }
        }
    }
}

/// "... and loses 2 life": a verb in the third person belongs to the player who acted last.
fn carried_over<'a>(
    text: &'a str,
    expected: &Expectations,
    before: &[Action],
) -> Parsed<'a, Vec<Action>> {
    let verbs = [
        "draws",
        "discards",
        "mills",
        "gains",
        "loses",
        "sacrifices",
        "shuffles",
        "takes",
        "reveals",
        "wins",
    ];
    words(text, &Expectations::default(), &verbs)?;
    let actor = before.iter().rev().filter_map(Action::instruction).find_map(Instruction::actor);
    let subject = words_of(&same_player(actor.ok_or(NO_MATCH)?));
    let (rest, instruction) =
        with_subject(&subject, text, |text| Instruction::parse(text, expected))?;
    Ok((rest, vec![Action::Once(instruction)]))
}

/// How a later action names `player` again. A second "target player" would be a second target.
pub(super) fn same_player(player: &Subject) -> Subject {
    match (player, Filter::new(vec![Condition::Player {}])) {
        (
            Subject::Target { .. } | Subject::AnotherTarget { .. } | Subject::One { .. },
            Some(filter),
        ) => Subject::That { filter },
        (Subject::Targets { .. } | Subject::UpToTargets { .. } | Subject::AnyTargets { .. }, _) => {
            Subject::Them {}
        }
        _ => player.clone(),
    }
}

/// Runs `parse` on `text` as if `subject` stood before it.
pub(super) fn with_subject<'a, T>(
    subject: &str,
    text: &'a str,
    parse: impl FnOnce(&str) -> Parsed<'_, T>,
) -> Parsed<'a, T> {
    // Copying all the rest for each clause would take quadratic time.
    let end = text.char_indices().nth(LONGEST_CLAUSE).map_or(text.len(), |(end, _)| end);
    let joined = format!("{subject} {}", &text[..end]);
    let (rest, read) = parse(&joined)?;
    let start = end.checked_sub(rest.len()).ok_or(NO_MATCH)?;
    Ok((&text[start..], read))
}

pub(super) fn words_of(term: &impl AbilityPart) -> String {
    let mut words = String::new();
    term.print(&mut Sentence::new(&mut words));
    words
}

/// One action, or a subject with its changes. Adds to `actions` only if it matches.
fn clause<'a>(text: &'a str, expected: &Expectations, actions: &mut Vec<Action>) -> Parsed<'a, ()> {
    let what = "an action such as `draw a card`";
    let (rest, read) = longest(text, expected, what, &[instruction, selection, lone_change])?;
    actions.extend(read);
    Ok((rest, ()))
}

fn instruction<'a>(text: &'a str, expected: &Expectations) -> Parsed<'a, Vec<Action>> {
    // "pay {1}" is how a mana cost is said in a sentence.
    let paid = words(text, expected, &["pay"]).ok().map(|(rest, ())| rest.trim_start());
    let text = paid.filter(|rest| rest.starts_with('{')).unwrap_or(text);
    Instruction::parse(text, expected).map(|(rest, once)| (rest, vec![Action::Once(once)]))
}

fn lone_change<'a>(text: &'a str, expected: &Expectations) -> Parsed<'a, Vec<Action>> {
    change(text, expected).map(|(rest, change)| (rest, vec![change]))
}

/// A subject and its changes, with a duration before or after them.
fn selection<'a>(text: &'a str, expected: &Expectations) -> Parsed<'a, Vec<Action>> {
    let (text, before) = Duration::parse(text, expected)?;
    let is_said = before != Duration::Indefinitely {};
    let text = if is_said { words(text, expected, &[","])?.0 } else { text };
    let (text, subject) = Subject::parse(text, expected)?;
    let mut actions = Vec::new();
    let (text, ()) = changes(text, expected, &mut actions)?;
    let (text, duration) = if is_said { (text, before) } else { Duration::parse(text, expected)? };
    actions.insert(0, Action::Once(Instruction::Select { subject, duration }));
    Ok((text, actions))
}

/// "gets +1/+1 and has flying and haste".
fn changes<'a>(
    text: &'a str,
    expected: &Expectations,
    actions: &mut Vec<Action>,
) -> Parsed<'a, ()> {
    let (mut text, mut last) = change(text, expected)?;
    loop {
        let next = words(text, expected, &["and", ",", ", and"]).and_then(|(rest, ())| {
            change(rest, expected).or_else(|_| further_keyword(rest, expected, &last))
        });
        actions.push(last);
        let Ok(next) = next else { return Ok((text, ())) };
        (text, last) = next;
    }
}

fn further_keyword<'a>(
    text: &'a str,
    expected: &Expectations,
    last: &Action,
) -> Parsed<'a, Action> {
    let again: fn(Keyword) -> Change = match last {
        Action::Lasting(Change::Gain { .. }) => |keyword| Change::Gain { keyword },
        Action::Lasting(Change::Lose { .. }) => |keyword| Change::Lose { keyword },
        _ => return Err(NO_MATCH),
    };
    // "enchant" is a keyword, but "enchant target land" starts the next action.
    if Instruction::parse(text, expected).is_ok() {
        return Err(NO_MATCH);
    }
    Keyword::parse(text, expected).map(|(rest, keyword)| (rest, Action::Lasting(again(keyword))))
}

/// A change, or an action in raw numbers, which may be one for all we know.
fn change<'a>(text: &'a str, expected: &Expectations) -> Parsed<'a, Action> {
    let known = Change::parse(text, expected).map(|(rest, change)| (rest, Action::Lasting(change)));
    known.or_else(|_| raw(text, "action", expected).map(|(rest, raw)| (rest, Action::Raw(raw))))
}

/// `action 0x7f (01 02)`. The keyword is not offered in errors: nobody is looking for it.
fn raw<'a>(text: &'a str, keyword: &str, expected: &Expectations) -> Parsed<'a, Raw> {
    let (text, ()) = words(text, &Expectations::default(), &[keyword])?;
    let (mut text, id) = words(text, expected, &["0x~"])
        .and_then(|(digits, ())| hex_byte(digits))
        .map_err(|_| expected.want(text, "a code such as `0x7f`"))?;
    let mut operands = Vec::new();
    if let Ok((rest, ())) = words(text, expected, &["("]) {
        (text, operands) = many0(hex_byte).parse(rest)?;
        expected.want(text, "two hexadecimal digits");
        (text, ()) = words(text, expected, &[")"])?;
    }
    Ok((text, Raw::new(id, &operands)))
}
