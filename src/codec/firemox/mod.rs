//! The `.mdb` of Firemox: rules, cards whose abilities are trees, and an index.
//!
//! `formats/firemox/README.md` describes the bytes. [`Input`](crate::catalog::Input) opens, checks
//! and explains these files like any other; [`Database`] is one of them held in memory.

mod ability;
mod casting;
mod check;
mod codes;
mod database;
mod explain;
mod from_card;
pub mod layout;
mod naming;
mod read;
mod revision;
mod source;
mod tables;
mod to_card;
mod values;
mod write;
mod xml;

use std::io;
use std::sync::Arc;

pub(crate) use codes::{identity_key, index_key};
pub use database::Database;
pub use revision::Revision;
pub(crate) use xml::FiremoxXml;

use self::explain::{Explained, InFileOrder};
use self::read::{Found, Outline};
use self::source::{RecordExtra, UnparsedExtra};
use self::to_card::Converter;
use super::{
    BinaryCodec, Capabilities, Codec, Extra, Head, Rewriter, Sink, SourceFile, SourceTable,
    SourceTables, Stream, Unpacking,
};
use super::{Merge, Merger};
use crate::card::{Card, Field};
use crate::report::{Place, Report};
use crate::text::toml::TomlTable;
use crate::wire::{Atlas, Parts};

pub(crate) struct Firemox(source::SourceCompiler);

impl Firemox {
    pub(crate) fn new(tables: SourceTables) -> Self {
        Self(source::SourceCompiler(tables))
    }
}

impl Codec for Firemox {
    fn recognises(&self, head: &Head) -> bool {
        head.text.is_none() && read::recognise(head.bytes, head.is_whole())
    }

    fn read(&self, stream: Stream, report: &mut Report, sink: Sink) -> io::Result<()> {
        let (name, file) = (Arc::clone(&stream.name), stream.into_bytes()?.into());
        let outline = Outline::of(&file);
        report.extend(outline.faults.iter().map(|fault| fault.finding(&name)));
        let converter = Arc::new(Converter::new(outline.tables.clone()));
        outline.scan(&file, &mut |found| match found {
            Found::Card { record, listing, range } => {
                let card = converter.to_card(outline.card_name(listing, range.start), &record);
                let place = Place::bytes(&name, range.start as u64..range.end as u64);
                sink(
                    RecordExtra { record, converter: Arc::clone(&converter) }
                        .into_entry(card, place),
                );
            }
            Found::Damage(_, fault) | Found::Fault(fault) => report.push(fault.finding(&name)),
        });
        Ok(())
    }

    fn check(&self, stream: Stream, report: &mut Report) -> io::Result<usize> {
        let name = Arc::clone(&stream.name);
        Ok(check::check(&name, &stream.into_bytes()?.into(), report))
    }

    fn holds(&self, field: Field, card: &Card) -> bool {
        from_card::holds(field, card)
    }

    fn capabilities(&self) -> Capabilities<'_> {
        Capabilities {
            rewriter: Some(self),
            source_table: Some(self),
            compiler: Some(&self.0),
            merger: Some(self),
            binary: Some(self),
            ..Capabilities::default()
        }
    }
}

impl Rewriter for Firemox {
    fn rewrite(&self, stream: Stream, report: &mut Report) -> io::Result<Option<Vec<u8>>> {
        let name = Arc::clone(&stream.name);
        let database = Database::decode(&name, &stream.into_bytes()?, report);
        database.map(|database| database.encode().map_err(io::Error::other)).transpose()
    }
}

impl SourceTable for Firemox {
    fn table_name(&self) -> &'static str {
        source::TABLE
    }

    fn read_extra(
        &self,
        table: TomlTable,
        _: &Card,
        report: &mut Report,
    ) -> Option<Arc<dyn Extra>> {
        Some(Arc::new(UnparsedExtra::read(table, report)))
    }
}

impl Merger for Firemox {
    fn merge(&self, base: Stream, job: Merge) -> io::Result<Option<Vec<u8>>> {
        let name = Arc::clone(&base.name);
        Ok(source::merge(&name, &base.into_bytes()?.into(), &self.0.0, job))
    }
}

impl BinaryCodec for Firemox {
    fn parts(&self, stream: Stream) -> io::Result<Box<dyn Parts>> {
        Ok(Box::new(InFileOrder::new(stream.into_bytes()?.into())))
    }

    fn atlas(&self, stream: Stream) -> io::Result<Box<dyn Atlas>> {
        Ok(Box::new(Explained::new(stream.into_bytes()?.into())))
    }

    fn unpack(
        &self,
        stream: Stream,
        how: Unpacking,
        report: &mut Report,
    ) -> io::Result<Vec<SourceFile>> {
        let name = Arc::clone(&stream.name);
        Ok(source::unpack(&name, &stream.into_bytes()?, how, report))
    }
}
