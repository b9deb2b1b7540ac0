//! Confidence is the chance that the text is right, also where no one encoding is.

use unbake::{Detection, Options, Policy};

use crate::support::*;

const SURE: f64 = 0.9;

#[track_caller]
fn assert_mixed(bytes: &[u8]) -> Detection {
    convert(&Options::new(), bytes);
    let detection = unbake::detect(bytes);
    assert!(detection.is_mixed() && detection.confidence() >= SURE, "{detection:?}");
    detection
}

fn lines(text: &str, count: usize, label: &str) -> Vec<u8> {
    encode(&format!("<p>{text}\n").repeat(count), label)
}

#[test]
fn a_second_encoding_makes_an_input_mixed() {
    let cases = [
        (RUSSIAN, "windows-1251", "UTF-8"),
        (RUSSIAN, "windows-1251", "KOI8-R"),
        (RUSSIAN, "UTF-8", "windows-1251"),
        (JAPANESE, "Shift_JIS", "EUC-JP"),
        (JAPANESE, "EUC-JP", "Shift_JIS"),
        (CHINESE, "GBK", "UTF-8"),
        (FRENCH, "windows-1252", "UTF-8"),
        (FRENCH, "UTF-8", "windows-1252"),
    ];
    for (text, first, second) in cases {
        for (before, after) in [(6, 6), (80, 20), (8000, 2000)] {
            let detection =
                assert_mixed(&[lines(text, before, first), lines(text, after, second)].concat());
            assert_eq!(detection.encoding(), encoding(first));
            assert!(detection.warnings()[0].message().contains(second));
        }
    }
}

#[test]
fn a_detection_speaks_of_what_was_fed_before_it_however_late_it_is_asked() {
    let mut detector = Options::new().detector();
    detector.feed(&lines(RUSSIAN, 80, "windows-1251"), false);
    let early = detector.detection();
    detector.feed(&lines(RUSSIAN, 80, "UTF-8"), true);
    assert!(detector.detection().is_mixed());
    assert!(!early.is_mixed() && early.confidence() >= SURE, "{early:?}");
}

#[test]
fn a_bom_does_not_hide_a_legacy_tail() {
    let start = ["\u{FEFF}".into(), lines(RUSSIAN, 9, "UTF-8")].concat();
    assert_mixed(&[start, lines(RUSSIAN, 9, "KOI8-R")].concat());
}

#[test]
fn one_line_in_thousands_is_found() {
    let bytes = [lines(RUSSIAN, 20_000, "windows-1251"), lines(RUSSIAN, 1, "UTF-8")].concat();
    assert_mixed(&bytes);
}

#[test]
fn text_in_one_encoding_is_not_mixed() {
    let all = String::from_iter(SAMPLES.iter().map(|sample| sample.text));
    let pages = SAMPLES.iter().flat_map(|it| it.encodings().map(|label| lines(it.text, 60, label)));
    let pages = pages.chain(["UTF-8", "UTF-16LE", "UTF-32BE"].map(|label| lines(&all, 3, label)));
    let detections = pages.map(|page| unbake::detect(&page));
    assert_none(detections.filter(Detection::is_mixed).map(|detection| format!("{detection:?}")));
}

#[test]
fn ascii_and_utf16_in_one_log_are_mixed() {
    for (narrow, wide) in [(56, 400), (2800, 800)] {
        assert_mixed(&[ascii(narrow).into_bytes(), encode(&ascii(wide), "UTF-16LE")].concat());
    }
    assert_mixed(
        &[encode(&format!("\u{FEFF}{}", ascii(2240)), "UTF-16LE"), ascii(900).into()].concat(),
    );
}

#[test]
fn a_fragment_at_the_top_does_not_decide_for_the_page() {
    let page =
        [encode("<p>Скидки на учебники", "UTF-8"), lines(RUSSIAN, 50, "windows-1251")].concat();
    assert_eq!(found(&Options::new(), page).0, "windows-1251");
}

