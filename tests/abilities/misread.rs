//! Wordings that could be taken for something else: each is read rightly, or is unread.

use mdbtool::card::Ability;

use crate::typed::read;

#[test]
fn a_pronoun_stands_for_the_right_object() {
    for (type_line, text, sentence) in [
        (
            "Instant",
            "Tap target creature. Zed deals damage to its controller equal to its power.",
            "spell: tap target creature; deal (the power of it) damage to its controller",
        ),
        (
            "Sorcery",
            "Zed deals damage to target creature equal to its power.",
            "spell: deal (its power) damage to target creature",
        ),
        (
            "Creature",
            "{T}: Zed deals damage equal to its power to target creature.",
            "{T}: deal (the power of this) damage to target creature",
        ),
        (
            "Creature",
            "Whenever you cast a red spell, you may tap target creature if it's blue.",
            "whenever you cast a red spell: choose target creature; if it counts as blue, you may tap it",
        ),
        (
            "Enchantment - Aura",
            "When Zed dies, enchanted land's controller sacrifices it.",
            "when this dies: the controller of enchanted land sacrifices enchanted land",
        ),
        (
            "Enchantment",
            "Whenever a player casts a red spell, they lose 1 life.",
            "whenever a red spell is cast: that player loses 1 life",
        ),
    ] {
        assert_eq!(read(type_line, text), [sentence]);
    }
}

#[test]
fn casting_the_card_is_an_event_and_not_a_state() {
    assert_eq!(
        read("Creature", "When you cast this spell, draw a card."),
        ["whenever you cast this: draw a card [in stack]"]
    );
    assert_eq!(
        read("Creature", "When Zed enters, if you cast it, draw a card."),
        ["when this enters, if you had cast this: draw a card"]
    );
    let typed: Ability = "when you cast this: draw a card".parse().unwrap();
    assert_eq!(typed.to_string(), "whenever you cast this: draw a card");
}

#[test]
fn more_damage_instead_goes_to_the_same_target() {
    for (target, pronoun) in [("any target", "it"), ("target player", "that player")] {
        let text = format!(
            "Zed deals 2 damage to {target}. If Zed was kicked, it deals 4 damage instead."
        );
        let sentence = format!(
            "spell: deal 2 damage to {target}; instead if this was kicked, deal 4 damage to {pronoun}"
        );
        assert_eq!(read("Instant", &text), [sentence]);
    }
}

#[test]
fn may_and_if_you_do_reach_as_far_as_they_should() {
    for (text, effects) in [
        (
            "you may tap target land, then you may tap target artifact.",
            "you may tap target land. you may tap target artifact",
        ),
        (
            "you may pay {1}. If you do, create a Food token. Exile it at end of combat.",
            "you may pay {1}. if you do, create a Food token; at end of combat, exile it",
        ),
        (
            "you may pay {1}. If you do, draw a card. You gain 1 life.",
            "you may pay {1}. if you do, draw a card. gain 1 life",
        ),
        (
            "look at the top two cards of your library. You may put a land card from among them \
             into your hand. Put the rest into your graveyard.",
            "look at the top 2 cards of your library; you may move a land card from among them \
             to your hand. move the rest to your graveyard",
        ),
        (
            "draw a card. If you control a Swamp, draw two cards instead.",
            "draw a card; instead if you control a Swamp, draw 2 cards",
        ),
    ] {
        let read = read("Artifact", &format!("When Zed enters, {text}"));
        assert_eq!(read, [format!("when this enters: {effects}")]);
    }
}

#[test]
fn small_words_are_kept() {
    for (text, sentence) in [
        (
            "{T}: Exile target land. If it was tapped, draw a card.",
            "{T}: exile target land; if it counted as tapped, draw a card",
        ),
        (
            "{T}: Target creature attacks this turn if able.",
            "{T}: target creature attacks once if able until end of turn",
        ),
        (
            "{T}: Add {G}. Zed doesn't untap during your next untap step.",
            "{T}: add {G}; keep this from untapping in your next untap step",
        ),
        (
            "You may have Zed enter as a copy of any land on the battlefield.",
            "static: this may enter as a copy of the chosen land on the battlefield",
        ),
        (
            "Whenever you cast a spell from exile, draw a card.",
            "whenever you cast a spell that is cast from exile: draw a card",
        ),
        (
            "When Zed enters, if it was kicked, scry 1.",
            "when this enters, if this was kicked: scry 1",
        ),
    ] {
        assert_eq!(read("Artifact", text), [sentence]);
    }
}

#[test]
fn what_the_model_cannot_tell_apart_is_unread() {
    for (type_line, text) in [
        ("Enchantment - Aura", "Enchanted land is the chosen type."),
        ("Artifact", "Spells you cast of the chosen type cost {1} less to cast."),
        (
            "Enchantment - Aura",
            "When enchanted land dies, return Zed from your graveyard to your hand.",
        ),
        ("Sorcery", "If Zed was kicked, it has split second."),
        ("Sorcery", "Destroy target Wall and it can't be regenerated."),
        ("Sorcery", "Draw a card for each Elf you control. They get +1/+1 until end of turn."),
        ("Sorcery", "Choose two target lands. Sacrifice a land. If you do, tap the chosen lands."),
        (
            "Sorcery",
            "Tap target creature an opponent controls if that opponent controls no other creatures.",
        ),
        ("Sorcery", "Counter target spell unless its controller pays {1}. If they do, scry 1."),
        ("Sorcery", "If you control a Swamp, you may pay {1}. If you don't, you lose 1 life."),
        (
            "Sorcery",
            "You may pay {1}. If you do, mill two cards. You may exile a land card from among \
             them. Put the rest into your hand.",
        ),
        ("Creature", "Threshold — Zed gets +2/+2."),
        ("Creature", "Max speed — Zed gets +2/+2."),
        ("Creature", "Surge Ahead — {T}: Draw a card. (Use surge ahead only once.)"),
        ("Creature", "Activate only as a sorcery."),
        ("Creature", "Echo—You win the game."),
        ("Creature", "Echo"),
        ("Creature", "Kicker {R/G}"),
        ("Creature", "{T}: Add 2 G."),
        ("Enchantment - Aura", "Enchant creature with another Aura attached to it"),
    ] {
        assert_eq!(read(type_line, text), [format!("unread: {text}")]);
    }
}
