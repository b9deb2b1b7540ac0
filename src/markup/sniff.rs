//! Tells markup from text, and from text that only quotes markup, by its name and its first bytes.

use memchr::{memchr_iter, memmem, memrchr};

use super::formats::Format;
use super::lines::Opening;
use crate::chunk::{BOM, find_ignoring_case, has_prefix};
use crate::{InputType, Options};

/// How a whole document opens, after its `<`.
const DOCUMENT_OPENINGS: [&[u8]; 8] =
    [b"!doctype", b"html", b"head", b"body", b"meta", b"title", b"?", b"%"];

impl Options {
    /// The input's type, if it is known without looking at the input.
    pub(crate) fn stated_type(&self) -> Option<InputType> {
        let by_format = || Format::by_extension(self).filter(|format| !format.has_tags());
        (self.input_type.or(self.content_type.input_type).or(self.path_type))
            .or_else(|| by_format().map(|_| InputType::Text))
    }
}

/// The type of a document that starts with `head`.
pub(crate) fn sniff_type(head: &[u8]) -> InputType {
    let head = head.strip_prefix(BOM).unwrap_or(head).trim_ascii_start();
    let Some(start) = memchr_iter(b'<', head).find(|index| opens_markup(&head[index + 1..])) else {
        return InputType::Text;
    };
    let first = &head[start + 1..];
    let opens_document = DOCUMENT_OPENINGS.iter().any(|opening| has_prefix(first, opening));
    if (start > 0 && is_quoted(head, start)) || (!opens_document && has_fence(head)) {
        return InputType::Text;
    }
    // XHTML of unknown origin was most likely served as HTML, and is read so.
    let is_xhtml = || {
        find_ignoring_case(head, b"<html").or(find_ignoring_case(head, b"doctype html")).is_some()
    };
    if first.starts_with(b"?xml") && !is_xhtml() { InputType::Xml } else { InputType::Html }
}

/// Whether the first tag, at `start`, stands within data or within a format that has no tags.
fn is_quoted(head: &[u8], start: usize) -> bool {
    let before = &head[..start];
    let is_meta = has_prefix(&head[start..], "<meta");
    let mut opening = Opening::default();
    head.split(|byte| b"\r\n".contains(byte)).for_each(|line| opening.read(line.trim_ascii_end()));
    match opening.format {
        Some(format) => !format.has_tags(),
        None => {
            is_json(head)
                || is_in_cell(before)
                || is_in_string(before)
                || (is_meta && is_whole_value(before))
                || memmem::find(before, b"\n@@ -").is_some()
                || is_in_markdown(before)
        }
    }
}

fn is_json(head: &[u8]) -> bool {
    let brackets = head.iter().take_while(|byte| b"[{ \t\r\n".contains(byte)).count();
    let line = head.split(|&byte| byte == b'\n').next().unwrap_or_default();
    // A whole row, unlike a log's `[12:00] …` or a sentence that opens with speech.
    let is_row = matches!(line.trim_ascii_end(), [b'"', .., b'"'] | [b'[', b'0'..=b'9', .., b']']);
    is_row || (brackets > 0 && head.get(brackets) == Some(&b'"'))
}

/// Whether what follows `before` is within a quoted cell of a table, or a value in a log's JSON.
fn is_in_cell(before: &[u8]) -> bool {
    let Some(quote) = memrchr(b'"', before) else { return false };
    memchr_iter(b'"', before).count() % 2 == 1
        && (matches!(before[..quote], [.., b',' | b';' | b'\t'] | [.., b'"', b':'])
            || (before.starts_with(b"[") && before[..quote].trim_ascii_end().ends_with(b",")))
}

/// Whether what follows `before` opens a program's string, as in `page = "` and `write('`.
fn is_in_string(before: &[u8]) -> bool {
    let quotes = before.iter().rev().take_while(|byte| b"\"'".contains(byte)).count();
    let code = before[..before.len() - quotes].trim_ascii_end();
    quotes % 2 == 1 && matches!(code.last(), Some(b'=' | b'('))
}

/// Whether what follows `before` opens a bare cell, a key's value, or an indented block of code.
fn is_whole_value(before: &[u8]) -> bool {
    let (earlier, line) = before.split_at(memrchr(b'\n', before).map_or(0, |index| index + 1));
    let follows_blank_line = earlier.ends_with(b"\n\n") || earlier.ends_with(b"\n\r\n");
    match line.trim_ascii() {
        [] => follows_blank_line && line.len() >= 4,
        words => line.ends_with(b",") || (words.ends_with(b":") && !words.contains(&b' ')),
    }
}

/// Whether what follows `before` is in a span or a block of code.
fn is_in_markdown(before: &[u8]) -> bool {
    let line = &before[memrchr(b'\n', before).map_or(0, |index| index + 1)..];
    // An old manual quotes `so', which opens no span.
    let after_backtick = memrchr(b'`', line).map(|index| &line[index + 1..]);
    let in_span = memchr_iter(b'`', line).count() % 2 == 1
        && after_backtick.is_some_and(|text| !text.contains(&b'\''));
    let has_heading = before.starts_with(b"# ") || before.starts_with(b"## ");
    let is_indented = line.starts_with(b"    ") || line.starts_with(b"\t");
    in_span || line.ends_with(b"``") || has_fence(before) || (has_heading && is_indented)
}

/// Whether a line opens a block of code in Markdown.
fn has_fence(text: &[u8]) -> bool {
    let opens_line = |&index: &usize| {
        text[..index].iter().rev().find(|&&byte| byte != b' ').is_none_or(|&byte| byte == b'\n')
    };
    // A longer row of tildes underlines a heading.
    let is_short = |&index: &usize| text.get(index + 3) != Some(&b'~');
    memmem::find_iter(text, b"```")
        .chain(memmem::find_iter(text, b"~~~").filter(is_short))
        .any(|index| opens_line(&index))
}

/// Whether the bytes after a `<` make it markup, unlike `a < b` or `<name@example.com>`.
fn opens_markup(bytes: &[u8]) -> bool {
    match bytes {
        [b'!', b'-', b'-', ..] => true,
        [b'!' | b'?', letter, ..] => letter.is_ascii_alphabetic(),
        _ => {
            let bytes = bytes.strip_prefix(b"/").unwrap_or(bytes);
            let length = bytes
                .iter()
                .take_while(|byte| byte.is_ascii_alphanumeric() || b":-_".contains(byte))
                .count();
            let (name, rest) = bytes.split_at(length);
            let has_attributes =
                || rest.iter().take_while(|&&byte| byte != b'<').any(|byte| b"=>".contains(byte));
            name.first().is_some_and(u8::is_ascii_alphabetic)
                && match rest {
                    [b'>', ..] | [b'/', b'>', ..] => true,
                    [next, ..] => next.is_ascii_whitespace() && has_attributes(),
                    [] => false,
                }
        }
    }
}
