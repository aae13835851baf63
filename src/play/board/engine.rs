//! Applying the layers in order (rule 613.1).

use std::collections::HashSet;

use super::Layer;
use super::dependency::Moment;
use super::effect::{Effect, is_variable};
use super::entry::Entry;
use super::evaluable::amounts;
use super::object::{Grant, Object, Operation};
use super::order::{Queue, Turn};
use super::view::View;
use crate::card::{Amount, Change, Signed};

/// A board being worked out, with a log of how.
pub(super) struct Engine<'a> {
    pub(super) entries: &'a [Entry<'a>],
    pub(super) objects: Vec<Object>,
    /// Effects are only ever added, so an effect's position here is its number.
    pub(super) effects: Vec<Effect>,
    pub(super) log: Vec<Logged>,
    granted: HashSet<(usize, Grant)>,
    gone: HashSet<usize>,
}

/// One thing that happened in a layer.
pub(super) enum Logged {
    FaceDown {
        entry: usize,
    },
    /// An effect's ability was gone before the effect began.
    Gone {
        layer: Layer,
        turn: Turn,
    },
    Applied {
        layer: Layer,
        turn: Turn,
        outlives_ability: bool,
    },
}

impl<'a> Engine<'a> {
    pub(super) fn run(entries: &'a [Entry<'a>]) -> Self {
        let mut spells = Vec::new();
        for (source, _) in entries.iter().enumerate().filter(|(_, entry)| entry.is_resolved) {
            let effects = Effect::printed(source, source, entries);
            if effects.iter().any(Effect::looks_back) {
                let then = Self::run_first(source + 1, entries, spells.clone());
                spells.extend(effects.into_iter().flat_map(|effect| then.settle(effect)));
            } else {
                spells.extend(effects);
            }
        }
        Self::run_first(entries.len(), entries, spells)
    }

    /// The board when only the first `count` entries had arrived.
    fn run_first(count: usize, entries: &'a [Entry<'a>], spells: Vec<Effect>) -> Self {
        let arrived = || entries.iter().enumerate().take(count);
        let printed = |(index, entry): (usize, &Entry)| {
            Object::showing(Some(index), entry.controller, entries)
        };
        let mut engine = Self {
            entries,
            objects: arrived().map(printed).collect(),
            effects: spells,
            log: Vec::new(),
            granted: HashSet::new(),
            gone: HashSet::new(),
        };
        for (index, entry) in arrived().filter(|(_, entry)| !entry.is_resolved) {
            if !entry.is_face_down {
                engine.effects.extend(Effect::printed(index, index, entries));
            }
            engine.effects.extend(Effect::counters(index, entries));
        }
        for layer in Layer::all() {
            if layer == Layer::FaceDown {
                engine.finish_copiable_values();
            }
            // Characteristic-defining abilities go first, and apart from the rest (rule 613.3).
            engine.apply_all(layer, true);
            engine.apply_all(layer, false);
        }
        engine
    }

    /// Turns the face-down objects over, and gives each copy the effects of what it copies.
    fn finish_copiable_values(&mut self) {
        for (index, (object, entry)) in self.objects.iter_mut().zip(self.entries).enumerate() {
            if entry.is_face_down {
                *object = Object::showing(None, object.controller, self.entries);
                self.log.push(Logged::FaceDown { entry: index });
            }
            if let Some(face) = object.face.filter(|&face| face != index) {
                self.effects.extend(Effect::printed(index, face, self.entries));
            }
        }
    }

    fn apply_all(&mut self, layer: Layer, is_defining: bool) {
        let (mut queue, mut offered) = (Queue::default(), 0);
        loop {
            let now = Moment { layer, view: self.view(), effects: &self.effects };
            // An ability that is granted in this layer may have its own part to play in it.
            for (id, effect) in self.effects.iter().enumerate().skip(offered) {
                let has_part =
                    effect.is_defining == is_defining && effect.changes_in(layer).next().is_some();
                if has_part && !self.gone.contains(&id) {
                    queue.push(id, now);
                }
            }
            offered = self.effects.len();
            let Some(turn) = queue.pop(now) else { return };
            if self.apply(layer, turn) {
                queue.board_changed();
            }
        }
    }

    /// Returns whether any object changed.
    fn apply(&mut self, layer: Layer, turn: Turn) -> bool {
        let (view, id) = (self.view(), turn.id);
        let effect = &self.effects[id];
        if !view.exists(effect) {
            self.gone.insert(id);
            self.log.push(Logged::Gone { layer, turn });
            return false;
        }
        let outlives_ability = !view.has_ability(effect);
        let (affected, operations) = (view.affected(effect), view.operations(id, effect, layer));
        let changed = view.attempt(&operations, &affected);
        let any_changed = !changed.is_empty();
        changed.into_iter().for_each(|(index, object)| self.objects[index] = object);
        for operation in &operations {
            let &Operation::Grant(grant) = operation else { continue };
            for &holder in affected.iter().filter(|&&holder| self.granted.insert((holder, grant))) {
                let granted = self.effects[id].granted(holder, grant, self.entries);
                self.effects.extend(granted);
            }
        }
        self.effects[id].fixed = Some(affected);
        self.log.push(Logged::Applied { layer, turn, outlives_ability });
        any_changed
    }

    /// Fixes the objects and the numbers of a spell that resolves on this board (rules 611.2c, 611.2d).
    fn settle(&self, effect: Effect) -> Vec<Effect> {
        if !effect.looks_back() {
            return vec![effect];
        }
        let view = self.view();
        let affected = view.affected(&effect);
        if !effect.changes.iter().flat_map(amounts).any(is_variable) {
            return vec![Effect { fixed: Some(affected), ..effect }];
        }
        let for_one = |index: usize| {
            let settled = |amount: &Amount| {
                let number = self.objects[index].value(view.value(&effect, amount));
                Amount::Number { number: number.clamp(i16::MIN.into(), i16::MAX.into()) as i16 }
            };
            let changes = effect.changes.iter().map(|change| match change {
                Change::SetSize { power, toughness } => {
                    Change::SetSize { power: settled(power), toughness: settled(toughness) }
                }
                Change::Boost { power, toughness } => Change::Boost {
                    power: Signed(settled(&power.0)),
                    toughness: Signed(settled(&toughness.0)),
                },
                other => other.clone(),
            });
            Effect { changes: changes.collect(), fixed: Some(vec![index]), ..effect.clone() }
        };
        affected.into_iter().map(for_one).collect()
    }

    fn view(&self) -> View<'_> {
        View { entries: self.entries, objects: &self.objects, trial: &[] }
    }
}
