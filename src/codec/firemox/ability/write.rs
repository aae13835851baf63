//! From abilities to a record's trees.

use std::collections::{HashMap, HashSet};

use super::alternatives::split;
use super::layers::with_room_for_others;
use super::limits::{beyond_a_grant, beyond_the_game, grants_for_good};
use super::model::{USUAL, to_term};
use super::names::Host;
use super::node::{NodeWriter, placed};
use super::read::{attached, read};
use super::terms::{mentions, replace_grants};
use crate::card::{
    Abilities, Ability, Card, CardType, Keyword, ManaSymbol, Site, Subtype, TypeMask,
};
use crate::codec::firemox::layout::{self, Attachment, CardRecord, Tables, Types};
use crate::wire::Slot;
use crate::wire::node::{Arena, Parser, Term, Tree};

/// An ability or a keyword that has no tree, and why.
pub(crate) enum Unwritten {
    Ability(Ability, String),
    Keyword(Keyword, String),
}

/// The keywords of some card lists that cards print as a sentence.
const SENTENCES: [(&str, &str); 6] = [
    ("Enters tapped", "static: this enters tapped"),
    ("Can't attack", "static: this can't attack"),
    ("Can't block", "static: this can't block"),
    ("Unblockable", "static: this can't be blocked"),
    ("Doesn't untap", "static: this doesn't untap"),
    ("Attacks each combat if able", "static: this attacks each combat if able"),
];

const NO_PATTERN: &str = "no tree is known that plays it";

/// Whether `record` has any tree besides a shared ability that casts it.
pub(crate) fn has_own_trees(record: &CardRecord) -> bool {
    let is_cast = |ability: &layout::Ability| matches!(ability, layout::Ability::ReferencedAbility { name } if name.as_bytes().starts_with(b"cast-"));
    !record.modifiers.is_empty()
        || record.attachment.0.is_some()
        || !record.abilities.iter().all(|it| is_cast(it))
}

/// Adds the `abilities` of `card` to `record`. Leaves in them the abilities that have a tree, and
/// the keywords that are to be properties. `fault` says what the game would find wrong with a record.
pub(crate) fn write(
    card: &Card,
    abilities: &mut Abilities,
    record: &mut CardRecord,
    tables: &Tables,
    fault: &mut dyn FnMut(&CardRecord) -> Option<String>,
) -> Vec<Unwritten> {
    spell_out_keywords(abilities);
    let given = abilities.clone();
    let arena = Arena::new();
    let writer = Writer::new(card, &given, tables, &arena);
    // Each ability is first tried alone, on this record.
    let mut blank = CardRecord {
        idcard: Types(if writer.nodes.host.is_spell { 0 } else { TypeMask::PERMANENT.0 }),
        abilities: Default::default(),
        properties: Default::default(),
        ..record.clone()
    };
    blank.attachment.0 = writer.attachment.clone().map(Box::new);
    if fault(&blank).is_none() {
        record.attachment = blank.attachment.clone();
    }
    let refusal = |ability| Some((ability, writer.try_alone(ability, &blank, fault).err()?));
    let reasons: HashMap<_, _> = writer.own().filter_map(refusal).collect();
    let left_out: HashSet<_> =
        abilities.keep(card, |it| !reasons.contains_key(it)).into_iter().collect();

    let mut unwritten = Vec::new();
    for ability in writer.own() {
        let written = match reasons.get(ability) {
            Some(reason) => Err(reason.clone()),
            None if left_out.contains(ability) => {
                Err("a spell is built whole or not at all".to_owned())
            }
            None => writer.add(ability, record),
        };
        unwritten.extend(written.err().map(|reason| Unwritten::Ability(ability.clone(), reason)));
    }
    abilities.keywords.retain(|keyword| {
        let mut trial = record.clone();
        let is_property = writer.keyword(keyword, &mut trial);
        match is_property.and_then(|it| fault(&trial).map_or(Ok(it), Err)) {
            Ok(is_property) => {
                *record = trial;
                is_property
            }
            Err(reason) => {
                unwritten.push(Unwritten::Keyword(keyword.clone(), reason));
                false
            }
        }
    });
    unwritten
}

