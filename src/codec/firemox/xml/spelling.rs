//! The word that one game's XML has for a number: the inverse of [`Vocabulary`].

use std::collections::BTreeMap;

use smol_str::SmolStr;

use super::words::{Codes, SPELLINGS, Vocabulary};
use crate::codec::firemox::codes::{Table, signed};
use crate::codec::firemox::layout::Tables;

/// The tables whose names a database holds, since its rules export those aliases.
const EXPORTED: [Table; 4] = [Table::Types, Table::Property, Table::Damage, Table::Phase];

pub(super) struct Spelling {
    pub(super) tables: Tables,
    pub(super) words: Vocabulary,
    by_code: BTreeMap<(Table, u16), SmolStr>,
}

impl Spelling {
    /// For a game whose database has `tables`, and whose XML defines `aliases`.
    pub(super) fn new(tables: &Tables, aliases: Codes) -> Self {
        let mut words = Vocabulary::new();
        words.aliases.extend(aliases);
        // These are the zones that the rules add.
        for (code, zone) in tables.entries(Table::Zone).filter(|(code, _)| (2..=8).contains(code)) {
            words.add(Table::Zone, zone, code);
        }
        let mut by_code = BTreeMap::new();
        for (table, word, code) in words.entries() {
            let chosen = by_code.entry((table, code)).or_insert_with(|| word.clone());
            if word > chosen {
                *chosen = word.clone();
            }
        }
        Self { tables: tables.clone(), words, by_code }
    }

    /// The aliases that a database shows its rules to have.
    pub(super) fn exported_aliases(tables: &Tables) -> Codes {
        let engine = Tables::new(tables.revision);
        let mut aliases = Codes::default();
        for table in EXPORTED {
            let added =
                tables.entries(table).filter(|(_, name)| engine.code(table, name).is_none());
            aliases.extend(added.map(|(code, name)| (name.into(), code.into())));
        }
        aliases
    }

    /// The aliases that every version of the game's Magic rules has, and no database holds.
    pub(super) fn magic_aliases(tables: &Tables) -> Codes {
        let mut aliases = Codes::default();
        for (&table, names) in &SPELLINGS.aliases {
            for (name, alias) in names {
                aliases.extend(tables.code(table, name).map(|code| (alias.clone(), code.into())));
            }
        }
        aliases
    }

    pub(super) fn has_word(&self, table: Table, code: u16) -> bool {
        self.by_code.contains_key(&(table, code))
    }

    /// The word of `table` for `code`. Without one it gives digits, which the compiler refuses.
    pub(super) fn word(&self, table: Table, code: u16) -> String {
        self.by_code.get(&(table, code)).map_or_else(|| code.to_string(), SmolStr::to_string)
    }

    /// A constant, by its alias if the game has one that means what `table` does.
    pub(super) fn number(&self, table: Table, code: u16) -> String {
        match (self.alias(table, code), signed(code)) {
            (Some(alias), _) => alias.to_owned(),
            (None, negative @ ..0) => negative.to_string(),
            (None, _) => code.to_string(),
        }
    }

    fn alias(&self, table: Table, code: u16) -> Option<&str> {
        let name = self.tables.name(table, code)?;
        // A register that may be a card's or a player's has two names, such as `toughness/life`.
        let name = name.split('/').next()?;
        let other = SPELLINGS.aliases.values().find_map(|names| names.get(name));
        // In an operand, the compiler takes these for a value of the game or a subject.
        let is_hidden = |word: &str| {
            word.starts_with(|it: char| it.is_ascii_digit() || it == '-' || it == '%')
                || self.words.code(Table::AbstractValue, word).is_some()
                || self.words.code(Table::Subject, word).is_some()
        };
        let mut candidates = other.map(SmolStr::as_str).into_iter().chain([name]);
        candidates.find(|it| self.words.aliases.get(*it) == Some(&code.into()) && !is_hidden(it))
    }

    /// The aliases whose bits make up a card's type mask, which cannot be written in digits.
    pub(super) fn types(&self, mask: u16) -> Vec<&str> {
        let aliases = self.words.aliases.iter();
        let mut fitting: Vec<_> = aliases
            .filter_map(|(name, &bits)| Some((name.as_str(), u16::try_from(bits).ok()?)))
            .filter(|&(_, bits)| bits & !mask == 0)
            .collect();
        // Types come first. Some of the game's cards have a subtype among theirs, by mistake.
        let rank = |name| EXPORTED.iter().position(|&it| self.tables.code(it, name).is_some());
        fitting.sort_by_key(|&(name, bits)| {
            (rank(name).unwrap_or(EXPORTED.len()), bits.count_zeros(), bits, name)
        });
        let (mut names, mut left) = (Vec::new(), mask);
        for (name, bits) in fitting {
            if bits & left != 0 {
                names.push(name);
                left &= !bits;
            }
        }
        names
    }
}
