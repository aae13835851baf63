//! From the rows of a sheet to cards.

use std::collections::HashSet;

use super::extra::Cells;
use super::layout::{Column, Header};
use super::section::is_section_title;
use crate::card::{Card, CardType, Supertype};
use crate::codec::typed_card::{Typed, TypedCard};
use crate::codec::{Entry, Sink};
use crate::report::{Finding, Kind, RepeatedNames, Report};
use crate::text::sheet::{Quoting, Row, unguard};
use crate::text::{TextFile, merge_marker};

const QUOTE: &str = "put text that has a separator or a quote in quotes, and double its own";

/// What a column that a sheet lacks is called, a heading for it, and which cards need it.
type Needed = (&'static str, &'static str, fn(&Card) -> bool);

const COSTS: Needed = ("costs", "Mana Cost", |card| {
    !card.is(CardType::Land) && !card.type_line.supertypes.contains(&Supertype::Token)
});
const TEXT: Needed = ("rules text", "Rules Text", |_| true);
const SIZE: Needed = ("power and toughness", "P/T", |card| card.is(CardType::Creature));

pub(super) fn read(file: &TextFile, report: &mut Report, sink: Sink) {
    let Some(Header { row: header, rows }) = Header::find(file.text()) else {
        let finding = Finding::error("found no row of headings that names a card's columns");
        let help = "start with a row such as `Name,Mana Cost,Type,Rules Text,Power,Toughness`";
        return report.push(finding.kind(Kind::SYNTAX).at(file.place(0..0)).help(help));
    };
    let Some(sheet) = Sheet::new(file, &header, report) else { return };
    let has_size = sheet.has(Column::Size) || sheet.has(Column::Power);
    let columns =
        [(sheet.has(Column::Cost), COSTS), (sheet.has(Column::Text), TEXT), (has_size, SIZE)];
    let lacking: Vec<_> = columns.into_iter().filter(|(has, _)| !has).map(|(_, it)| it).collect();
    let (mut names, mut missed) = (RepeatedNames::default(), HashSet::new());
    for row in rows.filter(|row| !row.is_blank()) {
        let Some(entry) = sheet.entry(&row, has_size, report) else { continue };
        let card = &entry.card;
        names.note(card.full_name().as_bytes(), &card.name, &entry.place, report);
        let missing = lacking.iter().filter(|(.., needs)| needs(card));
        let missing: Vec<_> = missing.map(|(_, heading, _)| heading.to_string()).collect();
        missed.extend(missing.clone());
        sink(entry.with_extra(Cells { columns: sheet.other_cells(&row), missing }));
    }
    names.finish(report);
    let (what, headings): (Vec<_>, Vec<_>) =
        lacking.iter().filter(|it| missed.contains(it.1)).map(|it| (it.0, it.1)).unzip();
    if !what.is_empty() {
        let finding =
            Finding::warning(format!("the sheet has no column for {}", what.join(", or ")));
        let help = format!("add `{}`, even if it stays empty", headings.join("`, `"));
        report.push(finding.kind(Kind::MISSING_COLUMN).at(file.place(header.span)).help(help));
    }
}

struct Sheet<'a> {
    file: &'a TextFile,
    /// Where each column that we know stands.
    known: Vec<(Column, usize)>,
    /// The other columns, each with a name of its own.
    others: Vec<(usize, String)>,
    width: usize,
}

