//! One declaration for each phrase of the ability language: how it reads, prints and is stored.

use std::any::Any;

use super::scan::{Expectations, Parsed};
use super::sentence::Sentence;
use crate::card::{Colors, Keyword, Mana, Subtype, Supertype};

/// A piece of an ability: a whole action, or one of its operands.
pub(crate) trait AbilityPart: Any + Sized {
    /// Reads the term from the front of `text`. `expected` learns what else could have stood there.
    fn parse<'a>(text: &'a str, expected: &Expectations) -> Parsed<'a, Self>;

    /// Says the term in words that [`parse`](Self::parse) reads back.
    fn print(&self, out: &mut Sentence);

    /// Says the term on its own, outside any sentence.
    fn label(&self, out: &mut Sentence) {
        self.print(out);
    }

    /// Shows `visit` the term, and then each term inside it.
    fn visit(&mut self, visit: &mut dyn FnMut(&mut dyn Any)) {
        visit(self);
    }

    /// Hands the term to a file format, value by value.
    fn store(&self, sink: &mut impl Sink);

    /// Asks a file format for the values that [`store`](Self::store) gave it.
    ///
    /// `None` means that no term is stored as those values.
    fn load<'t>(source: &mut impl Source<'t>) -> Option<Self>;
}

/// A choice between named templates, each with its operands.
pub(crate) trait Phrase: Sized {
    /// The table that gives each name a code.
    const TABLE: NameSet;

    /// The name of every template.
    #[cfg(test)]
    const NAMES: &[&str];

    /// The name of this phrase's template.
    fn name(&self) -> &'static str;

    /// Shows `visitor` the operands, in the order in which they are said and stored.
    fn operands(&self, visitor: &mut impl Visitor);

    /// Loads the operands of the template called `name`.
    fn load_operands<'t>(name: &str, source: &mut impl Source<'t>) -> Option<Self>;
}

/// The sets of names that a file format must give codes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NameSet {
    Event,
    Action,
    Subject,
    Condition,
    Amount,
    TypeWord,
    CardType,
    Zone,
    Whose,
    Step,
    Duration,
    Counter,
    Fact,
    Detail,
    KeywordAction,
    Modes,
    Moment,
    Timing,
    TokenKind,
    KeywordAbility,
}

/// Something that is shown the operands of a [`Phrase`].
pub(crate) trait Visitor {
    fn operand<T: AbilityPart>(&mut self, name: &'static str, value: &T);
}

/// The writing half of a file format. It keeps its own record of what it could not store.
pub(crate) trait Sink: Visitor {
    fn name(&mut self, table: NameSet, name: &str);
    fn count(&mut self, count: usize);
    fn number(&mut self, number: i16);
    fn colors(&mut self, colors: Colors);
    fn mana(&mut self, mana: Mana);
    fn keyword(&mut self, keyword: &Keyword);
    fn subtype(&mut self, subtype: &Subtype);
    fn supertype(&mut self, supertype: Supertype);
}

/// The reading half of a file format, whose tables live for `'t`.
pub(crate) trait Source<'t> {
    fn operand<T: AbilityPart>(&mut self) -> Option<T>;
    fn name(&mut self, table: NameSet) -> Option<&'t str>;
    fn count(&mut self) -> Option<usize>;
    fn number(&mut self) -> Option<i16>;
    fn colors(&mut self) -> Option<Colors>;
    fn mana(&mut self) -> Option<Mana>;
    fn keyword(&mut self) -> Option<Keyword>;
    fn subtype(&mut self) -> Option<Subtype>;
    fn supertype(&mut self) -> Option<Supertype>;
}

