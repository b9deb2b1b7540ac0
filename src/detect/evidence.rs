//! Puts the input's words to the contest, and tracks which bytes are in dispute meanwhile.

use std::collections::VecDeque;
use std::sync::Arc;

use super::byte_set::ByteSet;
use super::contest::Contest;
use super::round::Round;
use super::words::{Piece, Words};
use crate::Encoding;
use crate::chunk::{Carry, distance};

/// A few rare encodings have letters in place of ASCII controls or signs. They can be guessed only
/// if none of those has flowed, which is known for this much ASCII at the start.
const LONGEST_PREFIX: usize = 4096;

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

/// The first round, which shows the language.
#[derive(Clone, Debug)]
pub(super) struct Opening {
    pub(super) round: Arc<Round>,
    pub(super) end: u64,
}

#[derive(Clone)]
pub(super) struct Evidence {
    carry: Carry,
    hearing: Hearing,
    window: u64,
    window_filled: bool,
}

/// All that a word acts on, apart from the [`Carry`] that lends its bytes.
#[derive(Clone)]
struct Hearing {
    contest: Contest,
    claims: VecDeque<Claim>,
    words: Words,
    round: Round,
    opening: Option<Opening>,
    prefix: Vec<u8>,
    disputed: ByteSet,
    hold: Option<Hold>,
    /// Where a disputed byte stands in a word that has not ended yet.
    unfinished: Option<u64>,
    /// Where the first byte stands that is not plain ASCII.
    first: Option<u64>,
}

impl Evidence {
    pub(super) fn new(contest: Contest, window: usize) -> Self {
        let mut hearing = Hearing {
            contest,
            claims: VecDeque::new(),
            words: Words::new(),
            round: Round::default(),
            opening: None,
            prefix: Vec::new(),
            disputed: ByteSet::NONE,
            hold: None,
            unfinished: None,
            first: None,
        };
        hearing.review();
        Self { carry: Carry::default(), hearing, window: window as u64, window_filled: false }
    }

    pub(super) fn contest(&self) -> &Contest {
        &self.hearing.contest
    }

    /// Ends the contest, because something else has decided. The opening is still gathered.
    pub(super) fn end_contest(&mut self) {
        self.hearing.contest = Contest::default();
        self.hearing.review();
    }

    /// Queues a claim. It must come before the bytes at its offset are fed.
    pub(super) fn claim(&mut self, claim: Claim) {
        self.hearing.claims.push_back(claim);
    }

    pub(super) fn feed(&mut self, mut input: &[u8], last: bool) {
        let hearing = &mut self.hearing;
        if hearing.first.is_none() && hearing.contest.awaits_rare() {
            let room = LONGEST_PREFIX - hearing.prefix.len();
            hearing.prefix.extend_from_slice(&input[..input.len().min(room)]);
        }
        hearing.apply_claims(self.carry.fed());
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
                self.hearing.release(self.carry.fed());
            }
            self.read(now, last && rest.is_empty());
            if rest.is_empty() {
                return;
            }
            input = rest;
        }
    }

    fn read(&mut self, input: &[u8], last: bool) {
        let hearing = &mut self.hearing;
        self.carry.feed(input, last, |chunk| {
            let mut rest = chunk;
            while let Some(piece) = hearing.words.next(&mut rest) {
                hearing.take(piece);
            }
            let watched = hearing.words.watched();
            hearing.first = hearing.first.or_else(|| first_of(watched, rest.bytes, rest.offset));
            hearing.unfinished = first_of(hearing.disputed, rest.bytes, rest.offset);
            if chunk.last { chunk.bytes.len() } else { chunk.bytes.len() - rest.bytes.len() }
        });
        // Any later word ends after these claims, so they would precede it in any case.
        hearing.apply_claims(self.carry.fed());
        if last {
            hearing.judge(self.carry.fed(), false);
        }
    }

    pub(super) fn fed(&self) -> u64 {
        self.carry.fed()
    }

    /// The offset up to which all in the running decode the input alike.
    pub(super) fn releasable(&self) -> u64 {
        let hold = self.hearing.hold.map(|hold| hold.from);
        hold.or(self.hearing.unfinished).unwrap_or(self.carry.fed())
    }

    /// The offset up to which the input is plain ASCII.
    pub(super) fn plain_ascii(&self) -> u64 {
        self.hearing.first.unwrap_or(self.carry.fed())
    }

    /// Whether the very first byte is in dispute, given the `input` that is about to be fed.
    pub(super) fn opens_in_dispute(&self, input: &[u8]) -> bool {
        let in_input = || first_of(ByteSet::NOT_PLAIN, input.get(..1)?, self.carry.fed());
        self.hearing.first.or_else(in_input) == Some(0)
    }

    /// Whether the input so far is plain ASCII.
    pub(super) fn is_empty(&self) -> bool {
        self.hearing.first.is_none()
    }

    pub(super) fn window_filled(&self) -> bool {
        self.window_filled
    }

    /// The first round, once it is over.
    pub(super) fn opening(&self) -> Option<&Opening> {
        self.hearing.opening.as_ref()
    }

    /// The evidence with the round that is under way judged as it stands.
    pub(super) fn so_far(&self) -> Self {
        let mut so_far = self.clone();
        so_far.hearing.judge(self.carry.fed(), false);
        so_far
    }
}

