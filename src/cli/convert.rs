//! `mdbtool convert`

use std::path::{Path, PathBuf};

use mdbtool::catalog::{self, Target};

use super::build::Choice;
use super::support::{
    Console, ConversionFlags, Failure, InputFlags, Outcome, counted, one_stdin_at_most, save,
    summarise, write_to,
};

/// Convert cards from one format to another
///
/// What the target has no place for is dropped, with one counted warning for each kind. A file
/// that is converted to its own format comes back byte for byte.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  mdbtool convert samples/lists/Manalink.csv --to toml -o cards/
  mdbtool convert samples/lists/scryfall.json --to forge -o cards.txt --skip-unfit
  mdbtool convert samples/cards/rai*.toml --to firemox-xml --base samples/firemox/small.mdb -o xml/")]
pub(super) struct Args {
    /// Files and folders of cards, in any format
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,

    /// The format to write
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: To,

    /// The file to write; for toml and firemox-xml, the folder
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,

    /// For firemox-xml: take the rules from this file or folder [default: the game that OUT lies in]
    #[arg(long, value_name = "DB")]
    base: Option<PathBuf>,

    /// For firemox-xml: which of two cards of one name stays. The game's own is the earlier
    #[arg(long, value_name = "CHOICE", ignore_case = true)]
    on_conflict: Option<Choice>,

    #[command(flatten)]
    conversion: ConversionFlags,

    /// Replace a file of another format or with other cards; or, with a backup, a folder's card
    /// sources or its XML files of the same names; or let a game erase the cards that it has no XML for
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
    /// Firemox's card XML, a file for each card, beside the folder's other files
    FiremoxXml,
    /// Forge's cards.txt
    Forge,
    /// Manalink.csv
    Manalink,
    /// A spreadsheet with a row for each card
    Csv,
    /// Cockatrice's card XML, version 4
    Cockatrice,
}

impl Args {
    pub(super) fn run(self, console: &Console) -> Result<Outcome, Failure> {
        let target = match self.to {
            To::Mdb => Target::Mdb,
            To::Mdb03 => Target::Mdb03,
            To::Toml => Target::Toml,
            To::Forge => Target::Forge,
            To::Manalink => Target::Manalink,
            To::Csv => Target::Csv,
            To::Cockatrice => Target::Cockatrice,
            To::FiremoxXml => return self.export(console),
        };
        if self.base.is_some() || self.on_conflict.is_some() {
            let message =
                "--base and --on-conflict are for --to firemox-xml; `build` has them for an .mdb";
            return Err(Failure::usage(message));
        }
        let mut report = self.conversion.report(&self.output, console)?;
        let inputs = self.flags.open_all(&self.inputs, console)?;
        let output = catalog::convert(inputs, target, self.conversion.unfit(), &mut report)?;
        self.conversion.show(&report, console)?;
        if let Some(output) = &output {
            if let Some(finding) = catalog::erased_by_game(output, &self.output, &self.inputs) {
                return Err(Failure::faulty(finding));
            }
            save(output, &self.output, self.flags.options(console)?, self.force, console)?;
        }
        summarise(&report, output.is_some(), console);
        Ok(if output.is_some() { Outcome::Fine } else { Outcome::Faults })
    }

    fn export(&self, console: &Console) -> Result<Outcome, Failure> {
        if self.output == Path::new("-") {
            return Err(Failure::usage("card XML is a file for each card: name a folder after -o"));
        }
        one_stdin_at_most(self.inputs.iter().chain(&self.base))?;
        let base =
            self.base.as_ref().map(|path| self.flags.open_base(path, console)).transpose()?;
        let mut report = self.conversion.report(&self.output, console)?;
        let inputs = self.flags.open_all(&self.inputs, console)?;
        let (on_conflict, unfit) = (Choice::or_refuse(self.on_conflict), self.conversion.unfit());
        let files = catalog::export(inputs, base, &self.output, on_conflict, unfit, &mut report)?;
        self.conversion.show(&report, console)?;
        if let Some(files) = &files {
            if !self.force
                && let Some(finding) = catalog::erased_by_adding(files, &self.output)
            {
                return Err(Failure::faulty(finding));
            }
            let options = self.flags.options(console)?;
            write_to(&self.output, options, console, |it| it.forced(self.force).add(files))?;
            let (folder, count) = (self.output.display(), counted(files.len(), "file"));
            console.note(format_args!("wrote {folder}: {count}"));
        }
        summarise(&report, files.is_some(), console);
        Ok(if files.is_some() { Outcome::Fine } else { Outcome::Faults })
    }
}
