//! Scryfall's JSON, streamed. `formats/scryfall/README.md` says what is read of it.

mod extra;
mod frame;
mod layout;
mod pages;
mod printings;
mod read;
mod to_card;

use std::io;
use std::sync::Arc;

use self::extra::OtherFaces;
use super::{Capabilities, Codec, Extra, FolderReader, Head, Quirk, Sink, SourceTable, Stream};
use crate::card::{Card, Field, Keyword};
use crate::report::Report;
use crate::text::toml::TomlTable;

pub(crate) struct Scryfall;

impl Codec for Scryfall {
    fn recognises(&self, head: &Head) -> bool {
        let Some(text) = &head.text else { return false };
        let start: String = text.chars().filter(|c| !c.is_whitespace()).take(3).collect();
        let is_json = start.starts_with("{\"") || start == "[{\"";
        start == "[]"
            || (is_json && (text.contains("\"object\"") || text.contains("\"type_line\"")))
    }

    fn read(&self, stream: Stream, report: &mut Report, sink: Sink) -> io::Result<()> {
        let mut reader = read::Reader::default();
        reader.read(stream, report, sink)?;
        reader.finish(report, sink);
        Ok(())
    }

    fn quirks(&self) -> &'static [Quirk] {
        &[Quirk::BroadKeywords]
    }

    fn holds(&self, field: Field, _: &Card) -> bool {
        field != Field::Abilities
    }

    fn holds_item(&self, field: Field, item: &str) -> bool {
        field != Field::Keywords || !Keyword::new(item).is_sentence()
    }

    fn capabilities(&self) -> Capabilities<'_> {
        Capabilities {
            source_table: Some(self),
            folder_reader: Some(|| Box::new(read::Reader::default())),
            ..Capabilities::default()
        }
    }
}

impl SourceTable for Scryfall {
    fn table_name(&self) -> &'static str {
        OtherFaces::TABLE
    }

    fn read_extra(
        &self,
        table: TomlTable,
        _: &Card,
        report: &mut Report,
    ) -> Option<Arc<dyn Extra>> {
        Some(Arc::new(OtherFaces::read(table, report)))
    }
}
