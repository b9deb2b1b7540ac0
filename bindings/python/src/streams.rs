//! The entries that take an input in parts.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use pythonize::pythonize;

use crate::options::Options;
use crate::work::{self, Summary};

#[pyclass(module = "unbake._native")]
pub struct Transcoder(unbake::Transcoder);

#[pymethods]
impl Transcoder {
    #[staticmethod]
    fn for_decoding(options: &Options) -> Self {
        Self(options.0.transcoder())
    }

    #[staticmethod]
    fn for_text(options: &Options) -> Self {
        Self(options.0.text_transcoder())
    }

    #[staticmethod]
    fn for_repair(options: &Options) -> Self {
        Self(options.0.repair_transcoder())
    }

    /// The UTF-8 that `data` releases, and the exception that comes after it, if any.
    fn feed<'py>(
        &mut self,
        py: Python<'py>,
        data: &[u8],
        last: bool,
    ) -> PyResult<(Bound<'py, PyBytes>, Option<PyErr>)> {
        let mut text = String::new();
        let job = || self.0.feed(data, last, &mut text);
        // The end of the input can release a whole window.
        let fed = if last { work::run_detached(py, job) } else { work::run(py, data.len(), job) }?;
        let error = fed.err().map(|error| work::exception(&error, PyBytes::new(py, b"")));
        Ok((PyBytes::new(py, text.as_bytes()), error))
    }

    fn report<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let report = || work::completed(self.0.report(), unbake::Report::detection);
        Ok(pythonize(py, &work::run(py, 0, report)?)?)
    }
}

#[pyclass(module = "unbake._native")]
pub struct Detector(unbake::Detector);

#[pymethods]
impl Detector {
    #[new]
    fn new(options: &Options) -> Self {
        Self(options.0.detector())
    }

    fn feed(&mut self, py: Python<'_>, data: &[u8], last: bool) -> PyResult<()> {
        work::run(py, data.len(), || self.0.feed(data, last))
    }

    fn is_final(&self) -> bool {
        self.0.is_final()
    }

    fn detection<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let detection = || work::completed(self.0.detection(), |it| it);
        Ok(pythonize(py, &work::run(py, 0, detection)?)?)
    }

    /// The best reading, and each other one with its confidence.
    fn summary(&self, py: Python<'_>) -> PyResult<(Summary, Vec<(&'static str, f64)>)> {
        work::run(py, 0, || {
            let detection = self.0.detection();
            let others = detection.alternatives().iter();
            let others = others.map(|other| (other.encoding().name(), other.confidence()));
            (work::summary(&detection), others.collect())
        })
    }
}

#[pyclass(module = "unbake._native")]
pub struct Gate(Option<unbake::Gate>);

#[pymethods]
impl Gate {
    #[new]
    fn new(options: &Options) -> Self {
        Self(Some(unbake::Gate::new(&options.0)))
    }

    fn push(&mut self, py: Python<'_>, data: &[u8]) -> PyResult<()> {
        let gate = self.0.as_mut().ok_or_else(finished)?;
        work::run(py, data.len(), || gate.push(data))
    }

    fn finish<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let gate = self.0.take().ok_or_else(finished)?;
        Ok(pythonize(py, &work::run(py, 0, || gate.finish())?)?)
    }
}

fn finished() -> PyErr {
    PyValueError::new_err("the gate has given its verdict")
}
