//! The gate on plain text: surveys it a passage at a time, and counts its flaws.

use std::borrow::Cow;

use super::misreading::Misreading;
use super::passages::{Cut, Passages};
use super::survey::Surveyor;
use super::tally::Tally;
use super::{Assessment, FindingKind, zawgyi};
use crate::Options;
use crate::chunk::{Carry, Chunk};

pub(crate) struct TextGate {
    carry: Carry,
    passages: Passages,
    surveyor: Surveyor,
    tally: Tally,
}

impl TextGate {
    pub(crate) fn new(options: &Options) -> Self {
        let surveyor = Surveyor::new(options, false);
        Self {
            carry: Carry::default(),
            passages: Passages::within(options.window),
            surveyor,
            tally: Tally::new(options),
        }
    }

    /// Notes bytes that are not UTF-8 where no reader sees them. `sample` shows the place.
    pub(crate) fn note_hidden_error(&mut self, sample: String) {
        self.tally.hidden_error.get_or_insert(sample);
    }

    /// The verdict, given the stale labels of the document that the text came from.
    pub(crate) fn assess(self, stale_labels: &[String]) -> Assessment {
        self.tally.assess(stale_labels)
    }

    pub(crate) fn feed(&mut self, text: &[u8], last: bool) {
        self.carry.feed(text, last, |chunk| {
            let mut done = 0;
            while let Some(cut) = self.passages.next(chunk.skip(done), |_| 0) {
                let bytes = &chunk.bytes[done..done + cut.len()];
                let passage = simdutf8::basic::from_utf8(bytes)
                    .map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed);
                self.tally.has_invalid_bytes |= matches!(passage, Cow::Owned(_));
                judge(&passage, &mut self.surveyor, &mut self.tally);
                done += cut.len();
            }
            done
        });
    }
}

fn judge(mut text: &str, surveyor: &mut Surveyor, tally: &mut Tally) {
    tally.count_chars(text);
    // The words are surveyed in the same company as for repair.
    while let Some(cut) = surveyor.cut(Chunk { bytes: text.as_bytes(), offset: 0, last: true }) {
        let passage;
        (passage, text) = text.split_at(cut.len());
        if !matches!(cut, Cut::Plain(_)) {
            judge_words(passage, surveyor, tally);
        }
    }
}

fn judge_words(passage: &str, surveyor: &mut Surveyor, tally: &mut Tally) {
    surveyor.begin(passage.len());
    let mut done = 0;
    for word in surveyor.survey(passage) {
        let kind = match word.misreading {
            // The controls that these leave are counted as controls.
            Some(Misreading::LATIN1) if !passage[word.range.clone()].is_ascii() => continue,
            Some(Misreading::UTF16) if word.misread == 0 => continue,
            Some(misreading) if misreading.was_utf8() => FindingKind::MisreadUtf8,
            _ => FindingKind::MisreadLegacy,
        };
        tally.count_broken(&passage[done..word.range.start]);
        done = word.range.end;
        // A word in escapes is longer than its characters.
        let source = &passage[word.range];
        let flawed = if source.is_ascii() { source.len() } else { word.misread };
        tally.count_misread(kind, source, flawed as u64);
    }
    tally.count_broken(&passage[done..]);
    for word in zawgyi::words_in(passage).map(|word| &passage[word]) {
        tally.count_misread(FindingKind::MisreadLegacy, word, word.chars().count() as u64);
    }
}
