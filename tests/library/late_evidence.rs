//! Evidence counts however late it comes.

use std::io::Read;

use unbake::{Detection, Options};

use crate::support::*;

#[track_caller]
fn assert_read_right(options: &Options, text: &str, label: &str) -> Detection {
    let bytes = encode(text, label);
    let (mut reader, mut output) = (options.reader(&bytes[..]), String::new());
    reader.read_to_string(&mut output).unwrap();
    assert_same(&output, text);
    reader.report().detection().clone()
}

#[test]
fn japanese_after_50_mb_of_ascii() {
    let page = format!("<pre>{}</pre><p>{JAPANESE}", ascii(50_000_000));
    let detection = assert_read_right(&Options::new(), &page, "Shift_JIS");
    assert_eq!(detection.encoding().name(), "Shift_JIS");
    assert!(!detection.window_filled());
}

#[test]
fn any_language_after_more_than_a_window_of_ascii() {
    let options = Options::new().window(1024);
    for (text, label) in [(JAPANESE, "ISO-2022-JP"), (KOREAN, "EUC-KR"), (GREEK, "UTF-8")] {
        assert_read_right(&options, &format!("<p>{} {text}", ascii(5000)), label);
    }
}

#[test]
fn russian_after_a_copyright_sign_and_5_mb_of_ascii() {
    let page = format!("<p>© 2004 {}<p>{RUSSIAN}", ascii(5_000_000));
    let detection = assert_read_right(&Options::new(), &page, "windows-1251");
    assert_eq!(detection.encoding().name(), "windows-1251");
    assert!(detection.window_filled());
}

#[test]
fn the_first_ligature_or_euro_sign_after_100_kb_of_french() {
    let french = format!("<p>{FRENCH}\n").repeat(1000);
    for ending in ["Les œuvres de sa sœur.", "Le billet coûte 12 € par personne."] {
        for label in ["ISO-8859-15", "windows-1252"] {
            for window in [1024, 1 << 20] {
                assert_read_right(
                    &Options::new().window(window),
                    &(french.clone() + ending),
                    label,
                );
            }
        }
    }
}

#[test]
fn polish_that_fits_two_encodings_until_near_its_end() {
    let shared =
        "<p>Biblioteka będzie zamknięta w przyszłym tygodniu. Każdy może zwrócić tę płytę.\n";
    assert_eq!(encode(shared, "ISO-8859-2"), encode(shared, "windows-1250"));
    for label in ["ISO-8859-2", "windows-1250"] {
        let page = shared.repeat(1000) + "<p>Nowe książki czekają.";
        assert_eq!(assert_read_right(&Options::new(), &page, label).encoding().name(), label);
    }
}

#[test]
fn a_wrong_release_is_owned_up_to() {
    // By the time that the Japanese comes, the é has gone out, and EUC-JP would not have read it so.
    let page =
        [&b"<p>caf\xE9 "[..], &encode(&(ascii(3000) + &JAPANESE.repeat(9)), "EUC-JP")].concat();
    let detection = Options::new().window(1024).detect(&page);
    assert!(detection.window_filled());
    assert!(detection.confidence() < 0.9, "{detection:?}");
}
