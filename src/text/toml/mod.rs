//! TOML as people write it. Reading goes on after a fault, and every value knows its place.

mod item;
mod table;
mod writer;

pub(crate) use item::Item;
pub(crate) use table::TomlTable;
pub(crate) use writer::{Writer, quoted, with_bare_quotes};
