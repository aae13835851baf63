//! Findings about one field of a card or a section, and their kinds.

use crate::codec::firemox::layout::Action;
use crate::report::{Finding, Kind, Severity};
use crate::wire::node::Path;

pub(crate) const UNLOADABLE: Kind = Kind::new("unloadable");
pub(crate) const UNCASTABLE: Kind =
    Kind::new("uncastable").grouped_as("have no ability that casts or plays them");
pub(crate) const NO_TYPE: Kind = Kind::new("no-type").grouped_as("have no card type");
pub(crate) const BAD_TYPE_MASK: Kind =
    Kind::new("bad-type-mask").grouped_as("have a type mask that is no mix of types");
pub(super) const UNDEFINED_OBJECT: Kind =
    Kind::new("undefined-object").grouped_as("remove or count an object that is not defined");
pub(super) const UNSORTED_PROPERTIES: Kind =
    Kind::new("unsorted-properties").grouped_as("have properties out of order");
pub(crate) const STRAY_HOP: Kind =
    Kind::new("stray-hop").grouped_as("have a branch or hop that leaves its list");
pub(crate) const NEGATIVE_SIZE: Kind =
    Kind::new("negative-size").grouped_as("have a negative size, which the game misreads");
pub(super) const DEAD_TRIGGER: Kind =
    Kind::new("dead-trigger").grouped_as("have an ability that never triggers");
pub(super) const NO_EQUIP: Kind =
    Kind::new("no-equip").grouped_as("have an equip ability that is never offered");
pub(super) const NO_COUNTERS: Kind =
    Kind::new("no-counters").grouped_as("have a counter that is never put");
pub(super) const IDLE_ACTION: Kind =
    Kind::new("idle-action").grouped_as("have an action that does nothing");
pub(super) const TOKEN_CLASH: Kind =
    Kind::new("token-clash").grouped_as("have a token with the name of a different one");
pub(super) const DEFINED_TWICE: Kind = Kind::new("defined-twice");
pub(super) const UNSORTED_INDEX: Kind = Kind::new("unsorted-index");

pub(super) const SHORTEN: &str = "shorten it to 199 characters";

/// A finding that does not know its place yet. An error stops the game's loader. A warning is
/// about something that loads, and goes wrong in play.
#[derive(Clone)]
pub(crate) struct FieldFinding {
    /// The path of the field within its card or section.
    pub(crate) path: String,
    pub(crate) finding: Finding,
    /// The addresses of the values that hold the field, innermost first.
    pub(crate) holders: Vec<usize>,
}

impl FieldFinding {
    pub(crate) fn new(path: impl Into<String>, finding: Finding) -> Self {
        Self { path: path.into(), finding, holders: Vec::new() }
    }

    /// An error in a card's name, which is no field of its record.
    pub(crate) fn in_name(reason: String) -> Self {
        Self::new("", Finding::error(reason).kind(UNLOADABLE).help(SHORTEN))
    }

    pub(crate) fn stops_loader(&self) -> bool {
        self.finding.severity == Severity::Error
    }
}

/// The findings about the card or section that is being walked.
#[derive(Clone, Default)]
pub(super) struct Findings {
    list: Vec<FieldFinding>,
    /// How many warnings, and how many errors, there have been.
    counts: [usize; 2],
}

impl Findings {
    /// The most errors, and the most warnings, of one card or section.
    const MOST: usize = 1000;

    /// `field` is a last step after `path`, or empty.
    #[cold]
    pub(super) fn push(&mut self, path: &Path, field: &'static str, finding: Finding) {
        self.add(finding, &|it| FieldFinding {
            holders: path.addresses().collect(),
            ..FieldFinding::new(path.spell(field), it)
        });
    }

    /// A finding about `action`, which the path `steps` leads to from `path`.
    #[cold]
    pub(super) fn push_action(
        &mut self,
        path: &Path,
        (steps, action): (String, &Action),
        finding: Finding,
    ) {
        self.add(finding, &|it| FieldFinding {
            holders: vec![(&raw const *action).addr()],
            ..FieldFinding::new(format!("{}.{steps}", path.spell("")), it)
        });
    }

    pub(super) fn add(&mut self, mut finding: Finding, place: &dyn Fn(Finding) -> FieldFinding) {
        let is_error = finding.severity == Severity::Error;
        if is_error {
            finding.kind = UNLOADABLE;
        }
        let count = &mut self.counts[usize::from(is_error)];
        *count += 1;
        if *count <= Self::MOST {
            self.list.push(place(finding));
        }
    }

    pub(super) fn take(&mut self) -> Vec<FieldFinding> {
        std::mem::take(self).list
    }
}
