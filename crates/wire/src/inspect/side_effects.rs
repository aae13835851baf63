//! What an edit does to the fields that were not named, found by comparing the leaves before and after.

use std::collections::{HashMap, VecDeque};
use std::ops::Range;

use super::fields::{each_field, shown_value};
use super::set::{Assignment, SetError};
use crate::{Atlas, Part, PartKind, Role, Shape, Span, Value};

/// A change that follows from an [`Assignment`] to another field.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SideEffect {
    /// The field's whole path.
    pub path: String,
    /// What it held, in a form that is safe to print. `None` if it was absent.
    pub old: Option<String>,
    /// What it holds now. `None` if it is absent.
    pub new: Option<String>,
    /// What the field is for.
    pub role: Role,
}

/// What else differs between the file `before` and the file `after` that `assignments` made of it:
/// lengths, offsets, padding, fields that became present or absent, and values that now have another
/// symbol.
///
/// Any other field that has changed is an error. That happens when a new value alters the layout,
/// so that the bytes after it are read as other fields.
pub fn side_effects(
    before: &dyn Atlas,
    after: &dyn Atlas,
    assignments: &[Assignment],
) -> Result<Vec<SideEffect>, SetError> {
    let [old, mut new] = leaves_of_changed_parts([before, after]);
    for assignment in assignments {
        undo_sorting(assignment, assignments, &old, &mut new);
    }
    let mut effects = Vec::new();
    for [old, new] in paired_by_path(&old, &new) {
        let Some(leaf) = old.or(new) else { continue };
        let shown = [old, new].map(|leaf| leaf.map(|leaf| leaf.shown.clone()));
        let is_assigned = |it: &Assignment| {
            it.path == leaf.path || leaf.range.as_ref().is_some_and(|range| it.covers(range))
        };
        let may_follow = match [old, new] {
            [Some(_), Some(_)] if assignments.iter().any(is_assigned) => continue,
            [Some(old), Some(new)] if old.holds_the_same(new) && old.shown == new.shown => continue,
            [Some(old), Some(new)] => {
                let may_resize = assignments.iter().any(Assignment::may_resize);
                old.holds_the_same(new)
                    || (old.role == new.role
                        && matches!(old.role, Role::Offset | Role::Computed | Role::Shared))
                    || (may_resize && old.is_length() && new.is_length())
                    || (old.is_padding() && new.is_padding())
            }
            _ => !leaf.is_unexplained(),
        };
        let [old, new] = shown;
        let path = leaf.path.clone();
        if !may_follow {
            let [old, new] = [old, new].map(|it| it.unwrap_or_else(|| "nothing".to_owned()));
            return Err(SetError::Disturbs { path, old, new });
        }
        effects.push(SideEffect { path, old, new, role: leaf.role });
    }
    Ok(effects)
}

/// A leaf, or a field inside a packed one, which outlives its part.
struct Leaf {
    path: String,
    /// Its file offsets. `None` in unpacked data.
    range: Option<Range<u64>>,
    role: Role,
    shape: Shape,
    /// Empty for a bit field, since its bytes hold others too.
    bytes: Vec<u8>,
    text: Option<String>,
    /// Its value, with and without its symbol.
    shown: String,
    plain: String,
}

impl Leaf {
    fn new(part: &Part, span: Span, path: &str) -> Self {
        Self {
            path: path.to_owned(),
            range: (part.heading.kind != PartKind::Stream).then(|| span.range()),
            role: span.role,
            shape: span.shape,
            bytes: if span.takes_text { Vec::new() } else { part.bytes_of(&span).to_vec() },
            text: if let Value::Text(text) = span.value { Some(text.to_owned()) } else { None },
            shown: shown_value(part, &span),
            plain: shown_value(part, &Span { symbol: None, ..span }),
        }
    }

    fn holds_the_same(&self, other: &Self) -> bool {
        self.bytes == other.bytes && self.plain == other.plain
    }

    /// The count of a list is no length, since an assignment adds no item.
    fn is_length(&self) -> bool {
        self.role == Role::Count && self.shape != Shape::Count
    }

    fn is_padding(&self) -> bool {
        matches!(self.role, Role::Gap | Role::Spare) && self.is_zero()
    }

