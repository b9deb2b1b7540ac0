//! What is remembered of the words that have gone by.

use super::reading::mix;
use super::words::Piece;

/// The first words show the language, so they are read even where nothing is in dispute: until
/// they fill this many bytes, or this many have gone by.
const SAMPLE_BYTES: usize = 160;
const SAMPLE_WORDS: usize = 128;
const SLOTS: usize = 128;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Familiarity {
    #[default]
    New,
    Repeated,
    /// Repeated, and known to count against nobody.
    Spent,
}

/// Hashes of recent words. One that loses its slot counts as new again.
pub(super) struct Seen([(u32, Familiarity); SLOTS]);

impl Seen {
    pub(super) fn new() -> Self {
        Self([Default::default(); SLOTS])
    }

    /// The entry for `word`, for the caller to read and update.
    pub(super) fn entry(&mut self, word: &[u8]) -> &mut Familiarity {
        let digest = word.iter().fold(0, |digest, &byte| mix(digest, byte.into()));
        let (key, familiarity) = &mut self.0[(digest >> (u64::BITS - SLOTS.ilog2())) as usize];
        if std::mem::replace(key, (digest >> 24) as u32) != *key {
            *familiarity = Familiarity::New;
        }
        familiarity
    }
}

/// The first distinct words, with spaces between them.
#[derive(Default)]
pub(super) struct Sample {
    bytes: Vec<u8>,
    offered: usize,
}

impl Sample {
    pub(super) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub(super) fn is_full(&self) -> bool {
        self.bytes.len() >= SAMPLE_BYTES || self.offered >= SAMPLE_WORDS
    }

    /// Takes `piece` if there is room and it is `wanted`, and says whether it did.
    pub(super) fn offer(&mut self, piece: Piece<'_>, wanted: bool) -> bool {
        let taken = wanted && !self.is_full();
        if taken {
            self.bytes.extend_from_slice(piece.bytes);
            self.bytes.extend(piece.closes.then_some(b' '));
        }
        self.offered = self.offered.saturating_add(1);
        taken
    }
}
