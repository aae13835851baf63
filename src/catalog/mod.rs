//! Any input as a list of cards: opening, checking, converting, comparing and saving.

mod binary;
mod cards;
mod convert;
mod decks;
mod detect;
pub mod diff;
mod error;
mod export;
mod folder;
mod foreign;
mod formats;
mod incomplete;
mod input;
mod merge;
mod open;
mod pages;
mod plain_file;
mod raw_file;
mod read;
mod save;
mod search;

pub use convert::{Output, convert, write};
pub use decks::deck_checker;
pub use error::InputError;
pub use export::{erased_by_adding, erased_by_game, export};
pub use formats::{Format, Options, Target, UnknownFormat};
pub use input::Input;
pub use merge::merge;
pub use plain_file::PlainFile;
pub use raw_file::RawFile;
pub use save::{Destination, SaveError, Saved};

pub use crate::codec::{OnConflict, Unfit};
