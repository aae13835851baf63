//! `find`

use std::io::Write;
use std::path::PathBuf;

use super::names::NameFilter;
use super::problem::{Failure, Problem};
use super::screen::Screen;
use super::table::{Align, TextTable};
use crate::inspect::{Match, Search, Term};
use crate::text::counted;
use crate::{Atlas, Heading, Part, PartKind};

/// Of a long string, the table shows this many characters.
const MOST_SHOWN: usize = 60;

/// The arguments of `find`.
#[derive(Debug, clap::Args)]
#[command(about = None, long_about = None)]
#[group(skip)]
#[non_exhaustive]
pub struct Find {
    /// The file
    #[arg(index = 1)]
    pub file: PathBuf,

    /// A field's name, a symbol, or NAME=VALUE; several keep the records that have them all
    #[arg(index = 2, value_name = "TERM", required_unless_present = "bytes")]
    pub terms: Vec<String>,

    /// A term of bytes, in hex
    #[arg(long, value_name = "HEX", value_parser = |hex: &str| Term::of_hex(hex).ok_or("write pairs of hex digits, such as 'ff fc'"))]
    bytes: Vec<Term>,

    /// Write JSON Lines, as `dump --json` does
    #[arg(long)]
    json: bool,
}

impl Find {
    /// Lists the matches in the file called `name`. Gives the damage that it met, and what it did
    /// not find.
    pub fn list(
        &self,
        file: &dyn Atlas,
        name: &str,
        mut names: NameFilter,
        screen: &Screen,
    ) -> Result<Vec<Problem>, Failure> {
        let terms = self.terms.iter().map(|term| Term::new(term)).chain(self.bytes.clone());
        let (search, wording) = (Search::new(terms, file), names.wording);
        let first_column = if wording.items_have_names { wording.item } else { "part" };
        let columns = [first_column, "offset", "path", "value"].map(|title| (title, Align::Left));
        let (mut table, mut lines, mut out) = (TextTable::new(columns), Vec::new(), screen.data());
        let (mut part, mut problems, mut count) = (Part::detailed().for_leaves(), Vec::new(), 0);
        for (index, heading) in file.every_heading().enumerate() {
            // Bytes are looked for in the file alone, and not in what was unpacked from it.
            if !names.wants(heading) || (heading.kind == PartKind::Stream && !self.bytes.is_empty())
            {
                continue;
            }
            file.explain(index, &mut part);
            problems.extend(Problem::of_part(&part, name));
            for found in search.matches(&part) {
                count += 1;
                if self.json {
                    found.write_json(&mut lines);
                } else {
                    table.row(row(found, heading, wording.items_have_names));
                }
            }
            out.write_all(&lines)?;
            lines.clear();
        }
        if count > 0 && !self.json {
            table.write(&mut out, screen)?;
        }
        out.flush()?;
        problems.extend(names.missing(name));
        if count == 0 {
            problems.push(self.no_match(name, wording.item));
        }
        Ok(problems)
    }

    fn no_match(&self, name: &str, item: &str) -> Problem {
        let message = match self.terms.len() + self.bytes.len() {
            1 => format!("no field of {name} matches"),
            all => format!("no {item} or section of {name} matches all {}", counted(all, "term")),
        };
        let help = "a word alone is a field's name or a symbol; for a string or a number, write NAME=VALUE";
        let has_bare_word = self.terms.iter().any(|term| !term.contains('='));
        Problem::new(message).help(has_bare_word.then(|| help.to_owned()))
    }
}

fn row(found: Match, heading: &Heading, items_have_names: bool) -> [String; 4] {
    let part = match heading.kind.numbered() {
        _ if !items_have_names => heading.to_string(),
        Some(_) => heading.name.clone(),
        None => String::new(),
    };
    let mut value = found.value();
    if let Some((end, _)) = value.char_indices().nth(MOST_SHOWN) {
        value.replace_range(end.., "…");
    }
    [part, format!("{:#x}", found.offset()), found.path, value]
}
