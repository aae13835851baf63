//! All that could be read of one card.

use super::change::Change;
use super::instruction::Detail;
use super::model::Ability;
use super::proviso::Site;
use super::subject::Filter;
use crate::card::{Card, CardType, Keyword};

/// What could be read of a card's rules text or of its trees, and what could not.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Abilities {
    /// The abilities that were read, in order. Those that others grant come last.
    pub read: Vec<Ability>,
    /// The keywords of the lines that are only keywords.
    pub keywords: Vec<Keyword>,
    /// The other lines of text, or the paths of the other trees.
    pub unread: Vec<String>,
}

impl Abilities {
    /// A text for each ability, or for each change of a static one, to compare with another card's.
    pub(crate) fn meanings(&self) -> Vec<String> {
        let parts = self.read.iter().flat_map(|ability| {
            let count = ability.effects.iter().take_while(|it| it.may_last()).count();
            let (changes, tail) = ability.effects.split_at(count);
            let alone = |change| Ability { effects: [change, tail].concat(), ..ability.clone() };
            match ability.trigger.static_subject().filter(|_| count > 1) {
                Some(_) => changes.chunks(1).map(alone).collect(),
                None => vec![ability.clone()],
            }
        });
        parts.map(|part| self.meaning(&part)).collect()
    }

    /// A text for `ability` and those that it grants, in which the order of costs, of changes and
    /// of the words of a filter does not count.
    pub(crate) fn meaning(&self, ability: &Ability) -> String {
        let (mut ability, mut granted) = (ability.clone(), String::new());
        ability.renumber_grants(&mut |number| {
            let quoted = self.read.get(number.wrapping_sub(1));
            granted.extend(quoted.map(|quoted| Self::default().meaning(quoted)));
            0
        });
        ability.visit(&mut |part| {
            if let Some(filter) = part.downcast_mut::<Filter>() {
                *filter = filter.sorted();
            }
        });
        let changes = ability.effects.chunk_by_mut(|one, next| one.may_last() && next.may_last());
        for actions in changes.chain([&mut ability.costs[..]]) {
            actions.sort_by_cached_key(|action| format!("{action:?}"));
        }
        format!("{ability} {granted}")
    }

    /// Takes out the abilities of `card` that are not kept, and returns them. An ability goes with
    /// those that it grants, and an instant or a sorcery goes whole.
    pub(crate) fn keep(&mut self, card: &Card, is_kept: impl Fn(&Ability) -> bool) -> Vec<Ability> {
        let fits: Vec<_> = self.read.iter().map(is_kept).collect();
        if !fits.contains(&false) {
            return Vec::new();
        }
        let mut kept = vec![false; fits.len()];
        let is_spell = card.is(CardType::Instant) || card.is(CardType::Sorcery);
        for (index, ability) in self.read.iter_mut().enumerate() {
            let mut group = vec![index];
            ability.renumber_grants(&mut |number| {
                group.push(number.wrapping_sub(1));
                number
            });
            let is_granted = ability.provisos.site == Some(Site::Granted);
            if !is_spell && !is_granted && group.iter().all(|&it| fits.get(it) == Some(&true)) {
                group.into_iter().for_each(|it| kept[it] = true);
            }
        }
        let mut marks = kept.iter();
        let left_out = self.read.extract_if(.., |_| marks.next() == Some(&false)).collect();
        let mut renumbered = |number| kept.iter().take(number).filter(|is| **is).count();
        self.read.iter_mut().for_each(|ability| ability.renumber_grants(&mut renumbered));
        left_out
    }
}

impl Ability {
    /// Replaces the number of each ability that it grants.
    pub(crate) fn renumber_grants(&mut self, renumbered: &mut dyn FnMut(usize) -> usize) {
        let mut renumber = |number: &mut i16| {
            *number = renumbered(number.unsigned_abs().into()).try_into().unwrap_or(i16::MAX);
        };
        self.visit(&mut |part| {
            if let Some(Change::GainAbility { number }) = part.downcast_mut() {
                renumber(number);
            } else if let Some(Detail::Ability { number }) = part.downcast_mut() {
                renumber(number);
            }
        });
    }
}

impl Card {
    /// Takes `abilities` as its own, and those of their keywords that it lacks.
    pub fn adopt(&mut self, abilities: Abilities) {
        self.abilities = abilities.read;
        for keyword in abilities.keywords {
            if !self.keywords.contains(&keyword) {
                self.keywords.push(keyword);
            }
        }
    }
}
