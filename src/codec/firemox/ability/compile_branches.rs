//! The hops and choices for "if", "unless", "instead", "you may", modes, and "where X is".
//!
//! ```text
//! if FACT, A          if-then-else(FACT, past A), A
//! A unless FACT       if-then-else(FACT, 2), hop(past A), A
//! you may A           GUARD, choice(to C if declined), LABEL, A,
//!   if you do, B        hop(1), B,
//!   if you don't, C     hop(past C), C
//! A unless B          GUARD, choice, LABEL(to A), hop(2), LABEL, B, hop(past A), A
//! A; instead if F, B  if-then-else(F, 2), hop(to B), A, hop(past B), B
//! A where X is N      modify-stack-register(0, set, N), A
//! ```
//!
//! A branch of a choice is only its label, a hop with a name. With more in it, the game ends the whole
//! ability, or throws, when the branch has nothing to pick. A guard asks for that beforehand.

use super::branches::{END, IF_DONE, IF_NOT_DONE, INSTEAD_IF, X_WORDS, feasibility};
use super::compile::Compiler;
use super::steps::changes_list;
use super::target_list::HIDDEN;
use super::terms::mentions;
use crate::wire::node::{Arena, Term};

type Nodes<'t> = Vec<Term<'t>>;

/// The actions of the sentence that `actions` begin with, and those after its end. The sentences that
/// depend on a "may" in it belong to it.
fn sentence<'v, 't>(actions: &'v [Term<'t>]) -> (&'v [Term<'t>], &'v [Term<'t>]) {
    let is_end = |at: &usize| {
        let depends =
            actions.get(at + 1).is_some_and(|next| next.is(IF_DONE) || next.is(IF_NOT_DONE));
        actions[*at] == END && !(depends && actions[..*at].iter().any(|it| it.is("may")))
    };
    let end = (0..actions.len()).find(is_end).unwrap_or(actions.len());
    (&actions[..end], actions.get(end + 1..).unwrap_or_default())
}

/// The actions after `word`, if `rest` begins with it. Takes their sentence out of `rest`.
fn dependent<'v, 't>(word: &str, rest: &mut &'v [Term<'t>]) -> &'v [Term<'t>] {
    match rest.split_first() {
        Some((first, others)) if first.is(word) => {
            let actions;
            (actions, *rest) = sentence(others);
            actions
        }
        _ => &[],
    }
}

fn hop(distance: usize, arena: &Arena) -> Term<'_> {
    arena.call("hop", &[arena.number(distance), HIDDEN])
}

fn if_then_else<'t>(test: Term<'t>, distance: usize, arena: &'t Arena) -> Term<'t> {
    arena.call("if-then-else", &[test, arena.number(distance), HIDDEN])
}

/// A hop that the game shows as `prefix` and the verb of `action`.
fn label<'t>(distance: usize, prefix: &str, action: &Term, arena: &'t Arena) -> Term<'t> {
    let verb = match action.word {
        "keyword-action" => action.part(0).word,
        "select" => action.part(2).part(0).word,
        word => word,
    };
    let name = Term::text(arena.str(&format!("{prefix}{}", verb.replace('-', " "))));
    arena.call("hop", &[arena.number(distance), name.named("name")])
}

fn choice<'t>(branches: usize, declined: Option<usize>, arena: &'t Arena) -> Term<'t> {
    let mut fields = vec![
        arena.number(declined.unwrap_or(0)).named("hop"),
        arena.list(&vec![Term::word("1"); branches]).named("branches"),
        Term::word("you").named("player"),
    ];
    fields.extend(declined.map(|_| Term::word("true").named("cancel")));
    arena.call("choice", &fields)
}

