//! The operators of a search, and the numbers that they compare.

use std::cmp::Ordering;

use crate::card::{Card, Stat};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Comparison {
    /// `:`, whose meaning depends on the key.
    Has,
    Equals,
    Differs,
    Less,
    AtMost,
    More,
    AtLeast,
}

impl Comparison {
    /// `None` is for two sets of which neither holds the other.
    pub(super) fn allows(self, ordering: Option<Ordering>) -> bool {
        match self {
            Self::Differs => ordering != Some(Ordering::Equal),
            Self::Has | Self::Equals => ordering.is_some_and(Ordering::is_eq),
            Self::Less => ordering.is_some_and(Ordering::is_lt),
            Self::AtMost => ordering.is_some_and(Ordering::is_le),
            Self::More => ordering.is_some_and(Ordering::is_gt),
            Self::AtLeast => ordering.is_some_and(Ordering::is_ge),
        }
    }

    /// What `:` means for a key that takes it as `meaning`.
    pub(super) fn with_colon_as(self, meaning: Self) -> Self {
        if self == Self::Has { meaning } else { self }
    }
}

/// How two sets compare, given whether each is within the other.
pub(super) fn inclusion(left_within: bool, right_within: bool) -> Option<Ordering> {
    (left_within || right_within).then(|| right_within.cmp(&left_within))
}

/// A number of a card or of one of its faces.
#[derive(Clone, Copy, Debug)]
pub(super) enum Quantity {
    Constant(f64),
    ManaValue,
    Power,
    Toughness,
    PowerAndToughness,
    Loyalty,
    Defense,
}

impl Quantity {
    pub(super) fn stat(self, face: &Card) -> Option<&Stat> {
        match self {
            Self::Power => face.size.as_ref().map(|size| &size.power),
            Self::Toughness => face.size.as_ref().map(|size| &size.toughness),
            Self::Loyalty => face.loyalty.as_ref(),
            Self::Defense => face.defense.as_ref(),
            _ => None,
        }
    }

    pub(super) fn of(self, card: &Card, face: &Card) -> Option<f64> {
        Some(match self {
            Self::Constant(number) => number,
            Self::ManaValue => card.mana_value(),
            Self::PowerAndToughness => {
                Self::Power.of(card, face)? + Self::Toughness.of(card, face)?
            }
            // As on Scryfall, `*` is 0, so `1+*` is 1.
            _ => match self.stat(face)? {
                Stat::Number(number) => (*number).into(),
                Stat::Variable(sum) => {
                    number(sum).or_else(|| sum.split(['+', '-']).find_map(number)).unwrap_or(0.0)
                }
            },
        })
    }
}

/// `2`, `.5`, `3½` or `∞`.
pub(super) fn number(text: &str) -> Option<f64> {
    let finite = || text.replace('½', ".5").parse().ok().filter(|number: &f64| number.is_finite());
    if text == "∞" { Some(f64::INFINITY) } else { finite() }
}
