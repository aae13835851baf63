//! Trees inside TOML strings, and the keys that the rules and the cards have in common.

use std::fmt::Display;
use std::ops::Range;

use foldhash::HashMap;

use crate::codec::firemox::check::FieldFinding;
use crate::codec::firemox::layout::MAX_OFFSET;
use crate::codec::firemox::tables::Tables;
use crate::report::{Finding, Place, Report};
use crate::text::toml::{Item, TomlTable, Writer, quoted, with_bare_quotes};
use crate::wire::node::{Arena, Failed, Form, ParseError, Parser, Printer, Term, locate};
use crate::wire::{EncodeError, Spans};

/// The table of the texts that `debug: 3` refers to.
const DEBUG: &str = "debug";

/// The debug texts of one file, by number.
pub(super) type Footnotes = HashMap<u32, String>;

/// Adds the parts of `term` as a string of several lines.
pub(super) fn write_block(key: &str, term: &Term, out: &mut Writer) {
    match term.to_lines() {
        lines if lines.is_empty() => out.value(key, "''"),
        lines => out.value(key, format_args!("'''\n{lines}'''")),
    }
}

/// Adds them on one line if they fit.
pub(super) fn write_line(key: &str, term: &Term, out: &mut Writer) {
    match term.to_line(80) {
        Some(line) => out.value(key, quoted(&line)),
        None => write_block(key, term, out),
    }
}

/// Ends a file with its debug texts. `parent` is the table that holds theirs, with its dot.
pub(super) fn write_footnotes(parent: impl Display, printer: Printer<Tables>, out: &mut Writer) {
    let notes = printer.into_footnotes();
    if !notes.is_empty() {
        out.table(format_args!("{parent}{DEBUG}"));
    }
    notes.iter().for_each(|(number, text)| out.value(&number.to_string(), with_bare_quotes(text)));
}

pub(super) fn read_footnotes(table: &mut TomlTable, report: &mut Report) -> Footnotes {
    let items = table.take(DEBUG).and_then(|item| item.into_table(report));
    let mut notes = Footnotes::default();
    for item in items.map(TomlTable::into_items).unwrap_or_default() {
        match item.key().parse() {
            Ok(number) => _ = notes.insert(number, item.into_string(report).unwrap_or_default()),
            Err(_) => {
                let finding = Finding::error(format!("`{}` is not a number", item.key()));
                let help = format!(
                    "keys after the heading of `{DEBUG}` are its texts: move this one above it"
                );
                report.push(finding.at(item.key_place()).help(help));
            }
        }
    }
    notes
}

/// One TOML string that holds a tree, and where each field of the tree stands in it.
pub(super) struct Tree<'a> {
    item: Item<'a>,
    spans: Spans,
}

/// Parses the trees of one file.
pub(super) struct Trees<'a> {
    parser: Parser<'a, Tables>,
    /// Whether each [`Tree`] knows where its fields stand.
    locates: bool,
}

impl<'a> Trees<'a> {
    pub(super) fn new(
        tables: &'a Tables,
        arena: &'a Arena,
        footnotes: &'a Footnotes,
        locates: bool,
    ) -> Self {
        Self { parser: Parser::new(tables, arena, footnotes, MAX_OFFSET), locates }
    }

    /// Reads the string `item` as the inside of `outer`, and gives that to `parse`.
    pub(super) fn parse<'f, T>(
        &mut self,
        item: Item<'f>,
        outer: Form,
        report: &mut Report,
        parse: impl FnOnce(&Term, &mut Parser<Tables>) -> Result<T, Failed>,
    ) -> Option<(T, Tree<'f>)> {
        let text = item.string(report)?;
        self.parser.spans = self.locates.then(Spans::default);
        let value = match Term::read(text, outer, self.parser.arena) {
            Ok(term) => parse(&term, &mut self.parser).ok(),
            Err(mistake) => {
                self.parser.mistakes.push(mistake);
                None
            }
        };
        let value = value.filter(|_| self.parser.mistakes.is_empty());
        let tree = Tree { item, spans: self.parser.spans.take().unwrap_or_default() };
        for ParseError { range, message, help } in self.parser.mistakes.drain(..) {
            report.push(Finding::error(message).at(tree.place(range)).help(help));
        }
        value.map(|value| (value, tree))
    }
}

impl Tree<'_> {
    /// A tree's outer brackets are left out, so what concerns them is laid at its key.
    fn place(&self, range: Range<usize>) -> Place {
        if range.is_empty() { self.item.key_place() } else { self.item.place_within(range) }
    }

    /// Reports each of `findings` at its field.
    pub(super) fn report<'o>(
        &self,
        findings: impl Iterator<Item = &'o FieldFinding> + Clone,
        report: &mut Report,
    ) {
        let ranges = locate(&self.spans, findings.clone().map(|it| &*it.path));
        for FieldFinding { path, finding, .. } in findings {
            let range = ranges.get(&**path).cloned().flatten().unwrap_or_default();
            report.push(finding.clone().at(self.place(range.start as usize..range.end as usize)));
        }
    }
}

/// Why `subject` cannot be written.
pub(super) fn refusal(error: EncodeError, subject: &str) -> FieldFinding {
    FieldFinding {
        holders: Vec::new(),
        finding: Finding::error(format!("{subject} cannot be written: {error}")),
        path: error.path,
    }
}