    fn is_unexplained(&self) -> bool {
        self.role == Role::Damage || (self.role == Role::Gap && !self.is_zero())
    }

    fn is_zero(&self) -> bool {
        self.bytes.iter().all(|&byte| byte == 0)
    }
}

/// The leaves of both files, without those of the parts that have at most moved.
fn leaves_of_changed_parts(files: [&dyn Atlas; 2]) -> [Vec<Leaf>; 2] {
    let mut parts = [(); 2].map(|()| Part::detailed().for_leaves());
    let mut leaves = [Vec::new(), Vec::new()];
    let counts = files.map(|file| file.every_heading().count());
    for index in 0..counts[0].max(counts[1]) {
        let sides = || (0..2).filter(|&side| index < counts[side]);
        sides().for_each(|side| files[side].explain(index, &mut parts[side]));
        if sides().count() == 2 && reads_alike(&parts[0], &parts[1]) {
            continue;
        }
        for side in sides() {
            each_field(&parts[side], &mut |field| {
                if field.span.is_leaf() {
                    leaves[side].push(Leaf::new(&parts[side], field.span, field.path));
                }
            });
        }
    }
    leaves
}

fn reads_alike(old: &Part, new: &Part) -> bool {
    let [old_spans, new_spans] = [old, new].map(|part| {
        part.spans.iter().map(|it| (it.name, it.index, it.depth, it.length, it.value, it.symbol))
    });
    old.bytes == new.bytes && old_spans.eq(new_spans)
}

/// Each old leaf with the new one of its path, and then the other new ones.
fn paired_by_path<'a>(old: &'a [Leaf], new: &'a [Leaf]) -> Vec<[Option<&'a Leaf>; 2]> {
    // Only gaps share a path.
    let mut unpaired: HashMap<&str, VecDeque<usize>> = HashMap::new();
    for (at, leaf) in new.iter().enumerate() {
        unpaired.entry(&leaf.path).or_default().push_back(at);
    }
    let mut pairs = Vec::new();
    for leaf in old {
        let partner = unpaired.get_mut(leaf.path.as_str()).and_then(VecDeque::pop_front);
        pairs.push([Some(leaf), partner.map(|at| &new[at])]);
    }
    let mut added: Vec<usize> = unpaired.into_values().flatten().collect();
    added.sort_unstable();
    pairs.extend(added.into_iter().map(|at| [None, Some(&new[at])]));
    pairs
}

/// A format may keep a list sorted by a name, as in an index. If `assignment` gave an item of such
/// a list a new name and so moved it, this gives each item of that list its old path again.
fn undo_sorting(assignment: &Assignment, all: &[Assignment], old: &[Leaf], new: &mut [Leaf]) {
    let Some(text) = assignment.text() else { return };
    let Some((list, _)) = assignment.path.rsplit_once('[') else { return };
    let Some((_, key)) = split_item(&assignment.path, list) else { return };
    if new.iter().any(|leaf| leaf.path == assignment.path && leaf.text.as_deref() == Some(text)) {
        return;
    }
    let item_named = |leaf: &Leaf| {
        let (item, field) = split_item(&leaf.path, list)?;
        (field == key).then(|| item.to_owned())
    };
    let mut old_items: HashMap<Option<&str>, VecDeque<String>> = HashMap::new();
    for leaf in old {
        let given = all.iter().find(|it| it.path == leaf.path).and_then(Assignment::text);
        old_items.entry(given.or(leaf.text.as_deref())).or_default().extend(item_named(leaf));
    }
    let mut moves = HashMap::new();
    for leaf in new.iter() {
        if let Some(item) = item_named(leaf)
            && let Some(was) =
                old_items.get_mut(&leaf.text.as_deref()).and_then(VecDeque::pop_front)
        {
            moves.insert(item, was);
        }
    }
    for leaf in new {
        if let Some((item, field)) = split_item(&leaf.path, list)
            && let Some(was) = moves.get(item)
        {
            leaf.path = format!("{list}[{was}]{field}");
        }
    }
}

/// Of the path `LIST[3].name`, the parts `3` and `.name`.
fn split_item<'a>(path: &'a str, list: &str) -> Option<(&'a str, &'a str)> {
    path.strip_prefix(list)?.strip_prefix('[')?.split_once(']')
}
