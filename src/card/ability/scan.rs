//! The smallest parsers, and the expectations from which an error is worded.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::ops::Range;

use nom::bytes::complete::take_while_m_n;
use nom::combinator::map_res;
use nom::{IResult, Parser};

use crate::report::closest;
use crate::text::SyntaxError;

/// What is left of the text, and what was read. A failure says nothing: the [`Expectations`] know why.
pub(crate) type Parsed<'a, T> = IResult<&'a str, T, ()>;

type Reader<T> = for<'a> fn(&'a str, &Expectations) -> Parsed<'a, T>;

/// No clause of a sentence is longer.
pub(super) const LONGEST_CLAUSE: usize = 1_000;

pub(super) const NO_MATCH: nom::Err<()> = nom::Err::Error(());

/// The furthest point that any parser reached, and what could have stood there.
///
/// The default records nothing, so that a sound sentence pays nothing for errors.
#[derive(Default)]
pub(crate) struct Expectations {
    recording: bool,
    /// Whether it also notes what was expected, which is slow, and not only how far parsers got.
    is_wording: bool,
    /// Whether the text is printed rules text, and not one of our own sentences.
    printed: bool,
    /// The length of the text after the furthest point.
    left: Cell<usize>,
    /// The first few things that could have stood there, each once.
    listed: RefCell<Vec<String>>,
    /// The words that could have stood there, a line for each.
    spellings: RefCell<String>,
    /// What each list of words is called that is among `spellings`.
    offered: RefCell<Vec<String>>,
    /// What was plainly meant there, though it was written wrongly.
    meant: Cell<Option<&'static str>>,
    /// The last text that [`memoized`](Self::memoized) read, and what it made of it.
    memo: RefCell<Option<(String, Box<dyn Any>)>>,
}

impl Expectations {
    const LISTED: usize = 6;

    /// The error of `parse`, unless it reads `text`. It runs twice: to find the furthest point,
    /// and to note what could stand there.
    pub(super) fn explain(
        text: &str,
        printed: bool,
        parse: impl Fn(&Self) -> bool,
    ) -> Option<SyntaxError> {
        let left = Cell::new(usize::MAX);
        let first = Self { recording: true, printed, left, ..Self::default() };
        if parse(&first) {
            return None;
        }
        let second = Self { is_wording: true, memo: RefCell::default(), ..first };
        parse(&second);
        Some(second.into_error(text))
    }

    pub(super) fn for_printed_text(self) -> Self {
        Self { printed: true, ..self }
    }

    pub(super) fn is_printed(&self) -> bool {
        self.printed
    }

    /// Whether a failure within the next word of `rest` could be the furthest.
    fn records(&self, rest: &str) -> bool {
        self.recording && {
            let left = after_space(rest).len();
            left < self.left.get() || (self.is_wording && left == self.left.get())
        }
    }

    /// Moves the furthest point to the front of `rest`, unless it is already beyond.
    fn reach(&self, rest: &str) -> bool {
        let left = rest.trim_start().len();
        if left < self.left.get() {
            self.left.set(left);
            self.listed.take();
            self.spellings.take();
            self.offered.take();
            self.meant.take();
        }
        left == self.left.get()
    }

    /// Notes that `what`, which is one of `spellings`, could have stood at the front of `rest`.
    pub(super) fn expect<S: AsRef<str>>(
        &self,
        rest: &str,
        what: &str,
        spellings: impl IntoIterator<Item = S>,
    ) -> nom::Err<()> {
        if self.words_failure_at(rest) {
            self.add_expected(what);
            // Dozens of templates offer the same hundreds of subtypes.
            let mut offered = self.offered.borrow_mut();
            if !offered.iter().any(|it| it == what) {
                offered.push(what.to_owned());
                let mut all = self.spellings.borrow_mut();
                spellings.into_iter().for_each(|word| all.extend([word.as_ref(), "\n"]));
            }
        }
        NO_MATCH
    }

