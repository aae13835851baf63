//! `mdbtool diff`

mod bytes;

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use mdbtool::card::Field;
use mdbtool::catalog::Input;
use mdbtool::catalog::diff::{Comparison, Difference, Scope, Value, diff};
use mdbtool::report::{Finding, Report, did_you_mean};
use mdbtool::text::printable;
use mdbtool::wire::Atlas;
use mdbtool::wire::cli::{Diff, shown_side};

use super::support::{
    Console, Failure, InputFlags, LayoutFlags, Outcome, Subject, counted, json_line,
};

/// Compare two inputs by card and field, whatever their formats
///
/// Other files are compared by their bytes, or with --layout by their fields.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  mdbtool diff samples/db03a-50cards.mdb samples/firemox/small.mdb --shared
  mdbtool diff samples/lists/scripts/ samples/lists/scryfall.json --shared --ignore oracle_text

Spelling does not count, nor does a field that one of the formats cannot hold.
Exit status: 0 no differences, 1 differences or faults in an input.")]
#[command(mut_arg("left", |arg| arg.help("A file or folder of cards, in any format; or any other file")))]
#[command(mut_arg("json", |arg| arg.help("Write JSON Lines: card, field, left, right")))]
pub(super) struct Args {
    #[command(flatten)]
    diff: Diff,

    /// Leave out the cards that only one side has
    #[arg(long)]
    shared: bool,

    /// Read each card's rules text or trees, and compare its abilities too
    #[arg(long)]
    abilities: bool,

    #[command(flatten)]
    layout: LayoutFlags,

    #[command(flatten)]
    flags: InputFlags,
}

impl Args {
    pub(super) fn run(self, console: &Console) -> Result<Outcome, Failure> {
        let [left, right] = self.diff.paths()?;
        let open = |path| self.layout.open(path, &self.flags, console);
        let (mut out, mut report) = (console.data(), Report::new());
        let count = match (open(left)?, open(right)?) {
            (Subject::Cards(left), Subject::Cards(right)) => {
                self.compare_cards(left, right, &mut out, &mut report, console)?
            }
            (Subject::Described(left), Subject::Described(right)) => {
                let files: [&dyn Atlas; 2] = [&left.reading, &right.reading];
                let count = self.diff.compare(files, &mut out, console.screen())?;
                report.extend(
                    [left, right].iter().flat_map(|it| Finding::of_reading(&it.reading, &it.name)),
                );
                count
            }
            (left, right) => self.compare_bytes([left, right], &mut out, console)?,
        };
        out.flush()?;
        console.report(&report);
        if count == 0 {
            return Ok(Outcome::of(&report));
        }
        console.note(counted(count, "difference"));
        Ok(Outcome::Faults)
    }

    /// Writes the differences, and counts them.
    fn compare_bytes(
        &self,
        files: [Subject; 2],
        out: &mut impl Write,
        console: &Console,
    ) -> Result<usize, Failure> {
        let has_cards = files.iter().any(|it| matches!(it, Subject::Cards(_)));
        let [left, right] = files.map(|file| match file {
            Subject::Cards(input) => input.into_bytes(),
            Subject::Described(file) => Ok(file.reading.bytes().to_vec()),
            Subject::Unknown(file, why) => {
                if has_cards {
                    console.note(format_args!("{why}, so bytes are compared and not cards"));
                }
                file.into_bytes()
            }
        });
        let (left, right) = (left?, right?);
        let changes = bytes::changes([&left, &right]);
        match self.diff.json {
            true => bytes::write_json([&left, &right], &changes, out)?,
            false => bytes::write_text([&left, &right], &changes, out, console)?,
        }
        Ok(changes.len())
    }

    /// Writes the differences, and counts them.
    fn compare_cards(
        &self,
        left: Input,
        right: Input,
        out: &mut impl Write,
        report: &mut Report,
        console: &Console,
    ) -> Result<usize, Failure> {
        let names = [&left, &right].map(|input| input.name().to_owned());
        let scope = if self.shared { Scope::Shared } else { Scope::All };
        let mut comparison = Comparison::from(scope);
        comparison.reads_abilities = self.abilities;
        let mut differences = diff(left, right, comparison, report)?;
        let is_unknown = |name: &&String| {
            Field::from_name(name).is_none() && !differences.iter().any(|it| it.is_in(name))
        };
        let unknown = Vec::from_iter(self.diff.ignore.iter().filter(is_unknown));
        differences
            .retain(|difference| !self.diff.ignore.iter().any(|field| difference.is_in(field)));
        report.extend(unknown.into_iter().filter_map(|name| misspelt(name, &differences)));

        if self.diff.json {
            differences.iter().try_for_each(|difference| write_json(difference, out))?;
        } else {
            write_text(&differences, &names, out, console)?;
        }
        Ok(differences.len())
    }
}

/// A warning if `--ignore` with this `name` was likely meant for one of the `differences`.
fn misspelt(name: &str, differences: &[Difference]) -> Option<Finding> {
    let mut fields = differences.iter().flat_map(|it| it.field.split(['.', '[']));
    let help = did_you_mean(name, fields.clone()).or_else(|| {
        let longer =
            fields.find(|field| field.split('_').any(|word| word.eq_ignore_ascii_case(name)))?;
        Some(format!("did you mean `{longer}`?"))
    })?;
    Some(Finding::warning(format!("`--ignore {name}` leaves nothing out")).help(help))
}

fn write_text(
    differences: &[Difference],
    names: &[String; 2],
    out: &mut impl Write,
    console: &Console,
) -> io::Result<()> {
    let bold = console.style(Style::new().bold());
    let [red, green] = [AnsiColor::Red, AnsiColor::Green].map(|it| console.style(it.on_default()));
    for card in differences.chunk_by(|one, next| one.card == next.card) {
        let mut has_heading = false;
        for Difference { card: name, field, left, right, .. } in card {
            let name = printable(name);
            if field == "name" && left.value.is_some() != right.value.is_some() {
                let (style, side, file) = if left.value.is_some() {
                    (red, left, &names[0])
                } else {
                    (green, right, &names[1])
                };
                let (file, (_, offset)) = (printable(file), shown_side(side));
                writeln!(out, "{bold}{name}{bold:#}: {style}only in {file}{style:#}{offset}")?;
                continue;
            }
            if !std::mem::replace(&mut has_heading, true) {
                writeln!(out, "{bold}{name}{bold:#}")?;
            }
            let field = printable(field);
            let ((was, from), (is, to)) = (shown_side(left), shown_side(right));
            if [&field, &*was, &from, &is, &to].map(str::len).iter().sum::<usize>() <= ONE_LINE {
                writeln!(out, "  {field}: {red}{was}{red:#}{from} -> {green}{is}{green:#}{to}")?;
            } else {
                writeln!(
                    out,
                    "  {field}:\n    {red}- {was}{red:#}{from}\n    {green}+ {is}{green:#}{to}"
                )?;
            }
        }
    }
    Ok(())
}

/// A longer difference has its two sides on lines of their own.
const ONE_LINE: usize = 92;

/// A line of `diff --json`.
#[derive(serde::Serialize)]
struct Line<'a> {
    card: &'a str,
    field: &'a str,
    left: &'a Option<Value>,
    right: &'a Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    left_offset: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    right_offset: Option<u64>,
}

fn write_json(difference: &Difference, out: &mut impl Write) -> io::Result<()> {
    let Difference { card, field, left, right, .. } = difference;
    let (left_offset, right_offset) = (left.offset, right.offset);
    json_line(
        out,
        &Line { card, field, left: &left.value, right: &right.value, left_offset, right_offset },
    )
}
