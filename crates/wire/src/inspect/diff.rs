//! Two files of one format, compared through their trees of spans.

use std::collections::{HashMap, HashSet, VecDeque};
use std::fmt;

use super::fields::{EXCERPT, hex_excerpt};
use crate::{Atlas, Heading, Part, Role, Shape, Span, Value};

/// One field that differs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FieldDifference {
    /// Its path. Within a numbered item, that starts below the item.
    pub path: String,
    /// What the first file has.
    pub left: Side,
    /// What the second file has.
    pub right: Side,
}

/// What one input has in a field.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Side {
    /// `None` if it lacks the field.
    pub value: Option<FieldValue>,
    /// The field's offset in the file, when two binary files of one format are compared.
    pub offset: Option<u64>,
}

/// The value of a field. It may hold control characters.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(untagged))]
#[non_exhaustive]
pub enum FieldValue {
    /// A string, a symbol, or bytes in hex.
    Text(String),
    /// A number that no table names.
    Number(i64),
    /// Several words.
    List(Vec<String>),
}

impl fmt::Display for FieldValue {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Text(text) => f.write_str(text),
            Self::Number(number) => number.fmt(f),
            Self::List(items) => f.write_str(&items.join(", ")),
        }
    }
}

/// What to make of fields that hold file offsets, such as those of an index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Offsets {
    /// Every part is where it was, so a changed offset is a difference of its own.
    Count,
    /// Parts have moved, and the offsets only follow them.
    Follow,
}

/// Each part that differs between two files, with its fields that do. Parts are paired by name.
pub fn diff(left: &dyn Atlas, right: &dyn Atlas) -> Vec<(Heading, Vec<FieldDifference>)> {
    let key = |heading: &Heading| (heading.section().into_owned(), heading.name.clone());
    let mut unpaired: HashMap<_, VecDeque<_>> = HashMap::new();
    for (index, heading) in right.every_heading().enumerate() {
        unpaired.entry(key(heading)).or_default().push_back(index);
    }
    let partner = |(index, heading)| {
        [Some(index), unpaired.get_mut(&key(heading)).and_then(VecDeque::pop_front)]
    };
    let mut pairs: Vec<_> = left.every_heading().enumerate().map(partner).collect();
    let mut added: Vec<_> =
        unpaired.into_values().flatten().map(|index| [None, Some(index)]).collect();
    added.sort_unstable();
    pairs.append(&mut added);
    let offsets =
        if left.headings() == right.headings() { Offsets::Count } else { Offsets::Follow };
    let compare = |indices: [Option<usize>; 2]| {
        let parts = [(left, indices[0]), (right, indices[1])].map(|(file, index)| {
            let mut part = Part::default().for_leaves();
            index.into_iter().for_each(|index| file.explain(index, &mut part));
            part
        });
        let found = diff_parts(parts.each_ref(), offsets);
        (!found.is_empty())
            .then(|| (parts[usize::from(indices[0].is_none())].heading.clone(), found))
    };
    pairs.into_iter().filter_map(compare).collect()
}

/// The smallest spans that differ between two parts.
///
/// Within a group, a field that only one side has and that is zero is no difference.
pub fn diff_parts(parts: [&Part; 2], offsets: Offsets) -> Vec<FieldDifference> {
    let mut comparison = Comparison { offsets, found: Vec::new(), has_passed_over: false };
    let rows = parts.map(|part| {
        let mut top = Node::row(part, 0, 0);
        if top.first().is_some_and(|root| !root.span.is_leaf())
            && part.heading.kind.numbered().is_some()
        {
            let root = top.remove(0);
            top.splice(0..0, root.children());
        }
        top
    });
    comparison.rows(rows, "");
    if comparison.found.is_empty()
        && !comparison.has_passed_over
        && parts[0].bytes != parts[1].bytes
    {
        comparison.raw(
            "bytes",
            parts.map(|part| &*part.bytes),
            parts.map(|part| part.heading.range.start),
        );
    }
    comparison.found
}

/// A span within its part.
#[derive(Clone, Copy)]
struct Node<'a> {
    part: &'a Part,
    index: usize,
    span: Span<'a>,
}

impl<'a> Node<'a> {
    /// The spans at `depth` from `start` on, up to the first that stands higher.
    fn row(part: &'a Part, start: usize, depth: usize) -> Vec<Self> {
        let nodes =
            (start..).map_while(|index| Some(Self { part, index, span: part.spans.get(index)? }));
        let below = nodes.take_while(|node| node.span.depth >= depth);
        below.filter(|node| node.span.depth == depth).collect()
    }