    /// Notes that `stem` could have stood at the front of `rest`, with or without its `ending`.
    #[cold]
    fn expect_word(&self, rest: &str, stem: &str, ending: &str) {
        if !self.words_failure_at(rest) {
            return;
        }
        if self.listed.borrow().len() < Self::LISTED {
            self.add_expected(&["`", stem, "`"].concat());
        }
        let mut spellings = self.spellings.borrow_mut();
        spellings.extend([stem, "\n"]);
        if !ending.is_empty() {
            spellings.extend([stem, ending.trim_matches(['(', ')', '~']), "\n"]);
        }
    }

    /// Notes that `what` could have stood at the front of `rest`.
    pub(super) fn want(&self, rest: &str, what: &str) -> nom::Err<()> {
        if self.words_failure_at(rest) {
            self.add_expected(what);
        }
        NO_MATCH
    }

    /// Notes a failure at the front of `rest`, and says whether the error is to be worded from it.
    fn words_failure_at(&self, rest: &str) -> bool {
        self.recording && self.reach(rest) && self.is_wording
    }

    fn add_expected(&self, what: &str) {
        let mut expected = self.listed.borrow_mut();
        if expected.len() < Self::LISTED && !expected.iter().any(|it| it == what) {
            expected.push(what.to_owned());
        }
    }

    /// Notes that the front of `rest` is a faulty `what`, so that nothing else need be offered.
    pub(super) fn expect_only(&self, rest: &str, what: &'static str) -> nom::Err<()> {
        if self.recording && self.reach(rest) {
            self.meant.set(Some(what));
        }
        NO_MATCH
    }

    /// Runs `parse`. Whatever it expects at the very front of `text` is called `what`.
    pub(super) fn calling<T>(&self, text: &str, what: &str, parse: impl FnOnce() -> T) -> T {
        if !self.recording || !self.reach(text) || !self.is_wording {
            return parse();
        }
        let before = self.listed.borrow().len();
        let parsed = parse();
        if self.reach(text) {
            self.listed.borrow_mut().truncate(before);
            self.want(text, what);
        }
        parsed
    }

    /// Runs `parse`, unless it has just read this `text` as a `what`.
    pub(super) fn memoized<'a, T: Any + Clone>(
        &self,
        text: &'a str,
        what: &str,
        parse: impl FnOnce() -> Parsed<'a, T>,
    ) -> Parsed<'a, T> {
        // Copying all the rest of a long text for each clause would take quadratic time.
        if text.len() > LONGEST_CLAUSE {
            return parse();
        }
        if let Some((_, memo)) = self.memo.borrow().as_ref().filter(|(last, _)| last == text)
            && let Some(read) = memo.downcast_ref::<Option<(usize, T)>>()
        {
            let no_match = self.want(text, what);
            return read.clone().map(|(end, term)| (&text[end..], term)).ok_or(no_match);
        }
        let parsed = parse();
        let read = parsed.as_ref().ok().map(|(rest, term)| (text.len() - rest.len(), term.clone()));
        self.memo.replace(Some((text.to_owned(), Box::new(read))));
        parsed
    }

    /// Words the failure to read `text`.
    fn into_error(self, text: &str) -> SyntaxError {
        let start = text.len().saturating_sub(self.left.get());
        let start = (0..=start).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0);
        let rest = text.get(start..).unwrap_or_default();
        let found = first_token(rest);
        let expected = self.meant.get().map_or(self.listed.take(), |meant| vec![meant.to_owned()]);
        let expected = match expected.split_last() {
            Some((last, others @ [_, ..])) => format!("{} or {last}", others.join(", ")),
            _ => expected.concat(),
        };
        let message = match found {
            "" => format!("the ability ends early: expected {expected}"),
            _ => format!("expected {expected}, found `{found}`"),
        };
        let spellings = self.spellings.take();
        let others = Vec::from_iter(spellings.split_terminator(['\n']).filter(|it| *it != found));
        let two_words = rest.match_indices([' ', ',', ';', ':', '.']).nth(1);
        let two_words = two_words.and_then(|(end, _)| rest.get(..end)).unwrap_or(rest);
        let near =
            |typed: &str| Some((typed.len(), closest(typed, others.iter().copied())?.to_owned()));
        let (length, near_word) = near(found).or_else(|| near(two_words)).unzip();
        let end = start + length.unwrap_or(found.len());
        let range = if found.is_empty() { last_token(text) } else { start..end };
        SyntaxError { near_word, ..SyntaxError::new(message, range) }
    }
}

