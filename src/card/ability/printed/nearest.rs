//! The phrase that is most like a clause that could not be read.

use super::idiom::SECTIONS;
use crate::card::ability::phrase::Phrase;
use crate::card::ability::{Change, Event, Instruction};

/// The phrase that shares the most words with the clause of `text` around the offset `at`.
pub(in crate::card::ability) fn nearest_phrase(text: &str, at: usize) -> Option<String> {
    let (before, after) = text.split_at_checked(at)?;
    let marks = ['.', ',', ';', ':'];
    let clause = [before.rsplit(marks).next()?, after.split(marks).next()?].concat().to_lowercase();
    let said: Vec<_> = clause.split_whitespace().map(stem).take(100).collect();

    let declared = [Instruction::FORMS, Change::FORMS, Event::FORMS].into_iter().flatten();
    let declared = declared.map(|form| {
        Vec::from_iter(form.iter().filter_map(|synonyms| synonyms.first().copied())).join(" ")
    });
    let idioms = ["clause", "change", "event"].into_iter().filter_map(|kind| SECTIONS.get(kind));
    let idioms = idioms.flatten().map(|idiom| first_choices(idiom.pattern));
    let scored = idioms.chain(declared).map(|phrase| {
        let words = phrase.split(' ').filter(|word| !word.starts_with('<') && word.len() > 2);
        let (shared, other): (Vec<_>, Vec<_>) = words.partition(|word| said.contains(&stem(word)));
        let letters = |words: Vec<&str>| words.concat().len();
        ((2 * letters(shared)).saturating_sub(letters(other)), phrase)
    });
    let (score, phrase) =
        scored.max_by_key(|(score, phrase)| (*score, usize::MAX - phrase.len()))?;
    (score >= 6).then(|| phrase.replace(" ~", "").replace("~ ", ""))
}

fn stem(word: &str) -> &str {
    word.trim_end_matches("(s)").trim_end_matches('s')
}

/// `pattern` with the first of each `[a|b]`.
fn first_choices(pattern: &str) -> String {
    let parts = pattern.split(['[', ']']).filter_map(|part| part.split('|').next());
    Vec::from_iter(parts.flat_map(str::split_whitespace)).join(" ")
}
