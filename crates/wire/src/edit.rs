//! Changes to the leaves of a file.

use thiserror::Error;

use super::error::{DecodeError, EncodeError};
use super::slot::Slot;

/// A new value for the leaf at a file offset.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Edit {
    /// Bytes to write over those that are there.
    Bytes(u64, Vec<u8>),
    /// A string of any length. The slot tells an empty field from the next, which has the same offset.
    Text(u64, Slot, String),
    /// An edit of the data that is unpacked from the [`Compressed`](crate::Compressed) field at this offset.
    InStream(u64, Box<Edit>),
}

impl Edit {
    /// The offset of each compressed field that it goes into, and the edit that is made there.
    pub(crate) fn innermost(&self) -> (Vec<u64>, &Self) {
        let (mut streams, mut edit) = (Vec::new(), self);
        while let Self::InStream(offset, inner) = edit {
            streams.push(*offset);
            edit = inner;
        }
        (streams, edit)
    }
}

/// Why a file cannot be edited so.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum EditError {
    /// The edited file would not decode.
    #[error("the file would not read back: {0}")]
    Decode(#[from] DecodeError),
    /// The layout cannot hold a new value.
    #[error("the file cannot hold it: {0}")]
    Encode(#[from] EncodeError),
    /// Anything else.
    #[error("{0}")]
    Refused(String),
}
