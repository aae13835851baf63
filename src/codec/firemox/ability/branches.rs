//! What hops and choices among the actions say: "if", "unless", "instead", "you may", modes, and "where X is".
//!
//! `compile_branches` writes these, and has their layouts.

use super::names::Entry;
use super::steps::{Step, Steps, changes_list, is_waiting};
use super::terms::mentions;
use crate::wire::node::{Arena, Term};

pub(super) const END: Term = Term::word("end");
pub(super) const IF_DONE: &str = "if-you-do";
pub(super) const IF_NOT_DONE: &str = "if-you-don't";
pub(super) const INSTEAD_IF: &str = "instead-if";
/// The words of the model that stand for the value of X.
pub(super) const X_WORDS: [&str; 2] = ["X", "-X"];

/// Each level is tried in several ways. No real ability has more.
const MOST_DEPTH: usize = 4;

/// How far `node` hops, if it is a `hop` forwards.
fn hop_of(node: &Term) -> Option<usize> {
    node.part(0).as_number().filter(|_| node.is("hop"))
}

/// The test that a player can carry out `nodes`, as `inf-equal(NEEDED, AVAILABLE)`.
pub(super) fn feasibility<'t>(nodes: &[Term<'t>], arena: &'t Arena) -> Term<'t> {
    let cards = |test: &Term<'t>, zone: &Term<'t>| {
        arena.call("counter", &[test.named("test"), zone.named("zone")])
    };
    let available = |node: &Term<'t>, next: &Term<'t>| match node.word {
        "target" if node.get("options").is("no-event") => {
            Some(cards(node.get("test"), node.get("zone")))
        }
        "target-random" => Some(cards(node.get("test"), node.get("zone"))),
        "target" if next.part(0).is("filter") => {
            let is_it = arena.call("is-tested", &[*node.part(0), Term::word("tested")]);
            Some(cards(&is_it, next.part(0).part(0).part(1)))
        }
        _ => None,
    };
    let times = |at: usize| match at.checked_sub(1).map(|before| &nodes[before]) {
        Some(repeat) if repeat.is("repeat-action") => *repeat.part(0),
        _ => Term::word("1"),
    };
    let removal = nodes.iter().position(|node| node.is("remove-object")).map(|at| {
        let object = nodes[at].part(0).named("object");
        [times(at), arena.call("counter", &[object, Term::word("this").named("on")])]
    });
    let bounds = removal.or_else(|| {
        nodes.iter().enumerate().find_map(|(at, node)| {
            match node.get("index").is("toughness/life") {
                true if node.get("operation").is("minus") => {
                    let life =
                        arena.call("register-access", &[Term::word("you"), Term::word("life")]);
                    Some([node.get("value").named(""), life])
                }
                _ => {
                    Some([times(at), available(node, nodes.get(at + 1).unwrap_or(&Term::ABSENT))?])
                }
            }
        })
    });
    arena.call("inf-equal", &bounds.unwrap_or([Term::word("0"); 2]))
}

