//! The gate on plain text: surveys it a passage at a time, and counts its flaws.

use std::borrow::Cow;

use super::misreading::Misreading;
use super::passages::Passages;
use super::survey::{SurveyPurpose, Surveyor};
use super::tally::Tally;
use super::{Assessment, FindingKind};
use crate::Options;
use crate::chunk::Carry;

/// The gate need not tell near relatives apart, so its passages are short, and a doubtful word makes
/// it weigh few others.
const PASSAGE: usize = 8 << 10;

/// Judges whether plain text is finished, readable UTF-8. For a page, see
/// [`Options::check_page`].
///
/// ```
/// use unbake::Verdict;
///
/// assert_eq!(unbake::check("ニュース").verdict(), Verdict::Clean);
/// assert_eq!(unbake::check("ãƒ‹ãƒ¥ãƒ¼ã‚¹").verdict(), Verdict::Garbled);
/// ```
#[must_use]
pub fn check(text: impl AsRef<[u8]>) -> Assessment {
    Options::new().check(text)
}

impl Options {
    /// Like [`check`], with this [`lang`](Self::lang) and [`min_chars`](Self::min_chars).
    ///
    /// ```
    /// let options = unbake::Options::new().min_chars(200);
    /// assert_eq!(options.check("Loading…").verdict(), unbake::Verdict::Empty);
    /// ```
    #[must_use]
    pub fn check(&self, text: impl AsRef<[u8]>) -> Assessment {
        let mut gate = TextGate::new(self);
        gate.push(text.as_ref());
        gate.finish(&[])
    }
}

pub(crate) struct TextGate {
    carry: Carry,
    surveyor: Surveyor,
    tally: Tally,
}

impl TextGate {
    pub(crate) fn new(options: &Options) -> Self {
        let surveyor = Surveyor::new(options, SurveyPurpose::Gate);
        Self { carry: Carry::default(), surveyor, tally: Tally::new(options) }
    }

    pub(crate) fn push(&mut self, text: &[u8]) {
        self.feed(text, false);
    }

    /// The verdict, given the stale labels of the document that the text came from.
    pub(crate) fn finish(mut self, stale_labels: &[String]) -> Assessment {
        self.feed(&[], true);
        self.tally.assess(stale_labels)
    }

    fn feed(&mut self, text: &[u8], last: bool) {
        self.carry.feed(text, last, |chunk| {
            let mut done = 0;
            while let Some(cut) = Passages::within(PASSAGE).next(chunk.skip(done), |_| 0) {
                let bytes = &chunk.bytes[done..done + cut.len()];
                let passage = simdutf8::basic::from_utf8(bytes)
                    .map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed);
                judge(&passage, &mut self.surveyor, &mut self.tally);
                done += cut.len();
            }
            done
        });
    }
}

fn judge(passage: &str, surveyor: &mut Surveyor, tally: &mut Tally) {
    tally.count_chars(passage);
    let mut done = 0;
    for word in surveyor.survey(passage) {
        let kind = match word.misreading {
            // The controls that this leaves are counted as controls.
            Misreading::LATIN1 => continue,
            misreading if misreading.was_utf8() => FindingKind::MisreadUtf8,
            _ => FindingKind::MisreadLegacy,
        };
        tally.count_broken(&passage[done..word.range.start]);
        done = word.range.end;
        tally.count_misread(kind, &passage[word.range], word.undone.misread as u64);
    }
    tally.count_broken(&passage[done..]);
    surveyor.move_on(passage.len());
}
