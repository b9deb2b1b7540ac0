//! Rewrites or removes the declarations in decoded text.

use std::ops::Range;

use crate::chunk::{Buffer, distance};
use crate::markup::Finder;
use crate::{DeclarationMode, InputType};

pub(super) struct Relabel {
    finder: Finder,
    remove: bool,
    /// Text that may be part of a declaration.
    held: Vec<u8>,
    /// Where `held` starts in the text.
    offset: u64,
}

impl Relabel {
    pub(super) fn new(mode: DeclarationMode, input_type: InputType) -> Option<Self> {
        let remove = mode == DeclarationMode::Remove;
        (mode != DeclarationMode::Keep).then(|| Self {
            finder: Finder::new(input_type),
            remove,
            held: Vec::new(),
            offset: 0,
        })
    }

    pub(super) fn is_done(&self) -> bool {
        self.finder.is_done()
    }

    /// `last` says that the scan limit is reached.
    pub(super) fn feed(&mut self, text: &[u8], last: bool, out: &mut Buffer) {
        self.held.extend_from_slice(text);
        let index = |offset| distance(self.offset, offset, self.held.len());
        let mut written = 0;
        let mut edit = |range: Range<u64>, with: &[u8]| {
            out.push(&self.held[written..index(range.start)]);
            out.push(with);
            written = index(range.end);
        };
        self.finder.feed(text, last, |found| {
            if self.remove {
                found.removable.into_iter().for_each(|range| edit(range, b""));
            } else {
                found.stale.into_iter().for_each(|label| edit(label, b"utf-8"));
            }
        });
        let decided = index(self.finder.undecided_from());
        out.push(&self.held[written..decided]);
        self.held.drain(..decided);
        self.offset += decided as u64;
    }
}
