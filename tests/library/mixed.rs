//! Inputs that are in more than one encoding.

use unbake::{DeclarationMode, ErrorMode, Options};

use crate::support::*;

fn repairing() -> Options {
    Options::new().repair(true)
}

/// The parts, each in its encoding; and their text.
fn joined(parts: &[(&str, &str)]) -> (Vec<u8>, String) {
    let bytes = parts.iter().flat_map(|(text, label)| encode(text, label));
    (bytes.collect(), parts.iter().map(|(text, _)| *text).collect())
}

fn unless_read(parts: &[(&str, &str)]) -> Option<String> {
    let (input, text) = joined(parts);
    let output = convert(&repairing(), input);
    (output != text).then(|| format!("{parts:?}\n  came out as {output}"))
}

const LEGACY: [(&str, &str); 7] = [
    (RUSSIAN, "windows-1251"),
    (JAPANESE, "Shift_JIS"),
    (CHINESE, "GBK"),
    (KOREAN, "EUC-KR"),
    (GREEK, "ISO-8859-7"),
    (POLISH, "ISO-8859-2"),
    (FRENCH, "windows-1252"),
];

#[test]
fn utf8_within_legacy_text_and_the_other_way_round() {
    assert_none(
        LEGACY
            .into_iter()
            .flat_map(|(text, label)| {
                ["\n", "<p>", " "].into_iter().flat_map(move |gap| {
                    let (one, many) = (format!("{text}{gap}"), format!("{text}{gap}").repeat(4));
                    [(label, "UTF-8"), ("UTF-8", label)].map(|(outer, inner)| {
                        unless_read(&[(&many, outer), (&one, inner), (&many, outer)])
                    })
                })
            })
            .flatten(),
    );
}

#[test]
fn a_change_with_no_space_at_it() {
    let many = format!("{JAPANESE}\n").repeat(4);
    assert_none(unless_read(&[(&many, "UTF-8"), (JAPANESE, "EUC-JP"), (&many, "UTF-8")]));
}

#[test]
fn one_legacy_encoding_after_another() {
    let cases = [
        (RUSSIAN, "windows-1251", "KOI8-R"),
        (RUSSIAN, "IBM866", "windows-1251"),
        (JAPANESE, "Shift_JIS", "EUC-JP"),
        (POLISH, "windows-1250", "ISO-8859-2"),
    ];
    assert_none(cases.into_iter().filter_map(|(text, first, second)| {
        let half = format!("{text}\n").repeat(5);
        unless_read(&[(&half, first), (&half, second)])
    }));
}

#[test]
fn utf16_after_narrow_text_and_the_other_way_round() {
    let (english, russian) = (ascii(1121), format!("{RUSSIAN}\r\n"));
    let japanese = format!("{JAPANESE}\r\n");
    assert_none(
        ["UTF-16LE", "UTF-16BE"]
            .into_iter()
            .flat_map(|wide| {
                [
                    unless_read(&[(&english[..56], "UTF-8"), (&english, wide)]),
                    unless_read(&[
                        (&english, "UTF-8"),
                        ("added later\r\n", wide),
                        (&russian, "UTF-8"),
                    ]),
                    unless_read(&[(&english[..1120], "UTF-8"), (&russian, wide)]),
                    unless_read(&[(&english[..1120], "UTF-8"), (&japanese, wide)]),
                    unless_read(&[(&english[..1120], wide), (&english, "UTF-8")]),
                ]
            })
            .flatten(),
    );
}

#[test]
fn the_bom_of_an_appended_part_is_dropped() {
    let (input, _) = joined(&[(&ascii(1120), "UTF-8"), ("\u{FEFF}more\r\n", "UTF-16LE")]);
    assert_eq!(convert(&repairing(), input), ascii(1120) + "more\r\n");
}

#[test]
fn the_report_lists_each_other_encoding_and_is_no_longer_in_doubt() {
    let own = format!("{RUSSIAN}\n").repeat(8);
    let (input, _) =
        joined(&[(&own, "windows-1251"), (RUSSIAN, "UTF-8"), ("\n", "UTF-8"), (RUSSIAN, "KOI8-R")]);
    let report = repairing().decode(&input).unwrap().report().clone();
    let letters = RUSSIAN.chars().filter(|char| char.is_alphabetic()).count() as u64;
    let start = own.chars().count() as u64;
    let mixed = report.mixed().iter().map(|it| (it.encoding().name(), it.bytes(), it.offset()));
    assert_eq!(
        Vec::from_iter(mixed),
        [("UTF-8", 2 * letters, start), ("KOI8-R", letters, start + RUSSIAN.len() as u64 + 1)]
    );
    assert!(report.detection().confidence() > 0.9, "{report:?}");
    assert!(unbake::decode(&input).report().mixed().is_empty());
}

#[test]
fn a_sound_page_has_no_other_encoding() {
    for sample in SAMPLES {
        for label in sample.encodings().chain(WIDE) {
            let input = encode(&format!("{}\n", sample.text).repeat(20), label);
            let decoded = forcing(label).repair(true).window(1024).decode(&input).unwrap();
            assert_eq!(
                (decoded.report().mixed(), decoded.report().repairs()),
                (&[][..], 0),
                "{label}"
            );
        }
    }
}

#[test]
fn noise_stays_an_error() {
    let input = [RUSSIAN.as_bytes(), b" \x81\xFF\x8D\x90\xFE\x81 ", RUSSIAN.as_bytes()].concat();
    let error = forcing("UTF-8").repair(true).errors(ErrorMode::Strict).decode(&input).unwrap_err();
    assert_eq!(error.offset(), RUSSIAN.len() as u64 + 1);
}

#[test]
fn a_word_longer_than_a_passage_is_decoded_whole() {
    let text = format!("x{}", JAPANESE.repeat(60));
    for label in ["Shift_JIS", "UTF-8", "UTF-16LE"] {
        assert_same(
            &convert(&forcing(label).repair(true).window(1024), encode(&text, label)),
            &text,
        );
    }
}

#[test]
fn a_declaration_at_the_end_of_the_window_is_still_rewritten() {
    let page =
        |label| format!("<!-- {} --><meta charset={label}>{}", "é ".repeat(490), "é ".repeat(900));
    let options = repairing().window(1024).declaration(DeclarationMode::Rewrite);
    assert_same(&convert(&options, encode(&page("latin1"), "windows-1252")), &page("utf-8"));
}

#[test]
fn a_few_stray_bytes_need_not_make_a_word() {
    for stray in ["a\u{A0}b", "ÅÄÖ"] {
        assert_none(unless_read(&[("café résumé ", "UTF-8"), (stray, "windows-1252")]));
    }
}

#[test]
fn a_legacy_line_before_utf16() {
    let line = format!("{RUSSIAN}\n");
    assert_none(unless_read(&[(&line, "windows-1251"), (&line, "UTF-16LE")]));
}
