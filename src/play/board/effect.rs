//! Continuous effects, and where they come from: static abilities, resolved spells and counters.

use super::Layer;
use super::entry::Entry;
use super::evaluable::{Requirement, amounts, clauses, is_evaluable};
use super::object::Grant;
use crate::card::{Ability, Amount, Card, Change, Colors, Event, Filter, Site, Subject, Zone};

/// One continuous effect. It may have changes in several layers.
#[derive(Clone, Debug)]
pub(super) struct Effect {
    /// The entry that it calls "this", and whose controller it calls "you".
    pub(super) source: usize,
    /// The entry whose choices and wording it uses: the source, or whatever granted the ability.
    pub(super) author: usize,
    pub(super) origin: Origin,
    pub(super) is_defining: bool,
    pub(super) timestamp: usize,
    pub(super) subject: Subject,
    pub(super) changes: Vec<Change>,
    pub(super) requirement: Option<Requirement>,
    /// The objects that it applies to, in order, once they are fixed (rules 611.2c and 613.6).
    pub(super) fixed: Option<Vec<usize>>,
}

/// What an effect needs in order to exist.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Origin {
    /// Its source must show the card of the entry `face`, and have its rules text.
    Printed {
        face: usize,
    },
    /// Its source must still have this grant.
    Granted(Grant),
    Spell,
    Counters,
}

/// Whom an effect may apply to.
#[derive(Clone, Copy)]
pub(super) enum Reach<'a> {
    One(usize),
    Each(&'a Filter),
    Nothing,
}

impl Reach<'_> {
    pub(super) fn one(self) -> Option<usize> {
        if let Self::One(object) = self { Some(object) } else { None }
    }
}

/// The abilities of `card` that a scene can see at work: a resolved spell's own, or the static ones.
pub(super) fn lasting_abilities(card: &Card, is_resolved: bool) -> impl Iterator<Item = &Ability> {
    abilities_at_work(card, is_resolved).filter(|ability| is_evaluable(ability))
}

/// Those abilities, and also the ones among them that a scene says too little to evaluate.
pub(super) fn abilities_at_work(card: &Card, is_resolved: bool) -> impl Iterator<Item = &Ability> {
    card.abilities.iter().filter(move |ability| match is_resolved {
        true => ability.is_spell(),
        false => ability.trigger.static_subject().is_some(),
    })
}

impl Effect {
    fn new(source: usize, origin: Origin, subject: Subject, changes: Vec<Change>) -> Self {
        let (author, timestamp) = (source, source);
        Self {
            source,
            author,
            origin,
            is_defining: false,
            timestamp,
            subject,
            changes,
            requirement: None,
            fixed: None,
        }
    }

    /// The effects of the card of the entry `face`, while the entry `source` shows it.
    pub(super) fn printed(source: usize, face: usize, entries: &[Entry]) -> Vec<Self> {
        let (entry, card) = (&entries[source], entries[face].card);
        let origin = if entry.is_resolved { Origin::Spell } else { Origin::Printed { face } };
        let is_at_work = |ability: &&Ability| match &ability.provisos.site {
            _ if entry.is_resolved => true,
            Some(Site::In(zone)) => works(ability, zone, entry),
            None => works(ability, &ability.usual_zone(), entry),
            Some(Site::Granted | Site::Raw(_)) => false,
        };
        let abilities = lasting_abilities(card, entry.is_resolved).filter(is_at_work);
        let said = abilities.flat_map(|ability| Self::of(ability, source, origin));
        let implied = card.keywords.iter().filter_map(|keyword| match keyword.as_str() {
            "Changeling" => Some(Change::EveryCreatureType {}),
            "Devoid" => Some(Change::SetColors { colors: Colors::NONE }),
            _ => None,
        });
        let defining = |change| Self {
            is_defining: true,
            ..Self::new(source, origin, Subject::This {}, vec![change])
        };
        said.chain(implied.filter(|_| !entry.is_resolved).map(defining)).collect()
    }

