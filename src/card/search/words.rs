//! Finding words and patterns in names, type lines, rules text and keywords.

use regex_lite::{Regex, RegexBuilder};

use crate::card::text::{whole_words, with_tilde, without_reminders};
use crate::card::{Card, CardType, Keyword, Subtype, Supertype};
use crate::text::fold_name;

/// Scryfall's additions to regular expressions. A longer one stands before its prefix.
const SHORTHANDS: [(&str, &str); 8] = [
    (r"\smh", r"(?:\{[WUBRGC2]/[WUBRG](?:/P)?\})"),
    (r"\smp", r"(?:\{(?:[WUBRGC]/)+P\})"),
    (r"\smm", r"(?:-[0-9X]+/-[0-9X]+)"),
    (r"\spp", r"(?:\+[0-9X]+/\+[0-9X]+)"),
    (r"\spt", r"(?:[0-9X*]+/[0-9X*]+)"),
    (r"\sm", r"(?:\{[0-9WUBRGCSXP/]+\})"),
    (r"\sc", r"(?:\{[2CP/]*[WUBRG][WUBRGP/]*\})"),
    (r"\ss", r"(?:\{[^}]+\})"),
];

/// What is looked for.
#[derive(Clone, Debug)]
pub(super) enum Pattern {
    /// Folded, so that letter case and accents do not count.
    Words(String),
    Regex(Regex),
}

impl Pattern {
    pub(super) fn words(words: &str) -> Self {
        Self::Words(fold(words))
    }

    pub(super) fn regex(source: &str) -> Result<Self, String> {
        if source.contains(r"\smr") {
            return Err(r"`\smr` is not supported".to_owned());
        }
        let source =
            SHORTHANDS.iter().fold(source.to_owned(), |it, (short, long)| it.replace(short, long));
        let regex = RegexBuilder::new(&source).case_insensitive(true).build();
        regex.map(Self::Regex).map_err(|error| error.to_string())
    }

    fn is_in(&self, line: &str) -> bool {
        match self {
            Self::Words(words) => fold(line).contains(words),
            Self::Regex(regex) => regex.is_match(line),
        }
    }

    /// Punctuation may be left out of a name, or be typed as a space.
    pub(super) fn is_in_name(&self, card: &Card) -> bool {
        let Self::Words(words) = self else {
            return card.faces().any(|face| self.is_in(&face.name))
                || self.is_in(&card.full_name());
        };
        let name = fold(&card.full_name());
        let is_in = |gap| {
            let words = without_punctuation(words, gap);
            !words.is_empty() && without_punctuation(&name, gap).contains(&words)
        };
        name.contains(words) || is_in("") || is_in(" ")
    }

    /// A known type is matched as a whole word, so `orc` does not find sorceries. Anything else,
    /// such as `legend`, may be part of a word.
    pub(super) fn is_in_types(&self, face: &Card) -> bool {
        let line = face.type_line.with_em_dash();
        let Self::Words(words) = self else { return self.is_in(&line) };
        let is_type = |word: &str| {
            let is_subtype = word != "legend" && Subtype::new(word).kind().is_some();
            is_subtype
                || CardType::from_name(word).is_some()
                || Supertype::from_name(word).is_some()
        };
        let [line, words] = [&fold(&line), words].map(|text| text.replace("tribal", "kindred"));
        match words.split(' ').all(is_type) {
            true => whole_words(&line, &words).next().is_some(),
            false => line.contains(&words),
        }
    }

    /// Keywords and abilities count as rules text, which is all the text that some formats have.
    pub(super) fn is_in_text(&self, face: &Card, with_reminders: bool) -> bool {
        let text = if with_reminders { face.text.clone() } else { without_reminders(&face.text) };
        let keywords = face.keywords.iter().filter(|it| !GROUPS.contains(&it.as_str()));
        let lines = (keywords.flat_map(|it| [it.as_str(), it.line()]).map(str::to_owned))
            .chain(face.abilities.iter().map(ToString::to_string));
        let text = lines.fold(text, |text, line| text + "\n" + &line);
        let has_tilde = match self {
            Self::Words(words) => words.contains('~'),
            Self::Regex(regex) => regex.as_str().contains('~'),
        };
        let text =
            if has_tilde { with_tilde(&text, face) } else { text.replace("CARDNAME", &face.name) };
        text.lines().any(|line| self.is_in(line))
    }
}

/// Scryfall lists these beside the keywords that they stand for, and no card prints them.
const GROUPS: [&str; 3] = ["Landwalk", "Landcycling", "Typecycling"];

/// Whether `keyword` is called `name`, which is folded, or is a kind of it.
pub(super) fn is_called(keyword: &Keyword, name: &str) -> bool {
    let own = fold(keyword.as_str());
    let cycled = own.strip_suffix("cycling").filter(|kind| !kind.is_empty());
    own == name
        || fold(keyword.family().as_str()) == name
        || match name {
            "landwalk" => own.ends_with("walk"),
            "typecycling" => cycled.is_some(),
            "landcycling" => cycled.is_some_and(|kind| {
                kind.ends_with("land") || Subtype::new(kind).mana_color().is_some()
            }),
            "hexproof from" | "protection from" => own.starts_with(name),
            _ => false,
        }
}

/// Whether `name`, which is folded, is that of the card or of one of its faces.
pub(super) fn is_named(card: &Card, name: &str) -> bool {
    let letters = |name: &str| name.replace(|character: char| !character.is_alphanumeric(), "");
    let mut names = card.faces().map(|face| face.name.clone()).chain([card.full_name()]);
    let wanted = letters(name);
    names
        .any(|it| if wanted.is_empty() { fold(&it) == name } else { letters(&fold(&it)) == wanted })
}

pub(super) fn fold(text: &str) -> String {
    fold_name(&text.replace(['—', '–', '−'], "-"))
}

/// An apostrophe is dropped, and any other punctuation becomes `gap`.
fn without_punctuation(text: &str, gap: &str) -> String {
    let is_punctuation = |character: char| !character.is_alphanumeric() && character != ' ';
    fold_name(&text.replace('\'', "").replace(is_punctuation, gap))
}
