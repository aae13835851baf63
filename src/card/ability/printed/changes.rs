//! The changes after a subject: "gets +1/+1 for each Swamp you control and has flying".

use super::idiom::{read, reword};
use crate::card::ability::grammar;
use crate::card::ability::phrase::AbilityPart;
use crate::card::ability::scan::{Expectations, NO_MATCH, Parsed, words};
use crate::card::ability::{Action, Amount, Change, Instruction, Subject, TypeWord, Words};
use crate::card::{CardType, Colors, Keyword};

const AND: &[&str] = &["and", ",", ", and"];

pub(super) fn changes<'a>(
    text: &'a str,
    expected: &Expectations,
    subject: &Subject,
) -> Parsed<'a, Vec<Action>> {
    let (mut text, mut all) = change(text, expected, subject)?;
    while let Ok((rest, more)) = words(text, expected, AND).and_then(|(rest, ())| {
        change(rest, expected, subject).or_else(|_| further_ability(rest, expected, all.last()))
    }) {
        all.extend(more);
        text = rest;
    }
    Ok((text, all))
}

fn change<'a>(
    text: &'a str,
    expected: &Expectations,
    subject: &Subject,
) -> Parsed<'a, Vec<Action>> {
    let of_types = new_types(text, expected, subject)
        .map(|(rest, changes)| (rest, changes.into_iter().map(Action::Lasting).collect()));
    let other = reword("change", text, expected).and_then(|(rest, ours)| {
        let changes = actions(&ours, true).ok_or(NO_MATCH)?;
        // Whether other types are kept depends on words that only `new_types` looks at.
        let sets_types = matches!(changes[..], [Action::Lasting(Change::SetTypes { .. })]);
        if sets_types { Err(NO_MATCH) } else { Ok((rest, changes)) }
    });
    let both = [of_types, other].into_iter().flatten();
    let (rest, mut changes): (_, Vec<_>) =
        both.min_by_key(|(rest, _)| rest.len()).ok_or(NO_MATCH)?;
    match (for_each(rest, expected), &mut changes[..]) {
        (Ok((rest, per)), [change]) => {
            scale(change, &per).map(|()| (rest, changes)).ok_or(NO_MATCH)
        }
        _ => Ok((rest, changes)),
    }
}

/// All of `ours`, which is in our own wording, as actions.
pub(super) fn actions(ours: &str, are_changes: bool) -> Option<Vec<Action>> {
    let (rest, actions) = grammar::body(ours, &Expectations::default(), are_changes).ok()?;
    let is_raw = |action: &Action| matches!(action, Action::Raw(_));
    (rest.is_empty() && !actions.iter().any(is_raw)).then_some(actions)
}

/// "... and haste", after "gains flying".
fn further_ability<'a>(
    text: &'a str,
    expected: &Expectations,
    last: Option<&Action>,
) -> Parsed<'a, Vec<Action>> {
    let verb = match last {
        _ if Instruction::parse(text, expected).is_ok() => return Err(NO_MATCH),
        Some(Action::Lasting(Change::Gain { .. } | Change::GainAbility { .. })) => "has",
        Some(Action::Lasting(Change::Lose { .. })) => "loses",
        _ => return Err(NO_MATCH),
    };
    let (rest, ours) = grammar::with_subject(verb, text, |text| reword("change", text, expected))?;
    Ok((rest, actions(&ours, true).ok_or(NO_MATCH)?))
}

pub(super) fn for_each<'a>(text: &'a str, expected: &Expectations) -> Parsed<'a, Amount> {
    read("each", words(text, expected, &["for each"])?.0, expected)
}

