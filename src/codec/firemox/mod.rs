//! The `.mdb` of Firemox: rules, cards whose abilities are trees, and an index.
//!
//! `formats/firemox/README.md` describes the bytes. [`Input`](crate::catalog::Input) opens, checks
//! and explains these files like any other; [`Database`] is one of them held in memory.

mod assemble;
mod casting;
mod check;
mod codes;
mod database;
mod explain;
mod from_card;
mod layout;
mod source;
mod survey;
mod tables;
mod to_card;
mod values;

use std::sync::Arc;
use std::{fmt, io};

pub use database::Database;

use self::explain::Explained;
use self::source::{RecordExtra, UnparsedExtra};
use self::survey::{Found, Survey};
use self::to_card::Converter;
use super::{BinaryCodec, Codec, Compiler, Extra, Head, Sink, SourceFile, SourceTables, Stream};
use crate::card::{Card, Field};
use crate::report::{Place, Report};
use crate::text::toml::Table;
use crate::wire::{Atlas, InOrder, Parts};

/// Which of the two layouts a file has. Nothing in it says so: it is found from the bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Revision {
    /// Firemox 0.95, with 18 registers on a card.
    A,
    /// Its continuation with hybrid and Phyrexian mana, and 38 registers on a card.
    B,
}

/// `A` or `B`.
impl fmt::Display for Revision {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::A => "A",
            Self::B => "B",
        })
    }
}

pub(crate) struct Firemox(source::SourceCompiler);

impl Firemox {
    pub(crate) fn new(tables: SourceTables) -> Self {
        Self(source::SourceCompiler(tables))
    }
}

impl Codec for Firemox {
    fn recognises(&self, head: &Head) -> bool {
        head.text.is_none() && survey::recognise(head.bytes, head.is_whole())
    }

    fn read(&self, stream: Stream, report: &mut Report, sink: Sink) -> io::Result<()> {
        let (name, file) = (Arc::clone(&stream.name), stream.into_bytes()?);
        let survey = Survey::of(&file);
        report.extend(survey.faults.iter().map(|fault| fault.finding(&name)));
        let converter = Arc::new(Converter::new(survey.tables.clone()));
        survey.scan(&file, &mut |found| match found {
            Found::Card { record, listing, range } => {
                let card = converter.to_card(survey.card_name(listing, range.start), &record);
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
        Ok(check::check(&name, &stream.into_bytes()?, report))
    }

    fn holds(&self, field: Field, card: &Card) -> bool {
        from_card::holds(field, card)
    }

    fn rewrite(&self, stream: Stream, report: &mut Report) -> io::Result<Option<Vec<u8>>> {
        let name = Arc::clone(&stream.name);
        let database = Database::decode(&name, &stream.into_bytes()?, report);
        database.map(|database| database.encode().map_err(io::Error::other)).transpose()
    }

    fn source_table(&self) -> Option<&'static str> {
        Some(source::TABLE)
    }

    fn read_extra(&self, table: Table, _: &Card, report: &mut Report) -> Option<Arc<dyn Extra>> {
        Some(Arc::new(UnparsedExtra::read(table, report)))
    }

    fn compiler(&self) -> Option<&dyn Compiler> {
        Some(&self.0)
    }

    fn binary(&self) -> Option<&dyn BinaryCodec> {
        Some(self)
    }
}

impl BinaryCodec for Firemox {
    fn parts(&self, stream: Stream) -> io::Result<Box<dyn Parts>> {
        Ok(Box::new(InOrder::new(Explained::new(stream.into_bytes()?))))
    }

    fn atlas(&self, stream: Stream) -> io::Result<Box<dyn Atlas>> {
        Ok(Box::new(Explained::new(stream.into_bytes()?)))
    }

    fn unpack(
        &self,
        stream: Stream,
        salvage: bool,
        report: &mut Report,
    ) -> io::Result<Vec<SourceFile>> {
        let name = Arc::clone(&stream.name);
        Ok(source::unpack(&name, &stream.into_bytes()?, salvage, report))
    }
}
