//! Cuts a row of words into spans, and gives each its best reading.
//!
//! A reading has a price for being used at all, and another at each end of each of its spans. So
//! a doubtful word follows its neighbours, whether they are sound or garbled.

use std::collections::BTreeSet;
use std::iter::Sum;
use std::ops::{Add, Range};

use crate::model::{Cost, nats};

/// More than any passage costs.
const IMPOSSIBLE: Cost = Cost::MAX / 4;
/// Text that one reading fits throughout was most likely misread as a whole. Each word after the
/// first few makes that this much likelier than a patchwork, up to a limit.
const WHOLENESS: Cost = nats(3.0);
const FEW_WORDS: usize = 2;
const MOST_WHOLENESS: Cost = nats(36.0);
/// What a reading makes must be ordinary text, or it only trades one garbling for another. It may
/// be a little odd, as names are, if the gain is this many times as large.
const GAIN_FOR_ODDITY: Cost = 6;

/// What a word costs in one reading.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Weight {
    pub(crate) cost: Cost,
    /// The cost beyond that of an ordinary word. For most sound words it is below zero.
    pub(crate) oddity: Cost,
}

impl Weight {
    /// The weight with a `price` on top, which makes the word odder too.
    pub(crate) fn plus(self, price: Cost) -> Self {
        self + Self { cost: price, oddity: price }
    }
}

impl Add for Weight {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { cost: self.cost + other.cost, oddity: self.oddity + other.oddity }
    }
}

impl Sum for Weight {
    fn sum<I: Iterator<Item = Self>>(weights: I) -> Self {
        weights.fold(Self::default(), Self::add)
    }
}

/// How a word stands in its passage.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Setting {
    /// A line end or a tag parts it from the word before.
    pub(crate) starts_line: bool,
    /// It has stood there before.
    pub(crate) is_repeat: bool,
}

pub(crate) fn settings(bytes: &[u8], words: &[Range<usize>]) -> Vec<Setting> {
    let (mut seen, mut gap_start) = (BTreeSet::new(), 0);
    let setting = |word: &Range<usize>| {
        let gap = &bytes[std::mem::replace(&mut gap_start, word.end)..word.start];
        let starts_line = gap.iter().any(|byte| b"\n\r\t<>".contains(byte));
        Setting { starts_line, is_repeat: !seen.insert(&bytes[word.clone()]) }
    };
    words.iter().map(setting).collect()
}

/// What a reading costs besides its words.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Prices {
    /// For using it at all.
    pub(crate) entry: Cost,
    /// For each end of a span, at a line end or a tag.
    pub(crate) edge: Cost,
    /// For one within a line.
    pub(crate) inner_edge: Cost,
}

/// One way to read the words.
#[derive(Clone, Debug)]
pub(crate) struct SpanReading {
    pub(crate) prices: Prices,
    /// Whether it may make odd text. A word's oddity then only weakens it as evidence.
    pub(crate) may_be_odd: bool,
    /// The weight of each word that it can read.
    pub(crate) words: Vec<Option<Weight>>,
}

impl SpanReading {
    /// The words as they stand.
    pub(crate) fn plain(words: impl Iterator<Item = Weight>) -> Self {
        Self { prices: Prices::default(), may_be_odd: true, words: words.map(Some).collect() }
    }

    fn cost(&self, word: usize) -> Cost {
        self.words[word].map_or(IMPOSSIBLE, |weight| weight.cost)
    }

    fn total(&self) -> Option<Cost> {
        self.words.iter().map(|weight| weight.map(|weight| weight.cost)).sum()
    }
}

/// For each word, the number of its reading; and the cost of it all.
struct Path {
    readings: Vec<usize>,
    cost: Cost,
}

