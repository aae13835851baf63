//! The `.mdb` of Magic Project 0.3a: cards back to back, with no header, count or index.
//!
//! `formats/mdb03/README.md` describes the bytes. The one description of the format leaves some
//! things open; a [`Reading`] settles them, and [`probe`] finds the reading that fits a file.

mod capacity;
mod capacity_tables;
mod code_table;
mod codes;
mod explain;
mod extra;
mod from_card;
pub mod layout;
mod manifest;
mod more_subtypes;
mod plausible;
mod probe;
mod read;
mod reading;
mod salvage;
mod to_card;

use std::io;
use std::sync::Arc;

pub use codes::Codes;
pub use probe::{Candidate, probe};
pub use reading::{ByteOrder, EventSize, Reading};

use self::extra::Overrides;
use self::layout::Record;
use self::manifest::Manifest;
use self::read::Cards;
use super::{
    BinaryCodec, Capabilities, Codec, Entry, Extra, FileWriter, Head, LossReport, ManifestReader,
    Rewriter, Sink, SourceFile, SourceTable, Stream, Unpacking, source,
};
use crate::card::phrase::NameSet;
use crate::card::{Card, CardType, Field};
use crate::report::{Place, RepeatedNames, Report};
use crate::text::TextFile;
use crate::text::toml::TomlTable;
use crate::wire::{Atlas, Parts};

pub(crate) struct Mdb03 {
    reading: Reading,
    header: Vec<u8>,
}

impl Mdb03 {
    /// A codec that writes zeros for a header, if the reading has one.
    pub(crate) fn new(reading: &Reading) -> Self {
        Self { reading: reading.clone(), header: vec![0; reading.header.into()] }
    }

    /// Gives each record to `each`, up to any damage, and returns the header.
    fn each_record(
        &self,
        stream: Stream,
        report: &mut Report,
        mut each: impl FnMut(Record, Place),
    ) -> io::Result<Vec<u8>> {
        let file = Arc::clone(&stream.name);
        let mut cards = Cards::new(stream, self.reading.clone())?;
        let mut names = RepeatedNames::default();
        while let Some(found) = cards.next(None)? {
            match found {
                Ok((record, range)) => {
                    report.extend(
                        salvage::swallowed_cards(&record, cards.bytes(&range), &self.reading)
                            .map(|finding| finding.at(Place::bytes(&file, range.clone()))),
                    );
                    let place = Place::bytes(&file, range);
                    names.note(record.name.as_bytes(), &record.name, &place, report);
                    each(record, place);
                }
                Err(damage) => report.push(damage.finding(&file)),
            }
        }
        names.finish(report);
        Ok(cards.into_header())
    }

    fn entry(&self, record: &Record, place: Place) -> Entry {
        let card = to_card::card(record, &self.reading);
        match Overrides::needed(record, &card, &self.reading) {
            Some(overrides) => Entry::new(card, place).with_extra(overrides),
            None => Entry::new(card, place),
        }
    }
}

impl Codec for Mdb03 {
    /// The format has no signature, so it takes whatever is not text.
    fn recognises(&self, head: &Head) -> bool {
        head.bytes.is_empty() || head.text.is_none()
    }

    fn read(&self, stream: Stream, report: &mut Report, sink: Sink) -> io::Result<()> {
        self.each_record(stream, report, |record, place| sink(self.entry(&record, place))).map(drop)
    }

    fn check(&self, stream: Stream, report: &mut Report) -> io::Result<usize> {
        let mut cards = 0;
        self.each_record(stream, report, |_, _| cards += 1)?;
        Ok(cards)
    }

    fn holds(&self, field: Field, card: &Card) -> bool {
        match field {
            Field::Cost | Field::Colors => !card.is(CardType::Land),
            Field::Power => card.size.as_ref().is_none_or(|size| size.power.number().is_some()),
            Field::Toughness => {
                card.size.as_ref().is_none_or(|size| size.toughness.number().is_some())
            }
            Field::Text | Field::Rarity | Field::Loyalty | Field::Defense | Field::Faces => false,
            _ => true,
        }
    }

    fn holds_item(&self, field: Field, item: &str) -> bool {
        let codes = &self.reading.codes;
        match field {
            Field::Keywords => {
                codes.properties().code(item).is_some()
                    || codes.capacities().of(NameSet::KeywordAbility).code(item).is_some()
            }
            Field::TypeLine => {
                CardType::from_name(item).is_some()
                    || codes.types().code(item).is_some()
                    || codes.capacities().more_types.code(item).is_some()
            }
            _ => true,
        }
    }

