//! Leaves for the bytes that binrw reads by itself: numbers, strings, magic, pointers and padding.

use std::io::SeekFrom;
use std::ops::Range;

use super::element::Element;
use super::recorder::Recorder;
use super::session::position;
use crate::integer::read_wide;
use crate::{Label, Role, Slot};

/// Fewer bytes are often letters by chance, and more are data.
const LEAST_LETTERS: usize = 3;
const MOST_LETTERS: usize = 256;

impl Recorder {
    /// Makes leaves of the unclaimed bytes up to `end`.
    pub(super) fn explain_unclaimed(&mut self, end: u64) {
        let (info, start) = (self.field.info, self.field.start);
        if info.magic_size > 0 && self.unclaimed == start {
            self.magic(info.magic_name, (info.magic_size as u64).min(end - start));
        }
        let element = (self.field.element)();
        if info.is_list && !element.is_byte() {
            self.explain_items(element, end);
        }
        let rest = self.unclaimed..end;
        if rest.is_empty() {
            return;
        }
        let is_value =
            !info.is_list && element.length(self.file.at(rest.clone())) == Some(end - rest.start);
        let index = self.spans.len();
        self.value(self.field.slot, rest.clone(), if is_value { element } else { Element::Opaque });
        if info.is_list && element.is_byte() {
            self.show_letters(index, rest);
        }
        self.field.leaf = Some(index);
        if self.field.returns_to.is_some() {
            self.spans.followed.push(index..index + 1);
        }
    }

    /// Gives a list of bytes its text as a symbol, if it is short and all ASCII, as tags and names are.
    fn show_letters(&mut self, leaf: usize, range: Range<u64>) {
        let bytes = self.file.at(range.clone());
        if bytes.len() > MOST_LETTERS {
            return;
        }
        let (letters, nuls) = bytes.split_at(memchr::memchr(0, bytes).unwrap_or(bytes.len()));
        let is_text = letters.iter().all(|byte| matches!(byte, b' '..=b'~'));
        if !is_text || letters.len() < LEAST_LETTERS || nuls.iter().any(|&byte| byte != 0) {
            return;
        }
        self.spans.describe(leaf, |label| {
            label.symbol().extend(letters.iter().map(|&it| char::from(it)))
        });
        self.spans.answer_lookup(range.start, |text| {
            let fits = text.len() == bytes.len() || (text.len() < bytes.len() && !nuls.is_empty());
            fits.then(|| [text.as_bytes(), &vec![0; bytes.len() - text.len()]].concat())
        });
    }

    /// Makes a leaf of each whole item among the unclaimed bytes up to `end`.
    pub(super) fn explain_items(&mut self, element: Element, end: u64) {
        while let Some(length) = element.length(self.file.at(self.unclaimed..end)) {
            let index = self.spans.len();
            self.value(self.field.next_slot(), self.unclaimed..self.unclaimed + length, element);
            self.count_item(index);
        }
    }

    fn value(&mut self, slot: Slot, range: Range<u64>, element: Element) {
        let (bytes, endian) = (self.file.at(range.clone()), self.field.endian);
        self.spans.leaf(slot, range.clone(), |label| element.describe(bytes, endian, label));
        self.claim(range.end);
    }

    /// Adds a leaf for the next `size` unclaimed bytes, which binrw has compared with a `magic`.
    pub(super) fn magic(&mut self, name: &'static str, size: u64) {
        let file = self.file.clone();
        let bytes = file.at(self.unclaimed..self.unclaimed + size);
        self.mark(name, size, |label| describe_magic(bytes, label));
    }

    /// The stream is about to move to `target`.
    pub(super) fn seek(&mut self, how: SeekFrom, target: u64) {
        let (here, info) = (position(), self.field.info);
        if self.fault.is_some() {
            // binrw is going back to the start of what failed.
            self.unclaimed = target;
            return;
        }
        let is_home = self.field.returns_to.is_none();
        if let SeekFrom::Current(step) = how
            && info.is_padded
            && is_home
            && step >= 0
        {
            self.catch_up(here);
            self.padding(here..target.min(self.end).max(here));
        } else if info.has_pointer && is_home && self.pointer(here) {
            self.field.returns_to = Some(here);
        } else if matches!(how, SeekFrom::Start(_)) && self.field.returns_to == Some(target) {
            self.catch_up(here);
            self.field.returns_to = None;
        } else if (self.unclaimed..=here).contains(&target) {
            // Bytes that were only looked at stay unclaimed.
            if target == self.unclaimed {
                self.rewound = target..here;
            }
            return;
        } else {
            self.catch_up(here);
        }
        self.unclaimed = target;
    }

    fn padding(&mut self, range: Range<u64>) {
        if !range.is_empty() {
            let is_zero = self.file.at(range.clone()).iter().all(|&byte| byte == 0);
            let role = if is_zero { Role::Spare } else { Role::Gap };
            let slot = Slot::field(self.field.info.padding_name);
            self.spans.leaf(slot, range.clone(), |label| label.role(role));
            self.claim(range.end);
        }
    }

    /// Makes a leaf of the pointer that ends at `end`. Says whether one was read.
    fn pointer(&mut self, end: u64) -> bool {
        let (info, endian) = (self.field.info, self.field.endian);
        if info.magic_size > 0 && self.unclaimed == self.field.start {
            self.magic(info.magic_name, info.magic_size as u64);
        }
        let range = self.unclaimed..end;
        let Some(offset) = read_wide(self.file.at(range.clone()), endian) else { return false };
        let own = if info.points_to_list { self.field.slot } else { self.field.next_slot() };
        let slot = Slot { name: info.pointer_name, ..own };
        self.spans.leaf(slot, range, |label| {
            label.role(Role::Offset);
            label.number(offset as i128);
            label.endian(endian);
            label.say(format_args!("{offset:#x}"));
        });
        self.claim(end);
        true
    }

    /// Ends a field that may have been read somewhere else, or have left the stream where it was.
    #[cold]
    pub(super) fn end_seeking_field(&mut self) {
        let (field, rewound) = (self.field, std::mem::replace(&mut self.rewound, 0..0));
        if field.info.comes_back && rewound.start == position() && rewound.end > rewound.start {
            self.explain_unclaimed(rewound.end);
            self.unclaimed = rewound.start;
        }
        let spans = field.first_span..self.spans.len();
        if field.info.seeks && self.spans.followed.last() != Some(&spans) {
            self.spans.followed.push(spans);
        }
    }
}

pub(super) fn describe_magic(bytes: &[u8], label: &mut Label) {
    label.say(format_args!("\"{}\"", bytes.escape_ascii()));
}
