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

impl Decoded<'_> {
    /// The text. It borrows from the input if that is valid UTF-8 and no edit was asked for.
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
}

/// Decodes a whole input with the default [`Options`], under which nothing can fail.
///
/// Declarations are left as they are; see [`Options::declaration`].
///
/// ```
/// let decoded = unbake::decode(b"<p>\xCF\xF0\xE8\xE2\xE5\xF2, \xEC\xE8\xF0");
/// assert_eq!(decoded.text(), "<p>Привет, мир");
/// assert_eq!(decoded.report().detection().encoding().name(), "windows-1251");
/// ```
#[must_use]
pub fn decode(bytes: &[u8]) -> Decoded<'_> {
    run(&mut Machine::new(&Options::new()), bytes)
}

impl Options {
    /// Decodes a whole input.
    ///
    /// # Errors
    ///
    /// Under [`ErrorMode::Strict`](crate::ErrorMode::Strict), at the first undecodable bytes.
    ///
    /// ```
    /// let options = unbake::Options::new().repair(true);
    /// assert_eq!(options.decode("cafÃ©".as_bytes())?.text(), "café");
    /// # Ok::<(), unbake::Error>(())
    /// ```
    pub fn decode<'a>(&self, bytes: &'a [u8]) -> Result<Decoded<'a>, Error> {
        let mut machine = Machine::new(self);
        let decoded = run(&mut machine, bytes);
        machine.end().transpose()?;
        Ok(decoded)
    }
}

fn run<'a>(machine: &mut Machine, bytes: &'a [u8]) -> Decoded<'a> {
    let verbatim = as_text(&bytes[machine.feed(bytes, true)]);
    let text = match as_text(machine.text()) {
        "" => Cow::Borrowed(verbatim),
        written => Cow::Owned([written, verbatim].concat()),
    };
    Decoded { text, report: machine.report() }
}
