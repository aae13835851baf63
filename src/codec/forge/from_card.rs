//! From a card to the lines of its record.

use super::grammar;
use super::layout::{self, is_one_line};
use crate::card::{Card, CardType, Field};

/// The record's lines, or the field that does not fit and the reason.
pub(super) fn record(
    card: &Card,
    keyword_lines: Vec<String>,
) -> Result<Vec<String>, (Field, String)> {
    if !is_one_line(&card.name) {
        let reason = "a name is one line with no padding, and is not `End`";
        return Err((Field::Name, reason.to_owned()));
    }
    let cost = grammar::write_cost(&card.cost)
        .map_err(|symbol| (Field::Cost, format!("a cost cannot have {symbol}")))?;
    let types = grammar::write_type_line(&card.type_line);
    if grammar::type_line(&types) != card.type_line || !grammar::has_card_type(&types) {
        return Err((Field::TypeLine, format!("Forge would not read `{types}` as these types")));
    }
    let text = grammar::write_text(&card.text);
    if !is_one_line(&text) {
        return Err((Field::Text, format!("Forge would not read `{text}` as its text")));
    }
    let mut lines = vec![card.name.clone(), cost, types, text];
    lines.extend(size(card).map_err(|reason| (Field::Power, reason))?);
    lines.extend(keyword_lines);
    let hides_a_card = |three: &[String]| layout::starts_card([0, 1, 2].map(|at| &*three[at]));
    if lines.windows(3).skip(3).any(hides_a_card) {
        return Err((Field::Keywords, "its lines would be read as a second card".to_owned()));
    }
    Ok(lines)
}

fn size(card: &Card) -> Result<Option<String>, String> {
    match (card.size.as_ref().map(ToString::to_string), card.is(CardType::Creature)) {
        (None, false) => Ok(None),
        (Some(size), true) if grammar::is_size(&size) => Ok(Some(size)),
        (Some(size), true) => Err(format!("a P/T is two whole numbers, and it has {size}")),
        (Some(size), false) => Err(format!("only a creature can have a P/T, and it has {size}")),
        (None, true) => Err("a creature needs a power and toughness".to_owned()),
    }
}
