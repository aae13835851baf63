//! The inner loop of a dump. Lines of one field differ only in their offset, bytes and value, so
//! the [`Pen`] lays each out once, and every later one is a copy with those typed over it.

use super::excerpt::push_debug_text;
use super::pen::{OFFSET_WIDTH, Pen};
use crate::inspect::buffer::hex;
use crate::inspect::rows::{Row, Rows, SimpleRow, Words};
use crate::text::is_plain_ascii;
use crate::wire::{Part, Role};

/// The most bytes before a value.
const FRONT: usize = 128;
const SLOTS: usize = 1 << 13;
/// With this many templates, all are forgotten.
const MOST: usize = SLOTS / 2;

/// All that decides the layout of a line: the address of its label, and the rest as bits.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Key(usize, u64);

#[derive(Clone, Debug)]
struct Template {
    text: [u8; FRONT],
    key: Key,
    hex_at: u8,
    words_at: u8,
    /// How many columns the value has: none if the line needs more care.
    columns: usize,
}

/// The lines that one pen has laid out. It is a hash table of fixed size.
#[derive(Debug)]
pub(super) struct Templates {
    /// An index into `all`, where the first is no template.
    slots: [u16; SLOTS],
    all: Vec<Template>,
    /// What ends a line, padded, and its length.
    ending: ([u8; 4], usize),
    bytes_per_row: usize,
}

impl Templates {
    pub(super) fn new(pen: &Pen) -> Box<Self> {
        let empty =
            Template { text: [0; FRONT], key: Key::default(), hex_at: 0, words_at: 0, columns: 0 };
        let ending = if pen.style.is_colored { (*b"\x1b[m\n", 4) } else { (*b"\n   ", 1) };
        Box::new(Self {
            slots: [0; SLOTS],
            all: vec![empty],
            ending,
            bytes_per_row: pen.bytes_per_row,
        })
    }

    /// Appends the next rows of `part` for as long as each is simple, and its value fits one line.
    #[inline(never)]
    pub(super) fn write_rows(
        &mut self,
        pen: &Pen,
        rows: &mut Rows,
        part: &Part,
        unfolds: bool,
        scratch: &mut String,
        out: &mut Vec<u8>,
    ) {
        while let Some((row, next)) = self.type_symbols(rows, part, out)
            && self.type_row(pen, &row, part, unfolds, scratch, out).is_some()
        {
            rows.pass_to(next);
        }
    }

    /// Appends any `row` of `part` that is one line of plain text.
    pub(super) fn write_row(
        &mut self,
        pen: &Pen,
        row: &Row,
        part: &Part,
        scratch: &mut String,
        out: &mut Vec<u8>,
    ) -> Option<()> {
        let simple = row.simplified(scratch)?;
        let (bytes, Words::Symbol(words, length)) = (bytes_of(&simple, part)?, simple.words) else {
            return None;
        };
        let shown = &bytes[..bytes.len().min(self.bytes_per_row)];
        let is_folded = shown.len() < bytes.len();
        (!is_folded || row.is_run_of_zeros()).then_some(())?;
        let index = self.find(
            pen,
            Key::of(&simple, shown.len(), is_folded),
            &simple,
            shown.len(),
            is_folded,
        );
        let template =
            self.all.get(index).filter(|template| (1..=template.columns).contains(&length))?;
        self.type_line(template, simple.offset, shown, (words, length), out)
    }

