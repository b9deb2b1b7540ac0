//! Finds the misread words of a passage. The gate counts them all, and repair mends those that are
//! beyond doubt, so the two cannot disagree.

use std::ops::Range;

use memchr::{memchr, memchr3_iter};

use super::code_pages::{CodePage, PageSet};
use super::effort::Effort;
use super::escaped::{Unescaped, escaped_like};
use super::evidence::{self, Candidate};
use super::forms::Forms;
use super::misreading::Misreading;
use super::passages::{Cut, Passages};
use super::recode::Assumed;
use super::screen::{Signs, has_remnant, screen};
use super::search::{Backoff, HintedDetector, explain};
use super::undone::Undone;
use super::weigher::{Weigher, Weight};
use super::{delimiters, shape, utf16, words};
use crate::Options;
use crate::chunk::{Chunk, ascii_len};
use crate::detect::NulRuns;
use crate::model::Cost;
use crate::spans::{self, SpanReading};

/// This many words speak for a text in which all have the same form.
const OPENING: usize = 24;
/// So do this many faults of shape, if the form is that of UTF-8 in windows-1252, and no other
/// page makes other UTF-8 of it.
const TELLING_FAULTS: i32 = 3;
/// A reading is in doubt if it leaves this many faulty words for each that it mends.
const NOISE_FOR_A_WORD: usize = 4;
/// An odd word with this many faults is garbled, even if no reading explains it.
const FAULTS_OF_GARBLING: i32 = 3;

#[derive(Debug)]
pub(super) struct MisreadWord {
    pub(super) range: Range<usize>,
    /// How it was misread, if that is known.
    pub(super) misreading: Option<Misreading>,
    /// How many of its characters were.
    pub(super) misread: usize,
    /// What to write for it, unless that is in doubt.
    pub(super) mended: Option<String>,
    /// How many characters that restores.
    pub(super) restored: usize,
}

impl MisreadWord {
    fn new(text: &str, range: Range<usize>, misreading: Misreading, undone: Undone) -> Self {
        let Undone { text: mended, misread, restored, .. } = undone;
        let mended = Some(mended).filter(|mended| *mended != text[range.clone()]);
        Self { range, misreading: Some(misreading), misread, mended, restored }
    }
}

/// Surveys the passages of one text, each as often as it has layers.
#[derive(Clone)]
pub(super) struct Surveyor {
    passages: Passages,
    line_buffered: bool,
    in_markup: bool,
    hints: HintedDetector,
    backoff: Backoff,
    effort: Effort,
    /// The length of the earlier passages, and of this one.
    seen: usize,
    length: usize,
    /// What was found in the passage before. It is likelier to be in this one too.
    earlier: Vec<Confirmed>,
    present: Vec<Confirmed>,
}

/// A misreading whose evidence was enough.
#[derive(Clone, Copy, Debug)]
struct Confirmed {
    misreading: Misreading,
    /// Whether the passage ended in a long span of it.
    goes_on: bool,
}

impl Surveyor {
    pub(super) fn new(options: &Options, in_markup: bool) -> Self {
        Self {
            passages: Passages::within(options.window),
            line_buffered: options.line_buffered,
            in_markup,
            hints: HintedDetector::of(options),
            backoff: Backoff::default(),
            effort: Effort::new(),
            seen: 0,
            length: 0,
            earlier: Vec::new(),
            present: Vec::new(),
        }
    }

    /// What `chunk` starts with, or `None` if more must be seen.
    pub(super) fn cut(&self, mut chunk: Chunk<'_>) -> Option<Cut> {
        if let Some(end) = self.line_buffered.then(|| memchr(b'\n', chunk.bytes)).flatten() {
            chunk = Chunk { last: true, ..chunk.take(end + 1) };
        }
        self.passages.next(chunk, |bytes| {
            let ascii = ascii_len(bytes);
            let may_hide_text = |&at: &usize| match bytes[at] {
                b'&' => self.in_markup,
                b'\\' => bytes.get(at + 1).is_none_or(|&next| next == b'u'),
                _ => true,
            };
            memchr3_iter(b'&', b'\\', 0, &bytes[..ascii]).find(may_hide_text).unwrap_or(ascii)
        })
    }

    /// Goes on to a passage of `length` bytes.
    pub(super) fn begin(&mut self, length: usize) {
        self.seen = self.seen.saturating_add(std::mem::replace(&mut self.length, length));
        self.effort.allow_passage(length, self.seen);
        if self.present.iter().any(|it| it.misreading.page_of_utf8().is_none()) {
            self.backoff = Backoff::default();
        }
        self.earlier = std::mem::take(&mut self.present);
    }

