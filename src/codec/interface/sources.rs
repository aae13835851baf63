//! Reading a folder, and the tables of a card source.

use std::io;
use std::sync::Arc;

use crate::card::Card;
use crate::codec::{Entry, Extra, Sink, Stream};
use crate::report::Report;
use crate::text::toml::TomlTable;

/// The table of a card source that keeps what only one format holds, such as `[manalink]`.
pub(crate) trait SourceTable {
    /// Its key in the source.
    fn table_name(&self) -> &'static str;

    /// Reads it, in the source of `card`.
    fn read_extra(
        &self,
        table: TomlTable,
        card: &Card,
        report: &mut Report,
    ) -> Option<Arc<dyn Extra>>;

    /// Reports where that table, if `entry` has one, contradicts the rest of its source.
    fn check_extra(&self, _entry: &Entry, _report: &mut Report) {}
}

/// Reads the files that one format has in a folder, and knows what the earlier ones held.
pub(crate) trait FolderReader {
    /// Reads the next file.
    fn read(&mut self, stream: Stream, report: &mut Report, sink: Sink) -> io::Result<()>;

    /// Ends the folder.
    fn finish(&mut self, _report: &mut Report, _sink: Sink) {}

    /// Like [`finish`](Self::finish), but also reports the faults that do not hinder reading.
    fn check(&mut self, report: &mut Report, sink: Sink) {
        self.finish(report, sink);
    }
}
