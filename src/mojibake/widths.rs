//! Tells UTF-16 from narrow text where one follows the other, as when a Windows shell appends to a
//! log.

use std::ops::Range;

use memchr::memchr_iter;

use super::scales::Scales;
use crate::Encoding;
use crate::chunk::cut_char_len;
use crate::model::{Cost, nats};

/// The price of a change at the start of a line or at a BOM, and anywhere else.
const CHANGE_AT_LINE: Cost = nats(14.0);
const CHANGE: Cost = nats(26.0);
/// Rough prices for a character, which need only tell text from noise.
const COMMON_ASCII: Cost = nats(2.5);
const OTHER_BYTE: Cost = nats(4.5);
const REPEATED_BYTE: Cost = nats(1.0);
const CONTROL: Cost = nats(11.0);
const NEARBY_LETTER: Cost = nats(4.5);
const SURROGATE: Cost = nats(8.0);
/// What the model asks for opening and closing a word, which a character within one does not pay.
const WORD_EDGES: Cost = nats(5.0);
const IMPOSSIBLE: Cost = Cost::MAX / 2;

/// UTF-16 in one byte order, or `None` for an encoding that extends ASCII.
pub(super) type Width = Option<Encoding>;

const WIDTHS: [Width; 3] = [None, Some(Encoding::UTF_16LE), Some(Encoding::UTF_16BE)];

/// Follows the width of a stream from passage to passage.
#[derive(Clone, Copy, Debug)]
pub(super) struct Widths {
    pub(super) present: Width,
    /// The last passage ended within a unit.
    is_mid_unit: bool,
}

impl Widths {
    /// For a stream that starts in `encoding`.
    pub(super) fn starting_in(encoding: Encoding) -> Self {
        Self {
            present: Some(encoding).filter(|it| WIDTHS.contains(&Some(*it))),
            is_mid_unit: false,
        }
    }

    /// Cuts the next passage into stretches of one width.
    pub(super) fn split(&mut self, bytes: &[u8], last: bool) -> Vec<(Range<usize>, Width)> {
        let may_change = match self.present {
            None => bytes.contains(&0),
            Some(_) => has_narrow_line(bytes, last),
        };
        if !may_change {
            self.is_mid_unit = self.present.is_some() && self.is_mid_unit != (bytes.len() % 2 == 1);
            return vec![(0..bytes.len(), self.present)];
        }
        let start = usize::from(self.is_mid_unit);
        let steps = cheapest_steps(&bytes[start..], self.present, last);
        let mut stretches = vec![(0..start, self.present)];
        let mut at = start;
        for width in steps {
            let step = at..at + if width.is_some() { 2 } else { 1 };
            at = step.end;
            match stretches.last_mut().filter(|(_, present)| *present == width) {
                Some((stretch, _)) => stretch.end = step.end.min(bytes.len()),
                None => stretches.push((step.start..step.end.min(bytes.len()), width)),
            }
            self.present = width;
        }
        self.is_mid_unit = at > bytes.len();
        stretches
    }
}

