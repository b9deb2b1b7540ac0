//! Finds out whether a batch of words is some other text, read in the wrong encoding.

use encoding_rs as rs;

use super::latin;
use super::whole_page::PRESUMPTION;
use crate::detect::Detector;
use crate::model::{self, Cost, nats};
use crate::{Encoding, Options};

/// The encodings that tools wrongly assume, besides windows-1252.
static ASSUMED: [&rs::Encoding; 15] = [
    &rs::SHIFT_JIS_INIT,
    &rs::GBK_INIT,
    &rs::EUC_JP_INIT,
    &rs::EUC_KR_INIT,
    &rs::BIG5_INIT,
    &rs::WINDOWS_1251_INIT,
    &rs::KOI8_R_INIT,
    &rs::IBM866_INIT,
    &rs::WINDOWS_1250_INIT,
    &rs::ISO_8859_2_INIT,
    &rs::WINDOWS_1253_INIT,
    &rs::WINDOWS_1255_INIT,
    &rs::WINDOWS_1256_INIT,
    &rs::WINDOWS_874_INIT,
    &rs::MACINTOSH_INIT,
];

/// Sound text costs about 2.5 nats a letter and 6 an ideograph. Above these it is worth a look.
const ODD_LETTER: Cost = nats(3.0);
const ODD_IDEOGRAPH: Cost = nats(8.0);

/// Text that was in `actual`, and was read as `assumed`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Misreading {
    assumed: &'static rs::Encoding,
    actual: &'static rs::Encoding,
}

impl Misreading {
    /// Whether `words` are worth the slow test of [`find`](Self::find).
    pub(super) fn is_suspect(words: &str) -> bool {
        // A misreading as windows-1252 can look quite likely: Turkish turns into Icelandic.
        bytes_behind(words, rs::WINDOWS_1252).is_some() || is_odd(words)
    }

    /// The misreading that best explains `words`, if any does.
    pub(super) fn find(words: &str, options: &Options) -> Option<Self> {
        let others = if is_odd(words) { &ASSUMED[..] } else { &[] };
        let found =
            [rs::WINDOWS_1252].into_iter().chain(others.iter().copied()).filter_map(|assumed| {
                let bytes = bytes_behind(words, assumed)?;
                let mut detector =
                    Detector::presuming(Encoding::standard(assumed), PRESUMPTION, options);
                detector.feed(&bytes, true);
                let actual =
                    detector.decoder().as_standard().filter(|&actual| actual != assumed)?;
                let (text, _) = actual.decode_without_bom_handling(&bytes);
                Some((model::cost_of(text.chars()), Self { assumed, actual }))
            });
        found.min_by_key(|&(cost, _)| cost).map(|(_, misreading)| misreading)
    }

    pub(super) fn was_utf8(self) -> bool {
        self.actual == rs::UTF_8
    }

    /// Whether `word` came out otherwise than it went in.
    pub(super) fn changed(self, word: &str) -> bool {
        bytes_behind(word, self.assumed).is_some_and(|bytes| {
            self.actual.decode_without_bom_handling(&bytes).0
                != self.assumed.decode_without_bom_handling(&bytes).0
        })
    }
}

fn is_odd(words: &str) -> bool {
    let usual =
        words.chars().map(|char| if char < '\u{2000}' { ODD_LETTER } else { ODD_IDEOGRAPH });
    model::cost_of(words.chars()) > usual.sum()
}

/// The bytes that `encoding` reads as `text`, if it can give nearly all of it. A space stands for
/// each U+FFFD, whose bytes are lost, and for the odd character that was added later.
fn bytes_behind(text: &str, encoding: &'static rs::Encoding) -> Option<Vec<u8>> {
    let mut allowance = text.chars().filter(|char| !char.is_ascii()).count() / 8;
    let mut bytes = Vec::with_capacity(text.len());
    let mut encoder = encoding.new_encoder();
    for char in text.chars() {
        let mut room = [0; 8];
        let length = match latin::byte_of(char) {
            Some(byte) if char.is_ascii() || encoding == rs::WINDOWS_1252 => {
                room[0] = byte;
                1
            }
            _ => {
                encoder
                    .encode_from_utf8_without_replacement(
                        char.encode_utf8(&mut [0; 4]),
                        &mut room,
                        false,
                    )
                    .2
            }
        };
        if length == 0 && char != char::REPLACEMENT_CHARACTER {
            allowance = allowance.checked_sub(1)?;
        }
        bytes.extend_from_slice(if length == 0 { b" " } else { &room[..length] });
    }
    Some(bytes)
}
