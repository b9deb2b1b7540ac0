//! Johab, which spells a Hangul syllable in three fields of five bits, and takes its other
//! characters from KS X 1001.

use super::plane::KS_X_1001;
use super::step::{Meaning, Step};

/// The letters that stand alone when the other two fields hold a filler.
const INITIALS: &str = "ㄱㄲㄴㄷㄸㄹㅁㅂㅃㅅㅆㅇㅈㅉㅊㅋㅌㅍㅎ";
const FINALS: &str = "ㄱㄲㄳㄴㄵㄶㄷㄹㄺㄻㄼㄽㄾㄿㅀㅁㅂㅄㅅㅆㅇㅈㅊㅋㅌㅍㅎ";
const VOWELS: u32 = 21;
/// The finals, and none.
const ENDINGS: u32 = 28;

/// The first sequence, unless it is unfinished.
pub(super) fn step(bytes: &[u8]) -> Option<Step> {
    let meaning = match *bytes.first()? {
        byte @ ..0x80 => return Some(Step::char(1, byte.into())),
        lead @ 0x84..=0xD3 => hangul(u16::from_be_bytes([lead, *bytes.get(1)?]).into()).into(),
        // Johab has these letters among its Hangul.
        0xDA if (0xA1..=0xD3).contains(bytes.get(1)?) => Meaning::Malformed,
        lead @ 0xD9..=0xDE => in_two_rows(2 * (lead - 0xD9), *bytes.get(1)?),
        lead @ 0xE0..=0xF9 => in_two_rows(2 * (lead - 0xE0) + 41, *bytes.get(1)?),
        _ => return Some(Step::malformed(1)),
    };
    Some(Step::sparing_ascii(&bytes[..2], meaning))
}

fn hangul(code: u32) -> Option<char> {
    let initial = match code >> 10 & 31 {
        1 => None,
        field @ 2..=20 => Some(field - 2),
        _ => return None,
    };
    let vowel = match code >> 5 & 31 {
        2 => None,
        // Two values in every eight are unused.
        field @ (3..=7 | 10..=15 | 18..=23 | 26..=29) => Some(field - 3 - field / 8 * 2),
        _ => return None,
    };
    let ending = match code & 31 {
        field @ 1..=17 => field - 1,
        field @ 19..=29 => field - 2,
        _ => return None,
    };
    match (initial, vowel, ending) {
        (Some(initial), Some(vowel), _) => {
            char::from_u32(u32::from('가') + (initial * VOWELS + vowel) * ENDINGS + ending)
        }
        (None, None, 0) => Some('\u{3000}'),
        (Some(initial), None, 0) => INITIALS.chars().nth(initial as usize),
        (None, Some(vowel), 0) => char::from_u32(u32::from('ㅏ') + vowel),
        (None, None, _) => FINALS.chars().nth(ending as usize - 1),
        _ => None,
    }
}

fn in_two_rows(first_row: u8, trail: u8) -> Meaning {
    match trail {
        0x31..=0x7E => KS_X_1001.at(first_row, trail - 0x31),
        0x91..=0xA0 => KS_X_1001.at(first_row, trail - 0x43),
        _ => KS_X_1001.at(first_row + 1, trail.wrapping_sub(0xA1)),
    }
}
