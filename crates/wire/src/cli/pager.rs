//! Output through the user's pager.

use std::env;
use std::io::{self, Write};
use std::process::{Child, Command, Stdio};

const SHELL_SYNTAX: &str = "|&;<>()$`\\\"'\n*?[#~=%";

/// A running pager. Dropping it waits until the user leaves it.
#[derive(Debug)]
pub(super) struct Pager(Child);

impl Pager {
    /// Starts `MDBTOOL_PAGER`, `PAGER` or `less`. `None` if that is empty or cannot be started.
    ///
    /// As in git, it is a line for the shell, and `less` and `lv` get settings unless they have some.
    pub(super) fn start() -> Option<Self> {
        let line = env::var("MDBTOOL_PAGER")
            .or_else(|_| env::var("PAGER"))
            .unwrap_or_else(|_| "less".to_owned());
        let mut command;
        if line.contains(|character| SHELL_SYNTAX.contains(character)) {
            command = Command::new("sh");
            command.args(["-c", &line]);
        } else {
            // Without a shell, a program that is missing shows here, and no output is lost to it.
            let mut words = line.split_whitespace();
            command = Command::new(words.next()?);
            command.args(words);
        }
        // Pass colours through, and leave at once if everything fits the screen.
        for (variable, settings) in [("LESS", "FRX"), ("LV", "-c")] {
            if env::var_os(variable).is_none() {
                command.env(variable, settings);
            }
        }
        command.stdin(Stdio::piped()).spawn().ok().map(Self)
    }
}

impl Write for Pager {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.stdin.as_mut().ok_or(io::ErrorKind::BrokenPipe)?.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for Pager {
    fn drop(&mut self) {
        // Waiting closes the pager's input first. However it ends, there is nothing to add.
        let _ = self.0.wait();
    }
}
