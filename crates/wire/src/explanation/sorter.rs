//! Puts spans into parts, in file order.
//!
//! Spans are recorded in the order of the declaration, which offsets make differ from that of the
//! file. Here the leaves are sorted, each under its groups, and what lies between them is named.

use std::cmp::Reverse;
use std::ops::Range;

use crate::{Part, PartKind, Role, Slot, Span, Spans, Value};

/// The parts of `file`. In a damaged one, bytes without a leaf are unread, and otherwise a gap.
pub(super) fn parts(file: &[u8], recorded: &Spans, is_damaged: bool) -> Vec<Part> {
    Sorter::new(file, recorded, is_damaged).into_parts()
}

/// The one part of unpacked data. Its spans stand below the `path` of the compressed field.
pub(super) fn stream(bytes: &[u8], recorded: &Spans, is_damaged: bool, path: &[Slot]) -> Part {
    let mut part = Part::detailed();
    part.begin(PartKind::Stream, 0);
    for &slot in path {
        slot.extend_path(&mut part.heading.name);
        part.spans.open(slot, 0);
    }
    let sorter = Sorter { parts: vec![part], ..Sorter::new(bytes, recorded, is_damaged) };
    let mut part = sorter.into_parts().pop().unwrap_or_default();
    (0..path.len()).rev().for_each(|group| part.spans.close(group, bytes.len() as u64));
    part
}

struct Sorter<'a> {
    file: &'a [u8],
    recorded: &'a Spans,
    is_damaged: bool,
    /// For each recorded span, its group. The root has none.
    parents: Vec<Option<usize>>,
    /// For each recorded span, how deep the last offset on its path stands, if there is one.
    followed_at: Vec<Option<usize>>,
    parts: Vec<Part>,
    /// The groups that are open in the last part: the index of each as recorded, and there.
    open: Vec<(usize, usize)>,
    /// The offset after the last byte that has been given to a part, and the leaf that owns it.
    end: u64,
    last_leaf: usize,
}

impl<'a> Sorter<'a> {
    fn new(file: &'a [u8], recorded: &'a Spans, is_damaged: bool) -> Self {
        let parents = recorded.parents();
        let mut followed_at = vec![None; recorded.len()];
        // An inner offset is finished before the one around it, so it comes first.
        for range in &recorded.followed {
            let depth = recorded.get(range.start).map(|span| span.depth);
            let spans = followed_at.get_mut(range.clone()).unwrap_or_default();
            spans.iter_mut().for_each(|at| *at = at.or(depth));
        }
        let (parts, open) = Default::default();
        Self { file, recorded, is_damaged, parents, followed_at, parts, open, end: 0, last_leaf: 0 }
    }

    fn into_parts(mut self) -> Vec<Part> {
        let leaves = self.recorded.iter().enumerate();
        let mut leaves: Vec<_> = leaves
            .filter(|(_, span)| {
                span.is_leaf()
                    && (span.length > 0 || span.takes_text || span.value == Value::Text(""))
            })
            .collect();
        leaves.sort_by_key(|(_, leaf)| (leaf.offset, leaf.length > 0, Reverse(leaf.length)));
        for (index, leaf) in leaves {
            // An empty string in the middle of another field, or of unread bytes, has no place.
            let follows_gap = leaf.offset > self.end && !self.is_damaged;
            if leaf.length > 0 || leaf.offset == self.end || follows_gap {
                self.add_gap(leaf.offset.min(self.file.len() as u64));
                self.add_leaf(index, &leaf);
            }
        }
        self.add_gap(self.file.len() as u64);
        self.finish_part();
        self.parts
    }

    /// The span at `index` and the groups above it, outermost first, without a root that has no name.
    fn path(&self, index: usize) -> Vec<(usize, Span<'a>)> {
        let indices = std::iter::successors(Some(index), |&index| self.parents[index]);
        let spans = indices.filter_map(|index| Some((index, self.recorded.get(index)?)));
        let mut path: Vec<_> =
            spans.filter(|(at, span)| *at == index || span.slot() != Slot::field("")).collect();
        path.reverse();
        path
    }

