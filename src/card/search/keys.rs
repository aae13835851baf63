//! The keys of a search, and the term that each makes of its value.

use super::colors;
use super::comparison::{Comparison, Quantity, number};
use super::haystack::fold;
use super::property::PROPERTIES;
use super::term::{ColorSource, SearchTerm};
use super::words::Pattern;
use crate::card::{Keyword, Rarity};
use crate::report::did_you_mean;
use crate::text::SyntaxError;

#[derive(Clone, Copy)]
enum Key {
    Name,
    Type,
    Text { with_reminders: bool },
    Keyword,
    Colors(ColorSource),
    Cost,
    Rarity,
    Quantity(Quantity),
    Is,
    Not,
}

const KEYS: &[(&[&str], Key)] = &[
    (&["name"], Key::Name),
    (&["t", "type"], Key::Type),
    (&["o", "oracle"], Key::Text { with_reminders: false }),
    (&["fo", "fulloracle"], Key::Text { with_reminders: true }),
    (&["kw", "keyword"], Key::Keyword),
    (&["c", "color", "colour"], Key::Colors(ColorSource::Sides)),
    (&["id", "identity", "ci"], Key::Colors(ColorSource::Identity)),
    (&["m", "mana"], Key::Cost),
    (&["r", "rarity"], Key::Rarity),
    (&["mv", "manavalue", "cmc"], Key::Quantity(Quantity::ManaValue)),
    (&["pow", "power"], Key::Quantity(Quantity::Power)),
    (&["tou", "toughness"], Key::Quantity(Quantity::Toughness)),
    (&["pt", "powtou"], Key::Quantity(Quantity::PowerAndToughness)),
    (&["loy", "loyalty"], Key::Quantity(Quantity::Loyalty)),
    (&["def", "defense"], Key::Quantity(Quantity::Defense)),
    (&["is"], Key::Is),
    (&["not"], Key::Not),
];

impl Key {
    fn named(name: &str) -> Option<Self> {
        let is_named = |names: &[&str]| names.iter().any(|known| known.eq_ignore_ascii_case(name));
        KEYS.iter().find(|(names, _)| is_named(names)).map(|&(_, key)| key)
    }
}

/// A value as it was typed, without its quotes or slashes.
#[derive(Clone, Copy)]
pub(super) struct Value<'a> {
    pub(super) text: &'a str,
    pub(super) is_regex: bool,
}

impl Value<'_> {
    fn error(self, message: impl Into<String>) -> SyntaxError {
        SyntaxError::new(message, 0..self.text.len())
    }

    fn pattern(self) -> Result<Pattern, SyntaxError> {
        if !self.is_regex {
            return Ok(Pattern::words(self.text));
        }
        Pattern::regex(self.text)
            .map_err(|why| self.error(format!("not a regular expression: {why}")))
    }
}

/// `key` and `value` are slices of `search`.
pub(super) fn term(
    search: &str,
    key: &str,
    comparison: Comparison,
    value: Value,
) -> Result<SearchTerm, SyntaxError> {
    let known = Key::named(key).ok_or_else(|| unknown_key(search, key))?;
    let takes_pattern = matches!(known, Key::Name | Key::Type | Key::Text { .. });
    let takes_words = takes_pattern || matches!(known, Key::Keyword | Key::Is | Key::Not);
    let text = value.text;
    if takes_words && !matches!(comparison, Comparison::Has | Comparison::Equals) {
        let error = SyntaxError::about(format!("`{key}` cannot be compared"), search, key);
        return Err(error.help(format!("write {key}:{text}, or -{key}:{text} for the opposite")));
    }
    let term = match known {
        _ if value.is_regex && !takes_pattern => Err(value
            .error(format!("`{key}` takes no regular expression"))
            .help("name, t, o and fo do")),
        Key::Name => value.pattern().map(SearchTerm::Name),
        Key::Type => value.pattern().map(SearchTerm::Type),
        Key::Text { with_reminders } => {
            value.pattern().map(|pattern| SearchTerm::Text { pattern, with_reminders })
        }
        Key::Keyword => Ok(SearchTerm::Keyword(Keyword::new(&fold(text)))),
        Key::Colors(source) => colors(source, comparison, text),
        Key::Cost => text
            .parse()
            .map(|it| SearchTerm::Cost(comparison.with_colon_as(Comparison::AtLeast), it)),
        Key::Rarity => rarity(text).map(|rarity| SearchTerm::Rarity(comparison, rarity)),
        Key::Quantity(left) => quantity(left, comparison, value),
        Key::Is => property(value),
        Key::Not => property(value).map(|term| SearchTerm::Not(Box::new(term))),
    };
    term.map_err(|error| SyntaxError::about(error.message, search, text).help(error.help))
}

