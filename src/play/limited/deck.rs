//! Decks of two colours.

use std::collections::BTreeMap;

use super::booster::Boosters;
use super::picks::{Stock, is_castable, pick};
use super::random::Random;
use super::shortage::Shortage;
use crate::card::{Card, CardType, Color, Colors, Subtype};

/// Which cards a deck may take, and how many.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mode {
    /// 60 cards, from up to four of each card of the list.
    Constructed,
    /// 40 cards, from six packs.
    Sealed,
}

struct Rules {
    lands: usize,
    spells: usize,
    least_non_creatures: usize,
    usual_non_creatures: usize,
}

impl Mode {
    fn rules(self) -> Rules {
        match self {
            Self::Constructed => {
                Rules { lands: 26, spells: 34, least_non_creatures: 10, usual_non_creatures: 12 }
            }
            Self::Sealed => {
                Rules { lands: 18, spells: 22, least_non_creatures: 6, usual_non_creatures: 7 }
            }
        }
    }
}

const MOST_COPIES: usize = 4;
const SEALED_PACKS: usize = 6;

/// How many sealed pools are opened before the list counts as too thin.
const MOST_POOLS: usize = 100;

/// A generated deck.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Deck<'a> {
    /// Its colours, in printed order.
    pub colors: [Color; 2],
    /// Each spell with its number of copies: creatures first, then by mana value and name.
    pub spells: Vec<(usize, &'a Card)>,
    /// The basic land of each colour, with its number of copies.
    pub lands: [(usize, Subtype); 2],
    /// How many sealed pools were set aside before one had enough spells in these colours.
    pub pools_set_aside: usize,
}

impl Deck<'_> {
    /// The number of copies and the name of each card, lands last.
    pub fn lines(&self) -> impl Iterator<Item = (usize, &str)> {
        let spells = self.spells.iter().map(|&(copies, card)| (copies, card.name.as_str()));
        spells.chain(self.lands.iter().map(|(copies, land)| (*copies, land.as_str())))
    }
}

pub(super) fn build(
    cards: &[Card],
    mode: Mode,
    colors: Option<[Color; 2]>,
    seed: u64,
) -> Result<Deck<'_>, Shortage> {
    // The complement keeps these choices apart from the packs, which take the seed as it is.
    let mut builder = Builder { mode, rules: mode.rules(), random: Random::new(!seed) };
    if mode == Mode::Constructed {
        let stock: Vec<_> = cards.iter().map(|card| (MOST_COPIES, card)).collect();
        return builder.deck(&stock, colors);
    }
    let (mut packs, mut pools_set_aside) = (Boosters::new(cards, seed)?, 0);
    loop {
        let pool = packs.by_ref().take(SEALED_PACKS).flatten().map(|card| (1, card));
        match builder.deck(&merge_copies(pool), colors) {
            Err(_) if pools_set_aside + 1 < MOST_POOLS => pools_set_aside += 1,
            outcome => return outcome.map(|deck| Deck { pools_set_aside, ..deck }),
        }
    }
}

/// One line for each card, by name.
fn merge_copies<'a>(stock: impl IntoIterator<Item = Stock<'a>>) -> Vec<Stock<'a>> {
    let mut lines = BTreeMap::new();
    for (copies, card) in stock {
        lines.entry(&card.name).or_insert((0, card)).0 += copies;
    }
    lines.into_values().collect()
}

/// What there is for a deck of two colours.
struct Supply {
    colors: [Color; 2],
    creatures: usize,
    non_creatures: usize,
    missing_color: Option<Color>,
}

impl Supply {
    fn of(stock: &[Stock], colors: [Color; 2]) -> Self {
        let set = colors.into_iter().collect();
        let castable = || stock.iter().filter(move |(_, card)| is_castable(card, set));
        let count = |creatures: bool| {
            castable().filter(|it| it.1.is(CardType::Creature) == creatures).map(|it| it.0).sum()
        };
        let is_missing = |color: &Color| !castable().any(|(_, card)| card.colors.contains(*color));
        let missing_color = colors.into_iter().find(is_missing);
        Self { colors, creatures: count(true), non_creatures: count(false), missing_color }
    }

    fn spells(&self) -> usize {
        self.creatures + self.non_creatures
    }

    fn shortage(&self, rules: &Rules) -> Option<Shortage> {
        let colors = self.colors.into_iter().collect();
        let short = |non_creature, needed, found| {
            (found < needed).then_some(Shortage::Spells { colors, non_creature, needed, found })
        };
        short(false, rules.spells, self.spells())
            .or(short(true, rules.least_non_creatures, self.non_creatures))
            .or(self.missing_color.map(|color| Shortage::Color { colors, color }))
    }
}

struct Builder {
    mode: Mode,
    rules: Rules,
    random: Random,
}

impl Builder {
    fn deck<'a>(
        &mut self,
        stock: &[Stock<'a>],
        colors: Option<[Color; 2]>,
    ) -> Result<Deck<'a>, Shortage> {
        let supply = self.choose_colors(stock, colors)?;
        let Rules { lands, spells, usual_non_creatures, .. } = self.rules;
        let non_creatures = usual_non_creatures
            .max(spells.saturating_sub(supply.creatures))
            .min(supply.non_creatures);
        let needs = [non_creatures, spells - non_creatures];
        let mut spells = merge_copies(pick(stock, supply.colors, needs, &mut self.random));
        spells.sort_by_key(|(_, card)| (!card.is(CardType::Creature), card.cost.mana_value()));
        let lands = supply.colors.map(|color| (lands / 2, Subtype::basic_land(color)));
        Ok(Deck { colors: supply.colors, spells, lands, pools_set_aside: 0 })
    }

    /// A sealed pool is played in its deepest colours, and a constructed deck in any that will do.
    fn choose_colors(
        &mut self,
        stock: &[Stock],
        wanted: Option<[Color; 2]>,
    ) -> Result<Supply, Shortage> {
        let wanted = wanted.map(Colors::from_iter);
        let mut supplies = Vec::new();
        for (at, first) in Color::ALL.into_iter().enumerate() {
            for second in Color::ALL.into_iter().skip(at + 1) {
                let set = Colors::from_iter([first, second]);
                let printed = if set.iter().next() == Some(first) {
                    [first, second]
                } else {
                    [second, first]
                };
                if wanted.is_none_or(|wanted| wanted & set == wanted) {
                    supplies.push(Supply::of(stock, printed));
                }
            }
        }
        self.random.shuffle(&mut supplies);
        let rank = |supply: &Supply| {
            let is_enough = supply.shortage(&self.rules).is_none();
            let depth =
                if is_enough && self.mode == Mode::Constructed { 0 } else { supply.spells() };
            (is_enough, depth)
        };
        let best = supplies.into_iter().max_by_key(rank).ok_or(Shortage::Rarities)?;
        best.shortage(&self.rules).map_or(Ok(best), Err)
    }
}
