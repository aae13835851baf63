//! How much, and how many.

use std::any::Any;

use super::counter::CounterKind;
use super::phrase::{AbilityPart, Sink, Source, phrases, stored_as};
use super::scan::{Expectations, Parsed, words};
use super::sentence::Sentence;
use super::subject::{Filter, Subject};
use crate::card::{Color, Colors};

phrases! {
    /// A number, or a way to find one. "Its" is the object that the action works on.
    enum Amount in Amount as "an amount such as `2` or `X`" {
        Number("number") = <number: i16>;
        X("X") = "X";
        MinusX("-X") = "-X";
        Count("count") = "count(~" <filter: Filter> "~)";
        ManaValue("mana value") = "(its mana value)";
        Power("power") = "(its power)";
        Toughness("toughness") = "(its toughness)";
        Times("times count") = <factor: i16> "times count(~" <filter: Filter> "~)";
        PowerOf("power of") = "(the power of" <of: Subject> "~)";
        ToughnessOf("toughness of") = "(the toughness of" <of: Subject> "~)";
        ManaValueOf("mana value of") = "(the mana value of" <of: Subject> "~)";
        Counters("counters on") = "(the number of" <kind: CounterKind> "counters on" <on: Subject> "~)";
        /// The amount in the trigger, or in the action before.
        ThatMuch("that much") = "that much" | "that many";
        Life("your life total") = "(your life total)";
        LifeLost("life lost") = "(the life lost this way)";
        Devotion("devotion") = "(your devotion to" <color: Color> "~)";
        Domain("domain") = "(the number of basic land types among lands you control)";
        Plus("plus count") = <number: i16> "plus count(~" <filter: Filter> "~)";
        Party("party") = "(the number of creatures in your party)";
        LifeGained("life gained") = "(the life you gained this turn)";
        DamageDealt("damage dealt") = "(the damage dealt this way)";
        GreatestPower("greatest power") = "(the greatest power among" <filter: Filter> "~)";
        GreatestToughness("greatest toughness") = "(the greatest toughness among" <filter: Filter> "~)";
        GreatestManaValue("greatest mana value") = "(the greatest mana value among" <filter: Filter> "~)";
        TotalPower("total power") = "(the total power of" <filter: Filter> "~)";
        TotalManaValue("total mana value") = "(the total mana value of" <filter: Filter> "~)";
        CardTypes("card types") = "(the number of card types among" <filter: Filter> "~)";
        ColorsSpent("colours spent") = "(the number of colours spent to cast this)";
        TimesKicked("times kicked") = "(the number of times this was kicked)";
        SpellsCast("spells cast") = "(the number of" <filter: Filter> "cast by you this turn)";
        CardsDrawn("cards drawn") = "(the number of cards you have drawn this turn)";
        JointDevotion("joint devotion") = "(your joint devotion to" <colors: Colors> "~)";
        /// Of the player who carries out the action.
        HalfLife("half their life") = "(half their life rounded up)";
        Rolled("die result") = "(the result of the die)";
    }
}

/// An amount of things that can be counted: "a card", "2 cards".
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tally(pub Amount);

impl AbilityPart for Tally {
    fn parse<'a>(text: &'a str, expected: &Expectations) -> Parsed<'a, Self> {
        let (rest, amount) = expected.calling(text, "an amount such as `a`, `2` or `X`", || {
            let one = |(rest, ())| (rest, Amount::Number { number: 1 });
            words(text, expected, &["a(n)"]).map(one).or_else(|_| Amount::parse(text, expected))
        })?;
        Ok((rest, Self(amount)))
    }

    fn print(&self, out: &mut Sentence) {
        let is_one = self.0 == Amount::Number { number: 1 };
        if is_one {
            out.article();
        } else {
            self.0.print(out);
        }
        out.agree(!is_one);
    }

    fn label(&self, out: &mut Sentence) {
        self.0.print(out);
    }

    stored_as!(Amount);
}

/// An amount that always shows its sign: "+2", "-X".
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Signed(pub Amount);

impl AbilityPart for Signed {
    fn parse<'a>(text: &'a str, expected: &Expectations) -> Parsed<'a, Self> {
        let text = text.trim_start();
        let amount = match text.strip_prefix('+') {
            Some(rest) if !rest.trim_start().starts_with('-') => rest,
            None if text.starts_with('-') => text,
            _ => return Err(expected.want(text, "a signed amount such as `+1` or `-X`")),
        };
        Amount::parse(amount, expected).map(|(rest, amount)| (rest, Self(amount)))
    }

    fn print(&self, out: &mut Sentence) {
        use Amount::{MinusX, Number, Plus, Times};
        if !matches!(
            self.0,
            Number { number: ..0 }
                | Plus { number: ..0, .. }
                | Times { factor: ..0, .. }
                | MinusX {}
        ) {
            out.word("+");
            out.join();
        }
        self.0.print(out);
    }

    stored_as!(Amount);
}
