//! A way around a fault in the game's layers.
//!
//! A card has a chain of modifiers for each of power and toughness. The game loses one that belongs
//! before the first of its chain. A group's modifiers are put on every permanent, so in the layer
//! `global` they would block all later bonuses and counters, which are `normal`. In that layer they
//! would themselves be blocked by the groups of the game's own cards.

use super::terms::with_field;
use crate::wire::node::{Arena, Term};

/// `modifier`, such that it neither blocks nor is blocked. Each bonus of a group stays `global`,
/// and has a bonus of 0 in the layer `normal` before it in the chain. Its other changes are `normal`,
/// so that a later change prevails.
pub(super) fn with_room_for_others<'t>(modifier: Term<'t>, arena: &'t Arena) -> Term<'t> {
    if !modifier.is("static-modifier") || !modifier.get("filter_zone").is_absent() {
        return modifier;
    }
    let in_normal_layer = |it: &Term<'t>| with_field(it, "layer", Term::ABSENT, arena);
    let (mut changes, mut zeros) = (Vec::new(), Vec::new());
    for change in modifier.get("modifiers").parts {
        if change.is("register-modifier") {
            changes.push(*change);
            let zero = with_field(&in_normal_layer(change), "value", Term::word("0"), arena);
            zeros.push(with_field(&zero, "operation", Term::word("add"), arena));
        } else {
            changes.push(in_normal_layer(change));
        }
    }
    // The game applies a group's modifiers from the last to the first.
    with_field(&modifier, "modifiers", arena.list(&[changes, zeros].concat()), arena)
}
