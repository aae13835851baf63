//! The layout of a Firemox database: every section, record and kind of node, declared once.
//!
//! Where the game's compiler and its loader disagree, these declarations follow the compiler,
//! which made the files. `check` knows what the loader would make of them.

mod ability;
mod action;
mod card;
mod event;
mod expression;
mod list_action;
mod modifier;
#[cfg(test)]
mod reference;
mod rules;
mod test;

pub(super) use ability::*;
pub(super) use action::*;
pub(super) use card::*;
pub(super) use event::*;
pub(super) use expression::*;
pub(super) use list_action::*;
pub(super) use modifier::*;
pub(super) use rules::*;
pub(super) use test::*;

use super::codes::{Bank, Table};
use super::tables::Tables;
use super::values::*;
use crate::wire::node::{Nested, Node, Shorthand, fields, nodes, rows};
use crate::wire::{List, Repeat, record, times, when};

/// The event that ends an effect, if any does.
pub(super) type Until = FirstOnly<Node<Event>>;