    fn capabilities(&self) -> Capabilities<'_> {
        Capabilities {
            writer: Some(self),
            rewriter: Some(self),
            source_table: Some(self),
            manifest: Some(self),
            binary: Some(self),
            ..Capabilities::default()
        }
    }
}

impl FileWriter for Mdb03 {
    fn write(&self, entries: &[Entry], losses: &mut LossReport) -> Vec<u8> {
        let mut bytes = self.header.clone();
        from_card::append_all(entries, &self.reading, losses, &mut bytes);
        bytes
    }
}

impl Rewriter for Mdb03 {
    fn rewrite(&self, stream: Stream, report: &mut Report) -> io::Result<Option<Vec<u8>>> {
        let (mut cards, mut is_whole) = (Vec::new(), true);
        let header = self.each_record(stream, report, |record, _| {
            is_whole &= record.encode(&self.reading, &mut cards).is_ok()
        })?;
        Ok((is_whole && !report.has_errors()).then(|| [header, cards].concat()))
    }
}

impl SourceTable for Mdb03 {
    fn table_name(&self) -> &'static str {
        Overrides::TABLE
    }

    fn read_extra(
        &self,
        table: TomlTable,
        _: &Card,
        report: &mut Report,
    ) -> Option<Arc<dyn Extra>> {
        Some(Arc::new(Overrides::read(table, report)))
    }

    fn check_extra(&self, entry: &Entry, report: &mut Report) {
        report.extend(from_card::contradiction(entry, &self.reading));
    }
}

impl ManifestReader for Mdb03 {
    fn manifest_name(&self) -> &'static str {
        Manifest::FILE_NAME
    }

    /// Flags that the user gave win over the file. Its header is used if it has the right length.
    fn read_manifest(&self, file: &TextFile, report: &mut Report) -> Option<super::Manifest> {
        let manifest = Manifest::read(file, report)?;
        let mut writer = Self::new(&manifest.reading.overlaid_with(&self.reading));
        if manifest.header.len() == writer.header.len() {
            writer.header.clone_from(&manifest.header);
        }
        Some(super::Manifest { settings: manifest.write().text, writer: Box::new(writer) })
    }
}

impl BinaryCodec for Mdb03 {
    fn parts(&self, stream: Stream) -> io::Result<Box<dyn Parts>> {
        Ok(Box::new(explain::Streamed::new(stream, self.reading.clone())?))
    }

    fn atlas(&self, stream: Stream) -> io::Result<Box<dyn Atlas>> {
        Ok(Box::new(explain::Mdb03Parts::new(stream.into_bytes()?, self.reading.clone())?))
    }

    fn whole_cards(&self, bytes: &[u8]) -> Option<super::WholeCards> {
        let (start, mut cards) = (bytes.len().min(self.reading.header.into()), Vec::new());
        let mut keep = |record: Record, place| {
            if let Place::Bytes { range, .. } = place {
                cards.push((record.name.to_string(), range.start as usize..range.end as usize));
            }
        };
        salvage::salvage(&"".into(), bytes, &self.reading, &mut Report::new(), &mut keep);
        Some(super::WholeCards { start, cards })
    }

    fn unpack(
        &self,
        stream: Stream,
        how: Unpacking,
        report: &mut Report,
    ) -> io::Result<Vec<SourceFile>> {
        let (errors, mut entries) = (report.errors(), Vec::new());
        let mut keep = |record: Record, place| entries.push(self.entry(&record, place));
        let header = if how.salvages {
            let file = Arc::clone(&stream.name);
            let mut bytes = stream.into_bytes()?;
            salvage::salvage(&file, &bytes, &self.reading, report, &mut keep);
            bytes.resize(self.reading.header.into(), 0);
            bytes
        } else {
            self.each_record(stream, report, keep)?
        };
        let manifest = Manifest { reading: self.reading.clone(), header };
        if report.errors() > errors {
            return Ok(Vec::new());
        }
        let needs_manifest = entries.is_empty() || self.reading != Reading::default();
        Ok(needs_manifest
            .then(|| manifest.write())
            .into_iter()
            .chain(source::write(&entries, !how.is_for_comparing))
            .collect())
    }
}
