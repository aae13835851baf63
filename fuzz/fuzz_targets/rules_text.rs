//! Each ability that is read from any text reads back from its own sentence.

#![no_main]

use mdbtool::card::Card;

libfuzzer_sys::fuzz_target!(|text: &str| {
    for type_line in ["Creature - Wizard", "Sorcery"] {
        let mut card = Card::new("Seer", "XU".parse().unwrap(), type_line.parse().unwrap());
        card.text = text.to_owned();
        let abilities = card.read_text();
        assert!(abilities.unread.iter().all(|line| text.contains(line)));
        for ability in abilities.read {
            assert_eq!(ability.to_string().parse(), Ok(ability));
        }
    }
});
