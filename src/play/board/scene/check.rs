//! Whether the entries of a scene make sense together, and with their cards.

use std::cell::LazyCell;
use std::collections::{BTreeSet, HashSet};

use super::Scene;
use super::choice::Need;
use super::draft::Draft;
use super::named::Named;
use crate::card::{Ability, Action, Card, CardType, Change, Site, Subject, Trigger};
use crate::play::board::effect::{
    abilities_at_work, lasting_abilities, looks_back, needs_attachment,
};
use crate::play::board::entry::Entry;
use crate::play::board::evaluable::{clauses, is_evaluable};
use crate::report::{Finding, Kind, Report};

/// Each such spell needs the board as it then was, which is one more evaluation.
const MAX_SPELLS_THAT_LOOK_BACK: usize = 50;

/// `entries` has one for each of `drafts` whose card is known.
pub(super) fn check(entries: &[Option<Entry>], drafts: &[Draft], report: &mut Report) {
    let links = |link: fn(&Entry) -> Option<usize>| {
        entries.iter().map(|it| link(it.as_ref()?)).collect::<Vec<_>>()
    };
    let (_, circles) = follow(&links(|entry| entry.attached_to));
    report.extend(
        circles.into_iter().filter_map(|at| circle("attached_to", &drafts[at].attached_to)),
    );
    let (originals, circles) = follow(&links(|entry| entry.choice.copy_of));
    report
        .extend(circles.into_iter().filter_map(|at| circle("copy_of", &drafts[at].choice.copy_of)));

    let mut looking_back = 0;
    for ((entry, draft), original) in entries.iter().zip(drafts).zip(originals) {
        let Some(entry) = entry.as_ref().filter(|entry| draft.has_no_faults && !entry.is_face_down)
        else {
            continue;
        };
        let mut say = |finding: Finding| report.push(finding.at(draft.place.clone()));
        if let Some(finding) = wrong_kind(entry) {
            say(finding);
            continue;
        }
        // A copy makes the choices of its original anew (rule 707.6).
        let original = original.and_then(|original| entries[original].as_ref());
        let copied = original.filter(|original| !original.is_face_down && copies(entry.card));
        missing(entry, draft, copied.map(|original| original.card)).into_iter().for_each(&mut say);
        let mut its_clauses = lasting_abilities(entry.card, true).flat_map(clauses);
        if entry.is_resolved && its_clauses.any(|(subject, changes)| looks_back(subject, changes)) {
            looking_back += 1;
            if looking_back == MAX_SPELLS_THAT_LOOK_BACK + 1 {
                let limit = MAX_SPELLS_THAT_LOOK_BACK;
                say(Finding::error(format!(
                    "a scene holds at most {limit} spells that say `each` or measure the board"
                ))
                .kind(Kind::LIMIT)
                .help("leave out the spells that do not matter"));
            }
        }
    }
}

/// Warns of the abilities that cannot be evaluated, once for each card.
pub(super) fn warn_of_unevaluated(scene: &Scene, drafts: &[Draft], report: &mut Report) {
    // That takes an evaluation, which few scenes need.
    let losers = LazyCell::new(|| {
        HashSet::<_>::from_iter(scene.cards_that_lose_abilities().into_iter().map(|it| &it.name))
    });
    let mut warned = HashSet::new();
    for (entry, draft) in scene.entries.iter().zip(drafts) {
        if entry.is_face_down || !warned.insert(&entry.card.name) {
            continue;
        }
        for (ability, finding) in unevaluated(entry) {
            if !(changes_only_sizes(ability) && losers.contains(&entry.card.name)) {
                report.push(finding.at(draft.place.clone()));
            }
        }
    }
}

/// Sizes are worked out after abilities are lost, so such an ability does nothing once it is.
fn changes_only_sizes(ability: &Ability) -> bool {
    ability.trigger.static_subject().is_some()
        && ability.effects.iter().all(|action| match action {
            Action::Lasting(change) => {
                matches!(change, Change::SetSize { .. } | Change::Boost { .. })
            }
            Action::Once(_) => true,
            _ => false,
        })
}

/// Where each chain of `links` ends, unless in a circle; and one entry of each circle.
fn follow(links: &[Option<usize>]) -> (Vec<Option<usize>>, Vec<usize>) {
    let mut ends = vec![None; links.len()];
    let mut reached_from = vec![None; links.len()];
    let mut circles = Vec::new();
    for start in 0..links.len() {
        let (mut path, mut at) = (Vec::new(), start);
        let end = loop {
            if let Some(earlier) = reached_from[at] {
                circles.extend((earlier == start).then_some(at));
                break ends[at];
            }
            reached_from[at] = Some(start);
            path.push(at);
            let Some(next) = links[at] else { break Some(at) };
            at = next;
        };
        path.into_iter().for_each(|on_path| ends[on_path] = end);
    }
    (ends, circles)
}

