//! `diff`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anstyle::AnsiColor;

use super::problem::{Failure, Problem};
use super::screen::{Screen, json_line};
use crate::inspect::{FieldDifference, FieldValue, Side, diff};
use crate::text::printable;
use crate::{Atlas, Heading};

/// The arguments of `diff`.
#[derive(Debug, clap::Args)]
#[command(about = None, long_about = None)]
#[group(skip)]
#[non_exhaustive]
pub struct Diff {
    /// A file
    #[arg(index = 1, value_name = "A")]
    pub left: PathBuf,

    /// The one to compare it with
    #[arg(index = 2, value_name = "B")]
    pub right: PathBuf,

    /// Leave out this field, wherever it stands; may be given more than once
    #[arg(long, value_name = "FIELD", value_delimiter = ',')]
    pub ignore: Vec<String>,

    /// Write JSON Lines: field, left, right
    #[arg(long)]
    pub json: bool,
}

impl Diff {
    /// The two paths, unless both are standard input.
    pub fn paths(&self) -> Result<[&Path; 2], Failure> {
        let paths = [&*self.left, &*self.right];
        if paths == [Path::new("-"); 2] {
            let message = "only one of the two inputs can be standard input";
            return Err(Failure::Unusable(Problem::new(message)));
        }
        Ok(paths)
    }

    /// Writes each field that differs, with its whole path, and counts them.
    pub fn compare(
        &self,
        [left, right]: [&dyn Atlas; 2],
        out: &mut impl Write,
        screen: &Screen,
    ) -> io::Result<usize> {
        let [red, green] =
            [AnsiColor::Red, AnsiColor::Green].map(|it| screen.style(it.on_default()));
        let mut count = 0;
        for (heading, fields) in diff(left, right) {
            for FieldDifference { path, left, right } in fields {
                let path = whole_path(&heading, path);
                if path.split(['.', '[']).any(|step| self.ignore.iter().any(|name| name == step)) {
                    continue;
                }
                count += 1;
                if self.json {
                    let (left_offset, right_offset) = (left.offset, right.offset);
                    let (left, right) = (left.value, right.value);
                    json_line(out, &Line { field: path, left, right, left_offset, right_offset })?;
                } else {
                    let ((was, from), (is, to)) = (shown_side(&left), shown_side(&right));
                    let path = printable(&path);
                    writeln!(out, "{path}: {red}{was}{red:#}{from} -> {green}{is}{green:#}{to}")?;
                }
            }
        }
        Ok(count)
    }
}

/// Below an item, the path of a difference leaves out the outermost group.
fn whole_path(heading: &Heading, path: String) -> String {
    match heading.kind.numbered() {
        Some((noun, number)) if !path.split('.').any(|it| it.starts_with(&format!("{noun}["))) => {
            format!("{noun}[{number}].{path}")
        }
        _ => path,
    }
}

/// The value of one side in a form that is safe to print, and the words that give its offset.
pub fn shown_side(side: &Side) -> (String, String) {
    let text = side.value.as_ref().map(FieldValue::to_string).filter(|text| !text.is_empty());
    let value = text.map_or_else(|| "(none)".to_owned(), |text| printable(&text).into_owned());
    (value, side.offset.map(|offset| format!(" at {offset:#x}")).unwrap_or_default())
}

/// A line of `diff --json`.
#[derive(serde::Serialize)]
struct Line {
    field: String,
    left: Option<FieldValue>,
    right: Option<FieldValue>,
    left_offset: Option<u64>,
    right_offset: Option<u64>,
}