    /// The words of `passage` from which one layer of misreading can be taken off, in order.
    pub(super) fn survey(&mut self, passage: &str) -> Vec<MisreadWord> {
        if memchr(0, passage.as_bytes()).is_some() {
            if let Some(undone) = (!self.in_markup).then(|| utf16::undo(passage)).flatten() {
                return vec![MisreadWord::new(
                    passage,
                    0..passage.len(),
                    Misreading::UTF16,
                    undone,
                )];
            }
            let mut nuls = NulRuns::default();
            nuls.feed(Chunk { bytes: passage.as_bytes(), offset: 0, last: true });
            if nuls.is_binary() {
                return Vec::new();
            }
        }
        let mut words = self.survey_with_backslashes(passage);
        // References are looked into last, since they mostly stand for sound characters, even on a
        // garbled page.
        if self.in_markup
            && words.iter().all(|word| word.mended.is_none())
            && let Some(unescaped) = Unescaped::of_references(passage)
        {
            words = self.survey_text(&unescaped.text);
            words.retain_mut(|word| {
                let source = unescaped.source_of(&word.range);
                std::mem::replace(&mut word.range, source).len() < word.range.len()
            });
        }
        for MisreadWord { range, mended, .. } in &mut words {
            mended.take_if(|it| !delimiters::survive(passage, range.clone(), it, self.in_markup));
            self.effort.allow_mended(mended.as_ref().map_or(0, |_| range.len()));
        }
        words
    }

    fn survey_with_backslashes(&mut self, passage: &str) -> Vec<MisreadWord> {
        let Some(unescaped) = Unescaped::of_backslashes(passage, self.in_markup) else {
            return self.survey_text(passage);
        };
        let mut words = self.survey_text(&unescaped.text);
        // Whoever writes an escape for a control means it, as in `[\u0080-\uFFFF]`.
        words.retain(|word| {
            word.misreading != Some(Misreading::LATIN1)
                || !passage[unescaped.source_of(&word.range)].contains("\\u")
        });
        for MisreadWord { range, mended, .. } in &mut words {
            let source = unescaped.source_of(range);
            if source.len() > range.len() {
                *mended = mended.as_ref().map(|it| escaped_like(it, &passage[source.clone()]));
            }
            *range = source;
        }
        words
    }

    fn survey_text(&mut self, text: &str) -> Vec<MisreadWord> {
        self.survey_by_form(text).unwrap_or_else(|| self.survey_each_word(text))
    }

    /// If all of a text is flawless UTF-8 that was misread through one page, its first words show
    /// that. Of the others, only those that look sound need weighing.
    fn survey_by_form(&mut self, text: &str) -> Option<Vec<MisreadWord>> {
        let (mut pages, mut count, mut faults, mut end) = (PageSet::MAX, 0, 0, 0);
        for range in words::all(text.as_bytes()).take(OPENING) {
            let word = &text[range.clone()];
            pages &= Forms::flawless_in(word);
            if pages == 0 {
                return None;
            }
            faults += shape::faults_up_to(TELLING_FAULTS - faults, word.chars().take(OPENING));
            (count, end) = (count + 1, range.end);
        }
        let others = pages & !CodePage::WESTERN.alone();
        let agree = |char| {
            CodePage::each_in(others).all(|it| it.byte(char) == CodePage::WESTERN.byte(char))
        };
        let page = match faults >= TELLING_FAULTS
            && pages & CodePage::WESTERN.alone() != 0
            && (others == 0 || text[..end].chars().filter(|it| !it.is_ascii()).all(agree))
        {
            true => CodePage::WESTERN,
            false if count < OPENING => return None,
            false => self.page_of_all(&text[..end])?,
        };
        let misreading = Misreading::of_utf8(Assumed::Page(page));
        let cost = |word: &str| Weigher::new().weigh(word).cost;
        let misread = |range: Range<usize>| {
            let word = &text[range.clone()];
            let undone = Undone::flawless(word, page)?;
            let is_sound = !has_fault(word) && cost(word) <= cost(&undone.text);
            (!is_sound).then(|| MisreadWord::new(text, range, misreading, undone))
        };
        let found = words::all(text.as_bytes()).map(misread).collect::<Option<_>>()?;
        self.present.push(Confirmed { misreading, goes_on: true });
        Some(found)
    }

