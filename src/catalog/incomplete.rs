//! Input of which not all was read. It stops a conversion, unless the user has said what to do.

use std::collections::HashSet;

use super::Unfit;
use crate::codec::Entry;
use crate::report::{Finding, Kind, Report};

/// Input that is known to lack some of its cards stops a conversion, unless unfit cards are skipped.
pub(super) fn refuse_missing_cards(unfit: Unfit, report: &mut Report) {
    if !unfit.skips() {
        report.refuse_incomplete_input();
    }
}

/// Like [`refuse_missing_cards`]. A card that was read without a part is unfit too, and is taken
/// out of `entries` if such cards are skipped.
pub(super) fn refuse_incomplete(entries: &mut Vec<Entry>, unfit: Unfit, report: &mut Report) {
    refuse_missing_cards(unfit, report);
    if unfit.keeps_partial() {
        return;
    }
    if unfit.skips() {
        leave_out_partly_read(entries, report);
    }
    report.refuse_ignored_parts();
}

/// The name of a file, and that of a card in it.
type CardKey = (String, String);

fn leave_out_partly_read(entries: &mut Vec<Entry>, report: &mut Report) {
    let partly_read: HashSet<_> = report.ignored_parts().filter_map(|it| card_of(it)).collect();
    if partly_read.is_empty() {
        return;
    }
    let (before, mut left_out) = (entries.len(), HashSet::new());
    entries.retain(|entry| {
        let names = entry.card.faces().map(|it| it.name.clone()).chain([entry.card.full_name()]);
        let keys = names.map(|name| (entry.place.file_name().to_owned(), name));
        let found = Vec::from_iter(keys.filter(|key| partly_read.contains(key)));
        let is_whole = found.is_empty();
        left_out.extend(found);
        is_whole
    });
    for finding in report.ignored_parts() {
        if let Some((_, name)) = card_of(finding).filter(|key| left_out.contains(key)) {
            finding.kind = Kind::UNFIT;
            finding.message = format!("left out `{name}`: {}", finding.message);
        }
    }
    let count = before - entries.len();
    if count > 0 {
        report.cards.unfit += count;
        report.cards.add_cause("a part of its file that is not read".to_owned(), count);
    }
}

fn card_of(finding: &Finding) -> Option<CardKey> {
    Some((finding.place.as_ref()?.file_name().to_owned(), finding.card.as_deref()?.to_owned()))
}
