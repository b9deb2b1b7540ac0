//! The pages of a web archive, whose bytes come from a Python function.

use std::io;

use pyo3::prelude::*;
use pythonize::pythonize;
use unbake::ContainerErrorKind;
use unbake::warc::{Archive, Pages};

use crate::options::Options;
use crate::source::Source;
use crate::work::{self, Exclusive};

#[pyclass(module = "unbake._native")]
pub struct Records(Exclusive<Pages<Source>>);

#[pymethods]
impl Records {
    #[new]
    fn new(
        read: Py<PyAny>,
        path: &str,
        options: &Options,
        text: bool,
        check: bool,
        max_record: Option<u64>,
    ) -> Self {
        let source = Source::new(read);
        let mut archive =
            Archive::new(source, &options.0).path(path).visible_text(text).check(check);
        if let Some(bytes) = max_record {
            archive = archive.max_record(bytes);
        }
        Self(Exclusive::new(archive.pages()))
    }

    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    /// The command's line for the next page or damaged record. A page's has its `type` too.
    fn __next__<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let next = || {
            let found = self.0.get().next()?;
            Some(found.map(|page| work::completed(page, |page| page.report().detection())))
        };
        match work::run_detached(py, next)? {
            None => Ok(None),
            Some(Ok(page)) => {
                let fields = pythonize(py, &page)?;
                fields.set_item("type", page.report().detection().input_type().as_str())?;
                Ok(Some(fields))
            }
            Some(Err(error)) if error.kind() == ContainerErrorKind::Io => {
                Err(io::Error::from(error).into())
            }
            Some(Err(damage)) => Ok(Some(pythonize(py, &damage)?)),
        }
    }
}
