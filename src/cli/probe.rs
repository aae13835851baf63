//! `mdbtool probe`

use std::io::{self, Write};
use std::path::PathBuf;

use mdbtool::catalog::Format;
use mdbtool::codec::mdb03::{Candidate, probe};
use mdbtool::report::Finding;

use super::support::{
    Align, Console, Failure, InputFlags, Outcome, TextTable, hidden_if_for_text, json_line,
};

/// Find the reading that fits a 0.3a file, and print the flags for it
///
/// It tries both byte orders, both event sizes and headers of up to 16 bytes. If none of those
/// explains the whole file, it tries each single bit as the land mask and as the creature mask.
#[derive(clap::Args)]
#[command(after_help = "Example:
  mdbtool probe samples/db03a-50cards.mdb")]
#[command(mut_args = hidden_if_for_text)]
pub(super) struct Args {
    /// The .mdb
    file: PathBuf,

    /// Write JSON Lines, best first, each with a `flags` array
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    flags: InputFlags,
}

/// How many readings the table shows.
const SHOWN: usize = 6;

/// A line of `probe --json`.
#[derive(serde::Serialize)]
struct Ranked<'a> {
    flags: Vec<String>,
    format: &'a str,
    fits: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    explained: Option<usize>,
    size: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    cards: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    first_name: Option<&'a str>,
}

impl Args {
    pub(super) fn run(self, console: &Console) -> Result<Outcome, Failure> {
        let input = self.flags.open(&self.file, console)?;
        let (name, format) = (input.name().to_owned(), input.format());
        let bytes = input.into_bytes()?;
        let size = bytes.len();
        if format != Format::Mdb03 || size == 0 {
            let mut out = console.data();
            if self.json {
                let (explained, cards, first_name) = (None, None, None);
                json_line(
                    &mut out,
                    &Ranked {
                        flags: Vec::new(),
                        format: format.name(),
                        fits: true,
                        explained,
                        size,
                        cards,
                        first_name,
                    },
                )?;
            } else {
                writeln!(
                    out,
                    "This is {format}{}. It needs no flags.",
                    if size == 0 { " with no cards" } else { "" }
                )?;
            }
            return Ok(out.flush().map(|()| Outcome::Fine)?);
        }
        let candidates = probe(&bytes, &self.flags.options(console)?.reading);
        let mut out = console.data();
        match candidates.first() {
            Some(_) if self.json => candidates
                .iter()
                .try_for_each(|candidate| json_line(&mut out, &ranked(candidate, size)))?,
            Some(best) => write_table(&candidates, size, console, &mut out)
                .and_then(|()| write_verdict(best, size, &mut out))?,
            None if self.json => {}
            None => writeln!(out, "No reading fits: none explains even one card.")?,
        }
        out.flush()?;
        if candidates.first().is_some_and(|best| best.explained == size) {
            return Ok(Outcome::Fine);
        }
        let help =
            "it is damaged, or not a 0.3a .mdb: `mdbtool unpack --salvage` saves any whole cards";
        Err(Failure::faulty(
            Finding::error(format!("no reading explains all of {name}")).help(help),
        ))
    }
}

fn ranked(candidate: &Candidate, size: usize) -> Ranked<'_> {
    Ranked {
        flags: candidate.reading.flags(),
        format: Format::Mdb03.name(),
        fits: fits(candidate, size),
        explained: Some(candidate.explained),
        size,
        cards: Some(candidate.cards),
        first_name: candidate.first_name.as_deref(),
    }
}

fn write_table(
    candidates: &[Candidate],
    size: usize,
    console: &Console,
    out: &mut impl Write,
) -> io::Result<()> {
    let (left, right) = (Align::Left, Align::Right);
    let mut table = TextTable::new([
        ("explains", right),
        ("cards", right),
        ("first card", left),
        ("flags", left),
    ]);
    for candidate in candidates.iter().take(SHOWN) {
        // Rounded down, so that 100% means every byte.
        let share = format!("{}%", candidate.explained as u128 * 100 / size as u128);
        let first_name =
            candidate.first_name.iter().flat_map(|name| name.chars()).take(30).collect();
        let flags = Some(candidate.reading.flags().join(" ")).filter(|flags| !flags.is_empty());
        table.row([
            share,
            candidate.cards.to_string(),
            first_name,
            flags.unwrap_or_else(|| "(none)".to_owned()),
        ]);
    }
    table.write(out, console.screen())
}

/// Some reading explains the first bytes of almost anything.
fn fits(candidate: &Candidate, size: usize) -> bool {
    candidate.explained >= size.div_ceil(2)
}

fn write_verdict(best: &Candidate, size: usize, out: &mut impl Write) -> io::Result<()> {
    if !fits(best, size) {
        return writeln!(out, "\nNo reading fits: none explains even half of the file.");
    }
    match best.reading.flags().join(" ").as_str() {
        "" => writeln!(out, "\nThe default reading fits best. It needs no flags."),
        flags => writeln!(out, "\nThe best reading needs these flags: {flags}"),
    }
}
