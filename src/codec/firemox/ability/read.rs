//! From a record's trees to abilities.

use std::ops::Range;

use super::alternatives::{join, remove_entwined};
use super::holes::Class;
use super::model::{USUAL, to_ability};
use super::names::{CREATURE, Host, Names};
use super::steps::Steps;
use super::table::{Direction, Section, rank};
use super::terms::{has, mentions, plain, replace_grants};
use super::translator::Translator;
use super::trigger::Restricted;
use crate::card::{Abilities, Ability, Keyword, Site, TypeMask};
use crate::codec::firemox::check::broken;
use crate::codec::firemox::layout::{CardRecord, Modifier, Property, Tables};
use crate::wire::node::{Arena, Node, Printer, Term, Tree};
use crate::wire::{Shape, Spans};

/// Some neighbours in one list of a record, and what they say together.
struct Piece {
    list: &'static str,
    items: Range<usize>,
    /// `None` if they are unread.
    decoded: Option<DecodedAbility>,
}

#[derive(Default)]
struct DecodedAbility {
    ability: Option<Ability>,
    /// A keyword that the nodes carry out.
    keyword: Option<Keyword>,
    /// What the card does when these nodes cast it, if they say something else too.
    spell: Option<Ability>,
    /// Whether they are a further way to cast it, beside one that says `spell`.
    is_other_cast: bool,
}

/// What can be read of `record`.
pub(crate) fn read(record: &CardRecord, tables: &Tables) -> Abilities {
    let arena = Arena::new();
    let (mut abilities, mut reader) = (Abilities::default(), Reader::new(record, tables, &arena));
    let pieces = reader.pieces(record, &record.properties);
    let mut all = Vec::new();
    for decoded in pieces.iter().filter_map(|it| it.decoded.as_ref()).filter(|it| !it.is_other_cast)
    {
        all.extend(decoded.spell.clone());
        // A change of the cost stands in the tree of each mode.
        all.extend(
            decoded.ability.clone().filter(|it| decoded.spell.is_none() || !all.contains(it)),
        );
    }
    let usual = Abilities { read: reader.granted.clone(), ..Abilities::default() };
    let meanings =
        Vec::from_iter(all.iter().filter(|it| it.is_spell()).map(|it| usual.meaning(it)));
    for Piece { list, items, decoded } in pieces {
        let is_same_spell = |spell: &Ability| meanings.contains(&usual.meaning(spell));
        match decoded.filter(|decoded| decoded.spell.as_ref().is_none_or(is_same_spell)) {
            Some(DecodedAbility { ability, keyword, is_other_cast, .. }) => {
                let keyword = keyword.or_else(|| ability.as_ref()?.keyword());
                abilities.keywords.extend(keyword.filter(|it| !abilities.keywords.contains(it)));
                all.extend(ability.filter(|it| is_other_cast && !all.contains(it)));
            }
            None if list == ATTACHMENT => abilities.unread.push(list.to_owned()),
            None => abilities.unread.extend(items.map(|index| format!("{list}[{index}]"))),
        }
    }
    let (keywords, mut plain): (Vec<_>, Vec<_>) =
        all.into_iter().partition(|it| it.keyword().is_some());
    if abilities.unread.is_empty() && remove_entwined(&mut plain) {
        abilities.keywords.push(Keyword::new("Entwine"));
    }
    // Modes that are read would pass for all that there are.
    let is_partial_spell = reader.host.is_spell && !abilities.unread.is_empty();
    abilities.read = if is_partial_spell { plain } else { join(plain) };
    let listed = abilities.read.len();
    abilities.read.iter_mut().for_each(|it| it.renumber_grants(&mut |number| listed + number));
    abilities.read.extend(reader.granted.into_iter().chain(keywords));
    abilities
}

