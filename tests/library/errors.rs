//! Undecodable bytes.

use std::io::Read;

use unbake::{ErrorMode, InputType, Options};

use crate::support::*;

/// A Japanese page with one undefined pair, and where that starts.
fn damaged_page() -> (Vec<u8>, u64) {
    let before = encode(&format!("<p>{JAPANESE}「"), "Shift_JIS");
    ([&before[..], b"\x81\xAD", &encode("」①㈱髙", "Shift_JIS")].concat(), before.len() as u64)
}

#[test]
fn the_text_after_them_is_kept() {
    let (page, offset) = damaged_page();
    let cases = [
        (Options::new(), "\u{FFFD}"),
        (Options::new().replacement("〓"), "〓"),
        (Options::new().replacement(""), ""),
        (Options::new().errors(ErrorMode::Skip).replacement("unused"), ""),
    ];
    for (options, mark) in cases {
        assert_eq!(convert(&options, &page), format!("<p>{JAPANESE}「{mark}」①㈱髙"));
        let decoded = options.decode(&page).unwrap();
        assert_eq!(decoded.report().replaced(), 1);
        assert_eq!(decoded.report().first_replaced(), Some(offset));
    }
}

#[test]
fn a_lead_byte_does_not_swallow_the_markup_after_it() {
    for name in TWO_BYTE.into_iter().chain(["UTF-8"]) {
        assert_eq!(convert(&forcing(name), b"<a title=\"\xE3\">"), "<a title=\"\u{FFFD}\">");
    }
}

#[test]
fn a_replacement_is_escaped_only_in_markup() {
    let options = forcing("UTF-8").replacement("<\"&'>");
    let escaped = "a&lt;&quot;&amp;&#39;&gt;b";
    for (input_type, expected) in
        [(InputType::Html, escaped), (InputType::Xml, escaped), (InputType::Text, "a<\"&'>b")]
    {
        assert_eq!(convert(&options.clone().input_type(input_type), b"a\xFFb"), expected);
    }
}

#[test]
fn a_replacement_character_in_the_input_is_not_an_error() {
    for label in ["UTF-8", "UTF-16LE", "UTF-32BE", "gb18030"] {
        let input = encode("a\u{FFFD}b", label);
        for mode in [ErrorMode::Replace, ErrorMode::Skip, ErrorMode::Strict] {
            let decoded = forcing(label).errors(mode).replacement("_").decode(&input).unwrap();
            assert_eq!((decoded.text(), decoded.report().replaced()), ("a\u{FFFD}b", 0));
        }
    }
}

#[test]
fn strict_gives_the_text_before_them_and_then_their_offset() {
    let (page, offset) = damaged_page();
    let mut reader = Options::new().errors(ErrorMode::Strict).reader(&page[..]);
    let (text, error) = read_all(&mut reader, 7);
    assert_eq!(text, format!("<p>{JAPANESE}「").as_bytes());
    let error = error.unwrap();
    assert_eq!(error.offset(), offset);
    assert!(error.to_string().contains(&offset.to_string()), "{error}");
    // A caller who reads on must not take the cut for the end.
    assert_eq!(inner_error(reader.read(&mut [0]).unwrap_err()), error);
}

#[test]
fn offsets_count_the_bytes_of_the_input() {
    let late = [ascii(200_000).as_bytes(), b"\xFF"].concat();
    let cases: [(&str, &[u8], u64); 7] = [
        ("UTF-8", b"\xEF\xBB\xBFab\xFF", 5),
        ("UTF-8", b"ab\xE3\x81", 2),
        ("UTF-8", &late, 200_000),
        ("UTF-16LE", b"\xFF\xFEa\0\0\xD8b\0", 4),
        ("gb18030", b"a\x81\x30\x81 ", 1),
        ("ISO-2022-JP", b"\x1B$B$\"\x1B(Bx\x80", 9),
        ("windows-1253", b"\xE1\xE2\xFF", 2),
    ];
    for (label, input, offset) in cases {
        let options = forcing(label).errors(ErrorMode::Strict);
        assert_eq!(options.decode(input).unwrap_err().offset(), offset, "{label}");
        assert_eq!(by_transcoder(&options, input.chunks(1)).error.unwrap().offset(), offset);
    }
}

#[test]
fn a_strict_error_stops_each_html_entry() {
    let (page, offset) = damaged_page();
    let options = Options::new().errors(ErrorMode::Strict);
    let mut text = Vec::new();
    let errors = [
        tokens_of(&options, &page[..]).unwrap_err(),
        tree_of(&options, &page[..]).unwrap_err(),
        unbake::html::text(&mut options.reader(&page[..]), &mut text).unwrap_err(),
    ];
    assert_eq!(errors.map(|error| inner_error(error).offset()), [offset; 3]);
    assert_eq!(text, format!("{JAPANESE}「\n").as_bytes());
}

#[test]
fn offsets_are_right_past_4_gib() {
    let mebibyte = bytes::Bytes::from(ascii(1 << 20));
    let mut transcoder = Options::new().transcoder();
    (0..4097).for_each(|_| transcoder.push(mebibyte.clone()));
    transcoder.push(damaged_page().0.into());
    transcoder.finish();
    while transcoder.pull().unwrap().is_some() {}
    assert_eq!(transcoder.report().first_replaced(), Some((4097 << 20) + damaged_page().1));
}

#[test]
fn a_strict_error_does_not_depend_on_which_near_relative_leads() {
    // Both lack 0xFF, and only the last word parts them.
    let greek = "Η βιβλιοθήκη είναι κλειστή. ";
    let input = [
        encode(greek, "windows-1253"),
        b"\xFF ".into(),
        ascii(3000).into(),
        b" \xB6\xED\xE8\xE7".into(),
    ]
    .concat();
    let relatives = [encoding("windows-1253"), encoding("ISO-8859-7")];
    let options = Options::new().only(relatives).errors(ErrorMode::Strict);
    let whole = options.decode(&input).unwrap_err();
    let mut reader = options.reader(Scripted::of(input.chunks(1)));
    let streamed = std::io::copy(&mut reader, &mut std::io::sink()).unwrap_err();
    assert_eq!(whole.offset(), greek.chars().count() as u64);
    assert_eq!(streamed.downcast::<unbake::Error>().unwrap(), whole);
}
