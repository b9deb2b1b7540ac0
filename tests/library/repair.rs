//! Undoing earlier misreadings.

use unbake::{DeclarationMode, ErrorMode, Options, Verdict};

use crate::support::*;

fn repairing() -> Options {
    Options::new().repair(true)
}

fn unless_mended(input: &str, expected: &str) -> Option<String> {
    let output = convert(&repairing(), input);
    (output != expected).then(|| format!("{expected}\n  came out as {output}"))
}

fn as_windows_1252(text: &str) -> String {
    misread(text, "UTF-8", "windows-1252")
}

fn sound_texts() -> impl Iterator<Item = &'static str> {
    SAMPLES.iter().map(|sample| sample.text).chain(UNUSUAL.iter().copied())
}

#[test]
fn it_is_off_unless_asked_for() {
    let garbled = as_windows_1252(RUSSIAN);
    assert_eq!(convert(&Options::new(), &garbled), garbled);
}

#[test]
fn utf8_misread_as_windows_1252_once_or_more() {
    assert_none(sound_texts().flat_map(|text| {
        let rounds = std::iter::successors(Some(text.to_owned()), |it| Some(as_windows_1252(it)));
        rounds.skip(1).take(3).filter_map(move |garbled| unless_mended(&garbled, text))
    }));
}

#[test]
fn utf8_misread_as_true_latin1() {
    assert_none(
        sound_texts().filter_map(|text| {
            unless_mended(&String::from_iter(text.bytes().map(char::from)), text)
        }),
    );
}

#[test]
fn legacy_text_misread_as_windows_1252() {
    let cases = [
        (JAPANESE, "Shift_JIS"),
        (JAPANESE, "EUC-JP"),
        (CHINESE, "GBK"),
        (KOREAN, "EUC-KR"),
        (RUSSIAN, "windows-1251"),
        (RUSSIAN, "KOI8-R"),
        (GREEK, "ISO-8859-7"),
        (HEBREW, "windows-1255"),
        (POLISH, "ISO-8859-2"),
    ];
    assert_none(cases.into_iter().filter_map(|(text, label)| {
        let page = format!("<p>{text}</p>");
        unless_mended(&misread(&page, label, "windows-1252"), &page)
    }));
}

#[test]
fn a_misread_fragment_amid_sound_text() {
    let page = |word: &str| format!("<p>{JAPANESE}<p>{word} im Café<p>{RUSSIAN}");
    assert_none(unless_mended(&page(&as_windows_1252("Grüße")), &page("Grüße")));
}

#[test]
fn a_stray_windows_1252_fragment_is_mended_before_it_is_an_error() {
    let stray = "<p>Grüße vom Förderverein";
    let page =
        [GERMAN.as_bytes(), &encode(stray, "windows-1252"), b" ", FRENCH.as_bytes()].concat();
    let decoded = repairing().errors(ErrorMode::Strict).decode(&page).unwrap();
    assert_eq!(decoded.text(), format!("{GERMAN}{stray} {FRENCH}"));
    assert_eq!((decoded.report().repairs(), decoded.report().replaced()), (3, 0));
}

#[test]
fn a_misread_bom_goes_and_the_meta_is_rewritten() {
    let page = |label| format!("<!doctype html><meta charset={label}><p>{GREEK}");
    let garbled = as_windows_1252(&format!("\u{FEFF}{}", page("latin1")));
    assert_eq!(convert(&repairing().declaration(DeclarationMode::Rewrite), garbled), page("utf-8"));
}

#[test]
fn what_it_changed_is_counted() {
    let garbled = as_windows_1252("Grüße aus Köln");
    assert_eq!(repairing().decode(garbled.as_bytes()).unwrap().report().repairs(), 3);
}

#[test]
fn sound_text_is_never_touched() {
    let lookalikes = ["AMANHÃ… «IRMÃ» e MAÇÃ”", "Fuß“ und „weiß«", "CAFÉ™ É® à\u{A0}côté"];
    let texts = sound_texts().chain(lookalikes);
    let texts = texts.flat_map(|text| [text.to_owned(), text.to_uppercase()]);
    assert_none(texts.filter_map(|text| unless_mended(&text, &text)));
}

#[test]
fn symbols_that_happen_to_be_utf8_for_an_unused_letter_are_not_touched() {
    assert_none(unless_mended("2×½ Ø¼", "2×½ Ø¼"));
}

