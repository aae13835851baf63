//! The actions that only change the target list, in both directions.
//!
//! A target that is needed after other cards have been in the list is kept on the game's stack of
//! saved lists, from the first effect to the last.

use std::ops::Range;

use super::holes::Class;
use super::names::{Entry, SPARE_REGISTER, State};
use super::steps::{Steps, is_waiting};
use super::table::{Direction, Section};
use super::terms::is_caption;
use crate::wire::node::{Arena, Term};

/// No real ability comes near, and each action is tried against each entry.
const MOST_ENTRIES: usize = 8;

/// The name of a node that the game leaves out when it describes an ability.
pub(super) const HIDDEN: Term = Term::text("%").named("name");
const LAST_SAVED: Term = Term::word("last").named("list");

pub(super) const CLEAR: Term = Term::call("target-list", &[Term::call("clear", &[HIDDEN])]);
pub(super) const REMOVE_FIRST: Term =
    Term::call("target-list", &[Term::call("remove-first", &[HIDDEN])]);
pub(super) const SAVE: Term =
    Term::call("target-list", &[Term::call("save", &[Term::call("save-list", &[HIDDEN])])]);
pub(super) const LOAD: Term = Term::call(
    "target-list",
    &[Term::call("load", &[Term::call("load-list", &[HIDDEN, LAST_SAVED])])],
);
pub(super) const DISCARD_SAVED: Term = Term::call(
    "target-list",
    &[Term::call("remove", &[Term::call("remove-list", &[HIDDEN, LAST_SAVED])])],
);

/// The test that a target is left.
pub(super) const HAS_TARGETS: Term = Term::call(
    "different",
    &[Term::call("abstract-value", &[Term::word("target-list-size")]), Term::word("0")],
);

/// Without a host, `attached-to` is a card of the game's own, which has no type.
pub(super) const IS_A_CARD: Term =
    Term::call("has-idcard", &[Term::word("tested"), Term::word("permanent")]);

/// The game drops illegal targets, which moves the others, unless the cost also has a pick. This
/// one is hopped over.
pub(super) const KEEP_POSITIONS: [Term; 3] = [
    Term::call("hop", &[Term::word("2"), HIDDEN]),
    Term::call(
        "target",
        &[
            Term::word("player").named("register"),
            Term::word("no-event").named("options"),
            HIDDEN,
            Term::word("1").named("hop"),
        ],
    ),
    Term::call("hop", &[Term::word("1"), HIDDEN]),
];

/// Adds the saved entry at `slot`.
pub(super) fn load_entry(slot: usize, arena: &Arena) -> Term<'_> {
    let index = arena.call("load-index", &[arena.number(slot), HIDDEN, LAST_SAVED]);
    arena.call("target-list", &[arena.call("load", &[index])])
}

/// Keeps `amount`, which is about an entry, for an action that needs the list for something else.
pub(super) fn keep<'t>(amount: Term<'t>, arena: &'t Arena) -> Term<'t> {
    let fields = [
        SPARE_REGISTER.named("index"),
        Term::word("set").named("operation"),
        amount.named("value"),
        Term::word("this").named("on"),
        HIDDEN,
    ];
    arena.call("modify-targetable-register", &fields)
}

/// Takes out the entries that fail `test`.
pub(super) fn filter<'t>(test: Term<'t>, arena: &'t Arena) -> Term<'t> {
    arena.call("target-list", &[arena.call("filter", &[test.named(""), HIDDEN])])
}