    /// The page through which each of the words of a text's `opening` is misread UTF-8.
    fn page_of_all(&self, opening: &str) -> Option<CodePage> {
        let found = self.clone().survey_each_word(opening);
        let misreading = found.get(OPENING - 1)?.misreading?;
        let is_alike = |it: &MisreadWord| it.misreading == Some(misreading) && it.mended.is_some();
        misreading.page_of_utf8().filter(|_| found.iter().all(is_alike))
    }

    fn survey_each_word(&mut self, text: &str) -> Vec<MisreadWord> {
        let Signs { mut proposals, odd_words, remnants } = screen(text, self.seen, &self.effort);
        let mut searched = self.search(&odd_words, text);
        // What explains whole stretches is weighed even with no effort left, as is the first proposal.
        let surely_weighed = searched.len() + usize::from(self.present.is_empty());
        proposals.retain(|it| !searched.contains(it));
        searched.extend(proposals);
        let proposals = searched;
        let mut found = match proposals.is_empty() {
            true => Vec::new(),
            false => self.weigh(&proposals, surely_weighed, text),
        };
        if odd_words.is_empty() && remnants.is_empty() {
            return found;
        }
        let garbled = odd_words.into_iter().filter(|word| is_garbled(word));
        let unexplained = Vec::from_iter(garbled.chain(remnants).filter_map(|word| {
            let start = word.as_ptr().addr() - text.as_ptr().addr();
            let range = start..start + word.len();
            let next = found.get(found.partition_point(|it| it.range.end <= start));
            let is_unexplained = next.is_none_or(|next| next.range.start >= range.end);
            let is_western =
                |&char: &char| !char.is_ascii() && CodePage::WESTERN.byte(char).is_some();
            let misread = word.chars().filter(is_western).count();
            is_unexplained.then_some(MisreadWord {
                range,
                misreading: None,
                misread,
                mended: None,
                restored: 0,
            })
        }));
        if !unexplained.is_empty() {
            found.extend(unexplained);
            found.sort_by_key(|word| word.range.start);
            found.dedup_by(|next, word| next.range.start < word.range.end);
        }
        found
    }

    /// The misreadings that may lie behind the `odd_words`.
    fn search(&mut self, odd_words: &[&str], text: &str) -> Vec<Misreading> {
        // A span that reached the end of the last passage may go on, and then needs no search.
        let going_on = self.earlier.iter().filter(|it| it.goes_on && self.present.is_empty());
        let mut more = Vec::from_iter(going_on.map(|it| it.misreading));
        let explains = |misreading: &Misreading| {
            let mut weigher = Weigher::new();
            let weights =
                odd_words.iter().map(|it| misreading.weigh(it, &mut weigher, &self.effort));
            weights.sum::<Option<Weight>>().is_some_and(|weight| weight.oddity <= 0)
        };
        // Nor does what the last round had to leave of UTF-8 that lost bytes.
        let is_left = |word: &&str| {
            self.present.iter().any(|it| it.misreading == Misreading::WESTERN_UTF8)
                && has_remnant(word)
        };
        let is_needed =
            !odd_words.is_empty() && !odd_words.iter().any(is_left) && !more.iter().any(explains);
        if is_needed && self.backoff.allows_search() {
            let found = explain(odd_words, text, &self.hints, &self.effort);
            more.retain(|it| !found.contains(it));
            more.extend(found);
            self.backoff.searched();
        }
        more
    }

