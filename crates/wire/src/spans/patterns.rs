//! Arrangements of spans that the views show as one row.

use super::Spans;
use crate::label::{Entry, Stored};
use crate::{Role, Shape};

impl Spans {
    /// Whether the span at `index` is a group that starts with a [`Shape::Tag`].
    #[inline(always)]
    pub(crate) fn is_tagged(&self, index: usize) -> bool {
        matches!(self.entries.get(index..), Some([group, tag, ..]) if tag.shape == Shape::Tag && tag.depth > group.depth)
    }

    /// Whether the span at `index` is a group of a named tag and just one number or string.
    #[inline(always)]
    pub(crate) fn has_one_field(&self, index: usize) -> bool {
        let Some([group, tag, field, after @ ..]) = self.entries.get(index..) else { return false };
        (tag.shape, field.shape) == (Shape::Tag, Shape::Leaf)
            && field.depth > group.depth
            && after.first().is_none_or(|next| next.depth <= group.depth)
            && !matches!(field.stored, Stored::Bytes)
            && !tag.words.is_empty()
            && field.role != Role::Debug
    }

    /// The index of the name that the group at `index` starts with, after its tag if it has one.
    #[inline(always)]
    pub(crate) fn name_of(&self, index: usize) -> Option<usize> {
        let at = index + 1 + usize::from(self.is_tagged(index));
        let (group, name) = (self.entries.get(index)?, self.entries.get(at)?);
        (name.role == Role::Name && name.shape == Shape::Leaf && name.depth == group.depth + 1)
            .then_some(at)
    }

    /// Whether the span at `index` is a constant: a tag and one field, which is named `value`.
    #[inline(always)]
    pub(crate) fn is_constant(&self, index: usize) -> bool {
        self.has_one_field(index) && self.entries[index + 2].name == "value"
    }

    /// The index after the span at `index`, if that is a plain 0 or a constant 0 outside any list.
    #[inline]
    pub(crate) fn after_zero(&self, index: usize) -> Option<usize> {
        self.entries.get(index).filter(|entry| entry.index.is_none())?;
        let last = if self.is_constant(index) { index + 2 } else { index };
        let Entry { shape, role, stored, words, length, .. } = &self.entries[last];
        let is_zero =
            matches!((shape, role, stored), (Shape::Leaf, Role::Number, Stored::Number(0)));
        // A bit field may have no bytes of its own, and is then never folded.
        (is_zero && words.is_empty() && *length > 0).then_some(last + 1)
    }

    /// The index of the leaf of the field at `index`, if that is one leaf outside any list, and its
    /// bytes are zero and mean something.
    #[inline]
    pub(crate) fn default_at(&self, index: usize) -> Option<usize> {
        let field = self.entries.get(index).filter(|it| it.index.is_none() && it.length <= 2)?;
        let at = index + usize::from(self.is_tagged(index));
        let leaf = self
            .entries
            .get(at)
            .filter(|it| it.length == field.length && it.shape != Shape::Group)?;
        let is_zero = match leaf.stored {
            Stored::Number(number) => number == 0 && !leaf.words.is_empty() && leaf.length > 0,
            Stored::Text => leaf.words.is_empty(),
            _ => false,
        };
        (is_zero && leaf.role != Role::Spare).then_some(at)
    }
}
