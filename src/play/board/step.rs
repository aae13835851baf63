//! The account of an evaluation: which effect applied to what, and why in that order.

use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

use super::Layer;
use super::dependency::Cause;
use super::effect::{Effect, Origin};
use super::engine::{Engine, Logged};
use super::order::Turn;
use crate::card::Sentence;
use crate::card::phrase::AbilityPart;

/// The turn of one effect in one layer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The layer.
    pub layer: Layer,
    /// The id of the entry that the effect comes from.
    pub source: Arc<str>,
    /// The name of the card that has the effect.
    pub name: String,
    /// The position in the scene, from 1, that gives the effect its timestamp.
    pub timestamp: usize,
    /// What the effect does in this layer, in words.
    pub action: String,
    /// The ids of what it applied to, or `None` if its ability was gone before it could.
    pub applied_to: Option<Vec<Arc<str>>>,
    /// Whatever decided its turn, other than its timestamp.
    pub notes: Vec<Note>,
}

/// Something about an effect's turn that its timestamp does not explain.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Note {
    /// It comes from a characteristic-defining ability, so it goes first (rule 613.3).
    Defining,
    /// It comes from an ability that the effect of this card granted (rule 613.7a).
    GrantedBy(String),
    /// It depends on the effect of this card, and waited for it (rule 613.8b).
    WaitsFor(String, Cause),
    /// It depends on the effect of this card, but in a loop, where it is the oldest (rule 613.8b).
    LoopsWith(String, Cause),
    /// Its ability is gone, but it began to apply in an earlier layer (rule 613.6).
    Continues,
}

impl Step {
    pub(super) fn all(engine: &Engine) -> Vec<Self> {
        let mut copies = HashMap::new();
        engine
            .entries
            .iter()
            .for_each(|entry| *copies.entry(entry.card.name.as_str()).or_default() += 1);
        let narrator = Narrator { engine, copies };
        engine.log.iter().map(|logged| narrator.step(logged)).collect()
    }
}

struct Narrator<'a> {
    engine: &'a Engine<'a>,
    /// How many entries have the card of each name.
    copies: HashMap<&'a str, usize>,
}

impl Narrator<'_> {
    fn step(&self, logged: &Logged) -> Step {
        match *logged {
            Logged::FaceDown { entry } => Step {
                layer: Layer::FaceDown,
                source: self.id(entry),
                name: self.engine.entries[entry].card.name.clone(),
                timestamp: entry + 1,
                action: "this is a 2/2 creature with no name, cost, colour, subtype or ability"
                    .to_owned(),
                applied_to: Some(vec![self.id(entry)]),
                notes: Vec::new(),
            },
            Logged::Gone { layer, ref turn } => Step { applied_to: None, ..self.turn(layer, turn) },
            Logged::Applied { layer, ref turn, outlives_ability } => {
                let mut step = self.turn(layer, turn);
                step.notes.extend(outlives_ability.then_some(Note::Continues));
                step
            }
        }
    }

    fn turn(&self, layer: Layer, turn: &Turn) -> Step {
        let effect = &self.engine.effects[turn.id];
        let granter = match effect.origin {
            Origin::Granted(grant) => Some(Note::GrantedBy(self.label(grant.first_effect))),
            _ => None,
        };
        let waits =
            turn.waited_for.iter().map(|(&other, &cause)| Note::WaitsFor(self.label(other), cause));
        let loops = turn
            .loops_with
            .iter()
            .map(|(&other, &cause)| Note::LoopsWith(self.label(other), cause));
        let is_first = effect.is_defining && layer < Layer::DefineSize;
        Step {
            layer,
            source: self.id(effect.source),
            name: self.name(effect).to_owned(),
            timestamp: effect.timestamp + 1,
            action: self.action(effect, layer),
            applied_to: Some(effect.fixed.iter().flatten().map(|&index| self.id(index)).collect()),
            notes: is_first
                .then_some(Note::Defining)
                .into_iter()
                .chain(granter)
                .chain(waits)
                .chain(loops)
                .collect(),
        }
    }

    fn action(&self, effect: &Effect, layer: Layer) -> String {
        let mut words = String::new();
        effect.subject.print(&mut Sentence::new(&mut words));
        for (index, change) in effect.changes_in(layer).enumerate() {
            words.push_str(if index == 0 { " " } else { " and " });
            change.print(&mut Sentence::new(&mut words));
        }
        match effect.origin {
            Origin::Counters => words + " from counters",
            _ if layer <= Layer::Text => words,
            _ => self.engine.objects[effect.author].wording.sentence(&words),
        }
    }

    fn id(&self, entry: usize) -> Arc<str> {
        Arc::clone(&self.engine.entries[entry].id)
    }

    fn name(&self, effect: &Effect) -> &str {
        let face = match effect.origin {
            Origin::Printed { face } => face,
            _ => effect.source,
        };
        &self.engine.entries[face].card.name
    }

    /// The card of the effect `id`, with its entry's id where the name alone would not tell.
    fn label(&self, id: usize) -> String {
        let effect = &self.engine.effects[id];
        let (name, entry) = (self.name(effect), &self.engine.entries[effect.source]);
        match self.copies.get(name) {
            Some(1) if entry.card.name == name => name.to_owned(),
            _ => format!("{name} ({})", entry.id),
        }
    }
}

/// `waits for Blood Moon, which removes its ability`
impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Defining => f.write_str("goes first, because it defines a characteristic"),
            Self::GrantedBy(other) => write!(f, "was granted by {other}"),
            Self::WaitsFor(other, cause) => write!(f, "waits for {other}, which {cause}"),
            Self::LoopsWith(other, cause) => {
                write!(
                    f,
                    "is in a dependency loop with {other}, which {cause}, so timestamps decide"
                )
            }
            Self::Continues => {
                f.write_str("has lost its ability, but goes on because it has begun")
            }
        }
    }
}

/// `removes its ability`
impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Existence => "removes its ability",
            Self::Text => "changes its text",
            Self::Objects => "changes what it applies to",
            Self::Result => "changes what it does",
        })
    }
}
