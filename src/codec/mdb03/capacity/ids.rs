//! The single bytes of a capacity that a table names.

use crate::card::phrase::NameSet;
use crate::codec::mdb03::Reading;
use crate::wire::binrw::binrw;
use crate::wire::{Label, Role, Shape, annotate};

#[annotate]
#[binrw]
#[br(import(reading: &Reading))]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Stack(
    #[annotate(role = Code, describe = |code, label| {
        label.named(reading.codes.capacities().stack.name(code));
    })]
    pub u8,
);

#[annotate]
#[binrw]
#[br(import(reading: &Reading))]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct EventId(
    #[annotate(role = Kind, describe = |id, label| tag(NameSet::Event, id, reading, label))] pub u8,
);

#[annotate]
#[binrw]
#[br(import(reading: &Reading))]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ActionId(
    #[annotate(role = Kind, describe = |id, label| tag(NameSet::Action, id, reading, label))] pub u8,
);

/// The byte that the description passes over.
#[annotate]
#[binrw]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Skipped(
    #[annotate(role = Spare, describe = |byte, label| {
        label.role(if byte == 0 { Role::Spare } else { Role::Unknown });
    })]
    pub u8,
);

fn tag(table: NameSet, id: u8, reading: &Reading, label: &mut Label) {
    label.shape(Shape::Tag);
    label.named(reading.codes.capacities().of(table).name(id));
}
