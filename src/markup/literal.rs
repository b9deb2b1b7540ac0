//! Tells a label that is written out from one that a program or a template builds.
//!
//! What looks like a meta may be a string in PHP or ASP, whose quotes are the program's own. So an
//! edit takes only what is plainly the name of an encoding.

use std::ops::Range;

use super::attributes::InTag;
use crate::Encoding;
use crate::chunk::find_ignoring_case;

/// The part of `markup` to overwrite so that the label at `label` names another encoding.
pub(super) fn literal(markup: &[u8], label: Range<usize>) -> Option<Range<usize>> {
    let text = &markup[label.clone()];
    if is_inert(text) {
        return (names_encoding(text) || is_misspelt_name(text)).then_some(label);
    }
    // The name may stand between a program's quotes, as in `\"latin1\"`, or before a lost one.
    let start = label.start + text.iter().take_while(|byte| b"\\\"' ".contains(byte)).count();
    let end = start + markup[start..label.end].iter().take_while(|&&byte| in_name(byte)).count();
    let (name, rest) = (&markup[start..end], &markup[end..]);
    let is_whole =
        rest.first().is_some_and(|byte| b"\\\"';/>".contains(byte) || byte.is_ascii_whitespace());
    if !is_whole || !name.first()?.is_ascii_alphanumeric() || !names_encoding(name) {
        return None;
    }
    Some(if start == label.start && is_stray_quote(markup, end) { label } else { start..end })
}

/// Whether a tag can be cut out whole: no part of it can be a program's code.
pub(super) fn is_plain_tag(tag: &[u8]) -> bool {
    let inside = tag.get(1..).unwrap_or_default();
    let mut place = InTag::TagName;
    inside.iter().enumerate().all(|(index, &byte)| {
        let Some(next) = place.after(byte) else { return true };
        let is_delimiter = place.quote().is_some() != next.quote().is_some();
        place = next;
        is_delimiter
            || in_name(byte)
            || byte.is_ascii_whitespace()
            || !byte.is_ascii()
            || b"/=;,#+".contains(&byte)
            || inside[index..].starts_with(b"&#")
            || is_stray_quote(inside, index)
    })
}

fn in_name(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"._:-".contains(&byte)
}

/// Whether it starts as a name does, and holds nothing that ends a string or opens a template.
/// Curly quotes, numeric references and a whole media type are all found in real labels.
fn is_inert(label: &[u8]) -> bool {
    let label = label.trim_ascii();
    let starts_well = label.first().is_some_and(|byte| !byte.is_ascii_punctuation());
    (starts_well || label.starts_with(b"&#"))
        && label.iter().all(|&byte| in_name(byte) || !byte.is_ascii() || b"/;=,&# ".contains(&byte))
}

fn names_encoding(label: &[u8]) -> bool {
    let last_parameter = label.rsplit(|&byte| byte == b'=').next().unwrap_or(label);
    label.windows(2).any(|pair| pair == b"&#")
        || [label, last_parameter].into_iter().any(|name| Encoding::for_label(name).is_some())
}

/// One word, unless it is a slot for a program to fill in, such as `pageCharset`, `tpl_cs` or `CS`.
fn is_misspelt_name(label: &[u8]) -> bool {
    let is_slot = find_ignoring_case(label, b"charset").or(find_ignoring_case(label, b"encod"));
    let is_identifier = !label.iter().any(u8::is_ascii_digit)
        && (label.contains(&b'_') || !label.iter().any(u8::is_ascii_lowercase));
    is_slot.is_none() && !is_identifier && label.iter().all(|&byte| in_name(byte))
}

/// As in `content="text/html"; charset=gbk">`, where a browser takes the last quote for part of
/// the label. A tag's only quote may end a program's string, and Basic writes one within it as two.
fn is_stray_quote(tag: &[u8], index: usize) -> bool {
    let (before, [quote @ (b'"' | b'\''), after @ ..]) = tag.split_at(index) else { return false };
    if !before.contains(quote) {
        return false;
    }
    let after = match after {
        [other @ (b'"' | b'\''), after @ ..] if other != quote => after,
        _ => after,
    };
    matches!(after.trim_ascii_start(), b">" | b"/>")
}
