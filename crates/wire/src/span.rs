//! A span: the bytes of one field, and what they mean.

use std::fmt;
use std::ops::Range;

use super::slot::Slot;

/// What a field is for. A role keeps its colour in every view.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// Text that something is looked up by.
    Name,
    /// Any other text.
    Text,
    /// Text that is kept only for debugging. Views fold it.
    Debug,
    /// An id that decides what follows it.
    Kind,
    /// A value that a table names.
    Code,
    /// The kind of value that a format is mostly about, and that should stand out.
    Highlight,
    /// A plain quantity.
    Number,
    /// The length of a list.
    Count,
    /// A position in the file.
    Offset,
    /// Bytes that mean nothing and are zero.
    Spare,
    /// A value that no table names. It is kept as it is.
    Unknown,
    /// Bytes that could not be read.
    Damage,
    /// Bytes that no field owns, such as those between two stretches that offsets point to.
    Gap,
    /// A field whose bytes an earlier field owns too. Its leaf is empty, and its symbol says where they are.
    Shared,
    /// A value that is worked out from other fields on writing, such as a checksum that is right.
    Computed,
    /// A checksum that is wrong. It is kept as it is.
    Mismatch,
}

impl Role {
    /// Every role, in the order declared.
    pub const ALL: &[Self] = &[
        Self::Name,
        Self::Text,
        Self::Debug,
        Self::Kind,
        Self::Code,
        Self::Highlight,
        Self::Number,
        Self::Count,
        Self::Offset,
        Self::Spare,
        Self::Unknown,
        Self::Damage,
        Self::Gap,
        Self::Shared,
        Self::Computed,
        Self::Mismatch,
    ];

    /// The role in lower case, such as `"count"`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Name => "name",
            Self::Text => "text",
            Self::Debug => "debug",
            Self::Kind => "kind",
            Self::Code => "code",
            Self::Highlight => "highlight",
            Self::Number => "number",
            Self::Count => "count",
            Self::Offset => "offset",
            Self::Spare => "spare",
            Self::Unknown => "unknown",
            Self::Damage => "damage",
            Self::Gap => "gap",
            Self::Shared => "shared",
            Self::Computed => "computed",
            Self::Mismatch => "mismatch",
        }
    }
}

/// How a span stands in the tree of fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shape {
    /// A record. Its bytes belong to the spans below it.
    Group,
    /// A field that owns its bytes.
    Leaf,
    /// A leaf that says what kind of thing its group is. Views show the two as one row.
    Tag,
    /// A leaf that counts the items after it, and has their name.
    Count,
}

/// What the bytes of a leaf hold.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value<'a> {
    /// A whole number.
    Number(i128),
    /// A floating-point number.
    Float(f64),
    /// A flag, or the result of a test.
    Bool(bool),
    /// That of a leaf without bytes or a value. Its symbol says why.
    Missing,
    /// A string from the file. It may hold control characters.
    Text(&'a str),
    /// Anything else: see the bytes themselves.
    Bytes,
}

/// A number or a string as it is. Bytes give nothing.
impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            // Unlike `Display`, this has an exponent for a number with hundreds of digits.
            Self::Float(number) => fmt::Debug::fmt(number, f),
            Self::Text(text) => f.write_str(text),
            Self::Bool(value) => value.fmt(f),
            Self::Bytes | Self::Missing => Ok(()),
        }
    }
}

/// One field of a file.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Span<'a> {
    /// The field's name in its record.
    pub name: &'static str,
    /// Its position, from 0, if it is an item of a list.
    pub index: Option<u32>,
    /// How many groups stand above it.
    pub depth: usize,
    /// The file offset of its first byte.
    pub offset: u64,
    /// How many bytes it covers.
    pub length: usize,
    /// How it stands in the tree.
    pub shape: Shape,
    /// What it is for.
    pub role: Role,
    /// What its bytes hold.
    pub value: Value<'a>,
    /// Its meaning in words: a table's name for a leaf, a summary for a group.
    pub symbol: Option<&'a str>,
    /// Whether it is a number with its low byte first.
    pub(crate) is_little_endian: bool,
    /// Whether it is a number that is set as a string is: a varint or a bit field.
    pub(crate) takes_text: bool,
}

impl Span<'_> {
    /// The file offsets that the span covers.
    pub fn range(&self) -> Range<u64> {
        self.offset..self.offset + self.length as u64
    }

    /// Whether the span owns its bytes. The leaves of a file cover it with no gap and no overlap.
    pub fn is_leaf(&self) -> bool {
        self.shape != Shape::Group
    }

    /// The file offset that it holds, if it is one.
    pub(crate) fn points_to(&self) -> Option<u64> {
        match (self.role, self.value) {
            (Role::Offset, Value::Number(offset)) => offset.try_into().ok(),
            _ => None,
        }
    }

    /// Its step in a path.
    pub fn slot(&self) -> Slot {
        Slot { name: self.name, index: self.index }
    }

    /// Adds this span's step to the path of the group above it.
    pub fn extend_path(&self, path: &mut String) {
        self.slot().extend_path(path);
        if self.shape == Shape::Count {
            path.push_str(".count");
        }
    }
}
