//! From a card object to a card.

use std::iter::zip;
use std::str::FromStr;

use super::layout::{MAX_FACES, Object};
use crate::card::{Card, CardType, Colors, Keyword, Layout, ManaCost, Size, Stat, TypeLine};
use crate::report::{Finding, Kind};
use crate::text::SyntaxError;

/// Each is looked for in the rules text. No real card has a tenth as many.
const MAX_KEYWORDS: usize = 256;

const DROPPED_VALUE: Kind = Kind::DROPPED.grouped_as("have a value that was not read");

const UNKNOWN_LAYOUT: Kind = Kind::UNKNOWN.grouped_as("have a layout that is not known yet");

/// Scryfall's layouts that say nothing about faces which a [`Layout`] would.
const PLAIN_LAYOUTS: [&str; 19] = [
    "normal",
    "leveler",
    "class",
    "case",
    "saga",
    "mutate",
    "prototype",
    "battle",
    "planar",
    "scheme",
    "vanguard",
    "token",
    "double_faced_token",
    "emblem",
    "augment",
    "host",
    "art_series",
    "reversible_card",
    "front_card",
];

/// Makes cards of objects, and keeps a warning for each value that it leaves out.
#[derive(Default)]
pub(super) struct CardReader {
    pub(super) losses: Vec<Finding>,
}

impl CardReader {
    pub(super) fn card(&mut self, object: &Object) -> Result<Card, Box<Finding>> {
        let keywords = object.keywords.as_deref().unwrap_or_default();
        for (count, limit, what) in
            [(keywords.len(), MAX_KEYWORDS, "keywords"), (object.faces().len(), MAX_FACES, "faces")]
        {
            if count > limit {
                let finding =
                    Finding::error(format!("it has more than the limit of {limit} {what}"));
                return Err(Box::new(
                    finding.kind(Kind::LIMIT).help("remove this card, or fetch the file again"),
                ));
            }
        }
        let (front, others) = object.faces().split_first().unwrap_or((object, &[]));
        let layouts = [&object.layout, &front.layout].into_iter().flatten();
        let layout = layouts.filter_map(|name| Layout::from_name(name)).next();
        let unknown =
            object.layout.as_deref().filter(|it| layout.is_none() && !PLAIN_LAYOUTS.contains(it));
        if let Some(name) = unknown {
            let message = format!("the layout `{name}` is not known yet");
            let help = "its faces are kept, each with the colours of its own cost";
            self.losses.push(Finding::warning(message).kind(UNKNOWN_LAYOUT).help(help));
        }
        let all_colors = self.colors(&object.colors);
        // An adventure or a prepared spell has colours that its card lacks.
        let has_own_colors =
            unknown.is_some() || matches!(layout, Some(Layout::Adventure | Layout::Prepare));
        let front = self.face(front, all_colors).map_err(|error| Finding::error(error.message))?;
        let mut faces = vec![front];
        for other in others {
            match self.face(other, all_colors.filter(|_| !has_own_colors)) {
                // A reversible card has the same face on both sides.
                Ok(face) if faces.contains(&face) => {}
                Ok(face) if layout == Some(Layout::Flip) && face.cost.is_empty() => {
                    faces.push(Card { colors: faces[0].colors, ..face });
                }
                Ok(face) => faces.push(face),
                Err(error) => {
                    let name = other.name.as_deref().unwrap_or_default();
                    self.lose(&format!("the face `{name}`"), error);
                }
            }
        }
        add_keywords(keywords, &mut faces);
        let is_spell = |face: &Card| face.is(CardType::Instant) || face.is(CardType::Sorcery);
        let is_split = object.layout.is_none() && faces.len() > 1 && faces.iter().all(is_spell);
        let mut card = faces.remove(0);
        card.other_faces = faces;
        card.layout = layout.or(is_split.then_some(Layout::Split));
        // A rarity changes no play, and Scryfall may add one.
        let rarity = object.rarity.as_deref().map(str::parse).transpose();
        card.rarity = rarity.unwrap_or_else(|error| {
            self.note(DROPPED_VALUE, "the rarity", error);
            None
        });
        Ok(card)
    }

