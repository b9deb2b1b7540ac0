//! Writes a message again, with its text in UTF-8 and labels that say so.
//!
//! What is right already stays byte for byte. An attachment is a file, and keeps its bytes.

use super::decoder::{Decoder, options_for};
use super::encoded_words::{self, Run, runs};
use super::head::{Field, lines};
use super::part::Part;
use super::transfer::Transfer;
use crate::chunk::has_prefix;
use crate::container::ContainerError;
use crate::{Declaration, Encoding, Options, Report, WarningKind};

const TRANSFER: &str = "Content-Transfer-Encoding";

pub(super) struct Converter<'a, 'b> {
    pub(super) decoder: &'a mut Decoder<'b>,
    pub(super) line_end: &'static str,
}

/// How a part differs from what it was.
#[derive(Default)]
struct Change {
    body: Option<Vec<u8>>,
    label: Option<&'static str>,
    transfer: Option<Transfer>,
}

impl Converter<'_, '_> {
    pub(super) fn message(&mut self, message: &Part) -> Result<Vec<u8>, ContainerError> {
        let outer = self.decoder.first_text.take();
        self.decoder.enter(message);
        let written = self.part(message, true, true);
        self.decoder.first_text = outer;
        written
    }

    fn part(
        &mut self,
        part: &Part,
        is_first: bool,
        is_message: bool,
    ) -> Result<Vec<u8>, ContainerError> {
        let change = match part.children.is_empty() {
            true => self.leaf(part, is_first)?,
            false if part.essence == "multipart/signed" => self.signed(part)?,
            false => self.branch(part)?,
        };
        let mut output = self.head(part, &change, is_message)?.into_bytes();
        let gains_head =
            part.gap.is_empty() && (change.label.is_some() || change.transfer.is_some());
        output.extend_from_slice(if gains_head { self.line_end.as_bytes() } else { part.gap });
        output.extend_from_slice(change.body.as_deref().unwrap_or(part.body));
        Ok(output)
    }

    fn branch(&mut self, part: &Part) -> Result<Change, ContainerError> {
        let mut body = Vec::with_capacity(part.body.len());
        for (at, (before, child)) in part.children.iter().enumerate() {
            body.extend_from_slice(self.decoder.unlabelled(before)?.as_bytes());
            body.extend(match part.is_message() {
                true => self.message(child)?,
                false => self.part(child, at == 0, false)?,
            });
        }
        body.extend_from_slice(self.decoder.unlabelled(part.tail)?.as_bytes());
        let says_ascii = part.head.get(TRANSFER).is_none_or(|name| has_prefix(name, "7"));
        let body = Some(body).filter(|body| body != part.body);
        let is_8_bit = body.as_ref().is_some_and(|body| !body.is_ascii());
        Ok(Change {
            body,
            label: None,
            transfer: (is_8_bit && says_ascii).then_some(Transfer::Identity),
        })
    }

    /// A signature covers each byte (RFC 1847, section 2.1), so signed parts pass only if they are
    /// right as they are.
    fn signed(&mut self, part: &Part) -> Result<Change, ContainerError> {
        let mut unseen = vec![part];
        let mut is_right = str::from_utf8(part.body).is_ok();
        while let Some(inner) = unseen.pop() {
            unseen.extend(inner.parts());
            is_right &= self.true_label(inner).is_none();
        }
        is_right.then(Change::default).ok_or_else(|| {
            let offset = self.decoder.message.offset_of(part.head.0);
            ContainerError::wrong_format(format!(
                "the signed mail at offset {offset} cannot be converted without breaking its \
                 signature; its text can still be read"
            ))
        })
    }

    fn leaf(&mut self, part: &Part, is_first: bool) -> Result<Change, ContainerError> {
        if !part.is_prose() || part.is_attachment(is_first) {
            return Ok(self.file(part));
        }
        let unwrapped = self.decoder.findings.unwrap(part);
        let bytes = &*unwrapped.bytes;
        if !unwrapped.is_whole
            || lines(bytes).any(|line| line.starts_with(b"-----BEGIN PGP SIGNED"))
        {
            return Ok(self.file(part));
        }
        let (mut text, report) = self.decoder.body(part, bytes, Options::decode)?;
        if text.as_bytes() == bytes && has_true_labels(bytes, part, &report) {
            return Ok(Change::default());
        }
        if part.is_html() {
            let relabelling = Options::new()
                .force(Encoding::UTF_8)
                .input_type(report.detection().input_type())
                .declaration(self.decoder.options.edits.declaration);
            if let Ok(relabelled) = relabelling.decode(text.as_bytes()) {
                text = relabelled.into_string().into();
            }
        }
        // A multipart with no parts keeps its type.
        let label = (!part.essence.starts_with("multipart/")).then_some("utf-8");
        let encoded = part.transfer.encode(text.as_bytes(), self.line_end);
        Ok(match part.transfer == Transfer::Base64 || marks(&encoded) > marks(part.body) {
            true => Change { label, ..self.in_base64(part, text.as_bytes()) },
            false => Change { body: Some(encoded), label, transfer: Some(part.transfer) },
        })
    }

