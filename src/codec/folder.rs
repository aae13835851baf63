//! The files below a folder that may hold cards.

use std::path::{Path, PathBuf};

use smol_str::{SmolStr, StrExt};
use walkdir::{DirEntry, WalkDir};

use super::Unreadable;

/// Files with these extensions are passed over unopened: notes, pictures, and editors' backups.
const NEVER_CARDS: [&str; 17] = [
    "md", "rst", "html", "pdf", "png", "jpg", "jpeg", "gif", "webp", "svg", "bmp", "db", "ini",
    "bak", "orig", "swp", "tmp",
];

/// A file that stands in a folder while its sources are replaced. It holds the path of their backup.
pub(crate) const UNFINISHED: &str = ".mdbtool-unfinished";

/// A folder that has been listed.
#[derive(Clone, Debug, Default)]
pub(crate) struct Folder {
    pub(crate) root: PathBuf,
    /// By file name, with each subfolder in its turn.
    pub(crate) files: Vec<PathBuf>,
    /// Links to a folder that they stand in.
    pub(crate) loops: Vec<PathBuf>,
    /// Pipes, sockets and devices.
    pub(crate) special_files: Vec<PathBuf>,
    /// Each file called [`UNFINISHED`].
    pub(crate) unfinished: Vec<PathBuf>,
}

impl Folder {
    pub(crate) fn list(root: &Path) -> Result<Self, Unreadable> {
        let (folder, unreadable) = Self::walk(root);
        unreadable.map_or(Ok(folder), Err)
    }

    /// Lists what can be reached, and gives the first path that cannot.
    pub(crate) fn walk(root: &Path) -> (Self, Option<Unreadable>) {
        let (mut folder, mut unreadable) =
            (Self { root: root.to_owned(), ..Self::default() }, None);
        // Entries of one folder differ only in their names, which are slower to get at.
        let walk = WalkDir::new(root).follow_links(true);
        let walk = walk.sort_by(|a, b| a.path().as_os_str().cmp(b.path().as_os_str())).into_iter();
        let is_mark = |entry: &DirEntry| entry.file_name() == UNFINISHED;
        for entry in
            walk.filter_entry(|it| it.depth() == 0 || !is_passed_over(it.path()) || is_mark(it))
        {
            match entry {
                Ok(entry) if entry.file_type().is_dir() => {}
                Ok(entry) if is_mark(&entry) => folder.unfinished.push(entry.into_path()),
                Ok(entry) if entry.file_type().is_file() => folder.files.push(entry.into_path()),
                Ok(entry) => folder.special_files.push(entry.into_path()),
                Err(error) => {
                    let path = error.path().unwrap_or(root).to_owned();
                    match error.into_io_error() {
                        None => folder.loops.push(path),
                        // An editor's lock is a hidden link to nowhere.
                        Some(_) if path != root && is_passed_over(&path) => {}
                        Some(cause) => _ = unreadable.get_or_insert(Unreadable::at(&path)(cause)),
                    }
                }
            }
        }
        (folder, unreadable)
    }
}

/// The extension in lower case.
pub(crate) fn extension(path: &Path) -> Option<SmolStr> {
    Some(path.extension()?.to_string_lossy().to_ascii_lowercase_smolstr())
}

fn is_passed_over(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let extension =
        name.rsplit_once('.').map(|(_, extension)| extension.to_ascii_lowercase_smolstr());
    let is_source = extension.as_deref() == Some("toml");
    let stem = || name.split('.').next().unwrap_or_default();
    let is_note =
        || ["readme", "license", "licence"].iter().any(|it| stem().eq_ignore_ascii_case(it));
    name.starts_with(['.', '~'])
        || name.ends_with(['~', '#'])
        || name == "__MACOSX"
        || (!is_source && is_note())
        || extension.is_some_and(|extension| NEVER_CARDS.contains(&extension.as_str()))
}