/// Heads the span of each node that begins an ability with its sentence. `spans` are the record's.
pub(crate) fn add_sentences(record: &CardRecord, tables: &Tables, spans: &mut Spans) {
    let arena = Arena::new();
    let mut reader = Reader::new(record, tables, &arena);
    let pieces = reader.pieces(record, &[]);
    let (mut headed, mut is_in_attachment) = (Vec::new(), false);
    let all = spans.iter().enumerate();
    for (index, span) in all.filter(|(_, span)| span.depth <= 2 && span.shape == Shape::Group) {
        is_in_attachment |= span.depth == 1 && span.name == ATTACHMENT;
        let list = match (span.depth, span.name, is_in_attachment) {
            (1, name, _) => name,
            (2, "modifiers", true) => ATTACHED,
            _ => continue,
        };
        let begins = |piece: &&Piece| {
            piece.list == list && piece.items.start == span.index.unwrap_or(0) as usize
        };
        headed
            .extend(pieces.iter().find(begins).and_then(|it| Some((index, it.decoded.as_ref()?))));
    }
    for (index, decoded) in headed {
        match decoded {
            DecodedAbility { keyword: Some(keyword), .. } => {
                spans.describe(index, |it| it.say(keyword.uncapitalized()))
            }
            DecodedAbility { ability: Some(ability), .. } => {
                spans.describe(index, |it| ability.write_to(it.symbol()))
            }
            DecodedAbility { .. } => {}
        }
    }
}

const ATTACHMENT: &str = "attachment";
const ATTACHED: &str = "attachment.modifiers";

struct Reader<'a> {
    printer: Printer<'a, Tables>,
    host: Host<'a>,
    /// The abilities that those read so far grant, numbered from 1.
    granted: Vec<Ability>,
}

impl<'a> Reader<'a> {
    fn new(record: &CardRecord, tables: &'a Tables, arena: &'a Arena) -> Self {
        let is_spell = !TypeMask(record.idcard.0).has(TypeMask::PERMANENT);
        let host = Host { is_spell, attached: None };
        Self {
            printer: Printer::new(tables, arena).without(&["debug", "picture"]),
            host,
            granted: Vec::new(),
        }
    }

