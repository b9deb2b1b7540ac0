//! Passes text on in the encoding that it is in, and reads a passage where that is in doubt.

use std::ops::Range;

use super::effort::Effort;
use super::parts::Part;
use super::passage::{self, MOST_SETTLED_WORDS, Outcome};
use super::priced_words::Context;
use super::reach::{self, LONGEST_REACH};
use super::scan::{OddPlace, Scan};
use super::tally::{DOUBTFUL, Tally};
use super::widths::{self, bom_len, width_of};
use super::{Form, Main, Mode, Rules, Sink, Span, can_mix, extends_ascii};
use crate::Encoding;
use crate::chunk::{Chunk, distance};
use crate::codec::{SingleByte, utf8_variant};
use crate::detect::binary::NulRuns;
use crate::detect::byte_set::Differences;
use crate::detect::words::in_word;

/// How much is held after the byte that opens a passage. Only the first half is settled by it.
const PASSAGE: usize = 8 << 10;
/// How many bytes that have been passed on are kept, to see a line and a word from their starts.
const CONTEXT: usize = LONGEST_REACH + 2;
/// The words in this many bytes before a passage are read again. They are too few to fill one.
const EARLIER_WORDS: usize = 96;
/// After a change, this many passages are read whether or not anything triggers them.
const ALERT_PASSAGES: u8 = 4;

pub(super) struct Cutter {
    pub(super) main: Main,
    /// The encoding that the text is in at `passed`.
    pub(super) current: Encoding,
    /// The offset up to which the input has been passed on.
    pub(super) passed: u64,
    /// Where the latest passage ended.
    pub(super) settled: u64,
    /// How many more passages are read without a trigger.
    pub(super) alert: u8,
    pub(super) scan: Scan,
    pub(super) effort: Effort,
    pub(super) tally: Tally,
    pub(super) nuls: NulRuns,
}

impl Default for Cutter {
    fn default() -> Self {
        Self {
            current: Encoding::UTF_8,
            main: Main::default(),
            passed: 0,
            settled: 0,
            alert: 0,
            scan: Scan::default(),
            effort: Effort::FRESH,
            tally: Tally::default(),
            nuls: NulRuns::default(),
        }
    }
}

impl Cutter {
    pub(super) fn follow(&mut self, main: Main) {
        let is_wide = width_of(self.current).is_some();
        if self.current == self.main.encoding || !(can_mix(main.encoding) || is_wide) {
            self.go_on_in(main.encoding);
        }
        self.main = main;
    }

    fn go_on_in(&mut self, encoding: Encoding) {
        if std::mem::replace(&mut self.current, encoding) != encoding {
            self.scan.forget_encoding();
        }
    }

    /// What narrow text is in unless it shows otherwise.
    pub(super) fn usual(&self) -> Encoding {
        Some(self.main.encoding).filter(|&it| extends_ascii(it)).unwrap_or(Encoding::UTF_8)
    }

    /// Whether no span can start.
    pub(super) fn is_idle(&self, rules: Rules<'_>) -> bool {
        rules.mode == Mode::Ignore
            || !can_mix(self.current)
            || (rules.keeps_width && width_of(self.current).is_some())
    }

    pub(super) fn pass_all(&mut self, chunk: Chunk<'_>, rules: Rules<'_>, sink: &mut Sink<'_>) {
        self.scan.has_met_control = true;
        let form = if rules.is_valid_utf8 { Form::ValidUtf8 } else { Form::Unchecked };
        self.pass(chunk, chunk.bytes.len(), self.current, form, rules, sink);
    }

