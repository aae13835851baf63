//! From abilities to a record's trees.

use std::collections::{HashMap, HashSet};

use super::alternatives::split;
use super::compile::compile;
use super::model::to_term;
use super::names::{Host, Names};
use super::read::{attached, names, read};
use super::table::{Direction, Section};
use super::terms::replace_operands;
use super::translator::Translator;
use crate::card::{
    Abilities, Ability, Card, CardType, Keyword, ManaSymbol, Site, Subtype, TypeMask,
};
use crate::codec::firemox::layout::{self, Attachment, CardRecord, Tables, Types};
use crate::wire::Slot;
use crate::wire::node::{Arena, Parser, Term, Tree};

/// No real ability comes near, and each action is tried in many ways.
const MOST_ACTIONS: usize = 64;

/// An ability that has no tree, and why.
pub(crate) struct Unwritten {
    pub(crate) ability: Ability,
    pub(crate) reason: String,
}

/// Whether `record` has any tree besides a shared ability that casts it.
pub(crate) fn has_own_trees(record: &CardRecord) -> bool {
    let is_cast = |ability: &layout::Ability| matches!(ability, layout::Ability::ReferencedAbility { name } if name.as_bytes().starts_with(b"cast-"));
    !record.modifiers.is_empty()
        || record.attachment.0.is_some()
        || !record.abilities.iter().all(|it| is_cast(it))
}

/// Adds the `abilities` of `card` to `record`. Takes out of them each that has no tree, and each
/// keyword that became one. `fault` says what the game would find wrong with a record.
pub(crate) fn write(
    card: &Card,
    abilities: &mut Abilities,
    record: &mut CardRecord,
    tables: &Tables,
    fault: &mut dyn FnMut(&CardRecord) -> Option<String>,
) -> Vec<Unwritten> {
    let given = abilities.clone();
    let arena = Arena::new();
    let writer = Writer::new(card, &given, tables, &arena);
    // Each ability is first tried alone, on this record.
    let mut blank = CardRecord {
        idcard: Types(if writer.host.is_spell { 0 } else { TypeMask::PERMANENT.0 }),
        abilities: Default::default(),
        properties: Default::default(),
        ..record.clone()
    };
    blank.attachment.0 = writer.attachment.clone().map(Box::new);
    if fault(&blank).is_none() {
        record.attachment = blank.attachment.clone();
    }
    let own = || given.read.iter().filter(|it| it.provisos.site != Some(Site::Granted));
    let refusal = |ability| Some((ability, writer.try_alone(ability, &blank, fault).err()?));
    let reasons: HashMap<_, _> = own().filter_map(refusal).collect();
    let left_out: HashSet<_> =
        abilities.keep(card, |it| !reasons.contains_key(it)).into_iter().collect();

    let mut unwritten = Vec::new();
    for ability in own() {
        let written = match reasons.get(ability) {
            Some(reason) => Err(reason.clone()),
            None if left_out.contains(ability) => {
                Err("a spell is built whole or not at all".to_owned())
            }
            None => writer.add(ability, record),
        };
        unwritten
            .extend(written.err().map(|reason| Unwritten { ability: ability.clone(), reason }));
    }
    abilities.keywords.retain(|keyword| {
        let mut trial = record.clone();
        let is_written = writer.keyword(keyword, &mut trial).is_some() && fault(&trial).is_none();
        if is_written {
            *record = trial;
        }
        !is_written
    });
    unwritten
}

const NO_PATTERN: &str = "no tree is known that says it";

struct Writer<'a> {
    tables: &'a Tables,
    /// The card's abilities, which grant one another by number.
    all: &'a Abilities,
    /// How many {X} its cost has.
    x: usize,
    host: Host<'a>,
    /// That of an Aura or Equipment, without modifiers.
    attachment: Option<Attachment>,
}

impl<'a> Writer<'a> {
    fn new(card: &Card, all: &'a Abilities, tables: &'a Tables, arena: &'a Arena) -> Self {
        let is_spell = card.is(CardType::Instant) || card.is(CardType::Sorcery);
        let x = card.cost.symbols().iter().filter(|symbol| **symbol == ManaSymbol::X).count();
        let plain =
            Self { tables, all, x, host: Host { is_spell, attached: None }, attachment: None };
        let is_equipment = card.type_line.subtypes.contains(&Subtype::new("Equipment"));
        let equipment = is_equipment.then(|| Term::word("equipment"));
        let mut meanings = all.read.iter().filter_map(|it| to_term(it, arena)).chain(equipment);
        let (attachment, attached) = meanings
            .find_map(|it| Some((plain.attachment(&it, arena)?, attached(&it, arena))))
            .unzip();
        Self { host: Host { is_spell, attached }, attachment, ..plain }
    }