/// Replaces each keyword that stands for a sentence by that ability.
fn spell_out_keywords(abilities: &mut Abilities) {
    for (keyword, sentence) in SENTENCES {
        let Some(at) = abilities.keywords.iter().position(|it| it.as_str() == keyword) else {
            continue;
        };
        abilities.keywords.remove(at);
        let ability = sentence.parse().ok().filter(|it| !abilities.read.contains(it));
        abilities.read.extend(ability);
    }
}

/// What an ability has to do with casting its card.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Casting {
    Nothing,
    /// It is what a spell does, or what a permanent costs besides mana.
    Spell,
    /// It changes the usual way to cast the card.
    Only,
    /// It is a further way, such as flashback.
    Other,
}

struct Writer<'a> {
    card: &'a Card,
    tables: &'a Tables,
    /// The card's abilities, which grant one another by number.
    all: &'a Abilities,
    nodes: NodeWriter<'a>,
    /// That of an Aura or Equipment, without modifiers.
    attachment: Option<Attachment>,
}

impl<'a> Writer<'a> {
    fn new(card: &'a Card, all: &'a Abilities, tables: &'a Tables, arena: &'a Arena) -> Self {
        let is_spell = card.is(CardType::Instant) || card.is(CardType::Sorcery);
        let x = card.cost.symbols().iter().filter(|symbol| **symbol == ManaSymbol::X).count();
        let nodes = NodeWriter { arena, host: Host { is_spell, attached: None }, x };
        let mut writer = Self { card, tables, all, nodes, attachment: None };
        let equipment = writer.has_subtype("Equipment").then(|| Term::word("equipment"));
        let mut meanings = all.read.iter().filter_map(|it| to_term(it, arena)).chain(equipment);
        (writer.attachment, writer.nodes.host.attached) =
            meanings.find_map(|it| Some((writer.attachment(&it)?, attached(&it, arena)))).unzip();
        writer
    }

    fn has_subtype(&self, name: &str) -> bool {
        self.card.type_line.subtypes.contains(&Subtype::new(name))
    }

    /// The abilities that are not only granted.
    fn own(&self) -> impl Iterator<Item = &'a Ability> + use<'a> {
        self.all.read.iter().filter(|it| it.provisos.site != Some(Site::Granted))
    }

    fn parse<T: Tree<Tables, Args = ()>>(&self, term: &Term<'a>) -> Result<T, String> {
        let (arena, footnotes) = (Arena::new(), Default::default());
        let mut parser = Parser::new(self.tables, &arena, &footnotes, 0);
        let term = placed(term, self.tables, self.nodes.arena);
        let tree = parser.root(&term, Slot::field("tree")).ok();
        match parser.mistakes.pop() {
            Some(mistake) => Err(format!("its tree does not fit the rules: {}", mistake.message)),
            None => tree.ok_or_else(|| NO_PATTERN.to_owned()),
        }
    }

    fn attachment(&self, meaning: &Term<'a>) -> Option<Attachment> {
        let tests = self.nodes.row("ATTACHMENT", meaning)?.first()?;
        let [valid_target, valid_attachment] = [0, 1].map(|at| self.parse(tests.part(at)).ok());
        Some(Attachment {
            modifiers: Default::default(),
            valid_target: valid_target?,
            valid_attachment: valid_attachment?,
        })
    }

