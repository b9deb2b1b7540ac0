//! The inside of a tag, by the HTML Standard's tokenizer states.

use std::ops::Range;

use super::group::find;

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

/// How many bytes at the start are whole attributes of the usual form, `name=value`. They lead from
/// [`InTag::BeforeName`] back to it, and passing over them is quicker than a step for each byte.
#[inline(always)]
pub(super) fn usual_attributes(bytes: &[u8]) -> usize {
    let mut read = 0;
    while bytes.get(read) != Some(&b'>')
        && let Some(end) = end_of_usual_attribute(bytes, read)
    {
        read = end;
    }
    read
}

#[inline(always)]
fn end_of_usual_attribute(bytes: &[u8], start: usize) -> Option<usize> {
    let equals = find(bytes, start, |group| group.equal(b'=') | group.equal(b'>'))?;
    let before = *bytes[start..equals].last()?;
    if bytes[equals] != b'=' || before <= b' ' || before == b'/' {
        return None;
    }
    match *bytes.get(equals + 1)? {
        quote @ (b'"' | b'\'') => {
            find(bytes, equals + 2, |group| group.equal(quote)).map(|end| end + 1)
        }
        _ => find(bytes, equals + 1, |group| group.below(b'!') | group.equal(b'>'))
            .filter(|&end| end > equals + 1 && b" >".contains(&bytes[end])),
    }
}

/// What is left of a tag in `bytes`, which start within or right after its name, if it ends there.
pub(super) fn rest_of_tag(bytes: &[u8]) -> Option<&[u8]> {
    let (usual, mut place) = match bytes {
        [b' ', ..] => (usual_attributes(bytes), InTag::BeforeName),
        _ => (0, InTag::TagName),
    };
    let ends = |&byte: &u8| place.after(byte).map(|next| place = next).is_none();
    Some(&bytes[..=usual + bytes[usual..].iter().position(ends)?])
}

/// Where the value of the first attribute called `name` is in a whole tag, less its quotes.
pub(crate) fn attribute(tag: &[u8], name: &str) -> Option<Range<usize>> {
    let mut place = InTag::TagName;
    let (mut name_start, mut value_start, mut wanted) = (0, 0, false);
    for (index, &byte) in tag.iter().enumerate() {
        let next = place.after(byte);
        if next == Some(place) {
            continue;
        }
        match place {
            InTag::Name => wanted = tag[name_start..index].eq_ignore_ascii_case(name.as_bytes()),
            InTag::Unquoted | InTag::DoubleQuoted | InTag::SingleQuoted if wanted => {
                return Some(value_start..index);
            }
            _ => {}
        }
        place = next?;
        match place {
            InTag::Name if wanted => return None,
            InTag::Name => name_start = index,
            InTag::Unquoted => value_start = index,
            InTag::DoubleQuoted | InTag::SingleQuoted => value_start = index + 1,
            _ => {}
        }
    }
    None
}
