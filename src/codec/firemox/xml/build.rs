//! From the texts of a game to a file, with every finding on the way.

use std::convert::Infallible;
use std::path::Path;
use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;

use super::element::{Compilation, Element, Value};
use super::game::{Game, PARTS};
use super::ignored::ignored;
use super::log::MISWRITTEN;
use super::origins::locate;
use super::rules::Rules;
use super::words::Vocabulary;
use crate::codec::firemox::Revision;
use crate::codec::firemox::check::{FieldFinding, Loader, UNLOADABLE, overlong};
use crate::codec::firemox::codes::{lookup_key, name_replacements, replace_each};
use crate::codec::firemox::layout::{CardRecord, MAX_OFFSET, Name, Section, Tables};
use crate::codec::firemox::source::RecordExtra;
use crate::codec::firemox::to_card::Converter;
use crate::codec::firemox::write::{assemble, bytes_of, section_bytes};
use crate::codec::parallel::in_batches;
use crate::codec::{Job, Purpose};
use crate::report::{Finding, Kind, Place, RepeatedNames, Severity};
use crate::text::TextFile;
use crate::text::xml::{Id, Mark, Tree, parse};
use crate::wire::node::Family;
use crate::wire::{EncodeError, Latin1};

/// What becomes of a card that the game cannot load, or that its compiler writes wrongly.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Unloadable {
    Refuse,
    Skip,
    Keep,
}

/// The bytes of the database, or `None` if the report has gained an error.
pub(super) fn build(
    game: &Game,
    revision: Revision,
    unloadable: Unloadable,
    job: Job,
) -> Option<Vec<u8>> {
    let unit = Compilation::new(revision, Vocabulary::new());
    let errors = job.report.errors();
    let mut parsed = |file| root(&unit, file).map_err(|error| job.report.push(*error)).ok();
    let root = parsed(&game.rules)?;
    let [aliases, deck_constraints, references] = [0, 1, 2].map(|at| {
        let part = root.part(PARTS[at]);
        part.attribute("file");
        game.parts[at].as_ref().map_or(Some(part), &mut parsed)
    });
    let replacements = game.translation.as_ref().and_then(&mut parsed).map(replacements);
    let rules = Rules {
        root,
        aliases: aliases?,
        deck_constraints: deck_constraints?,
        references: references?,
    };
    let (sections, rules_end) = (rules.sections(), unit.tree.borrow().mark());
    unit.tree.borrow_mut().keep();

    let mut tables = Tables::new(revision);
    sections.iter().for_each(|(section, _)| tables.learn(section));
    let mut builder = Builder {
        unit: &unit,
        converter: Arc::new(Converter::new(tables.clone())),
        loader: Loader::new(&tables, sections.iter().map(|(section, _)| section)),
        job,
        unloadable,
        replacements,
        repeats: RepeatedNames::default(),
        size: 0,
    };
    let (are_rules_sound, misses) = (!unit.log.borrow().has_failed, unit.log.borrow().misses.len());
    let sections = builder.rules(&sections, game.is_whole);
    if unit.progress.is_abandoned.get() {
        return None;
    }
    unit.in_cards.set(true);
    // A card's bytes depend on the cards before it, so only the parsing is shared between cores.
    let mut cards = Vec::new();
    let Ok(()) = in_batches(
        &game.cards,
        || parse_cards,
        |batch| {
            cards.extend(batch.into_iter().filter_map(|card| builder.card(card, misses)));
            Ok::<(), Infallible>(())
        },
    );

    let Builder { job: Job { report, purpose, .. }, repeats, .. } = builder;
    repeats.finish(report);
    // Only now is it known which parts of the macros no card uses.
    if game.is_whole && are_rules_sound && purpose != Purpose::Read {
        report.extend(ignored(&unit, Mark::default(), rules_end));
    }
    if report.errors() > errors {
        return None;
    }
    let (names, records): (Vec<_>, Vec<_>) = cards.into_iter().unzip();
    let (cards, index): (Vec<_>, Vec<_>) = names.iter().zip(records).zip(0..).unzip();
    let refuse = |error: EncodeError| {
        let finding =
            Finding::error(error.fault.to_string()).kind(Kind::LIMIT).help("remove cards");
        report.push(finding.at(Place::file(game.rules.name.clone())));
    };
    assemble(&tables, &sections, &cards, &index).map_err(refuse).ok()
}

