//! What the pronouns and the X of a printed line stand for, and the lines where that is in doubt.

use std::any::Any;

use super::host::Host;
use crate::card::ability::phrase::AbilityPart;
use crate::card::ability::{
    Ability, Action, Amount, Change, Condition, Event, Fact, Filter, Instruction, Subject, Trigger,
    Whose,
};
use crate::card::{CardType, Mana};

/// `ability` as [`resolve`] would leave it.
pub(in crate::card::ability) fn resolved(ability: &Ability, host: &Host) -> Option<Ability> {
    let mut ability = ability.clone();
    resolve(&mut ability, host).ok().map(|()| ability)
}

/// Says "this" for an "it" that is the card, and "it" for the one other object that was named.
pub(super) fn resolve(ability: &mut Ability, host: &Host) -> Result<(), &'static str> {
    let mut names = Names {
        lacks_size: host.lacks_size,
        lacks_type_choice: host.lacks_type_choice,
        ..Names::default()
    };
    if let Trigger::Known(event) = &mut ability.trigger {
        names.is_in_trigger = true;
        event.visit(&mut |part| names.see(part));
        names.now.is_in_doubt = names.now.has_this && names.now.others > 0;
        names.is_in_trigger = false;
        // These speak of a player without a subject for them.
        names.now.has_player |= match event {
            Event::Begins { whose, .. } => !matches!(whose, Whose::Your {} | Whose::The {}),
            event => matches!(event, Event::Cast { .. }),
        };
    }
    ability.costs.iter_mut().for_each(|cost| names.action(cost, true));
    let is_x_paid = std::mem::take(&mut names.has_x);
    names.is_headless = ability.is_spell();
    let after_head = names.now.clone();
    for action in &mut ability.effects {
        if *action == Action::MODE {
            names.now = after_head.clone();
        }
        names.action(action, false);
    }
    let is_cast_with_x = !host.lacks_x
        && matches!(
            ability.trigger.known(),
            Some(
                Event::Spell {}
                    | Event::Enters { what: Subject::This {} }
                    | Event::Casts { what: Subject::This {}, .. }
            )
        );
    let defines_x = |action: &Action| matches!(action, Action::Once(Instruction::Where { .. }));
    if names.has_x && !(is_x_paid || is_cast_with_x || ability.effects.iter().any(defines_x)) {
        return Err("nothing says what X is");
    }
    names.doubt.map_or(Ok(()), Err)
}

/// The objects that have been named.
#[derive(Clone, Default)]
struct Named {
    has_this: bool,
    others: usize,
    /// How many of the others were only paid as a cost.
    paid: usize,
    /// Whether the card was named after every one of the others.
    is_this_last: bool,
    /// The last of the others, if it is what an Aura or Equipment is on.
    attached: Option<Subject>,
    /// Whether the last of the others is a card that a search found.
    is_found: bool,
    /// Whether "them" could stand for some of the others.
    has_several: bool,
    /// Whether a single player other than you was named.
    has_player: bool,
    /// Whether the last of the others was named only by way of its controller.
    is_implied: bool,
    /// Whether an action has had a player choose an object.
    has_choice: bool,
    /// Whether an "it" could now be either the card or another object.
    is_in_doubt: bool,
}

#[derive(Default)]
struct Names {
    now: Named,
    /// As the current action began.
    earlier: Named,
    /// How many other objects were named before the current filter.
    others_before_filter: usize,
    is_in_trigger: bool,
    is_in_cost: bool,
    is_headless: bool,
    /// Whether the last action was "instead if".
    follows_instead: bool,
    /// In "it is attacking", the filter has none.
    needs_no_noun: bool,
    /// Whether the last filter was one of lands.
    is_about_land: bool,
    has_x: bool,
    lacks_size: bool,
    lacks_type_choice: bool,
    doubt: Option<&'static str>,
}

