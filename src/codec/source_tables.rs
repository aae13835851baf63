//! The tables that formats keep in a card source, such as `[manalink]`.

use std::cell::LazyCell;

use super::{Codec, Entry};
use crate::report::Report;
use crate::text::toml::TomlTable;

/// Reads the table of any format. The catalog supplies the formats, so that no reader of sources
/// imports them.
pub(crate) struct SourceTables {
    make_codecs: fn() -> Vec<Box<dyn Codec>>,
    codecs: LazyCell<Vec<Box<dyn Codec>>>,
}

impl SourceTables {
    /// `codecs` is called on first use, since it makes the codec that holds these tables too.
    pub(crate) fn new(codecs: fn() -> Vec<Box<dyn Codec>>) -> Self {
        Self { make_codecs: codecs, codecs: LazyCell::new(codecs) }
    }

    /// Makes the same tables again, on any thread.
    pub(crate) fn maker(&self) -> impl Fn() -> Self + Sync + use<> {
        let codecs = self.make_codecs;
        move || Self::new(codecs)
    }

    /// Takes each format's table out of `source`, and adds what it holds to `entry`.
    pub(crate) fn read(
        &self,
        source: &mut TomlTable,
        mut entry: Option<&mut Entry>,
        report: &mut Report,
    ) {
        for format in self.codecs.iter().filter_map(|codec| codec.capabilities().source_table) {
            let table = source.take(format.table_name()).and_then(|item| item.into_table(report));
            if let (Some(table), Some(entry)) = (table, &mut entry) {
                entry.extras.extend(format.read_extra(table, &entry.card, report));
            }
        }
    }
}

/// Knows no table.
impl Default for SourceTables {
    fn default() -> Self {
        Self::new(Vec::new)
    }
}
