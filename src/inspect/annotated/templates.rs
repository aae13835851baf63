//! The inner loop of a dump. Lines of one field differ only in their offset, bytes and value, so
//! the [`Pen`] lays each out once, and every later one is a copy with those typed over it.

use super::excerpt::push_debug_text;
use super::pen::{OFFSET_WIDTH, Pen};
use crate::inspect::buffer::hex;
use crate::inspect::rows::{Rows, SimpleRow, Words};
use crate::text::is_plain_ascii;
use crate::wire::{Part, Role};

/// The most bytes before a value, and the most of the value with its end.
const FRONT: usize = 128;
const BACK: usize = 128;
const SLOTS: usize = 1 << 11;
/// How many bytes of lines are gathered before they are appended.
const PAGE: usize = 1 << 12;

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

/// The lines that one pen has laid out. It is a hash table of fixed size, which forgets when it is full.
#[derive(Debug)]
pub(super) struct Templates {
    slots: Box<[Template; SLOTS]>,
    page: [u8; PAGE + 2 * (FRONT + BACK)],
    /// How much of the page is filled.
    filled: usize,
    /// What ends a line, padded, and its length.
    ending: ([u8; 4], usize),
    bytes_per_row: usize,
}

impl Templates {
    pub(super) fn new(pen: &Pen) -> Option<Box<Self>> {
        let empty =
            Template { text: [0; FRONT], key: Key::default(), hex_at: 0, words_at: 0, columns: 0 };
        let ending = if pen.style.is_colored { (*b"\x1b[m\n", 4) } else { (*b"\n   ", 1) };
        let slots = vec![empty; SLOTS].try_into().ok()?;
        Some(Box::new(Self {
            slots,
            page: [0; PAGE + 2 * (FRONT + BACK)],
            filled: 0,
            ending,
            bytes_per_row: pen.bytes_per_row,
        }))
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
        while let Some((row, next)) = rows.peek_simple()
            && self.type_row(pen, &row, part, unfolds, scratch, out).is_some()
        {
            rows.pass_to(next);
            if self.filled >= PAGE {
                self.flush(out);
            }
        }
        self.flush(out);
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
        let bytes = part
            .bytes
            .get(row.offset.wrapping_sub(part.heading.range.start) as usize..)?
            .get(..row.length)?;
        let (shown, rest) = bytes.split_at(bytes.len().min(self.bytes_per_row));
        let is_debug = matches!(row.words, Words::Debug(_));
        let is_folded = !rest.is_empty()
            && !unfolds
            && (is_debug || (pen.style.folds_strings && matches!(row.words, Words::Text(_))));
        let key = Key::of(row, shown.len(), is_folded);
        let mut slot = key.slot();
        if self.slots[slot].key != key {
            slot = self.find(pen, key, (row.level, row.role, row.label), shown.len(), is_folded);
        }
        let columns = self.slots[slot % SLOTS].columns;
        let words = match row.words {
            Words::Debug(text) if is_folded => {
                scratch.clear();
                push_debug_text(text, bytes.len(), columns, scratch).then_some(scratch.as_bytes())
            }
            Words::Symbol(symbol) if row.kind.is_empty() => {
                Some(symbol).filter(|it| it.len() <= columns)
            }
            words => compose(row.kind, words, scratch).filter(|it| it.len() <= columns),
        };
        self.type_line(slot, row.offset, shown, words?)?;
        if !rest.is_empty() && !is_folded {
            self.flush(out);
            further_lines(pen, row.role, row.offset, rest, out);
        }
        Some(())
    }

    /// Positions are taken modulo their bounds, which changes nothing and spares the checks.
    #[inline(always)]
    fn type_line(&mut self, slot: usize, offset: u64, bytes: &[u8], words: &[u8]) -> Option<()> {
        let [a, b, c, d] =
            u32::try_from(offset).ok().filter(|_| words.len() <= BACK - 4)?.to_be_bytes();
        let (template, line) =
            (&self.slots[slot % SLOTS], &mut self.page[self.filled % PAGE..][..2 * (FRONT + BACK)]);
        line[..FRONT].copy_from_slice(&template.text);
        if let [first, more @ ..] = bytes {
            line[..8].copy_from_slice([hex(a), hex(b), hex(c), hex(d)].as_flattened());
            let (place, places) = line[template.hex_at.into()..][..3 * 16].split_at_mut(3);
            place[..2].copy_from_slice(&hex(*first));
            for (place, &byte) in places.as_chunks_mut::<3>().0.iter_mut().zip(more) {
                place[..2].copy_from_slice(&hex(byte));
            }
        }
        let (start, end) =
            (usize::from(template.words_at), usize::from(template.words_at) + words.len());
        match words {
            [only] => line[start] = *only,
            _ => line[start..end].copy_from_slice(words),
        }
        line[end..end + 4].copy_from_slice(&self.ending.0);
        self.filled += end + self.ending.1;
        Some(())
    }

    fn flush(&mut self, out: &mut Vec<u8>) {
        out.extend_from_slice(&self.page[..std::mem::take(&mut self.filled)]);
    }

    /// The slot of the template with this key. It is laid out if there is none yet.
    #[inline(never)]
    fn find(
        &mut self,
        pen: &Pen,
        key: Key,
        (level, role, label): (usize, Option<Role>, &str),
        length: usize,
        is_folded: bool,
    ) -> usize {
        let mut near = (key.slot()..key.slot() + 8).map(|slot| slot % SLOTS);
        let slot = near
            .find(|&slot| [key, Key::default()].contains(&self.slots[slot].key))
            .unwrap_or(key.slot());
        if self.slots[slot].key == key {
            return slot;
        }
        let (mut line, mut text) = (pen.lay_out(level, role, label), Vec::with_capacity(FRONT));
        (line.bytes, line.is_folded, line.words) = (&[0; 16][..length], is_folded, "?");
        pen.line(&line, &mut text);
        let words_at = text.len() - 1 - self.ending.1;
        self.slots[slot] = Template {
            text: std::array::from_fn(|at| text.get(at).copied().unwrap_or(b' ')),
            key,
            hex_at: (OFFSET_WIDTH + pen.ink(role).len()) as u8,
            words_at: words_at as u8,
            columns: if words_at <= FRONT && !pen.is_too_deep(level) { pen.room(&line) } else { 0 },
        };
        slot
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

/// The value of a row that is more than a symbol, unless it needs escaping.
#[inline(never)]
fn compose<'s>(kind: &str, words: Words, out: &'s mut String) -> Option<&'s [u8]> {
    out.clear();
    if !kind.is_empty() {
        out.push_str(kind);
        out.push(' ');
    }
    match words {
        Words::Symbol(symbol) => out.push_str(str::from_utf8(symbol).ok()?),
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
