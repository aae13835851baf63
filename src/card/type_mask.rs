//! The 16-bit type mask that both `.mdb` formats call a card's id.

use super::{CardType, Color, Colors, Subtype, TypeLine};

/// A card has a type if its mask has all of that type's bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct TypeMask(pub(crate) u16);

impl TypeMask {
    /// The bit that the type of every permanent has.
    pub(crate) const PERMANENT: Self = Self(0x0002);
    pub(crate) const LAND: Self = Self(0x0082);
    pub(crate) const CREATURE: Self = Self(0x2002);
    /// Firemox's "local enchantment".
    pub(crate) const AURA: Self = Self(0x0032);

    /// Firemox's mask for an enchantment that is no Aura. We read it, and write the plain one.
    pub(crate) const GLOBAL_ENCHANTMENT: Self = Self(0x0052);

    /// In printed order. Tribal is missing because its mask, 0x0005, also says instant.
    pub(crate) const TYPES: [(CardType, Self); 7] = [
        (CardType::Enchantment, Self(0x0012)),
        (CardType::Artifact, Self(0x4002)),
        (CardType::Land, Self::LAND),
        (CardType::Creature, Self::CREATURE),
        (CardType::Planeswalker, Self(0x8002)),
        (CardType::Instant, Self(0x0004)),
        (CardType::Sorcery, Self(0x0008)),
    ];

    /// The mask of the basic land type that taps for `color`.
    pub(crate) fn basic_land(color: Color) -> Self {
        Self(Self::LAND.0 | u16::from(Colors::from(color).bits()) << 8)
    }

    /// The mask of a card type, if it has one.
    pub(crate) fn of_type(card_type: CardType) -> Option<Self> {
        Self::TYPES.into_iter().find(|&(known, _)| known == card_type).map(|(_, mask)| mask)
    }

    /// The bits that a subtype adds to a card of these types, if any.
    pub(crate) fn of_subtype(subtype: &Subtype, types: &[CardType]) -> Option<Self> {
        match subtype.mana_color() {
            Some(color) => types.contains(&CardType::Land).then(|| Self::basic_land(color)),
            None => (subtype.as_str() == "Aura" && types.contains(&CardType::Enchantment))
                .then_some(Self::AURA),
        }
    }

    /// The mask of as much of `line` as a mask can say.
    pub(crate) fn of(line: &TypeLine) -> Self {
        let types = line.types.iter().filter_map(|&card_type| Self::of_type(card_type));
        types
            .chain(
                line.subtypes.iter().filter_map(|subtype| Self::of_subtype(subtype, &line.types)),
            )
            .collect()
    }

    pub(crate) fn has(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    /// The card types that it says, in printed order.
    pub(crate) fn types(self) -> impl Iterator<Item = CardType> {
        Self::TYPES
            .into_iter()
            .filter(move |&(_, mask)| self.has(mask))
            .map(|(card_type, _)| card_type)
    }

    /// The subtypes that it says: Aura, and the basic land types.
    pub(crate) fn subtypes(self) -> impl Iterator<Item = Subtype> {
        self.subtype_names().map(Subtype::new)
    }

    pub(crate) fn subtype_names(self) -> impl Iterator<Item = &'static str> {
        let lands =
            if self.has(Self::LAND) { Colors::from_bits(self.0 >> 8) } else { Colors::NONE };
        self.has(Self::AURA)
            .then_some("Aura")
            .into_iter()
            .chain(lands.iter().map(Subtype::basic_land_name))
    }
}

impl FromIterator<Self> for TypeMask {
    fn from_iter<I: IntoIterator<Item = Self>>(masks: I) -> Self {
        Self(masks.into_iter().fold(0, |all, mask| all | mask.0))
    }
}
