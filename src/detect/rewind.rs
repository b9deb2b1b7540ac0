//! Holds the bytes that are in dispute, and gives them back once they are not.

use super::detector::Detector;
use crate::chunk::{Chunk, distance};

/// A detector with the bytes that it has not released.
pub(crate) struct Rewind {
    detector: Detector,
    held: Vec<u8>,
    /// Where `held` starts in the input.
    released: u64,
}

impl Rewind {
    pub(crate) fn new(detector: Detector) -> Self {
        Self { detector, held: Vec::new(), released: 0 }
    }

    pub(crate) fn detector(&self) -> &Detector {
        &self.detector
    }

    /// How many bytes have been fed.
    pub(crate) fn fed(&self) -> u64 {
        self.released + self.held.len() as u64
    }

    /// Passes on what `input` releases: held bytes, if any, and then a start of `input`, which may
    /// be empty. Returns the result for the latter.
    pub(crate) fn feed<T, E>(
        &mut self,
        input: &[u8],
        last: bool,
        mut release: impl FnMut(&Detector, Chunk<'_>, Origin) -> Result<T, E>,
    ) -> Result<T, E> {
        self.detector.feed(input, last);
        let until = self.detector.held_from().unwrap_or(u64::MAX);
        let rewound = distance(self.released, until, self.held.len());
        if rewound > 0 {
            release(
                &self.detector,
                Chunk { bytes: &self.held[..rewound], offset: self.released, last: false },
                Origin::Held,
            )?;
            self.held.drain(..rewound);
            self.released += rewound as u64;
        }
        let (now, later) = input.split_at(distance(self.fed(), until, input.len()));
        let chunk = Chunk { bytes: now, offset: self.released, last };
        self.held.extend_from_slice(later);
        self.released += now.len() as u64;
        release(&self.detector, chunk, Origin::Input)
    }
}

/// Where released bytes come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    Held,
    Input,
}
