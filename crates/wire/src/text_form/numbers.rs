//! The text form of numbers.

use std::num::NonZero;

use super::strings::{parse_text_or_hex, print_hex, print_text};
use super::{Choices, Printing, TextForm, expected};
use crate::inspect::parse_number;
use crate::node::{Form, ParseError, Term};
use crate::{I24, Integer, U24};

fn print_word<'t>(value: impl std::fmt::Debug, printing: &Printing<'t>) -> Term<'t> {
    Term::word(printing.arena.str(&format!("{value:?}")))
}

pub(super) fn parse_integer<N: Integer>(term: &Term) -> Result<N, ParseError> {
    let number = parse_number(term.word).filter(|_| term.form == Form::Word).and_then(N::new);
    number.ok_or_else(|| expected(&format!("a number that fits in {} bits", 8 * N::SIZE), term))
}

macro_rules! integers {
    ($($ty:ty $({ $($item:item)+ })?),+) => {$(
        impl TextForm for $ty {
            fn print<'t>(&self, printing: &Printing<'t>) -> Term<'t> {
                printing.arena.number(Integer::get(*self))
            }

            fn parse(term: &Term) -> Result<Self, ParseError> {
                parse_integer(term)
            }

            fn generate(choices: &mut Choices) -> Option<Self> {
                Some(Self::from_bits(choices.number(<Self as Integer>::SIZE)))
            }

            $($($item)+)?
        }
    )+};
}

integers!(u16, u32, u64, i8, i16, i32, i64, U24, I24, u8 {
    fn print_items<'t>(items: &[u8], printing: &Printing<'t>) -> Term<'t> {
        let is_word = !items.is_empty() && items.iter().all(|byte| matches!(byte, b' '..=b'~'));
        if is_word { print_text(items, printing) } else { print_hex(items, printing) }
    }

    fn parse_items(term: &Term) -> Result<Vec<u8>, ParseError> {
        if term.is_absent() { Ok(Vec::new()) } else { parse_text_or_hex(term) }
    }
});

macro_rules! words {
    ($($ty:ty),+) => {$(
        impl TextForm for $ty {
            fn print<'t>(&self, printing: &Printing<'t>) -> Term<'t> {
                print_word(self, printing)
            }

            fn parse(term: &Term) -> Result<Self, ParseError> {
                term.as_number().ok_or_else(|| expected(concat!("a `", stringify!($ty), "`"), term))
            }

            fn generate(choices: &mut Choices) -> Option<Self> {
                let number = choices.number(0);
                let words = [number.to_string(), "1".to_owned(), (number > 1).to_string()];
                words.iter().find_map(|word| word.parse().ok())
            }
        }
    )+};
}

words!(u128, i128, usize, isize, bool, NonZero<u8>, NonZero<u16>, NonZero<u32>, NonZero<u64>);

/// There are many NaNs, so each is `nan(BITS)`.
macro_rules! floats {
    ($($ty:ty),+) => {$(
        impl TextForm for $ty {
            fn print<'t>(&self, printing: &Printing<'t>) -> Term<'t> {
                if !self.is_nan() {
                    return print_word(self, printing);
                }
                let bits = print_word(format_args!("{:#x}", self.to_bits()), printing);
                printing.arena.call("nan", &[bits])
            }

            fn parse(term: &Term) -> Result<Self, ParseError> {
                match term.parts {
                    [bits] if term.is("nan") => parse_integer(bits).map(Self::from_bits),
                    _ => term.as_number().ok_or_else(|| expected("a number", term)),
                }
            }

            fn generate(choices: &mut Choices) -> Option<Self> {
                Some(Self::from_bits(Integer::from_bits(choices.bits())))
            }
        }
    )+};
}

floats!(f32, f64);
