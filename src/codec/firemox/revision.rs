//! The revisions of the layout.

use std::fmt;

/// Which layout a file has. Nothing in it says so: it is found from the bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Revision {
    /// Firemox 0.95 as its repository left it, with 18 registers on a card.
    A,
    /// Its continuation with hybrid and Phyrexian mana, and 38 registers on a card.
    B,
    /// The released game, 0.95.52. It is A but for the test `idposition`. A file that fits both is A.
    Y2007,
}

impl Revision {
    /// Every revision, oldest first.
    pub const ALL: &[Self] = &[Self::Y2007, Self::A, Self::B];

    /// `2007`, `A` or `B`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Y2007 => "2007",
            Self::A => "A",
            Self::B => "B",
        }
    }

    /// The revision with this name, in any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|revision| revision.name().eq_ignore_ascii_case(name))
    }

    /// Its position in the pairs of `codes.toml`, which give a number for A and one for B.
    pub(super) fn numbering(self) -> usize {
        usize::from(self == Self::B)
    }
}

/// Its [name](Self::name).
impl fmt::Display for Revision {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}
