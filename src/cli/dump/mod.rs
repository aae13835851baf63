//! `mdbtool dump`

mod unknown;

use std::io::{self, Read};
use std::ops::Range;

use mdbtool::catalog::{Format, Input, InputError};
use mdbtool::inspect::RawBytes;
use mdbtool::wire::cli::{Dump, PageNotes, Source, write_plain};

use super::support::{
    Console, Failure, InputFlags, LayoutFlags, Outcome, PartNames, Subject, findings_by_offset,
    hidden_if_for_text, needs_layout,
};

/// Show the bytes of a file: plain, or with every field explained
///
/// On a terminal the dump goes through MDBTOOL_PAGER, PAGER or less. A damaged file is explained
/// as far as it can be, and the rest is shown raw.
///
/// An OFFSET is decimal, hexadecimal after 0x, or an address as the dump prints it.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  mdbtool dump samples/db03a-50cards.mdb --annotate
  mdbtool dump samples/db03a-50cards.mdb --annotate --card 'Serra Angel'
  mdbtool dump samples/db03a-50cards.mdb --at 0x2f0
  mdbtool dump samples/db03a-50cards.mdb --range 0x100..+64
  mdbtool dump samples/firemox/small.mdb --stats
  mdbtool dump samples/firemox/small.mdb --section shared-tests --depth 2
  mdbtool dump samples/db03a-50cards.mdb --html > cards.html")]
#[command(mut_args = hidden_if_for_text)]
#[command(mut_arg("file", |arg| arg.help("An .mdb, or any other file")))]
#[command(mut_arg("at", |arg| arg.help(AT_HELP)))]
pub(super) struct Args {
    #[command(flatten)]
    dump: Dump,

    #[command(flatten)]
    names: PartNames,

    #[command(flatten)]
    layout: LayoutFlags,

    #[command(flatten)]
    flags: InputFlags,
}

const AT_HELP: &str = "Show the card and field that own this byte; in an unknown file, what it would be as numbers and text";

impl Args {
    pub(super) fn run(self, console: &Console) -> Result<Outcome, Failure> {
        let (dump, (subject, range)) = (&self.dump, self.open(console)?);
        let names = self.names.of_cards();
        let needs_fields = dump.needs_fields() || !names.is_empty();
        let source = match subject {
            Subject::Unknown(_, why) if needs_fields => return Err(needs_layout(why)),
            Subject::Unknown(file, _) if dump.html => {
                dump.source(file.name().to_owned(), RawBytes::new(file.into_bytes()?), Vec::new())
            }
            Subject::Unknown(file, _) => {
                let name = file.name().to_owned();
                return self.show_bytes(&name, &mut file.into_reader(), range, console);
            }
            Subject::Cards(list) if !(list.format().is_binary() || needs_fields || dump.html) => {
                let name = list.name().to_owned();
                return self.show_bytes(&name, &mut list.into_reader()?, range, console);
            }
            Subject::Cards(input) => self.source_of_cards(input)?,
            Subject::Described(file) => {
                let faults = file.reading.faults().map(|it| (it.offset, it.to_string())).collect();
                dump.source(file.name, file.reading, faults)
            }
        };
        Ok(Outcome::after(dump.show(source, names, range, console.screen())?, console))
    }

    fn source_of_cards(&self, input: Input) -> Result<Source, Failure> {
        let (name, has_deep_trees) = (input.name().to_owned(), input.format() == Format::Firemox);
        if !self.dump.html {
            return Ok(Source { name, parts: input.parts()?, has_deep_trees, notes: None });
        }
        let (input, other) = input.split()?;
        let (mapped, checked) = other.split()?;
        let notes = Some(PageNotes::new(mapped.atlas()?, findings_by_offset(checked)));
        Ok(Source { name, parts: input.parts()?, has_deep_trees, notes })
    }

    /// Shows a file without holding it.
    fn show_bytes(
        &self,
        name: &str,
        file: &mut dyn Read,
        range: Option<Range<u64>>,
        console: &Console,
    ) -> Result<Outcome, Failure> {
        let (dump, screen) = (&self.dump, console.screen());
        let (style, mut out) = (dump.plain_style(screen), dump.output(screen));
        match (dump.at, range) {
            (Some(at), _) => {
                unknown::write_at(file, name, at, (!dump.json).then_some(style), &mut out)?
            }
            (None, Some(range)) => unknown::write_range(file, name, range, style, &mut out)?,
            (None, None) => write_plain(file, 0, style, &mut out)?,
        }
        Ok(Outcome::Fine)
    }

    /// The file, and the offsets that `--range` stands for in it.
    fn open(&self, console: &Console) -> Result<(Subject, Option<Range<u64>>), Failure> {
        let open = || self.layout.open(&self.dump.file, &self.flags, console);
        let Some(range) = self.dump.range else { return Ok((open()?, None)) };
        let (subject, size) = match open()? {
            subject if !range.counts_from_end() => (subject, u64::MAX),
            Subject::Described(file) => {
                let size = file.reading.bytes().len() as u64;
                (Subject::Described(file), size)
            }
            // It may be compressed, or too large to hold.
            Subject::Cards(input) if self.dump.file.is_file() => {
                let name = input.name().to_owned();
                let copied = io::copy(&mut input.into_reader()?, &mut io::sink());
                (open()?, copied.map_err(InputError::unreadable(name))?)
            }
            Subject::Cards(input) => {
                let (input, measured) = input.split()?;
                (Subject::Cards(input), measured.into_bytes()?.len() as u64)
            }
            Subject::Unknown(mut file, why) => {
                let size = match self.dump.file.metadata() {
                    Ok(metadata) if metadata.is_file() => metadata.len(),
                    _ => file.hold()?,
                };
                (Subject::Unknown(file, why), size)
            }
        };
        Ok((subject, self.dump.offsets(size)?))
    }
}
