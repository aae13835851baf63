//! Placing the data that offsets point to, and correcting the offsets.
//!
//! Each block goes where it was read from, moved by as much as the blocks before it have grown.
//! So a file that was not changed comes back byte for byte, with the bytes that blocks shared.

use std::cmp::Reverse;
use std::ops::Range;

use binrw::Endian;

use crate::integer::write_bits;
use crate::{EncodeError, EncodeFault, Slot};

/// Bytes that are written in a row: the start of the file, or what one offset points to.
#[derive(Debug, Default)]
pub(crate) struct Block {
    /// 0 for the start of the file.
    id: usize,
    /// The file offset that it was read from, unless it is new.
    pub(super) was_at: u64,
    /// Its offset is 0, as that of new data is. It is new if other bytes have that place.
    may_be_new: bool,
    /// If it is new, its rank among the new blocks.
    rank: Option<u64>,
    bytes: Vec<u8>,
    /// It may move only by a multiple of this, or its padding would no longer align.
    alignment: u64,
}

impl Block {
    fn agrees_with(&self, bytes: &[u8]) -> bool {
        bytes.iter().zip(&self.bytes).all(|(there, own)| there == own)
    }

    fn is_new(&self) -> bool {
        self.rank.is_some()
    }
}

/// A number that has been written, and whose value is known only later.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placeholder {
    pub(crate) slot: Slot,
    /// The id of its block.
    pub(crate) block: usize,
    /// The position that the stream had before it.
    pub(crate) position: u64,
    pub(crate) size: usize,
    pub(crate) endian: Endian,
    pub(crate) fits: fn(i128) -> bool,
}

/// An offset and its target.
#[derive(Debug)]
pub(crate) struct Link {
    /// `None` if no field holds the offset. The target must then stay where it was.
    pub(crate) field: Option<Placeholder>,
    /// Whether the target is found by a search, so that it may move all the same.
    pub(crate) is_searched: bool,
    /// The field that holds the target.
    pub(crate) slot: Slot,
    /// The old file offset that it counts from.
    pub(crate) base: u64,
    /// How many bytes one unit of the offset is.
    pub(crate) scale: u64,
    /// Where the target was read from.
    pub(crate) was_at: u64,
    /// If the target is known to be new, its rank among the new data.
    pub(crate) rank: Option<u64>,
}

/// A checksum over the bytes that the stream of `block` had at `range`.
pub(crate) struct Sum {
    pub(crate) field: Placeholder,
    pub(crate) block: usize,
    pub(crate) range: Range<u64>,
    pub(crate) function: SumFunction,
}

type SumFunction = Box<dyn Fn(&[u8]) -> i128>;

#[derive(Default)]
pub(crate) struct Blocks {
    /// The block that is being written. Its bytes are in an `Output` meanwhile.
    pub(super) current: Block,
    blocks: Vec<Block>,
    last_id: usize,
    /// Each with the id of its target.
    links: Vec<(Link, usize)>,
    /// Numbers that belong in another block than the one that was being written.
    patches: Vec<(Placeholder, i128)>,
    /// In the order in which their bytes end, so a checksum comes before any that covers it.
    sums: Vec<Sum>,
}

impl Blocks {
    pub(crate) fn current_id(&self) -> usize {
        self.current.id
    }

    /// Says that the current block has padding up to a multiple of `alignment`.
    pub(crate) fn align(&mut self, alignment: u64) {
        self.current.alignment = self.current.alignment.max(alignment);
    }

    pub(crate) fn patch(&mut self, field: Placeholder, value: i128) {
        self.patches.push((field, value));
    }

    pub(crate) fn add_sum(&mut self, sum: Sum) {
        self.sums.push(sum);
    }

    /// An empty block for the target of `link`.
    pub(crate) fn start_block(&mut self, link: Link) -> Block {
        self.last_id += 1;
        let Link { was_at, rank, scale: alignment, base, .. } = link;
        self.links.push((link, self.last_id));
        Block {
            id: self.last_id,
            was_at,
            may_be_new: was_at == base,
            rank,
            bytes: Vec::new(),
            alignment,
        }
    }

    /// Gives the current block its bytes, and goes on with `outer`.
    pub(super) fn finish_block(&mut self, bytes: Vec<u8>, outer: Block) {
        let block = std::mem::replace(&mut self.current, outer);
        self.blocks.push(Block { bytes, ..block });
    }

    /// Adds bytes that no field owns, so that they keep their place.
    pub(super) fn add_gap(&mut self, was_at: u64, bytes: &[u8]) {
        self.last_id += 1;
        self.blocks.push(Block {
            id: self.last_id,
            was_at,
            bytes: bytes.to_vec(),
            ..Block::default()
        });
    }

    /// `first`, which stands at `origin`, and then every other block.
    pub(super) fn join(mut self, origin: u64, first: Vec<u8>) -> Result<Vec<u8>, EncodeError> {
        if self.blocks.is_empty() && self.sums.is_empty() {
            return Ok(first);
        }
        self.blocks.push(Block { was_at: origin, bytes: first, ..Block::default() });
        self.blocks
            .sort_by_key(|it| (it.was_at, it.is_new(), it.bytes.is_empty(), it.may_be_new, it.id));
        for rivals in self.blocks.chunk_by_mut(|one, next| one.was_at == next.was_at) {
            if let [owner, others @ ..] = rivals {
                for other in others.iter_mut().filter(|it| it.may_be_new && !it.is_new()) {
                    other.rank = (!other.agrees_with(&owner.bytes)).then_some(u64::MAX);
                }
            }
        }
        self.blocks.sort_by_key(|block| block.id);
        for (field, value) in std::mem::take(&mut self.patches) {
            put(&mut self.blocks, &field, value)?;
        }
        let mut order = Vec::from_iter(0..self.blocks.len());
        order[1..].sort_by_key(|&id| match &self.blocks[id] {
            Block { rank: None, was_at, bytes, .. } => (None, *was_at, Reverse(bytes.len())),
            Block { rank, .. } => (*rank, 0, Reverse(0)),
        });
        // Blocks that were the same bytes may differ once their own offsets are corrected.
        let (file, is_sound) = self.fill(&order, origin, true)?;
        if is_sound { Ok(file) } else { Ok(self.fill(&order, origin, false)?.0) }
    }

