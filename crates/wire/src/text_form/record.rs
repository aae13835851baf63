//! What `#[annotate]` expands to, for the text form of a struct or a variant.

use std::marker::PhantomData;

use binrw::{BinRead, BinWrite, Endian};

use super::strings::print_hex;
use super::{Choices, Printing, TextForm, expected};
use crate::node::{Form, ParseError, Term};
use crate::text::did_you_mean;

/// The fields of one call, which all have known names.
pub struct TextFields<'a, 't>(&'a Term<'t>);

impl<'a, 't> TextFields<'a, 't> {
    pub fn new(term: &'a Term<'t>, names: &[&str]) -> Result<Self, ParseError> {
        if !matches!(term.form, Form::Call) || !term.word.is_empty() {
            return Err(expected("fields in `(` and `)`", term));
        }
        Self::of_call(term, names)
    }

    pub fn of_call(term: &'a Term<'t>, names: &[&str]) -> Result<Self, ParseError> {
        for (at, part) in term.parts.iter().enumerate() {
            let listed = || format!("the fields are `{}`", names.join("`, `"));
            let (message, help) = match part.field {
                "" => ("this value needs the name of its field".to_owned(), Some(listed())),
                name if !names.contains(&name) => (
                    format!("unknown field `{name}`"),
                    did_you_mean(name, names.iter().copied()).or_else(|| Some(listed())),
                ),
                name if term.parts[..at].iter().any(|it| it.field == name) => {
                    (format!("`{name}` is given twice"), None)
                }
                _ => continue,
            };
            return Err(ParseError { range: part.range(), message, help });
        }
        Ok(Self(term))
    }

    pub fn parse<T>(
        &self,
        name: &str,
        parse: impl FnOnce(&Term) -> Result<T, ParseError>,
    ) -> Result<T, ParseError> {
        let term = self.0.get(name);
        parse(term).map_err(|error| match term.is_absent() {
            true => ParseError {
                range: self.0.range(),
                message: format!("the field `{name}` is missing"),
                help: None,
            },
            false => error,
        })
    }
}

/// The position of the variant that `term` names, among `variants`.
pub fn variant_index(term: &Term, variants: &[&str]) -> Result<usize, ParseError> {
    let found = variants.iter().position(|name| term.is(name));
    found.ok_or_else(|| {
        let help = did_you_mean(term.word, variants.iter().copied());
        ParseError { help, ..expected(&format!("one of `{}`", variants.join("`, `")), term) }
    })
}

/// How a field is printed, parsed and made up.
pub struct FieldForm<T> {
    print: Option<for<'t> fn(&T, &Printing<'t>) -> Term<'t>>,
    pub parse: fn(&Term) -> Result<T, ParseError>,
    pub generate: fn(&mut Choices) -> Option<T>,
}

pub fn print_field<'t, T>(
    form: FieldForm<T>,
    name: &'static str,
    value: &T,
    printing: &Printing<'t>,
) -> Term<'t> {
    let Some(print) = form.print else {
        printing.formless.set(printing.formless.get().or(Some(name)));
        return Term::ABSENT;
    };
    print(value, printing).named(name)
}

/// The type of a field. Method lookup finds [`HasForm`] if it is a [`TextForm`], or else
/// [`HasBytes`], or else [`HasNoForm`], so a struct with any fields compiles.
pub struct FormProbe<T>(pub PhantomData<T>);

pub trait HasForm<T> {
    fn form(self) -> FieldForm<T>;
}

impl<T: TextForm> HasForm<T> for FormProbe<T> {
    fn form(self) -> FieldForm<T> {
        FieldForm { print: Some(T::print), parse: T::parse, generate: T::generate }
    }
}

pub trait HasBytes<T> {
    fn form(self) -> FieldForm<T>;
}

impl<T> HasBytes<T> for &FormProbe<T>
where
    T: for<'a> BinRead<Args<'a> = ()> + for<'a> BinWrite<Args<'a> = ()>,
{
    fn form(self) -> FieldForm<T> {
        FieldForm {
            print: Some(print_as_bytes),
            parse: parse_as_bytes,
            generate: generate_as_bytes,
        }
    }
}

/// The bytes that binrw writes for a type whose fields are not known, high byte first.
pub fn print_as_bytes<'t, T: for<'a> BinWrite<Args<'a> = ()>>(
    value: &T,
    printing: &Printing<'t>,
) -> Term<'t> {
    let mut bytes = Vec::new();
    // After a refusal there are no bytes, and the text is then found not to build back.
    let _ = crate::encode(value, Endian::Big, (), &mut bytes);
    print_hex(&bytes, printing)
}

pub fn parse_as_bytes<T: for<'a> BinRead<Args<'a> = ()>>(term: &Term) -> Result<T, ParseError> {
    let bytes = u8::parse_items(term)?;
    let read =
        crate::try_decode(&bytes, Endian::Big, ()).filter(|(_, length)| *length == bytes.len());
    read.map(|(value, _)| value).ok_or_else(|| expected("the bytes of one value", term))
}

/// Reads a type whose fields are not known from bytes that are made up.
pub fn generate_as_bytes<T: for<'a> BinRead<Args<'a> = ()>>(choices: &mut Choices) -> Option<T> {
    let bytes: Vec<u8> = (0..256).map(|_| choices.number(0) as u8).collect();
    crate::try_decode(&bytes, Endian::Big, ()).map(|(value, _)| value)
}

pub trait HasNoForm<T> {
    fn form(self) -> FieldForm<T>;
}

impl<T> HasNoForm<T> for &mut FormProbe<T> {
    fn form(self) -> FieldForm<T> {
        FieldForm {
            print: None,
            parse: |term| Err(expected("nothing, since its type has no text form", term)),
            generate: |_| None,
        }
    }
}
