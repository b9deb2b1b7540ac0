//! The Content-Type header: as the Fetch Standard reads it, and where that finds nothing, as
//! forgivingly as servers write it.

use crate::InputType;

/// What a Content-Type header says.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct ContentType {
    /// The type and subtype in lower case, as in `text/html`.
    pub(crate) essence: Option<String>,
    pub(crate) input_type: Option<InputType>,
    /// The value of the `charset` parameter.
    pub(crate) label: Option<String>,
    /// Whether a browser would find that parameter too.
    pub(crate) well_formed: bool,
}

impl ContentType {
    /// Repeated fields are joined by commas. This is Fetch's "extract a MIME type".
    pub(crate) fn parse(header: &[u8]) -> Self {
        let header = String::from_utf8_lossy(header);
        let mut found = Self::default();
        // The first charset, and the start, of the last run of values with one essence.
        let (mut inherited, mut run_start) = (None, 0);
        for (start, value) in values(&header) {
            let Some((essence, charset)) = media_type(value) else { continue };
            if found.essence.as_ref() != Some(&essence) {
                run_start = if found.essence.is_some() { start } else { 0 };
                inherited.clone_from(&charset);
                found.essence = Some(essence);
            }
            found.label = charset.or_else(|| inherited.clone());
        }
        found.label = found.label.filter(|label| !label.is_empty());
        found.well_formed = found.label.is_some();
        found.label = found.label.or_else(|| stray_charset(&header[run_start..]));
        found.essence = found.essence.or_else(|| stray_essence(&header));
        found.input_type = found.essence.as_deref().and_then(InputType::for_media_type);
        found
    }
}

const WHITESPACE: [char; 4] = [' ', '\t', '\r', '\n'];

/// Splits at commas outside quotes. Each value comes with its offset.
fn values(header: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut next = Some(0);
    std::iter::from_fn(move || {
        let start = next.take()?;
        let mut rest = &header[start..];
        while let Some(at) = rest.find([',', '"']) {
            if rest[at..].starts_with(',') {
                let end = header.len() - rest.len() + at;
                next = Some(end + 1);
                return Some((start, &header[start..end]));
            }
            rest = quoted_string(&rest[at + 1..]).1;
        }
        Some((start, &header[start..]))
    })
}

/// The essence and the charset, by the MIME Sniffing Standard's "parse a MIME type".
fn media_type(value: &str) -> Option<(String, Option<String>)> {
    let value = value.trim_matches(WHITESPACE);
    let (essence, mut rest) = value.split_once(';').unwrap_or((value, ""));
    let essence = valid_essence(essence.trim_end_matches(WHITESPACE))?;
    while let Some(at) = rest.find([';', '=']) {
        let (name, has_value) = (&rest[..at], rest[at..].starts_with('='));
        rest = &rest[at + 1..];
        if !has_value {
            continue;
        }
        let quoted = rest.strip_prefix('"').map(quoted_string);
        let after = quoted.as_ref().map_or(rest, |(_, after)| after);
        let (token, following) = after.split_once(';').unwrap_or((after, ""));
        rest = following;
        let token = Some(token.trim_end_matches(WHITESPACE)).filter(|token| !token.is_empty());
        if name.trim_start_matches(WHITESPACE).eq_ignore_ascii_case("charset")
            && let Some(value) = quoted.map(|(value, _)| value).or(token.map(str::to_owned))
            && !value.contains(|c: char| c.is_ascii_control() && c != '\t')
        {
            return Some((essence, Some(value)));
        }
    }
    Some((essence, None))
}

fn valid_essence(text: &str) -> Option<String> {
    let is_token = |part: &str| {
        let allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"!#$%&'*+-.^_`|~".contains(&byte);
        !part.is_empty() && part.bytes().all(allowed)
    };
    let (kind, subtype) = text.split_once('/')?;
    (is_token(kind) && is_token(subtype) && text != "*/*").then(|| text.to_ascii_lowercase())
}

/// Splits the value of a quoted string, whose opening quote is gone, from the text after it.
fn quoted_string(text: &str) -> (String, &str) {
    let mut value = String::new();
    let mut chars = text.chars();
    while let Some(next) = chars.next() {
        match next {
            '"' => break,
            '\\' => value.push(chars.next().unwrap_or('\\')),
            _ => value.push(next),
        }
    }
    (value, chars.as_str())
}

/// As in `text/html charset=koi8-r`.
fn stray_essence(header: &str) -> Option<String> {
    let mut words = header.split(|c| c == ';' || c == ',' || WHITESPACE.contains(&c));
    valid_essence(words.find(|word| !word.is_empty())?)
}

/// The first `charset` that has a value, whatever stands around it.
fn stray_charset(mut rest: &str) -> Option<String> {
    while let Some((before, after)) = rest.split_once('=') {
        let after = after.trim_start();
        let label;
        (label, rest) = after.strip_prefix('"').map(quoted_string).unwrap_or_else(|| {
            let (token, rest) = after.split_at(after.find([';', ',']).unwrap_or(after.len()));
            (token.trim_end().to_owned(), rest)
        });
        let name = before.trim_end().rsplit([';', ',', ' ', '\t']).next().unwrap_or_default();
        if name.eq_ignore_ascii_case("charset") && !label.is_empty() {
            return Some(label);
        }
    }
    None
}
