//! What follows decoding, in order: declarations, repair, the guard, an added meta, a BOM.

use super::guard::Guard;
use super::insert::Insert;
use super::relabel::Relabel;
use crate::chunk::{BOM, Buffer, char_start};
use crate::detect::Searched;
use crate::mojibake::Repair;
use crate::{DeclarationMode, Error, InputType, Options};

/// Nearly all edits are within this many bytes of the start, so only those need a copy.
const OPENING: usize = 4 << 10;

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
    pub(super) fn new(options: &Options, input_type: InputType, searched: Searched) -> Self {
        let edits = &options.edits;
        let inserts = edits.declaration == DeclarationMode::Rewrite && input_type.is_markup();
        let searches = !(inserts && searched.has_nothing_to_rewrite);
        Self {
            relabel: searches
                .then(|| Relabel::new(options, input_type, searched.tags_end))
                .flatten(),
            repair: edits.repair.then(|| Box::new(Repair::new(options, input_type))),
            guard: searches.then(|| Guard::new(options, input_type)).flatten().map(Box::new),
            insert: inserts.then(|| Insert::new(options, input_type)),
            bom: edits.bom,
            draft: Draft { by_line: options.line_buffered, ..Draft::default() },
        }
    }

    /// Repair alone, for a string. That enters the machine here, since it has nothing to decode.
    pub(super) fn for_string(options: &Options, input_type: InputType) -> Self {
        let repair = Some(Box::new(Repair::new(options, input_type)));
        let draft = Draft::default();
        Self { relabel: None, repair, guard: None, insert: None, bom: false, draft }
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
    /// how much of `verbatim` has gone into that. The rest follows it.
    pub(super) fn run(
        &mut self,
        mut input: &[u8],
        (written, verbatim): (&mut Buffer, &[u8]),
        scan_end: Option<usize>,
        last: bool,
    ) -> usize {
        let (length, is_all) = (written.len(), verbatim.is_empty());
        let in_written = scan_end.filter(|&end| end < length || is_all);
        let first = Part { text: written, scan_end: in_written, last: last && is_all };
        if (length > 0 || is_all) && self.edit(first, &mut input) {
            std::mem::swap(written, &mut self.draft.edited);
        }
        let scan_end = scan_end.and_then(|end| end.checked_sub(length));
        let cut = if self.insert.is_some() { OPENING.min(verbatim.len()) } else { 0 };
        let (opening, rest) =
            Part { text: verbatim, scan_end, last }.split_at(char_start(verbatim, cut));
        let (mut taken, mut start) = (0, 0);
        for part in [opening, rest].into_iter().filter(|part| !part.text.is_empty()) {
            if self.edit(part, &mut input) {
                written.push(&verbatim[taken..start]);
                taken = start + part.text.len();
                if written.is_empty() {
                    std::mem::swap(written, &mut self.draft.edited);
                } else {
                    written.push(&self.draft.edited);
                }
            }
            start += part.text.len();
        }
        if !last {
            self.note_input(input);
        }
        taken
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
            draft.revise(part, |it, out| repair.feed(it.text, it.last, out));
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
    fn split_at(self, length: usize) -> (Self, Self) {
        let (first, text) = self.text.split_at(length);
        let is_in_first = |&end: &usize| end <= length && length > 0;
        let later = self.scan_end.filter(|end| !is_in_first(end)).map(|end| end - length);
        let (scan_end, last) = (self.scan_end.filter(is_in_first), self.last && text.is_empty());
        (Self { text: first, scan_end, last }, Self { text, scan_end: later, ..self })
    }

    /// Each line with its end. There is one even if the text is empty.
    fn lines(self) -> impl Iterator<Item = Self> {
        let mut next = Some(self);
        std::iter::from_fn(move || {
            let part = next.take()?;
            let Some(end) = memchr::memchr(b'\n', part.text) else { return Some(part) };
            let (line, rest) = part.split_at(end + 1);
            next = Some(rest).filter(|rest| !rest.text.is_empty());
            Some(line)
        })
    }
}
