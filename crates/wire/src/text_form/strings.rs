//! The text form of strings and bytes.

use binrw::{NullString, NullWideString};

use super::lists::print_list;
use super::{Choices, Printing, TextForm, expected};
use crate::inspect::parse_bytes;
use crate::node::{Form, ParseError, Term};
use crate::{Blob, Latin1, Padding, Text};

/// How many bytes stand in one word of hex digits. Such a word has a line of its own.
const BYTES_PER_WORD: usize = 32;

pub(super) fn print_hex<'t>(bytes: &[u8], printing: &Printing<'t>) -> Term<'t> {
    print_hex_words(bytes, BYTES_PER_WORD, printing)
}

pub(super) fn print_hex_words<'t>(
    bytes: &[u8],
    per_word: usize,
    printing: &Printing<'t>,
) -> Term<'t> {
    let word = |bytes: &[u8]| {
        let digits = bytes.iter().flat_map(|byte| [byte >> 4, byte & 0xf]);
        let digits: String =
            digits.filter_map(|digit| char::from_digit(digit.into(), 16)).collect();
        Term::word(printing.arena.str(&digits))
    };
    Term::call("hex", printing.arena.collect(bytes.chunks(per_word).map(word)))
}

/// Bytes as a string if they are UTF-8, and otherwise in hex.
pub(super) fn print_text<'t>(bytes: &[u8], printing: &Printing<'t>) -> Term<'t> {
    match str::from_utf8(bytes) {
        Ok(text) => Term::text(printing.arena.str(text)),
        Err(_) => print_hex(bytes, printing),
    }
}

pub(super) fn parse_text_or_hex(term: &Term) -> Result<Vec<u8>, ParseError> {
    if term.form == Form::Text {
        return Ok(term.word.into());
    }
    if !term.is("hex") {
        return Err(expected("text in double quotes, or `hex(...)`", term));
    }
    let word =
        |word: &Term| parse_bytes(word.word).ok_or_else(|| expected("pairs of hex digits", word));
    Ok(term.parts.iter().map(word).collect::<Result<Vec<_>, _>>()?.concat())
}

forms! {
    [] String:
        |text, printing| print_text(text.as_bytes(), printing),
        |term| parse_string(term),
        |choices| Some(choices.letters());
    [] NullString:
        |text, printing| print_text(text, printing),
        |term| parse_text_or_hex(term).map(Self),
        |choices| Some(choices.letters().into());
    [] NullWideString:
        |text, printing| print_wide(text, printing),
        |term| parse_wide(term),
        |choices| Some(choices.letters().into());
    [] Text:
        |text, printing| print_text(text, printing),
        |term| parse_text_or_hex(term).map(Self::from),
        |choices| Some(choices.letters().as_str().into());
    [] Latin1:
        |text, printing| text.to_string().print(printing),
        |term| parse_latin1(term),
        |choices| choices.letters().as_str().try_into().ok();
    [] Blob:
        |bytes, printing| print_list(bytes, printing),
        |term| u8::parse_items(term).map(Self::from),
        |choices| Vec::generate(choices).map(Self::from);
    [] Padding:
        |bytes, printing| print_padding(bytes, printing),
        |term| u8::parse_items(term).map(Self::from),
        |_| Some(Self::default());
}

fn parse_string(term: &Term) -> Result<String, ParseError> {
    String::from_utf8(parse_text_or_hex(term)?).map_err(|_| expected("UTF-8", term))
}

/// UTF-16 as a string, or if it has a lone surrogate as a list of numbers.
fn print_wide<'t>(units: &[u16], printing: &Printing<'t>) -> Term<'t> {
    String::from_utf16(units).map_or_else(|_| print_list(units, printing), |it| it.print(printing))
}

fn parse_wide(term: &Term) -> Result<NullWideString, ParseError> {
    match term.form {
        Form::List => Vec::parse(term).map(NullWideString),
        _ => parse_string(term).map(NullWideString::from),
    }
}

fn parse_latin1(term: &Term) -> Result<Latin1, ParseError> {
    Latin1::try_from(&*parse_string(term)?).map_err(|fault| ParseError {
        range: term.range(),
        message: fault.to_string(),
        help: None,
    })
}

fn print_padding<'t>(bytes: &[u8], printing: &Printing<'t>) -> Term<'t> {
    if bytes.iter().all(|&byte| byte == 0) { Term::ABSENT } else { print_hex(bytes, printing) }
}
