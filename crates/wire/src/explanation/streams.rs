//! Makes a part of the unpacked data of each compressed field.

use super::{indices, sorter};
use crate::spans::Note;
use crate::{Part, Slot, Spans};

/// The streams that `recorded` leads to, each before those inside it.
pub(super) fn parts(recorded: &mut Spans) -> Vec<Part> {
    let mut parts = Vec::new();
    add_parts(recorded, &[], &[], &mut parts);
    parts
}

/// `above` is the path to `recorded`, and `outer` the offset of each compressed field on it.
fn add_parts(recorded: &mut Spans, above: &[Slot], outer: &[u64], parts: &mut Vec<Part>) {
    let notes = std::mem::take(&mut recorded.notes.list);
    let parents = if notes.is_empty() { Vec::new() } else { recorded.parents() };
    for (leaf, note) in notes {
        let (Note::Stream(mut stream), Some(span)) = (note, recorded.get(leaf)) else { continue };
        let steps = std::iter::successors(Some(leaf), |&index| parents[index]);
        let mut path: Vec<Slot> = steps.filter_map(|at| Some(recorded.get(at)?.slot())).collect();
        path.retain(|&slot| slot != Slot::field(""));
        path.reverse();
        let (path, offsets) = ([above, &path].concat(), [outer, &[span.offset]].concat());
        stream.spans.sort_details();
        indices::resolve(&mut stream.spans);
        let mut part = sorter::stream(&stream.bytes, &stream.spans, stream.is_damaged, &path);
        part.unpacked_from.clone_from(&offsets);
        parts.push(part);
        add_parts(&mut stream.spans, &path, &offsets, parts);
    }
}
