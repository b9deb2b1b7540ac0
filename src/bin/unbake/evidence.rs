//! A folder as evidence: the files that are sure of their encoding vote, and that tips close guesses.
//!
//! All votes are in before any file is written, so neither order nor threads matter. A second run
//! must change nothing, although the voters are UTF-8 by then. So whether a file votes depends on
//! that file alone, a file that would be skipped does not vote, and UTF-8 still counts against a
//! guess that no voter shares.

use std::collections::HashMap;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use unbake::{Detection, Encoding, Options, Source, Verdict, WarningKind};

use crate::args::{Settings, Task};
use crate::content::as_plain_text;
use crate::entry::{Entry, Kind};
use crate::messages::warnings;

/// A guess with less confidence is close: more than one in a thousand such guesses are wrong,
/// which is too many to rewrite unasked against a whole folder.
const BEYOND_DOUBT: f64 = 0.999;
/// A preference is strong, so the encodings that it leaves out may together have at most one of this
/// many files. In a folder of many encodings it must not favour just the commonest.
const ONE_IN_LEFT_OUT: u32 = 20;
/// An encoding that has less than one of this many files is rare in its folder.
const ONE_IN_RARE: u32 = 10;
/// Fewer voters are not enough to put a guess in doubt.
const FEWEST_AGAINST: u32 = 3;

#[derive(Clone, Copy, Debug)]
pub enum Vote {
    Unicode,
    Legacy(Encoding),
    /// A guess that a preference could tip, with its encoding unless it is weak.
    Close(Option<Encoding>),
}

/// It grows with the folders and the close guesses, and holds nothing of their content.
#[derive(Default)]
pub struct Evidence<'a> {
    /// For each folder, the votes from any depth below it.
    tallies: HashMap<&'a Path, Tally>,
    /// The close guesses, each with its own encoding unless it is weak.
    close: HashMap<&'a Path, Option<Encoding>>,
}

#[derive(Default)]
struct Tally {
    voters: u32,
    legacy: HashMap<Encoding, u32>,
    /// Only several that agree count, so that none speaks for itself.
    close: HashMap<Encoding, u32>,
}

impl Vote {
    /// `check` guesses nothing, and the user's word takes the place of the folder's.
    pub fn is_wanted(settings: &Settings) -> bool {
        settings.task != Task::Check
            && settings.decision.from.is_none()
            && settings.decision.prefer.is_empty()
    }

    /// Going by the first window of the file. Plain ASCII has nothing to say.
    pub fn of(settings: &Settings, entry: &Entry) -> Option<Self> {
        if entry.kind != Kind::Page || !entry.is_in_folder() || entry.is_packed_page_of_site() {
            return None;
        }
        let start = read_whole_lines(&entry.path, settings.window())?;
        if simdutf8::basic::from_utf8(&start).is_ok() {
            return (!start.is_ascii()).then_some(Self::Unicode);
        }
        let decoded = settings.decision_options(&entry.path, None).decode(&start).ok()?;
        let (report, detection) = (decoded.report(), decoded.report().detection());
        if warnings::is_weak(detection) {
            // Legacy parts within UTF-8 were pasted in from elsewhere, so the folder cannot name them.
            let is_pasted = detection.is_mixed() && detection.encoding() == Encoding::UTF_8;
            return (!is_pasted).then_some(Self::Close(None));
        }
        if detection.source() == Source::Guess && detection.confidence() < BEYOND_DOUBT {
            return Some(Self::Close(Some(detection.encoding())));
        }
        let is_damaged = report.replaced() > 0
            || warnings::find(detection, WarningKind::Binary).is_some()
            || as_plain_text().check_page(decoded.text()).verdict() == Verdict::Garbled;
        (!is_damaged).then(|| match detection.encoding() {
            encoding if encoding.is_unicode() => Self::Unicode,
            encoding => Self::Legacy(encoding),
        })
    }
}

fn read_whole_lines(path: &Path, most: usize) -> Option<Vec<u8>> {
    let mut start = Vec::new();
    if File::open(path).ok()?.take(most as u64).read_to_end(&mut start).ok()? == most {
        start.truncate(memchr::memrchr(b'\n', &start).map_or(most, |end| end + 1));
    }
    Some(start)
}

