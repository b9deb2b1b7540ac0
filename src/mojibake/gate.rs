//! The gate on plain text: cuts it into batches of words as it streams, and judges each.

use super::misreadings::Misreading;
use super::tally::Tally;
use super::{Assessment, FindingKind, fragments};
use crate::Options;
use crate::chunk::Carry;
use crate::detect::{Piece, Words};

/// The words that are not ASCII are judged in batches of about this many bytes.
const BATCH: usize = 512;
/// Testing a batch for misreadings is slow, so after this many suspect batches only one in as many
/// is tested. The others are taken to be like it.
const TESTS: u64 = 32;

/// Judges whether plain text is finished, readable UTF-8. For a page, see `html::check`.
///
/// ```
/// use unbake::Verdict;
///
/// assert_eq!(unbake::check("ニュース").verdict(), Verdict::Clean);
/// assert_eq!(unbake::check("ãƒ‹ãƒ¥ãƒ¼ã‚¹").verdict(), Verdict::Garbled);
/// ```
#[must_use]
pub fn check(text: impl AsRef<[u8]>) -> Assessment {
    Options::new().check(text)
}

impl Options {
    /// Like [`check`], with this [`lang`](Self::lang) and [`min_chars`](Self::min_chars).
    ///
    /// ```
    /// let options = unbake::Options::new().min_chars(200);
    /// assert_eq!(options.check("Loading…").verdict(), unbake::Verdict::Empty);
    /// ```
    #[must_use]
    pub fn check(&self, text: impl AsRef<[u8]>) -> Assessment {
        let mut gate = TextGate::new(self);
        gate.push(text.as_ref());
        gate.finish(&[])
    }
}

pub(crate) struct TextGate {
    carry: Carry,
    words: Words,
    judge: Judge,
}

struct Judge {
    options: Options,
    tally: Tally,
    batch: Vec<u8>,
    suspect_batches: u64,
    /// What the latest test found.
    misreading: Option<Misreading>,
}

impl TextGate {
    pub(crate) fn new(options: &Options) -> Self {
        let tally = Tally::new(options);
        let judge = Judge {
            options: options.clone(),
            tally,
            batch: Vec::new(),
            suspect_batches: 0,
            misreading: None,
        };
        Self { carry: Carry::default(), words: Words::new(), judge }
    }

    pub(crate) fn push(&mut self, text: &[u8]) {
        self.judge.tally.count_ascii(text);
        self.cut(text, false);
    }

    /// The verdict, given the stale labels of the document that the text came from.
    pub(crate) fn finish(mut self, stale_labels: &[String]) -> Assessment {
        self.cut(&[], true);
        self.judge.judge_batch(self.judge.batch.len());
        self.judge.tally.assess(stale_labels)
    }

    fn cut(&mut self, text: &[u8], last: bool) {
        self.carry.feed(text, last, |chunk| {
            let mut rest = chunk;
            while let Some(piece) = self.words.next(&mut rest) {
                self.judge.add(piece);
            }
            chunk.bytes.len() - rest.bytes.len()
        });
    }
}

impl Judge {
    fn add(&mut self, piece: Piece<'_>) {
        self.batch.extend_from_slice(piece.bytes);
        self.batch.extend(piece.closes.then_some(b' '));
        if self.batch.len() >= if piece.closes { BATCH } else { 2 * BATCH } {
            // The last character may be unfinished, so it waits for the next batch.
            let waiting = self
                .batch
                .iter()
                .rev()
                .take(4)
                .position(|&byte| byte & 0xC0 != 0x80)
                .map_or(0, |index| index + 1);
            self.judge_batch(self.batch.len() - waiting);
        }
    }

    /// Judges and drops the first `length` bytes of the batch.
    fn judge_batch(&mut self, length: usize) {
        let words = String::from_utf8_lossy(&self.batch[..length]).into_owned();
        self.batch.drain(..length);
        self.tally.count_non_ascii(&words);

        // What is left once the plain misread fragments are taken out.
        let mut rest = String::with_capacity(words.len());
        let mut from = 0;
        while let Ok(fragment) = fragments::find(&words, from, true) {
            self.tally.misread(
                FindingKind::MisreadUtf8,
                &words[fragment.word],
                &words[fragment.range.clone()],
            );
            rest.extend([&words[from..fragment.range.start], " "]);
            from = fragment.range.end;
        }
        rest.push_str(&words[from..]);
        self.tally.count_broken(&rest);

        if rest.is_ascii() || !Misreading::is_suspect(&rest) {
            return;
        }
        if self.suspect_batches < TESTS || self.suspect_batches.is_multiple_of(TESTS) {
            self.misreading = Misreading::find(&rest, &self.options);
        }
        self.suspect_batches += 1;
        if let Some(misreading) = self.misreading {
            let kind = if misreading.was_utf8() {
                FindingKind::MisreadUtf8
            } else {
                FindingKind::MisreadLegacy
            };
            for word in rest.split(' ').filter(|word| misreading.changed(word)) {
                self.tally.misread(kind, word, word);
            }
        }
    }
}