fn first_token(text: &str) -> &str {
    let word = text.trim_start_matches(|c: char| c.is_alphanumeric() || c == '\'');
    let end = match text.len() - word.len() {
        0 if text.starts_with('{') => text.find('}').map_or(1, |at| at + 1),
        0 => text.chars().next().map_or(0, char::len_utf8),
        end => end,
    };
    text.get(..end).unwrap_or_default()
}

fn last_token(text: &str) -> Range<usize> {
    let text = text.trim_end();
    text.trim_end_matches(|c: char| !c.is_whitespace()).len()..text.len()
}

/// Of the `templates` that match, the one that reads the most; of equals, the first.
pub(super) fn longest<'a, T>(
    text: &'a str,
    expected: &Expectations,
    what: &str,
    templates: &[Reader<T>],
) -> Parsed<'a, T> {
    let text = text.trim_start();
    expected.calling(text, what, || {
        let matches = templates.iter().filter_map(|template| template(text, expected).ok());
        matches.min_by_key(|(rest, _)| rest.len()).ok_or(NO_MATCH)
    })
}

/// Like [`longest`], for many templates, of which few can begin as `text` does.
pub(super) fn longest_by_initial<'a, T>(
    text: &'a str,
    expected: &Expectations,
    what: &str,
    templates: &[(Initials, Reader<T>)],
) -> Parsed<'a, T> {
    let text = text.trim_start();
    expected.calling(text, what, || {
        let (wanted, mut best) = (Initials::to_try(text, expected), Err(NO_MATCH));
        for (initials, template) in templates {
            if initials.overlap(wanted)
                && let Ok(read) = template(text, expected)
                && !best.as_ref().is_ok_and(|best: &(&str, T)| best.0.len() <= read.0.len())
            {
                best = Ok(read);
            }
        }
        best
    })
}

/// A set of first letters, whatever their case.
#[derive(Clone, Copy)]
pub(super) struct Initials(u32);

impl Initials {
    const ANY: Self = Self(u32::MAX);

    /// Those that text must begin with to match one of `synonyms`. With none, any text does.
    pub(super) const fn of(mut synonyms: &[&str]) -> Self {
        let mut bits = 0;
        while let [words, others @ ..] = synonyms {
            match words.as_bytes() {
                [first, ..] if first.is_ascii_alphabetic() => bits |= Self::bit(*first),
                _ => return Self::ANY,
            }
            synonyms = others;
        }
        if bits == 0 { Self::ANY } else { Self(bits) }
    }

    /// Those of the words that are worth trying on `text`. An error must know of all that fail.
    pub(super) fn to_try(text: &str, expected: &Expectations) -> Self {
        match after_space(text).bytes().next() {
            Some(first) if !expected.records(text) => Self(Self::bit(first)),
            _ => Self::ANY,
        }
    }