    /// Passes on what it can of `chunk`, and returns how many bytes it need not see again.
    pub(super) fn step(
        &mut self,
        chunk: Chunk<'_>,
        rules: Rules<'_>,
        sink: &mut Sink<'_>,
    ) -> usize {
        let index = |offset| distance(chunk.offset, offset, chunk.bytes.len());
        while let Some(odd_place) = self.next_odd_place(chunk, rules)
            && let Some(end) = passage_end(chunk, index(odd_place.at), rules)
        {
            self.pass_scanned(chunk, index(odd_place.from), rules, sink);
            // What a passage is read by must not depend on how much more is at hand.
            let start = index(self.passed).saturating_sub(LONGEST_REACH);
            self.read_passage(chunk.take(end).skip(start), odd_place, rules, sink);
            self.settled = self.passed;
            if self.nuls.is_binary() && width_of(self.current).is_none() {
                self.scan.has_given_up = true;
                self.go_on_in(self.usual());
            }
            let is_stuck = self.passed <= odd_place.from;
            self.scan.resume_at(if is_stuck { odd_place.at + 1 } else { self.passed });
        }
        let end = if chunk.last { chunk.bytes.len() } else { self.scanned_for_good(chunk, rules) };
        self.pass_scanned(chunk, end, rules, sink);
        if chunk.last { end } else { index(self.passed).saturating_sub(CONTEXT) }
    }

    fn pass_scanned(
        &mut self,
        chunk: Chunk<'_>,
        end: usize,
        rules: Rules<'_>,
        sink: &mut Sink<'_>,
    ) {
        let form =
            if self.scan.has_checked(self.passed) { Form::ValidUtf8 } else { Form::Unchecked };
        self.pass(chunk, end, self.current, form, rules, sink);
    }

    /// Passes on the bytes up to `end`, which are in `encoding`. Their `form` counts if that is UTF-8.
    fn pass(
        &mut self,
        chunk: Chunk<'_>,
        end: usize,
        encoding: Encoding,
        form: Form,
        rules: Rules<'_>,
        sink: &mut Sink<'_>,
    ) {
        let start = distance(chunk.offset, self.passed, end);
        if start == end {
            return;
        }
        let chunk = Chunk { last: false, ..chunk.take(end).skip(start) };
        self.passed = chunk.offset_of(chunk.bytes.len());
        let is_read = self.reads(encoding, rules);
        if encoding != self.main.encoding {
            let counts_ascii = encoding.unit_width() != self.main.encoding.unit_width();
            self.tally.add_span(encoding, chunk, counts_ascii, is_read);
        }
        if self.scan.has_met_control && encoding.unit_width() == 1 {
            self.nuls.feed(chunk);
        }
        let form = if is_read && encoding == Encoding::UTF_8 { form } else { Form::Unchecked };
        let encoding = if is_read { encoding } else { self.main.encoding };
        sink(Span { chunk, encoding, form, is_main: encoding == self.main.encoding });
    }

    fn reads(&self, encoding: Encoding, rules: Rules<'_>) -> bool {
        encoding == self.main.encoding
            || (rules.mode == Mode::Read && rules.options.allows(encoding))
    }

    /// Settles the start of `passage`, of which the first bytes have been passed on.
    fn read_passage(
        &mut self,
        passage: Chunk<'_>,
        odd_place: OddPlace,
        rules: Rules<'_>,
        sink: &mut Sink<'_>,
    ) {
        let index = |offset| distance(passage.offset, offset, passage.bytes.len());
        let (from, at) = (index(self.passed), index(odd_place.at));
        let is_complete = passage.last || rules.options.line_buffered;
        let limit =
            if is_complete { passage.bytes.len() } else { passage.bytes.len().midpoint(at) };
        let first = width_of(self.current);
        let has_nul = memchr::memchr(0, &passage.bytes[from..]).is_some();
        self.scan.has_met_control |= has_nul;
        let may_change =
            !rules.keeps_width && (first.is_some() || has_nul || odd_place.is_of_width);
        let stretches = if may_change {
            // A change that came to light late still starts with its line.
            let line = reach::line_start(&passage.bytes[..from], passage.offset == 0);
            let start = line.filter(|_| first.is_none()).unwrap_or(from).max(index(self.settled));
            let stretches = widths::split(
                &passage.bytes[start..],
                first,
                width_of(self.main.encoding).is_some(),
            )
            .into_iter();
            Vec::from_iter(stretches.map(|(it, width)| (start + it.start..start + it.end, width)))
        } else {
            vec![(from..passage.bytes.len(), None)]
        };

        let mut has_found = stretches.iter().any(|&(_, width)| width != first);
        for (stretch, width) in stretches {
            let is_last = stretch.end == passage.bytes.len();
            let end = if is_last { limit.max(stretch.start) } else { stretch.end };
            match width {
                _ if stretch.start >= limit || stretch.end <= from => {}
                Some(wide) => self.read_wide(passage, stretch.start..end, wide, rules, sink),
                None => {
                    let narrow =
                        Chunk { last: is_complete || !is_last, ..passage.take(stretch.end) };
                    has_found |= self.read_narrow(narrow, end, rules, sink);
                    while (may_change || rules.options.line_buffered) && index(self.passed) < end {
                        self.read_narrow(narrow, end, rules, sink);
                    }
                }
            }
        }
        // Until effort is short, such a word may still be in a span where its neighbours are others.
        let is_resting = self.passed < self.effort.rests_until();
        self.scan.triggers.iter_mut().for_each(|it| it.end_passage(has_found || !is_resting));
        if !has_found {
            self.effort.spend_passages(self.passed, 1, self.usual());
        }
    }

