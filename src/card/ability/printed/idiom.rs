//! Printed wordings that are turned into our own by the patterns of `formats/printed.toml`.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::wordings::WORDINGS;
use crate::card::ability::grammar::words_of;
use crate::card::ability::phrase::AbilityPart;
use crate::card::ability::scan::{Expectations, Initials, NO_MATCH, Parsed, consumed, match_words};
use crate::card::ability::{
    Amount, Change, Condition, CounterKind, Duration, Event, Fact, Filter, Instruction,
    KeywordAbility, Signed, Subject, Tally, Timing, TokenKind, Whose, Zone,
};
use crate::card::{Color, Colors, Keyword, Mana, Subtype};

struct Idiom {
    initials: Initials,
    pieces: Vec<Piece>,
    meaning: &'static str,
}

enum Piece {
    /// Any one of these. An empty one makes the others optional.
    Words(Vec<&'static str>),
    Hole(&'static str),
}

static SECTIONS: LazyLock<HashMap<&str, Vec<Idiom>>> = LazyLock::new(|| {
    let section = |rows: &'static toml::Value| {
        let rows = rows.as_table().into_iter().flatten();
        rows.filter_map(|(pattern, meaning)| Some(Idiom::new(pattern, meaning.as_str()?))).collect()
    };
    WORDINGS.idioms.iter().map(|(name, rows)| (name.as_str(), section(rows))).collect()
});

/// Reads a `kind` of phrase, such as `clause` or `subject`, and gives it in our own wording.
/// Of the idioms and the declared phrases that match, the longest wins; of equals, the first idiom.
pub(super) fn reword<'a>(kind: &str, text: &'a str, expected: &Expectations) -> Parsed<'a, String> {
    let text = text.trim_start();
    // Many idioms begin with the same hole, which is read once.
    let mut first_holes = Vec::new();
    let wanted = Initials::to_try(text, expected);
    let idioms = SECTIONS.get(kind).into_iter().flatten().filter(|it| it.initials.overlap(wanted));
    let matches = idioms.filter_map(|idiom| idiom.read(text, expected, &mut first_holes));
    matches
        .chain(declared(kind, text, expected).ok())
        .min_by_key(|(rest, _)| rest.len())
        .ok_or(NO_MATCH)
}

/// Like [`reword`], for a kind that is one term.
pub(super) fn read<'a, T: AbilityPart>(
    kind: &str,
    text: &'a str,
    expected: &Expectations,
) -> Parsed<'a, T> {
    let (rest, ours) = reword(kind, text, expected)?;
    match T::parse(&ours, &Expectations::default())? {
        ("", term) => Ok((rest, term)),
        _ => Err(NO_MATCH),
    }
}

type Filling<'a> = Option<(&'a str, String)>;

impl Idiom {
    fn new(pattern: &'static str, meaning: &'static str) -> Self {
        let (mut pieces, mut rest) = (Vec::new(), pattern);
        while !rest.is_empty() {
            let enclosed = |open, close| rest.strip_prefix(open)?.split_once(close);
            let (piece, left) = match (enclosed('<', '>'), enclosed('[', ']')) {
                (Some((kind, left)), _) => (Piece::Hole(kind), left),
                (_, Some((choices, left))) => (Piece::Words(choices.split('|').collect()), left),
                _ => {
                    let end = rest.find(['<', '[']).filter(|&end| end > 0).unwrap_or(rest.len());
                    (Piece::Words(vec![rest[..end].trim()]), &rest[end..])
                }
            };
            pieces.push(piece);
            rest = left.trim_start();
        }
        let initials = match pieces.first() {
            Some(Piece::Words(choices)) => Initials::of(choices),
            _ => Initials::of(&[]),
        };
        Self { initials, pieces, meaning }
    }

