//! An ability: an event, costs and effects.

use std::any::Any;

use super::amount::Amount;
use super::change::Change;
use super::event::Event;
use super::instruction::Instruction;
use super::phrase::AbilityPart;
use super::proviso::Provisos;
use super::qualifier::TokenKind;
use super::subject::{Condition, Subject, Zone};
use crate::card::{Color, Mana};

/// One ability of a card. It is read from a printed sentence or from the sentence that it displays
/// as; `docs/abilities.md` has the syntax.
///
/// ```
/// use mdbtool::card::Ability;
/// use mdbtool::card::ability::{Action, Amount, Instruction};
///
/// let mut bolt: Ability = "This spell deals 3 damage to any target.".parse()?;
/// if let [Action::Once(Instruction::Damage { amount, .. })] = &mut bolt.effects[..] {
///     *amount = Amount::Number { number: 4 };
/// }
/// assert_eq!(bolt.to_string(), "spell: deal 4 damage to any target");
///
/// let error = "spell: destory target land".parse::<Ability>().unwrap_err();
/// assert_eq!(error.range, 7..14);
/// assert_eq!(error.help.as_deref(), Some("did you mean `destroy`?"));
/// # Ok::<(), mdbtool::text::SyntaxError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Ability {
    /// Its kind and, for a triggered ability, what triggers it.
    pub trigger: Trigger,
    /// What must be paid, or must hold, before it is activated, cast or triggered.
    pub costs: Vec<Action>,
    /// What it does, in order.
    pub effects: Vec<Action>,
    /// Where and when it works, if that is unusual.
    pub provisos: Provisos,
}

/// The event of an ability.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Trigger {
    /// An event that has a phrase.
    Known(Event),
    /// An event of a 0.3a file that has none.
    Raw(Raw),
}

/// One step of a cost or an effect.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Action {
    /// Something that is done once.
    Once(Instruction),
    /// A change to the subject of the last [`Instruction::Select`], or else of the static event.
    Lasting(Change),
    /// An action of a 0.3a file that has no phrase.
    Raw(Raw),
}

/// An event or an action as a 0.3a file stores it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Raw {
    /// Its code.
    pub id: u8,
    /// Its operands, without the zeros at the end.
    pub operands: Vec<u8>,
}

impl Ability {
    /// An ability with no provisos.
    pub fn new(event: Event, costs: Vec<Action>, effects: Vec<Action>) -> Self {
        Self { trigger: Trigger::Known(event), costs, effects, provisos: Provisos::default() }
    }

    /// `{T}: add` one mana of this colour.
    pub(crate) fn tap_for(color: Color) -> Self {
        let mana = Mana::of_color(color, 1);
        let (tap, add) = (Instruction::TapSymbol {}, Instruction::AddMana { mana });
        Self::new(Event::Activated {}, vec![Action::Once(tap)], vec![Action::Once(add)])
    }

