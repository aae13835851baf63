//! A card's record.

use super::*;

pub type CardRegisters = Values<RegisterValue, { Bank::CardRegisters as u8 }>;

record! {
    with tables: Tables, also tree;

    /// A card without its name, which is in the index. A token has the same record.
    pub struct CardRecord {
        credits: Str,
        /// The game calls them keywords, but they are notes such as `TO_TEST`.
        tags: List<Str>,
        registers: CardRegisters,
        idcard: Types,
        colors: ColorMask,
        /// Keywords, subtypes and supertypes, in ascending order.
        properties: List<Property>,
        abilities: List<Node<Ability>>,
        modifiers: List<Node<Modifier>>,
        attachment: Maybe<Attachment>,
    }

    /// What an Aura or Equipment does to the card that it is attached to, and which that may be.
    pub struct Attachment {
        modifiers: List<Node<Modifier>>,
        valid_target: Node<Test>,
        valid_attachment: Node<Test>,
    }
}
