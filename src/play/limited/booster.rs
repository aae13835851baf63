//! Packs of 1 rare, 3 uncommons and 11 commons, of which 9 are creatures.

use std::iter::zip;

use super::random::Random;
use super::shortage::Shortage;
use crate::card::{Card, CardType, Color, Rarity};

/// The rarities of a pack with their slots. Commons come last, as they can make up for most.
const SLOTS: [(Rarity, usize); 3] =
    [(Rarity::Rare, 1), (Rarity::Uncommon, 3), (Rarity::Common, 11)];
const CARDS: usize = 15;
const CREATURES: usize = 9;

/// A pile for each colour, and one for gold and colourless cards.
const PILES: usize = Color::ALL.len() + 1;

/// The index in [`SLOTS`] of the card's rarity.
pub(super) fn slot_of(card: &Card) -> Option<usize> {
    let rarity =
        card.rarity.map(|rarity| if rarity == Rarity::Mythic { Rarity::Rare } else { rarity })?;
    SLOTS.iter().position(|&(slot, _)| slot == rarity)
}

fn pile_of(card: &Card) -> usize {
    Color::ALL.iter().position(|&color| card.colors == color.into()).unwrap_or(PILES - 1)
}

/// The cards of one rarity that are creatures, or that are not.
#[derive(Clone, Debug, Default)]
struct Sheet<'a> {
    piles: [Vec<&'a Card>; PILES],
    /// How many cards at the front of each pile are in the pack.
    taken: [usize; PILES],
}

impl<'a> Sheet<'a> {
    fn len(&self) -> usize {
        self.piles.iter().map(Vec::len).sum()
    }

    fn has(&self, pile: usize) -> bool {
        self.taken[pile] < self.piles[pile].len()
    }

    /// Takes a card of the first wanted pile that has one. A pile that this sheet cannot serve
    /// waits for another, so a colour that is missing here does not become rarer in the pack.
    fn draw(&mut self, wanted_piles: &mut Vec<usize>, random: &mut Random) -> Option<&'a Card> {
        if !(0..PILES).any(|pile| self.has(pile)) {
            self.taken = [0; PILES];
        }
        let pile = match wanted_piles.iter().position(|&pile| self.has(pile)) {
            Some(index) => wanted_piles.remove(index),
            None => random
                .weighted(&std::array::from_fn::<_, PILES, _>(|pile| self.has(pile).into()))?,
        };
        let rest = self.piles[pile].get_mut(self.taken[pile]..)?;
        rest.swap(0, random.below(rest.len()));
        self.taken[pile] += 1;
        rest.first().copied()
    }
}

/// How many creatures a pack has of each rarity.
type Split = [usize; 3];

/// An endless row of packs. Each has its rare first, then its uncommons, then its commons.
#[derive(Clone, Debug)]
pub struct Boosters<'a> {
    /// For each rarity, the creatures and the others.
    sheets: [[Sheet<'a>; 2]; 3],
    pile_weights: [u64; PILES],
    splits: Vec<Split>,
    split_weights: Vec<u64>,
    repeats: usize,
    random: Random,
}

impl<'a> Boosters<'a> {
    pub(super) fn new(cards: &'a [Card], seed: u64) -> Result<Self, Shortage> {
        let (mut sheets, mut sizes) = (<[[Sheet; 2]; 3]>::default(), [0; PILES]);
        for (card, slot) in cards.iter().filter_map(|card| Some((card, slot_of(card)?))) {
            let kind = usize::from(!card.is(CardType::Creature));
            sheets[slot][kind].piles[pile_of(card)].push(card);
            sizes[pile_of(card)] += 1;
        }
        let counts = sheets.each_ref().map(|kinds| kinds.each_ref().map(Sheet::len));
        let possible = || splits().filter_map(|split| Some((split, repeats(split, counts)?)));
        let repeats =
            possible().map(|(_, repeats)| repeats).min().ok_or_else(|| shortage(counts))?;
        let splits: Vec<_> =
            possible().filter(|&(_, its)| its == repeats).map(|(it, _)| it).collect();
        Ok(Self {
            sheets,
            pile_weights: pile_weights(sizes),
            split_weights: splits.iter().copied().map(arrangements).collect(),
            splits,
            repeats,
            random: Random::new(seed),
        })
    }

    /// How many cards of each pack repeat another, because the list has too few different ones.
    pub fn repeats(&self) -> usize {
        self.repeats
    }
}

impl<'a> Iterator for Boosters<'a> {
    type Item = Vec<&'a Card>;

    fn next(&mut self) -> Option<Self::Item> {
        let random = &mut self.random;
        let split = self.splits.get(random.weighted(&self.split_weights)?)?;
        let mut wanted_piles =
            (0..CARDS).filter_map(|_| random.weighted(&self.pile_weights)).collect();
        let mut pack = Vec::with_capacity(CARDS);
        for ((kinds, (_, slots)), &creatures) in zip(zip(&mut self.sheets, SLOTS), split) {
            for (sheet, count) in zip(kinds, [creatures, slots - creatures]) {
                sheet.taken = [0; PILES];
                pack.extend((0..count).filter_map(|_| sheet.draw(&mut wanted_piles, random)));
            }
        }
        Some(pack)
    }
}

/// Drawing one card of each colour and then one of those five makes the colours equally likely.
/// Gold and colourless cards keep their share of the list.
fn pile_weights(sizes: [u64; PILES]) -> [u64; PILES] {
    let [colors @ .., rest] = sizes;
    let present = colors.iter().filter(|&&size| size > 0).count().max(1) as u64;
    let mut weights = sizes.map(|size| if size > 0 { colors.iter().sum() } else { 0 });
    weights[PILES - 1] = rest * present;
    weights
}

fn splits() -> impl Iterator<Item = Split> {
    let [(_, rares), (_, uncommons), _] = SLOTS;
    (0..=rares)
        .flat_map(move |rare| (0..=uncommons).map(move |it| [rare, it, CREATURES - rare - it]))
}

/// In how many ways the creatures can stand in the slots. With this as the weight of a split,
/// every slot is as likely as any other to be a creature.
fn arrangements(split: Split) -> u64 {
    let choose = |n: usize, k: usize| (0..k).fold(1, |ways, i| ways * (n - i) / (i + 1)) as u64;
    zip(SLOTS, split).map(|((_, slots), creatures)| choose(slots, creatures)).product()
}

/// How many cards a pack of this split must repeat. `None` if it needs an empty sheet.
fn repeats(split: Split, counts: [[usize; 2]; 3]) -> Option<usize> {
    let needs =
        zip(SLOTS, split).flat_map(|((_, slots), creatures)| [creatures, slots - creatures]);
    zip(needs, counts.into_iter().flatten())
        .map(|(needed, count)| (needed == 0 || count > 0).then(|| needed.saturating_sub(count)))
        .sum()
}

fn shortage(counts: [[usize; 2]; 3]) -> Shortage {
    let [.., [common_creatures, _]] = counts;
    match zip(SLOTS, counts).find(|&(_, count)| count == [0, 0]) {
        _ if counts == [[0; 2]; 3] => Shortage::Rarities,
        Some(((rarity, _), _)) => Shortage::Rarity(rarity),
        None if common_creatures == 0 => Shortage::Creatures,
        None => Shortage::NonCreatures,
    }
}
