//! The lines that are only keywords: "Flying, first strike", "Kicker {2}", "Ward—Pay 3 life."

use super::clean::{is_ability_word, without_reminders};
use super::host::Host;
use super::idiom::reword;
use super::line::read_line;
use crate::card::Keyword;
use crate::card::ability::Ability;
use crate::card::ability::scan::{Expectations, after};
use crate::report::did_you_mean;
use crate::text::SyntaxError;

/// What a line of keywords says.
#[derive(Default)]
pub(super) struct KeywordLine {
    /// Every keyword, without its cost or number.
    pub(super) keywords: Vec<Keyword>,
    /// An ability for each of them that has a cost or a number.
    pub(super) abilities: Vec<Ability>,
}

impl KeywordLine {
    /// Reads `line`, which has no reminder text, if it has only keywords.
    pub(super) fn read(line: &str, host: &Host) -> Option<Self> {
        let mut read = Self::default();
        // A cost in words has commas of its own.
        if read.add(line, host) {
            return Some(read);
        }
        let parts = parts(line);
        (parts.len() > 1 && parts.into_iter().all(|part| read.add(part, host))).then_some(read)
    }

    /// Adds `part`, if it is one keyword.
    fn add(&mut self, part: &str, host: &Host) -> bool {
        let part = part.trim_start_matches("and ");
        if let Some(keyword) = plain_keyword(part, host).or_else(|| self.further_quality(part)) {
            self.keywords.push(keyword);
            return true;
        }
        if !starts_with_keyword(part) {
            return false;
        }
        let Ok(line) = read_line(part, host, 0, false) else { return false };
        let Some(keyword) = line.ability.keyword() else { return false };
        self.keywords.push(keyword);
        self.abilities.push(line.ability);
        true
    }

    /// "from red", after "protection from black".
    fn further_quality(&self, part: &str) -> Option<Keyword> {
        let (family, _) = self.keywords.last()?.as_str().split_once(" from ")?;
        let is_quality = part.starts_with("from ") && !part.contains(['.', ':', '"']);
        is_quality.then(|| Keyword::new(&format!("{family} {part}")))
    }
}

impl Keyword {
    /// Whether it is a keyword ability that needs no cost, number or further words.
    pub(crate) fn stands_alone(&self) -> bool {
        self.is_known() && !self.needs_detail() && !is_ability_word(self.as_str())
    }
}

/// The parts of a list of keywords, as slices of `line`.
fn parts(line: &str) -> Vec<&str> {
    let mut parts = Vec::new();
    for mut part in line.trim_end_matches('.').split([',', ';']) {
        while let Some(at) = part.find(" and ") {
            parts.push(part[..at].trim());
            part = &part[at + " and ".len()..];
        }
        parts.push(part.trim());
    }
    parts.retain(|part| !part.is_empty());
    parts
}

fn plain_keyword(part: &str, host: &Host) -> Option<Keyword> {
    let part = part.strip_suffix('.').unwrap_or(part);
    if part.contains(['.', ':', '"', ',', ';', '{', '—']) || part.contains(" and ") {
        return None;
    }
    let keyword = Keyword::new(part);
    let has_quality =
        ["protection from ", "hexproof from "].iter().any(|family| after(part, family).is_some());
    let is_landwalk = part.ends_with("walk") && part.split(' ').count() <= 2;
    // The card's file may list a keyword that is newer than ours. An action has a full stop.
    let is_listed = !keyword.is_known() && host.keywords.contains(&keyword) && !is_action(part);
    (keyword.stands_alone() || has_quality || is_landwalk || is_listed).then_some(keyword)
}

/// Whether `words` are an action, such as "Investigate", which Scryfall lists as a keyword.
fn is_action(words: &str) -> bool {
    reword("clause", words, &Expectations::default().for_printed_text()).is_ok()
}

/// Whether the first word of `part` begins a keyword, which spares reading other lines twice.
fn starts_with_keyword(part: &str) -> bool {
    let first = part.split(|next: char| !next.is_alphabetic()).next().unwrap_or_default();
    let mut known = Keyword::known().filter_map(|it| it.split_at_checked(first.len()));
    known.any(|(start, rest)| {
        start.eq_ignore_ascii_case(first) && (rest.is_empty() || rest.starts_with(' '))
    })
}

/// An error for each misspelt keyword of `line`, if it looks like a list of keywords.
pub(super) fn misspelt_keywords(line: &str, host: &Host) -> Vec<SyntaxError> {
    let bare = without_reminders(line);
    let Some(start) = line.find(&bare).filter(|_| !bare.trim_end_matches('.').contains(['.', ':']))
    else {
        return Vec::new();
    };
    let (mut read, mut errors) = (KeywordLine::default(), Vec::new());
    for part in parts(&line[start..start + bare.len()]) {
        if read.add(part, host) {
            continue;
        }
        let name = part.split(|next: char| next == '{' || next.is_ascii_digit()).next();
        let name = name.unwrap_or(part).trim();
        if name.is_empty() || starts_with_keyword(part) && Keyword::new(name).is_known() {
            return Vec::new();
        }
        let error = SyntaxError::about(format!("unknown keyword `{name}`"), line, name);
        errors.push(error.help(did_you_mean(name, Keyword::known())));
    }
    let has_keyword = !read.keywords.is_empty() || errors.iter().any(|it| it.help.is_some());
    if has_keyword { errors } else { Vec::new() }
}
