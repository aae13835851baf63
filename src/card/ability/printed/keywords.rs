//! The lines that are only keywords: "Flying, first strike", "Kicker {2}", "Ward—Pay 3 life."

use super::wordings::WORDINGS;
use crate::card::Keyword;
use crate::card::ability::scan::{after, whole};

/// The keywords of `line`, which has no reminder text, if it says nothing else. `own` are those
/// that the card's file lists, which may be newer than ours.
pub(super) fn keyword_line(line: &str, own: &[Keyword]) -> Option<Vec<Keyword>> {
    // The cost after a dash is in words, and ends like a sentence.
    let line = match line.split_once('—') {
        Some((head, cost)) if !head.ends_with(' ') && !cost.contains(". ") => head,
        _ => line,
    };
    if let Some(keyword) = line.strip_suffix('.').map(Keyword::new) {
        return (keyword.is_known() && !keyword.needs_detail()).then(|| vec![keyword]);
    }
    let mut keywords: Vec<Keyword> = Vec::new();
    for part in line.split([',', ';']).flat_map(|part| part.split(" and from ")).map(str::trim) {
        let last = keywords.last().map(Keyword::as_str).unwrap_or_default();
        let quality = part.trim_start_matches("and ").trim_start_matches("from ");
        match keyword(part, own) {
            Some(keyword) => keywords.push(keyword),
            None if last.starts_with("Protection from ") && !quality.is_empty() => {
                keywords.push(Keyword::new(&format!("protection from {quality}")));
            }
            None if last == "Enchant" || last == "Partner" => {}
            None => return None,
        }
    }
    Some(keywords)
}

fn keyword(part: &str, own: &[Keyword]) -> Option<Keyword> {
    if part.contains(['.', ':', '"']) || part.ends_with('—') {
        return None;
    }
    let first_words = part.split(" {").next()?;
    let is_whole = after(part, "protection from ").is_some() || part.ends_with("walk");
    if is_whole || (first_words.ends_with("cycling") && first_words.split(' ').count() <= 2) {
        return Some(Keyword::new(first_words));
    }
    let names = Keyword::known().chain(WORDINGS.keywords.iter().map(String::as_str));
    let found = names.chain(own.iter().map(Keyword::as_str)).filter_map(|name| {
        let detail = whole(name, after(part, name)?)?.trim_start();
        let takes_words = [
            "enchant", "affinity", "partner", "splice", "champion", "equip", "hexproof", "gift",
            "craft", "emerge",
        ];
        let is_detail = detail.is_empty()
            || detail.starts_with(|next: char| next.is_ascii_digit() || "{X".contains(next))
            || takes_words.iter().any(|it| it.eq_ignore_ascii_case(name));
        // "Hexproof from blue" is less than hexproof.
        is_detail.then(|| if detail.starts_with("from ") { part } else { name })
    });
    found.max_by_key(|name| name.len()).map(Keyword::new)
}
