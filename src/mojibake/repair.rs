//! Undoes earlier misreadings in text, a passage at a time and a layer at a time.

use std::borrow::Cow;

use memchr::memchr;

use super::escaped::Unescaped;
use super::passages::{Cut, Passages};
use super::survey::{MisreadWord, SurveyPurpose, Surveyor};
use crate::chunk::{Buffer, Carry, Chunk, as_text, ascii_len, leading_boms};
use crate::{InputType, Options};

/// Text has been seen misread three times, and a layer may take more than one round.
const MOST_ROUNDS: usize = 10;

pub(crate) struct Repair {
    carry: Carry,
    mender: Mender,
}

struct Mender {
    passages: Passages,
    surveyor: Surveyor,
    in_markup: bool,
    repairs: u64,
}

impl Repair {
    pub(crate) fn new(options: &Options, input_type: InputType) -> Self {
        let mender = Mender {
            passages: Passages::within(options.window),
            surveyor: Surveyor::new(options, SurveyPurpose::Repair),
            in_markup: input_type.is_markup(),
            repairs: 0,
        };
        Self { carry: Carry::default(), mender }
    }

    pub(crate) fn repairs(&self) -> u64 {
        self.mender.repairs
    }

    /// Takes the next text, and adds to `out` what can be passed on.
    pub(crate) fn feed(&mut self, text: &[u8], last: bool, out: &mut Buffer) {
        self.carry.feed(text, last, |chunk| {
            let mut done = 0;
            while let Some(cut) = self.mender.cut(chunk.skip(done)) {
                let part = chunk.skip(done).take(cut.len());
                match cut {
                    Cut::Plain(_) => out.push(part.bytes),
                    _ => {
                        out.push(self.mender.mend(as_text(part.bytes), part.offset == 0).as_bytes())
                    }
                }
                done += cut.len();
            }
            done
        });
    }

    /// Mends a whole text, which is not copied if it is sound.
    pub(crate) fn mend_all<'a>(&mut self, text: &'a str) -> Cow<'a, str> {
        let whole = Chunk { bytes: text.as_bytes(), offset: 0, last: true };
        let (mut mended, mut copied, mut done) = (String::new(), 0, 0);
        while let Some(cut) = self.mender.cut(whole.skip(done)) {
            let (start, end) = (done, done + cut.len());
            done = end;
            if !matches!(cut, Cut::Plain(_))
                && let Cow::Owned(passage) = self.mender.mend(&text[start..end], start == 0)
            {
                mended.extend([&text[copied..start], &passage]);
                copied = end;
            }
        }
        if copied == 0 { text.into() } else { (mended + &text[copied..]).into() }
    }
}

impl Mender {
    fn cut(&self, chunk: Chunk<'_>) -> Option<Cut> {
        self.passages.next(chunk, |bytes| {
            let ascii = ascii_len(bytes);
            self.in_markup.then(|| memchr(b'&', &bytes[..ascii])).flatten().unwrap_or(ascii)
        })
    }

    /// Takes off layers until none is left, so that a second repair would change nothing.
    fn mend<'a>(&mut self, passage: &'a str, is_first: bool) -> Cow<'a, str> {
        let (mut text, mut repairs) = (Cow::Borrowed(passage), 0);
        let has_settled = (0..MOST_ROUNDS).any(|_| {
            let words = self.next_layer(&text);
            if !words.is_empty() {
                let mut mended = with_mended(&text, &words);
                if is_first {
                    // `ï»¿` has become a BOM. One that was there before is the caller's.
                    let [now, before] = [&mended, passage].map(|it| leading_boms(it.as_bytes()));
                    mended.drain(..now.saturating_sub(before));
                }
                text = mended.into();
                repairs += words.iter().map(|word| word.undone.restored as u64).sum::<u64>();
            }
            words.is_empty()
        });
        self.surveyor.move_on(passage.len());
        // Readings that keep undoing each other are not to be trusted.
        if !has_settled {
            return passage.into();
        }
        self.repairs += repairs;
        text
    }

    /// The words to replace. References are looked into last, since they mostly stand for sound
    /// characters, even on a garbled page.
    fn next_layer(&mut self, text: &str) -> Vec<MisreadWord> {
        let mut mendable = |text: &str| {
            let mut words = self.surveyor.survey(text);
            words.retain(|word| word.undone.text != text[word.range.clone()]);
            words
        };
        let words = mendable(text);
        let unescaped = (words.is_empty() && self.in_markup).then(|| Unescaped::of(text));
        let Some(unescaped) = unescaped.flatten() else { return words };
        let in_source = |word: MisreadWord| {
            Some(MisreadWord { range: unescaped.source_of(&word.range)?, ..word })
        };
        mendable(&unescaped.text).into_iter().filter_map(in_source).collect()
    }
}

fn with_mended(text: &str, words: &[MisreadWord]) -> String {
    let (mut mended, mut done) = (String::with_capacity(text.len()), 0);
    for word in words {
        mended.extend([&text[done..word.range.start], &word.undone.text]);
        done = word.range.end;
    }
    mended + &text[done..]
}
