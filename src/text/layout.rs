//! Lays text out in lines: collapses white space, and parts blocks and table cells.

/// As many tabs as a run of empty cells can give.
const TABS: [u8; 64] = [b'\t'; 64];

/// What parts the next text from the last. A stronger gap swallows a weaker one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    #[default]
    None,
    Space,
    Cell,
    Line,
    /// Two or more `br` in a row.
    BlankLine,
}

/// What sets text apart where losing its style would change its meaning.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Marks {
    /// Struck text stands between `~~`.
    pub(super) struck: bool,
    /// A ruby reading stands in brackets.
    pub(super) reading: bool,
}

/// How far the text had come.
#[derive(Clone, Copy, Debug)]
pub(super) struct Position {
    writes: u64,
    gap: Gap,
}

#[derive(Debug, Default)]
pub(super) struct Layout {
    /// The text that the caller has not taken yet.
    pub(super) text: Vec<u8>,
    gap: Gap,
    /// How many cells have opened since the last text.
    cells: usize,
    /// How often text has been written.
    writes: u64,
    /// The last byte written.
    last: Option<u8>,
    /// A line feed now would be the second half of a CRLF.
    skips_line_feed: bool,
    /// A line end now would be the one that opens a `pre`.
    opens_pre: bool,
    /// The marks for the next text. They are written only with it, so that none is empty.
    marks: Marks,
    open_marks: Marks,
}

impl Layout {
    pub(super) fn gap(&mut self, gap: Gap) {
        self.gap = self.gap.max(gap);
    }

    pub(super) fn position(&self) -> Position {
        Position { writes: self.writes, gap: self.gap }
    }

    /// Takes back a space if no text has come with it, so that an empty element splits no word.
    pub(super) fn drop_space_since(&mut self, start: Position) {
        if self.writes == start.writes && self.gap == Gap::Space {
            self.gap = start.gap;
        }
    }

    /// Opens a cell. An empty one between others keeps its tab, so that columns line up. Those that
    /// open a row do not, since they are mostly spacers.
    pub(super) fn cell(&mut self) {
        self.gap(Gap::Cell);
        self.cells = (self.cells + 1).min(TABS.len());
    }

    pub(super) fn line_break(&mut self) {
        self.gap = if self.gap >= Gap::Line { Gap::BlankLine } else { Gap::Line };
    }

    pub(super) fn mark(&mut self, marks: Marks) {
        self.marks = marks;
    }

    /// Whether the next text would touch a digit.
    pub(super) fn follows_digit(&self) -> bool {
        self.gap == Gap::None && self.last.is_some_and(|last| last.is_ascii_digit())
    }

    /// Says whether a tag has just opened an element whose first line end does not count.
    pub(super) fn after_tag(&mut self, opens_pre: bool) {
        (self.opens_pre, self.skips_line_feed) = (opens_pre, false);
    }

    /// Adds text whose white space collapses.
    #[inline(always)]
    pub(super) fn flowing(&mut self, text: &[u8]) {
        let words = after_spaces(text);
        if words.len() < text.len() {
            self.gap(Gap::Space);
        }
        if !words.is_empty() {
            self.write_words(words);
        }
    }

    #[inline(never)]
    fn write_words(&mut self, words: &[u8]) {
        let trimmed = words.trim_ascii_end();
        self.open(trimmed.last().copied());
        push_collapsed(&mut self.text, trimmed);
        if trimmed.len() < words.len() {
            self.gap(Gap::Space);
        }
    }

    /// Adds text whose white space is kept, with each line end as a line feed.
    pub(super) fn preformatted(&mut self, text: &[u8]) {
        for line in text.split_inclusive(|byte| b"\r\n".contains(byte)) {
            let (words, end) = match line {
                [words @ .., end @ (b'\r' | b'\n')] => (words, Some(*end)),
                words => (words, None),
            };
            let skipped = words.is_empty()
                && (self.opens_pre || (self.skips_line_feed && end == Some(b'\n')));
            self.write(words);
            if end.is_some() && !skipped {
                let marks = std::mem::take(&mut self.marks);
                self.write(b"\n");
                self.marks = marks;
            }
            (self.opens_pre, self.skips_line_feed) = (false, end == Some(b'\r'));
        }
    }