    /// If it only taps for mana, an ability for each mana that it offers.
    pub(crate) fn simple_mana_abilities(&self) -> Vec<Self> {
        let is_plain =
            *self == Self { effects: self.effects.clone(), ..Self::tap_for(Color::White) };
        match &self.effects[..] {
            [Action::Once(Instruction::AddMana { .. })] if is_plain => vec![self.clone()],
            [Action::Once(Instruction::AddChoice { choice })] if is_plain => {
                choice.colors().iter().map(Self::tap_for).collect()
            }
            [Action::Once(Instruction::AddAnyMana { amount: Amount::Number { number: 1 } })]
                if is_plain =>
            {
                Color::ALL.into_iter().map(Self::tap_for).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Whether it is what an instant or a sorcery does.
    pub(crate) fn is_spell(&self) -> bool {
        self.trigger == Trigger::Known(Event::Spell {})
    }

    /// Whether it is a characteristic-defining ability that sets power and toughness.
    pub(crate) fn defines_size(&self) -> bool {
        let sets_size = |action: &Action| matches!(action, Action::Lasting(Change::SetSize { .. }));
        matches!(self.trigger, Trigger::Known(Event::Defining { .. }))
            && self.effects.iter().any(sets_size)
    }

    /// Whether it is an activated ability whose first effect adds mana.
    pub(crate) fn is_mana_ability(&self) -> bool {
        let is_loyalty = |cost: &Action| matches!(cost, Action::Once(Instruction::Loyalty { .. }));
        matches!(self.trigger, Trigger::Known(Event::Activated {}))
            && self
                .effects
                .first()
                .and_then(Action::instruction)
                .is_some_and(Instruction::adds_mana)
            && !self.costs.iter().any(is_loyalty)
    }

    /// Where an ability of this kind works unless it says otherwise.
    pub(crate) fn usual_zone(&self) -> Zone {
        match self.trigger {
            Trigger::Known(Event::Spell {}) => Zone::Hand {},
            Trigger::Known(Event::Defining { .. }) => Zone::Anywhere {},
            _ if self.trigger.needs_no_effects() => Zone::Anywhere {},
            _ => Zone::Battlefield {},
        }
    }

    /// Shows `visit` every part of its event, costs and effects, outer parts first.
    pub(crate) fn visit(&mut self, visit: &mut dyn FnMut(&mut dyn Any)) {
        if let Trigger::Known(event) = &mut self.trigger {
            event.visit(visit);
        }
        self.costs.iter_mut().chain(&mut self.effects).for_each(|action| action.visit(visit));
    }
}

impl Trigger {
    pub(crate) fn known(&self) -> Option<&Event> {
        match self {
            Self::Known(event) => Some(event),
            Self::Raw(_) => None,
        }
    }

    /// Whether it says all that its ability does, so that no effects follow.
    pub(crate) fn needs_no_effects(&self) -> bool {
        matches!(
            self.known(),
            Some(Event::Keyword { .. } | Event::MoreSubtypes { .. } | Event::AlternativeCost {})
        )
    }

    /// What a static ability changes. Other abilities have no such subject.
    pub(crate) fn static_subject(&self) -> Option<&Subject> {
        match self.known()? {
            Event::Static { subject } | Event::Defining { subject } => Some(subject),
            _ => None,
        }
    }
}

impl Action {
    /// What begins each mode of a choice.
    pub(crate) const MODE: Self = Self::Once(Instruction::Mode {});

    pub(crate) fn instruction(&self) -> Option<&Instruction> {
        if let Self::Once(instruction) = self { Some(instruction) } else { None }
    }

    pub(crate) fn visit(&mut self, visit: &mut dyn FnMut(&mut dyn Any)) {
        match self {
            Self::Once(instruction) => instruction.visit(visit),
            Self::Lasting(change) => change.visit(visit),
            Self::Raw(_) => {}
        }
    }

    /// Whether some `T` inside it passes `test`.
    pub(crate) fn has<T: 'static>(&self, test: impl Fn(&T) -> bool) -> bool {
        let mut is_found = false;
        self.clone().visit(&mut |part| is_found |= part.downcast_ref().is_some_and(&test));
        is_found
    }

    /// Whether it has an X that is a fixed word of a phrase, and no amount that could be replaced.
    pub(super) fn has_fixed_x(&self) -> bool {
        use Condition::{ManaValueAtMostX, ManaValueX, PowerAtMostX};
        use Subject::{TopXCards, UpToX, UpToXTargets, XTargets};
        self.has(|it| {
            matches!(it, XTargets { .. } | UpToXTargets { .. } | UpToX { .. } | TopXCards { .. })
        }) || self.has(|it| matches!(it, ManaValueX {} | ManaValueAtMostX {} | PowerAtMostX {}))
            || self.has(|it| matches!(it, TokenKind::Variable { .. }))
    }

    /// Whether it is a change, or could be one for all we know.
    pub(crate) fn may_last(&self) -> bool {
        !matches!(self, Self::Once(_))
    }
}

impl Raw {
    pub(crate) fn new(id: u8, operands: &[u8]) -> Self {
        let used = operands.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
        Self { id, operands: operands.iter().copied().take(used).collect() }
    }
}
