//! What the targets share. Each takes its settings from the first bytes of its input.

#[path = "../../library/support/oracle.rs"]
pub mod oracle;
#[path = "../../containers/writing.rs"]
pub mod writing;

use std::io::{self, Read};

use bytes::Bytes;
use encoding_rs as rs;
pub use oracle::oracle_under;
use unbake::{DeclarationMode, Encoding, Error, Options, Policy, Report};

pub const POLICIES: [Policy; 3] = [Policy::Verify, Policy::Declared, Policy::Browser];

/// The choice that the low digits of `setting` make, which are then used up.
pub fn choose<T: Copy>(setting: &mut u8, choices: &[T]) -> T {
    let (count, digits) = (choices.len(), usize::from(*setting));
    *setting = (digits / count) as u8;
    choices[digits % count]
}

/// Any of the 42 encodings.
pub fn any_encoding(mut setting: u8) -> Encoding {
    #[rustfmt::skip]
    let standard = [
        rs::SHIFT_JIS, rs::EUC_JP, rs::EUC_KR, rs::GBK, rs::GB18030, rs::BIG5, rs::UTF_8,
        rs::ISO_2022_JP, rs::UTF_16LE, rs::UTF_16BE, rs::REPLACEMENT, rs::X_USER_DEFINED,
        rs::IBM866, rs::KOI8_R, rs::KOI8_U, rs::MACINTOSH, rs::X_MAC_CYRILLIC, rs::WINDOWS_874,
        rs::WINDOWS_1250, rs::WINDOWS_1251, rs::WINDOWS_1252, rs::WINDOWS_1253, rs::WINDOWS_1254,
        rs::WINDOWS_1255, rs::WINDOWS_1256, rs::WINDOWS_1257, rs::WINDOWS_1258, rs::ISO_8859_2,
        rs::ISO_8859_3, rs::ISO_8859_4, rs::ISO_8859_5, rs::ISO_8859_6, rs::ISO_8859_7,
        rs::ISO_8859_8, rs::ISO_8859_8_I, rs::ISO_8859_10, rs::ISO_8859_13, rs::ISO_8859_14,
        rs::ISO_8859_15, rs::ISO_8859_16,
    ];
    let names = [&standard.map(rs::Encoding::name)[..], &["UTF-32LE", "UTF-32BE"]].concat();
    Encoding::for_label(choose(&mut setting, &names)).unwrap()
}

/// Turns each `~` into 500 spaces, so that a short input can pass the head and fill a window.
pub fn stretch(input: &[u8]) -> Vec<u8> {
    Vec::from_iter(input.splitn(9, |&byte| byte == b'~')).join(&[b' '; 500][..])
}

/// A source that gives `1 + setting` bytes at a time.
pub struct Trickle<R>(pub R, pub u8);

impl<R: Read> Read for Trickle<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.by_ref().take(1 + u64::from(self.1)).read(buffer)
    }
}

/// The output, and then the report or the error, for input in chunks of `size` bytes.
fn transcode(options: &Options, input: &[u8], size: usize) -> (String, Result<Report, Error>) {
    let (mut transcoder, mut text) = (options.transcoder(), String::new());
    input.chunks(size).for_each(|chunk| transcoder.push(Bytes::copy_from_slice(chunk)));
    transcoder.finish();
    loop {
        match transcoder.pull() {
            Ok(Some(chunk)) => text.push_str(str::from_utf8(&chunk).expect("whole characters")),
            Ok(None) => return (text, Ok(transcoder.report())),
            Err(error) => return (text, Err(error)),
        }
    }
}

/// Checks that chunks of `1 + setting` bytes give what the whole input does, and returns that.
pub fn assert_chunking_is_moot(
    options: &Options,
    input: &[u8],
    setting: u8,
) -> (String, Result<Report, Error>) {
    let whole = transcode(options, input, usize::MAX);
    assert_eq!(transcode(options, input, 1 + usize::from(setting)), whole);
    whole
}

/// Where VNI shows only after byte 1024, its first letter is a vowel and then its marks.
fn has_late_vni_mark(text: &str, report: &Report) -> bool {
    let first = text.char_indices().find(|(_, char)| !char.is_ascii());
    report.detection().encoding().name() == "VNI"
        && matches!(first, Some((at @ 1024.., '\u{300}'..='\u{323}'))
            if b"aeiouy".contains(&text.as_bytes()[at - 1].to_ascii_lowercase()))
}

/// Checks also that the output is the plain decoding, for options that edit nothing but labels.
pub fn assert_one_encoding_exactly(options: &Options, input: &[u8], setting: u8) -> String {
    let options = &options.clone().declaration(DeclarationMode::Keep);
    let (text, report) = assert_chunking_is_moot(options, input, setting);
    let report = report.unwrap();
    if !report.mixed().is_empty() || has_late_vni_mark(&text, &report) {
        return text;
    }
    let expected = oracle_under(options, input, report.detection().encoding().name());
    assert_eq!(text, expected.replacing("\u{FFFD}"));
    assert_eq!(report.replaced(), expected.errors());
    assert_eq!(report.first_replaced(), expected.first_error);
    text
}
