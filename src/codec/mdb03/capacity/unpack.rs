//! Bytes into operands.

use byteorder::{BigEndian, ReadBytesExt};

use crate::card::phrase::{AbilityPart, NameSet, Phrase, Source};
use crate::card::{CardType, Colors, Keyword, Mana, Subtype, Supertype};
use crate::codec::mdb03::Codes;
use crate::codec::mdb03::capacity_tables::Tables;
use crate::codec::mdb03::codes::TypeWord;

/// The most operands that a phrase may have.
pub(super) const MAX_OPERANDS: usize = 8;

/// A phrase that was read from the front of a block.
pub(super) struct Unpacked<P> {
    pub(super) phrase: P,
    /// How many bytes of the block were left after each operand.
    pub(super) left_after: [u8; MAX_OPERANDS],
    /// Whether the rest of the block is zero, so that the phrase says all of it.
    pub(super) is_whole: bool,
}

/// Reads the operands of the phrase called `name`, if there is one and they are sound.
#[inline]
pub(super) fn unpack<P: Phrase>(name: &str, block: &[u8], codes: &Codes) -> Option<Unpacked<P>> {
    let mut unpacker =
        Unpacker { codes, rest: block, depth: 0, operands: 0, left_after: [0; MAX_OPERANDS] };
    let phrase = P::load_operands(name, &mut unpacker)?;
    Some(Unpacked { phrase, left_after: unpacker.left_after, is_whole: is_zero(unpacker.rest) })
}

/// Whether the end of a block is all zero. Most are, and have 8 to 16 bytes.
#[inline]
pub(super) fn is_zero(bytes: &[u8]) -> bool {
    match (bytes.first_chunk::<8>(), bytes.last_chunk::<8>()) {
        (Some(first), Some(last)) if bytes.len() <= 16 => *first == [0; 8] && *last == [0; 8],
        _ => bytes.iter().all(|&byte| byte == 0),
    }
}

struct Unpacker<'a> {
    codes: &'a Codes,
    rest: &'a [u8],
    depth: usize,
    operands: usize,
    left_after: [u8; MAX_OPERANDS],
}

impl Unpacker<'_> {
    fn byte(&mut self) -> Option<u8> {
        self.rest.split_off_first().copied()
    }
}

impl<'a> Source<'a> for Unpacker<'a> {
    #[inline]
    fn operand<T: AbilityPart>(&mut self) -> Option<T> {
        self.depth += 1;
        let operand = T::load(self)?;
        self.depth -= 1;
        if self.depth == 0 {
            *self.left_after.get_mut(self.operands)? = self.rest.len().try_into().ok()?;
            self.operands += 1;
        }
        Some(operand)
    }

    fn name(&mut self, table: NameSet) -> Option<&'a str> {
        self.codes.capacities().of(table).name(self.byte()?)
    }

    fn count(&mut self) -> Option<usize> {
        self.byte().map(usize::from)
    }

    fn number(&mut self) -> Option<i16> {
        self.rest.read_i16::<BigEndian>().ok()
    }

    fn colors(&mut self) -> Option<Colors> {
        let bits = self.byte()?;
        Some(Colors::from_bits(bits.into())).filter(|colors| colors.bits() == bits)
    }

    fn mana(&mut self) -> Option<Mana> {
        let (&[colored @ .., generic, colorless, x], rest) = self.rest.split_first_chunk::<8>()?;
        self.rest = rest;
        Some(Mana { colored, generic, colorless, x })
    }

    fn keyword(&mut self) -> Option<Keyword> {
        self.codes.properties().name(self.byte()?).map(Keyword::new)
    }

    fn subtype(&mut self) -> Option<Subtype> {
        let (types, code) = (self.codes.types(), self.byte()?);
        if let (Some(_), Some(TypeWord::Subtype(known))) =
            (types.name(code), self.codes.type_word(code))
            && !known.as_str().starts_with('#')
        {
            return Some(known.clone());
        }
        let name = match types.name(code) {
            None if code == Tables::MORE_TYPES => {
                let name = self.codes.capacities().more_types.name(self.byte()?);
                name.filter(|name| types.code(name).is_none())?
            }
            name => name?,
        };
        let is_subtype =
            Supertype::from_name(name).is_none() && CardType::from_name(name).is_none();
        is_subtype.then(|| Subtype::new(name))
    }

    fn supertype(&mut self) -> Option<Supertype> {
        self.codes.types().name(self.byte()?).and_then(Supertype::from_name)
    }
}
