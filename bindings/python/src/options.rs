//! The options, and the entries that take a whole input.

use pyo3::exceptions::{PyLookupError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};
use pythonize::pythonize;

use crate::work::{self, Summary};

#[pyclass(frozen, module = "unbake._native")]
pub struct Options(pub unbake::Options);

#[pymethods]
impl Options {
    #[new]
    fn new(settings: Vec<(String, String)>) -> PyResult<Self> {
        let set = |options: unbake::Options, (name, value): &(String, String)| {
            options.set(name, value).map_err(|error| match name.as_str() {
                "encoding" | "only" => PyLookupError::new_err(error.to_string()),
                _ => PyValueError::new_err(error.to_string()),
            })
        };
        settings.iter().try_fold(unbake::Options::new(), set).map(Self)
    }

    fn with_path(&self, path: &str) -> Self {
        Self(self.0.clone().path(path))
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
}
