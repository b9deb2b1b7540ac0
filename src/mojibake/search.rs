//! Finds which encodings lie behind odd words, by mapping them back to bytes and detecting again.

use super::code_pages::{CodePage, PageSet, Roles};
use super::effort::Effort;
use super::misreading::Misreading;
use super::prices;
use super::recode::Assumed;
use super::weigher::{Weigher, Weight};
use crate::detect::legacy_encoding;
use crate::model::{Cost, nats};
use crate::{Encoding, Options};

/// The most code pages that are tried, and the most misreadings that come of it.
const MOST_PAGES: usize = 6;
const MOST_FOUND: usize = 3;
/// Detection weighs each byte of a sample about this many times.
const EFFORT_OF_DETECTING: usize = 4;
/// A page is less likely to be the one by this much for each character of the passage that it lacks,
/// and by this much for each of the odd words.
const LACK_IN_PASSAGE: Cost = nats(2.0);
const LACK_IN_SAMPLE: Cost = nats(6.0);
const MOST_LACK_IN_PASSAGE: Cost = nats(5.0);
/// Pages that cost this much more than the likeliest are not tried.
const MOST_OVER_LIKELIEST: Cost = nats(20.0);

/// What the caller knows about the language.
#[derive(Clone, Debug)]
pub(super) struct HintedDetector {
    tld: Option<String>,
    lang: Option<String>,
}

impl HintedDetector {
    pub(super) fn of(options: &Options) -> Self {
        Self { tld: options.tld.clone(), lang: options.lang.clone() }
    }

    /// The legacy encoding that `words` are most likely in.
    pub(super) fn legacy_encoding(&self, words: &[u8]) -> Option<Encoding> {
        let Self { tld, lang } = self.clone();
        legacy_encoding(words, &Options { tld, lang, ..Options::new() })
    }
}

/// Searches are slow, and text that is odd but sound would ask for one in every passage. So each
/// that finds nothing doubles the wait for the next, once there have been a few.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Backoff {
    failures: u32,
    waited: u32,
}

impl Backoff {
    const FREE_FAILURES: u32 = 6;
    const MOST_DOUBLINGS: u32 = 6;

    pub(super) fn allows_search(&mut self) -> bool {
        let doublings = self.failures.saturating_sub(Self::FREE_FAILURES).min(Self::MOST_DOUBLINGS);
        self.waited += 1;
        self.waited >= 1 << doublings
    }

    /// Counts a search as a failure. After a success, start anew.
    pub(super) fn searched(&mut self) {
        *self = Self { failures: self.failures.saturating_add(1), waited: 0 };
    }
}

/// The misreadings that best explain the odd `words` of `passage`.
pub(super) fn explain(
    words: &[&str],
    passage: &str,
    hints: &HintedDetector,
    effort: &Effort,
) -> Vec<Misreading> {
    let mut weigher = Weigher::new();
    let weights = Vec::from_iter(words.iter().map(|word| weigher.weigh(word)));
    let has_ideographs = words.iter().any(|word| word.contains(|char| char >= '\u{2E80}'));
    let multi_byte =
        Assumed::multi_byte_encodings().filter(|_| has_ideographs).map(Assumed::MultiByte);

    let (mut tried, mut found) = (Vec::new(), Vec::new());
    for assumed in likely_pages(words, passage).into_iter().map(Assumed::Page).chain(multi_byte) {
        let is_page = matches!(assumed, Assumed::Page(_));
        let Some(bytes) = bytes_behind(words, assumed) else { continue };
        if tried.contains(&bytes) || (is_page && tried.len() >= MOST_PAGES) {
            continue;
        }
        effort.spend(bytes.len() * EFFORT_OF_DETECTING);
        let legacy =
            hints.legacy_encoding(&bytes).filter(|it| !it.decodes_like(assumed.encoding()));
        // Through a code page, UTF-8 is found by its form.
        for actual in legacy.into_iter().chain((!is_page).then_some(Encoding::UTF_8)) {
            let misreading = Misreading { assumed, actual };
            // These words are only a sample, so the others may pay half of the price.
            let gain = gain(misreading, words, &weights, effort) - misreading.prices().entry / 2;
            found.extend((gain > 0).then_some((-gain, misreading)));
        }
        tried.push(bytes);
    }
    found.sort_by_key(|&(loss, _)| loss);
    found.into_iter().take(MOST_FOUND).map(|(_, misreading)| misreading).collect()
}

/// How much likelier `misreading` makes the words that it turns into ordinary text.
fn gain(misreading: Misreading, words: &[&str], weights: &[Weight], effort: &Effort) -> Cost {
    let mut weigher = Weigher::new();
    let gains = words.iter().zip(weights).filter_map(|(word, weight)| {
        let mended = misreading.weigh(word, &mut weigher, effort)?;
        Some((weight.cost - mended.cost - mended.oddity.max(0)).max(0))
    });
    gains.sum()
}

/// The pages that hold most of the characters, likeliest first.
fn likely_pages(words: &[&str], passage: &str) -> Vec<CodePage> {
    let in_sample = distinct(words.iter().flat_map(|word| word.chars()));
    let in_passage = distinct(passage.chars());
    let lacks = |chars: &[(char, PageSet)], page: CodePage| {
        chars.iter().filter(|(_, pages)| pages & page.alone() == 0).count() as Cost
    };
    let any = in_sample.iter().fold(0, |any, (_, pages)| any | pages);
    // Among the rare pages, some pair makes a likelier text of any unknown language.
    let often_assumed =
        CodePage::each_in(any).filter(|page| page.rarity() < prices::THROUGH_RARE_PAGE);
    let mut pages = Vec::from_iter(often_assumed.map(|page| {
        // Sound text beside the garbled may have any number of other characters.
        let elsewhere = (LACK_IN_PASSAGE * lacks(&in_passage, page)).min(MOST_LACK_IN_PASSAGE);
        (page.rarity() + LACK_IN_SAMPLE * lacks(&in_sample, page) + elsewhere, page)
    }));
    pages.sort_by_key(|&(cost, _)| cost);
    let least = pages.first().map_or(0, |&(cost, _)| cost);
    pages
        .into_iter()
        .filter(|&(cost, _)| cost < least + MOST_OVER_LIKELIEST)
        .map(|(_, page)| page)
        .collect()
}

/// Each character that some page has, with those pages.
fn distinct(chars: impl Iterator<Item = char>) -> Vec<(char, PageSet)> {
    let (mut found, mut latest) = (Vec::new(), ['\0'; 256]);
    for char in chars.filter(|char| !char.is_ascii()) {
        if std::mem::replace(&mut latest[char as usize % 256], char) != char {
            found.extend(Some((char, Roles::of(char).known)).filter(|&(_, pages)| pages != 0));
        }
    }
    found.sort_unstable();
    found.dedup();
    found
}

/// The bytes that `assumed` reads as `words`, with a space for each character that it lacks, unless
/// those are many.
fn bytes_behind(words: &[&str], assumed: Assumed) -> Option<Vec<u8>> {
    let (mut bytes, mut held, mut lacked) = (Vec::new(), 0, 0);
    for char in words.iter().flat_map(|word| word.chars().chain([' '])) {
        if assumed.encode(char, &mut bytes) {
            held += usize::from(!char.is_ascii());
        } else {
            bytes.push(b' ');
            lacked += usize::from(char != char::REPLACEMENT_CHARACTER);
        }
    }
    (held > lacked).then_some(bytes)
}
