//! VNI, the encoding of the Vietnamese fonts of that name. Most letters are a vowel, which may be
//! ASCII, and then a byte for its marks. Signs are as in windows-1252.

use super::step::{Meaning, Step};
use super::{Encoding, SingleByte};

/// What a capital's byte and its small letter's differ by.
const CASE_BIT: u8 = 0x20;
/// The vowels that take a mark: those of ASCII, `ơ` and `ư`.
const VOWELS: &[u8] = b"aeoiuy\xF4\xF6";

/// The ASCII vowels in both cases, as a set in which bit 0 is for 0x00.
pub(super) const ASCII_VOWELS: u128 = {
    let small = 1 << b'a' | 1 << b'e' | 1 << b'i' | 1 << b'o' | 1 << b'u' | 1 << b'y';
    small | small >> CASE_BIT
};

/// What a mark makes of the [`VOWELS`], as far as it can stand on them.
fn marked(mark: u8) -> &'static str {
    match mark | CASE_BIT {
        0xF9 => "áéóíúýớứ",
        0xF8 => "àèòìùỳờừ",
        0xFB => "ảẻỏỉủỷởử",
        0xF5 => "ãẽõĩũỹỡữ",
        0xEF => "ạẹọịụỵợự",
        0xE2 => "âêô",
        0xE1 => "ấếố",
        0xE0 => "ầềồ",
        0xE5 => "ẩểổ",
        0xE3 => "ẫễỗ",
        0xE4 => "ậệộ",
        0xEA => "ă",
        0xE9 => "ắ",
        0xE8 => "ằ",
        0xFA => "ẳ",
        0xFC => "ẵ",
        0xEB => "ặ",
        _ => "",
    }
}

/// The letter that a byte is by itself.
fn letter(byte: u8) -> Option<char> {
    let at =
        b"\xF4\xF6\xF1\xED\xEC\xE6\xF3\xF2\xEE".iter().position(|&it| it == byte | CASE_BIT)?;
    "ơưđíìỉĩịỵ".chars().nth(at)
}

/// The first sequence. A vowel is unfinished until the next byte shows, unless it is the `last`.
pub(super) fn step(bytes: &[u8], may_follow_vowel: bool, last: bool) -> Option<Step> {
    let first = *bytes.first()?;
    let cased = |small: char| match first & CASE_BIT {
        0 => small.to_uppercase().next().unwrap_or(small),
        _ => small,
    };
    if let Some(vowel) = VOWELS.iter().position(|&vowel| vowel == first | CASE_BIT) {
        let next = bytes.get(1).copied().or(last.then_some(b' '))?;
        if let Some(small) = marked(next).chars().nth(vowel) {
            return Some(Step::char(2, cased(small)));
        }
    }
    match letter(first) {
        Some(small) => Some(Step::char(1, cased(small))),
        None if marked(first).is_empty() => SingleByte::of(Encoding::WINDOWS_1252)?.step(bytes),
        None if may_follow_vowel => Some(Step { length: 1, meaning: loose(first) }),
        None => Some(Step::malformed(1)),
    }
}

/// A mark as combining characters. Where a stream turns out to be VNI at a mark, the vowel for it
/// has been written already.
fn loose(mark: u8) -> Meaning {
    const TONES: [char; 5] = ['\u{301}', '\u{300}', '\u{309}', '\u{303}', '\u{323}'];
    let tone = |marks: &[u8]| Some(TONES[marks.iter().position(|&it| it == mark | CASE_BIT)?]);
    let accent = if mark | CASE_BIT <= 0xE5 { '\u{302}' } else { '\u{306}' };
    match tone(b"\xE1\xE0\xE5\xE3\xE4").or(tone(b"\xE9\xE8\xFA\xFC\xEB")) {
        Some(tone) => Meaning::TwoChars(accent, tone),
        None => Meaning::Char(tone(b"\xF9\xF8\xFB\xF5\xEF").unwrap_or(accent)),
    }
}
