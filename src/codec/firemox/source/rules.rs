//! The rules file: a key for each section.

use super::loadable::{self, Loadable};
use super::trees::{self, Trees};
use crate::codec::firemox::Revision;
use crate::codec::firemox::check::{FieldFinding, Loader};
use crate::codec::firemox::layout::Section;
use crate::codec::firemox::tables::Tables;
use crate::codec::firemox::write::section_bytes;
use crate::report::{Finding, Report};
use crate::text::TextFile;
use crate::text::toml::{TomlTable, Writer};
use crate::wire::node::{Arena, Family, Form, Printer};

pub(super) const FILE_NAME: &str = "rules.toml";
const REVISION: &str = "firemox-revision";
const SORTED_INDEX: &str = "sorted-index";

/// Whether this TOML file is the rules file of a Firemox source folder.
pub(crate) fn is_rules(file: &TextFile) -> bool {
    are_rules(file.lines().map(|line| line.text))
}

/// Whether these are the lines of such a file.
pub(crate) fn are_rules<'a>(lines: impl Iterator<Item = &'a str>) -> bool {
    let keys = lines.filter_map(|line| line.split_once('='));
    // In a card's file, a line of its text might say anything.
    keys.map(|(key, _)| key.trim().replace('_', "-").to_ascii_lowercase())
        .take_while(|key| key != "name")
        .any(|key| key == REVISION || Section::all().any(|id| Section::slot(id).name == key))
}

/// The sections that define names come first, since the others are written with those names.
fn naming_first() -> impl Iterator<Item = u8> {
    Section::NAMING.into_iter().chain(Section::all().filter(|id| !Section::NAMING.contains(id)))
}

pub(super) fn write(
    sections: &[Section],
    revision: Revision,
    is_index_sorted: bool,
    findings: &[FieldFinding],
    has_footnotes: bool,
) -> String {
    let mut out = Writer::default();
    out.line("# The rules of a Firemox database. Every other TOML file in this folder is a card.");
    out.string(REVISION, revision);
    if !is_index_sorted {
        out.line(
            "# The game cannot find every card in this order. Remove this key to sort the index.",
        );
        out.value(SORTED_INDEX, false);
    }
    loadable::write(findings, &mut out);

    let find = |id| sections.iter().find(|section| section.id() == id);
    let (arena, mut tables, mut naming) = (Arena::new(), Tables::new(revision), Vec::new());
    // A section that defines names is written with those before it.
    for section in Section::NAMING.into_iter().filter_map(find) {
        naming.push((section.id(), tables.clone()));
        tables.learn(section);
    }
    let mut printer = Printer::new(&tables, &arena).with_footnotes(has_footnotes);
    for id in Section::all() {
        let key = Section::slot(id).name;
        let earlier = naming.iter().find(|(named, _)| *named == id).map(|(_, tables)| tables);
        printer.env = earlier.unwrap_or(&tables);
        out.line("");
        match find(id) {
            Some(section) => trees::write_block(key, &printer.fields(section, ()), &mut out),
            None => out.line(format_args!(
                "# `{key}` was lost to damage. Copy it from the rules of a whole database."
            )),
        }
    }
    trees::write_footnotes("", printer, &mut out);
    out.finish()
}

/// A rules file that has been parsed, as far as it could be.
pub(super) struct Rules<'a> {
    pub(super) tables: Tables,
    pub(super) is_index_sorted: bool,
    sections: Vec<(Section, trees::Tree<'a>)>,
    loadable: Loadable<'a>,
}

impl<'a> Rules<'a> {
    /// Gives `None` if there are no names to read the cards by.
    pub(super) fn read(file: &'a TextFile, report: &mut Report) -> Option<Self> {
        let mut table = TomlTable::parse(file, report)?;
        let item = table.require(REVISION, "\"A\"", report)?;
        let letter = item.string(report)?;
        let Some(revision) = Revision::from_name(letter) else {
            report.push(
                item.error(format!("unknown revision `{letter}`"))
                    .help("write \"2007\", \"A\" or \"B\""),
            );
            return None;
        };
        let sorted = table.take(SORTED_INDEX).filter(|item| item.boolean(report) == Some(false));
        if let Some(item) = &sorted {
            let finding =
                Finding::warning("the index is not sorted, so the game cannot find every card");
            report.push(finding.at(item.key_place()).help("remove this key"));
        }
        let loadable = Loadable::read(&mut table, file, report);
        let footnotes = trees::read_footnotes(&mut table, report);

        let mut rules = Self {
            tables: Tables::new(revision),
            is_index_sorted: sorted.is_none(),
            sections: Vec::new(),
            loadable,
        };
        let mut has_names = true;
        for id in naming_first() {
            let slot = Section::slot(id);
            let item = table.require(slot.name, "''", report).filter(|_| has_names);
            let arena = Arena::new();
            let mut trees = Trees::new(&rules.tables, &arena, &footnotes, true);
            let read = item.and_then(|item| {
                trees.parse(item, Form::Call, report, |term, parser| {
                    parser.untagged::<Section>(term, slot, (Section::kind_of(id), ()))
                })
            });
            has_names &= read.is_some() || !Section::NAMING.contains(&id);
            if let Some((section, tree)) = read {
                rules.tables.learn(&section);
                rules.sections.push((*section.0, tree));
            }
        }
        table.finish(report);
        rules.sections.sort_by_key(|(section, _)| section.id());
        has_names.then_some(rules)
    }

    pub(super) fn sections(&self) -> Vec<&Section> {
        self.sections.iter().map(|(section, _)| section).collect()
    }

    /// Reports what the game's loader would make of the sections, and encodes them.
    pub(super) fn compile(&self, report: &mut Report) -> Vec<(u8, Vec<u8>)> {
        let is_whole = self.sections.len() == Section::all().count();
        let mut loader = Loader::new(&self.tables, self.sections());
        let (mut encoded, mut loadable) = (Vec::new(), self.loadable.clone());
        for (section, tree) in &self.sections {
            let mut findings = loader.load_section(section);
            loadable.apply(&mut findings, "the rules");
            match section_bytes(section, &self.tables) {
                Ok(bytes) => encoded.push((section.id(), bytes)),
                Err(error) => findings.push(trees::refusal(error, "the rules")),
            }
            tree.report(findings.iter(), report);
        }
        report.extend(loadable.finish("the rules").filter(|_| is_whole));
        encoded
    }
}