impl<'a> Sheet<'a> {
    /// `None` if the header is ambiguous, or lacks a column that no card can do without.
    fn new(file: &'a TextFile, header: &Row, report: &mut Report) -> Option<Self> {
        let errors = report.errors();
        let heading = |at: usize| unguard(header.cells[at].text().trim()).to_owned();
        let mut positions: Vec<_> =
            (0..header.cells.len()).map(|at| (Column::of(&heading(at)), at)).collect();
        positions.sort_by_key(|&(column, at)| (column.map_or(0, |(_, rank)| rank), at));
        let mut sheet =
            Self { file, known: Vec::new(), others: Vec::new(), width: positions.len() };
        let mut names = HashSet::new();
        for (column, at) in positions {
            let (name, place) = (heading(at), || file.place(header.cells[at].span()));
            match column.map(|(column, _)| (column, sheet.position(column))) {
                Some((column, None)) => {
                    sheet.known.push((column, at));
                    continue;
                }
                Some((_, Some(first))) if Column::of(&heading(first)) == column => {
                    let finding = Finding::error(format!("two columns are called `{name}`"));
                    report.push(finding.kind(Kind::REPEATED).at(place()).help("rename one"));
                }
                Some((_, Some(first))) => {
                    let message =
                        format!("`{}` is read, and this column is only kept", heading(first));
                    let help = "if this is the one to read, rename the other";
                    let finding = Finding::warning(message).kind(Kind::REPEATED);
                    report.push(finding.at(place()).help(help));
                }
                None => {}
            }
            let is_own = !name.is_empty() && names.insert(name.clone());
            sheet.others.push((at, if is_own { name } else { format!("{name}({})", at + 1) }));
        }
        sheet.others.sort_unstable();
        let lacking = match [Column::Type, Column::Power, Column::Toughness].map(|it| sheet.has(it))
        {
            [false, ..] => Some("Type"),
            [_, true, false] => Some("Toughness"),
            [_, false, true] => Some("Power"),
            _ => None,
        };
        if let Some(name) = lacking {
            let finding = Finding::error(format!("the sheet has no column `{name}`"));
            let finding = finding.kind(Kind::MISSING).help("add it, or rename its heading");
            report.push(finding.at(file.place(header.span.clone())));
        }
        (report.errors() == errors).then_some(sheet)
    }

    fn position(&self, column: Column) -> Option<usize> {
        self.known.iter().find(|(known, _)| *known == column).map(|&(_, at)| at)
    }

    fn has(&self, column: Column) -> bool {
        self.position(column).is_some()
    }

    fn cell(&self, row: &Row, column: Column) -> Typed {
        match self.position(column).and_then(|at| row.cells.get(at)) {
            Some(cell) => Typed { text: unguard(cell.text().trim()).to_owned(), span: cell.span() },
            None => Typed { text: String::new(), span: row.span.start..row.span.start },
        }
    }

    fn other_cells(&self, row: &Row) -> Vec<(String, String)> {
        let reached = self.others.iter().map_while(|(at, name)| Some((name, row.cells.get(*at)?)));
        let filled = reached.filter(|(_, cell)| !cell.is_blank());
        filled.map(|(name, cell)| (name.clone(), unguard(&cell.text()).to_owned())).collect()
    }

    /// A fault after which the cells may not be in their columns.
    fn shape_fault(&self, row: &Row) -> Option<Finding> {
        if let Some(marker) = merge_marker(&row.cells.first()?.text()) {
            return Some(marker.at(self.file.place(row.span.clone())));
        }
        let stray = row.cells.iter().find(|cell| cell.quoting == Quoting::Stray);
        let (message, cell) = match stray {
            Some(cell) => ("this cell does not end with its quote", cell),
            None => {
                let beyond = row.cells.iter().skip(self.width).find(|cell| !cell.is_blank());
                ("this row has more cells than the header", beyond?)
            }
        };
        let finding = Finding::error(message).kind(Kind::SYNTAX).help(QUOTE);
        Some(finding.at(self.file.place(cell.span())))
    }