    /// Types the rows that have a template, one line of bytes and a short symbol. They are most,
    /// and this loop calls nothing for them. Gives the row after them, if it is simple.
    #[inline(never)]
    fn type_symbols<'a>(
        &self,
        rows: &mut Rows<'a>,
        part: &Part,
        out: &mut Vec<u8>,
    ) -> Option<(SimpleRow<'a>, usize)> {
        loop {
            let (row, next) = rows.peek_simple()?;
            if let ("", Words::Symbol(padded, length @ ..=32)) = (row.kind, row.words)
                && let Some(block) = padded.first_chunk::<32>()
                && let Some(bytes) = bytes_of(&row, part)
                && let Some(template) = self.first_for(Key::of(&row, bytes.len(), false))
                && length <= template.columns
                && self.type_line(template, row.offset, bytes, (block, length), out).is_some()
            {
                rows.pass_to(next);
            } else {
                return Some((row, next));
            }
        }
    }

    /// The template with this key, if it is in the slot where it belongs.
    #[inline(always)]
    fn first_for(&self, key: Key) -> Option<&Template> {
        self.all.get(usize::from(self.slots[key.slot()])).filter(|template| template.key == key)
    }

    #[inline(always)]
    fn type_row(
        &mut self,
        pen: &Pen,
        row: &SimpleRow,
        part: &Part,
        unfolds: bool,
        scratch: &mut String,
        out: &mut Vec<u8>,
    ) -> Option<()> {
        let bytes = bytes_of(row, part)?;
        let (shown, rest) = bytes.split_at(bytes.len().min(self.bytes_per_row));
        let is_debug = matches!(row.words, Words::Debug(_));
        let is_folded = !rest.is_empty()
            && !unfolds
            && (is_debug || (pen.style.folds_strings && matches!(row.words, Words::Text(_))));
        let key = Key::of(row, shown.len(), is_folded);
        let index = self.find(pen, key, row, shown.len(), is_folded);
        let template = self.all.get(index)?;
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
        };
        self.type_line(template, row.offset, shown, words.map(|it| (it, it.len()))?, out)?;
        if !rest.is_empty() && !is_folded {
            further_lines(pen, row.role, row.offset, rest, out);
        }
        Some(())
    }

    /// The value is the first `length` of `words`. Blocks of a fixed size are appended and then cut,
    /// which is quicker than copying just enough.
    #[inline(always)]
    fn type_line(
        &self,
        template: &Template,
        offset: u64,
        bytes: &[u8],
        (words, length): (&[u8], usize),
        out: &mut Vec<u8>,
    ) -> Option<()> {
        let [a, b, c, d] = u32::try_from(offset).ok()?.to_be_bytes();
        let start = out.len();
        out.extend_from_slice(&template.text);
        if let ([first, more @ ..], Some(line)) = (bytes, out.last_chunk_mut::<FRONT>()) {
            line[..8].copy_from_slice([hex(a), hex(b), hex(c), hex(d)].as_flattened());
            let (place, places) =
                line[usize::from(template.hex_at) % 64..][..3 * 16].split_at_mut(3);
            place[..2].copy_from_slice(&hex(*first));
            // A template shows zeros.
            if !more.is_empty() && [more.first_chunk(), more.last_chunk()] != [Some(&[0; 8]); 2] {
                for (place, &byte) in places.as_chunks_mut::<3>().0.iter_mut().zip(more) {
                    place[..2].copy_from_slice(&hex(byte));
                }
            }
        }
        let words_at = start + usize::from(template.words_at);
        out.truncate(words_at);
        out.extend_from_slice(words);
        out.truncate(words_at + length);
        out.extend_from_slice(&self.ending.0);
        out.truncate(words_at + length + self.ending.1);
        Some(())
    }

    /// The index of the template with this key. It is laid out if there is none yet.
    #[inline(always)]
    fn find(
        &mut self,
        pen: &Pen,
        key: Key,
        row: &SimpleRow,
        length: usize,
        is_folded: bool,
    ) -> usize {
        if self.all.len() == MOST {
            self.all.truncate(1);
            self.slots.fill(0);
        }
        let mut slot = key.slot();
        while let index @ 1.. = usize::from(self.slots[slot]) {
            if self.all[index].key == key {
                return index;
            }
            slot = (slot + 1) % SLOTS;
        }
        self.slots[slot] = self.all.len() as u16;
        self.all.push(self.lay_out(pen, key, row, length, is_folded));
        self.all.len() - 1
    }

    #[cold]
    fn lay_out(
        &self,
        pen: &Pen,
        key: Key,
        row: &SimpleRow,
        length: usize,
        is_folded: bool,
    ) -> Template {
        let &SimpleRow { level, role, label, .. } = row;
        let (mut line, mut text) = (pen.lay_out(level, role, label), Vec::with_capacity(FRONT));
        (line.bytes, line.is_folded, line.words) = (&[0; 16][..length], is_folded, "?");
        pen.line(&line, &mut text);
        let words_at = text.len() - 1 - self.ending.1;
        Template {
            text: std::array::from_fn(|at| text.get(at).copied().unwrap_or(b' ')),
            key,
            hex_at: (OFFSET_WIDTH + pen.ink(role).len()) as u8,
            words_at: words_at as u8,
            columns: if words_at <= FRONT && !pen.is_too_deep(level) { pen.room(&line) } else { 0 },
        }
    }
}

impl Key {
    #[inline(always)]
    fn of(row: &SimpleRow, length: usize, is_folded: bool) -> Self {
        let role =
            row.role.map_or(Role::ALL.len(), |role| role as usize) | usize::from(is_folded) << 7;
        Self(
            row.label.as_ptr().addr(),
            (length as u64) << 32 | (row.level << 16 | (row.label.len() % 256) << 8 | role) as u64,
        )
    }

    #[inline(always)]
    fn slot(self) -> usize {
        ((self.0 as u64).wrapping_add(self.1 << 5).wrapping_mul(0x9e37_79b9_7f4a_7c15)
            >> (64 - SLOTS.ilog2())) as usize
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
