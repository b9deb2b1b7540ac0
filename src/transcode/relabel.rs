//! Rewrites or removes the declarations in decoded text.

use std::ops::Range;

use crate::chunk::{Buffer, distance};
use crate::markup::{Directives, Finder, Sighting};
use crate::{DeclarationMode, InputType};

pub(super) struct Relabel {
    /// Dropped when the page itself begins.
    directives: Option<Directives>,
    finder: Finder,
    remove: bool,
    /// Text that may be part of a declaration.
    held: Buffer,
    /// Where `held` starts in the text.
    offset: u64,
}

impl Relabel {
    pub(super) fn new(mode: DeclarationMode, input_type: InputType) -> Option<Self> {
        let remove = mode == DeclarationMode::Remove;
        (mode != DeclarationMode::Keep).then(|| Self {
            directives: input_type.is_markup().then(Directives::default),
            finder: if remove {
                Finder::thorough(input_type)
            } else {
                Finder::skimming(input_type)
            },
            remove,
            held: Buffer::default(),
            offset: 0,
        })
    }

    pub(super) fn is_done(&self) -> bool {
        self.finder.is_done()
    }

    /// Writes what can be passed on, unless that is just `text`, and says whether it did. `last` says
    /// that the scan limit is reached.
    pub(super) fn feed(&mut self, text: &[u8], last: bool, out: &mut Buffer) -> bool {
        let known = self.held.len();
        let is_direct = known == 0 && self.directives.is_none();
        match &mut self.directives {
            Some(directives) => directives.rewrite(text, last, &mut self.held),
            None if is_direct => {}
            None => self.held.push(text),
        }
        self.directives.take_if(|directives| directives.is_done());

        let source = if is_direct { text } else { &self.held };
        let index = |offset| distance(self.offset, offset, source.len());
        let mut written = 0;
        let mut edit = |range: Range<u64>, with: &[u8]| {
            out.push(&source[written..index(range.start)]);
            out.push(with);
            written = index(range.end);
        };
        self.finder.search(&source[known..], last, |sighting| match sighting {
            Sighting::Declaration(found) => match found.removable.filter(|_| self.remove) {
                Some(declaration) => edit(declaration, b""),
                // What cannot be cut out of a program must still not lie.
                None => found.stale.into_iter().for_each(|label| edit(label, b"utf-8")),
            },
            Sighting::Closing(tag) if self.remove => edit(tag, b""),
            Sighting::Closing(_) => {}
        });
        let decided = index(self.finder.undecided_from());
        self.offset += decided as u64;
        if is_direct && written == 0 && decided == text.len() {
            return false;
        }
        out.push(&source[written..decided]);
        if is_direct {
            self.held.push(&text[decided..]);
        } else {
            self.held.remove(0, decided);
        }
        true
    }
}
