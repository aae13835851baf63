//! Searches in Scryfall's syntax.

mod colors;
mod comparison;
mod grammar;
mod haystack;
mod keys;
mod property;
mod searched;
mod term;
mod words;

use std::str::FromStr;

pub(crate) use self::searched::KeywordsInText;
use self::searched::Searched;
use self::term::SearchTerm;
use super::{Card, Field};
use crate::text::SyntaxError;

/// A parsed search. An empty one finds every card.
///
/// ```
/// use mdbtool::card::Card;
/// use mdbtool::card::search::Search;
///
/// let bolt = Card::new("Lightning Bolt", "R".parse()?, "Instant".parse()?);
/// let search: Search = "(t:instant or t:sorcery) mv<=2 -c:u".parse()?;
/// assert!(search.matches(&bolt));
/// # Ok::<(), mdbtool::text::SyntaxError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Search(SearchTerm);

impl Search {
    /// Whether `card` is among the results. It is not if a regular expression with look-around or
    /// a back-reference takes over a million steps on it, which
    /// [`Input::search`](crate::catalog::Input::search) reports as an error.
    pub fn matches(&self, card: &Card) -> bool {
        self.decide(card, KeywordsInText::Unknown) == Some(true)
    }

    /// Whether `card` is among the results, or `None` if a regular expression took too many steps.
    pub(crate) fn decide(&self, card: &Card, keywords: KeywordsInText) -> Option<bool> {
        let searched = Searched::new(card, keywords);
        let is_match = self.0.matches(&searched);
        (!searched.is_undecided.get()).then_some(is_match)
    }

    /// The fields that it asks about and that a list may lack, such as [`Field::Text`] for `o:`.
    /// On a list without one of them, its results are incomplete.
    pub(crate) fn optional_fields(&self) -> Vec<Field> {
        let mut fields = Vec::new();
        self.0.add_fields(&mut fields);
        let optional = [Field::Text, Field::Rarity, Field::Loyalty, Field::Defense, Field::Faces];
        optional.into_iter().filter(|field| fields.contains(field)).collect()
    }
}

impl FromStr for Search {
    type Err = SyntaxError;

    fn from_str(text: &str) -> Result<Self, SyntaxError> {
        grammar::parse(text).map(Self)
    }
}
