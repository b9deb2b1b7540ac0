//! Which code page an input in EBCDIC is in.
//!
//! They share the letters and digits, and differ in a dozen signs that may first come anywhere. So
//! the first words that hold each byte are gathered from the whole input, and all read those.

use super::head::{chars_of, is_ebcdic};
use super::hints::Hints;
use super::ranking::{Entry, Ranking};
use super::reading::mix;
use crate::codec::SingleByte;
use crate::model::Reader;
use crate::options::HEAD;
use crate::prices::{Cost, nats};
use crate::{Encoding, Options};

const SPACE: u8 = 0x40;
/// This many words are kept for each byte, and a longer word than this is cut. So the sample stays
/// under 34 KiB.
const WORDS_FOR_A_BYTE: u8 = 4;
const LONGEST_WORD: usize = 32;
/// The model does not pair brackets. Each that lacks a partner costs this much, and each pair gains
/// about what the closing one cost, up to this many.
const LONE_BRACKET: Cost = nats(3.0);
const PAIR_OF_BRACKETS: Cost = nats(6.0);
const MOST_BRACKETS: u64 = 4;

/// The evidence of one input.
#[derive(Clone, Debug)]
pub(super) struct CodePages {
    candidates: Vec<Encoding>,
    /// The chance that the input is in EBCDIC at all.
    chance: f64,
    /// Words, each with a space after it, and then the word that has not ended yet.
    sample: Vec<u8>,
    word_start: usize,
    words_with: [u8; 256],
    counts: [u64; 256],
    /// How many more bytes may be held.
    room: usize,
    chosen: Option<Encoding>,
}

impl CodePages {
    /// None unless the `head` was guessed to be in EBCDIC, with no label to say which.
    pub(super) fn after(head: &Ranking, options: &Options) -> Option<Box<Self>> {
        let is_candidate = |&encoding: &Encoding| is_ebcdic(encoding) && options.allows(encoding);
        (is_ebcdic(head.encoding) && !head.claimed).then(|| {
            let others: f64 = head.alternatives.iter().map(|other| other.confidence).sum();
            Box::new(Self {
                candidates: Encoding::all().filter(is_candidate).collect(),
                chance: head.confidence + others,
                sample: Vec::new(),
                word_start: 0,
                words_with: [0; 256],
                counts: [0; 256],
                room: if options.line_buffered { HEAD } else { options.window },
                chosen: None,
            })
        })
    }

    /// Takes the next bytes. Returns the choice if it falls within them: at the end of the input, or
    /// where the window is full. Later bytes can only lower the confidence in it.
    pub(super) fn feed(&mut self, input: &[u8], last: bool, options: &Options) -> Option<Encoding> {
        let (held, rest) = input.split_at(input.len().min(self.room));
        self.room -= held.len();
        held.iter().for_each(|&byte| self.take(byte));
        let is_due = self.is_open() && (last || !rest.is_empty());
        if is_due {
            self.chosen = self.ranking(options).map(|ranking| ranking.encoding);
        }
        rest.iter().for_each(|&byte| self.take(byte));
        self.chosen.filter(|_| is_due)
    }

    /// Whether the choice is still to come, so that all input is held.
    pub(super) fn is_open(&self) -> bool {
        self.chosen.is_none()
    }

    fn take(&mut self, byte: u8) {
        self.counts[usize::from(byte)] += 1;
        // Controls, and so line ends, lie below the space.
        if byte > SPACE {
            self.sample.push(byte);
            if self.sample.len() - self.word_start < LONGEST_WORD {
                return;
            }
        }
        let word = &self.sample[self.word_start..];
        if word.iter().any(|&byte| self.words_with[usize::from(byte)] < WORDS_FOR_A_BYTE) {
            for &byte in word {
                let words = &mut self.words_with[usize::from(byte)];
                *words = words.saturating_add(1);
            }
            self.sample.push(SPACE);
            self.word_start = self.sample.len();
        }
        self.sample.truncate(self.word_start);
    }

    pub(super) fn ranking(&self, options: &Options) -> Option<Ranking> {
        let mut entries = Vec::from_iter(self.candidates.iter().map(|&it| self.entry(it, options)));
        // A text is no likelier for being read by a dozen national code pages, so only one stands for it.
        entries
            .sort_by_key(|entry| (entry.digest, Some(entry.encoding) != self.chosen, entry.cost));
        entries.dedup_by(|other, kept| {
            let is_same = other.digest == kept.digest;
            kept.cost = if is_same { kept.cost.min(other.cost) } else { kept.cost };
            is_same
        });
        entries.sort_by_key(|entry| entry.encoding.index());
        let ranking = Ranking::among(entries.iter().copied())?.times(self.chance);
        Some(ranking.with_answer(self.chosen))
    }

    fn entry(&self, encoding: Encoding, options: &Options) -> Entry {
        let mut text = chars_of(&self.sample, encoding);
        let digest = text.iter().fold(0, |digest, &char| mix(digest, char.into()));
        // One byte is each country's own currency, so the sign says nothing of the country.
        text.iter_mut().filter(|char| "£¥€".contains(**char)).for_each(|char| *char = '$');
        let (prior, languages) = Hints::new(options).prior(encoding);
        let cost = prior + Reader::new().read_chars(&text, &languages) + self.brackets(encoding);
        Entry { encoding, cost, digest, claim: None }
    }

    /// What the pairing of brackets adds to the cost.
    fn brackets(&self, encoding: Encoding) -> Cost {
        let table = SingleByte::of(encoding);
        let count = |char| {
            let is_it = |&(byte, _): &(u8, _)| table.and_then(|it| it.char(byte)) == Some(char);
            (0..=u8::MAX).zip(self.counts).filter(is_it).map(|(_, count)| count).sum::<u64>()
        };
        let lone = count('[').abs_diff(count(']')) + count('{').abs_diff(count('}'));
        let pairs = count('[').min(count(']')) + count('{').min(count('}'));
        lone.min(MOST_BRACKETS) as Cost * LONE_BRACKET
            - pairs.min(MOST_BRACKETS) as Cost * PAIR_OF_BRACKETS
    }
}
