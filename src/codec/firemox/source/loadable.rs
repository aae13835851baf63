//! The key `loadable = false`, which lets a file be built though the game cannot load it.

use std::collections::HashSet;

use crate::codec::firemox::check::FieldFinding;
use crate::report::{Finding, Kind, Place, Report, Severity};
use crate::text::toml::{TomlTable, Writer};
use crate::text::{TextFile, printable};

const KEY: &str = "loadable";
/// Starts the comment that names a fault which the file had when it was unpacked.
const KNOWN: &str = "# The game cannot load this: ";
const NEEDLESS: Kind =
    Kind::new("needless-loadable").grouped_as("no longer need their `loadable = false`");
const HIDDEN: Kind =
    Kind::new("hidden-fault").grouped_as("have a new fault that `loadable = false` hides");

/// Marks a file that the game cannot load, and names each reason.
pub(super) fn write(findings: &[FieldFinding], out: &mut Writer) {
    let mut named = HashSet::new();
    for fault in findings.iter().filter(|it| it.stops_loader()) {
        let comment = comment(&fault.finding);
        if named.insert(comment.clone()) {
            out.line(comment);
        }
    }
    if !named.is_empty() {
        out.value(KEY, false);
    }
}

fn comment(fault: &Finding) -> String {
    format!("{KNOWN}{}.", printable(&fault.message).chars().take(300).collect::<String>())
}

/// What a file says about its own faults.
#[derive(Clone, Default)]
pub(super) struct Loadable<'a> {
    /// Where it says `loadable = false`.
    key: Option<Place>,
    known_faults: HashSet<&'a str>,
    is_needed: bool,
}

impl<'a> Loadable<'a> {
    pub(super) fn read(table: &mut TomlTable, file: &'a TextFile, report: &mut Report) -> Self {
        let Some(item) = table.take(KEY).filter(|item| item.boolean(report) == Some(false)) else {
            return Self::default();
        };
        let lines = file.lines().map(|line| line.text.trim());
        let known_faults = lines.filter(|line| line.starts_with(KNOWN)).collect();
        Self { key: Some(item.key_place()), known_faults, is_needed: false }
    }

    /// Rewords the findings about `subject` for `build`, and excuses the errors if the file asks.
    pub(super) fn apply(&mut self, findings: &mut [FieldFinding], subject: &str) {
        for FieldFinding { finding, .. } in findings {
            let reason = &finding.message;
            if finding.severity == Severity::Warning {
                finding.message = format!("{subject}: {reason}");
                continue;
            }
            let is_new =
                !self.known_faults.is_empty() && !self.known_faults.contains(&*comment(finding));
            finding.message = format!("the game cannot load {subject}: {reason}");
            if is_new {
                finding.message.insert_str(0, "`loadable = false` hides a new fault: ");
                finding.kind = HIDDEN;
            }
            if self.key.is_some() {
                (finding.severity, self.is_needed) = (Severity::Warning, true);
            }
        }
    }

    /// A warning if the key excused nothing.
    pub(super) fn finish(&self, subject: &str) -> Option<Finding> {
        let place = self.key.clone().filter(|_| !self.is_needed)?;
        let message = format!("`loadable = false` is not needed: the game can load {subject}");
        let help = "remove this key, which would hide a new fault";
        Some(Finding::warning(message).kind(NEEDLESS).at(place).help(help))
    }
}
