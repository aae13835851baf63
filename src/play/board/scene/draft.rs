//! One entry as it is written, before the names in it are looked up.

use super::choice::DraftChoice;
use super::named::Named;
use crate::card::{Amount, Change, Keyword, Signed, Zone, phrase::Phrase};
use crate::play::board::entry::Status;
use crate::report::{Place, Report, Severity, did_you_mean};
use crate::text::toml::{Item, TomlTable};

/// The keys of an entry. A value that is faulty has been reported, and is left out.
pub(super) struct Draft {
    pub(super) place: Place,
    /// Whether reading it met no fault. Checks that would only repeat one are skipped.
    pub(super) has_no_faults: bool,
    pub(super) id: Option<Named>,
    pub(super) card: Option<Named>,
    pub(super) controller: Option<Named>,
    pub(super) attached_to: Option<Named>,
    pub(super) choice: DraftChoice,
    pub(super) counters: Vec<Change>,
    pub(super) zone: Zone,
    pub(super) is_resolved: bool,
    pub(super) is_face_down: bool,
    pub(super) status: Status,
}

impl Draft {
    pub(super) fn read(mut table: TomlTable, report: &mut Report) -> Self {
        let errors = report.errors();
        let card =
            table.require("card", "\"Forest\"", report).and_then(|item| Named::read(&item, report));
        let [id, controller, attached_to] =
            ["id", "controller", "attached_to"].map(|key| Named::read(&table.take(key)?, report));
        let flags = ["resolved", "face_down", "token", "tapped", "attacking", "blocking"];
        let [is_resolved, is_face_down, is_token, is_tapped, is_attacking, is_blocking] =
            flags.map(|key| table.take(key).and_then(|item| item.boolean(report)) == Some(true));
        let [choice, counters] =
            ["choice", "counters"].map(|key| table.take(key)?.into_table(report));
        let choice = choice.map(|table| DraftChoice::read(table, report)).unwrap_or_default();
        let counters = counters.map(TomlTable::into_items).unwrap_or_default();
        let counters = counters.iter().filter_map(|item| counter(item, report)).collect();
        let zone =
            table.take("zone").and_then(|item| zone(&item, report)).unwrap_or(Zone::Battlefield {});
        let place = card.as_ref().map_or_else(|| table.place(), |card| card.place.clone());
        finish(table, report);
        Self {
            has_no_faults: report.errors() == errors,
            place,
            id,
            card,
            controller,
            attached_to,
            choice,
            counters,
            zone,
            is_resolved,
            is_face_down,
            status: Status { is_token, is_tapped, is_attacking, is_blocking },
        }
    }
}

/// Reports the keys that are left. One that is no typo of ours may be the author's own note.
fn finish(table: TomlTable, report: &mut Report) {
    let mut left = Report::new();
    table.finish(&mut left);
    report.extend(left.findings().iter().cloned().map(|mut finding| {
        if finding.help.as_deref().is_some_and(|help| help.starts_with("the keys")) {
            finding.severity = Severity::Warning;
        }
        finding
    }));
}

fn zone(item: &Item, report: &mut Report) -> Option<Zone> {
    use Zone::*;
    let zones = [Battlefield {}, Hand {}, Graveyard {}, Library {}, Exile {}, Stack {}];
    let word = item.string(report)?.trim();
    let zone = zones.iter().find(|zone| zone.name().eq_ignore_ascii_case(word));
    if zone.is_none() {
        let names = zones.each_ref().map(Zone::name);
        let finding = item.error(format!("`{word}` is not a zone"));
        report.push(
            finding
                .help(format!("the zones are {}", names.join(", ")))
                .help(did_you_mean(word, names)),
        );
    }
    zone.cloned()
}

/// What so many counters of one kind do. Most kinds, such as charge counters, do nothing.
fn counter(item: &Item, report: &mut Report) -> Option<Change> {
    let count = item.integer(0..=i16::MAX, report).filter(|&count| count > 0)?;
    let kind = item.key().trim();
    if !kind.contains(|c: char| c.is_ascii_digit()) {
        return Some(Keyword::new(kind))
            .filter(Keyword::is_known)
            .map(|keyword| Change::Gain { keyword });
    }
    let total = |each: &str| {
        let each: i16 = Some(each).filter(|each| each.starts_with(['+', '-']))?.parse().ok()?;
        Some(Signed(Amount::Number { number: each.checked_mul(count)? }))
    };
    let boost = kind.split_once('/').and_then(|(power, toughness)| {
        Some(Change::Boost { power: total(power)?, toughness: total(toughness)? })
    });
    if boost.is_none() {
        let finding =
            item.error(format!("cannot add up these `{kind}` counters")).at(item.key_place());
        report
            .push(finding.help(
                "write the kind as \"+1/+1\" or \"-0/-1\"; the total must stay within 32767",
            ));
    }
    boost
}
