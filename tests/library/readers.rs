//! `EncodingReader` and `sniff` on awkward sources.

use std::io::{BufRead, ErrorKind, Read};

use unbake::{EncodingReader, Options};

use crate::support::*;

fn long_page() -> (String, Vec<u8>) {
    let text = format!("<p>{JAPANESE}\n").repeat(100);
    let bytes = encode(&text, "EUC-JP");
    (text, bytes)
}

#[test]
fn would_block_reaches_the_caller_and_loses_no_byte() {
    let steps = [Ok(&b"\xFF"[..]), Err(ErrorKind::WouldBlock), Ok(b"\xFEa\0\xE9"), Ok(b"\0")];
    let (mut reader, mut text) = (EncodingReader::new(Scripted::new(steps)), String::new());
    assert_eq!(reader.read(&mut [0; 8]).unwrap_err().kind(), ErrorKind::WouldBlock);
    reader.read_to_string(&mut text).unwrap();
    assert_eq!(text, "aé");
}

#[test]
fn interrupted_never_reaches_the_caller() {
    let (text, bytes) = long_page();
    let source = || Scripted::failing(bytes.chunks(5), ErrorKind::Interrupted);
    assert_same(&by_read(&Options::new(), source(), 3).text, &text);
    assert_eq!(text_of(&Options::new(), source()), format!("{JAPANESE}\n").repeat(100));
}

#[test]
fn any_other_error_of_the_source_passes_through() {
    let source = || Scripted::new([Ok(&b"<p>cut"[..]), Err(ErrorKind::ConnectionReset)]);
    let errors = [
        EncodingReader::new(source()).read(&mut [0]).unwrap_err(),
        unbake::sniff(source()).unwrap_err(),
        tokens_of(&Options::new(), source()).unwrap_err(),
        tree_of(&Options::new(), source()).unwrap_err(),
        unbake::html::text(&mut EncodingReader::new(source()), Vec::new()).unwrap_err(),
    ];
    assert_eq!(errors.map(|error| error.kind()), [ErrorKind::ConnectionReset; 5]);
}

#[test]
fn an_empty_buffer_does_not_touch_the_source() {
    let mut reader = EncodingReader::new(&b"abc"[..]);
    assert_eq!(reader.read(&mut []).unwrap(), 0);
    assert_eq!(reader.into_inner(), b"abc");
}

#[test]
fn the_source_is_not_read_after_its_end() {
    let mut reader = EncodingReader::new(Scripted::of([&b"abc"[..]]));
    assert_eq!(read_all(&mut reader, 2).0, b"abc");
    assert_eq!(reader.read(&mut [0]).unwrap(), 0);
}

#[test]
fn lines_can_be_read() {
    let (text, bytes) = long_page();
    assert!(EncodingReader::new(&bytes[..]).lines().map(Result::unwrap).eq(text.lines()));
}

#[test]
fn a_report_read_early_answers_from_what_has_been_seen() {
    let steps = [Ok(&b"<meta charset=koi8-r>"[..]), Err(ErrorKind::WouldBlock)];
    let mut reader = EncodingReader::new(Scripted::new(steps));
    reader.fill_buf().unwrap_err();
    let report = reader.report();
    assert_eq!(report.detection().encoding().name(), "KOI8-R");
    assert!(!report.detection().is_final());
}

#[test]
fn sniff_stops_reading_once_it_is_sure() {
    let bytes = long_page().1.repeat(100);
    let mut unread = &bytes[..];
    let (detection, _) = unbake::sniff(&mut unread).unwrap();
    assert_eq!((detection.encoding().name(), detection.is_final()), ("EUC-JP", true));
    assert!(unread.len() > bytes.len() / 2);
}

#[test]
fn sniff_holds_one_window_and_the_text_is_still_right() {
    let text = ascii(10_000) + RUSSIAN;
    let bytes = encode(&text, "KOI8-R");
    let options = Options::new().window(2000);

    let mut unread = &bytes[..];
    assert!(!options.sniff(&mut unread).unwrap().0.is_final());
    assert_eq!(bytes.len() - unread.len(), 2000);

    let (_, rewound) = options.sniff(&bytes[..]).unwrap();
    assert_eq!(read_all(rewound.into_utf8(), 100).0, text.as_bytes());
}

#[test]
fn sniffed_text_has_no_leading_bom_and_no_invalid_utf8() {
    let cases: [(&[u8], &str); 5] = [
        (b"", ""),
        (b"\xEF\xBB\xBF\xEF\xBB\xBFa\xEF\xBB\xBF", "a\u{FEFF}"),
        (b"\xEF\xBB\xBFa\xFFb\xE3", "a\u{FFFD}b\u{FFFD}"),
        (b"\xFF\xFE\xFF\xFEa\0", "a"),
        (b"\xFF\xFE\0\0a\0\0\0", "a"),
    ];
    for (input, expected) in cases {
        let (_, rewound) = unbake::sniff(input).unwrap();
        assert_eq!(read_all(rewound.into_utf8(), 1).0, expected.as_bytes());
    }
}

#[test]
fn plain_decoding_is_given_only_for_one_final_encoding_that_browsers_know() {
    let plain = |options: Options, bytes: &[u8]| {
        let (_, rewound) = options.sniff(bytes).unwrap();
        rewound.into_plain_utf8().ok().map(|text| String::from_utf8(read_all(text, 1).0).unwrap())
    };
    let (text, bytes) = long_page();
    assert_eq!(plain(Options::new(), &bytes), Some(text));
    assert_eq!(plain(Options::new(), b"\xFF\xFEa\0\xE9\0").as_deref(), Some("aé"));

    let late = encode(&(ascii(10_000) + RUSSIAN), "KOI8-R");
    assert_eq!(plain(Options::new().window(2000), &late), None);
    assert_eq!(plain(Options::new(), b"\xFF\xFE\0\0a\0\0\0"), None);
    let mixed = [RUSSIAN.as_bytes(), b"\n", &encode(RUSSIAN, "KOI8-R")].concat();
    assert_eq!(plain(Options::new(), &mixed), None);
}

#[test]
fn sniffed_text_is_converted_under_all_the_options() {
    let options = Options::new().errors(unbake::ErrorMode::Skip).repair(true);
    let bytes = [b"\xEF\xBB\xBF", "Die BÃ¼cherei".as_bytes(), b"\xE3"].concat();
    let mut reader = options.sniff(&bytes[..]).unwrap().1.into_utf8();
    let text = std::io::read_to_string(&mut reader).unwrap();
    assert_eq!((&*text, reader.report().repairs()), (options.decode(&bytes).unwrap().text(), 1));
}

#[test]
fn sniffed_text_loses_no_byte_to_would_block() {
    let (text, bytes) = long_page();
    let (sniffed, later) = bytes.split_at(5001);
    let source = sniffed.chain(Scripted::failing(later.chunks(3), ErrorKind::WouldBlock));
    let (_, rewound) = unbake::sniff(source).unwrap();
    assert_eq!(read_all(rewound.into_utf8(), 2).0, text.as_bytes());
}