/// Multiplies the amounts of `action` by `per`, if they are plain numbers.
pub(super) fn scale(action: &mut Action, per: &Amount) -> Option<()> {
    let (mut scaled, mut is_sound, mut copy) = (0, true, action.clone());
    let mut products = Vec::new();
    copy.visit(&mut |part| {
        let Some(amount) = part.downcast_ref::<Amount>() else { return };
        match (amount, per) {
            (Amount::Number { number: 0 }, _) => products.push(amount.clone()),
            (Amount::Number { number: 1 }, _) => products.push(per.clone()),
            (&Amount::Number { number }, Amount::Count { filter }) => {
                products.push(Amount::Times { factor: number, filter: filter.clone() });
            }
            _ => is_sound = false,
        }
        scaled += 1;
    });
    let is_boost = matches!(action, Action::Lasting(Change::Boost { .. }));
    if !is_sound || (scaled != 1 && !is_boost) {
        return None;
    }
    let mut products = products.into_iter();
    action.visit(&mut |part| {
        if let Some(amount) = part.downcast_mut::<Amount>()
            && let Some(product) = products.next()
        {
            *amount = product;
        }
    });
    Some(())
}

/// "becomes a 2/2 green Elf creature with haste that's still a land".
fn new_types<'a>(
    text: &'a str,
    expected: &Expectations,
    subject: &Subject,
) -> Parsed<'a, Vec<Change>> {
    let verbs = ["is", "is a(n)", "are", "become(s)", "become(s) a(n)", "'s a(n)"];
    let (text, ()) = words(text, expected, &verbs)?;
    let (text, mut size) = optional(text, size(text, expected));
    let (text, colors) = optional(text, Colors::parse(text, expected));
    let (mut text, types) = Words::<TypeWord>::parse(text, expected)?;
    let mut gains = Vec::new();
    let mut joints = &["with"][..];
    while let Ok((start, ())) = words(text, expected, joints) {
        if let (Ok((rest, given)), None) = (read::<Change>("size", start, expected), &size) {
            (text, size) = (rest, Some(given));
        } else if let Ok((rest, keyword)) = Keyword::parse(start, expected) {
            gains.push(Change::Gain { keyword });
            text = rest;
        } else {
            break;
        }
        joints = AND;
    }
    let (text, kept) = optional(text, reword("kept", text, expected));

    let has = |card_type| types.contains(&TypeWord::Type { card_type });
    let count = |is: fn(&TypeWord) -> bool| types.iter().filter(|word| is(word)).count();
    let supertypes = count(|word| matches!(word, TypeWord::Supertype { .. }));
    let subtypes = count(|word| matches!(word, TypeWord::Subtype { .. }));
    // An "artifact creature" keeps its other types, but not its creature types (rule 205.1b).
    let is_artifact_creature = has(CardType::Artifact) && has(CardType::Creature);
    let adds = kept.is_some() || supertypes == types.len() || is_artifact_creature;
    let may_lose_subtypes =
        is_artifact_creature && kept.is_none() && subtypes > 0 && *subject != Subject::This {};
    if (size.is_some() && !has(CardType::Creature))
        || (supertypes > 0 && !adds)
        || may_lose_subtypes
    {
        return Err(NO_MATCH);
    }
    let types = if adds { Change::AddTypes { types } } else { Change::SetTypes { types } };
    let colors = colors.map(|colors| match kept.as_deref() {
        Some("colours and types") => Change::AddColors { colors },
        _ => Change::SetColors { colors },
    });
    Ok((text, [types].into_iter().chain(colors).chain(size).chain(gains).collect()))
}

fn size<'a>(text: &'a str, expected: &Expectations) -> Parsed<'a, Change> {
    let (text, power) = Amount::parse(text, expected)?;
    let (text, toughness) = Amount::parse(words(text, expected, &["/"])?.0, expected)?;
    Ok((text, Change::SetSize { power, toughness }))
}

/// What was `parsed` at the front of `text`, or else nothing.
pub(super) fn optional<'a, T>(text: &'a str, parsed: Parsed<'a, T>) -> (&'a str, Option<T>) {
    parsed.map_or((text, None), |(rest, read)| (rest, Some(read)))
}
