//! Puts the input's words to the contest, and tracks which bytes are in dispute meanwhile.

use std::collections::VecDeque;

use super::byte_set::ByteSet;
use super::contest::Contest;
use super::memory::{Familiarity, Sample, Seen};
use super::words::{Piece, Words};
use crate::Encoding;
use crate::chunk::{Carry, distance};

/// A claim that takes effect once the input has passed `offset`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Claim {
    pub(super) offset: u64,
    pub(super) encoding: Encoding,
    pub(super) rank: u64,
}

/// Bytes in dispute, and all that follow them, are held.
#[derive(Clone, Copy, Debug)]
struct Hold {
    from: u64,
    bytes: ByteSet,
}

pub(super) struct Evidence {
    carry: Carry,
    tally: Tally,
    window: u64,
    window_filled: bool,
}

struct Tally {
    contest: Contest,
    claims: VecDeque<Claim>,
    words: Words,
    disputed: ByteSet,
    telling: ByteSet,
    hold: Option<Hold>,
    /// Where a disputed byte stands in a word that has not ended yet.
    unfinished: Option<u64>,
    /// Where the first byte stands that any two encodings could dispute.
    first: Option<u64>,
    seen: Seen,
    sample: Sample,
}

impl Evidence {
    pub(super) fn new(contest: Contest, window: usize) -> Self {
        let tally = Tally {
            disputed: contest.disputed(),
            telling: contest.telling(),
            contest,
            claims: VecDeque::new(),
            words: Words::new(),
            hold: None,
            unfinished: None,
            first: None,
            seen: Seen::new(),
            sample: Sample::default(),
        };
        Self { carry: Carry::default(), tally, window: window as u64, window_filled: false }
    }

    pub(super) fn contest(&self) -> &Contest {
        &self.tally.contest
    }

    /// Ends the contest, because something else has decided. Words are still sampled.
    pub(super) fn end_contest(&mut self) {
        self.tally.contest = Contest::default();
        self.tally.review();
    }

    /// Queues a claim. It must come before the bytes at its offset are fed.
    pub(super) fn claim(&mut self, claim: Claim) {
        self.tally.claims.push_back(claim);
    }

    pub(super) fn feed(&mut self, mut input: &[u8], last: bool) {
        loop {
            // Stop where the window would fill, so that chunks do not move that offset.
            let count = distance(
                self.carry.fed(),
                self.releasable().saturating_add(self.window),
                input.len(),
            );
            let (now, rest) = input.split_at(count);
            if count == 0 && !rest.is_empty() {
                self.window_filled = true;
                self.tally.release();
            }
            self.read(now, last && rest.is_empty());
            if rest.is_empty() {
                return;
            }
            input = rest;
        }
    }

    fn read(&mut self, input: &[u8], last: bool) {
        let tally = &mut self.tally;
        self.carry.feed(input, last, |chunk| {
            let mut rest = chunk;
            while let Some(piece) = tally.words.next(&mut rest) {
                tally.take(piece);
            }
            tally.first = tally.first.or_else(|| first_of(ByteSet::ALL, rest.bytes, rest.offset));
            tally.unfinished = first_of(tally.disputed, rest.bytes, rest.offset);
            chunk.bytes.len() - rest.bytes.len()
        });
        // Any later word ends after these claims, so they would precede it in any case.
        tally.apply_claims(self.carry.fed());
    }

    /// The offset up to which all in the running decode the input alike.
    pub(super) fn releasable(&self) -> u64 {
        self.tally.hold.map(|hold| hold.from).or(self.tally.unfinished).unwrap_or(self.carry.fed())
    }

    /// The offset up to which all encodings that are not wide decode the input alike.
    pub(super) fn plain_ascii(&self) -> u64 {
        self.tally.first.unwrap_or(self.carry.fed())
    }

    /// Whether the very first byte is in dispute, given the `input` that is about to be fed.
    pub(super) fn opens_in_dispute(&self, input: &[u8]) -> bool {
        self.tally.first.or_else(|| first_of(ByteSet::ALL, input.get(..1)?, self.carry.fed()))
            == Some(0)
    }

    /// Whether the input so far is plain ASCII.
    pub(super) fn is_empty(&self) -> bool {
        self.tally.first.is_none()
    }

    pub(super) fn window_filled(&self) -> bool {
        self.window_filled
    }

    /// The first distinct words, with spaces between them.
    pub(super) fn sample(&self) -> &[u8] {
        self.tally.sample.bytes()
    }
}

impl Tally {
    fn take(&mut self, piece: Piece<'_>) {
        let bytes = ByteSet::of(piece.bytes);
        self.first = self.first.or_else(|| first_of(ByteSet::ALL, piece.bytes, piece.offset));
        if let Some(hold) = &mut self.hold {
            hold.bytes = hold.bytes | bytes;
        } else if !(bytes & self.disputed).is_empty() {
            self.hold =
                first_of(self.disputed, piece.bytes, piece.offset).map(|from| Hold { from, bytes });
        }

        let before = (self.contest.len(), self.sample.is_full());
        self.apply_claims(piece.end());
        self.weigh(piece, !(bytes & self.telling).is_empty());
        if before != (self.contest.len(), self.sample.is_full()) {
            self.review();
        }
    }

    fn weigh(&mut self, piece: Piece<'_>, is_telling: bool) {
        let familiarity = self.seen.entry(piece.bytes);
        let repeated = *familiarity != Familiarity::New;
        // The pieces of a long word are never passed over, since characters span them.
        let is_part = !(piece.opens && piece.closes);
        let sampled = self.sample.offer(piece, is_part || !repeated);
        let counts = is_part || (*familiarity != Familiarity::Spent && (sampled || is_telling));
        let counts_again = counts && self.contest.len() > 1 && self.contest.weigh(piece, repeated);
        *familiarity = if counts_again { Familiarity::Repeated } else { Familiarity::Spent };
    }

    fn apply_claims(&mut self, offset: u64) {
        while let Some(claim) = self.claims.front().filter(|claim| claim.offset <= offset) {
            self.contest.claim(claim.encoding, claim.rank);
            self.claims.pop_front();
        }
    }

    /// Lets go of the held bytes, as the leader reads them.
    fn release(&mut self) {
        self.contest.release(self.hold.map_or(ByteSet::ALL, |hold| hold.bytes));
        self.review();
    }

    /// Takes stock after candidates have left.
    fn review(&mut self) {
        (self.disputed, self.telling) = (self.contest.disputed(), self.contest.telling());
        self.hold = self.hold.filter(|hold| !(hold.bytes & self.disputed).is_empty());
        if self.sample.is_full() {
            self.words.watch(self.telling);
        }
    }
}

fn first_of(set: ByteSet, bytes: &[u8], offset: u64) -> Option<u64> {
    bytes.iter().position(|&byte| set.contains(byte)).map(|index| offset + index as u64)
}
