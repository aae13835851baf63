//! `mdbtool set`

use std::collections::{HashMap, HashSet};
use std::path::Path;

use mdbtool::catalog::{Input, Output};
use mdbtool::report::{Finding, Report};
use mdbtool::wire::cli::Set;

use super::support::{
    Console, Described, Failure, InputFlags, LayoutFlags, Outcome, PartNames, counted,
    hidden_if_for_text, save, write_to,
};

/// Change fields of an .mdb; lengths, offsets and the index follow
///
/// It refuses a change that would alter another field, or after which the file would not read back
/// or would have a new error. With --layout, a value must keep its size, and nothing follows it.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  mdbtool set samples/db03a-50cards.mdb --card 'Serra Angel' power=5 mana.generic=4 -o out.mdb
  mdbtool set samples/db03a-50cards.mdb 'cards[37].properties[1]=haste' -o out.mdb")]
#[command(mut_args = hidden_if_for_text)]
#[command(mut_arg("file", |arg| arg.help("An .mdb; with --layout, any file")))]
#[command(mut_arg("force", |arg| arg.help(FORCE_HELP)))]
pub(super) struct Args {
    #[command(flatten)]
    set: Set,

    #[command(flatten)]
    names: PartNames,

    #[command(flatten)]
    layout: LayoutFlags,

    #[command(flatten)]
    flags: InputFlags,
}

const FORCE_HELP: &str =
    "Replace OUT even if it has another format, or would lose more than half of its cards";

impl Args {
    pub(super) fn run(self, console: &Console) -> Result<Outcome, Failure> {
        if let Some(described) = self.layout.describe(&self.set.file, &self.flags, console)? {
            return self.set_described(described, console);
        }
        if self.set.in_place && !is_stored_as_it_is(&self.set.file) {
            let finding = Finding::error(
                "--in-place needs a file, and one whose name ends in .gz only if it is compressed",
            );
            return Err(Failure::unusable(finding.help("name a file after -o")));
        }
        let input = self.flags.open(&self.set.file, console)?;
        let mut options = self.flags.options(console)?.clone();
        options.format = Some(input.format());
        let (name, old) = (input.name().to_owned(), input.into_bytes()?);
        let open = |bytes: &[u8]| Input::from_bytes(&name, bytes, &options);
        let file = open(&old)?.atlas()?;
        let edited = self.set.apply(&*file, &name, self.names.of_cards())?;
        let changes = edited.changes(&*file, &*open(&edited.bytes)?.atlas()?)?;
        let report = new_findings(open(&old)?, open(&edited.bytes)?)?;
        console.report(&report);
        if report.has_errors() {
            return Err(Failure::faulty(Finding::error(
                "nothing was written: the change brings a new error",
            )));
        }
        let (size, new) = (counted(edited.bytes.len(), "byte"), Output::File(edited.bytes));
        match &self.set.output {
            Some(output) => save(&new, output, &options, self.set.force, console)?,
            None => {
                write_to(&self.set.file, &options, console, |file| file.editing(&old).save(&new))?;
                console.note(format_args!("wrote {}: {size}", self.set.file.display()));
            }
        }
        self.set.print(&changes, console.screen())?;
        Ok(Outcome::Fine)
    }

    /// With a layout, each value is changed in place, and the file is stored as it is.
    fn set_described(&self, old: Described, console: &Console) -> Result<Outcome, Failure> {
        if self.set.in_place && !self.set.file.is_file() {
            return Err(Failure::unusable(
                Finding::error("--in-place needs a file").help("name one after -o"),
            ));
        }
        let edited = self.set.apply(&old.reading, &old.name, self.names.of_other_file())?;
        let new = Described::new(old.name, old.layout, edited.bytes.clone())?.reading;
        let known: HashSet<&str> = old.reading.faults().map(|it| it.path.as_str()).collect();
        if let Some(fault) = new.faults().find(|it| !known.contains(it.path.as_str())) {
            let message = format!("nothing was written: the change brings a new error: {fault}");
            return Err(Failure::faulty(Finding::error(message)));
        }
        let changes = edited.changes(&old.reading, &new)?;
        let (options, output) = (self.flags.options(console)?, Output::File(new.bytes().to_vec()));
        let path = self.set.output.as_ref().unwrap_or(&self.set.file);
        if path == Path::new("-") {
            save(&output, path, options, false, console)?;
        } else {
            write_to(path, options, console, |file| {
                let file = file.verbatim(true).forced(self.set.force);
                if self.set.in_place { file.editing(old.reading.bytes()) } else { file }
                    .save(&output)
            })?;
            console.note(format_args!(
                "wrote {}: {}",
                path.display(),
                counted(new.bytes().len(), "byte")
            ));
        }
        self.set.print(&changes, console.screen())?;
        Ok(Outcome::Fine)
    }
}

/// Whether writing the edited bytes there would leave a file of the same kind.
fn is_stored_as_it_is(path: &Path) -> bool {
    if !path.is_file() {
        return false;
    }
    let mut start = [0; 2];
    let is_read = std::fs::File::open(path)
        .and_then(|mut file| std::io::Read::read_exact(&mut file, &mut start));
    let is_compressed = is_read.is_ok() && start == [0x1f, 0x8b];
    is_compressed == path.extension().is_some_and(|it| it.eq_ignore_ascii_case("gz"))
}

/// What `check` finds in `new` beyond what it finds in `old`. Findings move, so they are counted by card and kind.
fn new_findings(old: Input, new: Input) -> Result<Report, Failure> {
    let (mut before, mut after, mut report) =
        (Report::keeping_all(), Report::keeping_all(), Report::new());
    old.check(&mut before)?;
    new.check(&mut after)?;
    let key = |it: &Finding| (it.kind.as_str(), it.card.clone());
    let mut known: HashMap<_, usize> = HashMap::new();
    before.findings().iter().for_each(|it| *known.entry(key(it)).or_default() += 1);
    for finding in after.findings() {
        match known.get_mut(&key(finding)) {
            Some(count @ 1..) => *count -= 1,
            _ => report.push(finding.clone()),
        }
    }
    Ok(report)
}
