//! The encodings that switch between character sets by escapes, as ISO 2022 lays down.
//!
//! ISO-2022-JP follows the Encoding Standard but for two things that real mail has: an escape may
//! follow an escape beside a character that is not ASCII, and JIS X 0212 is read.

use super::plane::{self, Plane};
use super::row::Dialect;
use super::step::{Meaning, Step};
use super::{Encoding, SingleByte};
use crate::chunk::Buffer;

const ESC: u8 = 0x1B;
const SO: u8 = 0x0E;
const SI: u8 = 0x0F;

#[derive(Clone, Copy, Debug)]
enum Set {
    Ascii,
    Roman,
    Katakana,
    Pairs(&'static Plane),
}

/// The upper half of an ISO 8859, from which `ESC N` takes one character.
#[derive(Clone, Copy, Debug)]
enum Upper {
    Latin,
    Greek,
}

#[derive(Clone, Copy)]
enum Effect {
    Select(Set),
    SelectUpper(Upper),
    TakeUpper,
    /// It announces what is taken for granted here.
    Nothing,
}

/// What follows ESC, and what that does.
type Escapes = [(&'static [u8], Effect)];

const fn pairs(plane: &'static Plane) -> Effect {
    Effect::Select(Set::Pairs(plane))
}

static JAPANESE: &Escapes = &[
    (b"(B", Effect::Select(Set::Ascii)),
    (b"(J", Effect::Select(Set::Roman)),
    (b"(I", Effect::Select(Set::Katakana)),
];
static JP: &Escapes = &[
    (b"$B", pairs(&plane::WEB_0208)),
    (b"$@", pairs(&plane::WEB_0208)),
    (b"$(D", pairs(&plane::WEB_0212)),
];
static JP_2: &Escapes = &[
    (b"$B", pairs(&plane::JIS_X_0208)),
    (b"$@", pairs(&plane::JIS_X_0208)),
    (b"$A", pairs(&plane::GB_2312)),
    (b"$(A", pairs(&plane::GB_2312)),
    (b"$(C", pairs(&plane::KS_X_1001)),
    (b"$(D", pairs(&plane::JIS_X_0212)),
    (b".A", Effect::SelectUpper(Upper::Latin)),
    (b".F", Effect::SelectUpper(Upper::Greek)),
    (b"N", Effect::TakeUpper),
    (b"&@", Effect::Nothing),
];
static JP_2004: &Escapes = &[
    (b"$B", pairs(&plane::JIS_X_0208)),
    (b"$@", pairs(&plane::JIS_X_0208)),
    (b"$(O", pairs(&plane::JIS_X_0213_1)),
    (b"$(Q", pairs(&plane::JIS_X_0213_1)),
    (b"$(P", pairs(&plane::JIS_X_0213_2)),
];
static KR: &Escapes = &[(b"$)C", Effect::Nothing), (b"(B", Effect::Nothing)];

#[derive(Clone, Copy, Debug)]
pub(crate) struct Iso2022 {
    dialect: Dialect,
    set: Set,
    upper: Option<Upper>,
}

impl Iso2022 {
    pub(super) fn new(dialect: Dialect) -> Self {
        Self { dialect, set: Set::Ascii, upper: None }
    }

    pub(super) fn is_shifted(&self) -> bool {
        !matches!(self.set, Set::Ascii)
    }

    /// The first sequence, unless it is unfinished and more may come.
    #[inline]
    pub(super) fn step(&mut self, bytes: &[u8], last: bool) -> Option<Step> {
        let byte = *bytes.first()?;
        let is_graphic = byte.is_ascii_graphic();
        Some(match (self.dialect, self.set, byte) {
            (_, _, ESC) => self.escape(&bytes[1..]).or(last.then_some(Step::malformed(1)))?,
            (_, _, 0x80..) | (Dialect::Jp, _, SO | SI) => Step::malformed(1),
            (Dialect::Kr, _, SO) => self.select(Set::Pairs(&plane::KS_X_1001), Step::shift(1)),
            (Dialect::Kr, _, SI) => self.select(Set::Ascii, Step::shift(1)),
            (Dialect::Kr, _, b'\n') => self.select(Set::Ascii, Step::char(1, '\n')),
            (_, Set::Ascii, _) => Step::char(1, byte.into()),
            (_, Set::Roman, _) => Step::char(1, plane::roman(byte)),
            (Dialect::Jp, _, _) if !is_graphic => Step::malformed(1),
            _ if !is_graphic => Step::char(1, byte.into()),
            (_, Set::Katakana, _) => Step { length: 1, meaning: plane::katakana(byte - b'!') },
            (dialect, Set::Pairs(plane), _) => match (dialect, *bytes.get(1)?) {
                // Half a character must not swallow the way back to ASCII.
                (_, ESC) | (Dialect::Kr, SI | b'\n') => Step::malformed(1),
                (_, trail) => Step { length: 2, meaning: plane.of_bytes(b'!', byte, trail) },
            },
        })
    }

    /// Decodes the pairs that open `bytes`, for as long as the chosen set's EUC form remembers them.
    /// Returns the bytes read.
    pub(super) fn decode_pairs(&self, bytes: &[u8], out: &mut Buffer) -> usize {
        const MOST: usize = 64;
        let Set::Pairs(&Plane::Standard(euc, _, None)) = self.set else { return 0 };
        let (room, mut count) = (out.room(3 * MOST + 1), 0);
        for &[lead, trail] in bytes.as_chunks().0.iter().take(MOST) {
            let is_pair = lead.is_ascii_graphic() && trail.is_ascii_graphic();
            let text = euc.remembered_text([lead | 0x80, trail | 0x80]).filter(|_| is_pair);
            let (Some(text), Some(room)) = (text, room[3 * count..].first_chunk_mut()) else {
                break;
            };
            *room = text;
            count += 1;
        }
        out.advance(3 * count);
        2 * count
    }

    fn select(&mut self, set: Set, step: Step) -> Step {
        self.set = set;
        step
    }

    /// The sequence in which `rest` follows ESC.
    fn escape(&mut self, rest: &[u8]) -> Option<Step> {
        let known: [&Escapes; 2] = match self.dialect {
            Dialect::Jp => [JAPANESE, JP],
            Dialect::Jp2 => [JAPANESE, JP_2],
            Dialect::Jp2004 => [JAPANESE, JP_2004],
            Dialect::Kr => [KR, &[]],
        };
        let agrees = |(escape, _): &&(&[u8], Effect)| escape.iter().zip(rest).all(|(a, b)| a == b);
        let Some(&(escape, effect)) = known.iter().find_map(|list| list.iter().find(agrees)) else {
            // Other escapes, such as a terminal's colours, are text, unless they name a set.
            let is_text = self.dialect != Dialect::Jp && !b"$().&".contains(rest.first()?);
            return Some(if is_text { Step::char(1, ESC.into()) } else { Step::malformed(1) });
        };
        let after = rest.get(escape.len()..)?;
        match effect {
            Effect::Select(set) => self.set = set,
            Effect::SelectUpper(upper) => self.upper = Some(upper),
            Effect::TakeUpper => return Some(self.take_upper(*after.first()?)),
            Effect::Nothing => {}
        }
        Some(Step::shift(1 + escape.len()))
    }

    fn take_upper(&self, byte: u8) -> Step {
        const GREEK: Encoding = Encoding::named("ISO-8859-7");
        let meaning: Meaning = match (self.upper, byte) {
            (Some(Upper::Latin), b' '..0x80) => Meaning::Char((byte | 0x80).into()),
            (Some(Upper::Greek), b' '..0x80) => {
                SingleByte::of(GREEK).and_then(|greek| greek.char(byte | 0x80)).into()
            }
            _ => return Step::malformed(2),
        };
        Step { length: 3, meaning }
    }
}