    fn term<T: Tree<Tables, Args = ()>>(&mut self, tree: &T) -> Term<'a> {
        plain(&tree.print(&mut self.printer, ()), self.printer.arena)
    }

    /// The pieces of `record`, with those of these of its `properties` that are sentences.
    fn pieces(&mut self, record: &CardRecord, properties: &[Property]) -> Vec<Piece> {
        let (arena, mut pieces) = (self.printer.arena, Vec::new());
        if let Some(attachment) = &record.attachment.0 {
            let tests =
                [&attachment.valid_target, &attachment.valid_attachment].map(|it| self.term(it));
            let tests = arena.call(ATTACHMENT, &tests);
            let meaning = meaning("ATTACHMENT", &tests, self.host, arena);
            self.host.attached = meaning.map(|it| attached(&it, arena));
            pieces.push(Piece {
                list: ATTACHMENT,
                items: 0..1,
                decoded: meaning.and_then(|it| self.decode(it)),
            });
            self.modifiers(ATTACHED, &attachment.modifiers, "attached", &mut pieces);
        }
        for (index, property) in properties.iter().enumerate() {
            let property = arena.call("property", &[self.term(property)]);
            if let decoded @ Some(_) = self.read("PROPERTY", &property) {
                pieces.push(Piece { list: "properties", items: index..index + 1, decoded });
            }
        }
        self.modifiers("modifiers", &record.modifiers, "own", &mut pieces);
        let abilities = Vec::from_iter(record.abilities.iter().map(|it| self.term(it)));
        let mut start = 0;
        while start < abilities.len() {
            let (length, decoded) = match broken(&record.abilities[start]) {
                Some(_) => (1, None),
                None => self.abilities(&abilities[start..]),
            };
            pieces.push(Piece { list: "abilities", items: start..start + length, decoded });
            start += length;
        }
        pieces
    }

    /// What the first of `abilities` say, and how many those are. A keyword may take several.
    fn abilities(&mut self, abilities: &[Term<'a>]) -> (usize, Option<DecodedAbility>) {
        let names = Names::new(self.printer.arena, self.host, &Term::ABSENT);
        let reader = Translator { direction: Direction::Read, names: &names };
        let mut rows =
            Section::named("KEYWORD_ABILITY").rows_for(Direction::Read, &abilities[0]).iter();
        if let Some((length, meaning)) =
            rows.find_map(|row| Some((row.nodes.len(), *reader.front(row, abilities)?.last()?)))
        {
            return (length, self.decode(meaning));
        }
        let decoded = (self.read("OTHER_CAST", &abilities[0]))
            .map(|decoded| DecodedAbility { is_other_cast: true, ..decoded })
            .or_else(|| self.read("ONLY_CAST", &abilities[0]))
            .or_else(|| self.read("ABILITY", &abilities[0]));
        (1, decoded)
    }

    /// Neighbours that change the same card under the same condition are one ability, and are
    /// matched as a call of `group`.
    fn modifiers(
        &mut self,
        list: &'static str,
        modifiers: &[Node<Modifier>],
        group: &'static str,
        pieces: &mut Vec<Piece>,
    ) {
        let terms: Vec<_> = modifiers.iter().map(|modifier| self.term(modifier)).collect();
        let stands_alone =
            |it: &Term| it.is("static-modifier") || it.is("additional-cost-modifier");
        let belong_together = |one: &Term, next: &Term| {
            let are_alike = ["condition", "object"].iter().all(|it| one.get(it) == next.get(it));
            are_alike
                && !stands_alone(one)
                && !stands_alone(next)
                && !next.get("name").word.starts_with("ability ")
        };
        let mut start = 0;
        for chunk in terms.chunk_by(belong_together) {
            let (arena, object) = (self.printer.arena, chunk[0].get("object").named(""));
            let nodes = match chunk[0].is("object-modifier") {
                true => {
                    arena.call("counters", &[Term::word(group), arena.number(chunk.len()), object])
                }
                false => arena.call(group, &[arena.list(chunk)]),
            };
            pieces.push(Piece {
                list,
                items: start..start + chunk.len(),
                decoded: self.read("MODIFIER", &nodes),
            });
            start += chunk.len();
        }
    }

    fn read(&mut self, section: &str, nodes: &Term<'a>) -> Option<DecodedAbility> {
        let meaning = meaning(section, nodes, self.host, self.printer.arena)?;
        self.decode(meaning)
    }

    fn decode(&mut self, meaning: Term<'a>) -> Option<DecodedAbility> {
        match meaning.word {
            "keyword" => Some(DecodedAbility {
                keyword: Some(Keyword::new(meaning.part(0).word)),
                ..DecodedAbility::default()
            }),
            "ability" => Some(DecodedAbility {
                ability: Some(self.ability(meaning)?),
                ..DecodedAbility::default()
            }),
            "cast" if is_idle(meaning.part(1)) => self.decode(*meaning.part(0)),
            "cast" => Some(DecodedAbility {
                spell: Some(self.ability(*meaning.part(1))?),
                ..self.decode(*meaning.part(0))?
            }),
            _ => Some(DecodedAbility::default()),
        }
    }

    /// The ability that `meaning` is. Notes those that it grants, each once.
    fn ability(&mut self, meaning: Term<'a>) -> Option<Ability> {
        let (arena, mut granted) = (self.printer.arena, self.granted.clone());
        let meaning = replace_grants(meaning, arena, &mut |node| {
            let meaning = self::meaning("ABILITY", node, Host::default(), arena)?;
            let mut ability =
                to_ability(&meaning, arena).filter(|it| it.provisos.site.is_none())?;
            ability.provisos.site = Some(Site::Granted);
            if !granted.contains(&ability) {
                granted.push(ability.clone());
            }
            Some(arena.number(1 + granted.iter().position(|it| *it == ability)?))
        })?;
        let ability = to_ability(&meaning, arena)?;
        self.granted = granted;
        Some(ability)
    }
}

