//! A whole input at once.

use std::borrow::Cow;

use super::Machine;
use crate::chunk::as_text;
use crate::{Error, Options, Report};

/// The text of a whole input, with its report.
#[derive(Clone, Debug, PartialEq)]
pub struct Decoded<'a> {
    pub(super) text: Cow<'a, str>,
    pub(super) report: Report,
}

impl<'a> Decoded<'a> {
    /// The text. It borrows from the input if that is valid UTF-8 and needed no edit.
    #[must_use]
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The text, owned.
    #[must_use]
    pub fn into_string(self) -> String {
        self.text.into_owned()
    }

    /// The encoding, and what was replaced or repaired.
    #[must_use]
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// The text and the report, with no copy of either.
    #[must_use]
    pub fn into_parts(self) -> (Cow<'a, str>, Report) {
        (self.text, self.report)
    }
}

/// Decodes a whole input with the default [`Options`], and makes its labels say UTF-8.
///
/// It cannot fail: what other entries [refuse](Options::recode_anyway) is a warning in its report.
///
/// ```
/// let decoded = unbake::decode(b"<p>\xCF\xF0\xE8\xE2\xE5\xF2, \xEC\xE8\xF0");
/// assert_eq!(decoded.text(), "<p>Привет, мир");
/// assert_eq!(decoded.report().detection().encoding().name(), "windows-1251");
/// ```
#[must_use]
pub fn decode(bytes: &[u8]) -> Decoded<'_> {
    run(&mut Machine::new(&Options::new().recode_anyway(true)), bytes)
}

/// The visible text of a whole page or feed, with the default [`Options`].
///
/// Tags, comments, scripts, styles and templates are left out, and references are decoded. Blocks
/// and `br` end a line, table cells are parted by a tab, and `pre` keeps its white space. A power
/// gets a `^`, struck text stands between `~~`, and a ruby reading in brackets. Input that is not
/// markup passes through.
///
/// ```
/// let page = b"<title>Caf\xE9</title><script>x()</script><p><s>&euro;5</s> &euro;4";
/// assert_eq!(unbake::text(page).text(), "Café\n~~€5~~ €4\n");
/// ```
#[must_use]
pub fn text(bytes: &[u8]) -> Decoded<'_> {
    run(&mut Machine::for_visible_text(&Options::new()), bytes)
}

impl Options {
    /// Like [`text()`], with these options. It never starts with a BOM.
    ///
    /// # Errors
    ///
    /// As for [`decode`](Self::decode).
    pub fn text<'a>(&self, bytes: &'a [u8]) -> Result<Decoded<'a>, Error> {
        try_run(Machine::for_visible_text(self), bytes)
    }

    /// Decodes a whole input.
    ///
    /// # Errors
    ///
    /// Under [`ErrorMode::Strict`](crate::ErrorMode::Strict), at the first undecodable bytes; and
    /// for a file that [recoding would break](Self::recode_anyway).
    ///
    /// ```
    /// let options = unbake::Options::new().repair(true);
    /// assert_eq!(options.decode("cafÃ©".as_bytes())?.text(), "café");
    /// # Ok::<(), unbake::Error>(())
    /// ```
    pub fn decode<'a>(&self, bytes: &'a [u8]) -> Result<Decoded<'a>, Error> {
        try_run(Machine::new(self), bytes)
    }
}

fn try_run(mut machine: Machine, bytes: &[u8]) -> Result<Decoded<'_>, Error> {
    let decoded = run(&mut machine, bytes);
    machine.end().transpose()?;
    Ok(decoded)
}

fn run<'a>(machine: &mut Machine, bytes: &'a [u8]) -> Decoded<'a> {
    // Borrowing takes a check in any case, and on legacy bytes this one ends at the first error.
    let verbatim = match simdutf8::compat::from_utf8(bytes) {
        Ok(valid) => &valid[machine.feed_valid(valid)],
        Err(_) => as_text(&bytes[machine.feed(bytes, true)]),
    };
    let text = match as_text(machine.text()) {
        "" => Cow::Borrowed(verbatim),
        written => Cow::Owned([written, verbatim].concat()),
    };
    Decoded { text, report: machine.report() }
}
