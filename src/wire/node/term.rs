//! The syntax of trees in source text, before any declaration gives it a meaning.
//!
//! ```text
//! term     = word | "string" | [ term... ] | word( argument... ) | ( argument... )
//! argument = term | word: term
//! ```
//!
//! Commas count as white space, and `#` starts a comment.

mod layout;
mod read;

use std::ops::Range;

use smol_str::SmolStr;

/// One value in source text.
#[derive(Debug, Default)]
pub(crate) struct Term {
    pub(crate) form: Form,
    /// Where it stands in its text; of a call or a list, only its opening.
    pub(crate) range: Range<usize>,
}

#[derive(Debug, Default)]
pub(crate) enum Form {
    /// A value that has no text, such as a conditional field that is not there.
    #[default]
    Absent,
    /// A name or a number.
    Word(SmolStr),
    Text(String),
    List(Vec<Term>),
    /// A node, or with an empty name a row.
    Call(SmolStr, Vec<Argument>),
}

/// One field of a call.
#[derive(Debug)]
pub(crate) struct Argument {
    /// Its name and where that stands, unless it is given by position.
    pub(crate) name: Option<(SmolStr, Range<usize>)>,
    pub(crate) value: Term,
}

/// What is wrong with source text, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Mistake {
    pub(crate) range: Range<usize>,
    pub(crate) message: String,
    pub(crate) help: Option<String>,
}

impl From<Form> for Term {
    fn from(form: Form) -> Self {
        Self { form, range: 0..0 }
    }
}

impl From<Term> for Argument {
    fn from(value: Term) -> Self {
        Self { name: None, value }
    }
}

impl Argument {
    #[inline]
    pub(crate) fn named(name: &'static str, value: Term) -> Self {
        Self { name: Some((SmolStr::new_static(name), 0..0)), value }
    }
}

impl Term {
    pub(crate) fn word(word: impl Into<SmolStr>) -> Self {
        Form::Word(word.into()).into()
    }

    pub(crate) fn number(number: impl Into<i64>) -> Self {
        Self::word(itoa::Buffer::new().format(number.into()))
    }

    /// Makes this term the only argument of a call that stands in the same place.
    pub(crate) fn wrapped_in(self, name: &'static str) -> Self {
        let range = self.range.clone();
        Self { range, form: Form::Call(SmolStr::new_static(name), vec![self.into()]) }
    }

    /// The only argument of a call to `name`, or else the term itself.
    #[inline]
    pub(crate) fn unwrapped_from(mut self, name: &str) -> Self {
        match &mut self.form {
            Form::Call(called, arguments) if called == name && arguments.len() == 1 => {
                arguments.pop().map(|argument| argument.value).unwrap_or_default()
            }
            _ => self,
        }
    }

    /// The term as a message names it.
    pub(crate) fn describe(&self) -> String {
        match &self.form {
            Form::Absent => "nothing".to_owned(),
            Form::Word(word) => format!("`{word}`"),
            Form::Text(_) => "a string".to_owned(),
            Form::List(_) => "a list".to_owned(),
            Form::Call(name, _) => format!("`{name}(...)`"),
        }
    }
}

#[inline]
fn is_word_byte(byte: u8) -> bool {
    const IS_WORD: [bool; 256] = {
        let (mut table, mut byte) = ([false; 256], 0_u8);
        while byte < 128 {
            let is_sign = matches!(byte, b'-' | b'_' | b'+' | b'/' | b'.' | b'\'');
            table[byte as usize] = byte.is_ascii_alphanumeric() || is_sign;
            byte += 1;
        }
        table
    };
    IS_WORD[usize::from(byte)]
}

/// Whether `text` reads back as one word, also inside a TOML literal string.
pub(crate) fn is_word(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(is_word_byte) && !text.contains("''")
}