    fn parse<T: Tree<Tables, Args = ()>>(&self, term: &Term) -> Result<T, String> {
        let (arena, footnotes) = (Arena::new(), Default::default());
        let mut parser = Parser::new(self.tables, &arena, &footnotes, 0);
        let tree = parser.root(term, Slot::field("tree")).ok();
        match parser.mistakes.pop() {
            Some(mistake) => Err(format!("its tree does not fit the rules: {}", mistake.message)),
            None => tree.ok_or_else(|| NO_PATTERN.to_owned()),
        }
    }

    fn try_alone(
        &self,
        ability: &Ability,
        blank: &CardRecord,
        fault: &mut dyn FnMut(&CardRecord) -> Option<String>,
    ) -> Result<(), String> {
        let mut trial = blank.clone();
        self.add(ability, &mut trial)?;
        fault(&trial).map_or(Ok(()), Err)?;
        self.says(&trial, blank, ability).then_some(()).ok_or_else(|| NO_PATTERN.to_owned())
    }

    fn attachment(&self, meaning: &Term, arena: &Arena) -> Option<Attachment> {
        let tests = nodes("ATTACHMENT", meaning, self.host, arena)?;
        let [valid_target, valid_attachment] = [0, 1].map(|at| self.parse(tests.part(at)).ok());
        Some(Attachment {
            modifiers: Default::default(),
            valid_target: valid_target?,
            valid_attachment: valid_attachment?,
        })
    }

    fn keyword(&self, keyword: &Keyword, record: &mut CardRecord) -> Option<()> {
        // The game's cards have flash by the ability that casts them.
        if keyword.as_str() == "Flash" {
            for [usual, flash] in
                [["cast-spell", "cast-flash"], ["cast-enchant", "cast-enchant-flash"]]
            {
                let usual = self.parse(&Term::text(usual)).ok()?;
                if let Some(cast) = record.abilities.iter_mut().find(|it| **it == usual) {
                    *cast = self.parse(&Term::text(flash)).ok()?;
                    return Some(());
                }
            }
        }
        let arena = &Arena::new();
        let keyword = arena.call("keyword", &[Term::text(keyword.as_str())]);
        let shared = nodes("SHARED", &keyword, self.host, arena)?;
        record.abilities.push(self.parse(&shared).ok()?);
        Some(())
    }

    /// Whether `record` says just `ability` more than `blank` does.
    fn says(&self, record: &CardRecord, blank: &CardRecord, ability: &Ability) -> bool {
        let [before, after] = [blank, record].map(|record| read(record, self.tables));
        // What an Aura enchants is said by the attachment, which `blank` has too.
        let index = if before.read.contains(ability) { 0 } else { before.read.len() };
        let Some(read) = after.read.get(index).filter(|_| after.unread.is_empty()) else {
            return false;
        };
        let unnumbered = |ability: &Ability| {
            let mut ability = ability.clone();
            ability.renumber_grants(&mut |_| 0);
            ability
        };
        unnumbered(read) == unnumbered(ability) && after.meaning(read) == self.all.meaning(ability)
    }

    fn add(&self, ability: &Ability, record: &mut CardRecord) -> Result<(), String> {
        for part in split(ability) {
            let arena = &Arena::new();
            let meaning = self.meaning(&part, arena).ok_or(NO_PATTERN)?;
            if nodes("ATTACHMENT", &meaning, self.host, arena).is_some() {
                let cast = self.parse(&Term::text("cast-enchant"))?;
                if !record.abilities.contains(&cast) {
                    record.abilities.insert(0, cast);
                }
            } else if let Some(property) = nodes("PROPERTY", &meaning, self.host, arena) {
                let property: layout::Property = self.parse(property.part(0))?;
                if let Err(at) = record.properties.binary_search_by_key(&property.0, |it| it.0) {
                    record.properties.insert(at, property);
                }
            } else if let Some(group) = nodes("MODIFIER", &meaning, self.host, arena) {
                self.add_modifiers(group, record, arena)?;
            } else {
                let node = ability_node(&meaning, self.host, self.x, arena).ok_or(NO_PATTERN)?;
                record.abilities.push(self.parse(&node)?);
            }
        }
        Ok(())
    }

