//! A line without its reminder text, its ability word, its card's name and its older wordings.

use std::ops::Range;

use super::wordings::WORDINGS;
use crate::card::Keyword;
use crate::card::Mana;
use crate::card::ability::KeywordAbility;
use crate::card::ability::phrase::AbilityPart;
use crate::card::ability::scan::{Expectations, after, whole};

/// A cleaned line, which remembers where each part of it came from.
#[derive(Default)]
pub(super) struct Cleaned<'a> {
    pub(super) text: String,
    /// The abilities in quotes, each with its offset. The text has `ability N` in their place.
    pub(super) quoted: Vec<(usize, &'a str)>,
    pub(super) names_card: bool,
    /// Whether it said "this from your graveyard", of which only "this" is left.
    pub(super) is_from_graveyard: bool,
    /// For each replacement, where it ends in the text and in the original.
    edits: Vec<(usize, usize)>,
}

impl<'a> Cleaned<'a> {
    /// The first ability in quotes gets the number `listed + 1`.
    pub(super) fn new(line: &'a str, names: &[&str], listed: usize) -> Self {
        let mut cleaned = Self::default();
        let mut rest = without_ability_word(line);
        cleaned.edits.push((0, line.len() - rest.len()));
        while let Some(next) = rest.chars().next() {
            let at = line.len() - rest.len();
            if let Some(left) = cleaned.replace(rest, at, names, listed) {
                rest = left;
                cleaned.edits.push((cleaned.text.len(), line.len() - rest.len()));
            } else {
                cleaned.text.push(next);
                rest = &rest[next.len_utf8()..];
            }
        }
        cleaned
    }

    /// Appends what stands for the front of `rest`, if anything does, and returns what is left.
    fn replace(
        &mut self,
        rest: &'a str,
        at: usize,
        names: &[&str],
        listed: usize,
    ) -> Option<&'a str> {
        if let Some(left) = after_reminder(rest) {
            return Some(left);
        }
        if let Some((inner, left)) =
            rest.strip_prefix(['"', '“']).and_then(|it| it.split_once(['"', '”']))
        {
            let start = at + nom::Offset::offset(rest, inner);
            self.quoted.push((start, inner.trim_end_matches(',')));
            // The full stop or comma of the outer sentence stands inside the quotes.
            let mark =
                [".", ","].into_iter().find(|mark| inner.ends_with(mark)).unwrap_or_default();
            self.text.push_str(&format!("ability {}{mark}", listed + self.quoted.len()));
            return Some(left);
        }
        if let Some(left) = after_dash(rest) {
            // After a word it parts two phrases. Elsewhere it may be a minus sign.
            self.text.push_str(if self.text.ends_with(char::is_alphabetic) { " - " } else { "-" });
            return Some(left);
        }
        if let Some(left) = rest.strip_prefix(['’', '‘']) {
            self.text.push('\'');
            return Some(left);
        }
        if let Some(left) = rest.strip_prefix(['‐', '‑']) {
            self.text.push('-');
            return Some(left);
        }
        let follows_choice = self.text.trim_end().ends_with(['-', '.', ':']);
        let bullets: &[&str] =
            if follows_choice { &["• ", "•", "* ", "- "] } else { &["• "] };
        if let Some(left) = bullets.iter().find_map(|bullet| rest.strip_prefix(bullet)) {
            self.text.push_str("• ");
            return Some(without_ability_word(left));
        }
        if self.text.ends_with(|last: char| last.is_alphanumeric() || last == '-') {
            return None;
        }
        if let Some(left) = self.after_granted_keyword(rest) {
            self.quoted.push((at, &rest[..rest.len() - left.len()]));
            self.text.push_str(&format!("ability {}", listed + self.quoted.len()));
            return Some(left);
        }
        let name =
            |name: &&str| whole(name, after_name(rest, name)?).filter(|it| !it.starts_with('-'));
        let named = names.iter().chain(&["~", "CARDNAME"]).find_map(name);
        self.names_card |= named.is_some();
        let replaced = |(old, new): &'static (String, String)| {
            Some((whole(old, after(rest, old)?)?, new.as_str()))
        };
        let (mut left, new) = named
            .map(|left| (left, "this"))
            .or_else(|| WORDINGS.replacements.iter().find_map(replaced))?;
        if let Some(shorter) = left.strip_prefix(" from your graveyard").filter(|_| new == "this") {
            (left, self.is_from_graveyard) = (shorter, true);
        }
        self.text.push_str(new);
        Some(left)
    }

    /// What follows "ward {2}" or "toxic 1" after a verb that grants it, as if it stood in quotes.
    fn after_granted_keyword(&self, rest: &'a str) -> Option<&'a str> {
        let verbs = [" has ", " have ", " gains ", " gain "];
        let is_granting = |text: &str| verbs.iter().any(|verb| text.ends_with(verb));
        let sentence = self.text.rsplit(['.', ':']).next().unwrap_or_default();
        let is_listing = (sentence.ends_with(" and ") || sentence.ends_with(", "))
            && (verbs.iter().any(|verb| sentence.contains(verb)) || sentence.contains(" with "));
        let is_of_token = sentence.ends_with(" token with ") || sentence.ends_with(" tokens with ");
        if !(is_granting(sentence) || is_listing || is_of_token) {
            return None;
        }
        let expected = Expectations::default();
        let (left, keyword) = KeywordAbility::parse(rest, &expected).ok()?;
        match keyword.takes_cost() {
            true => Mana::parse(left, &expected).ok().map(|(left, _)| left),
            false => Some(left),
        }
    }

    /// The bytes of `line`, the original, that `range` of the text came from.
    pub(super) fn original(&self, line: &str, range: Range<usize>) -> Range<usize> {
        let [start, end] = [range.start, range.end].map(|offset| {
            let edit = self.edits.iter().rfind(|(cleaned, _)| *cleaned <= offset);
            let offset = edit.map_or(offset, |(cleaned, original)| original + offset - cleaned);
            (0..=offset.min(line.len())).rfind(|&at| line.is_char_boundary(at)).unwrap_or(0)
        });
        if start < end { start..end } else { 0..line.len() }
    }
}

