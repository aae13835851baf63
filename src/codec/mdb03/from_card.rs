//! From the format-neutral card to a record: what it keeps, what it drops, and what it must refuse.

use std::convert::Infallible;

use super::capacity::Capacity;
use super::extra::Overrides;
use super::layout::{ColourMask, Cost, Name, Property, Record, TypeCode, TypeId};
use super::to_card::{NO_MANA_COST, defined_size};
use super::{Reading, more_subtypes};
use crate::card::{
    Ability, Card, CardType, Field, Keyword, Mana, ManaSymbol, Stat, Subtype, TypeMask,
};
use crate::codec::parallel::in_batches;
use crate::codec::{Entry, Flaw, LossReport};
use crate::report::Finding;

/// The most items of any list, since its count is a byte.
const MAX_ITEMS: usize = u8::MAX as usize;

/// Appends the record of each entry to `out`, or tells `losses` every reason why there is none.
pub(super) fn append_all(
    entries: &[Entry],
    reading: &Reading,
    losses: &mut LossReport,
    out: &mut Vec<u8>,
) {
    // Reading rules text takes nearly all the time.
    let read = |batch: &[Entry]| Vec::from_iter(batch.iter().map(|it| card_to_store(it, reading)));
    let mut in_order = entries.iter();
    let Ok(()) = in_batches(
        entries,
        || read,
        |cards| {
            for (card, entry) in cards.into_iter().zip(&mut in_order) {
                append(entry, card, reading, losses, out);
            }
            Ok::<(), Infallible>(())
        },
    );
}

fn append(
    entry: &Entry,
    (card, mut flaws): (Card, Vec<Flaw>),
    reading: &Reading,
    losses: &mut LossReport,
    out: &mut Vec<u8>,
) {
    let overrides = entry.extra::<Overrides>();
    let mut builder = RecordBuilder::new(&card, reading);
    let record = builder.record(overrides);
    let contradiction = overrides.zip(record.as_ref());
    if let Some(finding) =
        contradiction.and_then(|(it, record)| it.contradiction(record, entry, reading))
    {
        return losses.report.push(finding);
    }
    let mut bytes = Vec::new();
    if let Some(Err(error)) = record.map(|record| record.encode(reading, &mut bytes)) {
        builder.refuse::<()>(Field::Name, error.to_string());
    }
    for misfit in builder.misfits {
        match misfit {
            Misfit::Fatal(field, reason) => flaws.push(Flaw::fatal(entry, field, reason)),
            Misfit::Lost(field, what) => {
                let reason = Finding::error(format!("a record has no place for {what}"));
                flaws.push(Flaw::new(what, reason.at(entry.place_of(field))));
            }
            Misfit::Keyword(keyword) => flaws.push(Flaw::keyword(entry, keyword, "it has no code")),
            Misfit::Subtype(subtype) => {
                let help = "give it a code in a --codes file";
                flaws.push(Flaw::subtype(entry, subtype, "it has no code", help));
            }
        }
    }
    if !losses.admits(entry, flaws) {
        return;
    }
    out.extend(bytes);
    if card.is(CardType::Land) && !card.cost.is_empty() {
        losses.dropped.note("a land's cost", &card.name, &card.name);
    }
    losses.lose_fields(entry, &[Field::Rarity]);
    losses.lose_extras_but::<Overrides>(entry);
}

/// The card with the abilities and keywords of its text or trees, but for those that no capacity
/// can hold. Those are among the flaws.
fn card_to_store(entry: &Entry, reading: &Reading) -> (Card, Vec<Flaw>) {
    let has_code = |keyword: &Keyword| reading.codes.properties().code(keyword.as_str()).is_some();
    let mut entry = entry.clone();
    entry.straighten_name();
    // A user's table may have a property such as `rampage 2`.
    let as_property = |ability: &Ability| Some(Keyword::new(&ability.to_string())).filter(has_code);
    let card = &mut entry.card;
    card.abilities.retain(|ability| {
        let Some(name) = ability.keyword() else { return true };
        let Some(property) = as_property(ability) else { return true };
        match card.keywords.iter_mut().rfind(|it| **it == name) {
            Some(keyword) => *keyword = property,
            None => card.keywords.push(property),
        }
        false
    });
    let (mut abilities, mut flaws) = entry.to_store(&has_code);
    let refusal = |ability: &Ability| Capacity::from_ability(ability, reading).err();
    for ability in abilities.keep(&entry.card, |it| refusal(it).is_none()) {
        let cause = "an ability that no capacity can hold";
        flaws.extend(refusal(&ability).map(|it| Flaw::ability(&entry, &ability, cause, *it)));
    }
    (Card { abilities: abilities.read, keywords: abilities.keywords, ..entry.card }, flaws)
}

/// The error that [`append`] would give for an `[mdb]` table which says something else than its card.
pub(super) fn contradiction(entry: &Entry, reading: &Reading) -> Option<Finding> {
    let overrides = entry.extra::<Overrides>()?;
    let record = RecordBuilder::new(&entry.card, reading).record(Some(overrides))?;
    overrides.contradiction(&record, entry, reading)
}

