//! Mojibake that was written as character references, such as `&Atilde;&copy;`.

use std::ops::Range;

use memchr::memchr_iter;

use super::code_pages::{CodePage, Roles};
use crate::references;

/// A passage with its references to non-ASCII characters decoded.
pub(super) struct Unescaped {
    pub(super) text: String,
    /// Where each reference ends: in `text`, and in the passage.
    ends: Vec<(usize, usize)>,
}

impl Unescaped {
    /// `passage` decoded, if one of its references may be a part of a misread word.
    pub(super) fn of(passage: &str) -> Option<Self> {
        let mut unescaped = Self { text: String::new(), ends: Vec::new() };
        references_in(passage)
            .find(|(range, char)| may_be_misread(*char, &passage[range.end..]))?;
        let mut done = 0;
        for (range, char) in references_in(passage) {
            unescaped.text.push_str(&passage[done..range.start]);
            unescaped.text.push(char);
            unescaped.ends.push((unescaped.text.len(), range.end));
            done = range.end;
        }
        unescaped.text.push_str(&passage[done..]);
        Some(unescaped)
    }

    /// Where a `range` of the text is in the passage, if it holds a reference.
    pub(super) fn source_of(&self, range: &Range<usize>) -> Option<Range<usize>> {
        let [start, end] = [range.start, range.end].map(|at| {
            let earlier = self.ends.partition_point(|&(end, _)| end <= at);
            self.ends[..earlier].last().map_or(at, |(end, source)| source + (at - end))
        });
        Some(start..end).filter(|source| source.len() > range.len())
    }
}

fn references_in(passage: &str) -> impl Iterator<Item = (Range<usize>, char)> {
    memchr_iter(b'&', passage.as_bytes()).filter_map(|at| {
        let (length, char) = references::at_start(&passage.as_bytes()[at..])?;
        (!char.is_ascii()).then_some((at..at + length, char))
    })
}

/// Whether `char`, which was a reference, may open a misread word together with what is `after` it.
fn may_be_misread(char: char, after: &str) -> bool {
    let is_western_lead = Roles::of(char).lead() & CodePage::WESTERN.alone() != 0;
    let next = || references::at_start(after.as_bytes()).map_or(' ', |(_, next)| next);
    matches!(char, 'Â' | 'Ã')
        || (is_western_lead && after.starts_with(|next: char| !next.is_ascii() || next == '&'))
        || (char != '\u{A0}' && Roles::of(char).lead() & Roles::of(next()).trail != 0)
}