impl<'t> Steps<'t> {
    /// Follows the first of `nodes`, if they only change the list. Returns how many those are.
    pub(super) fn selection(&mut self, nodes: &[Term<'t>]) -> Option<usize> {
        let first = &nodes[0];
        if first.is("target-list") {
            return self.change_list(first.part(0)).map(|()| 1);
        } else if self.keep_amount(first).is_some() {
            return Some(1);
        } else if self.is_cost_padding(nodes) {
            return Some(KEEP_POSITIONS.len());
        } else if first.is("if-then-else") && *first.part(0) == HAS_TARGETS {
            // Without a target the ability ends, so a lone one is there from now on.
            if let [only] = &mut self.names.list[..] {
                only.may_be_missing = false;
            }
            let reaches_end = first.part(1).as_number::<usize>()? + 1 >= nodes.len();
            return reaches_end.then_some(1);
        }
        let (length, class, subject) = match first.parts {
            [name] if first.is("target") && !name.word.ends_with("-target") => {
                let (class, subject) = self.names.meaning(name.word)?;
                (1, class, subject)
            }
            _ => Section::of_classes().iter().find_map(|&(class, section)| {
                section.rows_for(Direction::Read, first).iter().find_map(|row| {
                    Some((row.nodes.len(), class, *self.reader().front(row, nodes)?.last()?))
                })
            })?,
        };
        let choice = nodes[..length].iter().find(|node| node.is("target"));
        let test = choice.map_or(Term::ABSENT, |node| node.get("test").named(""));
        let entry = Entry { test, ..Entry::new(class, State::Fresh, subject) };
        self.names.list.push(entry);
        (self.names.list.len() <= MOST_ENTRIES).then_some(length)
    }

    /// Follows `node`, if it is one of [`keep`].
    fn keep_amount(&mut self, node: &Term<'t>) -> Option<()> {
        let value = node.get("value");
        let is_setting =
            node.get("index").is(SPARE_REGISTER.word) && node.get("operation").is("set");
        if !is_setting || !node.get("on").is("this") || !value.is("register-access") {
            return None;
        }
        self.names.kept =
            Some([self.reader().one("AMOUNT", value)?, self.reader().one("LIFE", value)?]);
        Some(())
    }

    fn is_cost_padding(&self, nodes: &[Term]) -> bool {
        let is_same = |(node, known): (&Term, &Term)| {
            let fields = |it: &Term| it.parts.iter().filter(|part| !is_caption(part)).count();
            node.word == known.word
                && node.part(0) == known.part(0)
                && fields(node) == fields(known)
        };
        nodes.len() >= KEEP_POSITIONS.len() && nodes.iter().zip(&KEEP_POSITIONS).all(is_same)
    }

    fn change_list(&mut self, change: &Term<'t>) -> Option<()> {
        let length = self.names.list.len();
        let is_plain = |it: &Term| it.parts.iter().all(is_caption);
        let inner = change.part(0);
        let is_last_saved = inner.get("list").is("last") && !self.saved.is_empty();
        match (change.word, inner.word) {
            ("clear", _) if is_plain(change) => self.remove(0..length),
            ("remove-first", _) if is_plain(change) && self.names.list.first()?.is_one() => {
                self.remove(0..1)
            }
            ("remove-last", _) if is_plain(change) && self.names.list.last()?.is_one() => {
                self.remove(length - 1..length)
            }
            ("filter", _) if change.get("list").is_absent() => self.check_entries(inner),
            ("save", "save-list") if is_plain(inner) && self.saved.is_empty() && length > 0 => {
                for (slot, entry) in self.names.list.iter_mut().enumerate() {
                    entry.slot = Some(slot);
                }
                self.saved = self.names.list.to_vec();
                Some(())
            }
            ("load", "load-list") if is_last_saved && length == 0 => {
                self.names.list.extend_from_slice_copy(&self.saved);
                Some(())
            }
            ("load", "load-index") if is_last_saved && length == 0 => {
                let are_single = self.saved.iter().all(|it| it.is_one() && !it.may_be_missing);
                let entry =
                    self.saved.get(inner.part(0).as_number::<usize>()?).filter(|_| are_single)?;
                self.names.list.push(*entry);
                Some(())
            }
            ("remove", "remove-list") if is_last_saved && self.depth == 0 => self.discard_saved(),
            _ => None,
        }
    }

    /// A filter that only takes out what has left its zone, or is no longer a legal target.
    fn check_entries(&mut self, test: &Term) -> Option<()> {
        let list = &mut self.names.list;
        let asks_for_zone = |entry: &Entry| {
            let is_its_zone =
                test.part(0).is("tested") && entry.class.zone() == Some(test.part(1).word);
            (test.is("in-zone") && is_its_zone)
                || (*test == IS_A_CARD && entry.class == Class::Permanent)
        };
        let is_legality = |entry: &Entry| {
            entry.test == *test || (test.is("or") && test.parts.contains(&entry.test))
        };
        let is_first = |entry: &Entry| test.is("or") && *test.part(0) == entry.test;
        // Two tests are one `or`, into which an `or` of the second has been merged.
        let are_both = list.len() == 2 && is_first(&list[0]);
        if list.is_empty()
            || !(are_both || list.iter().all(|it| asks_for_zone(it) || is_legality(it)))
        {
            return None;
        }
        list.iter_mut().for_each(|entry| entry.may_be_missing = entry.class != Class::Player);
        Some(())
    }

    fn discard_saved(&mut self) -> Option<()> {
        let list = &mut self.names.list;
        let is_listed = |saved: &Entry| list.iter().any(|entry| entry.slot == saved.slot);
        if self.saved.iter().any(|saved| is_waiting(saved) && !is_listed(saved)) {
            return None;
        }
        list.iter_mut().for_each(|entry| entry.slot = None);
        self.saved.clear();
        Some(())
    }

    /// Takes entries out of the list, unless that would lose a target that nothing was done to.
    pub(super) fn remove(&mut self, range: Range<usize>) -> Option<()> {
        let is_lost = |entry: &Entry| is_waiting(entry) && entry.slot.is_none();
        if self.names.list.get(range.clone())?.iter().any(is_lost) {
            return None;
        }
        self.names.list.drain(range);
        Some(())
    }
}
