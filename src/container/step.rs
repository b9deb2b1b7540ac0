//! What every part that takes a wrapping off has in common.
//!
//! Each has a `step(input, last, output)` that does a bounded amount of work and no I/O. A step
//! that neither uses nor writes a byte asks for more input, which it never does once `last`.

use std::io::{self, Read};

use super::ContainerError;

pub(super) struct LayerStep {
    /// How much of the input is not to be shown again.
    pub(super) used: usize,
    /// `None` while there is more to come.
    pub(super) end: Option<Result<(), ContainerError>>,
}

impl LayerStep {
    pub(super) fn going(used: usize) -> Self {
        Self { used, end: None }
    }

    pub(super) fn ended(used: usize) -> Self {
        Self { used, end: Some(Ok(())) }
    }

    pub(super) fn failed(used: usize, error: ContainerError) -> Self {
        Self { used, end: Some(Err(error)) }
    }
}

/// One read that a signal does not cut short.
pub(super) fn read_some(source: &mut impl Read, buffer: &mut [u8]) -> io::Result<usize> {
    loop {
        match source.read(buffer) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            done => return done,
        }
    }
}
