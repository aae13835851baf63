//! The typed value of a cell, and the values of a row.

use std::fmt;
use std::ops::RangeInclusive;

use nom::branch::alt;
use nom::bytes::complete::tag_no_case;
use nom::character::complete::{char, hex_digit1, i32, one_of};
use nom::combinator::{all_consuming, opt, recognize};
use nom::multi::{many_m_n, many1_count};
use nom::sequence::{preceded, terminated};
use nom::{IResult, Parser};

use super::layout::{Codes, Column, Edition, Kind};

/// The generic mana that stands for X.
pub(super) const X: i32 = 40;

/// Up to the largest cost on a printed card, though the description says 9.
pub(super) const GENERIC: RangeInclusive<i32> = 0..=16;

/// The power or toughness `*`. `n+*` is `STAR + n`, and `n-*` is `2 * STAR + n`.
pub(super) const STAR: i32 = 100;

const STATS: RangeInclusive<i32> = 1 - STAR..=3 * STAR - 1;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Value {
    Number(i32),
    Hex {
        number: i32,
        digits: usize,
    },
    /// The cell as it stands: text, or what should have been a number.
    Text(String),
}

impl Value {
    pub(super) fn parse(cell: &str, kind: &Kind) -> Self {
        let parsed = match kind {
            Kind::Name | Kind::Text => None,
            _ if kind.is_hex() => hex_digits(cell.trim()).ok().and_then(|(_, digits)| {
                let number = i32::from_str_radix(digits, 16).ok()?;
                Some(Self::Hex { number, digits: digits.len() })
            }),
            _ => whole_number(cell.trim()).ok().map(|(_, number)| Self::Number(number)),
        };
        parsed.unwrap_or_else(|| Self::Text(cell.to_owned()))
    }

    /// A number as the game's list mostly spells it: in hex, with a zero before up to four digits.
    pub(super) fn of(number: i32, kind: &Kind) -> Self {
        let needed = format!("{number:x}").len();
        match kind {
            _ if !kind.is_hex() => Self::Number(number),
            _ if number == 0 => Self::Hex { number, digits: 1 },
            _ => Self::Hex { number, digits: (needed + 1).min(5).max(needed) },
        }
    }

    /// What a column holds when there is nothing to say.
    pub(super) fn blank(column: Column) -> Self {
        match column.kind() {
            _ if Column::NEW_TYPES.contains(&column) => Self::Text("-1".to_owned()),
            Kind::Name | Kind::Text => Self::Text(String::new()),
            Kind::Code(codes) => Self::Number(codes.code("none").unwrap_or(0)),
            kind => Self::of(0, kind),
        }
    }

    pub(super) fn number(&self) -> Option<i32> {
        match *self {
            Self::Number(number) | Self::Hex { number, .. } => Some(number),
            Self::Text(_) => None,
        }
    }

    /// What a column of this kind takes, if it does not take this value.
    pub(super) fn expectation(&self, kind: &Kind) -> Option<String> {
        let is_allowed = self.number().is_some_and(|number| match kind {
            Kind::Number(range) => range.contains(&number),
            Kind::Flag => (0..=1).contains(&number),
            Kind::Generic => GENERIC.contains(&number) || number == X,
            Kind::Stat => STATS.contains(&number),
            // The game's list leaves 0 in any column that it has no use for.
            Kind::Code(codes) | Kind::Hex(codes) => number == 0 || codes.name(number).is_some(),
            Kind::Bits(codes) => number & !codes.iter().map(|(bit, _)| bit).sum::<i32>() == 0,
            Kind::SetRarities => set_rarities(number).is_some(),
            Kind::Name | Kind::Text => true,
        });
        let list = |codes: Codes| {
            let named = codes.iter().map(|(code, name)| format!("{} {name}", Self::of(code, kind)));
            named.collect::<Vec<_>>().join(", ")
        };
        Some(match kind {
            Kind::Name | Kind::Text => return None,
            _ if is_allowed => return None,
            Kind::Number(range) => format!("a number from {} to {}", range.start(), range.end()),
            Kind::Flag => "0 or 1".to_owned(),
            Kind::Generic => format!("a number up to {}, or {X} for X", GENERIC.end()),
            Kind::Stat => format!("a number below {STAR}, or {STAR} for *"),
            Kind::Code(codes) if codes.iter().count() > 16 => {
                format!("a code up to {}", codes.iter().map(|(code, _)| code).max().unwrap_or(0))
            }
            Kind::Code(codes) | Kind::Hex(codes) => format!("one of: {}", list(*codes)),
            Kind::Bits(codes) => format!("a sum of: {}", list(*codes)),
            Kind::SetRarities => {
                "up to five of the digits 0, 1, 3, 5, 7 and 9, then `h`".to_owned()
            }
        })
    }
}

