//! Standard output: its colours, its width and its pager.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anstream::{AutoStream, ColorChoice};
use anstyle::Style;

use super::pager::Pager;
use crate::text::{printable, printable_json};

/// Where a command writes.
#[derive(Debug)]
pub struct Screen {
    colors_data: bool,
    colors_messages: bool,
    is_closed: Arc<AtomicBool>,
}

impl Screen {
    /// `choice` is the value of `--color`.
    pub fn new(choice: clap::ColorChoice) -> Self {
        let colors = |detected| match choice {
            clap::ColorChoice::Auto => detected != ColorChoice::Never,
            choice => choice == clap::ColorChoice::Always,
        };
        if io::stdout().is_terminal() {
            // Makes a Windows console heed escape codes.
            let _ = AutoStream::always_ansi(io::stdout());
        }
        Self {
            colors_data: colors(AutoStream::choice(&io::stdout())),
            colors_messages: colors(AutoStream::choice(&io::stderr())),
            is_closed: Arc::default(),
        }
    }

    /// Whether standard output is coloured.
    pub fn has_color(&self) -> bool {
        self.colors_data
    }

    /// Whether standard error is coloured.
    pub fn colors_messages(&self) -> bool {
        self.colors_messages
    }

    /// Whether the reader of standard output has gone.
    pub fn is_closed(&self) -> bool {
        self.is_closed.load(Ordering::Relaxed)
    }

    /// How many columns the terminal has, if standard output is one.
    pub fn width(&self) -> Option<usize> {
        terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| width.0.into())
    }

    /// `style`, or none if standard output is not coloured. Use it as `{style}text{style:#}`.
    pub fn style(&self, style: Style) -> Style {
        if self.colors_data { style } else { Style::new() }
    }

    /// Standard output, buffered. Flush it, so that a full disk is reported.
    ///
    /// Once its reader has gone, the rest is discarded, so that the command still ends with its
    /// true status.
    pub fn data(&self) -> impl Write + use<> {
        self.stdout(true)
    }

    /// Like [`data`](Self::data), but a closed pipe is an error. This is for long output.
    pub fn stream(&self) -> impl Write + use<> {
        self.stdout(false)
    }

    fn stdout(&self, discards: bool) -> BufWriter<Stdout> {
        let is_closed = Arc::clone(&self.is_closed);
        BufWriter::with_capacity(64 << 10, Stdout { out: io::stdout(), is_closed, discards })
    }

    /// Like [`stream`](Self::stream), but through a pager on a terminal. Dropping it waits for the reader.
    pub fn paged(&self) -> Box<dyn Write> {
        match io::stdout().is_terminal().then(Pager::start).flatten() {
            Some(pager) => Box::new(pager),
            None => Box::new(self.stream()),
        }
    }

    /// Writes all of `bytes` to standard output.
    pub fn print(&self, bytes: &[u8]) -> io::Result<()> {
        let mut out = self.data();
        out.write_all(bytes)?;
        out.flush()
    }

    /// Writes a line to standard error, unless the reader of the output has gone.
    pub fn note(&self, line: &str) {
        if !self.is_closed() {
            // If standard error is closed, the failure cannot be reported.
            let _ = io::stderr().write_all(format!("{}\n", printable(line)).as_bytes());
        }
    }

    /// Prints the completions of `command` for a shell.
    pub fn print_completions(
        &self,
        shell: clap_complete::Shell,
        mut command: clap::Command,
        program: &str,
    ) -> io::Result<()> {
        // The generator panics on a failed write, so it is given memory.
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut command, program, &mut script);
        self.print(&script)
    }
}

/// Standard output, which notes when its reader has gone.
struct Stdout {
    out: io::Stdout,
    is_closed: Arc<AtomicBool>,
    discards: bool,
}

impl Stdout {
    fn unless_closed<T>(&self, result: io::Result<T>, otherwise: T) -> io::Result<T> {
        match result {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                self.is_closed.store(true, Ordering::Relaxed);
                if self.discards { Ok(otherwise) } else { Err(error) }
            }
            result => result,
        }
    }
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let result = self.out.write(bytes);
        self.unless_closed(result, bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        let result = self.out.flush();
        self.unless_closed(result, ())
    }
}

/// Writes `value` as a line of JSON in which no character can act on a terminal.
pub fn json_line(out: &mut impl Write, value: &impl serde::Serialize) -> io::Result<()> {
    let mut line = serde_json::to_string(value)?;
    if !line.is_ascii() || line.contains('\x7f') {
        line = printable_json(&line).into_owned();
    }
    line.push('\n');
    out.write_all(line.as_bytes())
}