    fn children(&self) -> Vec<Self> {
        Self::row(self.part, self.index + 1, self.span.depth + 1)
    }

    fn bytes(&self) -> &'a [u8] {
        self.part.bytes_of(&self.span)
    }

    /// A bit field has a value that the bytes of its leaf do not settle.
    fn is_same(&self, other: &Self) -> bool {
        let is_bit_field = |it: &Self| matches!(it.span.value, Value::Number(_) | Value::Bool(_));
        self.bytes() == other.bytes()
            && (!is_bit_field(self) || self.span.value == other.span.value)
    }

    /// Whether it is a bit field whose bytes hold the next one too.
    fn holds_bits_of_next(&self) -> bool {
        let is_bits = |it: &Span| matches!(it.value, Value::Number(_) | Value::Bool(_));
        let next = self.part.spans.get(self.index + 1);
        is_bits(&self.span)
            && next.is_some_and(|it| is_bits(&it) && it.length == 0 && it.role != Role::Computed)
    }

    fn tag(&self) -> Option<Span<'a>> {
        self.part.spans.get(self.index + 1).filter(|_| self.part.spans.is_tagged(self.index))
    }

    fn tag_bytes(&self) -> Option<&'a [u8]> {
        self.tag().map(|tag| self.part.bytes_of(&tag))
    }

    /// What an item is known by on the other side: the name that starts it, or else its bytes.
    fn key(&self) -> &'a [u8] {
        let first = self.part.spans.get(self.index + 1).filter(|it| it.depth > self.span.depth);
        first
            .filter(|it| it.role == Role::Name && it.length > 1)
            .map_or(self.bytes(), |name| self.part.bytes_of(&name))
    }

    /// Whether it is an offset, or an entry of an index: a name and an offset.
    fn is_offset(&self) -> bool {
        let roles = || self.children().into_iter().map(|child| child.span.role);
        self.span.role == Role::Offset
            || (self.span.index.is_some() && roles().eq([Role::Name, Role::Offset]))
    }

    /// Whether only its fields can say what it is.
    fn is_wordless_group(&self) -> bool {
        !self.span.is_leaf() && self.span.symbol.is_none() && self.tag().is_none()
    }

    /// Its symbol and its number, for two numbers that have one name.
    fn numbered_symbol(&self) -> Option<FieldValue> {
        let Value::Number(number) = self.span.value else { return None };
        Some(FieldValue::Text(format!("{} ({number})", self.span.symbol?)))
    }

    fn value(&self) -> FieldValue {
        let spans = &self.part.spans;
        let field = spans.get(self.index + 2).filter(|_| spans.has_one_field(self.index));
        let field = field.map(|span| Self { index: self.index + 2, span, ..*self }.value());
        match (self.span.symbol.or_else(|| self.tag()?.symbol), field, self.span.value) {
            (_, Some(field), _) if spans.is_constant(self.index) => field,
            (Some(kind), Some(field), _) => FieldValue::Text(format!("{kind} {field}")),
            (Some(symbol), ..) => FieldValue::Text(symbol.to_owned()),
            (None, _, Value::Number(number)) => i64::try_from(number)
                .map_or_else(|_| FieldValue::Text(number.to_string()), FieldValue::Number),
            (None, _, other @ (Value::Float(_) | Value::Bool(_) | Value::Missing)) => {
                FieldValue::Text(other.to_string())
            }
            (None, _, Value::Text(text)) => FieldValue::Text(text.to_owned()),
            (None, _, Value::Bytes) => FieldValue::Text(hex_excerpt(self.bytes())),
        }
    }
}

struct Comparison {
    offsets: Offsets,
    found: Vec<FieldDifference>,
    /// Whether bytes that differ were found to be no difference.
    has_passed_over: bool,
}

impl Comparison {
    /// Compares the spans of each name. The items of a list share one, and so does its count.
    fn rows(&mut self, mut rows: [Vec<Node>; 2], path: &str) {
        let mut seen = HashSet::new();
        let names = rows.iter().flatten().map(|node| node.span.name);
        for name in names.filter(|&name| seen.insert(name)).collect::<Vec<_>>() {
            let [left, right] = rows.each_mut().map(|row| {
                let named = row.extract_if(.., |node| node.span.name == name);
                named.partition::<Vec<_>, _>(|node| node.span.shape == Shape::Count)
            });
            // A count only repeats that items were added or removed.
            if left.1.len() == right.1.len() && left.0.len() == right.0.len() {
                self.lists([left.0, right.0], path);
            }
            self.lists([left.1, right.1], path);
        }
    }

