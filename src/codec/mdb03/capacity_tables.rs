//! The code tables of capacities, which `formats/mdb03/capacities.toml` fills.

use super::code_table::CodeTable;
use crate::card::phrase::NameSet;

/// Each table's name in a codes file, in the order of [`NameSet`].
const NAMES: [&str; 20] = [
    "events",
    "actions",
    "subjects",
    "conditions",
    "amounts",
    "type_words",
    "card_types",
    "zones",
    "owners",
    "steps",
    "durations",
    "counters",
    "facts",
    "details",
    "keyword_actions",
    "modes",
    "moments",
    "timings",
    "tokens",
    "keyword_abilities",
];

/// The code tables of capacities.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tables {
    pub(super) stack: CodeTable,
    pub(super) more_types: CodeTable,
    phrases: [CodeTable; NAMES.len()],
}

impl Tables {
    /// Stands before a code of `more_types`, unless the table `types` uses it.
    pub(super) const MORE_TYPES: u8 = 0;

    /// Every table, under its name in a codes file.
    pub(crate) fn each(&mut self) -> impl Iterator<Item = (&'static str, &mut CodeTable)> {
        [("stack", &mut self.stack), ("more_types", &mut self.more_types)]
            .into_iter()
            .chain(NAMES.into_iter().zip(&mut self.phrases))
    }

    #[inline]
    pub(super) fn of(&self, table: NameSet) -> &CodeTable {
        &self.phrases[table as usize]
    }

    pub(super) fn name_of(table: NameSet) -> &'static str {
        NAMES[table as usize]
    }
}
