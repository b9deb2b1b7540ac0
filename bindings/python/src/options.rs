//! The options, and the entries that take a whole input.

use std::borrow::Cow;

use pyo3::exceptions::{PyLookupError, PyValueError};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyBytes, PyString};
use pythonize::pythonize;

use crate::work::{self, Summary};

/// How many bytes of a column are mended between two looks for Ctrl-C.
const BETWEEN_SIGNALS: usize = 32 << 10;

#[pyclass(frozen, module = "unbake._native")]
pub struct Options(pub unbake::Options);

#[pymethods]
impl Options {
    #[new]
    fn new(settings: Vec<(String, String)>) -> PyResult<Self> {
        let set = |options: unbake::Options, (name, value): &(String, String)| {
            options.set(name, value).map_err(|error| match name.as_str() {
                "encoding" | "only" | "prefer" => PyLookupError::new_err(error.to_string()),
                _ => PyValueError::new_err(error.to_string()),
            })
        };
        settings.iter().try_fold(unbake::Options::new(), set).map(Self)
    }

    fn with_path(&self, path: &str) -> Self {
        Self(self.0.clone().path(path))
    }

    fn for_utf8(&self) -> Self {
        Self(self.0.clone().force(unbake::Encoding::UTF_8))
    }

    fn is_mime(&self, start: &[u8]) -> bool {
        unbake::mime::is_mime(start, &self.0)
    }

    fn detect<'py>(&self, py: Python<'py>, data: &[u8]) -> PyResult<Bound<'py, PyAny>> {
        let detect = || work::completed(self.0.detect(data), |it| it);
        Ok(pythonize(py, &work::run(py, data.len(), detect)?)?)
    }

    fn summary(&self, py: Python<'_>, data: &[u8]) -> PyResult<Summary> {
        work::run(py, data.len(), || work::summary(&self.0.detect(data)))
    }

    fn decode<'py>(&self, data: Bound<'py, PyBytes>) -> PyResult<Bound<'py, PyAny>> {
        let (py, bytes) = (data.py(), data.as_bytes());
        let decode =
            || self.0.decode(bytes).map(|it| work::completed(it, |it| it.report().detection()));
        let decoded = work::run(py, bytes.len(), decode)?;
        Ok(pythonize(py, &decoded.map_err(|error| work::exception(&error, data.clone()))?)?)
    }

    fn text<'py>(&self, data: Bound<'py, PyBytes>) -> PyResult<Bound<'py, PyString>> {
        let (py, bytes) = (data.py(), data.as_bytes());
        let decoded = work::run(py, bytes.len(), || self.0.text(bytes))?;
        let decoded = decoded.map_err(|error| work::exception(&error, data.clone()))?;
        PyString::from_bytes(py, decoded.text().as_bytes())
    }

    /// The mended text, or `None` if it is the same, so that no new string need be made.
    fn repair(&self, text: &Bound<'_, PyString>) -> PyResult<Option<String>> {
        // Asked for a `&str`, Python would keep the UTF-8 for as long as the string lives.
        let utf8 = text.encode_utf8()?;
        let bytes = utf8.as_bytes();
        work::run(text.py(), bytes.len(), || {
            let text = simdutf8::basic::from_utf8(bytes).ok()?;
            let mended = self.0.repair_text(text);
            (mended.text() != text).then(|| mended.into_string())
        })
    }

    /// As [`repair`](Self::repair), for each cell of a column. It hears Ctrl-C.
    fn repair_all(
        &self,
        py: Python<'_>,
        cells: Vec<PyBackedBytes>,
    ) -> PyResult<Vec<Option<String>>> {
        let texts = cells.iter().map(|cell| simdutf8::basic::from_utf8(cell).unwrap_or_default());
        let mut column = self.0.repair_all(texts);
        let mut mended = Vec::with_capacity(cells.len());
        while mended.len() < cells.len() {
            work::run_detached(py, || {
                let mut size = 0;
                while size < BETWEEN_SIGNALS
                    && let Some(cell) = column.next()
                {
                    size += cell.len() + 1;
                    mended.push(if let Cow::Owned(text) = cell { Some(text) } else { None });
                }
            })?;
            py.check_signals()?;
        }
        Ok(mended)
    }
}