    /// Data that offsets lead to is a part for each field of the declaration. The rest is a part
    /// for each record in a list at the top, and one for each run of other fields.
    fn heading(&self, index: usize, path: &[(usize, Span)]) -> (PartKind, String) {
        match (self.followed_at[index], path) {
            (Some(depth), _) => {
                let steps = path.iter().filter(|(_, span)| span.depth <= depth);
                (PartKind::Section, steps.map(|(_, span)| span.name).collect::<Vec<_>>().join("."))
            }
            (None, [(_, Span { name, index: Some(at), symbol, .. }), _, ..]) => {
                let kind = PartKind::Item {
                    noun: if name.is_empty() { "item" } else { name },
                    number: *at as usize,
                };
                (kind, symbol.unwrap_or_default().to_owned())
            }
            (None, _)
                if self.parts.len() <= 1
                    && self.parts.iter().all(|it| it.heading.name == "start") =>
            {
                (PartKind::Section, "start".to_owned())
            }
            (None, _) => {
                (PartKind::Section, path.first().map_or("", |(_, span)| span.name).to_owned())
            }
        }
    }

    fn add_leaf(&mut self, index: usize, leaf: &Span) {
        let (path, start) = (self.path(index), self.end);
        let (kind, name) = self.heading(index, &path);
        let has_own_bytes = leaf.range().end > start;
        if has_own_bytes
            || self.parts.is_empty()
            || (leaf.length == 0 && self.followed_at[index].is_none())
        {
            self.enter_part(kind, &name);
        }
        let groups = &path[..path.len() - 1];
        let kept =
            self.open.iter().zip(groups).take_while(|(open, group)| open.0 == group.0).count();
        self.close_groups(kept);
        let owner = (leaf.offset < start).then(|| {
            let mut owner = String::new();
            self.path(self.last_leaf).iter().for_each(|(_, span)| span.extend_path(&mut owner));
            owner
        });
        let Some(Part { spans, .. }) = self.parts.last_mut() else { return };
        self.open.extend(
            groups[kept..].iter().map(|(index, group)| (*index, spans.open(group.slot(), start))),
        );
        match owner {
            None => {
                spans.leaf(leaf.slot(), leaf.range(), |label| label.copy(leaf));
                for detail in self.recorded.details(index) {
                    spans.detail(detail.slot(), detail.range(), |label| label.copy(&detail));
                }
            }
            Some(owner) => {
                let Range { start: from, end: to } = leaf.range();
                spans.leaf(leaf.slot(), start..start, |label| {
                    label.role(Role::Shared);
                    label.say(format_args!("shares {from:#x}..{:#x} with {owner}", to.min(start)));
                });
                if has_own_bytes {
                    spans.leaf(leaf.slot(), start..to, |label| {
                        label.role(leaf.role);
                        label.say("the rest of it");
                    });
                }
            }
        }
        if has_own_bytes {
            (self.end, self.last_leaf) = (leaf.range().end, index);
        }
    }

    /// Accounts for any bytes before `next` that no leaf owns.
    fn add_gap(&mut self, next: u64) {
        if self.end >= next {
            return;
        }
        self.close_groups(0);
        if self.is_damaged && !self.is_stream() {
            self.enter_part(PartKind::Unread, "unread");
        } else {
            if self.parts.is_empty() {
                self.enter_part(PartKind::Section, "start");
            }
            let (name, role) =
                if self.is_damaged { ("unread", Role::Damage) } else { ("gap", Role::Gap) };
            if let Some(part) = self.parts.last_mut() {
                part.spans.leaf(Slot::field(name), self.end..next, |label| label.role(role));
            }
        }
        self.end = next;
    }

    fn is_stream(&self) -> bool {
        self.parts.last().is_some_and(|part| part.heading.kind == PartKind::Stream)
    }

    fn enter_part(&mut self, kind: PartKind, name: &str) {
        let is_other = |part: &Part| part.heading.kind != kind || part.heading.name != name;
        if !self.is_stream() && self.parts.last().is_none_or(is_other) {
            self.finish_part();
            let mut part = Part::detailed();
            part.begin(kind, self.end);
            part.heading.name.push_str(name);
            self.parts.push(part);
        }
    }

    fn finish_part(&mut self) {
        self.close_groups(0);
        if let Some(part) = self.parts.last_mut() {
            part.finish(
                self.file
                    .get(part.heading.range.start as usize..self.end as usize)
                    .unwrap_or_default(),
            );
        }
    }

    fn close_groups(&mut self, kept: usize) {
        let Some(part) = self.parts.last_mut() else { return };
        for (recorded, index) in self.open.drain(kept..).rev() {
            let symbol = self.recorded.get(recorded).and_then(|group| group.symbol);
            part.spans.close(index, self.end);
            part.spans.describe(index, |label| label.symbol().push_str(symbol.unwrap_or_default()));
        }
    }
}
