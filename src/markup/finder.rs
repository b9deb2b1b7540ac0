//! Finds every way in which a document names its encoding, as it streams.

use std::ops::Range;

use super::declaration::{Edit, Found};
use super::directive::Directives;
use super::formats::{Format, Kind};
use super::lines::Lines;
use super::searched::is_searched_for;
use super::tags::{Pace, Tags};
use crate::chunk::distance;
use crate::{InputType, Options, Source};

/// How far before the end of a meta its program is looked at.
const CONTEXT: usize = 1024;

/// What a search comes across.
pub(crate) enum Sighting {
    Declaration(Found),
    /// What else must change, so that the document is read as UTF-8.
    Edit(Edit),
    /// The `</meta>` that closes a removable declaration, as XML allows.
    Closing(Range<u64>),
}

/// What comes after the bytes that are fed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Next {
    More,
    /// More, but beyond the scan limit, where only the labels of a dump or of cards count.
    Limit,
    End,
}

/// The caller tells it of the scan limit, which bounds its memory.
#[derive(Clone, Debug)]
pub(crate) struct Finder {
    tags: Tags,
    directives: Option<Directives>,
    lines: Option<Lines>,
    /// The last bytes that were fed, while tags are looked for.
    recent: Vec<u8>,
    fed: u64,
    /// No tag that ends after this offset is a declaration.
    tags_end: u64,
    is_stale: bool,
}

impl Finder {
    pub(crate) fn new(input_type: InputType, options: &Options) -> Self {
        Self::at(Pace::KeepingUp, input_type, options)
    }

    /// A faster finder, which may find where a declaration starts only when it comes to the label.
    pub(crate) fn skimming(input_type: InputType, options: &Options) -> Self {
        Self::at(Pace::Skimming, input_type, options)
    }

    /// A slower finder, which knows what can be removed and misses no [`Sighting::Closing`].
    pub(crate) fn thorough(input_type: InputType, options: &Options) -> Self {
        Self::at(Pace::Thorough, input_type, options)
    }

    fn at(pace: Pace, input_type: InputType, options: &Options) -> Self {
        let is_markup = input_type.is_markup();
        Self {
            tags: Tags::new(pace, input_type),
            directives: is_markup.then(Directives::default),
            lines: (!options.is_plain_text())
                .then(|| Lines::new(Format::by_extension(options), is_markup)),
            recent: Vec::new(),
            fed: 0,
            tags_end: u64::MAX,
            is_stale: false,
        }
    }

    /// The finder, told that no tag that ends after `offset` is a declaration.
    pub(crate) fn with_tags_end(self, offset: u64) -> Self {
        Self { tags_end: offset, ..self }
    }

    /// That offset, once the search for tags is over.
    pub(crate) fn tags_end(&self) -> Option<u64> {
        self.tags.is_done().then(|| self.tags.scanned())
    }

    /// Emits the declarations that end within `input`, in the order of their ends.
    pub(crate) fn feed(&mut self, input: &[u8], last: bool, emit: impl FnMut(Found)) {
        let (mut all, mut has_edits) = (Vec::new(), false);
        self.search(input, if last { Next::End } else { Next::More }, &mut |it| match it {
            Sighting::Declaration(found) => all.push(found),
            Sighting::Edit(_) => has_edits = true,
            Sighting::Closing(_) => {}
        });
        self.is_stale |= has_edits || all.iter().any(|found| !found.stale.is_empty());
        all.sort_by_key(|found| found.span.end);
        all.into_iter().for_each(emit);
    }

    /// The sightings come in no order.
    pub(crate) fn search(&mut self, input: &[u8], next: Next, emit: &mut dyn FnMut(Sighting)) {
        let last = next != Next::More;
        if let Some(lines) = &mut self.lines {
            lines.feed(input, false, emit);
            if next == Next::End
                || (last && !matches!(lines.kind(), Some(Kind::Dump | Kind::Cards)))
            {
                lines.feed(&[], true, emit);
            }
        }
        self.directives.iter_mut().for_each(|directives| directives.feed(input, last, emit));

        let is_program = self.kind() == Some(Kind::ServerProgram);
        let download = self.directives.as_ref().and_then(Directives::download);
        let (recent, fed) = (&self.recent, self.fed);
        let is_own = |found: &Found| {
            let from = found.span.end.saturating_sub(CONTEXT as u64).min(found.span.start);
            let part = |bytes: &'_ [u8], offset| {
                distance(offset, from, bytes.len())..distance(offset, found.span.start, bytes.len())
            };
            let (earlier, later) = (part(recent, fed - recent.len() as u64), part(input, fed));
            let is_searched = || match earlier.is_empty() {
                true => is_searched_for(&input[later], is_program),
                false => is_searched_for(&[&recent[earlier], &input[later]].concat(), is_program),
            };
            download.is_none_or(|start| found.span.start < start)
                && (found.source != Source::Meta || !is_searched())
        };
        let with_tags = &input[..distance(fed, self.tags_end, input.len())];
        self.tags.search(with_tags, last || with_tags.len() < input.len(), &mut |sighting| {
            match sighting {
                Sighting::Declaration(found) if !is_own(&found) => {}
                _ => emit(sighting),
            }
        });

        self.fed += input.len() as u64;
        if !self.tags.is_done() {
            if self.recent.len() >= 2 * CONTEXT || input.len() >= CONTEXT {
                self.recent
                    .drain(..self.recent.len().saturating_sub(CONTEXT.saturating_sub(input.len())));
            }
            self.recent.extend_from_slice(&input[input.len().saturating_sub(CONTEXT)..]);
        }
    }

    /// Whether [`feed`](Self::feed) is done, and has found no other format and nothing to rewrite.
    pub(crate) fn has_nothing_to_rewrite(&self) -> bool {
        self.is_done() && !self.is_stale && self.kind().is_none()
    }

    /// The kind of the document's format, as far as that is known.
    pub(crate) fn kind(&self) -> Option<Kind> {
        self.lines.as_ref()?.kind()
    }

    pub(crate) fn knows_kind(&self) -> bool {
        self.lines.as_ref().is_none_or(Lines::knows_kind)
    }

    pub(crate) fn is_done(&self) -> bool {
        self.tags.is_done() && self.lines.as_ref().is_none_or(Lines::is_done)
    }

    /// Where the first declaration that has not been emitted could start; or, when skimming, its
    /// label.
    pub(crate) fn undecided_from(&self) -> u64 {
        let in_lines = self.lines.as_ref().map(Lines::undecided_from);
        let in_directives = self.directives.as_ref().map(Directives::undecided_from);
        in_lines.into_iter().chain(in_directives).fold(self.tags.undecided_from(), u64::min)
    }

    /// Whether a declaration that a browser counts could still come.
    pub(crate) fn browser_is_looking(&self) -> bool {
        self.tags.browser_is_looking()
    }
}
