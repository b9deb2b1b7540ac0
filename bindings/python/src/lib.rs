//! `unbake._native`: the library's entries, for `bytes`.
//!
//! Reports come back as dicts in the shape of the command's JSON. The Python half of the package
//! makes objects of them. It also cuts large inputs into parts, between which Ctrl-C is heard.

#![forbid(unsafe_code)]

mod archive;
mod fork;
mod options;
mod source;
mod streams;
mod work;

#[pyo3::pymodule]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::archive::Records;
    #[pymodule_export]
    use crate::fork::{after_fork_in_child, after_fork_in_parent, before_fork};
    #[pymodule_export]
    use crate::options::Options;
    #[pymodule_export]
    use crate::source::{Content, is_binary, unpack_reply};
    #[pymodule_export]
    use crate::streams::{Detector, Gate, Transcoder};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Each encoding's name, with Python's nearest codec if it has one.
    #[pyfunction]
    fn encodings() -> Vec<(&'static str, Option<&'static str>)> {
        unbake::Encoding::all().map(|encoding| (encoding.name(), encoding.python_codec())).collect()
    }

    /// The name of the encoding that a label stands for.
    #[pyfunction]
    fn encoding_for(label: &str) -> Option<&'static str> {
        label.parse().ok().map(unbake::Encoding::name)
    }
}
