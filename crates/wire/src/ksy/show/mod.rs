//! Gives a [`Tree`] to the views. The spans of a part are made only when it is shown.

mod arrange;
mod edit;
mod label;
mod outline;

use std::sync::Arc;

use smallvec::SmallVec;

use self::arrange::Placed;
use self::label::{describe_group, describe_leaf, groups_from, path_of, slot_of};
use self::outline::Outline;
use super::model::Model;
use super::tree::{Cause, FILE, Failure, Form, NodeId, ROOT, Slice, Tree, Value};
use crate::{Atlas, DecodeError, Edit, EditError, Heading, Part, PartKind, Role, Slot, Spans};

/// A file as a [`Layout`](super::Layout) reads it, for the views of [`inspect`](crate::inspect).
///
/// A damaged file is explained as far as it could be read.
#[derive(Debug)]
pub struct Reading {
    model: Arc<Model>,
    tree: Tree,
    leaves: Vec<Placed>,
    file: Outline,
    streams: Outline,
    /// In file order, each with the index of its part.
    faults: Vec<(usize, DecodeError)>,
}

impl Reading {
    pub(super) fn new(model: Arc<Model>, tree: Tree) -> Self {
        let leaves = arrange::arrange(&tree, &model);
        let file = Outline::of_file(&leaves, &tree, &model);
        let streams = Outline::of_streams(&leaves, &tree, &model);
        let mut reading = Self { model, tree, leaves, file, streams, faults: Vec::new() };
        reading.faults = reading.find_faults();
        reading
    }

    /// The damage in file order: what ended the reading, and each instance whose bytes are not
    /// what the layout says. An instance whose expression has no value is only marked.
    pub fn faults(&self) -> impl ExactSizeIterator<Item = &DecodeError> {
        self.faults.iter().map(|(_, fault)| fault)
    }

    /// The bytes of the file.
    pub fn bytes(&self) -> &[u8] {
        &self.tree.buffers[FILE as usize]
    }

    /// Whether the `seq` of the root was read to its end.
    pub fn is_complete(&self) -> bool {
        self.tree.fatal.is_none()
    }

    fn find_faults(&self) -> Vec<(usize, DecodeError)> {
        let failures = (0..).zip(&self.tree.failures);
        let reported = failures
            .filter(|(index, it)| it.cause == Cause::Data || self.tree.fatal == Some(*index));
        let mut faults: Vec<DecodeError> = reported.map(|(_, it)| self.error_of(it)).collect();
        faults.sort_by(|one, other| (one.offset, &one.path).cmp(&(other.offset, &other.path)));
        faults.dedup();
        let headings = &self.file.headings;
        let part_at =
            |offset| headings.partition_point(|it| it.range.end <= offset).min(headings.len() - 1);
        faults.into_iter().map(|fault| (part_at(fault.offset), fault)).collect()
    }

    /// A fault in processed data has the file offset of the bytes that were processed.
    fn error_of(&self, failure: &Failure) -> DecodeError {
        let fault = failure.fault.clone();
        let Some(site) = failure.site else {
            return DecodeError { offset: 0, path: String::new(), fault };
        };
        let mut at = site.at;
        // The leaf of the raw bytes comes right before the group that was read from them.
        for group in groups_from(site.parent, &self.tree) {
            let before = self.tree.node(group - 1);
            if matches!(before.value, Value::Bytes(it) if before.form == Form::Raw && it.buffer == at.buffer)
            {
                at = before.bytes;
            }
        }
        let path = path_of(site.parent, site.field, site.index, &self.tree, &self.model);
        DecodeError { offset: at.start.into(), path, fault }
    }

    fn fill(&self, outline: &Outline, index: usize, part: &mut Part) {
        let Some((heading, (buffer, leaves))) =
            outline.headings.get(index).zip(outline.contents.get(index))
        else {
            return part.begin(PartKind::Section, 0);
        };
        let whole = Slice {
            buffer: *buffer,
            start: heading.range.start as u32,
            end: heading.range.end as u32,
        };
        part.begin(heading.kind, heading.range.start);
        part.heading.name.push_str(&heading.name);
        if heading.kind != PartKind::Unread {
            self.add_spans(&self.leaves[leaves.clone()], whole, &mut part.spans);
        }
        part.finish(self.tree.bytes(whole));
    }