pub(super) fn root<'a>(
    unit: &'a Compilation<'a>,
    file: &'a TextFile,
) -> Result<Element<'a>, Box<Finding>> {
    parse(file, &mut unit.tree.borrow_mut()).map(|id| Element { unit, id })
}

/// A card's file, and its elements in a tree of their own.
struct ParsedCard<'a> {
    file: &'a TextFile,
    tree: Tree<'a>,
    root: Result<Id, Box<Finding>>,
}

fn parse_cards(files: &[TextFile]) -> Vec<ParsedCard<'_>> {
    let parsed = files.iter().map(|file| {
        let mut tree = Tree::for_length(file.text().len());
        ParsedCard { file, root: parse(file, &mut tree), tree }
    });
    parsed.collect()
}

/// The pairs of `deck-translation.xml`.
pub(super) fn replacements<'a>(root: Element<'a>) -> Vec<(String, String)> {
    let pair = |it: Element<'a>| it.required("this").zip(it.required("by"));
    root.children_named("replace")
        .filter_map(pair)
        .map(|(this, by)| (this.to_string(), by.to_string()))
        .collect()
}

struct Builder<'a, 't, 'j> {
    unit: &'a Compilation<'a>,
    converter: Arc<Converter>,
    loader: Loader<'t>,
    job: Job<'j>,
    unloadable: Unloadable,
    replacements: Option<Vec<(String, String)>>,
    repeats: RepeatedNames,
    /// The bytes of the records so far.
    size: usize,
}