fn circle(key: &str, link: &Option<Named>) -> Option<Finding> {
    let Named { name, place } = link.as_ref()?;
    let finding =
        Finding::error(format!("`{key}` is circular: following it from `{name}` leads back here"));
    Some(
        finding.at(place.clone()).help(format!("end the chain at a permanent that has no `{key}`")),
    )
}

fn wrong_kind(entry: &Entry) -> Option<Finding> {
    let (name, is_spell) =
        (&entry.card.name, entry.card.is(CardType::Instant) || entry.card.is(CardType::Sorcery));
    if is_spell && entry.is_permanent() {
        let finding = Finding::error(format!(
            "`{name}` is an instant or sorcery, so it cannot be a permanent"
        ));
        return Some(finding.help("add `resolved = true` to apply its lasting effect"));
    }
    let finding = || {
        Finding::error(format!("`{name}` is not an instant or sorcery")).help("remove `resolved`")
    };
    (!is_spell && entry.is_resolved).then(finding)
}

fn copies(card: &Card) -> bool {
    let is_copy = |change: &&Change| matches!(change, Change::Copy { .. } | Change::MayCopy { .. });
    let mut clauses = lasting_abilities(card, false).flat_map(clauses);
    clauses.any(|(subject, changes)| *subject == Subject::This {} && changes.iter().any(is_copy))
}

/// The choices and the attachment that `entry` lacks.
fn missing(entry: &Entry, draft: &Draft, copied: Option<&Card>) -> Vec<Finding> {
    if !entry.is_resolved && !entry.is_permanent() {
        return Vec::new();
    }
    let cards = [Some(entry.card), copied].into_iter().flatten();
    let clauses: Vec<_> = cards
        .flat_map(|card| lasting_abilities(card, entry.is_resolved))
        .flat_map(clauses)
        .collect();
    let name = match copied.filter(|copied| copied.name != entry.card.name) {
        Some(copied) => format!("`{}`, as a copy of `{}`,", entry.card.name, copied.name),
        None => format!("`{}`", entry.card.name),
    };
    let needs: BTreeSet<_> =
        clauses.iter().flat_map(|(subject, changes)| Need::of(subject, changes)).collect();
    let unmet = needs.into_iter().filter(|need| !need.is_met(&draft.choice)).map(Need::words);
    let mut findings: Vec<_> = unmet
        .map(|(keys, example)| {
            Finding::error(format!("{name} needs the choice {keys}"))
                .help(format!("add `choice = {{ {example} }}`"))
        })
        .collect();
    if draft.attached_to.is_none()
        && clauses.iter().any(|(subject, _)| needs_attachment(subject, entry.is_resolved))
    {
        let finding = match entry.is_resolved {
            true => Finding::error(format!("{name} needs its target")),
            false => {
                Finding::warning(format!("{name} is attached to nothing, so it changes nothing"))
            }
        };
        findings.push(finding.help("give the id of a permanent as `attached_to`"));
    }
    findings
}

/// A warning for each ability of the entry's card that might change the board, but cannot be read.
fn unevaluated<'a>(entry: &Entry<'a>) -> impl Iterator<Item = (&'a Ability, Finding)> {
    let lasting: Vec<_> = abilities_at_work(entry.card, entry.is_resolved).collect();
    let Card { name, abilities, .. } = entry.card;
    (1..).zip(abilities).filter_map(move |(number, ability)| {
        let is_lasting = lasting.iter().any(|lasting| std::ptr::eq(*lasting, ability));
        let fault = match &ability.trigger {
            Trigger::Raw(_) => "has an event that is not known, and is left out",
            _ if is_lasting => fault(ability, abilities.len(), entry.is_resolved)?,
            Trigger::Known(_) => return None,
        };
        Some((
            ability,
            Finding::warning(format!("ability {number} of `{name}` {fault}"))
                .kind(Kind::UNEVALUATED)
                .help(format!("it reads `{ability}`")),
        ))
    })
}

fn fault(ability: &Ability, siblings: usize, is_spell: bool) -> Option<&'static str> {
    use Subject::*;
    let is_dangling = |action: &Action| match action {
        Action::Lasting(Change::GainAbility { number }) => {
            !(1..=siblings).any(|it| Ok(it) == usize::try_from(*number))
        }
        _ => false,
    };
    let is_unplaced = |subject: &Subject| {
        !needs_attachment(subject, is_spell)
            && !matches!(subject, This {} | It {} | Each { .. } | Chosen { .. } | You {})
    };
    if matches!(ability.provisos.site, Some(Site::Raw(_))) && !is_spell {
        Some("has a place that is not known, and is left out")
    } else if ability.effects.iter().any(|action| matches!(action, Action::Raw(_))) {
        Some("has actions that are not known, which are left out")
    } else if !is_evaluable(ability) {
        Some("depends on more than a scene says, and is left out")
    } else if ability.effects.iter().any(is_dangling) {
        Some("grants an ability that the card does not have")
    } else if clauses(ability).iter().any(|(subject, _)| is_unplaced(subject)) {
        Some("has a subject that a scene cannot supply, which is left out")
    } else {
        None
    }
}
