//! Phrases that the rules define by other phrases.

use super::{
    Ability, Action, Amount, Condition, CounterKind, Event, Filter, Instruction, KeywordAction,
    Player, Subject, Tally, Timing, Trigger,
};
use crate::card::CardType;

impl Ability {
    /// The same ability, with each such phrase replaced by its definition.
    pub(crate) fn in_basic_words(&self) -> Self {
        let mut basic = self.clone();
        if let Some(event) = self.basic_event() {
            basic.trigger = Trigger::Known(event);
        }
        for action in &mut basic.effects {
            if let Some(instruction) = action.instruction().and_then(|it| self.basic_action(it)) {
                *action = Action::Once(instruction);
            }
        }
        basic
    }

    fn basic_event(&self) -> Option<Event> {
        Some(match self.trigger.known()? {
            Event::Cast { what } => {
                let filter = Filter::new(vec![Condition::Player {}])?;
                Event::Casts { who: Player(Subject::One { filter }), what: what.clone() }
            }
            Event::Enters { what } => Event::Enters { what: self.first_of_the_turn(what)? },
            Event::Dies { what } => Event::Dies { what: self.first_of_the_turn(what)? },
            _ => return None,
        })
    }

    /// An ability that triggers only once each turn does so alike for "one or more" and for "a".
    fn first_of_the_turn(&self, subject: &Subject) -> Option<Subject> {
        let Subject::OneOrMore { filter } = subject else { return None };
        let once = Action::Once(Instruction::Only { timing: Timing::OnceEachTurn {} });
        let is_about_them = |action: &Action| {
            action.has(|it| matches!(it, Subject::It {} | Subject::Them {} | Subject::That { .. }))
                || action.has(|it| matches!(it, Amount::ThatMuch {}))
        };
        let is_alike = self.costs.contains(&once) && !self.effects.iter().any(is_about_them);
        is_alike.then(|| Subject::One { filter: filter.clone() })
    }

    fn basic_action(&self, instruction: &Instruction) -> Option<Instruction> {
        let Instruction::Perform {
            action: KeywordAction::Support { amount: Amount::Number { number: count } },
        } = *instruction
        else {
            return None;
        };
        let filter = Filter::new(vec![Condition::Type { card_type: CardType::Creature }])?;
        let on = match self.is_spell() {
            true => Subject::UpToTargets { count, filter },
            false => Subject::UpToOtherTargets { count, filter },
        };
        let one = Tally(Amount::Number { number: 1 });
        Some(Instruction::PutCounters { count: one, kind: CounterKind::Plus {}, on })
    }
}
