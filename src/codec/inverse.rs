//! From text back to the bytes that decode to it.
//!
//! An inverse is made on first use by trying every sequence on the decoder, so the two cannot
//! disagree, and it has the characters that the Encoding Standard decodes but will not encode.

use std::sync::OnceLock;

use encoding_rs::EncoderResult;

use super::row::{Dialect, Family, MultiByte};
use super::step::{Meaning, Step};
use super::{Encoding, Stepper, utf7, wide};

/// The bytes that enter a state of a decoder from its first one, and those that go back.
type Shifts = (&'static [u8], &'static [u8]);

impl Encoding {
    /// Adds bytes to `out` that decode to `text`. It fails at the first character that has none.
    pub(crate) fn encode(self, text: &str, out: &mut Vec<u8>) -> Result<(), char> {
        match self.row().family {
            Family::Utf8 => out.extend(text.as_bytes()),
            Family::Utf16 | Family::Utf32 => {
                text.chars().for_each(|it| wide::encode(self, it, out))
            }
            Family::Utf7 => text.chars().for_each(|char| utf7::encode(char, out)),
            _ => return self.encode_by_inverses(text, out),
        }
        Ok(())
    }

    fn encode_by_inverses(self, text: &str, out: &mut Vec<u8>) -> Result<(), char> {
        let inverses = self.inverses();
        let (mut chars, mut state) = (text.chars(), 0);
        while let Some(char) = chars.next() {
            let second = chars.clone().next();
            let numbered = || inverses.iter().enumerate();
            let for_both = numbered().find_map(|(at, it)| Some((at, it.of_two(char, second?)?)));
            let (needed, sequence) = (for_both.inspect(|_| _ = chars.next()))
                .or_else(|| numbered().find_map(|(at, it)| Some((at, it.of_char(char)?))))
                .or_else(|| self.beyond_pairs(char).map(|sequence| (0, sequence)))
                .ok_or(char)?;
            if needed != state {
                out.extend([inverses[state].shifts.1, inverses[needed].shifts.0].concat());
                state = needed;
            }
            out.extend(&sequence.to_be_bytes()[(sequence | 1).leading_zeros() as usize / 8..]);
        }
        out.extend(inverses.get(state).into_iter().flat_map(|inverse| inverse.shifts.1));
        Ok(())
    }

    /// One for each state of the decoder.
    fn inverses(self) -> &'static [Inverse] {
        static INVERSES: [OnceLock<Vec<Inverse>>; Encoding::COUNT] =
            [const { OnceLock::new() }; Encoding::COUNT];
        INVERSES[self.index()].get_or_init(|| {
            let all_shifts =
                [(&b""[..], &b""[..])].into_iter().chain(self.shifts().iter().copied());
            all_shifts.map(|shifts| Inverse::new(self, shifts)).collect()
        })
    }

    fn shifts(self) -> &'static [Shifts] {
        const ASCII: &[u8] = b"\x1B(B";
        match self.row().family {
            Family::Hz => &[(b"~{", b"~}")],
            Family::Iso2022(Dialect::Kr) => &[(b"\x1B$)C\x0E", b"\x0F")],
            Family::Iso2022(Dialect::Jp) => {
                &[(b"\x1B$B", ASCII), (b"\x1B(J", ASCII), (b"\x1B(I", ASCII), (b"\x1B$(D", ASCII)]
            }
            Family::Iso2022(Dialect::Jp2) => &[
                (b"\x1B$B", ASCII),
                (b"\x1B(J", ASCII),
                (b"\x1B(I", ASCII),
                (b"\x1B$(D", ASCII),
                (b"\x1B$(C", ASCII),
                (b"\x1B$A", ASCII),
                (b"\x1B.A", b""),
                (b"\x1B.F", b""),
            ],
            Family::Iso2022(Dialect::Jp2004) => &[
                (b"\x1B$B", ASCII),
                (b"\x1B$(Q", ASCII),
                (b"\x1B$(P", ASCII),
                (b"\x1B(J", ASCII),
                (b"\x1B(I", ASCII),
            ],
            _ => &[],
        }
    }

    /// The four-byte sequences of gb18030 are too many to try, and cover all the rest of Unicode.
    fn has_untried_sequences(self) -> bool {
        matches!(self.row().family, Family::MultiByte(MultiByte::Gb18030))
    }

    fn beyond_pairs(self, char: char) -> Option<u32> {
        let sequence =
            self.has_untried_sequences().then(|| by_standard(encoding_rs::GB18030, char))??;
        // The standard's encoder also maps a few private-use characters to pairs, one way.
        (sequence > u16::MAX.into()).then_some(sequence)
    }
}

