//! What the game's words for cards and players, such as `last-target`, stand for at one moment.

use std::sync::LazyLock;

use super::table::{Direction, Section};
use crate::wire::node::{Arena, Term};

/// What an entry of the target list is, which decides what an action does to it. Each has a
/// section of the table, with the nodes that select one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Class {
    Permanent,
    /// A card in your graveyard.
    Yours,
    /// A card in any other graveyard.
    Buried,
    Spell,
    Player,
    /// A creature or a player.
    Victim,
}

impl Class {
    const ALL: [(Self, &str); 6] = [
        (Self::Player, "PLAYER"),
        (Self::Permanent, "PERMANENT"),
        (Self::Victim, "VICTIM"),
        (Self::Spell, "SPELL"),
        (Self::Yours, "YOURS"),
        (Self::Buried, "BURIED"),
    ];

    /// Each with its section, in the order in which they are tried.
    pub(super) fn sections() -> &'static [(Self, &'static Section)] {
        static SECTIONS: LazyLock<[(Class, &Section); 6]> =
            LazyLock::new(|| Class::ALL.map(|(class, name)| (class, Section::named(name))));
        &*SECTIONS
    }

    pub(super) fn named(kind: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|(_, name)| *name == kind).map(|(class, _)| class)
    }
}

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
}

impl Entry<'_> {
    pub(super) fn is_one(&self) -> bool {
        let words = ["this", "you", "it", "that", "target", "another-target", "any-target", "one"];
        let is_attached = self.subject.is("enchanted") || self.subject.is("equipped");
        self.state != State::Unnamed && (is_attached || words.contains(&self.subject.word))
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
}

pub(super) const THAT_PLAYER: Term =
    Term::call("that", &[Term::call("words", &[Term::word("player")])]);
pub(super) const CREATURE: Term = Term::call("type", &[Term::word("Creature")]);
const THAT_CREATURE: Term = Term::call("that", &[Term::call("words", &[CREATURE])]);
const EACH_OPPONENT: Term = Term::call("each", &[Term::call("words", &[Term::word("opponent")])]);

pub(super) fn is_player(subject: &Term) -> bool {
    subject.is("you") || subject.part(0).parts.iter().any(|it| it.is("player") || it.is("opponent"))
}

/// In the order in which they are preferred.
const WORDS: [&str; 12] = [
    "this",
    "you",
    "first-target",
    "last-target",
    "attached-to",
    "context-card1",
    "context-player",
    "current-player",
    "opponent",
    "first-target-controller",
    "context-card1-controller",
    "attached-to-controller",
];

impl<'t> Names<'t> {
    /// The kinds of hole that stand for a name.
    pub(super) const KINDS: [&'static str; 8] =
        ["OBJECT", "IT", "HOST", "WHO", "FIRST", "OPPONENT", "THAT_PLAYER", "NAMED"];

    pub(super) fn new(arena: &'t Arena, host: Host<'t>, event: &'t Term<'t>) -> Self {
        let this = if host.is_spell { Class::Spell } else { Class::Permanent };
        Self { arena, host, event, this, list: arena.vec(0) }
    }

    /// `term` on the other side, if it is a name of this `kind`.
    pub(super) fn translate(
        &self,
        kind: &str,
        direction: Direction,
        term: &Term,
    ) -> Option<Term<'t>> {
        let meaning = |word: &str| {
            let (class, subject) = self.meaning(word)?;
            let is_of_kind = match kind {
                "OBJECT" => class == Class::Permanent,
                "IT" => class != Class::Player && subject.is("it"),
                "HOST" => word == "attached-to",
                "OPPONENT" => word == "opponent",
                "WHO" => class == Class::Player,
                "FIRST" => class == Class::Player && word == "first-target",
                "THAT_PLAYER" => class == Class::Player && !subject.is("you") && word != "opponent",
                _ => class == Class::Permanent || class == Class::Player || class == Class::Victim,
            };
            is_of_kind.then_some(if kind == "THAT_PLAYER" { THAT_PLAYER } else { subject })
        };
        match direction {
            Direction::Read => meaning(term.word).filter(|_| term.parts.is_empty()),
            Direction::Write => {
                // The game's cards save the last target, and otherwise name the first.
                let is_saved = kind == "OBJECT" || kind == "NAMED";
                let mut words = is_saved.then_some("last-target").into_iter().chain(WORDS);
                words.find(|word| meaning(word).as_ref() == Some(term)).map(Term::word)
            }
        }
    }