    fn add_spans(&self, leaves: &[Placed], whole: Slice, spans: &mut Spans) {
        let (tree, model) = (&self.tree, &*self.model);
        let mut walk = Walk { tree, spans, open: SmallVec::new(), end: whole.start };
        for &Placed { node, owned } in leaves {
            let node = tree.node(node);
            if walk.end < owned.start || walk.innermost() != node.parent {
                let groups: SmallVec<[NodeId; 16]> = groups_from(node.parent, tree).collect();
                let pairs = walk.open.iter().zip(groups.iter().rev());
                let kept = pairs.take_while(|(open, group)| open.0 == **group).count();
                walk.advance(Slice { start: walk.end, end: owned.start, ..whole }, kept);
                for &id in groups.iter().rev().skip(kept) {
                    let index = walk.spans.open(slot_of(tree.node(id), model), walk.end.into());
                    walk.spans
                        .describe(index, |label| describe_group(tree.node(id), tree, model, label));
                    walk.open.push((id, index));
                }
            }
            let range = owned.start.into()..owned.end.into();
            walk.spans.leaf(slot_of(node, model), range, |label| {
                describe_leaf(node, owned, tree, model, label)
            });
            walk.end = owned.end;
        }
        walk.advance(Slice { start: walk.end, ..whole }, 0);
    }
}

/// The groups that are open while the spans of a part are added.
struct Walk<'a> {
    tree: &'a Tree,
    spans: &'a mut Spans,
    /// Each with the index of its span.
    open: SmallVec<[(NodeId, usize); 16]>,
    /// The offset after the last leaf.
    end: u32,
}

impl Walk<'_> {
    fn innermost(&self) -> NodeId {
        self.open.last().map_or(ROOT, |(group, _)| *group)
    }

    /// Closes all groups but the first `kept`. Each takes the start of `gap` that its size covers.
    fn advance(&mut self, gap: Slice, kept: usize) {
        while let Some(&(group, index)) = self.open.last().filter(|_| self.open.len() > kept) {
            let own = self.tree.node(group).bytes;
            if own.buffer == gap.buffer && own.start <= self.end {
                self.add_gap(own.end.min(gap.end));
            }
            self.spans.close(index, self.end.into());
            self.open.pop();
        }
        self.add_gap(gap.end);
    }

    fn add_gap(&mut self, end: u32) {
        if self.end < end {
            self.spans
                .leaf(Slot::field("gap"), self.end.into()..end.into(), |it| it.role(Role::Gap));
            self.end = end;
        }
    }
}

impl Atlas for Reading {
    fn headings(&self) -> &[Heading] {
        &self.file.headings
    }

    fn explain(&self, index: usize, part: &mut Part) {
        if let Some(stream) = index.checked_sub(self.file.headings.len()) {
            return self.fill(&self.streams, stream, part);
        }
        self.fill(&self.file, index, part);
        let first = self.faults.partition_point(|(at, _)| *at < index);
        part.damage =
            self.faults.get(first).filter(|(at, _)| *at == index).map(|(_, it)| it.clone());
    }

    fn stream_headings(&self) -> &[Heading] {
        &self.streams.headings
    }

    fn edit_for(&self, part: usize, path: &str, value: &str) -> Option<Result<Edit, String>> {
        let (tree, model) = (&self.tree, &*self.model);
        let Some((_, leaves)) = self.file.contents.get(part) else {
            return Some(Err(
                "a layout cannot pack again what its `process` has unpacked".to_owned()
            ));
        };
        let mut nodes = self.leaves[leaves.clone()].iter().map(|it| tree.node(it.node));
        let node = nodes.find(|node| {
            matches!(node.form, Form::Plain | Form::Bits(_) | Form::Computed | Form::Invalid)
                && path_of(node.parent, node.field(), node.index(), tree, model) == path
        })?;
        Some(
            edit::new_bytes(node, value, tree, model)
                .map(|it| Edit::Bytes(node.bytes.start.into(), it)),
        )
    }

    fn edited(&self, edits: &[Edit]) -> Result<Vec<u8>, EditError> {
        let (old, mut file) = (self.bytes(), self.bytes().to_vec());
        for edit in edits {
            let refused = || EditError::Refused("a field must keep its size".to_owned());
            let Edit::Bytes(offset, new) = edit else { return Err(refused()) };
            let range = *offset as usize..(*offset as usize).saturating_add(new.len());
            let places = file.get_mut(range.clone()).ok_or_else(refused)?;
            // Only the bits that differ are written, since bit fields share their bytes.
            for ((place, old), new) in places.iter_mut().zip(&old[range]).zip(new) {
                *place = *place & !(old ^ new) | new & (old ^ new);
            }
        }
        Ok(file)
    }
}
