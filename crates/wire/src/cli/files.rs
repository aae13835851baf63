//! Reading and replacing the files of [`run`](super::run).

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use super::problem::{Failure, Problem};

/// A larger input is refused, since a file and its spans are held in memory.
const MAX_INPUT: u64 = 1 << 30;

pub(super) fn is_standard(path: &Path) -> bool {
    path == Path::new("-")
}

pub(super) fn read(path: &Path) -> Result<Vec<u8>, Failure> {
    let read = || {
        let source: Box<dyn Read> =
            if is_standard(path) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
        let mut bytes = Vec::new();
        match source.take(MAX_INPUT + 1).read_to_end(&mut bytes)? as u64 {
            ..=MAX_INPUT => Ok(bytes),
            _ => Err(io::Error::other("it is larger than the limit of 1 GiB")),
        }
    };
    read().map_err(|cause| Failure::Unreadable(path.display().to_string(), cause))
}

/// Writes a whole file. If that fails, any old one is as it was.
///
/// `guard` is given the bytes of the old one, and may refuse to have it replaced.
pub(super) fn save(
    path: &Path,
    bytes: &[u8],
    guard: &dyn Fn(Vec<u8>) -> Result<(), Problem>,
) -> Result<(), Failure> {
    let failed = |error: io::Error| {
        Failure::Unusable(Problem::new(format!("cannot write {}: {error}", path.display())))
    };
    let Ok(old) = fs::metadata(path) else { return create(path, bytes).map_err(failed) };
    if !old.is_file() {
        // A device or a pipe must stay what it is.
        return fs::write(path, bytes).map_err(failed);
    }
    if old.permissions().readonly() {
        return Err(failed(io::Error::other("it is read-only")));
    }
    // A second run waits here, so its guard sees what the first has written. On Windows the lock
    // would keep this run from reading the file.
    #[cfg(unix)]
    let _locked = File::open(path).inspect(|file| _ = file.lock());
    guard(read(path)?).map_err(Failure::Unusable)?;
    replace(path, bytes, old.permissions()).map_err(failed)
}

fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    File::create_new(path)?.write_all(bytes).inspect_err(|_| _ = fs::remove_file(path))
}

fn replace(path: &Path, bytes: &[u8], permissions: fs::Permissions) -> io::Result<()> {
    // A link is followed, so that it stays a link.
    let target = path.canonicalize()?;
    let mut new = tempfile::NamedTempFile::new_in(target.parent().unwrap_or(&target))?;
    new.write_all(bytes)?;
    new.as_file().set_permissions(permissions)?;
    new.as_file().sync_all()?;
    new.persist(target)?;
    Ok(())
}
