//! Rewrites or removes the declarations in decoded text.

use crate::chunk::{Buffer, ascii_len, char_start, distance};
use crate::markup::{Edit, Finder, Next, Sighting};
use crate::{DeclarationMode, InputType, Options};

pub(super) struct Relabel {
    finder: Finder,
    remove: bool,
    line_buffered: bool,
    /// Text that may be part of a declaration.
    held: Buffer,
    /// Where `held` starts in the text.
    offset: u64,
    /// Edits that wait, since one before them may still be found.
    edits: Vec<Edit>,
    /// Whether the whole text may turn out to be ASCII. It is not followed in markup.
    may_be_ascii: bool,
}

impl Relabel {
    /// No tag that ends after `tags_end` is a declaration.
    pub(super) fn new(options: &Options, input_type: InputType, tags_end: u64) -> Option<Self> {
        let remove = options.edits.declaration == DeclarationMode::Remove;
        (options.edits.declaration != DeclarationMode::Keep).then(|| Self {
            finder: match remove {
                true => Finder::thorough(input_type, options),
                false => Finder::skimming(input_type, options).with_tags_end(tags_end),
            },
            remove,
            line_buffered: options.line_buffered,
            held: Buffer::default(),
            offset: 0,
            edits: Vec::new(),
            may_be_ascii: !input_type.is_markup() && !options.line_buffered,
        })
    }

    pub(super) fn is_done(&self) -> bool {
        self.finder.is_done() && self.edits.is_empty()
    }

    pub(super) fn finder(&self) -> &Finder {
        &self.finder
    }

    /// Writes what can be passed on, unless that is just `text`, and says whether it did. The scan
    /// limit falls at `scan_end`.
    pub(super) fn feed(
        &mut self,
        text: &[u8],
        scan_end: Option<usize>,
        last: bool,
        out: &mut Buffer,
    ) -> bool {
        let (within, beyond) = text.split_at(scan_end.unwrap_or(0));
        if scan_end.is_some() {
            self.search(within, Next::Limit);
        }
        self.search(beyond, if last { Next::End } else { Next::More });
        self.may_be_ascii =
            self.may_be_ascii && scan_end.is_none() && ascii_len(text) == text.len();
        self.edits.retain(|edit| !(edit.spares_ascii && self.may_be_ascii && last));
        let flushes = self.line_buffered && text.ends_with(b"\n");
        let undecided = if flushes { u64::MAX } else { self.finder.undecided_from() };
        let was_holding = !self.held.is_empty();
        if was_holding {
            self.held.push(text);
        }
        let source = if was_holding { &self.held } else { text };
        let index = |offset| distance(self.offset, offset, source.len());
        let mut decided = char_start(source, index(undecided));
        if !was_holding && self.edits.is_empty() && decided == text.len() {
            self.offset += decided as u64;
            return false;
        }

        self.edits.sort_by_key(|edit| (edit.range.start, edit.range.end));
        let is_ready =
            |edit: &&Edit| edit.range.end <= undecided && !(edit.spares_ascii && self.may_be_ascii);
        let ready = self.edits.iter().take_while(is_ready).count();
        let mut written = 0;
        for Edit { range, with, .. } in self.edits.drain(..ready) {
            // Of two that overlap, the first stands.
            if range.start >= self.offset + written as u64 {
                out.push(&source[written..index(range.start)]);
                out.push(with.as_bytes());
                written = index(range.end);
            }
        }
        decided = self.edits.first().map_or(decided, |edit| decided.min(index(edit.range.start)));
        decided = decided.max(written);
        out.push(&source[written..decided]);
        self.offset += decided as u64;
        if !was_holding {
            self.held.push(&text[decided..]);
        } else if decided > 0 {
            self.held.remove(0, decided);
        }
        true
    }

    fn search(&mut self, text: &[u8], next: Next) {
        let Self { finder, edits, remove, offset, .. } = self;
        let cut = |range| Edit::new(range, "");
        finder.search(text, next, &mut |sighting| match sighting {
            Sighting::Declaration(found) => {
                match found.removable.filter(|range| *remove && range.start >= *offset) {
                    Some(declaration) => edits.push(cut(declaration)),
                    // What cannot be cut out must still not lie.
                    None => edits.extend(found.stale),
                }
            }
            Sighting::Edit(edit) => edits.push(edit),
            Sighting::Closing(tag) => edits.extend(remove.then(|| cut(tag))),
        });
    }
}