    /// `ability` as a term, with the node of each ability that it grants.
    fn meaning<'t>(&self, ability: &Ability, arena: &'t Arena) -> Option<Term<'t>> {
        replace_operands(to_term(ability, arena)?, "gain-ability", arena, &mut |number| {
            let granted = self.all.read.get(number.as_number::<usize>()?.checked_sub(1)?)?;
            ability_node(&to_term(granted, arena)?, Host::default(), 0, arena)
        })
    }

    fn add_modifiers(
        &self,
        group: Term,
        record: &mut CardRecord,
        arena: &Arena,
    ) -> Result<(), String> {
        let list = match &mut record.attachment.0 {
            Some(attachment) if group.is("attached") => &mut attachment.modifiers,
            _ => &mut record.modifiers,
        };
        let mut modifiers = match group.part(1).as_number::<u8>() {
            Some(count) => {
                vec![arena.call("object-modifier", &[group.part(2).named("object")]); count.into()]
            }
            None => group.parts.last().map_or(&[][..], |last| last.parts).to_vec(),
        };
        // The game's Auras have their properties first.
        modifiers.sort_by_key(|it| !(group.is("attached") && it.is("property-modifier")));
        // The name keeps it from being read as part of the ability before it.
        if let Some(first) =
            modifiers.first_mut().filter(|it| !list.is_empty() && !it.is("object-modifier"))
        {
            let name = Term::text(arena.str(&format!("ability {}", list.len())));
            *first = arena.extended(*first, &[name.named("name")]);
        }
        modifiers.iter().try_for_each(|modifier| self.parse(modifier).map(|it| list.push(it)))
    }
}

fn nodes<'t>(
    section: &str,
    meaning: &Term<'t>,
    host: Host<'t>,
    arena: &'t Arena,
) -> Option<Term<'t>> {
    let names = Names::new(arena, host, &Term::ABSENT);
    let writer = Translator { direction: Direction::Write, names: &names };
    writer.each(Section::named(section), meaning).next()?.last().copied()
}

/// The node of an ability on a card whose cost has `x` times {X}.
fn ability_node<'t>(
    meaning: &Term<'t>,
    host: Host<'t>,
    x: usize,
    arena: &'t Arena,
) -> Option<Term<'t>> {
    let node = nodes("ABILITY", meaning, host, arena).or_else(|| {
        let [event, costs, effects, zone] = meaning.parts else { return None };
        (costs.parts.len() + effects.parts.len() <= MOST_ACTIONS).then_some(())?;
        let is_limit =
            |cost: &Term| cost.word.starts_with("only") || cost.is("if") || cost.is("loyalty");
        let (limits, mut costs): (Vec<_>, Vec<_>) = costs.parts.iter().copied().partition(is_limit);
        if event.is("spell") && x > 0 {
            costs.insert(0, arena.call("pay-mana", &[Term::text(arena.str(&"{X}".repeat(x)))]));
        }
        let [cost, effects] = compile(names(arena, host, event, zone), &costs, effects.parts)?
            .map(|it| arena.list(&it));
        let steps = arena.call("steps", &[*event, arena.list(&limits), cost, effects, *zone]);
        nodes("ABILITY", &steps, host, arena)
    })?;
    Some(node.with_parts(arena.collect(node.parts.iter().map(|list| place_choices(list, arena)))))
}

/// Gives each choice of a `list` of actions the fields that say where it stands.
fn place_choices<'t>(list: &Term<'t>, arena: &'t Arena) -> Term<'t> {
    let in_effects =
        Term::word(if list.field == "cost" { "false" } else { "true" }).named("in_effects");
    let placed = |(position, action): (usize, &Term<'t>)| match action.is("choice") {
        true => arena.extended(*action, &[arena.number(position).named("position"), in_effects]),
        false => *action,
    };
    list.with_parts(arena.collect(list.parts.iter().enumerate().map(placed)))
}
