//! The data of a page. `script/data.js` reads it.
//!
//! Parts are gathered into blocks. A block is a JSON list of their headings, and then their bytes
//! and rows, compressed. The script unpacks only the block of the part that is open.

use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::bufread::ZlibEncoder;

use crate::Part;
use crate::inspect::buffer::{push_number, push_string};
use crate::inspect::{Row, Rows};
use crate::text::printable;

/// A block is closed once it has this many bytes, so that unpacking one takes no noticeable time.
const BLOCK_SIZE: usize = 256 << 10;

/// Higher levels take much longer, and save little.
const LEVEL: Compression = Compression::new(2);

/// Where the thing is defined that the leaf with this index names, if it names one.
pub(crate) type Definition<'a> = &'a dyn Fn(usize) -> Option<u64>;

/// As `ROW_KINDS` in `script/data.js`.
enum RowKind {
    Plain,
    Item,
    Detail,
    /// Stands above a run of fields that are zero, so that they can be folded.
    Zeros,
}

#[derive(Debug, Default)]
pub(crate) struct Block {
    headings: Vec<u8>,
    /// For each part, its bytes and then a JSON list of its rows.
    content: Vec<u8>,
    /// The offset at which the last row starts.
    row_start: u64,
    scratch: String,
}

impl Block {
    pub(super) fn is_full(&self) -> bool {
        self.content.len() >= BLOCK_SIZE
    }

    pub(super) fn add(&mut self, part: &Part, definition: Definition) {
        self.content.extend_from_slice(&part.bytes);
        let rows_start = self.content.len();
        self.add_rows(part, definition);

        let (heading, out) = (&part.heading, &mut self.headings);
        let (noun, number) = heading.kind.numbered().unwrap_or_default();
        let damage = part.damage.as_ref();
        out.extend_from_slice(if out.is_empty() { b"[" } else { b",\n[" });
        push_text(noun, out);
        push_numbers([number as u64, heading.range.start, heading.range.end], out);
        push_text(&printable(&heading.name), out);
        push_text(&printable(&part.summary), out);
        push_text(&printable(&damage.map(ToString::to_string).unwrap_or_default()), out);
        push_numbers([damage.map_or(0, |damage| damage.offset)], out);
        push_number(self.content.len() - rows_start, out);
        out.push(b']');
    }

    fn add_rows(&mut self, part: &Part, definition: Definition) {
        let mut runs =
            Rows::new(part).dense().filter(|row| row.stored.is_run_of_zeros()).peekable();
        let mut run_end = 0;
        self.row_start = part.heading.range.start;
        self.content.push(b'[');
        for row in Rows::new(part).with_details() {
            let starts_here =
                |run: &Row| run.level == row.level && run.extent.start == row.extent.start;
            if let Some(run) = runs.next_if(starts_here) {
                self.add_row(&run, run.level, RowKind::Zeros, None);
                run_end = run.extent.end;
            }
            let kind = if row.is_detail() {
                RowKind::Detail
            } else if row.is_counted_item() {
                RowKind::Item
            } else {
                RowKind::Plain
            };
            let link = row.span.points_to().or_else(|| definition(row.index));
            let is_in_run = row.extent.start < run_end;
            self.add_row(&row, row.level + usize::from(is_in_run), kind, link);
        }
        self.content.push(b']');
    }

    /// A row starts at a distance from the one before it, since distances repeat and compress well.
    fn add_row(&mut self, row: &Row, level: usize, kind: RowKind, link: Option<u64>) {
        let out = &mut self.content;
        out.extend_from_slice(if out.ends_with(b"[") { b"[" } else { b",[" });
        push_numbers([level as u64], out);
        push_number(row.extent.start.wrapping_sub(self.row_start) as i64, out);
        out.push(b',');
        self.row_start = row.extent.start;
        let is_run = matches!(kind, RowKind::Zeros);
        let own_bytes = if row.span.is_leaf() && !is_run { row.span.length as u64 } else { 0 };
        let extent = row.extent.end - row.extent.start;
        push_numbers([own_bytes, extent, row.span.role as u64, kind as u64], out);
        push_text(if is_run { "all 0" } else { row.stored.step(&mut self.scratch) }, out);
        push_string(row.value(&mut self.scratch), out);
        if let Some(offset) = link {
            out.push(b',');
            push_number(offset, out);
        }
        out.push(b']');
    }

    /// The block as two elements.
    pub(crate) fn into_html(self) -> Vec<u8> {
        let (mut packed, mut out) = (Vec::new(), Vec::new());
        // Reading from memory cannot fail.
        _ = ZlibEncoder::new(&self.content[..], LEVEL).read_to_end(&mut packed);
        out.extend_from_slice(b"<script class=\"headings\" type=\"application/json\">[");
        out.extend_from_slice(&self.headings);
        out.extend_from_slice(b"]</script>\n<script type=\"text/plain\">");
        out.extend_from_slice(BASE64_STANDARD.encode(packed).as_bytes());
        out.extend_from_slice(b"</script>\n");
        out
    }
}

/// Each number, and a comma after it.
fn push_numbers<const N: usize>(numbers: [u64; N], out: &mut Vec<u8>) {
    for number in numbers {
        push_number(number, out);
        out.push(b',');
    }
}

/// A string, and a comma after it.
fn push_text(text: &str, out: &mut Vec<u8>) {
    push_string(text, out);
    out.push(b',');
}
