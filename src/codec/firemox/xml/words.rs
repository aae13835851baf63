//! The words of `formats/firemox/xml.toml`, and the names that a game's rules add.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use foldhash::HashMap;
use serde::Deserialize;
use smol_str::SmolStr;

use crate::codec::firemox::codes::{CODES, Listed, Table};

pub(super) static SPELLINGS: LazyLock<Spellings> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../../formats/firemox/xml.toml")).unwrap_or_default()
});

#[derive(Default, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) struct Spellings {
    pub(super) not_preemptable: Vec<SmolStr>,
    words: BTreeMap<Table, Listed>,
    /// For a name of `codes.toml`, the alias that the game's Magic rules have.
    pub(super) aliases: BTreeMap<Table, BTreeMap<SmolStr, SmolStr>>,
}

impl Spellings {
    /// The name of each kind of mana, in the order of a cost.
    pub(super) fn mana(&self) -> &[SmolStr] {
        match self.words.get(&Table::Mana) {
            Some(Listed::InOrder(names)) => names,
            _ => &[],
        }
    }
}

pub(super) type Codes = HashMap<SmolStr, i32>;

/// Every word that stands for a number in one game.
#[derive(Clone)]
pub(super) struct Vocabulary {
    /// In the order of [`Table`].
    tables: Vec<Codes>,
    pub(super) aliases: Codes,
}

impl Vocabulary {
    pub(super) fn new() -> Self {
        let tables = vec![Codes::default(); Table::Plain as usize + 1];
        let mut words = Self { tables, aliases: Codes::from_iter([("nocare".into(), 0xfffe)]) };
        let usual = CODES.codes.iter().filter(|(table, _)| !SPELLINGS.words.contains_key(table));
        for (&table, listed) in usual.chain(&SPELLINGS.words) {
            for (word, code) in listed.entries().into_iter().rev() {
                words.add(table, word, code);
                if table == Table::Subject {
                    words.add(Table::Register, word, code);
                }
            }
        }
        words
    }

    /// Adds a word, which hides an earlier one that is spelt the same.
    pub(super) fn add(&mut self, table: Table, word: &str, code: u16) {
        self.tables[table as usize].insert(word.into(), code.into());
    }

    pub(super) fn code(&self, table: Table, word: &str) -> Option<u16> {
        self.tables[table as usize].get(word).map(|&code| code as u16)
    }

    /// Each word of each table, with its number.
    pub(super) fn entries(&self) -> impl Iterator<Item = (Table, &SmolStr, u16)> {
        let tables = CODES.codes.keys().chain(SPELLINGS.words.keys());
        tables.flat_map(|&table| {
            self.tables[table as usize].iter().map(move |(word, &code)| (table, word, code as u16))
        })
    }

    pub(super) fn names(&self, table: Table) -> impl Iterator<Item = &str> {
        self.tables[table as usize].keys().map(SmolStr::as_str)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_java_enum_has_as_many_spellings_as_values() {
        assert_eq!(SPELLINGS.mana().len(), 26);
        for (table, listed) in SPELLINGS.words.iter().filter(|(table, _)| table.is_enum()) {
            assert_eq!(listed.entries().len(), CODES.codes[table].entries().len(), "{table:?}");
        }
    }
}
