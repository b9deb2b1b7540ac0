//! Recognises a file's format by its opening lines, and finds the labels that stand on a line.

use std::ops::Range;

use memchr::{memchr_iter, memchr2, memmem};

use super::declaration::{Edit, Found};
use super::finder::Sighting;
use super::formats::{CODING_LINES, Format, Kind, Place, Role, says_utf8};
use super::pattern::{for_each_label, matches_any};
use super::sql::{SqlLexer, SqlPiece};
use crate::chunk::{BOM, Chunk, leading_boms};

/// Only this much of a line is looked at. It is less than the head, so a first line holds nothing up.
const LONGEST_LINE: usize = 1000;

/// The lines that may come before a file shows its format.
const COMMENTS: &[&str] =
    &["$", "#", "%", "--", "//", "/*", ";", "-*-", ".\\\"", ".. -*-", "rem -*-"];
/// Lines that may hold a comment to editors, and are the last of the opening.
const COMMENTS_IN_MARKUP: &[&str] = &["<!--", "<?php", "<%#", "<%--"];

/// Emacs names the line ends after the encoding.
const LINE_END_NAMES: [&str; 3] = ["-unix", "-dos", "-mac"];

/// The comments with which a file opens, and the line after them.
#[derive(Clone, Debug, Default)]
pub(super) struct Opening {
    pub(super) format: Option<&'static Format>,
    /// The input is known to be markup, which rules out most formats.
    is_markup: bool,
    in_block_comment: bool,
    is_over: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Lines {
    opening: Opening,
    /// The start of a line that is not whole yet.
    partial: Vec<u8>,
    /// Where the current line starts, and its number.
    start: u64,
    number: u64,
    fed: u64,
    /// The current line is long, and its start has been looked at.
    is_skipping: bool,
    after_cr: bool,
    /// In a dump, a line may start within a string.
    sql: SqlLexer,
    /// In a file that is given a label unless one turns up: whether it has shown a sign.
    unlabelled: Option<bool>,
    is_done: bool,
}

impl Opening {
    pub(super) fn read(&mut self, line: &[u8]) {
        if self.is_over {
            return;
        }
        if self.format.is_none() && !self.in_block_comment {
            self.format = Format::by_sign(line).filter(|it| it.has_tags() || !self.is_markup);
        }
        self.is_over = !self.in_block_comment && !matches_any(COMMENTS, line);
        self.in_block_comment = (self.in_block_comment || matches_any(&["/*"], line))
            && memmem::find(line, b"*/").is_none();
    }
}

impl Lines {
    /// `format` is what the file's name implies.
    pub(super) fn new(format: Option<&'static Format>, is_markup: bool) -> Self {
        let format = format.filter(|format| format.has_tags() || !is_markup);
        Self {
            opening: Opening { format, is_markup, ..Opening::default() },
            partial: Vec::new(),
            start: 0,
            number: 1,
            fed: 0,
            is_skipping: false,
            after_cr: false,
            sql: SqlLexer::default(),
            unlabelled: format.and_then(|it| it.addition.as_ref()).map(|_| false),
            is_done: false,
        }
    }

    pub(super) fn kind(&self) -> Option<Kind> {
        self.opening.format.map(|format| format.kind)
    }

    /// Whether later lines can no longer show the format.
    pub(super) fn knows_kind(&self) -> bool {
        self.opening.format.is_some() || self.is_done
    }

    pub(super) fn is_done(&self) -> bool {
        self.is_done
    }

    /// Where the first edit that has not been emitted could start.
    pub(super) fn undecided_from(&self) -> u64 {
        match self {
            Self { is_done: true, .. } => u64::MAX,
            Self { unlabelled: Some(_), .. } => 0,
            Self { is_skipping: true, .. } => self.fed,
            _ => self.start,
        }
    }

    pub(super) fn feed(&mut self, mut input: &[u8], last: bool, emit: &mut dyn FnMut(Sighting)) {
        while !input.is_empty() && !self.is_done {
            if std::mem::take(&mut self.after_cr) && input[0] == b'\n' {
                (input, self.start, self.fed) = (&input[1..], self.start + 1, self.fed + 1);
                continue;
            }
            let room =
                if self.is_skipping { usize::MAX } else { LONGEST_LINE - self.partial.len() };
            let ahead = &input[..input.len().min(room)];
            let line_end = memchr2(b'\n', b'\r', ahead);
            let part;
            (part, input) = input.split_at(line_end.map_or(ahead.len(), |index| index + 1));
            self.fed += part.len() as u64;
            if self.is_skipping {
                self.follow_sql(part);
            } else if line_end.is_none() && part.len() < room {
                self.partial.extend_from_slice(part);
            } else {
                self.look_at(part, emit);
                self.is_skipping = true;
            }
            if let Some(index) = line_end {
                (self.start, self.number, self.is_skipping) = (self.fed, self.number + 1, false);
                self.after_cr = part[index] == b'\r';
            }
        }
        if last && !self.is_done {
            self.look_at(&[], emit);
            self.is_done = true;
            let addition = self.opening.format.and_then(|format| format.addition.as_ref());
            if let (Some(addition), Some(true)) = (addition, self.unlabelled) {
                emit(Sighting::Edit(Edit { spares_ascii: true, ..Edit::new(0..0, addition.line) }));
            }
        }
    }