#[test]
fn padding_is_not_wide_text() {
    for padding in [b"\x1A\x1A", b"\0\0", b"\x01."] {
        let bytes = [b"int main(void) { return 0; }\r\n".repeat(4), padding.repeat(200)].concat();
        assert_eq!(found(&Options::new(), bytes), ("UTF-8", "fallback"));
    }
}

#[test]
fn an_apple_double_file_is_not_wide_text() {
    let header = b"\0\x05\x16\x07\0\x02\0\0Mac OS X        \0\x02\0\0\0\x09\0\0\0\x32\0\0\0";
    assert_eq!(found(&Options::new(), [&header[..], b"\x7E", &[0; 130]].concat()).0, "UTF-8");
    let detection = unbake::detect(&[&header[..], b"\xB0", &[0; 130]].concat());
    assert!(detection.confidence() < 0.5, "{detection:?}");
}

#[test]
fn noise_is_neither_utf8_nor_sure() {
    for_each_seed(60, |rng| {
        let noise = Vec::from_iter((0..rng.usize(200..3000)).map(|_| rng.u8(b' '..)));
        for options in [Options::new(), Options::new().content_type("text/plain; charset=utf-8")] {
            let detection = options.detect(&noise);
            assert_ne!(detection.encoding().name(), "UTF-8");
            assert!(detection.confidence() < 0.5, "{detection:?}");
        }
    });
}

#[test]
fn noise_after_a_sound_opening_lowers_the_confidence() {
    let mut rng = Rng::with_seed(1);
    let mut bytes = lines(RUSSIAN, 3, "UTF-8");
    bytes.extend((0..20_000).map(|_| rng.u8(b' '..)));
    assert!(unbake::detect(&bytes).confidence() < 0.5);
}

#[test]
fn the_only_candidate_is_still_weighed() {
    let only = Options::new().only([encoding("windows-1252")]);
    assert!(only.detect(&lines(FRENCH, 9, "windows-1252")).confidence() >= SURE);
    assert!(only.detect(&lines(JAPANESE, 9, "Shift_JIS")).confidence() < 0.5);
}

#[test]
fn lists_of_letters_do_not_overrule_a_true_label() {
    for list in
        ["öäüÄÖÜ", "æøåÆØÅ", "äÄöÖüÜß", "[àáâãäå]", "À Á Â Ã Ä Å Æ Ç È É Ê Ë", "é É è È à À"]
    {
        let page = format!("<meta charset=iso-8859-1><p>Type these letters: {list}... © 2012");
        assert_eq!(convert(&keeping(), encode(&page, "windows-1252")), page);
    }
}

#[test]
fn english_with_signs_or_a_name_is_windows_1252() {
    let texts = [
        "It´s the author´s view, and that´s all.",
        "a gap—which is “wide”—and a world—how odd—that I’d say we’re in—or near—it",
        "as Håvard and Françoise wrote",
    ];
    for text in texts {
        let page = format!("{}{text}", ascii(9000));
        let bytes = encode(&page, "windows-1252");
        assert_same(unbake::decode(&bytes).text(), &page);
        assert!(unbake::detect(&bytes).confidence() > 0.5, "{text}");
    }
}

#[test]
fn coloured_art_keeps_its_encoding() {
    let art = "\x1B[1;33m◢██◣\x1B[m \x1B[31m歡\x1B[32m迎\x1B[33m光\x1B[34m臨\x1B[m ◥██◤\n";
    assert_eq!(convert(&Options::new(), encode(art, "Big5")), art);
}

#[test]
fn a_browser_ignores_a_meta_in_xml() {
    let page = "<html><meta charset=\"koi8-r\"/>café</html>";
    let browser = keeping().policy(Policy::Browser);
    assert_eq!(convert(&browser.clone().content_type("application/xhtml+xml"), page), page);
    assert_eq!(found(&browser.content_type("text/html"), page), ("KOI8-R", "meta"));
}
