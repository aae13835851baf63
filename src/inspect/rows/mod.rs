//! The spans of a part as the rows that every view shows.

mod simple;

use std::ops::Range;

use smallvec::SmallVec;

pub(super) use self::simple::{SimpleRow, Words};
use crate::text::{counted, is_plain_ascii, printable};
use crate::wire::{Part, Role, Shape, Slot, Span, Spans, Value};

/// One line of a field tree: a leaf, a group, or a group together with the tag that starts it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Row<'a> {
    /// How far it is indented, from 0.
    pub level: usize,
    /// The span that gives the row its value.
    pub span: Span<'a>,
    /// The index of that span in its part. A detail has that of its leaf.
    pub index: usize,
    /// The file offsets that the row and the rows below it cover.
    pub extent: Range<u64>,
    name: &'static str,
    position: Position,
    form: Form<'a>,
}

#[derive(Clone, Copy, Debug)]
enum Position {
    Field,
    /// An item of a list whose count has a row, so that its name would only be repeated.
    Counted(u32),
    Item(u32),
}

/// What a row stands for.
#[derive(Clone, Copy, Debug)]
enum Form<'a> {
    Span,
    Detail,
    /// A group, with its only field or its name. The kind is empty if it has none, or is a constant.
    Node {
        kind: &'a str,
    },
    /// Fields that are all zero, up to this one.
    Zeros {
        last: &'static str,
    },
    /// A few fields whose bytes are zero, each with its meaning.
    Defaults(&'a Spans),
}

impl<'a> Row<'a> {
    /// The field's name, or `└` for an item of the list above. `scratch` is used if it must be put together.
    pub fn label<'s>(&self, scratch: &'s mut String) -> &'s str {
        self.fixed_label().unwrap_or_else(|| self.step(scratch))
    }

    /// Its label, unless that has an index.
    fn fixed_label(&self) -> Option<&'static str> {
        match self.position {
            Position::Field if self.is_run_of_zeros() => Some("all 0"),
            Position::Field => Some(self.name),
            Position::Counted(_) => Some("└"),
            Position::Item(_) => None,
        }
    }

    /// The field's name, with its index if it is an item: its step of a path.
    pub(super) fn step<'s>(&self, scratch: &'s mut String) -> &'s str {
        match self.position {
            Position::Field => self.name,
            Position::Counted(index) | Position::Item(index) => indexed(scratch, self.name, index),
        }
    }

    /// Whether the label is `└`.
    #[inline]
    pub fn is_counted_item(&self) -> bool {
        matches!(self.position, Position::Counted(_))
    }

    /// Whether it is a field inside the packed leaf above it.
    pub fn is_detail(&self) -> bool {
        matches!(self.form, Form::Detail)
    }

    pub(super) fn is_run_of_zeros(&self) -> bool {
        matches!(self.form, Form::Zeros { .. })
    }

    /// The role that gives it its colour. A group has none.
    pub(super) fn role(&self) -> Option<Role> {
        match self.form {
            Form::Node { kind } if !kind.is_empty() => Some(Role::Kind),
            _ => self.span.is_leaf().then_some(self.span.role),
        }
    }

    /// The file offsets of the bytes that stand on this row, and on no group above it.
    pub fn own(&self) -> Range<u64> {
        let start = self.extent.start;
        match self.form {
            Form::Span if self.span.is_leaf() => self.span.range(),
            Form::Span => start..start,
            Form::Node { .. } => start..self.span.range().end,
            _ => self.extent.clone(),
        }
    }

    /// What the field says, in a form that is safe to print. `scratch` is used if it must be put together.
    pub fn value<'s>(&self, scratch: &'s mut String) -> &'s str
    where
        'a: 's,
    {
        let (Span { role, symbol, value, length, .. }, out) = (self.span, scratch);
        let mut digits = itoa::Buffer::new();
        out.clear();
        match self.form {
            Form::Zeros { last } => return joined(out, [self.name, " to ", last]),
            Form::Defaults(spans) => {
                let mut leaf = Some(self.index);
                while let Some((at, span)) = leaf.and_then(|at| Some((at, spans.get(at)?))) {
                    joined(out, [&printable(span.symbol.unwrap_or("\"\""))]);
                    let next = spans.get(at + 1).filter(|it| it.offset < self.extent.end);
                    leaf = next.and_then(|next| {
                        joined(out, [", ", next.name, " "]);
                        spans.default_at(at + 1)
                    });
                }
                return out;
            }
            Form::Node { kind } if !kind.is_empty() => _ = joined(out, [kind, " "]),
            _ => {}
        }
        match (symbol, value) {
            (Some(symbol), _) => joined(out, [&printable(symbol)]),
            (None, Value::Text(text)) => joined(out, ["\"", &printable(text), "\""]),
            (None, Value::Number(number)) if role == Role::Unknown => {
                joined(out, [digits.format(number), " (no name)"])
            }
            (None, Value::Number(number)) => joined(out, [digits.format(number)]),
            _ if !self.span.is_leaf() && self.is_counted_item() => self.step(out),
            _ if !self.span.is_leaf() => "",
            _ if role == Role::Spare => "unused",
            _ if role == Role::Damage => "not explained",
            _ if role == Role::Gap => "owned by no field; kept",
            _ if role == Role::Unknown => "no known meaning; kept",
            _ => joined(out, [&counted(length, "byte")]),
        }
    }
}

