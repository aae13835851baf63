//! The five colours, and sets of them.

use std::fmt;
use std::ops::{BitAnd, BitOr};
use std::str::FromStr;

use crate::report::did_you_mean;
use crate::text::SyntaxError;

/// One of the five colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Color {
    /// `W`
    White,
    /// `U`
    Blue,
    /// `B`
    Black,
    /// `R`
    Red,
    /// `G`
    Green,
}

impl Color {
    /// The colours in the order of the colour wheel.
    pub const ALL: [Self; 5] = [Self::White, Self::Blue, Self::Black, Self::Red, Self::Green];

    /// The colours in the order of their bits in both `.mdb` formats, lowest first.
    pub(crate) const STORED: [Self; 5] =
        [Self::Black, Self::Blue, Self::Green, Self::Red, Self::White];

    /// Its capital letter.
    pub fn letter(self) -> char {
        ['W', 'U', 'B', 'R', 'G'][self as usize]
    }

    /// Its mana symbol, such as `{W}`.
    pub(super) fn symbol(self) -> &'static str {
        static SYMBOLS: [&str; 5] = ["{W}", "{U}", "{B}", "{R}", "{G}"];
        SYMBOLS[self as usize]
    }

    /// Its name in lower case.
    pub fn name(self) -> &'static str {
        static NAMES: [&str; 5] = ["white", "blue", "black", "red", "green"];
        NAMES[self as usize]
    }

    /// The colour with this letter, in either case.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|color| color.letter().eq_ignore_ascii_case(&letter))
    }

    /// The colour with this name, in any case.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|color| color.name().eq_ignore_ascii_case(name))
    }

    const fn bit(self) -> u8 {
        match self {
            Self::White => 16,
            Self::Blue => 2,
            Self::Black => 1,
            Self::Red => 8,
            Self::Green => 4,
        }
    }
}

/// For each set of colours, the walk round the wheel that starts with them. Any set is a run of
/// neighbours, or else a run of every second colour.
static WALKS: [[Color; 5]; 32] = {
    let mut walks = [Color::ALL; 32];
    // Counting down lets the earlier walk win where two give one set.
    let mut way = 10;
    while way > 0 {
        way -= 1;
        let (step, start, mut walk, mut set, mut n) = (way / 5 + 1, way % 5, Color::ALL, 0, 0);
        while n < 5 {
            walk[n] = Color::ALL[(start + n * step) % 5];
            set |= walk[n].bit();
            walks[set as usize] = walk;
            n += 1;
        }
    }
    walks
};

/// A set of colours. The empty set is colourless.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Colors(u8);

impl Colors {
    /// No colour.
    pub const NONE: Self = Self(0);
    /// All five.
    pub const ALL: Self = Self(0x1f);

    /// Whether `color` is in the set.
    pub fn contains(self, color: Color) -> bool {
        self.0 & color.bit() != 0
    }

    /// How many colours there are.
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether it is colourless.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The colours in the order that a printed cost has them: `GW`, not `WG`.
    pub fn iter(self) -> impl Iterator<Item = Color> {
        WALKS[usize::from(self.0 & Self::ALL.0)].iter().copied().take(self.len())
    }

    /// The letters in alphabetical order, as Scryfall lists them.
    pub fn letters(self) -> Vec<char> {
        let mut letters: Vec<_> = self.iter().map(Color::letter).collect();
        letters.sort_unstable();
        letters
    }

    /// Appends `white, blue`, or `colourless`.
    pub(crate) fn push_to(self, out: &mut String) {
        if self.is_empty() {
            out.push_str("colourless");
        }
        for (at, color) in self.iter().enumerate() {
            if at > 0 {
                out.push_str(", ");
            }
            out.push_str(color.name());
        }
    }

    /// The mask of both `.mdb` formats: black 1, blue 2, green 4, red 8, white 16.
    pub(crate) fn bits(self) -> u8 {
        self.0
    }

    /// The colours of such a mask. Other bits are dropped.
    pub(crate) fn from_bits(bits: u16) -> Self {
        Self(bits.to_le_bytes()[0] & Self::ALL.0)
    }
}

impl From<Color> for Colors {
    fn from(color: Color) -> Self {
        Self(color.bit())
    }
}

impl FromIterator<Color> for Colors {
    fn from_iter<I: IntoIterator<Item = Color>>(colors: I) -> Self {
        colors.into_iter().fold(Self::NONE, |set, color| set | color.into())
    }
}

impl BitOr for Colors {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Colors {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

/// `white, blue`, or `colourless`.
impl fmt::Display for Colors {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut names = String::new();
        self.push_to(&mut names);
        f.write_str(&names)
    }
}

/// Reads letters (`WU`), names (`white, blue`), or `colourless`.
impl FromStr for Colors {
    type Err = SyntaxError;

    fn from_str(text: &str) -> Result<Self, SyntaxError> {
        let words =
            text.split(|character: char| character.is_whitespace() || ",/{}".contains(character));
        let mut colors = Self::NONE;
        for word in words {
            if ["colourless", "colorless", "none", "c", "and"]
                .iter()
                .any(|none| none.eq_ignore_ascii_case(word))
            {
                continue;
            }
            let named = Color::from_name(word)
                .map(Self::from)
                .or_else(|| word.chars().map(Color::from_letter).collect());
            colors = colors
                | named.ok_or_else(|| {
                    SyntaxError::about(format!("`{word}` is not a colour"), text, word)
                    .help("the colours are white, blue, black, red and green, or W, U, B, R and G")
                    .help(did_you_mean(word, Color::ALL.map(Color::name)))
                })?;
        }
        Ok(colors)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_set_is_listed_in_printed_order() {
        for printed in ["WU", "GW", "WB", "RW", "GU", "RGW", "GWU", "WBG", "GUR", "GWUB", "WUBRG"] {
            let colors: Colors = printed.parse().unwrap();
            assert_eq!(colors.iter().map(Color::letter).collect::<String>(), printed);
        }
        assert!(
            (0..32)
                .map(Colors::from_bits)
                .all(|colors| colors.iter().collect::<Colors>() == colors)
        );
    }
}