    /// Keeps the part's bytes, in a form that is valid UTF-8.
    fn file(&self, part: &Part) -> Change {
        let label = self.true_label(part);
        if str::from_utf8(part.body).is_ok() {
            return Change { label, ..Change::default() };
        }
        let unwrapped = part.transfer.decode(part.body);
        let bytes = if unwrapped.is_whole { &*unwrapped.bytes } else { part.body };
        Change { label, ..self.in_base64(part, bytes) }
    }

    /// What the label of a text should be, if it is surely false.
    fn true_label(&self, part: &Part) -> Option<&'static str> {
        part.label.as_ref().filter(|_| part.is_text())?;
        let bytes = part.transfer.decode(part.body).bytes;
        let detection = options_for(part, self.decoder.options).detect(&bytes);
        let is_false = detection.declarations().first().is_some_and(Declaration::is_overruled);
        let is_sure = || detection.warnings().iter().all(|it| it.kind() == WarningKind::Overruled);
        (is_false && !bytes.is_ascii() && is_sure()).then(|| detection.encoding().name())
    }

    fn in_base64(&self, part: &Part, bytes: &[u8]) -> Change {
        let mut body = Transfer::Base64.encode(bytes, self.line_end);
        if part.body.ends_with(b"\n") {
            body.extend_from_slice(self.line_end.as_bytes());
        }
        Change { body: Some(body), label: None, transfer: Some(Transfer::Base64) }
    }

    fn head(
        &mut self,
        part: &Part,
        change: &Change,
        is_message: bool,
    ) -> Result<String, ContainerError> {
        let line_end = self.line_end;
        let transfer = change.transfer.map(|it| format!("{TRANSFER}: {}{line_end}", it.name()));
        let mut head = String::new();
        for field in part.head.fields() {
            let measures_body = field.is("content-length") || field.is("content-md5");
            match (&transfer, change.label) {
                _ if measures_body && change.body.is_some() => {}
                (Some(transfer), _) if field.is(TRANSFER) => head += transfer,
                (_, Some(label)) if field.is("content-type") => {
                    head += &relabelled(&self.field(&field)?, &part.essence, label);
                    head += line_end;
                }
                _ => head += &self.field(&field)?,
            }
        }
        let version =
            (is_message && transfer.is_some()).then(|| format!("MIME-Version: 1.0{line_end}"));
        let content_type =
            change.label.map(|label| relabelled("", &part.essence, label) + line_end);
        for (name, field) in
            [("mime-version", version), ("content-type", content_type), (TRANSFER, transfer)]
        {
            head.extend(field.filter(|_| part.head.get(name).is_none()));
        }
        Ok(head)
    }

    fn field(&mut self, field: &Field) -> Result<String, ContainerError> {
        let mut written = String::new();
        for Run { source, encoded } in runs(field.source) {
            let Some((label, bytes)) = encoded else {
                written += &self.decoder.unlabelled(source)?;
                continue;
            };
            let text = self.decoder.words(label, source, &bytes)?;
            let is_right = text.as_bytes() == bytes && (bytes.is_ascii() || names_utf8(label));
            let space = source.len() - source.trim_ascii_start().len();
            let kept = if is_right && source.is_ascii() { source } else { &source[..space] };
            written += &String::from_utf8_lossy(kept);
            if kept.len() < source.len() {
                written += &encoded_words::encode(&text, self.line_end);
            }
        }
        Ok(written)
    }
}

/// Whether a part whose `bytes` are UTF-8 already says so, or says nothing, as a patch does.
fn has_true_labels(bytes: &[u8], part: &Part, report: &Report) -> bool {
    bytes.is_ascii()
        || part.head.get("content-type").is_none()
        || part.label.as_deref().is_some_and(names_utf8)
            && report.detection().declarations().iter().all(|it| names_utf8(it.label()))
}

fn names_utf8(label: &str) -> bool {
    label.parse() == Ok(Encoding::UTF_8)
}

/// How many lines could end a part or a message. Decoding and wrapping must not add one.
fn marks(body: &[u8]) -> usize {
    lines(body).filter(|line| line.starts_with(b"--") || line.starts_with(b"From ")).count()
}

/// A `Content-Type` field with another `charset`, and its other parameters as they are written.
fn relabelled(field: &str, essence: &str, label: &str) -> String {
    let (mut is_quoted, mut is_escaped) = (false, false);
    let parameters = field.split(|char| {
        is_quoted ^= char == '"' && !is_escaped;
        is_escaped = char == '\\' && !is_escaped;
        char == ';' && !is_quoted
    });
    let kept = parameters.skip(1).map(str::trim_end).filter(|parameter| {
        !parameter.is_empty() && !has_prefix(parameter.trim_start().as_bytes(), "charset")
    });
    let kept = String::from_iter(kept.flat_map(|parameter| [";", parameter]));
    format!("Content-Type: {essence}; charset={label}{kept}")
}
