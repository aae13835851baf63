//! A permanent once every layer has applied.

use super::entry::Entry;
use super::object::Object;
use crate::card::{Ability, Card, CardType, Colors, Keyword, Site, Size, Subtype, TypeLine};

/// A permanent of a [`Board`](super::Board).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Permanent {
    /// Its id in the scene.
    pub id: String,
    /// What its card says, with the controller that the scene gives it.
    pub printed: Characteristics,
    /// What the continuous effects make of it.
    pub now: Characteristics,
}

/// What a permanent is, and who controls it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Characteristics {
    /// Its name, which is empty while it is face down.
    pub name: String,
    /// The player who controls it.
    pub controller: String,
    /// Its colours.
    pub colors: Colors,
    /// Its types. "Every creature type" is spelt out as all that are known.
    pub type_line: TypeLine,
    /// Whether it has every creature type.
    pub has_every_creature_type: bool,
    /// Its keywords.
    pub keywords: Vec<Keyword>,
    /// Its mana abilities, those of its basic land types included, as `{T}: Add {R}`.
    pub mana_abilities: Vec<String>,
    /// The sentences of its other abilities.
    pub other_abilities: Vec<String>,
    /// Its power and toughness, if it is a creature.
    pub size: Option<Size>,
}

impl Permanent {
    pub(super) fn new(index: usize, object: &Object, entries: &[Entry]) -> Self {
        let entry = &entries[index];
        let printed = Object::showing(Some(index), entry.controller, entries);
        let size = entry.card.size.clone().filter(|_| entry.card.is(CardType::Creature));
        Self {
            id: entry.id.to_string(),
            printed: Characteristics { size, ..Characteristics::new(&printed, entries) },
            now: Characteristics::new(object, entries),
        }
    }
}

impl Characteristics {
    fn new(object: &Object, entries: &[Entry]) -> Self {
        let card = object.face.map(|face| entries[face].card);
        let has_land_abilities = object.has_land_abilities && object.types.is(CardType::Land);
        let lands = object.types.subtypes().filter(|_| has_land_abilities);
        let intrinsic: Vec<_> =
            lands.filter_map(Subtype::mana_color).map(Ability::tap_for).collect();
        let printed = card.filter(|_| object.has_rules_text).into_iter().flat_map(rules_text);
        let printed =
            printed.map(|ability| (ability, object.wording.sentence(&ability.to_string())));
        let granted =
            object.grants.iter().filter_map(|it| entries[it.face].card.abilities.get(it.ability));
        let given = intrinsic.iter().chain(granted).map(|ability| (ability, ability.to_string()));
        let (mut mana_abilities, mut other_abilities) = (Vec::new(), Vec::new());
        for (ability, sentence) in printed.chain(given) {
            let sentence = sentence.replace(" [granted]", "");
            match ability.is_mana_ability() {
                true => mana_abilities.push(sentence.replacen(": add", ": Add", 1)),
                false => other_abilities.push(sentence),
            }
        }
        let mut keywords = object.keywords.clone();
        keywords.sort();
        keywords.dedup();
        Self {
            name: card.map(|card| card.name.clone()).unwrap_or_default(),
            controller: entries[object.controller].player.to_string(),
            colors: object.colors,
            type_line: object.types.to_line(),
            has_every_creature_type: object.types.has_every_creature_type(),
            keywords,
            mana_abilities,
            other_abilities,
            size: object
                .types
                .is(CardType::Creature)
                .then(|| Size::new(object.power, object.toughness)),
        }
    }
}

/// The abilities that `card` has as a permanent.
///
/// A Forest's stored `{T}: add {G}` is only a reminder of its land type, and follows that type.
fn rules_text(card: &Card) -> impl Iterator<Item = &Ability> {
    let reminders = card.land_type_reminders();
    card.abilities.iter().filter(move |ability| {
        !ability.is_spell()
            && ability.provisos.site != Some(Site::Granted)
            && !reminders.contains(ability)
    })
}
