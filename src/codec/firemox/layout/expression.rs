//! Expressions: numbers that are worked out while the game runs.

use super::*;
use crate::wire::node::Form;

tagged! {
    with tables: Tables, also tree;

    /// The ids are those of operations, many of which begin no expression. `meaning` is the table
    /// that names the result. Only the loader knows 1, 25, 38 and 53 to 55.
    #[non_exhaustive]
    pub enum Expression(meaning: Table): u8 as "expression" {
        4 IntValue { value: Constant => meaning },
        0 Add { left: Amount, right: Amount },
        1 Set { value: Amount },
        3 Mult { left: Amount, right: Amount },
        5 And { left: Node<Self> => meaning, right: Node<Self> => meaning },
        6 Or { left: Node<Self> => meaning, right: Node<Self> => meaning },
        7 RefValue { name: Name },
        8 BaseRegisterIntValue { register: Register, index: Node<Self> => register.indices(tables) },
        9 Xor { left: Amount, right: Amount },
        10 DivTruncated { left: Amount, right: Amount },
        11 DivRounded { left: Amount, right: Amount },
        12 AddRounded { value: Amount },
        13 AddTruncated { value: Amount },
        /// Counts the objects of that name on a card or, with no name, the cards that pass the test.
        14 Counter {
            object: Name,
            test: Node<Test>,
            on: Option<Subject> => when(!object.is_empty()),
            zone: Option<CounterScope> => when(object.is_empty()),
        },
        24 RegisterAccess { register: Register, index: Node<Self> => register.indices(tables) },
        25 Remove { left: Amount, right: Amount },
        26 Minus { left: Amount, right: Amount },
        28 Minimum { left: Amount, right: Amount },
        29 Maximum { left: Amount, right: Amount },
        33 IntList { operation: Node<IntListQuery> },
        34 TargetList { operation: Node<TargetListQuery> },
        37 IfThenElse { test: Node<Test>, then: Node<Self> => meaning, otherwise: Node<Self> => meaning },
        38 AndNot { left: Amount, right: Amount },
        39 Position { card: Subject },
        40 BitCount { value: Amount },
        41 CardColors { card: Subject },
        42 HighestAmong { zone: Restriction, test: Node<Test>, value: Amount },
        43 LowestAmong { zone: Restriction, test: Node<Test>, value: Amount },
        44 StringMethod { method: Name, arguments: List<Amount> },
        45 ObjectValue { class: Name, value: Str },
        46 CardTypes { card: Subject },
        47 CardProperties { operation: SetOperation, card: Subject, other: Subject, lowest: PropertyValue, highest: PropertyValue },
        48 ManaPaid { card: Subject, color: ManaValue },
        49 AbstractValue { value: GameValue },
        50 TestOn { subject: Subject },
        51 ToIndex { value: Amount },
        52 ToCode { value: Amount },
        53 Negative { value: Amount },
        54 Decrement { value: Amount },
        55 Increment { value: Amount },
        56 DeckCounter { test: Node<Test> },
    } + {
        /// A constant is just its name or number.
        const SHORTHAND: Shorthand = Shorthand {
            abridge: |term, _| term.unwrapped_from("int-value"),
            expand: |term, arena| match term.form {
                Form::Word => term.wrapped_in("int-value", arena),
                _ => term,
            },
        };
    }

    #[non_exhaustive]
    pub enum IntListQuery: u8 as "question about a number list" {
        /// Only the loader knows it.
        0 Add { list: ListIndex },
        14 Counter { list: ListIndex, value: Amount },
        27 LastIndexOf { list: ListIndex, value: Amount },
        28 Minimum { list: ListIndex },
        29 Maximum { list: ListIndex },
        30 Size { list: ListIndex },
        31 First { list: ListIndex },
        32 Last { list: ListIndex },
        36 IndexOf { list: ListIndex, value: Amount },
    }

    #[non_exhaustive]
    pub enum TargetListQuery: u8 as "question about a target list" {
        0 Add { list: ListIndex, value: Amount },
        14 Counter { list: ListIndex, target: Subject },
        27 LastIndexOf { list: ListIndex, target: Subject },
        28 Minimum { list: ListIndex, value: Amount },
        29 Maximum { list: ListIndex, value: Amount },
        30 Size { list: ListIndex },
        35 IndexOfSavedList { list: ListIndex, target: Subject },
        36 IndexOf { list: ListIndex, target: Subject },
    }

    #[non_exhaustive]
    pub enum ValueList: u8 as "list of values" {
        /// From its first value to its second.
        0 Range { values: List<Amount> },
        1 Collection { values: List<Amount> },
    }
}
