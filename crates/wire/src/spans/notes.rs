//! What is known of some leaves beyond their own values. An [`Explanation`](crate::Explanation)
//! acts on it once the whole file is read.

use super::Spans;
use crate::FileBytes;

#[derive(Clone, Debug, Default)]
pub(crate) struct Notes {
    /// Each with the index of its leaf, in ascending order.
    pub(crate) list: Vec<(usize, Note)>,
    /// How many bytes of the whole file have been unpacked so far.
    pub(crate) unpacked: u64,
    /// How many compressed fields these spans stand in.
    pub(crate) stream_depth: u8,
}

impl Notes {
    /// Takes back the notes of the span at `index` and of those after it.
    #[inline]
    pub(super) fn forget_from(&mut self, index: usize) {
        while self.list.pop_if(|(leaf, _)| *leaf >= index).is_some() {}
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Note {
    /// The leaf is compressed data.
    Stream(Box<Stream>),
    /// The leaf is the number of an item of this list, whose first item has the number `first`.
    Index { list: &'static str, first: i128 },
}

/// Unpacked data and its fields.
#[derive(Clone, Debug)]
pub(crate) struct Stream {
    pub(crate) bytes: FileBytes,
    pub(crate) spans: Spans,
    pub(crate) is_damaged: bool,
}

impl Spans {
    /// For each span, the index of its group.
    pub(crate) fn parents(&self) -> Vec<Option<usize>> {
        let (mut groups, mut parents) = (Vec::new(), Vec::with_capacity(self.len()));
        for (index, entry) in self.entries.iter().enumerate() {
            groups.truncate(entry.depth.into());
            parents.push(groups.last().copied());
            groups.push(index);
        }
        parents
    }
}
