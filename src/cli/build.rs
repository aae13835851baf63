//! `mdbtool build`

use std::path::PathBuf;

use mdbtool::catalog::{self, OnConflict, Target};

use super::support::{
    Console, ConversionFlags, Failure, InputFlags, Outcome, one_stdin_at_most, save_without,
    summarise,
};

/// Build an .mdb from card sources or card lists
///
/// Sources are taken in the order given, and a folder's files by name. Firemox's sources and its
/// card XML build a Firemox file, and so does --base; anything else builds a 0.3a one.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  mdbtool build samples/cards/ -o out.mdb
  mdbtool build samples/lists/cards.txt samples/lists/scripts/ -o lists.mdb --skip-unfit
  mdbtool build --base samples/firemox/small.mdb samples/cards/raise-dead.toml -o more.mdb")]
pub(super) struct Args {
    /// Files and folders of cards, in any format
    #[arg(required = true, value_name = "SOURCE")]
    sources: Vec<PathBuf>,

    /// The .mdb to write
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,

    /// Add the cards to the rules and cards of this Firemox file or folder
    #[arg(long, value_name = "DB")]
    base: Option<PathBuf>,

    /// Which card stays when --base has one of the same name [default: it is an error]
    #[arg(long, value_name = "CHOICE", requires = "base", ignore_case = true)]
    on_conflict: Option<Choice>,

    #[command(flatten)]
    conversion: ConversionFlags,

    /// Replace OUT even if it has another format, or would lose more than half of its cards
    #[arg(long)]
    force: bool,

    #[command(flatten)]
    flags: InputFlags,
}

/// `--on-conflict`
#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum Choice {
    /// The earlier card
    Keep,
    /// The later card
    Replace,
}

impl Choice {
    pub(super) fn or_refuse(choice: Option<Self>) -> OnConflict {
        match choice {
            None => OnConflict::Refuse,
            Some(Self::Keep) => OnConflict::Keep,
            Some(Self::Replace) => OnConflict::Replace,
        }
    }
}

impl Args {
    pub(super) fn run(self, console: &Console) -> Result<Outcome, Failure> {
        one_stdin_at_most(self.sources.iter().chain(&self.base))?;
        let base =
            self.base.as_ref().map(|path| self.flags.open_base(path, console)).transpose()?;
        let inputs = self.flags.open_all(&self.sources, console)?;
        let on_conflict = Choice::or_refuse(self.on_conflict);
        let (unfit, mut report) =
            (self.conversion.unfit(), self.conversion.report(&self.output, console)?);
        let output = match base {
            Some(base) => catalog::merge(base, inputs, on_conflict, unfit, &mut report)?,
            None => catalog::convert(inputs, Target::Mdb, unfit, &mut report)?,
        };
        report.forget_dropped();
        self.conversion.show(&report, console)?;
        if let Some(output) = &output {
            if let Some(finding) = catalog::erased_by_game(output, &self.output, &self.sources) {
                return Err(Failure::faulty(finding));
            }
            let (dropped, options) = (&report.cards().dropped, self.flags.options(console)?);
            save_without(dropped, output, &self.output, options, self.force, console)?;
        }
        summarise(&report, output.is_some(), console);
        Ok(if output.is_some() { Outcome::Fine } else { Outcome::Faults })
    }
}
