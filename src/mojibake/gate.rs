//! The gate on plain text: cuts it into batches of words as it streams, and judges each.

use super::misreadings::Misreading;
use super::tally::Tally;
use super::{Assessment, FindingKind, fragments};
use crate::Options;
use crate::chunk::Carry;
use crate::detect::{Piece, Words};

/// The words that are not ASCII are judged in batches of about this many bytes.
const BATCH: usize = 512;
/// Finding a misreading other than the commonest is slow, so after this many batches it is tried
/// on only one in as many. What it finds is then looked for in the others.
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
    batches: u64,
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
            batches: 0,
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

        let words: Vec<_> = words.split(' ').filter(|word| !word.is_ascii()).collect();
        if self.batches < TESTS || self.batches.is_multiple_of(TESTS) {
            self.misreading = Misreading::find(&words, &self.options);
        }
        self.batches += 1;
        words.into_iter().for_each(|word| self.judge_word(word));
    }

    fn judge_word(&mut self, word: &str) {
        if let Some(misreading) = self.misreading.filter(|misreading| misreading.explains(word)) {
            let kind = if misreading.was_utf8() {
                FindingKind::MisreadUtf8
            } else {
                FindingKind::MisreadLegacy
            };
            self.tally.misread(kind, word, word);
            return word
                .matches(char::REPLACEMENT_CHARACTER)
                .for_each(|lost| self.tally.count_broken(word, lost));
        }
        let mut from = 0;
        while let Ok(fragment) = fragments::find(word, from, true) {
            self.tally.count_broken(word, &word[from..fragment.range.start]);
            self.tally.misread(FindingKind::MisreadUtf8, word, &word[fragment.range.clone()]);
            from = fragment.range.end;
        }
        self.tally.count_broken(word, &word[from..]);
    }
}
