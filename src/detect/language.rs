//! The language of an input, which is worked out only if it is asked for.

use std::sync::Arc;

use super::batch::Batch;
use super::head;
use super::hints::Hints;
use super::reading::Text;
use crate::lazy::Lazy;
use crate::model::language_of;
use crate::{Encoding, Options};

/// Enough characters for most openings.
const ROOM: usize = 256;

/// What shows the language.
#[derive(Clone, Debug)]
pub(super) enum LanguageSample {
    /// The first words that are not ASCII.
    Words(Arc<Batch>),
    /// The head, in an encoding whose bytes do not show where words end.
    Head(Arc<[u8]>),
}

impl LanguageSample {
    pub(super) fn language(
        self,
        encoding: Encoding,
        options: &Options,
    ) -> Lazy<Option<&'static str>> {
        let hints = Hints::new(options);
        Lazy::new(move || language_of(&self.text(encoding), &hints.prior(encoding).1))
    }

    fn text(&self, encoding: Encoding) -> Vec<char> {
        match self {
            Self::Head(head) => head::chars_of(head, encoding),
            Self::Words(batch) => {
                let (mut chars, mut text) = (Vec::with_capacity(ROOM), Text::new());
                for word in batch.words() {
                    text.decode(word, encoding);
                    chars.extend(text.chars().iter().chain(&[' ']));
                }
                chars
            }
        }
    }
}