    /// Weighs the words of `text` under each of the `proposals`, and finds those that were misread.
    fn weigh(
        &mut self,
        proposals: &[Misreading],
        surely_weighed: usize,
        text: &str,
    ) -> Vec<MisreadWord> {
        let pages = proposals.iter().filter_map(|proposal| proposal.page_of_utf8());
        let pages = pages.map(CodePage::alone).fold(0, |all, page| all | page);
        let next = |from| Some(words::rejoined(text, words::next(text.as_bytes(), from)?, pages));
        let ranges = Vec::from_iter(std::iter::successors(next(0), |word| next(word.end)));
        let word = |number: usize| &text[ranges[number].clone()];

        let (mut readings, mut completed) = (Vec::new(), Vec::new());
        for &proposal in proposals {
            if self.effort.is_spent() && readings.len() >= surely_weighed {
                break;
            }
            let (reading, undone) = self.reading(proposal, (0..ranges.len()).map(word));
            readings.push(reading);
            completed.push(undone);
        }
        // A word with one reading needs no weight, unless it shows the language of the next.
        let has_choice =
            |number| readings.iter().any(|it| matches!(it.words.get(number), Some(Some(_))));
        let mut weigher = Weigher::new();
        let plain = SpanReading::plain((0..ranges.len()).map(|number| {
            let is_needed = has_choice(number) || has_choice(number + 1);
            self.effort.spend(if is_needed { word(number).len() / 2 } else { 0 });
            if is_needed { weigher.weigh(word(number)) } else { Weight::default() }
        }));
        readings.insert(0, plain);
        let settings = spans::settings(text.as_bytes(), &ranges);
        let chosen = spans::choose(&readings, &settings);

        let mut found = Vec::new();
        for ((choice, &misreading), mut completed) in (1..).zip(proposals).zip(completed) {
            let numbers = (0..ranges.len()).filter(|&number| chosen[number] == choice);
            let mut candidates = Vec::from_iter(numbers.filter_map(|number| {
                let undone = completed[number].take().map(|undone| *undone);
                Some(Candidate {
                    number,
                    range: ranges[number].clone(),
                    setting: settings[number],
                    undone: undone.or_else(|| misreading.undo(word(number), &self.effort))?,
                    cost_as_it_stands: readings[0].words[number]?.cost,
                    cost_undone: readings[choice].words[number]?.cost,
                })
            }));
            if candidates.is_empty() {
                continue;
            }
            let entry = self.entry_price(misreading);
            let mut margin =
                evidence::margin(misreading, entry, &mut candidates, text, ranges.len());
            // In noise, some words read well in any way by chance.
            let left = (0..ranges.len()).filter(|&number| chosen[number] == 0).map(word);
            let mut faulty = left.filter(|word| has_fault(word));
            if margin >= 0 && faulty.nth(NOISE_FOR_A_WORD * (candidates.len() + 2)).is_some() {
                margin = -1;
            }
            if margin >= 0 {
                const LONG_SPAN: usize = 8;
                let goes_on = chosen.iter().rev().take(LONG_SPAN).all(|&it| it == choice);
                self.present.push(Confirmed { misreading, goes_on });
            }
            let is_found =
                |word: &Candidate| word.undone.misread > 0 && margin >= -misreading.doubt();
            found.extend(candidates.into_iter().filter(is_found).map(|word| {
                let word = MisreadWord::new(text, word.range, misreading, word.undone);
                MisreadWord { mended: word.mended.filter(|_| margin >= 0), ..word }
            }));
        }
        found.sort_by_key(|word| word.range.start);
        found
    }

    /// The `words` with `misreading` undone; and those that had to be completed, which is too slow
    /// to do twice.
    fn reading<'a>(
        &self,
        misreading: Misreading,
        words: impl Iterator<Item = &'a str>,
    ) -> (SpanReading, Vec<Option<Box<Undone>>>) {
        let mut prices = misreading.prices();
        prices.entry = (self.entry_price(misreading) - misreading.doubt()).max(0);
        let mut weigher = Weigher::new();
        let weigh = |word| {
            let Some(undone) = misreading.undo(word, &self.effort) else { return (None, None) };
            let mut weight = misreading.weigh_undone(word, &undone, &mut weigher, &self.effort);
            if misreading.is_borne_out(&undone) {
                weight.oddity = 0;
            }
            (Some(weight), (undone.losses > 0).then(|| Box::new(undone)))
        };
        let (words, completed) = words.map(weigh).unzip();
        (SpanReading { prices, may_be_odd: misreading.was_utf8(), words }, completed)
    }

    fn entry_price(&self, misreading: Misreading) -> Cost {
        match self.earlier.iter().find(|it| it.misreading == misreading) {
            Some(Confirmed { goes_on: true, .. }) => 0,
            Some(_) => misreading.prices().entry / 2,
            None => misreading.prices().entry,
        }
    }
}

/// Whether the start of `word` has a fault of shape.
fn has_fault(word: &str) -> bool {
    shape::faults_up_to(1, word.chars().take(OPENING)) > 0
}

/// Whether an odd word is garbled by its looks alone: it is all in windows-1252, as ornaments and
/// faces seldom are, and full of faults. Or it is of ideographs, and opens with a lost pair's `?`.
fn is_garbled(word: &str) -> bool {
    if word.starts_with('?') && word.chars().filter(|&char| char >= '\u{3400}').nth(1).is_some() {
        return true;
    }
    word.chars().all(|char| CodePage::WESTERN.byte(char).is_some())
        && shape::faults(word.chars().filter(|char| !char.is_control())) >= FAULTS_OF_GARBLING
        && !shape::is_list_of_letters(word)
}
