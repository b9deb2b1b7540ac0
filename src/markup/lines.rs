//! Recognises a file's format by its opening lines, and finds the labels that stand on a line.

use std::ops::Range;

use memchr::{memchr2, memmem};

use super::declaration::{Edit, Found};
use super::finder::Sighting;
use super::formats::{CODING_LINES, Format, Kind, Place, Role, says_utf8};
use super::pattern::{for_each_label, matches_any};
use super::sql::SqlLexer;
use crate::chunk::{BOM, Chunk};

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
    unlabelled: Option<Unlabelled>,
    is_done: bool,
}

/// What has been seen of a file that will be given a label, unless one turns up.
#[derive(Clone, Copy, Debug, Default)]
struct Unlabelled {
    has_sign: bool,
    has_non_ascii: bool,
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
            unlabelled: format.and_then(|it| it.addition.as_ref()).map(|_| Unlabelled::default()),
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
            if let (Some(addition), Some(Unlabelled { has_sign: true, has_non_ascii: true })) =
                (addition, self.unlabelled)
            {
                emit(Sighting::Edit(Edit { range: 0..0, with: addition.line }));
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
        let mut line = Chunk { bytes, offset: self.start, last: false };
        if self.start == 0 && bytes.starts_with(BOM) {
            line = line.skip(BOM.len());
        }
        self.read(line, emit);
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
        // Within a string PostgreSQL doubles its quotes, and its own data misleads the lexer.
        let is_quoted = !self.sql.is_in_code() && !matches_any(&["set client_encoding"], text);
        let own = self.opening.format.filter(|it| was_opening || !matches_any(it.until, text));

        let mut seen = Vec::new();
        let formats = has_coding_lines.then_some(&CODING_LINES).into_iter().chain(own);
        for format in formats.filter(|_| !is_quoted) {
            for place in format.places.iter().filter(counts) {
                for_each_label(place.pattern, text, &mut |range| {
                    // Where the line is cut, so may the label be.
                    if range.end < line.bytes.len() && !seen.contains(&range) {
                        seen.push(range.clone());
                        sight(format, place.role, place.utf8, line, range).map(&mut *emit);
                    }
                });
            }
        }

        self.unlabelled.take_if(|_| !seen.is_empty());
        if let Some(unlabelled) = &mut self.unlabelled
            && let Some(addition) = own.and_then(|format| format.addition.as_ref())
        {
            unlabelled.has_sign |= matches_any(addition.signs, text);
            unlabelled.has_non_ascii |= !text.is_ascii();
        }
        let can_follow = |it: &Format| it.places.iter().any(|place| place.last_line.is_none());
        self.is_done = self.opening.is_over && !own.is_some_and(can_follow);
    }

    fn follow_sql(&mut self, mut bytes: &[u8]) {
        while self.kind() == Some(Kind::Dump) && !bytes.is_empty() {
            bytes = &bytes[self.sql.next(bytes).0..];
        }
    }
}

/// What to make of the name at `range` of `line`.
fn sight(
    format: &Format,
    role: Role,
    utf8: &'static str,
    line: Chunk<'_>,
    range: Range<usize>,
) -> Option<Sighting> {
    let name = str::from_utf8(&line.bytes[range.clone()]).ok()?;
    let label = LINE_END_NAMES.iter().find_map(|end| name.strip_suffix(end)).unwrap_or(name);
    let meaning = format.meaning(label);
    if format.keeps(label) || (role == Role::LabelIfKnown && meaning.is_none()) {
        return None;
    }
    let range = line.offset_of(range.start)..line.offset_of(range.start + label.len());
    let edit = (!says_utf8(label)).then_some(Edit { range, with: utf8 });
    if role == Role::Companion {
        return edit.map(Sighting::Edit);
    }
    let span = line.offset..line.offset_of(line.bytes.len());
    Some(Sighting::Declaration(Found::in_format(span, label, meaning.flatten(), edit)))
}
