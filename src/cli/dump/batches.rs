//! Writing a long dump. Where that is slow, as into a file or a pipe, another core does it.

use std::io::{self, Write};
use std::sync::mpsc::sync_channel;
use std::thread;
use std::time::{Duration, Instant};

use crate::cli::support::Failure;

/// Output is gathered up to this size, so that it is written in few calls.
pub(super) const BATCH: usize = 64 << 10;
/// How many batches may wait to be written.
const WAITING: usize = 3;
/// A thread is worth its cost once writing has taken this long, and a tenth of all the time.
const SLOW: Duration = Duration::from_millis(2);

pub(super) type Output<'a> = &'a mut (dyn Write + Send);
type Fill<'a> = &'a mut dyn FnMut(&mut Vec<u8>) -> Result<Batch, Failure>;

#[derive(PartialEq)]
pub(super) enum Batch {
    NotLast,
    Last,
}

/// Writes each batch that `fill` appends to an empty buffer.
pub(super) fn write_batches(out: Output, fill: Fill) -> Result<(), Failure> {
    let (start, mut writing, mut batch) = (Instant::now(), Duration::ZERO, new_batch());
    loop {
        let (filled, before) = (fill(&mut batch)?, Instant::now());
        out.write_all(&batch)?;
        if filled == Batch::Last {
            return Ok(out.flush()?);
        }
        batch.clear();
        writing += before.elapsed();
        if writing > SLOW.max(start.elapsed() / 10) {
            match write_on_a_thread(out, fill) {
                Some(result) => return result,
                None => writing = Duration::ZERO,
            }
        }
    }
}

/// `None` if no thread can be started.
fn write_on_a_thread(out: Output, fill: Fill) -> Option<Result<(), Failure>> {
    let (send_full, full) = sync_channel::<Vec<u8>>(WAITING);
    let (send_empty, empty) = sync_channel(WAITING + 2);
    let write = move || -> io::Result<()> {
        for mut batch in full {
            out.write_all(&batch)?;
            batch.clear();
            // A buffer that cannot be handed back is only freed.
            let _ = send_empty.try_send(batch);
        }
        out.flush()
    };
    thread::scope(|scope| {
        let writer = thread::Builder::new().spawn_scoped(scope, write).ok()?;
        let filled = loop {
            let mut batch = empty.try_recv().unwrap_or_else(|_| new_batch());
            match fill(&mut batch).map(|filled| (filled, send_full.send(batch))) {
                Ok((Batch::NotLast, Ok(()))) => {}
                // If the writer has stopped, it says why.
                ended => break ended.map(drop),
            }
        };
        drop(send_full);
        let written = writer.join().unwrap_or_else(|_| Err(io::ErrorKind::Other.into()));
        Some(filled.and_then(|()| Ok(written?)))
    })
}

fn new_batch() -> Vec<u8> {
    Vec::with_capacity(2 * BATCH)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Takes so many bytes, slowly, and notes the threads that wrote them.
    struct SlowDisk(Vec<(u8, thread::ThreadId)>, usize);

    impl Write for SlowDisk {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            thread::sleep(SLOW);
            self.1 = self.1.checked_sub(bytes.len()).ok_or(io::ErrorKind::BrokenPipe)?;
            self.0.extend(bytes.iter().map(|&byte| (byte, thread::current().id())));
            Ok(bytes.len())
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    fn count_to(last: u8, disk: &mut SlowDisk) -> Result<(), Failure> {
        let mut next = 0;
        write_batches(disk, &mut |batch| {
            next += 1;
            batch.push(next);
            Ok(if next == last { Batch::Last } else { Batch::NotLast })
        })
    }

    #[test]
    fn a_slow_output_gets_every_batch_in_order_from_another_thread() {
        let mut disk = SlowDisk(Vec::new(), usize::MAX);
        assert!(count_to(100, &mut disk).is_ok());
        assert!(disk.0.iter().map(|(byte, _)| *byte).eq(1..=100));
        assert_ne!(disk.0[99].1, thread::current().id());
    }

    #[test]
    fn a_failure_of_that_thread_is_reported_even_for_the_last_batch() {
        for room in [10, 29] {
            let ended = count_to(30, &mut SlowDisk(Vec::new(), room));
            assert!(matches!(ended, Err(Failure::ClosedPipe)));
        }
    }
}
