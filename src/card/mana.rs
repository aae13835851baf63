//! A cost as counts, which is how the engines' fixed records hold it.

use std::iter::repeat_n;

use super::{Color, Colors, ManaCost, ManaSymbol};

/// Mana that an ability costs or adds: how many there are of each plain symbol.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Mana {
    /// In the order of [`Color::STORED`]: black, blue, green, red, white.
    pub(crate) colored: [u8; 5],
    pub(crate) generic: u8,
    pub(crate) colorless: u8,
    pub(crate) x: u8,
}

impl Mana {
    /// Counts the symbols of `cost`, or gives the first that has no count or overflows it.
    pub fn count(cost: &ManaCost) -> Result<Self, &ManaSymbol> {
        let mut mana = Self::default();
        for symbol in cost.symbols() {
            let (count, amount) = match *symbol {
                ManaSymbol::Generic(amount) => (&mut mana.generic, amount),
                ManaSymbol::Colored(color) => (&mut mana.colored[stored_at(color)], 1),
                ManaSymbol::Colorless => (&mut mana.colorless, 1),
                ManaSymbol::X => (&mut mana.x, 1),
                _ => return Err(symbol),
            };
            *count = u8::try_from(amount)
                .ok()
                .and_then(|amount| count.checked_add(amount))
                .ok_or(symbol)?;
        }
        Ok(mana)
    }

    pub(crate) fn of_color(color: Color, count: u8) -> Self {
        let colored = Color::STORED.map(|stored| if stored == color { count } else { 0 });
        Self { colored, ..Self::default() }
    }

    pub(crate) fn of(self, color: Color) -> u8 {
        self.colored[stored_at(color)]
    }

    pub(crate) fn colors(self) -> Colors {
        let bits = self.colored.iter().rfold(0, |bits, &count| bits << 1 | u16::from(count > 0));
        Colors::from_bits(bits)
    }

    fn shows_generic(self) -> bool {
        self.generic > 0 || self == Self::default()
    }

    /// The symbols in printed order. No mana at all is `{0}`.
    pub fn symbols(self) -> impl Iterator<Item = ManaSymbol> {
        let colored = move |color| repeat_n(ManaSymbol::Colored(color), self.of(color).into());
        repeat_n(ManaSymbol::X, self.x.into())
            .chain(self.shows_generic().then_some(ManaSymbol::Generic(self.generic.into())))
            .chain(repeat_n(ManaSymbol::Colorless, self.colorless.into()))
            .chain(self.colors().iter().flat_map(colored))
    }

    /// Appends the text of its symbols. A dump says it for every card, so this takes a shorter way.
    pub(crate) fn push_to(self, out: &mut String) {
        (0..self.x).for_each(|_| out.push_str("{X}"));
        if self.shows_generic() {
            out.push('{');
            match self.generic {
                digit @ ..10 => out.push(char::from(b'0' + digit)),
                number => out.push_str(itoa::Buffer::new().format(number)),
            }
            out.push('}');
        }
        (0..self.colorless).for_each(|_| out.push_str("{C}"));
        for color in self.colors().iter() {
            for _ in 0..self.of(color) {
                // A copy of known length needs no call.
                out.push_str(color.symbol().get(..3).unwrap_or_default());
            }
        }
    }
}

fn stored_at(color: Color) -> usize {
    Colors::from(color).bits().trailing_zeros() as usize
}
