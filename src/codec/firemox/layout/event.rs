//! Events: what an ability waits for.

use super::*;

record! {
    with tables: Tables, also tree;

    /// What most events begin with: where the card must be, and what must hold.
    pub struct Trigger {
        zone: Home,
        test: Node<Test>,
    }
}

tagged! {
    with tables: Tables, also tree;

    #[non_exhaustive]
    pub enum Event: u8 as "event" {
        0 BecomingUntapped(Trigger),
        1 BeforePhase(Trigger) { filter: PhaseFilter, phase: Node<Expression> => filter.values() },
        2 BeginningPhase(Trigger) { filter: PhaseFilter, phase: Node<Expression> => filter.values() },
        /// The end of a phase.
        3 Eop(Trigger) { filter: PhaseFilter, phase: Node<Expression> => filter.values() },
        4 DetachedCard(Trigger) { from_test: Node<Test> },
        5 Exception(Trigger) { name: Name },
        6 LethalDamage(Trigger),
        7 UpdateLife(Trigger),
        8 LosingGame(Trigger),
        9 ModifiedProperty(Trigger) { property: PropertyValue },
        10 ModifiedIdcard(Trigger) { types: TypesValue },
        11 ModifiedIdcolor(Trigger) { colors: ColorsValue },
        12 ModifiedOwner(Trigger),
        13 ModifiedController(Trigger),
        14 AttachedTo(Trigger) { by_test: Node<Test> },
        15 ModifiedRegister(Trigger) {
            destination_test: Node<Test>,
            operation: Operation,
            register: Register,
            index: Node<Expression> => register.indices(tables),
        },
        16 DeclaredBlocking(Trigger) { attacker_test: Node<Test> },
        17 Casting(Trigger),
        18 DeclaredAttacking(Trigger),
        19 BecomingTapped(Trigger),
        20 NeverActivated,
        21 UpdateToughness(Trigger),
        22 Targeted(Trigger) { destination_test: Node<Test> },
        /// The event of every activated ability: a card of these types could be played now.
        23 CanCastCard(Trigger) { timing: TypesValue },
        24 DealtingDamage(Trigger) { damage: DamageValue, source_test: Node<Test>, destination_test: Node<Test> },
        25 MovingCard(Trigger) { destination_test: Node<Test> },
        26 GivenMana(Trigger) { player_test: Node<Test>, color: ManaValue },
        27 ArrangedZone { zone: Home, arranged: Zone },
        28 FacedUp(Trigger),
        29 FacedDown(Trigger),
        30 ModifiedRegisterRange(Trigger) {
            destination_test: Node<Test>,
            operation: Operation,
            register: Register,
            index: Node<Expression> => register.indices(tables),
            last_index: Node<Expression> => register.indices(tables),
        },
    } + {
        const NAMES_ALL_FIELDS: bool = true;
    }
}
