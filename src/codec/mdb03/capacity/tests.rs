//! Every phrase against its table, and made-up abilities against the grammar and the bytes.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::Capacity;
use crate::card::ability::*;
use crate::card::phrase::{AbilityPart, NameSet, Phrase, Source};
use crate::card::{Colors, Keyword, Mana, Subtype, Supertype};
use crate::codec::mdb03::{Codes, Reading};

/// A source that makes up a sound value for whatever it is asked.
struct Generator<'a> {
    codes: &'a Codes,
    numbers: std::vec::IntoIter<u16>,
}

impl Generator<'_> {
    fn below(&mut self, limit: usize) -> usize {
        usize::from(self.numbers.next().unwrap_or(0)) % limit
    }

    fn one_of<T>(&mut self, items: impl Iterator<Item = T>) -> Option<T> {
        let mut items: Vec<_> = items.collect();
        let at = self.below(items.len());
        Some(items.swap_remove(at))
    }

    fn actions(&mut self, most: usize) -> Vec<Action> {
        let action = |generator: &mut Self| {
            let name =
                if generator.below(6) == 0 { "select" } else { generator.name(NameSet::Action)? };
            let raw = (generator.below(12) == 0)
                .then(|| Action::Raw(Raw::new(0xee, &[0, generator.below(2) as u8])));
            raw.or_else(|| Instruction::load_operands(name, generator).map(Action::Once))
                .or_else(|| Change::load_operands(name, generator).map(Action::Lasting))
        };
        (0..self.below(most + 1)).filter_map(|_| action(self)).collect()
    }
}

impl<'a> Source<'a> for Generator<'a> {
    fn operand<T: AbilityPart>(&mut self) -> Option<T> {
        T::load(self)
    }

    fn name(&mut self, table: NameSet) -> Option<&'a str> {
        self.one_of(self.codes.capacities().of(table).iter().map(|(_, name)| name))
    }

    fn count(&mut self) -> Option<usize> {
        Some(1 + self.below(3))
    }

    fn number(&mut self) -> Option<i16> {
        self.one_of([1, 0, 2, -1, 30, i16::MIN, i16::MAX].into_iter())
    }

    fn colors(&mut self) -> Option<Colors> {
        self.one_of([1, 2, 4, 8, 16, 0, 5, 31].into_iter().map(Colors::from_bits))
    }

    fn mana(&mut self) -> Option<Mana> {
        let [colored @ .., generic, colorless, x] = [(); 8].map(|()| u8::from(self.below(4) == 0));
        Some(Mana { colored, generic, colorless, x })
    }

    fn keyword(&mut self) -> Option<Keyword> {
        self.one_of(Keyword::known().chain(["made up"])).map(Keyword::new)
    }

    fn subtype(&mut self) -> Option<Subtype> {
        self.one_of(Subtype::known().chain(["Made-Up"; 20])).map(Subtype::new)
    }

    fn supertype(&mut self) -> Option<Supertype> {
        self.one_of(Supertype::ALL.iter().copied())
    }
}

proptest! {
    #![proptest_config(Config { cases: 5_000, rng_seed: RngSeed::Fixed(613), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_ability_reads_back_from_its_sentence_and_its_bytes(numbers in prop::collection::vec(any::<u16>(), 120)) {
        let reading = Reading::default();
        let mut generator = Generator { codes: &reading.codes, numbers: numbers.into_iter() };
        let trigger = Event::load(&mut generator).map_or(Trigger::Raw(Raw::new(0xee, &[7])), Trigger::Known);
        let (costs, effects) = (generator.actions(3), generator.actions(4));
        let ability = Ability { trigger, costs, effects, provisos: Provisos::default() };
        let sentence = ability.to_string();
        prop_assert_eq!(&sentence.parse(), &Ok(ability.clone()), "{}", sentence);
        if let Ok(capacity) = Capacity::from_ability(&ability, &reading) {
            prop_assert_eq!(capacity.to_ability(&reading), ability);
        }
    }
}

#[test]
fn the_tables_name_each_phrase_and_nothing_else() {
    let codes = Codes::default();
    let tables: [(NameSet, &[&[&str]]); 19] = [
        (KeywordAbility::TABLE, &[KeywordAbility::NAMES]),
        (Event::TABLE, &[Event::NAMES]),
        (NameSet::Action, &[Instruction::NAMES, Change::NAMES]),
        (Subject::TABLE, &[Subject::NAMES]),
        (Condition::TABLE, &[Condition::NAMES]),
        (Amount::TABLE, &[Amount::NAMES]),
        (TypeWord::TABLE, &[TypeWord::NAMES]),
        (Zone::TABLE, &[Zone::NAMES, &["nowhere"]]),
        (Whose::TABLE, &[Whose::NAMES]),
        (Step::TABLE, &[Step::NAMES]),
        (Duration::TABLE, &[Duration::NAMES]),
        (CounterKind::TABLE, &[CounterKind::NAMES]),
        (Fact::TABLE, &[Fact::NAMES]),
        (Detail::TABLE, &[Detail::NAMES]),
        (KeywordAction::TABLE, &[KeywordAction::NAMES]),
        (Modes::TABLE, &[Modes::NAMES]),
        (Moment::TABLE, &[Moment::NAMES]),
        (Timing::TABLE, &[Timing::NAMES]),
        (TokenKind::TABLE, &[TokenKind::NAMES]),
    ];
    for (table, names) in tables {
        let mut declared = names.concat();
        let mut coded: Vec<_> = codes.capacities().of(table).iter().map(|(_, name)| name).collect();
        declared.sort_unstable();
        coded.sort_unstable();
        assert_eq!(coded, declared, "{table:?}");
    }
}
