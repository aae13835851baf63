//! The `[mdb]` table of a card source: raw numbers, for the bytes that names cannot say.

use super::layout::{ColourMask, Record, TypeCode, TypeId};
use super::{Reading, to_card};
use crate::card::{Card, Field, TypeLine};
use crate::codec::{Entry, Extra};
use crate::report::{Finding, Losses, Report};
use crate::text::toml::{Item, TomlTable, Writer};

/// Stored values that differ from what the card's named keys would give.
///
/// They refine those keys and may never contradict them, so an edit cannot be silently undone.
#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Overrides {
    pub(super) id: Option<TypeId>,
    pub(super) colors: Option<ColourMask>,
    pub(super) x_colors: Option<ColourMask>,
    pub(super) types: Option<Vec<TypeCode>>,
}

impl Overrides {
    pub(super) const TABLE: &str = "mdb";

    pub(super) fn read(mut table: TomlTable, report: &mut Report) -> Self {
        let mut mask = |key| table.take(key)?.integer(0..=u16::MAX, report);
        let (id, colors, x_colors) = (
            mask("id").map(TypeId),
            mask("colors").map(ColourMask),
            mask("x_colors").map(ColourMask),
        );
        let codes = |item: Item| {
            item.into_list()
                .iter()
                .filter_map(|code| code.integer(0..=u8::MAX, report))
                .map(TypeCode)
                .collect()
        };
        let types = table.take("types").map(codes);
        table.finish(report);
        Self { id, colors, x_colors, types }
    }

    /// An error if `record`, which was made with these overrides, says something else than the card.
    pub(super) fn contradiction(
        &self,
        record: &Record,
        entry: &Entry,
        reading: &Reading,
    ) -> Option<Finding> {
        let (card, stored) = (&entry.card, to_card::card(record, reading));
        let differs_in_type = match (self.id, &self.types) {
            (_, Some(_)) => sorted(&stored.type_line) != sorted(&card.type_line),
            (Some(_), None) => {
                let (stored, card) = (sorted(&stored.type_line), sorted(&card.type_line));
                stored.types != card.types
                    || stored
                        .subtypes
                        .iter()
                        .any(|word| word.kind().is_some() && !card.subtypes.contains(word))
            }
            (None, None) => false,
        };
        let (field, keys, said) = if differs_in_type {
            (Field::TypeLine, "`id` and `types`", stored.type_line.to_string())
        } else if self.colors.is_some() && stored.colors != card.colors {
            (
                if entry.places.get(Field::Colors, 0).is_some() {
                    Field::Colors
                } else {
                    Field::Cost
                },
                "`colors`",
                stored.colors.to_string(),
            )
        } else if self.x_colors.is_some() && stored.cost != card.cost.normalized() {
            (Field::Cost, "`x_colors`", stored.cost.to_string())
        } else {
            return None;
        };
        let message =
            format!("the [{}] table of `{}` says `{said}` instead of this", Self::TABLE, card.name);
        Some(
            Finding::error(message)
                .at(entry.place_of(field))
                .help(format!("remove {keys} from that table")),
        )
    }
}

fn sorted(line: &TypeLine) -> TypeLine {
    let mut line = line.clone();
    line.supertypes.sort();
    line.types.sort();
    line.subtypes.sort();
    line
}

impl Extra for Overrides {
    fn write_source(&self, _: &Card, out: &mut Writer) {
        out.table(Self::TABLE);
        let masks = [
            ("id", self.id.map(|id| id.0)),
            ("colors", self.colors.map(|mask| mask.0)),
            ("x_colors", self.x_colors.map(|mask| mask.0)),
        ];
        for (key, mask) in masks {
            mask.into_iter().for_each(|mask| out.value(key, format_args!("{mask:#06x}")));
        }
        self.types.iter().for_each(|types| out.values("types", types.iter().map(|code| code.0)));
    }

    fn details(&self, _: &Card) -> Vec<(String, String)> {
        let mask = |mask: u16| format!("{mask:#06x}");
        let codes =
            |types: &Vec<TypeCode>| format!("{:?}", Vec::from_iter(types.iter().map(|it| it.0)));
        let values = [
            ("id", self.id.map(|it| mask(it.0))),
            ("colors", self.colors.map(|it| mask(it.0))),
            ("x_colors", self.x_colors.map(|it| mask(it.0))),
            ("types", self.types.as_ref().map(codes)),
        ];
        let detail =
            |(key, value): (&str, Option<String>)| Some((format!("{}.{key}", Self::TABLE), value?));
        values.into_iter().filter_map(detail).collect()
    }

    fn note_losses(&self, card: &Card, losses: &mut Losses) {
        losses.note("raw 0.3a bits that have no name", &card.name, &card.name);
    }
}
