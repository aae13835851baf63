//! Keywords as card lists word them: in sentences, with costs, and under several names.

use std::collections::{BTreeMap, HashMap};
use std::sync::LazyLock;

use serde::Deserialize;

use super::Keyword;

#[derive(Default, Deserialize)]
struct Wording {
    need_detail: Vec<String>,
    heads: BTreeMap<String, String>,
    lines: BTreeMap<String, Vec<String>>,
}

static WORDING: LazyLock<Wording> = LazyLock::new(|| {
    toml::from_str(include_str!("../../formats/forge/keywords.toml")).unwrap_or_default()
});

/// Every whole line that is a keyword, under its [`plain`] form.
static LINES: LazyLock<HashMap<String, Keyword>> = LazyLock::new(|| {
    let sentences = WORDING.lines.iter().flat_map(|(keyword, lines)| {
        lines.iter().map(move |line| (line.as_str(), keyword.as_str()))
    });
    let lines = Keyword::known().map(|keyword| (keyword, keyword)).chain(sentences);
    lines.map(|(line, keyword)| (plain(line), Keyword::new(keyword))).collect()
});

/// No keyword is worded at greater length, so longer lines need no look.
const LONGEST_LINE: usize = 100;

fn plain(line: &str) -> String {
    let line = line.trim().trim_end_matches('.').to_lowercase().replace('’', "'");
    match line.strip_prefix("this creature ").or_else(|| line.strip_prefix("this card ")) {
        Some(predicate) => format!("cardname {predicate}"),
        None => line,
    }
}

impl Keyword {
    /// The keyword that a line says in full, such as `This creature cannot block`.
    pub(crate) fn from_line(line: &str) -> Option<Self> {
        let plain = (line.len() <= LONGEST_LINE).then(|| plain(line))?;
        let is_protection = plain.starts_with("protection from ") && !plain.contains([':', '.']);
        let protection = || Self::new(line.trim().trim_end_matches('.'));
        LINES.get(&plain).cloned().or_else(|| is_protection.then(protection))
    }

    /// The keyword that a line gives more detail of: `Cycling:2`, `Bushido 1`, `Enchant land`.
    pub(crate) fn from_detailed_line(line: &str) -> Option<Self> {
        let head = line.split(':').next()?.trim();
        if let ("TypeCycling", Some(kind)) = (head, line.split(':').nth(1)) {
            return Some(Self::new(&match kind {
                "Basic" | "Land.Basic" => "Basic landcycling".to_owned(),
                "Land.Artifact" => "Artifact landcycling".to_owned(),
                _ => format!("{kind}cycling"),
            }));
        }
        if let Some(keyword) = WORDING.heads.get(head) {
            return Some(Self::new(keyword));
        }
        let is_amount = |word: &str| word.chars().all(|c| c.is_ascii_digit() || c.is_uppercase());
        let name = match head.split_once(' ') {
            Some((first @ "Enchant", _)) => first,
            Some((first, rest)) if rest.split(' ').all(is_amount) => first,
            _ => head,
        };
        let name = (name.len() <= LONGEST_LINE).then(|| Self::new(name))?;
        (name.needs_detail() || name.is_known()).then_some(name)
    }

    /// A keyword that we do not know, if `words` look like one and not like a script's `spPump`.
    pub(crate) fn from_plain_words(words: &str) -> Option<Self> {
        let is_word = |word: &str| {
            word.starts_with(|first: char| first.is_ascii_alphabetic())
                && word.len() > 1
                && word.bytes().skip(1).all(|byte| byte.is_ascii_lowercase() || byte == b'-')
        };
        let is_plain = words.starts_with(char::is_uppercase)
            && words.split(' ').enumerate().all(|(index, word)| index < 2 && is_word(word));
        is_plain.then(|| Self::new(words))
    }

    /// Whether it means nothing to Forge without a cost or a number.
    pub(crate) fn needs_detail(&self) -> bool {
        let is_listed = |name: &String| name.eq_ignore_ascii_case(self.as_str());
        self.as_str().ends_with("cycling") || WORDING.need_detail.iter().any(is_listed)
    }

    /// The line that Forge knows it by.
    pub(crate) fn line(&self) -> &str {
        let lines = WORDING.lines.get(&self.uncapitalized());
        lines.and_then(|lines| lines.first()).map_or(self.as_str(), String::as_str)
    }

    /// The broader name that Scryfall lists it under, such as `Protection` for `Protection from
    /// red`, or else its own.
    pub(crate) fn family(&self) -> Self {
        let name = self.as_str().to_ascii_lowercase();
        let family = match name.split_once(' ') {
            Some((first @ ("protection" | "hexproof" | "enchant" | "partner"), _)) => first,
            Some((first, rest)) if rest.starts_with(|c: char| c == '{' || c.is_ascii_digit()) => {
                first
            }
            Some(("trample", _)) => "trample",
            Some(("snow", walk)) if walk.ends_with("walk") => walk,
            Some((_, "offering")) => "offering",
            _ if name.ends_with("cycling") => "cycling",
            _ if name == "multikicker" => "kicker",
            _ => return self.clone(),
        };
        Self::new(family)
    }

    /// Whether it is our name for a sentence of rules text, and no keyword of the game's rules.
    pub(crate) fn is_sentence(&self) -> bool {
        const ALSO: [&str; 2] = ["Unblockable", "Regeneration"];
        let is_reworded = self.line().starts_with("CARDNAME") && self.as_str().contains(' ');
        is_reworded || ALSO.contains(&self.as_str())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_of_the_table_reads_as_its_keyword() {
        assert!(!WORDING.lines.is_empty());
        for (keyword, lines) in &WORDING.lines {
            let keyword = Keyword::new(keyword);
            assert!(keyword.is_known(), "{keyword}");
            assert!(lines.iter().all(|line| Keyword::from_line(line).as_ref() == Some(&keyword)));
        }
    }

    #[test]
    fn scripts_are_no_keywords() {
        for line in ["SVar:X:1", "spDestroyTgt:Creature", "tap: add G", "Untap:2", "abPump R:+1/+0"]
        {
            let head = Keyword::from_detailed_line(line);
            assert_eq!(Keyword::from_line(line).or(head).or(Keyword::from_plain_words(line)), None);
        }
    }
}