impl Tally {
    fn agreeing(&self, encoding: Encoding) -> u32 {
        self.close.get(&encoding).copied().filter(|&count| count > 1).unwrap_or_default()
    }

    fn count(&self, encoding: Encoding) -> u32 {
        self.legacy.get(&encoding).copied().unwrap_or_default() + self.agreeing(encoding)
    }

    fn is_rare(&self, encoding: Encoding) -> bool {
        self.count(encoding) * ONE_IN_RARE < self.total()
    }

    fn has_majority(&self, encoding: Encoding) -> bool {
        self.count(encoding) * 2 > self.total()
    }

    fn total(&self) -> u32 {
        Encoding::all().map(|it| self.count(it)).sum()
    }

    fn common_encodings(&self) -> Vec<Encoding> {
        let mut counts = Vec::from_iter(Encoding::all().map(|it| (it, self.count(it))));
        counts.retain(|&(_, count)| count > 0);
        let up_to = |most| counts.iter().map(|it| it.1).filter(|&it| it <= most).sum::<u32>();
        let common = counts.iter().filter(|it| up_to(it.1) * ONE_IN_LEFT_OUT > up_to(u32::MAX));
        common.map(|&(encoding, _)| encoding).collect()
    }
}

impl<'a> Evidence<'a> {
    pub fn add(&mut self, entry: &'a Entry, vote: Vote) {
        if let Vote::Close(encoding) = vote {
            self.close.insert(&entry.path, encoding);
        }
        for folder in entry.folders() {
            let tally = self.tallies.entry(folder).or_default();
            tally.voters += u32::from(!matches!(vote, Vote::Close(_)));
            match vote {
                Vote::Legacy(encoding) => *tally.legacy.entry(encoding).or_default() += 1,
                Vote::Close(Some(encoding)) => *tally.close.entry(encoding).or_default() += 1,
                Vote::Unicode | Vote::Close(None) => {}
            }
        }
    }

    /// For a close guess, prefers the common legacy encodings of the nearest folder that has any.
    pub fn apply(&self, entry: &Entry, options: Options) -> Options {
        let own = self.close.get(&*entry.path).copied().flatten();
        match self.nearest_legacy(entry) {
            // All that are preferred weigh the same, so the rarer ones would only erode it.
            Some(tally) if own.is_some_and(|own| tally.has_majority(own)) => options,
            Some(tally) => options.prefer(tally.common_encodings()),
            None => options,
        }
    }

    /// What speaks against a close guess that the named folder does not share. A weak guess has a
    /// warning already.
    pub fn doubt(&self, entry: &Entry, detection: &Detection) -> Option<String> {
        let (tally, encoding) = (self.around(entry).last()?, detection.encoding());
        if encoding == Encoding::UTF_8 || warnings::is_weak(detection) {
            return None;
        }
        let is_shared = tally.legacy.contains_key(&encoding)
            || tally.agreeing(encoding) * ONE_IN_RARE >= tally.voters;
        if tally.voters >= FEWEST_AGAINST && !is_shared {
            return Some(format!("{encoding} is a close guess, and stands alone in its folder"));
        }
        // A rare encoding is preferred only so that the common ones do not overrule it.
        let was_weak = self.close.get(&*entry.path) == Some(&None);
        (was_weak && self.nearest_legacy(entry)?.is_rare(encoding))
            .then(|| format!("{encoding} is a weak guess, and rare in its folder"))
    }

    fn nearest_legacy<'b>(&'b self, entry: &'b Entry) -> Option<&'b Tally> {
        self.around(entry).find(|tally| !tally.legacy.is_empty())
    }

    /// The tallies that bear on a close guess, nearest first.
    fn around<'b>(&'b self, entry: &'b Entry) -> impl Iterator<Item = &'b Tally> {
        let is_close = self.close.contains_key(&*entry.path);
        entry.folders().filter(move |_| is_close).filter_map(|folder| self.tallies.get(folder))
    }
}
