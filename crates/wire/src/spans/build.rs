//! Making spans. The recorder does it for binrw types, and any other source of spans can too.

use std::ops::Range;

use super::{Notes, Spans};
use crate::label::Entry;
use crate::{Label, Role, Shape, Slot};

/// How many spans and details there were at some time.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Checkpoint {
    pub(crate) spans: usize,
    details: usize,
}

impl Spans {
    /// Removes every span, and keeps the buffers.
    pub fn clear(&mut self) {
        self.entries.clear();
        self.words.symbols.clear();
        self.words.texts.clear();
        self.words.large.clear();
        self.depth = 0;
        self.details.iter_mut().for_each(Vec::clear);
        self.followed.clear();
        self.notes = Notes::default();
    }

    /// Adds a leaf to the group that is open.
    #[inline(always)]
    pub fn leaf(&mut self, slot: Slot, range: Range<u64>, describe: impl FnOnce(&mut Label)) {
        let index = self.entries.len();
        self.entries.push(Entry::new(slot, self.depth, range));
        self.describe(index, describe);
    }

    /// Starts a group, and gives its index. Spans that are added before it is closed stand below it.
    #[inline]
    pub fn open(&mut self, slot: Slot, start: u64) -> usize {
        self.entries
            .push(Entry { shape: Shape::Group, ..Entry::new(slot, self.depth, start..start) });
        self.depth = self.depth.saturating_add(1);
        self.entries.len() - 1
    }

    /// Ends the group at `index`, which is the innermost that is open.
    #[inline]
    pub fn close(&mut self, index: usize, end: u64) {
        self.depth = self.depth.saturating_sub(1);
        if let Some(entry) = self.entries.get_mut(index) {
            entry.length = end.saturating_sub(entry.offset) as usize;
        }
    }

    /// Describes the span at `index` anew.
    #[inline(always)]
    pub fn describe(&mut self, index: usize, describe: impl FnOnce(&mut Label)) {
        if let Some(entry) = self.entries.get_mut(index) {
            entry.describe(&mut self.words, describe);
        }
    }

    /// Whether the fields inside packed leaves are wanted.
    pub fn is_detailed(&self) -> bool {
        self.details.is_some()
    }

    /// Adds a field inside the leaf that was added last, if details are wanted.
    pub fn detail(&mut self, slot: Slot, range: Range<u64>, describe: impl FnOnce(&mut Label)) {
        if let Some(details) = &mut self.details {
            let mut entry = Entry::new(slot, self.depth.saturating_add(1), range);
            entry.describe(&mut self.words, describe);
            details.push(entry);
        }
    }

    /// The offset after the span that was added last.
    pub fn end(&self) -> Option<u64> {
        self.entries.last().map(|entry| entry.range().end)
    }

    /// How many groups are open.
    pub(crate) fn depth(&self) -> u16 {
        self.depth
    }

    /// Puts the details in file order, after offsets were followed.
    pub(crate) fn sort_details(&mut self) {
        self.details.iter_mut().for_each(|details| details.sort_by_key(|detail| detail.offset));
    }

    /// Makes the open group at `index` a leaf, and the leaves below it its details.
    pub(crate) fn pack(&mut self, index: usize) {
        self.entries.get_mut(index).into_iter().for_each(|entry| entry.shape = Shape::Leaf);
        self.notes.forget_from(index);
        let inner = self.entries.drain((index + 1).min(self.entries.len())..);
        if let Some(details) = &mut self.details {
            details.extend(inner.filter(|entry| entry.shape != Shape::Group));
        }
    }

    /// Ends a group whose field could not be read, keeping whatever was read below it.
    pub(crate) fn abandon(&mut self, index: usize) {
        self.close(index, self.end().unwrap_or_default());
        if self.entries.len() == index + 1 {
            self.entries.pop();
        }
    }

    #[inline]
    pub(crate) fn checkpoint(&self) -> Checkpoint {
        Checkpoint { spans: self.entries.len(), details: self.details.as_ref().map_or(0, Vec::len) }
    }

    /// Takes back all that was added since `checkpoint`.
    pub(crate) fn rewind(&mut self, checkpoint: Checkpoint) {
        self.depth = self.entries.get(checkpoint.spans).map_or(self.depth, |first| first.depth);
        self.entries.truncate(checkpoint.spans);
        self.details.iter_mut().for_each(|details| details.truncate(checkpoint.details));
        self.notes.forget_from(checkpoint.spans);
        while self.followed.pop_if(|range| range.end > checkpoint.spans).is_some() {}
    }

    /// Gives the index 0 to the field `slot` among the spans `range`, since it has a second value.
    pub(crate) fn number_as_first_item(&mut self, range: Range<usize>, slot: Slot) {
        let depth = self.depth;
        let own = self.entries.get_mut(range).unwrap_or_default().iter_mut();
        own.filter(|it| it.depth == depth && it.name == slot.name && it.shape != Shape::Count)
            .for_each(|entry| entry.index = Some(0));
    }

    /// Gives a role to the leaves of the field `name`, whose spans start at `first`.
    pub(crate) fn set_role(&mut self, first: usize, name: &str, role: Role) {
        let depth = self.depth;
        let own = self.entries.get_mut(first..).unwrap_or_default().iter_mut();
        own.filter(|it| it.depth == depth && it.name == name && it.shape == Shape::Leaf)
            .for_each(|entry| entry.role = role);
    }
}
