//! Cuts an input into spans, each in its own encoding. Nearly all inputs have one.
//!
//! The text goes on in the encoding that it is in, and is passed on as it comes, until a trigger says
//! that it may have changed: an error in UTF-8, a control that UTF-16 is full of, or one of the
//! [`triggers`] of a legacy encoding. Only then is a passage held. It is cut where its [`widths`]
//! change, and each word of the narrow text gets its encoding from [`passage`].

mod effort;
mod reach;

mod pricing;
mod tally;
mod widths;

mod parts;

mod priced_words;

mod passage;
mod triggers;

mod cutter;
mod scan;

use std::sync::Arc;

use self::cutter::Cutter;
use self::tally::Tally;
use super::batch::Batch;
use super::byte_set::ByteSet;
use crate::chunk::{Carry, Chunk};
use crate::codec::SingleByte;
use crate::{Encoding, Options};

/// Bytes that are all in one encoding. A character may go on in the next span.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Span<'a> {
    pub(crate) chunk: Chunk<'a>,
    pub(crate) encoding: Encoding,
    pub(crate) form: Form,
    /// Whether that is the main encoding.
    pub(crate) is_main: bool,
}

/// What is known of a span's bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    Unchecked,
    ValidUtf8,
    /// They are this character, in a variant of UTF-8 that only repair accepts.
    Variant(char),
}

/// The likeliest encoding of the whole input, and what the first batch showed.
#[derive(Clone, Debug)]
pub(super) struct Main {
    pub(super) encoding: Encoding,
    pub(super) opening: Arc<Batch>,
    /// The bytes of the words that it read well.
    pub(super) familiar: ByteSet,
}

impl Default for Main {
    fn default() -> Self {
        Self { encoding: Encoding::UTF_8, opening: Arc::default(), familiar: ByteSet::NONE }
    }
}

/// What becomes of a part that is in another encoding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mode {
    /// None is sought.
    Ignore,
    /// It is read in the main encoding, and the report says that this is wrong.
    Report,
    Read,
}

/// What holds for a whole input.
#[derive(Clone, Copy)]
pub(super) struct Rules<'a> {
    pub(super) options: &'a Options,
    pub(super) mode: Mode,
    /// No span is of another width than the main encoding. In markup it could hide or make tags.
    pub(super) keeps_width: bool,
    /// The whole input is known to be valid UTF-8.
    pub(super) is_valid_utf8: bool,
}

type Sink<'a> = dyn FnMut(Span<'_>) + 'a;

#[derive(Default)]
pub(super) struct Mixture {
    carry: Carry,
    cutter: Cutter,
}

impl Mixture {
    /// Goes on with another `main` encoding, which reads the bytes so far as the last one did.
    pub(super) fn follow(&mut self, main: Main, rules: Rules<'_>, sink: &mut Sink<'_>) {
        if !can_mix(main.encoding) {
            self.flush(rules, sink);
        }
        self.cutter.follow(main);
    }

    /// Takes the next bytes, and gives `sink` those whose encoding is known. None is marked as the last.
    pub(super) fn feed(&mut self, input: &[u8], last: bool, rules: Rules<'_>, sink: &mut Sink<'_>) {
        if input.is_empty() && !last {
            return;
        }
        if self.cutter.is_idle(rules) {
            self.flush(rules, sink);
            let chunk = Chunk { bytes: input, offset: self.carry.fed(), last };
            self.cutter.pass_all(chunk, rules, sink);
            self.carry = Carry::at(chunk.offset_of(input.len()));
        } else {
            self.carry.feed(input, last, |chunk| self.cutter.step(chunk, rules, sink));
        }
    }

    fn flush(&mut self, rules: Rules<'_>, sink: &mut Sink<'_>) {
        if self.carry.consumed() < self.carry.fed() {
            self.carry.feed(&[], true, |chunk| self.cutter.step(chunk, rules, sink));
        }
    }

    pub(super) fn main(&self) -> Encoding {
        self.cutter.main.encoding
    }

    /// The offset up to which the input has been passed on.
    pub(super) fn passed(&self) -> u64 {
        self.cutter.passed
    }

    pub(super) fn tally(&self) -> &Tally {
        &self.cutter.tally
    }

    pub(super) fn is_binary(&self) -> bool {
        self.cutter.nuls.is_binary()
    }
}

/// Whether the gaps between words are the same bytes as in ASCII, and each word can be decoded by
/// itself. In Johab, `<` can be a trail byte, and in VNI a vowel waits for the byte after it.
pub(super) fn extends_ascii(encoding: Encoding) -> bool {
    const JOHAB: Encoding = Encoding::named("Johab");
    encoding.altered_ascii() == 0
        && !matches!(encoding, JOHAB | Encoding::VNI | Encoding::REPLACEMENT)
}

/// Whether `encoding` is a code page for Latin letters.
fn is_latin(encoding: Encoding) -> bool {
    let is_latin_letter = |char: char| char.is_alphabetic() && matches!(char, 'À'..='ɏ');
    // DOS and the Mac have their letters in the first of these rows, and the others in the second.
    let has = |table: &SingleByte| {
        [0x87, 0xE9].into_iter().filter_map(|it| table.char(it)).any(is_latin_letter)
    };
    SingleByte::of(encoding).is_some_and(has)
}

fn can_mix(encoding: Encoding) -> bool {
    encoding.unit_width() == 2 || extends_ascii(encoding)
}
