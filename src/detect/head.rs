//! What the first 1024 bytes must settle, since ASCII flows after them: UTF-16 and UTF-32 without a
//! BOM, EBCDIC, and whether the rare seven-bit encodings are candidates.

use memchr::{memchr, memmem};

use super::ascii_view::{NEXT_LINE, is_unlike_ascii};
use super::batch::Batch;
use super::byte_set::ESC;
use super::guesser::{self, tier};
use super::label::Label;
use super::ranking::{Entry, Ranking, chance};
use super::reading::mix;
use super::scan::Scan;
use super::word::Word;
use super::words::Words;
use crate::chunk::{BOM, Chunk};
use crate::codec::{CharDecoder, Tier};
use crate::model::{Cost, UNDECODABLE, cost_of, nats};
use crate::prices::PRICES;
use crate::{Encoding, InputType, Options, Policy};

const WIDE: [Encoding; 4] =
    [Encoding::UTF_16LE, Encoding::UTF_16BE, Encoding::UTF_32LE, Encoding::UTF_32BE];
const HZ: Encoding = Encoding::named("HZ-GB-2312");

/// Few files are wide without a BOM, so one stray NUL must not make a short page look so.
const WIDE_PRIOR: Cost = nats(12.0);
/// What EBCDIC costs beyond its prior in the table, which only ranks its code pages.
const EBCDIC_PRIOR: Cost = nats(6.0);
/// "None of these" is data that is no text, or text in an encoding with controls of its own. It is
/// as rare as wide text, and has a flat cost for each byte.
const OTHER_PRIOR: Cost = WIDE_PRIOR;
const OTHER_PRINTABLE: Cost = nats(4.0);
const OTHER_BYTE: Cost = nats(5.5);

/// The prices of Unicode text that the model has no opinion on, such as Amharic: little for a
/// character near the one before it, and much for any other.
const NEAR_CHAR: Cost = nats(5.0);
const FAR_CHAR: Cost = nats(16.0);
const CONTROL: Cost = nats(22.0);

const EBCDIC_SPACE: u8 = 0x40;
const EBCDIC_LESS_THAN: u8 = 0x4C;
/// Text has a space at least once in this many bytes.
const BYTES_FOR_A_SPACE: usize = 32;

/// The ranking of the wide or EBCDIC encoding that reads `head` better than all else does.
/// `header` is the encoding that the header claims.
pub(super) fn guess(head: &[u8], options: &Options, header: Option<Encoding>) -> Option<Ranking> {
    let named = || header.into_iter().chain(options.only.iter().copied());
    let may_be_wide = (has_controls(head) && !is_misread_wide(head))
        || named().any(|encoding| encoding.unit_width() > 1);
    let may_be_ebcdic =
        options.policy != Policy::Browser && (looks_like_ebcdic(head) || named().any(is_ebcdic));
    if head.is_empty() || !(may_be_wide || may_be_ebcdic) {
        return None;
    }
    let text = without_padding(head);
    let ebcdic = tier(Tier::Head).filter(|&encoding| may_be_ebcdic && is_ebcdic(encoding));
    let encodings = WIDE.into_iter().filter(|_| may_be_wide).chain(ebcdic);
    let entries = Vec::from_iter(encodings.filter(|&it| options.allows(it)).map(|encoding| {
        let claim =
            (header == Some(encoding)).then_some(0).or_else(|| own_claim(head, encoding, options));
        let prior = match claim {
            Some(_) => -PRICES.claim,
            None if is_ebcdic(encoding) => encoding.prior_cost() + EBCDIC_PRIOR,
            None => WIDE_PRIOR,
        };
        let chars = chars_of(&text, encoding);
        let digest = chars.iter().fold(0, |digest, &char| mix(digest, char.into()));
        Entry { encoding, cost: prior + cost_as(chars, encoding), digest, claim }
    }));
    let best = entries.iter().map(|entry| entry.cost).min()?;
    let ranking = Ranking::among(entries.iter().copied())?;
    let other = OTHER_PRIOR + flat_cost(&text);
    // Where `only` leaves no other encoding, the best of these is chosen however badly it reads.
    let narrow = narrow_cost(&text, options);
    let next_best = narrow.map_or(other, |narrow| narrow.min(other));
    (best < next_best || narrow.is_none()).then(|| ranking.times(chance(next_best - best)))
}

/// The seven-bit encodings that `head` shows a sign of, beyond the common one.
pub(super) fn seven_bit_signs(head: &[u8]) -> impl Iterator<Item = Encoding> {
    let has = |sign: &[u8]| {
        memchr(sign[0], head).is_some() && head.is_ascii() && memmem::find(head, sign).is_some()
    };
    [has(b"\x1B$)C").then_some(Encoding::ISO_2022_KR), has(b"~{").then_some(HZ)]
        .into_iter()
        .flatten()
}

/// Whether `head` starts with a BOM of UTF-16 that was read as windows-1252 and saved as UTF-8. Its
/// NULs are still there, but it is UTF-8 now, and only repair can undo that.
pub(crate) fn is_misread_wide(head: &[u8]) -> bool {
    let text = head.strip_prefix(BOM).unwrap_or(head);
    ["ÿþ", "þÿ"].iter().any(|bom| text.starts_with(bom.as_bytes()))
}

