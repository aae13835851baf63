//! Telling the title of a section from a card that has only its name so far.

use crate::card::{CardType, Color, Supertype};

/// What sheets sort their cards by, besides colours and types. In lower case, and singular.
const GROUPS: &str = "a and artifact basic bonus card colorless colourless common cycle equipment \
    aura gold hybrid legend mono multi multicolor multicolored multicolour multicoloured mythic \
    nonbasic noncreature of other permanent rare reprint spell the token total uncommon";

/// Whether `text` is marked as a title, or has only words such as `White`, `Commons` and `Lands`.
pub(super) fn is_section_title(text: &str) -> bool {
    let is_marked = text.starts_with(['#', '-', '=', '*', '[', '/', '—', '~', '<'])
        || text.ends_with([':', '-', '=', '*']);
    let lower = text.to_lowercase();
    let mut words = lower.split(|it: char| !it.is_alphabetic()).filter(|it| !it.is_empty());
    is_marked || words.all(is_group)
}

fn is_group(word: &str) -> bool {
    let singular = match word.strip_suffix("ies") {
        Some(stem) => format!("{stem}y"),
        None => word.strip_suffix('s').unwrap_or(word).to_owned(),
    };
    [word, &singular].into_iter().any(|word| {
        GROUPS.split_whitespace().any(|it| it == word)
            || Color::from_name(word).is_some()
            || CardType::from_name(word).is_some()
            || Supertype::from_name(word).is_some()
    })
}
