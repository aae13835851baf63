//! Finding the pieces of a file: its sections, its cards and its index, whole or damaged.
//!
//! No record has a length, but much is said twice: the rules end where an offset says, and each
//! card ends where the index puts the next. Where two signs disagree, the bytes decide.
//!
//! Every command reads a file through [`Outline::of`] and [`Outline::scan`], or its parallel form.

mod cards;
mod index;
mod outline;
mod recognise;
mod revision;
mod rules;

pub(crate) use cards::Found;
pub(crate) use outline::{FileFault, Listing, Outline, Piece};
pub(crate) use recognise::recognise;
