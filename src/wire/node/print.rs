//! From values to terms.

use std::collections::HashMap;

use super::{Argument, Family, Fields, Form, Layout, Term, Tree, Visitor};

/// The most fields that are still clear without their names.
const MOST_UNNAMED: usize = 2;

/// Turns values into terms.
pub(crate) struct Printer<'a, E> {
    pub(crate) env: &'a E,
    /// `None` if every text stands in its tree.
    footnotes: Option<HashMap<String, u32>>,
    skipped: &'static [&'static str],
}

impl<'a, E> Printer<'a, E> {
    pub(crate) fn new(env: &'a E) -> Self {
        Self { env, footnotes: Some(HashMap::new()), skipped: &[] }
    }

    /// Leaves out every field that has one of these names.
    pub(crate) fn without(self, skipped: &'static [&'static str]) -> Self {
        Self { skipped, ..self }
    }

    pub(crate) fn with_footnotes(self, has_footnotes: bool) -> Self {
        Self { footnotes: has_footnotes.then(HashMap::new), ..self }
    }

    /// Keeps `text` out of the tree if it may, and gives the term that stands for it.
    pub(crate) fn footnote(&mut self, text: String) -> Term {
        let Some(footnotes) = &mut self.footnotes else { return Form::Text(text).into() };
        let next = u32::try_from(footnotes.len() + 1).unwrap_or(u32::MAX);
        Term::number(*footnotes.entry(text).or_insert(next))
    }

    /// The footnotes so far, in the order of their numbers.
    pub(crate) fn into_footnotes(self) -> Vec<(u32, String)> {
        let mut notes: Vec<_> =
            self.footnotes.into_iter().flatten().map(|(text, at)| (at, text)).collect();
        notes.sort_unstable_by_key(|&(number, _)| number);
        notes
    }

    pub(crate) fn row<T: Fields<E>>(&mut self, row: &T) -> Term {
        let mut call = Call::new(self);
        let env = call.printer.env;
        row.visit(&mut call, env);
        Form::Call("".into(), by_position(call.arguments, Layout::of(T::NAMES))).into()
    }

    /// The fields of a node, each by name.
    pub(crate) fn fields<K: Family<E>>(&mut self, node: &K, args: K::Args) -> Vec<Argument> {
        let mut call = Call::new(self);
        let env = call.printer.env;
        node.visit(&mut call, env, args);
        call.arguments
    }

    pub(super) fn node<K: Family<E>>(&mut self, node: &K, args: K::Args) -> Term {
        let kind = node.kind();
        if kind.layout.names().next().is_none() {
            return Term::word(kind.name());
        }
        let mut arguments = self.fields(node, args);
        if !K::NAMES_ALL_FIELDS {
            arguments = by_position(arguments, kind.layout);
        }
        (K::SHORTHAND.abridge)(Form::Call(kind.name().into(), arguments).into())
    }
}

/// Drops the names that a reader can do without, and puts those arguments first and shared ones last.
fn by_position(mut arguments: Vec<Argument>, layout: Layout) -> Vec<Argument> {
    let is = Argument::is_named;
    let is_own = |argument: &&Argument| layout.own.iter().any(|field| is(argument, field));
    if layout.own.len() <= MOST_UNNAMED || arguments.iter().filter(is_own).count() == 1 {
        for field in layout.own {
            let Some(argument) = arguments.iter_mut().find(|argument| is(argument, field)) else {
                break;
            };
            argument.name = None;
        }
    }
    arguments.sort_by_key(|argument| (argument.name.is_some(), !is_own(&argument)));
    arguments
}

/// Gathers the fields that differ from their usual values.
struct Call<'a, 'env, E> {
    printer: &'a mut Printer<'env, E>,
    arguments: Vec<Argument>,
}

impl<'a, 'env, E> Call<'a, 'env, E> {
    fn new(printer: &'a mut Printer<'env, E>) -> Self {
        Self { printer, arguments: Vec::new() }
    }
}

impl<E> Visitor<E> for Call<'_, '_, E> {
    fn field<T: Tree<E>>(&mut self, name: &'static str, value: &T, args: T::Args) {
        if !self.printer.skipped.contains(&name)
            && T::usual(self.printer.env, args).as_ref() != Some(value)
        {
            self.arguments.push(Argument::named(name, value.print(self.printer, args)));
        }
    }
}
