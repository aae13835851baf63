//! Cards of any format as a Manalink.csv.

use std::collections::{HashMap, HashSet};

use super::extra::RowExtra;
use super::from_card::FittedRow;
use super::layout::{Column, LAST_ID};
use super::sheet::SEMICOLON;
use super::value::Values;
use crate::card::Field;
use crate::codec::{Entry, LossReport};
use crate::report::{Finding, Report};
use crate::text::Encoding;

pub(super) fn write(entries: &[Entry], losses: &mut LossReport) -> Vec<u8> {
    let mut rows = Vec::new();
    let nothing = RowExtra::new(Values::new(), Vec::new());
    for entry in entries {
        let kept = entry.extra().unwrap_or(&nothing);
        let fit = FittedRow::new(&entry.card, &kept.values);
        let refusals = fit.refusals();
        refusals.iter().for_each(|(field, reason)| losses.unfit(entry, *field, reason));
        rows.extend(kept.before.iter().cloned());
        if refusals.is_empty() {
            fit.note_losses(&mut losses.dropped);
            losses.lose_fields(entry, &[Field::Abilities, Field::Loyalty]);
            losses.lose_extras_but::<RowExtra>(entry);
            rows.push(fit.values);
        }
        rows.extend(kept.after.iter().cloned());
    }
    encode(&text(&numbered(rows, losses.report)).unwrap_or_default(), losses.report)
}

/// The game's code knows a card by its ID, so none changes. New cards go last, with new ones.
fn numbered(rows: Vec<Values>, report: &mut Report) -> Vec<Values> {
    let (mut rows, new): (Vec<_>, Vec<_>) =
        rows.into_iter().partition(|row| row.get(Column::ID).is_some());
    let mut ids = HashSet::new();
    if let Some(id) = rows.iter().map(|row| row.number(Column::ID)).find(|&id| !ids.insert(id)) {
        let finding = Finding::warning(format!("several rows have the ID {id}"));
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
    if last > LAST_ID {
        let finding = Finding::warning(format!("the IDs run up to {last}"));
        report.push(finding.help(format!("the game of 2010 loads none beyond {LAST_ID}")));
    }
    rows
}

/// Never `None`: rows of one width are written to memory.
fn text(rows: &[Values]) -> Option<String> {
    let mut headers: Vec<&str> = Column::all().map(Column::header).collect();
    let mut positions = HashMap::new();
    for (header, _) in rows.iter().flat_map(|row| &row.others) {
        positions.entry(header).or_insert_with(|| {
            headers.push(header);
            headers.len() - 1
        });
    }
    let mut out = csv::WriterBuilder::new()
        .delimiter(SEMICOLON)
        .terminator(csv::Terminator::CRLF)
        .from_writer(Vec::new());
    out.write_record(&headers).ok()?;
    for row in rows {
        let mut cells: Vec<_> = Column::all().map(|it| row.or_blank(it).to_string()).collect();
        cells.resize(headers.len(), String::new());
        for (header, cell) in &row.others {
            cells[positions[header]].clone_from(cell);
        }
        out.write_record(cells).ok()?;
    }
    out.write_record((0..headers.len()).map(|at| if at == 0 { "#" } else { "" })).ok()?;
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