/// The width of each character on the cheapest path, by Viterbi's algorithm. The last may be cut
/// short.
fn cheapest_steps(bytes: &[u8], first: Width, last: bool) -> Vec<Width> {
    // For each place and width: the cost of the best path whose last step ends there in that
    // width, and the width of the step before.
    let mut best = vec![[(IMPOSSIBLE, 0_u8); WIDTHS.len()]; bytes.len() + 2];
    best[0][WIDTHS.iter().position(|&width| width == first).unwrap_or(0)].0 = 0;
    for at in 0..bytes.len() {
        let (before, rest) = bytes.split_at(at);
        for (lane, width) in WIDTHS.into_iter().enumerate() {
            let entries = WIDTHS.into_iter().enumerate().map(|(source, from)| {
                let change = if from == width { 0 } else { change(from, before, width, rest) };
                (best[at][source].0 + change, source as u8)
            });
            let (cost, source) = entries.min().unwrap_or_default();
            let (length, step) = match width {
                None => (1, narrow_cost(before, rest[0])),
                Some(_) if rest.len() < 2 => (2, if last { 2 * CONTROL } else { 0 }),
                Some(encoding) => (2, wide_cost(encoding, before, rest)),
            };
            best[at + length][lane] = ((cost + step).min(IMPOSSIBLE), source);
        }
    }
    let ends =
        (bytes.len()..best.len()).flat_map(|at| (0..WIDTHS.len()).map(move |lane| (at, lane)));
    let (mut at, mut lane) = ends.min_by_key(|&(at, lane)| best[at][lane].0).unwrap_or_default();
    let mut steps = Vec::new();
    while at > 0 {
        steps.push(WIDTHS[lane]);
        (at, lane) = (at - if lane == 0 { 1 } else { 2 }, best[at][lane].1.into());
    }
    steps.reverse();
    steps
}

fn change(from: Width, before: &[u8], to: Width, rest: &[u8]) -> Cost {
    let is_line_start = match from {
        None => before.last().is_none_or(|&byte| byte == b'\n'),
        Some(encoding) => before.last_chunk::<2>().is_none_or(|unit| encoding.unit(unit) == 0x0A),
    };
    let is_bom =
        to.zip(rest.get(..2)).is_some_and(|(encoding, unit)| encoding.unit(unit) == 0xFEFF);
    if is_line_start || is_bom { CHANGE_AT_LINE } else { CHANGE }
}

fn narrow_cost(before: &[u8], byte: u8) -> Cost {
    match byte {
        _ if is_control(byte) => CONTROL,
        _ if before.iter().rev().take(2).any(|&earlier| earlier == byte) && byte <= b'=' => {
            REPEATED_BYTE
        }
        b'a'..=b'z' | b' ' | b'\n' | b'\r' => COMMON_ASCII,
        _ => OTHER_BYTE,
    }
}

fn wide_cost(encoding: Encoding, before: &[u8], rest: &[u8]) -> Cost {
    let unit = encoding.unit(&rest[..2]);
    let previous = before.last_chunk::<2>().map_or(0, |unit| encoding.unit(unit));
    match char::from_u32(unit) {
        None => SURROGATE,
        Some('\u{FEFF}') => 0,
        Some(char) if char.is_ascii() && is_control(char as u8) => 2 * CONTROL + COMMON_ASCII,
        Some(char) if char.is_ascii() => COMMON_ASCII,
        Some(_) if unit < 0x2000 && unit >> 8 == previous >> 8 => NEARBY_LETTER,
        Some(char) => (Scales::new().weigh_chars(&[char]).cost - WORD_EDGES).max(NEARBY_LETTER),
    }
}

/// Whether `byte` is a control that narrow text seldom has.
pub(super) fn is_control(byte: u8) -> bool {
    (byte < b'\t') | ((byte > b'\r') & (byte < b' ') & (byte != 0x1B))
}

/// Whether a line of UTF-16 ends as only narrow text does.
fn has_narrow_line(bytes: &[u8], last: bool) -> bool {
    const TELLING: usize = 10;
    let is_narrow = |line: &[u8]| {
        let end = &line[line.len().saturating_sub(TELLING)..];
        // The first bytes may be the rest of a character.
        let whole = cut_char_len(end);
        let is_utf8 = end.len() == TELLING && str::from_utf8(&end[whole..]).is_ok();
        let has_words = line
            .iter()
            .rev()
            .take(3 * TELLING)
            .take_while(|&&it| !is_control(it))
            .skip(2)
            .any(|&it| it == b' ');
        line.ends_with(b"\r")
            || (!end.iter().any(|&byte| is_control(byte)) && (is_utf8 || has_words))
    };
    let ends = memchr_iter(b'\n', bytes).chain(last.then_some(bytes.len()));
    ends.into_iter().any(|end| is_narrow(&bytes[..end]))
}
