//! Lines of one field differ only in their offset, bytes and value. So the [`RowLayout`] lays each out
//! once, and every later one is a copy with those typed over it.

use super::row_layout::{OFFSET_WIDTH, RowLayout};
use crate::Role;
use crate::inspect::buffer::hex;

/// The most bytes before a value.
const FRONT: usize = 128;
/// The most bytes of a file that a line shows.
pub(super) const MOST_BYTES: usize = 16;
/// The most bytes of a value.
pub(super) const MOST_WORDS: usize = 120;
/// The room that typing a line needs.
pub(super) const WINDOW: usize = 256;
const SLOTS: usize = 1 << 13;
/// With this many templates, all are forgotten.
const MOST: usize = SLOTS / 2;

/// All that decides the layout of a line.
#[derive(Clone, Copy)]
pub(super) struct LineForm {
    pub(super) label: &'static str,
    pub(super) level: usize,
    pub(super) role: Option<Role>,
    /// How many bytes it shows, which is at most those of a row.
    pub(super) length: usize,
    pub(super) place: LinePlace,
    pub(super) words: ValueText,
}

/// Which line of its row a line is.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum LinePlace {
    First,
    /// The only one, though the field has more bytes.
    Folded,
    Later,
}

/// What stands in the column of values.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct ValueText(u16);

impl ValueText {
    /// Something that is typed in.
    pub(super) const TYPED: Self = Self(0);
    const NONE: Self = Self(1);
    /// What is said of spare bytes. It is part of the template.
    pub(super) const OF_SPARE: Self = Self(2);

    pub(super) fn typed_or_none(text: &str) -> Self {
        if text.is_empty() { Self::NONE } else { Self::TYPED }
    }

    /// What is said of a number that has no symbol. It is part of the template.
    #[inline(always)]
    pub(super) fn of_number(number: u8) -> Self {
        Self(3 + u16::from(number))
    }
}

/// A [`LineForm`], as the address of its label and the rest as bits.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Key(usize, u64);

#[derive(Debug)]
pub(super) struct Template {
    text: [u8; FRONT],
    key: Key,
    hex_at: u8,
    words_at: u8,
    /// What follows the typed words, padded, and its length.
    ending: ([u8; 4], u8),
    room: Option<u8>,
    /// Whether longer words may go on in later lines.
    pub(super) wraps: bool,
}

/// The lines that one layout has laid out. It is a hash table of fixed size.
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

    #[inline(always)]
    pub(super) fn get(&self, form: LineForm) -> Option<&Template> {
        self.find(Key::of(form)).ok().map(|(_, template)| template)
    }

    /// The template for `form`, which is laid out if there is none. `value` is that of its row.
    #[inline(always)]
    pub(super) fn get_or_add(
        &mut self,
        form: LineForm,
        value: &str,
        layout: &RowLayout,
    ) -> &Template {
        let found = self.find(Key::of(form)).map(|(index, _)| index);
        let index = found.unwrap_or_else(|_| self.add(Template::new(form, value, layout)));
        &self.all[index]
    }

    /// The template with `key` and its index, or else the free slot for it.
    #[inline(always)]
    fn find(&self, key: Key) -> Result<(usize, &Template), usize> {
        let mut slot = key.slot();
        loop {
            let index = usize::from(self.slots[slot]);
            match self.all.get(index).ok_or(slot)? {
                template if template.key == key => return Ok((index, template)),
                _ => slot = (slot + 1) % SLOTS,
            }
        }
    }

    #[cold]
    fn add(&mut self, template: Template) -> usize {
        if self.all.len() == MOST {
            self.all.clear();
            self.slots.fill(u16::MAX);
        }
        if let Err(slot) = self.find(template.key) {
            self.slots[slot] = self.all.len() as u16;
        }
        self.all.push(template);
        self.all.len() - 1
    }
}

