//! What a list of actions says.
//!
//! Most actions have no subject of their own: they work on every entry of the target list, which
//! other actions fill and empty. So the list is followed here as the game would.

use std::sync::LazyLock;

use super::bindings::Bindings;
use super::names::{Class, Entry, Names, State, THAT_PLAYER, is_player};
use super::pattern::{Filling, Pattern, Role};
use super::table::{Direction, Row, Section};
use super::terms::is_caption;
use super::translator::Translator;
use crate::wire::node::{Arena, Term};

/// The actions, in the model's terms, that some nodes say together.
pub(super) type Step<'t> = &'t [Term<'t>];

/// The sections that have actions, in the order in which they are tried.
static SECTIONS: LazyLock<[&Section; 4]> =
    LazyLock::new(|| ["PAYMENT", "ROUTINE", "ACTION", "VERB"].map(Section::named));

/// No real ability comes near, and each action is tried against each entry.
const MOST_ENTRIES: usize = 8;

/// The state of the game between two actions of an ability.
#[derive(Clone)]
pub(super) struct Steps<'t> {
    pub(super) names: Names<'t>,
    pub(super) is_cost: bool,
    /// Whether an action for players must find no card in the list, where the game would fail
    /// after it has done its work.
    pub(super) is_strict: bool,
    /// How many cards, and how many players, a pronoun could stand for.
    named: [usize; 2],
}

pub(super) fn is_clear(node: &Term) -> bool {
    node.is("target-list") && node.part(0).is("clear")
}

pub(super) fn is_target(subject: &Term) -> bool {
    matches!(subject.word, "target" | "another-target" | "any-target" | "targets" | "X-targets")
}

impl<'t> Steps<'t> {
    pub(super) fn new(names: Names<'t>) -> Self {
        let mut named = [0; 2];
        if let Some(context) = names.context().filter(|it| !it.is("this") && !it.is("you")) {
            named[usize::from(is_player(context))] = 1;
        }
        Self { names, is_cost: false, is_strict: false, named }
    }

