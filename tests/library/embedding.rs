//! What a binding stands on: slices, names as text, errors that can be matched, and JSON.

use std::borrow::Cow;

use unbake::{Encoding, ErrorKind, ErrorMode, Options, Policy};

use crate::support::*;

#[test]
fn slices_give_what_the_whole_input_gives() {
    let page = encode(&format!("<p>{KOREAN}").repeat(40), "EUC-KR");
    let whole = unbake::decode(&page);
    for size in [1, 7, 1024, page.len()] {
        let (mut detector, mut transcoder) =
            (Options::new().detector(), Options::new().transcoder());
        let mut text = String::new();
        for (chunk, last) in page.chunks(size).map(|chunk| (chunk, false)).chain([(&[][..], true)])
        {
            detector.feed(chunk, last);
            transcoder.feed(chunk, last, &mut text).unwrap();
        }
        assert_eq!(text, whole.text());
        assert_eq!(&transcoder.report(), whole.report());
        assert_eq!(&detector.detection(), whole.report().detection());
    }
}

#[test]
fn a_detector_ignores_bytes_after_the_end() {
    let mut detector = Options::new().detector();
    detector.feed(b"plain", true);
    detector.feed(&encode(KOREAN, "EUC-KR"), true);
    assert_eq!(detector.detection(), unbake::detect(b"plain"));
}

#[test]
fn an_error_comes_after_the_text_before_it_and_stays() {
    let mut transcoder = forcing("UTF-8").errors(ErrorMode::Strict).transcoder();
    let mut text = String::new();
    let error = transcoder.feed(b"caf\xE9 noir", true, &mut text).unwrap_err();
    assert_eq!(text, "caf");
    assert_eq!((error.kind(), error.offset()), (ErrorKind::Malformed, 3));
    assert_eq!(error.encoding(), Some(Encoding::UTF_8));
    assert_eq!(transcoder.feed(b"more", true, &mut text), Err(error));
    assert_eq!(text, "caf");
}

#[test]
fn bytes_after_the_end_are_an_error() {
    let (mut transcoder, mut text) = (Options::new().transcoder(), String::new());
    transcoder.feed(b"all", true, &mut text).unwrap();
    transcoder.feed(b"", true, &mut text).unwrap();
    let error = transcoder.feed(b"more", false, &mut text).unwrap_err();
    assert_eq!((error.kind(), error.offset(), text.as_str()), (ErrorKind::Finished, 3, "all"));
}

#[test]
fn the_parts_of_sound_utf8_are_borrowed() {
    let (text, report) = unbake::decode("Grüße".as_bytes()).into_parts();
    assert!(matches!(text, Cow::Borrowed("Grüße")));
    assert_eq!(report.detection().encoding(), Encoding::UTF_8);
}

#[test]
fn visible_text_has_no_bom() {
    let options = Options::new().bom(true);
    assert_eq!(options.text(b"\xEF\xBB\xBF<p>a &amp; b").unwrap().text(), "a & b\n");
}

#[test]
fn options_are_set_by_name() {
    let decoded = |settings: &[(&str, &str)], bytes: &[u8]| {
        let set = |options: Options, &(name, value)| options.set(name, value).unwrap();
        settings.iter().fold(Options::new(), set).decode(bytes).unwrap().into_string()
    };
    assert_eq!(decoded(&[("encoding", "utf-16")], b"\xFE\xFF\0h\0i"), "hi");
    let (either_order, only) = (("encoding", "utf-16"), ("only", "koi8-r"));
    assert_eq!(decoded(&[either_order, only], b"\0h\0i"), "hi");
    assert_eq!(decoded(&[only, either_order], b"\0h\0i"), "hi");
    assert_eq!(decoded(&[("only", "koi8-r, gbk,")], b"\xCD\xC9\xD2"), "мир");
    assert_eq!(decoded(&[("encoding", "utf8"), ("replacement", "?")], b"a\xFF"), "a?");
    assert_eq!(decoded(&[("declaration", "remove")], b"<meta charset=l1><p>\xE9"), "<p>é");
    assert_eq!(decoded(&[("repair", "true"), ("window", "4096")], "cafÃ©".as_bytes()), "café");
    assert_eq!("browser".parse(), Ok(Policy::Browser));
}

#[test]
fn a_bad_setting_names_its_cause() {
    let message = |name, value| Options::new().set(name, value).unwrap_err().to_string();
    assert_eq!(
        message("type", "pdf"),
        r#"unknown type "pdf"; the choices are html, xml, css, text"#
    );
    assert_eq!(message("only", "gbk,klingon"), r#"unknown encoding "klingon""#);
    assert_eq!(message("encoding", "replacement"), r#"unknown encoding "replacement""#);
    assert_eq!(message("window", "-1"), r#"unknown size of window "-1""#);
    assert!(message("colour", "red").starts_with(r#"unknown option "colour"; the choices are"#));
}

#[cfg(feature = "serde")]
#[test]
fn a_decoded_text_is_the_commands_json_and_the_text() {
    assert_eq!(
        serde_json::to_value(unbake::decode(b"\xEF\xBB\xBF<meta charset=l1>\xFF")).unwrap(),
        serde_json::json!({
            "encoding": "UTF-8", "source": "bom", "confidence": 1.0, "language": null,
            "declarations":
                [{"source": "meta", "label": "l1", "offset": 3, "length": 17, "overruled": true}],
            "alternatives": [], "replaced": 1, "repairs": 0, "mixed": [],
            "warnings": [
                {"kind": "overruled", "message": "read as UTF-8; label overruled: meta \"l1\""},
                {"kind": "replaced", "message": "1 byte sequence not valid in UTF-8, the first at offset 20"},
            ],
            "text": "<meta charset=utf-8>\u{FFFD}",
        })
    );
}
