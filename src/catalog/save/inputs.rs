//! The guard against replacing a file that was read.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use super::error::SaveError;
use crate::catalog::Options;

/// The files that have been read, by whatever name or link.
pub(super) struct Inputs(HashSet<FileId>);

impl Inputs {
    pub(super) fn of(options: &Options) -> Self {
        Self(options.opener().opened().iter().filter_map(|path| file_id(path)).collect())
    }

    pub(super) fn guard(&self, path: &Path) -> Result<(), SaveError> {
        match file_id(path).is_some_and(|id| self.0.contains(&id)) {
            true => Err(SaveError::IsInput { path: path.to_owned() }),
            false => Ok(()),
        }
    }
}

#[cfg(unix)]
type FileId = (u64, u64);

#[cfg(unix)]
fn file_id(path: &Path) -> Option<FileId> {
    use std::os::unix::fs::MetadataExt;
    fs::metadata(path).ok().map(|it| (it.dev(), it.ino()))
}

#[cfg(not(unix))]
type FileId = std::path::PathBuf;

#[cfg(not(unix))]
fn file_id(path: &Path) -> Option<FileId> {
    fs::canonicalize(path).ok()
}
