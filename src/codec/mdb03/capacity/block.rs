//! A block of operands: stored as raw bytes, and shown as one field for each operand.

use std::io::{Read, Seek, Write};
use std::marker::PhantomData;
use std::ops::Range;

use super::details::Details;
use super::ids::{ActionId, EventId};
use super::pack::operand;
use super::unpack::{MAX_OPERANDS, Unpacked, is_zero, unpack};
use crate::card::phrase::{AbilityPart, NameSet, Phrase, Visitor};
use crate::card::{Change, Event, Instruction, Sentence};
use crate::codec::mdb03::{Codes, Reading};
use crate::wire::binrw::{BinRead, BinResult, BinWrite, Endian};
use crate::wire::{Role, Slot, Spans, recording};

/// The `N` bytes whose meaning an id of the type `Id` decides.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Block<Id, const N: usize>(pub [u8; N], PhantomData<Id>);

impl<Id, const N: usize> From<[u8; N]> for Block<Id, N> {
    fn from(bytes: [u8; N]) -> Self {
        Self(bytes, PhantomData)
    }
}

/// The id that a block belongs to.
pub(crate) trait Owner: Copy {
    /// Shows the operands to `leaves`, if the id is known and they are sound.
    fn explain(self, codes: &Codes, leaves: &mut Leaves) -> Option<()>;
}

impl Owner for EventId {
    fn explain(self, codes: &Codes, leaves: &mut Leaves) -> Option<()> {
        leaves.add::<Event>(codes.capacities().of(NameSet::Event).name(self.0)?, codes)
    }
}

impl Owner for ActionId {
    fn explain(self, codes: &Codes, leaves: &mut Leaves) -> Option<()> {
        let name = codes.capacities().of(NameSet::Action).name(self.0)?;
        leaves.add::<Instruction>(name, codes).or_else(|| leaves.add::<Change>(name, codes))
    }
}

impl<Id: Owner, const N: usize> BinRead for Block<Id, N> {
    type Args<'a> = (&'a Reading, Id);

    #[inline]
    fn read_options<R: Read + Seek>(
        reader: &mut R,
        _: Endian,
        (reading, id): Self::Args<'_>,
    ) -> BinResult<Self> {
        let (mut block, codes) = ([0; N], &reading.codes);
        reader.read_exact(&mut block)?;
        recording::add_spans(N, |spans, slot, Range { end, .. }| {
            let left_after = [0; MAX_OPERANDS].into_iter();
            let mut leaves = Leaves { spans, codes, block: &block, end, left: N, left_after };
            match id.explain(codes, &mut leaves) {
                Some(()) => leaves.finish(Slot::field("spare"), Role::Spare),
                None => leaves.finish(slot, Role::Unknown),
            }
        });
        Ok(block.into())
    }
}

impl<Id, const N: usize> BinWrite for Block<Id, N> {
    type Args<'a> = ();

    fn write_options<W: Write + Seek>(&self, writer: &mut W, _: Endian, (): ()) -> BinResult<()> {
        Ok(writer.write_all(&self.0)?)
    }
}

/// Covers a block with spans, from front to back.
pub(crate) struct Leaves<'a> {
    spans: &'a mut Spans,
    codes: &'a Codes,
    block: &'a [u8],
    /// The file offset after the block.
    end: u64,
    /// How many bytes have no span yet.
    left: usize,
    left_after: std::array::IntoIter<u8, MAX_OPERANDS>,
}

impl<'a> Leaves<'a> {
    fn add<P: Phrase>(&mut self, name: &str, codes: &Codes) -> Option<()> {
        let Unpacked { phrase, left_after, .. } = unpack::<P>(name, self.block, codes)?;
        self.left_after = left_after.into_iter();
        phrase.operands(self);
        Some(())
    }

    /// The bytes up to where `left` are left, and their place in the file.
    fn advance(&mut self, left: usize) -> (&'a [u8], Range<u64>) {
        let before = std::mem::replace(&mut self.left, left);
        let bytes = self.block.get(self.block.len() - before..self.block.len() - left);
        (bytes.unwrap_or_default(), self.end - before as u64..self.end - left as u64)
    }

    /// Gives the rest of the block to `slot`. It has the role `if_zero` only if it is.
    fn finish(mut self, slot: Slot, if_zero: Role) {
        let (bytes, range) = self.advance(0);
        let role = if is_zero(bytes) { if_zero } else { Role::Unknown };
        if !bytes.is_empty() {
            self.spans.leaf(slot, range, |label| label.role(role));
        }
    }
}

impl Visitor for Leaves<'_> {
    fn operand<T: AbilityPart>(&mut self, name: &'static str, value: &T) {
        let left = self.left_after.next().unwrap_or(0);
        let (bytes, range) = self.advance(left.into());
        let at = range.start;
        self.spans.leaf(Slot::field(name), range, |label| {
            label.role(if name == "mana" { Role::Highlight } else { Role::Code });
            if let [byte] = *bytes {
                label.number(byte);
            }
            value.label(&mut Sentence::new(label.symbol()));
        });
        let (later, codes) = (&self.block[self.block.len() - self.left..], self.codes);
        self.spans
            .answer_lookup(at, |symbol| replaced(bytes, &operand::<T>(symbol, codes)?, later));
        if bytes.len() > 1 && self.spans.is_detailed() {
            value.store(&mut Details { spans: self.spans, codes: self.codes, at });
        }
    }
}

/// The rest of a block with `new` in place of the operand `old`, if the `later` ones still fit.
fn replaced(old: &[u8], new: &[u8], later: &[u8]) -> Option<Vec<u8>> {
    let (mut bytes, room) = ([new, later].concat(), old.len() + later.len());
    if old.len() == new.len() {
        return Some(new.to_vec());
    }
    is_zero(bytes.get(room..).unwrap_or_default()).then(|| {
        bytes.resize(room, 0);
        bytes
    })
}
