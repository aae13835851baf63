//! Tokens that share a name and differ.
//!
//! The game keeps one record for each name, the first that it loads. So which of such tokens a game
//! gets depends on the decks in it.

use foldhash::HashMap;

use super::finding::TOKEN_CLASH;
use crate::codec::firemox::layout::{CardRecord, Name};
use crate::codec::firemox::tables::Tables;
use crate::report::Finding;
use crate::wire::Latin1;
use crate::wire::node::{Arena, Printer};

/// The first token of each name.
#[derive(Clone, Default)]
pub(super) struct Tokens(HashMap<Latin1, String>);

impl Tokens {
    pub(super) fn agree_with(&self, later: &Self) -> bool {
        later.0.iter().all(|(name, tree)| self.0.get(name).is_none_or(|first| first == tree))
    }

    /// Adds tokens that [agree](Self::agree_with) with these.
    pub(super) fn append(&mut self, later: Self) {
        self.0.extend(later.0);
    }

    /// Notes a token, and warns if another of its `name` is known.
    pub(super) fn add(
        &mut self,
        name: &Name,
        record: &CardRecord,
        tables: &Tables,
    ) -> Option<Finding> {
        let arena = Arena::new();
        let mut printer =
            Printer::new(tables, &arena).without(&["debug", "picture", "credits", "tags"]);
        let tree = printer.row(record).to_lines();
        let first = self.0.entry(name.0.clone()).or_insert_with(|| tree.clone());
        (*first != tree).then(|| {
            let message = format!(
                "an earlier card has another token named `{name}`, and the game uses one for both"
            );
            let help = format!("give each different token a name of its own, such as `{name} 2`");
            Finding::warning(message).kind(TOKEN_CLASH).help(help)
        })
    }
}