#[test]
fn a_broken_escape_in_iso_2022_jp_is_repaired_alike_for_any_chunks() {
    let japanese = String::from_utf8(encode(&format!("{JAPANESE} "), "ISO-2022-JP")).unwrap();
    let text = format!("{}{} \x1B(@ end", ascii(1024), japanese.repeat(20));
    assert!(convert(&forcing("UTF-8").repair(true), text).ends_with("\x1B(@ end"));
}

#[test]
fn any_mixture_of_sound_words_is_never_touched() {
    let texts = Vec::from_iter(sound_texts());
    for_each_seed(600, |rng| {
        let sources = [pick(rng, &texts), pick(rng, &texts)];
        let words = Vec::from_iter(sources.into_iter().flat_map(|text| text.split(' ')));
        let text = Vec::from_iter((0..rng.usize(1..60)).map(|_| pick(rng, &words))).join(" ");
        let decoded = forcing("UTF-8").repair(true).decode(text.as_bytes()).unwrap();
        assert_same(decoded.text(), &text);
        assert_eq!(decoded.report().repairs(), 0);
    });
}

#[test]
fn a_sound_legacy_page_is_only_converted() {
    for sample in SAMPLES {
        for label in sample.encodings() {
            assert_eq!(
                convert(&forcing(label).repair(true), encode(sample.text, label)),
                sample.text
            );
        }
    }
}

#[test]
fn where_bytes_were_lost_it_invents_nothing_and_the_gate_still_fails() {
    let replaced = misread(RUSSIAN, "windows-1251", "UTF-8");
    assert_eq!(convert(&repairing(), &replaced), replaced);

    // A strict windows-1252 decoder has no character for five bytes, and kana hold one of them.
    let lossy = as_windows_1252(JAPANESE).replace(char::is_control, "\u{FFFD}");
    let output = convert(&repairing(), &lossy);
    assert!(output.chars().all(|char| JAPANESE.contains(char) || lossy.contains(char)), "{output}");
    assert_eq!(unbake::check(&output).verdict(), Verdict::Garbled, "{output}");
}

#[test]
fn a_clipped_character_is_not_taken_for_windows_1252() {
    for text in [JAPANESE, RUSSIAN] {
        let clipped = &text.as_bytes()[..7];
        let output = convert(&repairing(), [clipped, b"... ", text.as_bytes()].concat());
        assert_eq!(output, format!("{}... {text}", String::from_utf8_lossy(clipped)));
    }
}

#[test]
fn lists_of_letters_are_not_taken_for_another_alphabet() {
    let slug = "s.replace(/[àáâãäå]/g,'a').replace(/[èéêë]/g,'e').replace(/[ìíîï]/g,'i')\
        .replace(/[òóôõö]/g,'o').replace(/[ùúûü]/g,'u')";
    let page = format!("<script>{slug}</script><p>Grüße aus Köln.");
    let lists = [
        slug,
        &page,
        "À Á Â Ã Ä Å Æ Ç È É Ê Ë Ì Í Î Ï Ð Ñ",
        "Ä Ö Ü ä ö ü ß ÄÖÜäöüß äöüÄÖÜß ÆØÅæøå áéíóúñ ÁÉÍÓÚÑ",
    ];
    for list in lists {
        assert_eq!(convert(&repairing(), list), list);
        assert_eq!(unbake::check(list).verdict(), Verdict::Clean, "{list}");
    }
    assert_eq!(unbake::decode(&encode(&page, "windows-1252")).text(), page);
}

#[test]
fn a_clipped_character_is_not_taken_for_two_strays() {
    for clipped in [b"\xE2\x80", b"\xE6\x97"] {
        let input = ["Très bien, déjà été. He said it".as_bytes(), clipped, b"."].concat();
        assert_eq!(convert(&repairing(), input), "Très bien, déjà été. He said it\u{FFFD}.");
    }
}

#[test]
fn shift_jis_that_lost_bytes_to_question_marks_still_fails_the_gate() {
    let misread = misread(&JAPANESE.repeat(3), "Shift_JIS", "windows-1252");
    let lossy = misread.replace(['\u{81}', '\u{8D}', '\u{8F}', '\u{90}', '\u{9D}'], "?");
    let output = convert(&repairing(), &lossy);
    let invented = |char: &char| !lossy.contains(*char) && !JAPANESE.contains(*char);
    assert_eq!(output.chars().find(invented), None, "{output}");
    assert_eq!(unbake::check(&output).verdict(), Verdict::Garbled, "{output}");
}
