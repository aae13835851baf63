//! Keywords and subtypes: open sets of words, of which `formats/vocabulary.toml` knows many.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::LazyLock;

use foldhash::HashMap;
use serde::Deserialize;
use smol_str::{SmolStr, StrExt};

use super::Color;

/// Declares a closed set of words: an enum with each word's spelling.
macro_rules! word_enum {
    ($(#[$attribute:meta])* $name:ident { $($variant:ident $word:literal),+ $(,)? }) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[non_exhaustive]
        pub enum $name {
            $(#[doc = concat!("`", $word, "`")] $variant),+
        }

        impl $name {
            /// Every one of them.
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            /// Its usual spelling.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $word),+
                }
            }

            /// The one with this name, in any letter case.
            pub fn from_name(name: &str) -> Option<Self> {
                match name {
                    $(_ if name.eq_ignore_ascii_case($word) => Some(Self::$variant),)+
                    _ => None,
                }
            }

            /// Every usual spelling.
            pub fn names<'a>() -> impl Iterator<Item = &'a str> {
                Self::ALL.iter().map(|word| word.name())
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.pad(self.name())
            }
        }
    };
}

pub(super) use word_enum;

/// The card type that a subtype belongs to.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum SubtypeKind {
    /// Such as Equipment.
    Artifact,
    /// Such as Siege.
    Battle,
    /// Such as Goblin.
    Creature,
    /// Such as Aura.
    Enchantment,
    /// Such as Forest.
    Land,
    /// Such as Jace.
    Planeswalker,
    /// Such as Arcane, on an instant or sorcery.
    Spell,
}

#[derive(Default, Deserialize)]
struct Vocabulary {
    keywords: Vec<SmolStr>,
    subtypes: BTreeMap<SubtypeKind, Vec<SmolStr>>,
}

static VOCABULARY: LazyLock<Vocabulary> = LazyLock::new(|| {
    toml::from_str(include_str!("../../formats/vocabulary.toml")).unwrap_or_default()
});

/// Each known subtype under its lower-case spelling.
static SUBTYPES: LazyLock<HashMap<SmolStr, SmolStr>> = LazyLock::new(|| {
    Subtype::known().map(|word| (word.to_lowercase_smolstr(), word.into())).collect()
});

/// The kind of each known subtype, under its usual spelling.
static KINDS: LazyLock<HashMap<&str, SubtypeKind>> = LazyLock::new(|| {
    let kinds = VOCABULARY.subtypes.iter();
    kinds.flat_map(|(&kind, words)| words.iter().map(move |word| (word.as_str(), kind))).collect()
});

/// A subtype, such as `Goblin`. A type code that no table names is carried as `#250`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Subtype(SmolStr);

impl Subtype {
    /// The basic land types, in the order of [`Color::ALL`].
    const BASIC: [&str; 5] = ["Plains", "Island", "Swamp", "Mountain", "Forest"];

    /// The subtype `word`. A known one takes its usual spelling.
    pub fn new(word: &str) -> Self {
        if let Some((known, _)) = KINDS.get_key_value(word) {
            return Self(SmolStr::new_static(known));
        }
        let word = word.trim().replace_smolstr("’", "'");
        Self(SUBTYPES.get(&word.to_lowercase_smolstr()).cloned().unwrap_or(word))
    }

    /// Its spelling.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The card type that it belongs to, if it is a known subtype.
    pub fn kind(&self) -> Option<SubtypeKind> {
        KINDS.get(self.as_str()).copied()
    }

    /// The basic land type that taps for `color`.
    pub fn basic_land(color: Color) -> Self {
        Self(SmolStr::new_static(Self::basic_land_name(color)))
    }

    pub(super) fn basic_land_name(color: Color) -> &'static str {
        Self::BASIC[color as usize]
    }

    /// The colour that it taps for, if it is a basic land type.
    pub fn mana_color(&self) -> Option<Color> {
        Color::ALL.into_iter().find(|&color| Self::BASIC[color as usize] == self.0)
    }

    /// Every known subtype.
    pub(crate) fn known<'a>() -> impl Iterator<Item = &'a str> {
        VOCABULARY.subtypes.values().flatten().map(SmolStr::as_str)
    }
}

impl fmt::Display for Subtype {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// A keyword in Scryfall's spelling, such as `First strike`. A property code that no table names
/// is carried as `#250`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Keyword(SmolStr);

impl Keyword {
    /// The keyword `text`. A known one takes its usual spelling, and any other a capital letter.
    pub fn new(text: &str) -> Self {
        find_known(text).cloned().unwrap_or_else(|| {
            let text = text.split_whitespace().collect::<Vec<_>>().join(" ").replace('’', "'");
            find_known(&text).cloned().unwrap_or_else(|| Self::capitalized(&text))
        })
    }

    fn capitalized(text: &str) -> Self {
        let mut characters = text.chars();
        let first = characters.next().map(|first| first.to_ascii_uppercase());
        Self(first.into_iter().chain(characters).collect())
    }

    /// Its spelling.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Its spelling inside a sentence: `first strike`.
    pub fn uncapitalized(&self) -> String {
        let mut characters = self.0.chars();
        characters
            .next()
            .map(|first| first.to_ascii_lowercase())
            .into_iter()
            .chain(characters)
            .collect()
    }

    pub(crate) fn is_known(&self) -> bool {
        find_known(&self.0).is_some()
    }

    /// Every known keyword, in lower case.
    pub(crate) fn known<'a>() -> impl Iterator<Item = &'a str> {
        VOCABULARY.keywords.iter().map(SmolStr::as_str)
    }
}

fn find_known(text: &str) -> Option<&'static Keyword> {
    /// The known keywords by their length, which spares most comparisons.
    static KEYWORDS: LazyLock<BTreeMap<usize, Vec<Keyword>>> = LazyLock::new(|| {
        let mut keywords: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for known in Keyword::known() {
            keywords.entry(known.len()).or_default().push(Keyword::capitalized(known));
        }
        keywords
    });
    KEYWORDS.get(&text.len())?.iter().find(|known| known.0.eq_ignore_ascii_case(text))
}

impl fmt::Display for Keyword {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_vocabulary_gives_spelling_and_kind() {
        assert_eq!(Keyword::new(" First  Strike").as_str(), "First strike");
        assert_eq!(Keyword::new("protection from Goblins").as_str(), "Protection from Goblins");
        assert_eq!(Subtype::new("urza’s").as_str(), "Urza's");
        assert_eq!(Subtype::new("aura").kind(), Some(SubtypeKind::Enchantment));
        assert_eq!(Subtype::new("Gizmo").kind(), None);
        assert_eq!(SUBTYPES.len(), Subtype::known().count(), "a subtype is listed twice");
    }
}
