//! The inside of a tag, by the HTML Standard's tokenizer states.

use std::ops::Range;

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
    Quoted(u8),
}

impl InTag {
    /// The place after `byte`, or `None` if it ends the tag.
    pub(super) fn after(self, byte: u8) -> Option<Self> {
        let space = byte.is_ascii_whitespace();
        Some(match (self, byte) {
            (Self::Quoted(quote), _) if byte == quote => Self::BeforeName,
            (Self::Quoted(_), _) => self,
            (_, b'>') => return None,
            (Self::BeforeValue, b'"' | b'\'') => Self::Quoted(byte),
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

    /// Whether the step from here to `next` starts an attribute.
    pub(super) fn starts_attribute(self, next: Self) -> bool {
        next == Self::Name && self != Self::Name
    }
}

/// Where the value of the first attribute called `name` is in a whole tag, less its quotes.
pub(super) fn attribute(tag: &[u8], name: &str) -> Option<Range<usize>> {
    let mut place = InTag::TagName;
    let (mut name_start, mut value_start, mut wanted) = (0, 0, false);
    for (index, &byte) in tag.iter().enumerate() {
        let next = place.after(byte);
        if next == Some(place) {
            continue;
        }
        match place {
            InTag::Name => wanted = tag[name_start..index].eq_ignore_ascii_case(name.as_bytes()),
            InTag::Unquoted | InTag::Quoted(_) if wanted => return Some(value_start..index),
            _ => {}
        }
        place = next?;
        match place {
            InTag::Name if wanted => return None,
            InTag::Name => name_start = index,
            InTag::Unquoted => value_start = index,
            InTag::Quoted(_) => value_start = index + 1,
            _ => {}
        }
    }
    None
}
