//! Why a card does not fit a format.

use crate::report::Finding;

/// One reason why a card does not fit a format.
pub(crate) struct Flaw {
    /// A few words under which such flaws are counted.
    pub(crate) cause: String,
    pub(crate) reason: Finding,
    /// Whether not even a part of the card can be written.
    pub(crate) is_fatal: bool,
}

impl Flaw {
    /// The card can be written, but would play differently.
    pub(crate) fn new(cause: impl Into<String>, reason: Finding) -> Self {
        Self { cause: cause.into(), reason, is_fatal: false }
    }
}
