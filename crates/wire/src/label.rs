//! One span while it is recorded: what is stored of it, and how its field describes it.

use std::ops::Range;

use binrw::Endian;

use super::slot::Slot;
use super::span::{Role, Shape, Span, Value};

/// What a span's bytes hold. The text of a string is among its [`SpanText`].
#[derive(Clone, Copy, Debug)]
pub(crate) enum Stored {
    Number(i64),
    /// The position of a larger number among its [`SpanText`].
    Large(usize),
    Float(f64),
    Bool(bool),
    Missing,
    Text,
    Bytes,
}

/// A span as it is stored.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub(crate) name: &'static str,
    pub(crate) index: Option<u32>,
    pub(crate) depth: u16,
    pub(crate) shape: Shape,
    pub(crate) role: Role,
    pub(crate) is_little_endian: bool,
    pub(crate) takes_text: bool,
    pub(crate) stored: Stored,
    pub(crate) offset: u64,
    pub(crate) length: usize,
    pub(crate) words: Range<usize>,
}

impl Entry {
    #[inline(always)]
    pub(crate) fn new(slot: Slot, depth: u16, range: Range<u64>) -> Self {
        let (offset, length) = (range.start, range.end.wrapping_sub(range.start) as usize);
        let (shape, role, stored) = (Shape::Leaf, Role::Number, Stored::Bytes);
        Self {
            name: slot.name,
            index: slot.index,
            depth,
            shape,
            role,
            is_little_endian: false,
            takes_text: false,
            stored,
            offset,
            length,
            words: 0..0,
        }
    }

    #[inline(always)]
    pub(crate) fn range(&self) -> Range<u64> {
        self.offset..self.offset + self.length as u64
    }

    #[inline(always)]
    pub(crate) fn has_symbol(&self) -> bool {
        !self.words.is_empty() && !matches!(self.stored, Stored::Text)
    }

    #[inline(always)]
    pub(crate) fn describe(&mut self, words: &mut SpanText, describe: impl FnOnce(&mut Label)) {
        let start = words.symbols.len();
        describe(&mut Label { entry: self, words });
        match self.stored {
            Stored::Text => self.words.end = words.texts.len(),
            _ => self.words = start..words.symbols.len(),
        }
    }
}

/// The words of every span, back to back.
#[derive(Clone, Debug, Default)]
pub(crate) struct SpanText {
    pub(crate) symbols: String,
    /// Strings from the file. They are kept apart because views escape only what they show of them.
    pub(crate) texts: String,
    /// Numbers that do not fit an `i64`. They are rare, and would make every span larger.
    pub(crate) large: Vec<i128>,
}

/// Where a field that has just been read says what it means.
#[derive(Debug)]
pub struct Label<'a> {
    entry: &'a mut Entry,
    words: &'a mut SpanText,
}

impl Label<'_> {
    /// Says how the field stands in the tree.
    #[inline]
    pub fn shape(&mut self, shape: Shape) {
        self.entry.shape = shape;
    }

    /// Says what the field is for, which gives it its colour.
    #[inline]
    pub fn role(&mut self, role: Role) {
        self.entry.role = role;
    }

    /// Says that the field is this number.
    #[inline]
    pub fn number(&mut self, number: impl Into<i128>) {
        let number = number.into();
        self.entry.stored =
            i64::try_from(number).map_or_else(|_| self.large(number), Stored::Number);
    }

    #[cold]
    fn large(&mut self, number: i128) -> Stored {
        self.words.large.push(number);
        Stored::Large(self.words.large.len() - 1)
    }

    /// Like [`number`](Self::number). The upper half of `u128` is shown as a symbol.
    pub(crate) fn unsigned(&mut self, number: u128) {
        match i128::try_from(number) {
            Ok(number) => self.number(number),
            Err(_) => self.say(number),
        }
    }

    /// Says that the field is this floating-point number.
    pub fn float(&mut self, number: f64) {
        self.entry.stored = Stored::Float(number);
    }

    /// Says that the field is true or false.
    pub fn boolean(&mut self, value: bool) {
        self.entry.stored = Stored::Bool(value);
    }

    /// Says that the field has no value. Its symbol should say why.
    pub fn missing(&mut self) {
        self.entry.stored = Stored::Missing;
    }

    /// Goes through the shortest digits, so that 0.1 is not shown as 0.10000000149011612.
    pub(crate) fn float32(&mut self, number: f32) {
        self.float(number.to_string().parse().unwrap_or(number.into()));
    }

    /// Says that a number is set as a string is, since it does not fill a fixed number of bytes.
    pub(crate) fn takes_text(&mut self) {
        self.entry.takes_text = true;
    }

    pub(crate) fn clear_value(&mut self) {
        self.entry.stored = Stored::Bytes;
    }

    /// Says in which order the bytes of a number stand. The default is big-endian.
    #[inline]
    pub fn endian(&mut self, endian: Endian) {
        self.entry.is_little_endian = endian == Endian::Little;
    }

    /// Says that the field is a string, and lends the buffer to append it to.
    #[inline]
    pub fn text(&mut self) -> &mut String {
        if !matches!(self.entry.stored, Stored::Text) {
            (self.entry.stored, self.entry.words.start) = (Stored::Text, self.words.texts.len());
        }
        &mut self.words.texts
    }

    /// Lends the buffer to append the field's meaning to. It holds earlier fields' words too.
    #[inline]
    pub fn symbol(&mut self) -> &mut String {
        &mut self.words.symbols
    }

    /// Appends `words` to the field's meaning.
    #[inline]
    pub fn say(&mut self, words: impl std::fmt::Display) {
        // Writing to a string cannot fail.
        let _ = std::fmt::Write::write_fmt(self.symbol(), format_args!("{words}"));
    }

    /// Gives a table's name for the value, or marks the value as unknown.
    #[inline]
    pub fn named(&mut self, name: Option<&str>) {
        match name {
            Some(name) => self.symbol().push_str(name),
            None => self.role(Role::Unknown),
        }
    }

    /// Says all that `span` says.
    pub(crate) fn copy(&mut self, span: &Span) {
        self.shape(span.shape);
        self.role(span.role);
        self.entry.is_little_endian = span.is_little_endian;
        self.entry.takes_text = span.takes_text;
        match span.value {
            Value::Number(number) => self.number(number),
            Value::Float(number) => self.float(number),
            Value::Text(text) => self.text().push_str(text),
            Value::Bool(value) => self.boolean(value),
            Value::Missing => self.missing(),
            Value::Bytes => {}
        }
        self.symbol().push_str(span.symbol.unwrap_or_default());
    }
}
