//! The actions on saved lists of targets and of numbers.
//!
//! The second id byte is an operation. Some operations have a third, for what they act on.

use super::*;

record! {
    with tables: Tables, also tree;

    /// What an action on a saved list begins with.
    pub struct OnList {
        name: Name,
        debug: DebugText,
        list: ListIndex,
    }
}

tagged! {
    with tables: Tables, also tree;

    #[non_exhaustive]
    pub enum TargetListAction: u8 as "operation on target lists" {
        2 Clear(OnList),
        14 Counter { what: Node<CountTargets> },
        16 RemoveLast(OnList),
        17 RemoveFirst(OnList),
        18 RemoveTail(OnList),
        19 RemoveQueue(OnList),
        20 CollapseCombat(OnList) { groups: Amount },
        21 Save { what: Node<SaveTargets> },
        22 Load { what: Node<LoadTargets> },
        23 Filter(OnList) { test: Node<Test> },
        25 Remove { what: Node<RemoveTargets> },
        57 RemoveAll(OnList),
        58 AddAll(OnList),
    }

    #[non_exhaustive]
    pub enum CountTargets: u8 as "way to count targets" {
        1 OccurenceList(OnList),
        2 OccurenceTarget(OnList) { target: Subject },
    }

    #[non_exhaustive]
    pub enum LoadTargets: u8 as "way to load targets" {
        3 LoadList(OnList),
        4 LoadIndex(OnList) { index: Amount },
    }

    #[non_exhaustive]
    pub enum SaveTargets: u8 as "way to save targets" {
        8 SaveTarget(OnList) { index: ListIndex, target: Subject },
        9 SaveIndex(OnList) { index: Amount },
        10 SaveList(OnList),
    }

    #[non_exhaustive]
    pub enum RemoveTargets: u8 as "way to remove targets" {
        13 RemoveTarget(OnList) { target: Subject },
        14 RemoveIndex(OnList) { index: Amount },
        15 RemoveList(OnList),
    }

    #[non_exhaustive]
    pub enum IntListAction: u8 as "operation on number lists" {
        0 Add(OnList) { index: ListIndex, value: Amount },
        1 Set(OnList) { index: ListIndex, value: Amount },
        2 Clear(OnList),
        3 Mult(OnList) { index: ListIndex, value: Amount },
        5 And(OnList) { index: ListIndex, value: Amount },
        6 Or(OnList) { index: ListIndex, value: Amount },
        9 Xor(OnList) { index: ListIndex, value: Amount },
        10 DivTruncated(OnList) { index: ListIndex, value: Amount },
        11 DivRounded(OnList) { index: ListIndex, value: Amount },
        12 AddRounded(OnList) { index: ListIndex, value: Amount },
        13 AddTruncated(OnList) { index: ListIndex, value: Amount },
        14 Counter { what: Node<CountInts> },
        16 RemoveLast(OnList),
        17 RemoveFirst(OnList),
        18 RemoveTail(OnList),
        19 RemoveQueue(OnList),
        21 Save { what: Node<SaveInts> },
        22 Load(OnList),
        25 Remove { what: Node<RemoveInts> },
        26 Minus(OnList) { index: ListIndex, value: Amount },
    }

    #[non_exhaustive]
    pub enum CountInts: u8 as "way to count numbers" {
        1 OccurenceList(OnList),
        2 OccurenceTarget(OnList) { value: Amount },
    }

    #[non_exhaustive]
    pub enum SaveInts: u8 as "way to save numbers" {
        8 SaveTarget(Caption) { index: ListIndex, list: ListIndex, value: Amount },
        9 SaveIndex(Caption) { index: Amount, list: ListIndex },
        10 SaveList(OnList),
    }

    #[non_exhaustive]
    pub enum RemoveInts: u8 as "way to remove numbers" {
        13 RemoveTarget(OnList) { value: Amount },
        14 RemoveIndex(Caption) { index: Amount, list: ListIndex },
        15 RemoveList(OnList),
    }
}
