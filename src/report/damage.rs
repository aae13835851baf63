//! Bytes that could not be read, as findings.

use std::sync::Arc;

use mdbtool_wire::{DecodeError, Heading, Part};

use super::{Finding, Kind, Place};

impl Finding {
    /// The damage of `part`, if it has any, as an error in the file called `file`.
    pub fn of_part(part: &Part, file: &str) -> Option<Self> {
        let finding = Self::damaged(part.damage.as_ref()?, &part.heading, &file.into());
        Some(finding.help(part.advice.map(str::to_owned)))
    }

    /// `error` as a finding about the part of `file` that has this heading.
    pub(crate) fn damaged(error: &DecodeError, heading: &Heading, file: &Arc<str>) -> Self {
        Self::error(format!("{heading}: {error}"))
            .kind(Kind::DAMAGED)
            .at(Place::bytes(file, error.offset..error.offset))
    }
}

#[cfg(feature = "cli")]
impl From<mdbtool_wire::cli::Problem> for Finding {
    fn from(problem: mdbtool_wire::cli::Problem) -> Self {
        let finding = Self::error(problem.message).help(problem.help);
        match problem.place {
            Some((file, offset)) => {
                finding.kind(Kind::DAMAGED).at(Place::bytes(&file.into(), offset..offset))
            }
            None => finding,
        }
    }
}
