//! What `#[annotate]` expands to, above the `#[bitfield]` of the crate `modular-bitfield`.

use std::fmt::{Debug, Display};

use crate::inspect::parse_number;
use crate::spans::{find_bits, symbol_of};
use crate::{DecodeFault, Label, recording};

/// One field of a bit field struct.
pub struct BitField {
    pub name: &'static str,
    pub width: usize,
    pub describe: fn(u128, &mut Label),
}

impl BitField {
    /// The bits for a number or one of the field's symbols, or why there are none.
    pub(crate) fn parse(&self, text: &str) -> Result<u128, String> {
        let describe = |bits: u64, label: &mut Label| (self.describe)(bits.into(), label);
        let number =
            parse_number(text).or_else(|| Some(find_bits(text, self.width, &describe)?.into()));
        let number =
            number.ok_or_else(|| format!("`{text}` is neither a number nor one of its symbols"))?;
        let most = u128::MAX >> (128 - self.width.clamp(1, 128));
        let bits = u128::try_from(number).ok().filter(|&bits| bits <= most);
        bits.ok_or_else(|| format!("{number} does not fit: it holds 0 to {most}"))
    }

    pub(crate) fn symbol(&self, bits: u128) -> String {
        symbol_of(|label| (self.describe)(bits, label))
    }
}

/// A struct whose fields fill its bytes from the lowest bit of the first on.
pub trait BitFields {
    const FIELDS: &[BitField];

    fn zero() -> Self;
    fn packed(&self) -> &[u8];
    fn packed_mut(&mut self) -> &mut [u8];
}

/// Each field with the position of its lowest bit.
pub(crate) fn placed<T: BitFields>() -> impl Iterator<Item = (&'static BitField, usize)> {
    let mut next = 0;
    T::FIELDS.iter().map(move |field| {
        next += field.width;
        (field, next - field.width)
    })
}

pub(crate) fn get_bits(bytes: &[u8], (field, first): (&BitField, usize)) -> u128 {
    let bit = |at: usize| bytes.get(at / 8).is_some_and(|byte| byte >> (at % 8) & 1 == 1);
    (first..first + field.width).rev().fold(0, |bits, at| bits << 1 | u128::from(bit(at)))
}

pub(crate) fn put_bits(bytes: &mut [u8], (field, first): (&BitField, usize), mut bits: u128) {
    for at in first..first + field.width {
        if let Some(byte) = bytes.get_mut(at / 8) {
            *byte = *byte & !(1 << (at % 8)) | (bits as u8 & 1) << (at % 8);
        }
        bits >>= 1;
    }
}

/// Wraps the function of a `map`, so that each field of its result gets a leaf.
pub fn map_bits<I, T: BitFields>(
    mut map: impl FnMut(I) -> T,
) -> impl FnMut(I) -> Result<T, DecodeFault> {
    move |stored| recording::bit_fields(map(stored)).map_err(DecodeFault::Invalid)
}

/// The same for a `try_map`.
pub fn try_map_bits<I, T: BitFields, E: Display>(
    mut map: impl FnMut(I) -> Result<T, E>,
) -> impl FnMut(I) -> Result<T, DecodeFault> {
    move |stored| {
        let value = map(stored).map_err(|error| error.to_string());
        value.and_then(recording::bit_fields).map_err(DecodeFault::Invalid)
    }
}

/// The value of a bit field. Method lookup finds [`NameByDebug`] if its type is `Debug`, and
/// otherwise [`NameNothing`].
pub struct NameProbe<T>(pub T);

pub trait NameByDebug {
    /// Says `true`, `false` or the name of a variant: `very-fast` for `VeryFast`.
    fn name(self, label: &mut Label);
}

impl<T: Debug> NameByDebug for NameProbe<T> {
    fn name(self, label: &mut Label) {
        let name = format!("{:?}", self.0);
        let is_letter = |it: char| it.is_alphanumeric() || it == '_';
        if !name.starts_with(char::is_alphabetic) || !name.chars().all(is_letter) {
            return;
        }
        let (symbol, mut follows_lower) = (label.symbol(), false);
        for letter in name.chars() {
            if follows_lower && letter.is_uppercase() {
                symbol.push('-');
            }
            symbol.extend(letter.to_lowercase());
            follows_lower = letter.is_lowercase();
        }
    }
}

pub trait NameNothing {
    fn name(self, label: &mut Label);
}

impl<T> NameNothing for &NameProbe<T> {
    fn name(self, _: &mut Label) {}
}
