//! After a `set` that is not refused, every other field has its old value or is reported.

#![no_main]

use std::collections::HashMap;

use mdbtool::catalog::{Input, Options};
use mdbtool::inspect::{Assignment, side_effects};
use mdbtool::wire::{Atlas, Part, Role};

const SAMPLES: [&[u8]; 2] = [
    include_bytes!("../../samples/db03a-50cards.mdb"),
    include_bytes!("../../samples/firemox/small.mdb"),
];

fn explained(bytes: &[u8]) -> Option<Box<dyn Atlas>> {
    Input::from_bytes("fuzz.mdb", bytes, &Options::default()).and_then(Input::atlas).ok()
}

/// Each leaf: its part, its path and its bytes.
fn leaves(file: &dyn Atlas) -> Vec<(usize, String, Vec<u8>)> {
    let (mut part, mut all) = (Part::default().for_leaves(), Vec::new());
    for index in 0..file.headings().len() {
        file.explain(index, &mut part);
        let mut leaves = part.spans.leaves();
        while let Some((leaf, path)) = leaves.next_leaf() {
            all.push((index, path.to_owned(), part.bytes_of(&leaf).to_vec()));
        }
    }
    all
}

// The input picks a sample, a byte to overwrite first, and a leaf. The rest is the value: one byte
// as a number, or else a text.
libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [sample, at_high, at_low, flip, leaf_high, leaf_low, value @ ..] = input else { return };
    let number = |high: &u8, low: &u8| usize::from(u16::from_be_bytes([*high, *low]));
    let mut bytes = SAMPLES[usize::from(*sample) % SAMPLES.len()].to_vec();
    let at = number(at_high, at_low) % bytes.len();
    bytes[at] ^= flip;
    let value = match value {
        [number] => number.to_string(),
        text => String::from_utf8_lossy(text).into_owned(),
    };
    let Some(before) = explained(&bytes) else { return };
    let old = leaves(&*before);
    let (part, path, _) = &old[number(leaf_high, leaf_low) % old.len()];
    let Ok(assignment) = Assignment::new(&*before, &[*part], path, &value) else { return };
    let Ok(edited) = before.edited(std::slice::from_ref(&assignment.edit)) else { return };
    let Some(after) = explained(&edited) else { return };
    let Ok(effects) = side_effects(&*before, &*after, &[assignment]) else { return };
    let new: HashMap<_, _> = leaves(&*after).into_iter().map(|(_, path, it)| (path, it)).collect();
    for (_, other, bytes) in &old {
        // A new name sorts the index anew, and gaps share one path.
        let is_sorted = path.starts_with("index[") && other.starts_with("index[");
        if other == path || is_sorted || other == "gap" || new.get(other) == Some(bytes) {
            continue;
        }
        let effect = effects.iter().find(|effect| effect.path == *other).expect(other);
        // The zeros after an action's operands make room for those of another action.
        let is_zero = |bytes: &Vec<u8>| bytes.iter().all(|&byte| byte == 0);
        let is_padding =
            effect.role == Role::Spare && is_zero(bytes) && new.get(other).is_some_and(is_zero);
        assert!(
            effect.new.is_none() || is_padding || matches!(effect.role, Role::Offset | Role::Count),
            "{other}"
        );
    }
});
