//! The gate's counts, and the verdict that they add up to.

use std::ops::RangeInclusive;

use super::assessment::Findings;
use super::spots::{count_each, for_each_spot, within};
use super::{Assessment, FindingKind, Verdict, expected_script, words};
use crate::Options;

/// Flaws in fewer places are a quotation or a clipped summary, unless they are half of the text.
/// A misread word counts as one place, however often it is quoted.
const FEW_PLACES: u64 = 3;
const ONE_IN_FEW_PLACES: u64 = 2;
/// Text without spaces makes long words, so each this many misread characters count once more.
const CHARS_TO_A_PLACE: u64 = 16;
/// From that many places, one flawed character in this many is about one in every line.
const ONE_IN_ALL: u64 = 40;
/// From this many places, one flawed character in this many non-ASCII ones is garbling too, as in
/// a long English page whose every accent and quote is broken.
const MANY_PLACES: u64 = 8;
const ONE_IN_NON_ASCII: u64 = 12;
/// The expected script is missing if it has under one character in this many, of at least so many.
const ONE_IN_SCRIPT: u64 = 50;
const FEWEST_FOR_SCRIPT: u64 = 30;

pub(super) struct Tally {
    /// Bytes that are not UTF-8 fail a text, however few they are.
    pub(super) has_invalid_bytes: bool,
    /// The first place with such bytes in a document, whether it is visible or not.
    pub(super) hidden_error: Option<String>,
    min_chars: u64,
    chars: u64,
    non_ascii: u64,
    findings: Findings,
    flawed: u64,
    /// Runs of U+FFFD or of C1 controls, and distinct misread words.
    places: u64,
    /// The first distinct misread words.
    misread_words: Vec<String>,
    ascii_controls: u64,
    first_ascii_control: Option<u8>,
    script: Option<RangeInclusive<char>>,
    in_script: u64,
    /// The first bytes of the text, to show what stood in place of the expected script.
    opening: Vec<u8>,
}

impl Tally {
    pub(super) fn new(options: &Options) -> Self {
        Self {
            has_invalid_bytes: false,
            hidden_error: None,
            min_chars: options.min_chars,
            chars: 0,
            non_ascii: 0,
            findings: Findings::default(),
            flawed: 0,
            places: 0,
            misread_words: Vec::new(),
            ascii_controls: 0,
            first_ascii_control: None,
            script: options.lang.as_deref().and_then(expected_script::letters_of),
            in_script: 0,
            opening: Vec::new(),
        }
    }

    /// Counts the characters of the next passage, and its ASCII controls.
    pub(super) fn count_chars(&mut self, passage: &str) {
        let bytes = passage.as_bytes();
        let [ascii, non_ascii, controls] = count_each(
            bytes,
            #[inline(always)]
            |[first, second, third]| {
                let is_visible = (first >= 0xC0) & !is_invisible(first, second, third);
                [within(first, b'!', b'~'), is_visible, is_ascii_control(&first)]
            },
        );
        self.non_ascii += non_ascii;
        self.chars += ascii + non_ascii;
        if controls > 0 {
            self.count_ascii_controls(bytes);
        }
        if let Some(letters) = &self.script {
            const OPENING: usize = 128;
            self.opening.extend(bytes.iter().take(OPENING - self.opening.len()));
            self.in_script += match letters.start().is_ascii() {
                true => count_each(bytes, |[byte, ..]| [byte.is_ascii_alphabetic()])[0],
                false => passage.chars().filter(|char| letters.contains(char)).count() as u64,
            };
        }
    }

    fn count_ascii_controls(&mut self, bytes: &[u8]) {
        // A terminal's colours are no flaw. `tput` ends them with a choice of character set.
        let is_colour = |at: usize| {
            matches!(bytes[at..], [0x1B, b'[', ..] | [0x1B, b'(', b'B', 0x1B, b'[', ..])
        };
        for at in (0..bytes.len()).filter(|&at| is_ascii_control(&bytes[at]) && !is_colour(at)) {
            self.ascii_controls += 1;
            self.first_ascii_control.get_or_insert(bytes[at]);
        }
    }

