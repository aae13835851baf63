//! The operands that are not phrases: numbers, mana, colours, keywords, types and lists.

use std::any::Any;
use std::ops::Deref;

use nom::Parser;
use nom::bytes::complete::take_till1;
use nom::character::complete::{self as character, char};
use nom::combinator::recognize;
use nom::multi::{many_m_n, many1_count};
use nom::sequence::delimited;

use super::phrase::{AbilityPart, NameSet, Sink, Source};
use super::scan::{Expectations, NO_MATCH, Parsed, after, consumed, whole, words};
use super::sentence::Sentence;
use crate::card::{CardType, Color, Colors, Keyword, Mana, ManaCost, Subtype, Supertype};

const NUMBER_WORDS: [&str; 20] = [
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
    "twenty",
];

impl AbilityPart for i16 {
    fn parse<'a>(text: &'a str, expected: &Expectations) -> Parsed<'a, Self> {
        let text = text.trim_start();
        let in_words = |(word, number)| Some((whole(word, after(text, word)?)?, number));
        if let Some(found) = NUMBER_WORDS.into_iter().zip(1..).find_map(in_words) {
            return Ok(found);
        }
        let number: Parsed<Self> = character::i16(text);
        let number =
            number.ok().filter(|(rest, _)| whole("0", rest).is_some() && !text.starts_with('+'));
        number.ok_or_else(|| match text.starts_with(|c: char| c.is_ascii_digit()) {
            true => expected.expect_only(text, "a number from -32768 to 32767"),
            false => expected.want(text, "a number"),
        })
    }

    fn print(&self, out: &mut Sentence) {
        out.word(itoa::Buffer::new().format(*self));
    }

    fn store(&self, sink: &mut impl Sink) {
        sink.number(*self);
    }

    fn load<'t>(source: &mut impl Source<'t>) -> Option<Self> {
        source.number()
    }
}

impl AbilityPart for Mana {
    fn parse<'a>(text: &'a str, expected: &Expectations) -> Parsed<'a, Self> {
        let text = text.trim_start();
        let symbol = delimited(char('{'), take_till1(|c| c == '}'), char('}'));
        let symbols: Parsed<&str> = recognize(many1_count(symbol)).parse(text);
        let typed = || typed_mana(text).filter(|_| expected.is_printed());
        let mana = symbols.ok().or_else(typed).and_then(|(rest, symbols)| {
            Some((rest, Self::count(&symbols.parse::<ManaCost>().ok()?).ok()?))
        });
        mana.ok_or_else(|| expected.want(text, "plain mana such as `{1}{G}`"))
    }

    fn print(&self, out: &mut Sentence) {
        self.push_to(out.next_word());
    }

    fn store(&self, sink: &mut impl Sink) {
        sink.mana(*self);
    }

    fn load<'t>(source: &mut impl Source<'t>) -> Option<Self> {
        source.mana()
    }
}

/// Mana without braces, as people type it: `2R`, `1 G G`.
fn typed_mana(text: &str) -> Option<(&str, &str)> {
    let is_symbol = |it: char| "WUBRGCX".contains(it) || it.is_ascii_digit();
    let mut rest = text;
    loop {
        let start = rest.trim_start();
        let after_word = start.trim_start_matches(is_symbol);
        let is_first = rest.len() == text.len();
        // Only the first word may be a number, so that "pay 2 1/1 tokens" is not read.
        let is_mana = after_word.len() < start.len()
            && (is_first || !start.starts_with(|it: char| it.is_ascii_digit()))
            && !after_word.starts_with(|it: char| it.is_alphanumeric() || "/'’".contains(it));
        if !is_mana {
            return (!is_first).then(|| (rest, consumed(text, rest)));
        }
        rest = after_word;
    }
}

/// Two or more colours of mana, of which a player picks one: "{W} or {U}".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ManaChoice(Colors);

impl ManaChoice {
    /// A choice between `colors`, if there are several.
    pub fn new(colors: Colors) -> Option<Self> {
        (colors.len() > 1).then_some(Self(colors))
    }

    /// The colours to pick from.
    pub fn colors(self) -> Colors {
        self.0
    }
}

