//! The operations of `<target-list>`, `<int-list>` and `<private-object>`.

use super::element::{Element, Elements};
use crate::codec::firemox::layout::*;

pub(super) const TARGET_LIST: Elements<TargetListAction> = {
    use TargetListAction::*;
    &[
        ("add-all", |e| AddAll { shared: on_list(e) }),
        ("clear", |e| Clear { shared: on_list(e) }),
        ("collapse-combat", |e| CollapseCombat {
            shared: on_given_list(e),
            groups: e.operand("nb-attacking-group"),
        }),
        ("counter", |e| Counter { what: count_targets(e).into() }),
        ("filter", |e| Filter { shared: on_list(e), test: e.test_in("test") }),
        ("load", |e| Load { what: load_targets(e).into() }),
        ("remove", |e| Remove { what: remove_targets(e).into() }),
        ("remove-all", |e| RemoveAll { shared: on_list(e) }),
        ("remove-first", |e| RemoveFirst { shared: on_list(e) }),
        ("remove-last", |e| RemoveLast { shared: on_list(e) }),
        ("remove-queue", |e| RemoveQueue { shared: on_list(e) }),
        ("remove-tail", |e| RemoveTail { shared: on_list(e) }),
        ("save", |e| Save { what: save_targets(e).into() }),
    ]
};

pub(super) const INT_LIST: Elements<IntListAction> = {
    use IntListAction::*;
    &[
        ("add", |e| Add { shared: on_list(e), index: index(e), value: value(e) }),
        ("add-half-rounded", |e| AddRounded {
            shared: on_list(e),
            index: index(e),
            value: value(e),
        }),
        ("add-half-truncated", |e| AddTruncated {
            shared: on_list(e),
            index: index(e),
            value: value(e),
        }),
        ("and", |e| And { shared: on_list(e), index: index(e), value: value(e) }),
        ("clear", |e| Clear { shared: on_list(e) }),
        ("counter", |e| Counter { what: count_ints(e).into() }),
        ("div-rounded", |e| DivRounded { shared: on_list(e), index: index(e), value: value(e) }),
        ("div-truncated", |e| DivTruncated {
            shared: on_list(e),
            index: index(e),
            value: value(e),
        }),
        ("load", |e| Load { shared: on_given_list(e) }),
        ("minus", |e| Minus { shared: on_list(e), index: index(e), value: value(e) }),
        ("mult", |e| Mult { shared: on_list(e), index: index(e), value: value(e) }),
        ("or", |e| Or { shared: on_list(e), index: index(e), value: value(e) }),
        ("remove", |e| Remove { what: remove_ints(e).into() }),
        ("remove-first", |e| RemoveFirst { shared: on_list(e) }),
        ("remove-last", |e| RemoveLast { shared: on_list(e) }),
        ("remove-queue", |e| RemoveQueue { shared: on_list(e) }),
        ("remove-tail", |e| RemoveTail { shared: on_list(e) }),
        ("save", |e| Save { what: save_ints(e).into() }),
        ("set", |e| Set { shared: on_list(e), index: index(e), value: value(e) }),
        ("xor", |e| Xor { shared: on_list(e), index: index(e), value: value(e) }),
    ]
};

pub(super) const PRIVATE_OBJECT: Elements<ObjectMapAction> = {
    use ObjectMapAction::*;
    &[
        ("add", |e| Add { shared: e.caption(), object: e.subject("object"), key: key(e) }),
        ("clear", |e| Clear { shared: e.caption() }),
        ("remove", |e| Remove { shared: e.caption(), object: e.subject("object"), key: key(e) }),
        ("save", |e| Save { shared: e.caption(), object: e.subject("object"), key: key(e) }),
    ]
};

fn on_list(e: Element) -> OnList {
    let Caption { name, debug } = e.caption();
    OnList { name, debug, list: e.list() }
}

fn on_given_list(e: Element) -> OnList {
    let Caption { name, debug } = e.caption();
    OnList { name, debug, list: e.operand("list-index") }
}

fn index(e: Element) -> ListIndex {
    e.list_index("index")
}

fn value(e: Element) -> Amount {
    e.operand("value")
}

fn key(e: Element) -> Name {
    Name(e.required("object-name").map(|it| it.latin1()).unwrap_or_default())
}

fn count_targets(e: Element) -> CountTargets {
    match e.has_attribute("target") {
        true => CountTargets::OccurenceTarget { shared: on_list(e), target: e.subject("target") },
        false => CountTargets::OccurenceList { shared: on_list(e) },
    }
}

fn load_targets(e: Element) -> LoadTargets {
    match e.has("index") {
        true => LoadTargets::LoadIndex { shared: on_list(e), index: e.operand("index") },
        false => LoadTargets::LoadList { shared: on_list(e) },
    }
}

fn save_targets(e: Element) -> SaveTargets {
    let shared = on_list(e);
    if e.has_attribute("target") {
        SaveTargets::SaveTarget { shared, index: index(e), target: e.subject("target") }
    } else if e.has("index") {
        SaveTargets::SaveIndex { shared, index: e.operand("index") }
    } else {
        SaveTargets::SaveList { shared }
    }
}

fn remove_targets(e: Element) -> RemoveTargets {
    let shared = on_list(e);
    if e.has_attribute("target") {
        RemoveTargets::RemoveTarget { shared, target: e.subject("target") }
    } else if e.has("index") {
        RemoveTargets::RemoveIndex { shared, index: e.operand("index") }
    } else {
        RemoveTargets::RemoveList { shared }
    }
}

/// The game's compiler has the two cases the wrong way round, so it never writes a value.
fn count_ints(e: Element) -> CountInts {
    match e.has("value") || e.child("valueIScounter").is_some() {
        true => CountInts::OccurenceList { shared: on_list(e) },
        false => CountInts::OccurenceTarget { shared: on_list(e), value: value(e) },
    }
}

fn save_ints(e: Element) -> SaveInts {
    if e.has("value") {
        SaveInts::SaveTarget {
            shared: e.caption(),
            index: index(e),
            list: e.list(),
            value: value(e),
        }
    } else if e.has("index") {
        SaveInts::SaveIndex { shared: e.caption(), index: e.operand("index"), list: e.list() }
    } else {
        SaveInts::SaveList { shared: on_list(e) }
    }
}

fn remove_ints(e: Element) -> RemoveInts {
    if e.has("value") {
        RemoveInts::RemoveTarget { shared: on_list(e), value: value(e) }
    } else if e.has("index") {
        RemoveInts::RemoveIndex { shared: e.caption(), index: e.operand("index"), list: e.list() }
    } else {
        RemoveInts::RemoveList { shared: on_list(e) }
    }
}