impl Hearing {
    fn take(&mut self, piece: Piece<'_>) {
        let watched = self.words.watched();
        self.first = self.first.or_else(|| first_of(watched, piece.bytes, piece.offset));
        let bytes = self.round.add(piece);
        if let Some(hold) = &mut self.hold {
            hold.bytes |= bytes;
        } else if let Some(from) = first_of(self.disputed, piece.bytes, piece.offset) {
            // What lies between the words is held too.
            self.hold = Some(Hold { from, bytes: bytes | ByteSet::PLAIN_ASCII });
        }
        self.apply_claims(piece.end());
        if self.round.is_over() {
            self.judge(piece.end(), true);
        }
    }

    /// Ends the round at `offset`.
    fn judge(&mut self, offset: u64, goes_on: bool) {
        let round = std::mem::take(&mut self.round);
        if !goes_on && self.opening.is_none() {
            self.contest.note_length(&round, offset);
        }
        let prefix = self.first.filter(|_| self.opening.is_none());
        let prefix = prefix.and_then(|first| self.prefix.get(..usize::try_from(first).ok()?));
        self.contest.judge(&round, || prefix.map_or(ByteSet::PLAIN_ASCII, ByteSet::of), goes_on);
        self.opening.get_or_insert_with(|| Opening { round: Arc::new(round), end: offset });
        self.review();
    }

    fn apply_claims(&mut self, offset: u64) {
        while let Some(&claim) = self.claims.front().filter(|claim| claim.offset <= offset) {
            self.claims.pop_front();
            let released = if claim.offset == 0 { ByteSet::NONE } else { ByteSet::PLAIN_ASCII };
            if self.contest.admit(claim.encoding, released) {
                self.review();
            }
            self.contest.claim(claim.encoding, claim.rank);
        }
    }

    /// Lets go of the bytes that are held at `offset`, as the leader reads them.
    fn release(&mut self, offset: u64) {
        self.judge(offset, true);
        if let Some(hold) = self.hold {
            self.contest.release(hold.bytes);
            self.review();
        }
    }

    /// Takes stock after candidates have come or gone.
    fn review(&mut self) {
        self.disputed = self.contest.disputed();
        self.hold = self.hold.filter(|hold| hold.bytes.meets(self.disputed));
        let for_opening = if self.opening.is_none() { ByteSet::NOT_PLAIN } else { ByteSet::NONE };
        self.words.watch(self.disputed | for_opening);
    }
}

fn first_of(set: ByteSet, bytes: &[u8], offset: u64) -> Option<u64> {
    bytes.iter().position(|&byte| set.contains(byte)).map(|index| offset + index as u64)
}