/// A part of a card that the record does not hold.
enum Misfit<'a> {
    /// There is no record without this field. The text says why it does not fit.
    Fatal(Field, String),
    /// The field, and a phrase for what is lost of it.
    Lost(Field, String),
    Keyword(&'a Keyword),
    Subtype(&'a Subtype),
}

/// One card on its way into a record.
pub(super) struct RecordBuilder<'a> {
    card: &'a Card,
    reading: &'a Reading,
    misfits: Vec<Misfit<'a>>,
}

impl<'a> RecordBuilder<'a> {
    pub(super) fn new(card: &'a Card, reading: &'a Reading) -> Self {
        Self { card, reading, misfits: Vec::new() }
    }

    fn record(&mut self, overrides: Option<&Overrides>) -> Option<Record> {
        let none = Overrides::default();
        let overrides = overrides.unwrap_or(&none);
        let name = self.name();
        let id = overrides.id.or_else(|| self.id());
        let is_land = id.map_or(self.card.is(CardType::Land), |id| id.is_land(self.reading));
        let is_creature =
            id.map_or(self.card.is(CardType::Creature), |id| id.is_creature(self.reading));
        let mana = if is_land { self.drop_land_cost() } else { self.cost(overrides.x_colors) };
        let (power, toughness) = self.size(is_creature).unzip();
        for (field, stat) in
            [(Field::Loyalty, &self.card.loyalty), (Field::Defense, &self.card.defense)]
        {
            self.misfits.extend(stat.iter().map(|_| Misfit::Lost(field, field.to_string())));
        }
        let record = Record {
            colours: (!is_land).then(|| overrides.colors.unwrap_or(self.colours())),
            mana,
            power,
            toughness,
            capacities: self.capacities().into(),
            properties: self.properties(is_land).into(),
            types: overrides.types.clone().unwrap_or_else(|| self.types(id)).into(),
            name: name?,
            id: id?,
        };
        (!self.misfits.iter().any(|it| matches!(it, Misfit::Fatal(..)))).then_some(record)
    }

    fn refuse<T>(&mut self, field: Field, reason: impl Into<String>) -> Option<T> {
        self.misfits.push(Misfit::Fatal(field, reason.into()));
        None
    }

    fn name(&mut self) -> Option<Name> {
        Name::try_from(self.card.name.as_str())
            .map_or_else(|fault| self.refuse(Field::Name, fault.to_string()), Some)
    }

    /// The id that says the card's types, if there is one.
    pub(super) fn id(&mut self) -> Option<TypeId> {
        let line = &self.card.type_line;
        let lacks_code = |card_type: &&CardType| {
            TypeMask::of_type(**card_type).is_none() && self.type_code(**card_type).is_none()
        };
        if let Some(word) = line.unknown_types.first().map(String::as_str).or(line
            .types
            .iter()
            .find(lacks_code)
            .map(|t| t.name()))
        {
            return self.refuse(Field::TypeLine, format!("the format has no card type `{word}`"));
        }
        let masks = TypeId::masks(self.reading)
            .into_iter()
            .filter(|(card_type, _)| line.types.contains(card_type));
        let (types, masks): (Vec<_>, Vec<_>) = masks.unzip();
        if types.is_empty() {
            return self.refuse(
                Field::TypeLine,
                "it has no card type that an id can say, such as Creature or Instant",
            );
        }
        let has_our_masks = TypeId::masks(self.reading) == TypeMask::TYPES;
        let subtypes = line
            .subtypes
            .iter()
            .filter(|_| has_our_masks)
            .filter_map(|subtype| TypeMask::of_subtype(subtype, &types));
        let id = TypeId(masks.into_iter().chain(subtypes).collect::<TypeMask>().0);
        if !id.types(self.reading).eq(types) {
            return self.refuse(
                Field::TypeLine,
                format!("with these masks, its id {:#06x} would say other types", id.0),
            );
        }
        Some(id)
    }

    pub(super) fn colours(&self) -> ColourMask {
        ColourMask(self.card.colors.bits().into())
    }

    fn drop_land_cost(&mut self) -> Option<Cost> {
        // Old lists give a land a cost, only to colour its frame.
        if !self.card.colors.is_empty() && self.card.cost.is_empty() {
            self.misfits.push(Misfit::Lost(Field::Colors, "a land's colour".into()));
        }
        None
    }

    fn cost(&mut self, x_colors: Option<ColourMask>) -> Option<Cost> {
        let reason = match Mana::count(&self.card.cost) {
            Ok(mana @ Mana { x: 0, colorless: 0, .. }) => {
                return Some(Cost::new(mana, x_colors.unwrap_or_default()));
            }
            Ok(mana @ Mana { x: 1, colorless: 0, .. }) => {
                return Some(Cost::new(mana, x_colors.unwrap_or(ColourMask::ANY)));
            }
            Ok(Mana { x: 2.., .. }) => "a cost can have only one {X}".to_owned(),
            Ok(_) => "a cost cannot have {C}".to_owned(),
            Err(ManaSymbol::Generic(_) | ManaSymbol::Colored(_)) => {
                "a cost can have at most 255 of each mana".to_owned()
            }
            Err(symbol @ ManaSymbol::Hybrid(..)) => {
                format!("a cost cannot have hybrid mana such as {symbol}")
            }
            Err(symbol) => format!("a cost cannot have {symbol}"),
        };
        self.refuse(Field::Cost, reason)
    }

