//! The rules on losses, which every writer follows.

use std::any::Any;

use super::{Entry, Extra};
use crate::card::{Abilities, Field};
use crate::report::{Finding, Kind, Losses, Report, Severity};
use crate::text::counted;

/// Where a writer says what did not fit.
pub(crate) struct LossReport<'a> {
    pub(crate) report: &'a mut Report,
    /// What the target has no place for. Each kind becomes one counted warning.
    pub(crate) dropped: Losses,
    /// A phrase for the format that is written, such as `a Firemox .mdb`.
    target: &'static str,
    skip_unfit: bool,
    /// How many abilities were read from rules text or trees, and from how many cards.
    read: (usize, usize),
}

impl<'a> LossReport<'a> {
    pub(crate) fn new(target: &'static str, skip_unfit: bool, report: &'a mut Report) -> Self {
        Self { report, dropped: Losses::default(), target, skip_unfit, read: (0, 0) }
    }

    /// Says that the card cannot be written, because its `field` would change. The writer leaves
    /// it out, and unless the user allowed that, the command stops.
    pub(crate) fn unfit(&mut self, entry: &Entry, field: Field, reason: &str) {
        self.unfit_at(entry, Finding::error(reason).at(entry.place_of(field)));
    }

    /// Like [`unfit`](Self::unfit), for a reason that has its own place or help.
    pub(crate) fn unfit_at(&mut self, entry: &Entry, mut reason: Finding) {
        let (name, target) = (&entry.card.name, self.target);
        if self.skip_unfit {
            reason.severity = Severity::Warning;
            reason.message = format!("left out `{name}`: {}", reason.message);
        } else {
            reason.message = format!("`{name}` does not fit {target}: {}", reason.message);
            let mend = reason.help.as_deref().unwrap_or("change the card");
            reason.help = Some(format!("{mend}, or leave it out with --skip-unfit"));
        }
        self.report.push(reason.kind(Kind::UNFIT).card(name));
    }

    /// Counts the `abilities` that were read from the card's text or trees, and names the rest.
    pub(crate) fn note_reading(&mut self, entry: &Entry, abilities: &Abilities) {
        self.read.0 += abilities.read.len();
        self.read.1 += usize::from(!abilities.read.is_empty());
        self.report.extend(entry.unread_warning(abilities));
    }

    /// Notes the loss of each of these fields that the card has, and of what only a card source
    /// holds: further faces, a defense and the booster flag.
    pub(crate) fn lose_fields(&mut self, entry: &Entry, fields: &[Field]) {
        let card = &entry.card;
        for face in &card.other_faces {
            self.dropped.note("further faces", &card.name, &face.name);
        }
        if card.is_outside_boosters {
            self.dropped.note("`booster = false`", &card.name, &card.name);
        }
        for field in fields.iter().chain([&Field::Defense]) {
            let kind = match field {
                Field::Text if !card.text.is_empty() => "rules text",
                Field::Rarity if card.rarity.is_some() => "rarity",
                Field::Loyalty if card.loyalty.is_some() => "loyalty",
                Field::Defense if card.defense.is_some() => "defense",
                Field::Abilities if !card.abilities.is_empty() => "abilities",
                Field::Colors if card.colors != card.cost.colors() => {
                    "colours that differ from the cost"
                }
                _ => continue,
            };
            self.dropped.note(kind, &card.name, &card.name);
        }
    }

    /// Notes the loss of the abilities that its extras hold, for a writer that does not read them.
    pub(crate) fn lose_abilities_of_extras(&mut self, entry: &Entry) {
        entry.extras.iter().for_each(|it| it.note_lost_abilities(&entry.card, &mut self.dropped));
    }

    /// Notes the loss of every extra but the writer's own, an `Own`.
    pub(crate) fn lose_extras_but<Own: Extra>(&mut self, entry: &Entry) {
        let foreign = entry.extras.iter().filter(|extra| !(&***extra as &dyn Any).is::<Own>());
        foreign.for_each(|extra| extra.note_losses(&entry.card, &mut self.dropped));
    }

    /// Reports the losses.
    pub(crate) fn finish(self) {
        if let (abilities @ 1.., cards) = self.read {
            let abilities =
                if abilities == 1 { "1 ability".into() } else { format!("{abilities} abilities") };
            let message = format!("read {abilities} from {}", counted(cards, "card"));
            let help = "`list --json --abilities` shows how each was understood";
            self.report.push(Finding::warning(message).kind(Kind::READ).help(help));
        }
        self.dropped.report(self.target, self.report);
    }
}
