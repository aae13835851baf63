//! What the game's words for cards and players, such as `last-target`, stand for at one moment.

use super::table::Direction;
use super::value::Value;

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
    pub(super) const ALL: [(Self, &str); 6] = [
        (Self::Player, "PLAYER"),
        (Self::Permanent, "PERMANENT"),
        (Self::Victim, "VICTIM"),
        (Self::Spell, "SPELL"),
        (Self::Yours, "YOURS"),
        (Self::Buried, "BURIED"),
    ];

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
#[derive(Clone)]
pub(super) struct Entry {
    pub(super) class: Class,
    pub(super) state: State,
    /// How the next action would name it.
    pub(super) subject: Value,
}

impl Entry {
    pub(super) fn is_one(&self) -> bool {
        let words = ["this", "you", "it", "that", "target", "another-target", "any-target", "one"];
        let is_attached = self.subject.is("enchanted") || self.subject.is("equipped");
        self.state != State::Unnamed && (is_attached || words.contains(&&*self.subject.word))
    }
}

/// The card that an ability is on.
#[derive(Default)]
pub(super) struct Host {
    pub(super) is_spell: bool,
    /// `enchanted creature` or the like.
    pub(super) attached: Option<Value>,
}

#[derive(Clone)]
pub(super) struct Names<'a> {
    pub(super) host: &'a Host,
    /// In the model's terms.
    pub(super) event: &'a Value,
    pub(super) this: Class,
    pub(super) list: Vec<Entry>,
}

pub(super) fn that_player() -> Value {
    Value::call("that", [Value::call("words", [Value::word("player")])])
}

pub(super) fn creature() -> Value {
    Value::call("type", [Value::word("Creature")])
}

pub(super) fn is_player(subject: &Value) -> bool {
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

impl<'a> Names<'a> {
    /// The kinds of hole that stand for a name.
    pub(super) const KINDS: [&'static str; 8] =
        ["OBJECT", "IT", "HOST", "WHO", "FIRST", "OPPONENT", "THAT_PLAYER", "NAMED"];

    pub(super) fn new(host: &'a Host, event: &'a Value) -> Self {
        let this = if host.is_spell { Class::Spell } else { Class::Permanent };
        Self { host, event, this, list: Vec::new() }
    }

    /// `value` on the other side, if it is a name of this `kind`.
    pub(super) fn translate(
        &self,
        kind: &str,
        direction: Direction,
        value: &Value,
    ) -> Option<Value> {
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
            is_of_kind.then(|| if kind == "THAT_PLAYER" { that_player() } else { subject })
        };
        match direction {
            Direction::Read => meaning(&value.word).filter(|_| value.parts.is_empty()),
            Direction::Write => {
                // The game's cards save the last target, and otherwise name the first.
                let is_saved = kind == "OBJECT" || kind == "NAMED";
                let mut words = is_saved.then_some("last-target").into_iter().chain(WORDS);
                words.find(|word| meaning(word).as_ref() == Some(value)).map(Value::word)
            }
        }
    }

    /// What a hole of this `kind` stands for, where the other side of its row has none.
    pub(super) fn implied(&self, kind: &str) -> Option<Value> {
        match kind {
            "HOST" => self.host.attached.clone(),
            "IT" => self.translate(kind, Direction::Write, &Value::word("it")),
            _ => self.translate(kind, Direction::Write, &that_player()),
        }
    }

    /// What the trigger is about: the card that moves, attacks or is cast, or what is dealt damage.
    pub(super) fn context(&self) -> Option<&Value> {
        match &*self.event.word {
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
        self.context().or(dealer).is_some_and(|it| Some(it) == self.host.attached.as_ref())
    }

    pub(super) fn meaning(&self, word: &str) -> Option<(Class, Value)> {
        let player = |subject| Some((Class::Player, subject));
        let event = &*self.event.word;
        if let Some(card) = word.strip_suffix("-controller") {
            let (class, subject) =
                self.meaning(card).filter(|(class, _)| *class != Class::Victim)?;
            return match &*subject.word {
                _ if class == Class::Player => None,
                "this" => player(Value::word("you")),
                "it" if matches!(event, "casts" | "plays") && card == "context-card1" => {
                    player(that_player())
                }
                "it" => player(Value::word("its-controller")),
                "that" => player(Value::word("its-controller")),
                "enchanted" if self.event.part(0).word.starts_with("enchanted's") => {
                    player(that_player())
                }
                "enchanted" => player(Value::call("enchanted's-controller", subject.parts)),
                _ => None,
            };
        }
        match word {
            "this" => Some((self.this, Value::word("this"))),
            "you" | "controller" => player(Value::word("you")),
            "opponent" if matches!(event, "attacks" | "is-not-blocked" | "becomes-blocked") => {
                player(Value::word("defending-player"))
            }
            "opponent" => player(Value::call("each", [Value::call("words", [Value::word(word)])])),
            "attached-to" if self.is_about_attached() => {
                Some((Class::Permanent, Value::word("it")))
            }
            "attached-to" => Some((Class::Permanent, self.host.attached.clone()?)),
            "first-target" | "last-target" => {
                let entry =
                    if word == "first-target" { self.list.first() } else { self.list.last() };
                entry.filter(|it| it.is_one()).map(|it| (it.class, it.subject.clone()))
            }
            "current-player" if event == "step-begins" => match &*self.event.part(0).word {
                "your" => player(Value::word("you")),
                _ => player(that_player()),
            },
            "context-player" => {
                self.context().filter(|it| is_player(it)).and_then(|_| player(that_player()))
            }
            "context-card1" => match self.context().filter(|it| !is_player(it))? {
                this if this.is("this") => self.meaning("this"),
                // "It" could be the other card of the trigger.
                other
                    if (event.starts_with("deals") || event.ends_with("-by"))
                        && other.is("one") =>
                {
                    Some((
                        Class::Permanent,
                        Value::call("that", [Value::call("words", [creature()])]),
                    ))
                }
                _ if event.contains("cast") => Some((Class::Spell, Value::word("it"))),
                _ => Some((Class::Permanent, Value::word("it"))),
            },
            _ => None,
        }
    }
}
