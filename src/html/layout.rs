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

    /// Says whether a tag has just opened an element whose first line end does not count.
    pub(super) fn after_tag(&mut self, opens_pre: bool) {
        (self.opens_pre, self.skips_line_feed) = (opens_pre, false);
    }

    /// Adds text whose white space collapses.
    pub(super) fn flowing(&mut self, text: &[u8]) {
        for (index, word) in text.split(u8::is_ascii_whitespace).enumerate() {
            if index > 0 {
                self.gap(Gap::Space);
            }
            self.write(word);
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
                self.write(b"\n");
            }
            (self.opens_pre, self.skips_line_feed) = (false, end == Some(b'\r'));
        }
    }

    /// Ends the last line.
    pub(super) fn finish(&mut self) {
        self.text.extend(self.last.filter(|&last| last != b'\n').map(|_| b'\n'));
    }

    fn write(&mut self, bytes: &[u8]) {
        let Some(&last) = bytes.last() else { return };
        let cells = std::mem::take(&mut self.cells);
        self.text.extend_from_slice(
            match (std::mem::take(&mut self.gap), self.last.replace(last)) {
                (Gap::BlankLine, Some(b'\n')) => b"\n",
                (Gap::None, _) | (_, None | Some(b'\n')) => b"",
                (Gap::Space, _) => b" ",
                (Gap::Cell, _) => &TABS[..cells.max(1)],
                (Gap::Line, _) => b"\n",
                (Gap::BlankLine, _) => b"\n\n",
            },
        );
        self.text.extend_from_slice(bytes);
    }
}