    /// The effects of an ability that this effect has given to `holder`.
    ///
    /// Their timestamp is the later of the holder's and this effect's (rule 613.7a).
    pub(super) fn granted(&self, holder: usize, grant: Grant, entries: &[Entry]) -> Vec<Self> {
        let ability = entries[grant.face].card.abilities.get(grant.ability).into_iter();
        let is_at_work = |ability: &&Ability| {
            ability.trigger.static_subject().is_some()
                && is_evaluable(ability)
                && works(ability, &Zone::Battlefield {}, &entries[holder])
        };
        let effects =
            ability.filter(is_at_work).flat_map(|it| Self::of(it, holder, Origin::Granted(grant)));
        let (author, timestamp) = (self.author, self.timestamp.max(holder));
        effects.map(|effect| Self { author, timestamp, is_defining: false, ..effect }).collect()
    }

    /// The counters on the entry `source`.
    pub(super) fn counters(source: usize, entries: &[Entry]) -> impl Iterator<Item = Self> {
        let effect = move |change: &Change| {
            Self::new(source, Origin::Counters, Subject::This {}, vec![change.clone()])
        };
        entries[source].counters.iter().map(effect)
    }

    fn of(ability: &Ability, source: usize, origin: Origin) -> impl Iterator<Item = Self> {
        let is_defining = matches!(ability.trigger.known(), Some(Event::Defining { .. }));
        clauses(ability).into_iter().map(move |(subject, changes)| Self {
            is_defining,
            requirement: Requirement::of(ability),
            ..Self::new(source, origin, subject.clone(), changes.into_iter().cloned().collect())
        })
    }

    pub(super) fn changes_in(&self, layer: Layer) -> impl Iterator<Item = &Change> {
        self.changes.iter().filter(move |change| Layer::of(change, self.is_defining) == Some(layer))
    }

    /// Whom `subject`, one of this effect's own, stands for.
    pub(super) fn reach<'a>(&self, subject: &'a Subject, entries: &[Entry]) -> Reach<'a> {
        let is_spell = self.origin == Origin::Spell;
        let one = match subject {
            Subject::Each { filter } => return Reach::Each(filter),
            Subject::Chosen { .. } => entries[self.author].choice.copy_of,
            Subject::This {} | Subject::It {} if !is_spell => Some(self.source),
            _ if needs_attachment(subject, is_spell) => entries[self.source].attached_to,
            _ => None,
        };
        one.map_or(Reach::Nothing, Reach::One)
    }

    /// Whether it is a spell's, and depends on how the board stood as the spell resolved.
    pub(super) fn looks_back(&self) -> bool {
        self.origin == Origin::Spell && looks_back(&self.subject, &self.changes)
    }
}

/// Whether a spell with this subject and these changes reads the board as it resolves.
pub(super) fn looks_back<'a>(
    subject: &Subject,
    changes: impl IntoIterator<Item = &'a Change>,
) -> bool {
    matches!(subject, Subject::Each { .. })
        || changes.into_iter().flat_map(amounts).any(is_variable)
}

/// Whether `subject` stands for what the scene gives as `attached_to`.
pub(super) fn needs_attachment(subject: &Subject, is_spell: bool) -> bool {
    use Subject::*;
    match subject {
        Enchanted { .. } | Equipped { .. } => true,
        Target { .. } | AnyTarget {} | One { .. } | That { .. } | It {} => is_spell,
        _ => false,
    }
}

/// Whether `amount` is read off the board.
pub(super) fn is_variable(amount: &Amount) -> bool {
    !matches!(amount, Amount::Number { .. } | Amount::X {} | Amount::MinusX {})
}

/// Whether an ability that works in `zone` does so on `entry`.
fn works(ability: &Ability, zone: &Zone, entry: &Entry) -> bool {
    let provisos = &ability.provisos;
    let is_held_back =
        if entry.status.is_tapped { provisos.while_untapped } else { provisos.while_tapped };
    entry.is_in(zone) && !is_held_back
}
