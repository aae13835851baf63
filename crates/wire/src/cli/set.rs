//! `set`

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};

use super::names::{NameFilter, Wording};
use super::problem::{Failure, Problem};
use super::screen::Screen;
use crate::inspect::{Assignment, SetError, SideEffect, side_effects};
use crate::text::counted;
use crate::{Atlas, Role};

/// Of the fields that a path could be, a message lists this many.
const MOST_LISTED: usize = 8;

/// The arguments of `set`.
#[derive(Debug, clap::Args)]
#[command(about = None, long_about = None)]
#[group(skip)]
#[non_exhaustive]
pub struct Set {
    /// The file
    #[arg(index = 1)]
    pub file: PathBuf,

    /// A path that the dump prints, or its last steps; and a number, a symbol, a string or hex bytes
    #[arg(index = 2, value_name = "PATH=VALUE", required = true, value_parser = assignment)]
    assignments: Vec<(String, String)>,

    /// The file to write
    #[arg(short, long, value_name = "OUT", required_unless_present = "in_place")]
    pub output: Option<PathBuf>,

    /// Replace the file; a failed run leaves it as it was
    #[arg(long, conflicts_with = "output")]
    pub in_place: bool,

    /// Replace OUT even if it is not a whole file of this format
    #[arg(long, conflicts_with = "in_place")]
    pub force: bool,
}

fn assignment(text: &str) -> Result<(String, String), &'static str> {
    let (path, value) =
        text.split_once('=').ok_or("write a path, `=` and a value, such as power=5")?;
    Ok((path.trim().to_owned(), value.to_owned()))
}

/// A file after its fields were set. Check its [`changes`](Self::changes) before saving it.
#[derive(Debug)]
pub struct Edited<'a> {
    /// The new file.
    pub bytes: Vec<u8>,
    assignments: Vec<Assignment>,
    wording: Wording<'a>,
}

impl Set {
    /// Sets the fields in each part of `file` that has one of the `names`; with no names, once in
    /// the whole file.
    pub fn apply<'a>(
        &self,
        file: &dyn Atlas,
        name: &str,
        mut names: NameFilter<'a>,
    ) -> Result<Edited<'a>, Failure> {
        let (groups, wording) = (parts_by_name(file, &mut names), names.wording);
        let mut problems: Vec<Problem> = names.missing(name).collect();
        let mut assignments: Vec<Assignment> = Vec::new();
        for parts in &groups {
            for (path, value) in &self.assignments {
                match Assignment::new(file, parts, path, value) {
                    Ok(it) if assignments.iter().any(|earlier| earlier.overlaps(&it)) => {
                        let message = format!("the bytes of {} are changed twice", it.path);
                        problems.push(Problem::new(message));
                    }
                    Ok(assignment) => assignments.push(assignment),
                    Err(error) => problems.push(refusal(error, wording)),
                }
            }
        }
        if !problems.is_empty() {
            return Err(Failure::Faulty(problems));
        }
        let edits: Vec<_> = assignments.iter().map(|it| it.edit.clone()).collect();
        let bytes = file.edited(&edits);
        let bytes = bytes.map_err(|error| Problem::new(error).help(rebuild_help(wording)))?;
        Ok(Edited { bytes, assignments, wording })
    }

    /// Prints the [`changes`](Edited::changes). If the file goes to standard output, they do not.
    pub fn print(&self, changes: &str, screen: &Screen) -> io::Result<()> {
        if self.output.as_deref() != Some(Path::new("-")) {
            return screen.print(changes.as_bytes());
        }
        changes.lines().for_each(|line| screen.note(line));
        Ok(())
    }
}

impl Edited<'_> {
    /// A line for each field that differs between the `old` file and the `new` one, which was read
    /// from these bytes. It is an error if one does that should not.
    pub fn changes(&self, old: &dyn Atlas, new: &dyn Atlas) -> Result<String, Failure> {
        let refused = |error| refusal(error, self.wording);
        let mut changes = String::new();
        for assignment in &self.assignments {
            let value = assignment.read_back(new).map_err(refused)?;
            changes += &format!("{}: {} -> {value}\n", assignment.path, assignment.old);
        }
        let effects = side_effects(old, new, &self.assignments).map_err(refused)?;
        // A longer string moves every later record.
        let (offsets, others): (Vec<_>, Vec<_>) =
            effects.into_iter().partition(|effect| effect.role == Role::Offset);
        for SideEffect { path, old, new, .. } in others {
            let [old, new] = [old, new].map(|it| it.unwrap_or_else(|| "(absent)".to_owned()));
            changes += &format!("{path}: {old} -> {new}\n");
        }
        if !offsets.is_empty() {
            changes += &format!("and {}\n", counted(offsets.len(), "offset"));
        }
        Ok(changes)
    }
}

/// The indices of the wanted parts. Those of one name are searched together, so that a repeated
/// name is not changed twice.
fn parts_by_name(file: &dyn Atlas, names: &mut NameFilter) -> Vec<Vec<usize>> {
    let (mut groups, mut group_of_name) = (Vec::new(), HashMap::new());
    for (index, heading) in file.every_heading().enumerate() {
        if names.wants(heading) {
            let name = if names.is_empty() { "" } else { &heading.name };
            let group = *group_of_name.entry(name).or_insert(groups.len());
            if group == groups.len() {
                groups.push(Vec::new());
            }
            groups[group].push(index);
        }
    }
    groups
}

fn refusal(error: SetError, wording: Wording) -> Problem {
    let Wording { program, item, .. } = wording;
    let help = match &error {
        SetError::NoField { suggestion: Some(suggestion), .. } => Some(suggestion.clone()),
        SetError::NoField { .. } => Some(format!("`{program} dump --json` shows the paths")),
        SetError::Ambiguous { found, .. } => {
            let more = if found.len() > MOST_LISTED { ", ..." } else { "" };
            let paths = found[..found.len().min(MOST_LISTED)].join(", ");
            Some(match wording.items_have_names {
                true => format!(
                    "name the {item} with --{item}, or write more of the path: {paths}{more}"
                ),
                false => format!("write more of the path: {paths}{more}"),
            })
        }
        SetError::Disturbs { .. } => rebuild_help(wording),
        SetError::Unfit { .. } => wording.items_have_names.then(|| {
            format!("`{program} find FILE NAME` shows the values that a field has in other {item}s")
        }),
    };
    Problem::new(error).help(help)
}

fn rebuild_help(Wording { program, can_unpack, .. }: Wording) -> Option<String> {
    can_unpack.then(|| {
        format!(
            "for a change of kind, or in a damaged file, use `{program} unpack` and `{program} build`"
        )
    })
}
