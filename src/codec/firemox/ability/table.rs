//! The rows of `formats/firemox/abilities.toml`, whose comments give their notation.

use std::sync::LazyLock;

use foldhash::HashMap;

use super::value::{Shape, Value};
use crate::wire::node::{Form, Term};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Direction {
    /// From nodes to the model.
    Read,
    Write,
}

/// Parts of an ability, and nodes that say the same.
pub(super) struct Row {
    pub(super) model: Vec<Value>,
    pub(super) nodes: Vec<Value>,
}

impl Row {
    /// The side that is matched, and the side that is made.
    pub(super) fn sides(&self, direction: Direction) -> [&[Value]; 2] {
        match direction {
            Direction::Read => [&self.nodes, &self.model],
            Direction::Write => [&self.model, &self.nodes],
        }
    }
}

#[derive(Default)]
struct Table {
    /// Under their names in capitals, as holes have them.
    sections: HashMap<String, Vec<Row>>,
    ranks: HashMap<String, usize>,
}

static TABLE: LazyLock<Table> = LazyLock::new(|| {
    load(include_str!("../../../../formats/firemox/abilities.toml")).unwrap_or_default()
});

pub(super) fn rows(section: &str) -> &'static [Row] {
    TABLE.sections.get(section).map_or(&[], Vec::as_slice)
}

/// The rows of one section: all, and those that are worth trying on a node, by its first word.
#[derive(Default)]
pub(super) struct Section {
    all: Vec<&'static Row>,
    by_word: HashMap<&'static str, Vec<&'static Row>>,
    for_any_word: Vec<&'static Row>,
}

impl Section {
    fn new(rows: &'static [Row]) -> Self {
        // A row may begin with either of two nodes: they are unordered, or the first clears the list.
        let starts = |row: &'static Row| row.nodes.iter().take(2);
        let fitting = |word: Option<&str>| {
            let fits =
                |it: &Value| it.shape == Shape::Hole || it.is("and") || word == Some(&*it.word);
            Vec::from_iter(rows.iter().filter(|row| starts(row).any(fits)))
        };
        let mut by_word = HashMap::default();
        for start in rows.iter().flat_map(starts) {
            by_word.entry(&*start.word).or_insert_with(|| fitting(Some(&start.word)));
        }
        Self { all: rows.iter().collect(), by_word, for_any_word: fitting(None) }
    }

    pub(super) fn named(name: &str) -> Option<&'static Self> {
        static INDEX: LazyLock<HashMap<&str, Section>> = LazyLock::new(|| {
            TABLE.sections.iter().map(|(name, rows)| (&**name, Section::new(rows))).collect()
        });
        INDEX.get(name)
    }

    /// The rows that may match values which begin with `first`, in order.
    pub(super) fn rows_for(&self, direction: Direction, first: &Value) -> &[&'static Row] {
        match direction {
            Direction::Read => self.by_word.get(&*first.word).unwrap_or(&self.for_any_word),
            Direction::Write => &self.all,
        }
    }
}

pub(super) fn rows_for(
    section: &str,
    direction: Direction,
    first: &Value,
) -> impl Iterator<Item = &'static Row> + use<> {
    Section::named(section)
        .map_or(&[][..], |section| section.rows_for(direction, first))
        .iter()
        .copied()
}

/// Where a word of a filter, or a cost, stands among the others on a printed card.
pub(super) fn rank(value: &Value) -> usize {
    let first = if value.is("or") { value.part(0) } else { value };
    let rank = |word: &str| TABLE.ranks.get(word).copied();
    rank(&first.word).or_else(|| rank("...")).unwrap_or(0)
}

fn load(text: &str) -> Option<Table> {
    let (mut file, mut table) = (text.parse::<toml::Table>().ok()?, Table::default());
    for (rank, words) in file.remove("order")?.as_array()?.iter().enumerate() {
        table.ranks.extend(words.as_str()?.split(' ').map(|word| (word.to_owned(), rank)));
    }
    let mut shorthands = HashMap::default();
    for (name, text) in file.remove("shorthands")?.as_table()? {
        shorthands.insert(name.clone(), patterns(text.as_str()?, &shorthands)?);
    }
    for (name, section) in &file {
        let rows = table.sections.entry(name.to_uppercase()).or_default();
        for (model, spellings) in section.as_table()? {
            for nodes in spellings.as_array().map_or(std::slice::from_ref(spellings), Vec::as_slice)
            {
                let [model, nodes] = [model, nodes.as_str()?].map(|it| patterns(it, &shorthands));
                rows.push(Row { model: model?, nodes: nodes? });
            }
        }
    }
    Some(table)
}

fn patterns(text: &str, shorthands: &HashMap<String, Vec<Value>>) -> Option<Vec<Value>> {
    let mut list = Value::from(Term::read(text, Form::List(Vec::new())).ok()?);
    expand(&mut list, shorthands);
    Some(list.parts)
}

/// Marks the holes inside `pattern`, and replaces its shorthands.
fn expand(pattern: &mut Value, shorthands: &HashMap<String, Vec<Value>>) {
    for mut part in std::mem::take(&mut pattern.parts) {
        expand(&mut part, shorthands);
        let is_hole = part.word.bytes().take_while(u8::is_ascii_uppercase).count() > 1;
        match shorthands.get(&*part.word) {
            _ if part.shape == Shape::Text => {}
            Some(values) => {
                pattern.parts.extend(values.iter().map(|value| value.clone().named(&part.field)));
                continue;
            }
            None if is_hole && part.word.ends_with("...") => part.shape = Shape::Splice,
            None if is_hole => part.shape = Shape::Hole,
            None if part.is("absent") => part = Value::default().named(&part.field),
            None => {}
        }
        pattern.parts.push(part);
    }
}

/// The section or the kind of leaf that a hole stands for: `AMOUNT` for `AMOUNT2`.
pub(super) fn kind_of(hole: &Value) -> &str {
    hole.word.trim_end_matches(|last: char| last == '.' || last.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_loads_and_each_section_is_used() {
        let entered = "ABILITY ATTACHMENT PROPERTY MODIFIER PAYMENT ROUTINE ACTION VERB";
        assert!(entered.split(' ').all(|section| !rows(section).is_empty()));
        let patterns = || TABLE.sections.values().flatten().flat_map(|row| &row.model);
        let nodes = || TABLE.sections.values().flatten().flat_map(|row| &row.nodes);
        for name in TABLE.sections.keys().filter(|name| !entered.contains(*name)) {
            let mut all = patterns().chain(nodes());
            assert!(all.any(|pattern| pattern.any(&|part| kind_of(part) == name)), "{name}");
        }
    }
}