/// Declares an enum whose variants are templates: words, with operands between them.
///
/// ```text
/// phrases! {
///     enum Instruction in Action as "an action" {
///         Destroy("destroy") = "destroy" <what: Subject>;
///         Draw("draw") = <who: Actor> "draw(s)" <cards: Tally> "card(s)";
///     }
/// }
/// ```
///
/// `in` names the code table, `as` is what an error calls the enum, and the string in parentheses
/// is the variant's name in the table. Of the templates that match, the longest wins. In the words:
///
/// - `"a" | "b"` are synonyms, of which the first is printed;
/// - `(s)` agrees with the operand before it, and `a(n)` with the word after it;
/// - `~` joins a word to its neighbour without a space.
macro_rules! phrases {
    ($(
        $(#[$attribute:meta])*
        enum $enum:ident in $table:ident as $what:literal {$(
            $(#[$variant_attribute:meta])*
            $variant:ident($name:literal) =
                $($lead:literal)|* $(<$field:ident: $ty:ty> $($words:literal)|*)*;
        )+}
    )+) => {$(
        $(#[$attribute])*
        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $enum {$(
            #[doc = concat!("`", $name, "`.")]
            $(#[$variant_attribute])*
            $variant { $(#[doc = concat!("The operand `", stringify!($field), "`.")] $field: $ty),* },
        )+}

        const _: () = {
            use $crate::card::ability::phrase::{Phrase, Sink, Source, NameSet, AbilityPart, Visitor};
            use $crate::card::ability::scan::{self, Initials, Parsed, Expectations};
            use $crate::card::ability::sentence::{Sentence, Template};

            impl AbilityPart for $enum {
                fn parse<'a>(text: &'a str, expected: &Expectations) -> Parsed<'a, Self> {
                    let parse = || scan::longest_by_initial(text, expected, $what, &[$((const { Initials::of(&[$($lead),*]) }, |text, expected| {
                        let (text, ()) = scan::words(text, expected, &[$($lead),*])?;
                        $(
                            let (text, $field) = <$ty>::parse(text, expected)?;
                            let (text, ()) = scan::words(text, expected, &[$($words),*])?;
                        )*
                        Ok((text, Self::$variant { $($field),* }))
                    })),+]);
                    // Dozens of templates begin with a subject, at the same place.
                    match Self::TABLE {
                        NameSet::Subject => expected.memoized(text, $what, parse),
                        _ => parse(),
                    }
                }

                fn print(&self, out: &mut Sentence) {
                    match self {$(
                        Self::$variant { $($field),* } => {
                            out.template(const { Template::first(&[$($lead),*]) });
                            $(
                                $field.print(out);
                                out.template(const { Template::first(&[$($words),*]) });
                            )*
                        }
                    )+}
                }

                fn label(&self, out: &mut Sentence) {
                    self.print(out);
                    if out.is_empty() {
                        out.word(self.name());
                    }
                }

                fn visit(&mut self, visit: &mut dyn FnMut(&mut dyn std::any::Any)) {
                    visit(self);
                    match self {
                        $(Self::$variant { $($field),* } => { $($field.visit(visit);)* })+
                    }
                }

                fn store(&self, sink: &mut impl Sink) {
                    sink.name(Self::TABLE, self.name());
                    self.operands(sink);
                }

                fn load<'t>(source: &mut impl Source<'t>) -> Option<Self> {
                    Self::load_operands(source.name(Self::TABLE)?, source)
                }
            }

            impl Phrase for $enum {
                const TABLE: NameSet = NameSet::$table;
                #[cfg(test)]
                const NAMES: &[&str] = &[$($name),+];

                fn name(&self) -> &'static str {
                    match self {
                        $(Self::$variant { .. } => $name,)+
                    }
                }

                fn operands(&self, _visitor: &mut impl Visitor) {
                    match self {$(
                        Self::$variant { $($field),* } => {
                            $(_visitor.operand(stringify!($field), $field);)*
                        }
                    )+}
                }

                fn load_operands<'t>(name: &str, _source: &mut impl Source<'t>) -> Option<Self> {
                    match name {
                        $($name => Some(Self::$variant { $($field: _source.operand()?),* }),)+
                        _ => None,
                    }
                }
            }
        };
    )+};
}

/// The methods of [`AbilityPart`] for a wrapper that only words its `$inner` term another way.
macro_rules! stored_as {
    ($inner:ty) => {
        fn visit(&mut self, visit: &mut dyn FnMut(&mut dyn Any)) {
            self.0.visit(visit);
        }

        fn store(&self, sink: &mut impl Sink) {
            self.0.store(sink);
        }

        fn load<'t>(source: &mut impl Source<'t>) -> Option<Self> {
            <$inner>::load(source).map(Self)
        }
    };
}

pub(super) use {phrases, stored_as};
