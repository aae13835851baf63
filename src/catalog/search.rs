//! Searching an input.

use super::{Input, InputError};
use crate::card::search::Search;
use crate::card::{Card, Field};
use crate::codec::Entry;
use crate::report::{Finding, Kind, Place, Report};

const UNANSWERED: Kind = Kind::new("unanswered-search");

impl Input {
    /// Gives each card that `search` finds to `each`. If the search asks about a field that the
    /// input lacks, as `o:` does of a list without rules text, the report gets a warning.
    pub fn search(
        self,
        search: &Search,
        report: &mut Report,
        mut each: impl FnMut(Entry),
    ) -> Result<(), InputError> {
        let (codec, place) = (self.codec(), Place::file(self.name()));
        let mut lacking = search.optional_fields();
        let reads_text = lacking.contains(&Field::Text);
        // A list may well have no battle, but real cards always have some text, and a rarity.
        lacking.retain(|&field| {
            matches!(field, Field::Text | Field::Rarity) || !codec.holds(field, &Card::default())
        });
        self.for_each(report, |entry| {
            lacking.retain(|&field| !entry.card.faces().any(|face| has(face, field)));
            // A card with no rules text is searched by the sentences of its trees.
            let read = (reads_text && entry.card.text.is_empty()).then(|| {
                let mut card = entry.card.clone();
                card.adopt(entry.abilities());
                card
            });
            if search.matches(read.as_ref().unwrap_or(&entry.card)) {
                each(entry);
            }
        })?;
        for field in lacking {
            let message = format!("the search asks about `{field}`, which no card here has");
            let help = match field {
                Field::Text => "only keywords and abilities were searched, so cards may be missed",
                _ => "that part of the search finds nothing",
            };
            report.push(Finding::warning(message).kind(UNANSWERED).at(place.clone()).help(help));
        }
        Ok(())
    }
}

fn has(face: &Card, field: Field) -> bool {
    match field {
        Field::Text => !face.text.is_empty(),
        Field::Rarity => face.rarity.is_some(),
        Field::Loyalty => face.loyalty.is_some(),
        Field::Defense => face.defense.is_some(),
        _ => !face.other_faces.is_empty(),
    }
}
