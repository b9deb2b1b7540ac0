//! Which encodings the spans were in, and how far that can be trusted.

use super::is_latin;
use crate::chunk::{Chunk, ascii_len};
use crate::detect::batch::Batch;
use crate::detect::byte_set::{ByteSet, Differences};
use crate::detect::guesser;
use crate::detect::ranking::Ranking;
use crate::detect::word::Word;
use crate::{Alternative, Encoding, MixedEncoding, Options};

/// No confidence is higher if a part of the text is known or likely to be wrong.
pub(super) const DOUBTFUL: f64 = 0.5;
/// This many encodings are tried on each passage without a guess.
const MOST_RECENT: usize = 6;

#[derive(Clone, Debug)]
pub(in crate::detect) struct Tally {
    /// The one that was used last comes first.
    uses: Vec<Use>,
    /// The least confidence in where the spans start and end.
    confidence: f64,
}

#[derive(Clone, Debug)]
struct Use {
    encoding: Encoding,
    /// Where its first byte is that is not plain ASCII, and how many there are. The main encoding's
    /// are not counted.
    extent: Option<(u64, u64)>,
    /// Whether the options let it be read.
    is_read: bool,
    /// Its first words, and the bytes of all.
    sample: Vec<Word>,
    bytes: ByteSet,
    /// The language of the text around its first words.
    lang: Option<String>,
}

impl Default for Tally {
    fn default() -> Self {
        Self { uses: Vec::new(), confidence: 1.0 }
    }
}

impl Tally {
    fn of(&mut self, encoding: Encoding) -> &mut Use {
        let index = self.uses.iter().position(|it| it.encoding == encoding).unwrap_or_else(|| {
            let (sample, bytes) = (Vec::new(), ByteSet::NONE);
            self.uses.push(Use {
                encoding,
                extent: None,
                is_read: true,
                sample,
                bytes,
                lang: None,
            });
            self.uses.len() - 1
        });
        &mut self.uses[index]
    }

    /// Notes a word of a passage, amid text in the language `lang`.
    pub(super) fn add_word(&mut self, encoding: Encoding, pieces: &[Word], lang: Option<&str>) {
        let used = self.of(encoding);
        if used.sample.is_empty() {
            used.lang = lang.map(str::to_owned);
        }
        for piece in pieces {
            used.bytes |= piece.set;
            let is_new = || !used.sample.iter().any(|known| known.is(piece.bytes()));
            if used.sample.len() < Batch::MOST_WORDS && is_new() {
                used.sample.push(*piece);
            }
        }
        let index = self.uses.iter().position(|it| it.encoding == encoding).unwrap_or(0);
        self.uses[..=index].rotate_right(1);
    }

    /// Counts bytes that are not in the main encoding. ASCII counts if it has another width there.
    pub(super) fn add_span(
        &mut self,
        encoding: Encoding,
        span: Chunk<'_>,
        counts_ascii: bool,
        is_read: bool,
    ) {
        let span = if counts_ascii { span } else { span.skip(ascii_len(span.bytes)) };
        let count = span.bytes.iter().filter(|byte| counts_ascii || !byte.is_ascii()).count();
        if count > 0 {
            self.add_count(encoding, span.offset, count as u64).is_read = is_read;
        }
    }

    fn add_count(&mut self, encoding: Encoding, offset: u64, count: u64) -> &mut Use {
        let used = self.of(encoding);
        let (first, bytes) = used.extent.get_or_insert((offset, 0));
        (*first, *bytes) = (offset.min(*first), *bytes + count);
        used
    }

    /// The tally with the UTF-8 that flowed before the main encoding was chosen, and with an encoding
    /// that a part is in but was not read in.
    pub(in crate::detect) fn with(
        mut self,
        earlier: Option<&MixedEncoding>,
        unread: Option<Encoding>,
    ) -> Self {
        if let Some(encoding) = unread {
            self.add_count(encoding, 0, 0).is_read = false;
        }
        if let Some(&MixedEncoding { encoding, bytes, offset }) = earlier {
            self.add_count(encoding, offset, bytes);
        }
        self
    }

    pub(super) fn doubt(&mut self, confidence: f64) {
        self.confidence = self.confidence.min(confidence);
    }

    /// The narrow encodings that words were last read in.
    pub(super) fn recent(&self) -> impl Iterator<Item = Encoding> {
        let with_words = self.uses.iter().filter(|it| !it.sample.is_empty());
        with_words.take(MOST_RECENT).map(|it| it.encoding)
    }

    /// The bytes of the words that passages gave to `encoding`.
    pub(super) fn bytes_in(&self, encoding: Encoding) -> ByteSet {
        let used = self.uses.iter().find(|it| it.encoding == encoding);
        used.map_or(ByteSet::NONE, |it| it.bytes)
    }