    /// Pairs the items in order. One that the other side lacks is set aside, so that it does not shift the rest.
    fn lists(&mut self, mut lists: [Vec<Node>; 2], path: &str) {
        if self.offsets == Offsets::Follow {
            for list in &mut lists {
                self.has_passed_over |= list.extract_if(.., |node| node.is_offset()).count() > 0;
            }
        }
        let [left, right] = lists.each_ref().map(Vec::as_slice);
        let tail =
            left.iter().rev().zip(right.iter().rev()).take_while(|(a, b)| a.is_same(b)).count();
        let mut rests = [left, right].map(|list| &list[..list.len() - tail]);
        let last_at = rests.map(|rest| {
            rest.iter().map(Node::key).zip((0..rest.len()).rev()).collect::<HashMap<_, _>>()
        });
        while rests.iter().any(|rest| !rest.is_empty()) {
            let mut pair = rests.map(<[_]>::first);
            let comes_later = |side: usize| {
                let from_end = pair[side].and_then(|node| last_at[1 - side].get(node.key()));
                from_end.is_some_and(|&from_end| from_end < rests[1 - side].len())
            };
            // An item without a name may just have changed, so it waits only for a longer list.
            let may_wait = |side: usize| {
                rests[side].len() < rests[1 - side].len()
                    || pair[side].is_some_and(|it| it.key() != it.bytes())
            };
            if let Some(side) =
                (0..2).find(|&side| comes_later(side) && !comes_later(1 - side) && may_wait(side))
            {
                pair[side] = None;
            }
            self.nodes(pair, path);
            rests = [0, 1].map(|side| &rests[side][usize::from(pair[side].is_some())..]);
        }
    }

    fn nodes(&mut self, nodes: [Option<&Node>; 2], parent: &str) {
        let Some(first) = nodes[0].or(nodes[1]) else { return };
        let mut path = parent.to_owned();
        first.span.extend_path(&mut path);
        let values = || nodes.map(|node| node.map(Node::value));
        let offsets = nodes.map(|node| node.map(|node| node.span.offset));
        match nodes {
            [Some(left), Some(right)] if left.is_same(right) => return,
            [Some(left), Some(right)]
                if left.holds_bits_of_next() && left.span.value == right.span.value =>
            {
                return;
            }
            [Some(left), Some(right)] => {
                if !left.span.is_leaf()
                    && !right.span.is_leaf()
                    && left.tag_bytes() == right.tag_bytes()
                {
                    return self.rows([left.children(), right.children()], &path);
                }
                if let [Some(left), Some(right)] = [left, right].map(Node::numbered_symbol)
                    && values()[0] == values()[1]
                    && left != right
                {
                    return self.push(path, [left, right].map(Some), offsets);
                }
                let is_raw =
                    |node: &Node| node.span.symbol.is_none() && node.span.value == Value::Bytes;
                if left.value() == right.value()
                    || (left.span.is_leaf() && is_raw(left) && is_raw(right))
                {
                    return self.raw(
                        &path,
                        [left.bytes(), right.bytes()],
                        [left.span.offset, right.span.offset],
                    );
                }
            }
            _ if first.span.depth > 1 && first.part.spans.after_zero(first.index).is_some() => {
                return self.has_passed_over = true;
            }
            _ if first.is_wordless_group() && first.span.length > 0 => {
                return self
                    .rows(nodes.map(|node| node.map(Node::children).unwrap_or_default()), &path);
            }
            _ => {}
        }
        self.push(path, values(), offsets);
    }

    /// Shows bytes that have no words to tell them apart. Long ones start at the first that differs.
    fn raw(&mut self, path: &str, bytes: [&[u8]; 2], starts: [u64; 2]) {
        let same = bytes[0].iter().zip(bytes[1]).take_while(|(left, right)| left == right).count();
        let skipped = if same < EXCERPT { 0 } else { same };
        let values = bytes.map(|it| Some(FieldValue::Text(hex_excerpt(&it[skipped..]))));
        self.push(path.to_owned(), values, starts.map(|start| Some(start + skipped as u64)));
    }

    fn push(
        &mut self,
        path: String,
        [left, right]: [Option<FieldValue>; 2],
        offsets: [Option<u64>; 2],
    ) {
        let [left, right] =
            [(left, offsets[0]), (right, offsets[1])].map(|(value, offset)| Side { value, offset });
        self.found.push(FieldDifference { path, left, right });
    }
}
