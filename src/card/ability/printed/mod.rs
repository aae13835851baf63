//! Rules text as cards print it.
//!
//! A line is cleaned (`clean`), split into its head and sentences (`line`, `effects`) and
//! their `clauses`, and its pronouns are resolved (`resolve`). Each step refuses what it cannot be
//! sure of, since a wrong reading is worse than none. `formats/printed.toml` holds the wordings.

mod changes;
mod clauses;
mod clean;
mod effects;
mod host;
mod idiom;
mod keywords;
mod line;
mod paragraph;
mod resolve;
mod scope;
mod text;
mod unread;
mod wordings;

pub(super) use host::Host;
pub(super) use line::{Line, read_line};
pub(super) use resolve::resolved;
pub(crate) use unread::MayChange;
