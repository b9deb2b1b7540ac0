//! Short pieces of input to characters, with no allocation.

use super::step::Meaning;
use super::{Encoding, Stepper};

/// No encoding leaves as many bytes unfinished.
const LONGEST_SEQUENCE: usize = 8;

/// Decodes a piece at a time, and keeps a sequence that the end of a piece cuts.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CharDecoder {
    stepper: Stepper,
    held: [u8; LONGEST_SEQUENCE],
    held_len: u8,
}

impl CharDecoder {
    #[inline]
    pub(crate) fn new(encoding: Encoding) -> Self {
        Self { stepper: Stepper::new(encoding), held: [0; LONGEST_SEQUENCE], held_len: 0 }
    }

    /// Gives `push` each character, and `None` for each malformed sequence.
    #[inline]
    pub(crate) fn decode(
        &mut self,
        mut bytes: &[u8],
        last: bool,
        mut push: impl FnMut(Option<char>),
    ) {
        if let Stepper::SingleByte(table) = self.stepper {
            return bytes.iter().for_each(|&byte| push(table.char(byte)));
        }
        while self.held_len > 0 {
            let (mut seam, mut length) = (self.held, usize::from(self.held_len));
            let next = bytes.split_off_first();
            if let (Some(&byte), Some(slot)) = (next, seam.get_mut(length)) {
                *slot = byte;
                length += 1;
            }
            self.decode_and_hold(&seam[..length], last && bytes.is_empty(), &mut push);
            if bytes.is_empty() {
                return;
            }
        }
        self.decode_and_hold(bytes, last, &mut push);
    }

    #[inline]
    fn decode_and_hold(
        &mut self,
        mut bytes: &[u8],
        last: bool,
        push: &mut impl FnMut(Option<char>),
    ) {
        while let Some(step) = self.stepper.next(bytes, last) {
            match step.meaning {
                Meaning::Char(char) => push(Some(char)),
                Meaning::TwoChars(first, second) => {
                    [first, second].map(Some).into_iter().for_each(&mut *push)
                }
                Meaning::Shift => {}
                Meaning::Malformed => push(None),
            }
            bytes = &bytes[step.length..];
        }
        self.held_len =
            self.held.iter_mut().zip(bytes).map(|(slot, &byte)| *slot = byte).count() as u8;
    }
}