    /// The file with the blocks in this order of ids, and whether each stands in it as it should.
    fn fill(
        &mut self,
        order: &[usize],
        origin: u64,
        may_share: bool,
    ) -> Result<(Vec<u8>, bool), EncodeError> {
        let blocks = &mut self.blocks;
        let (mut file, starts) = place(blocks, order, origin, may_share);
        let old_ids = order.iter().filter(|&&id| !blocks[id].is_new());
        let old: Vec<_> = old_ids.map(|&id| (blocks[id].was_at, starts[id])).collect();
        let moved = |base: u64| {
            let before = &old[..old.partition_point(|&(was_at, _)| was_at <= base).max(1)];
            let was_at = before.last().map_or(0, |block| block.0);
            let first = before.get(before.partition_point(|block| block.0 < was_at));
            i128::from(base) + first.map_or(0, |block| i128::from(block.1) - i128::from(was_at))
        };
        for (link, target) in &self.links {
            let (distance, scale) =
                (i128::from(starts[*target]) - moved(link.base), i128::from(link.scale));
            match &link.field {
                Some(field) if distance % scale == 0 => put(blocks, field, distance / scale)?,
                Some(field) => {
                    return Err(refusal(
                        field.slot,
                        format!("{distance} is no multiple of its unit, {scale}"),
                    ));
                }
                None if link.is_searched || starts[*target] == link.was_at => {}
                None => {
                    let fault =
                        "it would have to move, but no `Offset` field of the file points to it";
                    return Err(refusal(link.slot, fault.to_owned()));
                }
            }
        }
        for Sum { field, block, range, function } in &self.sums {
            // It may stand among its own bytes, and have its value from an earlier filling.
            put(blocks, field, 0)?;
            let bytes = blocks.get(*block).and_then(|block| {
                let index =
                    |position: u64| usize::try_from(position.checked_sub(block.was_at)?).ok();
                block.bytes.get(index(range.start)?..index(range.end)?)
            });
            let fault = || refusal(field.slot, "its mark stands behind another offset".to_owned());
            let value = function(bytes.ok_or_else(fault)?);
            put(blocks, field, value)?;
        }
        let filled = || blocks.iter().filter(|block| !block.bytes.is_empty());
        let range = |block: &Block| {
            let start = (starts[block.id] - origin) as usize;
            start..start + block.bytes.len()
        };
        filled().for_each(|block| file[range(block)].copy_from_slice(&block.bytes));
        let is_sound = filled().all(|block| file[range(block)] == block.bytes);
        Ok((file, is_sound))
    }
}

fn refusal(slot: Slot, fault: String) -> EncodeError {
    let mut path = String::new();
    slot.extend_path(&mut path);
    EncodeError { path, fault: EncodeFault::Invalid(fault) }
}

/// Gives `field` its value.
fn put(blocks: &mut [Block], field: &Placeholder, value: i128) -> Result<(), EncodeError> {
    if !(field.fits)(value) {
        let fault = format!("it would be {value}, which its {} bytes cannot hold", field.size);
        return Err(refusal(field.slot, fault));
    }
    let bytes = blocks.get_mut(field.block).and_then(|block| {
        let start = usize::try_from(field.position.checked_sub(block.was_at)?).ok()?;
        block.bytes.get_mut(Range { start, end: start + field.size })
    });
    let bytes =
        bytes.ok_or_else(|| refusal(field.slot, "it was written to another stream".to_owned()))?;
    write_bits(value as u64, field.endian, bytes);
    Ok(())
}

/// The blocks joined, with their old offsets, and the file offset of each by its id.
fn place(blocks: &[Block], order: &[usize], origin: u64, may_share: bool) -> (Vec<u8>, Vec<u64>) {
    let size = blocks.iter().map(|block| block.bytes.len()).sum();
    let (mut file, mut starts) = (Vec::with_capacity(size), vec![0; order.len()]);
    let mut shift = 0_i64;
    for block in order.iter().map(|&id| &blocks[id]) {
        let end = origin + file.len() as u64;
        let wanted = if block.is_new() { end } else { block.was_at.saturating_add_signed(shift) };
        starts[block.id] = wanted;
        if block.bytes.is_empty() {
            continue;
        }
        let alignment = i128::from(block.alignment.max(1));
        let is_aligned = i128::from(shift) % alignment == 0;
        let shared = wanted.checked_sub(origin).map(|at| at as usize).filter(|&at| {
            may_share
                && is_aligned
                && !block.is_new()
                && file.get(at..).is_some_and(|there| block.agrees_with(there))
        });
        let at = shared.unwrap_or_else(|| {
            let ahead = (i128::from(block.was_at) - i128::from(end)).rem_euclid(alignment);
            file.resize(file.len() + ahead as usize, 0);
            file.len()
        });
        file.extend_from_slice(block.bytes.get(file.len() - at..).unwrap_or_default());
        starts[block.id] = origin + at as u64;
        shift = starts[block.id].wrapping_sub(block.was_at) as i64;
    }
    // An empty block takes no room, so the file may have shrunk to before its place.
    let end = origin + file.len() as u64;
    starts.iter_mut().for_each(|start| *start = end.min(*start));
    (file, starts)
}
