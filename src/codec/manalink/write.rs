//! Cards of any format as a Manalink.csv.

use std::collections::{HashMap, HashSet};

use super::escapes::guard_cell;
use super::extra::RowExtra;
use super::from_card::{FittedRow, mana_source_colors};
use super::layout::{Column, Edition, NOT_IN_SET};
use super::value::Values;
use crate::card::Field;
use crate::codec::{CardWriter, Entry, Flaw, LossReport};
use crate::report::{Finding, Kind, Report};
use crate::text::Encoding;
use crate::text::sheet::SEMICOLON;

/// A row that is yet to be written. A card's is worked out only then, since a row is large.
struct PendingRow<'a> {
    stored: &'a Values,
    /// `None` for a placeholder.
    entry: Option<&'a Entry>,
}

/// The file is for Manalink 3 if any of the cards comes from such a file.
pub(super) fn write(entries: &[Entry], losses: &mut LossReport) -> Vec<u8> {
    let mut extras = entries.iter().filter_map(Entry::extra::<RowExtra>);
    let edition =
        extras.find(|it| it.values.edition.is_3()).map_or(Edition::Of2010, |it| it.values.edition);
    let (mut rows, nothing) = (Vec::new(), RowExtra::new(Values::new(edition), Vec::new()));
    for entry in entries {
        let kept = entry.extra().unwrap_or(&nothing);
        let placeholder = |stored| PendingRow { stored, entry: None };
        rows.extend(kept.before.iter().map(placeholder));
        rows.push(PendingRow { stored: &kept.values, entry: Some(entry) });
        rows.extend(kept.after.iter().map(placeholder));
    }
    // The game's code knows a card by its ID, so none changes. New cards go last, with new ones.
    rows.sort_by_key(|row| row.stored.get(Column::ID).is_none());
    let mut writer = SheetWriter::new(&headers(&rows, edition, losses.report), edition);
    rows.iter().filter_map(|row| row.values(edition, losses)).for_each(|row| writer.row(row));
    Box::new(writer).finish(losses.report)
}

/// Writes rows as they come. Writing to memory cannot fail, since all rows have one width.
pub(super) struct SheetWriter {
    edition: Edition,
    columns: Vec<(String, Option<Column>)>,
    out: csv::Writer<Vec<u8>>,
    ids: Vec<i32>,
    highest_id: i32,
}

impl SheetWriter {
    /// For cards that bring no stored row.
    pub(super) fn for_new_cards() -> Self {
        Self::new(&headers(&[], Edition::Of2010, &mut Report::new()), Edition::Of2010)
    }

    fn new(headers: &[&str], edition: Edition) -> Self {
        let columns = headers.iter().map(|&it| (it.to_owned(), edition.column(it))).collect();
        let mut out = csv::WriterBuilder::new()
            .delimiter(SEMICOLON)
            .terminator(csv::Terminator::CRLF)
            .from_writer(Vec::new());
        let _ = out.write_record(headers.iter().map(|&it| guard_cell(it.to_owned())));
        Self { edition, columns, out, ids: Vec::new(), highest_id: -1 }
    }

    fn row(&mut self, mut row: Values) {
        if row.get(Column::ID).is_none() {
            row.set_number(Column::ID, self.highest_id.saturating_add(1));
        }
        self.highest_id = self.highest_id.max(row.number(Column::ID));
        self.ids.push(row.number(Column::ID));
        let blank = if self.edition.is_3() { NOT_IN_SET } else { "" };
        let others: HashMap<_, _> =
            row.others.iter().map(|(header, cell)| (&**header, &**cell)).collect();
        let cells = self.columns.iter().map(|(header, column)| match column {
            Some(column) => row.or_blank(*column).to_string(),
            None => others.get(&**header).copied().unwrap_or(blank).to_owned(),
        });
        let _ = self.out.write_record(cells.map(guard_cell));
    }
}

impl CardWriter for SheetWriter {
    fn add(&mut self, entry: &Entry, losses: &mut LossReport) {
        let row = PendingRow { stored: &Values::new(self.edition), entry: Some(entry) };
        row.values(self.edition, losses).into_iter().for_each(|row| self.row(row));
    }

