//! `mdbtool restore`

use std::path::PathBuf;

use mdbtool::catalog::Options;

use super::support::{Console, Failure, Outcome, write_to};

/// Bring back the card sources that --force replaced
///
/// It also mends a folder that a killed run left unfinished. The sources that it replaces get a
/// backup in turn.
#[derive(clap::Args)]
#[command(after_help = "Example:
  mdbtool restore cards/.backup-1")]
pub(super) struct Args {
    /// The hidden folder that --force left among the new sources
    backup: PathBuf,
}

impl Args {
    pub(super) fn run(self, console: &Console) -> Result<Outcome, Failure> {
        write_to(&self.backup, &Options::default(), console, |backup| backup.restore())?;
        console.note(format_args!("restored the sources of {}", self.backup.display()));
        Ok(Outcome::Fine)
    }
}
