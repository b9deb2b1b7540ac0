//! Undoes earlier misreadings in text, a passage at a time and a layer at a time.

use std::borrow::Cow;

use super::passages::Cut;
use super::survey::{MisreadWord, Surveyor};
use crate::chunk::{Buffer, Carry, Chunk, as_text, leading_boms};
use crate::{InputType, Options};

/// Text has been seen misread three times, and a layer may take more than one round.
const MOST_ROUNDS: usize = 10;

pub(crate) struct Repair {
    carry: Carry,
    mender: Mender,
}

struct Mender {
    surveyor: Surveyor,
    repairs: u64,
}

impl Repair {
    pub(crate) fn new(options: &Options, input_type: InputType) -> Self {
        let mender =
            Mender { surveyor: Surveyor::new(options, input_type.is_markup()), repairs: 0 };
        Self { carry: Carry::default(), mender }
    }

    pub(crate) fn repairs(&self) -> u64 {
        self.mender.repairs
    }

    /// Takes the next text, and adds to `out` what can be passed on.
    pub(crate) fn feed(&mut self, text: &[u8], last: bool, out: &mut Buffer) {
        self.carry.feed(text, last, |chunk| {
            let mut done = 0;
            while let Some(cut) = self.mender.surveyor.cut(chunk.skip(done)) {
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
        while let Some(cut) = self.mender.surveyor.cut(whole.skip(done)) {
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
    /// Takes off layers until none is left, so that a second repair would change nothing.
    fn mend<'a>(&mut self, passage: &'a str, is_first: bool) -> Cow<'a, str> {
        let (mut text, mut repairs) = (Cow::Borrowed(passage), 0);
        self.surveyor.begin(passage.len());
        let has_settled = (0..MOST_ROUNDS).any(|_| {
            let mut words = self.surveyor.survey(&text);
            words.retain(|word| word.mended.is_some());
            if !words.is_empty() {
                let mut mended = with_mended(&text, &words);
                if is_first {
                    // `ï»¿` has become a BOM. One that was there before is the caller's.
                    let [now, before] = [&mended, passage].map(|it| leading_boms(it.as_bytes()));
                    mended.drain(..now.saturating_sub(before));
                }
                text = mended.into();
                repairs += words.iter().map(|word| word.restored as u64).sum::<u64>();
            }
            words.is_empty()
        });
        // Readings that keep undoing each other are not to be trusted.
        if !has_settled {
            return passage.into();
        }
        self.repairs += repairs;
        text
    }
}

fn with_mended(text: &str, words: &[MisreadWord]) -> String {
    let (mut mended, mut done) = (String::with_capacity(text.len()), 0);
    for word in words {
        mended.extend([&text[done..word.range.start], word.mended.as_deref().unwrap_or_default()]);
        done = word.range.end;
    }
    mended + &text[done..]
}
