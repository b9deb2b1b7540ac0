//! Undoes earlier misreadings in text, a passage at a time and a layer at a time.

use std::borrow::Cow;

use super::passages::Cut;
use super::survey::{MisreadWord, Surveyor};
use crate::chunk::{Buffer, Carry, as_text, leading_boms};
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

    /// Takes the next text. It adds to `out` what can be passed on, unless that is just `text`, and
    /// says whether it did.
    pub(crate) fn feed(&mut self, text: &[u8], last: bool, out: &mut Buffer) -> bool {
        let mut is_edited = self.carry.consumed() < self.carry.fed();
        self.carry.feed(text, last, |chunk| {
            let (mut copied, mut done) = (0, 0);
            while let Some(cut) = self.mender.surveyor.cut(chunk.skip(done)) {
                let part = chunk.skip(done).take(cut.len());
                if let Cut::Passage(_) = cut
                    && let Cow::Owned(mended) =
                        self.mender.mend(as_text(part.bytes), part.offset == 0)
                {
                    out.push(&chunk.bytes[copied..done]);
                    out.push(mended.as_bytes());
                    (copied, is_edited) = (done + cut.len(), true);
                }
                done += cut.len();
            }
            is_edited |= done < chunk.bytes.len();
            if is_edited {
                out.push(&chunk.bytes[copied..done]);
            }
            done
        });
        is_edited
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
