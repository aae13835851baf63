//! Matching one side of a row.

use smallvec::SmallVec;

use super::pattern::{Pattern, Role};
use super::terms::is_caption;
use crate::wire::node::{Arena, Form, Term};

/// What each hole of a pattern has matched.
pub(super) struct Bindings<'v, 't> {
    arena: &'t Arena,
    pub(super) holes: SmallVec<[(&'static Pattern, &'v [Term<'t>]); 6]>,
}

/// Terms that are yet to be matched.
pub(super) type Items<'v, 't> = SmallVec<[&'v Term<'t>; 8]>;

impl<'v, 't> Bindings<'v, 't> {
    #[inline]
    pub(super) fn new(arena: &'t Arena) -> Self {
        Self { arena, holes: SmallVec::new() }
    }

    /// Matches `patterns` against the first of `terms`, in order. Forgets what it had matched.
    #[inline]
    pub(super) fn front(
        &mut self,
        patterns: &'static [Pattern],
        terms: &'v [Term<'t>],
    ) -> Option<()> {
        let terms = terms.get(..patterns.len()).filter(|terms| !terms.is_empty())?;
        let may_match = |(pattern, term): (&Pattern, &Term)| {
            matches!(pattern.role, Role::Hole(_) | Role::And) || pattern.has_word_of(term)
        };
        // Nearly every row fails here.
        if !patterns.iter().zip(terms).all(may_match) {
            return None;
        }
        self.holes.clear();
        self.in_order(patterns, terms)
    }

    pub(super) fn set(&mut self, hole: &'static Pattern, terms: &'v [Term<'t>]) -> Option<()> {
        if let Some((_, earlier)) = self.holes.iter().find(|(known, _)| known.has_word_of(hole)) {
            return (*earlier == terms).then_some(());
        }
        self.holes.push((hole, terms));
        Some(())
    }

    fn in_order(&mut self, patterns: &'static [Pattern], terms: &'v [Term<'t>]) -> Option<()> {
        if patterns.len() != terms.len() {
            return None;
        }
        patterns.iter().zip(terms).try_for_each(|(pattern, term)| self.one(pattern, term))
    }

    #[inline(always)]
    fn one(&mut self, pattern: &'static Pattern, term: &'v Term<'t>) -> Option<()> {
        let is_alike = pattern.form == term.form && pattern.has_word_of(term);
        match pattern.role {
            Role::Leaf => is_alike.then_some(()),
            Role::Call if is_alike => self.call(pattern, term),
            Role::Call => None,
            _ => self.other(pattern, term, is_alike),
        }
    }

    fn call(&mut self, pattern: &'static Pattern, call: &'v Term<'t>) -> Option<()> {
        let explained = self.fields(&pattern.inner, call)?;
        let captions = || call.parts.iter().filter(|part| is_caption(part)).count();
        (explained == call.parts.len() || explained + captions() == call.parts.len()).then_some(())
    }

    fn other(
        &mut self,
        pattern: &'static Pattern,
        term: &'v Term<'t>,
        is_alike: bool,
    ) -> Option<()> {
        match pattern.role {
            Role::Hole(_) => self.set(pattern, std::slice::from_ref(term)),
            Role::List if is_alike || term.is_absent() => self.list(&pattern.inner, term.parts),
            Role::And | Role::Words if is_alike => self.unordered(pattern, term.parts),
            Role::And if term.form == Form::Absent => self.unordered(pattern, &[]),
            Role::And => self.unordered(pattern, std::slice::from_ref(term)),
            _ => None,
        }
    }

    /// Matches `patterns` against those fields of `call`, and gives how many it has.
    #[inline]
    fn fields(&mut self, patterns: &'static [Pattern], call: &'v Term<'t>) -> Option<usize> {
        let mut unnamed = call.parts.iter().filter(|part| part.field.is_empty());
        let mut count = 0;
        for pattern in patterns.iter().filter(|pattern| !pattern.is_caption) {
            let part = match pattern.field {
                "" => unnamed.next().unwrap_or(&Term::ABSENT),
                field => call.get(field),
            };
            count += usize::from(!part.is_absent());
            self.one(pattern, part)?;
        }
        Some(count)
    }

    fn list(&mut self, patterns: &'static [Pattern], items: &'v [Term<'t>]) -> Option<()> {
        let Some(at) = patterns.iter().position(Pattern::is_splice) else {
            return self.in_order(patterns, items);
        };
        let (front, rest) = items.split_at_checked(at)?;
        let (middle, back) = rest.split_at(rest.len().checked_sub(patterns.len() - at - 1)?);
        self.in_order(&patterns[..at], front)?;
        self.in_order(&patterns[at + 1..], back)?;
        let (splice, arena) = (&patterns[at], self.arena);
        if splice.inner.is_empty() {
            return self.set(splice, middle);
        }
        middle.iter().try_for_each(|item| self.fields(&splice.inner, item).map(drop))?;
        let is_own = |part: &Term| splice.parts.iter().all(|it| it.field != part.field);
        let own = |item: &Term<'t>| {
            item.with_parts(arena.collect(item.parts.iter().copied().filter(is_own)))
        };
        self.set(splice, arena.collect(middle.iter().map(own)))
    }

    /// The hole among the parts of `pattern` takes the items that the others leave.
    fn unordered(&mut self, pattern: &'static Pattern, items: &'v [Term<'t>]) -> Option<()> {
        let is_hole = |part: &&Pattern| part.filling().is_some();
        let mut left = Items::from_iter(items);
        pattern
            .inner
            .iter()
            .filter(|it| !is_hole(it))
            .try_for_each(|it| self.take(it, &mut left))?;
        let Some(hole) = pattern.inner.iter().find(is_hole) else {
            return left.is_empty().then_some(());
        };
        let all = || self.arena.collect(left.iter().map(|item| **item));
        let rest = match left[..] {
            [one] => std::slice::from_ref(one),
            _ if hole.is_splice() => all(),
            _ => self.arena.terms(&[Term::call("and", all())]),
        };
        self.set(hole, rest)
    }

    /// Takes the first of `items` that matches `pattern`.
    pub(super) fn take(
        &mut self,
        pattern: &'static Pattern,
        items: &mut Items<'v, 't>,
    ) -> Option<()> {
        let bound = self.holes.len();
        let at = items.iter().position(|item| {
            self.holes.truncate(bound);
            self.one(pattern, item).is_some()
        })?;
        items.remove(at);
        Some(())
    }
}
