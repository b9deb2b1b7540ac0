//! The HTML Standard's named character references. `corpora/references.py` makes the table.

/// Lines of a name, and then one or two code points in hexadecimal, each after a space.
const TABLE: &[u8] = include_bytes!("names.txt");

/// A name with no semicolon, such as `&frac12`, has at most this many bytes.
const LONGEST_BARE: usize = 6;

const SLOTS: usize = 4096;
const VACANT: u16 = u16::MAX;

/// A hash table, built by the compiler, of where each line starts.
static LINES: [u16; SLOTS] = {
    let mut lines = [VACANT; SLOTS];
    let mut start = 0;
    while start < TABLE.len() {
        let line = TABLE.split_at(start).1;
        let mut slot = slot_of(line.split_at(position(line, b' ')).0);
        while lines[slot] != VACANT {
            slot = (slot + 1) % SLOTS;
        }
        lines[slot] = start as u16;
        start += position(line, b'\n') + 1;
    }
    lines
};

/// The length of the longest name that `body` starts with, and its one or two characters. A
/// semicolon can stand only at the end of `body`.
pub(super) fn longest_in(body: &[u8]) -> Option<(usize, [char; 2])> {
    // These few are most of the references on any page.
    let common = match body {
        b"lt;" => Some('<'),
        b"gt;" => Some('>'),
        b"amp;" => Some('&'),
        b"quot;" => Some('"'),
        b"nbsp;" => Some('\u{A0}'),
        _ => None,
    };
    if let Some(char) = common {
        return Some((body.len(), [char, '\0']));
    }
    let lengths = [body.len()].into_iter().chain((2..=body.len().min(LONGEST_BARE)).rev());
    lengths.into_iter().find_map(|length| Some((length, chars_of(&body[..length])?)))
}

fn chars_of(name: &[u8]) -> Option<[char; 2]> {
    let first = slot_of(name);
    let starts = (first..).map(|slot| LINES[slot % SLOTS]).take_while(|&start| start != VACANT);
    let mut lines = starts.map(|start| &TABLE[usize::from(start)..]);
    let values = lines.find_map(|line| line.strip_prefix(name)?.strip_prefix(b" "))?;
    let (mut codes, mut index) = ([0; 2], 0);
    for &byte in values.iter().take_while(|&&byte| byte != b'\n') {
        match char::from(byte).to_digit(16) {
            Some(digit) => codes[index] = codes[index] * 16 + digit,
            None => index = 1,
        }
    }
    Some([char::from_u32(codes[0])?, char::from_u32(codes[1])?])
}

const fn slot_of(mut name: &[u8]) -> usize {
    let mut hash = 0_u32;
    while let [byte, rest @ ..] = name {
        hash = (hash ^ *byte as u32).wrapping_mul(0x9E37_79B9);
        name = rest;
    }
    (hash >> (u32::BITS - SLOTS.ilog2())) as usize
}

const fn position(bytes: &[u8], needle: u8) -> usize {
    let mut index = 0;
    while bytes[index] != needle {
        index += 1;
    }
    index
}
