//! A scoring pass: the candidates read a round. Those that fall behind stop reading, which saves
//! most of the work.

use super::byte_set::{ByteSet, Differences};
use super::candidate::{BestReading, Candidate, Scale};
use super::reading::{Text, WordOutcome, mix};
use super::round::Round;
use super::screen::{EncodingSet, ShapeScreen};
use super::standing::NEGLIGIBLE;
use super::word::Word;
use crate::Encoding;
use crate::codec::SingleByte;
use crate::model::{Cost, Spellings, nats};

/// What a candidate that has stopped is taken to lose on each word that it would read otherwise
/// than the winner, and on how many at most.
const PRESUMED_LOSS: Cost = nats(8.0);
const MOST_PRESUMED_LOSSES: usize = 5;
/// No candidate stops on this many bytes beyond ASCII, which may be strays at the top of a file.
const MOST_STRAY_BYTES: usize = 3;
/// By this many words a candidate has paid for the language, if that is foreign to it. From then on
/// it shares the leader's cost for a word that both read alike.
const WORDS_TO_SETTLE: usize = 3;
/// A leader with this misfit or less has shown that it reads the input.
const PROVEN: Cost = nats(-4.0);

/// How a pass ended.
#[derive(Clone, Copy, Debug)]
pub(super) struct PassResult {
    /// The best of those who read to the end.
    pub(super) winner: Encoding,
    /// What the round cost it beyond a fair price.
    pub(super) excess: Cost,
    /// What its bad words cost beyond an unknown encoding's reading, however good the others were.
    pub(super) bad_words: Cost,
    /// Those who did not read to the end, or ended with no chance.
    pub(super) stopped: EncodingSet,
}

/// A candidate that is still reading.
struct Scorer<'a> {
    candidate: &'a mut Candidate,
    latest: WordOutcome,
    excess: Cost,
    bad_words: Cost,
}

/// Scores `round`. Those that are `skipped` do not start, and the others stop once their text has
/// parted from the leader's and they trail by `gap`. If none starts, there is no result.
pub(super) fn pass(
    candidates: &mut [Candidate],
    round: &Round,
    screen: &ShapeScreen,
    skipped: EncodingSet,
    gap: Cost,
) -> Option<PassResult> {
    let mut stopped = Vec::with_capacity(candidates.len());
    let mut scorers = Vec::with_capacity(candidates.len());
    for candidate in candidates {
        if skipped.has(candidate.encoding) {
            stopped.push((candidate, 0));
        } else {
            scorers.push(Scorer {
                candidate,
                latest: WordOutcome::default(),
                excess: 0,
                bad_words: 0,
            });
        }
    }
    let (mut spellings, mut bytes_read) = (Spellings::new(), 0);
    for (place, word) in round.words().iter().enumerate() {
        let leader = lead(&mut scorers)?;
        let (limit, text) = (leader.candidate.cost() + gap, leader.candidate.digest);
        let is_hopeless = |Scorer { candidate, .. }: &mut Scorer<'_>| {
            candidate.cost() >= limit && candidate.digest != text
        };
        if bytes_read > MOST_STRAY_BYTES {
            stopped.extend(scorers.extract_if(1.., is_hopeless).map(|it| (it.candidate, place)));
        }
        bytes_read += usize::from(word.non_ascii.max(1));

        if is_stray_utf8(word, &scorers) {
            continue;
        }
        let (leader, others) = scorers.split_first_mut()?;
        let is_shapely = screen.passes(place, leader.candidate.encoding);
        if place >= WORDS_TO_SETTLE && is_shapely && is_foregone(word, leader.candidate, others) {
            leader.candidate.familiar |= word.set;
            continue;
        }
        let best = read(&mut scorers, word, &mut spellings, place >= WORDS_TO_SETTLE)?;
        let (scale, leaders) = (Scale::new(word, best), scorers[0].latest);
        let leaders_score = scale.score(leaders);
        for Scorer { candidate, latest, excess, bad_words } in &mut scorers {
            let score = if *latest == leaders { leaders_score } else { scale.score(*latest) };
            candidate.add(word, &score, latest.digest, !screen.faults(place, candidate.encoding));
            *excess += score.excess;
            *bad_words += score.badness;
        }
    }

    let winner = lead(&mut scorers)?;
    let mut result = PassResult {
        winner: winner.candidate.encoding,
        excess: winner.excess,
        bad_words: winner.bad_words,
        stopped: EncodingSet::default(),
    };
    let winner_cost = winner.candidate.cost();
    let far_behind = winner_cost + NEGLIGIBLE;
    for Scorer { candidate, .. } in scorers.iter().filter(|it| it.candidate.cost() >= far_behind) {
        result.stopped = result.stopped.with(candidate.encoding);
    }
    let differences = Differences::of(result.winner);
    for (candidate, place) in stopped {
        let disputed = differences.from(candidate.encoding);
        let unread = round.words()[place..].iter();
        let losses =
            unread.filter(|word| word.set.meets(disputed)).take(MOST_PRESUMED_LOSSES).count();
        // It stays behind those who read to the end, though they may have lost words to each other.
        let behind = winner_cost + gap - candidate.prior;
        candidate.deficit = candidate.deficit.max(behind) + losses as Cost * PRESUMED_LOSS;
        candidate.digest = mix(candidate.digest, candidate.encoding.index() as u64);
        result.stopped = result.stopped.with(candidate.encoding);
    }
    Some(result)
}

