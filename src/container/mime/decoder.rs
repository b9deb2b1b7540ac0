//! Decodes the parts and fields of mail, each as an input of its own, and sums up their reports.

use std::borrow::Cow;

use super::messages::RawMessage;
use super::part::{Part, damaged};
use super::transfer::{Transfer, Unwrapped};
use crate::container::{ContainerError, ContainerErrorKind};
use crate::content_type::ContentType;
use crate::{DeclarationMode, Decoded, Encoding, Error, InputType, Options, Report, WarningKind};

/// What lasts from one message of a mailbox to the next.
#[derive(Default)]
pub(super) struct Findings {
    pub(super) report: Option<Report>,
    /// How much the report's detection has to tell: the first flag counts most.
    rank: [bool; 5],
    /// The first damage. It is told once all that can be read has been given.
    pub(super) fault: Option<ContainerError>,
}

impl Findings {
    /// The bytes of a part, with its transfer encoding undone. Damage to that is noted.
    pub(super) fn unwrap<'p>(&mut self, part: &Part<'p>) -> Unwrapped<'p> {
        let unwrapped = part.transfer.decode(part.body);
        if !unwrapped.is_whole {
            self.fault.get_or_insert_with(|| unreadable(part));
        }
        unwrapped
    }

    /// Keeps the detection that has the most to tell, and adds up the counts.
    fn add(&mut self, mut report: Report, body: Option<&[u8]>) {
        use WarningKind::{Overruled, UnknownLabel};
        let warnings = report.warnings();
        let has_letters = body.is_some_and(|bytes| !is_plain_ascii(bytes));
        let rank = [
            warnings.iter().any(|warning| !matches!(warning.kind(), Overruled | UnknownLabel)),
            !warnings.is_empty(),
            has_letters && report.detection.encoding != Encoding::UTF_8,
            has_letters,
            body.is_some(),
        ];
        let Some(sum) = &mut self.report else {
            (self.report, self.rank) = (Some(report), rank);
            return;
        };
        if rank > self.rank {
            std::mem::swap(sum, &mut report);
            self.rank = rank;
        }
        sum.replaced += report.replaced;
        sum.repairs += report.repairs;
        sum.first_replaced = sum.first_replaced.into_iter().chain(report.first_replaced).min();
    }
}

pub(super) struct Decoder<'a> {
    pub(super) options: &'a Options,
    pub(super) message: &'a RawMessage,
    pub(super) findings: &'a mut Findings,
    /// The label of the message's first text, and the encoding that this is really in. A field is
    /// too short to say much itself, and its writer will have told the same truth or lie there.
    pub(super) first_text: Option<(Option<String>, Encoding)>,
}

/// `options` for the body of `part`. The caller's own `charset` serves where the part has none.
pub(super) fn options_for(part: &Part, options: &Options) -> Options {
    let stated = InputType::for_media_type(&part.essence).unwrap_or(InputType::Text);
    labelled(options, part.label.as_deref(), stated)
}

fn labelled(options: &Options, label: Option<&str>, input_type: InputType) -> Options {
    // These say that the writer did not know. The first is from RFC 1428.
    let is_vacuous = |label: &&str| {
        ["unknown-8bit", "x-unknown", "unknown"].iter().any(|it| label.eq_ignore_ascii_case(it))
    };
    let label = label.filter(|it| !is_vacuous(it)).or(options.content_type.label.as_deref());
    // Mail servers write their notices in UTF-7. No page may claim it, since it can hide a tag.
    let named = label.and_then(|label| label.parse::<Encoding>().ok());
    let utf7 = named.filter(|&named| named == Encoding::UTF_7 && !input_type.is_markup());
    let label = label.filter(|_| utf7.is_none()).map(str::to_owned);
    let (well_formed, input_type) = (label.is_some(), Some(input_type));
    let content_type = ContentType { essence: None, input_type, label, well_formed };
    let forced = options.forced.or(utf7);
    Options { forced, content_type, path_type: None, extension: None, ..options.clone() }
}

