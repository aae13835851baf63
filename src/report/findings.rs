//! All the findings of one piece of work.

use std::borrow::Cow;
use std::fmt;

use super::group::Group;
use super::{CardCounts, Finding, Kind, Severity};

/// Everything that one piece of work found, in the order found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    findings: Vec<Finding>,
    errors: usize,
    warnings: usize,
    groups: Vec<Group>,
    keeps_all: bool,
    /// Boxed, since a report is also the error of some functions.
    pub(crate) cards: Box<CardCounts>,
}

impl Report {
    /// How many errors, and how many warnings, are kept. Later ones are only counted, unless they
    /// tell of a card that is left out or of a loss.
    pub const KEPT: usize = 10_000;

    /// An empty report.
    pub fn new() -> Self {
        Self::default()
    }

    /// An empty report that keeps every finding, and not only the first [`KEPT`](Self::KEPT).
    pub fn keeping_all() -> Self {
        Self { keeps_all: true, ..Self::default() }
    }

    /// Whether it was made by [`keeping_all`](Self::keeping_all).
    pub(crate) fn keeps_all(&self) -> bool {
        self.keeps_all
    }

    /// Adds a finding.
    pub fn push(&mut self, finding: Finding) {
        if !self.groups.iter().any(|group| group.takes(&finding)) {
            self.groups.extend(Group::like(&finding));
        }
        if let Some(group) = self.groups.iter_mut().find(|group| group.takes(&finding)) {
            group.add(&finding);
        }
        let count = match finding.severity {
            Severity::Error => &mut self.errors,
            Severity::Warning => &mut self.warnings,
        };
        *count += 1;
        if *count <= Self::KEPT || self.keeps_all || self.tells_of_new_loss(&finding) {
            self.findings.push(finding);
        }
    }

    /// One ignored part is enough to name a card, which may have any number of them.
    fn tells_of_new_loss(&self, finding: &Finding) -> bool {
        let is_alike = |last: &Finding| last.kind == finding.kind && last.card == finding.card;
        let is_known = finding.kind.is_ignored_part() && self.findings.last().is_some_and(is_alike);
        finding.kind.is_loss() && !is_known
    }

    /// Adds the findings of `later`, and counts those that it did not keep.
    pub(crate) fn append(&mut self, later: Self) {
        let (errors, warnings) = (self.errors + later.errors, self.warnings + later.warnings);
        self.extend(later.findings);
        self.cards.append(*later.cards);
        (self.errors, self.warnings) = (errors, warnings);
    }

    /// Makes an error of each warning that an input lacks some of its cards.
    pub(crate) fn refuse_incomplete_input(&mut self) {
        self.refuse_where(
            Kind::is_incomplete,
            "--skip-unfit goes on with the cards that are there",
        );
    }

    /// Makes an error of each warning that a card was read without a part.
    pub(crate) fn refuse_ignored_parts(&mut self) {
        self.refuse_where(Kind::is_ignored_part, "--keep-partial writes the card without it");
    }

    /// Makes an error of each warning of this `kind`, and adds `way_out` to its help.
    pub fn refuse(&mut self, kind: Kind, way_out: &str) {
        self.refuse_where(|it| it.as_str() == kind.as_str(), way_out);
    }

    fn refuse_where(&mut self, is_refused: impl Fn(Kind) -> bool, way_out: &str) {
        let is_open = |it: &&mut Finding| is_refused(it.kind) && it.severity == Severity::Warning;
        for finding in self.findings.iter_mut().filter(is_open) {
            finding.severity = Severity::Error;
            finding.help = Some(match finding.help.take() {
                Some(mend) if mend.ends_with('?') => format!("{mend} {way_out}"),
                Some(mend) => format!("{mend}; {way_out}"),
                None => way_out.to_owned(),
            });
            (self.errors, self.warnings) = (self.errors + 1, self.warnings - 1);
        }
    }

    /// The warnings that a card was read without a part.
    pub(crate) fn ignored_parts(&mut self) -> impl Iterator<Item = &mut Finding> {
        let findings = self.findings.iter_mut();
        findings.filter(|it| it.kind.is_ignored_part() && it.severity == Severity::Warning)
    }

    /// Takes out the counted warnings of what the target of a conversion has no place for. For an
    /// `.mdb`, none of that changes any play, and [`CardCounts::dropped`] still lists it.
    pub fn forget_dropped(&mut self) {
        let before = self.findings.len();
        self.findings.retain(|it| (it.kind, it.severity) != (Kind::DROPPED, Severity::Warning));
        self.warnings -= before - self.findings.len();
    }

    /// What became of the cards, if the work was a conversion.
    pub fn cards(&self) -> &CardCounts {
        &self.cards
    }

    /// The findings that were kept.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// The findings as people read them. Where more than five cards have a finding of a
    /// [grouped kind](super::Kind::grouped_as), one finding counts them. Those come last.
    pub fn grouped(&self) -> impl Iterator<Item = Cow<'_, Finding>> {
        let groups = self.large_groups().map(|group| Cow::Owned(group.finding()));
        self.ungrouped().map(Cow::Borrowed).chain(groups)
    }

    /// How many findings were only counted, and are not in [`grouped`](Self::grouped).
    pub fn omitted(&self) -> usize {
        let in_groups: usize = self.large_groups().map(|group| group.findings).sum();
        self.errors + self.warnings - in_groups - self.ungrouped().count()
    }

    fn large_groups(&self) -> impl Iterator<Item = &Group> {
        self.groups.iter().filter(|group| group.is_large())
    }

    fn ungrouped(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|it| !self.large_groups().any(|group| group.takes(it)))
    }

    /// How many errors were found.
    pub fn errors(&self) -> usize {
        self.errors
    }

    /// How many warnings were found.
    pub fn warnings(&self) -> usize {
        self.warnings
    }

    /// Whether the input is faulty.
    pub fn has_errors(&self) -> bool {
        self.errors > 0
    }
}

impl Extend<Finding> for Report {
    fn extend<I: IntoIterator<Item = Finding>>(&mut self, findings: I) {
        findings.into_iter().for_each(|finding| self.push(finding));
    }
}

/// A line for each finding.
impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.findings.iter().try_for_each(|finding| writeln!(f, "{finding}"))
    }
}

impl std::error::Error for Report {}

#[cfg(test)]
mod tests {
    use super::*;

    const UNCASTABLE: Kind = Kind::new("uncastable").grouped_as("cannot be cast");

    fn report_of(cards: usize, mut report: Report) -> Report {
        let warning = |card| Finding::warning("no cost").kind(UNCASTABLE).card(card);
        report.push(Finding::warning("other"));
        report.extend((0..cards).flat_map(|card| [warning(card), warning(card)]));
        report
    }

    #[test]
    fn a_few_findings_are_each_shown() {
        assert_eq!(report_of(5, Report::new()).grouped().count(), 11);
    }

    #[test]
    fn a_group_counts_cards_past_those_that_are_kept() {
        let report = report_of(6_000, Report::new());
        let messages: Vec<_> = report.grouped().map(|it| it.message.clone()).collect();
        let group = "6000 cards cannot be cast: `0`, `1`, `2`, `3`, `4` and 5995 more";
        assert_eq!(messages, ["other", group]);
        assert_eq!((report.findings().len(), report.omitted()), (Report::KEPT, 0));
        assert_eq!(report_of(6_000, Report::keeping_all()).findings().len(), 12_001);
    }
}
