//! The Content-Type header (RFC 9110, section 8.3), read as forgivingly as servers write it.

use crate::InputType;

/// What a Content-Type header says.
#[derive(Clone, Debug, Default)]
pub(crate) struct ContentType {
    pub(crate) input_type: Option<InputType>,
    /// The value of the first `charset` parameter that has one.
    pub(crate) label: Option<String>,
    /// Whether a browser would find that parameter too.
    pub(crate) well_formed: bool,
}

impl ContentType {
    pub(crate) fn parse(header: &[u8]) -> Self {
        let header = String::from_utf8_lossy(header);
        let essence = header.split([';', ',', ' ', '\t', '\r', '\n']).find(|part| !part.is_empty());
        let mut parsed = Self {
            input_type: essence
                .and_then(|essence| InputType::for_media_type(&essence.to_ascii_lowercase())),
            ..Self::default()
        };
        let mut rest = header.as_ref();
        while let Some((before, after)) = rest.split_once('=') {
            let label;
            (label, rest) = parameter_value(after.trim_start());
            let name = before.trim_end().rsplit([';', ',', ' ', '\t']).next().unwrap_or_default();
            if name.eq_ignore_ascii_case("charset") && !label.is_empty() {
                let parameter = before.rsplit_once(';').map(|(_, name)| name.trim_start());
                parsed.well_formed = parameter == Some(name);
                parsed.label = Some(label);
                break;
            }
        }
        parsed
    }
}

/// Splits a token or a quoted string from the text after it.
fn parameter_value(text: &str) -> (String, &str) {
    let Some(quoted) = text.strip_prefix('"') else {
        // A comma ends it too, since that is how repeated headers are joined.
        let (token, rest) = text.split_at(text.find([';', ',']).unwrap_or(text.len()));
        return (token.trim_end().to_owned(), rest);
    };
    let mut value = String::new();
    let mut chars = quoted.chars();
    while let Some(next) = chars.next() {
        match next {
            '"' => break,
            '\\' => value.extend(chars.next()),
            _ => value.push(next),
        }
    }
    (value, chars.as_str())
}
