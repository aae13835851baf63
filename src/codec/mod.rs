//! A module for each file format, and what they have in common. No format imports another.
//!
//! To add a format, implement the crate's `Codec` trait in a new folder, and list it among the
//! catalog's formats.

pub(crate) mod card_source;
pub(crate) mod cockatrice;
pub(crate) mod csv;
pub mod firemox;
pub(crate) mod forge;
pub(crate) mod forge_script;
pub(crate) mod manalink;
pub mod mdb03;
pub(crate) mod scryfall;

mod card_flaws;
mod entry;
mod flaw;
mod folder;
mod gzip;
mod interface;
mod loss_report;
mod opener;
pub(crate) mod parallel;
pub(crate) mod source;
mod source_tables;
mod stream;
mod typed_card;

pub use entry::Entry;
pub(crate) use entry::{Extra, Sink};
pub(crate) use flaw::Flaw;
pub(crate) use folder::{Folder, UNFINISHED, extension};
pub use interface::OnConflict;
pub(crate) use interface::{
    BinaryCodec, Capabilities, CardWriter, Codec, Compiler, Export, Exporter, FileWriter,
    FolderReader, Job, Manifest, ManifestReader, Merge, Merger, Purpose, Quirk, Rewriter, Rules,
    SourceTable, Sources, Unpacking, WholeCards,
};
pub(crate) use loss_report::LossReport;
pub use loss_report::Unfit;
pub(crate) use opener::{Opener, Unreadable};
pub use source::SourceFile;
pub(crate) use source_tables::SourceTables;
pub(crate) use stream::{Head, Stream};
