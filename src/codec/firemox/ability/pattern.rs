//! Matching one side of a row, and making the other.

use std::borrow::Cow;

use smallvec::SmallVec;

use super::leaves;
use super::names::{Class, Names, creature};
use super::table::{Direction, Row, Section, kind_of, rank, rows, rows_for};
use super::value::{ABSENT, Shape, Value};

/// What each hole of a pattern has matched.
#[derive(Default)]
pub(super) struct Bindings<'v>(SmallVec<[Binding<'v>; 4]>);

type Binding<'v> = (&'static Value, Cow<'v, [Value]>);

impl<'v> Bindings<'v> {
    /// Matches `patterns` against the first of `values`, in order.
    pub(super) fn of_front(patterns: &'static [Value], values: &'v [Value]) -> Option<Self> {
        let values = values.get(..patterns.len()).filter(|values| !values.is_empty())?;
        let may_match = |(pattern, value): (&Value, &Value)| {
            pattern.has_word_of(value) || pattern.shape == Shape::Hole || pattern.is("and")
        };
        // Nearly every row fails here.
        patterns.iter().zip(values).all(may_match).then_some(())?;
        let mut bindings = Self::default();
        bindings.in_order(patterns, values).map(|()| bindings)
    }

    pub(super) fn set(&mut self, hole: &'static Value, values: Cow<'v, [Value]>) -> Option<()> {
        if let Some((_, earlier)) = self.0.iter().find(|(known, _)| known.has_word_of(hole)) {
            return (*earlier == values).then_some(());
        }
        self.0.push((hole, values));
        Some(())
    }

    fn in_order(&mut self, patterns: &'static [Value], values: &'v [Value]) -> Option<()> {
        (patterns.len() == values.len()).then_some(())?;
        patterns.iter().zip(values).try_for_each(|(pattern, value)| self.one(pattern, value))
    }

    fn one(&mut self, pattern: &'static Value, value: &'v Value) -> Option<()> {
        let is_alike = pattern.shape == value.shape && pattern.has_word_of(value);
        match pattern.shape {
            Shape::Word | Shape::Text => is_alike.then_some(()),
            Shape::Hole => self.set(pattern, std::slice::from_ref(value).into()),
            Shape::Absent => (value.shape == Shape::Absent).then_some(()),
            Shape::List if is_alike || value.shape == Shape::Absent => {
                self.list(&pattern.parts, &value.parts)
            }
            Shape::Call if pattern.is("caption") => Some(()),
            Shape::Call if is_alike && is_unordered(pattern) => {
                self.unordered(pattern, &value.parts)
            }
            Shape::Call if pattern.is("and") && value.shape == Shape::Absent => {
                self.unordered(pattern, &[])
            }
            Shape::Call if pattern.is("and") => {
                self.unordered(pattern, std::slice::from_ref(value))
            }
            Shape::Call if is_alike => {
                let explained = self.fields(&pattern.parts, value)?;
                let captions = || value.parts.iter().filter(|part| part.is_caption()).count();
                (explained == value.parts.len() || explained + captions() == value.parts.len())
                    .then_some(())
            }
            _ => is_alike.then_some(()),
        }
    }

    /// Matches `patterns` against those fields of `call`, and gives how many it has.
    fn fields(&mut self, patterns: &'static [Value], call: &'v Value) -> Option<usize> {
        let mut unnamed = call.parts.iter().filter(|part| part.field.is_empty());
        let mut count = 0;
        for pattern in patterns.iter().filter(|pattern| !pattern.is_caption()) {
            let part = match &*pattern.field {
                "" => unnamed.next().unwrap_or(&ABSENT),
                field => call.get(field),
            };
            count += usize::from(part.shape != Shape::Absent);
            self.one(pattern, part)?;
        }
        Some(count)
    }

