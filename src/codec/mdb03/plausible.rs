//! Telling a card from noise. Almost any bytes decode, so salvage and probing need more than that.

use super::Reading;
use super::layout::Record;
use crate::card::CardType;

/// More items than this in one list are valid, but no sign of a card.
pub(super) const USUAL_ITEMS: usize = 24;

/// Whether the fields before the capacities have values that a printed card has.
pub(super) fn has_usual_head(record: &Record, reading: &Reading) -> bool {
    let is_spell = |card_type| matches!(card_type, CardType::Instant | CardType::Sorcery);
    let types = record.id.types(reading).count();
    let has_usual_types =
        types == 1 || (types <= 3 && types > 0 && !record.id.types(reading).any(is_spell));
    let has_usual_mana = record.mana.is_none_or(|cost| {
        let mana = cost.mana();
        cost.x_colours().stray_bits() == 0
            && mana.colored.iter().chain([&mana.generic]).all(|&amount| amount <= 20)
    });
    has_usual_types
        && record.id.stray_bits(reading) == 0
        && record.colours.is_none_or(|colours| colours.stray_bits() == 0)
        && has_usual_mana
}

/// Whether no list is long. A count that is read from the wrong byte usually is.
pub(super) fn has_short_lists(record: &Record) -> bool {
    let actions =
        record.capacities.iter().flat_map(|capacity| [capacity.pay.len(), capacity.effects.len()]);
    let lists = [record.capacities.len(), record.properties.len(), record.types.len()];
    lists.into_iter().chain(actions).all(|length| length <= USUAL_ITEMS)
}

/// What kind of character a byte of a name is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Letter {
    Capital,
    Small,
    Digit,
    Mark,
    Control,
}

impl Letter {
    pub(super) fn of(byte: u8) -> Self {
        match char::from(byte) {
            character if character.is_uppercase() => Self::Capital,
            character if character.is_lowercase() => Self::Small,
            character if character.is_ascii_digit() => Self::Digit,
            character if character.is_control() => Self::Control,
            _ => Self::Mark,
        }
    }
}

/// The look of a name. One with other bytes before it, or without its start, has another look.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct NameStyle {
    start: [Option<Letter>; 2],
    has_control: bool,
    has_capital_inside_a_word: bool,
}

impl NameStyle {
    pub(super) fn of(name: &[u8]) -> Self {
        // Old lists spell the ligature Æ as two capitals.
        let name = if name.starts_with(b"AE") { &name[1..] } else { name };
        let letters = || name.iter().copied().map(Letter::of);
        Self {
            start: [letters().next(), letters().nth(1)],
            has_control: letters().any(|letter| letter == Letter::Control),
            has_capital_inside_a_word: letters()
                .zip(letters().skip(1))
                .any(|pair| pair == (Letter::Small, Letter::Capital)),
        }
    }
}
