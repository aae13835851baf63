//! What the game's words for cards and players, such as `last-target`, stand for at one moment.

use super::holes::Class;
use super::table::Direction;
use crate::wire::node::{Arena, Term};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum State {
    /// No action has named it yet.
    Fresh,
    Named,
    /// It has left the battlefield, so only a move still does anything to it.
    Gone,
    /// An action left it in the list, and no sentence names it.
    Unnamed,
}

/// An entry of the target list.
#[derive(Clone, Copy)]
pub(super) struct Entry<'t> {
    pub(super) class: Class,
    pub(super) state: State,
    /// How the next action would name it.
    pub(super) subject: Term<'t>,
    /// What a target had to pass to be chosen.
    pub(super) test: Term<'t>,
    /// Its place in the saved list.
    pub(super) slot: Option<usize>,
    /// Whether it stands for any number of cards.
    pub(super) is_group: bool,
    /// Whether the list may turn out not to hold it.
    pub(super) may_be_missing: bool,
}

impl<'t> Entry<'t> {
    pub(super) fn new(class: Class, state: State, subject: Term<'t>) -> Self {
        let is_group = match subject.word {
            "each" => subject != EACH_OPPONENT,
            "up-to-targets" | "up-to-other-targets" | "up-to" | "of-them" => {
                !subject.part(0).is("1")
            }
            "targets" | "X-targets" | "several" | "any-number" | "top-cards" | "the-rest"
            | "them" => true,
            _ => subject.is_absent(),
        };
        let may_be_missing = class != Class::Player
            && !matches!(subject.word, "target" | "another-target" | "any-target");
        Self { class, state, subject, test: Term::ABSENT, slot: None, is_group, may_be_missing }
    }

    /// What is left in the list when no more is known of it.
    pub(super) fn unnamed() -> Self {
        Self::new(Class::Permanent, State::Unnamed, Term::ABSENT)
    }

    pub(super) fn is_one(&self) -> bool {
        self.state != State::Unnamed && !self.is_group
    }
}

/// The card that an ability is on.
#[derive(Clone, Copy, Default)]
pub(super) struct Host<'t> {
    pub(super) is_spell: bool,
    /// `enchanted creature` or the like.
    pub(super) attached: Option<&'t Term<'t>>,
}

#[derive(Clone)]
pub(super) struct Names<'t> {
    pub(super) arena: &'t Arena,
    pub(super) host: Host<'t>,
    /// In the model's terms.
    pub(super) event: &'t Term<'t>,
    pub(super) this: Class,
    pub(super) list: bumpalo::collections::Vec<'t, Entry<'t>>,
    /// Whether an entry has a name only if the list is sure to hold just that entry.
    pub(super) is_strict: bool,
    /// Whether an action has named a card, so that "it" no longer means the trigger's.
    pub(super) has_named_card: bool,
    /// The same for "that player".
    pub(super) has_named_player: bool,
    /// The amount that waits in a register, as an `AMOUNT` and as a `LIFE`.
    pub(super) kept: Option<[Term<'t>; 2]>,
}

/// The register of a card that an ability may use while it resolves.
pub(super) const SPARE_REGISTER: Term = Term::word("17");
pub(super) const IT: Term = Term::word("it");
pub(super) const THAT_PLAYER: Term =
    Term::call("that", &[Term::call("words", &[Term::word("player")])]);
pub(super) const CREATURE: Term = Term::call("type", &[Term::word("Creature")]);
const THAT_CREATURE: Term = Term::call("that", &[Term::call("words", &[CREATURE])]);
const EACH_OPPONENT: Term = Term::call("each", &[Term::call("words", &[Term::word("opponent")])]);

pub(super) fn is_player(subject: &Term) -> bool {
    subject.is("you") || subject.part(0).parts.iter().any(|it| it.is("player") || it.is("opponent"))
}

/// In the order in which they are preferred.
const WORDS: [&str; 17] = [
    "this",
    "you",
    "first-target",
    "last-target",
    "attached-to",
    "context-card-share",
    "context-card2",
    "context-player",
    "current-player",
    "opponent",
    "current-player-opponent",
    "first-target-controller",
    "first-target-owner",
    "context-card1-controller",
    "context-card1-owner",
    "context-card2-controller",
    "attached-to-controller",
];

