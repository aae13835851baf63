//! One side of a row of the table: a term with holes.

use std::ops::Deref;

use super::holes::{Class, NAME_KINDS};
use super::terms::is_caption;
use crate::wire::node::{Form, Term};

/// A term of the table, with what matching it needs worked out once.
pub(super) struct Pattern {
    term: Term<'static>,
    pub(super) role: Role,
    /// The parts of its term.
    pub(super) inner: Vec<Pattern>,
    /// Whether it is made as it stands.
    pub(super) is_literal: bool,
    /// Whether it is written and not matched.
    pub(super) is_caption: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// A word, a text, or a field that is left out.
    Leaf,
    /// Any one term.
    Hole(Filling),
    /// Any number of terms.
    Splice(Filling),
    List,
    Call,
    /// Tests in any order, of which there may be just one, or none.
    And,
    /// The words of a filter, in any order.
    Words,
}

/// What translates the terms that a hole has matched.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Filling {
    Unchanged,
    /// An entry of the target list, which is unchanged too.
    Entry(Class),
    /// The section of the table at this index.
    Section(usize),
    Name(&'static str),
    Leaf(&'static str),
}

impl Pattern {
    /// The table lasts as long as the program, so its words are never freed.
    pub(super) fn new(term: &Term, sections: &[String]) -> Self {
        let inner = Vec::from_iter(term.parts.iter().map(|part| Self::new(part, sections)));
        let [word, field] = [term.word, term.field].map(|text| &*text.to_owned().leak());
        let parts = Vec::from_iter(inner.iter().map(|part| part.term)).leak();
        let is_hole = word.bytes().take_while(u8::is_ascii_uppercase).count() > 1;
        let role = match (term.form, word) {
            (Form::Text, _) => Role::Leaf,
            _ if is_hole && word.ends_with("...") => Role::Splice(Filling::of(word, sections)),
            _ if is_hole => Role::Hole(Filling::of(word, sections)),
            (Form::List, _) => Role::List,
            (Form::Call, "and") => Role::And,
            (Form::Call, "words") => Role::Words,
            (Form::Call, _) => Role::Call,
            _ => Role::Leaf,
        };
        let is_literal = matches!(role, Role::Leaf | Role::List | Role::Call | Role::Words)
            && inner.iter().all(|part| part.is_literal && !part.is_absent());
        let term = Term::new(term.form, word, parts).named(field);
        Self { term, role, inner, is_literal, is_caption: is_caption(&term) }
    }

    pub(super) fn is_splice(&self) -> bool {
        matches!(self.role, Role::Splice(_))
    }

    /// How what it has matched is translated, if it is a hole or a splice.
    pub(super) fn filling(&self) -> Option<Filling> {
        match self.role {
            Role::Hole(filling) | Role::Splice(filling) => Some(filling),
            _ => None,
        }
    }
}

impl Deref for Pattern {
    type Target = Term<'static>;

    fn deref(&self) -> &Term<'static> {
        &self.term
    }
}

impl Filling {
    fn of(hole: &'static str, sections: &[String]) -> Self {
        let kind = kind_of(hole);
        match (Class::named(kind), sections.iter().position(|name| name == kind)) {
            (Some(class), _) => Self::Entry(class),
            (_, Some(index)) => Self::Section(index),
            _ if kind == "ANY" => Self::Unchanged,
            _ if NAME_KINDS.contains(&kind) => Self::Name(kind),
            _ => Self::Leaf(kind),
        }
    }
}

/// The section or the kind of leaf that a hole stands for: `AMOUNT` for `AMOUNT2`.
pub(super) fn kind_of(hole: &str) -> &str {
    hole.trim_end_matches(|last: char| last == '.' || last.is_ascii_digit())
}
