//! The conditions of a search, and what each means.

use std::cmp::Ordering;

use super::colors;
use super::comparison::{Comparison, Quantity};
use super::property::Property;
use super::searched::Searched;
use super::words::Pattern;
use crate::card::{Card, Colors, Field, Keyword, ManaCost, Rarity};

/// Which colours of a card are meant.
#[derive(Clone, Copy, Debug)]
pub(super) enum ColorSource {
    Sides,
    Identity,
}

impl ColorSource {
    fn any(self, card: &Card, test: impl Fn(Colors) -> bool) -> bool {
        match self {
            Self::Sides => colors::of_sides(card).any(test),
            Self::Identity => test(colors::identity(card)),
        }
    }
}

/// A condition on a face holds for a card if it holds for any of its faces.
#[derive(Clone, Debug)]
pub(super) enum SearchTerm {
    All(Vec<SearchTerm>),
    Any(Vec<SearchTerm>),
    Not(Box<SearchTerm>),
    Name(Pattern),
    ExactName(String),
    Type(Pattern),
    Text {
        pattern: Pattern,
        with_reminders: bool,
    },
    Keyword(Keyword),
    Colors(ColorSource, Comparison, Colors),
    ColorCount(ColorSource, Comparison, f64),
    Cost(Comparison, ManaCost),
    Rarity(Comparison, Rarity),
    Number(Quantity, Comparison, Quantity),
    /// `mv:even` is a remainder of 0, and `mv:odd` of 1.
    Parity(Quantity, f64),
    /// `pow=*`
    Variable(Quantity, Comparison),
    Is(&'static Property),
}

impl SearchTerm {
    pub(super) fn matches(&self, searched: &Searched) -> bool {
        let card = searched.card;
        let any_face = |test: &dyn Fn(&Card) -> bool| card.faces().any(test);
        match self {
            Self::All(terms) => terms.iter().all(|term| term.matches(searched)),
            Self::Any(terms) => terms.iter().any(|term| term.matches(searched)),
            Self::Not(term) => !term.matches(searched),
            Self::Name(pattern) => pattern.is_in_name(searched),
            Self::ExactName(name) => searched.names().has(name),
            Self::Type(pattern) => pattern.is_in_types(searched),
            Self::Text { pattern, with_reminders } => pattern.is_in_text(searched, *with_reminders),
            Self::Keyword(wanted) => searched.keywords().iter().any(|own| own.is_kind_of(wanted)),
            Self::Colors(source, comparison, wanted) => {
                source.any(card, |it| comparison.allows(colors::compare(it, *wanted)))
            }
            Self::ColorCount(source, comparison, count) => {
                source.any(card, |it| comparison.allows((it.len() as f64).partial_cmp(count)))
            }
            Self::Cost(comparison, wanted) => {
                let mut faces = card.faces().enumerate();
                // A back without a cost would be less than any cost.
                faces.any(|(index, face)| {
                    (index == 0 || !face.cost.is_empty())
                        && comparison.allows(colors::compare_costs(&face.cost, wanted))
                })
            }
            Self::Rarity(comparison, wanted) => {
                let mut rarities = card.rarity.iter().chain(&card.other_rarities);
                rarities.any(|&it| comparison.allows(Some(rank(it).cmp(&rank(*wanted)))))
            }
            Self::Number(left, comparison, right) => any_face(&|face| {
                (left.of(card, face).zip(right.of(card, face)))
                    .is_some_and(|(left, right)| comparison.allows(left.partial_cmp(&right)))
            }),
            Self::Parity(quantity, remainder) => any_face(&|face| {
                quantity.of(card, face).is_some_and(|it| it.rem_euclid(2.0) == *remainder)
            }),
            Self::Variable(quantity, comparison) => any_face(&|face| {
                let is_variable =
                    quantity.stat(face).map(|stat| stat.to_string().contains(['*', 'X', '?']));
                is_variable.is_some_and(|it| comparison.allows(it.then_some(Ordering::Equal)))
            }),
            Self::Is(property) => (property.test)(card),
        }
    }

    /// Adds the fields that it reads, of those that an input may lack.
    pub(super) fn add_fields(&self, fields: &mut Vec<Field>) {
        let of_quantity = |quantity: &Quantity| match quantity {
            Quantity::Loyalty => Some(Field::Loyalty),
            Quantity::Defense => Some(Field::Defense),
            _ => None,
        };
        match self {
            Self::All(terms) | Self::Any(terms) => {
                terms.iter().for_each(|it| it.add_fields(fields))
            }
            Self::Not(term) => term.add_fields(fields),
            Self::Text { .. } => fields.push(Field::Text),
            Self::Rarity(..) => fields.push(Field::Rarity),
            Self::Number(left, _, right) => {
                fields.extend([left, right].into_iter().filter_map(of_quantity))
            }
            Self::Parity(quantity, _) | Self::Variable(quantity, _) => {
                fields.extend(of_quantity(quantity))
            }
            Self::Is(property) => fields.push(property.needs),
            _ => {}
        }
    }
}

/// Scryfall puts special between rare and mythic.
fn rank(rarity: Rarity) -> Option<usize> {
    use Rarity::*;
    [Common, Uncommon, Rare, Special, Mythic, Bonus].iter().position(|&it| it == rarity)
}