/// What follows `name` at the front of `text`, whichever apostrophes and spaces the two have.
fn after_name<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    let straight = |character: char| match character {
        '’' => '\'',
        _ if character.is_whitespace() => ' ',
        _ => character,
    };
    let mut rest = text.chars();
    let is_same = name.chars().all(|it| rest.next().map(straight) == Some(straight(it)));
    is_same.then_some(rest.as_str())
}

/// What follows a long dash or a minus sign at the front of `text`.
fn after_dash(text: &str) -> Option<&str> {
    text.strip_prefix(['—', '–', '−', '―', '‒']).or_else(|| text.strip_prefix("--"))
}

fn after_reminder(text: &str) -> Option<&str> {
    let mut depth = 1;
    let inside = text.strip_prefix(" (").or_else(|| text.strip_prefix('('))?;
    let (_, rest) = inside.split_once(|next| {
        depth += i32::from(next == '(') - i32::from(next == ')');
        depth == 0
    })?;
    // `count(Swamp)` and `(its power)` are our own wording. Reminder text is a sentence.
    let reminder = &inside[..inside.len() - rest.len() - 1];
    (reminder.contains('.') || reminder.contains("energy counter") || rest.trim().is_empty())
        .then_some(rest)
}

/// `line` with no reminder text.
pub(super) fn without_reminders(line: &str) -> String {
    let (mut kept, mut rest) = (String::new(), line);
    while let Some(next) = rest.chars().next() {
        rest = after_reminder(rest).unwrap_or_else(|| {
            kept.push(next);
            &rest[next.len_utf8()..]
        });
    }
    kept.trim().to_owned()
}

pub(super) fn is_ability_word(word: &str) -> bool {
    is_among(word, &WORDINGS.ability_words) || is_among(word, &WORDINGS.conditional_words)
}

fn is_among(word: &str, words: &[String]) -> bool {
    words.iter().any(|it| it.eq_ignore_ascii_case(word))
}

/// The words before the first dash of `line`, and the rest.
fn split_at_dash(line: &str) -> Option<(&str, &str)> {
    for (at, _) in line.char_indices().take(LONGEST_FLAVOUR) {
        let (head, rest) = line.split_at(at);
        let hyphen = || {
            let is_dash = head.ends_with(' ') && rest.starts_with("- ");
            rest.strip_prefix('-').filter(|_| is_dash || is_ability_word(head))
        };
        if let Some(rest) = after_dash(rest).or_else(hyphen) {
            return Some((head.trim(), rest.trim_start()));
        }
    }
    None
}

/// No card has more characters before the dash of a flavour word.
const LONGEST_FLAVOUR: usize = 50;

/// An ability word or a flavour word has no meaning in the rules (rule 207.2c and d).
pub(super) fn without_ability_word(line: &str) -> &str {
    match split_at_dash(line) {
        Some((head, rest)) if is_ability_word(head) || is_flavour(head, rest) => rest,
        _ => line,
    }
}

/// Whether `head` only names the ability `rest`. A keyword of the rules, or a new one that the
/// reminder text explains, changes what the ability does.
fn is_flavour(head: &str, rest: &str) -> bool {
    let is_word = |it: char| it.is_alphabetic() || " '’-!,?&".contains(it);
    let is_chapter = head.chars().all(|it| "IVX, ".contains(it));
    let first_word = head.split(' ').next().unwrap_or_default();
    let starts_ability = ["When", "Whenever", "At", "As", "If", "Choose", "Splice", "Partner"];
    let has_rules = is_among(head, &WORDINGS.rule_words)
        || Keyword::new(head).is_known()
        || head.ends_with("cycling")
        || starts_ability.contains(&first_word)
        || head.split(' ').any(|word| word == "choose" || word == "chooses");
    let reminder = rest.split_once('(').map(|(_, reminder)| reminder.to_lowercase());
    head.starts_with(char::is_uppercase)
        && head.chars().all(is_word)
        && rest.starts_with(|it: char| !it.is_lowercase() && it != '•')
        && !rest.split(' ').next().is_some_and(|word| word.contains("/-") || word.contains("/+"))
        && !is_chapter
        && !has_rules
        && !reminder.is_some_and(|it| it.contains(&head.to_lowercase()))
}

/// Whether the word before the dash stands for a condition that the line does not spell out, as
/// "Threshold" once did.
pub(super) fn lacks_its_condition(line: &str) -> bool {
    let Some((head, rest)) = split_at_dash(line) else { return false };
    let rest = without_reminders(rest).to_lowercase();
    let mut words = rest.split(|it: char| !it.is_alphabetic());
    is_among(head, &WORDINGS.conditional_words)
        && !words.any(|word| ["if", "long", "unless", "while", "who"].contains(&word))
}
