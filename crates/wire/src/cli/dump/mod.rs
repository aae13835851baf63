//! `dump`

mod page;
mod render;
mod selection;

use std::io::Write;
use std::ops::Range;
use std::path::PathBuf;
use std::rc::Rc;

pub use self::page::PageNotes;
use self::selection::Selection;
use super::names::NameFilter;
use super::plain::{PlainStyle, write_plain};
use super::problem::{Failure, Problem};
use super::range::RangeFlag;
use super::screen::{Screen, json_line};
use crate::inspect::{Annotator, Statistics, parse_offset, write_json};
use crate::{Atlas, InOrder, Part, Parts};

/// The arguments of `dump`.
#[derive(Debug, clap::Args)]
#[command(about = None, long_about = None)]
#[group(skip)]
#[non_exhaustive]
pub struct Dump {
    /// The file
    pub file: PathBuf,

    /// Name and explain each field beside its bytes
    #[arg(short, long, group = "view")]
    annotate: bool,

    /// Write JSON Lines, a line for each leaf field
    #[arg(long, group = "view")]
    pub json: bool,

    /// Write one web page that links bytes and fields, and works offline
    #[arg(long, group = "view")]
    pub html: bool,

    /// Show where the bytes go, by section and by field; with --json, a line for each field name
    #[arg(long, conflicts_with_all = ["html", "at", "range", "depth"])]
    stats: bool,

    /// Only the fields with a byte from START up to END, or START..+LENGTH; -N counts from the end
    #[arg(long, value_name = "START..END", allow_hyphen_values = true, conflicts_with = "at")]
    pub range: Option<RangeFlag>,

    /// Show the field that owns this byte
    #[arg(long, value_name = "OFFSET", value_parser = parse_offset)]
    pub at: Option<u64>,

    /// Annotate only this many levels of fields; 0 shows only headings
    #[arg(long, value_name = "N", conflicts_with_all = ["json", "html", "at"])]
    depth: Option<usize>,

    /// Make no line wider, from 40 up [default: that of the terminal, or else 100]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(Annotator::LEAST_WIDTH as i64..))]
    width: Option<u16>,

    /// Give every field a row, and show long data and repeated rows in full
    #[arg(long)]
    unfold: bool,

    /// Write straight to the terminal
    #[arg(long)]
    no_pager: bool,
}

/// A file whose fields are known.
pub struct Source {
    /// Its name in messages.
    pub name: String,
    /// Its parts, from the first.
    pub parts: Box<dyn Parts>,
    /// Whether its trees are so deep that they need the room of bytes and strings.
    pub has_deep_trees: bool,
    /// Needed for `--html`.
    pub notes: Option<PageNotes>,
}

impl Dump {
    /// Whether the flags ask for something that bytes without a layout cannot give.
    pub fn needs_fields(&self) -> bool {
        self.annotate || self.stats || self.depth.is_some() || (self.json && self.at.is_none())
    }

    /// The offsets that `--range` stands for in a file of `size` bytes.
    pub fn offsets(&self, size: u64) -> Result<Option<Range<u64>>, Failure> {
        let offsets = self.range.map(|range| range.offsets(size)).transpose();
        offsets.map_err(|why| Problem::new(why).into())
    }

    /// Standard output, or the pager.
    pub fn output(&self, screen: &Screen) -> Box<dyn Write> {
        if self.no_pager || self.json || self.html {
            Box::new(screen.stream())
        } else {
            screen.paged()
        }
    }

    /// How plain hex is to look.
    pub fn plain_style(&self, screen: &Screen) -> PlainStyle {
        PlainStyle { width: self.width(screen), has_color: screen.has_color(), folds: !self.unfold }
    }

    /// A file that is held whole. A page marks its `faults`, which are offsets and messages.
    pub fn source(
        &self,
        name: String,
        atlas: impl Atlas + 'static,
        faults: Vec<(u64, String)>,
    ) -> Source {
        let atlas = Rc::new(atlas);
        let notes = self.html.then(|| PageNotes::new(Box::new(Rc::clone(&atlas)), faults));
        let goes_by_offsets =
            self.is_plain() || self.html || self.stats || self.at.is_some() || self.range.is_some();
        let parts = InOrder::new(atlas);
        let parts = Box::new(if goes_by_offsets { parts.without_streams() } else { parts });
        Source { name, parts, has_deep_trees: false, notes }
    }

