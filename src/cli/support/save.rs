//! Saving a result, and stopping cleanly on Ctrl-C.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use mdbtool::catalog::{Destination, Options, Output, SaveError, Saved};
use mdbtool::report::Finding;

use super::{Console, Failure, counted};

/// Writes `output` to `path`, or to standard output for `-`. It refuses to replace a file that was
/// read under `options`. `force` lets it replace the card sources of a folder, or a file of
/// another format or with other cards.
pub(crate) fn save(
    output: &Output,
    path: &Path,
    options: &Options,
    force: bool,
    console: &Console,
) -> Result<(), Failure> {
    save_without(&[], output, path, options, force, console)
}

/// Like [`save`]. Its one line also says what the format has no place for, and so is `dropped`.
pub(crate) fn save_without(
    dropped: &[&str],
    output: &Output,
    path: &Path,
    options: &Options,
    force: bool,
    console: &Console,
) -> Result<(), Failure> {
    let mut size = match output {
        Output::File(bytes) if path == Path::new("-") => {
            return Ok(console.screen().print(bytes)?);
        }
        Output::Folder(_) if path == Path::new("-") => {
            let message = "card sources are a file for each card, and cannot go to standard output";
            return Err(Failure::unusable(Finding::error(message).help("name a folder after -o")));
        }
        Output::File(bytes) => counted(bytes.len(), "byte"),
        Output::Folder(files) => counted(files.len(), "file"),
    };
    write_to(path, options, console, |destination| destination.forced(force).save(output))?;
    if !dropped.is_empty() {
        size += &format!(", which have no place for {}", dropped.join(", "));
    }
    console.note(format_args!("wrote {}: {size}", path.display()));
    Ok(())
}

const ENDING_SIGNALS: &[i32] = &[
    signal_hook::consts::SIGINT,
    signal_hook::consts::SIGTERM,
    #[cfg(unix)]
    signal_hook::consts::SIGHUP,
];

/// Whether the run was started with this signal ignored, as `nohup` does. Only Linux tells that
/// to safe code.
fn is_ignored(signal: i32) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let mask = mask.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok());
    mask.is_some_and(|mask| mask & (1 << (signal - 1)) != 0)
}

/// Does `work` on the destination `path`. A signal to end waits until that is undone or done.
pub(crate) fn write_to(
    path: &Path,
    options: &Options,
    console: &Console,
    work: impl FnOnce(Destination) -> Result<Saved, SaveError>,
) -> Result<(), Failure> {
    let signal = Arc::new(AtomicUsize::new(0));
    // A pipe may block for ever, and has nothing to undo.
    if path.metadata().ok().is_none_or(|it| it.is_file() || it.is_dir()) {
        for number in ENDING_SIGNALS.iter().copied().filter(|&number| !is_ignored(number)) {
            signal_hook::flag::register_usize(number, Arc::clone(&signal), number as usize)?;
        }
    }
    let is_stopped = || signal.load(Ordering::Relaxed) != 0;
    match work(Destination::new(path, options).stopping_when(&is_stopped)) {
        Ok(saved) => {
            if let Some(backup) = saved.backup {
                let backup = backup.display();
                console.note(format_args!(
                    "kept the older sources: `mdbtool restore {backup}` brings them back"
                ));
            }
            Ok(())
        }
        Err(error) => {
            if is_stopped() {
                console.note(&error);
                signal_hook::low_level::emulate_default_handler(
                    signal.load(Ordering::Relaxed) as i32
                )?;
            }
            Err(Failure::unusable(
                Finding::error(error.to_string()).help(error.help().map(str::to_owned)),
            ))
        }
    }
}