impl<'t> Names<'t> {
    pub(super) fn new(arena: &'t Arena, host: Host<'t>, event: &'t Term<'t>) -> Self {
        let this = match event.word {
            _ if host.is_spell && !event.is("cycles") => Class::Resolving,
            "dies" if event.part(0).is("this") => Class::Yours,
            "cycles" => Class::Yours,
            "leaves" if event.part(0).is("this") => Class::Lost,
            _ => Class::Permanent,
        };
        Self {
            arena,
            host,
            event,
            this,
            list: arena.vec(0),
            is_strict: false,
            has_named_card: false,
            has_named_player: false,
            kept: None,
        }
    }

    /// `term` on the other side, if it is a name of this `kind`.
    pub(super) fn translate(
        &self,
        kind: &str,
        direction: Direction,
        term: &Term,
    ) -> Option<Term<'t>> {
        let kept = || Some(self.kept?[usize::from(kind == "KEPT_LIFE")]);
        match direction {
            Direction::Read if kind.starts_with("KEPT") => {
                kept().filter(|_| *term == SPARE_REGISTER)
            }
            Direction::Write if kind.starts_with("KEPT") => {
                (kept()? == *term).then_some(SPARE_REGISTER)
            }
            Direction::Read => self.meaning_as(kind, term.word).filter(|_| term.parts.is_empty()),
            Direction::Write => {
                let means_it = |word: &&str| self.meaning_as(kind, word).as_ref() == Some(term);
                WORDS.into_iter().find(means_it).map(Term::word)
            }
        }
    }

    /// What `word` stands for in a hole of this `kind`.
    fn meaning_as(&self, kind: &str, word: &str) -> Option<Term<'t>> {
        let is_listed = word.ends_with("-target");
        let (class, subject) = match kind {
            // Their rows look at the list first.
            "LISTED" | "FIGHTER" if is_listed => {
                self.entry(word).map(|it| (it.class, it.subject))?
            }
            _ => self.meaning(word)?,
        };
        let is_other_player = class == Class::Player && !subject.is("you") && word != "opponent";
        let is_of_kind = match kind {
            "OBJECT" | "FIGHTER" => class == Class::Permanent,
            "IT" => class != Class::Player && subject.is("it"),
            "LISTED" => is_listed && class != Class::Player && self.list.len() == 1,
            "HOST" => word == "attached-to",
            "OPPONENT" => word == "opponent",
            "WHO" => class == Class::Player,
            "FIRST" => class == Class::Player && word == "first-target",
            "THAT_PLAYER" => is_other_player,
            "LISTED_PLAYER" => is_other_player && word == "first-target",
            _ => matches!(class, Class::Permanent | Class::Player | Class::Victim),
        };
        is_of_kind.then_some(if kind.ends_with("_PLAYER") { THAT_PLAYER } else { subject })
    }

    /// What a hole of this `kind` stands for, where the other side of its row has none.
    pub(super) fn implied(&self, kind: &str) -> Option<Term<'t>> {
        match kind {
            "HOST" => self.host.attached.copied(),
            "IT" => self.translate(kind, Direction::Write, &IT),
            _ => self.translate(kind, Direction::Write, &THAT_PLAYER),
        }
    }

    /// What the trigger is about: the card that moves, attacks or is cast, or what is dealt damage.
    fn context(&self) -> Option<&'t Term<'t>> {
        match self.event.word {
            _ if self.event.any(&|it| it.is("that-targets-this")) => None,
            "deals-damage"
            | "deals-combat-damage"
            | "casts"
            | "plays"
            | "becomes-blocked-by"
            | "discards" => self.event.parts.get(1),
            "enters"
            | "dies"
            | "leaves"
            | "attacks"
            | "attacks-alone"
            | "attacks-you-or-yours"
            | "blocks"
            | "blocks-another"
            | "becomes-tapped"
            | "becomes-untapped"
            | "becomes-the-target"
            | "is-cast"
            | "is-dealt-damage" => self.event.parts.first(),
            _ => None,
        }
    }

    /// The trigger's other card: the source of the damage, or the attacker in a block.
    fn second_context(&self) -> Option<&'t Term<'t>> {
        match self.event.word {
            "blocks-another" => self.event.parts.get(1),
            "becomes-blocked" | "becomes-blocked-by" => self.event.parts.first(),
            word if word.starts_with("deals") => self.event.parts.first(),
            _ => None,
        }
    }

    /// What a sentence calls `card`, which is one of the trigger's, beside the `other` one.
    fn context_card(&self, card: &Term, other: Option<&Term>) -> Option<(Class, Term<'t>)> {
        let class = match self.event.word {
            "dies" | "discards" => Class::Buried,
            "leaves" => Class::Lost,
            "casts" | "is-cast" => Class::Spell,
            _ => Class::Permanent,
        };
        match other.filter(|other| !is_player(other)) {
            _ if is_player(card) => None,
            _ if card.is("this") => self.meaning("this"),
            // "It" could be the other card.
            Some(other) => (card.is("one") && !other.is("one")).then_some((class, THAT_CREATURE)),
            None => (!self.has_named_card).then_some((class, IT)),
        }
    }

    /// The entry that `first-target` or `last-target` is, unless the list lacks it.
    fn entry(&self, word: &str) -> Option<&Entry<'t>> {
        let entry = if word == "first-target" { self.list.first() } else { self.list.last() };
        entry.filter(|it| it.is_one())
    }

    /// The controller or the owner of the card that `word` names.
    fn player_of(&self, word: &str, role: &'static str) -> Option<Term<'t>> {
        let is_actor = matches!(self.event.word, "casts" | "plays" | "draws" | "discards");
        if is_actor && word == "context-card1" && role == "its-controller" {
            let is_named = self.event.part(0).is("one") && !self.has_named_player;
            return is_named.then_some(THAT_PLAYER);
        }
        let (class, subject) = self.meaning(word)?;
        match subject.word {
            _ if matches!(class, Class::Player | Class::Victim) => None,
            "this" if role == "its-controller" => Some(Term::word("you")),
            "it" | "that" => Some(Term::word(role)),
            "enchanted" if role == "its-owner" => None,
            "enchanted" if self.event.part(0).word.starts_with("enchanted's") => Some(THAT_PLAYER),
            "enchanted" => Some(Term::call("enchanted's-controller", subject.parts)),
            _ => None,
        }
    }

    pub(super) fn meaning(&self, word: &str) -> Option<(Class, Term<'t>)> {
        let player = |subject| Some((Class::Player, subject));
        let that_player = || player(THAT_PLAYER).filter(|_| !self.has_named_player);
        if let Some(card) = word.strip_suffix("-controller") {
            return player(self.player_of(card, "its-controller")?);
        } else if let Some(card) = word.strip_suffix("-owner") {
            return player(self.player_of(card, "its-owner")?);
        }
        match word {
            "this" => Some((self.this, Term::word("this"))),
            "you" | "controller" => player(Term::word("you")),
            "opponent" => player(EACH_OPPONENT),
            "current-player-opponent" => player(Term::word("defending-player")),
            "attached-to" => {
                let attached = self.host.attached?;
                let [first, second] = [self.context(), self.second_context()];
                let is_context = first == Some(attached) || second == Some(attached);
                let cards = [first, second].into_iter().flatten().filter(|it| !is_player(it));
                let has_left = matches!(self.event.word, "dies" | "leaves");
                match self.event.part(0).is("this") || is_context {
                    true if has_left => None,
                    _ if is_context && cards.count() == 1 && !self.has_named_card => {
                        Some((Class::Permanent, IT))
                    }
                    _ => Some((Class::Permanent, *attached)),
                }
            }
            "first-target" | "last-target" => {
                let entry = self.entry(word)?;
                let is_sure = self.list.len() == 1 && !entry.may_be_missing;
                (is_sure || !self.is_strict).then_some((entry.class, entry.subject))
            }
            "current-player" if self.event.is("step-begins") => match self.event.part(0).word {
                "your" => player(Term::word("you")),
                _ => that_player(),
            },
            "context-player" => {
                self.context().filter(|it| is_player(it)).and_then(|_| that_player())
            }
            "context-card1" | "context-card-share" => {
                self.context_card(self.context()?, self.second_context())
            }
            "context-card2" => self.context_card(self.second_context()?, self.context()),
            _ => None,
        }
    }
}
