//! What the topics share.

mod adapters;
mod oracle;
mod random;
mod samples;
mod sources;
mod tokens;

pub use adapters::*;
pub use oracle::*;
pub use random::*;
pub use samples::*;
pub use sources::*;
pub use tokens::*;

use unbake::{DeclarationMode, Encoding, Options, Policy};

pub const POLICIES: [Policy; 3] = [Policy::Verify, Policy::Declared, Policy::Browser];

pub fn encoding(label: &str) -> Encoding {
    Encoding::for_label(label).unwrap_or_else(|| panic!("{label} is unknown"))
}

/// Options that leave labels as they are, so that the output can be compared with a plain decoding.
pub fn keeping() -> Options {
    Options::new().declaration(DeclarationMode::Keep)
}

pub fn forcing(label: &str) -> Options {
    keeping().force(encoding(label))
}

/// `text` in the encoding that `label` names, which must have all of its characters.
#[track_caller]
pub fn encode(text: &str, label: &str) -> Vec<u8> {
    match label.to_ascii_lowercase().as_str() {
        "utf-16le" => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        "utf-16be" => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        "utf-32le" => text.chars().map(u32::from).flat_map(u32::to_le_bytes).collect(),
        "utf-32be" => text.chars().map(u32::from).flat_map(u32::to_be_bytes).collect(),
        _ => {
            let encoding = encoding_rs::Encoding::for_label(label.as_bytes()).unwrap();
            let (bytes, _, unmappable) = encoding.encode(text);
            assert!(!unmappable, "{label} lacks a character of {text}");
            bytes.into_owned()
        }
    }
}

/// What a tool makes of `text` that was written in one encoding and is read in another.
pub fn misread(text: &str, written: &str, read: &str) -> String {
    oracle(&encode(text, written), read).replacing("\u{FFFD}")
}

/// Exactly `length` bytes of English.
pub fn ascii(length: usize) -> String {
    let line = "The reading room is open from nine to five on weekdays.\n";
    let mut text = line.repeat(length / line.len() + 1);
    text.truncate(length);
    text
}

/// The name of the encoding that is found, and of its source.
pub fn found(options: &Options, input: impl AsRef<[u8]>) -> (&'static str, &'static str) {
    let detection = options.detect(input.as_ref());
    (detection.encoding().name(), detection.source().as_str())
}

/// The output, which must be the same if the input comes a byte at a time.
#[track_caller]
pub fn convert(options: &Options, input: impl AsRef<[u8]>) -> String {
    let input = input.as_ref();
    let whole = options.decode(input).unwrap();
    let bytewise = by_transcoder(options, input.chunks(1));
    assert_same(&bytewise.text, whole.text());
    assert_eq!(&bytewise.report, whole.report());
    whole.into_string()
}

/// Like `assert_eq!`, but shows only where long texts part.
#[track_caller]
pub fn assert_same(actual: &str, expected: &str) {
    if actual != expected {
        let shared = actual.chars().zip(expected.chars()).take_while(|(a, b)| a == b).count();
        let near = |text: &str| String::from_iter(text.chars().skip(shared.max(30) - 30).take(90));
        let (actual, expected) = (near(actual), near(expected));
        panic!("at character {shared}:\n  actual: {actual:?}\nexpected: {expected:?}");
    }
}

/// Fails with every fault of a table of cases, and not only the first.
#[track_caller]
pub fn assert_none(faults: impl IntoIterator<Item = String>) {
    let faults = Vec::from_iter(faults);
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults.join("\n"));
}
