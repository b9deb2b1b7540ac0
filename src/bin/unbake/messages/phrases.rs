//! Names, texts and numbers as they stand in a message.

use std::fmt::Write;
use std::path::Path;

/// Longer than any real label, and short enough for one line.
const EXCERPT_CHARS: usize = 40;

/// The path as text, with `\xNN` for bytes that are not UTF-8, so that old names stay apart.
pub fn path_name(path: &Path) -> String {
    let mut name = String::new();
    for chunk in path.as_os_str().as_encoded_bytes().utf8_chunks() {
        name.push_str(chunk.valid());
        for byte in chunk.invalid() {
            let _ = write!(name, "\\x{byte:02X}");
        }
    }
    name
}

/// The start of a text that came from the input, and so may have any length.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(EXCERPT_CHARS) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}

/// Escapes control characters, with which a page or a file's name could drive the terminal.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        match character.is_control() {
            true => shown.extend(character.escape_default()),
            false => shown.push(character),
        }
    }
    shown
}

/// As in "1 byte" and "2 bytes".
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Rounds down, so that a confidence under a threshold is never shown as reaching it.
pub fn round_down(confidence: f64, decimals: i32) -> f64 {
    let scale = 10_f64.powi(decimals);
    // 0.29 * 100 is 28.999..., which must not lose a digit.
    (confidence * scale + 1e-9).floor() / scale
}
