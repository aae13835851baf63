//! The grammar of a search.
//!
//! ```text
//! any  = all ("or" all)*
//! all  = item (["and"] item)*
//! item = "-" item | "(" any ")" | "!" value | key comparison value | value
//! value = word | quote words quote | "/" regex "/"
//! ```

use nom::branch::alt;
use nom::bytes::complete::{escaped, tag, take_till, take_till1};
use nom::character::complete::{alpha1, anychar, char, none_of, one_of};
use nom::combinator::{recognize, value, verify};
use nom::sequence::delimited;
use nom::{IResult, Parser};

use super::comparison::Comparison;
use super::haystack::exact_name;
use super::keys::{self, Value};
use super::term::SearchTerm;
use crate::text::SyntaxError;

/// How deep parentheses and `-` may nest.
const MAX_DEPTH: usize = 64;

/// Every term is tried on every card, and a regular expression may take megabytes.
const MAX_TERMS: usize = 1000;
const MAX_REGEXES: usize = 50;

const QUOTES: &str = "\"“”";

pub(super) fn parse(text: &str) -> Result<SearchTerm, SyntaxError> {
    if text.trim().is_empty() {
        return Ok(SearchTerm::All(Vec::new()));
    }
    let mut search = Cursor { text, rest: text, terms: 0, regexes: 0 };
    let term = search.any(0)?;
    match search.rest {
        "" => Ok(term),
        _ => Err(search.error_here("this `)` closes nothing").help("remove it, or add its `(`")),
    }
}

struct Cursor<'a> {
    text: &'a str,
    rest: &'a str,
    /// How many of each have been read.
    terms: usize,
    regexes: usize,
}

impl<'a> Cursor<'a> {
    fn take<T>(
        &mut self,
        mut parser: impl Parser<&'a str, Output = T, Error = nom::error::Error<&'a str>>,
    ) -> Option<T> {
        let (rest, found) = parser.parse(self.rest).ok()?;
        self.rest = rest;
        Some(found)
    }

    fn error_here(&self, message: &str) -> SyntaxError {
        let length = self.rest.chars().next().map_or(0, char::len_utf8);
        SyntaxError::about(message, self.text, &self.rest[..length])
    }

    fn past_limit(&self, limit: usize, what: &str) -> SyntaxError {
        self.error_here(&format!("here the search passes the limit of {limit} {what}"))
            .help("split it into several searches")
    }

    fn any(&mut self, depth: usize) -> Result<SearchTerm, SyntaxError> {
        let mut choices = vec![self.all(depth)?];
        while self.take(joining("or")).is_some() {
            choices.push(self.all(depth)?);
        }
        Ok(SearchTerm::Any(choices))
    }

    fn all(&mut self, depth: usize) -> Result<SearchTerm, SyntaxError> {
        let mut items = Vec::new();
        loop {
            items.push(self.item(depth)?);
            self.rest = self.rest.trim_start();
            if self.take(joining("and")).is_none() && self.ends_items() {
                return Ok(SearchTerm::All(items));
            }
        }
    }

    fn ends_items(&self) -> bool {
        self.rest.is_empty() || self.rest.starts_with(')') || joining("or")(self.rest).is_ok()
    }

    fn item(&mut self, depth: usize) -> Result<SearchTerm, SyntaxError> {
        self.rest = self.rest.trim_start();
        if depth > MAX_DEPTH {
            let message = format!("the search nests deeper than the limit of {MAX_DEPTH}");
            return Err(self.error_here(&message).help("remove brackets or `-` signs"));
        }
        if self.ends_items() {
            let error = self.error_here("something to search for is missing here");
            return Err(error.help("to find the word `or` in a name, put it in quotes"));
        }
        if self.take(tag("-")).is_some() {
            return Ok(SearchTerm::Not(Box::new(self.item(depth + 1)?)));
        }
        let Some(opening) = self.take(tag("(")) else {
            return self.term();
        };
        let term = self.any(depth + 1)?;
        self.take(tag(")")).map(|_| term).ok_or_else(|| {
            SyntaxError::about("this `(` is not closed", self.text, opening).help("add a `)`")
        })
    }

    fn term(&mut self) -> Result<SearchTerm, SyntaxError> {
        self.terms += 1;
        if self.terms > MAX_TERMS {
            return Err(self.past_limit(MAX_TERMS, "terms"));
        }
        if self.take(tag("!")).is_some() {
            return self.words().map(|name| SearchTerm::ExactName(exact_name(name)));
        }
        let (key, comparison) =
            self.take((alpha1, comparison)).unwrap_or(("name", Comparison::Has));
        let value = self.value()?;
        keys::term(self.text, key, comparison, value)
    }

    /// `//`, as in the name of a split card, is a word.
    fn value(&mut self) -> Result<Value<'a>, SyntaxError> {
        if !self.rest.starts_with('/') || self.rest.starts_with("//") {
            return self.words().map(|text| Value { text, is_regex: false });
        }
        self.regexes += 1;
        if self.regexes > MAX_REGEXES {
            return Err(self.past_limit(MAX_REGEXES, "regular expressions"));
        }
        let regex =
            self.take(delimited(char('/'), escaped(none_of("\\/"), '\\', anychar), char('/')));
        (regex.map(|text| Value { text, is_regex: true })).ok_or_else(|| {
            self.error_here("this regular expression is not closed").help("add a `/`")
        })
    }

    fn words(&mut self) -> Result<&'a str, SyntaxError> {
        if let Some(quoted) =
            self.take(delimited(char('\''), take_till1(|it| it == '\''), char('\'')))
        {
            return Ok(quoted);
        }
        let is_quote = |character| QUOTES.contains(character);
        if self.rest.starts_with(is_quote) {
            let quoted = self.take(delimited(one_of(QUOTES), take_till(is_quote), one_of(QUOTES)));
            return quoted.ok_or_else(|| self.error_here("this quote is not closed"));
        }
        self.take(word).ok_or_else(|| {
            let help = "write it with no space, as in t:elf; put a name with a colon in quotes";
            self.error_here("a value is missing here").help(help)
        })
    }
}

fn word(text: &str) -> IResult<&str, &str> {
    take_till1(|character: char| character.is_whitespace() || "()".contains(character)).parse(text)
}

/// The word `or` or `and`, in any letter case.
fn joining(name: &'static str) -> impl Fn(&str) -> IResult<&str, &str> {
    move |text| recognize(verify(word, |word: &str| word.eq_ignore_ascii_case(name))).parse(text)
}

fn comparison(text: &str) -> IResult<&str, Comparison> {
    alt((
        value(Comparison::Has, tag(":")),
        value(Comparison::AtMost, tag("<=")),
        value(Comparison::AtLeast, tag(">=")),
        value(Comparison::Differs, tag("!=")),
        value(Comparison::Less, tag("<")),
        value(Comparison::More, tag(">")),
        value(Comparison::Equals, tag("=")),
    ))
    .parse(text)
}
