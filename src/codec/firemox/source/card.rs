//! The `[firemox]` table of a card's file: all of its record that the common keys do not say.

use super::trees::{self, Footnotes, Trees};
use crate::card::{Card, TypeMask};
use crate::codec::firemox::check::FieldFinding;
use crate::codec::firemox::layout::{CardRecord, CardRegisters};
use crate::codec::firemox::tables::Tables;
use crate::codec::firemox::to_card::Converter;
use crate::codec::firemox::values::{ColorMask, Property, Str, Types};
use crate::report::{Finding, Kind, Place, Report};
use crate::text::toml::{Item, TomlTable, Writer};
use crate::wire::node::{Arena, Form, Printer, Tree};
use crate::wire::{Latin1, Slot};

/// The table of a card source that holds all but the keys that every card has.
pub(crate) const TABLE: &str = "firemox";

/// Adds the table. `extra_keys` adds those that are no part of the record.
pub(super) fn write(
    record: &CardRecord,
    card: &Card,
    converter: &Converter,
    mut printer: Printer<Tables>,
    out: &mut Writer,
    extra_keys: impl FnOnce(&mut Writer),
) {
    let CardRecord {
        credits,
        tags,
        registers,
        idcard,
        colors,
        properties,
        abilities,
        modifiers,
        attachment,
    } = record;
    let mut implied = converter.blank_record();
    // It fails only for an {X} or a `*`, which need the trees, and only after the numbers are set.
    let _ = converter.write_card(card, &mut implied);

    out.table(TABLE);
    extra_keys(out);
    if *credits != implied.credits {
        out.string("credits", credits);
    }
    out.strings("tags", tags.iter());
    let mut rest = registers.clone();
    let shown =
        rest.0.iter_mut().zip(&implied.registers.0).filter(|(value, implied)| *value == *implied);
    shown.for_each(|(value, _)| value.0 = 0);
    // Aura may be in the mask, among the properties or both, so those two only make sense together.
    let is_odd = [*idcard != implied.idcard, *properties != implied.properties];
    let needs_both = is_odd.contains(&true) && TypeMask(idcard.0).subtypes().next().is_some();
    let arena = printer.arena;
    let alone = |term| arena.list(&[term]);
    let numbers = [
        ("registers", *registers != implied.registers, rest.print(&mut printer, ())),
        ("idcard", is_odd[0] || needs_both, alone(idcard.print(&mut printer, ()))),
        ("colors", *colors != implied.colors, alone(colors.print(&mut printer, ()))),
        ("properties", is_odd[1] || needs_both, properties.print(&mut printer, ())),
    ];
    for (key, _, term) in numbers.iter().filter(|(_, differs, _)| *differs) {
        trees::write_line(key, term, out);
    }
    trees::write_block("abilities", &abilities.print(&mut printer, ()), out);
    if !modifiers.is_empty() {
        trees::write_block("modifiers", &modifiers.print(&mut printer, ()), out);
    }
    if attachment.0.is_some() {
        trees::write_block("attachment", &attachment.print(&mut printer, ()), out);
    }
    trees::write_footnotes(format_args!("{TABLE}."), printer, out);
}

/// The numbers of a record that the common keys say too.
pub(super) struct Numbers {
    registers: CardRegisters,
    idcard: Types,
    colors: ColorMask,
    properties: Vec<Property>,
}

impl Numbers {
    pub(super) fn of(record: &CardRecord) -> Self {
        let CardRecord { registers, idcard, colors, properties, .. } = record;
        Self {
            registers: registers.clone(),
            idcard: *idcard,
            colors: *colors,
            properties: properties.to_vec(),
        }
    }
}

/// The keys of a table that were read into a record, with their places.
#[derive(Default)]
pub(super) struct Keys<'a> {
    trees: Vec<(&'static str, trees::Tree<'a>)>,
    strings: Vec<(String, Place)>,
}