    /// The sections whose actions can stand here. The verbs are last.
    pub(super) fn sections(&self) -> &'static [&'static Section] {
        &SECTIONS[usize::from(!self.is_cost)..]
    }

    /// Whether no target is left that nothing was done to.
    pub(super) fn is_finished(&self) -> bool {
        !self.names.list.iter().any(is_waiting)
    }

    /// What each step of `nodes` says.
    pub(super) fn run(&mut self, mut nodes: &[Term<'t>]) -> Option<Vec<Step<'t>>> {
        let mut steps = Vec::new();
        while !nodes.is_empty() {
            let (length, said) = (self.whole_action(nodes))
                .or_else(|| Some((self.selection(nodes)?, &[][..])))
                .or_else(|| self.verb(nodes))
                .or_else(|| Some((nodes.len(), self.choice(nodes, steps.is_empty())?)))?;
            steps.extend((!said.is_empty()).then_some(said));
            nodes = &nodes[length..];
        }
        Some(steps)
    }

    fn reader(&self) -> Translator<'_, 't> {
        Translator { direction: Direction::Read, names: &self.names }
    }

    /// An action that names its own subject, or selects it.
    fn whole_action(&mut self, nodes: &[Term<'t>]) -> Option<(usize, Step<'t>)> {
        let list = &self.names.list;
        let mut cards = list.iter().filter(|entry| entry.class != Class::Player);
        let has_cards = cards.clone().next().is_some();
        let are_sacrificed = cards.all(|it| it.state == State::Gone && it.subject.is_absent());
        let mut bindings = Bindings::new(self.names.arena);
        let (row, length, said) = self.sections().split_last()?.1.iter().find_map(|section| {
            section.rows_for(Direction::Read, &nodes[0]).iter().find_map(|&row| {
                let clears = row.nodes.first().is_some_and(|first| is_clear(first));
                // An empty list needs no clearing.
                let skipped = usize::from(clears && list.is_empty() && !is_clear(&nodes[0]));
                let patterns = &row.nodes[skipped..];
                bindings.front(patterns, nodes)?;
                let buries = || row.nodes.last().is_some_and(|last| last.get("to").is("graveyard"));
                (clears || !has_cards || !selects(row) || (are_sacrificed && buries()))
                    .then_some(())?;
                Some((row, patterns.len(), self.reader().apply(row, &bindings)?))
            })
        })?;
        let mut after = self.clone();
        after.say(said)?;
        if row.nodes.iter().any(|node| is_clear(node)) {
            after.remove(0..after.names.list.len())?;
        }
        if let Some(last) = row.nodes.last().filter(|last| selects(row) && !is_clear(last)) {
            let state = if last.get("to").is("graveyard") { State::Gone } else { State::Unnamed };
            after.names.list.push(Entry { class: Class::Permanent, state, subject: Term::ABSENT });
        }
        *self = after;
        Some((length, said))
    }

    /// An action that only changes the list. Returns how many nodes it has.
    fn selection(&mut self, nodes: &[Term<'t>]) -> Option<usize> {
        let list = &self.names.list;
        if nodes[0].is("target-list") {
            let change = nodes[0].part(0);
            let removed = match change.word {
                _ if !change.parts.iter().all(is_caption) => return None,
                "clear" => 0..list.len(),
                "remove-first" if list.first()?.is_one() => 0..1,
                "remove-last" if list.last()?.is_one() => list.len() - 1..list.len(),
                _ => return None,
            };
            return self.remove(removed).map(|()| 1);
        }
        let (length, class, subject) = match nodes[0].parts {
            [name] if nodes[0].is("target") && !name.word.ends_with("-target") => {
                let (class, subject) = self.names.meaning(name.word)?;
                (1, class, subject)
            }
            _ => Class::sections().iter().find_map(|&(class, section)| {
                section.rows_for(Direction::Read, &nodes[0]).iter().find_map(|row| {
                    Some((row.nodes.len(), class, *self.reader().front(row, nodes)?.last()?))
                })
            })?,
        };
        let (arena, list) = (self.names.arena, &mut self.names.list);
        match list.last_mut().filter(|last| last.state == State::Fresh) {
            Some(last) if last.subject == subject && subject.is("target") => {
                last.subject = arena.call("targets", &[Term::word("2"), *subject.part(0)]);
            }
            _ => list.push(Entry { class, state: State::Fresh, subject }),
        }
        (list.len() <= MOST_ENTRIES).then_some(length)
    }

    fn remove(&mut self, range: std::ops::Range<usize>) -> Option<()> {
        (!self.names.list.get(range.clone())?.iter().any(is_waiting)).then_some(())?;
        self.names.list.drain(range);
        Some(())
    }

    /// An action on each entry of the list. The game goes from the last entry to the first.
    fn verb(&mut self, nodes: &[Term<'t>]) -> Option<(usize, Step<'t>)> {
        let verb = nodes.iter().find(|node| !node.is("repeat-action"))?;
        let is_move = verb.is("move-card");
        let (mut after, mut length, mut said) = (self.clone(), None, self.names.arena.vec(1));
        let verbs = self.sections().last()?.rows_for(Direction::Read, &nodes[0]);
        for index in (0..self.names.list.len()).rev() {
            let entry = after.names.list[index];
            let passes_over = match verb.word {
                "move-player-card" | "zone-visibility" => {
                    !matches!(entry.class, Class::Player | Class::Victim) && !self.is_strict
                }
                "move-card" | "tap" | "add-modifier" | "abort" if entry.class == Class::Player => {
                    true
                }
                _ => entry.state == State::Gone && !is_move,
            };
            if passes_over {
                continue;
            }
            matches!(entry.state, State::Fresh | State::Named).then_some(())?;
            let mut bindings = Bindings::new(self.names.arena);
            let (row, actions) = verbs.iter().find_map(|&row| {
                bindings.front(&row.nodes, nodes)?;
                let hole = row.model.iter().find_map(|action| hole_for(entry.class, action))?;
                bindings.set(hole, std::slice::from_ref(&entry.subject))?;
                Some((row, after.reader().apply(row, &bindings)?))
            })?;
            (*length.get_or_insert(row.nodes.len()) == row.nodes.len()).then_some(())?;
            after.say(actions)?;
            let entry = &mut after.names.list[index];
            if is_move && verb.get("to").word.starts_with("play") {
                entry.class = Class::Permanent;
            } else if is_move || actions.iter().any(|it| it.is("destroy") || it.is("bury")) {
                entry.state = State::Gone;
            }
            said.extend_from_slice_copy(actions);
        }
        let length = length?;
        *self = after;
        Some((length, said.into_bump_slice()))
    }

    /// Notes which entries `actions` name. Fails if they have a pronoun that is in doubt.
    fn say(&mut self, actions: &[Term]) -> Option<()> {
        let is_for_card = |it: &Term| it.is("it") || it.is("them") || it.is("its-controller");
        let is_for_player = |it: &Term| it.word.starts_with("that") && !it.is("that-much");
        if (self.named[0] > 1 && has(actions, is_for_card))
            || (self.named[1] > 1 && has(actions, is_for_player))
        {
            return None;
        }
        for entry in self.names.list.iter_mut().rev().filter(|entry| entry.state == State::Fresh) {
            let (subject, is_player) = (&entry.subject, entry.class == Class::Player);
            if !has(actions, |part| part == subject) {
                continue;
            }
            entry.state = State::Named;
            if is_target(subject) || subject.is("one") || (subject.is("each") && !is_player) {
                self.named[usize::from(is_player)] += 1;
                let word = if entry.is_one() { "it" } else { "them" };
                entry.subject = if is_player { THAT_PLAYER } else { Term::word(word) };
            }
        }
        Some(())
    }

    /// A choice that runs to the end of `nodes`: "you may", "unless" or modes.
    fn choice(&mut self, nodes: &[Term<'t>], is_first: bool) -> Option<Step<'t>> {
        let (choice, rest) =
            nodes.split_first().filter(|(it, _)| it.is("choice") && !self.is_cost)?;
        let player = choice.get("player");
        let is_yours = player.is_absent() || player.is("you") || player.is("controller");
        let is_nested = rest.iter().any(|node| node.is("choice"));
        (is_yours && choice.get("hop").is("0") && !is_nested).then_some(())?;
        let arena = self.names.arena;
        let said = match choice.get("branches").parts {
            // Declining ends the ability, so whatever follows the branch depends on it too.
            [_] if choice.get("cancel").is("true") => optional(&self.run(rest)?)?,
            lengths if choice.get("cancel").is_absent() && self.is_finished() => {
                let run = |nodes| {
                    let mut steps = self.clone();
                    Some(
                        steps
                            .run(nodes)
                            .filter(|it| !it.is_empty() && steps.is_finished())?
                            .concat(),
                    )
                };
                either(
                    branches(lengths, rest)?.into_iter().map(run).collect::<Option<_>>()?,
                    is_first,
                    arena,
                )?
            }
            _ => return None,
        };
        // A sentence cannot put a delay inside a choice.
        (!said.iter().any(|action| action.is("later"))).then(|| arena.terms(&said))
    }
}

/// Whether `test` holds for anything in `actions`.
pub(super) fn has(actions: &[Term], test: impl Fn(&Term) -> bool) -> bool {
    actions.iter().any(|action| action.any(&test))
}

/// All of `nodes` as branches of these `lengths`, with a hop to the end between each two.
fn branches<'v, 't>(lengths: &[Term], mut nodes: &'v [Term<'t>]) -> Option<Vec<&'v [Term<'t>]>> {
    let mut branches = Vec::new();
    for length in lengths {
        let (branch, after) = nodes.split_at_checked(length.as_number()?)?;
        nodes = match after {
            [hop, next @ ..] if hop.is("hop") && hop.part(0).as_number() == Some(after.len()) => {
                next
            }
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
    said.extend(others.iter().take(1).flat_map(|_| ["end", "if-you-do"].map(Term::word)));
    Some([said, others.concat()].concat())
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
    (is_whole_effect && branches.len() > 1 && !has_payment).then(|| {
        let modes =
            branches.into_iter().flat_map(|mode| [Term::word("mode")].into_iter().chain(mode));
        [arena.call("choose-modes", &[Term::word("one")])].into_iter().chain(modes).collect()
    })
}

/// Whether a player chose it, and nothing has been done to it.
fn is_waiting(entry: &Entry) -> bool {
    entry.state == State::Fresh && (is_target(&entry.subject) || entry.subject.is("one"))
}

/// Whether `row` puts cards in the list and works on them, and so on any that are there already.
fn selects(row: &Row) -> bool {
    row.nodes.iter().any(|node| node.word.starts_with("target") || node.is("create-card"))
}

fn hole_for(class: Class, pattern: &'static Pattern) -> Option<&'static Pattern> {
    match pattern.role {
        Role::Hole(filling) => (filling == Filling::Entry(class)).then_some(pattern),
        _ => pattern.inner.iter().find_map(|part| hole_for(class, part)),
    }
}
