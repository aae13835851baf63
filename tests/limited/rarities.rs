//! Rarity lists.

use mdbtool::card::{Card, Rarity};
use mdbtool::play::limited::RarityLists;
use mdbtool::report::Report;
use proptest::prelude::*;

use crate::common::seeded;

fn applied(common: &[u8], rare: &[u8]) -> (Vec<Option<Rarity>>, String) {
    let names = ["Juzám Djinn", "Fire", "Terror"];
    let mut cards = names.map(|name| Card::new(name, Default::default(), Default::default()));
    let (mut lists, mut report) = (RarityLists::default(), Report::new());
    lists.add(Rarity::Common, "common.txt", common, &mut report);
    lists.add(Rarity::Rare, "rare.txt", rare, &mut report);
    lists.apply(&mut cards, &mut report);
    (cards.iter().map(|card| card.rarity).collect(), report.to_string())
}

#[test]
fn unknown_and_repeated_names_are_warnings_with_their_line() {
    let (rarities, warnings) =
        applied(b"Fire // Ice\nTeror\n", "Juzám Djinn\r\nfire\r\n".as_bytes());
    assert_eq!(rarities, [Some(Rarity::Rare), Some(Rarity::Common), None]);
    assert_eq!(
        warnings,
        "common.txt:2: no card is called `Teror` (did you mean `Terror`?)\n\
         rare.txt:2: `fire` is listed twice: the first is at common.txt:1 \
         (remove one of them; it counts once, as common)\n"
    );
}

#[test]
fn a_list_from_a_spreadsheet_reads_alike() {
    let common = Some(Rarity::Common);
    assert_eq!(applied(b"\"Terror\",,\nFire;\n", b""), (vec![None, common, common], String::new()));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn comments_blank_lines_and_padding_are_harmless(
        gaps in proptest::collection::vec("[ \t]{0,2}((\n|\r\n|\r)(// ?[a-z]*| *)){0,3}(\n|\r\n|\r)[ \t]{0,2}", 3)
    ) {
        let list = format!("{}Terror{}Fire{}", gaps[0], gaps[1], gaps[2]);
        let common = Some(Rarity::Common);
        prop_assert_eq!(applied(list.as_bytes(), b""), (vec![None, common, common], String::new()));
    }
}
