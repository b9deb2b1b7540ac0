//! What was decided about an input, and what was done to it.

use std::ops::Range;
use std::sync::Arc;

use crate::lazy::Lazy;
use crate::named::named_enum;
use crate::{Encoding, Error, InputType};

named_enum! {
    /// Where an encoding's name came from.
    pub enum Source {
        /// [`Options::force`](crate::Options::force).
        Forced = "forced",
        /// A byte order mark.
        Bom = "bom",
        /// The Content-Type header.
        Header = "header",
        /// The XML declaration.
        Xml = "xml",
        /// A `meta` tag.
        Meta = "meta",
        /// A style sheet's `@charset`.
        Css = "css",
        /// The label of some other format, such as a coding line or a dump's `SET NAMES`.
        Format = "format",
        /// The bytes themselves.
        Guess = "guess",
        /// Nothing: the input is plain ASCII with no usable label, and is reported as UTF-8.
        Fallback = "fallback",
    }
}

/// Which encoding an input is in, and why.
///
/// Guesses and confidences may improve from release to release. The language is worked out when it
/// is first asked for. Until then it keeps a kilobyte or so of the input.
#[derive(Clone, Debug, PartialEq)]
pub struct Detection {
    pub(crate) encoding: Encoding,
    pub(crate) source: Source,
    pub(crate) confidence: f64,
    pub(crate) alternatives: Vec<Alternative>,
    pub(crate) is_mixed: bool,
    pub(crate) mixed: Vec<MixedEncoding>,
    pub(crate) language: Lazy<Option<&'static str>>,
    pub(crate) declarations: Vec<Declaration>,
    pub(crate) input_type: InputType,
    pub(crate) is_final: bool,
    pub(crate) window_filled: bool,
    pub(crate) is_binary: bool,
}

impl Detection {
    /// The main encoding, which the input is read in but for any [mixed](Report::mixed) parts.
    #[must_use]
    pub fn encoding(&self) -> Encoding {
        self.encoding
    }

    /// Who named the encoding.
    #[must_use]
    pub fn source(&self) -> Source {
        self.source
    }

    /// The probability that the text is right, from 0 to 1. Under 0.9 is a weak guess.
    ///
    /// Encodings that decode the input alike do not compete. A forced encoding, a BOM and a label
    /// that the policy believes count as certain, so only [mixed](Self::is_mixed) parts lower it there.
    #[must_use]
    pub fn confidence(&self) -> f64 {
        self.confidence
    }

    /// The language of the first words that hold non-ASCII letters, as a BCP 47 tag. It is `None`
    /// if there are too few, or they are in a script that the model does not know.
    #[must_use]
    pub fn language(&self) -> Option<&str> {
        *self.language
    }

    /// The header's label, then each declaration within the first [window](crate::Options::window),
    /// in the order of the input.
    #[must_use]
    pub fn declarations(&self) -> &[Declaration] {
        &self.declarations
    }

    /// The other likely readings, best first. Each gives a different text.
    #[must_use]
    pub fn alternatives(&self) -> &[Alternative] {
        &self.alternatives
    }

    /// The kind of document that the input was taken for.
    #[must_use]
    pub fn input_type(&self) -> InputType {
        self.input_type
    }

    /// Whether later bytes can no longer change the main encoding. They can still add declarations
    /// and mixed parts.
    #[must_use]
    pub fn is_final(&self) -> bool {
        self.is_final
    }

    /// Whether the [window](crate::Options::window) filled before the evidence decided, so that
    /// bytes were released in the encoding that was likeliest then.
    #[must_use]
    pub fn window_filled(&self) -> bool {
        self.window_filled
    }

    /// Whether parts of the input are in other encodings. Where the options do not let them be read
    /// so, the confidence is low. Under a forced encoding, or a label that the policy believes, none
    /// are looked for but with [`repair`](crate::Options::repair).
    #[must_use]
    pub fn is_mixed(&self) -> bool {
        self.is_mixed
    }
}