impl Names {
    fn action(&mut self, action: &mut Action, is_cost: bool) {
        use Instruction::*;
        // "It deals 4 damage instead" is damage to what the action before it damaged.
        if self.follows_instead && matches!(action, Action::Once(Damage { to: Subject::It {}, .. }))
        {
            self.now.is_in_doubt = false;
        }
        self.follows_instead = matches!(action, Action::Once(Instead { .. }));
        (self.earlier, self.needs_no_noun) = (self.now.clone(), false);
        (self.others_before_filter, self.is_in_cost) = (self.now.others, is_cost);
        self.has_x |= action.has_fixed_x();
        // "Whenever this blocks a creature, it deals 2 damage to that creature."
        if let Action::Once(DamageBy {
            source: source @ Subject::It {},
            to: Subject::That { filter },
            ..
        }) = action
            && (self.now.has_this, self.now.others) == (true, 1)
            && !filter.is_of_players()
        {
            *source = Subject::This {};
        }
        let is_between_two = self.now.has_this && self.now.others > self.now.paid;
        if is_between_two
            && matches!(
                action,
                Action::Once(
                    DamageBy { source: Subject::It {}, .. }
                        | DamageDivided { source: Subject::It {}, .. }
                )
            )
        {
            self.doubt = Some("it is not clear what deals the damage");
        }
        if let Action::Once(Damage { amount, to }) = action {
            self.settle_power(amount, to);
        }
        action.visit(&mut |part| self.see(part));
        let Action::Once(instruction) = action else { return };
        // What is drawn or discarded after some objects were named may be "them" as well.
        match instruction {
            Draw { .. } | Discard { .. } | DiscardAtRandom { .. } if !is_cost => {
                self.now.has_several = false;
            }
            Mill { .. } => self.now.has_several = true,
            _ if instruction.makes_tokens() => self.now.has_several = true,
            Choose { .. } => self.now.has_choice = true,
            _ => {}
        }
        match instruction {
            DamageBy { source: Subject::This {}, amount, to } => {
                *instruction = Damage { amount: amount.clone(), to: to.clone() };
            }
            Damage { .. } => self.now.has_this = true,
            Search { what: Subject::One { .. } }
            | PlayerSearches { what: Subject::One { .. }, .. }
            | RevealUntil { what: Subject::One { .. }, .. } => self.now.is_found = true,
            DiscardThis {} => self.see_subject(&mut Subject::This {}),
            _ if instruction.makes_tokens() => self.name_other(true),
            Draw { .. } | Discard { .. } | DiscardAtRandom { .. } | Mill { .. }
                if !self.now.has_this && self.now.others == 0 =>
            {
                self.name_other(false);
            }
            GainLife { life: amount, .. } | LoseLife { life: amount, .. } => match amount {
                Amount::PowerOf { of: Subject::It {} } => *amount = Amount::Power {},
                Amount::ToughnessOf { of: Subject::It {} } => *amount = Amount::Toughness {},
                Amount::ManaValueOf { of: Subject::It {} } => *amount = Amount::ManaValue {},
                _ => {}
            },
            _ => {}
        }
    }

    /// "This deals damage equal to its power" is first read as the card's own power. A card that
    /// has none means that of the object which it named last, or else of the one that it damages.
    fn settle_power(&mut self, amount: &mut Amount, to: &Subject) {
        if !self.lacks_size || *amount != (Amount::PowerOf { of: Subject::This {} }) {
            return;
        }
        match (self.now.others, to) {
            (0, _) if !self.is_headless => {}
            (0, Subject::Target { .. } | Subject::Each { .. }) if !to.is_player() => {
                *amount = Amount::Power {};
            }
            (1, _) => *amount = Amount::PowerOf { of: Subject::It {} },
            _ => self.doubt = Some("it is not clear whose power is meant"),
        }
    }

    /// The model knows only a chosen creature type.
    fn see_chosen_type(&mut self, is_of_other_kind: bool) {
        if self.lacks_type_choice || is_of_other_kind {
            self.doubt = Some("`the chosen type` is read only where a creature type is chosen");
        }
    }

