//! Which card on one side is which on the other.

use std::collections::{HashMap, VecDeque};
use std::hash::{DefaultHasher, Hash, Hasher};

use crate::card::Card;
use crate::text::fold_name;

/// What a card is paired by. Where a name is repeated, the most alike are paired first.
pub(super) struct Key {
    name: String,
    /// A hash of all that it says.
    pub(super) content: u64,
    /// A hash of what any format says alike.
    outline: u64,
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

impl Key {
    pub(super) fn of_card(card: &Card) -> Self {
        let outline = hash((card.cost.normalized(), &card.size, &card.type_line.types));
        let abilities: Vec<_> = card.abilities.iter().map(ToString::to_string).collect();
        let rest = (&card.type_line, card.colors, &card.keywords, abilities, &card.text);
        Self {
            name: fold_name(&card.name),
            content: hash((outline, rest, card.full_name())),
            outline,
        }
    }

    pub(super) fn of_bytes(name: &str, bytes: &[u8]) -> Self {
        Self { name: fold_name(name), content: hash(bytes), outline: hash(name) }
    }
}

/// An index on each side, or on only one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Pair {
    pub(super) left: Option<usize>,
    pub(super) right: Option<usize>,
}

/// What must be equal besides the name, given a key and how many of its name come before it.
type Likeness = fn(&Key, usize) -> (u64, usize);

/// Every card of the left in order, then those that only the right has.
pub(super) fn pair(left: &[Key], right: &[Key]) -> Vec<Pair> {
    let likenesses: [Likeness; 4] = [
        |key, earlier| (key.content, earlier),
        |key, _| (key.content, 0),
        |key, _| (key.outline, 0),
        |_, _| (0, 0),
    ];
    let (mut partners, mut is_taken) = (vec![None; left.len()], vec![false; right.len()]);
    for likeness in likenesses {
        let mut free: HashMap<_, VecDeque<usize>> = HashMap::new();
        for (at, key, earlier) in numbered(right).filter(|&(at, ..)| !is_taken[at]) {
            free.entry((&key.name, likeness(key, earlier))).or_default().push_back(at);
        }
        for (at, key, earlier) in numbered(left) {
            let queue = free.get_mut(&(&key.name, likeness(key, earlier)));
            partners[at] = partners[at].or_else(|| queue?.pop_front());
        }
        partners.iter().flatten().for_each(|&at| is_taken[at] = true);
    }
    let of_left =
        partners.into_iter().enumerate().map(|(at, right)| Pair { left: Some(at), right });
    let only_right = (0..right.len()).filter(|&at| !is_taken[at]);
    of_left.chain(only_right.map(|at| Pair { left: None, right: Some(at) })).collect()
}

/// Each key with its index, and how many of its name come before it.
fn numbered(keys: &[Key]) -> impl Iterator<Item = (usize, &Key, usize)> {
    let mut counts: HashMap<&str, usize> = HashMap::new();
    keys.iter().enumerate().map(move |(at, key)| {
        let count = counts.entry(&key.name).or_default();
        *count += 1;
        (at, key, *count - 1)
    })
}

/// For each pair, whether it is among the fewest that must move to make both orders the same.
pub(super) fn moved(pairs: &[Pair]) -> Vec<bool> {
    // The longest rising run of right indices, by patience sorting.
    let (mut tails, mut before) = (Vec::<usize>::new(), vec![None; pairs.len()]);
    let mut moved: Vec<_> = pairs.iter().map(|pair| pair.left.and(pair.right).is_some()).collect();
    for (at, pair) in pairs.iter().enumerate().filter(|&(at, _)| moved[at]) {
        let length = tails.partition_point(|&tail| pairs[tail].right < pair.right);
        before[at] = length.checked_sub(1).map(|shorter| tails[shorter]);
        match tails.get_mut(length) {
            Some(tail) => *tail = at,
            None => tails.push(at),
        }
    }
    std::iter::successors(tails.last().copied(), |&at| before[at]).for_each(|at| moved[at] = false);
    moved
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A card is a letter, and a digit for its content.
    fn pairs(left: &str, right: &str) -> Vec<Pair> {
        let keys = |side: &str| -> Vec<_> {
            side.split(' ').map(|card| Key::of_bytes(&card[..1], card.as_bytes())).collect()
        };
        pair(&keys(left), &keys(right))
    }

    fn partners(left: &str, right: &str) -> Vec<Option<usize>> {
        pairs(left, right).iter().map(|pair| pair.right).collect()
    }

    #[test]
    fn of_a_repeated_name_the_alike_are_paired() {
        assert_eq!(partners("a1 a2", "a2"), [None, Some(0)]);
        assert_eq!(partners("a1 a1 a1", "a2 a1 a1"), [Some(0), Some(1), Some(2)]);
    }

    #[test]
    fn one_card_that_moves_does_not_move_the_rest() {
        assert_eq!(moved(&pairs("a b c d", "b c d a")), [true, false, false, false]);
    }
}
