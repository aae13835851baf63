//! Explains and renders the parts on every core, and writes them in file order.

use std::io::{self, BufWriter, Write};
use std::num::NonZero;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, Scope};

use super::selection::Selection;
use crate::cli::Failure;
use crate::{Part, Parts};

/// Appends the view of a part.
pub(super) type Render<'a> = Box<dyn FnMut(&Part, &mut Vec<u8>) -> io::Result<()> + 'a>;

/// Output is gathered up to this size, so that it is written in few calls.
const LEAST_WRITE: usize = 64 << 10;
/// One thread finds the cards and writes their text, and could not keep more than these busy.
const MOST_WORKERS: usize = 8;
/// How many batches a worker may be given before its first is written, which bounds the memory.
const BATCHES_AHEAD: usize = 3;
/// As much as the main thread has, since the limits on nesting count on it.
const STACK: usize = 8 << 20;

/// Makes what renders on one thread. It is told whether other parts come before its first.
type Start<'s, 'a> = &'s (dyn Fn(bool) -> Render<'a> + Sync);

/// Writes the view of each part.
pub(super) fn on_every_core(
    selection: &mut Selection,
    out: &mut dyn Write,
    start: Start,
) -> Result<(), Failure> {
    let mut out = BufWriter::with_capacity(LEAST_WRITE, out);
    share(selection, start, false, &mut |text, _| out.write_all(text))?;
    Ok(out.flush()?)
}

/// For a view whose parts depend on each other: other threads only explain them.
pub(super) fn each_part(
    selection: &mut Selection,
    mut take: impl FnMut(&Part) -> io::Result<()>,
) -> Result<(), Failure> {
    let start = |_| Box::new(|_: &Part, _: &mut Vec<u8>| Ok(())) as Render;
    share(selection, &start, true, &mut |_, parts| parts.iter().try_for_each(&mut take))
}

/// Is given the text of some parts, and those of them that were kept.
type Take<'t> = &'t mut dyn FnMut(&[u8], &[Part]) -> io::Result<()>;

fn share(
    selection: &mut Selection,
    start: Start,
    keeps_parts: bool,
    take: Take,
) -> Result<(), Failure> {
    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    let count = if cores > 1 && selection.is_whole_file() { cores.min(MOST_WORKERS) } else { 0 };
    thread::scope(|scope| {
        let blank = selection.blank_part();
        let workers =
            (0..count).map_while(|_| Worker::start(scope, &blank, start, keeps_parts).ok());
        let mut team = Team { workers: workers.collect(), given: 0, written: 0 };
        let (mut render, mut text) = (start(false), Vec::new());
        // The first part, and any that no batch has, are rendered here.
        while let Some(part) = selection.next_part()? {
            render(part, &mut text)?;
            take(&text, std::slice::from_ref(part))?;
            text.clear();
            if !team.workers.is_empty() {
                // Even a failed run must name the damage in the batches that were set aside.
                team.render_batches(selection, take).inspect_err(|_| team.discard(selection))?;
            }
        }
        Ok(())
    })
}

/// Workers who are given batches in turn, so that their results come back in file order.
struct Team {
    workers: Vec<Worker>,
    given: usize,
    written: usize,
}

impl Team {
    /// Renders and writes batches until `selection` has none.
    fn render_batches(&mut self, selection: &mut Selection, take: Take) -> Result<(), Failure> {
        // A buffer goes back to its worker, since the system is slow to hand out fresh memory.
        let mut buffer = Vec::new();
        while let Some(batch) = selection.next_batch()? {
            let worker = &self.workers[self.given % self.workers.len()];
            // Only a worker that has failed is gone, and `take_next` reports that.
            _ = worker.batches.send((batch, std::mem::take(&mut buffer)));
            self.given += 1;
            if self.given - self.written == BATCHES_AHEAD * self.workers.len() {
                buffer = self.take_next(selection, take)?;
            }
        }
        while self.written < self.given {
            self.take_next(selection, take)?;
        }
        Ok(())
    }

    fn discard(&mut self, selection: &mut Selection) {
        while self.written < self.given {
            _ = self.take_next(selection, &mut |_, _| Ok(()));
        }
    }

    /// Hands the next result to `take`, and gives the buffer of its text.
    fn take_next(&mut self, selection: &mut Selection, take: Take) -> io::Result<Vec<u8>> {
        let worker = &self.workers[self.written % self.workers.len()];
        self.written += 1;
        let Rendered { text, kept } = worker.results.recv().map_err(io::Error::other)??;
        kept.iter().for_each(|part| selection.note_damage(part));
        take(&text, &kept).map(|()| text)
    }
}

struct Worker {
    /// Each with a buffer for its text.
    batches: Sender<(Box<dyn Parts + Send>, Vec<u8>)>,
    results: Receiver<io::Result<Rendered>>,
}

struct Rendered {
    text: Vec<u8>,
    /// The damaged parts, or all if they were asked for.
    kept: Vec<Part>,
}

impl Worker {
    fn start<'scope, 'a: 'scope>(
        scope: &'scope Scope<'scope, '_>,
        blank: &Part,
        start: Start<'scope, 'a>,
        keeps_parts: bool,
    ) -> io::Result<Self> {
        let ((batches, waiting), (done, results)) = (mpsc::channel(), mpsc::channel());
        let mut part = blank.clone();
        thread::Builder::new().stack_size(STACK).spawn_scoped(scope, move || {
            let mut render = start(true);
            let mut render_batch = |(mut batch, mut text): (Box<dyn Parts + Send>, Vec<u8>)| {
                let mut kept = Vec::new();
                text.clear();
                while batch.next_part(&mut part)? {
                    render(&part, &mut text)?;
                    if keeps_parts || part.damage.is_some() {
                        kept.push(part.clone());
                    }
                }
                Ok(Rendered { text, kept })
            };
            waiting.into_iter().for_each(|batch| _ = done.send(render_batch(batch)));
        })?;
        Ok(Self { batches, results })
    }
}