impl Template {
    #[cold]
    fn new(form: LineForm, value: &str, layout: &RowLayout) -> Self {
        let LineForm { label, level, role, length, place, words } = form;
        let (mut line, mut text) = (layout.lay_out(level, role, label), Vec::with_capacity(FRONT));
        let room = layout.room(&line);
        line.label = if place == LinePlace::Later { "" } else { label };
        (line.bytes, line.is_folded) = (&[0; MOST_BYTES][..length], place == LinePlace::Folded);
        line.words = match words {
            ValueText::TYPED => "?",
            ValueText::NONE => "",
            _ => value,
        };
        layout.line(&line, &mut text);
        let ending = match (words, layout.style.is_colored) {
            (ValueText::TYPED, true) => (*b"\x1b[m\n", 4),
            (ValueText::TYPED, false) => (*b"\n   ", 1),
            _ => ([0; 4], 0),
        };
        let words_at = text.len() - usize::from(words == ValueText::TYPED) - usize::from(ending.1);
        let fits = words_at <= FRONT && line.words.len() <= room && !layout.is_too_deep(level);
        Self {
            text: std::array::from_fn(|at| text.get(at).copied().unwrap_or(b' ')),
            key: Key::of(form),
            hex_at: (OFFSET_WIDTH + layout.color_code(role).len()) as u8,
            words_at: words_at as u8,
            ending,
            room: fits.then_some(room.min(MOST_WORDS) as u8),
            wraps: room <= MOST_WORDS && layout.may_wrap(&line),
        }
    }

    /// How many columns of words may be typed. `None` if the line needs more care.
    #[inline(always)]
    pub(super) fn room(&self) -> Option<usize> {
        self.room.map(usize::from)
    }

    /// Types a line at the start of `window`, and gives its length. Its value is the first `length`
    /// of `words`. Blocks of a fixed size are copied, which is quicker than copying just enough.
    #[inline(always)]
    pub(super) fn fill(
        &self,
        offset: u32,
        bytes: &[u8],
        (words, length): (&[u8], usize),
        window: &mut [u8; WINDOW],
    ) -> usize {
        window[..FRONT].copy_from_slice(&self.text);
        if let [first, more @ ..] = bytes {
            let [a, b, c, d] = offset.to_be_bytes();
            window[..8].copy_from_slice([hex(a), hex(b), hex(c), hex(d)].as_flattened());
            // Each remainder and each `min` changes nothing, and spares a check.
            let (place, places) =
                window[usize::from(self.hex_at) % 64..][..3 * MOST_BYTES].split_at_mut(3);
            place[..2].copy_from_slice(&hex(*first));
            // A template shows zeros.
            if !more.is_empty() && [more.first_chunk(), more.last_chunk()] != [Some(&[0; 8]); 2] {
                for (place, &byte) in places.as_chunks_mut::<3>().0.iter_mut().zip(more) {
                    place[..2].copy_from_slice(&hex(byte));
                }
            }
        }
        let words_at = usize::from(self.words_at).min(FRONT);
        let (words, end) =
            (&words[..words.len().min(MOST_WORDS)], words_at + length.min(MOST_WORDS));
        window[words_at..][..words.len()].copy_from_slice(words);
        window[end..][..4].copy_from_slice(&self.ending.0);
        end + usize::from(self.ending.1)
    }
}

impl Key {
    #[inline(always)]
    fn of(LineForm { label, level, role, length, place, words }: LineForm) -> Self {
        let role = role.map_or(Role::ALL.len(), |role| role as usize);
        let low = length << 16 | (place as usize) << 6 | role | usize::from(words.0) << 21;
        Self(label.as_ptr().addr(), (label.len() as u64) << 48 | (level as u64) << 32 | low as u64)
    }

    #[inline(always)]
    fn slot(self) -> usize {
        ((self.0 as u64).wrapping_add(self.1 << 5).wrapping_mul(0x9e37_79b9_7f4a_7c15)
            >> (64 - SLOTS.ilog2())) as usize
    }
}