/// The sequence for each character in one state of a decoder, as a big-endian number.
struct Inverse {
    shifts: Shifts,
    /// Pages of 256 characters.
    pages: Vec<Option<Box<[Option<u32>; 256]>>>,
    for_two_chars: Vec<((char, char), u32)>,
}

impl Inverse {
    fn new(encoding: Encoding, shifts: Shifts) -> Self {
        let (mut stepper, mut enter) = (Stepper::new(encoding), shifts.0);
        while let Some(step) = stepper.next(enter, true) {
            enter = &enter[step.length..];
        }
        let mut inverse = Self { shifts, pages: Vec::new(), for_two_chars: Vec::new() };
        inverse.add_all(encoding, stepper, [0; 4], 1);
        inverse
    }

    /// Adds the sequences that share their first `length - 1` bytes with `bytes`.
    fn add_all(&mut self, encoding: Encoding, stepper: Stepper, mut bytes: [u8; 4], length: usize) {
        let longest = if encoding.has_untried_sequences() { 2 } else { bytes.len() };
        for byte in 0..=u8::MAX {
            bytes[length - 1] = byte;
            let sequence = u32::from_be_bytes(bytes) >> (32 - 8 * length);
            let mut step = { stepper }.next(&bytes[..length], false);
            if step.is_none() && length < longest {
                self.add_all(encoding, stepper, bytes, length + 1);
                // A vowel of VNI is a letter too if nothing follows.
                step = { stepper }.next(&bytes[..length], true);
            }
            match step {
                Some(step) if step.length < length => {}
                Some(Step { meaning: Meaning::Char(char), .. }) => {
                    self.add(encoding, char, sequence)
                }
                Some(Step { meaning: Meaning::TwoChars(first, second), .. }) => {
                    self.for_two_chars.push(((first, second), sequence));
                }
                _ => {}
            }
        }
    }

    /// Of two sequences for a character, it keeps the first, unless browsers write the other.
    fn add(&mut self, encoding: Encoding, char: char, sequence: u32) {
        let page = char as usize / 256;
        self.pages.resize_with(self.pages.len().max(page + 1), || None);
        let slot =
            &mut self.pages[page].get_or_insert_with(|| Box::new([None; 256]))[char as usize % 256];
        let is_usual =
            || encoding.as_standard().and_then(|it| by_standard(it, char)) == Some(sequence);
        if slot.is_none() || is_usual() {
            *slot = Some(sequence);
        }
    }

    fn of_char(&self, char: char) -> Option<u32> {
        self.pages.get(char as usize / 256)?.as_ref()?[char as usize % 256]
    }

    fn of_two(&self, first: char, second: char) -> Option<u32> {
        let found = self.for_two_chars.iter().find(|(chars, _)| *chars == (first, second));
        found.map(|&(_, sequence)| sequence)
    }
}

/// What the Encoding Standard's encoder writes for `char`, as a big-endian number.
fn by_standard(encoding: &'static encoding_rs::Encoding, char: char) -> Option<u32> {
    let mut bytes = [0; 16];
    let (result, _, written) = encoding.new_encoder().encode_from_utf8_without_replacement(
        char.encode_utf8(&mut [0; 4]),
        &mut bytes,
        false,
    );
    let sequence =
        bytes[..written].iter().fold(0, |sequence, &byte| sequence << 8 | u32::from(byte));
    (result == EncoderResult::InputEmpty).then_some(sequence)
}
