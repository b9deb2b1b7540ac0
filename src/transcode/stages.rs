//! What follows decoding, in order: declarations, repair, the guard, an added meta, a BOM.

use super::guard::Guard;
use super::insert::Insert;
use super::relabel::Relabel;
use crate::chunk::{BOM, Buffer};
use crate::mojibake::Repair;
use crate::{DeclarationMode, Error, InputType, Options};

/// Each stage is dropped when its work is done. Text that none of them changes is not copied.
pub(super) struct Stages {
    relabel: Option<Relabel>,
    repair: Option<Box<Repair>>,
    guard: Option<Box<Guard>>,
    insert: Option<Insert>,
    bom: bool,
    draft: Draft,
}

/// A stretch of decoded text.
#[derive(Clone, Copy)]
struct Part<'a> {
    text: &'a [u8],
    /// Where the scan limit falls in it.
    scan_end: Option<usize>,
    last: bool,
}

/// What the stages so far have made of a part.
#[derive(Default)]
struct Draft {
    /// Each stage is given a line at a time, so that it can let go of all at the line's end.
    by_line: bool,
    /// Whether `edited` has taken the place of the part's text.
    is_edited: bool,
    edited: Buffer,
    spare: Buffer,
}

impl Stages {
    /// `labels_are_true` says that a search for labels to rewrite would find none.
    pub(super) fn new(options: &Options, input_type: InputType, labels_are_true: bool) -> Self {
        let edits = &options.edits;
        let inserts = edits.declaration == DeclarationMode::Rewrite && input_type.is_markup();
        let searches = !(inserts && labels_are_true);
        Self {
            relabel: searches.then(|| Relabel::new(options, input_type)).flatten(),
            repair: edits.repair.then(|| Box::new(Repair::new(options, input_type))),
            guard: searches.then(|| Guard::new(options, input_type)).flatten().map(Box::new),
            insert: inserts.then(|| Insert::new(options, input_type)),
            bom: edits.bom,
            draft: Draft { by_line: options.line_buffered, ..Draft::default() },
        }
    }

    /// Whether it still matters where the scan limit falls.
    pub(super) fn is_scanning(&self) -> bool {
        self.relabel.is_some()
    }

    pub(super) fn repairs(&self) -> u64 {
        self.repair.as_ref().map_or(0, |repair| repair.repairs())
    }

    /// What recoding breaks in this input, whether or not that has stopped the output.
    pub(super) fn breakage(&self) -> Option<&Error> {
        self.guard.as_ref()?.breakage()
    }

    /// Why the output has stopped, if it has.
    pub(super) fn refusal(&self) -> Option<&Error> {
        self.guard.as_ref()?.refusal()
    }

    /// Notes input that has not been given to [`run`](Self::run), and whose text is still to come.
    pub(super) fn note_input(&mut self, input: &[u8]) {
        self.guard.iter_mut().for_each(|guard| guard.note_input(input));
    }

    /// Takes the text that the latest `input` has released: `written` and then `verbatim`, in which
    /// the scan limit falls at `scan_end`. What can be passed on is left in `written`. Returns
    /// whether `verbatim` still follows it.
    pub(super) fn run(
        &mut self,
        mut input: &[u8],
        (written, verbatim): (&mut Buffer, &[u8]),
        scan_end: Option<usize>,
        last: bool,
    ) -> bool {
        let (length, is_all) = (written.len(), verbatim.is_empty());
        let in_written = scan_end.filter(|&end| end < length || is_all);
        let first = Part { text: written, scan_end: in_written, last: last && is_all };
        if (length > 0 || is_all) && self.edit(first, &mut input) {
            std::mem::swap(written, &mut self.draft.edited);
        }
        let scan_end = scan_end.and_then(|end| end.checked_sub(length));
        let is_edited = !is_all && self.edit(Part { text: verbatim, scan_end, last }, &mut input);
        if is_edited && written.is_empty() {
            std::mem::swap(written, &mut self.draft.edited);
        } else if is_edited {
            written.push(&self.draft.edited);
        }
        if !last {
            self.note_input(input);
        }
        !is_edited
    }

    /// Returns whether the draft has taken the place of the part's text.
    fn edit(&mut self, part: Part<'_>, input: &mut &[u8]) -> bool {
        let draft = &mut self.draft;
        draft.is_edited = false;
        if let Some(relabel) = &mut self.relabel {
            draft.revise(part, |it, out| relabel.feed(it.text, it.scan_end, it.last, out));
            self.guard.take_if(|guard| !guard.is_needed_by(relabel.finder()));
            self.relabel.take_if(|relabel| relabel.is_done());
        }
        if let Some(repair) = &mut self.repair {
            draft.revise(part, |it, out| {
                repair.feed(it.text, it.last, out);
                true
            });
        }
        if let Some(guard) = &mut self.guard {
            draft.revise(part, |it, out| guard.feed(it.text, input, it.last, out));
        }
        if let Some(insert) = &mut self.insert {
            let has_stopped = self.guard.as_ref().is_some_and(|guard| guard.refusal().is_some());
            let part = Part { last: part.last || has_stopped, ..part };
            draft.revise(part, |it, out| !insert.is_done() && insert.feed(it.text, it.last, out));
            self.insert.take_if(|insert| insert.is_done());
        }
        if self.bom {
            draft.revise(part, |it, out| {
                let marks = self.bom && !it.text.is_empty();
                if marks {
                    [BOM, it.text].into_iter().for_each(|bytes| out.push(bytes));
                    self.bom = false;
                }
                marks
            });
        }
        draft.is_edited
    }
}

impl Draft {
    /// Shows `stage` what has become of `part` so far. The stage writes what can be passed on, unless
    /// that is just what it was shown, and says whether it did.
    fn revise(&mut self, part: Part<'_>, mut stage: impl FnMut(Part<'_>, &mut Buffer) -> bool) {
        let part = if self.is_edited { Part { text: &self.edited, ..part } } else { part };
        self.spare.clear();
        if self.by_line {
            for line in part.lines() {
                if !stage(line, &mut self.spare) {
                    self.spare.push(line.text);
                }
            }
        } else if !stage(part, &mut self.spare) {
            return;
        }
        std::mem::swap(&mut self.edited, &mut self.spare);
        self.is_edited = true;
    }
}

impl Part<'_> {
    /// Each line with its end. There is one even if the text is empty.
    fn lines(self) -> impl Iterator<Item = Self> {
        let mut next = Some(self);
        std::iter::from_fn(move || {
            let Self { text, scan_end, last } = next?;
            let length = memchr::memchr(b'\n', text).map_or(text.len(), |end| end + 1);
            let (line, text) = text.split_at(length);
            let later = scan_end.filter(|&end| end > length).map(|end| end - length);
            next = (!text.is_empty()).then_some(Self { text, scan_end: later, last });
            let scan_end = scan_end.filter(|&end| end <= length);
            Some(Self { text: line, scan_end, last: last && next.is_none() })
        })
    }
}
