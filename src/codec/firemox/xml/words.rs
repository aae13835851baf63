//! The words of `formats/firemox/xml.toml`, and the names that a game's rules add.

use std::collections::{BTreeMap, HashMap};
use std::sync::LazyLock;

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

/// Every word that stands for a number in one game.
pub(super) struct Words {
    tables: BTreeMap<Table, Vec<(SmolStr, u16)>>,
    pub(super) aliases: HashMap<SmolStr, i32>,
}

impl Words {
    pub(super) fn new() -> Self {
        let entries = |listed: &Listed| -> Vec<_> {
            listed.entries().into_iter().map(|(word, code)| (word.into(), code)).collect()
        };
        let all = CODES.codes.iter().chain(&SPELLINGS.words);
        let mut tables: BTreeMap<_, _> = all.map(|(&table, it)| (table, entries(it))).collect();
        let subjects = tables.get(&Table::Subject).cloned().unwrap_or_default();
        tables.entry(Table::Register).or_default().extend(subjects);
        Self { tables, aliases: HashMap::from([("nocare".into(), 0xfffe)]) }
    }

    /// Adds a word, which hides an earlier one that is spelt the same.
    pub(super) fn add(&mut self, table: Table, word: &str, code: u16) {
        self.tables.entry(table).or_default().insert(0, (word.into(), code));
    }

    pub(super) fn code(&self, table: Table, word: &str) -> Option<u16> {
        self.tables.get(&table)?.iter().find(|(known, _)| known == word).map(|&(_, code)| code)
    }

    pub(super) fn names(&self, table: Table) -> impl Iterator<Item = &str> {
        self.tables.get(&table).into_iter().flatten().map(|(word, _)| word.as_str())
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
