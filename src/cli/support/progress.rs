//! A progress line on a terminal, once work has taken a second.

use std::io::{self, IsTerminal, Read};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

/// A line on standard error that shows how much has been read. It starts hidden.
pub(super) struct Progress(ProgressBar);

impl Progress {
    const DELAY: Duration = Duration::from_secs(1);

    pub(super) fn start() -> Self {
        let bar = ProgressBar::hidden().with_style(style("{spinner} working  {elapsed}"));
        if io::stderr().is_terminal() {
            let waiting = bar.clone();
            // Without a thread there is no progress line, and the work goes on.
            let _ = thread::Builder::new().spawn(move || {
                thread::sleep(Self::DELAY);
                if !waiting.is_finished() {
                    waiting.set_draw_target(ProgressDrawTarget::stderr());
                    waiting.enable_steady_tick(Duration::from_millis(100));
                }
            });
        }
        Self(bar)
    }

    /// Counts the bytes that are taken from `reader`, which holds `length` of them.
    pub(super) fn track(&self, reader: impl Read + 'static, length: u64) -> Box<dyn Read> {
        if !io::stderr().is_terminal() {
            return Box::new(reader);
        }
        self.0.set_length(self.0.length().unwrap_or(0).saturating_add(length));
        self.0.set_style(style("{spinner} {bar:30} {bytes} of {total_bytes} read  {elapsed}"));
        Box::new(self.0.wrap_read(reader))
    }

    /// Clears the line for good, since something else is about to use the terminal.
    pub(super) fn stop(&self) {
        if !self.0.is_finished() {
            self.0.finish_and_clear();
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.stop();
    }
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_spinner())
}
