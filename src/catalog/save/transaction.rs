//! Changes to many files, as a list of renames that can be undone.
//!
//! Whatever takes room on a disk is made first, in a temporary folder beside its place. Links may
//! lead to other disks, so each folder that changes has a temporary folder of its own.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::{Path, PathBuf};
use std::{fs, io};

use tempfile::{Builder, TempDir};

use super::error::SaveError;
use super::paths::{TEMPORARY, folder_of};
use super::request::Request;

/// Dropping it removes its temporary folders.
#[derive(Default)]
pub(super) struct Transaction {
    /// By the folder that each stands in.
    temporaries: BTreeMap<PathBuf, TempDir>,
    names_given: usize,
    steps: Vec<Rename>,
}

struct Rename {
    from: PathBuf,
    to: PathBuf,
    /// A copy of the file that it replaces.
    replaced: Option<PathBuf>,
}

impl Transaction {
    /// A free temporary path that can be renamed to `place`.
    pub(super) fn temporary_for(&mut self, place: &Path) -> io::Result<PathBuf> {
        let folder = folder_of(place);
        let temporary = match self.temporaries.entry(folder.to_owned()) {
            Entry::Occupied(it) => it.into_mut(),
            Entry::Vacant(it) => it.insert(Builder::new().prefix(TEMPORARY).tempdir_in(folder)?),
        };
        self.names_given += 1;
        Ok(temporary.path().join(self.names_given.to_string()))
    }

    /// Adds the step that puts the temporary file or folder `from` in its `place`.
    pub(super) fn put(&mut self, from: PathBuf, place: &Path) -> io::Result<()> {
        let replaced = place.exists().then(|| self.temporary_for(place)).transpose()?;
        replaced.iter().try_for_each(|copy| duplicate(place, copy))?;
        self.steps.push(Rename { from, to: place.to_owned(), replaced });
        Ok(())
    }

    /// Adds the step that removes `place`.
    pub(super) fn remove(&mut self, place: &Path) -> io::Result<()> {
        let to = self.temporary_for(place)?;
        self.steps.push(Rename { from: place.to_owned(), to, replaced: None });
        Ok(())
    }

    /// Takes every step, or none.
    pub(super) fn commit(self, request: &Request) -> Result<(), SaveError> {
        for (done, Rename { from, to, .. }) in self.steps.iter().enumerate() {
            let step = || fs::rename(from, to).map_err(SaveError::io(&request.path));
            if let Err(error) = request.go_on().and_then(|()| step()) {
                // If undoing fails too, it leaves what a kill at that step would.
                let _ = self.steps[..done].iter().rev().try_for_each(Rename::undo);
                return Err(error);
            }
        }
        Ok(())
    }
}

impl Rename {
    fn undo(&self) -> io::Result<()> {
        match &self.replaced {
            Some(old) => fs::rename(old, &self.to),
            None => fs::rename(&self.to, &self.from),
        }
    }
}

/// Copies a file that is about to be replaced or removed. A hard link will do, and takes no room.
pub(super) fn duplicate(file: &Path, copy: &Path) -> io::Result<()> {
    fs::hard_link(file, copy).or_else(|_| fs::copy(file, copy).map(drop))
}