    fn list(&mut self, patterns: &'static [Value], items: &'v [Value]) -> Option<()> {
        let Some(at) = patterns.iter().position(|it| it.shape == Shape::Splice) else {
            return self.in_order(patterns, items);
        };
        let (front, rest) = items.split_at_checked(at)?;
        let (middle, back) = rest.split_at(rest.len().checked_sub(patterns.len() - at - 1)?);
        self.in_order(&patterns[..at], front)?;
        self.in_order(&patterns[at + 1..], back)?;
        let splice = &patterns[at];
        if splice.parts.is_empty() {
            return self.set(splice, middle.into());
        }
        middle.iter().try_for_each(|item| self.fields(&splice.parts, item).map(drop))?;
        let mut items = middle.to_vec();
        let is_shared = |part: &Value| splice.parts.iter().any(|it| it.field == part.field);
        items.iter_mut().for_each(|item| item.parts.retain(|part| !is_shared(part)));
        self.set(splice, items.into())
    }

    /// The hole among the parts of `pattern` takes the items that the others leave.
    fn unordered(&mut self, pattern: &'static Value, items: &'v [Value]) -> Option<()> {
        let is_hole = |part: &&Value| matches!(part.shape, Shape::Hole | Shape::Splice);
        let mut left = Vec::from_iter(items);
        pattern
            .parts
            .iter()
            .filter(|it| !is_hole(it))
            .try_for_each(|it| self.take(it, &mut left))?;
        let Some(hole) = pattern.parts.iter().find(is_hole) else {
            return left.is_empty().then_some(());
        };
        let rest: Cow<_> = match left[..] {
            [one] => std::slice::from_ref(one).into(),
            _ if hole.shape == Shape::Splice => left.into_iter().cloned().collect(),
            _ => vec![Value::call("and", Vec::from_iter(left.into_iter().cloned()))].into(),
        };
        self.set(hole, rest)
    }

    /// Takes the first of `items` that matches `pattern`.
    fn take(&mut self, pattern: &'static Value, items: &mut Vec<&'v Value>) -> Option<()> {
        let bound = self.0.len();
        let at = items.iter().position(|item| {
            self.0.truncate(bound);
            self.one(pattern, item).is_some()
        })?;
        items.remove(at);
        Some(())
    }
}

/// Whether the order of its parts means nothing: the tests of `and`, or the words of a filter.
fn is_unordered(call: &Value) -> bool {
    call.is("and") || call.is("words")
}

/// The name of a hole, what it has matched, and the translation of that.
type Filled<'a> = (&'a str, &'a [Value], Cow<'a, [Value]>);

#[derive(Clone, Copy)]
pub(super) struct Translator<'a> {
    pub(super) direction: Direction,
    pub(super) names: &'a Names<'a>,
}

