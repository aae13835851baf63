//! Card names that turn up more than once.

use std::collections::HashSet;
use std::fmt::Display;
use std::hash::{BuildHasher, RandomState};

use super::{Finding, Kind, Place, Report};

/// Warns of each name that an earlier card has.
///
/// It keeps a 64-bit hash of each name, so that a streamed file is not held after all.
#[derive(Default)]
pub(crate) struct RepeatedNames {
    hasher: RandomState,
    seen: HashSet<u64>,
    repeats: usize,
}

impl RepeatedNames {
    /// Later repeats are only counted.
    const NAMED: usize = 100;

    /// Notes the name that is stored as `key` and shown as `name`.
    pub(crate) fn note(
        &mut self,
        key: &[u8],
        name: &dyn Display,
        place: &Place,
        report: &mut Report,
    ) {
        if self.seen.insert(self.hasher.hash_one(key)) {
            return;
        }
        self.repeats += 1;
        if self.repeats <= Self::NAMED || report.keeps_all() {
            let finding = Finding::warning(format!("the name `{name}` is repeated"))
                .kind(Kind::REPEATED_NAME)
                .card(name)
                .at(place.clone());
            report.push(finding.help("both cards are kept, but a game will find only one of them"));
        }
    }

    pub(crate) fn finish(self, report: &mut Report) {
        if let more @ 1.. = self.repeats.saturating_sub(Self::NAMED)
            && !report.keeps_all()
        {
            report.push(
                Finding::warning(format!("{more} more cards have a repeated name"))
                    .kind(Kind::REPEATED_NAME),
            );
        }
    }
}
