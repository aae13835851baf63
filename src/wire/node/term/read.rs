//! From text to terms.

use std::ops::Range;

use nom::branch::alt;
use nom::bytes::complete::take_while_m_n;
use nom::character::complete::char;
use nom::combinator::{map_res, value};
use nom::sequence::preceded;
use nom::{IResult, Parser};

use super::{Argument, Form, Mistake, Term, is_word_byte};

/// Room for a list and a row between each two nodes at the nesting limit.
const MAX_BRACKETS: usize = 800;

/// A bracket that is open, and what it holds so far.
struct Open {
    closer: char,
    name: Option<(smol_str::SmolStr, Range<usize>)>,
    term: Term,
}

impl Open {
    fn add(&mut self, argument: Argument) -> Result<(), Mistake> {
        match (&mut self.term.form, argument.name) {
            (Form::Call(_, arguments), name) => arguments.push(Argument { name, ..argument }),
            (Form::List(items), None) => items.push(argument.value),
            (_, name) => {
                let range = name.map(|(_, range)| range).unwrap_or_default();
                return Err(mistake(range, "the items of a list have no names", None));
            }
        }
        Ok(())
    }
}

impl Term {
    /// Reads the whole of `text` into `outer`, an empty list or row whose brackets are left out.
    pub(crate) fn read(text: &str, outer: Form) -> Result<Self, Mistake> {
        let mut current = Open { closer: '\0', name: None, term: outer.into() };
        let mut enclosing = Vec::new();
        let mut name = None;
        let mut rest = text;
        loop {
            rest = blank(rest);
            let start = text.len() - rest.len();
            let token;
            (rest, token) = next_token(rest).map_err(|fault| fault.at(text, start))?;
            let range = start..text.len() - rest.len();
            let form = match token {
                Token::Value(form) => form,
                Token::Name(word) if name.is_none() => {
                    name = Some((word.into(), start..start + word.len()));
                    continue;
                }
                Token::Open(..) if enclosing.len() == MAX_BRACKETS => {
                    let message = format!("more than {MAX_BRACKETS} brackets are open here");
                    return Err(mistake(range, message, Some("nest less deeply".to_owned())));
                }
                Token::Open(form, closer) => {
                    let inner = Open { closer, name: name.take(), term: Term { form, range } };
                    enclosing.push(std::mem::replace(&mut current, inner));
                    continue;
                }
                Token::Close(closer) if name.is_none() => {
                    let Some(outer) = enclosing.pop().filter(|_| closer == current.closer) else {
                        return Err(stray(closer, current.closer, range));
                    };
                    let Open { name, term, .. } = std::mem::replace(&mut current, outer);
                    current.add(Argument { name, value: term })?;
                    continue;
                }
                Token::End if name.is_none() && enclosing.is_empty() => return Ok(current.term),
                Token::End | Token::Name(_) | Token::Close(_) => {
                    return Err(match name {
                        Some((name, at)) => mistake(at, format!("`{name}` has no value"), None),
                        None => {
                            let help = format!("add the missing `{}`", current.closer);
                            mistake(current.term.range, "this is never closed", Some(help))
                        }
                    });
                }
            };
            current.add(Argument { name: name.take(), value: Term { form, range } })?;
        }
    }
}

enum Token<'a> {
    Value(Form),
    Name(&'a str),
    Open(Form, char),
    Close(char),
    End,
}

enum Fault<'a> {
    Character(char),
    Unclosed,
    Escape { rest: &'a str },
}

impl Fault<'_> {
    fn at(self, text: &str, start: usize) -> Mistake {
        let (range, message, help) = match self {
            Self::Character(character) => (
                start..start + character.len_utf8(),
                format!("`{character}` has no meaning here"),
                "a field is written `name: value`, and text goes in double quotes",
            ),
            Self::Unclosed => (
                start..start + 1,
                "this string does not end on its line".to_owned(),
                r#"close it with `"`; a line end inside it is written `\n`"#,
            ),
            Self::Escape { rest } => (
                text.len() - rest.len()..text.len() - rest.len() + 1,
                "unknown escape".to_owned(),
                r#"the escapes are \" \\ \n \r \t and \xNN"#,
            ),
        };
        mistake(range, message, Some(help.to_owned()))
    }
}

fn next_token(text: &str) -> Result<(&str, Token<'_>), Fault<'_>> {
    let (word, rest) = text.split_at(text.bytes().take_while(|&byte| is_word_byte(byte)).count());
    if !word.is_empty() {
        return Ok(
            match (rest.strip_prefix('('), rest.trim_start_matches(' ').strip_prefix(':')) {
                (Some(rest), _) => (rest, Token::Open(Form::Call(word.into(), Vec::new()), ')')),
                (_, Some(rest)) => (rest, Token::Name(word)),
                _ => (rest, Token::Value(Form::Word(word.into()))),
            },
        );
    }
    let mut characters = text.chars();
    let token = match characters.next() {
        None => Token::End,
        Some('(') => Token::Open(Form::Call("".into(), Vec::new()), ')'),
        Some('[') => Token::Open(Form::List(Vec::new()), ']'),
        Some(closer @ (')' | ']')) => Token::Close(closer),
        Some('"') => return string(characters.as_str()),
        Some(character) => return Err(Fault::Character(character)),
    };
    Ok((characters.as_str(), token))
}

/// The rest of a string whose opening quote is read.
fn string(mut rest: &str) -> Result<(&str, Token<'_>), Fault<'_>> {
    let mut text = String::new();
    loop {
        let is_plain = |byte: &u8| !matches!(byte, b'"' | b'\\' | b'\r' | b'\n');
        let plain;
        (plain, rest) = rest.split_at(rest.bytes().take_while(is_plain).count());
        text.push_str(plain);
        if let Some(rest) = rest.strip_prefix('"') {
            return Ok((rest, Token::Value(Form::Text(text))));
        }
        match escape(rest) {
            Ok((after, character)) => (rest, ()) = (after, text.push(character)),
            Err(_) if rest.starts_with('\\') => return Err(Fault::Escape { rest }),
            Err(_) => return Err(Fault::Unclosed),
        }
    }
}

fn escape(text: &str) -> IResult<&str, char, ()> {
    let digits = take_while_m_n(2, 2, |digit: char| digit.is_ascii_hexdigit());
    let byte = map_res(digits, |digits| u8::from_str_radix(digits, 16).map(char::from));
    let letter = alt((value('\n', char('n')), value('\r', char('r')), value('\t', char('t'))));
    preceded(char('\\'), alt((char('"'), char('\\'), letter, preceded(char('x'), byte))))
        .parse(text)
}

/// `text` after any white space, commas and comments.
fn blank(mut text: &str) -> &str {
    loop {
        text = &text[text.bytes().take_while(|byte| matches!(byte, b' ' | b',' | b'\n')).count()..];
        text = match text.chars().next() {
            Some('#') => text.trim_start_matches(|character| !matches!(character, '\n' | '\r')),
            Some(character) if character.is_whitespace() => &text[character.len_utf8()..],
            _ => return text,
        };
    }
}

fn stray(closer: char, expected: char, range: Range<usize>) -> Mistake {
    let help = (expected != '\0').then(|| format!("the open bracket needs `{expected}`"));
    mistake(range, format!("this `{closer}` closes nothing"), help)
}

fn mistake(range: Range<usize>, message: impl Into<String>, help: Option<String>) -> Mistake {
    Mistake { range, message: message.into(), help }
}
