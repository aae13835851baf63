//! A progress line on a terminal, once work has taken a second.
//!
//! indicatif would make every run load the system's mathematics library, and half a megabyte with it.

use std::io::{self, IsTerminal, Read, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

const DELAY: Duration = Duration::from_secs(1);
const PAUSE: Duration = Duration::from_millis(200);

/// A line on standard error that shows how much has been read. It starts hidden.
pub(super) struct Progress(Option<Shared>);

#[derive(Clone, Default)]
struct Shared(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    read: u64,
    total: u64,
    /// How many columns of the terminal the line covers.
    width: usize,
    is_stopped: bool,
}

impl Progress {
    pub(super) fn start() -> Self {
        let shared = io::stderr().is_terminal().then(Shared::default);
        if let Some(shared) = shared.clone() {
            // Without a thread there is no progress line, and the work goes on.
            let _ = thread::Builder::new().spawn(move || {
                let start = Instant::now();
                thread::sleep(DELAY);
                while shared.state().draw(start.elapsed()) {
                    thread::sleep(PAUSE);
                }
            });
        }
        Self(shared)
    }

    /// Counts the bytes that are taken from `reader`, which holds `length` of them.
    pub(super) fn track(&self, reader: impl Read + 'static, length: u64) -> Box<dyn Read> {
        let Some(shared) = self.0.clone() else { return Box::new(reader) };
        shared.state().total += length;
        Box::new(Tracked(reader, shared))
    }

    /// Clears the line for good, since something else is about to use the terminal.
    pub(super) fn stop(&self) {
        if let Some(mut state) = self.0.as_ref().map(Shared::state) {
            state.show("");
            (state.width, state.is_stopped) = (0, true);
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.stop();
    }
}

impl Shared {
    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    /// Draws the line, unless it was stopped. Says whether it did.
    fn draw(&mut self, elapsed: Duration) -> bool {
        if !self.is_stopped {
            self.show(&self.line(elapsed));
        }
        !self.is_stopped
    }

    fn line(&self, elapsed: Duration) -> String {
        let percent = self.read.saturating_mul(100).checked_div(self.total);
        let read = percent.map(|it| format!(", {}% read", it.min(100))).unwrap_or_default();
        format!("working: {} s{read}", elapsed.as_secs())
    }

    /// Writes `line` over the last one, and leaves the cursor before it.
    fn show(&mut self, line: &str) {
        self.width = self.width.max(line.len());
        if let width @ 1.. = self.width {
            // If standard error is closed, the failure cannot be reported.
            let _ = io::stderr().write_all(format!("\r{line:width$}\r").as_bytes());
        }
    }
}

struct Tracked<R>(R, Shared);

impl<R: Read> Read for Tracked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|&count| self.1.state().read += count as u64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_line_gives_the_share_that_is_read_and_never_comes_back_once_stopped() {
        let shared = Shared::default();
        let (progress, line) = (Progress(Some(shared.clone())), || shared.state().line(DELAY));
        assert_eq!(line(), "working: 1 s");
        let mut file = progress.track(io::repeat(0), 200);
        file.read_exact(&mut [0; 50]).unwrap();
        assert_eq!(line(), "working: 1 s, 25% read");
        file.read_exact(&mut [0; 500]).unwrap();
        assert_eq!(line(), "working: 1 s, 100% read");
        progress.stop();
        assert!(!shared.state().draw(DELAY));
    }
}