impl Decoder<'_> {
    /// Looks at the first text of a message, before its fields are decoded.
    pub(super) fn enter(&mut self, message: &Part) {
        let first = message.shown().into_iter().find(|part| part.children.is_empty());
        self.first_text = first.and_then(|part| {
            let bytes = part.transfer.decode(part.body).bytes;
            let found = options_for(part, self.options).detect(&bytes).encoding();
            // ASCII says nothing, and a field is never in an encoding that is wider.
            let is_evidence = !is_plain_ascii(&bytes) && !bytes.contains(&0);
            let encoding = match is_evidence {
                true => found,
                false => part.label.as_deref()?.parse().ok().filter(|_| !bytes.contains(&0))?,
            };
            Some((part.label.clone(), encoding))
        });
    }

    /// Decodes the `bytes` of `part` by `entry`, with their declarations left as they are.
    pub(super) fn body<'b>(
        &mut self,
        part: &Part,
        bytes: &'b [u8],
        entry: impl Fn(&Options, &'b [u8]) -> Result<Decoded<'b>, Error>,
    ) -> Result<(Cow<'b, str>, Report), ContainerError> {
        let options = options_for(part, self.options).declaration(DeclarationMode::Keep).bom(false);
        let (text, report) = self.placed(entry(&options, bytes), part.body, bytes)?;
        self.findings.add(report.clone(), Some(bytes));
        Ok((text, report))
    }

    /// Decodes text that stands as it is in a field or between parts, and so has no label.
    pub(super) fn unlabelled<'b>(
        &mut self,
        source: &'b [u8],
    ) -> Result<Cow<'b, str>, ContainerError> {
        match str::from_utf8(source) {
            Ok(text) if is_plain_ascii(source) => Ok(text.into()),
            Ok(_) if !source.is_ascii() => self.field(Some("utf-8"), source, source),
            _ => {
                let encoding = self.first_text.as_ref().map(|&(_, encoding)| encoding);
                let legacy = encoding.filter(|&encoding| encoding != Encoding::UTF_8);
                self.field(legacy.map(Encoding::name), source, source)
            }
        }
    }

    /// Decodes the `bytes` of the encoded words in `source`.
    pub(super) fn words<'b>(
        &mut self,
        label: &str,
        source: &[u8],
        bytes: &'b [u8],
    ) -> Result<Cow<'b, str>, ContainerError> {
        let label = match &self.first_text {
            Some((Some(same), encoding)) if same.eq_ignore_ascii_case(label) => encoding.name(),
            _ => label,
        };
        self.field(Some(label), source, bytes)
    }

    fn field<'b>(
        &mut self,
        label: Option<&str>,
        source: &[u8],
        bytes: &'b [u8],
    ) -> Result<Cow<'b, str>, ContainerError> {
        let options = labelled(self.options, label, InputType::Text).input_type(InputType::Text);
        let decoded = options.declaration(DeclarationMode::Keep).bom(false).decode(bytes);
        let (text, report) = self.placed(decoded, source, bytes)?;
        self.findings.add(report, None);
        Ok(text)
    }

    /// Makes offsets count from the input's start. Where `bytes` are not the same as their `source`,
    /// that is where the source starts.
    fn placed<'b>(
        &self,
        decoded: Result<Decoded<'b>, Error>,
        source: &[u8],
        bytes: &[u8],
    ) -> Result<(Cow<'b, str>, Report), ContainerError> {
        let start = self.message.offset_of(source);
        let (text, mut report) = decoded.map(Decoded::into_parts).map_err(|error| {
            let message = format!("in the MIME part at offset {start}: {error}");
            ContainerError::new(ContainerErrorKind::Undecodable, message)
        })?;
        let place = |offset| if std::ptr::eq(source, bytes) { start + offset } else { start };
        report.first_replaced = report.first_replaced.map(place);
        Ok((text, report))
    }
}

fn unreadable(part: &Part) -> ContainerError {
    match part.transfer {
        Transfer::Unknown => ContainerError::wrong_format("a MIME part is in uuencode or BinHex"),
        _ => damaged("a part's base64 is not valid to its end"),
    }
}

/// Whether the bytes are ASCII, and no encoding with escapes.
fn is_plain_ascii(bytes: &[u8]) -> bool {
    bytes.is_ascii() && !bytes.contains(&0x1B)
}
