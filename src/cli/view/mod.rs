//! `mdbtool view`: a card list, a field tree and a hex pane that follow one another.
//!
//! [`Viewer`] holds what is on screen, `keys` changes it, and `draw` shows it. None of them
//! touches the terminal, so all three are tested without one.

mod draw;
mod keys;
mod scroll;
#[cfg(test)]
mod tests;
mod tree;
mod viewer;

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use mdbtool::report::Finding;
use ratatui::crossterm::event::{self, DisableMouseCapture, EnableMouseCapture};
use ratatui::crossterm::{cursor, execute};

use self::viewer::Viewer;
use super::support::{Console, Failure, InputFlags, Outcome};

/// Browse an .mdb: cards, fields and bytes, linked both ways
///
/// Press ? for the keys, and q to leave.
#[derive(clap::Args)]
#[command(after_help = "Example:
  mdbtool view db03a-50cards.mdb")]
pub(super) struct Args {
    /// The .mdb
    file: PathBuf,

    #[command(flatten)]
    flags: InputFlags,
}

impl Args {
    pub(super) fn run(self, console: &Console) -> Result<Outcome, Failure> {
        let input = self.flags.open(&self.file, console)?;
        if !io::stdout().is_terminal() {
            let finding = Finding::error("`view` needs a terminal");
            return Err(Failure::unusable(
                finding.help("`mdbtool dump --annotate` writes to a file or a pipe"),
            ));
        }
        let (name, bytes) = (input.name().to_owned(), input.into_bytes()?);
        let mut viewer =
            Viewer::open(name, bytes, self.flags.options(console)?.clone(), console.has_color())?;
        console.release_terminal();
        browse(&mut viewer)
            .map_err(|error| Failure::usage(format!("cannot use the terminal: {error}")))?;
        Ok(Outcome::Fine)
    }
}

fn browse(viewer: &mut Viewer) -> io::Result<()> {
    let guard = TerminalGuard::new()?;
    let mut terminal = ratatui::try_init()?;
    execute!(io::stdout(), EnableMouseCapture)?;
    let mut is_stale = true;
    while !viewer.has_quit && !guard.is_told_to_stop() {
        // Events that are already waiting go first, so that a held key does not lag behind.
        if is_stale && !event::poll(Duration::ZERO)? {
            terminal.draw(|frame| draw::screen(viewer, frame))?;
            is_stale = false;
        }
        if event::poll(Duration::from_millis(200))? {
            keys::handle(viewer, &event::read()?);
            is_stale = true;
        }
    }
    Ok(())
}

/// Restores the terminal however the viewer ends: by a key, an error, a panic or a signal.
struct TerminalGuard {
    signalled: Arc<AtomicBool>,
}

impl TerminalGuard {
    fn new() -> io::Result<Self> {
        let signalled = Arc::default();
        for &signal in signal_hook::consts::TERM_SIGNALS {
            signal_hook::flag::register(signal, Arc::clone(&signalled))?;
        }
        Ok(Self { signalled })
    }

    fn is_told_to_stop(&self) -> bool {
        self.signalled.load(Ordering::Relaxed)
    }
}

impl Drop for TerminalGuard {
    fn drop(&mut self) {
        // A terminal that takes no more output has nothing left to restore.
        let _ = execute!(io::stdout(), DisableMouseCapture, cursor::Show);
        let _ = ratatui::try_restore();
    }
}