    fn read_wide(
        &mut self,
        passage: Chunk<'_>,
        stretch: Range<usize>,
        wide: Encoding,
        rules: Rules<'_>,
        sink: &mut Sink<'_>,
    ) {
        if width_of(self.current).is_some_and(|before| before != wide) {
            // No program changes its byte order, but one byte lost or added looks so.
            self.tally.doubt(DOUBTFUL / 10.0);
        }
        let gone = distance(passage.offset_of(stretch.start), self.passed, stretch.len());
        if gone > 1 || (gone == 1 && passage.bytes.get(stretch.start + 1) != Some(&0)) {
            // Its first characters have been passed on as narrow text.
            self.tally.doubt(DOUBTFUL);
        }
        let bom =
            if wide == self.current { 0 } else { bom_len(&passage.bytes[stretch.clone()], wide) };
        let start = stretch.end.min(stretch.start + gone.next_multiple_of(2).max(bom));
        if self.reads(wide, rules) {
            self.passed = self.passed.max(passage.offset_of(start));
        }
        // The scan goes on between two units. Only the end of the input may be half of one.
        let is_end = passage.last && stretch.end == passage.bytes.len();
        let end = if is_end { stretch.end } else { stretch.end - stretch.len() % 2 };
        self.go_on_in(wide);
        self.pass(passage, end, wide, Form::Unchecked, rules, sink);
    }

    /// Passes on the first words of `narrow`, but none that starts after `limit`. Returns whether any
    /// was in another encoding than the main one.
    fn read_narrow(
        &mut self,
        narrow: Chunk<'_>,
        limit: usize,
        rules: Rules<'_>,
        sink: &mut Sink<'_>,
    ) -> bool {
        let index = |offset| distance(narrow.offset, offset, narrow.bytes.len());
        let usual = self.usual();
        let from = index(self.passed);
        // The legacy words just before show whether a change came to light too late.
        let start = match self.current {
            _ if width_of(self.current).is_some() => {
                self.go_on_in(usual);
                from
            }
            Encoding::UTF_8 => from,
            _ => {
                let near = from.saturating_sub(EARLIER_WORDS);
                let torn = narrow.bytes[near..from].iter().take_while(|&&it| in_word(it)).count();
                from.min(index(self.settled).max(near + torn))
            }
        };
        let context = Context {
            options: rules.options,
            main: &self.main,
            current: self.current,
            tally: &self.tally,
            may_search: self.effort.rests_until() <= self.passed,
        };
        let Outcome { words, is_whole, confidence, lang, failed_guesses } =
            passage::read(context, narrow.bytes, start);
        self.effort.spend_passages(self.passed, failed_guesses, usual);
        self.tally.doubt(confidence);

        let before = self.current;
        let gone = words.partition_point(|(word, _)| word.range.end <= from);
        if self.alert == 0 && may_have_changed_earlier(before, &words, gone) {
            self.tally.doubt(DOUBTFUL);
        }

        let words = &words[gone..];
        let most =
            if is_whole { words.len() } else { MOST_SETTLED_WORDS.saturating_sub(gone).max(1) };
        let count = words.iter().take(most).take_while(|(it, _)| it.range.start < limit).count();
        let (mut latest, mut has_changed, mut has_other) = (before, false, false);
        for (word, encoding) in &words[..count] {
            if *encoding != latest {
                has_other |= self.pass_words(narrow, word.range.start, latest, rules, sink);
                (latest, has_changed) = (*encoding, true);
            }
            has_other |= *encoding != usual;
            self.tally.add_word(*encoding, &word.pieces, lang.as_deref());
        }
        let next = words.get(count);
        let end_of_words = words[..count].last().map_or(0, |(word, _)| word.range.end);
        let end = match next {
            None if !is_whole => end_of_words,
            _ => end_of_words.max(next.map_or(limit, |(word, _)| limit.min(word.range.start))),
        };
        has_other |= self.pass_words(narrow, end, latest, rules, sink);
        self.settled = self.passed;

        // A word that a passage cannot hold goes on as it began.
        self.scan.is_in_word = !narrow.last && end_of_words == narrow.bytes.len();
        let goes_on = self.scan.is_in_word || next.is_some_and(|&(_, encoding)| encoding == latest);
        let is_interlude = !goes_on && (usual == Encoding::UTF_8 || latest == Encoding::UTF_8);
        self.go_on_in(if is_interlude { usual } else { latest });
        // Only a passage sees that a span would swallow a backslash.
        let needs_passages = self.current != usual && SingleByte::of(self.current).is_none();
        self.alert = if has_changed || needs_passages {
            ALERT_PASSAGES
        } else {
            self.alert.saturating_sub(1)
        };
        has_other
    }

