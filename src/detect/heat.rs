//! One reading of a round by the candidates. Those that fall behind stop reading, which saves most
//! of the work.

use super::byte_set::{ByteSet, Differences};
use super::candidate::Candidate;
use super::reading::{FAIR_PERCENT, Passage, Text, WordOutcome, mix};
use super::round::Round;
use super::screen::{Bench, ShapeScreen};
use super::word::Word;
use crate::Encoding;
use crate::codec::SingleByte;
use crate::model::{Cost, Spellings, nats};

/// What a candidate that has stopped is taken to lose on each word that it would read otherwise
/// than the winner, and on how many at most.
const PRESUMED_LOSS: Cost = nats(12.0);
const MOST_PRESUMED_LOSSES: usize = 5;
/// By this many words a candidate has paid for the language, if that is foreign to it. From then on
/// it shares the leader's cost for a word that both read alike.
const WORDS_TO_SETTLE: usize = 3;
/// A leader with this misfit or less has shown that it reads the input.
const PROVEN: Cost = nats(-4.0);

/// How a heat ended.
#[derive(Clone, Copy, Debug)]
pub(super) struct Finish {
    /// The best of those who read to the end.
    pub(super) winner: Encoding,
    /// What the round cost it beyond a fair price.
    pub(super) excess: Cost,
    /// What its bad words cost beyond an unknown encoding's reading, however good the others were.
    pub(super) stumbles: Cost,
    /// Those who did not read to the end.
    pub(super) stopped: Bench,
}

struct Runner<'a> {
    candidate: &'a mut Candidate,
    latest: WordOutcome,
    excess: Cost,
    stumbles: Cost,
}

/// Scores `round`. Those on the `bench` do not start, and the others stop
/// once their text has parted from the leader's and they trail by `gap`. If none starts, nothing is
/// scored and there is no finish.
pub(super) fn run(
    candidates: &mut [Candidate],
    round: &Round,
    screen: &ShapeScreen,
    bench: Bench,
    gap: Cost,
) -> Option<Finish> {
    let mut stopped = Vec::with_capacity(candidates.len());
    let mut runners = Vec::with_capacity(candidates.len());
    for candidate in candidates {
        if bench.has(candidate.encoding) {
            stopped.push((candidate, 0));
        } else {
            runners.push(Runner {
                candidate,
                latest: WordOutcome::default(),
                excess: 0,
                stumbles: 0,
            });
        }
    }
    let mut spellings = Spellings::default();
    for (place, word) in round.words().iter().enumerate() {
        let leader = lead(&mut runners)?;
        let (limit, text) = (leader.candidate.cost() + gap, leader.candidate.digest);
        let is_hopeless = |Runner { candidate, .. }: &mut Runner<'_>| {
            candidate.cost() >= limit && candidate.digest != text
        };
        stopped.extend(runners.extract_if(1.., is_hopeless).map(|it| (it.candidate, place)));

        if is_stray_utf8(word, &runners) {
            continue;
        }
        let (leader, others) = runners.split_first_mut()?;
        let is_shapely = screen.passes(place, leader.candidate.encoding);
        if place >= WORDS_TO_SETTLE && is_shapely && is_foregone(word, leader.candidate, others) {
            leader.candidate.familiar |= word.set;
            continue;
        }
        let best =
            read(&mut runners, Passage::new(word, &mut spellings), place >= WORDS_TO_SETTLE)?;
        for Runner { candidate, latest, excess, stumbles } in &mut runners {
            candidate.score(word, *latest, best);
            *excess += latest.beyond(FAIR_PERCENT);
            *stumbles += latest.beyond(100).max(0);
        }
    }

    let winner = lead(&mut runners)?;
    let mut finish = Finish {
        winner: winner.candidate.encoding,
        excess: winner.excess,
        stumbles: winner.stumbles,
        stopped: Bench::default(),
    };
    let differences = Differences::of(finish.winner);
    for (candidate, place) in stopped {
        let disputed = differences.from(candidate.encoding);
        let unread = round.words()[place..].iter();
        let losses =
            unread.filter(|word| word.set.meets(disputed)).take(MOST_PRESUMED_LOSSES).count();
        // It stays behind those who read to the end, though they may have lost words to each other.
        let behind = winner.candidate.cost() + gap - candidate.prior;
        candidate.deficit = candidate.deficit.max(behind) + losses as Cost * PRESUMED_LOSS;
        candidate.digest = mix(candidate.digest, candidate.encoding.index() as u64);
        finish.stopped = finish.stopped.with(candidate.encoding);
    }
    Some(finish)
}

/// Puts the leader first.
fn lead<'a, 'b>(runners: &'a mut [Runner<'b>]) -> Option<&'a Runner<'b>> {
    let leader = (0..runners.len()).min_by_key(|&index| runners[index].candidate.cost())?;
    runners.swap(0, leader);
    runners.first()
}

/// Whether `word` is UTF-8 in text that has proved to be in a code page. It cannot say which.
fn is_stray_utf8(word: &Word, runners: &[Runner<'_>]) -> bool {
    let is_proven_code_page = |Runner { candidate, .. }: &Runner<'_>| {
        candidate.is_measured && SingleByte::of(candidate.encoding).is_some()
    };
    runners.iter().all(is_proven_code_page) && matches!(word.utf8_sequences, Some(1..))
}

/// Whether `word` need not be read: all read it alike, and the leader has been doing well with such
/// words.
fn is_foregone(word: &Word, leader: &Candidate, others: &[Runner<'_>]) -> bool {
    let differences = Differences::of(leader.encoding);
    let is_usual = SingleByte::of(leader.encoding).is_none()
        || (leader.familiar | ByteSet::PLAIN_ASCII).covers(word.set);
    leader.misfit <= PROVEN
        && is_usual
        && others.iter().all(|other| !differences.from(other.candidate.encoding).meets(word.set))
}

/// Has each runner read a word, the leader first, and returns the best cost.
fn read(runners: &mut [Runner<'_>], mut passage: Passage<'_>, is_settled: bool) -> Option<Cost> {
    let (leader, others) = runners.split_first_mut()?;
    let (mut leaders_text, mut own_text) = (Text::new(), Text::new());
    let word = passage.word;
    leaders_text.decode(word, leader.candidate.encoding);
    leader.latest = leader.candidate.reading.read(&leaders_text, &mut passage);
    let differences = Differences::of(leader.candidate.encoding);
    let mut best = leader.latest.cost;
    for Runner { candidate, latest, .. } in others {
        let text = if differences.from(candidate.encoding).meets(word.set) {
            own_text.decode(word, candidate.encoding);
            &own_text
        } else if is_settled {
            candidate.reading.follow(&leader.candidate.reading);
            *latest = leader.latest;
            continue;
        } else {
            &leaders_text
        };
        *latest = candidate.reading.read(text, &mut passage);
        best = best.min(latest.cost);
    }
    Some(best)
}