    fn try_alone(
        &self,
        ability: &'a Ability,
        blank: &CardRecord,
        fault: &mut dyn FnMut(&CardRecord) -> Option<String>,
    ) -> Result<(), String> {
        let arena = self.nodes.arena;
        let mut granted = vec![ability];
        ability.clone().renumber_grants(&mut |number| {
            granted.extend(self.all.read.get(number.wrapping_sub(1)));
            number
        });
        let parts = granted.into_iter().flat_map(split);
        let terms = Vec::from_iter(parts.filter_map(|it| to_term(&it, arena)));
        let limit = terms.iter().find_map(|it| beyond_the_game(it).or_else(|| self.conflict(it)));
        if let Some(limit) = limit.or_else(|| beyond_a_grant(&terms)) {
            return Err(limit.to_owned());
        }
        // The ways to cast a card are trees only together.
        let mut group = vec![ability];
        if self.casting(ability) != Casting::Nothing {
            let is_usual =
                |it: &&Ability| matches!(self.casting(it), Casting::Spell | Casting::Only);
            group.extend(self.own().filter(is_usual).filter(|it| *it != ability));
        }
        let mut trial = blank.clone();
        group.iter().try_for_each(|it| self.add(it, &mut trial))?;
        fault(&trial).map_or(Ok(()), Err)?;
        if self.says(&trial, blank, &group) { Ok(()) } else { Err(NO_PATTERN.to_owned()) }
    }

