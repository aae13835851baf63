//! Expressions as fields, each with the table that names its constants.

use std::borrow::Cow;
use std::io::{Read, Seek, Write};

use binrw::BinResult;

use super::{Banked, Constant, Values};
use crate::codec::firemox::codes::{Bank, Table};
use crate::codec::firemox::layout::Expression;
use crate::codec::firemox::tables::Tables;
use crate::wire::node::{Dice, Failed, Family, Inspector, Node, Parser, Printer, Term, Tree, Walk};
use crate::wire::{Context, Field, Slot};

/// An expression. Two in five of all nodes are constants, so those are held without a box.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Operand {
    Constant(u16),
    Other(Node<Expression>),
}

impl From<Node<Expression>> for Operand {
    fn from(node: Node<Expression>) -> Self {
        match *node {
            Expression::IntValue { value: Constant(value) } => Self::Constant(value),
            _ => Self::Other(node),
        }
    }
}

impl Operand {
    fn node(&self) -> Cow<'_, Node<Expression>> {
        match *self {
            Self::Constant(value) => Cow::Owned(Self::constant(value).into()),
            Self::Other(ref node) => Cow::Borrowed(node),
        }
    }

    fn constant(value: u16) -> Expression {
        Expression::IntValue { value: Constant(value) }
    }

    fn read<R: Read + Seek>(
        input: &mut R,
        cx: &Context<Tables>,
        slot: Slot,
        table: Table,
    ) -> BinResult<Self> {
        if cx.env.skims
            && let [id, high, low, ..] = *cx.rest(input)?
            && id == Self::constant(0).id()
            && let Some(passed) = cx.nested(|| cx.pass(input, 3))
        {
            return passed.map(|()| Self::Constant(u16::from_be_bytes([high, low])));
        }
        Node::read(input, cx, slot, table).map(Self::from)
    }
}

/// Declares expressions whose constants one table names, and the constant that may be left out.
macro_rules! expressions {
    ($($(#[$attribute:meta])* $name:ident in $table:ident $(, usually $usual:literal)?;)+) => {$(
        $(#[$attribute])*
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub(crate) struct $name(Operand);

        #[allow(dead_code, reason = "not every operand is looked into")]
        impl $name {
            /// Its number, if it is a constant.
            pub(crate) fn constant(&self) -> Option<u16> {
                match self.0 {
                    Operand::Constant(value) => Some(value),
                    Operand::Other(_) => None,
                }
            }

            /// Its expression, unless it is a constant.
            pub(crate) fn expression(&self) -> Option<&Expression> {
                match &self.0 {
                    Operand::Constant(_) => None,
                    Operand::Other(node) => Some(node),
                }
            }
        }

        impl Field<Tables> for $name {
            type Args = ();

            fn read<R: Read + Seek>(input: &mut R, cx: &Context<Tables>, slot: Slot, (): ()) -> BinResult<Self> {
                Operand::read(input, cx, slot, Table::$table).map(Self)
            }

            fn write<W: Write + Seek>(&self, out: &mut W, cx: &Context<Tables>, slot: Slot, (): ()) -> BinResult<()> {
                self.0.node().write(out, cx, slot, Table::$table)
            }
        }

        impl Tree<Tables> for $name {
            $(fn usual(_: &Tables, (): ()) -> Option<Self> {
                Some(Self(Operand::Constant($usual)))
            })?

            fn print(&self, printer: &mut Printer<Tables>, (): ()) -> Term {
                self.0.node().print(printer, Table::$table)
            }

            fn parse(term: Term, parser: &mut Parser<Tables>, slot: Slot, (): ()) -> Result<Self, Failed> {
                Node::parse(term, parser, slot, Table::$table).map(Operand::from).map(Self)
            }

            fn generate(dice: &mut Dice<Tables>, (): ()) -> Self {
                Self(Node::<Expression>::generate(dice, Table::$table).into())
            }

            #[inline]
            fn walk<I: Inspector>(&self, walk: &mut Walk<Tables, I>, slot: Slot, (): ()) {
                if let Operand::Other(node) = &self.0 {
                    node.walk(walk, slot, Table::$table);
                }
            }
        }
    )+};
}

expressions! {
    Amount in Signed;
    /// A position among saved lists, or in one. The compiler writes -1 where none is given.
    ListIndex in Signed, usually 0x8881;
    TypesValue in Types;
    ColorsValue in Colors;
    ManaValue in Mana;
    PropertyValue in Property;
    DamageValue in Damage;
    PhaseValue in Phase;
    CardIndex in CardRegister;
    AnyIndex in AnyRegister;
}

pub(crate) type CostAmounts = Values<Amount, { Bank::Cost as u8 }>;
pub(crate) type PoolAmounts = Values<Amount, { Bank::Pool as u8 }>;

impl Banked for Amount {
    fn zero() -> Self {
        Self(Operand::Constant(0))
    }
}
