//! What holds for every board.

use std::collections::{BTreeMap, HashSet};

use mdbtool::card::CardType;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::common::seeded;
use crate::{CARDS, Outcome, board, read, scene};

/// Any cards in any order. Links lead to permanents that were made earlier, so none is circular.
fn any_entries() -> impl Strategy<Value = Vec<String>> {
    let lands = || select(&["Plains", "Island", "Swamp", "Mountain", "Forest"]);
    let entry = (select(&CARDS[..]), any::<Index>(), select(&["A", "B"]), lands(), lands(), 0..12);
    let entries = prop::collection::vec(entry, 0..24).prop_map(|drawn| {
        let (mut entries, mut permanents) = (vec!["0: Forest".to_owned()], vec![0]);
        for (id, (card, link, player, from, to, flag)) in (1..).zip(drawn) {
            let link = *link.get(&permanents);
            let is_spell = card.is(CardType::Instant) || card.is(CardType::Sorcery);
            let (from, to) = if card.name == "Colour Hack" { ("red", "white") } else { (from, to) };
            let flag = ["face_down", "token", "tapped"].get(flag as usize).map(|key| format!("{key} = true"));
            entries.push(format!(
                "{id}: {}; controller = '{player}', attached_to = {link}, resolved = {is_spell}, choice = {{ copy_of = {link}, \
                 color = 'R', creature_type = 'Saproling', from = '{from}', to = '{to}', x = 2 }}, {}",
                card.name,
                flag.filter(|_| !is_spell).unwrap_or_default(),
            ));
            permanents.extend((!is_spell).then_some(id));
        }
        entries
    });
    entries.prop_shuffle()
}

/// Effects that only add things, or are alone in their layer.
const UNRELATED: &[&str] = &[
    "ogre: Gray Ogre; counters = { '+1/+1' = 1 }",
    "crab: Wishcoin Crab; controller = 'B'",
    "forest: Forest",
    "control: Mind Control; attached_to = 'crab'",
    "evening: Enchanted Evening",
    "urborg: Urborg, Tomb of Yawgmoth",
    "sky: Shifting Sky; choice.color = 'white'",
    "flight: Flight; attached_to = 'ogre'",
    "yarus: Yarus, Roar of the Old Gods",
    "anthem: Glorious Anthem",
    "honor: Honor of the Pure",
    "castle: Castle",
    "growth: Titanic Growth; resolved = true, attached_to = 'crab'",
    "switch: Twisted Image; resolved = true, attached_to = 'crab'",
    "animate: Animate Land; resolved = true, attached_to = 'forest'",
    "clone: Clone; choice.copy_of = 'ogre'",
];

fn by_id(Outcome(board): Outcome) -> BTreeMap<String, mdbtool::play::board::Characteristics> {
    board.permanents.into_iter().map(|permanent| (permanent.id, permanent.now)).collect()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn evaluation_ends_having_taken_the_layers_in_order(entries in any_entries()) {
        let (board, findings) = read(scene(&entries));
        let board = board.unwrap_or_else(|| panic!("{findings}"));
        prop_assert!(board.steps.is_sorted_by_key(|step| step.layer));
        let ids: HashSet<_> = board.permanents.iter().map(|permanent| permanent.id.as_str()).collect();
        let reached: HashSet<_> = board.steps.iter().flat_map(|step| step.applied_to.iter().flatten()).map(|id| &**id).collect();
        prop_assert!(reached.is_subset(&ids));
        for it in &board.permanents {
            prop_assert!(reached.contains(&*it.id) || it.now == it.printed, "no step explains {:?}", it);
        }
        prop_assert!(board.permanents.iter().all(|it| it.now.size.is_some() == it.now.type_line.types.contains(&CardType::Creature)));
    }

    #[test]
    fn reordering_effects_that_do_not_interact_changes_nothing(shuffled in Just(UNRELATED.to_vec()).prop_shuffle()) {
        prop_assert_eq!(by_id(board(&shuffled)), by_id(board(UNRELATED)));
    }

    #[test]
    fn where_a_boost_stands_in_any_board_changes_nothing(entries in any_entries(), places in any::<[Index; 2]>()) {
        // Spells that measure the board are the one thing that sees when a boost arrived.
        let entries: Vec<_> = entries.into_iter().filter(|entry| !entry.contains("Doubler")).collect();
        let [one, other] = places.map(|place| {
            let mut entries = entries.clone();
            entries.insert(place.index(entries.len() + 1), "boost: Titanic Growth; resolved = true, attached_to = 0".to_owned());
            by_id(Outcome(read(scene(&entries)).0.unwrap()))
        });
        prop_assert_eq!(one, other);
    }
}
