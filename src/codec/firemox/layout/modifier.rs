//! Modifiers: continuous effects.

use super::*;

record! {
    with tables: Tables, also tree;

    /// What most modifiers begin with.
    pub struct ModifierHead {
        name: Name,
        live_update: FlagOn,
        zone: Home,
        condition: Node<Test>,
        linked: FlagOff,
        until: Until,
        layer: Layer,
    }
}

tagged! {
    with tables: Tables, also tree;

    #[non_exhaustive]
    pub enum Modifier: u8 as "modifier" {
        0 RegisterModifier(ModifierHead) { index: CardIndex, value: Amount, operation: Operation },
        1 IdcardModifier(ModifierHead) { operation: Operation, types: TypesValue },
        2 PropertyModifier(ModifierHead) { add: FlagOn, property: PropertyValue },
        3 RegisterIndirection(ModifierHead) { index: CardIndex, value: Amount, operation: Operation },
        4 ColorModifier(ModifierHead) { operation: Operation, colors: ColorsValue },
        /// Applies its modifiers to every card in a zone.
        5 StaticModifier(ModifierHead) { filter_zone: Home, modifiers: List<Node<Modifier>> },
        6 ControllerModifier(ModifierHead) { player: Subject },
        7 PlayableZoneModifier(ModifierHead) { add: FlagOn, playable_from: Zone },
        8 AbilityModifier(ModifierHead) { operation: Operation, abilities: List<Node<Ability>> },
        /// One of the rules' objects, such as a counter.
        9 ObjectModifier { object: Name },
        10 AdditionalCostModifier(ModifierHead) { test: Node<Test>, cost: Actions },
    } + {
        const NAMES_ALL_FIELDS: bool = true;
    }
}

impl Modifier {
    /// The name of the object that it defines, if it is of a kind that can.
    pub(crate) fn object_name(&self) -> Option<&Name> {
        match self {
            Self::RegisterModifier { shared, .. }
            | Self::IdcardModifier { shared, .. }
            | Self::PropertyModifier { shared, .. }
            | Self::ColorModifier { shared, .. }
            | Self::AbilityModifier { shared, .. } => Some(&shared.name),
            _ => None,
        }
    }
}