    fn see(&mut self, part: &mut dyn Any) {
        if let Some(fact) = part.downcast_ref::<Fact>() {
            self.needs_no_noun =
                matches!(fact, Fact::Is { .. } | Fact::Was { .. } | Fact::IsNot { .. });
        } else if let Some(Change::AddChosenType {} | Change::SetChosenType {}) =
            part.downcast_ref()
        {
            self.see_chosen_type(self.is_about_land);
        } else if let Some(subject) = part.downcast_mut::<Subject>() {
            self.see_subject(subject);
        } else if let Some(amount) = part.downcast_ref::<Amount>() {
            self.has_x |= matches!(amount, Amount::X {} | Amount::MinusX {});
            self.others_before_filter = self.now.others;
        } else if let Some(condition) = part.downcast_mut::<Condition>() {
            self.see_condition(condition);
        } else if let Some(mana) = part.downcast_ref::<Mana>() {
            self.has_x |= mana.x > 0;
        } else if let Some(filter) = part.downcast_mut::<Filter>() {
            *filter = with_casting_zone(filter);
            let has_type = |card_type| filter.conditions().contains(&Condition::Type { card_type });
            self.is_about_land = has_type(CardType::Land) && !has_type(CardType::Creature);
            if filter.conditions().contains(&Condition::ChosenType {}) {
                self.see_chosen_type(self.is_about_land || has_type(CardType::Planeswalker));
            }
            // In the model, "other" always means other than this.
            let is_other = filter.conditions().contains(&Condition::Other {});
            if is_other && (self.others_before_filter > 0 || filter.is_of_players()) {
                self.doubt = Some("it is not clear what `other` leaves out");
            }
            let has_noun = filter.conditions().iter().any(Condition::is_noun);
            if !is_plain(filter) || !(has_noun || self.needs_no_noun) {
                self.doubt = Some("it is not clear which words of a description belong together");
            }
        }
    }

    fn see_subject(&mut self, subject: &mut Subject) {
        use Subject::*;
        self.others_before_filter = self.now.others;
        let is_sure = self.now.others > self.earlier.others || !self.earlier.is_in_doubt;
        match subject {
            This {} => {
                self.now.has_this = true;
                self.now.is_in_doubt = self.now.others > 0;
                self.now.is_this_last = !self.is_in_cost;
            }
            It {} if self.can_only_mean_this() => *subject = This {},
            Them {} if self.now.has_several => {}
            Them {} if self.now.has_player => {
                let player = Filter::new(vec![Condition::Player {}]);
                *subject = player.map_or(Them {}, |filter| That { filter });
            }
            Them {} => self.doubt = Some("it is not clear what `them` stands for"),
            Chosen { .. } if self.now.has_choice => {
                self.doubt = Some("`the chosen` is read only for what is chosen as a card enters");
            }
            EnchantedController { filter } => {
                let enchanted = Enchanted { filter: filter.clone() };
                if self.now.attached.as_ref() != Some(&enchanted) {
                    self.name_other(true);
                    (self.now.attached, self.now.is_implied) = (Some(enchanted), true);
                }
                self.now.has_player = true;
            }
            It {} | That { .. } | ItsController {} | ItsOwner {} if self.now.others == 0 => {
                let is_player = matches!(subject, That { filter } if filter.is_of_players());
                if !is_player {
                    self.doubt = Some("nothing was named that a pronoun could stand for");
                }
            }
            ItsController {} | ItsOwner {} if self.now.others > 1 + self.now.paid => {
                self.doubt = Some("it is not clear whose controller or owner is meant");
            }
            It {} if !is_sure => self.doubt = Some("it is not clear what `it` stands for"),
            It {} if self.is_headless || self.now.is_implied => {
                *subject = self.now.attached.clone().unwrap_or(It {})
            }
            _ if subject.is_player() => {
                let is_several =
                    matches!(subject, Targets { .. } | UpToTargets { .. } | AnyTargets { .. });
                self.now.has_several |= is_several;
                self.now.has_player |= !is_several && *subject != You {};
            }
            That { filter }
                if self.now.others == 1 && is_sure && filter.conditions().len() == 1 =>
            {
                *subject = It {};
            }
            That { filter } if self.now.is_found && filter.conditions() == [Condition::Card {}] => {
                *subject = It {};
            }
            It {} | That { .. } | TheRest {} => {}
            Enchanted { filter } | Equipped { filter } => {
                if filter.conditions().len() > 1 {
                    self.doubt = Some("`enchanted` and `equipped` are read before one word only");
                }
                if self.now.attached.as_ref() != Some(subject) {
                    self.name_other(true);
                    self.now.attached = Some(subject.clone());
                }
            }
            One { filter } => {
                let is_found_card =
                    filter.conditions().contains(&Condition::Card {}) && !self.is_in_cost;
                self.name_other(self.is_in_trigger || is_found_card);
            }
            _ => {
                self.now.has_several |= !matches!(
                    subject,
                    AnyTarget {}
                        | Target { .. }
                        | AnotherTarget { .. }
                        | ThisOrAnother { .. }
                        | Random { .. }
                );
                self.name_other(true);
            }
        }
    }