    /// Shows those parts of `source` that have one of the `names`, within the
    /// [`offsets`](Self::offsets) `range`. Gives the damage that it met, and what it did not find.
    pub fn show(
        &self,
        source: Source,
        names: NameFilter,
        range: Option<Range<u64>>,
        screen: &Screen,
    ) -> Result<Vec<Problem>, Failure> {
        let Source { name, parts, has_deep_trees, notes } = source;
        // A page has the whole file, and only opens at the offset. One past the end is still an error.
        let at = self.at.filter(|&at| !notes.as_ref().is_some_and(|notes| notes.has_offset(at)));
        let asked = at.map(|at| at..at.saturating_add(1)).or(range.clone());
        let mut selection = Selection::new(name, parts, self.blank_part(), names, asked);
        if selection.is_empty()? {
            return Ok(selection.finish());
        }
        let mut out = self.output(screen);
        let written = if self.is_plain() {
            plain(&mut selection, self.plain_style(screen), &mut out)
        } else if self.stats {
            self.statistics(&mut selection, self.width(screen), &mut out)
        } else if self.json {
            json(&mut selection, &mut out)
        } else if let Some(notes) = &notes {
            notes.write_page(&self.file, self.at, &mut selection, &mut out)
        } else {
            self.annotated(&mut selection, has_deep_trees, range, screen, &mut out)
        };
        // The pager must be gone before anything is said.
        drop(out);
        match written {
            // A pipe may never end.
            Err(Failure::ClosedPipe) if self.file.is_file() => selection.drain()?,
            written => written?,
        }
        Ok(selection.finish())
    }

    fn is_plain(&self) -> bool {
        !(self.annotate || self.json || self.html || self.stats)
            && self.at.is_none()
            && self.depth.is_none()
    }

    /// A part that asks for no more detail than the view shows.
    fn blank_part(&self) -> Part {
        if self.is_plain() {
            Part::bare()
        } else if self.html || self.at.is_some() {
            Part::detailed()
        } else if self.json || self.stats {
            Part::default().for_leaves()
        } else {
            Part::default()
        }
    }

    fn width(&self, screen: &Screen) -> usize {
        let width = self.width.map(usize::from).or_else(|| screen.width());
        width.unwrap_or(Annotator::USUAL_WIDTH).max(Annotator::LEAST_WIDTH)
    }

    fn annotated(
        &self,
        selection: &mut Selection,
        has_deep_trees: bool,
        range: Option<Range<u64>>,
        screen: &Screen,
        out: &mut dyn Write,
    ) -> Result<(), Failure> {
        let Self { unfold, depth, at, .. } = *self;
        let style = self.plain_style(screen);
        let shown = range.clone().unwrap_or(0..u64::MAX);
        render::on_every_core(selection, out, &|has_started| {
            let mut annotator = Annotator::new()
                .colored(style.has_color)
                .width(style.width)
                .narrow(has_deep_trees)
                .folding_strings(has_deep_trees)
                .unfolded(unfold)
                .depth(depth)
                .within(range.clone())
                .marking(at)
                .omitting_unread(true)
                .continuing(has_started);
            Box::new(move |part, text| {
                if at.is_some() {
                    annotator.render_owner(part, text);
                }
                annotator.render(part, text);
                if let Some((offset, _)) =
                    part.unread().filter(|_| at.is_none() && depth != Some(0))
                {
                    let start = offset.max(shown.start);
                    write_plain(&mut part.bytes_at(start..shown.end), start, style, text)?;
                }
                Ok(())
            })
        })
    }

    fn statistics(
        &self,
        selection: &mut Selection,
        width: usize,
        mut out: &mut dyn Write,
    ) -> Result<(), Failure> {
        let mut statistics = Statistics::default();
        while let Some(part) = selection.next_part()? {
            statistics.add(part);
        }
        if self.json {
            for share in statistics.fields() {
                let line = FieldLine { field: &share.name, count: share.count, bytes: share.bytes };
                json_line(&mut out, &line)?;
            }
        } else {
            out.write_all(statistics.to_tables(width).as_bytes())?;
        }
        Ok(out.flush()?)
    }
}

/// Parts that were picked by name need not be neighbours, so each is then shown by itself.
fn plain(selection: &mut Selection, style: PlainStyle, out: &mut dyn Write) -> Result<(), Failure> {
    let offsets = selection.offsets();
    if !selection.has_names() {
        return Ok(write_plain(selection, offsets.start, style, out)?);
    }
    let render = |part: &Part, text: &mut Vec<u8>| {
        let start = offsets.start.max(part.heading.range.start);
        write_plain(&mut part.bytes_at(offsets.clone()), start, style, text)
    };
    render::on_every_core(selection, out, &|_| Box::new(render))
}

fn json(selection: &mut Selection, out: &mut dyn Write) -> Result<(), Failure> {
    let offsets = selection.offsets();
    render::on_every_core(selection, out, &|_| {
        Box::new(|part, text| {
            write_json(part, offsets.clone(), text);
            Ok(())
        })
    })
}

/// A line of `--stats --json`.
#[derive(serde::Serialize)]
struct FieldLine<'a> {
    field: &'a str,
    count: u64,
    bytes: u64,
}
