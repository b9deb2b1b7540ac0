//! Finds out whether a batch of words is some other text, read in the wrong encoding.

use encoding_rs as rs;

use super::latin;
use super::whole_page::PRESUMPTION;
use crate::detect::{Detector, is_list_of_letters};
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

/// Sound words cost about 2 nats a letter and 6 an ideograph. One that costs more than this is odd.
const ODD_WORD: Cost = nats(6.0);
const ODD_LETTER: Cost = nats(3.25);
const ODD_IDEOGRAPH: Cost = nats(8.5);
/// With the price of U+FFFD, this makes an error cost what it does in detection.
const UNEXPLAINED_ERROR: Cost = nats(16.0);
/// Mended text may be a little odd too, as names are, if the gain is this many times as large.
const GAIN_FOR_ODDITY: Cost = 12;
/// The slow encoders are tried only if more than one byte in this many is in an odd word.
const ONE_ODD_IN: usize = 4;
/// A word is misread if mending makes it at least this much likelier.
const LEAST_GAIN: Cost = nats(1.0);

/// Text that was in `actual`, and was read as `assumed`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Misreading {
    assumed: &'static rs::Encoding,
    actual: &'static rs::Encoding,
}

/// What mending does to a word.
struct Mended {
    gain: Cost,
    /// Its cost beyond what is odd.
    oddity: Cost,
}

impl Misreading {
    /// The misreading that best explains some of `words`, if any does. They are tried one by one,
    /// since character references put sound text amid the garbled.
    pub(super) fn find(words: &[&str], options: &Options) -> Option<Self> {
        let odd: Vec<_> = words.iter().copied().filter(|word| is_odd(word)).collect();
        let length = |words: &[&str]| words.iter().map(|word| word.len()).sum::<usize>();
        let others = if length(&odd) * ONE_ODD_IN > length(words) { &ASSUMED[..] } else { &[] };
        let through_others =
            others.iter().filter_map(|&assumed| Self::through(assumed, &odd, options));
        // A misreading as windows-1252 need not look odd: Turkish turns into Icelandic.
        let found =
            Self::through(rs::WINDOWS_1252, words, options).into_iter().chain(through_others);
        found.max_by_key(|&(_, gain)| gain).map(|(misreading, _)| misreading)
    }

    /// The best misreading as `assumed`, and its gain: of UTF-8, or of what the detector finds.
    fn through(
        assumed: &'static rs::Encoding,
        words: &[&str],
        options: &Options,
    ) -> Option<(Self, Cost)> {
        let with_bytes = |&word| Some((word, bytes_behind(word, assumed)?));
        let words: Vec<_> = words.iter().filter_map(with_bytes).collect();
        words.first()?;
        let legacy =
            detect(&words, assumed, options).filter(|&it| it != assumed && it != rs::UTF_8);
        let actuals = legacy.into_iter().chain([rs::UTF_8]);
        let gains = actuals.filter_map(|actual| Self { assumed, actual }.total_gain(&words));
        gains.max_by_key(|&(_, gain)| gain)
    }

    pub(super) fn was_utf8(self) -> bool {
        self.actual == rs::UTF_8
    }

    /// Whether `word` is one of those that were misread.
    pub(super) fn explains(self, word: &str) -> bool {
        bytes_behind(word, self.assumed).is_some_and(|bytes| {
            self.mend(word, &bytes).is_some_and(|word| word.gain >= LEAST_GAIN)
        })
    }

    /// How much likelier it makes `words`, if that is a lot, and they come out as ordinary text.
    fn total_gain(self, words: &[(&str, Vec<u8>)]) -> Option<(Self, Cost)> {
        // Few words are valid UTF-8 by chance. Legacy encodings fit any, so there the losses count
        // too.
        let counts = |word: &Mended| word.gain >= LEAST_GAIN || !self.was_utf8();
        let mended = words.iter().filter_map(|(word, bytes)| self.mend(word, bytes)).filter(counts);
        let (gain, oddity) = mended
            .fold((0, 0), |(gain, oddity), word| (gain + word.gain.max(0), oddity + word.oddity));
        (gain > PRESUMPTION && oddity <= gain / GAIN_FOR_ODDITY).then_some((self, gain))
    }

