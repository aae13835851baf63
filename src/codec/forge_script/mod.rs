//! The card scripts of today's Forge: a file of `Key:value` lines for each card, and editions.
//! `formats/forge/README.md` describes them.

mod archive;
mod check;
mod edition;
mod extra;
mod folder;
mod keyword;
mod layout;
mod names;
mod read;
mod to_card;

use std::io;
use std::sync::Arc;

use self::extra::ScriptLines;
use super::{Capabilities, Codec, Extra, FolderReader, Head, Sink, SourceTable, Stream};
use crate::card::{Card, Field, Keyword};
use crate::report::Report;
use crate::text::toml::TomlTable;

pub(crate) struct ForgeScript;

impl Codec for ForgeScript {
    fn recognises(&self, head: &Head) -> bool {
        is_script(head) || edition::is_edition(head) || archive::is_archive(head)
    }

    fn read(&self, stream: Stream, report: &mut Report, sink: Sink) -> io::Result<()> {
        let mut reader = folder::Reader::default();
        reader.read(stream, report, sink)?;
        reader.finish(report, sink);
        Ok(())
    }

    fn check(&self, stream: Stream, report: &mut Report) -> io::Result<usize> {
        let (mut reader, mut cards) = (folder::Reader::default(), 0);
        reader.read(stream, report, &mut drop)?;
        reader.check(report, &mut |_| cards += 1);
        Ok(cards)
    }

    fn holds(&self, field: Field, _: &Card) -> bool {
        field != Field::Abilities
    }

    /// Forge scripts whatever is not a keyword ability, such as Scryfall's `Scry` and `Coven`.
    fn holds_item(&self, field: Field, item: &str) -> bool {
        let keyword = Keyword::new(item);
        let is_ability = keyword.is_known() && !["Landfall", "Scry"].contains(&keyword.as_str());
        field != Field::Keywords || (is_ability && !keyword.is_sentence())
    }

    fn capabilities(&self) -> Capabilities<'_> {
        Capabilities {
            source_table: Some(self),
            has_file_per_card: true,
            folder_reader: Some(|| Box::new(folder::Reader::default())),
            ..Capabilities::default()
        }
    }
}

impl SourceTable for ForgeScript {
    fn table_name(&self) -> &'static str {
        ScriptLines::TABLE
    }

    fn read_extra(
        &self,
        table: TomlTable,
        _: &Card,
        report: &mut Report,
    ) -> Option<Arc<dyn Extra>> {
        Some(Arc::new(ScriptLines::read(table, report)))
    }
}

/// Any two of the keys will do, so that the third is reported as missing.
fn is_script(head: &Head) -> bool {
    let keys = || head.lines().take(200).filter_map(layout::key_and_value).map(|(key, _)| key);
    let has = |wanted: &&str| keys().any(|key| key.eq_ignore_ascii_case(wanted));
    let first = head.lines().find(|line| !line.is_empty() && !line.starts_with('#'));
    first.is_some_and(|line| line.starts_with("Name:"))
        || ["Name", "ManaCost", "Types"].into_iter().filter(has).count() >= 2
}
