//! Every fault of a file: its damage, and whatever else would stop the game.

mod index;
mod loader;

use std::ops::Range;
use std::sync::Arc;

pub(super) use self::loader::{Loader, Objection, overlong};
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
    let mut loader = Loader::new(&survey.tables, survey.has_all_rules());
    for (section, range) in &survey.sections {
        let (slot, objections) = (Section::slot(section.id()), loader.load_section(section));
        let subject = || format!("section `{}`", slot.name);
        locator.report::<Section>(objections, subject, (slot, range), report);
    }
    let mut cards = 0;
    survey.scan(file, &mut |found| match found {
        Found::Card { record, listing, range } => {
            cards += 1;
            let subject = || format!("card `{}`", survey.card_name(listing, range.start));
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

/// Finds the bytes that objections are about, by reading their record again with its spans.
struct Locator<'a> {
    name: &'a Arc<str>,
    file: &'a [u8],
    tables: &'a Tables,
}

impl Locator<'_> {
    fn report<T: Field<Tables, Args = ()>>(
        &self,
        objections: Vec<Objection>,
        subject: impl FnOnce() -> String,
        (slot, range): (Slot, &Range<usize>),
        report: &mut Report,
    ) {
        if objections.is_empty() {
            return;
        }
        let (subject, start, mut spans) = (subject(), range.start as u64, Spans::default());
        let bytes = self.file.get(range.clone()).unwrap_or_default();
        // It was read once, so it reads again.
        let _ = decode::<_, T>(bytes, start, slot, self.tables.layout(), Some(&mut spans));
        let ranges = locate(&spans, objections.iter().map(|it| &*it.path));
        for Objection { path, finding } in &objections {
            let range = ranges.get(&**path).cloned().flatten().unwrap_or(start..start);
            let mut finding = finding.clone().at(Place::bytes(self.name, range));
            finding.message = format!("{subject}: {}, in {path}", finding.message);
            report.push(finding);
        }
    }
}