    fn mend(self, word: &str, bytes: &[u8]) -> Option<Mended> {
        let (text, _) = self.actual.decode_without_bom_handling(bytes);
        let remains = word.replace(char::REPLACEMENT_CHARACTER, " ");
        if text == remains {
            return None;
        }
        // Each loss explains one broken character. Any others speak against the mending.
        let broken = text.matches(char::REPLACEMENT_CHARACTER).count();
        let unexplained = broken.saturating_sub(word.matches(char::REPLACEMENT_CHARACTER).count());
        let cost = model::cost_of(text.chars()) + unexplained as Cost * UNEXPLAINED_ERROR;
        Some(Mended { gain: model::cost_of(remains.chars()) - cost, oddity: oddity(&text, cost) })
    }
}

fn detect(
    words: &[(&str, Vec<u8>)],
    assumed: &'static rs::Encoding,
    options: &Options,
) -> Option<&'static rs::Encoding> {
    let mut detector = Detector::presuming(Encoding::standard(assumed), PRESUMPTION, options);
    let bytes: Vec<u8> =
        words.iter().flat_map(|(_, bytes)| bytes.iter().chain(b" ")).copied().collect();
    detector.feed(&bytes, true);
    detector.decoder().as_standard()
}

/// Lone characters and lists of letters do not count: they read better in almost any other
/// encoding.
fn is_odd(word: &str) -> bool {
    word.chars().nth(1).is_some()
        && oddity(word, model::cost_of(word.chars())) > 0
        && !bytes_behind(word, rs::WINDOWS_1252).is_some_and(|bytes| is_list_of_letters(&bytes))
}

fn oddity(word: &str, cost: Cost) -> Cost {
    let allowance = |char| match char {
        // The model prices a script that it does not know between a letter and an ideograph.
        '\u{530}'..='\u{58F}' | '\u{700}'..='\u{DFF}' | '\u{E80}'..='\u{1CFF}' => {
            ODD_IDEOGRAPH * 3 / 4
        }
        ..'\u{2000}' | 'ｦ'..='ﾟ' => ODD_LETTER,
        _ => ODD_IDEOGRAPH,
    };
    cost - ODD_WORD - word.chars().map(allowance).sum::<Cost>()
}

/// The bytes that `encoding` reads as `word`. A space stands for each U+FFFD, whose bytes are lost.
fn bytes_behind(word: &str, encoding: &'static rs::Encoding) -> Option<Vec<u8>> {
    let word = word.replace(char::REPLACEMENT_CHARACTER, " ");
    if encoding == rs::WINDOWS_1252 {
        return word.chars().map(latin::byte_of).collect();
    }
    let mut bytes = Vec::with_capacity(word.len() * 2 + 4);
    let (mut encoder, mut rest) = (encoding.new_encoder(), word.as_str());
    loop {
        match encoder.encode_from_utf8_to_vec_without_replacement(rest, &mut bytes, false) {
            (rs::EncoderResult::InputEmpty, _) => return Some(bytes),
            // Shift_JIS decodes its user-defined rows to private use, and does not encode them
            // back.
            (rs::EncoderResult::Unmappable(char @ '\u{E000}'..='\u{E757}'), read)
                if encoding == rs::SHIFT_JIS =>
            {
                let (row, cell) = ((char as u32 - 0xE000) / 188, (char as u32 - 0xE000) % 188);
                bytes
                    .extend([0xF0 + row as u8, cell as u8 + if cell < 0x3F { 0x40 } else { 0x41 }]);
                rest = &rest[read..];
            }
            _ => return None,
        }
    }
}
