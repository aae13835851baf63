//! From the format-neutral card to a record.

use std::collections::BTreeSet;

use super::casting::x_count;
use super::layout::{CardRecord, CardRegisters};
use super::to_card::{Converter, PrintedProperty, TRIBAL};
use super::values::{ColorMask, Property, RegisterValue, Types};
use crate::card::{Card, CardType, Field, ManaCost, ManaSymbol, Stat, TypeLine, TypeMask};

/// An enchantment that is no Aura.
const GLOBAL_ENCHANTMENT: TypeMask = TypeMask(0x0052);

/// A field of a card that no record can hold, and why.
pub(crate) struct Unfit(pub(crate) Field, pub(crate) String);

impl Converter {
    fn code(&self, shown: &PrintedProperty) -> Option<u16> {
        match shown.as_str().strip_prefix('#') {
            Some(number) => number.parse().ok(),
            None => self.codes.get(&shown.key()).copied(),
        }
    }

    /// What `card` has that neither a property of this file nor its type mask can say.
    pub(crate) fn unnamed_properties(&self, card: &Card) -> Vec<PrintedProperty> {
        let in_mask = |shown: &PrintedProperty| matches!(shown, PrintedProperty::Subtype(it) if TypeMask::of_subtype(it, &card.type_line.types).is_some());
        properties_of(card).filter(|shown| self.code(shown).is_none() && !in_mask(shown)).collect()
    }

    /// A record with nothing in it.
    pub(crate) fn blank_record(&self) -> CardRecord {
        CardRecord {
            credits: Default::default(),
            tags: Default::default(),
            registers: CardRegisters::zero(&self.tables),
            idcard: Types(0),
            colors: ColorMask(0),
            properties: Default::default(),
            abilities: Default::default(),
            modifiers: Default::default(),
            attachment: None.into(),
        }
    }

    /// Makes `record` show `card`. A number that already shows what it should stays as it is, with
    /// any bits or order that a card cannot say.
    pub(crate) fn write_card(&self, card: &Card, record: &mut CardRecord) -> Result<(), Unfit> {
        let before = self.to_card(String::new(), record);
        let line = &card.type_line;
        let has_no_bits = |it: &&CardType| mask_of_type(**it).is_none();
        if let Some(name) = line
            .types
            .iter()
            .find(has_no_bits)
            .map(|it| it.name())
            .or(line.unknown_types.first().map(|it| &**it))
        {
            return Err(Unfit(Field::TypeLine, format!("the type mask has no bit for {name}")));
        }
        if mask(line) != mask(&before.type_line) {
            record.idcard = Types(mask(line).0);
        }
        if card.colors != before.colors {
            record.colors = ColorMask(card.colors.bits());
        }
        let codes =
            |card| properties_of(card).filter_map(|it| self.code(&it)).collect::<BTreeSet<_>>();
        let (had, has) = (codes(&before), codes(card));
        record.properties.retain(|it| has.contains(&it.0) || !had.contains(&it.0));
        for &code in has.difference(&had) {
            let at = record.properties.partition_point(|it| it.0 < code);
            record.properties.insert(at, Property(code));
        }
        self.write_cost(&card.cost, &mut record.registers)?;
        self.write_stats(card, &mut record.registers)?;
        self.need_variables(card, record)
    }

    /// No register says {X} or `*`, so the trees must.
    fn need_variables(&self, card: &Card, record: &CardRecord) -> Result<(), Unfit> {
        let printed = card.cost.symbols().iter().filter(|it| **it == ManaSymbol::X).count();
        if printed > 0 && printed != x_count(record) {
            let symbols = "{X}".repeat(printed);
            let reason = format!(
                "a record has no register for {{X}}, and no ability of this card pays the mana cost, \
                 asks for a number and pays {symbols} with `register-access(stack, 0)`"
            );
            return Err(Unfit(Field::Cost, reason));
        }
        for (field, stat) in stats(card).filter(|(_, stat)| stat.number().is_none()) {
            if self.variable(record, field.name()).is_none() {
                let reason =
                    format!("its {field} is {stat}, but no `register-indirection` works it out");
                return Err(Unfit(field, reason));
            }
        }
        Ok(())
    }

    fn write_cost(&self, cost: &ManaCost, registers: &mut CardRegisters) -> Result<(), Unfit> {
        registers.0.iter_mut().take(self.mana.len()).for_each(|amount| amount.0 = 0);
        for symbol in cost.symbols().iter().filter(|it| **it != ManaSymbol::X) {
            let (at, amount) = match symbol {
                ManaSymbol::Generic(amount) => (Some(0), *amount),
                _ => (self.mana.iter().position(|known| known == symbol), 1),
            };
            let Some(register) = at.and_then(|at| registers.0.get_mut(at)) else {
                let revision = self.tables.revision;
                return Err(Unfit(
                    Field::Cost,
                    format!("revision {revision} has no register for {symbol}"),
                ));
            };
            let sum = u8::try_from(amount).ok().and_then(|amount| register.0.checked_add(amount));
            register.0 = sum.ok_or_else(|| {
                Unfit(Field::Cost, "a register counts at most 255 mana".to_owned())
            })?;
        }
        Ok(())
    }

    fn write_stats(&self, card: &Card, registers: &mut CardRegisters) -> Result<(), Unfit> {
        for (field, stat) in stats(card) {
            if let (Some(number), Some(register)) =
                (stat.number(), registers.0.get_mut(self.register(field.name())))
            {
                let unfit = || {
                    Unfit(field, format!("its {field} is {stat}, but a register holds -127 to 128"))
                };
                *register = RegisterValue::of(number).ok_or_else(unfit)?;
            }
        }
        Ok(())
    }
}

/// Whether a record has a place for this field of this card.
pub(crate) fn holds(field: Field, _: &Card) -> bool {
    !matches!(field, Field::Abilities | Field::Text | Field::Rarity | Field::Defense | Field::Faces)
}

fn stats(card: &Card) -> impl Iterator<Item = (Field, &Stat)> {
    let size = card.size.iter();
    size.flat_map(|size| [(Field::Power, &size.power), (Field::Toughness, &size.toughness)])
        .chain(card.loyalty.iter().map(|loyalty| (Field::Loyalty, loyalty)))
}

fn properties_of(card: &Card) -> impl Iterator<Item = PrintedProperty> {
    let line = &card.type_line;
    let supertypes = line.supertypes.iter().copied().map(PrintedProperty::Supertype);
    let subtypes = line.subtypes.iter().cloned().map(PrintedProperty::Subtype);
    supertypes.chain(subtypes).chain(card.keywords.iter().cloned().map(PrintedProperty::Keyword))
}

fn mask_of_type(card_type: CardType) -> Option<TypeMask> {
    let is_tribal = matches!(card_type, CardType::Tribal | CardType::Kindred);
    TypeMask::of_type(card_type).or(is_tribal.then_some(TRIBAL))
}

fn mask(line: &TypeLine) -> TypeMask {
    let plain = TypeMask::of(line);
    let is_global = line.types.contains(&CardType::Enchantment) && !plain.has(TypeMask::AURA);
    let types = line.types.iter().filter_map(|&it| mask_of_type(it));
    types.chain([plain]).chain(is_global.then_some(GLOBAL_ENCHANTMENT)).collect()
}
