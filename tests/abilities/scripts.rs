//! Forge's card scripts: how much of their text is read, and whether their parameters agree.

use std::collections::HashMap;
use std::fs;
use std::process::Command;

use mdbtool::card::Card;
use mdbtool::card::ability::{Action, Amount, Instruction, Subject};
use mdbtool::catalog::{self, Input, Options, Output, Target, Unfit};
use mdbtool::codec::Entry;
use mdbtool::report::Report;

use crate::common::{Scratch, arg, corpus};

/// The text and the card of each single-faced script that is `wanted`.
pub(crate) fn scripts(wanted: impl Fn(&str) -> bool) -> Vec<(String, Entry)> {
    let (scratch, archive) = (Scratch::new(), corpus("forge-scripts.tar.gz"));
    let tar =
        Command::new("tar").args(["xzf", arg(&archive), "-C", arg(&scratch.path(""))]).status();
    assert!(tar.unwrap().success());
    let files = walkdir::WalkDir::new(scratch.path("")).sort_by_file_name().into_iter().flatten();
    let texts = files.filter_map(|file| fs::read_to_string(file.path()).ok());
    let read = |text: String| {
        let input = Input::from_bytes("script.txt", text.clone(), &Options::default()).ok()?;
        Some((text, input.entries(&mut Report::new()).ok()?.pop()?))
    };
    texts.filter(|text| !text.contains("AlternateMode") && wanted(text)).filter_map(read).collect()
}

fn has_sentence(card: &Card) -> bool {
    card.text.split(['(', ')']).step_by(2).any(|outside| outside.contains('.'))
}

fn comes_back_from_bytes(entry: &Entry, card: &Card) -> bool {
    let (report, reading) = (&mut Report::new(), Default::default());
    let entries = [Entry::new(card.clone(), entry.place.clone())];
    let Some(Output::File(bytes)) =
        catalog::write(&entries, Target::Mdb03, &reading, Unfit::Refuse, report)
    else {
        return false;
    };
    let input = Input::from_bytes("card.mdb", bytes, &Options::default()).unwrap();
    assert_eq!(input.entries(report).unwrap()[0].card.abilities, card.abilities);
    true
}

type Parameters<'a> = HashMap<&'a str, &'a str>;

/// Each effect of a script, with its kind under the key `Api`.
fn effects(script: &str) -> Vec<Parameters<'_>> {
    let lines = script.lines().filter_map(|line| {
        let (_, rest) = ["SP$", "AB$", "DB$"].iter().find_map(|mark| line.split_once(mark))?;
        let pairs = rest.split('|').map(|part| part.split_once('$').unwrap_or(("Api", part)));
        Some(pairs.map(|(key, value)| (key.trim(), value.trim())).collect())
    });
    lines.collect()
}

/// Forge's name for the action, the key of its amount, the amount, and whom it concerns.
fn in_forge(action: &Instruction) -> Option<(&str, &str, &Amount, &Subject)> {
    use Instruction::*;
    Some(match action {
        Draw { who, cards } => ("Draw", "NumCards", &cards.0, &who.0),
        Mill { who, cards } => ("Mill", "NumCards", &cards.0, &who.0),
        Discard { who, cards } => ("Discard", "NumCards", &cards.0, &who.0),
        GainLife { who, life } => ("GainLife", "LifeAmount", life, &who.0),
        LoseLife { who, life } => ("LoseLife", "LifeAmount", life, &who.0),
        Damage { amount, to } => ("DealDamage", "NumDmg", amount, to),
        PutCounters { count, on, .. } => ("PutCounter", "CounterNum", &count.0, on),
        _ => return None,
    })
}

/// Compares each action that both have just one of. Returns how many, and what differs.
fn compare(card: &Card, script: &str) -> (usize, Vec<String>) {
    let effects = effects(script);
    // Forge writes cycling as a keyword.
    let abilities = card.abilities.iter();
    let abilities = abilities.filter(|it| !it.to_string().ends_with("draw a card [in hand]"));
    let ours = abilities.flat_map(|it| &it.effects).filter_map(|action| match action {
        Action::Once(once) => in_forge(once),
        _ => None,
    });
    let ours: Vec<_> = ours.collect();
    let (mut compared, mut differences) = (0, Vec::new());
    for &(api, key, amount, subject) in &ours {
        let theirs: Vec<_> =
            effects.iter().filter(|effect| effect.get("Api") == Some(&api)).collect();
        let ([effect], 1) = (&theirs[..], ours.iter().filter(|it| it.0 == api).count()) else {
            continue;
        };
        compared += 1;
        let number = effect.get(key).unwrap_or(&"1").parse().ok();
        if number.is_some_and(|number| *amount != Amount::Number { number }) {
            differences.push(format!("{}: {api} amount", card.name));
        }
        let (defined, targets) = (effect.get("Defined").copied(), effect.get("ValidTgts").copied());
        let agrees = match subject {
            Subject::You {} => {
                matches!(defined, Some("You" | "TriggeredCardController"))
                    || defined.or(targets).is_none()
            }
            Subject::AnyTarget {} => targets == Some("Any"),
            Subject::Target { filter } => {
                let is_opponent = format!("{:?}", filter.conditions()) == "[Opponent]";
                targets.is_some_and(|it| it != "Any" && it.ends_with("Opponent") == is_opponent)
            }
            Subject::This {} => defined.is_some() || targets.is_none(),
            _ => {
                defined != Some("You")
                    && (defined.or(targets).is_some() || effect.contains_key("Choices"))
            }
        };
        if !agrees {
            differences.push(format!("{}: {api} subject", card.name));
        }
    }
    (compared, differences)
}

/// In each of these, the text is read as it is printed.
const EXPLAINED: &[&str] = &[
    // The script has the older "creature or player" for "any target".
    "Blast from the Past: DealDamage subject",
    // The script lets any player be the target, and the text an opponent.
    "Dread Rider: LoseLife subject",
    // The script mills first, and so names the target there.
    "Lich Lord of Unx: LoseLife subject",
    // The script deals 4, and the text 3.
    "Sarkhan's Dragonfire: DealDamage amount",
];

#[test]
#[cfg_attr(not(corpus), ignore = "needs MDBTOOL_CORPUS")]
fn the_text_that_is_read_agrees_with_the_parameters() {
    let (mut cards, mut whole, mut stored, mut compared) = (0, 0, 0, 0);
    let mut differences = Vec::new();
    for (script, entry) in scripts(|_| true).iter().filter(|(_, it)| has_sentence(&it.card)) {
        let (abilities, mut card) = (entry.abilities(), entry.card.clone());
        cards += 1;
        if abilities.unread.is_empty() {
            card.adopt(abilities);
            whole += 1;
            stored += usize::from(comes_back_from_bytes(entry, &card));
            let (count, found) = compare(&card, script);
            compared += count;
            differences.extend(found);
        }
    }
    println!("{cards} scripts, {whole} read whole, {stored} stored, {compared} actions compared");
    assert!(stored * 100 >= cards * 45 && compared > 3_000);
    assert_eq!(differences, EXPLAINED);
}
