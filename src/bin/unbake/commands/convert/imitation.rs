//! What iconv and nkf do to decoded text, for a command that was started under their name.

use std::io::{self, Write};

use crate::args::Habits;

/// The full-width forms of U+FF61 to U+FF9F.
const WIDE_KANA: &str = "。「」、・ヲァィゥェォャュョッーアイウエオカキクケコサシスセソ\
    タチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワン゛゜";
/// The charsets of the MIME words that nkf decodes.
const WORD_CHARSETS: [&str; 6] =
    ["iso-2022-jp", "shift_jis", "euc-jp", "utf-8", "iso-8859-1", "us-ascii"];

pub fn is_needed(habits: Habits) -> bool {
    habits.is_ascii_only || habits.widens_kana || habits.refuses_encoded_words
}

/// Takes whole characters, as the library gives them.
pub struct Imitation<W> {
    habits: Habits,
    skips_errors: bool,
    output: W,
    text: String,
    /// A widened kana, which waits in case a voicing mark follows.
    kana: Option<char>,
    /// The text since the last `=`, for as long as it may open an encoded word.
    opening: String,
}

impl<W: Write> Imitation<W> {
    pub fn new(habits: Habits, skips_errors: bool, output: W) -> Self {
        let (text, opening) = Default::default();
        Self { habits, skips_errors, output, text, kana: None, opening }
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.output.write_all(String::from_iter(self.kana).as_bytes())
    }

    fn push(&mut self, character: char) -> io::Result<()> {
        if self.habits.is_ascii_only && !character.is_ascii() {
            return match self.skips_errors {
                true => Ok(()),
                false => Err(io::Error::other("a byte is not valid in ASCII")),
            };
        }
        if self.habits.refuses_encoded_words && self.opens_encoded_word(character) {
            return Err(io::Error::other(
                "nkf would decode a MIME word here, and unbake does not; -m0 leaves it as it is",
            ));
        }
        let waiting = self.kana.take();
        if let Some(voiced) = waiting.and_then(|kana| with_mark(kana, character)) {
            self.text.push(voiced);
            return Ok(());
        }
        self.text.extend(waiting);
        match widened(character).filter(|_| self.habits.widens_kana) {
            Some(wide) => self.kana = Some(wide),
            None => self.text.push(character),
        }
        Ok(())
    }

    fn opens_encoded_word(&mut self, character: char) -> bool {
        if character == '=' || self.opening.len() > "=?iso-2022-jp?".len() {
            self.opening.clear();
        }
        if character == '=' || !self.opening.is_empty() {
            self.opening.push(character.to_ascii_lowercase());
        }
        let charset = self.opening.strip_prefix("=?").and_then(|rest| rest.strip_suffix('?'));
        charset.is_some_and(|charset| WORD_CHARSETS.contains(&charset))
    }
}

impl<W: Write> Write for Imitation<W> {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        let pushed = String::from_utf8_lossy(text).chars().try_for_each(|it| self.push(it));
        self.output.write_all(self.text.as_bytes())?;
        self.text.clear();
        pushed.map(|()| text.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.output.flush()
    }
}

fn widened(character: char) -> Option<char> {
    let is_narrow = ('｡'..='ﾟ').contains(&character);
    is_narrow.then(|| WIDE_KANA.chars().nth(character as usize - '｡' as usize))?
}

/// In Unicode, a kana's voiced form follows it, and its half-voiced form follows that.
fn with_mark(kana: char, mark: char) -> Option<char> {
    match mark {
        'ﾞ' if kana == 'ウ' => Some('ヴ'),
        'ﾞ' if "カキクケコサシスセソタチツテトハヒフヘホ".contains(kana) => {
            char::from_u32(kana as u32 + 1)
        }
        'ﾟ' if "ハヒフヘホ".contains(kana) => char::from_u32(kana as u32 + 2),
        _ => None,
    }
}
