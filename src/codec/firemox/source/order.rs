//! The order of the records and of the index. Sources say it only where it is not the usual one.

use crate::codec::firemox::Revision;
use crate::codec::firemox::codes::index_key;
use crate::report::Report;
use crate::text::toml::{TomlTable, Writer};

const IN_INDEX: &str = "index-position";
const IN_FILE: &str = "record-position";

/// Where one card stood, from 1, if its name does not decide that.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Positions {
    in_index: Option<usize>,
    in_file: Option<usize>,
}

impl Positions {
    pub(super) fn read(table: &mut TomlTable, report: &mut Report) -> Self {
        let mut read = |key| table.take(key)?.integer(1..=u32::MAX as usize, report);
        Self { in_index: read(IN_INDEX), in_file: read(IN_FILE) }
    }

    pub(super) fn write(self, out: &mut Writer) {
        self.in_index.iter().for_each(|position| out.value(IN_INDEX, position));
        self.in_file.iter().for_each(|position| out.value(IN_FILE, position));
    }
}

/// What [`arrange`] needs to give this order again: whether the index is sorted, and the positions
/// of each card. `names` are in file order, and `index` lists positions in them.
pub(super) fn describe(
    names: &[String],
    index: &[usize],
    revision: Revision,
) -> (bool, Vec<Positions>) {
    let keys: Vec<_> = index.iter().map(|&card| index_key(&names[card], revision)).collect();
    let (is_sorted, are_records_in_step) = (keys.is_sorted(), index.is_sorted());
    let mut positions = vec![Positions::default(); names.len()];
    for (at, &card) in index.iter().enumerate() {
        let is_tied =
            [at.wrapping_sub(1), at + 1].iter().any(|&beside| keys.get(beside) == Some(&keys[at]));
        positions[card] = Positions {
            in_index: (is_tied || !is_sorted).then_some(at + 1),
            in_file: (!are_records_in_step).then_some(card + 1),
        };
    }
    (is_sorted, positions)
}

/// Gives the cards in file order, and the index as positions among them. In a sorted index a
/// position only breaks ties, so a card that is renamed or added lands where the game looks for it.
pub(super) fn arrange<T>(
    mut cards: Vec<(String, Positions, T)>,
    is_index_sorted: bool,
    revision: Revision,
) -> (Vec<T>, Vec<usize>) {
    let or_last = |position: Option<usize>| position.unwrap_or(usize::MAX);
    cards.sort_by_cached_key(|(name, positions, _)| {
        let position = or_last(positions.in_index);
        (if is_index_sorted { 0 } else { position }, index_key(name, revision), position)
    });
    let mut ranked: Vec<_> = cards.into_iter().enumerate().collect();
    ranked.sort_by_key(|(_, (_, positions, _))| or_last(positions.in_file));
    let mut index: Vec<_> = (0..ranked.len()).collect();
    index.sort_by_key(|&card| ranked[card].0);
    (ranked.into_iter().map(|(_, (_, _, card))| card).collect(), index)
}
