//! Records the fields of unpacked data, as those of a file of its own.

use super::session::{is_recording, position, with_recorder};
use crate::spans::{Note, Stream};
use crate::{Edit, FileBytes, MAX_UNPACKED, Spans};

/// The most compressed fields that may stand inside one another.
const MAX_DEPTH: u8 = 8;

/// What the reading of unpacked data takes over from that of the data around it.
#[derive(Default)]
pub(crate) struct Unpacking {
    pub(crate) spans: Spans,
    edits: Vec<Edit>,
}

impl Unpacking {
    /// Starts on the compressed field that is read next.
    pub(crate) fn start() -> Result<Self, String> {
        let (offset, mut inner) = (position(), Self::default());
        if is_recording() {
            with_recorder(|recorder| {
                let outer = &mut recorder.spans;
                if outer.is_detailed() {
                    inner.spans = Spans::detailed();
                }
                inner.spans.notes.unpacked = outer.notes.unpacked;
                inner.spans.notes.stream_depth = outer.notes.stream_depth + 1;
                inner.spans.lookup = outer.lookup.take_if(|it| it.streams.first() == Some(&offset));
                if let Some(lookup) = &mut inner.spans.lookup {
                    lookup.streams.remove(0);
                }
                inner.edits = recorder.file.edits_in_stream(offset);
            });
        }
        if inner.spans.notes.stream_depth > MAX_DEPTH {
            return Err(format!("compressed data is nested deeper than the limit of {MAX_DEPTH}"));
        }
        Ok(inner)
    }

    /// How many more bytes the file may unpack to.
    pub(crate) fn room(&self) -> u64 {
        MAX_UNPACKED.saturating_sub(self.spans.notes.unpacked)
    }

    /// The unpacked `bytes` with any edits, unless they pass the limit.
    pub(crate) fn file_of(&mut self, bytes: Vec<u8>) -> Result<FileBytes, String> {
        self.spans.notes.unpacked += bytes.len() as u64;
        if self.spans.notes.unpacked > MAX_UNPACKED {
            return Err(format!("the file unpacks to more than {} MiB", MAX_UNPACKED >> 20));
        }
        let file = FileBytes::from(bytes);
        Ok(if self.edits.is_empty() { file } else { file.edited(&self.edits) })
    }

    /// Attaches the spans to the leaf of the compressed bytes, which was added last.
    pub(crate) fn finish(mut self, bytes: FileBytes, is_damaged: bool) {
        if !is_recording() {
            return;
        }
        with_recorder(|recorder| {
            let outer = &mut recorder.spans;
            outer.notes.unpacked = self.spans.notes.unpacked;
            if let Some(mut lookup) = self.spans.lookup.take() {
                // No field of the outer data may answer it again.
                lookup.offset = u64::MAX;
                outer.lookup = Some(lookup);
            }
            let stream = Box::new(Stream { bytes, spans: self.spans, is_damaged });
            outer.notes.list.push((outer.len().saturating_sub(1), Note::Stream(stream)));
        });
    }
}
