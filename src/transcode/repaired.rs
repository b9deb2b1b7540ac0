//! Repair of a string that is text already.

use std::borrow::Cow;

use super::{Decoded, Machine, Transcoder};
use crate::chunk::as_text;
use crate::{Encoding, InputType, Options};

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
        let mut machine = self.repair_machine();
        machine.feed(text.as_bytes(), true);
        Decoded { text: Cow::Owned(as_text(machine.text()).into()), report: machine.report() }
    }

    /// [`repair_text`](Self::repair_text) for a text that arrives in parts, as UTF-8. Stray bytes
    /// of another encoding are mended too.
    #[must_use]
    pub fn repair_transcoder(&self) -> Transcoder {
        Transcoder::new(self.repair_machine())
    }

    fn repair_machine(&self) -> Machine {
        let options = Options { tld: self.tld.clone(), lang: self.lang.clone(), ..Options::new() }
            .input_type(self.stated_type().unwrap_or(InputType::Text))
            .force(Encoding::UTF_8)
            .repair(true);
        Machine::new(&options)
    }
}
