//! Making a database that has rules: compiling its sources, and adding cards to it.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::codec::{
    Entry, Folder, Head, LossReport, Opener, Sink, SourceFile, Stream, Unfit, Unreadable,
};
use crate::report::{Finding, Report};

/// Makes a binary database of sources that are only understood together, such as rules and cards.
pub(crate) trait Compiler {
    /// Whether these are its sources. A file is offered only to the format that recognised it.
    /// `is_named` says that the user named this format.
    fn claims(&self, sources: &Sources, opener: &Opener, is_named: bool) -> bool;

    /// Whether this file, in a folder that it claimed, is its own. The others are read as in any
    /// folder, and their cards are added to the database.
    fn owns(&self, _path: &Path) -> bool {
        true
    }

    /// Whether a text file that starts this way holds the rules among its sources.
    fn is_rules(&self, _head: &Head) -> bool {
        false
    }

    /// The bytes of the database, or `None` if the report has gained an error.
    fn compile(&self, sources: Sources, job: Job) -> Result<Option<Vec<u8>>, Unreadable>;
}

/// What the user named as an input.
pub(crate) enum Sources {
    /// One file. Its `path` leads to its neighbours.
    File(Stream),
    /// A folder, with the files below it.
    Folder(Folder),
}

/// What a [`Compiler`] works with.
pub(crate) struct Job<'a> {
    /// Opens every file that it reads.
    pub(crate) opener: &'a Opener,
    pub(crate) purpose: Purpose,
    pub(crate) unfit: Unfit,
    pub(crate) report: &'a mut Report,
    /// Takes each card. Unless the purpose is to read it, it may lack what only its format holds.
    pub(crate) sink: Sink<'a>,
}

/// Why an input is read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// For its cards alone.
    Read,
    /// For every fault, also those that do not hinder reading.
    Check,
    /// For the database that it compiles to.
    Build,
}

/// Adds cards to a database.
pub(crate) trait Merger {
    /// The bytes of `base` with those cards, or `None` if the report has gained an error.
    fn merge(&self, base: Stream, job: Merge) -> io::Result<Option<Vec<u8>>>;
}

/// What a [`Merger`] works with.
pub(crate) struct Merge<'a> {
    pub(crate) entries: Vec<Entry>,
    pub(crate) on_conflict: OnConflict,
    pub(crate) unfit: Unfit,
    pub(crate) report: &'a mut Report,
    /// Takes each card that is added.
    pub(crate) sink: Sink<'a>,
}

/// Writes cards as files that a game compiles to its database.
pub(crate) trait Exporter {
    /// The rules of the game that `path` lies in.
    fn game_around(&self, path: &Path) -> Option<PathBuf>;

    /// A file for each card, or `None` if the report has gained an error.
    fn export(&self, job: Export) -> Result<Option<Vec<SourceFile>>, Unreadable>;

    /// An error if a game would erase cards of the database `bytes`, were that saved at `path`.
    fn refuse_database(&self, path: &Path, bytes: &[u8], sources: &[PathBuf]) -> Option<Finding>;

    /// An error if a game would erase cards of its database, were `files` added to `folder`.
    fn refuse_files(&self, folder: &Path, files: &[SourceFile]) -> Option<Finding>;
}

/// What an [`Exporter`] works with.
pub(crate) struct Export<'a, 'r> {
    pub(crate) entries: Vec<Entry>,
    /// Where the files will go.
    pub(crate) folder: &'a Path,
    /// Without these, the rules are those of the game around the folder.
    pub(crate) rules: Option<Rules>,
    pub(crate) on_conflict: OnConflict,
    pub(crate) losses: &'a mut LossReport<'r>,
}

/// A database whose rules cards are written for.
pub(crate) struct Rules {
    pub(crate) name: Arc<str>,
    pub(crate) bytes: Vec<u8>,
    /// Whether its own cards are among those that are written.
    pub(crate) is_input: bool,
}

/// What to do with a card that is added to a database which has one of its name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum OnConflict {
    /// Report an error by its name, and write nothing.
    #[default]
    Refuse,
    /// Keep the earlier card.
    Keep,
    /// Put the later card in its place.
    Replace,
}
