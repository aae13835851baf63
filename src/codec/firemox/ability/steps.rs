//! What a list of actions says.
//!
//! Most actions have no subject of their own: they work on every entry of the target list, which
//! other actions fill and empty. So the list is followed here as the game would.

use std::sync::LazyLock;

use super::bindings::Bindings;
use super::holes::Class;
use super::names::{Entry, IT, Names, State, THAT_PLAYER};
use super::pattern::{Filling, Pattern, Role};
use super::table::{Direction, Row, Section};
use super::terms::{has, is_alike, mentions};
use super::tokens;
use super::translator::Translator;
use crate::wire::node::Term;

/// The actions, in the model's terms, that some nodes say together.
pub(super) type Step<'t> = &'t [Term<'t>];

/// The sections that have actions, in the order in which they are tried.
static SECTIONS: LazyLock<[&Section; 4]> =
    LazyLock::new(|| ["PAYMENT", "ROUTINE", "ACTION", "VERB"].map(Section::named));

/// What an entry is called once a pronoun stands for a later one. The model has no such word.
const NAMED_EARLIER: Term = Term::word("named-earlier");

/// The state of the game between two actions of an ability.
#[derive(Clone)]
pub(super) struct Steps<'t> {
    pub(super) names: Names<'t>,
    pub(super) is_cost: bool,
    /// The copy of the list that the game keeps while other cards are worked on.
    pub(super) saved: Vec<Entry<'t>>,
    /// How many branches the next action stands in.
    pub(super) depth: usize,
}

pub(super) fn is_clear(node: &Term) -> bool {
    node.is("target-list") && node.part(0).is("clear")
}

pub(super) fn is_target(subject: &Term) -> bool {
    subject.word.ends_with("target") || subject.word.ends_with("targets")
}

/// Whether a player chose it, and nothing has been done to it.
pub(super) fn is_waiting(entry: &Entry) -> bool {
    entry.state == State::Fresh && (is_target(&entry.subject) || entry.subject.is("one"))
}

/// Whether `node` adds to the list or takes from it.
pub(super) fn changes_list(node: &Term) -> bool {
    node.word.starts_with("target") || node.is("create-card")
}

impl<'t> Steps<'t> {
    pub(super) fn new(names: Names<'t>) -> Self {
        Self { names, is_cost: false, saved: Vec::new(), depth: 0 }
    }

