//! Why an input could not be used at all.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use thiserror::Error;

use super::Format;
use crate::codec::Unreadable;
use crate::report::{Finding, Kind, Place};

/// An input that cannot be read, or is not what was asked for. Faults *within* an input are
/// [findings](crate::report::Finding) instead.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum InputError {
    /// The system could not open or read it.
    #[error("cannot read {file}: {cause}")]
    #[non_exhaustive]
    Unreadable {
        /// Its name.
        file: Arc<str>,
        /// What the system said.
        cause: io::Error,
    },
    /// It is a kind of file that holds no cards that we can read.
    #[error("{file} is {kind}")]
    #[non_exhaustive]
    Foreign {
        /// Its name.
        file: Arc<str>,
        /// What it is instead, such as `a Microsoft Access database, not a magic data base`.
        kind: &'static str,
        /// What to do about it.
        help: &'static str,
    },
    /// It is a card list or a folder, where only an `.mdb` will do.
    #[error("{file} is {}, not an .mdb", .format.map_or("a folder".to_owned(), |format| format.to_string()))]
    #[non_exhaustive]
    NotMdb {
        /// Its name.
        file: Arc<str>,
        /// Its format, unless it is a folder.
        format: Option<Format>,
    },
    /// A run was killed while it replaced these sources, so some may be old and some new.
    #[error("{file} is unfinished, since a run was killed while it replaced the sources: `mdbtool restore {}` brings the old ones back", .backup.display())]
    #[non_exhaustive]
    Unfinished {
        /// Its name.
        file: Arc<str>,
        /// The folder that holds all the old sources.
        backup: PathBuf,
    },
}

impl InputError {
    /// Makes the error for an `io::Error` on `file`.
    pub fn unreadable(file: impl Into<Arc<str>>) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Unreadable { file: file.into(), cause }
    }

    /// What to do about it.
    pub fn help(&self) -> Option<&'static str> {
        match self {
            Self::Unreadable { cause, .. } => (cause.kind() == io::ErrorKind::FileTooLarge)
                .then_some("check that this is the right file, or split it"),
            Self::Foreign { help, .. } => Some(help),
            Self::Unfinished { .. } => Some("or repeat that run with --force, to get the new ones"),
            Self::NotMdb { .. } => {
                Some("`mdbtool list` shows its cards, and `mdbtool build` makes an .mdb of them")
            }
        }
    }

    /// The error as a finding about the whole file.
    pub fn finding(&self) -> Finding {
        let (kind, file) = match self {
            Self::Unreadable { file, cause } if cause.kind() == io::ErrorKind::FileTooLarge => {
                (Kind::LIMIT, file)
            }
            Self::Unreadable { file, .. } | Self::Unfinished { file, .. } => (UNREADABLE, file),
            Self::Foreign { file, kind: EMPTY, .. } => (Kind::EMPTY, file),
            Self::Foreign { file, .. } | Self::NotMdb { file, .. } => (WRONG_FORMAT, file),
        };
        let finding = Finding::error(self.to_string()).help(self.help().map(str::to_owned));
        finding.kind(kind).at(Place::file(Arc::clone(file)))
    }
}

/// What [`InputError::Foreign`] calls a file with no bytes.
pub(super) const EMPTY: &str = "empty";
const UNREADABLE: Kind = Kind::new("unreadable");
const WRONG_FORMAT: Kind = Kind::new("wrong-format");

impl From<Unreadable> for InputError {
    fn from(Unreadable { file, cause }: Unreadable) -> Self {
        Self::Unreadable { file, cause }
    }
}
