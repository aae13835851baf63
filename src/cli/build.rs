//! `mdbtool build`

use std::path::PathBuf;

use mdbtool::catalog::{self, Target};
use mdbtool::report::Report;

use super::support::{Console, Failure, InputFlags, Outcome, UnfitFlag, save};

/// Build an .mdb from card sources or card lists
///
/// Sources are taken in the order given, and a folder's files by name. A folder that was unpacked
/// from a Firemox file builds a Firemox file; anything else builds a 0.3a one.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  mdbtool build cards/ -o out.mdb
  mdbtool build cards.txt extra/ -o out.mdb --skip-unfit")]
pub(super) struct Args {
    /// Files and folders of cards, in any format
    #[arg(required = true, value_name = "SOURCE")]
    sources: Vec<PathBuf>,

    /// The .mdb to write
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,

    #[command(flatten)]
    unfit: UnfitFlag,

    #[command(flatten)]
    flags: InputFlags,
}

impl Args {
    pub(super) fn run(self, console: &Console) -> Result<Outcome, Failure> {
        let (inputs, mut report) = (self.flags.open_all(&self.sources, console)?, Report::new());
        let output = catalog::convert(inputs, Target::Mdb, self.unfit.choice(), &mut report)?;
        console.report(&report);
        let Some(output) = output else { return Ok(Outcome::Faults) };
        save(&output, &self.output, self.flags.options(console)?, false, console)?;
        Ok(Outcome::Fine)
    }
}
