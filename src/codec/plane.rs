//! The sets of 94 by 94 characters that East Asian encodings are built from.
//!
//! Each is stored as its differences from a set that `encoding_rs` or another plane has. The file is
//! a list of numbers, in bytes of seven bits, that goes through the cells in order. The low two bits
//! of a number say what the rest is:
//!
//! | bits | the rest |
//! |---|---|
//! | 0 | a count of cells that are as in the base |
//! | 1 | a count of empty cells |
//! | 2, 3 | a cell, as a step from the last one with the same bits; its lowest bit is the sign |
//!
//! A cell is a character, and above its 21 bits an index into [`SECOND_CHARS`], counted from 1.
//! Ideographs come in nearly Unicode's order, within the BMP and beyond it, so most steps are short.

use std::sync::OnceLock;

use encoding_rs as rs;

use super::row::MultiByte;
use super::standard;
use super::step::Meaning;

const SIDE: u8 = 94;
const AS_IN_BASE: u32 = 0;
const EMPTY: u32 = 1;
const SECOND_CHARS: [char; 5] = ['\u{309A}', '\u{300}', '\u{301}', '\u{2E5}', '\u{2E9}'];

#[derive(Debug)]
pub(super) enum Plane {
    Empty,
    /// The pairs of bytes from 0xA1 that follow a prefix in one of the Encoding Standard's encodings.
    Standard(MultiByte, &'static rs::Encoding, Option<u8>),
    Differences {
        base: &'static Plane,
        file: &'static [u8],
        cells: OnceLock<Vec<u32>>,
    },
}

macro_rules! generated {
    ($file:literal, $base:ident) => {
        Plane::Differences {
            base: &$base,
            file: include_bytes!(concat!("tables/", $file, ".bin")),
            cells: OnceLock::new(),
        }
    };
}

static NONE: Plane = Plane::Empty;
static WEB_GB_2312: Plane = Plane::Standard(MultiByte::Gb18030, &rs::GBK_INIT, None);
/// JIS X 0208 and JIS X 0212 as browsers have them, with Windows's additions and mappings.
pub(super) static WEB_0208: Plane = Plane::Standard(MultiByte::EucJp, &rs::EUC_JP_INIT, None);
pub(super) static WEB_0212: Plane = Plane::Standard(MultiByte::EucJp, &rs::EUC_JP_INIT, Some(0x8F));
pub(super) static KS_X_1001: Plane = Plane::Standard(MultiByte::EucKr, &rs::EUC_KR_INIT, None);
pub(super) static GB_2312: Plane = generated!("gb-2312", WEB_GB_2312);
pub(super) static JIS_X_0208: Plane = generated!("jis-x-0208", WEB_0208);
pub(super) static JIS_X_0212: Plane = generated!("jis-x-0212", WEB_0212);
pub(super) static JIS_X_0213_1: Plane = generated!("jis-x-0213-1", WEB_0208);
pub(super) static JIS_X_0213_2: Plane = generated!("jis-x-0213-2", NONE);
pub(super) static EUC_JIS_2004: Plane = generated!("euc-jis-2004", JIS_X_0213_1);
pub(super) static SHIFT_JIS_2004: Plane = generated!("shift-jis-2004", JIS_X_0213_1);
pub(super) static EUCJP_MS_1: Plane = generated!("eucjp-ms-1", WEB_0208);
pub(super) static EUCJP_MS_2: Plane = generated!("eucjp-ms-2", WEB_0212);
static CNS_11643: [Plane; 8] = [
    generated!("cns-11643-1", NONE),
    generated!("cns-11643-2", NONE),
    generated!("cns-11643-3", NONE),
    generated!("cns-11643-4", NONE),
    generated!("cns-11643-5", NONE),
    generated!("cns-11643-6", NONE),
    generated!("cns-11643-7", NONE),
    generated!("cns-11643-15", NONE),
];

pub(super) fn cns_11643(number: u8) -> &'static Plane {
    match number {
        1..=7 => &CNS_11643[usize::from(number) - 1],
        15 => &CNS_11643[7],
        _ => &NONE,
    }
}

impl Plane {
    /// The meaning of two bytes that count a row and a cell from `first`.
    #[inline]
    pub(super) fn of_bytes(&self, first: u8, lead: u8, trail: u8) -> Meaning {
        self.at(lead.wrapping_sub(first), trail.wrapping_sub(first))
    }

    /// The meaning at a row and a cell, both counted from 0.
    pub(super) fn at(&self, row: u8, cell: u8) -> Meaning {
        match self {
            _ if row >= SIDE || cell >= SIDE => Meaning::Malformed,
            Self::Empty => Meaning::Malformed,
            Self::Standard(kind, encoding, prefix) => {
                let bytes = [prefix.unwrap_or(0), 0xA1 + row, 0xA1 + cell];
                let bytes = &bytes[usize::from(prefix.is_none())..];
                let step = kind.remembering(bytes, |bytes| standard::step(encoding, bytes));
                step.map_or(Meaning::Malformed, |step| step.meaning)
            }
            Self::Differences { base, file, cells } => {
                let index = usize::from(row) * usize::from(SIDE) + usize::from(cell);
                match cells.get_or_init(|| read_cells(file))[index] {
                    AS_IN_BASE => base.at(row, cell),
                    EMPTY => Meaning::Malformed,
                    cell => meaning_of(cell),
                }
            }
        }
    }
}

fn read_cells(file: &[u8]) -> Vec<u32> {
    let (mut cells, mut latest) = (Vec::new(), [0_u32; 2]);
    for bytes in file.split_inclusive(u8::is_ascii) {
        let number = bytes.iter().rfold(0, |number, byte| number << 7 | u32::from(byte & 0x7F));
        match (number & 3, number >> 2) {
            (filler @ (AS_IN_BASE | EMPTY), count) => cells.extend((0..count).map(|_| filler)),
            (kind, step) => {
                let cell = &mut latest[kind as usize % 2];
                *cell = cell.wrapping_add(if step % 2 == 0 { step / 2 } else { !(step / 2) });
                cells.push(*cell);
            }
        }
    }
    cells
}

fn meaning_of(cell: u32) -> Meaning {
    let second = (cell as usize >> 21).checked_sub(1).and_then(|index| SECOND_CHARS.get(index));
    match (char::from_u32(cell % (1 << 21)), second) {
        (Some(first), Some(&second)) => Meaning::TwoChars(first, second),
        (first, _) => first.into(),
    }
}

/// The half-width katakana of JIS X 0201, counted from 0.
pub(super) fn katakana(index: u8) -> Meaning {
    char::from_u32(0xFF61 + u32::from(index)).filter(|_| index < 63).into()
}

/// An ASCII byte in JIS X 0201's Roman set.
pub(super) fn roman(byte: u8) -> char {
    match byte {
        b'\\' => '¥',
        b'~' => '‾',
        _ => byte.into(),
    }
}
