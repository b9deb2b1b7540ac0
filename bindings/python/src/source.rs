//! A Python file as a Rust reader.

use std::io::{self, Cursor, Read};

use pyo3::exceptions::{PyEOFError, PyValueError};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyBytes;
use unbake::http::Body;
use unbake::{ContainerError, ContainerErrorKind};

use crate::work;

/// The most that one read of a [`Content`] gives.
const CHUNK: usize = 128 << 10;

/// Reads from a function that returns the next `bytes`, and none at the end.
///
/// The function's exception travels within the `io::Error`, from which PyO3 takes it out again.
pub struct Source {
    read: Py<PyAny>,
    chunk: Option<Cursor<PyBackedBytes>>,
}

impl Source {
    pub fn new(read: Py<PyAny>) -> Self {
        Self { read, chunk: None }
    }
}

impl Read for Source {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.chunk.as_mut().map_or(Ok(0), |chunk| chunk.read(buffer))?;
        if count > 0 || buffer.is_empty() {
            return Ok(count);
        }
        Python::attach(|py| {
            let next = || PyResult::Ok(self.read.bind(py).call0()?.extract()?);
            // PyO3's own conversion would choose a kind that readers retry, or take for damage.
            let chunk = next().map_err(io::Error::other)?;
            self.chunk.insert(Cursor::new(chunk)).read(buffer)
        })
    }
}

/// A file's bytes with gzip taken off, as the command reads them.
#[pyclass(module = "unbake._native")]
pub struct Content {
    body: work::Exclusive<Body<Source>>,
    buffer: Vec<u8>,
}

#[pymethods]
impl Content {
    /// Reads as far as the signature, and refuses a format that is not text.
    #[new]
    fn new(py: Python<'_>, read: Py<PyAny>) -> PyResult<Self> {
        let body = work::run_detached(py, || Body::from_reader(Source::new(read)))?;
        Ok(Self { body: work::Exclusive::new(body.map_err(exception)?), buffer: vec![0; CHUNK] })
    }

    fn read<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        let count = work::run_detached(py, || self.body.get().read(&mut self.buffer))?;
        Ok(PyBytes::new(py, &self.buffer[..count.map_err(|error| exception(error.into()))?]))
    }
}

fn exception(error: ContainerError) -> PyErr {
    match error.kind() {
        ContainerErrorKind::Io => io::Error::from(error).into(),
        ContainerErrorKind::CutShort => PyEOFError::new_err(error.to_string()),
        _ => PyValueError::new_err(error.to_string()),
    }
}

/// Whether an input starts with the signature of a format that is not text, or of a packed one.
#[pyfunction]
pub fn is_binary(py: Python<'_>, input: &[u8]) -> PyResult<bool> {
    let start = &input[..input.len().min(64)];
    work::run(py, start.len(), || {
        Body::from_reader(start).map_or(true, |body| body.is_compressed())
    })
}