fn colors(
    source: ColorSource,
    comparison: Comparison,
    value: &str,
) -> Result<SearchTerm, SyntaxError> {
    if let Some(count) = number(value) {
        return Ok(SearchTerm::ColorCount(source, comparison, count));
    }
    if ["m", "multicolor", "multicolour"].contains(&value.to_ascii_lowercase().as_str()) {
        let is_negated = matches!(comparison, Comparison::Differs | Comparison::Less);
        let comparison = if is_negated { Comparison::Less } else { Comparison::AtLeast };
        return Ok(SearchTerm::ColorCount(source, comparison, 2.0));
    }
    let colors = colors::parse(value)?;
    let colon = match source {
        ColorSource::Sides if !colors.is_empty() => Comparison::AtLeast,
        _ => Comparison::AtMost,
    };
    Ok(SearchTerm::Colors(source, comparison.with_colon_as(colon), colors))
}

fn quantity(
    left: Quantity,
    comparison: Comparison,
    value: Value,
) -> Result<SearchTerm, SyntaxError> {
    let is_equality = matches!(comparison, Comparison::Has | Comparison::Equals);
    let right = match (Key::named(value.text), value.text.to_ascii_lowercase().as_str()) {
        (Some(Key::Quantity(right)), _) => right,
        (_, "*" | "x") => return Ok(SearchTerm::Variable(left, comparison)),
        (_, "even") if is_equality => return Ok(SearchTerm::Parity(left, 0.0)),
        (_, "odd") if is_equality => return Ok(SearchTerm::Parity(left, 1.0)),
        (_, text) => Quantity::Constant(number(text).ok_or_else(|| {
            let error = value.error(format!("`{}` is not a number", value.text));
            error.help("compare with a number, or with mv, pow or tou; or write mv:even or mv:odd")
        })?),
    };
    Ok(SearchTerm::Number(left, comparison, right))
}

fn property(value: Value) -> Result<SearchTerm, SyntaxError> {
    let found = PROPERTIES.iter().find(|property| property.name.eq_ignore_ascii_case(value.text));
    found.map(SearchTerm::Is).ok_or_else(|| {
        let names = PROPERTIES.each_ref().map(|property| property.name);
        (value.error(format!("cannot tell which cards are `{}`", value.text)))
            .help(format!("`is` and `not` take {}", names.join(", ")))
            .help(did_you_mean(value.text, names))
    })
}

fn unknown_key(search: &str, key: &str) -> SyntaxError {
    let short: Vec<_> = KEYS.iter().filter_map(|(names, _)| names.first().copied()).collect();
    SyntaxError::about(format!("`{key}` is not a search key"), search, key)
        .help(format!("the keys are {}; put a name with a colon in quotes", short.join(", ")))
        .help(did_you_mean(key, KEYS.iter().flat_map(|(names, _)| names.iter().copied())))
}

/// A rarity by name or by first letter.
fn rarity(value: &str) -> Result<Rarity, SyntaxError> {
    let by_letter =
        Rarity::ALL.iter().find(|rarity| rarity.name()[..1].eq_ignore_ascii_case(value));
    by_letter.map_or_else(|| value.parse(), |&rarity| Ok(rarity))
}
