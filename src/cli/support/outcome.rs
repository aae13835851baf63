//! How a command ends, and its exit status.

use std::io;
use std::process::ExitCode;

use mdbtool::catalog::InputError;
use mdbtool::report::{Finding, Report};
use mdbtool::wire::cli::{self, Problem};

use super::Console;

/// A command that ran to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    /// Exit status 0. There may have been warnings.
    Fine,
    /// Exit status 1: faults in the input, or differences.
    Faults,
}

impl Outcome {
    pub(crate) fn of(report: &Report) -> Self {
        if report.has_errors() { Self::Faults } else { Self::Fine }
    }

    /// Prints what a command of the toolkit has found.
    pub(crate) fn after(problems: Vec<Problem>, console: &Console) -> Self {
        let mut report = Report::new();
        report.extend(problems.into_iter().map(Finding::from));
        console.report(&report);
        Self::of(&report)
    }

    pub(crate) fn exit(self) -> ExitCode {
        ExitCode::from(u8::from(self == Self::Faults))
    }
}

/// A command that had to stop, with what is still to be said about it.
#[derive(Debug)]
pub(crate) enum Failure {
    /// Exit status 1: the input is at fault.
    Faulty(Box<Finding>),
    /// The same, as a command of the toolkit says it.
    Problems(Vec<Problem>),
    /// Exit status 2: wrong usage, or a file that cannot be opened or written.
    Unusable(Box<Finding>),
    /// An input that cannot be used: exit status 1 if it is in no format of ours, and otherwise 2.
    Input(Box<InputError>),
    /// Whoever read our output has gone, which is no fault.
    ClosedPipe,
}

impl Failure {
    pub(crate) fn usage(message: impl Into<String>) -> Self {
        Self::unusable(Finding::error(message))
    }

    pub(crate) fn unusable(finding: Finding) -> Self {
        Self::Unusable(Box::new(finding))
    }

    pub(crate) fn faulty(finding: Finding) -> Self {
        Self::Faulty(Box::new(finding))
    }

    pub(crate) fn exit(self, console: &Console) -> ExitCode {
        let (finding, status) = match self {
            Self::Faulty(finding) => (finding, 1),
            Self::Problems(problems) => return Outcome::after(problems, console).exit(),
            Self::Unusable(finding) => (finding, 2),
            Self::Input(error) => {
                // Its message names the file.
                let mut finding = error.finding();
                finding.place = None;
                (finding.into(), if matches!(*error, InputError::Foreign { .. }) { 1 } else { 2 })
            }
            Self::ClosedPipe => return ExitCode::SUCCESS,
        };
        console.finding(&finding);
        ExitCode::from(status)
    }
}

impl From<InputError> for Failure {
    fn from(error: InputError) -> Self {
        Self::Input(Box::new(error))
    }
}

impl From<cli::Failure> for Failure {
    fn from(failure: cli::Failure) -> Self {
        match failure {
            cli::Failure::Faulty(problems) => Self::Problems(problems),
            cli::Failure::Unusable(problem) => Self::unusable(problem.into()),
            cli::Failure::Unreadable(file, cause) => InputError::unreadable(file)(cause).into(),
            cli::Failure::ClosedPipe => Self::ClosedPipe,
        }
    }
}

/// For errors on standard output.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        cli::Failure::from(error).into()
    }
}
