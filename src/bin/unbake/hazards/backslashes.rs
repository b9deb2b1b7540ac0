//! Backslashes that a program needed only in its old encoding.
//!
//! In Shift_JIS, Big5 and GBK, the second byte of some characters is that of a backslash. PHP and
//! Perl read bytes, so their authors add another one, as in `"表\示"`. In UTF-8 it is one too many.

use std::path::Path;

use unbake::{Encoding, InputType, Options};

/// Whether the file is a program in a language that reads its source as bytes.
pub fn can_matter_in(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    extension.starts_with("php")
        || ["phtml", "inc", "ctp", "cgi", "pl", "pm"].contains(&&*extension)
}

/// The characters whose second byte in `encoding` is that of a backslash.
pub fn characters_with_one(encoding: Encoding) -> Vec<char> {
    let pairs = Vec::from_iter((0x81..=0xFE).flat_map(|lead| [lead, b'\\', b'\n']));
    let options = Options::new().force(encoding).input_type(InputType::Text);
    let text = options.decode(&pairs).map(|decoded| decoded.into_string()).unwrap_or_default();
    let whole = text.lines().filter_map(|line| line.parse::<char>().ok());
    whole.filter(|&character| character != char::REPLACEMENT_CHARACTER).collect()
}
