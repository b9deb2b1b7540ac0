//! Finds the misread words of a passage, for the gate and for repair alike.

use std::ops::Range;

use super::code_pages::{CodePage, PageSet};
use super::forms::Forms;
use super::misreading::{Misreading, Undone, looks_sound};
use super::scales::{Scales, Weight};
use super::screen::{Attention, Signs, screen};
use super::search::{HintedDetector, Patience, explain};
use super::spans::{self, SpanReading};
use super::words;
use crate::Options;

/// This many words speak for a text in which all have the same form.
const OPENING: usize = 24;

/// What a survey is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SurveyPurpose {
    /// Changing the text, where a false finding does harm.
    Repair,
    /// Flagging it, which takes less evidence, so that what repair leaves in doubt is still seen.
    Gate,
}

#[derive(Debug)]
pub(super) struct MisreadWord {
    pub(super) range: Range<usize>,
    pub(super) misreading: Misreading,
    pub(super) undone: Undone,
}

/// Surveys the passages of one text, each as often as it has layers.
#[derive(Clone)]
pub(super) struct Surveyor {
    purpose: SurveyPurpose,
    hints: HintedDetector,
    patience: Patience,
    /// The length of the earlier passages.
    seen: usize,
    /// What was found in the passage before. It is likelier to be in this one too.
    earlier: Vec<Precedent>,
    present: Vec<Precedent>,
}

#[derive(Clone, Copy, Debug)]
struct Precedent {
    misreading: Misreading,
    /// Whether the passage ended in a long span of it.
    goes_on: bool,
}

impl Surveyor {
    pub(super) fn new(options: &Options, purpose: SurveyPurpose) -> Self {
        let (hints, patience) = (HintedDetector::of(options), Patience::default());
        Self { purpose, hints, patience, seen: 0, earlier: Vec::new(), present: Vec::new() }
    }

    /// Leaves a passage of `length` bytes for the next.
    pub(super) fn move_on(&mut self, length: usize) {
        self.seen = self.seen.saturating_add(length);
        if self.present.iter().any(|it| it.misreading.page_of_utf8().is_none()) {
            self.patience = Patience::default();
        }
        self.earlier = std::mem::take(&mut self.present);
    }

    /// The words of `text` from which one layer of misreading can be taken off.
    pub(super) fn survey(&mut self, text: &str) -> Vec<MisreadWord> {
        self.survey_by_opening(text).unwrap_or_else(|| self.survey_each_word(text))
    }

    /// If all of a long text is UTF-8 that was misread through one page, its first words show that.
    /// Of the others, only those that look sound need weighing.
    fn survey_by_opening(&mut self, text: &str) -> Option<Vec<MisreadWord>> {
        let mut ranges = words::all(text.as_bytes());
        let (mut pages, mut end) = (PageSet::MAX, 0);
        for _ in 0..OPENING {
            let word = ranges.next()?;
            end = word.end;
            pages &= Forms::of(&text[word]).flawless;
            if pages == 0 {
                return None;
            }
        }
        let mut trial = self.clone();
        let mut found = trial.survey_each_word(&text[..end]);
        let misreading = found.get(OPENING - 1)?.misreading;
        let page = misreading.page_of_utf8()?;
        if found.iter().any(|word| word.misreading != misreading) {
            return None;
        }
        let cost = |word: &str| Scales::new().weigh(word).cost;
        for range in ranges {
            let word = &text[range.clone()];
            let undone = Undone::flawless(word, page)?;
            if looks_sound(word) && cost(word) <= cost(&undone.text) {
                return None;
            }
            found.push(MisreadWord { range, misreading, undone });
        }
        *self = trial;
        Some(found)
    }

    fn survey_each_word(&mut self, text: &str) -> Vec<MisreadWord> {
        let suspects = self.suspects(text);
        if suspects.is_empty() {
            return Vec::new();
        }
        let pages = suspects.iter().filter_map(|suspect| suspect.page_of_utf8());
        let pages = pages.map(CodePage::alone).fold(0, |all, page| all | page);
        let next = |from| Some(words::rejoined(text, words::next(text.as_bytes(), from)?, pages));
        let ranges = Vec::from_iter(std::iter::successors(next(0), |word| next(word.end)));
        let words = || ranges.iter().map(|range| &text[range.clone()]);

        let mut scales = Scales::new();
        let mut readings = vec![SpanReading::plain(words().map(|word| scales.weigh(word)))];
        readings.extend(suspects.iter().map(|&suspect| self.reading(suspect, words())));
        let chosen = spans::choose(&readings, &words::settings(text.as_bytes(), &ranges));
        self.note(&suspects, &chosen);

        let misread = ranges.into_iter().zip(chosen).filter_map(|(range, number)| {
            let misreading = suspects[number.checked_sub(1)?];
            let undone = misreading.undo(&text[range.clone()]).filter(|it| it.misread > 0)?;
            Some(MisreadWord { range, misreading, undone })
        });
        misread.collect()
    }

    fn suspects(&mut self, text: &str) -> Vec<Misreading> {
        let is_hurried = self.purpose == SurveyPurpose::Gate;
        let density = if is_hurried { 2 } else { 4 };
        let Signs { mut suspects, odd_words } =
            screen(text, Attention { density, is_hurried, seen: self.seen });
        // A span that reached the end of the last passage may go on, and then needs no search.
        let going_on = self.earlier.iter().filter(|it| it.goes_on && self.present.is_empty());
        let mut more = Vec::from_iter(going_on.map(|it| it.misreading));
        let explains = |misreading: &Misreading| {
            let mut scales = Scales::new();
            let weights = odd_words.iter().map(|word| misreading.weigh(word, &mut scales));
            weights.sum::<Option<Weight>>().is_some_and(|weight| weight.oddity <= 0)
        };
        if !odd_words.is_empty() && !more.iter().any(explains) && self.patience.allows_search() {
            more.extend(explain(&odd_words, text, &self.hints));
            self.patience.searched();
        }
        for misreading in more {
            suspects.extend(Some(misreading).filter(|it| !suspects.contains(it)));
        }
        suspects
    }

    fn reading<'a>(
        &self,
        misreading: Misreading,
        words: impl Iterator<Item = &'a str>,
    ) -> SpanReading {
        let mut prices = misreading.prices();
        if self.purpose == SurveyPurpose::Gate {
            let quarters = if misreading.was_utf8() { 2 } else { 3 };
            for price in [&mut prices.entry, &mut prices.edge, &mut prices.inner_edge] {
                *price = *price * quarters / 4;
            }
        }
        match self.earlier.iter().find(|it| it.misreading == misreading) {
            Some(Precedent { goes_on: true, .. }) => prices.entry = 0,
            Some(_) => prices.entry /= 2,
            None => {}
        }
        let mut scales = Scales::new();
        let words = words.map(|word| misreading.weigh_as_evidence(word, &mut scales)).collect();
        SpanReading { prices, may_be_odd: misreading.was_utf8(), words }
    }

    fn note(&mut self, suspects: &[Misreading], chosen: &[usize]) {
        const LONG_SPAN: usize = 8;
        for (number, &misreading) in (1..).zip(suspects).filter(|(it, _)| chosen.contains(it)) {
            let goes_on = chosen.iter().rev().take(LONG_SPAN).all(|&it| it == number);
            self.present.push(Precedent { misreading, goes_on });
        }
    }
}