    fn entry(&self, row: &Row, has_size: bool, report: &mut Report) -> Option<Entry> {
        if let Some(fault) = self.shape_fault(row) {
            report.push(fault);
            return None;
        }
        let typed = self.typed_card(row);
        let place = || self.file.place(row.span.clone());
        let is_heading =
            Column::of(&typed.name.text).zip(Column::of(&typed.type_line.text)).is_some();
        let lacking = match (typed.name.text.is_empty(), typed.type_line.is_placeholder()) {
            (true, _) => Some("name"),
            (_, true) => Some("type"),
            _ => None,
        };
        // A sheet has rows for its sections, and for cards that are yet to be designed.
        let has_substance =
            [&typed.cost, &typed.text, &typed.size].iter().any(|it| !it.is_placeholder());
        let is_bare = lacking.is_some() && !has_substance;
        if is_heading || (is_bare && is_section_title(&typed.name.text)) {
            let finding =
                Finding::warning("passed over this row, which is no card").kind(Kind::SKIPPED);
            report.push(finding.at(place()).help("a card has a name and a type"));
            return None;
        } else if is_bare {
            let name = &typed.name.text;
            let finding = Finding::warning(format!("passed over `{name}`, which has no type"));
            let help = "fill it in; if it is the title of a section, end it with a colon";
            report.push(finding.kind(Kind::INCOMPLETE_CARD).card(name).at(place()).help(help));
            return None;
        } else if let Some(lacking) = lacking {
            let finding = Finding::error(format!("this card has no {lacking}")).kind(Kind::MISSING);
            report.push(finding.at(place()).help("fill it in, or remove the row"));
            return None;
        }
        let entry = typed.entry(self.file, report)?;
        let card = &entry.card;
        if has_size && card.is(CardType::Creature) && card.size.is_none() {
            let message = format!("the creature `{}` has no power and toughness", card.name);
            let finding = Finding::error(message).kind(Kind::MISSING).card(&card.name);
            report.push(finding.at(place()).help("fill them in"));
            return None;
        }
        Some(entry)
    }

    /// Joins the columns that are parts of one field.
    fn typed_card(&self, row: &Row) -> TypedCard {
        let cell = |column| self.cell(row, column);
        let filled = |column| Some(cell(column)).filter(|it| !it.is_placeholder());
        let (mut type_line, mut text) = (cell(Column::Type), cell(Column::Text));
        if let Some(supertypes) =
            filled(Column::Supertypes).filter(|it| !type_line.text.contains(&it.text))
        {
            type_line.text = format!("{} {}", supertypes.text.replace(',', " "), type_line.text);
        }
        if let Some(subtypes) =
            filled(Column::Subtypes).filter(|it| !type_line.text.contains(&it.text))
        {
            type_line.text = format!("{} - {}", type_line.text, subtypes.text.replace(',', " "));
        }
        if let Some(keywords) = filled(Column::Keywords) {
            let lower = text.text.to_lowercase();
            let each = keywords.text.split([',', ';']).map(str::trim);
            let unsaid: Vec<_> = each.filter(|it| !lower.contains(&it.to_lowercase())).collect();
            let rest = if text.is_placeholder() { "" } else { &text.text };
            text.text = format!("{}\n{rest}", unsaid.join("\n"));
        }
        let size = filled(Column::Size)
            .unwrap_or_else(|| joined_size(cell(Column::Power), &cell(Column::Toughness)));
        TypedCard {
            name: cell(Column::Name),
            cost: cell(Column::Cost),
            type_line,
            text,
            size,
            loyalty: cell(Column::Loyalty),
            defense: cell(Column::Defense),
            colors: cell(Column::Colors),
            rarity: cell(Column::Rarity),
            layout: cell(Column::Layout),
        }
    }
}

/// `2 // 4` and `1 // 3` give `2 / 1 // 4 / 3`.
fn joined_size(power: Typed, toughness: &Typed) -> Typed {
    let mut toughnesses = toughness.text.split("//").map(str::trim);
    let size = |power: &str| match (power.trim(), toughnesses.next().unwrap_or_default()) {
        ("", "") => String::new(),
        (power, toughness) => format!("{power} / {toughness}"),
    };
    let sizes: Vec<_> = power.text.split("//").map(size).collect();
    Typed { text: sizes.join(" // "), span: power.span }
}