    /// Ends the last line.
    pub(super) fn finish(&mut self) {
        self.close_marks(Marks::default());
        self.text.extend(self.last.filter(|&last| last != b'\n').map(|_| b'\n'));
    }

    fn write(&mut self, bytes: &[u8]) {
        self.open(bytes.last().copied());
        self.text.extend_from_slice(bytes);
    }

    /// Writes the gap and the marks that are due before text that ends in `last`, if there is any.
    #[inline(always)]
    fn open(&mut self, last: Option<u8>) {
        let Some(last) = last else { return };
        self.writes += 1;
        let (gap, cells) = (std::mem::take(&mut self.gap), std::mem::take(&mut self.cells));
        // Each line and each cell has marks of its own, so that it can be read alone.
        self.close_marks(if gap >= Gap::Cell { Marks::default() } else { self.marks });
        match (gap, self.last.replace(last)) {
            (Gap::BlankLine, Some(b'\n')) => self.text.push(b'\n'),
            (Gap::None, _) | (_, None | Some(b'\n')) => {}
            (Gap::Space, _) => self.text.push(b' '),
            (Gap::Cell, _) => self.text.extend_from_slice(&TABS[..cells.max(1)]),
            (Gap::Line, _) => self.text.push(b'\n'),
            (Gap::BlankLine, _) => self.text.extend_from_slice(b"\n\n"),
        }
        let open = std::mem::replace(&mut self.open_marks, self.marks);
        if self.marks.struck && !open.struck {
            self.text.extend_from_slice(b"~~");
        }
        if self.marks.reading && !open.reading {
            self.text.push(b'(');
        }
    }

    /// Closes the open marks that are not among `kept`.
    fn close_marks(&mut self, kept: Marks) {
        if self.open_marks.reading && !kept.reading {
            self.text.push(b')');
            self.open_marks.reading = false;
        }
        if self.open_marks.struck && !kept.struck {
            self.text.extend_from_slice(b"~~");
            self.open_marks.struck = false;
        }
    }
}

/// Text is tested in groups of this many bytes, and the one after them.
const GROUP: usize = 16;

/// Whether a group may have white space other than single spaces, or ends in half of a run. Most
/// have none, and the compiler turns this test into vector operations.
#[inline]
fn is_loose(group: &[u8; GROUP + 1]) -> bool {
    let is_loose = |at: usize| (group[at] < b' ') | (group[at].max(group[at + 1]) <= b' ');
    (0..GROUP).fold(false, |found, at| found | is_loose(at))
}

/// The same as `trim_ascii_start`, but quicker on deep indents.
#[inline(always)]
fn after_spaces(mut text: &[u8]) -> &[u8] {
    while let Some((group, rest)) = text.split_first_chunk::<8>()
        && group.iter().fold(true, |all, &byte| {
            all & ((byte == b' ') | (byte == b'\t') | (byte == b'\n') | (byte == b'\r'))
        })
    {
        text = rest;
    }
    text.trim_ascii_start()
}

/// Adds `text`, which starts and ends with a word, with each run of white space as one space.
#[inline]
fn push_collapsed(out: &mut Vec<u8>, mut text: &[u8]) {
    loop {
        let (tight, rest) = text.split_at(tight_len(text));
        out.extend_from_slice(tight);
        if rest.is_empty() {
            return;
        }
        out.push(b' ');
        text = after_spaces(rest);
    }
}

/// How many bytes precede the first white space that is other than a single space.
#[inline]
fn tight_len(text: &[u8]) -> usize {
    let mut at = 0;
    while let Some(group) = text[at..].first_chunk().or(text.last_chunk())
        && !is_loose(group)
    {
        if text.len() - at <= GROUP + 1 {
            return text.len();
        }
        at += GROUP;
    }
    let is_start = |at: usize| match text[at] {
        b'!'.. => false,
        b' ' => text.get(at + 1).is_some_and(u8::is_ascii_whitespace),
        byte => byte.is_ascii_whitespace(),
    };
    (at..text.len()).find(|&at| is_start(at)).unwrap_or(text.len())
}
