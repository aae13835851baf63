//! The text form of lists, pairs and optional values.

use super::record::TextFields;
use super::{Choices, Printing, TextForm, expected};
use crate::node::{Arena, Form, ParseError, Term};
use crate::{Conditional, Counted, List, MaybeAt, ToEnd};

forms! {
    [T: TextForm] Vec<T>:
        |items, printing| print_list(items, printing),
        |term| parse_list(term),
        |choices| generate_list(choices);
    [T: TextForm, const N: usize] [T; N]:
        |items, printing| T::print_items(items, printing),
        |term| parse_array(term),
        |choices| generate_array(choices);
    [T: TextForm, C] List<T, C>:
        |items, printing| print_list(items, printing),
        |term| parse_list(term).map(Self::from),
        |choices| generate_list(choices).map(Self::from);
    [T: TextForm] Counted<T>:
        |items, printing| print_list(items, printing),
        |term| parse_list(term).map(Self),
        |choices| generate_list(choices).map(Self);
    [T: TextForm] ToEnd<T>:
        |items, printing| print_list(&items.0, printing),
        |term| parse_list(term).map(Self),
        |choices| generate_list(choices).map(Self);
    [T: TextForm] Option<T>:
        |value, printing| print_option(value.as_ref(), printing),
        |term| parse_option(term),
        |choices| generate_option(choices);
    [T: TextForm] Conditional<T>:
        |value, printing| value.0.print(printing),
        |term| parse_option(term).map(Self),
        |choices| generate_option(choices).map(Self);
    [T: TextForm] MaybeAt<T>:
        |value, printing| value.0.print(printing),
        |term| parse_option(term).map(Self),
        |choices| generate_option(choices).map(Self);
}

pub(super) fn print_list<'t, T: TextForm>(items: &[T], printing: &Printing<'t>) -> Term<'t> {
    if items.is_empty() { Term::ABSENT } else { T::print_items(items, printing) }
}

fn parse_list<T: TextForm>(term: &Term) -> Result<Vec<T>, ParseError> {
    if term.is_absent() { Ok(Vec::new()) } else { T::parse_items(term) }
}

fn parse_array<T: TextForm, const N: usize>(term: &Term) -> Result<[T; N], ParseError> {
    T::parse_items(term)?.try_into().map_err(|_| expected(&format!("{N} items"), term))
}

fn generate_list<T: TextForm>(choices: &mut Choices) -> Option<Vec<T>> {
    let count = choices.length();
    choices.items(count)
}

fn generate_array<T: TextForm, const N: usize>(choices: &mut Choices) -> Option<[T; N]> {
    // Only an array of bytes parses a tag, which is given as bytes.
    let arena = Arena::new();
    let tag = choices
        .tag(N)
        .and_then(|tag| parse_array(&u8::print_items(&tag, &Printing::new(&arena))).ok());
    tag.or_else(|| choices.items(N)?.try_into().ok())
}

fn generate_option<T: TextForm>(choices: &mut Choices) -> Option<Option<T>> {
    if choices.below(2) == 0 { Some(None) } else { T::generate(choices).map(Some) }
}

/// A value that is there but has no text of its own, such as an empty list.
const PRESENT: Term = Term::word("present");

fn print_option<'t, T: TextForm>(value: Option<&T>, printing: &Printing<'t>) -> Term<'t> {
    match value.map(|value| value.print(printing)) {
        Some(term) if term.is_absent() => PRESENT,
        term => term.unwrap_or_default(),
    }
}

fn parse_option<T: TextForm>(term: &Term) -> Result<Option<T>, ParseError> {
    match term.form {
        Form::Absent => Ok(None),
        _ if *term == PRESENT => T::parse(&Term::ABSENT).or_else(|_| T::parse(term)).map(Some),
        _ => T::parse(term).map(Some),
    }
}

impl<A: TextForm, B: TextForm> TextForm for (A, B) {
    fn print<'t>(&self, printing: &Printing<'t>) -> Term<'t> {
        printing.call("", &[self.0.print(printing).named("0"), self.1.print(printing).named("1")])
    }

    fn parse(term: &Term) -> Result<Self, ParseError> {
        let fields = TextFields::new(term, &["0", "1"])?;
        Ok((fields.parse("0", A::parse)?, fields.parse("1", B::parse)?))
    }

    fn generate(choices: &mut Choices) -> Option<Self> {
        Some((A::generate(choices)?, B::generate(choices)?))
    }
}
