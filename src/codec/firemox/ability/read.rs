//! From a record's trees to abilities.

use std::ops::Range;

use super::alternatives::{join, remove_entwined};
use super::model::{USUAL, to_ability};
use super::names::{Class, Host, Names, creature};
use super::pattern::Translator;
use super::steps::Steps;
use super::table::{Direction, rank};
use super::value::{ABSENT, Value};
use crate::card::{Abilities, Ability, Keyword, Site};
use crate::codec::firemox::layout::{CardRecord, Modifier, Property, Tables};
use crate::wire::node::{Node, Printer, Tree};
use crate::wire::{Shape, Spans};

/// Some neighbours in one list of a record, and what they say together.
struct Piece {
    list: &'static str,
    items: Range<usize>,
    /// `None` if they are unread.
    said: Option<Said>,
}

#[derive(Default)]
struct Said {
    ability: Option<Ability>,
    /// A keyword that the nodes carry out. With an `ability`, they are another way to cast that.
    keyword: Option<Keyword>,
}

/// What can be read of `record`.
pub(crate) fn read(record: &CardRecord, tables: &Tables) -> Abilities {
    let (mut abilities, mut reader) = (Abilities::default(), Reader::new(record, tables));
    let pieces = reader.pieces(record, &record.properties);
    let plain = pieces.iter().filter_map(|it| it.said.as_ref()).filter(|it| it.keyword.is_none());
    let mut plain: Vec<_> = plain.filter_map(|said| said.ability.clone()).collect();
    for Piece { list, items, said } in pieces {
        let is_same_spell = |other: &Ability| plain.iter().any(|it| it.effects == other.effects);
        match said.filter(|said| said.ability.as_ref().is_none_or(is_same_spell)) {
            Some(Said { keyword: Some(keyword), .. }) if !abilities.keywords.contains(&keyword) => {
                abilities.keywords.push(keyword);
            }
            Some(_) => {}
            None if list == ATTACHMENT => abilities.unread.push(list.to_owned()),
            None => abilities.unread.extend(items.map(|index| format!("{list}[{index}]"))),
        }
    }
    if abilities.unread.is_empty() && remove_entwined(&mut plain) {
        abilities.keywords.push(Keyword::new("Entwine"));
    }
    // Modes that are read would pass for all that there are.
    let is_partial_spell = reader.host.is_spell && !abilities.unread.is_empty();
    abilities.read = if is_partial_spell { plain } else { join(plain) };
    let listed = abilities.read.len();
    abilities.read.iter_mut().for_each(|it| it.renumber_grants(&mut |number| listed + number));
    abilities.read.append(&mut reader.granted);
    abilities
}

/// Heads the span of each node that begins an ability with its sentence. `spans` are the record's.
pub(crate) fn add_sentences(record: &CardRecord, tables: &Tables, spans: &mut Spans) {
    let mut reader = Reader::new(record, tables);
    let pieces = reader.pieces(record, &[]);
    let (mut headed, mut is_in_attachment) = (Vec::new(), false);
    for (index, span) in spans.iter().enumerate().filter(|(_, span)| span.shape == Shape::Group) {
        is_in_attachment |= span.depth == 1 && span.name == ATTACHMENT;
        let list = match (span.depth, span.name, is_in_attachment) {
            (1, name, _) => name,
            (2, "modifiers", true) => ATTACHED,
            _ => continue,
        };
        let begins = |piece: &&Piece| {
            piece.list == list && piece.items.start == span.index.unwrap_or(0) as usize
        };
        headed.extend(pieces.iter().find(begins).and_then(|it| Some((index, it.said.as_ref()?))));
    }
    for (index, said) in headed {
        match said {
            Said { keyword: Some(keyword), .. } => {
                spans.describe(index, |it| it.say(keyword.uncapitalized()))
            }
            Said { ability: Some(ability), .. } => {
                spans.describe(index, |it| ability.write_to(it.symbol()))
            }
            Said { .. } => {}
        }
    }
}

/// The bit that the type mask of every permanent has.
pub(super) const PERMANENT: u16 = 2;
const ATTACHMENT: &str = "attachment";
const ATTACHED: &str = "attachment.modifiers";

struct Reader<'a> {
    printer: Printer<'a, Tables>,
    host: Host,
    /// The abilities that those read so far grant, numbered from 1.
    granted: Vec<Ability>,
}

