//! A module for each file format, and what they have in common. No format imports another.
//!
//! To add a format, implement the crate's `Codec` trait in a new folder, and list it in [`Format`].

mod entry;
pub mod firemox;
mod forge;
mod forge_script;
mod format;
mod loss_report;
mod manalink;
pub mod mdb03;
mod scryfall;
pub(crate) mod source;
mod stream;

use std::io;
use std::sync::Arc;

pub use entry::Entry;
pub(crate) use entry::Extra;
pub use format::{Format, UnknownFormat};
pub(crate) use loss_report::LossReport;
pub use source::SourceFile;
pub(crate) use stream::{Head, Stream};

use crate::card::{Card, Field};
use crate::report::Report;
use crate::text::toml::Table;
use crate::wire::{Atlas, Parts};

/// Receives each card as it is read.
pub(crate) type Sink<'a> = &'a mut dyn FnMut(Entry);

/// One file format. Faults in a file go to the report; an `io::Error` means that it could not be read.
pub(crate) trait Codec {
    /// Whether a file that starts this way is in this format, be it whole or damaged.
    fn recognises(&self, head: &Head) -> bool;

    /// Gives every card that can be read to `sink`. An error in the report means that a card is
    /// missing or may be wrong.
    fn read(&self, stream: Stream, report: &mut Report, sink: Sink) -> io::Result<()>;

    /// Reports what [`read`](Self::read) does, and every fault that does not hinder reading.
    /// Returns the number of cards.
    fn check(&self, stream: Stream, report: &mut Report) -> io::Result<usize> {
        let mut cards = 0;
        self.read(stream, report, &mut |_| cards += 1)?;
        Ok(cards)
    }

    /// Whether the format has a place for this field of this card.
    fn holds(&self, field: Field, card: &Card) -> bool;

    /// Whether it can say this item of a field: a keyword, an ability, or a word of the type line.
    fn holds_item(&self, _field: Field, _item: &str) -> bool {
        true
    }

    /// A file of these cards, which may come from any format. `None` if the format is only read.
    fn write(&self, _entries: &[Entry], _losses: &mut LossReport) -> Option<Vec<u8>> {
        None
    }

    /// Reads a file and writes it again, byte for byte. `None` if it is too faulty for that.
    fn rewrite(&self, _stream: Stream, _report: &mut Report) -> io::Result<Option<Vec<u8>>> {
        Ok(None)
    }

    /// The table of a card source that keeps what only this format holds, such as `[manalink]`.
    fn source_table(&self) -> Option<&'static str> {
        None
    }

    /// Reads that table, in the source of `card`.
    fn read_extra(
        &self,
        _table: Table,
        _card: &Card,
        _report: &mut Report,
    ) -> Option<Arc<dyn Extra>> {
        None
    }

    /// What a binary format can do besides.
    fn binary(&self) -> Option<&dyn BinaryCodec> {
        None
    }
}

/// A format whose bytes are explained by spans.
pub(crate) trait BinaryCodec {
    /// Explains the file from front to back.
    fn parts(&self, stream: Stream) -> io::Result<Box<dyn Parts>>;

    /// Explains the file in any order.
    fn atlas(&self, stream: Stream) -> io::Result<Box<dyn Atlas>>;

    /// Sources that build the same bytes again. Damage is an error, unless `salvage` is set: then
    /// every whole card is kept, and each range that is given up is a warning.
    fn unpack(
        &self,
        stream: Stream,
        salvage: bool,
        report: &mut Report,
    ) -> io::Result<Vec<SourceFile>>;
}
