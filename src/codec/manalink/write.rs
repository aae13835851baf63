//! Cards of any format as a Manalink.csv.

use std::collections::{HashMap, HashSet};
use std::iter::zip;

use super::extra::RowExtra;
use super::from_card::FittedRow;
use super::layout::{Column, Edition, NOT_IN_SET};
use super::sheet::SEMICOLON;
use super::value::Values;
use crate::card::Field;
use crate::codec::{Entry, LossReport};
use crate::report::{Finding, Kind, Report};
use crate::text::Encoding;

/// The file is for Manalink 3 if any of the cards comes from such a file.
pub(super) fn write(entries: &[Entry], losses: &mut LossReport) -> Vec<u8> {
    let mut extras = entries.iter().filter_map(Entry::extra::<RowExtra>);
    let edition =
        extras.find(|it| it.values.edition.is_3()).map_or(Edition::Of2010, |it| it.values.edition);
    let mut rows = Vec::new();
    let nothing = RowExtra::new(Values::new(edition), Vec::new());
    for entry in entries {
        let kept = entry.extra().unwrap_or(&nothing);
        let mut values = kept.values.clone();
        values.edition = edition;
        let fit = FittedRow::new(&entry.card, &values);
        let refusals = fit.refusals();
        refusals.iter().for_each(|(field, reason)| losses.unfit(entry, *field, reason));
        rows.extend(kept.before.iter().cloned());
        if refusals.is_empty() {
            fit.note_losses(&mut losses.dropped);
            let loyalty = (!edition.is_3()).then_some(Field::Loyalty);
            losses.lose_fields(
                entry,
                &[Field::Abilities].into_iter().chain(loyalty).collect::<Vec<_>>(),
            );
            losses.lose_extras_but::<RowExtra>(entry);
            rows.push(fit.values);
        }
        rows.extend(kept.after.iter().cloned());
    }
    let rows = numbered(rows, edition, losses.report);
    let headers = headers(&rows, edition, losses.report);
    encode(&text(&headers, &rows, edition).unwrap_or_default(), losses.report)
}

/// The game's code knows a card by its ID, so none changes. New cards go last, with new ones.
fn numbered(rows: Vec<Values>, edition: Edition, report: &mut Report) -> Vec<Values> {
    let (mut rows, new): (Vec<_>, Vec<_>) =
        rows.into_iter().partition(|row| row.get(Column::ID).is_some());
    let mut ids = HashSet::new();
    if let Some(id) = rows.iter().map(|row| row.number(Column::ID)).find(|&id| !ids.insert(id)) {
        let finding =
            Finding::warning(format!("several rows have the ID {id}")).kind(Kind::REPEATED);
        report.push(
            finding.help("remove `id` from a card's `[manalink]` table to give it a new one"),
        );
    }
    let mut last = rows.iter().map(|row| row.number(Column::ID)).max().unwrap_or(-1);
    for mut row in new {
        last = last.saturating_add(1);
        row.set_number(Column::ID, last);
        rows.push(row);
    }
    let gap = (0..).zip(&rows).find(|(id, row)| row.number(Column::ID) != *id);
    if let Some((id, _)) = gap.filter(|_| edition.is_3()) {
        let finding =
            Finding::warning(format!("the IDs do not run on without a gap: {id} is missing"));
        report.push(
            finding
                .kind(Kind::MISSING)
                .help("Manalink 3's compiler refuses that: give a card this `id`"),
        );
    }
    if last > edition.last_id() {
        let finding = Finding::warning(format!("the IDs run up to {last}")).kind(Kind::LIMIT);
        report.push(finding.help(format!("the game loads none beyond {}", edition.last_id())));
    }
    rows
}

/// The stored header of a Manalink 3 file, and then every column that it lacks.
fn headers<'a>(rows: &'a [Values], edition: Edition, report: &mut Report) -> Vec<&'a str> {
    let stored = rows.iter().map(|row| &row.headers).find(|headers| !headers.is_empty());
    if stored.is_none() && edition.is_3() {
        let finding =
            Finding::warning("no card has the file's `headers`, so its sets may be out of order");
        let help =
            "the compiler goes by position: copy `headers` from the source of the first card";
        report.push(finding.kind(Kind::MISSING).help(help));
    }
    let stored = stored.into_iter().flatten().map(String::as_str);
    let others = rows.iter().flat_map(|row| &row.others).map(|(header, _)| header.as_str());
    let mut seen = HashSet::new();
    (stored.chain(edition.columns().map(|column| column.header_in(edition))).chain(others))
        .filter(|&header| seen.insert(edition.column(header).ok_or(header)))
        .collect()
}

/// Never `None`: rows of one width are written to memory.
fn text(headers: &[&str], rows: &[Values], edition: Edition) -> Option<String> {
    let columns: Vec<_> = headers.iter().map(|header| edition.column(header)).collect();
    let blank = if edition.is_3() { NOT_IN_SET } else { "" };
    let mut out = csv::WriterBuilder::new()
        .delimiter(SEMICOLON)
        .terminator(csv::Terminator::CRLF)
        .from_writer(Vec::new());
    out.write_record(headers).ok()?;
    for row in rows {
        let others: HashMap<_, _> =
            row.others.iter().map(|(header, cell)| (&**header, &**cell)).collect();
        let cells = zip(headers, &columns).map(|(header, column)| match column {
            Some(column) => row.or_blank(*column).to_string(),
            None => others.get(header).copied().unwrap_or(blank).to_owned(),
        });
        out.write_record(cells).ok()?;
    }
    // Manalink 3's compiler needs no end row.
    if !edition.is_3() {
        out.write_record((0..headers.len()).map(|at| if at == 0 { "#" } else { "" })).ok()?;
    }
    String::from_utf8(out.into_inner().ok()?).ok()
}

/// In the game's Windows-1252, unless that would not read back as this text.
fn encode(text: &str, report: &mut Report) -> Vec<u8> {
    let why = match Encoding::WINDOWS_1252.encode(text) {
        Ok(bytes) if Encoding::guess(&bytes, true).decode(&bytes).text == text => return bytes,
        Ok(_) => "it would not be recognised as Windows-1252".to_owned(),
        Err(character) => format!("Windows-1252 has no `{character}`"),
    };
    let finding = Finding::warning(format!("wrote the file as UTF-8, because {why}"));
    report.push(finding.help("the game reads Windows-1252, and will garble accented letters"));
    Encoding::UTF8_WITH_MARK.encode(text).unwrap_or_default()
}
