//! Gives the input's words to the guesser in batches, and tracks which bytes are in dispute meanwhile.

use std::collections::VecDeque;
use std::sync::Arc;

use super::batch::Batch;
use super::byte_set::ByteSet;
use super::guesser::Guesser;
use super::mixture::{Main, extends_ascii};
use super::plain_utf8::is_plain_utf8;
use super::word::Word;
use super::words::{Piece, WordKind, Words};
use crate::chunk::{Carry, ascii_len, distance};
use crate::{Encoding, MixedEncoding, Options};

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

/// After this many words that are plainly UTF-8, any that is valid counts as such.
const PLAIN_WORDS: u8 = 2;

#[derive(Clone)]
pub(super) struct Evidence {
    carry: Carry,
    state: State,
    window: u64,
    window_filled: bool,
}

/// All that a word acts on, apart from the [`Carry`] that lends its bytes.
#[derive(Clone)]
struct State {
    guesser: Guesser,
    claims: VecDeque<Claim>,
    words: Words,
    batch: Batch,
    /// The first batch, which shows the language.
    opening: Option<Arc<Batch>>,
    prefix: Vec<u8>,
    /// This much comes at once at the start.
    head_len: u64,
    disputed: ByteSet,
    hold: Option<Hold>,
    /// Where a disputed byte stands in a word that has not ended yet.
    unfinished: Option<u64>,
    /// Where the first byte stands that is not plain ASCII.
    first: Option<u64>,
    /// The encoding that released bytes are read in. All candidates read them alike, but only
    /// this one does not depend on how far the input has arrived.
    main: Encoding,
    /// The offsets from which it has changed, until they are taken.
    mains: Vec<(u64, Main)>,
    /// Plain UTF-8 and a terminal's codes need no hold: if another encoding is chosen, they were a span.
    may_flow: bool,
    plain_words: u8,
    /// The UTF-8 that has flowed so.
    flowed: Option<MixedEncoding>,
}

impl Evidence {
    /// `may_flow` lets plain UTF-8 pass while the guess is open.
    pub(super) fn new(guesser: Guesser, window: usize, head_len: usize, may_flow: bool) -> Self {
        let mut state = State {
            guesser,
            claims: VecDeque::new(),
            words: Words::new(),
            batch: Batch::default(),
            opening: None,
            prefix: Vec::new(),
            head_len: head_len as u64,
            disputed: ByteSet::NONE,
            hold: None,
            unfinished: None,
            first: None,
            main: Encoding::UTF_8,
            mains: Vec::new(),
            may_flow,
            plain_words: 0,
            flowed: None,
        };
        state.review();
        let first = state.guesser.encodings().next();
        if let Some(first) = first.filter(|_| !state.has_utf8()) {
            state.read_as(first, 0);
        }
        Self { carry: Carry::default(), state, window: window as u64, window_filled: false }
    }

    pub(super) fn guesser(&self) -> &Guesser {
        &self.state.guesser
    }

    /// Ends the guess, because something else has chosen `encoding`. The opening is still gathered.
    pub(super) fn settle(&mut self, encoding: Encoding) {
        self.state.guesser = Guesser::default();
        self.state.review();
        self.state.mains.clear();
        self.state.read_as(encoding, 0);
    }

    /// Takes the changes of the main encoding that come before `offset`.
    pub(super) fn take_mains(&mut self, offset: u64) -> Vec<(u64, Main)> {
        let mains = &mut self.state.mains;
        let later = mains.split_off(mains.partition_point(|&(from, _)| from < offset));
        std::mem::replace(mains, later)
    }

    /// Lets go of all that is held, on the evidence so far.
    pub(super) fn release(&mut self) {
        if self.state.hold.is_some() {
            self.state.release(self.carry.fed());
        }
    }

    /// The encoding that the latest bytes are read in.
    pub(super) fn main(&self) -> Encoding {
        self.state.main
    }

    pub(super) fn flowed(&self) -> Option<&MixedEncoding> {
        self.state.flowed.as_ref()
    }

    /// Queues a claim. It must come before the bytes at its offset are fed.
    pub(super) fn claim(&mut self, claim: Claim) {
        self.state.claims.push_back(claim);
    }