/// Whether `head` is valid UTF-8 as far as it goes, and has no shift to a two-byte set.
pub(super) fn may_be_utf8(head: &[u8]) -> bool {
    let is_cut = |error: simdutf8::compat::Utf8Error| error.error_len().is_none();
    let is_shift = |at: usize| head.get(at + 1) == Some(&b'$');
    simdutf8::compat::from_utf8(head).err().is_none_or(is_cut)
        && !memchr::memchr_iter(ESC, head).any(is_shift)
}

/// Wide text has control bytes in every space and line break, and in most scripts' letters.
fn has_controls(head: &[u8]) -> bool {
    let is_control = |byte: u8| (byte < b'\t') | ((0x0E..b' ').contains(&byte) & (byte != ESC));
    head.iter().fold(false, |found, &byte| found | is_control(byte))
}

fn looks_like_ebcdic(head: &[u8]) -> bool {
    let spaces = || memchr::memchr_iter(EBCDIC_SPACE, head).count();
    // ASCII's space is a control code there.
    memchr(b' ', head).is_none()
        && (head.first() == Some(&EBCDIC_LESS_THAN) || spaces() * BYTES_FOR_A_SPACE >= head.len())
}

pub(super) fn is_ebcdic(encoding: Encoding) -> bool {
    encoding.unit_width() == 1 && is_unlike_ascii(encoding)
}

/// The rank of a label that names the EBCDIC `encoding` when `head` is read in it.
fn own_claim(head: &[u8], encoding: Encoding, options: &Options) -> Option<u64> {
    let labels = is_ebcdic(encoding).then(|| labels_in(head, Some(encoding), options))?;
    labels.iter().filter(|label| label.claims() == Some(encoding)).map(Label::rank).min()
}

/// The labels in `head`, when it is read as ASCII or in the encoding that is `unlike_ascii`.
pub(super) fn labels_in(
    head: &[u8],
    unlike_ascii: Option<Encoding>,
    options: &Options,
) -> Vec<Label> {
    let mut labels = Vec::new();
    let input_type = options.stated_type().unwrap_or(InputType::Html);
    Scan::new(input_type, unlike_ascii, options).feed(head, true, options, &mut labels);
    labels
}

/// `bytes` less each group of four that repeats the one before it. Padding says nothing, and would
/// look best in the widest encoding.
fn without_padding(bytes: &[u8]) -> Vec<u8> {
    let mut groups = Vec::from_iter(bytes.chunks(4));
    groups.dedup();
    groups.concat()
}

pub(super) fn is_printable(byte: &u8) -> bool {
    byte.is_ascii_graphic() || byte.is_ascii_whitespace()
}

pub(super) fn flat_cost(bytes: &[u8]) -> Cost {
    bytes.iter().map(|byte| if is_printable(byte) { OTHER_PRINTABLE } else { OTHER_BYTE }).sum()
}

/// The cost of `bytes` in the encoding that the guesser would choose, if it has any to choose from.
fn narrow_cost(bytes: &[u8], options: &Options) -> Option<Cost> {
    let batch = Batch::of(Words::of(Chunk { bytes, offset: 0, last: true }).map(Word::new));
    let encoding = guesser::guess(&batch, options)?.encoding;
    Some(cost_as(chars_of(bytes, encoding), encoding))
}

/// The cost of `text`, which is what `encoding` made of some bytes.
pub(super) fn cost_as(mut text: Vec<char>, encoding: Encoding) -> Cost {
    // A NUL or an error costs the same for each of its bytes, in any width.
    let void = text.iter().filter(|&&char| char == '\0' || char == UNDECODABLE).count();
    text.extend(std::iter::repeat_n(UNDECODABLE, void * (encoding.unit_width() - 1)));
    let cost = cost_of(text.iter().copied());
    // Text in any script has some ASCII, if only a line end. Bytes that are paired wrongly do not.
    let has_ascii =
        || text.iter().any(|char| char.is_ascii_graphic() || char.is_ascii_whitespace());
    let is_unicode = encoding == Encoding::UTF_8 || encoding.unit_width() > 1;
    if is_unicode && has_ascii() { cost.min(cost_in_any_script(&text)) } else { cost }
}

fn cost_in_any_script(text: &[char]) -> Cost {
    let mut block = 0;
    let price = |&char: &char| match char {
        _ if char.is_control() && !char.is_ascii_whitespace() => CONTROL,
        _ if char.is_ascii() || std::mem::replace(&mut block, char as u32 >> 9) == block => {
            NEAR_CHAR
        }
        _ => FAR_CHAR,
    };
    text.iter().map(price).sum()
}

/// The text of `bytes` as the model takes it, less an unfinished last character.
pub(super) fn chars_of(bytes: &[u8], encoding: Encoding) -> Vec<char> {
    let mut chars = Vec::with_capacity(bytes.len());
    let line_end = if is_ebcdic(encoding) { NEXT_LINE } else { '\n' };
    CharDecoder::new(encoding).decode(bytes, false, |char| {
        chars.push(char.map_or(UNDECODABLE, |char| if char == line_end { '\n' } else { char }));
    });
    chars
}
