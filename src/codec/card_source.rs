//! Our own card sources: a TOML file for each card.

use std::io;

use super::{Capabilities, Codec, Entry, Head, Sink, SourceTables, Stream};
use crate::card::{self, Card, Field};
use crate::report::Report;
use crate::text::toml::TomlTable;
use crate::text::{TextFile, TextKind};

pub(crate) struct CardSource(pub(crate) SourceTables);

impl Codec for CardSource {
    fn recognises(&self, head: &Head) -> bool {
        let assigns = |line: &str, key: &str| {
            line.split_once('=').is_some_and(|(left, _)| left.trim_end().eq_ignore_ascii_case(key))
        };
        let mut lines =
            head.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).take(8);
        lines.any(|line| ["name", "type", "cost"].into_iter().any(|key| assigns(line, key)))
    }

    fn read(&self, stream: Stream, report: &mut Report, sink: Sink) -> io::Result<()> {
        stream
            .into_text(TextKind::TOML, report)?
            .and_then(|file| self.entry(&file, report))
            .into_iter()
            .for_each(sink);
        Ok(())
    }

    fn holds(&self, _: Field, _: &Card) -> bool {
        true
    }

    fn capabilities(&self) -> Capabilities<'_> {
        Capabilities { has_file_per_card: true, ..Capabilities::default() }
    }
}

impl CardSource {
    /// Reads one card, and the tables that other formats keep beside it.
    fn entry(&self, file: &TextFile, report: &mut Report) -> Option<Entry> {
        let errors = report.errors();
        let mut table = TomlTable::parse(file, report)?;
        let mut entry = card::source::read(&mut table, report).map(|(card, places)| {
            let place = places.get(Field::Name, 0).cloned().unwrap_or_else(|| table.place());
            Entry { places, ..Entry::new(card, place) }
        });
        self.0.read(&mut table, entry.as_mut(), report);
        table.finish(report);
        entry.filter(|_| report.errors() == errors)
    }
}
