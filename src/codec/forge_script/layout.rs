//! A script is `Key:value` lines, grouped into faces.

use nom::bytes::complete::take_till1;
use nom::character::complete::{one_of, space0};
use nom::sequence::terminated;
use nom::{IResult, Parser};

use crate::report::Place;
use crate::text::{TextFile, TextLine};

/// A `Key:value` line.
#[derive(Clone, Copy)]
pub(super) struct ScriptLine<'a> {
    pub(super) key: &'a str,
    pub(super) value: &'a str,
    pub(super) line: TextLine<'a>,
}

impl ScriptLine<'_> {
    pub(super) fn is(&self, key: &str) -> bool {
        self.key.eq_ignore_ascii_case(key)
    }

    pub(super) fn text(&self) -> String {
        self.line.text.trim().to_owned()
    }

    /// Whether Forge finds its key: that takes a colon right after it.
    pub(super) fn has_colon(&self) -> bool {
        let end = nom::Offset::offset(self.line.text, self.key) + self.key.len();
        self.line.text[end..].starts_with(':')
    }

    /// The inner line of a `Variant:B:PT:3/1`.
    pub(super) fn variant(&self) -> Option<Self> {
        let (_, rest) = self.value.split_once(':').filter(|_| self.is("Variant"))?;
        let (key, value) = key_and_value(rest)?;
        Some(Self { key, value, ..*self })
    }

    /// The place of `part`, which is a slice of this line.
    pub(super) fn place(&self, file: &TextFile, part: &str) -> Place {
        let start = self.line.start + nom::Offset::offset(self.line.text, part);
        file.place(start..start + part.len())
    }
}

/// A `$` is read as the colon too, though `check` says that Forge ignores such a line.
pub(super) fn key_and_value(line: &str) -> Option<(&str, &str)> {
    let key = take_till1(|character: char| !character.is_ascii_alphanumeric());
    let parsed: IResult<&str, &str> = terminated(key, (space0, one_of(":$"))).parse(line.trim());
    parsed.ok().map(|(value, key)| (key, value.trim()))
}

/// The `Name$ value` pairs of an ability, trimmed. A part without `$` has no value.
pub(super) fn parameters(ability: &str) -> impl Iterator<Item = (&str, Option<&str>)> + Clone {
    ability.split('|').filter(|part| !part.trim().is_empty()).map(|part| {
        part.split_once('$')
            .map_or((part.trim(), None), |(name, it)| (name.trim(), Some(it.trim())))
    })
}

/// The keys that a face is read from. Each stands once in a face, but for `K`.
pub(super) const CARD_KEYS: [&str; 9] =
    ["Name", "ManaCost", "Types", "PT", "Loyalty", "Defense", "Colors", "Oracle", "K"];

/// The lines of one face.
#[derive(Default)]
pub(super) struct Face<'a> {
    /// The `ALTERNATE` or `SPECIALIZE` line before a further face.
    pub(super) opening: Option<TextLine<'a>>,
    pub(super) lines: Vec<ScriptLine<'a>>,
    has_name: bool,
}

impl<'a> Face<'a> {
    pub(super) fn starting_with(line: ScriptLine<'a>) -> Self {
        let mut face = Self::default();
        face.push(line);
        face
    }

    pub(super) fn after(opening: TextLine<'a>) -> Self {
        Self { opening: Some(opening), ..Self::default() }
    }

    pub(super) fn push(&mut self, line: ScriptLine<'a>) {
        self.has_name |= line.is("Name");
        self.lines.push(line);
    }

    pub(super) fn has_name(&self) -> bool {
        self.has_name
    }

    /// Where a key is repeated, Forge takes the last. One that only the printed variants of a card
    /// have is taken from the first of them.
    pub(super) fn get(&self, key: &str) -> Option<ScriptLine<'a>> {
        let own = self.lines.iter().rfind(|line| line.is(key)).copied();
        own.or_else(|| self.lines.iter().filter_map(ScriptLine::variant).find(|line| line.is(key)))
    }
}
