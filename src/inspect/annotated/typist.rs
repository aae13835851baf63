//! The inner loop of a dump: the rows that can be typed over a template.

use super::excerpt::push_debug_text;
use super::pen::Pen;
use super::templates::Templates;
use crate::inspect::rows::{Row, Rows, SimpleRow, Words};
use crate::text::is_plain_ascii;
use crate::wire::{Part, Role};

/// Appends rows of one part to `out`. A method that gives `None` has left its row to the [`Pen`].
pub(super) struct Typist<'a> {
    pub(super) pen: &'a Pen,
    pub(super) templates: &'a mut Templates,
    pub(super) part: &'a Part,
    pub(super) unfolds: bool,
    pub(super) scratch: &'a mut String,
    pub(super) out: &'a mut Vec<u8>,
}

impl Typist<'_> {
    /// Types rows up to one that needs more care, and gives that.
    #[inline(never)]
    pub(super) fn rows<'r>(&mut self, rows: &mut Rows<'r>) -> Option<Row<'r>> {
        loop {
            if let Some((row, next)) = type_symbols(self.templates, rows, self.part, self.out)
                && self.simple_row(&row).is_some()
            {
                rows.pass_to(next);
                continue;
            }
            let row = rows.next()?;
            if self.row(&row).is_none() {
                return Some(row);
            }
        }
    }

    #[inline(always)]
    fn simple_row(&mut self, row: &SimpleRow) -> Option<()> {
        let (pen, scratch, bytes) = (self.pen, &mut *self.scratch, bytes_of(row, self.part)?);
        let (shown, rest) = bytes.split_at(bytes.len().min(pen.bytes_per_row));
        let is_debug = matches!(row.words, Words::Debug(_));
        let is_folded = !rest.is_empty()
            && !self.unfolds
            && (is_debug || (pen.style.folds_strings && matches!(row.words, Words::Text(_))));
        let template = self.templates.of(pen, row, is_folded);
        let columns = template.columns;
        let words = match row.words {
            Words::Debug(text) if is_folded => {
                scratch.clear();
                push_debug_text(text, bytes.len(), columns, scratch).then_some(scratch.as_bytes())
            }
            Words::Symbol(padded, length) if row.kind.is_empty() => {
                padded.get(..length).filter(|_| length <= columns)
            }
            words => compose(row.kind, words, scratch).filter(|it| it.len() <= columns),
        }?;
        template.fill(row.offset, shown, (words, words.len()), self.out)?;
        if !rest.is_empty() && !is_folded {
            further_lines(pen, row.role, row.offset, rest, self.out);
        }
        Some(())
    }

    /// Types any `row` that is one line of ASCII.
    #[inline(never)]
    fn row(&mut self, row: &Row) -> Option<()> {
        let simple = row.simplified(self.scratch)?;
        let Words::Symbol(words, length) = simple.words else { return None };
        let bytes = bytes_of(&simple, self.part)?;
        let shown = &bytes[..bytes.len().min(self.pen.bytes_per_row)];
        let is_folded = shown.len() < bytes.len();
        (!is_folded || row.is_run_of_zeros()).then_some(())?;
        let template = self.templates.of(self.pen, &simple, is_folded);
        (1..=template.columns).contains(&length).then_some(())?;
        template.fill(simple.offset, shown, (words, length), self.out)
    }
}

/// Types the rows that have a template, one line of bytes and a short symbol. They are most, and this
/// loop calls nothing for them. Gives the row after them, if it is simple.
#[inline(never)]
fn type_symbols<'r>(
    templates: &Templates,
    rows: &mut Rows<'r>,
    part: &Part,
    out: &mut Vec<u8>,
) -> Option<(SimpleRow<'r>, usize)> {
    loop {
        let (row, next) = rows.peek_simple()?;
        if let ("", Words::Symbol(padded, length @ ..=32)) = (row.kind, row.words)
            && let Some(block) = padded.first_chunk::<32>()
            && let Some(bytes) = bytes_of(&row, part)
            && let Some(template) = templates.known(&row).filter(|it| length <= it.columns)
            && template.fill(row.offset, bytes, (block, length), out).is_some()
        {
            rows.pass_to(next);
        } else {
            return Some((row, next));
        }
    }
}

#[inline(always)]
fn bytes_of<'p>(row: &SimpleRow, part: &'p Part) -> Option<&'p [u8]> {
    part.bytes.get(row.offset.wrapping_sub(part.heading.range.start) as usize..)?.get(..row.length)
}

/// The value of a row that is more than a symbol, unless it needs escaping.
#[inline(never)]
fn compose<'s>(kind: &str, words: Words, out: &'s mut String) -> Option<&'s [u8]> {
    out.clear();
    if !kind.is_empty() {
        out.push_str(kind);
        out.push(' ');
    }
    match words {
        Words::Symbol(padded, length) => out.push_str(str::from_utf8(padded.get(..length)?).ok()?),
        Words::Text(text) | Words::Debug(text) => {
            out.push('"');
            out.push_str(is_plain_ascii(text).then_some(text)?);
            out.push('"');
        }
    }
    Some(out.as_bytes())
}

/// Appends the lines of the bytes that the first line of a field, at `offset`, had no room for.
#[inline(never)]
fn further_lines(pen: &Pen, role: Option<Role>, offset: u64, rest: &[u8], out: &mut Vec<u8>) {
    let mut line = pen.lay_out(0, role, "");
    line.offset = offset;
    for bytes in rest.chunks(pen.bytes_per_row) {
        (line.offset, line.bytes) = (line.offset + pen.bytes_per_row as u64, bytes);
        pen.line(&line, out);
    }
}