    pub(super) fn feed(&mut self, mut input: &[u8], last: bool) {
        let state = &mut self.state;
        if state.hold.is_none() && state.guesser.awaits_rare() {
            let room = LONGEST_PREFIX - state.prefix.len();
            state.prefix.extend_from_slice(&input[..input.len().min(room)]);
        }
        state.apply_claims(self.carry.fed());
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
                self.state.release(self.carry.fed());
            }
            self.read(now, last && rest.is_empty());
            if rest.is_empty() {
                return;
            }
            input = rest;
        }
    }

    fn read(&mut self, input: &[u8], last: bool) {
        let state = &mut self.state;
        self.carry.feed(input, last, |chunk| {
            let mut rest = chunk;
            while let Some(piece) = state.words.next(&mut rest) {
                state.take(piece);
            }
            let watched = state.words.watched();
            state.first = state.first.or_else(|| first_of(watched, rest.bytes, rest.offset));
            state.unfinished = state.first_in_dispute(rest.bytes, rest.offset);
            if chunk.last { chunk.bytes.len() } else { chunk.bytes.len() - rest.bytes.len() }
        });
        // Any later word ends after these claims, so they would precede it in any case.
        state.apply_claims(self.carry.fed());
        if last {
            state.end_batch(self.carry.fed(), false);
        }
    }

    pub(super) fn fed(&self) -> u64 {
        self.carry.fed()
    }

    /// The offset up to which all candidates decode the input alike.
    pub(super) fn releasable(&self) -> u64 {
        let hold = self.state.hold.map(|hold| hold.from);
        hold.or(self.state.unfinished).unwrap_or(self.carry.fed())
    }

    /// The offset up to which the input is plain ASCII.
    pub(super) fn plain_ascii(&self) -> u64 {
        self.state.first.unwrap_or(self.carry.fed())
    }

    /// Whether the very first byte is in dispute, given the `input` that is about to be fed.
    pub(super) fn opens_in_dispute(&self, input: &[u8]) -> bool {
        let in_input = || first_of(ByteSet::NOT_PLAIN, input.get(..1)?, self.carry.fed());
        self.state.first.or_else(in_input) == Some(0)
    }

    /// Whether the input so far is plain ASCII.
    pub(super) fn is_empty(&self) -> bool {
        self.state.first.is_none()
    }

    pub(super) fn window_filled(&self) -> bool {
        self.window_filled
    }

    /// The first batch, once it is over.
    pub(super) fn opening(&self) -> Option<&Arc<Batch>> {
        self.state.opening.as_ref()
    }

    /// The evidence with the batch that is under way scored as it stands.
    pub(super) fn so_far(&self) -> Self {
        let mut so_far = self.clone();
        so_far.state.end_batch(self.carry.fed(), false);
        so_far
    }
}

impl State {
    fn take(&mut self, piece: Piece<'_>) {
        let watched = self.words.watched();
        self.first = self.first.or_else(|| first_of(watched, piece.bytes, piece.offset));
        self.apply_claims(piece.end());
        let bytes = self.batch.add(piece);
        if let Some(hold) = &mut self.hold {
            hold.bytes |= bytes;
        } else if let Some(from) = self.first_in_dispute(piece.bytes, piece.offset)
            && !self.lets_flow(piece)
        {
            // What lies between the words is held too.
            self.hold = Some(Hold { from, bytes: bytes | ByteSet::PLAIN_ASCII });
        }
        if self.batch.is_over() {
            self.end_batch(piece.end(), true);
        }
    }

    /// Where the dispute starts in `bytes`, which are at `offset`. In VNI a mark makes one letter with
    /// the vowel before it, but only in the head is that vowel sure not to have flowed.
    fn first_in_dispute(&self, bytes: &[u8], offset: u64) -> Option<u64> {
        let first = first_of(self.disputed, bytes, offset)?;
        let is_vowel = |&byte: &u8| Encoding::VNI.lets_marks_follow(byte);
        let follows_vowel = bytes[..(first - offset) as usize].last().is_some_and(is_vowel);
        Some(first - u64::from(follows_vowel && first < self.head_len))
    }

    fn lets_flow(&mut self, piece: Piece<'_>) -> bool {
        if !self.may_flow || self.main != Encoding::UTF_8 {
            return false;
        }
        if piece.kind != WordKind::Text {
            return piece.is_terminal_code();
        }
        let word = Word::new(piece);
        let is_plain = match self.plain_words {
            PLAIN_WORDS.. => word.utf8_sequences.is_some(),
            _ => is_plain_utf8(&word),
        };
        if is_plain {
            self.plain_words = self.plain_words.saturating_add(1);
            let offset = piece.offset + ascii_len(piece.bytes) as u64;
            let first = MixedEncoding { encoding: Encoding::UTF_8, bytes: 0, offset };
            self.flowed.get_or_insert(first).bytes += u64::from(word.non_ascii);
        }
        is_plain
    }

