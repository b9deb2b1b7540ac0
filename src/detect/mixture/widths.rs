//! Tells UTF-16 from narrow text where one follows the other, as when a Windows shell appends to a
//! log. Each line is priced in each width, as the head of an input is.

use std::ops::Range;

use crate::Encoding;
use crate::chunk::cut_char_len;
use crate::detect::head::{chars_of, cost_as, flat_cost, is_printable};
use crate::kernels::is_wide_control;
use crate::model::{Cost, nats};

/// The price of a change at the start of a line or at a BOM, and anywhere else.
const CHANGE_AT_LINE: Cost = nats(14.0);
const CHANGE: Cost = nats(26.0);
const IMPOSSIBLE: Cost = Cost::MAX / 2;

/// UTF-16 in one byte order, or `None` for an encoding that extends ASCII.
pub(super) type Width = Option<Encoding>;

const WIDTHS: [Width; 3] = [None, Some(Encoding::UTF_16LE), Some(Encoding::UTF_16BE)];

pub(super) fn width_of(encoding: Encoding) -> Width {
    (encoding.unit_width() == 2).then_some(encoding)
}

/// Cuts `bytes`, which follow text of the width `first`, into stretches of one width. `is_wide_input`
/// says that the main encoding is wide, so that the input is known to be text.
pub(super) fn split(bytes: &[u8], first: Width, is_wide_input: bool) -> Vec<(Range<usize>, Width)> {
    let places = places(bytes);
    // By Viterbi's algorithm. For each place and width: the cost of the best path whose last step
    // ends there in that width, and the place and width before that step.
    let mut best = vec![[(IMPOSSIBLE, 0, 0); WIDTHS.len()]; places.len()];
    best[0][WIDTHS.iter().position(|&width| width == first).unwrap_or(0)].0 = 0;
    for (from, &start) in places.iter().enumerate().take(places.len() - 1) {
        let (before, rest) = bytes.split_at(start);
        for (lane, width) in WIDTHS.into_iter().enumerate() {
            let entries = WIDTHS.into_iter().enumerate().map(|(source, earlier)| {
                let change =
                    if earlier == width { 0 } else { change(earlier, before, width, rest) };
                (best[from][source].0 + change, source)
            });
            let (cost, source) = entries.min().unwrap_or_default();
            let is_aligned =
                |&to: &usize| width.is_none() || (places[to] - start).is_multiple_of(2);
            let to = (from + 1..places.len()).find(is_aligned).unwrap_or(places.len() - 1);
            let cost =
                IMPOSSIBLE.min(cost + line_cost(&bytes[start..places[to]], width, is_wide_input));
            best[to][lane] = best[to][lane].min((cost, from, source));
        }
    }

    let mut stretches = Vec::<(Range<usize>, Width)>::new();
    let mut to = places.len() - 1;
    let mut lane = (0..WIDTHS.len()).min_by_key(|&lane| best[to][lane].0).unwrap_or(0);
    while to > 0 {
        let (_, from, source) = best[to][lane];
        match stretches.last_mut().filter(|(_, width)| *width == WIDTHS[lane]) {
            Some((later, _)) => later.start = places[from],
            None => stretches.push((places[from]..places[to], WIDTHS[lane])),
        }
        (to, lane) = (from, source);
    }
    stretches.reverse();
    stretches
}

/// Where the width may change: after what may be a line end, at a BOM, and where NULs set in.
fn places(bytes: &[u8]) -> Vec<usize> {
    let mut places = vec![0, bytes.len()];
    let mut line_has_nul = false;
    for (at, &byte) in bytes.iter().enumerate() {
        match (byte, bytes.get(at + 1)) {
            (b'\n', next)
                if next == Some(&0)
                    || !(is_amid_letters(&bytes[..at])
                        || matches!(bytes[at + 1..], [0..b'\n' | 0x0E.., b'\n', ..])) =>
            {
                places.extend([at + 1, at + 1 + usize::from(next == Some(&0))]);
                line_has_nul = false;
            }
            (0xFF, Some(0xFE)) | (0xFE, Some(0xFF)) => places.push(at),
            (0, _) if !std::mem::replace(&mut line_has_nul, true) => {
                places.extend([at.saturating_sub(1), at]);
            }
            _ => {}
        }
    }
    places.sort_unstable();
    places.dedup();
    places
}

/// Whether the byte of a line feed that follows `before` is more likely the high byte of a letter of
/// Gurmukhi or Gujarati, as the one two bytes earlier is.
fn is_amid_letters(before: &[u8]) -> bool {
    matches!(*before, [.., b'\n', low] if low != b'\n' && low != b'\r')
}

fn change(from: Width, before: &[u8], to: Width, rest: &[u8]) -> Cost {
    let is_line_start = match from {
        None => before.last().is_none_or(|&byte| byte == b'\n'),
        Some(wide) => before.last_chunk::<2>().is_none_or(|unit| wide.unit(unit) == 0x0A),
    };
    let is_bom = to.is_some_and(|wide| bom_len(rest, wide) > 0);
    if is_line_start || is_bom { CHANGE_AT_LINE } else { CHANGE }
}

/// How many bytes at the start are a BOM in the encoding `wide`.
pub(super) fn bom_len(bytes: &[u8], wide: Encoding) -> usize {
    bytes.first_chunk::<2>().filter(|unit| wide.unit(*unit) == 0xFEFF).map_or(0, |unit| unit.len())
}

fn line_cost(line: &[u8], width: Width, is_wide_input: bool) -> Cost {
    let cost = |line, encoding| cost_as(chars_of(line, encoding), encoding);
    match width {
        Some(wide) => {
            let (units, odd_byte) = line.split_at(line.len() / 2 * 2);
            cost(&units[bom_len(units, wide)..], wide) + flat_cost(odd_byte) * 2
        }
        None if is_wide_input && line.contains(&0) => cost(line, Encoding::UTF_8),
        // It may be in any legacy encoding, or no text at all.
        None => cost(line, Encoding::UTF_8).min(flat_cost(line)),
    }
}

/// Whether `line`, which is due to be UTF-16 and ends where the byte of a line feed stands, ends as
/// only narrow text does.
pub(super) fn ends_narrow(line: &[u8]) -> bool {
    const TELLING: usize = 10;
    let end = line.iter().rev().take(3 * TELLING).take_while(|&&it| !is_wide_control(it)).count();
    let end = &line[line.len() - end..];
    let is_utf8 = |end: &[u8]| str::from_utf8(&end[cut_char_len(end)..]).is_ok();
    if is_amid_letters(line) {
        return false;
    }
    line.ends_with(b"\r")
        || (line.len() > 1 && line.iter().all(is_printable))
        || (end.len() >= TELLING && (end.contains(&b' ') || is_utf8(&end[end.len() - TELLING..])))
}
