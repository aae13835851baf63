//! Capacities: an event, the actions that pay for it, and the actions that it has as its effect.
//!
//! The records hold their operand blocks as raw bytes. What those mean is worked out only for a
//! dump or an [`Ability`](crate::card::Ability), so checking a file does not pay for it.

#![allow(missing_docs, reason = "formats/mdb03/capacities.md explains the fields")]

mod block;
mod details;
mod ids;
mod layout;
mod meaning;
mod pack;
mod place;
#[cfg(test)]
mod tests;
mod unpack;

pub use block::Block;
pub use ids::{ActionId, EventId, Skipped, Stack};
pub use layout::{Action, Capacity, Event};
pub use place::Place;