impl AbilityPart for ManaChoice {
    fn parse<'a>(mut text: &'a str, expected: &Expectations) -> Parsed<'a, Self> {
        let symbol = |text: &'a str| {
            let text = text.trim_start();
            let typed = |color: Color| {
                whole("W", text.strip_prefix(color.letter()).filter(|_| expected.is_printed())?)
            };
            let found =
                |color: Color| Some((after(text, color.symbol()).or_else(|| typed(color))?, color));
            Color::ALL.into_iter().find_map(found).ok_or(NO_MATCH)
        };
        let (mut colors, mut choice) = (Colors::NONE, Err(NO_MATCH));
        let mut follows_or = false;
        while let Ok((rest, color)) = symbol(text) {
            colors = colors | color.into();
            if let Some(both) = Self::new(colors).filter(|_| follows_or) {
                choice = Ok((rest, both));
            }
            let Ok((next, ())) = words(rest, expected, &["or", ",", ", or"]) else { break };
            (text, follows_or) = (next, consumed(rest, next).ends_with(['r', 'R']));
        }
        choice
    }

    fn print(&self, out: &mut Sentence) {
        for (index, color) in self.0.iter().enumerate() {
            if index > 0 {
                out.word("or");
            }
            out.word(color.symbol());
        }
    }

    fn store(&self, sink: &mut impl Sink) {
        sink.colors(self.0);
    }

    fn load<'t>(source: &mut impl Source<'t>) -> Option<Self> {
        source.colors().and_then(Self::new)
    }
}

impl AbilityPart for Color {
    fn parse<'a>(text: &'a str, expected: &Expectations) -> Parsed<'a, Self> {
        one_of(text, expected, "a colour", &Self::ALL, Self::name)
    }

    fn print(&self, out: &mut Sentence) {
        out.word(self.name());
    }

    fn store(&self, sink: &mut impl Sink) {
        sink.colors((*self).into());
    }

    fn load<'t>(source: &mut impl Source<'t>) -> Option<Self> {
        let colors = source.colors()?;
        Self::ALL.into_iter().find(|&color| colors == color.into())
    }
}

/// "colourless", "red", "black and green".
impl AbilityPart for Colors {
    fn parse<'a>(text: &'a str, expected: &Expectations) -> Parsed<'a, Self> {
        if let Ok((rest, ())) = words(text, expected, &["colourless", "colorless"]) {
            return Ok((rest, Self::NONE));
        }
        let (mut text, first) = Color::parse(text, expected)?;
        let mut colors = Self::from(first);
        while let Ok((rest, color)) =
            words(text, expected, &["and"]).and_then(|(rest, ())| Color::parse(rest, expected))
        {
            (text, colors) = (rest, colors | color.into());
        }
        Ok((text, colors))
    }

    fn print(&self, out: &mut Sentence) {
        if self.is_empty() {
            out.word("colourless");
        }
        for (index, color) in self.iter().enumerate() {
            if index > 0 {
                out.word("and");
            }
            color.print(out);
        }
    }

    fn store(&self, sink: &mut impl Sink) {
        sink.colors(*self);
    }

    fn load<'t>(source: &mut impl Source<'t>) -> Option<Self> {
        source.colors()
    }
}

impl AbilityPart for CardType {
    fn parse<'a>(text: &'a str, expected: &Expectations) -> Parsed<'a, Self> {
        one_of(text, expected, "a card type", Self::ALL, Self::name)
    }

    fn print(&self, out: &mut Sentence) {
        out.uncapitalized(self.name());
    }

    fn store(&self, sink: &mut impl Sink) {
        sink.name(NameSet::CardType, self.name());
    }

    fn load<'t>(source: &mut impl Source<'t>) -> Option<Self> {
        source.name(NameSet::CardType).and_then(Self::from_name)
    }
}

impl AbilityPart for Supertype {
    fn parse<'a>(text: &'a str, expected: &Expectations) -> Parsed<'a, Self> {
        one_of(text, expected, "a supertype", Self::ALL, Self::name)
    }

    fn print(&self, out: &mut Sentence) {
        out.uncapitalized(self.name());
    }

    fn store(&self, sink: &mut impl Sink) {
        sink.supertype(*self);
    }

    fn load<'t>(source: &mut impl Source<'t>) -> Option<Self> {
        // "token" reads back as a condition of its own.
        source.supertype().filter(|&supertype| supertype != Self::Token)
    }
}

