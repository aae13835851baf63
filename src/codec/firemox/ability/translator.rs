//! From one side of a row to the other.

use smallvec::SmallVec;

use super::bindings::{Bindings, Items};
use super::leaves;
use super::names::{CREATURE, Names};
use super::pattern::{Filling, Pattern, Role};
use super::table::{Direction, Row, Section, rank};
use super::terms::conjunction;
use crate::wire::node::{Term, Terms};

/// A hole, what it has matched, and the translation of that.
type Filled<'v, 't> = (&'static Pattern, &'v [Term<'t>], &'v [Term<'t>]);

#[derive(Clone, Copy)]
pub(super) struct Translator<'a, 't> {
    pub(super) direction: Direction,
    pub(super) names: &'a Names<'t>,
}

impl<'t> Translator<'_, 't> {
    /// What `term` becomes by each row of `section` that fits it.
    pub(super) fn each(
        self,
        section: &Section,
        term: &Term<'t>,
    ) -> impl Iterator<Item = &'t [Term<'t>]> {
        let rows = section.rows_for(self.direction, term).iter();
        rows.filter_map(move |row| self.front(row, std::slice::from_ref(term)))
    }

    /// What the first of `terms` become by `row`.
    #[inline]
    pub(super) fn front(self, row: &'static Row, terms: &[Term<'t>]) -> Option<&'t [Term<'t>]> {
        let mut bindings = Bindings::new(self.names.arena);
        bindings.front(row.sides(self.direction)[0], terms)?;
        self.apply(row, &bindings)
    }

    /// The other side of `row`, if all that its holes have matched has a translation.
    pub(super) fn apply(self, row: &Row, bindings: &Bindings<'_, 't>) -> Option<&'t [Term<'t>]> {
        let mut filled = SmallVec::<[Filled; 6]>::new();
        for &(hole, terms) in &bindings.holes {
            filled.push((hole, terms, self.fill(hole.filling()?, terms)?));
        }
        let patterns = row.sides(self.direction)[1];
        let mut made = self.names.arena.vec(patterns.len());
        patterns.iter().try_for_each(|it| self.make(it, &filled, &mut made))?;
        #[cfg(test)]
        super::applied::note(row);
        Some(made.into_bump_slice())
    }

    fn fill<'v>(self, filling: Filling, terms: &'v [Term<'t>]) -> Option<&'v [Term<'t>]> {
        let arena = self.names.arena;
        let each = |translate: &dyn Fn(&Term<'t>) -> Option<Term<'t>>| {
            let mut made = arena.vec(terms.len());
            terms.iter().try_for_each(|term| translate(term).map(|it| made.push(it)))?;
            Some(made.into_bump_slice())
        };
        match filling {
            Filling::Unchanged | Filling::Entry(_) => Some(terms),
            Filling::Section(index) => self.all(Section::at(index), terms),
            Filling::Name(kind) => each(&|it| self.names.translate(kind, self.direction, it)),
            Filling::Leaf(kind) => each(&|it| leaves::translate(kind, self.direction, it, arena)),
        }
    }

    /// What `term` becomes by the first row of the section `name` that fits it, if that is one term.
    pub(super) fn one(self, name: &str, term: &Term<'t>) -> Option<Term<'t>> {
        match self.each(Section::named(name), term).next()? {
            [only] => Some(*only),
            _ => None,
        }
    }

    /// Translates all of `terms`. A row with several patterns may take them from anywhere.
    fn all(self, section: &Section, terms: &[Term<'t>]) -> Option<&'t [Term<'t>]> {
        let (mut left, mut made) = (Items::from_iter(terms.iter().rev()), self.names.arena.vec(0));
        while let Some(first) = left.pop() {
            let said = section.rows_for(self.direction, first).iter().find_map(|&row| match row
                .sides(self.direction)[0]
            {
                [] | [_] => self.front(row, std::slice::from_ref(first)),
                patterns if patterns.iter().any(|pattern| pattern.has_word_of(first)) => {
                    let mut bindings = Bindings::new(self.names.arena);
                    let mut items = Items::from_iter(left.iter().copied().chain([first]).rev());
                    patterns.iter().try_for_each(|it| bindings.take(it, &mut items))?;
                    if items.first().is_some_and(|it| std::ptr::eq(*it, first)) {
                        return None;
                    }
                    let made = self.apply(row, &bindings)?;
                    left = items.into_iter().rev().collect();
                    Some(made)
                }
                _ => None,
            })?;
            if left.is_empty() && made.is_empty() {
                return Some(said);
            }
            made.extend_from_slice_copy(said);
        }
        Some(made.into_bump_slice())
    }

    /// Appends what `pattern` stands for.
    #[inline]
    fn make(self, pattern: &Pattern, filled: &[Filled<'_, 't>], out: &mut Terms<'t>) -> Option<()> {
        match pattern.is_literal {
            true => out.push(**pattern),
            false => self.make_with_holes(pattern, filled, out)?,
        }
        Some(())
    }

    fn make_with_holes(
        self,
        pattern: &Pattern,
        filled: &[Filled<'_, 't>],
        out: &mut Terms<'t>,
    ) -> Option<()> {
        let (arena, start) = (self.names.arena, out.len());
        let find = |hole: &Term| filled.iter().find(|(known, ..)| known.has_word_of(hole));
        let inner = &pattern.inner;
        let takes_any = matches!(pattern.role, Role::List | Role::And | Role::Words);
        let mut parts = arena.vec(inner.len());
        for part in inner {
            let before = parts.len();
            self.make(part, filled, &mut parts)?;
            if !takes_any && parts.len() != before + 1 {
                return None;
            }
        }
        if parts.iter().any(Term::is_absent) {
            parts.retain(|part| !part.is_absent());
        }
        match pattern.role {
            Role::Hole(filling) | Role::Splice(filling) => match (find(pattern), filling) {
                (Some((.., terms)), _) if parts.is_empty() => out.extend_from_slice_copy(terms),
                (Some((.., terms)), _) => {
                    out.extend(terms.iter().map(|it| arena.extended(*it, &parts)))
                }
                // A hole that the other side lacks only stands for spellings.
                (None, Filling::Section(index)) => {
                    let usual = Section::at(index).all.first()?.sides(self.direction)[1];
                    usual.iter().try_for_each(|it| self.make(it, &[], out))?;
                }
                (None, Filling::Name(kind) | Filling::Leaf(kind)) => {
                    out.push(self.names.implied(kind)?)
                }
                (None, _) => return None,
            },
            Role::And => out.push(conjunction(&parts, arena)),
            role => {
                if role == Role::Words && pattern.inner.iter().any(Pattern::is_splice) {
                    order_words(&mut parts);
                } else if self.direction == Direction::Read && pattern.part(0).is("CHANGE...") {
                    parts.sort_by_key(rank);
                }
                out.push(Term::new(pattern.form, pattern.word, parts.into_bump_slice()));
            }
        }
        out[start..].iter_mut().for_each(|term| term.field = pattern.field);
        Some(())
    }
}

/// Puts the words of a filter in their printed order, each once, and with a noun.
fn order_words(words: &mut Terms) {
    let is_noun = |it: &Term| {
        matches!(
            it.word,
            "type"
                | "subtype"
                | "outlaw"
                | "token"
                | "permanent"
                | "spell"
                | "card"
                | "player"
                | "opponent"
        )
    };
    if !words.iter().any(|word| word.any(&is_noun)) {
        let is_in_combat =
            words.iter().any(|it| it.any(&|it| it.is("attacking") || it.is("blocking")));
        words.push(if is_in_combat { CREATURE } else { Term::word("permanent") });
    }
    words.sort_by_key(rank);
    words.dedup();
}