impl<'t> Steps<'t> {
    /// The first of `nodes`, if they begin with a hop or a choice of a known layout.
    pub(super) fn branch(&mut self, nodes: &[Term<'t>]) -> Option<(usize, Step<'t>)> {
        if self.is_cost || self.depth >= MOST_DEPTH {
            return None;
        }
        let layouts: [fn(&mut Self, &[Term<'t>]) -> _; 5] =
            [Self::conditional, Self::replacement, Self::offer, Self::fork, Self::definition];
        layouts.into_iter().find_map(|layout| {
            let mut after = Self { depth: self.depth + 1, ..self.clone() };
            let (length, said): (usize, Vec<Term<'t>>) = layout(&mut after, nodes)?;
            *self = Self { depth: self.depth, ..after };
            Some((length, self.names.arena.terms(&said)))
        })
    }

    /// Notes that `nodes`, which have just been followed, may also have been hopped over.
    pub(super) fn rejoin(&mut self, nodes: &[Term]) -> Option<()> {
        if nodes.iter().any(changes_list) {
            self.remove(0..self.names.list.len())?;
            self.names.list.push(Entry::unnamed());
        }
        Some(())
    }

    /// What a branch of these `nodes` says, without a mark at its end.
    fn optional_nodes(&mut self, nodes: &[Term<'t>]) -> Option<Vec<Term<'t>>> {
        let mut said = self.run(nodes)?.concat();
        self.rejoin(nodes)?;
        said.pop_if(|last| *last == END);
        (!said.is_empty()).then_some(said)
    }

    /// "If FACT, ..." and "... unless FACT".
    fn conditional(&mut self, nodes: &[Term<'t>]) -> Option<(usize, Vec<Term<'t>>)> {
        let (arena, first) = (self.names.arena, nodes.first().filter(|it| it.is("if-then-else"))?);
        let fact = self.reader().one("FACT", first.part(0))?;
        let length = first.part(1).as_number::<usize>()?;
        if let (2, Some(hop)) = (length, nodes.get(1).and_then(hop_of)) {
            let body = self.optional_nodes(nodes.get(2..1 + hop)?)?;
            return Some((1 + hop, [body, vec![arena.call("unless-true", &[fact])]].concat()));
        }
        let body = self.optional_nodes(nodes.get(1..length)?)?;
        Some((length, [vec![arena.call("if", &[fact])], body, vec![END]].concat()))
    }

    /// One action, and what is done "instead if FACT".
    fn replacement(&mut self, nodes: &[Term<'t>]) -> Option<(usize, Vec<Term<'t>>)> {
        let first = nodes.first().filter(|it| it.is("if-then-else") && it.part(1).is("2"))?;
        let other_start = 1 + hop_of(nodes.get(1)?)?;
        let (last, usual_nodes) = nodes.get(2..other_start)?.split_last()?;
        let end = other_start + hop_of(last)?.checked_sub(1)?;
        let fact_before = self.reader().one("FACT", first.part(0));
        let usual = self.optional_nodes(usual_nodes)?;
        // The fact is tested first and printed last, where "it" is what the action has named.
        let fact = match usual_nodes.iter().any(changes_list) {
            true => fact_before.filter(|fact| !mentions(&[*fact], &["it"]))?,
            false => self.reader().one("FACT", first.part(0))?,
        };
        if !usual[1..].iter().all(|it| it.is("detail")) {
            return None;
        }
        let other = self.optional_nodes(nodes.get(other_start..end)?)?;
        let instead = self.names.arena.call(INSTEAD_IF, &[fact]);
        Some((end, [usual, vec![instead], other, vec![END]].concat()))
    }

    /// "You may ...", and "If you do" and "If you don't" after that or after an action that may fail.
    fn offer(&mut self, nodes: &[Term<'t>]) -> Option<(usize, Vec<Term<'t>>)> {
        let guard = nodes.first().filter(|it| it.is("if-then-else"));
        let mut at = usize::from(guard.is_some());
        let mut end = guard.map(|guard| guard.part(1).as_number::<usize>());
        let is_optional = is_labelled_choice(&nodes[at..], 1) && nodes[at].get("cancel").is("true");
        if is_optional {
            let declined = at + 1 + nodes[at].get("hop").as_number::<usize>()?;
            if *end.get_or_insert(Some(declined)) != Some(declined)
                || hop_of(&nodes[at + 1]) != Some(1)
            {
                return None;
            }
            at += 2;
        }
        let (start, mut end) = (at, end??);
        let (steps, length) = self.run_to_hop(nodes.get(at..end)?)?;
        let needed = feasibility(&nodes[at..at + length], self.names.arena);
        if guard.is_some_and(|guard| *guard.part(0) != needed) || steps.is_empty() {
            return None;
        }
        at += length;
        let mut said = steps.concat();
        said.pop_if(|last| *last == END);
        if is_optional {
            said = [Term::word("may")].into_iter().chain(said.iter().map(as_price)).collect();
            said.push(END);
        }
        if at < end && hop_of(&nodes[at]) == Some(1) {
            let (steps, length) = self.run_to_hop(&nodes[at + 1..end])?;
            said.extend([Term::word(IF_DONE)].into_iter().chain(steps.concat()));
            said.pop_if(|last| *last == END);
            said.push(END);
            at += 1 + length;
        }
        self.rejoin(&nodes[start..at])?;
        if at < end {
            let length = hop_of(&nodes[at]).filter(|_| at + 1 == end)?.checked_sub(1)?;
            let declined = self.optional_nodes(nodes.get(end..end + length)?)?;
            said.extend([Term::word(IF_NOT_DONE)].into_iter().chain(declined).chain([END]));
            end += length;
        }
        Some((end, said))
    }

    /// A penalty "unless" a price is paid, which has a guard, or else two modes.
    fn fork(&mut self, nodes: &[Term<'t>]) -> Option<(usize, Vec<Term<'t>>)> {
        let guard = nodes.first().filter(|it| it.is("if-then-else"));
        let at = usize::from(guard.is_some());
        if !is_labelled_choice(&nodes[at..], 2) || !nodes[at].get("cancel").is_absent() {
            return None;
        }
        let first_start = at + 1 + hop_of(&nodes[at + 1])?;
        let (last, second) = nodes.get(at + 4..first_start)?.split_last()?;
        let end = first_start + hop_of(last)?.checked_sub(1)?;
        let arena = self.names.arena;
        let is_guarded = |guard: &Term| {
            *guard.part(0) == feasibility(second, arena)
                && guard.part(1).as_number() == Some(first_start)
        };
        if !guard.is_none_or(is_guarded) || hop_of(&nodes[at + 3]) != Some(1) {
            return None;
        }
        let first = self.optional_nodes(nodes.get(first_start..end)?)?;
        let second = self.optional_nodes(second)?;
        let said = match guard {
            Some(_) => {
                [first, vec![Term::word("unless")], second.iter().map(as_price).collect()].concat()
            }
            None => modes(vec![first, second], arena),
        };
        Some((end, said))
    }

    /// "... where X is AMOUNT", which the game works out before the actions that use it.
    fn definition(&mut self, nodes: &[Term<'t>]) -> Option<(usize, Vec<Term<'t>>)> {
        let sets_x = |it: &&Term| {
            it.is("modify-stack-register")
                && it.get("index").is("0")
                && it.get("operation").is("set")
        };
        let amount = self.reader().one("AMOUNT", nodes.first().filter(sets_x)?.get("value"))?;
        let length =
            nodes.iter().position(|it| it.part(0).part(0).is("remove-list")).unwrap_or(nodes.len());
        let (steps, length) = self.run_to_hop(nodes.get(1..length)?)?;
        let mut said = steps.concat();
        let last = said.iter().rposition(|it| mentions(&[*it], &X_WORDS))?;
        let details = said[last + 1..].iter().take_while(|it| it.is("detail")).count();
        said.insert(last + 1 + details, self.names.arena.call("where-X-is", &[amount]));
        Some((1 + length, said))
    }

    /// A choice that runs to the end of `nodes`, as the game's own cards have it.
    pub(super) fn final_choice(&mut self, nodes: &[Term<'t>], is_first: bool) -> Option<Step<'t>> {
        let (choice, rest) = nodes.split_first().filter(|(it, _)| is_your_choice(it))?;
        if self.is_cost || self.depth >= MOST_DEPTH || !choice.get("hop").is("0") {
            return None;
        }
        let arena = self.names.arena;
        let said = match choice.get("branches").parts {
            // Declining ends the ability, so whatever follows the branch depends on it too.
            [_] if choice.get("cancel").is("true") && !rest.iter().any(ends_if_declined) => {
                optional(&self.run(rest)?)?
            }
            lengths
                if choice.get("cancel").is_absent() && !self.names.list.iter().any(is_waiting) =>
            {
                let run = |nodes| {
                    let mut steps = Self { depth: MOST_DEPTH, ..self.clone() };
                    Some(
                        steps
                            .run(nodes)
                            .filter(|it| !it.is_empty() && steps.is_finished())?
                            .concat(),
                    )
                };
                let branches = split(lengths, rest)?.into_iter().map(run).collect::<Option<_>>()?;
                either(branches, is_first, arena)?
            }
            _ => return None,
        };
        // A sentence cannot put a delay inside a choice.
        (!said.iter().any(|action| action.is("later"))).then(|| arena.terms(&said))
    }
}

fn is_your_choice(node: &Term) -> bool {
    let player = node.get("player");
    node.is("choice") && (player.is_absent() || player.is("you") || player.is("controller"))
}

fn ends_if_declined(node: &Term) -> bool {
    node.is("choice") && node.get("cancel").is("true") && node.get("hop").is("0")
}

/// Whether `nodes` begin with a choice of `count` branches, each of which is one hop.
fn is_labelled_choice(nodes: &[Term], count: usize) -> bool {
    let Some((choice, hops)) = nodes.get(..2 * count).and_then(<[_]>::split_first) else {
        return false;
    };
    let branches = choice.get("branches").parts;
    is_your_choice(choice)
        && branches.len() == count
        && branches.iter().all(|length| length.is("1"))
        && hops.iter().all(|it| it.is("hop"))
}

/// All of `nodes` as branches of these `lengths`, with a hop to the end between each two.
fn split<'v, 't>(lengths: &[Term], mut nodes: &'v [Term<'t>]) -> Option<Vec<&'v [Term<'t>]>> {
    let mut branches = Vec::new();
    for length in lengths {
        let (branch, after) = nodes.split_at_checked(length.as_number()?)?;
        nodes = match after {
            [hop, next @ ..] if hop_of(hop) == Some(after.len()) => next,
            [] => after,
            _ => return None,
        };
        branches.push(branch);
    }
    nodes.is_empty().then_some(branches)
}

/// Life that a player chooses to lose is paid.
fn as_price<'t>(action: &Term<'t>) -> Term<'t> {
    match action.is("lose-life") && action.part(0).is("you") {
        true => Term::call("pay-life", std::slice::from_ref(action.part(1))),
        false => *action,
    }
}

/// "You may" and the first step. "If you do" and the others.
fn optional<'t>(steps: &[Step<'t>]) -> Option<Vec<Term<'t>>> {
    let (first, others) = steps.split_first()?;
    let mut said = vec![Term::word("may")];
    said.extend(first.iter().map(as_price));
    said.extend(others.iter().take(1).flat_map(|_| [END, Term::word(IF_DONE)]));
    Some([said, others.concat()].concat())
}

fn modes<'t>(modes: Vec<Vec<Term<'t>>>, arena: &'t Arena) -> Vec<Term<'t>> {
    let modes = modes.into_iter().flat_map(|mode| [Term::word("mode")].into_iter().chain(mode));
    [arena.call("choose-modes", &[Term::word("one")])].into_iter().chain(modes).collect()
}

/// A penalty "unless" a price is paid, or else modes, which must be the whole effect.
fn either<'t>(
    branches: Vec<Vec<Term<'t>>>,
    is_whole_effect: bool,
    arena: &'t Arena,
) -> Option<Vec<Term<'t>>> {
    let is_sacrifice = |action: &Term| action.is("sacrifice") && action.part(1).is("this");
    let is_payment = |action: &Term| action.is("pay-mana") || as_price(action).is("pay-life");
    if let [one, other] = &branches[..]
        && let ([one], [other]) = (&one[..], &other[..])
        && let Some([penalty, price]) = [[one, other], [other, one]]
            .into_iter()
            .find(|[penalty, price]| is_sacrifice(penalty) || is_payment(price))
    {
        return Some(match is_sacrifice(penalty) && price.is("pay-mana") {
            true => {
                vec![arena.call("sacrifice-unless-paid", &[Term::word("this"), *price.part(0)])]
            }
            false => vec![*penalty, Term::word("unless"), as_price(price)],
        });
    }
    let has_payment = branches.iter().flatten().any(|action| action.is("pay-mana"));
    (is_whole_effect && branches.len() > 1 && !has_payment).then(|| modes(branches, arena))
}
