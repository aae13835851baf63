//! The records of a capacity.

use super::block::{Block, Owner};
use super::ids::{ActionId, EventId, Skipped, Stack};
use super::place::Place;
use crate::codec::mdb03::Reading;
use crate::wire::{List, record, when};

record! {
    with reading: Reading;

    #[derive(Eq)]
    pub struct Capacity {
        stack: Stack,
        event: Event,
        pay: List<Action>,
        effects: List<Action>,
    } => |capacity, label| capacity.to_ability(reading).write_to(label.symbol());

    #[derive(Eq)]
    pub struct Event {
        id: EventId,
        skipped: Option<Skipped> => when(reading.has_skipped_byte()),
        place: Place,
        operands: Block<EventId, 16> => id.owner(),
    }

    #[derive(Eq)]
    pub struct Action {
        id: ActionId,
        operands: Block<ActionId, 14> => id.owner(),
    }
}