    fn has_utf8(&self) -> bool {
        self.guesser.find(Encoding::UTF_8).is_some()
    }

    /// Has the bytes from `offset` on read as `encoding`.
    fn read_as(&mut self, encoding: Encoding, offset: u64) {
        let familiar = self.guesser.find(encoding).map_or(ByteSet::NONE, |it| it.familiar);
        let opening = self.opening.clone().unwrap_or_default();
        self.mains.pop_if(|&mut (from, _)| from == offset);
        self.mains.push((offset, Main { encoding, opening, familiar }));
        self.main = encoding;
    }

    /// Has the bytes that are held at `offset`, and those after them, read in the likeliest encoding.
    fn follow_likeliest(&mut self, offset: u64, is_first: bool) {
        let likeliest = match self.hold {
            Some(_) if self.guesser.encodings().nth(1).is_some() => {
                self.guesser.ranking().map(|ranking| ranking.encoding)
            }
            _ if self.guesser.find(self.main).is_some() => None,
            _ => self.guesser.encodings().next(),
        };
        let likeliest = likeliest.unwrap_or(self.main);
        if is_first || likeliest != self.main {
            self.read_as(likeliest, self.hold.map_or(offset, |hold| hold.from));
        }
    }

    /// Ends the batch at `offset`.
    fn end_batch(&mut self, offset: u64, goes_on: bool) {
        let batch = std::mem::take(&mut self.batch);
        if !goes_on && self.opening.is_none() {
            self.guesser.note_length(&batch, offset);
        }
        let prefix = self.hold.filter(|_| self.opening.is_none());
        let prefix = prefix.and_then(|hold| self.prefix.get(..usize::try_from(hold.from).ok()?));
        self.guesser.score(&batch, || prefix.map_or(ByteSet::PLAIN_ASCII, ByteSet::of), goes_on);
        let is_first = self.opening.is_none();
        self.opening.get_or_insert_with(|| Arc::new(batch));
        self.follow_likeliest(offset, is_first);
        self.review();
    }

    fn apply_claims(&mut self, offset: u64) {
        while let Some(&claim) = self.claims.front().filter(|claim| claim.offset <= offset) {
            self.claims.pop_front();
            let released = if claim.offset == 0 { ByteSet::NONE } else { ByteSet::PLAIN_ASCII };
            if self.guesser.admit(claim.encoding, released) {
                self.review();
            }
            self.guesser.claim(claim.encoding, claim.rank);
            self.may_flow &= claim.encoding == Encoding::UTF_8;
        }
    }

    /// Lets go of the bytes that are held at `offset`, as the likeliest encoding reads them.
    fn release(&mut self, offset: u64) {
        self.end_batch(offset, true);
        if let Some(hold) = self.hold {
            self.guesser.release(hold.bytes);
            self.review();
        }
    }

    /// Takes stock after candidates have come or gone.
    fn review(&mut self) {
        self.disputed = self.guesser.disputed();
        self.hold = self.hold.filter(|hold| hold.bytes.meets(self.disputed));
        let for_opening = if self.opening.is_none() { ByteSet::NOT_PLAIN } else { ByteSet::NONE };
        self.words.watch(self.disputed | for_opening);
    }
}

/// The likeliest legacy encoding of `words`, which have spaces between them, among those in which a
/// word can be decoded by itself.
pub(crate) fn legacy_encoding(words: &[u8], options: &Options) -> Option<Encoding> {
    let mut evidence = Evidence::new(Guesser::new(options), usize::MAX, 0, false);
    evidence.feed(words, true);
    let ranking = evidence.guesser().ranking()?;
    let others = ranking.alternatives.iter().map(|alternative| alternative.encoding);
    let mut found = [ranking.encoding].into_iter().chain(others);
    found.find(|&encoding| encoding != Encoding::UTF_8 && extends_ascii(encoding))
}

fn first_of(set: ByteSet, bytes: &[u8], offset: u64) -> Option<u64> {
    bytes.iter().position(|&byte| set.contains(byte)).map(|index| offset + index as u64)
}
