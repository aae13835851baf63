//! Capacities: an event, the actions that pay for it, and the actions that it has as its effect.
//!
//! The records hold their operand blocks as raw bytes. What those mean is worked out only for a
//! dump or an [`Ability`](crate::card::Ability), so checking a file does not pay for it.

#![allow(missing_docs, reason = "formats/mdb03/capacities.md explains the fields")]

mod block;
mod meaning;
mod pack;
mod place;
mod tables;
#[cfg(test)]
mod tests;
mod unpack;

pub use block::Block;
use block::Owner;
pub use place::Place;
pub(super) use tables::Tables;

use super::Reading;
use crate::card::phrase::Table;
use crate::wire::{Label, List, Role, Shape, number, record, when};

record! {
    with reading: Reading;

    #[derive(Eq)]
    pub struct Capacity {
        stack: Stack,
        event: Event,
        pay: List<Action>,
        effects: List<Action>,
    } => |capacity, label| capacity.summarise(reading, label.symbol());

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

number! {
    with reading: Reading;

    pub struct Stack(u8) as Code => |code, label| {
        label.named(reading.codes.capacities().stack.name(code));
    };

    pub struct EventId(u8) as Kind => |id, label| tag(Table::Event, id, reading, label);

    pub struct ActionId(u8) as Kind => |id, label| tag(Table::Action, id, reading, label);

    /// The byte that the description passes over.
    pub struct Skipped(u8) as Spare => |byte, label| {
        label.role(if byte == 0 { Role::Spare } else { Role::Unknown });
    };
}

impl Capacity {
    fn summarise(&self, reading: &Reading, out: &mut String) {
        self.to_ability(reading).write_to(out);
    }
}

fn tag(table: Table, id: u8, reading: &Reading, label: &mut Label) {
    label.shape(Shape::Tag);
    label.named(reading.codes.capacities().of(table).name(id));
}
