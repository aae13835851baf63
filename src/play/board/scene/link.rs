//! Looking up the names in a scene: cards, players and other entries.

use std::collections::HashMap;
use std::sync::Arc;

use super::draft::Draft;
use super::named::Named;
use crate::card::{Card, Zone};
use crate::play::board::entry::{Choice, Entry};
use crate::report::{Finding, Report, did_you_mean};
use crate::text::fold_name;

/// The player of an entry that names none.
const FIRST_PLAYER: &str = "A";

/// A search for a typo reads every name, so it is made for only so many faults.
const SUGGESTIONS: usize = 100;

/// An entry for each draft whose card is known.
pub(super) fn link<'a>(
    drafts: &[Draft],
    cards: &'a [Card],
    report: &mut Report,
) -> Vec<Option<Entry<'a>>> {
    // Of several cards with one name, the first counts.
    let by_name: HashMap<_, _> =
        cards.iter().rev().map(|card| (fold_name(&card.name), card)).collect();
    let ids = Ids::new(drafts, report);
    let mut players = HashMap::new();
    let link_one = |(index, draft): (usize, &Draft)| {
        let card = draft.card.as_ref().and_then(|card| find_card(card, &by_name, cards, report));
        let attached_to = draft.attached_to.as_ref().and_then(|id| ids.find(id, report));
        let copy_of = draft.choice.copy_of.as_ref().and_then(|id| ids.find(id, report));
        let player = draft.controller.as_ref().map_or(FIRST_PLAYER, |player| &player.name);
        Some(Entry {
            id: Arc::clone(&ids.names[index]),
            card: card?,
            player: player.into(),
            controller: *players.entry(fold_name(player)).or_insert(index),
            zone: draft.zone.clone(),
            attached_to,
            choice: Choice { copy_of, ..draft.choice.rest.clone() },
            counters: draft.counters.clone(),
            is_resolved: draft.is_resolved,
            is_face_down: draft.is_face_down,
            status: draft.status,
        })
    };
    drafts.iter().enumerate().map(link_one).collect()
}

fn find_card<'a>(
    card: &Named,
    by_name: &HashMap<String, &'a Card>,
    cards: &[Card],
    report: &mut Report,
) -> Option<&'a Card> {
    let folded = fold_name(&card.name);
    let found = by_name.get(&folded).copied();
    if found.is_none() {
        let names = || cards.iter().map(|card| card.name.as_str());
        // "Urborg" for "Urborg, Tomb of Yawgmoth".
        let is_short_for = |name: &&str| fold_name(name).split([',', ' ']).next() == Some(&folded);
        let suggest = || {
            let long = || names().find(is_short_for).map(|name| format!("did you mean `{name}`?"));
            did_you_mean(&card.name, names()).or_else(long)
        };
        let finding = Finding::error(format!("the database has no card called `{}`", card.name));
        let help = (report.errors() < SUGGESTIONS).then(suggest).flatten();
        report.push(finding.at(card.place.clone()).help(help));
    }
    found
}

/// The id of each entry. One that has none goes by its position, as `#3`.
struct Ids<'d> {
    drafts: &'d [Draft],
    names: Vec<Arc<str>>,
    positions: HashMap<Arc<str>, usize>,
}

impl<'d> Ids<'d> {
    fn new(drafts: &'d [Draft], report: &mut Report) -> Self {
        let mut ids = Self { drafts, names: Vec::new(), positions: HashMap::new() };
        for (index, draft) in drafts.iter().enumerate() {
            let name: Arc<str> = draft
                .id
                .as_ref()
                .map_or_else(|| format!("#{}", index + 1), |id| id.name.clone())
                .into();
            let first = *ids.positions.entry(Arc::clone(&name)).or_insert(index);
            if first != index {
                let place = draft.id.as_ref().map_or(&draft.place, |id| &id.place);
                let finding =
                    Finding::error(format!("entry {} already has the id `{name}`", first + 1));
                report.push(finding.at(place.clone()).help("give each entry an id of its own"));
            }
            ids.names.push(name);
        }
        ids
    }

    /// The permanent that `id` names.
    fn find(&self, Named { name, place }: &Named, report: &mut Report) -> Option<usize> {
        let finding =
            match self.positions.get(name.as_str()).map(|&index| (index, &self.drafts[index])) {
                Some((index, draft))
                    if !draft.is_resolved && draft.zone == (Zone::Battlefield {}) =>
                {
                    return Some(index);
                }
                Some(_) => Finding::error(format!("`{name}` is not a permanent"))
                    .help("name an entry that is on the battlefield, and is not a resolved spell"),
                None => {
                    let suggest = || did_you_mean(name, self.names.iter().map(|name| &**name));
                    Finding::error(format!("no entry has the id `{name}`"))
                        .help("name another entry by its `id`")
                        .help((report.errors() < SUGGESTIONS).then(suggest).flatten())
                }
            };
        report.push(finding.at(place.clone()));
        None
    }
}