/// For each word, the number of its reading. The first reading is the plain one.
pub(crate) fn choose(readings: &[SpanReading], settings: &[Setting]) -> Vec<usize> {
    let plain_cost = readings[0].total().unwrap_or(IMPOSSIBLE);
    let mut best = Path { readings: vec![0; settings.len()], cost: plain_cost };
    let mut used = vec![0];
    // Take on the reading that helps most, for as long as one pays its price.
    loop {
        let trials = (1..readings.len()).filter(|new| !used.contains(new)).flat_map(|new| {
            let patchwork = cheapest(readings, &[&used[..], &[new]].concat(), settings);
            let paths = [Some(patchwork), throughout(readings, new, plain_cost)];
            paths.into_iter().flatten().map(move |path| (new, path))
        });
        let better = trials.filter(|(new, path)| {
            path.cost < best.cost && is_convincing(readings, *new, path, settings)
        });
        let Some((new, path)) = better.min_by_key(|(_, path)| path.cost) else {
            return best.readings;
        };
        used.push(new);
        best = path;
    }
}

/// The path on which one reading has all the words, if that beats the plain reading.
fn throughout(readings: &[SpanReading], number: usize, plain_cost: Cost) -> Option<Path> {
    let reading = &readings[number];
    let cost = Some(reading.prices.entry + reading.total()?).filter(|&cost| cost < plain_cost)?;
    let wholeness = WHOLENESS * reading.words.len().saturating_sub(FEW_WORDS) as Cost;
    let readings = vec![number; reading.words.len()];
    Some(Path { readings, cost: cost - wholeness.min(MOST_WHOLENESS) })
}

/// The cheapest path through the `allowed` readings, by Viterbi's algorithm.
fn cheapest(readings: &[SpanReading], allowed: &[usize], settings: &[Setting]) -> Path {
    let lanes = || allowed.iter().map(|&number| &readings[number]);
    let least = |costs: &mut dyn Iterator<Item = Cost>| {
        costs.enumerate().min_by_key(|&(_, cost)| cost).unwrap_or_default()
    };
    let mut costs = vec![0; allowed.len()];
    let mut sources = Vec::with_capacity(settings.len() * allowed.len());
    for (word, setting) in settings.iter().enumerate() {
        let edge = |SpanReading { prices, .. }: &SpanReading| {
            if setting.starts_line { prices.edge } else { prices.inner_edge }
        };
        let (best, leaving) =
            least(&mut lanes().zip(&costs).map(|(reading, cost)| cost + edge(reading)));
        for (lane, (reading, cost)) in lanes().zip(&mut costs).enumerate() {
            let (so_far, source) = (*cost, lane).min((leaving + edge(reading), best));
            *cost = (so_far + reading.cost(word)).min(IMPOSSIBLE);
            sources.push(source as u8);
        }
    }
    let (mut lane, cost) = least(&mut costs.into_iter());
    let mut path = vec![0; settings.len()];
    for (number, sources) in path.iter_mut().zip(sources.chunks(allowed.len())).rev() {
        *number = allowed[lane];
        lane = sources[lane].into();
    }
    Path { readings: path, cost: cost + lanes().map(|reading| reading.prices.entry).sum::<Cost>() }
}

/// Whether the words that `path` gives to a reading come out as ordinary text, and pay its price
/// between them. Slight gains and repeated words do not count: the model's errors add up too.
fn is_convincing(
    readings: &[SpanReading],
    number: usize,
    path: &Path,
    settings: &[Setting],
) -> bool {
    let (plain, reading) = (&readings[0], &readings[number]);
    let (mut gain, mut oddity) = (0, 0);
    for word in (0..settings.len()).filter(|&word| path.readings[word] == number) {
        if let (Some(weight), false) = (reading.words[word], settings[word].is_repeat) {
            let gained = plain.cost(word) - weight.cost;
            let doubt = if reading.may_be_odd { weight.oddity.max(0) } else { 0 };
            gain += gained - gained.clamp(0, reading.prices.edge / 2 + doubt);
            oddity += weight.oddity - doubt;
        }
    }
    gain >= reading.prices.entry && oddity <= gain / GAIN_FOR_ODDITY
}