    /// Why the game could not carry out `meaning` on this card, with its other abilities.
    fn conflict(&self, meaning: &Term) -> Option<&'static str> {
        let terms = Vec::from_iter(self.own().filter_map(|it| to_term(it, self.nodes.arena)));
        let count = |word| terms.iter().filter(|it| mentions(it.parts, &[word])).count();
        let says = |words: &[&str]| mentions(meaning.parts, words);
        let works_face_down = |it: &Term| {
            !mentions(&[*it.part(0)], &["morph", "megamorph", "is-turned-face-up"])
                && it.part(3).is(USUAL)
        };
        let is_carried =
            |it: &Keyword| self.nodes.row("KEYWORD", &Term::text(it.as_str())).is_none();
        let has_more =
            terms.iter().any(works_face_down) || self.all.keywords.iter().any(is_carried);
        if says(&["morph", "megamorph"]) && has_more {
            Some("the game leaves a face-down card its other abilities")
        } else if (says(&["once-each-turn"]) && count("once-each-turn") > 1)
            || (says(&["once"]) && count("once") > 1)
        {
            Some("the game has one register for all such limits of a card")
        } else if says(&["kicker"]) && count("kicker") > 1 {
            Some("the game cannot tell two kickers apart")
        } else if says(&["add-mana"])
            && meaning.part(0).is("spell")
            && self.card.is(CardType::Sorcery)
        {
            Some("the game lets whatever adds mana be played at any time")
        } else if says(&["attach"]) && !self.has_subtype("Equipment") {
            Some("the game can move only an Equipment")
        } else {
            None
        }
    }

    /// Whether `record` says just these `abilities` more than `blank` does.
    fn says(&self, record: &CardRecord, blank: &CardRecord, abilities: &[&Ability]) -> bool {
        let meanings = |record| {
            let read = read(record, self.tables);
            let own = read.read.iter().filter(|it| it.provisos.site != Some(Site::Granted));
            (HashSet::<_>::from_iter(own.map(|it| read.meaning(it))), read.unread.is_empty())
        };
        let ((mut wanted, _), (said, is_whole)) = (meanings(blank), meanings(record));
        wanted.extend(abilities.iter().map(|it| self.all.meaning(it)));
        is_whole && said == wanted
    }

    /// Adds the trees of `keyword`. Says whether it is to be a property too.
    fn keyword(&self, keyword: &'a Keyword, record: &mut CardRecord) -> Result<bool, String> {
        let (arena, name) = (self.nodes.arena, Term::text(self.nodes.arena.str(keyword.as_str())));
        let meaning = arena.call("keyword", &[name]);
        if self.nodes.row("KEYWORD", &name).is_some() || name.word.starts_with('#') {
            return Ok(true);
        } else if name.word == "Flash" {
            return self.add_flash(record).map(|()| false);
        } else if let Some([group]) = self.nodes.row("MODIFIER", &meaning) {
            return self.add_modifiers(group, record).map(|()| name.word == "Changeling");
        } else if self.is_cast_by("OTHER_CAST", &meaning) {
            return self.add_casts(Some(("OTHER_CAST", meaning)), record).map(|()| false);
        }
        let nodes =
            self.nodes.row("KEYWORD_ABILITY", &meaning).ok_or("the game does not act on it")?;
        self.add_abilities(nodes, record).map(|()| false)
    }

    /// The game's cards have flash by the ability that casts them.
    fn add_flash(&self, record: &mut CardRecord) -> Result<(), String> {
        if self.own().all(|it| self.casting(it) == Casting::Nothing) {
            for [usual, flash] in
                [["cast-spell", "cast-flash"], ["cast-enchant", "cast-enchant-flash"]]
            {
                let usual = self.parse(&Term::text(usual))?;
                if let Some(cast) = record.abilities.iter_mut().find(|it| **it == usual) {
                    *cast = self.parse(&Term::text(flash))?;
                    return Ok(());
                }
            }
        }
        Err("only a card that is cast in the usual way can have it".to_owned())
    }

    fn casting(&self, ability: &Ability) -> Casting {
        match to_term(ability, self.nodes.arena) {
            Some(term) if self.is_cast_by("ONLY_CAST", &term) => Casting::Only,
            Some(term) if self.is_cast_by("OTHER_CAST", &term) => Casting::Other,
            Some(term) if ability.is_spell() && !mentions(term.parts, &["enchant"]) => {
                Casting::Spell
            }
            _ => Casting::Nothing,
        }
    }

    fn is_cast_by(&self, section: &str, meaning: &Term<'a>) -> bool {
        let (arena, none) = (self.nodes.arena, Term::list(&[]));
        let steps =
            arena.call("steps", &[Term::word("spell"), none, none, none, Term::word(USUAL)]);
        self.nodes.row(section, &arena.call("cast", &[*meaning, steps])).is_some()
    }

    fn add(&self, ability: &Ability, record: &mut CardRecord) -> Result<(), String> {
        let term = |ability| to_term(ability, self.nodes.arena).ok_or(NO_PATTERN);
        let of_kind = |kind| Vec::from_iter(self.own().filter(|it| self.casting(it) == kind));
        match self.casting(ability) {
            Casting::Nothing => split(ability).iter().try_for_each(|it| self.add_part(it, record)),
            Casting::Only if of_kind(Casting::Only).len() > 1 => Err(NO_PATTERN.to_owned()),
            Casting::Only => self.add_casts(Some(("ONLY_CAST", term(ability)?)), record),
            Casting::Spell if of_kind(Casting::Only).is_empty() => self.add_casts(None, record),
            Casting::Spell => Ok(()),
            Casting::Other if of_kind(Casting::Only).is_empty() && self.nodes.x == 0 => {
                self.add_casts(Some(("OTHER_CAST", term(ability)?)), record)
            }
            Casting::Other => Err(NO_PATTERN.to_owned()),
        }
    }

    /// Adds an ability that casts the card for each of its modes. A `way` is a section, and the
    /// ability that has a row there.
    fn add_casts(
        &self,
        way: Option<(&str, Term<'a>)>,
        record: &mut CardRecord,
    ) -> Result<(), String> {
        let (arena, none) = (self.nodes.arena, Term::list(&[]));
        let spells = Vec::from_iter(self.own().filter(|it| self.casting(it) == Casting::Spell));
        let modes = match spells[..] {
            _ if self.has_subtype("Aura") || self.card.is(CardType::Land) => {
                return Err(NO_PATTERN.to_owned());
            }
            [] if !self.nodes.host.is_spell => {
                vec![Some(
                    arena.call("ability", &[Term::word("spell"), none, none, Term::word(USUAL)]),
                )]
            }
            [spell] => split(spell).iter().map(|mode| self.meaning(mode)).collect(),
            _ => return Err(NO_PATTERN.to_owned()),
        };
        let mut casts = Vec::new();
        for mode in modes {
            let steps = mode.and_then(|mode| self.nodes.steps(&mode)).ok_or(NO_PATTERN)?;
            let nodes = match way {
                Some((section, ability)) => {
                    self.nodes.row(section, &arena.call("cast", &[ability, steps]))
                }
                None => self.nodes.row("ABILITY", &steps),
            };
            casts.push(self.parse(nodes.and_then(<[_]>::first).ok_or(NO_PATTERN)?)?);
        }
        if way.is_some_and(|(section, _)| section == "OTHER_CAST") {
            record.abilities.extend(casts);
        } else {
            let usual = self.parse(&Term::text("cast-spell"))?;
            record.abilities.retain(|it| *it != usual);
            record.abilities.splice(..0, casts);
        }
        Ok(())
    }

    fn add_part(&self, part: &Ability, record: &mut CardRecord) -> Result<(), String> {
        let meaning = self.meaning(part).ok_or(NO_PATTERN)?;
        let row = |section| self.nodes.row(section, &meaning);
        if row("ATTACHMENT").is_some() {
            let cast = self.parse(&Term::text("cast-enchant"))?;
            if !record.abilities.contains(&cast) {
                record.abilities.insert(0, cast);
            }
            Ok(())
        } else if let Some([property]) = row("PROPERTY") {
            let property: layout::Property = self.parse(property.part(0))?;
            if let Err(at) = record.properties.binary_search_by_key(&property.0, |it| it.0) {
                record.properties.insert(at, property);
            }
            Ok(())
        } else if let Some(nodes) = row("KEYWORD_ABILITY").or_else(|| row("ABILITY")) {
            self.add_abilities(nodes, record)
        } else if let Some([group]) = row("MODIFIER") {
            self.add_modifiers(group, record)
        } else if meaning.part(0).is("keyword") {
            Err("the game does not act on that keyword".to_owned())
        } else {
            self.add_abilities(&[self.nodes.ability(&meaning).ok_or(NO_PATTERN)?], record)
        }
    }

    /// `ability` as a term, with the node of each ability that it grants.
    fn meaning(&self, ability: &Ability) -> Option<Term<'a>> {
        let arena = self.nodes.arena;
        replace_grants(to_term(ability, arena)?, arena, &mut |number| {
            let granted = self.all.read.get(number.as_number::<usize>()?.checked_sub(1)?)?;
            let granted = to_term(granted, arena)
                .filter(|it| !mentions(it.parts, &["gain-ability", "with-ability"]))?;
            NodeWriter { arena, host: Host::default(), x: 0 }.ability(&granted)
        })
    }

    fn add_abilities(&self, nodes: &[Term<'a>], record: &mut CardRecord) -> Result<(), String> {
        nodes.iter().try_for_each(|node| self.parse(node).map(|it| record.abilities.push(it)))
    }

    fn add_modifiers(&self, group: &Term<'a>, record: &mut CardRecord) -> Result<(), String> {
        let arena = self.nodes.arena;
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
        if modifiers.iter().any(grants_for_good) {
            return Err(
                "the game would not take the ability away when the condition ends".to_owned()
            );
        }
        // The name keeps it from being read as part of the ability before it.
        let needs_name = |it: &&mut Term| {
            !list.is_empty() && !it.is("object-modifier") && it.get("name").is_absent()
        };
        if let Some(first) = modifiers.first_mut().filter(needs_name) {
            let name = Term::text(arena.str(&format!("ability {}", list.len())));
            *first = arena.extended(*first, &[name.named("name")]);
        }
        for modifier in modifiers {
            list.push(self.parse(&with_room_for_others(modifier, arena))?);
        }
        Ok(())
    }
}