/// `12`, or the `12.0` that some spreadsheets and scripts make of it.
fn whole_number(cell: &str) -> IResult<&str, i32> {
    all_consuming(terminated(i32, opt((one_of(".,"), many_m_n(1, 2, char('0')))))).parse(cell)
}

/// `0800h`, `0x800`, or the plain 0 that is the same in any base.
fn hex_digits(cell: &str) -> IResult<&str, &str> {
    alt((
        all_consuming(terminated(hex_digit1, tag_no_case("h"))),
        all_consuming(preceded(tag_no_case("0x"), hex_digit1)),
        all_consuming(recognize(many1_count(char('0')))),
    ))
    .parse(cell)
}

/// Each set that a card is in, with its rarity there. `None` if a digit has no meaning.
pub(super) fn set_rarities(number: i32) -> Option<Vec<(&'static str, &'static str)>> {
    let digits = Codes::SET.iter().map(|(place, set)| (set, (number >> (4 * place)) & 0xf));
    let named = digits.filter(|&(_, digit)| digit != 0);
    let named = named.map(|(set, digit)| Some((set, Codes::SET_RARITY.name(digit)?)));
    (number >> (4 * Codes::SET.iter().count()) == 0).then(|| named.collect())?
}

/// The cell.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Hex { number, digits } => {
                let needed = format!("{number:X}");
                write!(f, "{}{needed}h", "0".repeat(digits.saturating_sub(needed.len())))
            }
            Self::Text(text) => f.write_str(text),
        }
    }
}

/// A value for any of the columns, and the cells of columns that are not Manalink's.
#[derive(Clone, Debug)]
pub(super) struct Values {
    known: Vec<Option<Value>>,
    /// Each with its header.
    pub(super) others: Vec<(String, String)>,
    pub(super) edition: Edition,
    /// The headers of a Manalink 3 file, which only its first row has.
    pub(super) headers: Vec<String>,
}

impl Values {
    pub(super) fn new(edition: Edition) -> Self {
        Self { known: vec![None; Column::COUNT], others: Vec::new(), edition, headers: Vec::new() }
    }

    pub(super) fn get(&self, column: Column) -> Option<&Value> {
        self.known[column.index()].as_ref()
    }

    pub(super) fn or_blank(&self, column: Column) -> Value {
        self.get(column).cloned().unwrap_or_else(|| Value::blank(column))
    }

    pub(super) fn set(&mut self, column: Column, value: Value) {
        self.known[column.index()] = Some(value);
    }

    /// 0 where there is no number.
    pub(super) fn number(&self, column: Column) -> i32 {
        self.get(column).and_then(Value::number).unwrap_or(0)
    }

    pub(super) fn set_number(&mut self, column: Column, number: i32) {
        self.set(column, Value::of(number, column.kind()));
    }

    /// The name of the column's code.
    pub(super) fn word(&self, column: Column) -> Option<&'static str> {
        match column.kind() {
            Kind::Code(codes) => codes.name(self.number(column)),
            _ => None,
        }
    }

    pub(super) fn text(&self, column: Column) -> &str {
        match self.get(column) {
            Some(Value::Text(text)) => text,
            _ => "",
        }
    }

    pub(super) fn set_text(&mut self, column: Column, text: impl Into<String>) {
        self.set(column, Value::Text(text.into()));
    }
}
