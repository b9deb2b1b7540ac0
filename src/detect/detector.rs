//! The entries: a whole input at once, or one that arrives in chunks.

use super::rewind::Rewind;
use crate::chunk::Chunk;
use crate::{Detection, Options};

/// Finds the encoding of a whole input, with the default [`Options`].
///
/// ```
/// let detection = unbake::detect(b"<meta charset=utf-8><title>\x93\xFA\x96\x7B\x8C\xEA</title>");
/// assert_eq!(detection.encoding().name(), "Shift_JIS");
/// assert!(detection.declarations()[0].is_overruled());
/// ```
#[must_use]
pub fn detect(bytes: &[u8]) -> Detection {
    Options::new().detect(bytes)
}

impl Options {
    /// Finds the encoding of a whole input, without decoding it.
    ///
    /// ```
    /// let options = unbake::Options::new().url("https://example.jp/");
    /// assert_eq!(options.detect(b"\xCB\xDC\xC5\xB9").encoding().name(), "EUC-JP");
    /// ```
    #[must_use]
    pub fn detect(&self, bytes: &[u8]) -> Detection {
        let mut detector = self.detector();
        detector.feed(bytes, true);
        detector.detection()
    }

    /// A [`Detector`] for one input.
    #[must_use]
    pub fn detector(&self) -> Detector {
        Detector { ended: false, rewind: Rewind::new(self) }
    }
}

/// Finds the encoding of an input that arrives in chunks, without decoding it.
///
/// ```
/// let mut detector = unbake::Options::new().detector();
/// detector.feed(b"<title>\x93\xFA\x96", false);
/// detector.feed(b"\x7B\x8C\xEA</title>", true);
/// assert_eq!(detector.detection().encoding().name(), "Shift_JIS");
/// ```
pub struct Detector {
    ended: bool,
    rewind: Rewind,
}

impl Detector {
    /// Takes the next bytes. `last` says that the input ends with them; later calls do nothing.
    pub fn feed(&mut self, input: &[u8], last: bool) {
        if !self.ended {
            self.ended = last;
            self.rewind
                .cut(Chunk { bytes: input, offset: self.rewind.fed(), last }, &mut |_, _| {});
        }
    }

    /// Whether later bytes can no longer change the encoding. A part of the input further on can still
    /// be in another, which a caller who stops here will not learn of.
    #[must_use]
    pub fn is_final(&self) -> bool {
        self.rewind.is_final()
    }

    /// The answer from what has been seen.
    #[must_use]
    pub fn detection(&self) -> Detection {
        self.rewind.detection()
    }
}

impl std::fmt::Debug for Detector {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Detector").field("ended", &self.ended).finish_non_exhaustive()
    }
}
