//! Undoes earlier misreadings in a stream of UTF-8: of the whole text first, then of fragments.

use super::fragments::{self, REACH_BACK};
use super::whole_page::WholePage;
use crate::Options;
use crate::chunk::{Buffer, as_text};

/// Text has been seen misread twice, and seldom three times. Fragments are mended at any depth.
const DEPTH: usize = 3;

pub(crate) struct Repair {
    layers: [WholePage; DEPTH],
    /// The end of the text already passed on, for context, and then text still to be judged.
    pending: String,
    passed: usize,
    fragment_repairs: u64,
}

impl Repair {
    pub(crate) fn new(options: &Options) -> Self {
        Self {
            layers: std::array::from_fn(|_| WholePage::new(options)),
            pending: String::new(),
            passed: 0,
            fragment_repairs: 0,
        }
    }

    pub(crate) fn repairs(&self) -> u64 {
        self.fragment_repairs + self.layers.iter().map(WholePage::repairs).sum::<u64>()
    }

    /// Replaces `text` with what can be passed on. `spare` is scratch space.
    pub(crate) fn feed(&mut self, text: &mut Buffer, last: bool, spare: &mut Buffer) {
        for layer in self.layers.iter_mut().filter(|layer| !layer.is_done()) {
            text.pass_through(spare, |text, out| layer.feed(text, last, out));
        }
        self.pending.push_str(as_text(text));
        text.clear();
        self.mend_fragments(last, text);
    }

    fn mend_fragments(&mut self, last: bool, out: &mut Buffer) {
        let text = &self.pending;
        let sound = loop {
            match fragments::find(text, self.passed, last) {
                Ok(fragment) => {
                    out.push(&text.as_bytes()[self.passed..fragment.range.start]);
                    out.push(fragment.mended.as_bytes());
                    self.passed = fragment.range.end;
                    self.fragment_repairs += fragment.repairs;
                }
                Err(sound) => break sound,
            }
        };
        out.push(&text.as_bytes()[self.passed..sound]);
        let forgotten = (0..=sound.saturating_sub(REACH_BACK))
            .rfind(|&index| text.is_char_boundary(index))
            .unwrap_or(0);
        self.pending.drain(..forgotten);
        self.passed = sound - forgotten;
    }
}
