//! The type line: supertypes, card types and subtypes.

use std::fmt;
use std::str::FromStr;

use nom::bytes::complete::{take_till1, take_while};
use nom::character::complete::satisfy;
use nom::combinator::{iterator, recognize};
use nom::sequence::preceded;
use nom::{IResult, Parser};

use super::Subtype;
use super::words::word_enum;
use crate::report::did_you_mean;
use crate::text::SyntaxError;

word_enum! {
    /// A word that stands before the card types.
    Supertype { Token "Token", Basic "Basic", Legendary "Legendary", Ongoing "Ongoing", Snow "Snow", World "World" }
}

word_enum! {
    /// A card type. They are declared in printed order. Kindred is today's name for Tribal.
    CardType {
        Tribal "Tribal", Kindred "Kindred", Enchantment "Enchantment", Artifact "Artifact", Land "Land",
        Creature "Creature", Planeswalker "Planeswalker", Battle "Battle", Instant "Instant", Sorcery "Sorcery",
        Conspiracy "Conspiracy", Dungeon "Dungeon", Emblem "Emblem", Phenomenon "Phenomenon", Plane "Plane",
        Scheme "Scheme", Vanguard "Vanguard",
    }
}

/// A type line, with each kind of word in the order written.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct TypeLine {
    /// Such as Legendary.
    pub supertypes: Vec<Supertype>,
    /// Such as Creature.
    pub types: Vec<CardType>,
    /// Words before the dash that are neither, such as the `Card` of an art card.
    pub unknown_types: Vec<String>,
    /// Such as Goblin.
    pub subtypes: Vec<Subtype>,
}

impl TypeLine {
    /// Reads whatever a card list holds. With no dash, each word that is not a type is a subtype.
    pub fn lenient(text: &str) -> Self {
        let has_dash = words(text).any(is_dash);
        let mut line = Self::default();
        let mut words = words(text);
        for word in words.by_ref().take_while(|word| !is_dash(word)) {
            match (Supertype::from_name(word), CardType::from_name(word)) {
                (Some(supertype), _) => line.supertypes.push(supertype),
                (_, Some(card_type)) => line.types.push(card_type),
                _ if has_dash => line.unknown_types.push(word.to_owned()),
                _ => line.subtypes.push(Subtype::new(word)),
            }
        }
        line.subtypes.extend(words.filter(|word| !is_dash(word)).map(Subtype::new));
        line
    }

    /// The line as Scryfall spells it, with an em dash.
    pub fn with_em_dash(&self) -> String {
        let mut line = String::new();
        self.write("—", &mut line);
        line
    }

    /// Appends the line, with `dash` before its subtypes.
    pub(crate) fn write(&self, dash: &str, out: &mut String) {
        let start = out.len();
        let mut add = |word: &str| {
            if out.len() > start {
                out.push(' ');
            }
            out.push_str(word);
        };
        self.supertypes.iter().for_each(|supertype| add(supertype.name()));
        self.unknown_types.iter().for_each(|word| add(word));
        self.types.iter().for_each(|card_type| add(card_type.name()));
        self.subtypes.first().inspect(|_| add(dash));
        self.subtypes.iter().for_each(|subtype| add(subtype.as_str()));
    }

    /// Whether `text` would be read back as a single word.
    pub(crate) fn is_one_word(text: &str) -> bool {
        words(text).next() == Some(text) && !is_dash(text)
    }

    /// The words of a type line, each a slice of `text`. A dash is a word.
    pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> {
        words(text)
    }
}

fn is_long_dash(character: char) -> bool {
    matches!(character, '—' | '–' | '−')
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    fn word(text: &str) -> IResult<&str, &str> {
        let letters =
            take_till1(|character: char| character.is_whitespace() || is_long_dash(character));
        preceded(take_while(char::is_whitespace), recognize(satisfy(is_long_dash)).or(letters))
            .parse(text)
    }
    iterator(text, word)
}

fn is_dash(word: &str) -> bool {
    word.chars().all(|character| character == '-' || is_long_dash(character))
}

/// `Creature - Human Wizard`
impl fmt::Display for TypeLine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut line = String::with_capacity(48);
        self.write("-", &mut line);
        f.pad(&line)
    }
}

/// Reads a line with any dash or none, and refuses a word that stands where a card type must.
impl FromStr for TypeLine {
    type Err = SyntaxError;

    fn from_str(text: &str) -> Result<Self, SyntaxError> {
        let line = Self::lenient(text);
        let mut before_dash = words(text).take_while(|word| !is_dash(word));
        let unknown = before_dash.find(|word| {
            Supertype::from_name(word).is_none() && CardType::from_name(word).is_none()
        });
        match unknown {
            Some(word) if line.types.is_empty() || !line.unknown_types.is_empty() => {
                Err(SyntaxError::about(format!("`{word}` is not a card type"), text, word)
                    .help("a type line reads `Legendary Creature - Elf Druid`, with the subtypes after the dash")
                    .help(did_you_mean(word, CardType::names().chain(Supertype::names()))))
            }
            _ => Ok(line),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_dash_or_none_reads_alike() {
        for text in [
            "Legendary Creature - Elf Druid",
            "legendary creature elf druid",
            "Creature Legendary—Elf Druid",
        ] {
            assert_eq!(
                text.parse::<TypeLine>().unwrap().with_em_dash(),
                "Legendary Creature — Elf Druid"
            );
        }
        assert_eq!(TypeLine::lenient("Artifact Creature Assembly-Worker").subtypes.len(), 1);
    }

    #[test]
    fn a_misspelt_type_is_marked() {
        let error = "Legendary Creture - Elf".parse::<TypeLine>().unwrap_err();
        assert_eq!(
            (error.range, error.help.as_deref()),
            (10..17, Some("did you mean `Creature`?"))
        );
    }
}
