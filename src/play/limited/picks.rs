//! Which of the castable spells go into a deck.

use std::collections::VecDeque;
use std::iter::zip;

use super::random::Random;
use crate::card::{Card, CardType, Color, Colors, ManaSymbol};

/// So many copies of a card.
pub(super) type Stock<'a> = (usize, &'a Card);

/// Picks as many non-creature spells, and then creatures, as `needs` says. A card may come twice.
pub(super) fn pick<'a>(
    stock: &[Stock<'a>],
    colors: [Color; 2],
    needs: [usize; 2],
    random: &mut Random,
) -> Vec<Stock<'a>> {
    let mut picks = Picks { colors, spells: Vec::new(), counts: [0; 3] };
    let candidates = candidates(stock, colors.into_iter().collect(), random);
    for (creatures, mut needed) in zip([false, true], needs) {
        for round in &candidates {
            let of_kind = round.iter().filter(|(_, card)| card.is(CardType::Creature) == creatures);
            needed = picks.take(of_kind.copied(), needed);
        }
    }
    picks.spells
}

/// Whether `card` is a spell that the basic lands of `colors` can pay for.
pub(super) fn is_castable(card: &Card, colors: Colors) -> bool {
    let is_payable = |symbol: &ManaSymbol| match symbol {
        ManaSymbol::X | ManaSymbol::Generic(_) => true,
        ManaSymbol::GenericHybrid(_)
        | ManaSymbol::Phyrexian(_)
        | ManaSymbol::PhyrexianHybrid(..) => true,
        _ => !(symbol.colors() & colors).is_empty(),
    };
    !card.is(CardType::Land) && !card.cost.is_empty() && card.cost.symbols().iter().all(is_payable)
}

/// The castable spells in three rounds, each used only as far as the earlier ones fall short:
/// the usual copies of the deck's own colours, their further copies, and then spells that also
/// have a third colour, such as hybrid ones.
fn candidates<'a>(stock: &[Stock<'a>], colors: Colors, random: &mut Random) -> [Vec<Stock<'a>>; 3] {
    let castable = stock.iter().filter(|(_, card)| is_castable(card, colors));
    let mut ranked: Vec<_> =
        castable.map(|it| (random.below(1 << 20) / pick_weight(it.1), it)).collect();
    ranked.sort_by_key(|&(rank, _)| rank);
    let (mut usual, mut further, mut foreign) = (Vec::new(), Vec::new(), Vec::new());
    for (_, &(copies, card)) in ranked {
        if card.colors | card.cost.colors() | colors != colors {
            foreign.push((copies, card));
            continue;
        }
        let first = copies.min(usual_copies(card));
        usual.push((first, card));
        further.extend((copies > first).then_some((copies - first, card)));
    }
    [usual, further, foreign]
}

/// How likely a spell is to be picked, which gives a deck its mana curve.
fn pick_weight(card: &Card) -> usize {
    [2, 8, 10, 8, 6, 4, 2].get(card.cost.mana_value() as usize).copied().unwrap_or(1)
}

fn usual_copies(card: &Card) -> usize {
    match card.cost.mana_value() {
        0..=3 => 4,
        4 => 3,
        _ => 2,
    }
}

/// The spells so far. The lands are split evenly, so the two colours take turns.
struct Picks<'a> {
    colors: [Color; 2],
    spells: Vec<Stock<'a>>,
    /// Of the first colour, of the second, and of both or neither.
    counts: [usize; 3],
}

impl<'a> Picks<'a> {
    /// Takes up to `needed` spells, and returns how many are still needed.
    fn take(&mut self, candidates: impl Iterator<Item = Stock<'a>>, mut needed: usize) -> usize {
        let mut lanes = <[VecDeque<Stock>; 3]>::default();
        for (copies, card) in candidates {
            let lane = self.colors.iter().position(|&color| card.colors == color.into());
            lanes[lane.unwrap_or(2)].push_back((copies, card));
        }
        while needed > 0 {
            // Gold and colourless spells get a turn about a third as often.
            let turn = |&lane: &usize| {
                if lane < 2 { self.counts[lane] } else { 3 * self.counts[lane] + 6 }
            };
            let Some(lane) = (0..3).filter(|&lane| !lanes[lane].is_empty()).min_by_key(turn) else {
                break;
            };
            let Some((copies, card)) = lanes[lane].pop_front() else { break };
            let copies = copies.min(needed);
            self.spells.push((copies, card));
            self.counts[lane] += copies;
            needed -= copies;
        }
        needed
    }
}
