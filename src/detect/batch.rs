//! The words that are scored together.

use super::byte_set::ByteSet;
use super::letter_list::follows_in_list;
use super::word::Word;
use super::words::Piece;

/// Different words, in the order in which they first came.
#[derive(Clone, Debug, Default)]
pub(super) struct Batch {
    words: Vec<Word>,
    /// The bytes that stand in one word or more, in two or more, and in three or more.
    seen: [ByteSet; 3],
    non_ascii: usize,
    repeats: usize,
}

impl Batch {
    /// A batch is full with this many different words, or this many non-ASCII bytes in them. That
    /// is enough to outvote a stray fragment in another encoding at the top of a page.
    pub(super) const MOST_WORDS: usize = 16;
    const MOST_NON_ASCII: usize = 108;
    /// It also ends when words have come again this often.
    const MOST_REPEATS: usize = 32;

    /// A batch of the first `words`.
    pub(super) fn of(words: impl IntoIterator<Item = Word>) -> Self {
        let (mut batch, mut words) = (Self::default(), words.into_iter());
        while let Some(word) = words.next().filter(|_| !batch.is_over()) {
            if batch.repeat(word.bytes()).is_none() {
                batch.push(word);
            }
        }
        batch
    }

    /// Adds a piece, and returns its bytes.
    pub(super) fn add(&mut self, piece: Piece<'_>) -> ByteSet {
        self.repeat(piece.bytes).unwrap_or_else(|| self.push(Word::new(piece)))
    }

    fn repeat(&mut self, bytes: &[u8]) -> Option<ByteSet> {
        let word = self.words.iter_mut().find(|word| word.is(bytes))?;
        word.repeats += 1;
        self.repeats += 1;
        Some(word.set)
    }

    fn push(&mut self, mut word: Word) -> ByteSet {
        if let Some(last) = self.words.last_mut()
            && follows_in_list(last.bytes(), word.bytes())
        {
            (last.is_listed, word.is_listed) = (true, true);
        }
        // Lone bytes one after another are a table of characters, in whatever order.
        let is_lone = |word: &Word| word.non_ascii == 1 && word.bytes().len() == 1;
        let before = self.words.last_chunk::<2>();
        word.is_listed |= is_lone(&word) && before.is_some_and(|words| words.iter().all(is_lone));
        self.words.reserve(Self::MOST_WORDS - self.words.len());
        let own = word.set & ByteSet::NOT_PLAIN;
        word.seen_before = self.seen.iter().map(|seen| u8::from(seen.covers(own))).sum();
        self.words.push(word);
        let [once, twice, _] = self.seen;
        self.seen[0] |= word.set;
        self.seen[1] |= once & word.set;
        self.seen[2] |= twice & word.set;
        self.non_ascii += usize::from(word.non_ascii);
        word.set
    }

    pub(super) fn words(&self) -> &[Word] {
        &self.words
    }

    /// All the bytes of the words.
    pub(super) fn set(&self) -> ByteSet {
        self.seen[0]
    }

    /// Whether it has too few different words to speak for a page.
    pub(super) fn is_thin(&self) -> bool {
        self.words.len() < Self::MOST_WORDS / 2 && self.non_ascii < Self::MOST_NON_ASCII / 2
    }

    /// Whether it takes no more words.
    pub(super) fn is_over(&self) -> bool {
        self.words.len() >= Self::MOST_WORDS
            || self.non_ascii >= Self::MOST_NON_ASCII
            || self.repeats >= Self::MOST_REPEATS
    }
}
