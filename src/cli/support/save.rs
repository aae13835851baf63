//! Writing results so that a failed or killed run leaves the user's files as they were.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use mdbtool::catalog::Output;
use mdbtool::codec::SourceFile;
use mdbtool::report::Finding;
use tempfile::Builder;

use super::wording::counted;
use super::{Console, Failure};

/// Whether sources that are already in a folder may be replaced.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Overwrite {
    Never,
    Forced,
}

impl Overwrite {
    pub(crate) fn forced_if(force: bool) -> Self {
        if force { Self::Forced } else { Self::Never }
    }
}

/// Hidden, so that `build` passes over what a killed run leaves behind.
const TEMPORARY: &str = ".mdbtool-";

/// Writes `output` to `path`, or to standard output for `-`. It refuses to replace one of `inputs`.
pub(crate) fn save(
    output: &Output,
    path: &Path,
    inputs: &[PathBuf],
    overwrite: Overwrite,
    console: &Console,
) -> Result<(), Failure> {
    let refuse =
        |message: String, help: &str| Err(Failure::unusable(Finding::error(message).help(help)));
    let shown = path.display();
    let target = follow_links(path);
    let saved = match output {
        Output::File(bytes) if path == Path::new("-") => {
            let mut out = console.data();
            return Ok(out.write_all(bytes).and_then(|()| out.flush())?);
        }
        Output::Folder(_) if path == Path::new("-") => {
            return refuse(
                "card sources are a file for each card, and cannot go to standard output".into(),
                "name a folder after -o",
            );
        }
        Output::File(_) if target.is_dir() => {
            return refuse(format!("{shown} is a folder"), "name a file after -o");
        }
        Output::File(bytes) if would_change_an_input(&target, bytes, inputs) => {
            return refuse(
                format!("{shown} is also an input, and would be lost"),
                "name another file after -o",
            );
        }
        Output::File(bytes) => save_file(bytes, &target)
            .map(|()| format!("wrote {shown}: {}", counted(bytes.len(), "byte"))),
        Output::Folder(_) if target.exists() && !target.is_dir() => {
            return refuse(format!("{shown} is a file"), "name a folder after -o");
        }
        Output::Folder(_) if overwrite == Overwrite::Never && !sources_in(&target).is_empty() => {
            return refuse(
                format!("{shown} already holds card sources"),
                "name a new folder, or replace them with --force",
            );
        }
        Output::Folder(files) => save_folder(files, &target, console)
            .map(|()| format!("wrote {shown}: {}", counted(files.len(), "file"))),
    };
    console.note(saved.map_err(|error| Failure::usage(format!("cannot write {shown}: {error}")))?);
    Ok(())
}

/// The file that `path` leads to, so that a link is written through and not replaced.
fn follow_links(path: &Path) -> PathBuf {
    match (fs::canonicalize(path), fs::read_link(path)) {
        (Ok(target), _) => target,
        (Err(error), Ok(next)) if error.kind() == io::ErrorKind::NotFound => {
            follow_links(&folder_of(path).join(next))
        }
        _ => path.to_owned(),
    }
}

fn would_change_an_input(target: &Path, bytes: &[u8], inputs: &[PathBuf]) -> bool {
    target.is_file()
        && inputs.iter().any(|input| follow_links(input) == target)
        && fs::read(target).is_ok_and(|old| old != bytes)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| *parent != Path::new("")).unwrap_or(Path::new("."))
}

fn save_file(bytes: &[u8], target: &Path) -> io::Result<()> {
    let old = match fs::metadata(target) {
        // A device or a pipe has nothing to lose, and must not be renamed over.
        Ok(old) if !old.is_file() => return fs::write(target, bytes),
        Ok(old) if old.permissions().readonly() => {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
        }
        Ok(old) => Some(old),
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let mut file = Builder::new()
        .prefix(TEMPORARY)
        .make_in(folder_of(target), |path| fs::File::create_new(path))?;
    file.as_file_mut().write_all(bytes)?;
    old.map_or(Ok(()), |old| file.as_file().set_permissions(old.permissions()))?;
    file.as_file().sync_all()?;
    file.persist(target).map(drop).map_err(|refusal| refusal.error)
}

/// Every visible TOML file below `folder`, as a path within it.
fn sources_in(folder: &Path) -> Vec<PathBuf> {
    let is_visible = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
    };
    let entries = walkdir::WalkDir::new(folder).into_iter().filter_entry(is_visible).flatten();
    let sources = entries.filter(|entry| {
        entry.path().extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
    });
    sources.filter_map(|entry| Some(entry.path().strip_prefix(folder).ok()?.to_owned())).collect()
}

/// A new folder appears whole or not at all. In one that exists, nothing moves until every new
/// file is written, and old sources are set aside, never deleted, unless a new one has their name.
fn save_folder(files: &[SourceFile], target: &Path, console: &Console) -> io::Result<()> {
    let is_new = !target.exists();
    let home = if is_new { folder_of(target) } else { target };
    fs::create_dir_all(home)?;
    let mut staged = Builder::new().prefix(TEMPORARY).tempdir_in(home)?;
    for file in files {
        let path = staged.path().join(&file.path);
        if file.path.contains('/') {
            fs::create_dir_all(folder_of(&path))?;
        }
        fs::File::create_new(path)?.write_all(file.text.as_bytes())?;
    }
    if is_new {
        fs::rename(staged.path(), target)?;
        staged.disable_cleanup(true);
        return Ok(());
    }
    let stale: Vec<_> =
        sources_in(target).into_iter().filter(|old| !staged.path().join(old).exists()).collect();
    if !stale.is_empty() {
        // They would be built into the file with the new ones.
        let aside = Builder::new().prefix(".replaced-").tempdir_in(target)?.keep();
        stale.iter().try_for_each(|old| move_within(old, target, &aside))?;
        console.note(format_args!(
            "moved {} to {}",
            counted(stale.len(), "older source"),
            aside.display()
        ));
    }
    files.iter().try_for_each(|file| move_within(Path::new(&file.path), staged.path(), target))
}

fn move_within(path: &Path, from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(folder_of(&to.join(path)))?;
    fs::rename(from.join(path), to.join(path))
}
