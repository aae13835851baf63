//! Work on many cards or files, shared between the processor's cores.

use std::sync::mpsc::sync_channel;

use rayon::ThreadPoolBuilder;

/// How many items are worked on at a time.
const BATCH: usize = 64;
/// How many bytes of a binary file are explained at a time. Their dump is some forty times as long.
pub(crate) const BATCH_BYTES: usize = 8 << 10;
/// How many results of a worker may wait to be taken, which bounds what is held.
const BATCHES_AHEAD: usize = 4;
/// As much as the main thread has, since the limits on nesting count on it.
const STACK: usize = 8 << 20;

/// Gives the result of each batch of `items` to `take`, in order, until that fails. Meanwhile other
/// threads work on the next batches. `start` makes the function that does so, once for each thread.
pub(crate) fn in_batches<'a, T: Sync, R: Send, E, W: FnMut(&'a [T]) -> R>(
    items: &'a [T],
    start: impl Fn() -> W + Sync,
    take: impl FnMut(R) -> Result<(), E>,
) -> Result<(), E> {
    let pool =
        (items.len() > 2 * BATCH).then(|| ThreadPoolBuilder::new().stack_size(STACK).build());
    let Some(pool) = pool.and_then(Result::ok).filter(|it| it.current_num_threads() > 1) else {
        return items.chunks(BATCH).map(start()).try_for_each(take);
    };
    let (workers, start) = (pool.current_num_threads().min(items.len().div_ceil(BATCH)), &start);
    pool.in_place_scope(|scope| {
        let mut results = Vec::new();
        for worker in 0..workers {
            let (sender, receiver) = sync_channel(BATCHES_AHEAD);
            let batches = items.chunks(BATCH).skip(worker).step_by(workers);
            // Sending fails once `take` has failed, and that stops the worker.
            scope.spawn(move |_| _ = batches.map(start()).try_for_each(|it| sender.send(it)));
            results.push(receiver);
        }
        // The workers have the batches in turn, so the first that has no more ends the work.
        results.iter().cycle().map_while(|it| it.recv().ok()).try_for_each(take)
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
            if taken.len() < 40 * BATCH { Ok(()) } else { Err("enough") }
        };
        assert_eq!(in_batches(&items, || <[usize]>::to_vec, take), Err("enough"));
        assert_eq!(taken, items[..40 * BATCH]);
    }
}
