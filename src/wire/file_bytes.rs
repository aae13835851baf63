//! A file in memory that decoded strings borrow from.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::{Deref, Range};
use std::sync::Arc;

use bytes::Bytes;

/// The bytes of a whole file. A string that is read from them shares them, and is not copied.
#[derive(Clone, Debug, Default)]
pub(crate) struct FileBytes {
    pub(super) bytes: Arc<Bytes>,
    /// Strings to take in place of those at these offsets. Writing what was read then edits the file.
    pub(crate) new_texts: Vec<(u64, String)>,
}

impl From<Vec<u8>> for FileBytes {
    fn from(bytes: Vec<u8>) -> Self {
        Self { bytes: Arc::new(bytes.into()), new_texts: Vec::new() }
    }
}

impl Deref for FileBytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.bytes
    }
}

impl FileBytes {
    /// These of its bytes, unless the file is too large to say where they are.
    #[inline]
    pub(super) fn share(&self, range: Range<usize>) -> Option<SharedSlice> {
        let (before, after) =
            (range.start.try_into().ok()?, self.len().checked_sub(range.end)?.try_into().ok()?);
        Some(SharedSlice { whole: Some(Arc::clone(&self.bytes)), margins: [before, after] })
    }
}

/// Some bytes of a buffer that others share. Most nodes hold two strings, so its size, which is half
/// that of [`Bytes`], decides how quickly trees are made and freed.
#[derive(Clone, Default)]
pub(super) struct SharedSlice {
    /// `None` if it is empty.
    whole: Option<Arc<Bytes>>,
    /// How many bytes of the whole stand before it, and after it.
    margins: [u32; 2],
}

impl From<Vec<u8>> for SharedSlice {
    fn from(bytes: Vec<u8>) -> Self {
        Self { whole: (!bytes.is_empty()).then(|| Arc::new(bytes.into())), margins: [0; 2] }
    }
}

impl Deref for SharedSlice {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        let [before, after] = self.margins.map(|margin| margin as usize);
        self.whole.as_ref().map_or(&[], |whole| &whole[before..whole.len() - after])
    }
}

impl fmt::Debug for SharedSlice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "b\"{}\"", self.escape_ascii())
    }
}

impl PartialEq for SharedSlice {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl Eq for SharedSlice {}

impl PartialOrd for SharedSlice {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for SharedSlice {
    fn cmp(&self, other: &Self) -> Ordering {
        (**self).cmp(other)
    }
}

impl Hash for SharedSlice {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (**self).hash(state);
    }
}
