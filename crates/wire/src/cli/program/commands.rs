//! Opens the files of a declared format, gives them to each command, and saves the result.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use binrw::{BinRead, Endian};

use super::PartNames;
use crate::cli::files::{self, is_standard};
use crate::cli::{Diff, Dump, Failure, Find, NameFilter, Problem, Screen, Set, Wording};
use crate::inspect::Viewer;
use crate::text::counted;
use crate::{Annotated, Explanation, TextError, TextForm};

/// What the commands need of the format.
pub(super) struct Format {
    explain: fn(Vec<u8>) -> Explanation,
    unpack: fn(&[u8]) -> Result<String, TextError>,
    build: fn(&str) -> Result<Vec<u8>, TextError>,
}

impl Format {
    pub(super) fn of<T>() -> Self
    where
        T: Annotated + TextForm + 'static,
        for<'a> <T as BinRead>::Args<'a>: Clone + Default,
    {
        Self {
            explain: |bytes| Explanation::of::<T>(bytes, Endian::Little),
            unpack: |bytes| crate::unpack::<T>(bytes, Endian::Little),
            build: |text| crate::build::<T>(text, Endian::Little),
        }
    }
}

pub(super) struct Session<'a> {
    pub(super) format: Format,
    pub(super) program: &'a str,
    pub(super) screen: &'a Screen,
    /// They are printed last, after any pager has gone.
    pub(super) problems: Vec<Problem>,
    pub(super) differences: usize,
}