    fn can_only_mean_this(&self) -> bool {
        let Named { has_this, others, paid, is_this_last, .. } = self.now;
        has_this && (others == 0 || (others == paid && is_this_last))
    }

    /// The "it" of "attached to it" and "blocking it".
    fn see_condition(&mut self, condition: &mut Condition) {
        let of_this = match condition {
            Condition::AttachedToIt {} => Condition::AttachedToThis {},
            Condition::BlockingIt {} => Condition::BlockingThis {},
            _ => return,
        };
        match (self.now.has_this, self.others_before_filter) {
            (true, 0) => *condition = of_this,
            (false, 1) => {}
            _ => self.doubt = Some("it is not clear what `it` stands for"),
        }
    }

    /// An object that is only paid or counted does not take "it" away from the card.
    fn name_other(&mut self, takes_pronoun: bool) {
        self.now.is_in_doubt = !takes_pronoun && (self.now.has_this || self.now.others > 0);
        self.now.others += 1;
        self.now.paid += usize::from(self.is_in_cost && !takes_pronoun);
        self.now.is_this_last = false;
        (self.now.attached, self.now.is_found, self.now.is_implied) = (None, false, false);
    }
}

/// A spell is on the stack, so "a spell from your graveyard" is one that is cast from there.
fn with_casting_zone(filter: &Filter) -> Filter {
    let is_spell = filter.conditions().contains(&Condition::Spell {});
    let recast = |condition: &Condition| match condition.clone() {
        Condition::In { whose, zone } if is_spell => Condition::CastFrom { whose, zone },
        other => other,
    };
    Filter::new(filter.conditions().iter().map(recast).collect()).unwrap_or_else(|| filter.clone())
}

/// Whether `filter` means what it would in print. In the model, "or" joins only its two neighbours,
/// so "artifact creature or land" and "enchantment or creature with flying" would be misread.
fn is_plain(filter: &Filter) -> bool {
    use Condition::*;
    let conditions = filter.conditions();
    let choices: Vec<_> =
        conditions.chunk_by(|left, right| left.is_or() || right.is_or()).collect();
    let words =
        |choice: &[Condition]| choice.iter().step_by(2).map(place_in_filter).collect::<Vec<_>>();
    let places: Vec<_> = choices.iter().map(|choice| words(choice)).collect();
    let is_ordered = places.iter().flatten().is_sorted();
    let is_clear = |choice: &&[Condition]| {
        let all = |is: fn(&Condition) -> bool| choice.iter().step_by(2).all(is);
        let elsewhere = |is: fn(&Condition) -> bool| {
            conditions.iter().filter(|it| is(it)).count()
                > choice.iter().filter(|it| is(it)).count()
        };
        match choice {
            [_] => true,
            _ if all(|it| place_in_filter(it) == 0) => true,
            _ if !all(Condition::is_noun) => false,
            _ if all(|it| matches!(it, Subtype { .. })) => {
                !elsewhere(|it| matches!(it, Subtype { .. }))
                    && (all(
                        |it| matches!(it, Subtype { subtype } if subtype.mana_color().is_some()),
                    ) || !elsewhere(|it| matches!(it, Supertype { .. })))
            }
            _ if !all(Condition::is_type) && elsewhere(Condition::is_noun) => false,
            _ => !elsewhere(|it| {
                it.is_type()
                    || matches!(it, Supertype { supertype } if *supertype != crate::card::Supertype::Legendary)
                    || matches!(
                        it,
                        With { .. } | Without { .. } | PowerAtMost { .. } | PowerAtLeast { .. }
                    )
                    || matches!(it, ToughnessAtMost { .. } | ToughnessAtLeast { .. } | Token {})
                    || matches!(it, Attacking {} | Blocking {})
            }),
        }
    };
    is_ordered && choices.iter().all(is_clear)
}

/// 0 for a word before the noun, 1 for a noun, and 2 for what follows it.
fn place_in_filter(condition: &Condition) -> u8 {
    use Condition::*;
    match condition {
        _ if condition.is_noun() => 1,
        _ if condition.is_negation() => 0,
        Supertype { .. } | Color { .. } | Colorless {} | Multicolored {} | Monocolored {} => 0,
        Other {} | Tapped {} | Untapped {} | Attacking {} | Blocking {} | Blocked {} => 0,
        Unblocked {} | Historic {} | Commander {} | Modified {} | FaceDown {} | Kicked {} => 0,
        _ => 2,
    }
}
