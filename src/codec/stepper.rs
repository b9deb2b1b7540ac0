//! The one place that dispatches on an encoding's family.

use std::sync::OnceLock;

use super::hz::Hz;
use super::iso_2022::Iso2022;
use super::row::{Family, MultiByte};
use super::step::Step;
use super::utf7::Utf7;
use super::{Encoding, SingleByte, utf8, vni, wide};

/// Decodes one sequence of bytes at a time. It holds no bytes: only the set that escapes chose.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Stepper {
    Utf8,
    Wide(Encoding),
    SingleByte(&'static SingleByte),
    MultiByte(MultiByte),
    Iso2022(Iso2022),
    Hz(Hz),
    /// Whether a vowel may have gone by unread, as it may before the first step.
    Vni(bool),
    Utf7(Utf7),
    Replacement,
}

impl Stepper {
    #[inline]
    pub(crate) fn new(encoding: Encoding) -> Self {
        match encoding.row().family {
            Family::Utf8 => Self::Utf8,
            Family::Utf16 | Family::Utf32 => Self::Wide(encoding),
            Family::SingleByte(chars) => Self::SingleByte(SingleByte::with_chars(encoding, chars)),
            Family::MultiByte(kind) => Self::MultiByte(kind),
            Family::Iso2022(dialect) => Self::Iso2022(Iso2022::new(dialect)),
            Family::Hz => Self::Hz(Hz::default()),
            Family::Vni => Self::Vni(true),
            Family::Utf7 => Self::Utf7(Utf7::default()),
            Family::Replacement => Self::Replacement,
        }
    }

    /// Whether an escape has changed what plain ASCII means.
    pub(super) fn is_shifted(&self) -> bool {
        match self {
            Self::Iso2022(state) => state.is_shifted(),
            Self::Hz(state) => *state != Hz::default(),
            Self::Utf7(state) => *state != Utf7::default(),
            _ => false,
        }
    }

    /// The sequence that opens `bytes`. There is none if they are empty, or if it is unfinished and
    /// they are not the `last`.
    #[inline]
    pub(crate) fn next(&mut self, bytes: &[u8], last: bool) -> Option<Step> {
        bytes.first()?;
        let step = match self {
            Self::Utf8 => utf8::step(bytes),
            Self::Wide(encoding) => wide::step(*encoding, bytes),
            Self::SingleByte(table) => table.step(bytes),
            Self::MultiByte(kind) => kind.step(bytes),
            Self::Iso2022(state) => state.step(bytes, last),
            Self::Hz(state) => state.step(bytes),
            Self::Vni(may_follow_vowel) => {
                vni::step(bytes, *may_follow_vowel, last).inspect(|_| *may_follow_vowel = false)
            }
            Self::Utf7(state) => state.step(bytes, last),
            Self::Replacement => Some(Step::malformed(bytes.len())),
        };
        step.or(last.then_some(Step::malformed(bytes.len())))
    }
}

impl Encoding {
    /// The ASCII bytes that stand for themselves unless a byte beyond ASCII follows, which then
    /// makes one letter with them. Bit 0 is for 0x00.
    pub(crate) fn ascii_that_takes_marks(self) -> u128 {
        if matches!(self.row().family, Family::Vni) { vni::ASCII_VOWELS } else { 0 }
    }

    /// Whether `byte` is one of [those](Self::ascii_that_takes_marks).
    pub(crate) fn lets_marks_follow(self, byte: u8) -> bool {
        byte.is_ascii() && self.ascii_that_takes_marks() >> byte & 1 != 0
    }

    /// The ASCII bytes that do not simply stand for themselves, as a set in which bit 0 is for 0x00.
    ///
    /// Most encodings have none. Those with escapes have the bytes that start one, a few have
    /// letters in place of some controls or signs, and EBCDIC and the wide ones have nearly all.
    pub(crate) fn altered_ascii(self) -> u128 {
        static SETS: [OnceLock<u128>; Encoding::COUNT] =
            [const { OnceLock::new() }; Encoding::COUNT];
        *SETS[self.index()].get_or_init(|| match self.row().family {
            // Every run asks this of every encoding, so the plain cases take no steps.
            Family::Utf8 => 0,
            Family::MultiByte(kind) if kind != MultiByte::ShiftJis2004 => 0,
            Family::SingleByte(chars) if chars.chars().count() <= 0x80 => 0,
            Family::SingleByte(chars) => {
                let table = SingleByte::with_chars(self, chars);
                ascii_set(|byte| table.char(byte) != Some(byte.into()))
            }
            _ => {
                let fresh = Stepper::new(self);
                ascii_set(|byte| {
                    let is_last = self.lets_marks_follow(byte);
                    { fresh }.next(&[byte], is_last) != Some(Step::char(1, byte.into()))
                })
            }
        })
    }
}

fn ascii_set(has: impl Fn(u8) -> bool) -> u128 {
    (0..0x80).rfold(0, |set, byte| set << 1 | u128::from(has(byte)))
}