    /// The sections whose actions can stand here. The verbs are last.
    pub(super) fn sections(&self) -> &'static [&'static Section] {
        &SECTIONS[usize::from(!self.is_cost)..]
    }

    /// Whether no target is left that nothing was done to, and no saved list.
    pub(super) fn is_finished(&self) -> bool {
        !self.names.list.iter().any(is_waiting) && self.saved.is_empty()
    }

    /// What each step of `nodes` says.
    pub(super) fn run(&mut self, nodes: &[Term<'t>]) -> Option<Vec<Step<'t>>> {
        let (steps, length) = self.run_to_hop(nodes)?;
        (length == nodes.len()).then_some(steps)
    }

    /// What the first of `nodes` say, up to a `hop` that is part of no step, and how many those are.
    pub(super) fn run_to_hop(&mut self, nodes: &[Term<'t>]) -> Option<(Vec<Step<'t>>, usize)> {
        let (mut steps, mut rest) = (Vec::new(), nodes);
        while let Some(first) = rest.first() {
            let step = (self.whole_action(rest))
                .or_else(|| Some((self.selection(rest)?, &[][..])))
                .or_else(|| self.verb(rest))
                .or_else(|| self.branch(rest))
                .or_else(|| Some((rest.len(), self.final_choice(rest, steps.is_empty())?)));
            let Some((length, said)) = step else {
                if first.is("hop") {
                    break;
                }
                return None;
            };
            steps.extend((!said.is_empty()).then_some(said));
            rest = &rest[length..];
        }
        Some((steps, nodes.len() - rest.len()))
    }

    pub(super) fn reader(&self) -> Translator<'_, 't> {
        Translator { direction: Direction::Read, names: &self.names }
    }

    /// An action that names its own subject, or selects it.
    fn whole_action(&mut self, nodes: &[Term<'t>]) -> Option<(usize, Step<'t>)> {
        let list = &self.names.list;
        let mut cards = list.iter().filter(|entry| entry.class != Class::Player);
        let has_cards = cards.clone().next().is_some();
        let are_sacrificed = !self.names.is_strict
            && cards.all(|it| it.state == State::Gone && it.subject.is_absent());
        let mut bindings = Bindings::new(self.names.arena);
        let (row, length, said) = self.sections().split_last()?.1.iter().find_map(|section| {
            section.rows_for(Direction::Read, &nodes[0]).iter().find_map(|&row| {
                let clears = row.nodes.first().is_some_and(|first| is_clear(first));
                // An empty list needs no clearing.
                let skipped = usize::from(clears && list.is_empty() && !is_clear(&nodes[0]));
                let patterns = &row.nodes[skipped..];
                bindings.front(patterns, nodes)?;
                let buries = || row.nodes.last().is_some_and(|last| last.get("to").is("graveyard"));
                if !clears && has_cards && selects(row) && !(are_sacrificed && buries()) {
                    return None;
                }
                let said = match self.reader().apply(row, &bindings)? {
                    [packed] if packed.is("tokens") => tokens::unpack(packed, self.reader())?,
                    said => said,
                };
                Some((row, patterns.len(), said))
            })
        })?;
        let mut after = self.clone();
        after.say(said)?;
        if row.nodes.iter().any(|node| is_clear(node)) {
            after.remove(0..after.names.list.len())?;
        }
        match row.nodes.last() {
            // All but the player who picked is taken out again.
            Some(last) if last.part(0).is("remove-queue") && list.len() != 1 => return None,
            Some(last) if last.part(0).is("remove-queue") || is_clear(last) => {}
            Some(last) if selects(row) => after.leave_entry(said, last),
            _ => {}
        }
        *self = after;
        Some((length, said))
    }

    /// Notes what an action that says `said`, and ends with the node `last`, leaves in the list.
    fn leave_entry(&mut self, said: &[Term<'t>], last: &Term) {
        let (class, is_one) = match said {
            [search] if search.is("search") => {
                (Class::Seen, search.part(0).is("one") || search.part(0).part(0).is("1"))
            }
            [create, ..] if create.word.starts_with("create") => {
                (Class::Permanent, create.part(0).part(0).is("1"))
            }
            _ => {
                let state =
                    if last.get("to").is("graveyard") { State::Gone } else { State::Unnamed };
                if mentions(said, &["it"]) {
                    self.take_pronoun(false);
                }
                return self.names.list.push(Entry { state, ..Entry::unnamed() });
            }
        };
        self.take_pronoun(false);
        let pronoun = if is_one { IT } else { Term::word("them") };
        self.names.list.push(Entry::new(class, State::Named, pronoun));
    }

    /// An action on each entry of the list. The game goes from the last entry to the first.
    fn verb(&mut self, nodes: &[Term<'t>]) -> Option<(usize, Step<'t>)> {
        let verb = nodes.iter().find(|node| !node.is("repeat-action"))?;
        let is_strict = self.names.is_strict;
        let (mut after, mut found, mut said) = (self.clone(), None, self.names.arena.vec(1));
        let verbs = self.sections().last()?.rows_for(Direction::Read, &nodes[0]);
        for index in (0..self.names.list.len()).rev() {
            let entry = after.names.list[index];
            let passes_over = match verb.word {
                "move-player-card" | "zone-visibility" => {
                    !matches!(entry.class, Class::Player | Class::Victim) && !is_strict
                }
                "move-card" | "tap" | "add-modifier" | "abort" if entry.class == Class::Player => {
                    true
                }
                _ => entry.state == State::Gone && !verb.is("move-card") && !is_strict,
            };
            if passes_over {
                continue;
            }
            if !matches!(entry.state, State::Fresh | State::Named) {
                return None;
            }
            let mut bindings = Bindings::new(self.names.arena);
            let (row, actions) = verbs.iter().find_map(|&row| {
                bindings.front(&row.nodes, nodes)?;
                let hole = row.model.iter().find_map(|action| hole_for(entry.class, action))?;
                bindings.set(hole, std::slice::from_ref(&entry.subject))?;
                Some((row, after.reader().apply(row, &bindings)?))
            })?;
            if found.get_or_insert(row).nodes.len() != row.nodes.len() {
                return None;
            }
            after.say(actions)?;
            after.follow(index, actions, verb);
            said.extend_from_slice_copy(actions);
        }
        let row = found?;
        if row.nodes.iter().any(|node| node.part(0).is("remove-last")) {
            after.names.list.clear();
            after.names.list.push(Entry::unnamed());
        }
        *self = after;
        Some((row.nodes.len(), said.into_bump_slice()))
    }

    /// Notes where the entry at `index` is, after the `actions` of a row that begins with `verb`.
    fn follow(&mut self, index: usize, actions: &[Term], verb: &Term) {
        let entry = &mut self.names.list[index];
        match actions[0].word {
            "exile" => entry.class = Class::Exiled,
            "move" if verb.get("to").word.starts_with("play") => entry.class = Class::Permanent,
            "destroy"
            | "bury"
            | "sacrifice"
            | "move"
            | "put-on-top"
            | "put-on-bottom"
            | "shuffle-into"
            | "exile-until-this-leaves" => entry.state = State::Gone,
            _ => return,
        }
        let entry = *entry;
        if entry.subject.is("this") {
            self.names.this = if entry.state == State::Gone { Class::Lost } else { entry.class };
        }
        self.update_saved();
    }

    /// Notes which entries `actions` name. Fails if a pronoun in them is in doubt.
    fn say(&mut self, actions: &[Term]) -> Option<()> {
        let names_itself = |it: &Term| is_target(it.part(0)) && mentions(it.part(2).parts, &["it"]);
        if actions.iter().any(|it| it.is("select") && names_itself(it)) {
            return None;
        }
        if has(actions, |it| it.is("discard-this") || (it.is("sacrifice") && it.part(1).is("this")))
        {
            (self.names.this, self.names.host.attached) = (Class::Lost, None);
        }
        for index in 0..self.names.list.len() {
            let Entry { state, subject, class, is_group, .. } = self.names.list[index];
            if state != State::Fresh || !has(actions, |part| is_alike(part, &subject)) {
                continue;
            }
            let is_player = class == Class::Player;
            let is_new = match subject.word {
                "each" => !is_player,
                "its-controller" | "its-owner" | "any-number" | "one" | "several" | "up-to"
                | "of-them" => true,
                word => is_target(&subject) || word.starts_with("top-card"),
            };
            if is_new && !self.is_cost {
                self.take_pronoun(is_player);
                let pronoun = if is_group { Term::word("them") } else { IT };
                self.names.list[index].subject = if is_player { THAT_PLAYER } else { pronoun };
            }
            self.names.list[index].state = State::Named;
        }
        self.update_saved();
        Some(())
    }

    /// Frees "that player", or else "it" and "them", for something that is named now.
    fn take_pronoun(&mut self, is_player: bool) {
        match is_player {
            true => self.names.has_named_player = true,
            false => self.names.has_named_card = true,
        }
        for entry in self.names.list.iter_mut().chain(&mut self.saved) {
            let has_pronoun = match is_player {
                true => entry.subject == THAT_PLAYER,
                false => entry.subject.is("it") || entry.subject.is("them"),
            };
            if has_pronoun {
                entry.subject = NAMED_EARLIER;
            }
        }
    }

    /// Gives the saved entries what has become of their copies in the list.
    fn update_saved(&mut self) {
        for entry in &self.names.list {
            if let Some(saved) = entry.slot.and_then(|slot| self.saved.get_mut(slot)) {
                *saved = Entry { may_be_missing: saved.may_be_missing, ..*entry };
            }
        }
    }
}

/// Whether `row` puts cards in the list and works on them, and so on any that are there already.
fn selects(row: &Row) -> bool {
    row.nodes.iter().any(|node| changes_list(node))
}

fn hole_for(class: Class, pattern: &'static Pattern) -> Option<&'static Pattern> {
    match pattern.role {
        Role::Hole(filling) => (filling == Filling::Entry(class)).then_some(pattern),
        _ => pattern.inner.iter().find_map(|part| hole_for(class, part)),
    }
}
