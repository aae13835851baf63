//! Lines of one field differ only in their offset, bytes and value. So the [`Pen`] lays each out
//! once, and every later one is a copy with those typed over it.

use super::pen::{OFFSET_WIDTH, Pen};
use crate::inspect::buffer::hex;
use crate::inspect::rows::SimpleRow;
use crate::wire::Role;

/// The most bytes before a value.
const FRONT: usize = 128;
const SLOTS: usize = 1 << 13;
/// With this many templates, all are forgotten.
const MOST: usize = SLOTS / 2;

/// All that decides the layout of a line: the address of its label, and the rest as bits.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Key(usize, u64);

#[derive(Debug)]
pub(super) struct Template {
    text: [u8; FRONT],
    key: Key,
    hex_at: u8,
    words_at: u8,
    /// What ends the line, padded, and its length.
    ending: ([u8; 4], u8),
    /// How many columns the value has: none if the line needs more care.
    pub(super) columns: usize,
}

/// The lines that one pen has laid out. It is a hash table of fixed size.
#[derive(Debug)]
pub(super) struct Templates {
    /// An index into `all`, or a larger number in a free slot.
    slots: [u16; SLOTS],
    all: Vec<Template>,
}

impl Templates {
    pub(super) fn new() -> Box<Self> {
        Box::new(Self { slots: [u16::MAX; SLOTS], all: Vec::new() })
    }

    /// The template that shows all the bytes of `row`, if the first slot that is tried has it.
    #[inline(always)]
    pub(super) fn known(&self, row: &SimpleRow) -> Option<&Template> {
        let key = Key::of(row, row.length, false);
        self.all.get(usize::from(self.slots[key.slot()])).filter(|template| template.key == key)
    }

    /// The template for the first line of `row`. It is laid out if there is none yet.
    #[inline(always)]
    pub(super) fn of(&mut self, pen: &Pen, row: &SimpleRow, is_folded: bool) -> &Template {
        if self.all.len() == MOST {
            self.all.clear();
            self.slots.fill(u16::MAX);
        }
        let key = Key::of(row, row.length.min(pen.bytes_per_row), is_folded);
        let mut slot = key.slot();
        while self.all.get(usize::from(self.slots[slot])).is_some_and(|it| it.key != key) {
            slot = (slot + 1) % SLOTS;
        }
        if self.slots[slot] == u16::MAX {
            self.slots[slot] = self.all.len() as u16;
            self.all.push(Template::new(pen, key, row, is_folded));
        }
        &self.all[usize::from(self.slots[slot])]
    }
}

impl Template {
    #[cold]
    fn new(pen: &Pen, key: Key, row: &SimpleRow, is_folded: bool) -> Self {
        let &SimpleRow { level, role, label, length, .. } = row;
        let (mut line, mut text) = (pen.lay_out(level, role, label), Vec::with_capacity(FRONT));
        let zeros = &[0; 16][..length.min(pen.bytes_per_row)];
        (line.bytes, line.is_folded, line.words) = (zeros, is_folded, "?");
        pen.line(&line, &mut text);
        let ending = if pen.style.is_colored { (*b"\x1b[m\n", 4) } else { (*b"\n   ", 1) };
        let words_at = text.len() - 1 - usize::from(ending.1);
        Self {
            text: std::array::from_fn(|at| text.get(at).copied().unwrap_or(b' ')),
            key,
            hex_at: (OFFSET_WIDTH + pen.ink(role).len()) as u8,
            words_at: words_at as u8,
            ending,
            columns: if words_at <= FRONT && !pen.is_too_deep(level) { pen.room(&line) } else { 0 },
        }
    }

    /// Appends the line, unless its offset has over eight digits. The value is the first `length` of
    /// `words`. Blocks of a fixed size are appended and then cut, which is quicker than copying just enough.
    #[inline(always)]
    pub(super) fn fill(
        &self,
        offset: u64,
        bytes: &[u8],
        (words, length): (&[u8], usize),
        out: &mut Vec<u8>,
    ) -> Option<()> {
        let [a, b, c, d] = u32::try_from(offset).ok()?.to_be_bytes();
        let words_at = out.len() + usize::from(self.words_at);
        out.extend_from_slice(&self.text);
        if let ([first, more @ ..], Some(line)) = (bytes, out.last_chunk_mut::<FRONT>()) {
            line[..8].copy_from_slice([hex(a), hex(b), hex(c), hex(d)].as_flattened());
            // The remainder changes nothing, and spares a check.
            let (place, places) = line[usize::from(self.hex_at) % 64..][..3 * 16].split_at_mut(3);
            place[..2].copy_from_slice(&hex(*first));
            // A template shows zeros.
            if !more.is_empty() && [more.first_chunk(), more.last_chunk()] != [Some(&[0; 8]); 2] {
                for (place, &byte) in places.as_chunks_mut::<3>().0.iter_mut().zip(more) {
                    place[..2].copy_from_slice(&hex(byte));
                }
            }
        }
        out.truncate(words_at);
        out.extend_from_slice(words);
        out.truncate(words_at + length);
        out.extend_from_slice(&self.ending.0);
        out.truncate(words_at + length + usize::from(self.ending.1));
        Some(())
    }
}

impl Key {
    #[inline(always)]
    fn of(row: &SimpleRow, length: usize, is_folded: bool) -> Self {
        let role =
            row.role.map_or(Role::ALL.len(), |role| role as usize) | usize::from(is_folded) << 7;
        let rest = row.level << 16 | (row.label.len() % 256) << 8 | role;
        Self(row.label.as_ptr().addr(), (length.min(255) as u64) << 32 | rest as u64)
    }

    #[inline(always)]
    fn slot(self) -> usize {
        ((self.0 as u64).wrapping_add(self.1 << 5).wrapping_mul(0x9e37_79b9_7f4a_7c15)
            >> (64 - SLOTS.ilog2())) as usize
    }
}