/// Whether `ability` neither costs nor does anything, as the usual casting of a permanent.
fn is_idle(ability: &Term) -> bool {
    ability.part(1).parts.is_empty() && ability.part(2).parts.is_empty()
}

/// What `enchanted` or `equipped` names, on a card with this meaning of its attachment.
pub(super) fn attached<'t>(attachment: &Term<'t>, arena: &'t Arena) -> &'t Term<'t> {
    let filter = attachment.part(2).part(0).part(0).part(0);
    let (word, noun) = match filter.parts.iter().rfind(|word| word.is("type")) {
        _ if attachment.is("equipment") => ("equipped", CREATURE),
        noun => ("enchanted", noun.copied().unwrap_or(Term::word("permanent"))),
    };
    &arena.terms(&[arena.call(word, &[arena.call("words", &[noun])])])[0]
}

/// The first meaning that a row of `section` gives `nodes`, with its actions read.
fn meaning<'t>(
    section: &str,
    nodes: &Term<'t>,
    host: Host<'t>,
    arena: &'t Arena,
) -> Option<Term<'t>> {
    let names = Names::new(arena, host, &Term::ABSENT);
    let reader = Translator { direction: Direction::Read, names: &names };
    let meaning = |terms: &[Term<'t>]| match terms.last()? {
        steps if steps.is("steps") => read_steps(steps, host, arena).filter(|it| !is_idle(it)),
        cast if cast.is("cast") => {
            Some(arena.call("cast", &[*cast.part(0), read_steps(cast.part(1), host, arena)?]))
        }
        meaning => Some(*meaning),
    };
    let Some(Restricted { node, condition, is_in_graveyard }) = Restricted::split(nodes, arena)
    else {
        return reader.each(Section::named(section), nodes).find_map(meaning);
    };
    reader.each(Section::named(section), &node).find_map(|terms| {
        let [event, limits, cost, effects, usual] = terms.last().filter(|it| it.is("steps"))?.parts
        else {
            return None;
        };
        let zone = if is_in_graveyard { Term::word("graveyard") } else { *usual };
        let names = self::names(arena, host, event, &zone);
        let mut limits = limits.parts.to_vec();
        if let Some(test) = &condition {
            let fact =
                Translator { direction: Direction::Read, names: &names }.one("FACT", test)?;
            limits.push(arena.call("if", &[fact]));
        }
        meaning(&[arena.call("steps", &[*event, arena.list(&limits), *cost, *effects, zone])])
    })
}

/// The names in an ability with this event and zone.
pub(super) fn names<'t>(
    arena: &'t Arena,
    host: Host<'t>,
    event: &'t Term<'t>,
    zone: &Term,
) -> Names<'t> {
    let names = Names::new(arena, host, event);
    if zone.is(USUAL) { names } else { Names { this: Class::Yours, ..names } }
}

