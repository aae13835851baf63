//! A record of one database, in the numbers and the revision of another.
//!
//! It is printed with the names of its own file, and parsed with those of the other.

use std::sync::Arc;

use foldhash::HashMap;

use super::extra::RecordExtra;
use crate::codec::firemox::codes::Table;
use crate::codec::firemox::layout::{CardRecord, MAX_OFFSET, Property, Tables};
use crate::codec::firemox::to_card::Converter;
use crate::wire::Slot;
use crate::wire::node::{Arena, Form, Parser, Printer, Term};

pub(super) struct Translator<'a> {
    target: &'a Tables,
    /// The file that the last record came from, and the names to print its records with.
    origin: Option<(Arc<Converter>, Tables)>,
}

impl<'a> Translator<'a> {
    pub(super) fn new(target: &'a Converter) -> Self {
        Self { target: &target.tables, origin: None }
    }

    /// The record without its mana cost, which the card gives; or each thing that the target lacks.
    pub(super) fn record(&mut self, stored: &RecordExtra) -> Result<CardRecord, Vec<String>> {
        let (RecordExtra { record, converter }, target) = (stored, self.target);
        self.origin.take_if(|(last, _)| !Arc::ptr_eq(last, converter));
        let (_, origin) = self.origin.get_or_insert_with(|| {
            (Arc::clone(converter), converter.tables.for_translation_to(target.revision))
        });
        let mut record = record.clone();
        record.registers.0.iter_mut().take(converter.mana.len()).for_each(|amount| amount.0 = 0);
        let properties = std::mem::take(&mut *record.properties);

        let arena = Arena::new();
        let mut printer = Printer::new(&*origin, &arena);
        let (mut term, mut lacking) = (printer.row(&record), Vec::new());
        if origin.is_revision_2007() != target.is_revision_2007() {
            term = respell_positions(term, target.is_revision_2007(), &arena, &mut lacking);
        }
        let footnotes: HashMap<_, _> = printer.into_footnotes().into_iter().collect();
        let mut parser = Parser::new(target, &arena, &footnotes, MAX_OFFSET);
        let parsed: Result<CardRecord, _> = parser.row(&term, Slot::field(""));
        lacking.extend(parser.mistakes.iter().map(|it| format!("in the base, {}", it.message)));
        let Some(mut record) = parsed.ok().filter(|_| lacking.is_empty()) else {
            return Err(lacking);
        };

        // One that the target does not name is a counted loss, as it is for any card.
        let code = |it: &Property| match origin.name(Table::Property, it.0) {
            Some(name) => target.code(Table::Property, name).map(Property),
            None => Some(*it),
        };
        record.properties.extend(properties.iter().filter_map(code));
        if *record.properties != properties {
            record.properties.sort_by_key(|it| it.0);
        }
        Ok(record)
    }
}

/// The test `idposition` has an expression in revision 2007. Later it has a number, or a range.
fn respell_positions<'t>(
    term: Term<'t>,
    is_for_2007: bool,
    arena: &'t Arena,
    lacking: &mut Vec<String>,
) -> Term<'t> {
    if !term.is("idposition") {
        let parts = term.parts.iter().map(|it| respell_positions(*it, is_for_2007, arena, lacking));
        return term.with_parts(arena.terms(&Vec::from_iter(parts)));
    }
    let mut parts = term.parts.to_vec();
    let mut take = |field: &str| parts.extract_if(.., |it| it.field == field).next();
    let position = take("value").or(take("position")).unwrap_or(Term::word("top"));
    // The game reads the minimum only beside a maximum.
    if let (_, Some(_)) = (take("minimum"), take("maximum")) {
        lacking.push("revision 2007 has no `idposition` for a range of positions".into());
    }
    match position.form {
        Form::Word => parts.push(position.named(if is_for_2007 { "value" } else { "position" })),
        _ => lacking.push("only revision 2007 has an `idposition` that is worked out".into()),
    }
    term.with_parts(arena.terms(&parts))
}
