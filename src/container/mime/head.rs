//! The fields of a message or a part, as they are written.

use std::collections::BTreeMap;

use crate::chunk::has_prefix;

/// Parameters beyond this many bytes of a field are not read, which bounds the time for them.
const LONGEST_VALUE: usize = 8 << 10;

/// The lines of fields, without the empty line after them.
#[derive(Clone, Copy)]
pub(super) struct Head<'a>(pub(super) &'a [u8]);

pub(super) struct Field<'a> {
    /// All of it, with its line end.
    pub(super) source: &'a [u8],
    name: &'a [u8],
}

impl<'a> Field<'a> {
    pub(super) fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name.as_bytes())
    }

    /// Trimmed, and still folded.
    pub(super) fn value(&self) -> &'a [u8] {
        self.source.get(self.name.len() + 1..).unwrap_or_default().trim_ascii()
    }
}

impl<'a> Head<'a> {
    /// Splits an entity into its head, the empty line, and its body.
    ///
    /// A line that is no field starts the body, so that no text is lost with a missing empty line,
    /// unless a field about the content shows that the head goes on.
    pub(super) fn split(entity: &'a [u8]) -> (Self, &'a [u8], &'a [u8]) {
        let (mut end, mut first_stray, mut gap) = (0, None, 0);
        for line in lines(entity) {
            match field_name(line) {
                _ if is_empty(line) => {
                    gap = line.len();
                    break;
                }
                Some(name) if has_prefix(name, "content-") => first_stray = None,
                Some(_) => {}
                None if end > 0 && is_continuation(line) => {}
                None => first_stray = first_stray.or(Some(end)),
            }
            end += line.len();
        }
        let (end, gap) = first_stray.map_or((end, gap), |stray| (stray, 0));
        (Self(&entity[..end]), &entity[end..end + gap], &entity[end + gap..])
    }

    pub(super) fn fields(self) -> impl Iterator<Item = Field<'a>> {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let first = lines(rest).next()?;
            let folded = lines(&rest[first.len()..]).take_while(|line| is_continuation(line));
            let source;
            (source, rest) = rest.split_at(first.len() + folded.map(<[u8]>::len).sum::<usize>());
            Some(Field { source, name: field_name(first).unwrap_or_default() })
        })
    }

    /// The value of the first field of this name.
    pub(super) fn get(self, name: &str) -> Option<&'a [u8]> {
        self.fields().find(|field| field.is(name)).map(|field| field.value())
    }

    /// A value such as `attachment; filename=a.txt`: its first word in lower case, and the
    /// parameters. Both are empty if the field is missing.
    pub(super) fn parameters(self, name: &str) -> (String, BTreeMap<String, String>) {
        let value = self.get(name).unwrap_or_default();
        let value = String::from_utf8_lossy(&value[..value.len().min(LONGEST_VALUE)]);
        let parsed = mailparse::parse_content_type(&value.replace(['\r', '\n'], ""));
        (first_word(&parsed.mimetype).to_owned(), parsed.params)
    }
}

/// A value less the comment that may follow it, as in `us-ascii (Plain text)`.
pub(super) fn first_word(value: &str) -> &str {
    value.trim_start().split([' ', '\t', '(']).next().unwrap_or_default()
}

/// Each line, with its line end.
pub(super) fn lines(mut rest: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let line;
        (line, rest) = rest.split_at(memchr::memchr(b'\n', rest).map_or(rest.len(), |at| at + 1));
        (!line.is_empty()).then_some(line)
    })
}

/// The name of the field that a line starts.
pub(super) fn field_name(line: &[u8]) -> Option<&[u8]> {
    let length = line.iter().position(|&byte| byte == b':' || !byte.is_ascii_graphic())?;
    (length > 0 && line[length] == b':').then(|| &line[..length])
}

pub(super) fn is_empty(line: &[u8]) -> bool {
    matches!(line, b"\n" | b"\r\n")
}

pub(super) fn is_continuation(line: &[u8]) -> bool {
    matches!(line, [b' ' | b'\t', ..])
}
