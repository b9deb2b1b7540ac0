//! The state machine behind every entry.

use std::ops::Range;

use super::decoding::Decoding;
use super::stages::Stages;
use crate::chunk::{Buffer, char_start, distance};
use crate::detect::{Form, Origin, Rewind, Span};
use crate::text::VisibleText;
use crate::{DeclarationMode, Encoding, Error, Options, Report};

pub(crate) struct Machine {
    rewind: Rewind,
    decoding: Decoding,
    /// Made when the input's type is known, which is before any text.
    stages: Option<Stages>,
    /// The input that came before the stages were made.
    early_input: Vec<u8>,
    output: OutputKind,
    text: Buffer,
    /// How the input ended, once it has.
    end: Option<Result<(), Error>>,
}

enum OutputKind {
    Document,
    /// The extractor is made when the input's type is known.
    VisibleText(Option<Box<VisibleText>>, Buffer),
}

impl Machine {
    /// A machine whose output is the input's visible text.
    pub(crate) fn for_visible_text(options: &Options) -> Self {
        let options = options.clone().declaration(DeclarationMode::Keep).bom(false);
        Self { output: OutputKind::VisibleText(None, Buffer::default()), ..Self::new(&options) }
    }

    /// A machine for what is text already, so that a BOM at its start is a character like any other.
    pub(super) fn for_string(options: &Options) -> Self {
        let mut machine = Self::new(options);
        machine.decoding.at_start = false;
        machine
    }

    pub(crate) fn new(options: &Options) -> Self {
        let rewind = Rewind::new(options);
        Self {
            rewind,
            decoding: Decoding::new(options),
            stages: None,
            early_input: Vec::new(),
            output: OutputKind::Document,
            text: Buffer::default(),
            end: None,
        }
    }

    /// Takes the next bytes. The output is [`text`](Self::text), and then the returned range of
    /// `input`, which needed no change. It must not be called after the [`end`](Self::end).
    pub(crate) fn feed(&mut self, input: &[u8], last: bool) -> Range<usize> {
        let verbatim = self.convert(input, last);
        let (input_type, last) = (self.input_type(), self.end.is_some());
        let (OutputKind::VisibleText(extractor, spare), Some(input_type)) =
            (&mut self.output, input_type)
        else {
            return verbatim;
        };
        let extractor = extractor.get_or_insert_with(|| Box::new(VisibleText::new(input_type)));
        self.text.pass_through(spare, |written, out| {
            out.push(extractor.feed(written, false));
            out.push(extractor.feed(&input[verbatim], last));
        });
        0..0
    }

    /// Like [`feed`](Self::feed) for a whole input, which it need not check again.
    pub(super) fn feed_valid(&mut self, input: &str) -> Range<usize> {
        self.rewind.is_valid_utf8 = true;
        self.feed(input.as_bytes(), true)
    }

    fn convert(&mut self, input: &[u8], last: bool) -> Range<usize> {
        let Self { decoding, stages, text, .. } = self;
        text.clear();
        let mut scan_end = None;
        let fed = self.rewind.feed(input, last, |detector, span, origin| {
            let Some(input_type) = detector.input_type() else { return Ok(0..0) };
            let options = detector.options();
            let stages = stages.get_or_insert_with(|| {
                // Then the text is the very bytes that detection has searched.
                let is_whole_text = span.form == Form::ValidUtf8
                    && span.encoding == Encoding::UTF_8
                    && (span.chunk.offset, span.chunk.last) == (0, true);
                let mut searched = detector.searched();
                searched.has_nothing_to_rewrite &= is_whole_text;
                Stages::new(options, input_type, searched)
            });
            // Declarations count up to an offset in the input, so note where that is in the text.
            let (chunk, limit) = (span.chunk, options.window as u64);
            let within = distance(chunk.offset, limit, chunk.bytes.len());
            let ends_scan = stages.is_scanning()
                && scan_end.is_none()
                && !chunk.bytes.is_empty()
                && chunk.offset_of(chunk.bytes.len()) >= limit;
            match origin {
                Origin::Input(start) if !ends_scan || span.form == Form::ValidUtf8 => {
                    let verbatim = decoding.decode(detector, span, text)?;
                    if ends_scan {
                        let end = char_start(chunk.bytes, within).saturating_sub(verbatim.start);
                        scan_end = Some(text.len() + end);
                    }
                    return Ok(start + verbatim.start..start + verbatim.end);
                }
                _ if ends_scan && !matches!(span.form, Form::Variant(_)) => {
                    let part = |chunk| Span { chunk, form: Form::Unchecked, ..span };
                    decoding.decode_into(detector, part(chunk.take(within)), text)?;
                    scan_end = Some(text.len());
                    if within < chunk.bytes.len() {
                        decoding.decode_into(detector, part(chunk.skip(within)), text)?;
                    }
                }
                _ => decoding.decode_into(detector, span, text)?,
            }
            Ok(0..0)
        });
        let mut verbatim = fed.clone().unwrap_or(0..0);
        let mut outcome = fed.map(drop);
        match stages {
            Some(stages) => {
                stages.note_input(&std::mem::take(&mut self.early_input));
                let texts = (text, &input[verbatim.clone()]);
                verbatim.start += stages.run(input, texts, scan_end, last || outcome.is_err());
                outcome = stages.refusal().cloned().map_or(outcome, Err);
            }
            None => self.early_input.extend_from_slice(input),
        }
        if last || outcome.is_err() {
            self.end = Some(outcome);
        }
        verbatim
    }

    /// The text that the latest [`feed`](Self::feed) wrote.
    pub(crate) fn text(&self) -> &[u8] {
        &self.text
    }

    /// How the input ended, if it has. An error comes after the text that preceded it.
    pub(crate) fn end(&self) -> Option<Result<(), Error>> {
        self.end.clone()
    }

    /// How many bytes have been fed.
    pub(crate) fn fed(&self) -> u64 {
        self.rewind.fed()
    }

    #[cfg(feature = "html")]
    pub(crate) fn options(&self) -> &Options {
        self.rewind.decider().options()
    }

    /// The input's type, which is known before there is any output.
    pub(crate) fn input_type(&self) -> Option<crate::InputType> {
        self.rewind.decider().input_type()
    }

    pub(crate) fn report(&self) -> Report {
        let mut report = self.decoding.report(self.rewind.detection());
        report.repairs += self.stages.as_ref().map_or(0, Stages::repairs);
        report.breakage = self.stages.as_ref().and_then(Stages::breakage).cloned();
        report
    }
}
