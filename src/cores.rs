//! Work shared among the processor's cores. `RAYON_NUM_THREADS` limits them.

use std::sync::{Mutex, PoisonError};

pub(crate) use rayon_core::{ThreadPoolBuilder as Pool, current_num_threads as count};

/// Which core a worker has, from 0 to [`count`].
pub(crate) fn index() -> usize {
    rayon_core::current_thread_index().unwrap_or(0)
}

/// Runs a worker on each core, and gives their results in no order. Each item goes to whichever
/// worker is free, and no more are handed out once one has stopped.
pub(crate) fn share<I: Iterator + Send, R: Send>(
    items: I,
    worker: impl Fn(&mut dyn Iterator<Item = I::Item>) -> R + Sync,
) -> Vec<R> {
    let shared = Mutex::new((Some(items), Vec::new()));
    let lock = || shared.lock().unwrap_or_else(PoisonError::into_inner);
    on_each_core(&|| {
        let result = worker(&mut std::iter::from_fn(|| lock().0.as_mut()?.next()));
        let (items, results) = &mut *lock();
        *items = None;
        results.push(result);
    });
    std::mem::take(&mut lock().1)
}

/// What `work` makes of each item, in their order. Each core has a working space of its own.
pub(crate) fn map<T: Sync, S, R: Send>(
    items: &[T],
    space: impl Fn() -> S + Sync,
    work: impl Fn(&mut S, &T) -> R + Sync,
) -> Vec<R> {
    let mut results: Vec<Option<R>> = items.iter().map(|_| None).collect();
    share(items.iter().zip(&mut results), |mine| {
        let mut space = space();
        mine.for_each(|(item, result)| *result = Some(work(&mut space, item)));
    });
    results.into_iter().flatten().collect()
}

fn on_each_core(work: &(dyn Fn() + Sync)) {
    rayon_core::scope(|scope| (0..count()).for_each(|_| scope.spawn(|_| work())));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_keep_their_order_and_one_worker_can_stop_the_rest() {
        Pool::new().num_threads(3).build().unwrap().install(|| {
            let numbers: Vec<u32> = (0..1000).collect();
            let doubles = map(&numbers, || 2, |times, number| *times * number);
            assert!(doubles.into_iter().eq((0..2000).step_by(2)));
            let mut endless = 0..u64::MAX;
            share(&mut endless, |mine| mine.take_while(|number| *number != 7).count());
            assert!(!endless.is_empty());
        });
    }
}
