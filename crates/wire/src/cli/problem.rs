//! What a command has to say on standard error, and why it stops.

use std::io;

use crate::Part;

/// An error that the program is to print.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// What is wrong. It may quote the input, control characters included.
    pub message: String,
    /// How to mend it.
    pub help: Option<String>,
    /// If it is damage, the name of the file and the offset.
    pub place: Option<(String, u64)>,
}

impl Problem {
    pub(super) fn new(message: impl ToString) -> Self {
        Self { message: message.to_string(), help: None, place: None }
    }

    pub(super) fn help(self, help: impl Into<Option<String>>) -> Self {
        Self { help: help.into(), ..self }
    }

    /// The damage of `part`, if it has any.
    pub(super) fn of_part(part: &Part, file: &str) -> Option<Self> {
        let damage = part.damage.as_ref()?;
        Some(Self {
            message: format!("{}: {damage}", part.heading),
            help: part.advice.map(str::to_owned),
            place: Some((file.to_owned(), damage.offset)),
        })
    }
}

/// Why a command had to stop.
#[derive(Debug)]
pub enum Failure {
    /// Exit status 1: the input is at fault.
    Faulty(Vec<Problem>),
    /// Exit status 2: wrong usage, or a file that cannot be written.
    Unusable(Problem),
    /// Exit status 2: the file of this name cannot be read.
    Unreadable(String, io::Error),
    /// Whoever read the output has gone, which is no fault.
    ClosedPipe,
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Self::Faulty(vec![problem])
    }
}

/// For errors on standard output.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::Unusable(Problem::new(format!("cannot write the output: {error}"))),
        }
    }
}
