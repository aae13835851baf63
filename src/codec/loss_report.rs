//! The rules on losses, which every writer follows.

use std::any::Any;

use super::{Entry, Extra, Flaw};
use crate::card::Field;
use crate::report::{Finding, Kind, Losses, Report, Severity};

/// What to do with an unfit card: one whose name, cost, card type or size the target would change,
/// or that would play differently from an `.mdb`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Unfit {
    /// Report an error by its name, and write nothing.
    #[default]
    Refuse,
    /// Leave it out, with a warning by its name. Input that lacks some of its cards is taken too.
    Skip,
    /// Write as much of it as can be stored, with a warning by its name. A card that cannot be
    /// written at all is an error.
    KeepPartial,
    /// Like [`KeepPartial`](Self::KeepPartial), and like [`Skip`](Self::Skip) for the rest.
    KeepPartialOrSkip,
}

impl Unfit {
    pub(crate) fn skips(self) -> bool {
        matches!(self, Self::Skip | Self::KeepPartialOrSkip)
    }

    pub(crate) fn keeps_partial(self) -> bool {
        matches!(self, Self::KeepPartial | Self::KeepPartialOrSkip)
    }
}

/// Where a writer says what did not fit.
pub(crate) struct LossReport<'a> {
    pub(crate) report: &'a mut Report,
    /// What the target has no place for. Each kind becomes one counted warning.
    pub(crate) dropped: Losses,
    /// A phrase for the format that is written, such as `a Firemox .mdb`.
    target: &'static str,
    unfit: Unfit,
}

impl<'a> LossReport<'a> {
    pub(crate) fn new(target: &'static str, unfit: Unfit, report: &'a mut Report) -> Self {
        Self { report, dropped: Losses::default(), target, unfit }
    }

    /// Counts the card, reports its `flaws`, and says whether it is to be written. A writer asks
    /// once for each card.
    pub(crate) fn admits(&mut self, entry: &Entry, flaws: Vec<Flaw>) -> bool {
        if flaws.is_empty() {
            self.report.cards.whole += 1;
            return true;
        }
        let is_fatal = flaws.iter().any(|flaw| flaw.is_fatal);
        let is_kept = self.unfit.keeps_partial() && !is_fatal;
        let (name, mut causes) = (&entry.card.name, Vec::new());
        for Flaw { cause, mut reason, .. } in flaws {
            let (severity, kind, verdict) = if is_kept {
                (Severity::Warning, Kind::PARTIAL, format!("`{name}` is kept only in part"))
            } else if self.unfit.skips() {
                (Severity::Warning, Kind::UNFIT, format!("left out `{name}`"))
            } else {
                reason.help = Some(help(reason.help.as_deref(), is_fatal));
                (Severity::Error, Kind::UNFIT, format!("`{name}` does not fit {}", self.target))
            };
            let message = format!("{verdict}: {}", reason.message);
            self.report.push(Finding { severity, kind, message, ..reason }.card(name));
            if !causes.contains(&cause) {
                causes.push(cause);
            }
        }
        let cards = &mut self.report.cards;
        causes.into_iter().for_each(|cause| cards.add_cause(cause, 1));
        *(if is_kept { &mut cards.partial } else { &mut cards.unfit }) += 1;
        is_kept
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
        self.dropped.report(self.target, self.report);
    }
}

/// How to `mend` a card that stops the run, and the flags that go on without that.
fn help(mend: Option<&str>, is_fatal: bool) -> String {
    let mend = mend.unwrap_or("change the card");
    let or = if mend.ends_with('?') { " Or" } else { ", or" };
    let keep = if is_fatal { "" } else { "; --keep-partial writes the rest of it" };
    format!("{mend}{or} leave it out with --skip-unfit{keep}")
}
