//! Every fault of a file: its damage, what would stop the game, and what goes wrong in play.

mod evaluation;
mod finding;
mod index;
mod loader;
mod play;

use std::ops::Range;
use std::sync::Arc;

pub(super) use self::finding::FieldFinding;
pub(super) use self::loader::{Loader, overlong};
use super::layout::{CardRecord, Section};
use super::survey::{Found, Survey};
use super::tables::Tables;
use crate::report::{Place, Report};
use crate::wire::node::{Family, locate};
use crate::wire::{Field, Slot, Spans, decode};

/// Checks the file `name`, and gives the number of its whole cards.
pub(super) fn check(name: &Arc<str>, file: &[u8], report: &mut Report) -> usize {
    let mut survey = Survey::of(file);
    let locator = Locator { name, file, tables: &survey.tables.clone() };
    survey.tables.skims = true;
    report.extend(survey.faults.iter().map(|fault| fault.finding(name)));
    let mut loader =
        Loader::new(&survey.tables, survey.sections.iter().map(|(section, _)| section));
    for (section, range) in &survey.sections {
        let (slot, findings) = (Section::slot(section.id()), loader.load_section(section));
        let subject = || (format!("section `{}`", slot.name), None);
        locator.report::<Section>(findings, subject, (slot, range), report);
    }
    let mut cards = 0;
    survey.scan(file, &mut |found| match found {
        Found::Card { record, listing, range } => {
            cards += 1;
            let subject = || {
                let name = survey.card_name(listing, range.start);
                (format!("card `{name}`"), Some(name.into()))
            };
            locator.report::<CardRecord>(
                loader.load_card(&record),
                subject,
                (Slot::field(""), &range),
                report,
            );
        }
        Found::Damage(_, fault) | Found::Fault(fault) => report.push(fault.finding(name)),
    });
    index::check(name, &survey.listings, report);
    cards
}

/// Finds the bytes that findings are about, by reading their record again with its spans.
struct Locator<'a> {
    name: &'a Arc<str>,
    file: &'a [u8],
    tables: &'a Tables,
}

impl Locator<'_> {
    fn report<T: Field<Tables, Args = ()>>(
        &self,
        findings: Vec<FieldFinding>,
        subject: impl FnOnce() -> (String, Option<Box<str>>),
        (slot, range): (Slot, &Range<usize>),
        report: &mut Report,
    ) {
        if findings.is_empty() {
            return;
        }
        let ((subject, card), start, mut spans) = (subject(), range.start as u64, Spans::default());
        let bytes = self.file.get(range.clone()).unwrap_or_default();
        // It was read once, so it reads again.
        let _ = decode::<_, T>(bytes, start, slot, self.tables.layout(), Some(&mut spans));
        let ranges = locate(&spans, findings.iter().map(|it| &*it.path));
        for FieldFinding { path, finding } in &findings {
            let range = ranges.get(&**path).cloned().flatten().unwrap_or(start..start);
            let mut finding = finding.clone().at(Place::bytes(self.name, range));
            finding.message = format!("{subject}: {}, in {path}", finding.message);
            finding.card.clone_from(&card);
            report.push(finding);
        }
    }
}
