//! Tells markup from plain text by its first bytes.

use memchr::memchr_iter;

use crate::InputType;
use crate::chunk::find_ignoring_case;

/// The type of a document that starts with `head`.
pub(crate) fn sniff_type(head: &[u8]) -> InputType {
    let Some(first) =
        memchr_iter(b'<', head).map(|index| &head[index + 1..]).find(|rest| opens_markup(rest))
    else {
        return InputType::Text;
    };
    // XHTML of unknown origin was most likely served as HTML, and is read so.
    let is_xhtml = || {
        find_ignoring_case(head, b"<html").or(find_ignoring_case(head, b"doctype html")).is_some()
    };
    if first.starts_with(b"?xml") && !is_xhtml() { InputType::Xml } else { InputType::Html }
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
