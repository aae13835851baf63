//! Writing one file beside its place, and then renaming it.

use std::fs::{self, File};
use std::io::{self, Write};

use tempfile::Builder;

use super::error::{IS_A_FOLDER, SaveError};
use super::inputs::Inputs;
use super::paths::{TEMPORARY, folder_of, follow_links};
use super::request::Request;

pub(super) fn save(bytes: &[u8], request: &Request) -> Result<(), SaveError> {
    let path = &request.path;
    let failed = || SaveError::io(path);
    let old = fs::metadata(path).ok();
    match &old {
        Some(old) if old.is_dir() => return Err(SaveError::in_the_way(path, IS_A_FOLDER)),
        // A device or a pipe has nothing to lose, and must not be renamed over.
        Some(old) if !old.is_file() => return fs::write(path, bytes).map_err(failed()),
        Some(old) if old.permissions().readonly() => {
            return Err(failed()(io::Error::new(
                io::ErrorKind::PermissionDenied,
                "it is read-only",
            )));
        }
        Some(old)
            if old.len() != bytes.len() as u64 || !fs::read(path).is_ok_and(|it| it == bytes) =>
        {
            Inputs::of(request.options).guard(path)?;
        }
        _ => {}
    }
    let target = follow_links(path).map_err(failed())?;
    let stage = || {
        let mut file = Builder::new()
            .prefix(TEMPORARY)
            .make_in(folder_of(&target), |it| File::create_new(it))?;
        old.map_or(Ok(()), |old| file.as_file().set_permissions(old.permissions()))?;
        file.as_file_mut().write_all(bytes)?;
        file.as_file().sync_all().map(|()| file)
    };
    let file = stage().map_err(failed())?;
    request.go_on()?;
    file.persist(&target).map(drop).map_err(|refusal| failed()(refusal.error))
}
