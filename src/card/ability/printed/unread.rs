//! What can be told of a line that was not understood.

use super::clean::{without_ability_word, without_reminders};

/// A static ability that changes only power and toughness has one of these.
const SIZE_PHRASES: [&str; 5] = [" is equal ", " are each equal ", " equal ", " gets ", " get "];

/// One that changes any other characteristic has one of these words.
const CHANGING_WORDS: &str = "has have gain gains lose loses is are isn't aren't it's they're \
    become becomes copy switch switched change exchange";

/// What an ability may change under rule 613, at most.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MayChange {
    Nothing,
    Sizes,
    Anything,
}

impl MayChange {
    /// For an unread `line` of a permanent's text. A triggered or activated ability changes nothing
    /// until it is played.
    pub(crate) fn of(line: &str) -> Self {
        let line = without_reminders(without_ability_word(line)).to_lowercase().replace('’', "'");
        // What is no sentence is a keyword, a level or a script.
        if !line.ends_with(['.', '"', '”']) || line.starts_with("you control ") {
            return Self::Anything;
        }
        let is_triggered = ["when ", "whenever ", "at "].iter().any(|word| line.starts_with(word));
        let is_activated =
            line.split_once(": ").is_some_and(|(cost, _)| !cost.contains(['.', '"', '“']));
        if is_triggered || is_activated {
            return Self::Nothing;
        }
        let rest = SIZE_PHRASES.iter().fold(line.clone(), |rest, it| rest.replace(it, " "));
        let mut words = rest.split(|it: char| !it.is_alphabetic() && it != '\'');
        if words.any(|word| CHANGING_WORDS.split_whitespace().any(|it| it == word)) {
            Self::Anything
        } else if rest != line {
            Self::Sizes
        } else {
            Self::Nothing
        }
    }
}
