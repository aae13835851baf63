//! What a row holds beyond its card, and the `[manalink]` table that keeps it in a card source.

use super::from_card::{self, FIELDS, FittedRow};
use super::layout::{Codes, Column, Kind};
use super::value::{Value, Values};
use super::{escapes, source};
use crate::card::{Card, Field};
use crate::codec::Extra;
use crate::report::{self, Finding, Losses, Report};
use crate::text::toml::{Item, TomlTable, Writer};

const BEFORE: &str = "placeholders_before";
const AFTER: &str = "placeholders_after";

/// A card's row, and the placeholder rows around it.
#[derive(Clone, Debug)]
pub(super) struct RowExtra {
    pub(super) values: Values,
    pub(super) before: Vec<Values>,
    pub(super) after: Vec<Values>,
}

impl RowExtra {
    pub(super) const TABLE: &str = "manalink";

    pub(super) fn new(values: Values, before: Vec<Values>) -> Self {
        Self { values, before, after: Vec::new() }
    }

    pub(super) fn followed_by(self, after: Vec<Values>) -> Self {
        Self { after, ..self }
    }

    pub(super) fn read(mut table: TomlTable, card: &Card, report: &mut Report) -> Self {
        let place = table.place();
        let edition = source::read_edition(&mut table, report);
        let [before, after] = [BEFORE, AFTER].map(|key| {
            let items = table.take(key).map(Item::into_list).unwrap_or_default();
            let read = |item: Item| Some(source::read(item.into_table(report)?, edition, report));
            items.into_iter().filter_map(read).collect()
        });
        let values = source::read(table, edition, report);
        for field in FittedRow::new(card, &values).stale {
            let columns = from_card::columns_of(field).into_iter();
            let keys = columns.filter(|&it| values.get(it).is_some()).map(Column::key);
            let keys = keys.collect::<Vec<_>>().join(", ");
            let message =
                format!("`{}` of `{}` no longer fits {keys}", source_key(field), card.name);
            let help = "remove them, and they are derived again, or make them agree";
            let finding = Finding::warning(message).kind(report::Kind::CONTRADICTED);
            report.push(finding.card(&card.name).at(place.clone()).help(help));
        }
        Self { values, before, after }
    }
}

fn source_key(field: Field) -> &'static str {
    match field {
        Field::TypeLine => "type",
        Field::Cost => "cost",
        Field::Power => "pt",
        Field::Text => "text",
        _ => field.name(),
    }
}

impl Extra for RowExtra {
    /// Leaves out what the card's own keys give back. The columns of one field go together, so
    /// that an edit of the field is sure to be seen to disagree with them. Not so the colours: a
    /// kept `gold` would agree with any new cost.
    fn write_source(&self, card: &Card, out: &mut Writer) {
        let (values, derived) = (
            FittedRow::new(card, &self.values).values,
            from_card::derive(card, self.values.edition),
        );
        let differs = |column: Column| values.or_blank(column) != derived.or_blank(column);
        let mut needed: Vec<_> = Column::all().filter(|&column| differs(column)).collect();
        for columns in
            FIELDS.into_iter().filter(|&it| it != Field::Colors).map(from_card::columns_of)
        {
            if columns.iter().any(|&column| differs(column)) {
                needed.extend(columns.iter().filter(|&&column| !is_blank(&values, column)));
            }
        }
        out.table(Self::TABLE);
        source::write_edition(values.edition, out);
        let is_needed = |column| column == Column::ID || needed.contains(&column);
        source::write(&values, is_needed, out);
        for (key, rows) in [(BEFORE, &self.before), (AFTER, &self.after)] {
            for row in rows {
                out.table(format_args!("[{}.{key}]", Self::TABLE));
                source::write(row, |column| column == Column::ID || !is_blank(row, column), out);
            }
        }
    }

    fn note_losses(&self, card: &Card, losses: &mut Losses) {
        let (name, values) = (&card.name, &self.values);
        let of_the_card = FIELDS.map(from_card::columns_of).concat();
        for column in Column::all().filter(|&column| !is_blank(values, column)) {
            let kind = match column.kind() {
                _ if column == Column::SHORT_NAME && values.text(column) != name => "short names",
                _ if of_the_card.contains(&column) => continue,
                Kind::Text => "flavour and effect text",
                _ => "Manalink's AI values and other columns",
            };
            losses.note(kind, name, column.header());
        }
        for code in from_card::other_abilities(values) {
            losses.note("Manalink abilities that are no keywords", name, &ability(code));
        }
        for (header, _) in values.others.iter().filter(|(_, cell)| !cell.is_empty()) {
            let kind = if values.edition.is_3() { "formats and sets" } else { "unknown columns" };
            losses.note(kind, name, header);
        }
        for row in self.before.iter().chain(&self.after) {
            let id = row.or_blank(Column::ID);
            losses.note("neighbouring placeholder rows", name, &format!("ID {id}"));
        }
    }

    fn details(&self, card: &Card) -> Vec<(String, String)> {
        let values = FittedRow::new(card, &self.values).values;
        let said_by_card = |column: &Column| {
            [Column::FULL_NAME, Column::COLOR, Column::RARITY, Column::GENERIC, Column::COST_TEXT]
                .contains(column)
                || [Column::TYPE_TEXT, Column::RULES_TEXT, Column::ABILITY_COUNT].contains(column)
                || Column::COLORED.contains(column)
                || Column::SIZE.contains(column)
                || Column::ABILITIES.contains(column)
        };
        let columns =
            values.edition.columns().filter(|column| !said_by_card(column)).map(|column| {
                let shown = match (values.or_blank(column), column.kind()) {
                    (Value::Text(text), Kind::Text) => escapes::to_source(&text, values.edition),
                    (Value::Text(name), _) if column == Column::SHORT_NAME && name == card.name => {
                        String::new()
                    }
                    (Value::Hex { number, .. }, kind) => Value::of(number, kind).to_string(),
                    (value, _) => values.word(column).map_or(value.to_string(), str::to_owned),
                };
                (column.key(), shown)
            });
        let abilities =
            from_card::other_abilities(&values).map(|code| ("abilities", ability(code)));
        let others = values.others.iter().map(|(header, cell)| (header.as_str(), cell.clone()));
        let details = columns.chain(abilities).chain(others).filter(|(_, shown)| !shown.is_empty());
        details.map(|(key, shown)| (format!("{}.{key}", Self::TABLE), shown)).collect()
    }
}

fn is_blank(values: &Values, column: Column) -> bool {
    values.get(column).is_none_or(|value| *value == Value::blank(column))
}

fn ability(code: i32) -> String {
    Codes::ABILITY.name(code).map_or_else(|| format!("#{code}"), str::to_owned)
}
