//! The sets of 94 by 94 characters that East Asian encodings are built from.
//!
//! Each is stored as its differences from a set that `encoding_rs` or another plane has. The file
//! holds a count of runs, the runs, and the cells that they point to, all little-endian. A run is
//! three `u16`: its first index, its end, and its place among the cells or [`EMPTIED`]. A cell is
//! three bytes: a character, and above it an index into [`SECOND_CHARS`].

use encoding_rs as rs;

use super::standard;
use super::step::Meaning;

const SIDE: u8 = 94;
/// In place of a run's place among the cells: the base has characters here, and the plane has none.
const EMPTIED: u16 = u16::MAX;
const SECOND_CHARS: [char; 5] = ['\u{309A}', '\u{300}', '\u{301}', '\u{2E5}', '\u{2E9}'];

#[derive(Debug)]
pub(super) enum Plane {
    Empty,
    /// The pairs of bytes from 0xA1 that follow a prefix in one of the Encoding Standard's encodings.
    Standard(&'static rs::Encoding, Option<u8>),
    Differences(&'static Plane, &'static [u8]),
}

macro_rules! generated {
    ($file:literal, $base:expr) => {
        Plane::Differences(&$base, include_bytes!(concat!("tables/", $file, ".bin")))
    };
}

/// JIS X 0208 and JIS X 0212 as browsers have them, with Windows's additions and mappings.
pub(super) static WEB_0208: Plane = Plane::Standard(&rs::EUC_JP_INIT, None);
pub(super) static WEB_0212: Plane = Plane::Standard(&rs::EUC_JP_INIT, Some(0x8F));
pub(super) static KS_X_1001: Plane = Plane::Standard(&rs::EUC_KR_INIT, None);
pub(super) static GB_2312: Plane = generated!("gb-2312", Plane::Standard(&rs::GBK_INIT, None));
pub(super) static JIS_X_0208: Plane = generated!("jis-x-0208", WEB_0208);
pub(super) static JIS_X_0212: Plane = generated!("jis-x-0212", WEB_0212);
pub(super) static JIS_X_0213_1: Plane = generated!("jis-x-0213-1", WEB_0208);
pub(super) static JIS_X_0213_2: Plane = generated!("jis-x-0213-2", Plane::Empty);
pub(super) static EUC_JIS_2004: Plane = generated!("euc-jis-2004", JIS_X_0213_1);
pub(super) static SHIFT_JIS_2004: Plane = generated!("shift-jis-2004", JIS_X_0213_1);
pub(super) static EUCJP_MS_1: Plane = generated!("eucjp-ms-1", WEB_0208);
pub(super) static EUCJP_MS_2: Plane = generated!("eucjp-ms-2", WEB_0212);
static CNS_11643: [Plane; 8] = [
    generated!("cns-11643-1", Plane::Empty),
    generated!("cns-11643-2", Plane::Empty),
    generated!("cns-11643-3", Plane::Empty),
    generated!("cns-11643-4", Plane::Empty),
    generated!("cns-11643-5", Plane::Empty),
    generated!("cns-11643-6", Plane::Empty),
    generated!("cns-11643-7", Plane::Empty),
    generated!("cns-11643-15", Plane::Empty),
];

pub(super) fn cns_11643(number: u8) -> &'static Plane {
    match number {
        1..=7 => &CNS_11643[usize::from(number) - 1],
        15 => &CNS_11643[7],
        _ => &Plane::Empty,
    }
}

impl Plane {
    /// The meaning of two bytes that count a row and a cell from `first`.
    pub(super) fn of_bytes(&self, first: u8, lead: u8, trail: u8) -> Meaning {
        self.at(lead.wrapping_sub(first), trail.wrapping_sub(first))
    }

    /// The meaning at a row and a cell, both counted from 0.
    pub(super) fn at(&self, row: u8, cell: u8) -> Meaning {
        match *self {
            _ if row >= SIDE || cell >= SIDE => Meaning::Malformed,
            Self::Empty => Meaning::Malformed,
            Self::Standard(encoding, prefix) => {
                let bytes = [prefix.unwrap_or(0), 0xA1 + row, 0xA1 + cell];
                let step = standard::step(encoding, &bytes[usize::from(prefix.is_none())..]);
                step.map_or(Meaning::Malformed, |step| step.meaning)
            }
            Self::Differences(base, file) => {
                let index = u16::from(row) * u16::from(SIDE) + u16::from(cell);
                difference(file, index).unwrap_or_else(|| base.at(row, cell))
            }
        }
    }
}

fn difference(file: &[u8], index: u16) -> Option<Meaning> {
    let (&count, rest) = file.split_first_chunk()?;
    let (runs, cells) = rest.split_at_checked(usize::from(u16::from_le_bytes(count)) * 6)?;
    let runs = runs.as_chunks::<6>().0;
    let fields = |run: &[u8; 6]| [0, 2, 4].map(|at| u16::from_le_bytes([run[at], run[at + 1]]));
    let [first, _, place] = fields(runs.get(runs.partition_point(|run| fields(run)[1] <= index))?);
    let within = index.checked_sub(first)?;
    if place == EMPTIED {
        return Some(Meaning::Malformed);
    }
    let &[low, middle, high] = cells.as_chunks().0.get(usize::from(place + within))?;
    let char = char::from_u32(u32::from_le_bytes([low, middle, high & 0x1F, 0]))?;
    let second = usize::from(high >> 5).checked_sub(1).and_then(|index| SECOND_CHARS.get(index));
    Some(second.map_or(Meaning::Char(char), |&second| Meaning::TwoChars(char, second)))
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