fn indexed<'s>(scratch: &'s mut String, name: &str, index: u32) -> &'s str {
    scratch.clear();
    joined(scratch, [name, "[", itoa::Buffer::new().format(index), "]"])
}

fn joined<'s, const N: usize>(out: &'s mut String, pieces: [&str; N]) -> &'s str {
    pieces.into_iter().for_each(|piece| out.push_str(piece));
    out
}

/// The rows of a part, in file order.
#[derive(Debug)]
pub struct Rows<'a> {
    spans: &'a Spans,
    next: usize,
    /// How many groups at the top have no row, since the part's heading stands for them.
    hidden: usize,
    /// For each depth, the name of the last count that stood there.
    counts: SmallVec<[&'static str; 8]>,
    /// Whether no symbol of the part needs escaping, which is quicker to ask once.
    is_plain: bool,
    folds_nodes: bool,
    is_dense: bool,
    /// The level of the last leaf and how many of its details have had a row, if details have rows.
    details: Option<(usize, usize)>,
}

impl<'a> Rows<'a> {
    /// The rows of `part`.
    pub fn new(part: &'a Part) -> Self {
        let spans = &part.spans;
        let has_one_root = spans.get(0).is_some_and(|root| {
            let explained = part.unread().map_or(part.heading.range.end, |(offset, _)| offset);
            !root.is_leaf() && root.range().end == explained
        });
        let hidden = usize::from(has_one_root);
        Self {
            spans,
            next: hidden,
            hidden,
            counts: SmallVec::from_buf([""; 8]),
            is_plain: is_plain_ascii(&spans.stored().1.symbols),
            folds_nodes: false,
            is_dense: false,
            details: None,
        }
    }

    /// Puts on one row: a node and its only field; a group and the name that starts it; and
    /// within a group, each run of fields that are zero.
    #[must_use]
    pub fn dense(self) -> Self {
        Self { is_dense: true, ..self.with_short_nodes() }
    }

    pub(super) fn with_short_nodes(self) -> Self {
        Self { folds_nodes: true, ..self }
    }

    /// Follows each packed leaf of a [detailed](Part::detailed) part with the fields inside it.
    #[must_use]
    pub fn with_details(self) -> Self {
        Self { details: Some((0, usize::MAX)), ..self }
    }

