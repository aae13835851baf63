//! What a stored record says, as a format-neutral card.

use super::codes::TypeWord;
use super::layout::{Cost, Property, Record, TypeCode, TypeId};
use super::{Reading, more_subtypes};
use crate::card::phrase::NameSet;
use crate::card::{Ability, Card, Keyword, ManaCost, Size, Stat, TypeLine, TypeMask, keywords_of};

/// The property that tells no cost at all from `{0}`. It counts only as a card's last property.
pub(super) const NO_MANA_COST: &str = "no mana cost";

pub(super) fn card(record: &Record, reading: &Reading) -> Card {
    let mut abilities: Vec<_> =
        record.capacities.iter().map(|capacity| capacity.to_ability(reading)).collect();
    let mut type_line = type_line(record.id, &record.types, reading);
    if let Some(subtypes) = abilities.last().and_then(|last| more_subtypes::of(last, reading)) {
        type_line.subtypes.extend(subtypes);
        abilities.pop();
    }
    let keywords =
        &record.properties[..record.properties.len() - usize::from(has_no_cost(record, reading))];
    Card {
        name: record.name.to_string(),
        cost: cost(record, reading)
            .map_or_else(ManaCost::default, |cost| cost.mana().symbols().collect()),
        colors: record.colours.unwrap_or_default().colors(),
        type_line,
        size: size(record, || abilities.iter().any(Ability::defines_size)),
        keywords: keywords
            .iter()
            .map(|property| Keyword::new(&reading.codes.properties().word(property.0)))
            .chain(keywords_of(&abilities))
            .collect(),
        abilities,
        ..Card::default()
    }
}

/// Appends what [`Card::summary`] gives, without making the card.
pub(super) fn summarise(record: &Record, reading: &Reading, out: &mut String) {
    let events = reading.codes.capacities().of(NameSet::Event);
    if record.capacities.last().and_then(|it| events.name(it.event.id.0)) == Some("more subtypes") {
        return out.push_str(&card(record, reading).summary());
    }
    let start = out.len();
    if let Some(cost) = cost(record, reading) {
        cost.mana().push_to(out);
        out.push_str("  ");
    }
    let before_types = out.len();
    write_type_line(record, reading, out);
    let is_defined =
        || record.capacities.iter().any(|capacity| capacity.to_ability(reading).defines_size());
    // Only a creature has a size, so there is a type line before it.
    match record.power.zip(record.toughness) {
        Some((0, 0)) if is_defined() => out.push_str("  */*"),
        Some((power, toughness)) => {
            for (before, number) in [("  ", power), ("/", toughness)] {
                out.push_str(before);
                out.push_str(itoa::Buffer::new().format(number));
            }
        }
        None => {}
    }
    if out.len() == before_types && before_types > start {
        out.truncate(before_types - "  ".len());
    }
}

/// Appends what [`type_line`] would, without making it.
fn write_type_line(record: &Record, reading: &Reading, out: &mut String) {
    let (start, mut dash) = (out.len(), "- ");
    let mut add = |before: &str, word: &str| {
        if out.len() > start {
            out.push(' ');
        }
        out.push_str(before);
        out.push_str(word);
    };
    let words = || record.types.iter().filter_map(|code| reading.codes.type_word(code.0));
    let subtypes = || {
        words().filter_map(
            |word| if let TypeWord::Subtype(it) = word { Some(it.as_str()) } else { None },
        )
    };
    if !words().all(|word| matches!(word, TypeWord::Subtype(_))) {
        words().for_each(|word| {
            if let TypeWord::Supertype(it) = word {
                add("", it.name())
            }
        });
        words().for_each(|word| {
            if let TypeWord::CardType(it) = word {
                add("", it.name())
            }
        });
    }
    record.id.types(reading).for_each(|card_type| add("", card_type.name()));
    subtypes().for_each(|name| add(std::mem::take(&mut dash), name));
    for name in
        TypeMask(record.id.0).subtype_names().filter(|&name| subtypes().all(|it| it != name))
    {
        add(std::mem::take(&mut dash), name);
    }
}

fn cost(record: &Record, reading: &Reading) -> Option<Cost> {
    record.mana.filter(|_| !has_no_cost(record, reading))
}

fn has_no_cost(record: &Record, reading: &Reading) -> bool {
    let is_marker =
        |property: &Property| reading.codes.properties().name(property.0) == Some(NO_MANA_COST);
    record.mana == Some(Cost::default()) && record.properties.last().is_some_and(is_marker)
}

/// A stored 0/0 is `*/*` where an ability defines the size.
fn size(record: &Record, is_defined: impl FnOnce() -> bool) -> Option<Size> {
    Some(match (record.power?, record.toughness?) {
        (0, 0) if is_defined() => defined_size(),
        (power, toughness) => Size::new(power.into(), toughness.into()),
    })
}

pub(super) fn defined_size() -> Size {
    Size { power: Stat::new("*"), toughness: Stat::new("*") }
}

pub(super) fn type_line(id: TypeId, codes: &[TypeCode], reading: &Reading) -> TypeLine {
    let mut line = TypeLine::default();
    for word in codes.iter().filter_map(|code| reading.codes.type_word(code.0)) {
        match word.clone() {
            TypeWord::Supertype(supertype) => line.supertypes.push(supertype),
            TypeWord::CardType(card_type) => line.types.push(card_type),
            TypeWord::Subtype(subtype) => line.subtypes.push(subtype),
        }
    }
    line.types.extend(id.types(reading));
    for subtype in TypeMask(id.0).subtypes() {
        if !line.subtypes.contains(&subtype) {
            line.subtypes.push(subtype);
        }
    }
    line
}
