//! The entries: a whole input at once, or one that arrives in chunks.

use super::decision::Decision;
use crate::options::HEAD;
use crate::{Detection, Encoding, InputType, Options};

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
        let mut decision = Decision::new(&bytes[..bytes.len().min(HEAD)], self);
        decision.feed(bytes, true, self);
        decision.detection(self)
    }

    /// A [`Detector`] for one input.
    #[must_use]
    pub fn detector(&self) -> Detector {
        Detector::new(self)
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
    options: Options,
    head: Vec<u8>,
    decision: Option<Box<Decision>>,
}

impl Detector {
    pub(crate) fn new(options: &Options) -> Self {
        Self { ended: false, options: options.clone(), head: Vec::new(), decision: None }
    }

    /// Takes the next bytes. `last` says that the input ends with them; later calls do nothing.
    pub fn feed(&mut self, input: &[u8], last: bool) {
        if self.ended {
            return;
        }
        self.ended = last;
        if let Some(decision) = &mut self.decision {
            return decision.feed(input, last, &self.options);
        }
        let whole_head = |bytes: &[u8]| last || bytes.len() >= HEAD;
        if self.head.is_empty() && whole_head(input) {
            return self.start(input, last);
        }
        let (more, rest) = input.split_at(input.len().min(HEAD - self.head.len()));
        self.head.extend_from_slice(more);
        if whole_head(&self.head) {
            let head = std::mem::take(&mut self.head);
            self.start(&head, false);
            self.decision.iter_mut().for_each(|decision| decision.feed(rest, last, &self.options));
        }
    }

    /// Makes the decision from `input`, which opens with all of the head.
    fn start(&mut self, input: &[u8], last: bool) {
        let decision = Box::new(Decision::new(&input[..input.len().min(HEAD)], &self.options));
        self.decision.insert(decision).feed(input, last, &self.options);
    }

    /// The offset up to which the input may be decoded now, if that is not all of it.
    pub(crate) fn held_from(&self) -> Option<u64> {
        self.decision.as_ref().map_or(Some(0), |decision| decision.held_from(self.options.policy))
    }

    /// An encoding that reads the released bytes as the final one will.
    pub(crate) fn decoder(&self) -> Encoding {
        self.decision.as_ref().map_or(Encoding::UTF_8, |decision| decision.decoder(&self.options))
    }

    /// The input's type, once its head is known.
    pub(crate) fn input_type(&self) -> Option<InputType> {
        self.decision.as_ref().map(|decision| decision.input_type())
    }

    pub(crate) fn options(&self) -> &Options {
        &self.options
    }

    /// Whether something other than the bytes has decided.
    pub(crate) fn is_settled(&self) -> bool {
        self.decision.as_ref().is_some_and(|decision| decision.is_settled())
    }

    /// Whether later bytes can no longer change the encoding. They can still change the confidence
    /// in it, so a caller who stops here will not learn of a second encoding further on.
    #[must_use]
    pub fn is_final(&self) -> bool {
        self.decision.as_ref().is_some_and(|decision| decision.is_final(self.options.policy))
    }

    /// The answer from what has been seen.
    #[must_use]
    pub fn detection(&self) -> Detection {
        if let Some(decision) = &self.decision {
            return decision.detection(&self.options);
        }
        Detection { is_final: false, ..self.options.detect(&self.head) }
    }
}

impl std::fmt::Debug for Detector {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Detector").field("ended", &self.ended).finish_non_exhaustive()
    }
}
