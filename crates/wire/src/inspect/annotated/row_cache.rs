//! The inner loop of a dump: the rows that can be typed over a template.

use super::excerpt::push_debug_text;
use super::padded_buffer::PaddedBuffer;
use super::row_layout::RowLayout;
use super::templates::{LineForm, LinePlace, MOST_BYTES, MOST_WORDS, Templates, ValueText};
use crate::inspect::rows::{Rows, StoredRow};
use crate::inspect::wrap::split_line;
use crate::{Part, Role, Shape, Stored};

/// Appends rows of one part, whose offsets have at most 32 bits. A method that gives `None` has
/// left its row to the [`RowLayout`].
pub(super) struct RowCache<'a> {
    pub(super) layout: &'a RowLayout,
    pub(super) templates: &'a mut Templates,
    pub(super) part: &'a Part,
    pub(super) unfolds: bool,
    pub(super) scratch: &'a mut String,
    pub(super) buffer: PaddedBuffer<'a>,
}

impl RowCache<'_> {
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
        template.room().filter(|&room| length <= room)?;
        let (offset, window) = (row.own().start as u32, self.buffer.window()?);
        self.buffer.end += template.fill(offset, bytes, (block, length), window);
        Some(())
    }

    /// Types any row whose value is ASCII, or the start of a debug text.
    #[inline(never)]
    fn any_lines(&mut self, row: StoredRow) -> Option<()> {
        let Self { layout, templates, buffer, scratch, .. } = self;
        let all = bytes_of(row, self.part).filter(|_| row.last.role != Role::Damage)?;
        let (mut bytes, mut more_bytes) = all.split_at(all.len().min(layout.bytes_per_row));
        let mut form = form_of(row, bytes, LinePlace::First, ValueText::TYPED)?;
        if !more_bytes.is_empty() && layout.folds(&row, self.unfolds) {
            (form.place, more_bytes) = (LinePlace::Folded, &[]);
            if row.last.role == Role::Debug && matches!(row.last.stored, Stored::Text) {
                return self.debug_line(row, form, all);
            }
        }
        let value = Some(row.value(scratch)).filter(|value| value.is_ascii())?;
        form.words = words_of(row).unwrap_or(ValueText::typed_or_none(value));
        let mut template = templates.get_or_add(form, value, layout);
        let mut text = if form.words == ValueText::TYPED { value } else { "" };
        let room = template.room().filter(|&room| template.wraps || text.len() <= room)?;
        let (mut offset, start) = (row.own().start as u32, buffer.end);
        loop {
            let words;
            (words, text) = split_line(text, room);
            buffer.end += template.fill(offset, bytes, whole(words), buffer.window()?);
            if text.is_empty() && more_bytes.is_empty() {
                return Some(());
            }
            offset += bytes.len() as u32;
            (bytes, more_bytes) = more_bytes.split_at(more_bytes.len().min(layout.bytes_per_row));
            (form.length, form.place) = (bytes.len(), LinePlace::Later);
            form.words = ValueText::typed_or_none(text);
            template = templates.get_or_add(form, "", layout);
            if template.room().is_none() {
                buffer.end = start;
                return None;
            }
        }
    }

    /// Types the only line of a debug text that has these `bytes`.
    fn debug_line(&mut self, row: StoredRow, form: LineForm, bytes: &[u8]) -> Option<()> {
        let template = self.templates.get_or_add(form, "", self.layout);
        let room = template.room().filter(|_| template.wraps)?;
        self.scratch.clear();
        let fits = push_debug_text(self.part.spans.text(row.last), bytes.len(), room, self.scratch);
        if !fits || self.scratch.len() > MOST_WORDS {
            return None;
        }
        let (offset, shown) = (row.own().start as u32, bytes.get(..form.length)?);
        self.buffer.end += template.fill(offset, shown, whole(self.scratch), self.buffer.window()?);
        Some(())
    }
}

#[inline(always)]
fn form_of(row: StoredRow, bytes: &[u8], place: LinePlace, words: ValueText) -> Option<LineForm> {
    let (label, length) = (row.fixed_label()?, bytes.len());
    Some(LineForm { label, level: row.level, role: row.role(), length, place, words })
}

/// What the template of `row` has for its value, if that is a plain symbol or follows from its form.
#[inline(always)]
fn words_of(row: StoredRow) -> Option<ValueText> {
    if !row.has_one_value() {
        return None;
    }
    match row.last.stored {
        Stored::Text | Stored::Large(_) | Stored::Float(_) | Stored::Bool(_) | Stored::Missing => {
            None
        }
        _ if !row.last.words.is_empty() => row.is_plain.then_some(ValueText::TYPED),
        _ if row.last.shape == Shape::Group => None,
        Stored::Number(number) => number.try_into().ok().map(ValueText::of_number),
        Stored::Bytes => (row.last.role == Role::Spare).then_some(ValueText::OF_SPARE),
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
