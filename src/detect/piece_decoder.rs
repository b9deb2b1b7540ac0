//! Decodes pieces of evidence into characters for the model.

use encoding_rs::DecoderResult;

use super::words::{LONGEST_PIECE, Piece};
use crate::Encoding;
use crate::codec::SingleByte;
use crate::model::UNDECODABLE;

/// Each error is a call to `encoding_rs`, and a piece with this many is lost in any case.
const MOST_ERRORS: usize = 3;

/// Room for a piece's characters, and for those that the piece before it left unfinished.
pub(super) const NO_CHARS: [char; LONGEST_PIECE + 8] = ['\0'; LONGEST_PIECE + 8];

pub(super) enum PieceDecoder {
    SingleByte(&'static SingleByte),
    MultiByte {
        decoder: encoding_rs::Decoder,
        /// It has seen all of the open word, and so knows where characters start.
        in_step: bool,
    },
}

impl PieceDecoder {
    pub(super) fn new(encoding: &'static encoding_rs::Encoding) -> Self {
        SingleByte::of(Encoding::standard(encoding)).map_or_else(
            || Self::MultiByte {
                decoder: encoding.new_decoder_without_bom_handling(),
                in_step: true,
            },
            Self::SingleByte,
        )
    }

    pub(super) fn is(&self, encoding: &'static encoding_rs::Encoding) -> bool {
        matches!(self, Self::MultiByte { decoder, .. } if decoder.encoding() == encoding)
    }

    pub(super) fn skip(&mut self) {
        if let Self::MultiByte { in_step, .. } = self {
            *in_step = false;
        }
    }

    /// The piece's text, or `None` if it goes on from one that was skipped.
    pub(super) fn decode<'a>(
        &mut self,
        piece: Piece<'_>,
        chars: &'a mut [char],
    ) -> Option<&'a [char]> {
        let mut slots = chars.iter_mut();
        let mut push = |char: Option<char>| {
            slots.next().map_or((), |slot| *slot = char.unwrap_or(UNDECODABLE))
        };
        match self {
            Self::SingleByte(table) => piece.bytes.iter().for_each(|&byte| push(table.char(byte))),
            Self::MultiByte { in_step: false, .. } if !piece.opens => return None,
            Self::MultiByte { decoder, in_step } => {
                if piece.opens {
                    *decoder = decoder.encoding().new_decoder_without_bom_handling();
                }
                *in_step = decode_multi_byte(decoder, piece, push);
            }
        }
        let unused = slots.len();
        Some(&chars[..chars.len() - unused])
    }
}

/// Returns whether it got to the end of the piece.
fn decode_multi_byte(
    decoder: &mut encoding_rs::Decoder,
    piece: Piece<'_>,
    mut push: impl FnMut(Option<char>),
) -> bool {
    let (mut rest, mut units) = (piece.bytes, [0; 2 * LONGEST_PIECE]);
    for _ in 0..MOST_ERRORS {
        let (result, read, written) =
            decoder.decode_to_utf16_without_replacement(rest, &mut units, piece.closes);
        char::decode_utf16(units[..written].iter().copied()).for_each(|char| push(char.ok()));
        if result == DecoderResult::InputEmpty {
            return true;
        }
        push(None);
        rest = &rest[read..];
    }
    rest.iter().for_each(|byte| push(byte.is_ascii().then(|| char::from(*byte))));
    false
}
