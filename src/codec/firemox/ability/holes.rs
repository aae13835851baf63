//! The kinds of hole in a pattern that stand for a card, a player or an amount.

/// What an entry of the target list is, which decides what an action does to it. Each has a
/// section of the table, with the nodes that select one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Class {
    Permanent,
    /// A card in your graveyard.
    Yours,
    /// A card in any other graveyard.
    Buried,
    /// A card in your library.
    Seen,
    Spell,
    Player,
    /// A creature or a player.
    Victim,
    /// A card that the ability has exiled.
    Exiled,
    /// The instant or sorcery that the ability is on.
    Resolving,
    /// A card in a zone that is not known, to which nothing can be done.
    Lost,
}

impl Class {
    /// Each with the name of its section, in the order in which they are tried.
    pub(super) const ALL: [(Self, &str); 9] = [
        (Self::Player, "PLAYER"),
        (Self::Permanent, "PERMANENT"),
        (Self::Victim, "VICTIM"),
        (Self::Spell, "SPELL"),
        (Self::Yours, "YOURS"),
        (Self::Buried, "BURIED"),
        (Self::Seen, "SEEN"),
        (Self::Exiled, "EXILED"),
        (Self::Resolving, "RESOLVING"),
    ];

    /// The zone in which a card of this class must still be when an effect gets to it.
    pub(super) fn zone(self) -> Option<&'static str> {
        match self {
            Self::Permanent => Some("play"),
            Self::Yours | Self::Buried => Some("graveyard"),
            Self::Exiled => Some("side"),
            _ => None,
        }
    }

    pub(super) fn named(kind: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|(_, name)| *name == kind).map(|(class, _)| class)
    }
}

/// The kinds of hole that stand for a name.
pub(super) const NAME_KINDS: [&str; 13] = [
    "KEPT",
    "KEPT_LIFE",
    "OBJECT",
    "IT",
    "HOST",
    "WHO",
    "FIRST",
    "OPPONENT",
    "THAT_PLAYER",
    "NAMED",
    "LISTED",
    "LISTED_PLAYER",
    "FIGHTER",
];
