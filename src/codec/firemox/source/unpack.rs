//! From a file to its sources.

use std::collections::HashMap;
use std::sync::Arc;

use super::{card, loadable, order, rules};
use crate::codec::firemox::Database;
use crate::codec::firemox::check::{FieldFinding, Loader, overlong};
use crate::codec::firemox::read::FileFault;
use crate::codec::{SourceFile, Unpacking};
use crate::report::{Finding, Place, Report, Severity};
use crate::text::toml::Writer;
use crate::text::{Encoding, TextFile, counted, slug};
use crate::wire::node::{Arena, Printer};

impl Database {
    /// Its sources: a rules file, and a file for each card.
    pub fn to_sources(&self) -> Vec<SourceFile> {
        write(self, true)
    }

    /// Builds a database from the names and texts of its sources, in any order. Gives `None` if
    /// the report has gained an error.
    pub fn from_sources<'a>(
        sources: impl IntoIterator<Item = (&'a str, &'a str)>,
        report: &mut Report,
    ) -> Option<Self> {
        let file =
            |(name, text): (&str, &str)| TextFile::new(name, Encoding::UTF8, text.to_owned());
        let files: Vec<_> = sources.into_iter().map(file).collect();
        let errors = report.errors();
        let bytes = super::build::build(&files, report);
        report.refuse_ignored_parts();
        Self::decode("", &bytes.filter(|_| report.errors() == errors)?, report)
    }
}

/// The sources of the file `name`.
pub(crate) fn unpack(
    name: &Arc<str>,
    file: &[u8],
    Unpacking { salvages, is_for_comparing }: Unpacking,
    report: &mut Report,
) -> Vec<SourceFile> {
    let (mut database, faults) = Database::recover(&file.to_vec().into());
    if faults.is_empty() {
        let sources = write(&database, !is_for_comparing);
        drop(database);
        if let Some(mut finding) = (!is_for_comparing).then(|| verify(&sources, file)).flatten() {
            finding.severity = if salvages { Severity::Warning } else { Severity::Error };
            report.push(finding.at(Place::file(Arc::clone(name))));
        }
        return sources;
    }
    if !salvages {
        let help = "`unpack --salvage` saves every card that is whole";
        report.extend(faults.iter().map(|fault| fault.finding(name).help(help)));
        return Vec::new();
    }
    report.extend(faults.iter().map(|fault| given_up(name, fault)));
    if database.sections.is_empty() && database.cards.is_empty() {
        report.push(Finding::error("nothing could be salvaged").at(Place::file(Arc::clone(name))));
        return Vec::new();
    }
    database.sort();
    write(&database, !is_for_comparing)
}

fn given_up(name: &Arc<str>, fault: &FileFault) -> Finding {
    match fault.lost.clone().filter(|lost| !lost.is_empty()) {
        Some(lost) => {
            let (bytes, start, end) = (counted(lost.len(), "byte"), lost.start, lost.end);
            let message = format!(
                "gave up {bytes} from {start} ({start:#x}) to {end} ({end:#x}): {}",
                fault.message
            );
            Finding::warning(message).at(Place::bytes(name, start as u64..end as u64))
        }
        None => Finding { severity: Severity::Warning, ..fault.finding(name) },
    }
}

/// Builds the sources, and says why if they do not give `file`.
fn verify(sources: &[SourceFile], file: &[u8]) -> Option<Finding> {
    let text =
        |source: &SourceFile| TextFile::new(&*source.path, Encoding::UTF8, source.text.clone());
    let mut report = Report::new();
    let reason =
        match super::build::build(&sources.iter().map(text).collect::<Vec<_>>(), &mut report) {
            Some(built) if built == file => return None,
            Some(built) => format!(
                "they differ at {:#x}",
                built.iter().zip(file).take_while(|(a, b)| a == b).count()
            ),
            None => report
                .findings()
                .iter()
                .find(|it| it.severity == Severity::Error)
                .map(Finding::to_string)
                .unwrap_or_default(),
        };
    let finding =
        Finding::error(format!("the sources would not build these bytes again: {reason}"));
    Some(finding.help("`unpack --salvage` writes them all the same"))
}

/// The rules file, and then a file for each card. Unless they are `numbered`, each debug text stands
/// in its tree, and no card says its position.
fn write(database: &Database, numbered: bool) -> Vec<SourceFile> {
    let Database { converter, sections, cards, index } = database;
    let names: Vec<_> = cards.iter().map(|(name, _)| name.to_string()).collect();
    let (is_index_sorted, positions) = order::describe(&names, index, converter.tables.revision);
    let mut loader = Loader::new(&converter.tables, sections);
    let findings: Vec<_> =
        sections.iter().flat_map(|section| loader.load_section(section)).collect();
    let text =
        rules::write(sections, converter.tables.revision, is_index_sorted, &findings, numbered);
    let mut files = vec![SourceFile { path: rules::FILE_NAME.to_owned(), text }];
    let mut paths = Paths::default();
    for (((stored_name, record), name), positions) in cards.iter().zip(names).zip(positions) {
        let mut findings = loader.load_card(record);
        findings.extend(overlong(&stored_name.0).map(FieldFinding::in_name));
        let (card, mut out) = (converter.to_card(name, record), Writer::default());
        crate::card::source::write(&card, false, &mut out);
        let arena = Arena::new();
        let printer = Printer::new(&converter.tables, &arena).with_footnotes(numbered);
        card::write(record, &card, converter, printer, &mut out, |out| {
            loadable::write(&findings, out);
            if numbered {
                positions.write(out);
            }
        });
        files.push(SourceFile { path: paths.next(&card.name), text: out.finish() });
    }
    files
}

/// Gives each card a path of its own, from its name.
#[derive(Default)]
struct Paths(HashMap<String, usize>);

impl Paths {
    fn next(&mut self, name: &str) -> String {
        let mut stem = slug(name);
        if is_device(&stem) {
            stem.push_str("-card");
        }
        let uses = self.0.entry(stem.clone()).or_default();
        *uses += 1;
        // A slug has no dot, so a numbered path is never another card's.
        match *uses {
            1 => format!("cards/{stem}.toml"),
            nth => format!("cards/{stem}.{nth}.toml"),
        }
    }
}

/// Whether Windows keeps this name for a device, whatever its extension.
fn is_device(stem: &str) -> bool {
    let letters = stem.strip_suffix(|it: char| it.is_ascii_digit());
    matches!(stem, "con" | "prn" | "aux" | "nul") || matches!(letters, Some("com" | "lpt"))
}
