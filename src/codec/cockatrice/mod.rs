//! Cockatrice's card XML, versions 3 and 4. `formats/cockatrice/README.md` describes it.

mod check;
mod extra;
mod layout;
mod read;
mod to_card;
mod write;

use std::io;
use std::sync::Arc;

use self::extra::Elements;
use self::layout::{Database, ROOT};
use super::{
    Capabilities, Codec, Entry, Extra, FileWriter, Head, LossReport, Rewriter, Sink, SourceTable,
    Stream, Unfit, typed_card,
};
use crate::card::{Card, Field, Keyword};
use crate::report::{Kind, Report};
use crate::text::toml::TomlTable;
use crate::text::{TextFile, xml};

pub(crate) struct Cockatrice;

impl Codec for Cockatrice {
    /// The root is looked for as text, since what stands before it may be broken.
    fn recognises(&self, head: &Head) -> bool {
        let text = head.text.as_deref().unwrap_or_default();
        text.trim_start().starts_with('<') && text.contains(&format!("<{ROOT}"))
    }

    fn read(&self, stream: Stream, report: &mut Report, sink: Sink) -> io::Result<()> {
        if let Some((file, _)) = decode(stream, report)? {
            to_card::entries(&file, Database::read(&file, report), report, sink);
        }
        Ok(())
    }

    fn check(&self, stream: Stream, report: &mut Report) -> io::Result<usize> {
        let Some((file, _)) = decode(stream, report)? else { return Ok(0) };
        let (database, mut cards) = (Database::read(&file, report), 0);
        check::check(&file, &database, report);
        to_card::entries(&file, database, report, &mut |_| cards += 1);
        Ok(cards)
    }

    fn holds(&self, field: Field, card: &Card) -> bool {
        typed_card::holds(field, card)
    }

    fn holds_item(&self, field: Field, item: &str) -> bool {
        field != Field::Keywords || !Keyword::new(item).is_sentence()
    }

    fn capabilities(&self) -> Capabilities<'_> {
        Capabilities {
            writer: Some(self),
            rewriter: Some(self),
            source_table: Some(self),
            ..Capabilities::default()
        }
    }
}

impl FileWriter for Cockatrice {
    fn write(&self, entries: &[Entry], losses: &mut LossReport) -> Vec<u8> {
        write::write(entries, losses).into_bytes()
    }
}

impl Rewriter for Cockatrice {
    /// A file of version 3 becomes one of version 4.
    fn rewrite(&self, stream: Stream, report: &mut Report) -> io::Result<Option<Vec<u8>>> {
        let Some((file, bytes)) = decode(stream, report)? else { return Ok(None) };
        let (database, mut entries) = (Database::read(&file, report), Vec::new());
        let is_current = database.version == "4";
        let mut reading = Report::keeping_all();
        to_card::entries(&file, database, &mut reading, &mut |entry| entries.push(entry));
        // A file that is copied as it is keeps even the cards that cannot be read.
        let is_kept = |kind: Kind| is_current && kind == Kind::INCOMPLETE_CARD;
        report.extend(reading.findings().iter().filter(|it| !is_kept(it.kind)).cloned());
        if is_current || report.has_errors() {
            return Ok((!report.has_errors()).then_some(bytes));
        }
        let mut losses = LossReport::new("version 4", Unfit::Refuse, report);
        let text = write::write(&entries, &mut losses);
        losses.finish();
        Ok(Some(text.into_bytes()))
    }
}

impl SourceTable for Cockatrice {
    fn table_name(&self) -> &'static str {
        Elements::TABLE
    }

    fn read_extra(
        &self,
        table: TomlTable,
        _: &Card,
        report: &mut Report,
    ) -> Option<Arc<dyn Extra>> {
        Some(Arc::new(Elements::read(table, report)))
    }
}

/// The text of a file, and its bytes.
fn decode(stream: Stream, report: &mut Report) -> io::Result<Option<(TextFile, Vec<u8>)>> {
    let (name, encoding) = (Arc::clone(&stream.name), stream.encoding);
    let bytes = stream.into_bytes()?;
    let file = xml::decode(name, &bytes, encoding).map_err(|error| report.push(*error));
    Ok(file.ok().map(|file| (file, bytes)))
}