    /// Looks at the line that ends, or is cut, with `part`.
    fn look_at(&mut self, part: &[u8], emit: &mut dyn FnMut(Sighting)) {
        let mut whole = std::mem::take(&mut self.partial);
        let bytes = if whole.is_empty() {
            part
        } else {
            whole.extend_from_slice(part);
            &whole
        };
        let line = Chunk { bytes, offset: self.start, last: false };
        self.read(line.skip(if self.start == 0 { leading_boms(bytes) } else { 0 }), emit);
        self.follow_sql(bytes);
        whole.clear();
        self.partial = whole;
    }

    fn read(&mut self, line: Chunk<'_>, emit: &mut dyn FnMut(Sighting)) {
        let text = line.bytes.trim_ascii_end();
        let was_opening = !self.opening.is_over;
        self.opening.read(text);
        // A line that never ends must not keep the search going.
        self.opening.is_over |= line.bytes.len() >= LONGEST_LINE - BOM.len() && text.is_empty();
        let is_comment = || !self.opening.is_over || matches_any(COMMENTS_IN_MARKUP, text);
        let has_coding_lines = was_opening && self.kind() != Some(Kind::Data) && is_comment();
        let counts = |place: &&Place| {
            place.last_line.is_none_or(|last| has_coding_lines && self.number <= last)
        };
        let own = self.opening.format.filter(|it| was_opening || !matches_any(it.until, text));
        let searched = own.filter(|it| !matches_any(it.except, text));

        let mut seen = Vec::new();
        for format in has_coding_lines.then_some(&CODING_LINES).into_iter().chain(searched) {
            for start in self.statements(text).filter(|_| !format.places.is_empty()) {
                for place in format.places.iter().filter(counts) {
                    for_each_label(place.pattern, &text[start..], &mut |range| {
                        let range = start + range.start..start + range.end;
                        // Where the line is cut, so may the label be.
                        if range.end < line.bytes.len()
                            && !seen.contains(&range)
                            && matches_any(place.takes, &text[range.clone()])
                        {
                            seen.push(range.clone());
                            sight(format, place, line, range).map(&mut *emit);
                        }
                    });
                }
            }
        }

        self.unlabelled.take_if(|_| !seen.is_empty());
        if let Some(has_sign) = &mut self.unlabelled
            && let Some(addition) = own.and_then(|format| format.addition.as_ref())
        {
            *has_sign |= matches_any(addition.signs, text);
        }
        let can_follow = |it: &Format| it.places.iter().any(|place| place.last_line.is_none());
        self.is_done = self.opening.is_over && !own.is_some_and(can_follow);
    }

    /// Where patterns are tried on a line: at its start, or in a dump at that of each statement.
    fn statements(&self, line: &[u8]) -> impl Iterator<Item = usize> {
        // Within a string PostgreSQL doubles its quotes, and its own data misleads the lexer.
        let first = self.sql.is_in_code() || matches_any(&["set client_encoding"], line);
        let (mut lexer, mut read, mut starts) = (self.sql, 0, Vec::new());
        while self.kind() == Some(Kind::Dump) && read < line.len() {
            let (length, kind) = lexer.next(&line[read..]);
            let code = if kind == SqlPiece::Code { &line[read..read + length] } else { &[] };
            starts.extend(memchr_iter(b';', code).map(|index| read + index + 1));
            read += length;
        }
        first.then_some(0).into_iter().chain(starts)
    }

    fn follow_sql(&mut self, mut bytes: &[u8]) {
        while self.kind() == Some(Kind::Dump) && !bytes.is_empty() {
            bytes = &bytes[self.sql.next(bytes).0..];
        }
    }
}

/// What to make of the name at `range` of `line`.
fn sight(format: &Format, place: &Place, line: Chunk<'_>, range: Range<usize>) -> Option<Sighting> {
    let name = str::from_utf8(&line.bytes[range.clone()]).ok()?;
    let label = LINE_END_NAMES.iter().find_map(|end| name.strip_suffix(end)).unwrap_or(name);
    let meaning = format.meaning(label);
    if format.keeps(label) || (place.role == Role::LabelIfKnown && meaning.is_none()) {
        return None;
    }
    let range = line.offset_of(range.start)..line.offset_of(range.start + label.len());
    // A coding line also says what a program's escapes mean.
    let keeps_ascii = meaning.flatten().is_some_and(|named| named.altered_ascii() == 0);
    let edit = Edit {
        spares_ascii: place.last_line.is_some() && keeps_ascii,
        ..Edit::new(range, place.utf8)
    };
    let edit = (!says_utf8(label)).then_some(edit);
    if place.role == Role::Companion {
        return edit.map(Sighting::Edit);
    }
    let span = line.offset..line.offset_of(line.bytes.len());
    Some(Sighting::Declaration(Found::in_format(span, label, meaning.flatten(), edit)))
}
