//! One card for each name, however many printings it has.

use std::collections::HashMap;

use super::extra::OtherFaces;
use super::layout::Object;
use crate::codec::{Entry, Sink};
use crate::report::{Finding, Place, Report};
use crate::text::counted;

/// What an object is. Of those that share a name, the first of the highest is kept.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Priority {
    /// A collector's picture of a card, with its name and nothing else.
    Art,
    Token,
    /// A joke or playtest card, which may share its name with a real one.
    Novelty,
    Card,
}

#[derive(Default)]
pub(super) struct Printings {
    /// In the order of each name's first object. `None` for art, and for a faulty card.
    cards: Vec<(Priority, Option<Entry>)>,
    by_name: HashMap<String, usize>,
}

impl Printings {
    pub(super) fn add(&mut self, object: &Object, place: impl Fn() -> Place, report: &mut Report) {
        let mut refuse = |message: String| report.push(Finding::error(message).at(place()));
        let name = match (object.object.as_deref(), object.name()) {
            (None | Some("card"), Some(name)) => name,
            (None | Some("card"), None) => return refuse("this card has no `name`".to_owned()),
            (Some("error"), _) => {
                let details = object.details.as_deref().unwrap_or("no details");
                return refuse(format!("this is an error from Scryfall: {details}"));
            }
            (Some(kind), _) => return refuse(format!("this is a Scryfall `{kind}`, not a card")),
        };
        let priority = match object.layout.as_deref() {
            Some("art_series") => Priority::Art,
            Some("token" | "double_faced_token") => Priority::Token,
            _ if object.set_type.as_deref() == Some("funny") => Priority::Novelty,
            _ => Priority::Card,
        };
        let earlier = self.by_name.get(name).and_then(|&index| self.cards.get_mut(index));
        if earlier.as_ref().is_some_and(|(earlier, _)| *earlier >= priority) {
            return;
        }
        let card = (priority > Priority::Art)
            .then(|| object.card())
            .and_then(|card| card.map_err(|reason| refuse(format!("`{name}`: {reason}"))).ok());
        let faces = OtherFaces(object.other_faces().collect());
        let printing = (priority, card.map(|card| Entry::new(card, place()).with_extra(faces)));
        match earlier {
            Some(earlier) => *earlier = printing,
            None => {
                self.by_name.insert(name.to_owned(), self.cards.len());
                self.cards.push(printing);
            }
        }
    }

    pub(super) fn finish(self, report: &mut Report, sink: Sink) {
        let art = self.cards.iter().filter(|(priority, _)| *priority == Priority::Art).count();
        if art > 0 {
            report.push(Finding::warning(format!("passed over {}", counted(art, "art card"))));
        }
        self.cards.into_iter().filter_map(|(_, entry)| entry).for_each(sink);
    }
}