impl<'a> Keys<'a> {
    /// Overwrites each field of `record` that `table` gives. Findings can be reported at the fields
    /// inside a tree only if it `locates` them.
    pub(super) fn read(
        table: &mut TomlTable<'a>,
        record: &mut CardRecord,
        (tables, locates): (&Tables, bool),
        report: &mut Report,
    ) -> Self {
        let CardRecord {
            credits,
            tags,
            registers,
            idcard,
            colors,
            properties,
            abilities,
            modifiers,
            attachment,
        } = record;
        let footnotes: Footnotes = trees::read_footnotes(table, report);
        let arena = Arena::new();
        let mut reader = Reader {
            table,
            report,
            trees: Trees::new(tables, &arena, &footnotes, locates),
            keys: Self::default(),
        };
        if let Some(item) = reader.table.take("credits") {
            *credits = reader.string(&item, "credits".to_owned());
        }
        for item in reader.table.take("tags").map(Item::into_list).unwrap_or_default() {
            let tag = reader.string(&item, format!("tags[{}]", tags.len()));
            tags.push(tag);
        }
        reader.tree("registers", Shape::Row, registers);
        reader.tree("idcard", Shape::Word, idcard);
        reader.tree("colors", Shape::Word, colors);
        reader.tree("properties", Shape::List, properties);
        reader.tree("abilities", Shape::List, abilities);
        reader.tree("modifiers", Shape::List, modifiers);
        reader.tree("attachment", Shape::Row, attachment);
        reader.keys
    }

    /// Finds each key whose numbers, which were `given`, the common keys have overruled.
    pub(super) fn contradictions(&self, given: &Numbers, record: &CardRecord) -> Vec<FieldFinding> {
        let mut registers = given.registers.0.iter().zip(&record.registers.0);
        let changes = [
            (
                "registers",
                registers.any(|(was, is)| was.0 != 0 && was != is),
                "`cost`, `pt` or `loyalty`",
            ),
            ("idcard", given.idcard != record.idcard, "`type`"),
            ("colors", given.colors != record.colors, "the card's `colors` or `cost`"),
            (
                "properties",
                given.properties.iter().any(|it| !record.properties.contains(it)),
                "`type` or `keywords`",
            ),
        ];
        let is_given = |key: &str| self.trees.iter().any(|(given, _)| *given == key);
        let finding = |(key, _, common): (&str, _, _)| FieldFinding {
            holders: Vec::new(),
            path: key.to_owned(),
            finding: Finding::warning(format!("`{key}` contradicts {common}"))
                .kind(Kind::CONTRADICTED)
                .help(format!("remove `{key}`, or make the two agree")),
        };
        changes
            .into_iter()
            .filter(|&(key, differs, _)| differs && is_given(key))
            .map(finding)
            .collect()
    }

    /// Reports each finding at its field; failing that, at `card`.
    pub(super) fn report(&self, findings: &[FieldFinding], card: &Place, report: &mut Report) {
        let is_under = |it: &FieldFinding, key| it.path.split(['.', '[']).next() == Some(key);
        for (key, tree) in self.trees.iter().filter(|_| !findings.is_empty()) {
            tree.report(findings.iter().filter(|it| is_under(it, key)), report);
        }
        for it in findings.iter().filter(|it| !self.trees.iter().any(|(key, _)| is_under(it, key)))
        {
            let place = self
                .strings
                .iter()
                .find(|(path, _)| *path == it.path)
                .map_or(card, |(_, place)| place);
            report.push(it.finding.clone().at(place.clone()));
        }
    }
}

/// What a string holds, with the outer brackets left out.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    Word,
    List,
    Row,
}

struct Reader<'r, 'a> {
    table: &'r mut TomlTable<'a>,
    report: &'r mut Report,
    trees: Trees<'r>,
    keys: Keys<'a>,
}

impl Reader<'_, '_> {
    fn string(&mut self, item: &Item, path: String) -> Str {
        self.keys.strings.push((path, item.place()));
        let text = Latin1::try_from(item.string(self.report).unwrap_or_default());
        Str(text
            .map_err(|fault| self.report.push(item.error(fault.to_string())))
            .unwrap_or_default())
    }

    fn tree<T: Tree<Tables, Args = ()>>(&mut self, key: &'static str, shape: Shape, field: &mut T) {
        let Some(item) = self.table.take(key) else { return };
        let outer = if shape == Shape::Row { Form::Call } else { Form::List };
        let read = self.trees.parse(item, outer, self.report, |term, parser| match term.parts {
            [word] if shape == Shape::Word => parser.root(word, Slot::field(key)),
            _ => parser.root(term, Slot::field(key)),
        });
        if let Some((value, tree)) = read {
            *field = value;
            self.keys.trees.push((key, tree));
        }
    }
}
