//! Repair of a string that is text already.

use super::{Decoded, Machine, Transcoder};
use crate::lazy::Lazy;
use crate::mojibake::Repair;
use crate::{DeclarationMode, Detection, Encoding, InputType, Options, Report, Source};

/// Undoes the mojibake in a string, and leaves sound text as it is.
///
/// ```
/// assert_eq!(unbake::repair("Die BÃ¼cherei").text(), "Die Bücherei");
/// assert_eq!(unbake::repair("Die Bücherei").report().repairs(), 0);
/// ```
#[must_use]
pub fn repair(text: &str) -> Decoded<'_> {
    Options::new().repair_text(text)
}

impl Options {
    /// Like [`repair`], with this [`lang`](Self::lang) and [`url`](Self::url) as hints.
    ///
    /// No encoding is detected, and no declaration is touched. The string is plain text unless
    /// the options give a [type](Self::input_type); in markup, mojibake that was written as
    /// character references is mended too.
    #[must_use]
    pub fn repair_text<'a>(&self, text: &'a str) -> Decoded<'a> {
        let input_type = self.stated_type().unwrap_or(InputType::Text);
        let mut repair = Repair::new(self, input_type);
        let text = repair.mend_all(text);
        let report = Report {
            detection: Detection::of_text(input_type),
            replaced: 0,
            first_replaced: None,
            repairs: repair.repairs(),
            breakage: None,
        };
        Decoded { text, report }
    }

    /// [`repair_text`](Self::repair_text) for a text that arrives in parts, as UTF-8. Stray bytes
    /// of another encoding are mended too.
    #[must_use]
    pub fn repair_transcoder(&self) -> Transcoder {
        let Self { tld, lang, window, .. } = self.clone();
        let options = Options { tld, lang, window, ..Options::new() }
            .input_type(self.stated_type().unwrap_or(InputType::Text))
            .force(Encoding::UTF_8)
            .declaration(DeclarationMode::Keep)
            .repair(true);
        Transcoder::new(Machine::for_string(&options))
    }
}

impl Detection {
    /// What is said of a string, whose encoding is in no doubt.
    fn of_text(input_type: InputType) -> Self {
        Self {
            encoding: Encoding::UTF_8,
            source: Source::Forced,
            confidence: 1.0,
            alternatives: Vec::new(),
            is_mixed: false,
            mixed: Vec::new(),
            language: Lazy::new(|| None),
            declarations: Vec::new(),
            input_type,
            is_final: true,
            window_filled: false,
            is_binary: false,
        }
    }
}