    /// What a hole of this `kind` stands for, where the other side of its row has none.
    pub(super) fn implied(&self, kind: &str) -> Option<Term<'t>> {
        match kind {
            "HOST" => self.host.attached.copied(),
            "IT" => self.translate(kind, Direction::Write, &Term::word("it")),
            _ => self.translate(kind, Direction::Write, &THAT_PLAYER),
        }
    }

    /// What the trigger is about: the card that moves, attacks or is cast, or what is dealt damage.
    pub(super) fn context(&self) -> Option<&'t Term<'t>> {
        match self.event.word {
            "deals-damage" | "deals-combat-damage" | "casts" | "plays" | "becomes-blocked-by" => {
                self.event.parts.get(1)
            }
            "enters" | "dies" | "leaves" | "attacks" | "blocks" | "becomes-tapped" | "is-cast"
            | "is-dealt-damage" => self.event.parts.first(),
            _ => None,
        }
    }

    /// Whether the trigger has named what an Aura or Equipment is on, and no other card.
    fn is_about_attached(&self) -> bool {
        let dealer = self.event.parts.first().filter(|_| self.event.word.starts_with("deals-any"));
        self.context().or(dealer).is_some_and(|it| Some(it) == self.host.attached)
    }

    pub(super) fn meaning(&self, word: &str) -> Option<(Class, Term<'t>)> {
        let player = |subject| Some((Class::Player, subject));
        let event = self.event.word;
        if let Some(card) = word.strip_suffix("-controller") {
            let (class, subject) =
                self.meaning(card).filter(|(class, _)| *class != Class::Victim)?;
            return match subject.word {
                _ if class == Class::Player => None,
                "this" => player(Term::word("you")),
                "it" if matches!(event, "casts" | "plays") && card == "context-card1" => {
                    player(THAT_PLAYER)
                }
                "it" => player(Term::word("its-controller")),
                "that" => player(Term::word("its-controller")),
                "enchanted" if self.event.part(0).word.starts_with("enchanted's") => {
                    player(THAT_PLAYER)
                }
                "enchanted" => player(Term::call("enchanted's-controller", subject.parts)),
                _ => None,
            };
        }
        match word {
            "this" => Some((self.this, Term::word("this"))),
            "you" | "controller" => player(Term::word("you")),
            "opponent" if matches!(event, "attacks" | "is-not-blocked" | "becomes-blocked") => {
                player(Term::word("defending-player"))
            }
            "opponent" => player(EACH_OPPONENT),
            "attached-to" if self.is_about_attached() => Some((Class::Permanent, Term::word("it"))),
            "attached-to" => Some((Class::Permanent, *self.host.attached?)),
            "first-target" | "last-target" => {
                let entry =
                    if word == "first-target" { self.list.first() } else { self.list.last() };
                entry.filter(|it| it.is_one()).map(|it| (it.class, it.subject))
            }
            "current-player" if event == "step-begins" => match self.event.part(0).word {
                "your" => player(Term::word("you")),
                _ => player(THAT_PLAYER),
            },
            "context-player" => {
                self.context().filter(|it| is_player(it)).and_then(|_| player(THAT_PLAYER))
            }
            "context-card1" => match self.context().filter(|it| !is_player(it))? {
                this if this.is("this") => self.meaning("this"),
                // "It" could be the other card of the trigger.
                other
                    if (event.starts_with("deals") || event.ends_with("-by"))
                        && other.is("one") =>
                {
                    Some((Class::Permanent, THAT_CREATURE))
                }
                _ if event.contains("cast") => Some((Class::Spell, Term::word("it"))),
                _ => Some((Class::Permanent, Term::word("it"))),
            },
            _ => None,
        }
    }
}
