//! The forms of EUC that the Encoding Standard lacks.

use super::plane::{self, Plane};
use super::step::{Meaning, Step};

/// The bytes that shift one character to the second or the third set.
const SS2: u8 = 0x8E;
const SS3: u8 = 0x8F;
const FIRST: u8 = 0xA1;

/// The first sequence of EUC-JIS-2004. JIS X 0212 has the rows that JIS X 0213 leaves free.
pub(super) fn jis_2004(bytes: &[u8]) -> Option<Step> {
    japanese(bytes, &plane::EUC_JIS_2004, &[&plane::JIS_X_0213_2, &plane::JIS_X_0212])
}

/// The first sequence of eucJP-ms.
pub(super) fn jp_ms(bytes: &[u8]) -> Option<Step> {
    match *bytes.first()? {
        control @ (0x80..SS2 | 0x90..0xA0) => Some(Step::char(1, control.into())),
        _ => japanese(bytes, &plane::EUCJP_MS_1, &[&plane::EUCJP_MS_2]),
    }
}

/// The first sequence of EUC-TW.
pub(super) fn tw(bytes: &[u8]) -> Option<Step> {
    match *bytes {
        [SS2] => None,
        [SS2, number @ FIRST..=0xB0, ..] => {
            pair_after(2, bytes, &[plane::cns_11643(number - 0xA0)])
        }
        [SS2, _, ..] => Some(Step::sparing_ascii(&bytes[..2], Meaning::Malformed)),
        _ => unshifted(bytes, plane::cns_11643(1)),
    }
}

fn japanese(bytes: &[u8], first: &Plane, third: &[&Plane]) -> Option<Step> {
    match *bytes.first()? {
        SS2 => {
            let kana = plane::katakana(bytes.get(1)?.wrapping_sub(FIRST));
            Some(Step::sparing_ascii(&bytes[..2], kana))
        }
        SS3 => pair_after(1, bytes, third),
        _ => unshifted(bytes, first),
    }
}

fn unshifted(bytes: &[u8], plane: &Plane) -> Option<Step> {
    match *bytes.first()? {
        byte @ ..0x80 => Some(Step::char(1, byte.into())),
        _ => pair_after(0, bytes, &[plane]),
    }
}

/// The sequence whose row and cell follow `prefix` bytes, in the first of `planes` that has it.
fn pair_after(prefix: usize, bytes: &[u8], planes: &[&Plane]) -> Option<Step> {
    let lead = *bytes.get(prefix)?;
    if !(FIRST..=0xFE).contains(&lead) {
        return Some(Step::sparing_ascii(&bytes[..=prefix], Meaning::Malformed));
    }
    let trail = *bytes.get(prefix + 1)?;
    let mut meanings = planes.iter().map(|plane| plane.of_bytes(FIRST, lead, trail));
    let meaning = meanings.find(|&meaning| meaning != Meaning::Malformed);
    Some(Step::sparing_ascii(&bytes[..prefix + 2], meaning.unwrap_or(Meaning::Malformed)))
}
