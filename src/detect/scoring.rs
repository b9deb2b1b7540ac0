//! A scoring pass: the candidates read a batch. Those that cost far more than the best stop
//! reading, which saves most of the work.

use super::batch::Batch;
use super::byte_set::{ByteSet, Differences};
use super::candidate::{BestReading, Candidate, Scale};
use super::ranking::NEGLIGIBLE;
use super::reading::{Text, WordOutcome, mix};
use super::screen::{EncodingSet, ShapeScreen};
use super::word::Word;
use crate::Encoding;
use crate::codec::SingleByte;
use crate::model::{Cost, Spellings, nats};

/// What a candidate that has stopped is taken to cost more on each word that it would read
/// otherwise than the best one, and on how many at most.
const PRESUMED_LOSS: Cost = nats(8.0);
const MOST_PRESUMED_LOSSES: usize = 5;
/// No candidate stops on this many bytes beyond ASCII, which may be strays at the top of a file.
const MOST_STRAY_BYTES: usize = 3;
/// By this many words a candidate has paid for the language, if that is foreign to it. From then on
/// it shares the best one's cost for a word that both read alike.
const WORDS_TO_SETTLE: usize = 3;
/// A candidate with this misfit or less has shown that it reads the input.
const PROVEN: Cost = nats(-4.0);

/// How a pass ended.
#[derive(Clone, Copy, Debug)]
pub(super) struct PassResult {
    /// The best of those that read to the end.
    pub(super) likeliest: Encoding,
    /// What the batch cost it beyond a fair price.
    pub(super) excess: Cost,
    /// What its bad words cost beyond an unknown encoding's reading, however good the others were.
    pub(super) bad_words: Cost,
    /// Those that did not read to the end, or ended with no chance.
    pub(super) stopped: EncodingSet,
}

/// A candidate that is still reading.
struct Scorer<'a> {
    candidate: &'a mut Candidate,
    latest: WordOutcome,
    excess: Cost,
    bad_words: Cost,
}

/// Scores `batch`. Those that are `skipped` do not start, and the others stop once their text has
/// parted from the best one's and they cost `gap` more. If none starts, there is no result.
pub(super) fn pass(
    candidates: &mut [Candidate],
    batch: &Batch,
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
    for (place, word) in batch.words().iter().enumerate() {
        let likeliest = put_likeliest_first(&mut scorers)?;
        let (limit, text) = (likeliest.candidate.cost() + gap, likeliest.candidate.digest);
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
        let (likeliest, others) = scorers.split_first_mut()?;
        let is_shapely = screen.passes(place, likeliest.candidate.encoding);
        if place >= WORDS_TO_SETTLE
            && is_shapely
            && needs_no_reading(word, likeliest.candidate, others)
        {
            likeliest.candidate.familiar |= word.set;
            continue;
        }
        let best = read(&mut scorers, word, &mut spellings, place >= WORDS_TO_SETTLE)?;
        let (scale, shared) = (Scale::new(word, best), scorers[0].latest);
        let shared_score = scale.score(shared);
        for Scorer { candidate, latest, excess, bad_words } in &mut scorers {
            let score = if *latest == shared { shared_score } else { scale.score(*latest) };
            candidate.add(word, &score, latest.digest, !screen.faults(place, candidate.encoding));
            *excess += score.excess;
            *bad_words += score.badness;
        }
    }

    let likeliest = put_likeliest_first(&mut scorers)?;
    let mut result = PassResult {
        likeliest: likeliest.candidate.encoding,
        excess: likeliest.excess,
        bad_words: likeliest.bad_words,
        stopped: EncodingSet::default(),
    };
    let least_cost = likeliest.candidate.cost();
    let far_behind = least_cost + NEGLIGIBLE;
    for Scorer { candidate, .. } in scorers.iter().filter(|it| it.candidate.cost() >= far_behind) {
        result.stopped = result.stopped.with(candidate.encoding);
    }
    let differences = Differences::of(result.likeliest);
    for (candidate, place) in stopped {
        let disputed = differences.from(candidate.encoding);
        let unread = batch.words()[place..].iter();
        let losses =
            unread.filter(|word| word.set.meets(disputed)).take(MOST_PRESUMED_LOSSES).count();
        // It must cost more than those that read to the end, whose costs have grown meanwhile.
        let behind = least_cost + gap - candidate.prior;
        candidate.deficit = candidate.deficit.max(behind) + losses as Cost * PRESUMED_LOSS;
        candidate.digest = mix(candidate.digest, candidate.encoding.index() as u64);
        result.stopped = result.stopped.with(candidate.encoding);
    }
    Some(result)
}

fn put_likeliest_first<'a, 'b>(scorers: &'a mut [Scorer<'b>]) -> Option<&'a Scorer<'b>> {
    let likeliest = (0..scorers.len()).min_by_key(|&index| scorers[index].candidate.cost())?;
    scorers.swap(0, likeliest);
    scorers.first()
}

/// Whether `word` is UTF-8 in text that has proved to be in a code page. It cannot say which.
fn is_stray_utf8(word: &Word, scorers: &[Scorer<'_>]) -> bool {
    let is_proven_code_page = |Scorer { candidate, .. }: &Scorer<'_>| {
        candidate.is_measured && SingleByte::of(candidate.encoding).is_some()
    };
    matches!(word.utf8_sequences, Some(1..)) && scorers.iter().all(is_proven_code_page)
}

/// Whether `word` need not be read: all read it alike, and the `likeliest` has read such words well.
fn needs_no_reading(word: &Word, likeliest: &Candidate, others: &[Scorer<'_>]) -> bool {
    let differences = Differences::of(likeliest.encoding);
    let is_usual = SingleByte::of(likeliest.encoding).is_none()
        || (likeliest.familiar | ByteSet::PLAIN_ASCII).covers(word.set);
    likeliest.misfit <= PROVEN
        && is_usual
        && others.iter().all(|other| !differences.from(other.candidate.encoding).meets(word.set))
}

/// Has each scorer read a word, the likeliest one first, and returns the best reading.
fn read(
    scorers: &mut [Scorer<'_>],
    word: &Word,
    spellings: &mut Spellings,
    is_settled: bool,
) -> Option<BestReading> {
    let (likeliest, others) = scorers.split_first_mut()?;
    let (mut shared_text, mut own_text) = (Text::new(), Text::new());
    spellings.clear();
    let language = likeliest.candidate.is_measured.then(|| likeliest.candidate.reading.language());
    let reading_of = |candidate: &Candidate, text: &Text, cost| BestReading {
        cost,
        is_foreign: language.is_some_and(|was| was != candidate.reading.language()),
        is_sign: word.non_ascii == 1 && text.has_sign(),
    };
    shared_text.decode(word, likeliest.candidate.encoding);
    likeliest.latest = likeliest.candidate.reading.read(word, &shared_text, Some(spellings));
    let differences = Differences::of(likeliest.candidate.encoding);
    let mut best =
        reading_of(likeliest.candidate, &shared_text, likeliest.latest.as_evidence(word));
    for Scorer { candidate, latest, .. } in others {
        let text = if differences.from(candidate.encoding).meets(word.set) {
            own_text.decode(word, candidate.encoding);
            &own_text
        } else if is_settled {
            candidate.reading.follow(&likeliest.candidate.reading);
            *latest = likeliest.latest;
            continue;
        } else {
            &shared_text
        };
        *latest = candidate.reading.read(word, text, Some(spellings));
        let cost = latest.as_evidence(word);
        if cost < best.cost {
            best = reading_of(candidate, text, cost);
        }
    }
    Some(best)
}
