//! One card for each name, however many printings it has.

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use super::layout::Object;
use super::to_card::CardReader;
use crate::codec::{Entry, Sink};
use crate::report::{Finding, Kind, Place, Report};
use crate::text::counted;

const SHARED_NAME: Kind = Kind::DROPPED.grouped_as("were dropped for another card of their name");

/// What an object is. Of those that share a name, the first of the highest is kept.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Priority {
    /// A collector's picture of a card, with its name and nothing else.
    Art,
    /// The card that names the theme of a Jumpstart pack.
    Front,
    Token,
    /// A joke or playtest card, which may share its name with a real one.
    Novelty,
    Card,
}

impl Priority {
    fn of(object: &Object) -> Self {
        let is_playtest = object.promo_types.iter().flatten().any(|it| it == "playtest");
        match (object.layout.as_deref(), object.set_type.as_deref()) {
            (Some("art_series"), _) => Self::Art,
            (Some("front_card"), _) => Self::Front,
            _ if object.type_line.as_deref() == Some("Card") => Self::Front,
            (Some("token" | "double_faced_token"), _) => Self::Token,
            (_, set_type) if is_playtest || set_type == Some("funny") => Self::Novelty,
            _ => Self::Card,
        }
    }
}

/// The card that is kept for a name.
struct Kept {
    priority: Priority,
    identity: u64,
    /// `None` for art, and for a faulty card.
    entry: Option<Entry>,
}

#[derive(Default)]
pub(super) struct Printings {
    /// In the order of each name's first object.
    cards: Vec<Kept>,
    by_name: HashMap<String, usize>,
    /// Every card that was met, and those with a printing that may be in a booster.
    seen: HashSet<u64>,
    in_boosters: HashSet<u64>,
}

impl Printings {
    pub(super) fn add(&mut self, object: &Object, place: impl Fn() -> Place, report: &mut Report) {
        let name = match name(object) {
            Ok(name) => name,
            Err(message) => return report.push(Finding::error(message).at(place())),
        };
        let (priority, identity) = (Priority::of(object), identity(object));
        let is_new = priority > Priority::Art && self.seen.insert(identity);
        let is_dealt = object.booster != Some(false) && !object.is_meld_result();
        self.in_boosters.extend(is_dealt.then_some(identity));
        let read = |report: &mut Report| {
            let entry = (priority > Priority::Art).then(|| entry(object, name, place(), report));
            Kept { priority, identity, entry: entry.flatten() }
        };
        let Some(kept) = self.by_name.get(name).and_then(|&index| self.cards.get_mut(index)) else {
            self.by_name.insert(name.to_owned(), self.cards.len());
            return self.cards.push(read(report));
        };
        // Tokens and jokes often have the name of a real card, which is then the one that is meant.
        let are_both_real = priority == Priority::Card && kept.priority == Priority::Card;
        let dropped = if priority > kept.priority {
            let earlier = std::mem::replace(kept, read(report));
            if let (Some(old), Some(new)) = (&earlier.entry, &mut kept.entry)
                && earlier.identity == identity
            {
                let rarities = old.card.rarity.iter().chain(&old.card.other_rarities);
                rarities.for_each(|&rarity| new.card.add_rarity(rarity));
            }
            let entry = earlier.entry.filter(|_| earlier.identity != identity);
            entry.map(|entry| (entry.card.full_name(), entry.place))
        } else {
            let rarity = object.rarity.as_deref().and_then(|it| it.parse().ok());
            if let Some((entry, rarity)) = kept.entry.as_mut().zip(rarity)
                && kept.identity == identity
            {
                entry.card.add_rarity(rarity);
            }
            is_new.then(|| (object.name.as_deref().unwrap_or(name).to_owned(), place()))
        };
        if let Some(((full_name, place), kept)) = dropped.zip(kept.entry.as_ref()) {
            let message = format!(
                "dropped `{full_name}`: the card at {} is also called `{name}`",
                kept.place
            );
            let kind = if are_both_real { Kind::UNREAD_CARDS } else { SHARED_NAME };
            let finding = Finding::warning(message).kind(kind).card(name).at(place);
            report.push(finding.help("a list has one card for each name; rename one to keep both"));
        }
    }

    pub(super) fn finish(self, report: &mut Report, sink: Sink) {
        let art = self.cards.iter().filter(|kept| kept.priority == Priority::Art).count();
        if art > 0 {
            let finding = Finding::warning(format!("passed over {}", counted(art, "art card")));
            report.push(finding.kind(Kind::SKIPPED));
        }
        for Kept { identity, entry, .. } in self.cards {
            if let Some(mut entry) = entry {
                entry.card.is_outside_boosters = !self.in_boosters.contains(&identity);
                sink(entry);
            }
        }
    }
}

/// The name of a card object, or why it is none.
fn name(object: &Object) -> Result<&str, String> {
    match (object.object.as_deref(), object.details.as_deref()) {
        (None | Some("card"), _) => {
            object.name().ok_or_else(|| "this card has no `name`".to_owned())
        }
        (Some("error"), details) => {
            Err(format!("this is an error from Scryfall: {}", details.unwrap_or("no details")))
        }
        (Some(kind), _) => Err(format!("this is a Scryfall `{kind}`, not a card")),
    }
}

/// Equal for the printings of one card. Without an `oracle_id`, what is printed on it decides.
fn identity(object: &Object) -> u64 {
    let mut hasher = DefaultHasher::new();
    object.name().hash(&mut hasher);
    match [object].into_iter().chain(object.faces()).find_map(|it| it.oracle_id.as_ref()) {
        Some(id) => id.hash(&mut hasher),
        None => object.faces().iter().for_each(|face| {
            let Object { name, mana_cost, type_line, oracle_text, power, toughness, .. } = face;
            (name, mana_cost, type_line, oracle_text, power, toughness, &face.colors)
                .hash(&mut hasher);
        }),
    }
    hasher.finish()
}

fn entry(object: &Object, name: &str, place: Place, report: &mut Report) -> Option<Entry> {
    let mut reader = CardReader::default();
    let card = reader.card(object);
    for mut finding in card.as_ref().map_or_else(|error| vec![(**error).clone()], |_| reader.losses)
    {
        finding.message = format!("`{name}`: {}", finding.message);
        report.push(finding.card(name).at(place.clone()));
    }
    Some(Entry::new(card.ok()?, place))
}
