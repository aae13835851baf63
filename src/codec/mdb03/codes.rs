//! The tables that name one-byte codes: ours, from `formats/mdb03/`, or a user's.

use std::sync::{Arc, LazyLock};

use super::capacity_tables;
use super::code_table::CodeTable;
use crate::card::{CardType, Subtype, Supertype, TypeLine, TypeMask};
use crate::report::Report;
use crate::text::TextFile;
use crate::text::toml::{TomlTable, Writer};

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
            .and_then(|file| Some(Self::read(TomlTable::parse(file, &mut report)?, &mut report)));
        codes.filter(|_| !report.has_errors()).ok_or(report)
    }

    pub(super) fn read(mut table: TomlTable, report: &mut Report) -> Self {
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
    pub(super) fn capacities(&self) -> &capacity_tables::Tables {
        &self.tables().capacities
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Tables {
    properties: CodeTable,
    types: CodeTable,
    /// What each name of `types` is, worked out once.
    type_words: Vec<TypeWord>,
    capacities: capacity_tables::Tables,
}

impl Tables {
    fn built_in(report: &mut Report) -> Self {
        let mut tables = Self::default();
        for text in BUILT_IN {
            let file = TextFile::new("formats/mdb03", crate::text::Encoding::UTF8, text.to_owned());
            if let Some(mut table) = TomlTable::parse(&file, report) {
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

    fn replace(&mut self, file: &mut TomlTable, report: &mut Report) {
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

/// What a type code adds to a type line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum TypeWord {
    Supertype(Supertype),
    CardType(CardType),
    Subtype(Subtype),
}

impl TypeWord {
    /// The word for `code`, which its table may have a name for.
    pub(super) fn new(code: u8, name: Option<&str>) -> Self {
        let name = name.unwrap_or_default();
        match (Supertype::from_name(name), CardType::from_name(name)) {
            (Some(supertype), _) => Self::Supertype(supertype),
            (_, Some(card_type)) if TypeMask::of_type(card_type).is_none() => {
                Self::CardType(card_type)
            }
            (_, None) if TypeLine::is_one_word(name) => Self::Subtype(Subtype::new(name)),
            // A user's table may also give a name that a type line cannot hold.
            _ => Self::Subtype(Subtype::new(&format!("#{code}"))),
        }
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