    /// The next row that is no detail.
    fn next_of_spans(&mut self) -> Option<Row<'a>> {
        let (at, first) = (self.next, self.spans.get(self.next)?);
        let (level, name) = (first.depth.saturating_sub(self.hidden), first.name);
        let (position, mut extent) =
            (self.position(first.slot(), first.shape, first.depth), first.range());
        let (mut index, mut form) = (at, Form::Span);
        // A node that says what it means has a row for that, and another for its kind.
        if !first.is_leaf()
            && first.symbol.is_none()
            && let Some((kind, after)) = self.node_row()
        {
            index = after - 1;
            if self.spans.get(index).is_some_and(|last| last.shape != Shape::Tag) {
                form = Form::Node { kind };
            }
        }
        let span = self.spans.get(index)?;
        self.next = index + 1;
        if self.is_dense
            && level > 0
            && span.role != Role::Spare
            && matches!(span.value, Value::Number(0) | Value::Text(""))
            && let Some(run) = self.pass_zeros(at, first.depth)
        {
            (form, extent.end) = run;
        }
        Some(Row { level, span, index, extent, name, position, form })
    }

    /// If the next span is a group that shares its row with its tag or a field: the kind that
    /// stands before that field, and the index of the span after the row.
    #[inline(never)]
    fn node_row(&self) -> Option<(&'a str, usize)> {
        let (at, spans) = (self.next, self.spans);
        let (entries, words) = spans.stored();
        let is_tagged = spans.is_tagged(at);
        let kind = || {
            entries
                .get(at + 1)
                .filter(|_| is_tagged)
                .and_then(|tag| words.symbols.get(tag.words.clone()))
        };
        if self.folds_nodes && spans.has_one_field(at) {
            return Some((if spans.is_constant(at) { "" } else { kind()? }, at + 3));
        }
        match spans.name_of(at).filter(|_| self.is_dense) {
            Some(name) => Some((kind().unwrap_or_default(), name + 1)),
            None => is_tagged.then_some(("", at + 2)),
        }
    }

    /// Moves past the zeros that follow the span `first`, if it is one. Gives the form and end of their row.
    #[inline(never)]
    fn pass_zeros(&mut self, first: usize, depth: usize) -> Option<(Form<'a>, u64)> {
        const MOST_DEFAULTS: usize = 3;

        let spans = self.spans;
        let is_plain = spans.after_zero(first).is_some();
        let after = |at| {
            if is_plain { spans.after_zero(at) } else { spans.default_at(at).map(|leaf| leaf + 1) }
        };
        after(first)?;
        let (mut found, mut count) = (None, 1);
        while let Some(next) = after(self.next).filter(|_| is_plain || count < MOST_DEFAULTS)
            && let Some(zero) = spans.get(self.next).filter(|zero| zero.depth == depth)
        {
            let form =
                if is_plain { Form::Zeros { last: zero.name } } else { Form::Defaults(spans) };
            (found, self.next, count) = (Some((form, zero.range().end)), next, count + 1);
        }
        found
    }

    #[inline(always)]
    fn position(&mut self, Slot { name, index }: Slot, shape: Shape, depth: usize) -> Position {
        if shape == Shape::Count {
            if self.counts.len() <= depth {
                self.counts.resize(depth + 8, "");
            }
            self.counts[depth] = name;
        }
        let is_counted = |&counted: &&str| std::ptr::eq(counted, name) || counted == name;
        match index {
            None => Position::Field,
            Some(index)
                if shape != Shape::Count && self.counts.get(depth).is_some_and(is_counted) =>
            {
                Position::Counted(index)
            }
            Some(index) => Position::Item(index),
        }
    }

    fn next_detail(&mut self) -> Option<Row<'a>> {
        let ((level, shown), index) = (self.details.as_mut()?, self.next.checked_sub(1)?);
        let span = self.spans.details(index).nth(*shown)?;
        *shown += 1;
        let (position, extent) = (span.index.map_or(Position::Field, Position::Item), span.range());
        Some(Row {
            level: *level + 1,
            span,
            index,
            extent,
            name: span.name,
            position,
            form: Form::Detail,
        })
    }
}

impl<'a> Iterator for Rows<'a> {
    type Item = Row<'a>;

    fn next(&mut self) -> Option<Row<'a>> {
        self.next_detail().or_else(|| {
            let row = self.next_of_spans()?;
            self.details = self.details.map(|_| (row.level, 0));
            Some(row)
        })
    }
}
