//! A name in a scene, before it is looked up.

use crate::report::{Place, Report};
use crate::text::toml::Item;

/// A name, and where it stands.
pub(super) struct Named {
    pub(super) name: String,
    pub(super) place: Place,
}

impl Named {
    /// A string that is not blank. A whole number counts as its digits.
    pub(super) fn read(item: &Item, report: &mut Report) -> Option<Self> {
        let digits = item.value().as_integer().map(ToString::to_string);
        let name = digits.or_else(|| Some(item.string(report)?.trim().to_owned()))?;
        if name.is_empty() {
            report.push(item.error(format!("`{}` is empty", item.key())));
            return None;
        }
        Some(Self { name, place: item.place() })
    }
}