impl<'a> Reader<'a> {
    fn new(record: &CardRecord, tables: &'a Tables) -> Self {
        let host = Host { is_spell: record.idcard.0 & PERMANENT == 0, attached: None };
        Self {
            printer: Printer::new(tables).without(&["debug", "picture"]),
            host,
            granted: Vec::new(),
        }
    }

    fn value<T: Tree<Tables, Args = ()>>(&mut self, tree: &T) -> Value {
        tree.print(&mut self.printer, ()).into()
    }

    /// The pieces of `record`, with those of these of its `properties` that are sentences.
    fn pieces(&mut self, record: &CardRecord, properties: &[Property]) -> Vec<Piece> {
        let mut pieces = Vec::new();
        if let Some(attachment) = &record.attachment.0 {
            let tests =
                [&attachment.valid_target, &attachment.valid_attachment].map(|it| self.value(it));
            let tests = Value::call(ATTACHMENT, tests);
            let meaning = meaning("ATTACHMENT", &tests, &self.host);
            self.host.attached = meaning.as_ref().map(attached);
            pieces.push(Piece {
                list: ATTACHMENT,
                items: 0..1,
                said: meaning.and_then(|it| self.said(it)),
            });
            self.modifiers(ATTACHED, &attachment.modifiers, "attached", &mut pieces);
        }
        for (index, property) in properties.iter().enumerate() {
            let property = Value::call("property", [self.value(property)]);
            if let said @ Some(_) = self.read("PROPERTY", &property) {
                pieces.push(Piece { list: "properties", items: index..index + 1, said });
            }
        }
        self.modifiers("modifiers", &record.modifiers, "own", &mut pieces);
        for (index, ability) in record.abilities.iter().enumerate() {
            let ability = self.value(ability);
            let said = self.read("ABILITY", &ability);
            pieces.push(Piece { list: "abilities", items: index..index + 1, said });
        }
        pieces
    }

    /// Neighbours that change the same card under the same condition are one ability, and are
    /// matched as a call of `group`.
    fn modifiers(
        &mut self,
        list: &'static str,
        modifiers: &[Node<Modifier>],
        group: &str,
        pieces: &mut Vec<Piece>,
    ) {
        let values: Vec<_> = modifiers.iter().map(|modifier| self.value(modifier)).collect();
        let stands_alone =
            |it: &Value| it.is("static-modifier") || it.is("additional-cost-modifier");
        let belong_together = |one: &Value, next: &Value| {
            let are_alike = ["condition", "object"].iter().all(|it| one.get(it) == next.get(it));
            are_alike
                && !stands_alone(one)
                && !stands_alone(next)
                && !next.get("name").word.starts_with("ability ")
        };
        let mut start = 0;
        for chunk in values.chunk_by(belong_together) {
            let said = match &chunk[0] {
                one if one.is("object-modifier") => Value::call(
                    "counters",
                    [
                        Value::word(group),
                        Value::number(chunk.len()),
                        one.get("object").clone().named(""),
                    ],
                ),
                _ => Value::call(group, [Value::list(chunk.to_vec())]),
            };
            pieces.push(Piece {
                list,
                items: start..start + chunk.len(),
                said: self.read("MODIFIER", &said),
            });
            start += chunk.len();
        }
    }

    fn read(&mut self, section: &str, nodes: &Value) -> Option<Said> {
        let meaning = meaning(section, nodes, &self.host)?;
        self.said(meaning)
    }

    fn said(&mut self, mut meaning: Value) -> Option<Said> {
        let keyword = meaning.is("keyword").then(|| Keyword::new(&meaning.part(0).word));
        if keyword.is_some() {
            return Some(Said { keyword, ability: to_ability(meaning.part(1)) })
                .filter(|said| said.ability.is_some() || meaning.parts.len() == 1);
        } else if !meaning.is("ability") {
            return Some(Said::default());
        }
        let mut granted = Vec::new();
        meaning.replace_operands("gain-ability", &mut |node| {
            let mut ability = to_ability(&self::meaning("ABILITY", node, &Host::default())?)?;
            ability.provisos.site.replace(Site::Granted).is_none().then_some(())?;
            granted.push(ability);
            Some(Value::number(self.granted.len() + granted.len()))
        })?;
        let ability = to_ability(&meaning)?;
        self.granted.append(&mut granted);
        Some(Said { ability: Some(ability), keyword })
    }
}

/// What `enchanted` or `equipped` names, on a card with this meaning of its attachment.
pub(super) fn attached(attachment: &Value) -> Value {
    let filter = attachment.part(2).part(0).part(0).part(0);
    let (word, noun) = match filter.parts.iter().rfind(|word| word.is("type")) {
        _ if attachment.is("equipment") => ("equipped", creature()),
        noun => ("enchanted", noun.cloned().unwrap_or_else(|| Value::word("permanent"))),
    };
    Value::call(word, [Value::call("words", [noun])])
}

