//! Goes over the text at the speed of vectors, up to the next place where it may change its encoding.

use super::Rules;
use super::cutter::Cutter;
use super::pricing::WordPricer;
use super::reach::{self, WORD_REACH};
use super::triggers::{Sign, Triggers};
use super::widths::{ends_narrow, width_of};
use crate::Encoding;
use crate::chunk::{Chunk, ascii_len, cut_char_len, distance};
use crate::codec::SingleByte;
use crate::detect::hints::Hints;
use crate::detect::words::in_word;
use crate::kernels::{distance_to_wide_control, is_wide_control, narrow_utf8_len};
use crate::model::Cost;
use crate::options::HEAD;
use crate::prices::PRICES;

/// An odd word is forgotten unless more follow within this many bytes.
const PATIENCE: u64 = 2048;
/// The multi-byte encodings can have each other's text with no sign in its form. So now and then a
/// word is priced: after this many bytes, and as many again as have gone by.
const PROBE_STRIDE: u64 = 64;

/// A place that may call for a passage to be read.
#[derive(Clone, Copy, Debug)]
pub(super) struct OddPlace {
    /// Where the byte is that showed it, and how far back a span may start from there.
    pub(super) at: u64,
    pub(super) from: u64,
    /// How odd the words since then have been. The passage is read from the price `due_stretch` on.
    oddity: Cost,
    /// The text may have gone on in UTF-16.
    pub(super) is_of_width: bool,
}

#[derive(Default)]
pub(super) struct Scan {
    /// The offset up to which no trigger is left.
    scanned: u64,
    /// UTF-8 before this offset has not all been checked.
    unchecked_until: u64,
    odd_place: Option<OddPlace>,
    /// Those of the current encoding, once it is a legacy one and has been scanned.
    pub(super) triggers: Option<Box<Triggers>>,
    next_probe: u64,
    /// The next word is looked at too, whatever its bytes.
    is_after_odd_word: bool,
    /// `scanned` is within a word whose encoding is settled.
    pub(super) is_in_word: bool,
    /// There may be NULs to count.
    pub(super) has_met_control: bool,
    /// The input has proved to be no text, so any span in it would be chance.
    pub(super) has_given_up: bool,
}

impl Scan {
    pub(super) fn forget_encoding(&mut self) {
        self.triggers = None;
        self.unchecked_until = self.scanned;
    }

    pub(super) fn resume_at(&mut self, offset: u64) {
        (self.scanned, self.unchecked_until, self.odd_place) = (offset, offset, None);
    }

    /// Whether the UTF-8 that has been scanned from `offset` on is valid.
    pub(super) fn has_checked(&self, offset: u64) -> bool {
        offset >= self.unchecked_until
    }
}

impl Cutter {
    /// Scans on until a passage is due, or to the end of `chunk`.
    pub(super) fn next_odd_place(
        &mut self,
        chunk: Chunk<'_>,
        rules: Rules<'_>,
    ) -> Option<OddPlace> {
        if self.scan.has_given_up {
            self.scan.resume_at(chunk.offset_of(chunk.bytes.len()));
            return None;
        }
        let due = |scan: &Scan| scan.odd_place.filter(|it| it.oddity >= PRICES.due_stretch);
        if due(&self.scan).is_none() {
            let from =
                distance(chunk.offset, self.scan.scanned.max(self.passed), chunk.bytes.len());
            let end = match (self.current, width_of(self.current)) {
                (Encoding::UTF_8, _) => self.scan_utf8(chunk, from, rules),
                (_, Some(wide)) => self.scan_wide(chunk, from, wide, rules),
                (_, None) => self.scan_legacy(chunk, from, rules),
            };
            self.scan.scanned = chunk.offset_of(end);
        }
        due(&self.scan)
    }

    /// How many bytes of `chunk` no span can start in any more.
    pub(super) fn scanned_for_good(&self, chunk: Chunk<'_>, rules: Rules<'_>) -> usize {
        let index = |offset| distance(chunk.offset, offset, chunk.bytes.len());
        let reach = || self.reach(chunk, index(self.scan.scanned), rules);
        self.scan.odd_place.map_or_else(reach, |it| index(it.from))
    }

