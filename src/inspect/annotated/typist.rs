//! The inner loop of a dump: the rows that can be typed over a template.

use super::excerpt::push_debug_text;
use super::pen::Pen;
use super::templates::{LineForm, LinePlace, MOST_BYTES, MOST_WORDS, Templates, WINDOW, Words};
use crate::inspect::rows::{Rows, StoredRow};
use crate::inspect::wrap::split_line;
use crate::wire::{Part, Role, Shape, Stored};

/// Appends rows of one part, whose offsets have at most 32 bits. A method that gives `None` has
/// left its row to the [`Pen`].
pub(super) struct Typist<'a> {
    pub(super) pen: &'a Pen,
    pub(super) templates: &'a mut Templates,
    pub(super) part: &'a Part,
    pub(super) unfolds: bool,
    pub(super) scratch: &'a mut String,
    pub(super) sheet: Sheet<'a>,
}

/// The output, with blank room after its end for as long as this lives.
pub(super) struct Sheet<'a> {
    out: &'a mut Vec<u8>,
    end: usize,
}

impl<'a> Sheet<'a> {
    pub(super) fn new(out: &'a mut Vec<u8>) -> Self {
        Self { end: out.len(), out }
    }

    /// Room for one line.
    #[inline(always)]
    fn window(&mut self) -> Option<&mut [u8; WINDOW]> {
        if self.out.len().saturating_sub(self.end) < WINDOW {
            self.grow();
        }
        self.out.get_mut(self.end..)?.first_chunk_mut()
    }

    #[cold]
    fn grow(&mut self) {
        self.out.resize(self.end + 7 * WINDOW, 0);
    }
}

impl Drop for Sheet<'_> {
    fn drop(&mut self) {
        self.out.truncate(self.end);
    }
}

impl Typist<'_> {
    /// Types rows up to one that needs more care, and gives that.
    #[inline(never)]
    pub(super) fn rows<'r>(&mut self, rows: &mut Rows<'r>) -> Option<StoredRow<'r>> {
        loop {
            let row = rows.next_stored()?;
            if self.known_line(row).or_else(|| self.any_lines(row)).is_none() {
                return Some(row);
            }
        }
    }

    /// Types a row of one line that has a template, and at most a short symbol to fill in. Those are
    /// most, and this calls nothing for them.
    #[inline(always)]
    fn known_line(&mut self, row: StoredRow) -> Option<()> {
        let words = words_of(row)?;
        let bytes = bytes_of(row, self.part).filter(|it| it.len() <= MOST_BYTES)?;
        let template = self.templates.get(form_of(row, bytes, LinePlace::First, words)?)?;
        let (block, length) = self.part.spans.padded_symbol(row.last)?;
        (length < template.limit.into()).then_some(())?;
        let (offset, window) = (row.own().start as u32, self.sheet.window()?);
        self.sheet.end += template.fill(offset, bytes, (block, length), window);
        Some(())
    }

    /// Types any row whose value is ASCII, or the start of a debug text.
    #[inline(never)]
    fn any_lines(&mut self, row: StoredRow) -> Option<()> {
        let Self { pen, templates, sheet, scratch, .. } = self;
        let all = bytes_of(row, self.part).filter(|_| row.last.role != Role::Damage)?;
        let (mut bytes, mut more_bytes) = all.split_at(all.len().min(pen.bytes_per_row));
        let is_folded = !more_bytes.is_empty() && pen.folds(&row, self.unfolds);
        let place = if is_folded { LinePlace::Folded } else { LinePlace::First };
        let mut form = form_of(row, bytes, place, Words::TYPED)?;
        let mut offset = row.own().start as u32;
        if is_folded && row.last.role == Role::Debug && matches!(row.last.stored, Stored::Text) {
            let template = templates.get_or_add(form, "", pen);
            let room = template.wraps.then(|| usize::from(template.limit) - 1)?;
            scratch.clear();
            let fits = push_debug_text(self.part.spans.text(row.last), all.len(), room, scratch);
            (fits && scratch.len() <= MOST_WORDS).then_some(())?;
            sheet.end += template.fill(offset, bytes, whole(scratch), sheet.window()?);
            return Some(());
        }
        let value = Some(row.value(scratch)).filter(|value| value.is_ascii())?;
        let is_typed = !value.is_empty();
        form.words = words_of(row).unwrap_or(if is_typed { Words::TYPED } else { Words::NONE });
        let mut template = templates.get_or_add(form, value, pen);
        let mut text = if form.words == Words::TYPED { value } else { "" };
        (template.wraps || text.len() < template.limit.into()).then_some(())?;
        let (room, start) = (usize::from(template.limit) - 1, sheet.end);
        loop {
            let words;
            (words, text) = split_line(text, room);
            sheet.end += template.fill(offset, bytes, whole(words), sheet.window()?);
            if text.is_empty() && (more_bytes.is_empty() || is_folded) {
                return Some(());
            }
            offset += bytes.len() as u32;
            let length = if is_folded { 0 } else { more_bytes.len().min(pen.bytes_per_row) };
            (bytes, more_bytes) = more_bytes.split_at(length);
            let words = if text.is_empty() { Words::NONE } else { Words::TYPED };
            form = LineForm { length, place: LinePlace::Later, words, ..form };
            template = templates.get_or_add(form, "", pen);
            if template.limit == 0 {
                sheet.end = start;
                return None;
            }
        }
    }
}

#[inline(always)]
fn form_of(row: StoredRow, bytes: &[u8], place: LinePlace, words: Words) -> Option<LineForm> {
    let (label, length) = (row.fixed_label()?, bytes.len());
    Some(LineForm { label, level: row.level, role: row.role(), length, place, words })
}

/// What the template of `row` has for its value, if that is a plain symbol or follows from its form.
#[inline(always)]
fn words_of(row: StoredRow) -> Option<Words> {
    row.has_one_value().then_some(())?;
    match row.last.stored {
        Stored::Text => None,
        _ if !row.last.words.is_empty() => row.is_plain.then_some(Words::TYPED),
        Stored::Number(number) => number.try_into().ok().map(Words::of_number),
        Stored::Bytes => (row.last.role == Role::Spare && row.last.shape != Shape::Group)
            .then_some(Words::OF_BYTES),
    }
}

#[inline(always)]
fn bytes_of<'p>(row: StoredRow, part: &'p Part) -> Option<&'p [u8]> {
    let own = row.own();
    let from_start = part.bytes.get(own.start.wrapping_sub(part.heading.range.start) as usize..)?;
    from_start.get(..own.end.wrapping_sub(own.start) as usize)
}

#[inline(always)]
fn whole(words: &str) -> (&[u8], usize) {
    (words.as_bytes(), words.len())
}
