//! Cards in a spreadsheet, a row for each. `formats/csv/README.md` describes the columns.

mod extra;
mod layout;
mod read;
mod section;
mod write;

use std::io;
use std::sync::Arc;

use self::extra::Cells;
use self::layout::Header;
use super::{
    Capabilities, Codec, Entry, Extra, FileWriter, Head, LossReport, Rewriter, Sink, SourceTable,
    Stream, typed_card,
};
use crate::card::{Card, Field, Keyword};
use crate::report::{Kind, Report};
use crate::text::TextKind;
use crate::text::toml::TomlTable;

pub(crate) struct Csv;

impl Codec for Csv {
    fn recognises(&self, head: &Head) -> bool {
        head.text.as_deref().and_then(Header::find).is_some()
    }

    fn read(&self, stream: Stream, report: &mut Report, sink: Sink) -> io::Result<()> {
        if let Some(file) = stream.into_text(TextKind::OLD_LIST, report)? {
            read::read(&file, report, sink);
        }
        Ok(())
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

impl FileWriter for Csv {
    fn write(&self, entries: &[Entry], losses: &mut LossReport) -> Vec<u8> {
        write::write(entries, losses)
    }
}

impl Rewriter for Csv {
    /// A column that is missing stays so, and thus nothing is taken as empty.
    fn rewrite(&self, stream: Stream, report: &mut Report) -> io::Result<Option<Vec<u8>>> {
        stream.rewritten(report, |file, report| {
            let mut reading = Report::keeping_all();
            read::read(file, &mut reading, &mut drop);
            let findings = reading.findings().iter();
            report.extend(findings.filter(|it| it.kind != Kind::MISSING_COLUMN).cloned());
            file.text().to_owned()
        })
    }
}

impl SourceTable for Csv {
    fn table_name(&self) -> &'static str {
        Cells::TABLE
    }

    fn read_extra(
        &self,
        table: TomlTable,
        _: &Card,
        report: &mut Report,
    ) -> Option<Arc<dyn Extra>> {
        Some(Arc::new(Cells::read(table, report)))
    }
}
