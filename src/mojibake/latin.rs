//! windows-1252 and Latin-1, which most misreadings went through.

use std::sync::LazyLock;

use crate::Encoding;
use crate::chunk::Buffer;
use crate::codec::SingleByte;

static CHARS: LazyLock<[char; 256]> = LazyLock::new(|| {
    let table = SingleByte::of(Encoding::WINDOWS_1252);
    std::array::from_fn(|byte| {
        table.and_then(|table| table.char(byte as u8)).unwrap_or(char::from(byte as u8))
    })
});

/// The byte that either encoding reads as `char`.
pub(super) fn byte_of(char: char) -> Option<u8> {
    match char {
        '\u{100}'..='™' => (0x80..0xA0).find(|&byte| char_of(byte) == char),
        _ => u8::try_from(char).ok(),
    }
}

/// What windows-1252 reads `byte` as.
pub(super) fn char_of(byte: u8) -> char {
    CHARS[usize::from(byte)]
}

/// Writes what windows-1252 reads `bytes` as.
pub(super) fn write(bytes: &[u8], out: &mut Buffer) {
    bytes.iter().for_each(|&byte| out.push_char(char_of(byte)));
}
