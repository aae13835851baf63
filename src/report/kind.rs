//! The sorts of findings.

use std::fmt;

/// What sort of finding something is: a word in kebab case, such as `repeated-name`.
///
/// Messages may be reworded. A kind keeps its word, so programs can rely on it. The kinds that any
/// format may have are constants here, and a format declares its own beside its checks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Kind {
    word: &'static str,
    summary: Option<&'static str>,
}

impl Kind {
    /// A value that is not allowed, where no other kind says more.
    pub const INVALID: Self = Self::new("invalid");
    /// Something allowed that is probably not meant, where no other kind says more.
    pub const DOUBTFUL: Self = Self::new("doubtful");
    /// Bytes that do not fit their layout.
    pub const DAMAGED: Self = Self::new("damaged");
    /// Text that does not follow its grammar.
    pub const SYNTAX: Self = Self::new("syntax");
    /// Bytes that are not text in the file's encoding, or an encoding that was guessed.
    pub const ENCODING: Self = Self::new("encoding");
    /// Input past one of the stated limits.
    pub const LIMIT: Self = Self::new("limit");
    /// A key, line or field that must be given and is not.
    pub const MISSING: Self = Self::new("missing");
    /// A key, word or code that the format does not have.
    pub const UNKNOWN: Self = Self::new("unknown");
    /// A key or an ID that is given twice.
    pub const REPEATED: Self = Self::new("repeated");
    /// A card with the name of an earlier one.
    pub const REPEATED_NAME: Self = Self::new("repeated-name");
    /// A list without its end marker, which may have been cut.
    pub const NO_END_MARKER: Self = Self::new("no-end-marker");
    /// A list that goes on after its end marker, where the game stops reading.
    pub const AFTER_END_MARKER: Self = Self::new("after-end-marker");
    /// A search of which some result pages are not there.
    pub const MISSING_PAGES: Self = Self::new("missing-pages");
    /// A sheet without a column that its cards need.
    pub const MISSING_COLUMN: Self = Self::new("missing-column");
    /// A card that cannot be read, since it has no name or no type.
    pub const INCOMPLETE_CARD: Self = Self::new("incomplete-card");
    /// A file or a script whose cards were passed over.
    pub const UNREAD_CARDS: Self = Self::new("unread-cards");
    /// A line, a value or a face that its card was read without.
    pub const IGNORED_PART: Self = Self::new("ignored-part");
    /// A value that a card source keeps for one format, and that the card's own keys contradict.
    pub const CONTRADICTED: Self = Self::new("contradicted");
    /// An ability that may change a board, and cannot be evaluated.
    pub const UNEVALUATED: Self = Self::new("unevaluated");
    /// A file or folder that holds nothing.
    pub const EMPTY: Self = Self::new("empty");
    /// A file, or a part of one, that was not read.
    pub const SKIPPED: Self = Self::new("skipped");
    /// A card that the target format would change.
    pub const UNFIT: Self = Self::new("unfit");
    /// A card that was written with only a part of what it does.
    pub const PARTIAL: Self = Self::new("partial");
    /// Data that the target format has no place for.
    pub const DROPPED: Self = Self::new("dropped");

    /// A line of rules text, or a tree, that was not understood.
    pub const UNREAD: Self = Self::new("unread").grouped_as("have abilities that are unread");

    /// The kind called `word`. Declare it as a constant, so that the word is checked when compiling.
    ///
    /// # Panics
    ///
    /// If `word` is empty, or has anything but `a-z`, `0-9` and `-`.
    pub const fn new(word: &'static str) -> Self {
        let mut rest = word.as_bytes();
        while let [b'a'..=b'z' | b'0'..=b'9' | b'-', after @ ..] = rest {
            rest = after;
        }
        assert!(!word.is_empty() && rest.is_empty(), "a kind is a word in kebab case");
        Self { word, summary: None }
    }

    /// Lets [`Report::grouped`](super::Report::grouped) show many findings of this kind as one.
    /// `summary` follows their count, as in "412 cards *cannot be cast*".
    #[must_use]
    pub const fn grouped_as(self, summary: &'static str) -> Self {
        Self { summary: Some(summary), ..self }
    }

    /// Its word.
    pub fn as_str(self) -> &'static str {
        self.word
    }

    /// Whether it tells of a card that is left out or changed, so that no cap may hide it.
    pub(super) fn is_loss(self) -> bool {
        let losses = [Self::UNFIT, Self::PARTIAL, Self::DROPPED, Self::SKIPPED, Self::UNEVALUATED];
        self.is_incomplete()
            || self.is_ignored_part()
            || losses.iter().any(|it| it.word == self.word)
    }

    /// Whether it tells of an input that lacks some of its cards, or a part of each.
    pub(super) fn is_incomplete(self) -> bool {
        [
            Self::NO_END_MARKER,
            Self::AFTER_END_MARKER,
            Self::MISSING_PAGES,
            Self::MISSING_COLUMN,
            Self::INCOMPLETE_CARD,
            Self::UNREAD_CARDS,
        ]
        .contains(&self)
    }

    /// Whether it tells of a card that was read without some of what its file says.
    pub(super) fn is_ignored_part(self) -> bool {
        [Self::IGNORED_PART, Self::CONTRADICTED].contains(&self)
    }

    pub(super) fn summary(self) -> Option<&'static str> {
        self.summary
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.word)
    }
}