impl<'t> Compiler<'t> {
    /// Where the word stands that makes the first of `actions` depend on something after it.
    pub(super) fn qualifier(&self, actions: &[Term<'t>]) -> Option<usize> {
        let at = 1 + actions[1..].iter().take_while(|it| it.is("detail")).count();
        let is_qualified = match actions.get(at).map(|it| it.word) {
            // A spell's controller pays within one row.
            Some("unless") => !actions[0].is("counter"),
            word => matches!(word, Some("unless-true" | INSTEAD_IF | IF_DONE)),
        };
        let is_defined =
            || actions.iter().any(|it| it.is("where-X-is")) && mentions(&actions[..1], &X_WORDS);
        (is_qualified || is_defined()).then_some(at)
    }

    /// Adds the nodes for the first of `actions` and those that they govern. Returns how many those are.
    pub(super) fn branch(&mut self, actions: &[Term<'t>]) -> Option<usize> {
        let next = self.qualifier(actions).map(|at| (at, actions.get(at).map_or("", |it| it.word)));
        let preludes = self.branch_preludes();
        self.attempt(actions, &preludes, |before| {
            let mut inner = Self { steps: before.steps.clone(), nodes: Vec::new() };
            match (actions[0].word, next) {
                ("if", _) => inner.conditional(actions),
                ("may", _) => inner.offer(&actions[1..], true),
                ("choose-modes", _) => {
                    match actions.split(|it| it.is("mode")).collect::<Vec<_>>()[..] {
                        [_, first, second] => inner.fork(first, second, false),
                        _ => None,
                    }
                }
                (_, Some((at, "unless-true"))) => inner.exception(&actions[..at], &actions[at]),
                (_, Some((at, INSTEAD_IF))) => inner.replacement(&actions[..at], &actions[at..]),
                (_, Some((at, "unless"))) => {
                    inner.fork(&actions[..at], actions.get(at + 1..at + 2)?, true)
                }
                (_, Some((_, IF_DONE))) => inner.offer(actions, false),
                (_, Some(_)) => inner.definition(actions),
                (_, None) => None,
            }
        })
    }

    /// The nodes for `actions`, which follow those that were asked for before.
    fn part(&mut self, actions: &[Term<'t>]) -> Option<Nodes<'t>> {
        let arena = self.steps.names.arena;
        let as_loss = |action: &Term<'t>| match action.is("pay-life") {
            true => arena.call("lose-life", &[Term::word("you"), *action.part(0)]),
            false => *action,
        };
        self.actions(&Vec::from_iter(actions.iter().map(as_loss)))?;
        Some(std::mem::take(&mut self.nodes))
    }

    fn conditional(&mut self, actions: &[Term<'t>]) -> Option<Nodes<'t>> {
        let test = self.writer().one("FACT", actions[0].part(0))?;
        let body = self.part(sentence(&actions[1..]).0)?;
        Some([vec![if_then_else(test, body.len() + 1, self.steps.names.arena)], body].concat())
    }

    fn exception(&mut self, actions: &[Term<'t>], unless: &Term<'t>) -> Option<Nodes<'t>> {
        let (arena, test) = (self.steps.names.arena, self.writer().one("FACT", unless.part(0))?);
        let body = self.part(actions)?;
        Some([vec![if_then_else(test, 2, arena), hop(body.len() + 1, arena)], body].concat())
    }

    /// The `usual` action, or else the sentence that `rest` begins with, after its fact.
    fn replacement(&mut self, usual: &[Term<'t>], rest: &[Term<'t>]) -> Option<Nodes<'t>> {
        let (arena, (instead, rest)) = (self.steps.names.arena, rest.split_first()?);
        let test_before = self.writer().one("FACT", instead.part(0));
        let usual = self.part(usual)?;
        let test = match usual.iter().any(changes_list) {
            true => test_before?,
            false => self.writer().one("FACT", instead.part(0))?,
        };
        self.steps.rejoin(&usual)?;
        let other = self.part(sentence(rest).0)?;
        let start = vec![if_then_else(test, 2, arena), hop(usual.len() + 2, arena)];
        Some([start, usual, vec![hop(other.len() + 1, arena)], other].concat())
    }

    fn offer(&mut self, actions: &[Term<'t>], is_optional: bool) -> Option<Nodes<'t>> {
        let arena = self.steps.names.arena;
        let length =
            actions.iter().position(|it| *it == END || it.is(IF_DONE)).unwrap_or(actions.len());
        let (offered, mut rest) = actions.split_at(length);
        rest = rest.strip_prefix(&[END]).unwrap_or(rest);
        let (done, declined) = (dependent(IF_DONE, &mut rest), dependent(IF_NOT_DONE, &mut rest));

        let mut nodes = self.part(offered)?;
        let guard = Some(guard(&nodes, arena)).filter(|_| !done.is_empty() || !declined.is_empty());
        if !done.is_empty() {
            nodes.push(hop(1, arena));
            nodes.extend(self.part(done)?);
        }
        self.steps.rejoin(&nodes)?;
        let declined = self.part(declined)?;
        if !declined.is_empty() {
            nodes.push(hop(declined.len() + 1, arena));
        }
        if is_optional {
            let label = label(1, "", offered.first()?, arena);
            nodes.splice(..0, [choice(1, Some(nodes.len() + 1), arena), label]);
        }
        if let Some(test) = guard {
            nodes.insert(0, if_then_else(test?, nodes.len() + 1, arena));
        }
        Some([nodes, declined].concat())
    }

    /// A choice between `first` and `second`, which may be a price that not everyone can pay.
    fn fork(
        &mut self,
        first: &[Term<'t>],
        second: &[Term<'t>],
        is_price: bool,
    ) -> Option<Nodes<'t>> {
        let arena = self.steps.names.arena;
        let first_nodes = self.part(first)?;
        self.steps.rejoin(&first_nodes)?;
        let second_nodes = self.part(second)?;
        let mut nodes = vec![
            choice(2, None, arena),
            label(second_nodes.len() + 4, "", first.first()?, arena),
            // In XML, the game's compiler adds this one, and gives it no name.
            arena.call("hop", &[arena.number(2)]),
            label(1, if is_price { "instead: " } else { "or: " }, second.first()?, arena),
        ];
        if is_price {
            nodes.insert(
                0,
                if_then_else(guard(&second_nodes, arena)?, second_nodes.len() + 6, arena),
            );
        }
        Some([nodes, second_nodes, vec![hop(first_nodes.len() + 1, arena)], first_nodes].concat())
    }

    fn definition(&mut self, actions: &[Term<'t>]) -> Option<Nodes<'t>> {
        let at = actions.iter().position(|it| it.is("where-X-is"))?;
        let fields = [
            Term::word("0").named("index"),
            Term::word("set").named("operation"),
            self.writer().one("AMOUNT", actions[at].part(0))?.named("value"),
            HIDDEN,
        ];
        let setting = self.steps.names.arena.call("modify-stack-register", &fields);
        Some([vec![setting], self.part(&actions[..at])?].concat())
    }
}

/// The test that `nodes` can be carried out, unless it needs a list that only they fill.
fn guard<'t>(nodes: &[Term<'t>], arena: &'t Arena) -> Option<Term<'t>> {
    let test = feasibility(nodes, arena);
    let removes_elsewhere =
        mentions(nodes, &["remove-object"]) && !nodes.iter().any(|it| it.part(0).is("this"));
    (!mentions(&[test], &["first-target", "last-target"]) && !removes_elsewhere).then_some(test)
}
