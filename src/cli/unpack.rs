//! `mdbtool unpack`

use std::path::{Path, PathBuf};

use mdbtool::catalog::Output;
use mdbtool::report::Report;

use super::support::{Console, Failure, InputFlags, Outcome, save};

/// Unpack an .mdb into card sources, from which `build` gives the same bytes
#[derive(clap::Args)]
#[command(after_help = "Examples:
  mdbtool unpack samples/db03a-50cards.mdb -o unpacked/
  mdbtool unpack samples/firemox/small.mdb -o -")]
pub(super) struct Args {
    /// The .mdb
    file: PathBuf,

    /// The folder to write; or `-` for all sources as one text, which suits `git diff`
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,

    /// Save every whole card of a damaged file, and list the bytes that are given up
    #[arg(long)]
    salvage: bool,

    /// Replace the card sources that the folder already holds, and keep a backup of them
    #[arg(long)]
    force: bool,

    #[command(flatten)]
    flags: InputFlags,
}

impl Args {
    pub(super) fn run(self, console: &Console) -> Result<Outcome, Failure> {
        let input = self.flags.open(&self.file, console)?;
        let mut report = Report::new();
        let folder = |files: Vec<_>| (!files.is_empty()).then_some(Output::Folder(files));
        let output = if self.output == Path::new("-") {
            input.unpack_to_text(self.salvage, &mut report)?.map(|text| Output::File(text.into()))
        } else if self.salvage {
            folder(input.salvage(&mut report)?)
        } else {
            input.unpack(&mut report)?.and_then(folder)
        };
        console.report(&report);
        if let Some(output) = output {
            let options = self.flags.options(console)?;
            save(&output, &self.output, options, self.force, console)?;
        }
        Ok(Outcome::of(&report))
    }
}