    fn others(&self, main: Encoding) -> impl Iterator<Item = &Use> {
        // The guesser may have since chosen a relative that a span was read in.
        let is_alike = move |it: &Use| {
            it.encoding.decodes_like(main)
                || (!it.sample.is_empty()
                    && !Differences::of(main).from(it.encoding).meets(it.bytes))
        };
        self.uses.iter().filter(move |it| it.extent.is_some() && !is_alike(it))
    }

    /// Whether there are parts in other encodings than `main`, read so or not.
    pub(in crate::detect) fn is_mixed(&self, main: Encoding) -> bool {
        self.others(main).next().is_some()
    }

    /// The other encodings that parts were read in, in the order of the input.
    pub(in crate::detect) fn mixed(&self, main: Encoding) -> Vec<MixedEncoding> {
        let read = self.others(main).filter(|it| it.is_read).filter_map(|it| {
            it.extent.map(|(offset, bytes)| MixedEncoding { encoding: it.encoding, bytes, offset })
        });
        let mut mixed = Vec::from_iter(read);
        mixed.sort_by_key(|it| it.offset);
        mixed
    }

    /// The `ranking` of the main encoding, as one of the whole text. The input is plain ASCII up to
    /// the offset `plain_ascii`, where the guesser's `opening` starts.
    pub(in crate::detect) fn weigh(
        &self,
        mut ranking: Ranking,
        opening: &Batch,
        plain_ascii: u64,
        options: &Options,
    ) -> Ranking {
        let main = ranking.encoding;
        if let Some(unread) = self.others(main).find(|it| !it.is_read) {
            let unread_one = Alternative { encoding: unread.encoding, confidence: DOUBTFUL / 2.0 };
            ranking = ranking.at_most(DOUBTFUL / 2.0);
            ranking.alternatives =
                Vec::from_iter(options.allows(unread_one.encoding).then_some(unread_one));
            return ranking;
        }
        // The guesser took UTF-16 for words too, if that came first.
        let opens_wide = self.others(main).any(|it| {
            it.encoding.unit_width() > 1
                && it.extent.is_some_and(|(offset, _)| offset <= plain_ascii)
        });
        let is_foreign = |word: &&Word| {
            opens_wide
                || self.others(main).any(|other| other.sample.iter().any(|it| it.is(word.bytes())))
        };
        let has_utf8 = self.others(main).any(|it| it.encoding == Encoding::UTF_8);
        if has_utf8 || opening.words().iter().any(|word| is_foreign(&word)) {
            // The words of other spans may have lowered the confidence.
            let own = opening.words().iter().filter(|word| !is_foreign(word));
            let later = self.uses.iter().filter(|it| it.encoding == main).flat_map(|it| &it.sample);
            let confidence = confidence_in(main, own.chain(later), options);
            if confidence > ranking.confidence {
                ranking = Ranking { confidence, alternatives: Vec::new(), ..ranking };
            }
        }
        let confidences = self.others(main).map(|it| {
            confidence_in(
                it.encoding,
                &it.sample,
                &Options { lang: it.lang.clone(), ..options.clone() },
            )
        });
        let ceiling = if self.may_hide_more(main) { DOUBTFUL } else { 1.0 };
        ranking.times(confidences.product::<f64>() * self.confidence).at_most(ceiling)
    }

    /// Whether the input looks like one with a line for each locale. There, a line in one Latin code
    /// page can pass for text in another.
    fn may_hide_more(&self, main: Encoding) -> bool {
        let encodings = self.others(main).map(|it| it.encoding).chain([main]);
        let legacy = Vec::from_iter(encodings.filter(|&it| !is_unicode(it)));
        legacy.len() > 2 || matches!(legacy[..], [one, other] if is_latin(one) != is_latin(other))
    }
}

fn is_unicode(encoding: Encoding) -> bool {
    encoding == Encoding::UTF_8 || encoding.unit_width() > 1
}

/// The chance that `words` are right in `encoding`. UTF-8 and UTF-16 are told by their form.
fn confidence_in<'a>(
    encoding: Encoding,
    words: impl IntoIterator<Item = &'a Word>,
    options: &Options,
) -> f64 {
    let batch = Batch::of(words.into_iter().copied());
    if is_unicode(encoding) || batch.words().is_empty() {
        return 1.0;
    }
    let Some(ranking) = guesser::guess(&batch, options) else { return 0.0 };
    let others = ranking.alternatives.iter().map(|it| (it.encoding, it.confidence));
    let is_alike =
        |&(other, _): &(Encoding, f64)| !Differences::of(encoding).from(other).meets(batch.set());
    let mut guesses = [(ranking.encoding, ranking.confidence)].into_iter().chain(others);
    guesses.find(is_alike).map_or(0.0, |(_, confidence)| confidence)
}
