//! `mdbtool convert`

use std::path::PathBuf;

use mdbtool::catalog::{self, Target};
use mdbtool::report::Report;

use super::support::{Console, Failure, InputFlags, Outcome, UnfitFlag, save};

/// Convert cards from one format to another
///
/// What the target has no place for is dropped, with one counted warning for each kind. A file
/// that is converted to its own format comes back byte for byte.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  mdbtool convert samples/lists/Manalink.csv --to toml -o cards/
  mdbtool convert samples/lists/scryfall.json --to forge -o cards.txt --skip-unfit")]
pub(super) struct Args {
    /// Files and folders of cards, in any format
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,

    /// The format to write
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: To,

    /// The file to write; for toml, the folder
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,

    #[command(flatten)]
    unfit: UnfitFlag,

    /// Replace the card sources that the folder already holds, and keep a backup of them
    #[arg(long)]
    force: bool,

    #[command(flatten)]
    flags: InputFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum To {
    /// An .mdb: a Firemox one from Firemox input, and otherwise a 0.3a one
    Mdb,
    /// A 0.3a .mdb, whatever the input
    Mdb03,
    /// A folder of card sources
    Toml,
    /// Forge's cards.txt
    Forge,
    /// Manalink.csv
    Manalink,
}

impl Args {
    pub(super) fn run(self, console: &Console) -> Result<Outcome, Failure> {
        let target = match self.to {
            To::Mdb => Target::Mdb,
            To::Mdb03 => Target::Mdb03,
            To::Toml => Target::Toml,
            To::Forge => Target::Forge,
            To::Manalink => Target::Manalink,
        };
        let (inputs, mut report) = (self.flags.open_all(&self.inputs, console)?, Report::new());
        let output = catalog::convert(inputs, target, self.unfit.choice(), &mut report)?;
        console.report(&report);
        let Some(output) = output else { return Ok(Outcome::Faults) };
        save(&output, &self.output, self.flags.options(console)?, self.force, console)?;
        Ok(Outcome::Fine)
    }
}