/// The first meaning that a row of `section` gives `nodes`, with its actions read.
fn meaning(section: &str, nodes: &Value, host: &Host) -> Option<Value> {
    let names = Names::new(host, &ABSENT);
    let reader = Translator { direction: Direction::Read, names: &names };
    reader.each(section, nodes).find_map(|mut values| {
        let mut meaning = values.pop()?;
        let unread = if meaning.is("keyword") { meaning.parts.last_mut()? } else { &mut meaning };
        if unread.is("steps") {
            *unread = read_steps(unread, host)?;
        }
        Some(meaning)
    })
}

/// The names in an ability with this event and zone.
pub(super) fn names<'a>(host: &'a Host, event: &'a Value, zone: &Value) -> Names<'a> {
    let names = Names::new(host, event);
    if zone.is(USUAL) { names } else { Names { this: Class::Yours, ..names } }
}

/// The ability for `steps(EVENT, [LIMIT...], [NODE...], [NODE...], ZONE)`.
fn read_steps(steps: &Value, host: &Host) -> Option<Value> {
    let [event, limits, cost, effects, zone] = &steps.parts[..] else { return None };
    let (is_spell, mut steps) = (event.is("spell"), Steps::new(names(host, event, zone)));
    let (mut costs, mut effects) = if is_spell || event.is("activated") {
        steps.is_cost = true;
        let costs = steps.run(&cost.parts)?.concat();
        steps.is_cost = false;
        (costs, steps.run(&effects.parts)?.concat())
    } else if cost.parts.is_empty() {
        (Vec::new(), steps.run(&effects.parts)?.concat())
    } else {
        // A trigger's cost is only the part of its effect that is carried out first.
        (Vec::new(), steps.run(&[&cost.parts[..], &effects.parts].concat())?.concat())
    };
    effects.pop_if(|last| last.is("end"));
    effects.dedup_by(|next, last| add_changes(last, next).is_some());
    let is_offered = |last: &Value| last.is("may") || last.is("unless");
    if [&ABSENT]
        .into_iter()
        .chain(&effects)
        .zip(&effects)
        .any(|(last, next)| next.is("pay-mana") && !is_offered(last))
    {
        return None;
    }
    let has = |test: &dyn Fn(&Value) -> bool| costs.iter().chain(&effects).any(|it| it.any(test));
    let is_x_unpaid = has(&|it| it.is("X") || it.is("-X") || it.is("X-targets"))
        && !has(&|it| it.word.contains("{X}"));
    let lacks_amount = has(&|it| it.is("that-much")) && !event.word.contains("damage");
    if is_x_unpaid
        || lacks_amount
        || effects.is_empty()
        || !steps.is_finished()
        || (is_spell && !host.is_spell)
    {
        return None;
    }
    // A spell's X is part of the card's own cost.
    costs.retain(|cost| !is_spell || !cost.part(0).word.starts_with("{X}"));
    costs.dedup_by(|next, last| add_to_x(last, next).is_some());
    costs.extend_from_slice(&limits.parts);
    costs.sort_by_cached_key(rank);
    Some(Value::call(
        "ability",
        [event.clone(), Value::list(costs), Value::list(effects), zone.clone()],
    ))
}

/// Adds the mana of `next` to `last`, if that pays only X.
fn add_to_x(last: &mut Value, next: &Value) -> Option<()> {
    (last.is("pay-mana") && next.is("pay-mana") && last.part(0).word == "{X}").then_some(())?;
    *last.parts.first_mut()? = Value::text(format!("{{X}}{}", next.part(0).word));
    Some(())
}

/// Adds the changes of `next` to `last`, if both change the same cards for the same time.
fn add_changes(last: &mut Value, next: &Value) -> Option<()> {
    let (subject, again) = (last.part(0), next.part(0));
    let is_named = ["this", "enchanted", "equipped"].contains(&&*subject.word);
    let is_same = if is_named { again == subject } else { again.is("it") || again.is("them") };
    (last.is("select") && next.is("select") && last.part(1) == next.part(1) && is_same)
        .then_some(())?;
    let changes = &mut last.parts.last_mut()?.parts;
    changes.extend_from_slice(&next.part(2).parts);
    changes.sort_by_cached_key(rank);
    Some(())
}
