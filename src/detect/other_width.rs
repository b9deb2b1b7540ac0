//! UTF-16 within narrow text, and ASCII within wide text, as when two programs write one log.

use super::head::{chars_of, cost_as, guess, is_printable};
use super::samples::{Sample, Samples};
use crate::model::{Cost, nats};
use crate::{Encoding, Options};

/// ASCII within wide text counts from this many bytes in a row, if it reads this much better so.
const SHORTEST_ASCII: usize = 12;
const ASCII_LEAD: Cost = nats(20.0);
/// UTF-16 within narrow text counts from this many NULs in a sample, and this confidence.
const FEWEST_NULS: usize = 4;
const SURE: f64 = 0.9;

/// The encoding of the UTF-16 in a narrow input, and about how many characters it has.
pub(super) fn wide_in_narrow(samples: &Samples) -> Option<(Encoding, f64)> {
    let found = samples.iter().filter(|sample| sample.has_nul()).filter_map(|sample| {
        let rest = &sample.bytes[memchr::memchr(0, sample.bytes)?..];
        memchr::memchr_iter(0, rest).nth(FEWEST_NULS - 1)?;
        let options =
            Options::new().only([Encoding::UTF_8, Encoding::UTF_16LE, Encoding::UTF_16BE]);
        let read = |bytes| guess(bytes, &options, None).filter(|it| it.confidence >= SURE);
        // The NUL of an ASCII character ends a unit or starts one.
        let standing = read(&rest[1..]).or_else(|| read(rest))?;
        Some((standing.encoding, (rest.len() / 2) as f64 * sample.scale()))
    });
    found.reduce(|(encoding, sum), (_, more)| (encoding, sum + more))
}

/// The share of the non-ASCII characters of a `wide` input that are pairs of ASCII bytes.
pub(super) fn narrow_in_wide(samples: &Samples, wide: Encoding) -> f64 {
    let width = wide.unit_width();
    let cost = |run: &[u8], encoding| cost_as(chars_of(run, encoding), encoding);
    let is_ascii = |run: &Vec<u8>| {
        run.len() >= SHORTEST_ASCII && cost(run, Encoding::UTF_8) + ASCII_LEAD < cost(run, wide)
    };
    let count = |sample: Sample<'_>| {
        let units = Vec::from_iter(sample.bytes.chunks_exact(width));
        let runs = units.split(|unit| !unit.iter().all(is_printable)).map(<[_]>::concat);
        let ascii: usize = runs.filter(is_ascii).map(|run| run.len() / width).sum();
        let all = units.iter().filter(|unit| wide.unit(unit) >= 0x80).count();
        (ascii as f64 * sample.scale(), all as f64 * sample.scale())
    };
    let (ascii, all) =
        samples.iter().map(count).fold((0.0, 0.0), |sum, it| (sum.0 + it.0, sum.1 + it.1));
    ascii / all.max(1.0)
}
