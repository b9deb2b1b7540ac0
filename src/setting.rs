//! Options by their names and from text, as a flag or another language gives them.

use std::str::FromStr;

use crate::{Encoding, Options, ParseError};

const NAMES: &[&str] = &[
    "encoding",
    "content_type",
    "url",
    "lang",
    "policy",
    "type",
    "only",
    "prefer",
    "errors",
    "replacement",
    "declaration",
    "recode_anyway",
    "repair",
    "window",
    "line_buffered",
    "min_chars",
];

impl Options {
    /// Sets an option by its name, from text. The bindings take their options this way.
    ///
    /// | name | value |
    /// |---|---|
    /// | `encoding` | a label, for [`force`](Self::force). As in iconv, `utf-16` and `utf-32` leave the byte order to the BOM or the bytes |
    /// | `only`, `prefer` | labels, with commas between them |
    /// | `content_type`, `url`, `lang`, `replacement` | any text |
    /// | `policy`, `type`, `errors`, `declaration` | the spelling of a variant, such as `strict` |
    /// | `recode_anyway`, `repair`, `line_buffered` | `true` or `false` |
    /// | `window`, `min_chars` | a whole number |
    ///
    /// # Errors
    ///
    /// For an unknown name, or a value that the option does not take.
    ///
    /// ```
    /// let options = unbake::Options::new().set("encoding", "koi8-r")?.set("errors", "strict")?;
    /// assert_eq!(options.decode(b"\xCD\xC9\xD2").unwrap().text(), "мир");
    /// # Ok::<(), unbake::ParseError>(())
    /// ```
    pub fn set(self, name: &str, value: &str) -> Result<Self, ParseError> {
        Ok(match name {
            "encoding" => match byte_orders(value) {
                Some(either) => {
                    Self { forced: None, only: either.into(), forces_either_order: true, ..self }
                }
                None => self.force(value.parse()?),
            },
            "only" => self.only(encodings(value)?),
            "prefer" => self.prefer(encodings(value)?),
            "content_type" => self.content_type(value),
            "url" => self.url(value),
            "lang" => self.lang(value),
            "replacement" => self.replacement(value),
            "policy" => self.policy(choice("policy", value)?),
            "type" => self.input_type(choice("type", value)?),
            "errors" => self.errors(choice("mode for errors", value)?),
            "declaration" => self.declaration(choice("mode for declarations", value)?),
            "recode_anyway" => self.recode_anyway(switch("value for recode_anyway", value)?),
            "repair" => self.repair(switch("value for repair", value)?),
            "line_buffered" => self.line_buffered(switch("value for line_buffered", value)?),
            "window" => self.window(number("size of window", value)?),
            "min_chars" => self.min_chars(number("count for min_chars", value)?),
            _ => return Err(ParseError::new("option", name, NAMES)),
        })
    }
}

fn encodings(labels: &str) -> Result<Vec<Encoding>, ParseError> {
    labels.split(',').filter(|label| !label.trim().is_empty()).map(str::parse).collect()
}

/// Both encodings that a label can mean if it names no byte order.
fn byte_orders(label: &str) -> Option<[Encoding; 2]> {
    match label.replace(|c: char| !c.is_ascii_alphanumeric(), "").to_ascii_lowercase().as_str() {
        "utf16" | "ucs2" | "unicode" => Some([Encoding::UTF_16LE, Encoding::UTF_16BE]),
        "utf32" | "ucs4" => Some([Encoding::UTF_32LE, Encoding::UTF_32BE]),
        _ => None,
    }
}

fn choice<T: FromStr<Err = ParseError>>(what: &'static str, value: &str) -> Result<T, ParseError> {
    value.parse().map_err(|error: ParseError| error.about(what))
}

fn switch(what: &'static str, value: &str) -> Result<bool, ParseError> {
    value.parse().map_err(|_| ParseError::new(what, value, &["true", "false"]))
}

fn number<T: FromStr>(what: &'static str, value: &str) -> Result<T, ParseError> {
    value.parse().map_err(|_| ParseError::new(what, value, &[]))
}
