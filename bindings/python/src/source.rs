//! A Python file as a Rust reader.

use std::io::{self, Cursor, Read};

use pyo3::exceptions::{PyEOFError, PyValueError};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyBytes;
use pythonize::pythonize;
use unbake::http::{Body, Reply};
use unbake::mime::{self, Goal};
use unbake::{ContainerError, ContainerErrorKind};

use crate::options::Options;
use crate::{fork, work};

/// The most that one read of a [`Content`] gives.
const CHUNK: usize = 128 << 10;

/// Reads from a function that returns the next `bytes`, and none at the end.
///
/// The function's exception travels within the `io::Error`, from which PyO3 takes it out again.
/// It is read only within [`work::run_detached`].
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
        fork::allowed(|| {
            Python::attach(|py| {
                let next = || PyResult::Ok(self.read.bind(py).call0()?.extract()?);
                // PyO3's own conversion would choose a kind that readers retry, or take for damage.
                let chunk = next().map_err(io::Error::other)?;
                self.chunk.insert(Cursor::new(chunk)).read(buffer)
            })
        })
    }
}

/// A file's bytes as the command reads them: with gzip taken off, and MIME undone.
#[pyclass(module = "unbake._native")]
pub struct Content {
    content: work::Exclusive<mime::Content<Source>>,
    buffer: Vec<u8>,
}

#[pymethods]
impl Content {
    /// Reads far enough to know the format, and refuses one that is not text.
    #[new]
    fn new(py: Python<'_>, read: Py<PyAny>, options: &Options, for_text: bool) -> PyResult<Self> {
        let goal = if for_text { Goal::Text } else { Goal::Convert };
        let open = || mime::Content::new(Body::from_reader(Source::new(read))?, &options.0, goal);
        let content = work::run_detached(py, open)?.map_err(exception)?;
        Ok(Self { content: work::Exclusive::new(content), buffer: vec![0; CHUNK] })
    }

    /// The options to decode the bytes with.
    fn options(&mut self) -> Options {
        Options(self.content.get().options().clone())
    }

    /// The report on mail, whose parts are decoded already.
    fn report<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let completed = |report| work::completed(report, unbake::Report::detection);
        Ok(pythonize(py, &work::run(py, 0, || self.content.get().report().map(completed))?)?)
    }

    fn read<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        let count = work::run_detached(py, || self.content.get().read(&mut self.buffer))?;
        Ok(PyBytes::new(py, &self.buffer[..count.map_err(|error| exception(error.into()))?]))
    }
}

/// The body of a reply with its packing taken off, and its `Content-Type`.
#[pyfunction]
pub fn unpack_reply(
    py: Python<'_>,
    status: u16,
    fields: Vec<(PyBackedBytes, PyBackedBytes)>,
    body: &[u8],
) -> PyResult<(Vec<u8>, Option<Vec<u8>>)> {
    let unpack = || {
        let reply = Reply::from_parts(status, fields.iter().map(|(name, it)| (name, it)), body);
        let content_type = reply.content_type().map(<[u8]>::to_vec);
        let mut page = Vec::with_capacity(body.len());
        reply.into_body()?.read_to_end(&mut page)?;
        Ok((page, content_type))
    };
    work::run_detached(py, unpack)?.map_err(exception)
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
