//! Every fault of a file: its damage, what would stop the game, and what goes wrong in play.

mod broken;
mod evaluation;
mod finding;
mod index;
mod loader;
mod misread;
mod play;
mod positions;
mod tokens;

use std::ops::Range;
use std::sync::Arc;

pub(super) use self::broken::broken;
pub(super) use self::finding::{
    BAD_TYPE_MASK, FieldFinding, NEGATIVE_SIZE, NO_TYPE, STRAY_HOP, UNCASTABLE, UNLOADABLE,
};
pub(super) use self::loader::{Loader, overlong};
use super::layout::{CardRecord, Section, Tables};
use super::read::{Found, Outline};
use crate::report::{Finding, Place, Report};
use crate::wire::binrw::BinRead;
use crate::wire::node::{Family, locate};
use crate::wire::{Endian, FileBytes, Slot, Spans, Untagged};

/// Checks the file `name`, and gives the number of its whole cards.
pub(super) fn check(name: &Arc<str>, file: &FileBytes, report: &mut Report) -> usize {
    let outline = Outline::of(file);
    let tables = &outline.tables;
    let mut locator = Locator::new(file.clone());
    report.extend(outline.faults.iter().map(|fault| fault.finding(name)));
    let mut loader = Loader::new(tables, outline.sections.iter().map(|(section, _)| section));
    loader.compare_tokens();
    for (section, range) in &outline.sections {
        let (slot, findings) = (Section::slot(section.id()), loader.load_section(section));
        let args = (section.id(), (tables,));
        for located in locator.locate::<Untagged<Section>>(findings, (slot, args, range)) {
            report.push(located.into_finding(name, &format!("section `{}`", slot.name)));
        }
    }
    let after_rules = loader.clone();
    let start = |file| {
        let (mut loader, mut locator) = (after_rules.clone(), Locator::new(file));
        move |record, range| {
            let (findings, tokens) = loader.load_card_alone(&record)?;
            Some((locator.locate_in_card(findings, tables, &range), tokens))
        }
    };
    let mut cards = 0;
    outline.scan_in_parallel(file, start, &mut |found| match found {
        Found::Card { record: alone, listing, range } => {
            cards += 1;
            let findings = match alone {
                Some((findings, tokens)) if loader.agrees_with(&tokens) => {
                    loader.add_tokens(tokens);
                    findings
                }
                // What is said of this card depends on the cards before it.
                _ => {
                    let Ok((record, _)) = outline.decode_card(file, range.clone()) else { return };
                    locator.locate_in_card(loader.load_card(&record), tables, &range)
                }
            };
            for located in findings {
                let card = outline.card_name(listing, range.start);
                report.push(located.into_finding(name, &format!("card `{card}`")).card(card));
            }
        }
        Found::Damage(_, fault) | Found::Fault(fault) => report.push(fault.finding(name)),
    });
    index::check(name, &outline.listings, tables.revision, report);
    cards
}

/// A finding, and the bytes that it is about.
struct Located(FieldFinding, Range<u64>);

impl Located {
    /// `subject` is the card or the section, in words.
    fn into_finding(self, file: &Arc<str>, subject: &str) -> Finding {
        let Self(FieldFinding { path, finding, .. }, range) = self;
        let message = format!("{subject}: {}, in {path}", finding.message);
        Finding { message, ..finding }.at(Place::bytes(file, range))
    }
}

/// Finds the bytes that findings are about, by reading their record again with its spans.
struct Locator {
    file: FileBytes,
    spans: Spans,
}

impl Locator {
    fn new(file: FileBytes) -> Self {
        Self { file, spans: Spans::default() }
    }

    fn locate_in_card(
        &mut self,
        findings: Vec<FieldFinding>,
        tables: &Tables,
        range: &Range<usize>,
    ) -> Vec<Located> {
        self.locate::<CardRecord>(findings, (Slot::field(""), (tables,), range))
    }

    fn locate<'t, T: BinRead<Args<'t>: Copy>>(
        &mut self,
        findings: Vec<FieldFinding>,
        (slot, args, range): (Slot, T::Args<'t>, &Range<usize>),
    ) -> Vec<Located> {
        if findings.is_empty() {
            return Vec::new();
        }
        let (start, spans) = (range.start as u64, &mut self.spans);
        let mut ranges_up_to = |end: usize| {
            spans.clear();
            // What was read once reads again, as far as it goes.
            let _ = self.file.decode::<T>(range.start..end, slot, Endian::Big, args, Some(spans));
            locate(spans, findings.iter().map(|it| &*it.path))
        };
        // Most findings are about `abilities`, whose count stands near the start of a card.
        let is_early = findings.iter().all(|it| it.path == "abilities");
        let early = is_early.then(|| ranges_up_to(range.end.min(range.start + 64)));
        let early = early.filter(|ranges| ranges.values().all(Option::is_some));
        let ranges = early.unwrap_or_else(|| ranges_up_to(range.end));
        let range_of = |it: &FieldFinding| ranges.get(&*it.path).cloned().flatten();
        let ranges = Vec::from_iter(findings.iter().map(|it| range_of(it).unwrap_or(start..start)));
        findings.into_iter().zip(ranges).map(|(finding, range)| Located(finding, range)).collect()
    }
}