/// A known subtype, in the singular or the plural, or any other in quotes.
impl AbilityPart for Subtype {
    fn parse<'a>(text: &'a str, expected: &Expectations) -> Parsed<'a, Self> {
        let text = text.trim_start();
        let rest = text.trim_start_matches(|c: char| c.is_alphabetic() || "'’-".contains(c));
        let word = consumed(text, rest);
        // Printed subtypes have a capital, which tells "Wall" from "will".
        if expected.is_printed() && !word.starts_with(char::is_uppercase) {
            return Err(expected.expect(text, "a subtype", Self::known()));
        }
        let spellings = [("", ""), ("s", ""), ("es", ""), ("ves", "f"), ("ies", "y")];
        let singulars = spellings.iter().filter_map(|(plural, singular)| {
            word.strip_suffix(plural).map(|stem| Self::new(&[stem, singular].concat()))
        });
        let known =
            singulars.map(|subtype| (rest, subtype)).find(|(_, known)| known.kind().is_some());
        known
            .or_else(|| quoted(text, expected).map(|(rest, word)| (rest, Self::new(word))))
            .ok_or_else(|| expected.expect(text, "a subtype", Self::known()))
    }

    fn print(&self, out: &mut Sentence) {
        match self.kind() {
            Some(_) => out.word(self.as_str()),
            None => out.display(format_args!("\"{self}\"")),
        }
    }

    fn store(&self, sink: &mut impl Sink) {
        sink.subtype(self);
    }

    fn load<'t>(source: &mut impl Source<'t>) -> Option<Self> {
        source.subtype().filter(|subtype| can_be_quoted(subtype.as_str()))
    }
}

/// A known keyword, or any other in quotes.
impl AbilityPart for Keyword {
    fn parse<'a>(text: &'a str, expected: &Expectations) -> Parsed<'a, Self> {
        let text = text.trim_start();
        let known = Self::known().filter_map(|word| Some((whole(word, after(text, word)?)?, word)));
        let found = known.min_by_key(|(rest, _)| rest.len()).or_else(|| quoted(text, expected));
        found
            .map(|(rest, word)| (rest, Self::new(word)))
            .ok_or_else(|| expected.expect(text, "a keyword such as `flying`", Self::known()))
    }

    fn print(&self, out: &mut Sentence) {
        if self.is_known() {
            out.uncapitalized(self.as_str());
        } else {
            out.display(format_args!("\"{}\"", self.uncapitalized()));
        }
    }

    fn store(&self, sink: &mut impl Sink) {
        sink.keyword(self);
    }

    fn load<'t>(source: &mut impl Source<'t>) -> Option<Self> {
        source.keyword().filter(|keyword| can_be_quoted(keyword.as_str()))
    }
}

/// In printed text, quotes hold an ability and never a single word.
fn quoted<'a>(text: &'a str, expected: &Expectations) -> Option<(&'a str, &'a str)> {
    let (word, rest) =
        text.strip_prefix('"').filter(|_| !expected.is_printed())?.split_once('"')?;
    can_be_quoted(word.trim()).then_some((rest, word))
}

fn can_be_quoted(word: &str) -> bool {
    !word.is_empty() && !word.contains('"')
}

/// One of a closed set of words, in the singular or with a plural "s".
fn one_of<'a, T: Copy>(
    text: &'a str,
    expected: &Expectations,
    what: &str,
    all: &[T],
    name: fn(T) -> &'static str,
) -> Parsed<'a, T> {
    let text = text.trim_start();
    let found = all.iter().find_map(|&one| {
        let rest = after(text, name(one))?;
        Some((whole(name(one), rest.strip_prefix('s').unwrap_or(rest))?, one))
    });
    found
        .ok_or_else(|| expected.expect(text, what, all.iter().map(|&one| name(one).to_lowercase())))
}

/// One or more terms side by side.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Words<T>(Vec<T>);

impl<T> Words<T> {
    /// These words, if there are from 1 to 64.
    pub fn new(words: Vec<T>) -> Option<Self> {
        (1..=Self::MOST).contains(&words.len()).then_some(Self(words))
    }

    /// More than any block of operands holds, so that running out of room gets its own message.
    pub(super) const MOST: usize = 64;
}

impl<T> Deref for Words<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T: AbilityPart> AbilityPart for Words<T> {
    fn parse<'a>(text: &'a str, expected: &Expectations) -> Parsed<'a, Self> {
        many_m_n(1, Self::MOST, |text| T::parse(text, expected)).map(Self).parse(text)
    }

    fn print(&self, out: &mut Sentence) {
        self.iter().for_each(|word| word.print(out));
    }

    fn visit(&mut self, visit: &mut dyn FnMut(&mut dyn Any)) {
        self.0.iter_mut().for_each(|word| word.visit(visit));
    }

    fn store(&self, sink: &mut impl Sink) {
        sink.count(self.len());
        self.iter().for_each(|word| word.store(sink));
    }

    fn load<'t>(source: &mut impl Source<'t>) -> Option<Self> {
        let count = source.count().filter(|&count| count > 0)?;
        let mut words = Vec::with_capacity(count);
        for _ in 0..count {
            words.push(T::load(source)?);
        }
        Some(Self(words))
    }
}