/// Puts the leader first.
fn lead<'a, 'b>(scorers: &'a mut [Scorer<'b>]) -> Option<&'a Scorer<'b>> {
    let leader = (0..scorers.len()).min_by_key(|&index| scorers[index].candidate.cost())?;
    scorers.swap(0, leader);
    scorers.first()
}

/// Whether `word` is UTF-8 in text that has proved to be in a code page. It cannot say which.
fn is_stray_utf8(word: &Word, scorers: &[Scorer<'_>]) -> bool {
    let is_proven_code_page = |Scorer { candidate, .. }: &Scorer<'_>| {
        candidate.is_measured && SingleByte::of(candidate.encoding).is_some()
    };
    matches!(word.utf8_sequences, Some(1..)) && scorers.iter().all(is_proven_code_page)
}

/// Whether `word` need not be read: all read it alike, and the leader has been doing well with such
/// words.
fn is_foregone(word: &Word, leader: &Candidate, others: &[Scorer<'_>]) -> bool {
    let differences = Differences::of(leader.encoding);
    let is_usual = SingleByte::of(leader.encoding).is_none()
        || (leader.familiar | ByteSet::PLAIN_ASCII).covers(word.set);
    leader.misfit <= PROVEN
        && is_usual
        && others.iter().all(|other| !differences.from(other.candidate.encoding).meets(word.set))
}

/// Has each scorer read a word, the leader first, and returns the best reading.
fn read(
    scorers: &mut [Scorer<'_>],
    word: &Word,
    spellings: &mut Spellings,
    is_settled: bool,
) -> Option<BestReading> {
    let (leader, others) = scorers.split_first_mut()?;
    let (mut leaders_text, mut own_text) = (Text::new(), Text::new());
    spellings.clear();
    let language = leader.candidate.is_measured.then(|| leader.candidate.reading.language());
    let reading_of = |candidate: &Candidate, text: &Text, cost| BestReading {
        cost,
        is_foreign: language.is_some_and(|was| was != candidate.reading.language()),
        is_sign: word.non_ascii == 1 && text.has_sign(),
    };
    leaders_text.decode(word, leader.candidate.encoding);
    leader.latest = leader.candidate.reading.read(word, &leaders_text, Some(spellings));
    let differences = Differences::of(leader.candidate.encoding);
    let mut best = reading_of(leader.candidate, &leaders_text, leader.latest.as_evidence(word));
    for Scorer { candidate, latest, .. } in others {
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
        *latest = candidate.reading.read(word, text, Some(spellings));
        let cost = latest.as_evidence(word);
        if cost < best.cost {
            best = reading_of(candidate, text, cost);
        }
    }
    Some(best)
}
