//! Looks up the bytes of a symbol, for `set`.

use binrw::Endian;

use super::Spans;
use crate::integer::bytes_of_bits;
use crate::label::{Entry, SpanText};
use crate::{Integer, Label, Slot};

/// Asks the field that is read at `offset` which bytes, from there on, would give it this symbol.
#[derive(Clone, Debug)]
pub(crate) struct SymbolLookup {
    pub(crate) offset: u64,
    /// The offset of each compressed field that it stands in, outermost first.
    pub(crate) streams: Vec<u64>,
    pub(crate) symbol: String,
    pub(crate) found: Option<Vec<u8>>,
}

impl Spans {
    /// Lets [`Assignment`](crate::inspect::Assignment) set the field at `offset` by a symbol. If
    /// that is being done, `bytes_of` is asked for the bytes, from there on, that give the symbol.
    #[inline]
    pub fn answer_lookup(&mut self, offset: u64, bytes_of: impl FnOnce(&str) -> Option<Vec<u8>>) {
        if let Some(lookup) =
            self.lookup.as_mut().filter(|it| it.offset == offset && it.streams.is_empty())
        {
            lookup.found = bytes_of(&lookup.symbol);
        }
    }

    /// Answers a lookup of the number at `offset` by trying each value of up to 16 bits.
    #[inline]
    pub(crate) fn look_up_number<N: Integer>(
        &mut self,
        offset: u64,
        endian: Endian,
        describe: impl Fn(N, &mut Label),
    ) {
        self.answer_lookup(offset, |symbol| {
            find_bits(symbol, 8 * N::SIZE, &|bits, label| describe(N::from_bits(bits), label))
                .map(|bits| bytes_of_bits(bits, endian, N::SIZE))
        });
    }
}

/// The first number of up to `width` bits, and at most 16, that has this symbol.
#[cold]
pub(crate) fn find_bits(
    symbol: &str,
    width: usize,
    describe: &dyn Fn(u64, &mut Label),
) -> Option<u64> {
    (0..1 << width.min(16))
        .find(|&bits| symbol_of(|label| describe(bits, label)).eq_ignore_ascii_case(symbol))
}

/// The symbol that `describe` gives.
pub(crate) fn symbol_of(describe: impl FnOnce(&mut Label)) -> String {
    let mut words = SpanText::default();
    Entry::new(Slot::field(""), 0, 0..0).describe(&mut words, describe);
    words.symbols
}
