//! Works on many files at once, and delivers the results in order.

#[path = "../../../in_order.rs"]
mod in_order;

use std::ops::ControlFlow;
use std::thread;

/// Each thread may hold a window of input, and more of them would only wait for the disk.
const MOST_THREADS: usize = 4;
/// How far the threads may run ahead of one slow item. It bounds the results held in memory.
const MOST_PENDING: usize = 256;

/// How many threads suit this many files.
pub fn thread_count(files: usize) -> usize {
    match files {
        // Counting the cores reads several files of the system.
        ..=1 => 1,
        _ => thread::available_parallelism().map_or(1, |cores| cores.get().min(MOST_THREADS)),
    }
}

/// Stops early if `deliver` says so.
pub fn for_each_in_order<T, R: Send>(
    items: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator + Send>,
    threads: usize,
    work: impl Fn(T) -> R + Sync,
    deliver: impl FnMut(R) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let items = items.into_iter();
    let threads = threads.min(items.len());
    if threads <= 1 {
        return items.map(work).try_for_each(deliver);
    }
    thread::scope(|scope| {
        let spawn = |worker| thread::Builder::new().spawn_scoped(scope, worker).is_ok();
        in_order::map_in_order(items, &work, (threads, MOST_PENDING), spawn).try_for_each(deliver)
    })
}