    /// Counts U+FFFD and C1 controls in `text`, which is not misread.
    pub(super) fn count_broken(&mut self, text: &str) {
        let is_broken = |_, lead, second| {
            ((lead == 0xC2) & (second < 0xA0)) | ((lead == 0xEF) & (second == 0xBF))
        };
        let (mut run_end, mut word) = (None, 0..0);
        for_each_spot(text.as_bytes(), is_broken, |at| {
            let Some(char) = text[at..].chars().next() else { return };
            let Some(kind) = broken_kind(char) else { return };
            if at >= word.end {
                word = words::around(text.as_bytes(), word.end, at);
            }
            self.findings.add(kind, 1, &text[word.clone()]);
            self.flawed += 1;
            self.places += u64::from(run_end != Some(at));
            run_end = Some(at + char.len_utf8());
        });
    }

    /// Counts a `word` of which `flawed` characters are misread.
    pub(super) fn count_misread(&mut self, kind: FindingKind, word: &str, flawed: u64) {
        self.findings.add(kind, flawed, word);
        self.flawed += flawed;
        if self.places < MANY_PLACES && !self.misread_words.iter().any(|known| known == word) {
            self.misread_words.push(word.to_owned());
            self.places += 1 + flawed / CHARS_TO_A_PLACE;
        }
        for _ in word.matches(char::REPLACEMENT_CHARACTER) {
            self.findings.add(FindingKind::Replacement, 1, word);
            self.flawed += 1;
            self.places += 1;
        }
    }

    pub(super) fn assess(mut self, stale_labels: &[String]) -> Assessment {
        if let Some(control) = self.first_ascii_control {
            self.findings.add(
                FindingKind::Control,
                self.ascii_controls,
                &char::from(control).to_string(),
            );
        }
        if let Some(sample) = self.hidden_error.take().filter(|_| !self.has_invalid_bytes) {
            self.findings.add(FindingKind::Replacement, 1, &sample);
            self.has_invalid_bytes = true;
        }
        for label in stale_labels {
            self.findings.add(FindingKind::StaleLabel, 1, label);
        }
        let wrong_script = self.script.is_some()
            && self.chars >= FEWEST_FOR_SCRIPT
            && self.in_script * ONE_IN_SCRIPT < self.chars;
        if wrong_script {
            self.findings.add(
                FindingKind::WrongScript,
                self.chars - self.in_script,
                String::from_utf8_lossy(&self.opening).trim(),
            );
        }
        let garbled = wrong_script || self.has_invalid_bytes || self.is_garbled();
        let findings = self.findings.into_vec();
        // Garbling comes first, since fetching again would not cure it.
        let verdict = if garbled {
            Verdict::Garbled
        } else if self.chars < self.min_chars {
            Verdict::Empty
        } else if findings.is_empty() {
            Verdict::Clean
        } else {
            Verdict::Blemished
        };
        Assessment { verdict, chars: self.chars, findings }
    }

    fn is_garbled(&self) -> bool {
        let places = self.places;
        let (flawed, all) = (self.flawed + self.ascii_controls, self.chars + self.ascii_controls);
        // Editors leave the odd ASCII control in sound text, so those count only by their density.
        let scattered = places >= FEW_PLACES || self.ascii_controls >= MANY_PLACES;
        (flawed > 0 && flawed * ONE_IN_FEW_PLACES >= all)
            || (scattered && flawed * ONE_IN_ALL >= all)
            || (places >= MANY_PLACES && self.flawed * ONE_IN_NON_ASCII >= self.non_ascii)
    }
}

fn broken_kind(char: char) -> Option<FindingKind> {
    match char {
        char::REPLACEMENT_CHARACTER => Some(FindingKind::Replacement),
        '\u{80}'..='\u{9F}' => Some(FindingKind::Control),
        _ => None,
    }
}

/// Whether the character that starts with these bytes is white space beyond ASCII, U+200B or U+FEFF.
#[inline(always)]
fn is_invisible(first: u8, second: u8, third: u8) -> bool {
    let is = |bytes: [u8; 3]| (first == bytes[0]) & (second == bytes[1]) & (third == bytes[2]);
    let is_space = (third <= 0x8B) | (third | 1 == 0xA9) | (third == 0xAF);
    (first == 0xC2) & ((second == 0x85) | (second == 0xA0))
        | (first == 0xE2) & (second == 0x80) & is_space
        | is([0xE1, 0x9A, 0x80])
        | is([0xE2, 0x81, 0x9F])
        | is([0xE3, 0x80, 0x80])
        | is([0xEF, 0xBB, 0xBF])
}

#[inline(always)]
fn is_ascii_control(&byte: &u8) -> bool {
    (byte < b' ') & !within(byte, b'\t', b'\r') | (byte == 0x7F)
}