    /// How far back a span may start that the byte at `at` gives away.
    fn reach(&self, chunk: Chunk<'_>, at: usize, rules: Rules<'_>) -> usize {
        let (before, is_first) = (&chunk.bytes[..at], chunk.offset == 0);
        let narrow = match (self.current, width_of(self.current)) {
            (Encoding::UTF_8, _) => reach::in_utf8(before),
            (_, Some(wide)) => {
                return reach::in_wide(before, distance(chunk.offset, self.passed, at), wide);
            }
            (_, None) => reach::in_legacy(before, is_first),
        };
        if rules.keeps_width {
            return narrow;
        }
        // The head is held anyway, and repair holds whole lines.
        let is_held = chunk.offset_of(at) < HEAD as u64 || rules.options.edits.repair;
        let line = reach::line_start(before, is_first);
        let line =
            line.filter(|&line| is_held || reach::may_be_wide(&before[line..narrow.max(line)]));
        narrow.min(reach::of_control(before)).min(line.unwrap_or(at))
    }

    /// Adds `oddity` to the odd place, which starts at `at` if there is none yet.
    fn note_oddity(
        &mut self,
        chunk: Chunk<'_>,
        at: usize,
        oddity: Cost,
        rules: Rules<'_>,
    ) -> &mut OddPlace {
        let from = self.passed.max(chunk.offset_of(self.reach(chunk, at, rules)));
        let at = chunk.offset_of(at);
        let new = OddPlace { at, from, oddity: 0, is_of_width: false };
        let odd_place = self.scan.odd_place.get_or_insert(new);
        odd_place.oddity += oddity;
        odd_place
    }

    /// Whether the control at `at` opens a passage, as the second of those in every other byte does.
    fn meets_control(&mut self, chunk: Chunk<'_>, at: usize, rules: Rules<'_>) -> bool {
        self.scan.has_met_control = true;
        let is_second = at >= 2 && is_wide_control(chunk.bytes[at - 2]) && chunk.bytes[at - 1] != 0;
        let opens =
            is_second && !rules.keeps_width && self.effort.rests_until() <= chunk.offset_of(at);
        if opens {
            self.note_oddity(chunk, at, PRICES.due_stretch, rules).is_of_width = true;
        }
        opens
    }

    /// Each scan returns how far it got.
    fn scan_utf8(&mut self, chunk: Chunk<'_>, mut at: usize, rules: Rules<'_>) -> usize {
        let bytes = chunk.bytes;
        // In a span, an error is where the main encoding comes back, so it is always sought.
        let rest = if self.usual() == Encoding::UTF_8 { self.effort.rests_until() } else { 0 };
        if chunk.offset_of(at) < rest + 3 && rest > 0 {
            // It starts again between two characters.
            let end = distance(chunk.offset, rest, bytes.len());
            at = at.max(end + cut_char_len(&bytes[end..]));
            (self.scan.unchecked_until, self.scan.has_met_control) = (chunk.offset_of(at), true);
        }
        while at < bytes.len() {
            let rest = &bytes[at..];
            at += if rules.is_valid_utf8 {
                distance_to_wide_control(rest)
            } else {
                narrow_utf8_len(rest)
            };
            let next = &bytes[at..bytes.len().min(at + 4)];
            match (next.first(), str::from_utf8(next)) {
                (Some(&byte), _) if is_wide_control(byte) => {
                    if self.meets_control(chunk, at, rules) {
                        break;
                    }
                    at += 1;
                }
                (_, Err(error)) if error.valid_up_to() == 0 && !rules.is_valid_utf8 => {
                    if error.error_len().is_some() || chunk.last {
                        self.note_oddity(chunk, at, PRICES.due_stretch, rules);
                    }
                    break;
                }
                _ => {}
            }
        }
        at
    }

