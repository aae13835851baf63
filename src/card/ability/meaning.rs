//! One form for the abilities that say the same in other words, to compare them by.

use std::mem::discriminant;

use super::{
    Abilities, Ability, Action, Amount, Change, Condition, CounterKind, Event, Filter, Instruction,
    Subject, Whose, Zone,
};
use crate::card::{Card, Subtype};

impl Abilities {
    /// A text for each thing that `card` does with these abilities, to compare with another card's.
    pub(crate) fn meanings(&self, card: &Card) -> Vec<String> {
        let parts = self.read.iter().flat_map(separate_changes);
        let reminders = card.land_type_reminders();
        let own = parts.filter(|it| !reminders.contains(it) && !self.is_said_elsewhere(it, card));
        let colors = card.type_line.subtypes.iter().filter_map(Subtype::mana_color);
        let meaning = |mut part: Ability| {
            part.visit(&mut |it| it.downcast_mut().into_iter().for_each(|it| widen(it, card)));
            self.meaning(&part)
        };
        own.chain(colors.map(Ability::tap_for)).map(meaning).collect()
    }

    /// A text for `ability` and those that it grants, in which no order counts that has no effect.
    pub(crate) fn meaning(&self, ability: &Ability) -> String {
        let (mut ability, mut granted) = (ability.in_basic_words(), String::new());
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
        ability.costs.iter_mut().chain(&mut ability.effects).for_each(send_to_owner);
        let mut modes: Vec<_> =
            ability.effects.split(|action| *action == Action::MODE).map(in_one_order).collect();
        sort(&mut modes[1..]);
        ability.effects = modes.join(&Action::MODE);
        sort(&mut ability.costs);
        format!("{ability} {granted}")
    }

    /// Whether the colours or a keyword of `card` say it already.
    fn is_said_elsewhere(&self, ability: &Ability, card: &Card) -> bool {
        let mut keywords = self.keywords.iter().chain(&card.keywords);
        match (ability.trigger.known(), &ability.effects[..]) {
            (Some(Event::Defining { .. }), [Action::Lasting(Change::SetColors { colors })]) => {
                *colors == card.colors
            }
            (Some(Event::Begins { .. }), [_, Action::Once(Instruction::Unless {}), price]) => {
                has(std::slice::from_ref(price), |kind| matches!(kind, CounterKind::Age {}))
                    && keywords.any(|keyword| keyword.as_str() == "Cumulative upkeep")
            }
            _ => false,
        }
    }
}

fn sort(items: &mut [impl std::fmt::Debug]) {
    items.sort_by_cached_key(|item| format!("{item:?}"));
}

/// Whether some `T` inside `actions` passes `test`.
fn has<T: 'static>(actions: &[Action], test: impl Fn(&T) -> bool) -> bool {
    actions.iter().any(|action| action.has(&test))
}

/// A static ability as one for each of its changes. Power and toughness are two.
fn separate_changes(ability: &Ability) -> Vec<Ability> {
    let count = ability.effects.iter().take_while(|it| it.may_last()).count();
    if ability.trigger.static_subject().is_none() || count == 0 {
        return vec![ability.clone()];
    }
    let (changes, tail) = ability.effects.split_at(count);
    let changes = changes.iter().flat_map(|change| match change {
        Action::Lasting(Change::SetSize { power, toughness }) => {
            let (same_power, same_toughness) = (Amount::Power {}, Amount::Toughness {});
            let halves = [(power, &same_toughness), (&same_power, toughness)].into_iter();
            let changed = halves.filter(|half| *half != (&same_power, &same_toughness));
            let half = |(power, toughness): (&Amount, &Amount)| Change::SetSize {
                power: power.clone(),
                toughness: toughness.clone(),
            };
            changed.map(half).map(Action::Lasting).collect()
        }
        other => vec![other.clone()],
    });
    changes.map(|it| Ability { effects: [&[it], tail].concat(), ..ability.clone() }).collect()
}

/// On an artifact, "this or another artifact" is any artifact.
fn widen(subject: &mut Subject, card: &Card) {
    let describes_card = |condition: &Condition| match condition {
        Condition::Type { card_type } => card.is(*card_type),
        Condition::Subtype { subtype } => card.type_line.subtypes.contains(subtype),
        other => matches!(other, Condition::YouControl {} | Condition::Permanent {}),
    };
    if let Subject::ThisOrAnother { filter } = subject
        && filter.admits(describes_card)
    {
        *subject = Subject::One { filter: filter.clone() };
    }
}

/// A card that would go to another player's zone goes to its owner's (rule 400.3).
fn send_to_owner(action: &mut Action) {
    use Instruction::{Move, PutOnBottom, PutOnTop};
    if let Action::Once(Move { whose, .. } | PutOnTop { whose, .. } | PutOnBottom { whose, .. }) =
        action
        && *whose == (Whose::Your {})
    {
        *whose = Whose::Owners {};
    }
}

/// The actions of one mode, with those sorted that happen together.
fn in_one_order(actions: &[Action]) -> Vec<Action> {
    use Instruction::{Damage, Destroy};
    use Subject::{It, ItsController, ItsOwner, That, Them};
    let mut actions = join_selections(with_x_spelt_out(actions));
    actions.chunk_by_mut(|one, next| one.may_last() && next.may_last()).for_each(sort);
    // A pronoun or a connective depends on what stands before it.
    let is_pronoun =
        |it: &Subject| matches!(it, It {} | Them {} | That { .. } | ItsController {} | ItsOwner {});
    let connects = actions.iter().filter_map(Action::instruction).any(Instruction::is_connective);
    if !connects && !has(&actions, is_pronoun) {
        let verb = |action: &Action| {
            let once = action.instruction();
            once.filter(|it| matches!(it, Damage { .. } | Destroy { .. })).map(discriminant)
        };
        let are_alike =
            |one: &Action, next: &Action| verb(one).is_some() && verb(one) == verb(next);
        actions.chunk_by_mut(are_alike).for_each(sort);
    }
    actions
}

/// Puts what X is in each place of X, where no action could change that between two of them.
fn with_x_spelt_out(actions: &[Action]) -> Vec<Action> {
    use Instruction::{Damage, Draw, GainLife, LoseLife, Where};
    let [others @ .., Action::Once(Where { amount: count @ Amount::Count { .. } })] = actions
    else {
        return actions.to_vec();
    };
    let counts_drawn_cards = has(actions, |it| matches!(it, Zone::Hand {} | Zone::Library {}));
    let keeps_count = |action: &Action| match action.instruction() {
        Some(Draw { .. }) => !counts_drawn_cards,
        once => matches!(once, Some(Damage { .. } | GainLife { .. } | LoseLife { .. })),
    };
    if !others.iter().all(keeps_count) {
        return actions.to_vec();
    }
    let mut others = others.to_vec();
    for action in &mut others {
        action.visit(&mut |part| {
            if let Some(x @ Amount::X {}) = part.downcast_mut() {
                *x = count.clone();
            }
        });
    }
    others
}

/// Two sentences that change the card itself for the same time, as one.
fn join_selections(mut actions: Vec<Action>) -> Vec<Action> {
    let mut open = None;
    actions.retain(|action| {
        let Some(once) = action.instruction() else { return true };
        let selects_this = matches!(once, Instruction::Select { subject: Subject::This {}, .. });
        open.replace(once.clone()).as_ref() != Some(once) || !selects_this
    });
    actions
}
