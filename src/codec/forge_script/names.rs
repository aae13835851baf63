//! The names of `formats/forge/names.toml`.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::report::closest;

#[derive(Default, Deserialize)]
pub(super) struct NameSet(BTreeSet<String>);

impl NameSet {
    /// Letter case counts.
    pub(super) fn has(&self, name: &str) -> bool {
        self.0.contains(name)
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(String::as_str)
    }

    /// The name that `name` is a typo of, or is in another letter case.
    pub(super) fn closest(&self, name: &str) -> Option<&str> {
        closest(name, self.iter())
    }
}

#[derive(Default, Deserialize)]
pub(super) struct Names {
    pub(super) keys: NameSet,
    pub(super) ability_types: NameSet,
    pub(super) modes: NameSet,
    pub(super) keywords: NameSet,
    pub(super) subtypes: NameSet,
    pub(super) required_references: NameSet,
    pub(super) references: NameSet,
    pub(super) amounts: NameSet,
    parameters: NameSet,
}

impl Names {
    pub(super) fn parameter_sets(&self) -> [&NameSet; 4] {
        [&self.parameters, &self.references, &self.required_references, &self.amounts]
    }
}

pub(super) static NAMES: LazyLock<Names> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../formats/forge/names.toml")).unwrap_or_default()
});