    fn read<'a>(
        &self,
        mut text: &'a str,
        expected: &Expectations,
        first_holes: &mut Vec<(&'static str, Filling<'a>)>,
    ) -> Filling<'a> {
        let mut fillings = Vec::new();
        for (index, piece) in self.pieces.iter().enumerate() {
            match *piece {
                Piece::Words(ref choices) => {
                    let rests = choices.iter().filter_map(|words| match *words {
                        "" => Some(text),
                        words => match_words(text, expected, words),
                    });
                    text = rests.min_by_key(|rest| rest.len())?;
                }
                Piece::Hole(kind) => {
                    let known = first_holes.iter().find(|(known, _)| index == 0 && *known == kind);
                    let filling = match known {
                        Some((_, filling)) => filling.clone(),
                        None => {
                            let filling = reword(kind, text, expected).ok();
                            first_holes.extend((index == 0).then(|| (kind, filling.clone())));
                            filling
                        }
                    };
                    let (rest, words) = filling?;
                    fillings.push(words);
                    text = rest;
                }
            }
        }
        let mut parts = self.meaning.split('$');
        let mut meaning = parts.next()?.to_owned();
        for part in parts {
            let (digit, words) = part.split_at_checked(1)?;
            meaning.push_str(fillings.get(digit.parse::<usize>().ok()?.checked_sub(1)?)?);
            meaning.push_str(words);
        }
        Some((text, meaning))
    }
}

/// The phrases that the model itself declares for `kind`.
fn declared<'a>(kind: &str, text: &'a str, expected: &Expectations) -> Parsed<'a, String> {
    fn term<'a, T: AbilityPart>(text: &'a str, expected: &Expectations) -> Parsed<'a, String> {
        T::parse(text, expected).map(|(rest, term)| (rest, words_of(&term)))
    }
    let reader = match kind {
        "amount" => term::<Amount>,
        "change" => term::<Change>,
        "clause" => term::<Instruction>,
        "color" => term::<Color>,
        "colors" => term::<Colors>,
        "counter" => term::<CounterKind>,
        "duration" => term::<Duration>,
        "event" => term::<Event>,
        "fact" => term::<Fact>,
        "filter" => term::<Filter>,
        "keyword" => term::<Keyword>,
        "keyword_ability" => term::<KeywordAbility>,
        "mana" => term::<Mana>,
        "number" => term::<i16>,
        "plural" => plural,
        "signed" => term::<Signed>,
        "subject" => subject,
        "subtype" => term::<Subtype>,
        "tally" => term::<Tally>,
        "timing" => term::<Timing>,
        "token" => term::<TokenKind>,
        "whose" => term::<Whose>,
        "zone" => term::<Zone>,
        _ => return Err(NO_MATCH),
    };
    reader(text, expected)
}

fn subject<'a>(text: &'a str, expected: &Expectations) -> Parsed<'a, String> {
    let (rest, subject) = Subject::parse(text, expected)?;
    // "Enchanted creatures" are all that have an Aura, and not the one that this Aura is on.
    let is_attached = matches!(subject, Subject::Enchanted { .. } | Subject::Equipped { .. });
    let said = consumed(text, rest);
    if is_attached && said.ends_with('s') && !said.ends_with("Plains") {
        return Err(NO_MATCH);
    }
    Ok((rest, words_of(&subject)))
}

/// A filter whose noun is in the plural: "creatures you control".
fn plural<'a>(text: &'a str, expected: &Expectations) -> Parsed<'a, String> {
    let (rest, filter) = Filter::parse(text, expected)?;
    let is_plural = |word: &str| {
        let is_noun = || {
            let condition = Condition::parse(word, &Expectations::default());
            matches!(condition, Ok(("", noun)) if noun.is_noun() || noun.is_negation())
        };
        (word.ends_with('s') && is_noun()) || WORDINGS.same_in_plural.iter().any(|it| it == word)
    };
    let has_plural = consumed(text, rest).split([' ', ',']).any(is_plural);
    if has_plural { Ok((rest, words_of(&filter))) } else { Err(NO_MATCH) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_hole_is_of_a_known_kind_and_every_number_has_its_hole() {
        assert!(SECTIONS.contains_key("clause"));
        for idiom in SECTIONS.values().flatten() {
            let mut holes = 0;
            for piece in &idiom.pieces {
                let Piece::Hole(kind) = piece else { continue };
                let error = Expectations::explain("?", false, |expected| {
                    declared(kind, "?", expected).is_ok()
                });
                let is_declared = error.is_none_or(|it| !it.message.contains("expected ,"));
                assert!(is_declared || SECTIONS.contains_key(kind), "{}", idiom.meaning);
                holes += 1;
            }
            assert!(!idiom.meaning.contains(&format!("${}", holes + 1)), "{}", idiom.meaning);
        }
    }
}
