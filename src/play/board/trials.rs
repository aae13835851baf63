//! What each effect would do to the board if it went next, kept until the board changes.

use std::collections::HashMap;

use super::dependency::{Cause, Moment, Watched, is_sampled};
use super::view::{Trial, View};

/// The trials of whole effects.
#[derive(Default)]
pub(super) struct Trials {
    /// Copies of a card mostly make the same trial, which is then judged once for them all.
    distinct: Vec<Judged>,
    /// For each effect that was tried, the position of its trial.
    by_effect: HashMap<usize, usize>,
    /// For each object, the first that no condition tells from it. Empty until it is needed.
    likenesses: Vec<usize>,
}

struct Judged {
    trial: Trial,
    /// The effect that it was last held against, and what it would change about that one.
    last: Option<(usize, Option<Cause>)>,
}

impl Trials {
    /// How many of a kind stand for all. The second is there because a filter can say "other".
    const SAMPLE: usize = 2;

    /// What the effect `tried` would change about the effect `id`.
    pub(super) fn difference(&mut self, id: usize, tried: usize, now: Moment) -> Option<Cause> {
        let at = self.by_effect.get(&tried).copied().unwrap_or_else(|| self.add(tried, now));
        let Judged { trial, last } = &mut self.distinct[at];
        match *last {
            Some((judged, cause)) if judged == id => cause,
            _ => last.insert((id, now.difference(id, trial))).1,
        }
    }

    fn add(&mut self, id: usize, now: Moment) -> usize {
        let trial = now.attempt(id, &self.sample(id, now));
        let at = self.distinct.iter().position(|known| known.trial == trial).unwrap_or_else(|| {
            self.distinct.push(Judged { trial, last: None });
            self.distinct.len() - 1
        });
        self.by_effect.insert(id, at);
        at
    }

    /// The objects that the effect `id` is tried on.
    fn sample(&mut self, id: usize, now: Moment) -> Vec<usize> {
        let mut among = now.view.affected(&now.effects[id]);
        if is_sampled(now.layer) && among.len() > Self::SAMPLE {
            if self.likenesses.is_empty() {
                self.likenesses = likenesses(now.view);
            }
            let mut seen = vec![0; self.likenesses.len()];
            among.retain(|&index| {
                seen[self.likenesses[index]] += 1;
                seen[self.likenesses[index]] <= Self::SAMPLE
            });
        }
        among
    }
}

fn likenesses(view: View) -> Vec<usize> {
    let mut firsts = HashMap::new();
    let objects = view.objects.iter().zip(view.entries).enumerate();
    let first_like = objects.map(|(index, (object, entry))| {
        let traits = (&object.types, object.colors, &object.keywords, object.controller);
        *firsts.entry((traits, &entry.zone, entry.status)).or_insert(index)
    });
    first_like.collect()
}

impl Moment<'_> {
    /// Why the effect `id` depends on the effect `other`, if it does.
    pub(super) fn cause(
        self,
        id: usize,
        watched: &Watched,
        other: usize,
        trials: &mut Trials,
    ) -> Option<Cause> {
        let (view, tried) = (self.view, &self.effects[other]);
        if id == other || !view.exists(tried) {
            return None;
        }
        let named: Vec<_> =
            watched.named.iter().copied().filter(|&it| view.applies(tried, it)).collect();
        let on_named =
            (!named.is_empty()).then(|| self.difference(id, &self.attempt(other, &named)));
        on_named
            .flatten()
            .or_else(|| watched.is_wide.then(|| trials.difference(id, other, self))?)
    }
}
