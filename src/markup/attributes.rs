//! The inside of a tag, by the HTML Standard's tokenizer states.

use std::ops::Range;

use super::token::Tag;
use crate::chunk::distance_to;
use crate::kernels::{Span, span_to};

/// A place within a tag.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum InTag {
    TagName,
    BeforeName,
    Slash,
    Name,
    AfterName,
    BeforeValue,
    Unquoted,
    DoubleQuoted,
    SingleQuoted,
}

/// [`InTag::rule`] for every place and byte, since a look-up is quicker than its branches.
static STEPS: [[Option<InTag>; 256]; InTag::ALL.len()] = {
    let mut steps = [[None; 256]; InTag::ALL.len()];
    let mut index = 0;
    while index < InTag::ALL.len() * 256 {
        let place = InTag::ALL[index / 256];
        steps[place as usize][index % 256] = place.rule(index as u8);
        index += 1;
    }
    steps
};

impl InTag {
    const ALL: [Self; 9] = {
        use InTag::*;
        [
            TagName,
            BeforeName,
            Slash,
            Name,
            AfterName,
            BeforeValue,
            Unquoted,
            DoubleQuoted,
            SingleQuoted,
        ]
    };

    /// The place after `byte`, or `None` if it ends the tag.
    pub(super) fn after(self, byte: u8) -> Option<Self> {
        STEPS[self as usize][usize::from(byte)]
    }

    const fn rule(self, byte: u8) -> Option<Self> {
        let space = byte.is_ascii_whitespace();
        Some(match (self, byte) {
            (Self::DoubleQuoted, b'"') | (Self::SingleQuoted, b'\'') => Self::BeforeName,
            (Self::DoubleQuoted | Self::SingleQuoted, _) => self,
            (_, b'>') => return None,
            (Self::BeforeValue, b'"') => Self::DoubleQuoted,
            (Self::BeforeValue, b'\'') => Self::SingleQuoted,
            (Self::BeforeValue, _) if space => self,
            (Self::BeforeValue | Self::Unquoted, _) if !space => Self::Unquoted,
            (_, b'/') => Self::Slash,
            (Self::Name | Self::AfterName, b'=') => Self::BeforeValue,
            (Self::Name | Self::AfterName, _) if space => Self::AfterName,
            _ if space => Self::BeforeName,
            (Self::TagName, _) => self,
            _ => Self::Name,
        })
    }

    /// The quote that ends the value, within a quoted one.
    pub(super) fn quote(self) -> Option<u8> {
        match self {
            Self::DoubleQuoted => Some(b'"'),
            Self::SingleQuoted => Some(b'\''),
            _ => None,
        }
    }

    /// Whether the step from here to `next` starts an attribute.
    pub(super) fn starts_attribute(self, next: Self) -> bool {
        (next == Self::Name) & (self != Self::Name)
    }
}

/// How many of the `bytes` after a tag's name can be passed over without a step for each, and a place
/// from which the rest goes on as it would have.
///
/// The first `>` ends the tag unless it is within a value. That takes a quote after a `=` or a space,
/// with no quote of its kind later.
#[inline(always)]
pub(super) fn leap(bytes: &[u8]) -> (usize, InTag) {
    const NONE: (usize, InTag) = (0, InTag::TagName);
    let is_before_value = |byte: u8| (byte == b'=') | (byte <= b' ');
    let may_open =
        |after: usize| bytes.get(after.wrapping_sub(2)).is_some_and(|&it| is_before_value(it));
    let span =
        (bytes.first() != Some(&b'>')).then(|| span_to::<b'>', b'"', b'\''>(bytes)).flatten();
    let Some(Span { length, after_last: [double, single] }) = span else { return NONE };
    match bytes[..length] {
        _ if may_open(double) | may_open(single) => NONE,
        [.., before, b' ', b'/'] if !is_before_value(before) => (length, InTag::Slash),
        // The slash may be part of a value.
        [.., b'/'] => NONE,
        _ => (length, InTag::BeforeName),
    }
}

/// What is left of a tag in `bytes`, which start within or right after its name, if it ends there.
pub(super) fn rest_of_tag(bytes: &[u8]) -> Option<&[u8]> {
    let (passed, mut place) = leap(bytes);
    let ends = |&byte: &u8| place.after(byte).map(|next| place = next).is_none();
    Some(&bytes[..=passed + bytes[passed..].iter().position(ends)?])
}

/// Where the value of the first attribute called `name` is in a whole tag, less its quotes.
pub(crate) fn attribute(tag: &[u8], name: &str) -> Option<Range<usize>> {
    find_attribute(tag, name)?
}

impl<'a> Tag<'a> {
    /// The value of an attribute within the source that is kept. It is empty if there is only a name.
    pub(crate) fn attribute(&self, name: &str) -> Option<&'a [u8]> {
        let source = self.markup.source;
        Some(&source[find_attribute(source, name)?.unwrap_or_default()])
    }
}

/// `Some(None)` if the attribute has no value.
fn find_attribute(tag: &[u8], name: &str) -> Option<Option<Range<usize>>> {
    let mut place = InTag::TagName;
    let (mut index, mut name_start, mut value_start, mut wanted) = (0, 0, 0, false);
    loop {
        if let Some(quote) = place.quote() {
            index += distance_to(quote, &tag[index..]);
        }
        let next = place.after(*tag.get(index)?);
        if next != Some(place) {
            match place {
                InTag::Name => {
                    wanted = tag[name_start..index].eq_ignore_ascii_case(name.as_bytes())
                }
                InTag::Unquoted | InTag::DoubleQuoted | InTag::SingleQuoted if wanted => {
                    return Some(Some(value_start..index));
                }
                _ => {}
            }
            match next {
                None | Some(InTag::Name) if wanted => return Some(None),
                Some(InTag::Name) => name_start = index,
                Some(InTag::Unquoted) => value_start = index,
                Some(InTag::DoubleQuoted | InTag::SingleQuoted) => value_start = index + 1,
                _ => {}
            }
            place = next?;
        }
        index += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Where a tag ends, and whether it closes itself.
    fn end(bytes: &[u8], (passed, mut place): (usize, InTag)) -> Option<(usize, bool)> {
        let ends = |&byte: &u8| place.after(byte).map(|next| place = next).is_none();
        Some((passed + bytes[passed..].iter().position(ends)?, place == InTag::Slash))
    }

    #[test]
    fn a_leap_ends_each_short_tag_as_steps_do() {
        const BYTES: &[u8] = b"a=/>\"' \n";
        for number in 0..BYTES.len().pow(7) {
            let byte = |place| BYTES[number / BYTES.len().pow(place) % BYTES.len()];
            let bytes = Vec::from_iter((0..7).map(byte).chain(*b">\">'>"));
            let by_steps = end(&bytes, (0, InTag::TagName));
            assert_eq!(end(&bytes, leap(&bytes)), by_steps, "{}", bytes.escape_ascii());
        }
    }
}