    /// Passes on whole words. Returns whether they had a variant of UTF-8, which repair mends.
    fn pass_words(
        &mut self,
        narrow: Chunk<'_>,
        end: usize,
        encoding: Encoding,
        rules: Rules<'_>,
        sink: &mut Sink<'_>,
    ) -> bool {
        let start = distance(narrow.offset, self.passed, end);
        let mends = encoding == Encoding::UTF_8 && rules.options.edits.repair;
        let places =
            memchr::memchr2_iter(0xC0, 0xED, &narrow.bytes[start..end]).take_while(|_| mends);
        let mut has_variant = false;
        for at in places.map(|at| start + at) {
            if let Some((char, length)) = utf8_variant(&narrow.bytes[at..end]) {
                self.pass(narrow, at, encoding, Form::Unchecked, rules, sink);
                self.pass(narrow, at + length, encoding, Form::Variant(char), rules, sink);
                has_variant = true;
            }
        }
        self.pass(narrow, end, encoding, Form::Unchecked, rules, sink);
        has_variant
    }
}

/// Whether the text may have left the encoding `before` ahead of the words that are still held, which
/// follow the first `gone`. UTF-8 shows at once, but another legacy encoding may take some words to, so
/// the change is known to be here only if a word before it reads better as it was.
fn may_have_changed_earlier(before: Encoding, words: &[(Part, Encoding)], gone: usize) -> bool {
    let differs = |word: &Part, other| {
        word.pieces.iter().any(|piece| Differences::of(before).from(other).meets(piece.set))
    };
    let Some(change) = words.iter().position(|(word, encoding)| differs(word, *encoding)) else {
        return false;
    };
    let other = words[change].1;
    let is_located = || words[..change].iter().any(|(word, _)| differs(word, other));
    change < gone || (before != Encoding::UTF_8 && other != Encoding::UTF_8 && !is_located())
}

/// Where the passage ends that the byte at `at` opens, once that is in the chunk.
fn passage_end(chunk: Chunk<'_>, at: usize, rules: Rules<'_>) -> Option<usize> {
    let end = at + PASSAGE.min(rules.options.window / 2);
    let ahead = &chunk.bytes[at..end.min(chunk.bytes.len())];
    let line_end = rules.options.line_buffered.then(|| memchr::memchr(b'\n', ahead)).flatten();
    (line_end.map(|length| at + length + 1))
        .or((end < chunk.bytes.len() || chunk.last).then_some(at + ahead.len()))
}
