//! Threads that run jobs, and a bell that rings as each one ends.

use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::sync::{Arc, Mutex};
use std::thread;

type Job = Box<dyn FnOnce() + Send>;

/// Its threads end after it is dropped, once they have run the jobs that they were given.
pub(super) struct Pool {
    jobs: Sender<Job>,
    bell: Bell,
    rung: Receiver<()>,
}

/// Wakes whoever waits on the pool.
#[derive(Clone)]
pub(super) struct Bell(SyncSender<()>);

impl Bell {
    pub(super) fn ring(&self) {
        // If it is full, it has been rung already.
        let _ = self.0.try_send(());
    }
}

/// The result of a job, once it has run.
pub(super) struct Pending<T>(Receiver<thread::Result<T>>);

impl<T> Pending<T> {
    pub(super) fn ready(result: T) -> Self {
        let (done, pending) = mpsc::sync_channel(1);
        let _ = done.send(Ok(result));
        Self(pending)
    }

    /// A panic in the job goes on here.
    pub(super) fn take(&self) -> Option<T> {
        Some(self.0.try_recv().ok()?.unwrap_or_else(|payload| panic::resume_unwind(payload)))
    }
}

impl Pool {
    /// `None` if the system gives no thread at all.
    pub(super) fn new(threads: usize) -> Option<Self> {
        let (jobs, queue) = mpsc::channel::<Job>();
        let queue = Arc::new(Mutex::new(queue));
        let start = |_: &usize| {
            let queue = Arc::clone(&queue);
            let next = move || queue.lock().ok()?.recv().ok();
            thread::Builder::new().spawn(|| std::iter::from_fn(next).for_each(|job| job())).is_ok()
        };
        let (bell, rung) = mpsc::sync_channel(1);
        ((0..threads).take_while(start).count() > 0).then(|| Self { jobs, bell: Bell(bell), rung })
    }

    pub(super) fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Pending<T> {
        let (done, pending) = mpsc::sync_channel(1);
        let bell = self.bell();
        // The threads outlive the pool, and a result that nobody waits for is dropped.
        let _ = self.jobs.send(Box::new(move || {
            let _ = done.send(panic::catch_unwind(AssertUnwindSafe(job)));
            bell.ring();
        }));
        Pending(pending)
    }

    pub(super) fn bell(&self) -> Bell {
        self.bell.clone()
    }

    /// Returns once the bell has been rung since the last call.
    pub(super) fn wait(&self) {
        let _ = self.rung.recv();
    }
}
