//! The files below a folder that may hold cards.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::Unreadable;

/// Files with these extensions are passed over unopened: notes, pictures, and editors' backups.
const NEVER_CARDS: [&str; 17] = [
    "md", "rst", "html", "pdf", "png", "jpg", "jpeg", "gif", "webp", "svg", "bmp", "db", "ini",
    "bak", "orig", "swp", "tmp",
];

/// A folder that has been listed.
#[derive(Clone, Debug)]
pub(crate) struct Folder {
    pub(crate) root: PathBuf,
    /// By file name, with each subfolder in its turn.
    pub(crate) files: Vec<PathBuf>,
    /// Links to a folder that they stand in.
    pub(crate) loops: Vec<PathBuf>,
    /// Pipes, sockets and devices.
    pub(crate) special_files: Vec<PathBuf>,
}

impl Folder {
    pub(crate) fn list(root: &Path) -> Result<Self, Unreadable> {
        let (mut files, mut loops, mut special_files) = (Vec::new(), Vec::new(), Vec::new());
        let walk = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter();
        for entry in walk.filter_entry(|entry| entry.depth() == 0 || !is_passed_over(entry.path()))
        {
            match entry {
                Ok(entry) if entry.file_type().is_dir() => {}
                Ok(entry) if entry.file_type().is_file() => files.push(entry.into_path()),
                Ok(entry) => special_files.push(entry.into_path()),
                Err(error) => {
                    let path = error.path().unwrap_or(root).to_owned();
                    match error.into_io_error() {
                        None => loops.push(path),
                        // An editor's lock is a hidden link to nowhere.
                        Some(_) if path != root && is_passed_over(&path) => {}
                        Some(cause) => return Err(Unreadable::at(&path)(cause)),
                    }
                }
            }
        }
        Ok(Self { root: root.to_owned(), files, loops, special_files })
    }
}

/// The extension in lower case.
pub(crate) fn extension(path: &Path) -> Option<String> {
    Some(path.extension()?.to_string_lossy().to_ascii_lowercase())
}

fn is_passed_over(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_source = extension(path).as_deref() == Some("toml");
    let is_note = ["readme", "license", "licence"]
        .iter()
        .any(|note| name.split('.').next().is_some_and(|stem| stem.eq_ignore_ascii_case(note)));
    name.starts_with(['.', '~'])
        || name.ends_with(['~', '#'])
        || name == "__MACOSX"
        || (is_note && !is_source)
        || extension(path).is_some_and(|extension| NEVER_CARDS.contains(&extension.as_str()))
}
