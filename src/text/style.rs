//! What an element's own attributes say about how it shows. Style sheets are not read.

use crate::kernels::has_letter_pairs;
use crate::markup::Tag;

/// How an element that is inline by nature stands apart from the text around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Apart {
    /// It stands elsewhere, or is hidden until a script runs. Its text stays, but joins no other.
    Word,
    Block,
}

#[inline(always)]
pub(super) fn apart(tag: &Tag<'_>) -> Option<Apart> {
    let source = Some(tag.markup.source).filter(|source| source.len() >= " hidden>".len())?;
    // Most tags are passed over for lack of these letters of `hidden` and `style`.
    let [may_be_hidden, may_have_style] = has_letter_pairs(source, &[*b"dd", *b"yl"]);
    let styled = may_have_style.then(|| by_style(tag.attribute("style")?)).flatten();
    styled.or_else(|| (may_be_hidden && tag.attribute("hidden").is_some()).then_some(Apart::Word))
}

#[cold]
fn by_style(style: &[u8]) -> Option<Apart> {
    let mut apart = None;
    for declaration in style.split(|&byte| byte == b';') {
        let Some(colon) = declaration.iter().position(|&byte| byte == b':') else { continue };
        let says = |property: &str, values: &[&str]| {
            let value = || declaration[colon + 1..].split(|&byte| byte == b'!').next();
            let is =
                |word: &[u8], name: &str| word.trim_ascii().eq_ignore_ascii_case(name.as_bytes());
            is(&declaration[..colon], property)
                && value().is_some_and(|value| values.iter().any(|listed| is(value, listed)))
        };
        if says("display", &["block", "flex", "grid", "list-item", "table", "table-row"]) {
            return Some(Apart::Block);
        } else if says("display", &["none", "table-cell"])
            || says("visibility", &["hidden", "collapse"])
            || says("float", &["left", "right"])
            || says("position", &["absolute", "fixed"])
        {
            apart = Some(Apart::Word);
        }
    }
    apart
}
