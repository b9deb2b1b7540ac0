//! Transfer encodings: base64 and quoted-printable (RFC 2045, section 6).

use std::borrow::Cow;

use data_encoding::{BASE64, BASE64_MIME_PERMISSIVE};
use quoted_printable::ParseMode;

use super::head::lines;

/// As many bytes as make a line of 76 characters.
const BASE64_LINE: usize = 57;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Transfer {
    /// `7bit`, `8bit` and `binary`.
    Identity,
    QuotedPrintable,
    Base64,
    /// Such as `x-uuencode`.
    Unknown,
}

/// What a transfer encoding held.
pub(super) struct Unwrapped<'a> {
    pub(super) bytes: Cow<'a, [u8]>,
    /// False if some of the encoded text could not be read.
    pub(super) is_whole: bool,
}

impl Transfer {
    /// `name` is in lower case.
    pub(super) fn named(name: &str) -> Self {
        match name.trim_matches('"') {
            "base64" => Self::Base64,
            "quoted-printable" => Self::QuotedPrintable,
            name if name.contains("uue") || name.contains("binhex") => Self::Unknown,
            // Mailers also write `8-bit`, `plain` or a charset here.
            _ => Self::Identity,
        }
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Identity | Self::Unknown => "8bit",
            Self::QuotedPrintable => "quoted-printable",
            Self::Base64 => "base64",
        }
    }

    pub(super) fn decode(self, encoded: &[u8]) -> Unwrapped<'_> {
        match self {
            Self::Identity => Unwrapped { bytes: encoded.into(), is_whole: true },
            Self::Unknown => Unwrapped { bytes: Cow::default(), is_whole: false },
            Self::QuotedPrintable => {
                Unwrapped { bytes: decode_quoted_printable(encoded).into(), is_whole: true }
            }
            Self::Base64 => decode_base64(encoded),
        }
    }

    /// Lines that this adds end with `line_end`, but for the last one.
    pub(super) fn encode(self, bytes: &[u8], line_end: &str) -> Vec<u8> {
        match self {
            Self::Identity | Self::Unknown => bytes.to_vec(),
            Self::QuotedPrintable => {
                let encode = |line| {
                    let (text, end) = split_line_end(line);
                    let text = quoted_printable::encode_to_str(text).replace("\r\n", line_end);
                    [text.as_bytes(), end].concat()
                };
                lines(bytes).flat_map(encode).collect()
            }
            Self::Base64 => {
                let lines = bytes.chunks(BASE64_LINE).map(|line| BASE64.encode(line));
                Vec::from_iter(lines).join(line_end).into_bytes()
            }
        }
    }
}

pub(super) fn split_line_end(line: &[u8]) -> (&[u8], &[u8]) {
    let text = line.strip_suffix(b"\r\n").or(line.strip_suffix(b"\n")).unwrap_or(line);
    line.split_at(text.len())
}

/// The crate would drop each byte that should have been quoted and was not, and end each line with
/// CRLF. So it is given one line at a time, with those bytes quoted.
fn decode_quoted_printable(encoded: &[u8]) -> Vec<u8> {
    let (mut bytes, mut quoted) = (Vec::with_capacity(encoded.len()), Vec::new());
    for (text, end) in lines(encoded).map(split_line_end) {
        quoted.clear();
        for &byte in text {
            match byte {
                b'\t' | b' '..=b'~' => quoted.push(byte),
                _ => quoted.extend(format!("={byte:02X}").as_bytes()),
            }
        }
        // Only the strict mode has errors.
        bytes.extend(quoted_printable::decode(&quoted, ParseMode::Robust).unwrap_or_default());
        if !text.trim_ascii_end().ends_with(b"=") {
            bytes.extend_from_slice(end);
        }
    }
    bytes
}

/// Reads as far as the first character that is not base64.
fn decode_base64(encoded: &[u8]) -> Unwrapped<'static> {
    let mut text = Vec::from_iter(encoded.iter().copied().filter(|it| !it.is_ascii_whitespace()));
    // Some mailers leave out the padding, and some add too much.
    text.truncate(text.iter().rposition(|&byte| byte != b'=').map_or(0, |at| at + 1));
    text.resize(text.len().next_multiple_of(4), b'=');
    let mut bytes = vec![0; text.len() / 4 * 3];
    let decoded = BASE64_MIME_PERMISSIVE.decode_mut(&text, &mut bytes);
    bytes.truncate(decoded.unwrap_or_else(|partial| partial.written));
    Unwrapped { bytes: bytes.into(), is_whole: decoded.is_ok() }
}
