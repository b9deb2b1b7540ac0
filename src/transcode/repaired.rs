//! Repair of a string that is text already.

use std::borrow::Cow;
use std::iter;

use super::stages::Stages;
use super::{Decoded, Machine, Transcoder};
use crate::chunk::{Buffer, as_text};
use crate::lazy::Lazy;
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

/// [`repair`] for each cell of a column. Cells are evidence for each other, so one that is too short
/// to be sure of is mended where its neighbours were garbled in the same way.
///
/// A cell that does not change is borrowed. The work is done as the results are asked for, about
/// 64 KiB at a time.
///
/// ```
/// let cells = ["KrakÃ³w", "Å»ory", "Ä…", "Gdynia"];
/// assert!(unbake::repair_all(cells).eq(["Kraków", "Żory", "ą", "Gdynia"]));
/// ```
pub fn repair_all<'a, I>(cells: I) -> impl Iterator<Item = Cow<'a, str>> + use<'a, I>
where
    I: IntoIterator<Item = &'a str>,
{
    Options::new().repair_all(cells)
}

impl Options {
    /// Like [`repair_all`], with the hints and the type that [`repair_text`](Self::repair_text) takes.
    pub fn repair_all<'a, I>(&self, cells: I) -> impl Iterator<Item = Cow<'a, str>> + use<'a, I>
    where
        I: IntoIterator<Item = &'a str>,
    {
        const GROUP: usize = 64 << 10;
        let (options, mut cells) = (self.clone().line_buffered(false), cells.into_iter().fuse());
        let next_group = move || {
            let (mut group, mut length) = (Vec::new(), 0);
            while length < GROUP
                && let Some(cell) = cells.next()
            {
                group.push(cell);
                length += cell.len() + 1;
            }
            (!group.is_empty()).then(|| options.repair_group(&group))
        };
        iter::from_fn(next_group).flatten()
    }

    /// Mends `cells` as the lines of one text, and then each alone, so that none fares worse for
    /// its company.
    fn repair_group<'a>(&self, cells: &[&'a str]) -> Vec<Cow<'a, str>> {
        let joined = cells.join("\n");
        let mended = self.repair_text(&joined).text;
        // Mending UTF-16 can make line ends, and then the lines are no longer the cells.
        let line_ends = |text: &str| memchr::memchr_iter(b'\n', text.as_bytes()).count();
        let is_in_step = line_ends(&mended) == line_ends(&joined) && !joined.contains('\0');
        let mut rest = if is_in_step { &*mended } else { &joined };
        let mend = |&cell: &&'a str| {
            let end = memchr::memchr_iter(b'\n', rest.as_bytes()).nth(line_ends(cell));
            let own = &rest[..end.unwrap_or(rest.len())];
            rest = &rest[end.map_or(rest.len(), |end| end + 1)..];
            // `ï»¿` has become a BOM, which goes as it does at the start of a text.
            let own =
                if cell.starts_with('\u{FEFF}') { own } else { own.trim_start_matches('\u{FEFF}') };
            match own == cell {
                true => self.repair_text(cell).text,
                false => self.repair_text(own).into_string().into(),
            }
        };
        cells.iter().map(mend).collect()
    }

    /// Like [`repair`], with this [`lang`](Self::lang) and [`url`](Self::url) as hints.
    ///
    /// No encoding is detected, and no declaration is touched. The string is plain text unless
    /// the options give a [type](Self::input_type); in markup, mojibake that was written as
    /// character references is mended too.
    #[must_use]
    pub fn repair_text<'a>(&self, text: &'a str) -> Decoded<'a> {
        let input_type = self.stated_type().unwrap_or(InputType::Text);
        let (mut stages, mut written) = (Stages::for_string(self, input_type), Buffer::default());
        let text = match stages.run(&[], (&mut written, text.as_bytes()), None, true) {
            0 => text.into(),
            taken => [as_text(&written), &text[taken..]].concat().into(),
        };
        let report = Report {
            detection: Detection::of_text(input_type),
            replaced: 0,
            first_replaced: None,
            repairs: stages.repairs(),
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