/// A label that the header or the document gave.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Declaration {
    pub(crate) source: Source,
    /// Shared, since a page can hold tens of thousands and each report lists them all.
    pub(crate) label: Arc<str>,
    pub(crate) encoding: Option<Encoding>,
    pub(crate) span: Option<Range<u64>>,
    pub(crate) overruled: bool,
}

impl Declaration {
    /// Where the label stood: [`Source::Header`], [`Source::Xml`], [`Source::Meta`],
    /// [`Source::Css`] or [`Source::Format`].
    #[must_use]
    pub fn source(&self) -> Source {
        self.source
    }

    /// The label as it was written, with numeric references decoded.
    #[must_use]
    pub fn label(&self) -> &str {
        &self.label
    }

    /// What the label means where it stands, or `None` if it is unknown. In a document that can
    /// be read as ASCII, `utf-16` means UTF-8, as the HTML Standard has it.
    #[must_use]
    pub fn encoding(&self) -> Option<Encoding> {
        self.encoding
    }

    /// Where the whole tag or line starts in the input's bytes. A header has no offset.
    #[must_use]
    pub fn offset(&self) -> Option<u64> {
        self.span.as_ref().map(|span| span.start)
    }

    /// The length of the whole tag or line in the input's bytes. A header has no length.
    #[must_use]
    pub fn length(&self) -> Option<u64> {
        self.span.as_ref().map(|span| span.end - span.start)
    }

    /// Whether the label names an encoding other than the main one. An unknown label is not overruled.
    #[must_use]
    pub fn is_overruled(&self) -> bool {
        self.overruled
    }
}

/// An encoding that would give another text.
#[derive(Clone, Debug, PartialEq)]
pub struct Alternative {
    pub(crate) encoding: Encoding,
    pub(crate) confidence: f64,
}

impl Alternative {
    /// The likeliest of the encodings that give this text.
    #[must_use]
    pub fn encoding(&self) -> Encoding {
        self.encoding
    }

    /// The probability that this text is the right one.
    #[must_use]
    pub fn confidence(&self) -> f64 {
        self.confidence
    }
}

/// An encoding besides the main one that parts of an input were read in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MixedEncoding {
    pub(crate) encoding: Encoding,
    pub(crate) bytes: u64,
    pub(crate) offset: u64,
}

impl MixedEncoding {
    /// The encoding that parts of the input were read in.
    #[must_use]
    pub fn encoding(&self) -> Encoding {
        self.encoding
    }

    /// How many bytes of the input were read in it. Plain ASCII counts only where it is written
    /// with other bytes, as in UTF-16.
    #[must_use]
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// Where the first of them is in the input.
    #[must_use]
    pub fn offset(&self) -> u64 {
        self.offset
    }
}

/// What a conversion found and changed, up to the point where it was asked for.
#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    pub(crate) detection: Detection,
    pub(crate) replaced: u64,
    pub(crate) first_replaced: Option<u64>,
    pub(crate) repairs: u64,
    /// What recoding has broken, or would have.
    pub(crate) breakage: Option<Error>,
}

impl Report {
    /// The encoding, and why.
    #[must_use]
    pub fn detection(&self) -> &Detection {
        &self.detection
    }

    /// How many undecodable sequences were met. A U+FFFD that was in the input is not one.
    #[must_use]
    pub fn replaced(&self) -> u64 {
        self.replaced
    }

    /// Where the first undecodable sequence starts in the input's bytes.
    #[must_use]
    pub fn first_replaced(&self) -> Option<u64> {
        self.first_replaced
    }

    /// How many characters [repair](crate::Options::repair) restored. One that was misread twice
    /// counts for each step back.
    #[must_use]
    pub fn repairs(&self) -> u64 {
        self.repairs
    }

    /// Each encoding besides [the main one](Detection::encoding) that a part of the input was read in,
    /// in the order that they were met.
    #[must_use]
    pub fn mixed(&self) -> &[MixedEncoding] {
        &self.detection.mixed
    }
}
