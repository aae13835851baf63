//! `mdbtool dump`

mod plain;
mod selection;

use std::io::Write;
use std::path::PathBuf;

use mdbtool::codec::Format;
use mdbtool::inspect::{Annotator, Page, write_json};
use mdbtool::text::printable;
use mdbtool::wire::Part;

use self::selection::Selection;
use super::support::{Console, Failure, InputFlags, Outcome, number};

/// Show the bytes of an .mdb: plain, or with every field explained
///
/// On a terminal the dump goes through MDBTOOL_PAGER, PAGER or less. A damaged file is explained
/// as far as it can be, and the rest is shown raw.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  mdbtool dump db03a-50cards.mdb --annotate
  mdbtool dump mtg.mdb --annotate --card 'Serra Angel'
  mdbtool dump db03a-50cards.mdb --at 0x2f0
  mdbtool dump db03a-50cards.mdb --html > cards.html")]
pub(super) struct Args {
    /// The .mdb
    file: PathBuf,

    /// Name and explain each field beside its bytes
    #[arg(short, long, group = "view")]
    annotate: bool,

    /// Write JSON Lines, a line for each leaf field
    #[arg(long, group = "view")]
    json: bool,

    /// Write one web page that links bytes and fields, and works offline
    #[arg(long, group = "view")]
    html: bool,

    /// Show only this card; letter case and accents do not count
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    card: Option<String>,

    /// Show the card and field that own this byte; in decimal, or in hexadecimal after 0x
    #[arg(long, value_name = "OFFSET", value_parser = number::<u64>)]
    at: Option<u64>,

    /// Show long debug text in full
    #[arg(long)]
    unfold: bool,

    /// Write straight to the terminal
    #[arg(long)]
    no_pager: bool,

    #[command(flatten)]
    flags: InputFlags,
}

/// Output is gathered up to this size, so that it is written in few calls.
const BATCH: usize = 64 << 10;

impl Args {
    pub(super) fn run(self, console: &Console) -> Result<Outcome, Failure> {
        let input = self.flags.open(&self.file, console)?;
        let is_plain = !(self.annotate || self.json || self.html || self.at.is_some());
        let open = || {
            if self.no_pager || self.json || self.html {
                Box::new(console.data())
            } else {
                console.paged()
            }
        };
        if is_plain && self.card.is_none() && !input.format().is_binary() {
            plain::write(input.into_reader()?, 0, console, &mut open())?;
            return Ok(Outcome::Fine);
        }
        let format = input.format();
        let mut selection = Selection::new(input, self.card.as_deref(), self.at)?;
        let mut out = open();
        let written = match () {
            () if is_plain && self.card.is_none() => {
                Ok(plain::write(&mut selection, 0, console, &mut out)?)
            }
            () if is_plain => each_part(&mut selection, &mut out, |part, batch| {
                Ok(plain::write(part.bytes.as_slice(), part.heading.range.start, console, batch)?)
            }),
            () if self.json => each_part(&mut selection, &mut out, |part, batch| {
                write_json(part, self.at.map_or(0..=u64::MAX, |offset| offset..=offset), batch);
                Ok(())
            }),
            () if self.html => self.page(&mut selection, &mut out),
            () => self.annotated(&mut selection, format, console, &mut out),
        };
        // The pager must be gone before anything is said.
        drop(out);
        written?;
        let report = selection.finish();
        console.report(&report);
        Ok(Outcome::of(&report))
    }

    fn annotated(
        &self,
        selection: &mut Selection,
        format: Format,
        console: &Console,
        out: &mut dyn Write,
    ) -> Result<(), Failure> {
        let annotator =
            Annotator::new().colored(console.has_color()).narrow(format == Format::Firemox);
        let mut annotator = annotator.unfolded(self.unfold).omitting_unread(true).marking(self.at);
        each_part(selection, out, |part, batch| {
            let owner = self.at.and_then(|offset| owner_line(part, offset));
            batch.extend(owner.iter().flat_map(|line| line.bytes()));
            annotator.render(part, batch);
            match part.unread().filter(|_| owner.is_none()) {
                Some((offset, bytes)) => Ok(plain::write(bytes, offset, console, batch)?),
                None => Ok(()),
            }
        })
    }

    fn page(&self, selection: &mut Selection, out: &mut dyn Write) -> Result<(), Failure> {
        let mut ends = Vec::new();
        let name = self.file.file_name().unwrap_or_default().to_string_lossy();
        let mut page = Page::start(&name, self.at, &mut ends);
        out.write_all(&std::mem::take(&mut ends))?;
        each_part(selection, out, |part, batch| {
            page.add(part, batch);
            Ok(())
        })?;
        page.finish(&mut ends);
        Ok(out.write_all(&ends).and_then(|()| out.flush())?)
    }
}

fn each_part(
    selection: &mut Selection,
    out: &mut dyn Write,
    mut render: impl FnMut(&Part, &mut Vec<u8>) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let mut batch = Vec::with_capacity(2 * BATCH);
    while let Some(part) = selection.next_part()? {
        render(part, &mut batch)?;
        if batch.len() >= BATCH {
            out.write_all(&batch)?;
            batch.clear();
        }
    }
    Ok(out.write_all(&batch).and_then(|()| out.flush())?)
}

/// Says which field of `part` owns the byte at `offset`.
fn owner_line(part: &Part, offset: u64) -> Option<String> {
    let index = part.spans.leaf_at(offset)?;
    let leaf = part.spans.get(index)?;
    let (position, path) = (offset - leaf.offset + 1, part.spans.path(index));
    let heading = part.heading.to_string();
    Some(format!(
        "offset {offset} ({offset:#x}) is in {}\nbyte {position} of {} of {path}\n\n",
        printable(&heading),
        leaf.length
    ))
}