    fn finish(mut self: Box<Self>, report: &mut Report) -> Vec<u8> {
        // Manalink 3's compiler needs no end row.
        if !self.edition.is_3() {
            let _ = self
                .out
                .write_record((0..self.columns.len()).map(|at| if at == 0 { "#" } else { "" }));
        }
        check_ids(&self.ids, self.edition, report);
        let bytes = self.out.into_inner().unwrap_or_default();
        encode(&String::from_utf8_lossy(&bytes), report)
    }
}

impl PendingRow<'_> {
    /// `None` if its card does not fit.
    fn values(&self, edition: Edition, losses: &mut LossReport) -> Option<Values> {
        let mut values = self.stored.clone();
        let Some(entry) = self.entry else { return Some(values) };
        values.edition = edition;
        // A card that comes from such a file has the columns that its author wanted.
        let is_new = entry.extra::<RowExtra>().is_none();
        let card = if is_new { entry.card_for_list() } else { entry.card.clone() };
        if is_new {
            values.set_number(Column::MANA_SOURCE, mana_source_colors(&card));
        }
        let fit = FittedRow::new(&card, &values);
        let flaws = fit.refusals().into_iter().map(|(field, why)| Flaw::fatal(entry, field, why));
        losses.admits(entry, flaws.collect()).then(|| {
            fit.note_losses(&mut losses.dropped);
            let lost = [Field::Abilities, Field::Loyalty];
            losses.lose_fields(entry, &lost[..if edition.is_3() { 1 } else { 2 }]);
            losses.lose_abilities_of_extras(entry);
            losses.lose_extras_but::<RowExtra>(entry);
            fit.values
        })
    }
}

fn check_ids(ids: &[i32], edition: Edition, report: &mut Report) {
    let mut seen = HashSet::new();
    if let Some(id) = ids.iter().find(|&id| !seen.insert(id)) {
        let finding = Finding::error(format!("several rows have the ID {id}")).kind(Kind::REPEATED);
        report.push(
            finding.help("remove `id` from a card's `[manalink]` table to give it a new one"),
        );
    }
    let gap = (0..).zip(ids).find(|(expected, id)| expected != *id);
    if let Some((id, _)) = gap.filter(|_| edition.is_3()) {
        let finding =
            Finding::error(format!("the IDs do not run on without a gap: {id} is missing"));
        report.push(
            finding
                .kind(Kind::MISSING)
                .help("Manalink 3's compiler refuses that: give a card this `id`"),
        );
    }
    if let Some(last) = ids.iter().max().filter(|&&last| last > edition.last_id()) {
        let finding = Finding::error(format!("the IDs run up to {last}")).kind(Kind::LIMIT);
        report.push(finding.help(format!("the game loads none beyond {}", edition.last_id())));
    }
}

/// The stored header of a Manalink 3 file, and then every column that it lacks.
fn headers<'a>(rows: &[PendingRow<'a>], edition: Edition, report: &mut Report) -> Vec<&'a str> {
    let stored = rows.iter().map(|row| &row.stored.headers).find(|headers| !headers.is_empty());
    if stored.is_none() && edition.is_3() {
        let finding = Finding::error(
            "no card has the file's `headers`, so the order of its sets is not known",
        );
        let help =
            "the compiler goes by position: copy `headers` from the source of the first card";
        report.push(finding.kind(Kind::MISSING).help(help));
    }
    let stored = stored.into_iter().flatten().map(String::as_str);
    let others = rows.iter().flat_map(|row| &row.stored.others).map(|(header, _)| header.as_str());
    let mut seen = HashSet::new();
    (stored.chain(edition.columns().map(|column| column.header_in(edition))).chain(others))
        .filter(|&header| seen.insert(edition.column(header).ok_or(header)))
        .collect()
}

/// In the game's Windows-1252. Any other encoding would garble the accented letters of its names.
fn encode(text: &str, report: &mut Report) -> Vec<u8> {
    Encoding::WINDOWS_1252.encode(text).unwrap_or_else(|character| {
        let finding =
            Finding::error(format!("the game reads Windows-1252, which has no `{character}`"));
        report.push(
            finding.kind(Kind::ENCODING).help("replace it in the `[manalink]` table that has it"),
        );
        Vec::new()
    })
}