impl<'a> Builder<'a, '_, '_> {
    /// The bytes of each section. Warnings about the rules are only for a whole game.
    fn rules(&mut self, sections: &[(Section, Element<'a>)], is_whole: bool) -> Vec<(u8, Vec<u8>)> {
        let mut encoded = Vec::new();
        for (section, element) in sections {
            let (checked, bytes) =
                (self.loader.load_section(section), section_bytes(section, &self.converter.tables));
            let bytes = self.locate(*element, checked, bytes);
            encoded.extend(bytes.map(|bytes| (section.id(), bytes)));
        }
        let mut findings = std::mem::take(&mut self.unit.log.borrow_mut().findings);
        findings.retain(|it| is_whole || it.severity == Severity::Error);
        self.report(findings, None);
        encoded
    }

    fn card(&mut self, parsed: ParsedCard<'a>, misses: usize) -> Option<(Name, Vec<u8>)> {
        let (unit, ParsedCard { file, tree, root }) = (self.unit, parsed);
        if self.size > MAX_OFFSET {
            return None;
        }
        unit.tree.borrow_mut().forget_card();
        unit.log.borrow_mut().begin_card(misses);
        unit.progress.begin_card();
        unit.hidden.begin_card();
        let start = unit.tree.borrow().mark();
        let root = root.map_err(|error| self.job.report.push(*error)).ok()?;
        let card = Element { unit, id: unit.tree.borrow_mut().graft(tree, root) };
        let end = unit.tree.borrow().mark();
        if card.tag() != "card" {
            card.unknown("root element", ["card"]);
            self.report(std::mem::take(&mut unit.log.borrow_mut().findings), None);
            return None;
        }
        let (name, record) = (card.card_name(), card.record());
        let stored = name.as_ref().and_then(|name| self.stored_name(name, file));
        let bytes = self.encode(card, stored.as_ref(), &record);

        let mut findings = std::mem::take(&mut unit.log.borrow_mut().findings);
        if !unit.progress.is_abandoned.get() {
            findings.extend(ignored(unit, start, end));
        }
        let is_written = self.report(findings, name.as_deref()) && !unit.log.borrow().has_failed;
        let (name, stored, bytes) = (name.filter(|_| is_written)?, stored?, bytes?);
        let (place, key) = (card.head().place(), lookup_key(&name));
        self.repeats.note(key.as_bytes(), &name.text, &place, self.job.report);
        self.size += bytes.len();
        let (card, converter) =
            (self.converter.to_card(name.to_string(), &record), self.converter.clone());
        (self.job.sink)(RecordExtra { record, converter }.into_entry(card, place));
        Some((stored, bytes))
    }

    /// The name for the index. The game finds a card only in a file that is named after it.
    fn stored_name(&self, name: &Value, file: &TextFile) -> Option<Name> {
        let replacements = self.replacements.as_ref();
        let usual = name_replacements(self.unit.revision);
        let key = replace_each(name, replacements.map_or(usual, Vec::as_slice));
        let stem = Path::new(&*file.name).file_stem().unwrap_or_default().to_string_lossy();
        // Some systems save `á` in a file's name as a letter and a separate accent.
        let folded = |name: &str| name.to_lowercase().nfc().collect::<String>();
        if !stem.eq_ignore_ascii_case(&key) && folded(&stem) != folded(&key) {
            let help = format!("call the file `{key}.xml`, or change this name");
            name.report(Finding::error("the file is not named after the card").help(help));
        }
        let refuse = |fault: crate::wire::EncodeFault| {
            name.report(Finding::error(fault.to_string()).help("write another character"));
        };
        Latin1::try_from(&**name).map(Name).map_err(refuse).ok()
    }

    fn encode(
        &mut self,
        card: Element<'a>,
        name: Option<&Name>,
        record: &CardRecord,
    ) -> Option<Vec<u8>> {
        let mut checked = self.loader.load_card(record);
        checked.extend(name.and_then(|name| overlong(&name.0)).map(FieldFinding::in_name));
        let bytes = bytes_of(record, &self.converter.tables);
        self.locate(card, checked, bytes)
    }

    /// Logs what `check` has found in the record or section that was made from `root`, and why it
    /// has no `bytes`, at the elements that they concern.
    fn locate(
        &self,
        root: Element<'a>,
        mut checked: Vec<FieldFinding>,
        bytes: Result<Vec<u8>, EncodeError>,
    ) -> Option<Vec<u8>> {
        let has_failed = self.unit.log.borrow().has_failed;
        // Warnings about a record with stand-ins in it would be false.
        checked
            .retain(|it| self.job.purpose != Purpose::Read && (!has_failed || it.stops_loader()));
        let refuse = |EncodeError { path, fault }| {
            let finding = Finding::error(format!("{fault}, in {path}")).kind(Kind::LIMIT);
            checked.extend(
                (!has_failed).then(|| FieldFinding::new(path, finding.help("change their number"))),
            );
        };
        let bytes = bytes.map_err(refuse).ok();
        if !checked.is_empty() && !self.unit.progress.is_abandoned.get() {
            let located: Vec<_> = checked.into_iter().map(|it| locate(root, it)).collect();
            self.unit.log.borrow_mut().findings.extend(located);
        }
        bytes
    }

    /// Reports the findings of a card, or of the rules. Says whether a card is to be written.
    fn report(&mut self, findings: Vec<Finding>, card: Option<&str>) -> bool {
        let is_unloadable = |it: &Finding| [UNLOADABLE, MISWRITTEN].contains(&it.kind);
        let unloadable = match self.unloadable {
            _ if self.job.purpose == Purpose::Read => Unloadable::Keep,
            Unloadable::Skip if card.is_none() => Unloadable::Refuse,
            choice => choice,
        };
        let is_skipped = unloadable == Unloadable::Skip && findings.iter().any(is_unloadable);
        for mut finding in findings {
            let subject = card.map_or("the rules".to_owned(), |name| format!("`{name}`"));
            let subject = match finding.kind {
                _ if is_skipped && is_unloadable(&finding) => format!("left out {subject}"),
                UNLOADABLE => format!("the game cannot load {subject}"),
                _ => subject,
            };
            finding.message = format!("{subject}: {}", finding.message);
            finding.card = card.map(Into::into);
            if is_unloadable(&finding) && unloadable != Unloadable::Refuse {
                finding.severity = Severity::Warning;
            } else if is_unloadable(&finding) && self.job.purpose == Purpose::Build {
                let skip =
                    if card.is_some() { "--skip-unfit leaves the card out, and " } else { "" };
                let help = finding.help.iter().map(|help| format!("{help} ("));
                finding.help =
                    Some(format!("{}{skip}--keep-unloadable writes it)", help.collect::<String>()));
            }
            if finding.severity == Severity::Error || self.job.purpose != Purpose::Read {
                self.job.report.push(finding);
            }
        }
        !is_skipped
    }
}