    /// `all_colors` are those of the whole card, which for a split card are those of both halves.
    fn face(&mut self, face: &Object, all_colors: Option<Colors>) -> Result<Card, SyntaxError> {
        let required = |text: &Option<String>, key: &str| {
            text.clone().ok_or_else(|| SyntaxError::new(format!("it has no `{key}`"), 0..0))
        };
        let cost: ManaCost = face.mana_cost.as_deref().unwrap_or_default().parse()?;
        // Scryfall always writes the dash, so a line without one has no subtypes.
        let types = TypeLine::lenient(&format!("{} —", required(&face.type_line, "type_line")?));
        let mut card = Card::new(required(&face.name, "name")?, cost, types);
        let stat = |text: &Option<String>| text.as_deref().map(Stat::from_str).transpose();
        match (stat(&face.power)?, stat(&face.toughness)?) {
            (Some(power), Some(toughness)) => card.size = Some(Size { power, toughness }),
            (Some(half), None) | (None, Some(half)) => {
                let [has, lacks] = if face.power.is_some() {
                    ["power", "toughness"]
                } else {
                    ["toughness", "power"]
                };
                let why = SyntaxError::new(format!("it has no `{lacks}`"), 0..0);
                self.lose(&format!("the {has} {half}"), why.help("give both, or neither"));
            }
            (None, None) => {}
        }
        card.loyalty = stat(&face.loyalty)?;
        card.defense = face.defense.as_deref().and_then(|it| self.parsed("the defense", it));
        card.text = face.oracle_text.clone().unwrap_or_default();
        let own = self.colors(&face.colors).or_else(|| self.colors(&face.color_indicator));
        card.colors = own.unwrap_or(all_colors.map_or(card.colors, |all| all & card.colors));
        Ok(card)
    }

    fn colors(&mut self, words: &Option<Vec<String>>) -> Option<Colors> {
        self.parsed("the colours", &words.as_ref()?.join(" "))
    }

    fn parsed<T: FromStr<Err = SyntaxError>>(&mut self, what: &str, text: &str) -> Option<T> {
        text.parse().map_err(|error| self.lose(what, error)).ok()
    }

    fn lose(&mut self, what: &str, why: SyntaxError) {
        self.note(Kind::IGNORED_PART, what, why);
    }

    fn note(&mut self, kind: Kind, what: &str, why: SyntaxError) {
        let finding = Finding::warning(format!("dropped {what}: {}", why.message));
        let finding = finding.kind(kind).help(why.help);
        if !self.losses.contains(&finding) {
            self.losses.push(finding);
        }
    }
}

/// Scryfall lists the keywords of all faces together. Each goes to the faces whose text names it
/// most directly, and to the front if none does.
fn add_keywords(keywords: &[String], faces: &mut [Card]) {
    let texts: Vec<_> = faces.iter().map(|face| face.text.to_lowercase()).collect();
    for word in keywords.iter().filter(|word| !word.trim().is_empty()) {
        let lower = word.to_lowercase();
        let mentions: Vec<_> = texts.iter().map(|text| Mention::of(&lower, text)).collect();
        let best = mentions.iter().max();
        let count = if best == Some(&Mention::Absent) { 1 } else { faces.len() };
        for (face, mention) in zip(&mut faces[..count], &mentions) {
            face.keywords.extend((Some(mention) == best).then(|| Keyword::new(word)));
        }
    }
}

/// How a face's rules text names a keyword.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Mention {
    Absent,
    /// Such as `Target creature gains lifelink.`
    InSentence,
    /// Such as `Flying, lifelink`.
    AsOwn,
}

impl Mention {
    fn of(keyword: &str, text: &str) -> Self {
        let lists = text.lines().map(|line| line.split(" (").next().unwrap_or(line));
        let mut items = lists.filter(|line| !line.ends_with('.')).flat_map(|line| line.split(','));
        if items.any(|item| item.trim_start().starts_with(keyword)) {
            Self::AsOwn
        } else if text.contains(keyword) {
            Self::InSentence
        } else {
            Self::Absent
        }
    }
}
