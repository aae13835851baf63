//! Reading one sentence, in our own wording or as a card prints it.

use std::str::FromStr;

use super::grammar;
use super::model::Ability;
use super::operand::Words;
use super::printed::{Host, Line, read_line, resolved};
use super::scan::Expectations;
use super::slips::slips;
use crate::card::Card;
use crate::text::SyntaxError;

/// With no card to go by, a sentence with no head is a static ability if it can be one, and else
/// a spell. `~` and `CARDNAME` stand for the card's name.
impl FromStr for Ability {
    type Err = SyntaxError;

    fn from_str(text: &str) -> Result<Self, SyntaxError> {
        let Line { ability, granted } =
            parse(text, &Host::default(), 1).map_err(|mut errors| errors.swap_remove(0))?;
        let error = SyntaxError::new("the quoted ability is a second one", 0..text.len()).help(
            "write it on its own with `[granted]`, and grant it by its number: `has ability 2`",
        );
        if granted.is_empty() { Ok(ability) } else { Err(error) }
    }
}

/// Reads an ability of `card`, and the abilities that it quotes. Those are numbered from
/// `listed + 1`. A sentence that cannot be read has at least one error.
pub(crate) fn parse_on_card(
    text: &str,
    card: &Card,
    listed: usize,
) -> Result<(Ability, Vec<Ability>), Vec<SyntaxError>> {
    parse(text, &Host::of(card), listed).map(|line| (line.ability, line.granted))
}

/// Like [`parse_on_card`], and much quicker where `text` is no ability, since it words no errors.
pub(crate) fn try_parse_on_card(text: &str, card: &Card) -> Option<Ability> {
    try_parse(text, &Host::of(card), 0).map(|line| line.ability)
}

fn parse(text: &str, host: &Host, listed: usize) -> Result<Line, Vec<SyntaxError>> {
    try_parse(text, host, listed)
        .ok_or_else(|| slips(text, &|text| first_error(text, host, listed)))
}

fn try_parse(text: &str, host: &Host, listed: usize) -> Option<Line> {
    let ours = grammar::parse(text, &Expectations::default());
    let line = |ability| Line { ability, granted: Vec::new() };
    // Our own sentences never end in a full stop.
    let ours = match ours {
        Some(ours) if !text.trim_end().ends_with('.') => return Some(line(ours)),
        ours => ours,
    };
    match (ours, read_line(text, host, listed, false)) {
        // The two differ only in pronouns, so a source keeps the bytes that it has always built.
        (Some(ours), Ok(printed)) if resolved(&ours, host).as_ref() == Some(&printed.ability) => {
            Some(line(ours))
        }
        (_, Ok(printed)) => Some(printed),
        (ours, Err(_)) => ours.map(line),
    }
}

/// The error of whichever wording gets further, unless one of them reads `text`.
fn first_error(text: &str, host: &Host, listed: usize) -> Option<SyntaxError> {
    let ours =
        Expectations::explain(text, false, |expected| grammar::parse(text, expected).is_some())?;
    let has_our_head = ["spell", "static", "defining"].iter().any(|head| text.starts_with(head));
    let is_printed = text.trim_end().ends_with('.') && !has_our_head;
    let error = match read_line(text, host, listed, true).err()? {
        Some(printed) if is_printed || printed.range.end > ours.range.end => printed,
        _ => ours,
    };
    let clause = text[..error.range.start].rsplit([',', ';', ':']).next().unwrap_or_default();
    if clause.split_whitespace().count() > Words::<()>::MOST {
        let message = format!("a description has at most {} words", Words::<()>::MOST);
        return Some(
            SyntaxError::new(message, error.range).help("a record has room for about six"),
        );
    }
    Some(error)
}
