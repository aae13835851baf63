//! Mana costs, in every spelling that card lists use.

use std::fmt;
use std::str::FromStr;

use nom::branch::alt;
use nom::bytes::complete::take_until;
use nom::character::complete::{alphanumeric1, anychar, char, digit1};
use nom::combinator::recognize;
use nom::multi::many1_count;
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};
use smol_str::SmolStr;

use super::{Color, Colors};
use crate::text::SyntaxError;

/// One symbol of a cost.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum ManaSymbol {
    /// `{X}`
    X,
    /// `{3}`
    Generic(u32),
    /// `{S}`
    Snow,
    /// `{C}`
    Colorless,
    /// `{W}`
    Colored(Color),
    /// `{W/U}`, with the colours in printed order.
    Hybrid(Color, Color),
    /// `{2/W}`
    GenericHybrid(Color),
    /// `{C/W}`
    ColorlessHybrid(Color),
    /// `{W/P}`
    Phyrexian(Color),
    /// `{W/U/P}`, with the colours in printed order.
    PhyrexianHybrid(Color, Color),
    /// A rare symbol such as `{Y}` or `{HW}`, without its braces.
    Other(Box<str>),
}

impl ManaSymbol {
    const RARE: [&str; 10] = ["Y", "Z", "HW", "HR", "H", "L", "D", "½", "∞", "C/P"];

    /// Reads one symbol without braces. Slashes are optional and their order is free, so `GU`,
    /// `U/G`, `2W` and `PB` all read.
    pub(crate) fn from_token(token: &str) -> Option<Self> {
        let token: SmolStr =
            token.trim().chars().map(|character| character.to_ascii_uppercase()).collect();
        if token.bytes().all(|byte| byte.is_ascii_digit()) {
            return token.parse().ok().map(Self::Generic);
        }
        if Self::RARE.contains(&token.as_str()) {
            return Some(Self::Other(token.as_str().into()));
        }
        let colors: Colors = token.chars().filter_map(Color::from_letter).collect();
        let others: SmolStr =
            token.chars().filter(|&c| c != '/' && Color::from_letter(c).is_none()).collect();
        let letters = token.chars().filter(|&character| character != '/').count();
        if letters != colors.len() + others.len()
            || colors.len() > 2
            || token.starts_with('/')
            || token.ends_with('/')
        {
            return None;
        }
        let mut colors = colors.iter();
        Some(match (others.as_str(), colors.next(), colors.next()) {
            ("X", None, _) => Self::X,
            ("S", None, _) => Self::Snow,
            ("C", None, _) => Self::Colorless,
            ("", Some(color), None) => Self::Colored(color),
            ("2", Some(color), None) => Self::GenericHybrid(color),
            ("C", Some(color), None) => Self::ColorlessHybrid(color),
            ("P", Some(color), None) => Self::Phyrexian(color),
            ("", Some(first), Some(second)) => Self::Hybrid(first, second),
            ("P", Some(first), Some(second)) => Self::PhyrexianHybrid(first, second),
            _ => return None,
        })
    }

    /// The colours that it gives its card.
    pub fn colors(&self) -> Colors {
        match *self {
            Self::Colored(color)
            | Self::GenericHybrid(color)
            | Self::ColorlessHybrid(color)
            | Self::Phyrexian(color) => color.into(),
            Self::Hybrid(first, second) | Self::PhyrexianHybrid(first, second) => {
                [first, second].into_iter().collect()
            }
            _ => Colors::NONE,
        }
    }

    /// What it adds to a mana value.
    pub fn mana_value(&self) -> u32 {
        match *self {
            Self::X | Self::Other(_) => 0,
            Self::Generic(amount) => amount,
            Self::GenericHybrid(_) => 2,
            _ => 1,
        }
    }

    /// Like [`mana_value`](Self::mana_value), with the half and infinite mana of joke cards.
    pub(super) fn exact_mana_value(&self) -> f64 {
        match self {
            Self::Other(symbol) => match &**symbol {
                "HW" | "HR" | "½" => 0.5,
                "∞" => f64::INFINITY,
                "Y" | "Z" | "D" => 0.0,
                _ => 1.0,
            },
            _ => self.mana_value().into(),
        }
    }
}

impl fmt::Display for ManaSymbol {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::X => f.write_str("{X}"),
            Self::Generic(amount) => write!(f, "{{{amount}}}"),
            Self::Snow => f.write_str("{S}"),
            Self::Colorless => f.write_str("{C}"),
            Self::Colored(color) => f.write_str(color.symbol()),
            Self::Hybrid(first, second) => write!(f, "{{{}/{}}}", first.letter(), second.letter()),
            Self::GenericHybrid(color) => write!(f, "{{2/{}}}", color.letter()),
            Self::ColorlessHybrid(color) => write!(f, "{{C/{}}}", color.letter()),
            Self::Phyrexian(color) => write!(f, "{{{}/P}}", color.letter()),
            Self::PhyrexianHybrid(first, second) => {
                write!(f, "{{{}/{}/P}}", first.letter(), second.letter())
            }
            Self::Other(symbol) => write!(f, "{{{symbol}}}"),
        }
    }
}

