//! From a card object to a card.

use std::str::FromStr;

use super::extra::Face;
use super::layout::Object;
use crate::card::{Card, Color, Colors, Keyword, ManaCost, Rarity, Size, Stat, TypeLine};
use crate::text::SyntaxError;

/// What stands between the faces in a name, cost or type line.
const BETWEEN_FACES: &str = " // ";

impl Object {
    fn faces(&self) -> &[Self] {
        self.card_faces.as_deref().unwrap_or_default()
    }

    /// A member of the front face, or else the front's part of the card's own.
    fn front(&self, member: fn(&Self) -> &Option<String>) -> Option<&str> {
        let own = self.faces().first().and_then(|face| member(face).as_deref());
        own.or_else(|| member(self).as_deref()?.split(BETWEEN_FACES).next())
    }

    pub(super) fn name(&self) -> Option<&str> {
        self.front(|object| &object.name).filter(|name| !name.is_empty())
    }

    /// The further faces, unless they are the front again.
    pub(super) fn other_faces(&self) -> impl Iterator<Item = Face> {
        let others = self.faces().iter().skip(1).filter(|face| face.name() != self.name());
        others.map(|face| {
            let Self { name, mana_cost, type_line, power, toughness, loyalty, oracle_text, .. } =
                face;
            [name, mana_cost, type_line, power, toughness, loyalty, oracle_text].map(Clone::clone)
        })
    }

    pub(super) fn card(&self) -> Result<Card, String> {
        let cost: ManaCost = parse(self.front(|object| &object.mana_cost).unwrap_or_default())?;
        let types = self.front(|object| &object.type_line).ok_or("it has no `type_line`")?;
        let mut card = Card::new(self.name().unwrap_or_default(), cost, type_line(types));
        let face = self.faces().first().unwrap_or(self);
        let stat = |text: &Option<String>| text.as_deref().map(parse::<Stat>).transpose();
        let size = stat(&face.power)?.zip(stat(&face.toughness)?);
        card.size = size.map(|(power, toughness)| Size { power, toughness });
        card.loyalty = stat(&face.loyalty)?;
        card.text = face.oracle_text.clone().unwrap_or_default();
        card.rarity = self.rarity.as_deref().and_then(Rarity::from_name);
        card.keywords = self.keywords(&card.text);
        card.colors = self.colors(face, &card);
        Ok(card)
    }

    /// Scryfall lists the keywords of all faces together.
    fn keywords(&self, front_text: &str) -> Vec<Keyword> {
        let others = self.faces().iter().skip(1).filter_map(|face| face.oracle_text.as_deref());
        let others = others.collect::<Vec<_>>().join("\n").to_lowercase();
        let front = front_text.to_lowercase();
        let is_elsewhere = |keyword: &str| {
            let keyword = keyword.to_lowercase();
            Mention::of(&keyword, &others) > Mention::of(&keyword, &front)
        };
        let keywords = self.keywords.iter().flatten().filter(|word| !word.trim().is_empty());
        let keywords = keywords.take(MAX_KEYWORDS);
        keywords.filter(|word| !is_elsewhere(word)).map(|word| Keyword::new(word)).collect()
    }

    /// The `colors` of a split card are those of all its halves.
    fn colors(&self, face: &Self, card: &Card) -> Colors {
        let read = |letters: &Option<Vec<String>>| {
            let letters = letters.as_ref()?.iter().flat_map(|letter| letter.chars());
            Some(letters.filter_map(Color::from_letter).collect::<Colors>())
        };
        let of_cost = card.cost.colors();
        let of_face = read(&face.colors).or_else(|| read(&face.color_indicator));
        of_face.unwrap_or_else(|| read(&self.colors).map_or(of_cost, |all| all & of_cost))
    }
}

fn parse<T: FromStr<Err = SyntaxError>>(text: &str) -> Result<T, String> {
    text.parse().map_err(|error: SyntaxError| error.message)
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

/// Each is looked for in the rules text. No real card has a tenth as many.
const MAX_KEYWORDS: usize = 256;

/// Scryfall always writes the dash, so a line without one has no subtypes.
fn type_line(text: &str) -> TypeLine {
    TypeLine::lenient(&format!("{text} —"))
}