    #[inline(always)]
    pub(super) fn overlap(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// A sign shares its bit with a letter, which only costs a needless try.
    const fn bit(byte: u8) -> u32 {
        1 << (byte % 32)
    }
}

/// Reads the longest of `synonyms`, which are written in the notation of `phrases!`.
#[inline]
pub(super) fn words<'a>(
    text: &'a str,
    expected: &Expectations,
    synonyms: &[&str],
) -> Parsed<'a, ()> {
    if synonyms.is_empty() {
        return Ok((text, ()));
    }
    let text = after_space(text);
    let initial = text.bytes().next().map(|byte| byte.to_ascii_lowercase());
    let (mut shortest, is_recorded) = (None::<&str>, expected.records(text));
    for words in synonyms {
        let first = words.bytes().next().map(|byte| byte.to_ascii_lowercase());
        if (first == initial || first == Some(b'~') || is_recorded)
            && let Some(rest) = match_words(text, expected, words)
            && shortest.is_none_or(|shortest| rest.len() < shortest.len())
        {
            shortest = Some(rest);
        }
    }
    shortest.map(|rest| (rest, ())).ok_or(NO_MATCH)
}

/// `trim_start`, which every phrase that is tried calls, with the usual cases first.
#[inline]
fn after_space(text: &str) -> &str {
    match text.as_bytes() {
        [b'!'..=b'~', ..] => text,
        [b' ', b'!'..=b'~', ..] => &text[1..],
        _ => text.trim_start(),
    }
}

/// What follows `words` at the front of `text`.
pub(super) fn match_words<'a>(
    mut text: &'a str,
    expected: &Expectations,
    words: &str,
) -> Option<&'a str> {
    let initial =
        |text: &str| after_space(text).bytes().next().map(|byte| byte.to_ascii_lowercase());
    if !expected.records(text)
        && words.starts_with(char::is_alphabetic)
        && initial(words) != initial(text)
    {
        return None;
    }
    // "static:" may have a space before its colon.
    let (words, colon) = match words.strip_suffix(':') {
        Some(word) if !word.is_empty() => (word, Some(":")),
        _ => (words, None),
    };
    // Splitting by a set is quicker than by one character, which calls `memchr` for each short word.
    for word in words.trim_start_matches('~').split([' ']).chain(colon) {
        text = after_space(text);
        let (stem, ending) = match word.as_bytes() {
            [.., b'(', _, b')'] => word.split_at(word.len() - 3),
            [.., b'~'] => word.split_at(word.len() - 1),
            _ => (word, ""),
        };
        let rest = after(text, stem).and_then(|rest| match ending {
            "~" => Some(rest),
            "(n)" if after(rest, "nother").is_some() => rest.get(1..),
            "" => whole(stem, rest),
            _ => whole(stem, after(rest, ending.trim_matches(['(', ')'])).unwrap_or(rest)),
        });
        if rest.is_none() && expected.records(text) {
            expected.expect_word(text, stem, ending);
        }
        text = rest?;
    }
    Some(text)
}

/// What follows `prefix` in `text`, whatever its letter case and whichever apostrophe it uses.
#[inline]
pub(super) fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    // Most attempts fail at the first letter.
    if let (Some(first @ ..0x80), Some(wanted)) = (text.bytes().next(), prefix.bytes().next())
        && !first.eq_ignore_ascii_case(&wanted)
    {
        return None;
    }
    let mut rest = text.chars();
    let same = |wanted: char| {
        rest.next().is_some_and(|c| c.eq_ignore_ascii_case(&wanted) || (c, wanted) == ('’', '\''))
    };
    prefix.chars().all(same).then_some(rest.as_str())
}

/// The front of `text` that a parser read before it left `rest`.
pub(super) fn consumed<'a>(text: &'a str, rest: &str) -> &'a str {
    text.get(..text.len().saturating_sub(rest.len())).unwrap_or_default().trim()
}

/// `rest`, unless it carries on the `word` before it.
pub(super) fn whole<'a>(word: &str, rest: &'a str) -> Option<&'a str> {
    let runs_on = word.ends_with(char::is_alphanumeric) && rest.starts_with(char::is_alphanumeric);
    (!runs_on).then_some(rest)
}

pub(super) fn hex_byte(text: &str) -> Parsed<'_, u8> {
    let digits = take_while_m_n(2, 2, |c: char| c.is_ascii_hexdigit());
    map_res(digits, |digits| u8::from_str_radix(digits, 16)).parse(text.trim_start())
}
