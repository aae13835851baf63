//! Explains and renders the parts on every core, and writes them in file order.

use std::io::{self, Write};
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

/// For a view whose parts depend on each other.
pub(super) fn in_turn(
    selection: &mut Selection,
    out: &mut dyn Write,
    mut render: Render,
) -> Result<(), Failure> {
    let mut text = Vec::new();
    while let Some(part) = selection.next_part()? {
        render(part, &mut text)?;
        write_if_long(&mut text, out)?;
    }
    out.write_all(&text)?;
    Ok(out.flush()?)
}

/// `start` makes what renders on one thread. It is told whether other parts come before its first.
pub(super) fn on_every_core<'a>(
    selection: &mut Selection,
    out: &mut dyn Write,
    start: &(dyn Fn(bool) -> Render<'a> + Sync),
) -> Result<(), Failure> {
    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    if cores == 1 || !selection.is_whole_file() {
        return in_turn(selection, out, start(false));
    }
    thread::scope(|scope| {
        let blank = selection.blank_part();
        let workers = (0..cores.min(MOST_WORKERS)).map(|_| Worker::start(scope, &blank, start));
        let Ok(workers) = workers.collect::<io::Result<Vec<_>>>() else {
            return in_turn(selection, out, start(false));
        };
        let mut team = Team { workers, given: 0, written: 0 };
        let (mut render, mut text) = (start(false), Vec::new());
        // The first part, and any that no batch has, are rendered here.
        while let Some(part) = selection.next_part()? {
            render(part, &mut text)?;
            out.write_all(&text)?;
            text.clear();
            let rendered = team.render_batches(selection, out);
            // Even a failed run must name the damage in the batches that were set aside.
            rendered.inspect_err(|_| team.discard(selection))?;
        }
        Ok(out.flush()?)
    })
}

fn write_if_long(text: &mut Vec<u8>, out: &mut dyn Write) -> io::Result<()> {
    if text.len() >= LEAST_WRITE {
        out.write_all(text)?;
        text.clear();
    }
    Ok(())
}

/// Workers who are given batches in turn, so that their results come back in file order.
struct Team {
    workers: Vec<Worker>,
    given: usize,
    written: usize,
}

impl Team {
    /// Renders and writes batches until `selection` has none.
    fn render_batches(
        &mut self,
        selection: &mut Selection,
        out: &mut dyn Write,
    ) -> Result<(), Failure> {
        while let Some(batch) = selection.next_batch()? {
            // Only a worker that has failed is gone, and `next_result` reports that.
            _ = self.workers[self.given % self.workers.len()].batches.send(batch);
            self.given += 1;
            if self.given - self.written == BATCHES_AHEAD * self.workers.len() {
                out.write_all(&self.next_result(selection)?)?;
            }
        }
        while self.written < self.given {
            out.write_all(&self.next_result(selection)?)?;
        }
        Ok(())
    }

    fn discard(&mut self, selection: &mut Selection) {
        while self.written < self.given {
            _ = self.next_result(selection);
        }
    }

    fn next_result(&mut self, selection: &mut Selection) -> io::Result<Vec<u8>> {
        let worker = &self.workers[self.written % self.workers.len()];
        self.written += 1;
        let rendered = worker.results.recv().map_err(io::Error::other)??;
        rendered.damaged.iter().for_each(|part| selection.note_damage(part));
        Ok(rendered.text)
    }
}

struct Worker {
    batches: Sender<Box<dyn Parts + Send>>,
    results: Receiver<io::Result<Rendered>>,
}

#[derive(Default)]
struct Rendered {
    text: Vec<u8>,
    damaged: Vec<Part>,
}

impl Worker {
    fn start<'scope, 'a: 'scope>(
        scope: &'scope Scope<'scope, '_>,
        blank: &Part,
        start: &'scope (dyn Fn(bool) -> Render<'a> + Sync),
    ) -> io::Result<Self> {
        let (batches, waiting) = mpsc::channel::<Box<dyn Parts + Send>>();
        let (done, results) = mpsc::channel();
        let mut part = blank.clone();
        thread::Builder::new().stack_size(STACK).spawn_scoped(scope, move || {
            let mut render = start(true);
            for mut batch in waiting {
                _ = done.send(render_batch(&mut *batch, &mut part, &mut render));
            }
        })?;
        Ok(Self { batches, results })
    }
}

fn render_batch(
    batch: &mut dyn Parts,
    part: &mut Part,
    render: &mut Render,
) -> io::Result<Rendered> {
    let mut rendered = Rendered::default();
    while batch.next_part(part)? {
        render(part, &mut rendered.text)?;
        if part.damage.is_some() {
            rendered.damaged.push(part.clone());
        }
    }
    Ok(rendered)
}
