//! The rows of `formats/firemox/abilities.toml`, whose comments give their notation.

use std::sync::LazyLock;

use foldhash::HashMap;

use super::holes::Class;
use super::pattern::{Pattern, Role};
use super::terms::plain;
use crate::wire::node::{Arena, Form, Term};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Direction {
    /// From nodes to the model.
    Read,
    Write,
}

/// Parts of an ability, and nodes that say the same.
pub(super) struct Row {
    pub(super) model: Vec<Pattern>,
    pub(super) nodes: Vec<Pattern>,
    is_written: bool,
}

impl Row {
    /// The side that is matched, and the side that is made.
    pub(super) fn sides(&self, direction: Direction) -> [&[Pattern]; 2] {
        match direction {
            Direction::Read => [&self.nodes, &self.model],
            Direction::Write => [&self.model, &self.nodes],
        }
    }
}

#[derive(Default)]
struct PatternTable {
    /// In capitals, as holes have them.
    names: Vec<String>,
    sections: Vec<Section>,
    ranks: HashMap<String, usize>,
}

static TABLE: LazyLock<PatternTable> = LazyLock::new(|| {
    load(include_str!("../../../../formats/firemox/abilities.toml")).unwrap_or_default()
});

/// The rows of one section: all, those that are written, and those that are worth trying on a node,
/// by its first word.
#[derive(Default)]
pub(super) struct Section {
    pub(super) all: Vec<&'static Row>,
    pub(super) written: Vec<&'static Row>,
    by_word: HashMap<&'static str, Vec<&'static Row>>,
    for_any_word: Vec<&'static Row>,
}

impl Section {
    fn new(rows: &'static [Row]) -> Self {
        // A row may begin with either of two nodes: they are unordered, or the first clears the list.
        let starts = |row: &'static Row| row.nodes.iter().take(2);
        let fitting = |word: Option<&str>| {
            let fits = |it: &Pattern| {
                matches!(it.role, Role::Hole(_) | Role::And) || word == Some(it.word)
            };
            Vec::from_iter(rows.iter().filter(|row| starts(row).any(fits)))
        };
        let mut by_word = HashMap::default();
        for start in rows.iter().flat_map(starts) {
            by_word.entry(start.word).or_insert_with(|| fitting(Some(start.word)));
        }
        let written = rows.iter().filter(|row| row.is_written).collect();
        Self { all: rows.iter().collect(), written, by_word, for_any_word: fitting(None) }
    }

    /// The section with this name, or else an empty one.
    pub(super) fn named(name: &str) -> &'static Self {
        Self::at(TABLE.names.iter().position(|it| it == name).unwrap_or(usize::MAX))
    }

    #[inline]
    pub(super) fn at(index: usize) -> &'static Self {
        static EMPTY: LazyLock<Section> = LazyLock::new(Section::default);
        TABLE.sections.get(index).unwrap_or_else(|| &EMPTY)
    }

    /// Each class of entry with its section, in the order in which they are tried.
    pub(super) fn of_classes() -> &'static [(Class, &'static Self)] {
        static SECTIONS: LazyLock<[(Class, &Section); Class::ALL.len()]> =
            LazyLock::new(|| Class::ALL.map(|(class, name)| (class, Section::named(name))));
        &*SECTIONS
    }

    /// The rows that may match terms which begin with `first`, in order.
    pub(super) fn rows_for(&self, direction: Direction, first: &Term) -> &[&'static Row] {
        match direction {
            Direction::Read => self.by_word.get(first.word).unwrap_or(&self.for_any_word),
            Direction::Write => &self.written,
        }
    }
}

#[cfg(test)]
pub(super) fn section_names() -> &'static [String] {
    &TABLE.names
}

/// Where a word of a filter, or a cost, stands among the others on a printed card.
pub(super) fn rank(term: &Term) -> usize {
    let first = if term.is("or") { term.part(0) } else { term };
    let rank = |word: &str| TABLE.ranks.get(word).copied();
    rank(first.word).or_else(|| rank("...")).unwrap_or(0)
}

/// The key of the rows of a section that are never written.
const READ_ONLY: &str = "read-only";

type Shorthands<'t> = HashMap<&'t str, &'t [Term<'t>]>;

fn load(text: &str) -> Option<PatternTable> {
    let (mut file, mut table) = (text.parse::<toml::Table>().ok()?, PatternTable::default());
    for (rank, words) in file.remove("order")?.as_array()?.iter().enumerate() {
        table.ranks.extend(words.as_str()?.split(' ').map(|word| (word.to_owned(), rank)));
    }
    let (arena, listed, mut shorthands) =
        (Arena::new(), file.remove("shorthands")?, Shorthands::default());
    for (name, text) in listed.as_table()? {
        shorthands.insert(name, terms(text.as_str()?, &shorthands, &arena)?);
    }
    table.names.extend(file.keys().map(|name| name.to_uppercase()));
    let patterns = |text| {
        let terms = terms(text, &shorthands, &arena)?.iter();
        Some(Vec::from_iter(terms.map(|term| Pattern::new(term, &table.names))))
    };
    for section in file.values() {
        let mut rows = Vec::new();
        let played = section.as_table()?.iter().filter(|(key, _)| *key != READ_ONLY);
        let read_only =
            section.get(READ_ONLY).and_then(toml::Value::as_table).into_iter().flatten();
        let all = played.map(|row| (row, true)).chain(read_only.map(|row| (row, false)));
        for ((model, spellings), is_played) in all {
            let spellings =
                spellings.as_array().map_or(std::slice::from_ref(spellings), Vec::as_slice);
            for (index, nodes) in spellings.iter().enumerate() {
                let is_written = is_played && index == 0;
                rows.push(Row {
                    model: patterns(model)?,
                    nodes: patterns(nodes.as_str()?)?,
                    is_written,
                });
            }
        }
        table.sections.push(Section::new(rows.leak()));
    }
    Some(table)
}

fn terms<'t>(
    text: &'t str,
    shorthands: &Shorthands<'t>,
    arena: &'t Arena,
) -> Option<&'t [Term<'t>]> {
    let list = plain(&Term::read(text, Form::List, arena).ok()?, arena);
    Some(expand(list, shorthands, arena).parts)
}

/// `term` with its shorthands and each `absent` replaced.
fn expand<'t>(term: Term<'t>, shorthands: &Shorthands<'t>, arena: &'t Arena) -> Term<'t> {
    let mut parts = arena.vec(term.parts.len());
    for part in term.parts {
        match shorthands.get(part.word).filter(|_| part.form != Form::Text) {
            Some(terms) => parts.extend(terms.iter().map(|it| it.named(part.field))),
            None if part.is("absent") => parts.push(Term::ABSENT.named(part.field)),
            None => parts.push(expand(*part, shorthands, arena)),
        }
    }
    term.with_parts(parts.into_bump_slice())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::codec::firemox::ability::pattern::kind_of;

    #[test]
    fn the_table_loads_and_each_section_is_used() {
        let entered = "ABILITY OTHER_CAST ONLY_CAST ENDING KEYWORD_ABILITY ATTACHMENT PROPERTY \
                       MODIFIER PAYMENT ROUTINE ACTION VERB";
        assert!(entered.split(' ').all(|section| !Section::named(section).all.is_empty()));
        let rows = || TABLE.sections.iter().flat_map(|section| &section.all);
        for name in TABLE.names.iter().filter(|name| !entered.contains(*name)) {
            let mut all = rows().flat_map(|row| row.model.iter().chain(&row.nodes));
            assert!(all.any(|pattern| pattern.any(&|part| kind_of(part.word) == name)), "{name}");
        }
    }
}