    fn scan_wide(
        &mut self,
        chunk: Chunk<'_>,
        from: usize,
        wide: Encoding,
        rules: Rules<'_>,
    ) -> usize {
        let bytes = chunk.bytes;
        let from = from.max(distance(chunk.offset, self.effort.rests_until(), bytes.len()));
        let line_feeds = memchr::memchr_iter(b'\n', &bytes[from..]).map(|at| from + at);
        let aligned = distance(chunk.offset, self.passed, bytes.len());
        let settled = distance(chunk.offset, self.settled, bytes.len());
        for at in line_feeds.chain((chunk.last && aligned < bytes.len()).then_some(bytes.len())) {
            let line = reach::in_wide(&bytes[..at], aligned, wide).max(settled.min(at));
            if ends_narrow(&bytes[line..at]) {
                self.note_oddity(chunk, at, PRICES.due_stretch, rules);
                return at;
            }
        }
        bytes.len()
    }

    fn scan_legacy(&mut self, chunk: Chunk<'_>, mut at: usize, rules: Rules<'_>) -> usize {
        let bytes = chunk.bytes;
        let index = |offset| distance(chunk.offset, offset, bytes.len());
        // A word that has not ended waits, unless it is too long to be looked at whole.
        let unfinished = bytes.iter().rev().take(WORD_REACH).take_while(|&&it| in_word(it)).count();
        let unfinished = if chunk.last { bytes.len() } else { bytes.len() - unfinished };
        let end = unfinished + ascii_len(&bytes[unfinished..]);
        if self.scan.is_in_word {
            at += bytes[at..].iter().take_while(|&&byte| in_word(byte)).count();
            self.scan.is_in_word = at == bytes.len();
        }
        let mut triggers = self.scan.triggers.take().unwrap_or_else(|| self.new_triggers(rules));
        while at < end && self.scan.odd_place.is_none_or(|it| it.oddity < PRICES.due_stretch) {
            let rest = index(self.effort.rests_until());
            let is_resting = at < rest;
            let probe = match self.alert {
                1.. => at,
                0 if self.scan.is_after_odd_word && !is_resting => at,
                0 if is_resting || SingleByte::of(self.current).is_some() => end,
                0 => index(self.scan.next_probe).clamp(at, end),
            };
            let probe = probe + ascii_len(&bytes[probe..end]);
            let until = if is_resting { probe.min(rest) } else { probe };
            let found = triggers.find(bytes, at..until, is_resting);
            at = found.unwrap_or(until);
            self.forget_stale_place(chunk, at, rules);
            if found.is_none() && (at == end || at < probe) {
                continue;
            }
            if is_wide_control(bytes[at]) {
                at += usize::from(!self.meets_control(chunk, at, rules));
                continue;
            }
            let (sign, after) = match self.alert {
                1.. => (Sign::Utf8, at),
                0 => triggers.look(bytes, at),
            };
            match sign {
                Sign::Utf8 => _ = self.note_oddity(chunk, at, PRICES.due_stretch, rules),
                Sign::Odd(oddity @ 1..) if !is_resting => {
                    _ = self.note_oddity(chunk, at, oddity, rules)
                }
                Sign::Odd(_) | Sign::None => {}
            }
            self.scan.is_after_odd_word = matches!(sign, Sign::Odd(1..));
            if chunk.offset_of(at) >= self.scan.next_probe {
                self.scan.next_probe = 2 * chunk.offset_of(at) + PROBE_STRIDE;
            }
            self.effort.spend(chunk.offset_of(at), i32::from(matches!(sign, Sign::Odd(_))));
            at = after;
        }
        self.scan.triggers = Some(triggers);
        at
    }

    fn new_triggers(&self, rules: Rules<'_>) -> Box<Triggers> {
        let encoding = self.current;
        let pricer = WordPricer::new(encoding, Hints::new(rules.options).prior(encoding).1);
        let is_main = encoding == self.main.encoding;
        let familiar = if is_main { self.main.familiar } else { self.tally.bytes_in(encoding) };
        Box::new(Triggers::new(encoding, pricer, familiar))
    }

    /// Drops a slightly odd place that the bytes before `at` have added too little to.
    fn forget_stale_place(&mut self, chunk: Chunk<'_>, at: usize, rules: Rules<'_>) {
        self.scan.odd_place.take_if(|odd_place| {
            let since = &chunk.bytes[distance(chunk.offset, odd_place.at, at)..at];
            since.len() as u64 > PATIENCE || (rules.options.line_buffered && since.contains(&b'\n'))
        });
    }
}