impl Session<'_> {
    pub(super) fn dump(&mut self, dump: &Dump, names: &PartNames) -> Result<(), Failure> {
        let file = self.open(&dump.file)?;
        let size = file.parts().last().map_or(0, |part| part.heading.range.end);
        let faults = faults_by_offset(&file);
        let source = dump.source(dump.file.display().to_string(), file, faults);
        let problems = dump.show(source, self.filter(names), dump.offsets(size)?, self.screen)?;
        self.add_all_but_damage(problems);
        Ok(())
    }

    pub(super) fn view(&self, path: &Path) -> Result<(), Failure> {
        if !io::stdout().is_terminal() {
            let help = format!("`{} dump --annotate` writes to a file or a pipe", self.program);
            return Err(Failure::Unusable(Problem::new("`view` needs a terminal").help(help)));
        }
        let file = (self.format.explain)(files::read(path)?);
        let faults = faults_by_offset(&file);
        let viewer = Viewer::new(&path.to_string_lossy(), Box::new(file));
        Ok(viewer.colored(self.screen.has_color()).checked_by(|| faults).run()?)
    }

    pub(super) fn find(&mut self, find: &Find, names: &PartNames) -> Result<(), Failure> {
        let (file, name) = (self.open(&find.file)?, find.file.to_string_lossy());
        let problems = find.list(&file, &name, self.filter(names), self.screen)?;
        self.add_all_but_damage(problems);
        Ok(())
    }

    pub(super) fn set(&self, set: &Set, names: &PartNames) -> Result<(), Failure> {
        if set.in_place && !set.file.is_file() {
            let help = "name one after -o".to_owned();
            return Err(Failure::Unusable(Problem::new("--in-place needs a file").help(help)));
        }
        let (bytes, name) = (files::read(&set.file)?, set.file.to_string_lossy());
        let old = (self.format.explain)(bytes.clone());
        let edited = set.apply(&old, &name, self.filter(names))?;
        let changes = edited.changes(&old, &(self.format.explain)(edited.bytes.clone()))?;
        match &set.output {
            Some(output) => self.save_file(output, &edited.bytes, set.force)?,
            None => self.save(&set.file, &edited.bytes, &|found| match found == bytes {
                true => Ok(()),
                false => Err(Problem::new(format!("{name} was changed meanwhile"))
                    .help("nothing was written; run the command again".to_owned())),
            })?,
        }
        Ok(set.print(&changes, self.screen)?)
    }

    pub(super) fn diff(&mut self, diff: &Diff) -> Result<(), Failure> {
        let [left, right] = diff.paths()?;
        let (left, right, mut out) = (self.open(left)?, self.open(right)?, self.screen.data());
        self.differences = diff.compare([&left, &right], &mut out, self.screen)?;
        out.flush()?;
        if self.differences > 0 {
            self.screen.note(&counted(self.differences, "difference"));
        }
        Ok(())
    }

    pub(super) fn check(&mut self, path: &Path) -> Result<(), Failure> {
        let faults = self.open(path)?.faults().len();
        self.screen.note(&format!("{}: {}", path.display(), counted(faults, "fault")));
        Ok(())
    }

    pub(super) fn unpack(&self, path: &Path, output: &Path, force: bool) -> Result<(), Failure> {
        let text = (self.format.unpack)(&files::read(path)?);
        let text = text.map_err(|error| text_problem(path, error))?;
        self.save(output, text.as_bytes(), &|old| {
            replaceable(output, force || old.is_empty() || old == text.as_bytes())
        })
    }

    pub(super) fn build(&self, path: &Path, output: &Path, force: bool) -> Result<(), Failure> {
        let text = String::from_utf8(files::read(path)?)
            .map_err(|error| Problem::new(format!("{} is not UTF-8: {error}", path.display())))?;
        let bytes = (self.format.build)(&text).map_err(|error| text_problem(path, error))?;
        self.save_file(output, &bytes, force)
    }

    /// Explains a file, and notes its faults.
    fn open(&mut self, path: &Path) -> Result<Explanation, Failure> {
        let file = (self.format.explain)(files::read(path)?);
        for fault in file.faults() {
            self.problems.push(Problem::new(format!("{}: {fault}", path.display())));
        }
        Ok(file)
    }

    /// The damage was noted when the file was opened.
    fn add_all_but_damage(&mut self, problems: Vec<Problem>) {
        self.problems.extend(problems.into_iter().filter(|problem| problem.place.is_none()));
    }

    fn filter<'a>(&'a self, names: &'a PartNames) -> NameFilter<'a> {
        let wording = Wording {
            program: self.program,
            item: "item",
            items_have_names: false,
            list_command: "dump FILE --depth 0",
            can_unpack: true,
        };
        NameFilter::new(&names.item, &names.section, wording)
    }

    /// Saves a file of the format. It replaces only another such, unless it is forced.
    fn save_file(&self, path: &Path, bytes: &[u8], force: bool) -> Result<(), Failure> {
        self.save(path, bytes, &|old| {
            let may_go = force || old.is_empty() || (self.format.explain)(old).damage().is_none();
            replaceable(path, may_go)
        })
    }

    fn save(
        &self,
        path: &Path,
        bytes: &[u8],
        guard: &dyn Fn(Vec<u8>) -> Result<(), Problem>,
    ) -> Result<(), Failure> {
        if is_standard(path) {
            return Ok(self.screen.print(bytes)?);
        }
        files::save(path, bytes, guard)?;
        self.screen.note(&format!("wrote {}: {}", path.display(), counted(bytes.len(), "byte")));
        Ok(())
    }
}

fn replaceable(path: &Path, may_go: bool) -> Result<(), Problem> {
    if may_go {
        return Ok(());
    }
    let help = "add --force to replace it".to_owned();
    Err(Problem::new(format!("{} holds something else", path.display())).help(help))
}

fn faults_by_offset(file: &Explanation) -> Vec<(u64, String)> {
    file.faults().iter().map(|fault| (fault.offset, fault.to_string())).collect()
}

fn text_problem(path: &Path, error: TextError) -> Problem {
    match error {
        TextError::Text { line, message, help } => {
            Problem::new(format!("{}:{line}: {message}", path.display())).help(help)
        }
        other => Problem::new(format!("{}: {other}", path.display())),
    }
}
