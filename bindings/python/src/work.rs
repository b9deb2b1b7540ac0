//! Calls into the library, and what comes back from them.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Mutex, PoisonError};

use pyo3::exceptions::{PyRuntimeError, PyUnicodeDecodeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use unbake::{Detection, ErrorKind};

use crate::fork;

/// On fewer bytes than this, the work is over sooner than another thread could wake.
const WORTH_RELEASING: usize = 2048;

/// Runs a job on `size` bytes, without the GIL unless they are few.
pub fn run<T: Send>(py: Python<'_>, size: usize, job: impl FnOnce() -> T + Send) -> PyResult<T> {
    if size < WORTH_RELEASING { guarded(job) } else { run_detached(py, job) }
}

/// Runs a job without the GIL.
pub fn run_detached<T: Send>(py: Python<'_>, job: impl FnOnce() -> T + Send) -> PyResult<T> {
    py.detach(|| fork::excluded(|| guarded(job)))
}

/// PyO3 would make a panic a `BaseException`, which passes `except Exception` and ends a crawl.
fn guarded<T>(job: impl FnOnce() -> T) -> PyResult<T> {
    catch_unwind(AssertUnwindSafe(job)).map_err(|panic| {
        let formatted = panic.downcast_ref::<String>().map(String::as_str);
        let cause = formatted.or(panic.downcast_ref::<&str>().copied()).unwrap_or("unknown");
        PyRuntimeError::new_err(format!("a bug in unbake: {cause}"))
    })
}

/// Makes a reader `Sync`, as a Python class must be. PyO3 already lets in one caller at a time.
pub struct Exclusive<T>(Mutex<T>);

impl<T> Exclusive<T> {
    pub fn new(value: T) -> Self {
        Self(Mutex::new(value))
    }

    pub fn get(&mut self) -> &mut T {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Python's exception for `error`. `input` is the whole input, or empty if that is not at hand.
pub fn exception(error: &unbake::Error, input: Bound<'_, PyBytes>) -> PyErr {
    if error.kind() != ErrorKind::Malformed {
        return PyValueError::new_err(error.to_string());
    }
    let encoding = error.encoding().map_or("unbake", unbake::Encoding::name);
    let start = error.offset();
    PyUnicodeDecodeError::new_err((encoding, input.unbind(), start, start + 1, error.to_string()))
}

/// Works out what the library leaves until it is asked, so that this is part of the job: guarded,
/// and without the GIL if the job is.
pub fn completed<T>(result: T, detection: fn(&T) -> &Detection) -> T {
    let detection = detection(&result);
    let _ = (detection.confidence(), detection.language());
    result
}

/// The best reading's encoding, source, confidence, language and type. It is all that
/// `unbake.chardet.detect` needs, and is much quicker to make than a dict.
pub type Summary = (&'static str, &'static str, f64, Option<String>, &'static str);

pub fn summary(detection: &Detection) -> Summary {
    (
        detection.encoding().name(),
        detection.source().as_str(),
        detection.confidence(),
        detection.language().map(str::to_owned),
        detection.input_type().as_str(),
    )
}