/// The ability for `steps(EVENT, [LIMIT...], [NODE...], [NODE...], ZONE)`.
fn read_steps<'t>(steps: &Term<'t>, host: Host<'t>, arena: &'t Arena) -> Option<Term<'t>> {
    let [event, limits, cost, effects, zone] = steps.parts else { return None };
    let (is_spell, mut steps) = (event.is("spell"), Steps::new(names(arena, host, event, zone)));
    let (effects, ended) = match is_spell {
        true => without_ending(effects.parts, steps.reader())?,
        false => (effects.parts, ""),
    };
    let (mut costs, mut effects) = if is_spell || event.is("activated") {
        steps.is_cost = true;
        let costs = steps.run(cost.parts)?.concat();
        steps.is_cost = false;
        (costs, steps.run(effects)?.concat())
    } else {
        // A trigger's cost is only the part of its effect that is carried out first.
        (Vec::new(), steps.run(&[cost.parts, effects].concat())?.concat())
    };
    effects.pop_if(|last| last.is("end"));
    let effects = join_changes(&effects, arena);
    let is_offered = |last: &Term| last.is("may") || last.is("unless");
    let mut pairs = [&Term::ABSENT].into_iter().chain(effects).zip(effects);
    let pays_unasked = pairs.any(|(last, next)| next.is("pay-mana") && !is_offered(last));
    let says = |test: fn(&Term) -> bool| has(&costs, test) || has(effects, test);
    let is_x_unpaid = says(|it| it.is("X") || it.is("-X") || it.is("X-targets"))
        && !says(|it| it.word.contains("{X}") || it.is("where-X-is"));
    let has_amount = event.word.contains("damage") || event.is("gains-life");
    let is_permanent_spell = is_spell && !host.is_spell;
    if pays_unasked
        || is_x_unpaid
        || (mentions(effects, &["that-much"]) && !has_amount)
        || effects.is_empty() != is_permanent_spell
        || !steps.is_finished()
        || (is_spell && ended != ending(host, effects))
    {
        return None;
    }
    // A spell's X is part of the card's own cost.
    costs.retain(|cost| !is_spell || !cost.part(0).word.starts_with("{X}"));
    costs.dedup_by(|next, last| add_to_x(last, next, arena).is_some());
    costs.extend_from_slice(limits.parts);
    costs.sort_by_key(rank);
    Some(arena.call("ability", &[*event, arena.list(&costs), Term::list(effects), *zone]))
}

/// The row of the section `ending` for a card that is cast with these `effects`.
pub(super) fn ending(host: Host, effects: &[Term]) -> &'static str {
    let moves_this =
        |it: &Term| matches!(it.word, "exile" | "move" | "shuffle-into") && it.part(0).is("this");
    match host.is_spell {
        true if effects.iter().any(moves_this) => "spell-that-moves-itself",
        true => "spell",
        false => "permanent",
    }
}

/// The effects of a card that is cast, and the row of the section `ending` that follows them.
fn without_ending<'t>(
    nodes: &'t [Term<'t>],
    reader: Translator<'_, 't>,
) -> Option<(&'t [Term<'t>], &'t str)> {
    Section::named("ENDING").all.iter().find_map(|row| {
        let (effects, ending) = nodes.split_at(nodes.len().checked_sub(row.nodes.len())?);
        Some((effects, reader.front(row, ending)?.first()?.word))
    })
}

/// Adds the mana of `next` to `last`, if that pays only X.
fn add_to_x<'t>(last: &mut Term<'t>, next: &Term, arena: &'t Arena) -> Option<()> {
    if !last.is("pay-mana") || !next.is("pay-mana") || last.part(0).word != "{X}" {
        return None;
    }
    *last =
        arena.call("pay-mana", &[Term::text(arena.str(&format!("{{X}}{}", next.part(0).word)))]);
    Some(())
}

/// Makes one selection of neighbours that change the same cards for the same time.
fn join_changes<'t>(mut effects: &[Term<'t>], arena: &'t Arena) -> &'t [Term<'t>] {
    let mut joined = arena.vec(effects.len());
    while let [first, others @ ..] = effects {
        let (subject, duration) = (first.part(0), first.part(1));
        let goes_on = |next: &&Term| {
            let (is_named, again) =
                (matches!(subject.word, "this" | "enchanted" | "equipped"), next.part(0));
            let is_same =
                if is_named { again == subject } else { again.is("it") || again.is("them") };
            first.is("select") && next.is("select") && next.part(1) == duration && is_same
        };
        let run;
        (run, effects) = effects.split_at(1 + others.iter().take_while(goes_on).count());
        joined.push(if run.len() == 1 {
            *first
        } else {
            let mut changes = Vec::from_iter(run.iter().flat_map(|it| it.part(2).parts).copied());
            changes.sort_by_key(rank);
            arena.call("select", &[*subject, *duration, arena.list(&changes)])
        });
    }
    joined.into_bump_slice()
}
