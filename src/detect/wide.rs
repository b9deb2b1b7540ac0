//! UTF-16 and UTF-32 without a BOM, which the first 1024 bytes settle.

use super::byte_set::ESC;
use super::contest::CLAIM;
use super::priors::PRIORS;
use crate::chunk::{Buffer, as_text};
use crate::codec::Decoder;
use crate::model::{Cost, UNDECODABLE, cost_of, nats};
use crate::{Encoding, Options};

const WIDE: [Encoding; 4] =
    [Encoding::UTF_16LE, Encoding::UTF_16BE, Encoding::UTF_32LE, Encoding::UTF_32BE];
/// Few files are wide without a BOM, so one stray NUL must not make a short page look so.
const PRIOR: Cost = nats(12.0);

/// The wide encoding that reads `head` better than any other encoding does.
pub(super) fn guess(head: &[u8], options: &Options, claimed: Option<Encoding>) -> Option<Encoding> {
    // Wide text has control bytes in every space and line break, and in most scripts' letters.
    let is_control = |byte: u8| (byte < b'\t') | ((0x0E..b' ').contains(&byte) & (byte != ESC));
    let likely = head.iter().fold(false, |found, &byte| found | is_control(byte))
        || claimed
            .into_iter()
            .chain(options.only.iter().copied())
            .any(|encoding| encoding.unit_width() > 1);
    if !likely || head.is_empty() {
        return None;
    }
    let cost = |encoding: Encoding| {
        let prior = if encoding.unit_width() > 1 { PRIOR } else { 0 };
        cost_as(head, encoding) + if Some(encoding) == claimed { -CLAIM } else { prior }
    };
    let encodings = PRIORS.iter().map(|prior| prior.encoding).chain(WIDE);
    encodings
        .filter(|&encoding| options.allows(encoding))
        .min_by_key(|&encoding| cost(encoding))
        .filter(|best| best.unit_width() > 1)
}

fn cost_as(bytes: &[u8], encoding: Encoding) -> Cost {
    let mut text = chars_of(bytes, encoding);
    // Padding costs the same in any width, or it would look best in the widest.
    let padding = text.iter().filter(|&&char| char == '\0' || char == UNDECODABLE).count()
        * (encoding.unit_width() - 1);
    text.extend(std::iter::repeat_n(UNDECODABLE, padding));
    let cost = cost_of(text.iter().copied());
    if encoding == Encoding::UTF_8 || encoding.unit_width() > 1 {
        cost.min(ceiling(&text))
    } else {
        cost
    }
}

/// The cost of Unicode text that the model has no opinion on, such as Amharic: little for a
/// character near the one before it, and much for any other.
fn ceiling(text: &[char]) -> Cost {
    let mut block = 0;
    let price = |&char: &char| match char {
        _ if char.is_control() && !char.is_ascii_whitespace() => nats(22.0),
        _ if char.is_ascii() || std::mem::replace(&mut block, char as u32 >> 9) == block => {
            nats(5.0)
        }
        _ => nats(16.0),
    };
    text.iter().map(price).sum()
}

/// The text of `bytes` as the model takes it, less an unfinished last character.
pub(super) fn chars_of(bytes: &[u8], encoding: Encoding) -> Vec<char> {
    let mut text = Buffer::default();
    let decoded = Decoder::new(encoding, 0).decode_into(bytes, false, &mut text, &mut |_, text| {
        text.push_char(UNDECODABLE);
        Ok(())
    });
    let mut chars = Vec::with_capacity(text.len());
    chars.extend(decoded.map_or("", |()| as_text(&text)).chars());
    chars
}
