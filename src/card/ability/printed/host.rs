//! The card that a line is printed on.

use crate::card::{Card, CardType, ManaSymbol, Supertype};

/// What the meaning of a line depends on, beyond its words. The default is an unknown card.
#[derive(Clone, Default)]
pub(in crate::card::ability) struct Host<'a> {
    /// What the card calls itself, longest first.
    pub(super) names: Vec<&'a str>,
    /// Whether it is an instant or a sorcery, if that is known.
    pub(super) is_spell: Option<bool>,
    /// Whether its mana cost is known to have no X.
    pub(super) lacks_x: bool,
}

impl<'a> Host<'a> {
    pub(in crate::card::ability) fn of(card: &'a Card) -> Self {
        let front = card.name.split(" // ").next().unwrap_or_default();
        // Arena's rebalanced cards have this prefix, and their text does not.
        let mut names = vec![front, front.strip_prefix("A-").unwrap_or(front)];
        if card.type_line.supertypes.contains(&Supertype::Legendary) {
            let name = front.strip_prefix("A-").unwrap_or(front);
            let short = [",", " the ", " of ", " "].map(|cut| Some(name.split_once(cut)?.0));
            names.extend(short.into_iter().flatten().filter(|short| *short != "The"));
        }
        names.retain(|name| !name.is_empty());
        names.sort_by_key(|name| std::cmp::Reverse(name.len()));
        names.dedup();
        Self {
            names,
            is_spell: Some(card.is(CardType::Instant) || card.is(CardType::Sorcery)),
            lacks_x: !card.cost.symbols().contains(&ManaSymbol::X),
        }
    }
}
