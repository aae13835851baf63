//! The tables that name one-byte codes: ours, from `formats/mdb03/`, or a user's.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use smol_str::{SmolStr, StrExt};

use super::capacity;
use super::to_card::TypeWord;
use crate::report::{Finding, Report};
use crate::text::TextFile;
use crate::text::toml::{Item, Table, Writer};

const BUILT_IN: [&str; 2] = [
    include_str!("../../../formats/mdb03/codes.toml"),
    include_str!("../../../formats/mdb03/capacities.toml"),
];

static OURS: LazyLock<Tables> = LazyLock::new(|| Tables::built_in(&mut Report::new()));

/// The names of a 0.3a file's codes. The default is the tables that are built in.
///
/// A code that its table lacks is shown as a number, and survives a round trip.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Codes(Option<Arc<Tables>>);

impl Codes {
    /// Reads a TOML file shaped like `formats/mdb03/codes.toml`. Each table that it has replaces
    /// ours of that name. `name` is the file's name, for findings.
    pub fn parse(name: &str, bytes: &[u8]) -> Result<Self, Report> {
        let mut report = Report::new();
        let file = TextFile::decode(name, bytes, None, &mut report);
        let codes = file
            .as_ref()
            .and_then(|file| Some(Self::read(Table::parse(file, &mut report)?, &mut report)));
        codes.filter(|_| !report.has_errors()).ok_or(report)
    }

    pub(super) fn read(mut table: Table, report: &mut Report) -> Self {
        let mut tables = OURS.clone();
        tables.replace(&mut table, report);
        table.finish(report);
        Self((tables != *OURS).then(|| Arc::new(tables)))
    }

    /// Writes each table that is not ours, as `[parent.table]`.
    pub(super) fn write(&self, parent: &str, out: &mut Writer) {
        for ((name, table), (_, ours)) in self.tables().clone().each().zip(OURS.clone().each()) {
            if table != ours {
                out.table(format_args!("{parent}.{name}"));
                table.iter().for_each(|(code, word)| out.string(&code.to_string(), word));
            }
        }
    }

    #[inline]
    fn tables(&self) -> &Tables {
        self.0.as_deref().unwrap_or_else(|| &OURS)
    }

    pub(super) fn properties(&self) -> &CodeTable {
        &self.tables().properties
    }

    pub(super) fn types(&self) -> &CodeTable {
        &self.tables().types
    }

    /// Every code has one, once the tables are read.
    #[inline]
    pub(super) fn type_word(&self, code: u8) -> Option<&TypeWord> {
        self.tables().type_words.get(usize::from(code))
    }

    #[inline]
    pub(super) fn capacities(&self) -> &capacity::Tables {
        &self.tables().capacities
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Tables {
    properties: CodeTable,
    types: CodeTable,
    /// What each name of `types` is, worked out once.
    type_words: Vec<TypeWord>,
    capacities: capacity::Tables,
}

impl Tables {
    fn built_in(report: &mut Report) -> Self {
        let mut tables = Self::default();
        for text in BUILT_IN {
            let file = TextFile::new("formats/mdb03", crate::text::Encoding::UTF8, text.to_owned());
            if let Some(mut table) = Table::parse(&file, report) {
                tables.replace(&mut table, report);
                table.finish(report);
            }
        }
        tables
    }

    /// Every table, under its name in a codes file.
    fn each(&mut self) -> impl Iterator<Item = (&'static str, &mut CodeTable)> {
        [("properties", &mut self.properties), ("types", &mut self.types)]
            .into_iter()
            .chain(self.capacities.each())
    }

    fn replace(&mut self, file: &mut Table, report: &mut Report) {
        for (name, table) in self.each() {
            if let Some(given) = file.take(name).and_then(|item| item.into_table(report)) {
                *table = CodeTable::default();
                table.add_all(given, report);
            }
        }
        self.type_words =
            (0..=u8::MAX).map(|code| TypeWord::new(code, self.types.name(code))).collect();
    }
}

/// Names for some of the values of a byte.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct CodeTable {
    names: Vec<Option<SmolStr>>,
    /// Under their names in lower case.
    codes: HashMap<SmolStr, u8>,
}

impl CodeTable {
    #[inline]
    pub(crate) fn name(&self, code: u8) -> Option<&str> {
        self.names.get(usize::from(code))?.as_deref()
    }

    /// The code with this name, in any letter case. `#250` is the code 250 in every table.
    pub(crate) fn code(&self, name: &str) -> Option<u8> {
        match name.strip_prefix('#') {
            Some(number) => number.parse().ok(),
            None => self.codes.get(&name.to_lowercase_smolstr()).copied(),
        }
    }

    /// The code's name, or else `#250`.
    pub(crate) fn word(&self, code: u8) -> SmolStr {
        self.name(code).map_or_else(|| smol_str::format_smolstr!("#{code}"), SmolStr::new)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (u8, &str)> {
        (0..=u8::MAX).filter_map(|code| Some((code, self.name(code)?)))
    }

    /// Adds `code = "name"` lines, which may stand in sections that name their ground.
    fn add_all(&mut self, table: Table, report: &mut Report) {
        for item in table.into_items() {
            if item.value().is_table() {
                item.into_table(report)
                    .into_iter()
                    .for_each(|section| self.add_all(section, report));
            } else if let Some(Err(finding)) = item.string(report).map(|name| self.add(&item, name))
            {
                report.push(*finding);
            }
        }
    }

    fn add(&mut self, item: &Item, name: &str) -> Result<(), Box<Finding>> {
        let refuse = |message: String, help: &str| {
            Err(Box::new(Finding::error(message).at(item.key_place()).help(help)))
        };
        let key = item.key();
        let Ok(code) =
            key.strip_prefix("0x").map_or_else(|| key.parse(), |hex| u8::from_str_radix(hex, 16))
        else {
            return refuse(
                format!("`{key}` is not a code"),
                "a line reads `3 = \"flying\"`, with a code from 0 to 255",
            );
        };
        let name = name.split_whitespace().collect::<Vec<_>>().join(" ").replace('’', "'");
        if name.is_empty() || name.starts_with('#') || name.contains(char::is_control) {
            return refuse(
                format!("`{name}` cannot be a name"),
                "give a word that does not start with #",
            );
        }
        if let Some(earlier) = self.name(code) {
            return refuse(
                format!("the code {code} already means `{earlier}`"),
                "remove one of them",
            );
        }
        if let Some(earlier) = self.code(&name) {
            return refuse(
                format!("`{name}` already has the code {earlier}"),
                "rename one of them",
            );
        }
        self.codes.insert(name.to_lowercase_smolstr(), code);
        self.names.resize(256, None);
        self.names[usize::from(code)] = Some(name.into());
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::card::{CardType, Keyword, Subtype, Supertype};

    #[test]
    fn our_tables_are_sound_and_name_only_known_words() {
        let mut report = Report::new();
        let tables = Tables::built_in(&mut report);
        assert_eq!(report.to_string(), "");
        assert_eq!(tables.properties.iter().find(|(_, name)| !Keyword::new(name).is_known()), None);
        let is_known = |name| {
            Subtype::new(name).kind().is_some()
                || Supertype::from_name(name).is_some()
                || CardType::from_name(name).is_some()
        };
        assert_eq!(tables.types.iter().find(|(_, name)| !is_known(name)), None);
    }
}