impl Translator<'_> {
    /// What `value` becomes by each row of `section` that fits it.
    pub(super) fn each(self, section: &str, value: &Value) -> impl Iterator<Item = Vec<Value>> {
        let is_single = move |row: &&Row| row.sides(self.direction)[0].len() == 1;
        let rows = rows_for(section, self.direction, value).filter(is_single);
        rows.filter_map(move |row| self.front(row, std::slice::from_ref(value)))
    }

    /// What the first of `values` become by `row`.
    pub(super) fn front(self, row: &'static Row, values: &[Value]) -> Option<Vec<Value>> {
        self.apply(row, &Bindings::of_front(row.sides(self.direction)[0], values)?)
    }

    /// The other side of `row`, if all that its holes have matched has a translation.
    pub(super) fn apply(self, row: &Row, bindings: &Bindings) -> Option<Vec<Value>> {
        let mut filled = SmallVec::<[Filled; 4]>::new();
        for (hole, values) in &bindings.0 {
            let translated = match kind_of(hole) {
                kind if kind == "ANY" || Class::named(kind).is_some() => Cow::Borrowed(&**values),
                kind => Cow::Owned(self.all(kind, values)?),
            };
            filled.push((&*hole.word, &**values, translated));
        }
        let mut made = Vec::new();
        row.sides(self.direction)[1].iter().try_for_each(|it| self.make(it, &filled, &mut made))?;
        Some(made)
    }

    /// Translates all of `values`. A row with several patterns may take them from anywhere.
    fn all(self, kind: &str, values: &[Value]) -> Option<Vec<Value>> {
        let Some(section) = Section::named(kind) else {
            let leaf = |value| match kind {
                _ if Names::KINDS.contains(&kind) => {
                    self.names.translate(kind, self.direction, value)
                }
                _ => leaves::translate(kind, self.direction, value),
            };
            return values.iter().map(leaf).collect();
        };
        let (mut left, mut made) = (Vec::from_iter(values.iter().rev()), Vec::new());
        while let Some(first) = left.pop() {
            made.extend(section.rows_for(self.direction, first).iter().find_map(|&row| {
                match row.sides(self.direction)[0] {
                    [] | [_] => self.front(row, std::slice::from_ref(first)),
                    patterns if patterns.iter().any(|pattern| pattern.has_word_of(first)) => {
                        let mut bindings = Bindings::default();
                        let mut items = Vec::from_iter(left.iter().copied().chain([first]).rev());
                        patterns.iter().try_for_each(|it| bindings.take(it, &mut items))?;
                        items.first().is_none_or(|it| !std::ptr::eq(*it, first)).then_some(())?;
                        let made = self.apply(row, &bindings)?;
                        left = items.into_iter().rev().collect();
                        Some(made)
                    }
                    _ => None,
                }
            })?);
        }
        Some(made)
    }

    /// Appends what `pattern` stands for.
    fn make(self, pattern: &Value, filled: &[Filled], out: &mut Vec<Value>) -> Option<()> {
        if matches!(pattern.shape, Shape::Word | Shape::Text) {
            out.push(pattern.clone());
            return Some(());
        }
        let find = |hole: &Value| filled.iter().find(|(name, ..)| hole.word == *name);
        let (start, mut parts) = (out.len(), Vec::with_capacity(pattern.parts.len()));
        for part in pattern.parts.iter().filter(|_| !pattern.is("caption")) {
            let before = parts.len();
            self.make(part, filled, &mut parts)?;
            let takes_any = pattern.shape == Shape::List || is_unordered(pattern);
            (takes_any || parts.len() == before + 1).then_some(())?;
        }
        parts.retain(|part| part.shape != Shape::Absent);
        match pattern.shape {
            Shape::Hole | Shape::Splice => match find(pattern) {
                Some((.., values)) => out.extend(values.iter().cloned().map(|mut value| {
                    value.parts.extend_from_slice(&parts);
                    value
                })),
                None if rows(kind_of(pattern)).is_empty() => {
                    out.push(self.names.implied(kind_of(pattern))?)
                }
                // A hole that the other side lacks only stands for spellings.
                None => {
                    let usual = rows(kind_of(pattern)).first()?.sides(self.direction)[1];
                    usual.iter().try_for_each(|it| self.make(it, &[], out))?;
                }
            },
            _ if pattern.is("caption") => {
                out.push(Value::text(find(pattern.part(0))?.1.first()?.word.clone()))
            }
            _ if pattern.is("and") => out.push(conjunction(parts)),
            shape => {
                if pattern.is("words") && pattern.parts.iter().any(|it| it.shape == Shape::Splice) {
                    order_words(&mut parts);
                } else if shape == Shape::List
                    && self.direction == Direction::Read
                    && pattern.part(0).is("CHANGE...")
                {
                    parts.sort_by_cached_key(rank);
                }
                out.push(Value::new(shape, pattern.word.clone(), parts));
            }
        }
        out[start..].iter_mut().for_each(|value| value.field = pattern.field.clone());
        Some(())
    }
}

fn conjunction(tests: Vec<Value>) -> Value {
    let flat =
        tests.into_iter().flat_map(|test| if test.is("and") { test.parts } else { vec![test] });
    let mut tests: Vec<_> = flat.collect();
    if tests.len() > 1 { Value::call("and", tests) } else { tests.pop().unwrap_or_default() }
}

/// Puts the words of a filter in their printed order, each once, and with a noun.
fn order_words(words: &mut Vec<Value>) {
    let nouns = ["type", "subtype", "token", "permanent", "spell", "card", "player", "opponent"];
    if !words.iter().any(|word| word.any(&|it| nouns.contains(&&*it.word))) {
        let is_in_combat =
            words.iter().any(|it| it.any(&|it| it.is("attacking") || it.is("blocking")));
        words.push(if is_in_combat { creature() } else { Value::word("permanent") });
    }
    words.sort_by_cached_key(rank);
    words.dedup();
}
