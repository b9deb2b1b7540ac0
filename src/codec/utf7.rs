//! UTF-7, which puts UTF-16 in Base64 after a `+`, as RFC 2152 says.

use super::step::Step;

const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Utf7 {
    /// In Base64, how many bits of the next digit belonged to the character before.
    used_bits: Option<usize>,
}

impl Utf7 {
    /// The first sequence, unless it is unfinished and more may come.
    pub(super) fn step(&mut self, bytes: &[u8], last: bool) -> Option<Step> {
        let first = *bytes.first()?;
        if let Some(used_bits) = self.used_bits {
            return self.in_base64(used_bits, bytes, last);
        }
        Some(match first {
            b'+' if last && bytes.len() == 1 => Step::shift(1),
            b'+' => match *bytes.get(1)? {
                b'-' => Step::char(2, '+'),
                next if value_of(next).is_some() => {
                    self.used_bits = Some(0);
                    Step::shift(1)
                }
                _ => Step::malformed(1),
            },
            ..0x80 => Step::char(1, first.into()),
            _ => Step::malformed(1),
        })
    }

    fn in_base64(&mut self, used_bits: usize, bytes: &[u8], last: bool) -> Option<Step> {
        // Six digits hold a surrogate pair.
        let digits = bytes.iter().take(6).map_while(|&byte| value_of(byte));
        let (bits, count) = digits.fold((0, 0), |(bits, count), it| (bits << 6 | it, count + 1));
        let available = usize::saturating_sub(6 * count, used_bits);
        if count == bytes.len() && count < 6 && !last {
            return None;
        }
        let unit = |end| available.checked_sub(end).map(|rest| (bits >> rest) as u16);
        let Some(decoded) = char::decode_utf16([16, 32].into_iter().map_while(unit)).next() else {
            self.used_bits = None;
            let length = count + usize::from(bytes.get(count) == Some(&b'-'));
            let is_padding = available < 6 && bits & ((1 << available) - 1) == 0;
            return Some(if is_padding { Step::shift(length) } else { Step::malformed(length) });
        };
        let char = decoded.ok();
        let taken = used_bits + 16 * char.map_or(1, char::len_utf16);
        self.used_bits = Some(taken % 6);
        Some(Step { length: taken / 6, meaning: char.into() })
    }
}

fn value_of(digit: u8) -> Option<u64> {
    DIGITS.iter().position(|&known| known == digit).map(|value| value as u64)
}

/// Writes `char` so that it stands by itself.
pub(super) fn encode(char: char, out: &mut Vec<u8>) {
    if char.is_ascii() && char != '+' {
        return out.push(char as u8);
    }
    let mut units = [0; 2];
    let digits = (16 * char.encode_utf16(&mut units).len()).div_ceil(6);
    let bits = u64::from(units[0]) << 48 | u64::from(units[1]) << 32;
    out.push(b'+');
    out.extend((1..=digits).map(|place| DIGITS[(bits >> (64 - 6 * place)) as usize % 64]));
    out.push(b'-');
}
