//! Counts and lists as they stand in a message.

/// A count with its noun: `1 card`, `2 cards`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Every one of `names`: `` `a`, `b`, `c` ``.
pub(crate) fn all_of(names: &[String]) -> String {
    format!("`{}`", names.join("`, `"))
}

/// How many names stand for a larger number.
pub(super) const EXAMPLES: usize = 5;

/// The first few of `total` names: `` `a`, `b` and 7 more ``.
pub(super) fn first_few<'a>(names: impl Iterator<Item = &'a str>, total: usize) -> String {
    let shown: Vec<_> = names.take(EXAMPLES).map(|name| format!("`{name}`")).collect();
    match total.saturating_sub(shown.len()) {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}
