//! Abilities: an event, a cost and effects.

use super::*;
use crate::wire::node::Form;

record! {
    with tables: Tables, also tree;

    /// What most abilities begin with.
    pub struct AbilityHead {
        name: Name,
        priority: Priority,
        optimization: Optimization,
        picture: Option<Str> => when(priority.is_shown()),
        play_as_spell: PlayAsSpell,
        event: Node<Event>,
    }
}

tagged! {
    with tables: Tables, also tree;

    #[non_exhaustive]
    pub enum Ability: u8 as "ability" {
        0 TriggeredAbility(AbilityHead) { cost: Actions, effects: Actions },
        /// Triggers on a state. Its event is `never-activated`.
        1 TriggeredAbilitySet(AbilityHead) { cost: Actions, effects: Actions, when: Node<Test> },
        2 ActivatedAbility(AbilityHead) { cost: Actions, effects: Actions },
        3 ActivatedAbilityPlayer(AbilityHead) { cost: Actions, effects: Actions, player: Subject },
        /// One of the rules' shared abilities.
        4 ReferencedAbility { name: Name },
        /// Never has a picture, whatever its priority.
        5 ReplacementAbility {
            name: Name,
            priority: Priority,
            optimization: Optimization,
            play_as_spell: PlayAsSpell,
            event: Node<Event>,
            cost: Actions,
            effects: Actions,
        },
        6 SystemAbility(AbilityHead) { effects: Actions },
    } + {
        const NAMES_ALL_FIELDS: bool = true;

        /// A reference is just the name, in quotes.
        const SHORTHAND: Shorthand = Shorthand {
            abridge: |term, _| term.unwrapped_from("referenced-ability"),
            expand: |term, arena| match term.form {
                Form::Text => term.wrapped_in("referenced-ability", arena),
                _ => term,
            },
        };
    }
}
