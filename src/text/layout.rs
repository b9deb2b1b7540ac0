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

impl Gap {
    /// The gap at the start and the end of an element. In XML, any element that HTML does not know
    /// as inline is a block.
    pub(super) fn around(name: &[u8], xml: bool) -> Self {
        match name {
            b"td" | b"th" => Self::Cell,
            b"address" | b"article" | b"aside" | b"blockquote" | b"body" | b"caption"
            | b"center" | b"dd" | b"details" | b"dialog" | b"dir" | b"div" | b"dl" | b"dt"
            | b"fieldset" | b"figcaption" | b"figure" | b"footer" | b"form" | b"h1" | b"h2"
            | b"h3" | b"h4" | b"h5" | b"h6" | b"header" | b"hgroup" | b"hr" | b"legend" | b"li"
            | b"listing" | b"main" | b"menu" | b"nav" | b"noframes" | b"ol" | b"optgroup"
            | b"option" | b"p" | b"plaintext" | b"pre" | b"search" | b"section" | b"summary"
            | b"table" | b"textarea" | b"title" | b"tr" | b"ul" | b"xmp" => Self::Line,
            b"button" | b"select" => Self::Space,
            b"a" | b"abbr" | b"b" | b"code" | b"em" | b"font" | b"i" | b"img" | b"s" | b"small"
            | b"span" | b"strong" | b"sub" | b"sup" | b"tspan" | b"u" => Self::None,
            _ if xml => Self::Line,
            _ => Self::None,
        }
    }
}

/// What sets text apart where losing its style would change its meaning.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Marks {
    /// Struck text stands between `~~`.
    pub(super) struck: bool,
    /// A ruby reading stands in brackets.
    pub(super) reading: bool,
}

#[derive(Debug, Default)]
pub(super) struct Layout {
    /// The text that the caller has not taken yet.
    pub(super) text: Vec<u8>,
    gap: Gap,
    /// How many cells have opened since the last text.
    cells: usize,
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

    /// Opens a cell. Empty ones keep their tab, so that columns line up.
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
    pub(super) fn flowing(&mut self, text: &[u8]) {
        let words = text.trim_ascii_start();
        if words.len() < text.len() {
            self.gap(Gap::Space);
        }
        let trimmed = words.trim_ascii_end();
        let start = self.write(trimmed);
        if has_loose_space(trimmed) {
            let length = collapse_space(&mut self.text[start..]);
            self.text.truncate(start + length);
        }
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

    /// Writes `bytes` after the gap and the marks that are due, and says where they start.
    fn write(&mut self, bytes: &[u8]) -> usize {
        let Some(&last) = bytes.last() else { return self.text.len() };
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
        self.text.extend_from_slice(bytes);
        self.text.len() - bytes.len()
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

/// Whether text that ends in a word may have white space other than single spaces. Most has none,
/// and the compiler turns this test into vector operations.
fn has_loose_space(text: &[u8]) -> bool {
    let pairs = text.iter().zip(text.get(1..).unwrap_or_default());
    pairs.fold(false, |found, (&byte, &next)| found | (byte < b' ') | (byte.max(next) <= b' '))
}

/// Makes each run of white space one space, and returns the new length.
fn collapse_space(text: &mut [u8]) -> usize {
    let (mut length, mut after_space) = (0, false);
    for index in 0..text.len() {
        let is_space = text[index].is_ascii_whitespace();
        text[length] = if is_space { b' ' } else { text[index] };
        length += usize::from(!(is_space & after_space));
        after_space = is_space;
    }
    length
}
