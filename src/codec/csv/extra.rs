//! What a row says beyond its card.

use crate::card::{Abilities, Card};
use crate::codec::{Extra, Flaw};
use crate::report::{Finding, Losses, Report};
use crate::text::toml::{Item, TomlTable, Writer};

/// The `[csv]` table of a card source.
#[derive(Debug)]
pub(super) struct Cells {
    /// The heading and the cell of each other column.
    pub(super) columns: Vec<(String, String)>,
    /// The headings of the columns that the card needs, and its sheet lacks.
    pub(super) missing: Vec<String>,
}

impl Cells {
    pub(super) const TABLE: &str = "csv";

    pub(super) fn read(mut table: TomlTable, report: &mut Report) -> Self {
        let missing = table.take("missing").map(Item::into_list).unwrap_or_default();
        let missing = missing.into_iter().filter_map(|item| item.into_string(report)).collect();
        let cells = table.take("columns").and_then(|item| item.into_table(report));
        let mut columns = Vec::new();
        for item in cells.map(TomlTable::into_items).unwrap_or_default() {
            columns
                .extend(item.string(report).map(|cell| (item.key().to_owned(), cell.to_owned())));
        }
        table.finish(report);
        Self { columns, missing }
    }

    /// Those of the missing columns whose field has not been filled in since.
    fn still_missing(&self, card: &Card) -> Vec<&String> {
        let is_empty = |heading: &&String| match heading.as_str() {
            "Mana Cost" => card.cost.is_empty(),
            "P/T" => card.size.is_none(),
            _ => card.text.is_empty(),
        };
        self.missing.iter().filter(is_empty).collect()
    }
}

impl Extra for Cells {
    fn write_source(&self, card: &Card, out: &mut Writer) {
        let missing = self.still_missing(card);
        if !missing.is_empty() {
            out.table(Self::TABLE);
            out.strings("missing", missing);
        }
        if !self.columns.is_empty() {
            out.table(format_args!("{}.columns", Self::TABLE));
            self.columns.iter().for_each(|(heading, cell)| out.string(heading, cell));
        }
    }

    /// A card whose cost or text is not known is not built as one that has none.
    fn abilities(&self, card: &Card) -> Option<Abilities> {
        let unknown = |heading| format!("{heading}: its sheet had no such column");
        let unread: Vec<_> = self.still_missing(card).into_iter().map(unknown).collect();
        (!unread.is_empty()).then(|| Abilities { unread, ..Abilities::default() })
    }

    fn why_unread(&self, card: &Card) -> Option<Flaw> {
        let headings = Vec::from_iter(self.still_missing(card).into_iter().map(String::as_str));
        let finding =
            Finding::error(format!("its sheet has no column `{}`", headings.join("` or `")));
        let help = "add the column, even if it stays empty";
        (!headings.is_empty())
            .then(|| Flaw::new("a column that the sheet lacks", finding.help(help)))
    }

    fn note_losses(&self, card: &Card, losses: &mut Losses) {
        self.columns
            .iter()
            .for_each(|(heading, _)| losses.note("other columns", &card.name, heading));
    }

    fn details(&self, _: &Card) -> Vec<(String, String)> {
        let detail = |(heading, cell): &(String, String)| {
            (format!("{}.{heading}", Self::TABLE), cell.clone())
        };
        self.columns.iter().map(detail).collect()
    }
}
