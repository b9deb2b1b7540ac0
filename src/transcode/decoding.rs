//! Decodes released bytes: drops leading BOMs, and deals with errors as the options ask.

use std::ops::Range;

use crate::chunk::{Buffer, Chunk, leading_boms};
use crate::codec::{Decoder, Refused, SingleByte};
use crate::detect::Detector;
use crate::lazy::Lazy;
use crate::mojibake::Mixture;
use crate::report::Certainty;
use crate::{Detection, Error, ErrorMode, Options, Policy, Report};

pub(super) struct Decoding {
    decoder: Option<Decoder>,
    /// Under repair, this takes the decoder's place.
    mixture: Option<Box<Mixture>>,
    errors: Errors,
    /// No text has been written yet, and BOMs are dropped until some is.
    pub(super) at_start: bool,
}

struct Errors {
    mode: ErrorMode,
    replacement: String,
    replacement_in_markup: String,
    count: u64,
    first: Option<u64>,
}

impl Decoding {
    pub(super) fn new(options: &Options) -> Self {
        let edits = &options.edits;
        let replacement =
            edits.replacement.clone().unwrap_or_else(|| char::REPLACEMENT_CHARACTER.into());
        let errors = Errors {
            mode: edits.errors,
            replacement_in_markup: escape(&replacement),
            replacement,
            count: 0,
            first: None,
        };
        let mixture = edits.repair.then(|| Box::new(Mixture::new(options)));
        Self { decoder: None, mixture, errors, at_start: true }
    }

    /// What was found and changed so far, for an input that the detector describes so.
    pub(super) fn report(&self, mut detection: Detection) -> Report {
        let (replaced, first_replaced) = (self.errors.count, self.errors.first);
        let (mut repairs, mut mixed) = (0, Vec::new());
        if let Some(mixture) = &self.mixture {
            if let Some(confidence) = mixture.confidence(&detection) {
                let certainty = Certainty { confidence, ..Certainty::clone(&detection.certainty) };
                detection.certainty = Lazy::new(|| certainty);
            }
            (repairs, mixed) = (mixture.repairs(), mixture.mixed().to_vec());
        }
        Report { detection, replaced, first_replaced, repairs, breakage: None, mixed }
    }

    /// The text is what is added to `out`, and then the returned range of the chunk.
    pub(super) fn decode(
        &mut self,
        detector: &Detector,
        chunk: Chunk<'_>,
        out: &mut Buffer,
    ) -> Result<Range<usize>, Error> {
        if chunk.bytes.is_empty() && !chunk.last {
            return Ok(0..0);
        }
        let encoding = detector.decoder();
        let in_markup = detector.input_type().is_some_and(|input_type| input_type.is_markup());
        // Which single-byte encoding leads at this point depends on how far the input has arrived.
        let named =
            (detector.is_settled() || SingleByte::of(encoding).is_none()).then_some(encoding);
        let mut on_malformed = |offset, out: &mut Buffer| self.errors.meet(offset, in_markup, out);
        let start = out.len();
        let mut decoded = match &mut self.mixture {
            Some(mixture) => mixture
                .decode(encoding, chunk.bytes, chunk.last, out, &mut on_malformed)
                .map(|()| 0..0),
            None => {
                let as_browser = detector.options().policy == Policy::Browser;
                let new = if as_browser { Decoder::as_browser } else { Decoder::new };
                let decoder = self.decoder.get_or_insert_with(|| new(encoding, chunk.offset));
                decoder.switch_to(encoding);
                decoder.decode(chunk.bytes, chunk.last, out, &mut on_malformed)
            }
        };
        if self.at_start {
            out.remove(start, leading_boms(&out[start..]));
            self.at_start = out.len() == start;
            if let (true, Ok(verbatim)) = (self.at_start, &mut decoded) {
                verbatim.start += leading_boms(&chunk.bytes[verbatim.clone()]);
                self.at_start = verbatim.start == verbatim.end;
            }
        }
        decoded.map_err(|refused| Error::malformed(refused.offset, named))
    }

    /// Like [`decode`](Self::decode), with all of the text in `out`.
    pub(super) fn decode_into(
        &mut self,
        detector: &Detector,
        chunk: Chunk<'_>,
        out: &mut Buffer,
    ) -> Result<(), Error> {
        let verbatim = self.decode(detector, chunk, out)?;
        out.push(&chunk.bytes[verbatim]);
        Ok(())
    }
}

impl Errors {
    fn meet(&mut self, offset: u64, in_markup: bool, out: &mut Buffer) -> Result<(), Refused> {
        self.count += 1;
        self.first.get_or_insert(offset);
        match self.mode {
            ErrorMode::Replace if in_markup => out.push(self.replacement_in_markup.as_bytes()),
            ErrorMode::Replace => out.push(self.replacement.as_bytes()),
            ErrorMode::Skip => {}
            ErrorMode::Strict => return Err(Refused { offset }),
        }
        Ok(())
    }
}

/// Makes `text` stay text, in an element or in a quoted attribute.
fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for char in text.chars() {
        match char {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' => escaped.push_str("&quot;"),
            '\'' => escaped.push_str("&#39;"),
            _ => escaped.push(char),
        }
    }
    escaped
}
