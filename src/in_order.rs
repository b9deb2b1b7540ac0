//! Works on many items at once, and gives the results in the order of the items.
//!
//! The command compiles this file too, for the files of a folder.

use std::iter;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Mutex, mpsc};

/// What one thread is to run.
pub(crate) type Worker<'a> = Box<dyn FnOnce() + Send + 'a>;

/// `items.map(work)`, on the threads that `spawn` starts, and at most `ahead` results early.
///
/// Each thread takes its next item itself. So whatever `items` does to make one, such as reading
/// and unpacking, is shared out too and stays in that core's cache, and results flow while it waits.
///
/// `spawn` says whether it got a thread; with none, the work is done as results are asked for. A
/// panic goes on in the caller. Once the results are dropped, each thread ends after its item.
pub(crate) fn map_in_order<'a, T, R: Send + 'a>(
    items: impl Iterator<Item = T> + Send + 'a,
    work: impl Fn(T) -> R + Send + Sync + 'a,
    (threads, ahead): (usize, usize),
    mut spawn: impl FnMut(Worker<'a>) -> bool,
) -> Box<dyn Iterator<Item = R> + Send + 'a> {
    let shared = Arc::new((Mutex::new(items.fuse()), work));
    let (announce, announced) = mpsc::sync_channel(ahead);
    let start = |_: &usize| {
        let (shared, announce) = (Arc::clone(&shared), announce.clone());
        let turn = move || {
            let ((items, work), (done, result)) = (&*shared, mpsc::sync_channel(1));
            let outcome = panic::catch_unwind(AssertUnwindSafe(|| {
                let mut items = items.lock().ok()?;
                // Announcing under the lock is what keeps the results in the order of the items.
                announce.send(result).ok()?;
                let item = items.next()?;
                drop(items);
                Some(work(item))
            }));
            done.send(outcome.transpose()?).ok()
        };
        spawn(Box::new(move || while turn().is_some() {}))
    };
    if (0..threads).take_while(start).count() == 0 {
        return Box::new(iter::from_fn(move || shared.0.lock().ok()?.next().map(&shared.1)));
    }
    // A result that was announced and never sent marks the end of the items.
    let outcomes = announced.into_iter().map_while(|result| result.recv().ok()).fuse();
    Box::new(outcomes.map(|outcome| outcome.unwrap_or_else(|cause| panic::resume_unwind(cause))))
}
