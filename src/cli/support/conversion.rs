//! What `build` and `convert` have in common: unfit cards, and the report on them.

use std::io::Write;
use std::path::Path;

use mdbtool::catalog::Unfit;
use mdbtool::report::{CardCounts, Finding, Kind, Report};

use super::counted;
use super::{Console, Failure, json_line};

/// How many causes the summary lists.
const CAUSES: usize = 5;

/// More findings about unfit cards get a line each, without the text that they point at.
const SHOWN_IN_FULL: usize = 20;

/// What to do with unfit cards, and how to report them.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub(crate) struct ConversionFlags {
    /// Leave out, by name, each card that does not fit, and go on where the input is incomplete
    #[arg(long)]
    skip_unfit: bool,

    /// Write, and name, each card of which only a part is understood or can be stored
    #[arg(long)]
    keep_partial: bool,

    /// Write every finding as a line of JSON
    #[arg(long)]
    json: bool,
}

impl ConversionFlags {
    pub(crate) fn unfit(&self) -> Unfit {
        match (self.keep_partial, self.skip_unfit) {
            (false, false) => Unfit::Refuse,
            (false, true) => Unfit::Skip,
            (true, false) => Unfit::KeepPartial,
            (true, true) => Unfit::KeepPartialOrSkip,
        }
    }

    /// An empty report for a result that goes to `output`.
    pub(crate) fn report(&self, output: &Path, console: &Console) -> Result<Report, Failure> {
        if self.json && output == Path::new("-") {
            return Err(Failure::usage("--json and `-o -` would both write to standard output"));
        }
        console.offer_json();
        Ok(if self.json { Report::keeping_all() } else { Report::new() })
    }

    /// Prints the findings. Every card that is left out or changed is among them.
    pub(crate) fn show(&self, report: &Report, console: &Console) -> Result<(), Failure> {
        if self.json {
            let mut out = console.data();
            report.findings().iter().try_for_each(|finding| json_line(&mut out, finding))?;
            return Ok(out.flush()?);
        }
        let is_unfit = |it: &Finding| [Kind::UNFIT, Kind::PARTIAL].contains(&it.kind);
        let is_many = report.findings().iter().filter(|it| is_unfit(it)).count() > SHOWN_IN_FULL;
        console.findings_with(report, |finding| is_many && is_unfit(finding));
        let cards = report.cards();
        if cards.partial + cards.unfit == 0 {
            console.count_errors(report);
        }
        Ok(())
    }
}

/// Ends the report with the counts of cards, unless there is nothing to report.
pub(crate) fn summarise(report: &Report, is_written: bool, console: &Console) {
    let CardCounts { whole, partial, unfit, .. } = *report.cards();
    if partial + unfit == 0 {
        if is_written && whole > 0 && report.warnings() > 0 {
            console.note(format_args!("{} whole, 0 unfit", counted(whole, "card")));
        }
        return;
    }
    let mut counts = format!("{} whole", counted(whole, "card"));
    if partial > 0 {
        counts += &format!(", {partial} written in part");
    }
    counts += &format!(", {unfit} unfit");
    counts += match (is_written, unfit) {
        (false, _) => ", so nothing is written",
        (true, 0) => "",
        (true, _) => " and left out",
    };
    console.note(format_args!("{counts}; the commonest causes:"));
    for (cause, cards) in report.cards().causes().into_iter().take(CAUSES) {
        console.note(format_args!("{cards:>6}  {cause}"));
    }
}
