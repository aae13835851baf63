//! The single bytes of a capacity that a table names.

use crate::card::phrase::Table;
use crate::codec::mdb03::Reading;
use crate::wire::{Label, Role, Shape, number};

number! {
    with reading: Reading;

    pub struct Stack(u8) as Code => |code, label| {
        label.named(reading.codes.capacities().stack.name(code));
    };

    pub struct EventId(u8) as Kind => |id, label| tag(Table::Event, id, reading, label);

    pub struct ActionId(u8) as Kind => |id, label| tag(Table::Action, id, reading, label);

    /// The byte that the description passes over.
    pub struct Skipped(u8) as Spare => |byte, label| {
        label.role(if byte == 0 { Role::Spare } else { Role::Unknown });
    };
}

fn tag(table: Table, id: u8, reading: &Reading, label: &mut Label) {
    label.shape(Shape::Tag);
    label.named(reading.codes.capacities().of(table).name(id));
}