/// A mana cost, with its symbols in the order written. An empty cost differs from `{0}`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ManaCost(Vec<ManaSymbol>);

impl ManaCost {
    /// Its symbols.
    pub fn symbols(&self) -> &[ManaSymbol] {
        &self.0
    }

    /// Whether there is no cost at all.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The colours of its symbols.
    pub fn colors(&self) -> Colors {
        self.0.iter().fold(Colors::NONE, |colors, symbol| colors | symbol.colors())
    }

    /// The total amount of mana, with X as 0.
    pub fn mana_value(&self) -> u32 {
        self.0.iter().fold(0, |total, symbol| total.saturating_add(symbol.mana_value()))
    }

    /// The same cost in printed order, with its generic mana as one symbol. Two spellings of one
    /// cost are equal after this.
    #[must_use]
    pub fn normalized(&self) -> Self {
        let is_generic = |symbol: &&ManaSymbol| matches!(symbol, ManaSymbol::Generic(_));
        let mut symbols = Vec::with_capacity(self.0.len());
        symbols.extend(self.0.iter().filter(|symbol| !is_generic(symbol)).cloned());
        let generic = self.0.iter().filter(is_generic).map(ManaSymbol::mana_value);
        let amount = generic.fold(0, u32::saturating_add);
        if amount > 0 || (symbols.is_empty() && !self.is_empty()) {
            symbols.insert(0, ManaSymbol::Generic(amount));
        }
        let wheel = self.colors();
        symbols.sort_by_key(|symbol| {
            let first = symbol.colors().iter().next();
            (wheel.iter().position(|color| Some(color) == first), symbol.clone())
        });
        Self(symbols)
    }
}

impl FromIterator<ManaSymbol> for ManaCost {
    fn from_iter<I: IntoIterator<Item = ManaSymbol>>(symbols: I) -> Self {
        Self(symbols.into_iter().collect())
    }
}

/// `{3}{W}{W}`, or nothing.
impl fmt::Display for ManaCost {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|symbol| symbol.fmt(f))
    }
}

/// Reads `{3}{W}{W}`, `3WW` or `3 W W`, in either case.
impl FromStr for ManaCost {
    type Err = SyntaxError;

    fn from_str(text: &str) -> Result<Self, SyntaxError> {
        refuse_ambiguous_pair(text)?;
        let mut symbols = Vec::new();
        let mut rest = text.trim();
        while let Ok((after, token)) = token(rest) {
            symbols.push(ManaSymbol::from_token(token).ok_or_else(|| {
                SyntaxError::about(format!("`{token}` is not a mana symbol"), text, token).help(
                    "write a cost as {3}{W}{W}, 3WW or 3 W W; the colours are W, U, B, R and G",
                )
            })?);
            rest = after.trim_start();
        }
        Ok(Self(symbols))
    }
}

/// One symbol: in braces, with a slash, a number, or any single character.
fn token(text: &str) -> IResult<&str, &str> {
    let braced = delimited(char('{'), take_until("}"), char('}'));
    let slashed = recognize((anychar, many1_count(preceded(char('/'), anychar))));
    alt((braced, slashed, digit1, recognize(anychar))).parse(text)
}

/// Forge means `{G/W}` by the `GW` of `2 GW`, and most people mean `{G}{W}`.
fn refuse_ambiguous_pair(text: &str) -> Result<(), SyntaxError> {
    let is_pair = |word: &&str| {
        let letters: IResult<&str, &str> = alphanumeric1(*word);
        letters.is_ok_and(|(rest, _)| rest.is_empty())
            && matches!(ManaSymbol::from_token(word), Some(ManaSymbol::Hybrid(..)))
    };
    let Some(pair) = text.split_whitespace().find(is_pair).filter(|pair| *pair != text.trim())
    else {
        return Ok(());
    };
    let (first, second) = pair.split_at(1);
    Err(SyntaxError::about(
        format!("`{pair}` could be two symbols or one hybrid symbol"),
        text,
        pair,
    )
    .help(format!("write `{first} {second}` for two, or `{first}/{second}` for hybrid")))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> String {
        text.parse::<ManaCost>().unwrap().to_string()
    }

    #[test]
    fn every_spelling_reads_alike() {
        for text in ["{3}{W}{W}", "3WW", "3 W W", " 3ww ", "{3} {w}W"] {
            assert_eq!(read(text), "{3}{W}{W}");
        }
        assert_eq!(read("X10U/G{PB}{2W}"), "{X}{10}{G/U}{B/P}{2/W}");
        assert_eq!(read("GW"), "{G}{W}");
    }

    #[test]
    fn a_fault_is_marked() {
        let fault = |text: &str| text[text.parse::<ManaCost>().unwrap_err().range].to_owned();
        assert_eq!(fault("{3}{Q}"), "Q");
        assert_eq!(fault("{3}{W"), "{");
        assert_eq!(fault("2 GW"), "GW");
        assert_eq!(fault("99999999999"), "99999999999");
    }

    #[test]
    fn order_and_split_numbers_are_only_spelling() {
        assert_eq!("W1G{2}X".parse::<ManaCost>().unwrap().normalized().to_string(), "{X}{3}{G}{W}");
    }
}
