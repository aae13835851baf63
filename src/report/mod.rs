//! Findings: what is wrong with an input, where, and how to mend it.

pub(crate) mod escape;
mod finding;
mod findings;
mod group;
mod kind;
mod losses;
mod place;
mod repeats;
mod suggest;
pub(crate) mod wording;

pub use finding::{Finding, Help, Severity};
pub use findings::Report;
pub use kind::Kind;
pub(crate) use losses::Losses;
pub use place::{Line, Place};
pub(crate) use repeats::RepeatedNames;
pub(crate) use suggest::closest;
pub use suggest::did_you_mean;

/// A count with its noun: `1 card`, `2 cards`.
#[deprecated(note = "it is no part of a report; format the count yourself")]
pub fn counted(count: usize, noun: &str) -> String {
    wording::counted(count, noun)
}
