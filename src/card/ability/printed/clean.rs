//! A line without its reminder text, its ability word, its card's name and its older wordings.

use std::ops::Range;

use super::wordings::WORDINGS;
use crate::card::ability::scan::{after, whole};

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
        if let Some(left) = rest.strip_prefix('−') {
            self.text.push('-');
            return Some(left);
        }
        if self.text.ends_with(|last: char| last.is_alphanumeric() || last == '-') {
            return None;
        }
        let name =
            |name: &&str| whole(name, rest.strip_prefix(name)?).filter(|it| !it.starts_with('-'));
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

fn after_reminder(text: &str) -> Option<&str> {
    let mut depth = 1;
    let inside = text.strip_prefix(" (").or_else(|| text.strip_prefix('('))?;
    let (_, rest) = inside.split_once(|next| {
        depth += i32::from(next == '(') - i32::from(next == ')');
        depth == 0
    })?;
    // `count(Swamp)` and `(its power)` are our own wording. Reminder text is a sentence.
    let reminder = &inside[..inside.len() - rest.len() - 1];
    (reminder.contains('.') || rest.trim().is_empty()).then_some(rest)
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

/// An ability word has no meaning in the rules (rule 207.2c). Other words before a dash do.
pub(super) fn without_ability_word(line: &str) -> &str {
    let is_known =
        |word: &str| WORDINGS.ability_words.iter().any(|it| it.eq_ignore_ascii_case(word));
    let parts = [" — ", " - ", " -- "].into_iter().filter_map(|dash| line.split_once(dash));
    parts.into_iter().find(|(word, _)| is_known(word.trim())).map_or(line, |(_, rest)| rest)
}
