//! Works on many items at once, and delivers the results in order.

use std::ops::ControlFlow;
use std::sync::{Mutex, mpsc};
use std::thread;

/// Each thread may hold a window of input, and more of them would only wait for the disk.
const MOST_THREADS: usize = 4;
/// How far the threads may run ahead of one slow item. It bounds the results held in memory.
const MOST_PENDING: usize = 256;

pub fn thread_count() -> usize {
    thread::available_parallelism().map_or(1, |cores| cores.get().min(MOST_THREADS))
}

/// Stops early if `deliver` says so.
pub fn for_each_in_order<T, R: Send>(
    items: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator + Send>,
    threads: usize,
    work: impl Fn(T) -> R + Sync,
    mut deliver: impl FnMut(R) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let mut items = items.into_iter();
    if threads.min(items.len()) <= 1 {
        return items.try_for_each(|item| deliver(work(item)));
    }
    let queue = Mutex::new(items);
    thread::scope(|scope| {
        let (announce, pending) = mpsc::sync_channel(MOST_PENDING);
        for announce in vec![announce; threads] {
            let (queue, work) = (&queue, &work);
            scope.spawn(move || -> Option<()> {
                loop {
                    let (done, result) = mpsc::sync_channel(1);
                    // Announcing under the lock is what keeps `pending` in the order of `items`.
                    let mut queue = queue.lock().ok()?;
                    let item = queue.next()?;
                    announce.send(result).ok()?;
                    drop(queue);
                    done.send(work(item)).ok()?;
                }
            });
        }
        pending.into_iter().try_for_each(|result| match result.recv() {
            Ok(result) => deliver(result),
            Err(mpsc::RecvError) => ControlFlow::Break(()),
        })
    })
}
