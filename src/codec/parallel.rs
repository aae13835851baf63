//! Work on many files, shared between the processor's cores.

use std::sync::mpsc::sync_channel;
use std::thread;

/// How many items a thread takes at a time.
const BATCH: usize = 64;
/// More threads than this only wait for the one that takes their results.
const MAX_THREADS: usize = 8;
/// As much as the main thread has, since the limits on nesting count on it.
const STACK: usize = 8 << 20;

/// Gives the result of each batch of `items` to `take`, in order, until that fails. Each thread
/// calls `start` once, for the function that works on its batches.
pub(crate) fn in_batches<T: Sync, R: Send, E, W: FnMut(&[T]) -> R>(
    items: &[T],
    start: impl Fn() -> W + Sync,
    mut take: impl FnMut(R) -> Result<(), E>,
) -> Result<(), E> {
    let cores = || thread::available_parallelism().map_or(1, usize::from).min(MAX_THREADS);
    let threads = if items.len() > 2 * BATCH { cores() } else { 1 };
    thread::scope(|scope| {
        let spawn = |first| {
            let ((results, receiver), start) = (sync_channel(4), &start);
            let run = move || {
                let (mut work, mut own) =
                    (start(), items.chunks(BATCH).skip(first).step_by(threads));
                own.try_for_each(|batch| results.send(work(batch)).ok())
            };
            thread::Builder::new().stack_size(STACK).spawn_scoped(scope, run).ok().map(|_| receiver)
        };
        // This thread does the first share, and that of any thread which could not be started.
        let shares: Vec<_> = [None].into_iter().chain((1..threads).map(spawn)).collect();
        let mut work = start();
        items.chunks(BATCH).zip(shares.iter().cycle()).try_for_each(|(batch, share)| {
            take(share.as_ref().and_then(|it| it.recv().ok()).unwrap_or_else(|| work(batch)))
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_come_in_order_until_one_is_refused() {
        let (items, mut taken) = (Vec::from_iter(0..5_000), Vec::new());
        let take = |batch: Vec<usize>| {
            taken.extend(batch);
            if taken.len() < 20 * BATCH { Ok(()) } else { Err("enough") }
        };
        assert_eq!(in_batches(&items, || <[usize]>::to_vec, take), Err("enough"));
        assert_eq!(taken, items[..20 * BATCH]);
    }
}
