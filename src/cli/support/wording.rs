//! Phrases that several commands print.

/// A count with its noun: `1 card`, `2 cards`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