    fn size(&mut self, is_creature: bool) -> Option<(i8, i8)> {
        let byte = |stat: &Stat| i8::try_from(stat.number()?).ok();
        let reason = match (&self.card.size, is_creature) {
            (None, false) => return None,
            (None, true) => "a creature needs a power and toughness".to_owned(),
            (Some(size), false) => {
                format!("only a creature can have a power and toughness, and it has {size}")
            }
            (Some(size), true)
                if *size == defined_size()
                    && self.card.abilities.iter().any(Ability::defines_size) =>
            {
                return Some((0, 0));
            }
            (Some(size), true) => match byte(&size.power).zip(byte(&size.toughness)) {
                None => {
                    format!("power and toughness are numbers from -128 to 127, and it has {size}")
                }
                fits => return fits,
            },
        };
        self.refuse(Field::Power, reason)
    }

    fn capacities(&mut self) -> Vec<Capacity> {
        let mut capacities = Vec::new();
        let subtypes = more_subtypes::ability(&self.card.type_line.subtypes, self.reading);
        for ability in self.card.abilities.iter().chain(&subtypes) {
            match Capacity::from_ability(ability, self.reading) {
                Ok(capacity) => capacities.push(capacity),
                Err(reason) => self.misfits.push(Misfit::Fatal(Field::Abilities, reason.message)),
            }
        }
        self.limit(Field::Abilities, "abilities", capacities)
    }

    fn properties(&mut self, is_land: bool) -> Vec<Property> {
        let table = self.reading.codes.properties();
        let mut codes = Vec::new();
        for keyword in &self.card.keywords {
            match table.code(keyword.as_str()) {
                Some(code) => codes.push(Property(code)),
                None => self.misfits.push(Misfit::Keyword(keyword)),
            }
        }
        if self.card.cost.is_empty() && !is_land {
            let marker = table
                .code(NO_MANA_COST)
                .or_else(|| self.refuse(Field::Cost, "it has no cost, and that would become {0}"));
            codes.extend(marker.map(Property));
        }
        self.limit(Field::Keywords, "keywords", codes)
    }

    /// The codes of the supertypes, of the card types that have no mask, and of the subtypes.
    pub(super) fn types(&mut self, id: Option<TypeId>) -> Vec<TypeCode> {
        let (line, table) = (&self.card.type_line, self.reading.codes.types());
        let mut codes = Vec::new();
        for supertype in &line.supertypes {
            match table.code(supertype.name()) {
                Some(code) => codes.push(TypeCode(code)),
                None => {
                    let lost = format!("the supertype `{supertype}`");
                    self.misfits.push(Misfit::Lost(Field::TypeLine, lost));
                }
            }
        }
        // `id` refuses a card type that has neither a mask nor a code.
        let maskless = line.types.iter().filter(|&&it| TypeMask::of_type(it).is_none());
        codes.extend(maskless.filter_map(|&it| self.type_code(it)).map(TypeCode));
        // The id itself says some subtypes, such as Aura and Forest.
        let in_id = Vec::from_iter(id.into_iter().flat_map(|id| TypeMask(id.0).subtypes()));
        for subtype in &line.subtypes {
            match table.code(subtype.as_str()) {
                Some(code) => codes.push(TypeCode(code)),
                None if in_id.contains(subtype) => {}
                None if more_subtypes::needs_capacity(subtype, self.reading) => {}
                None => self.misfits.push(Misfit::Subtype(subtype)),
            }
        }
        self.limit(Field::TypeLine, "supertypes and subtypes", codes)
    }

    fn type_code(&self, card_type: CardType) -> Option<u8> {
        let table = self.reading.codes.types();
        let former_name = (card_type == CardType::Kindred).then_some(CardType::Tribal.name());
        table.code(card_type.name()).or_else(|| table.code(former_name?))
    }

    fn limit<T>(&mut self, field: Field, noun: &str, items: Vec<T>) -> Vec<T> {
        if items.len() > MAX_ITEMS {
            self.refuse::<()>(
                field,
                format!("it has {} {noun}, and a list holds at most {MAX_ITEMS}", items.len()),
            );
        }
        items
    }
}

impl Overrides {
    /// What it takes, besides `card`, to get `record` back.
    pub(super) fn needed(record: &Record, card: &Card, reading: &Reading) -> Option<Self> {
        let mut plain = RecordBuilder::new(card, reading);
        let overrides = Self {
            id: Some(record.id).filter(|&id| Some(id) != plain.id()),
            colors: record.colours.filter(|&colours| colours != plain.colours()),
            x_colors: record
                .mana
                .map(|cost| cost.x_colours())
                .filter(|x| ![ColourMask(0), ColourMask::ANY].contains(x)),
            types: (*record.types != plain.types(Some(record.id))).then(|| record.types.to_vec()),
        };
        Some(overrides).filter(|overrides| *overrides != Self::default())
    }
}
