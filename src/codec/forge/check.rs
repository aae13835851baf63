//! The faults of a record that do not hinder reading its card.

use std::collections::HashMap;

use super::grammar::{self, KeywordLine};
use super::layout::{PaddedLine, Record};
use crate::card::{Card, CardType, Keyword, Supertype};
use crate::report::{Finding, Kind, Report, did_you_mean};
use crate::text::TextFile;

/// A spelling that we read, and Forge does not.
const SPELLING: Kind = Kind::new("spelling");

pub(super) struct Checker<'a> {
    file: &'a TextFile,
    /// Also report what only Forge refuses.
    strict: bool,
    names: HashMap<&'a str, PaddedLine<'a>>,
}

impl<'a> Checker<'a> {
    pub(super) fn new(file: &'a TextFile, strict: bool) -> Self {
        Self { file, strict, names: HashMap::new() }
    }

    pub(super) fn name(&mut self, &Record { name, .. }: &Record<'a>, report: &mut Report) {
        let Some(first) = self.names.get(name.text).map(|first| first.place(self.file)) else {
            self.names.insert(name.text, name);
            return;
        };
        let message = format!("`{}` is in the file twice: the first is at {first}", name.text);
        let finding = if self.strict { Finding::error(message) } else { Finding::warning(message) };
        let help = "remove one of them: Forge refuses a file with a repeated name";
        report.push(
            finding.kind(Kind::REPEATED_NAME).card(name.text).at(name.place(self.file)).help(help),
        );
    }

    pub(super) fn lines(&self, record: &Record, card: &Card, report: &mut Report) {
        let mut add = |line: &PaddedLine, finding: Option<Finding>| {
            report
                .extend(finding.map(|finding| finding.card(&card.name).at(line.place(self.file))));
        };
        if let Some(line) = record.size.filter(|_| self.strict) {
            add(&line, unreadable_size(card, line.text));
        }
        if self.strict {
            add(&record.cost, wrong_case(record.cost.text, &cost_spelling(record.cost.text)));
            add(&record.types, wrong_case(record.types.text, &types_spelling(record.types.text)));
            let no_text =
                record.text.filter(|line| line.text.eq_ignore_ascii_case(grammar::NO_TEXT));
            no_text.inspect(|line| add(line, wrong_case(line.text, grammar::NO_TEXT)));
        }
        for line in &record.keywords {
            add(line, misplaced_line(card, line.text));
            add(line, self.strict.then(|| misspelt_keyword(card, line.text)).flatten());
        }
    }
}

/// Forge compares its own words exactly.
pub(super) fn wrong_case(line: &str, expected: &str) -> Option<Finding> {
    (line != expected).then(|| {
        let finding = Finding::error(format!("Forge does not read `{line}` as `{expected}`"));
        finding.kind(SPELLING).help(format!("write `{expected}`: letter case counts"))
    })
}

fn cost_spelling(line: &str) -> String {
    if line.eq_ignore_ascii_case(grammar::NO_COST) {
        grammar::NO_COST.to_owned()
    } else {
        line.to_uppercase()
    }
}

fn types_spelling(line: &str) -> String {
    let spelt =
        |word| CardType::names().chain(Supertype::names()).find(|it| it.eq_ignore_ascii_case(word));
    line.split(' ').map(|word| spelt(word).unwrap_or(word)).collect::<Vec<_>>().join(" ")
}

fn unreadable_size(card: &Card, line: &str) -> Option<Finding> {
    card.size.as_ref().filter(|_| !grammar::is_size(line) || line.contains(char::is_whitespace))?;
    let finding = Finding::error(format!("`{}`: Forge cannot read the P/T {line}", card.name));
    Some(
        finding
            .kind(SPELLING)
            .help("write two whole numbers with no space; Forge's own list has 0/0 or 1/1 for */*"),
    )
}

fn misspelt_keyword(card: &Card, line: &str) -> Option<Finding> {
    let word = match KeywordLine::of(line, &card.name) {
        KeywordLine::Keyword(keyword) if !keyword.is_known() => keyword.uncapitalized(),
        _ => return None,
    };
    // Forge has keywords of its own, such as `Landfall`, so only a typo of one letter counts.
    let is_near = |known: &&str| strsim::osa_distance(&word, known) == 1;
    let help = did_you_mean(&word, Keyword::known().filter(is_near))?;
    Some(Finding::warning(format!("unknown keyword `{line}`")).kind(Kind::UNKNOWN).help(help))
}

/// A P/T or `no text` among the keyword lines.
fn misplaced_line(card: &Card, line: &str) -> Option<Finding> {
    let (message, help) = if grammar::is_size(line) && !card.is(CardType::Creature) {
        ("has a P/T, but is no creature", "add Creature to its types, or remove this line")
    } else if grammar::is_size(line) || line.eq_ignore_ascii_case(grammar::NO_TEXT) {
        ("has a line too many", "a card has one text line, then one P/T line if it is a creature")
    } else {
        return None;
    };
    Some(Finding::warning(format!("`{}` {message}", card.name)).help(help))
}
