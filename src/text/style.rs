//! What an element's own attributes say about how it shows. Style sheets are not read.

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
    may_have_style(tag.markup.source).then(|| read(tag)).flatten()
}

#[cold]
fn read(tag: &Tag<'_>) -> Option<Apart> {
    let mut apart = tag.attribute("hidden").map(|_| Apart::Word);
    for declaration in tag.attribute("style").unwrap_or_default().split(|&byte| byte == b';') {
        let mut words = declaration.split(|byte| b":!".contains(byte)).map(<[u8]>::trim_ascii);
        let (property, value) = (words.next()?, words.next().unwrap_or_default());
        let says = |name: &str, values: &[&str]| {
            property.eq_ignore_ascii_case(name.as_bytes())
                && values.iter().any(|listed| value.eq_ignore_ascii_case(listed.as_bytes()))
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

/// Whether the attributes hold `dd` or `yl`, as `hidden` and `style` do and little else does. The
/// compiler turns this test into vector operations.
#[inline(always)]
fn may_have_style(attributes: &[u8]) -> bool {
    const GROUP: usize = 16;
    let is_pair = |first: u8, second: u8| {
        let (first, second) = (first | 0x20, second | 0x20);
        (first == b'd') & (second == b'd') | (first == b'y') & (second == b'l')
    };
    let has_pair = |group: &[u8; GROUP + 1]| {
        (0..GROUP).fold(false, |found, at| found | is_pair(group[at], group[at + 1]))
    };
    let Some(last) = attributes.last_chunk() else {
        return attributes.len() >= " hidden>".len()
            && attributes.windows(2).any(|pair| is_pair(pair[0], pair[1]));
    };
    let mut rest = attributes;
    while let Some(group) = rest.first_chunk() {
        if has_pair(group) {
            return true;
        }
        rest = &rest[GROUP..];
    }
    has_pair(last)
}
