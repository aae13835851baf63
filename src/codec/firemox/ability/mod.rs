//! Trees as abilities, and abilities as trees.
//!
//! `formats/firemox/abilities.toml` pairs patterns of nodes with patterns of the ability model.
//! `translator` applies a pair in either direction. `steps` follows the game's target list through a
//! list of actions, and `compile` uses it to find the actions that say a given effect. `limits` has
//! what the game's engine cannot do. Whatever is written is read back, and refused unless it says the same.

mod alternatives;
#[cfg(test)]
mod applied;
mod bindings;
mod branches;
mod compile;
mod compile_branches;
#[cfg(test)]
mod coverage;
mod holes;
mod layers;
mod leaves;
mod limits;
mod model;
mod names;
mod node;
mod pattern;
mod read;
mod steps;
mod table;
mod target_list;
mod terms;
mod tokens;
mod translator;
mod trigger;
mod write;

pub(super) use read::{add_sentences, read};
pub(super) use write::{Unwritten, has_own_trees, write};
