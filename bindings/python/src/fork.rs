//! Keeps a `fork` apart from the library's work.
//!
//! The library builds its tables on first use. A child that is forked meanwhile would wait for ever
//! for a thread that it does not have. So a fork waits until no thread is within the library.
//!
//! These are counters and no lock, since a lock could itself be held at the fork.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;
use std::thread;
use std::time::Duration;

use pyo3::prelude::*;

/// How many threads are within the library without the GIL. One that holds it cannot meet a fork.
static WORKING: AtomicUsize = AtomicUsize::new(0);
/// How many threads are about to fork.
static FORKING: AtomicUsize = AtomicUsize::new(0);

/// Runs `job` while no fork happens. Call it without the GIL, which the fork needs.
pub fn excluded<T>(job: impl FnOnce() -> T) -> T {
    enter();
    let _guard = OnDrop(leave);
    job()
}

/// Within [`excluded`], lets forks happen during `call`, which may block for any time.
pub fn allowed<T>(call: impl FnOnce() -> T) -> T {
    leave();
    let _guard = OnDrop(enter);
    call()
}

#[pyfunction]
pub fn before_fork() {
    FORKING.fetch_add(1, SeqCst);
    wait_for_zero(&WORKING);
}

#[pyfunction]
pub fn after_fork_in_parent() {
    // If the package was imported during the fork, `before_fork` did not run.
    let _ = FORKING.fetch_update(SeqCst, SeqCst, |count| count.checked_sub(1));
}

#[pyfunction]
pub fn after_fork_in_child() {
    FORKING.store(0, SeqCst);
    WORKING.store(0, SeqCst);
}

fn enter() {
    loop {
        WORKING.fetch_add(1, SeqCst);
        if FORKING.load(SeqCst) == 0 {
            return;
        }
        leave();
        wait_for_zero(&FORKING);
    }
}

fn leave() {
    WORKING.fetch_sub(1, SeqCst);
}

fn wait_for_zero(count: &AtomicUsize) {
    while count.load(SeqCst) > 0 {
        thread::sleep(Duration::from_millis(1));
    }
}

struct OnDrop(fn());

impl Drop for OnDrop {
    fn drop(&mut self) {
        self.0();
    }
}
