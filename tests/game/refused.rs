//! What the game's engine cannot carry out makes a card unfit, with the reason.

use crate::pinned::with_rules;

#[test]
fn a_card_that_would_play_wrongly_is_unfit() {
    const BEAR: &str = "type = 'Creature - Bear'\npt = '2/2'";
    const INSTANT: &str = "type = 'Instant'";
    let cards = [
        (BEAR, "Hexproof", "does not act on it"),
        (BEAR, "Convoke", "does not act on it"),
        (BEAR, "Ward {2}", "does not act on that keyword"),
        (BEAR, "This spell can't be countered.", "no tree is known"),
        (BEAR, "This creature enters with a shield counter on it.", "no effect"),
        (BEAR, "Creatures lose all abilities.", "cannot take away"),
        (BEAR, "When this creature dies, you gain life equal to its power.", "forgets"),
        (BEAR, "Discard a card at random: Draw a card.", "cannot check"),
        (BEAR, "Creatures with power 2 or less have flying.", "would not notice"),
        (BEAR, "During your turn, this creature has lifelink.", "would not take the ability away"),
        (BEAR, "Morph {2}\n{T}: Draw a card.", "face-down"),
        (
            INSTANT,
            "Destroy target creature. You gain 1 life for each creature card in your graveyard.",
            "before the action",
        ),
        (
            INSTANT,
            "Prevent the next 3 damage that would be dealt to any target this turn.",
            "keep count",
        ),
        (
            BEAR,
            "When this creature dies, return target creature card from your graveyard to your hand.",
            "before the card that dies",
        ),
        (
            BEAR,
            "Bears you control get +1/+1 as long as there are four or more card types among cards in your graveyard.",
            "stall",
        ),
        (BEAR, "{T}: Add {G}. If you control a Wolf, add {G}{G} instead.", "on the stack"),
        (
            INSTANT,
            "Exile target artifact. If you control a Wolf, exile target land instead.",
            "ask for that target",
        ),
        (
            BEAR,
            "Sacrifice this creature: Tap each creature with power less than this creature's power.",
            "forgets",
        ),
        ("type = 'Sorcery'", "Add {R}{R}{R}.", "at any time"),
    ];
    let scratch = with_rules();
    for (number, (keys, text, _)) in cards.iter().enumerate() {
        let source =
            format!("name = 'Card {number}'\ncost = '{{G}}'\n{keys}\ntext = '''{text}\n'''");
        scratch.write(&format!("cards/{number}.toml"), source);
    }
    let findings = scratch
        .run(&["build", "cards", "--base", "stand-in.mdb", "-o", "out.mdb", "--json"])
        .exits(1)
        .json();
    for (number, (_, text, reason)) in cards.iter().enumerate() {
        let mut own = findings.iter().filter(|it| it["card"] == format!("Card {number}"));
        assert!(
            own.any(|it| it["message"].as_str().unwrap().contains(reason)),
            "{text}: {findings:#?}"
        );
    }
}
