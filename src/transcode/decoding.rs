//! Decodes released spans: drops leading BOMs, and deals with errors as the options ask.

use std::ops::Range;

use super::joins::Joins;
use crate::chunk::{Buffer, leading_boms};
use crate::codec::{Decoder, Fault, Refused, SingleByte};
use crate::detect::{Decider, Form, Span};
use crate::{Detection, Error, ErrorMode, Options, Policy, Report};

const REPLACEMENT: &str = "\u{FFFD}";

pub(super) struct Decoding {
    /// That of the latest span, which the next may go on from.
    decoder: Option<Decoder>,
    errors: Errors,
    repairs: u64,
    /// No text has been written yet, and BOMs are dropped until some is.
    pub(super) at_start: bool,
}

struct Errors {
    is_strict: bool,
    /// What is written for undecodable bytes.
    replacement: String,
    replacement_in_markup: String,
    count: u64,
    first: Option<u64>,
    /// How many non-ASCII characters stand for them.
    chars_written: u64,
    joins: Joins,
}

impl Decoding {
    pub(super) fn new(options: &Options) -> Self {
        let replacement = match options.edits.errors {
            ErrorMode::Skip => "",
            _ => options.edits.replacement.as_deref().unwrap_or(REPLACEMENT),
        };
        let errors = Errors {
            is_strict: options.edits.errors == ErrorMode::Strict,
            replacement_in_markup: escape(replacement),
            replacement: replacement.to_owned(),
            count: 0,
            first: None,
            chars_written: 0,
            joins: Joins::new(replacement.is_empty()),
        };
        Self { decoder: None, errors, repairs: 0, at_start: true }
    }

    /// What was found and changed so far, for an input that the detector describes so.
    pub(super) fn report(&self, detection: Detection) -> Report {
        let (replaced, first_replaced) = (self.errors.count, self.errors.first);
        Report { detection, replaced, first_replaced, repairs: self.repairs, breakage: None }
    }

    /// The text is what is added to `out`, and then the returned range of the span.
    pub(super) fn decode(
        &mut self,
        decider: &Decider,
        span: Span<'_>,
        out: &mut Buffer,
    ) -> Result<Range<usize>, Error> {
        let Span { chunk, encoding, form, is_main } = span;
        if chunk.bytes.is_empty() && !chunk.last {
            return Ok(0..0);
        }
        let in_markup = decider.input_type().is_some_and(|input_type| input_type.is_markup());
        let (start, errors) = (out.len(), &mut self.errors);
        let (mut followed, stand_ins) = (start, errors.chars_written);
        let last_byte = errors.joins.last_byte();
        let mut on_fault =
            |fault, out: &mut Buffer| errors.meet(fault, in_markup, &mut followed, out);

        let previous = self.decoder.as_ref().map(Decoder::encoding);
        let goes_on = |decoder: &mut Decoder| {
            !matches!(form, Form::Variant(_))
                && (chunk.bytes.is_empty() || decoder.can_take(encoding, chunk.offset))
        };
        let ended = self.decoder.take_if(|decoder| !goes_on(decoder));
        let closed = ended.map(|mut decoder| decoder.decode(&[], true, out, &mut on_fault));
        let as_browser = decider.options().policy == Policy::Browser;
        let new = if as_browser { Decoder::as_browser } else { Decoder::new };
        let mut decoded = closed.transpose().and_then(|_| {
            if let Form::Variant(char) = form {
                out.push_char(char);
                self.repairs += 1;
                return Ok(0..0);
            }
            let decoder =
                self.decoder.get_or_insert_with(|| new(encoding, chunk.offset).after(last_byte));
            match form == Form::ValidUtf8
                && !chunk.bytes.is_empty()
                && decoder.pass_over(chunk.bytes.len())
            {
                true => Ok(0..chunk.bytes.len()),
                false => decoder.decode(chunk.bytes, chunk.last, out, &mut on_fault),
            }
        });

        let verbatim = &chunk.bytes[decoded.clone().unwrap_or(0..0)];
        if !chunk.last {
            self.errors.joins.follow(&out[followed..]);
            self.errors.joins.follow(verbatim);
        }
        if !is_main && decider.options().edits.repair {
            let chars = non_ascii_chars(&out[start..]) + non_ascii_chars(verbatim);
            self.repairs += chars - (self.errors.chars_written - stand_ins);
        }
        if self.at_start {
            out.remove(start, leading_boms(&out[start..]));
            self.at_start = out.len() == start;
            if let (true, Ok(verbatim)) = (self.at_start, &mut decoded) {
                verbatim.start += leading_boms(&chunk.bytes[verbatim.clone()]);
                self.at_start = verbatim.start == verbatim.end;
            }
        }
        decoded.map_err(|Refused { offset }| {
            // A character that the span before left unfinished is an error in that one's encoding.
            let other = previous.filter(|it| offset < chunk.offset && !it.decodes_like(encoding));
            let encoding = other.unwrap_or(encoding);
            // Near relatives may still be candidates, and one of them may be chosen.
            let is_final = decider.is_settled() || SingleByte::of(encoding).is_none();
            Error::malformed(offset, is_final.then_some(encoding))
        })
    }

    /// Like [`decode`](Self::decode), with all of the text in `out`.
    pub(super) fn decode_into(
        &mut self,
        decider: &Decider,
        span: Span<'_>,
        out: &mut Buffer,
    ) -> Result<(), Error> {
        let verbatim = self.decode(decider, span, out)?;
        out.push(&span.chunk.bytes[verbatim]);
        Ok(())
    }
}

impl Errors {
    /// Writes what stands for `fault`. `followed` says how much of `out` the joins know of.
    fn meet(
        &mut self,
        fault: Fault,
        in_markup: bool,
        followed: &mut usize,
        out: &mut Buffer,
    ) -> Result<(), Refused> {
        let replacement = if in_markup { &self.replacement_in_markup } else { &self.replacement };
        let (Fault::Malformed(offset) | Fault::IdleShift(offset)) = fault;
        let is_idle = matches!(fault, Fault::IdleShift(_));
        let would_join = (is_idle || replacement.is_empty()) && {
            self.joins.follow(&out[std::mem::replace(followed, out.len())..]);
            self.joins.is_open(in_markup)
        };
        if is_idle && !would_join {
            return Ok(());
        }
        self.count += 1;
        self.first.get_or_insert(offset);
        if self.is_strict {
            return Err(Refused { offset });
        }
        let stand_in = if would_join && replacement.is_empty() { REPLACEMENT } else { replacement };
        out.push(stand_in.as_bytes());
        self.chars_written += non_ascii_chars(stand_in.as_bytes());
        Ok(())
    }
}

fn non_ascii_chars(text: &[u8]) -> u64 {
    text.iter().filter(|&&byte| byte >= 0xC0).count() as u64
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
