//! The values inside an operand of several bytes, for the views that show them.

use std::fmt::Display;

use crate::card::phrase::{AbilityPart, NameSet, Sink, Visitor};
use crate::card::{Color, Colors, Keyword, Mana, Subtype, Supertype};
use crate::codec::mdb03::Codes;
use crate::wire::{Role, Slot, Spans};

/// Adds a detail for each value, as it would be stored from the offset `at`.
pub(super) struct Details<'a> {
    pub(super) spans: &'a mut Spans,
    pub(super) codes: &'a Codes,
    pub(super) at: u64,
}

impl Details<'_> {
    fn add(&mut self, name: &'static str, length: u64, value: impl Display) {
        self.spans.detail(Slot::field(name), self.at..self.at + length, |label| {
            label.role(Role::Code);
            label.say(value);
        });
        self.at += length;
    }
}

impl Visitor for Details<'_> {
    fn operand<T: AbilityPart>(&mut self, _: &'static str, value: &T) {
        value.store(self);
    }
}

impl Sink for Details<'_> {
    fn name(&mut self, _: NameSet, name: &str) {
        self.add("kind", 1, name);
    }

    fn count(&mut self, count: usize) {
        self.add("count", 1, count);
    }

    fn number(&mut self, number: i16) {
        self.add("number", 2, number);
    }

    fn colors(&mut self, colors: Colors) {
        self.add("colours", 1, String::from_iter(colors.letters()));
    }

    fn mana(&mut self, Mana { colored, generic, colorless, x }: Mana) {
        let colored = Color::STORED.map(Color::name).into_iter().zip(colored);
        let counts = colored.chain([("generic", generic), ("colourless", colorless), ("x", x)]);
        counts.for_each(|(name, count)| self.add(name, 1, count));
    }

    fn keyword(&mut self, keyword: &Keyword) {
        self.add("keyword", 1, keyword);
    }

    fn subtype(&mut self, subtype: &Subtype) {
        let is_in_more_types = self.codes.types().code(subtype.as_str()).is_none();
        self.add("subtype", 1 + u64::from(is_in_more_types), subtype);
    }

    fn supertype(&mut self, supertype: Supertype) {
        self.add("supertype", 1, supertype);
    }
}
