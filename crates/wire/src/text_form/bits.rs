//! What `#[annotate]` expands to, for the text form of a bit field struct.

use super::record::TextFields;
use super::{Choices, Printing};
use crate::fields::bits::{BitFields, get_bits, placed, put_bits};
use crate::node::{ParseError, Term, is_word};

pub fn print_bits<'t, T: BitFields>(value: &T, printing: &Printing<'t>) -> Term<'t> {
    let mut terms = Vec::new();
    for place @ (field, _) in placed::<T>() {
        let bits = get_bits(value.packed(), place);
        let symbol = field.symbol(bits);
        let term = if is_word(&symbol) && field.parse(&symbol) == Ok(bits) {
            Term::word(printing.arena.str(&symbol))
        } else {
            printing.arena.number(bits)
        };
        terms.push(term.named(field.name));
    }
    printing.call("", &terms)
}

pub fn parse_bits<T: BitFields>(term: &Term) -> Result<T, ParseError> {
    let names: Vec<&str> = T::FIELDS.iter().map(|field| field.name).collect();
    let (fields, mut value) = (TextFields::new(term, &names)?, T::zero());
    for place @ (field, _) in placed::<T>() {
        let bits = fields.parse(field.name, |term| {
            let refusal = |message| ParseError { range: term.range(), message, help: None };
            field.parse(term.word).map_err(refusal)
        })?;
        put_bits(value.packed_mut(), place, bits);
    }
    Ok(value)
}

pub fn generate_bits<T: BitFields>(choices: &mut Choices) -> Option<T> {
    let mut value = T::zero();
    placed::<T>().for_each(|place| put_bits(value.packed_mut(), place, choices.bits().into()));
    Some(value)
}
