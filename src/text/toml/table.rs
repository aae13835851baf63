//! A table whose keys are taken one by one, so that whatever is left can be reported.

use std::collections::HashSet;
use std::ops::Range;

use toml::de::{DeTable, DeValue};

use super::Item;
use crate::report::{Finding, Kind, Place, Report, closest, did_you_mean};
use crate::text::TextFile;

/// A TOML table. Keys are matched whatever their letter case, and with `-` or `_` alike.
pub(crate) struct TomlTable<'a> {
    file: &'a TextFile,
    span: Range<usize>,
    items: Vec<Item<'a>>,
    known: Vec<&'static str>,
}

impl<'a> TomlTable<'a> {
    /// Parses a whole file, or reports the first syntax error of each faulty line.
    pub(crate) fn parse(file: &'a TextFile, report: &mut Report) -> Option<Self> {
        if !file.has_short_lines(report) || !has_few_tokens(file, report) {
            return None;
        }
        let (table, mut errors) = DeTable::parse_recoverable(file.text_with_line_feeds());
        if errors.is_empty() {
            return Some(Self::new(file, 0..0, table.into_inner()));
        }
        errors.sort_by_key(|error| error.span().map(|span| span.start));
        let mut findings: Vec<_> =
            errors.iter().take(Self::MAX_SYNTAX_ERRORS).map(|e| syntax_finding(file, e)).collect();
        findings.dedup_by_key(|finding| finding.place.as_ref().map(Place::to_string));
        report.extend(findings);
        None
    }

    /// More than this many mean that the file is not TOML at all.
    const MAX_SYNTAX_ERRORS: usize = 20;

    pub(crate) fn new(file: &'a TextFile, span: Range<usize>, table: DeTable<'a>) -> Self {
        let items = table.into_iter().map(|(key, value)| Item::new(file, key, value)).collect();
        Self { file, span, items, known: Vec::with_capacity(32) }
    }

    pub(crate) fn file(&self) -> &'a TextFile {
        self.file
    }

    /// Where the table starts.
    pub(crate) fn place(&self) -> Place {
        self.file.place(self.span.clone())
    }

    /// Whether `key` is there and has not been taken.
    pub(crate) fn has(&self, key: &str) -> bool {
        self.items.iter().any(|item| same_key(item.key(), key))
    }

    /// Takes the value of `key`, if it is given.
    pub(crate) fn take(&mut self, key: &'static str) -> Option<Item<'a>> {
        self.known.push(key);
        let at = self.items.iter().position(|item| same_key(item.key(), key))?;
        Some(self.items.remove(at))
    }

    /// Takes the value of `key`, which must be given. `example` is a value to show in the help.
    pub(crate) fn require(
        &mut self,
        key: &'static str,
        example: &str,
        report: &mut Report,
    ) -> Option<Item<'a>> {
        let item = self.take(key);
        if item.is_none() {
            report.push(self.take_misspelt(key).unwrap_or_else(|| {
                Finding::error(format!("`{key}` is missing"))
                    .kind(Kind::MISSING)
                    .at(self.place())
                    .help(format!("add a line such as `{key} = {example}`"))
            }));
        }
        item
    }

    /// Takes a typo of `key`, since a reader that lacks a required key may never [`finish`](Self::finish).
    fn take_misspelt(&mut self, key: &str) -> Option<Finding> {
        let at = self.items.iter().position(|item| closest(item.key(), [key]).is_some())?;
        Some(unknown_key(&self.items.remove(at), &[key]))
    }

    /// Every key that has not been taken, in the order written: for tables whose keys are data.
    pub(crate) fn into_items(self) -> Vec<Item<'a>> {
        self.items
    }

    /// Reports every key that was not taken.
    pub(crate) fn finish(mut self, report: &mut Report) {
        if !self.items.is_empty() {
            let mut seen = HashSet::new();
            self.known.retain(|key| seen.insert(*key));
        }
        for item in &self.items {
            let key = item.key();
            report.push(if self.known.iter().any(|known| same_key(key, known)) {
                Finding::error(format!("`{key}` is given twice"))
                    .kind(Kind::REPEATED)
                    .help("remove one of them")
                    .at(item.key_place())
            } else {
                unknown_key(item, &self.known)
            });
        }
    }
}

fn unknown_key(item: &Item, known: &[&str]) -> Finding {
    Finding::error(format!("unknown key `{}`", item.key()))
        .kind(Kind::UNKNOWN)
        .help(format!("the keys here are {}", known.join(", ")))
        .help(did_you_mean(item.key(), known.iter().copied()))
        .at(item.key_place())
}

/// The parser takes about 100 bytes for each token, and a long string is only one.
fn has_few_tokens(file: &TextFile, report: &mut Report) -> bool {
    const MAX_TOKENS: usize = 1_000_000;
    let text = Some(file.text()).filter(|text| text.len() > MAX_TOKENS);
    let past = text.and_then(|text| toml_parser::Source::new(text).lex().nth(MAX_TOKENS));
    let Some(past) = past else { return true };
    let message = format!("here the file passes the limit of {MAX_TOKENS} tokens in one TOML file");
    let help = "check that this is the right file: a card source holds one card";
    let place = file.place(past.span().start()..past.span().end());
    report.push(Finding::error(message).kind(Kind::LIMIT).at(place).help(help));
    false
}

fn same_key(written: &str, key: &str) -> bool {
    let plain = |byte: u8| if byte == b'-' { b'_' } else { byte.to_ascii_lowercase() };
    let is_alike = |(written, key): (u8, u8)| written == key || plain(written) == plain(key);
    written.len() == key.len() && written.bytes().zip(key.bytes()).all(is_alike)
}

fn syntax_finding(file: &TextFile, error: &toml::de::Error) -> Finding {
    let place = file.place(error.span().unwrap_or(0..0));
    let line = match &place {
        Place::Text { line, .. } => &*line.text,
        _ => "",
    };
    let help = if error.message().contains("recurs") {
        "lists and tables nest deeper than the limit of 80"
    } else if line.starts_with("```") {
        "this line is a fence of Markdown: remove it"
    } else if line.contains(['“', '”', '‘', '„']) {
        "this line has curly quotes: TOML needs straight ones (\")"
    } else if line.contains('\u{a0}') {
        "this line has a no-break space: retype its spaces"
    } else if error.message().contains("duplicate") {
        "remove one of them; each card has a file of its own"
    } else {
        "a line of TOML reads `key = \"text\"`, `key = 3` or `key = [\"one\", \"two\"]`"
    };
    Finding::error(format!("not valid TOML: {}", error.message()))
        .kind(Kind::SYNTAX)
        .help(help)
        .at(place)
}

impl<'a> Item<'a> {
    pub(crate) fn into_table(self, report: &mut Report) -> Option<TomlTable<'a>> {
        self.expected(self.value().as_table(), "a table", report)?;
        let span = self.value.span();
        match self.value.into_inner() {
            DeValue::Table(table) => Some(TomlTable::new(self.file, span, table)),
            _ => None,
        }
    }
}
