//! The gate on a page: its visible text, and its labels.

use std::{fmt, io};

use super::visible::VisibleText;
use crate::chunk::{Carry, distance};
use crate::markup::{Finder, sniff_type};
use crate::mojibake::TextGate;
use crate::options::HEAD;
use crate::{Assessment, Encoding, Options};

/// Judges whether a page or a plain text is finished, readable UTF-8. A page is judged by its
/// visible text.
///
/// It judges a result, so it does not detect: bytes that are not UTF-8 are flaws, and so is a
/// declaration that names another encoding. That is a
/// [`StaleLabel`](crate::FindingKind::StaleLabel), which only blemishes.
///
/// ```
/// use unbake::Verdict;
///
/// assert_eq!(unbake::check("ニュース").verdict(), Verdict::Clean);
/// assert_eq!(unbake::check("ãƒ‹ãƒ¥ãƒ¼ã‚¹").verdict(), Verdict::Garbled);
/// assert_eq!(unbake::check("<div id=app></div><script>run()</script>").verdict(), Verdict::Empty);
/// ```
#[must_use]
pub fn check(text: impl AsRef<[u8]>) -> Assessment {
    Options::new().check_page(text)
}

impl Options {
    /// Like [`check`], with this [type](Self::input_type), [`lang`](Self::lang) and
    /// [`min_chars`](Self::min_chars).
    ///
    /// ```
    /// use unbake::{InputType, Options, Verdict};
    ///
    /// assert_eq!(Options::new().min_chars(200).check_page("<p>Loading…").verdict(), Verdict::Empty);
    ///
    /// // In plain text, what looks like a tag is judged too.
    /// let plain = Options::new().input_type(InputType::Text);
    /// assert_eq!(plain.check_page("<img alt='BÃ¼cher Ã¶ffnen MÃ¤rz'>").verdict(), Verdict::Garbled);
    /// ```
    #[must_use]
    pub fn check_page(&self, page: impl AsRef<[u8]>) -> Assessment {
        Gate::new(self).finish_with(page.as_ref())
    }
}

/// [`Options::check_page`] for a document that arrives in parts. Its memory is bounded.
///
/// It takes the type, [`lang`](Options::lang) and [`min_chars`](Options::min_chars) from the
/// options. As a [`Write`](io::Write) it never fails.
///
/// ```
/// use unbake::{FindingKind, Options, Verdict};
///
/// let mut gate = unbake::Gate::new(&Options::new());
/// std::io::copy(&mut "<meta charset=latin1><p>Grüße".as_bytes(), &mut gate)?;
/// let assessment = gate.finish();
/// assert_eq!(assessment.verdict(), Verdict::Blemished);
/// assert_eq!(assessment.findings()[0].kind(), FindingKind::StaleLabel);
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Gate {
    options: Options,
    /// The first bytes, while they are too few to show the type.
    head: Vec<u8>,
    /// Made once the head shows the type.
    document: Option<Document>,
    /// Holds a character that is cut, until the document shows a byte that is not UTF-8.
    validator: Option<Carry>,
    gate: TextGate,
}

struct Document {
    visible: VisibleText,
    finder: Finder,
    fed: u64,
    is_ascii: bool,
    foreign_labels: Vec<String>,
}

impl Gate {
    /// A gate for one document.
    #[must_use]
    pub fn new(options: &Options) -> Self {
        Self {
            options: options.clone(),
            head: Vec::new(),
            document: None,
            validator: Some(Carry::default()),
            gate: TextGate::new(options),
        }
    }

    /// Takes the next bytes of the document.
    pub fn push(&mut self, bytes: &[u8]) {
        self.feed(bytes, false);
    }

    /// The verdict on all that was pushed.
    #[must_use]
    pub fn finish(self) -> Assessment {
        self.finish_with(&[])
    }

    fn finish_with(mut self, bytes: &[u8]) -> Assessment {
        self.feed(bytes, true);
        // On plain ASCII, any label is true.
        let stale = self
            .document
            .filter(|document| !document.is_ascii)
            .map(|document| document.foreign_labels);
        self.gate.assess(&stale.unwrap_or_default())
    }

    /// Looks for bytes that are not UTF-8, in scripts, comments and attributes too.
    fn validate(&mut self, bytes: &[u8], last: bool) {
        let mut first_error = None;
        let Some(carry) = &mut self.validator else { return };
        carry.feed(bytes, last, |chunk| match simdutf8::compat::from_utf8(chunk.bytes) {
            Err(error) if error.error_len().is_none() && !chunk.last => error.valid_up_to(),
            result => {
                first_error =
                    first_error.or(result.err().map(|it| chunk.offset_of(it.valid_up_to())));
                chunk.bytes.len()
            }
        });
        if let Some(offset) = first_error {
            self.gate.note_hidden_error(format!("\u{FFFD} at byte {offset}"));
            self.validator = None;
        }
    }

    fn feed(&mut self, bytes: &[u8], last: bool) {
        self.validate(bytes, last);
        if self.document.is_some() || (self.head.is_empty() && (last || bytes.len() >= HEAD)) {
            return self.read(bytes, last);
        }
        let (more, rest) = bytes.split_at(bytes.len().min(HEAD - self.head.len()));
        self.head.extend_from_slice(more);
        if last || self.head.len() == HEAD {
            let head = std::mem::take(&mut self.head);
            self.read(&head, false);
            self.read(rest, last);
        }
    }

    /// The first `bytes` open with all of the head.
    fn read(&mut self, bytes: &[u8], last: bool) {
        /// Large pushes are taken in parts, which bounds the memory for their text.
        const PART: usize = 256 << 10;
        let (options, scan_limit) = (&self.options, self.options.window as u64);
        let document = self.document.get_or_insert_with(|| {
            let head = &bytes[..bytes.len().min(HEAD)];
            let input_type = options.stated_type().unwrap_or_else(|| sniff_type(head));
            let (visible, finder) =
                (VisibleText::new(input_type), Finder::skimming(input_type, options));
            Document { visible, finder, fed: 0, is_ascii: true, foreign_labels: Vec::new() }
        });
        let mut rest = bytes;
        while let Some((part, more)) = rest.split_at_checked(PART) {
            self.gate.feed(document.read(part, false, scan_limit), false);
            rest = more;
        }
        self.gate.feed(document.read(rest, last, scan_limit), last);
    }
}

impl Document {
    /// Notes the labels in `bytes`, and returns their visible text.
    fn read<'a>(&'a mut self, bytes: &'a [u8], last: bool, scan_limit: u64) -> &'a [u8] {
        self.finder.feed(&bytes[..distance(self.fed, scan_limit, bytes.len())], last, |found| {
            if found.encoding(true).is_some_and(|named| named != Encoding::UTF_8) {
                self.foreign_labels.push(found.label);
            }
        });
        self.fed += bytes.len() as u64;
        self.is_ascii = self.is_ascii && bytes.is_ascii();
        self.visible.feed(bytes, last)
    }
}

impl io::Write for Gate {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.push(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl fmt::Debug for Gate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Gate").finish_non_exhaustive()
    }
}
