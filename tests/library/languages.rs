//! Guesses on undeclared text.

use unbake::{Options, Source};

use crate::support::*;

fn page(text: &str) -> String {
    format!("<!doctype html><html><body><p>{text}</p></body></html>")
}

/// A fault if `text`, in the encoding `label`, does not come back.
fn misreading(text: &str, label: &str) -> Option<String> {
    let bytes = encode(text, label);
    let decoded = keeping().decode(&bytes).unwrap();
    let found = decoded.report().detection().encoding();
    (decoded.text() != text).then(|| format!("{label} was read as {found}: {text}"))
}

#[test]
fn each_language_is_read_in_each_of_its_encodings() {
    assert_none(SAMPLES.iter().flat_map(|sample| {
        sample
            .encodings()
            .chain(["UTF-8"])
            .filter_map(|label| misreading(&page(sample.text), label))
    }));
}

#[test]
fn the_language_is_named() {
    assert_none(SAMPLES.iter().filter_map(|Sample { language, text, .. }| {
        let detection = unbake::detect(page(text).as_bytes());
        let primary = detection.language().and_then(|tag| tag.split('-').next());
        (primary != Some(language)).then(|| format!("{language} was called {primary:?}"))
    }));
}

#[test]
fn text_in_capitals_is_read() {
    let cases = [
        (RUSSIAN, "windows-1251"),
        (RUSSIAN, "KOI8-R"),
        (RUSSIAN, "IBM866"),
        (GREEK, "windows-1253"),
        (FRENCH, "windows-1252"),
        (POLISH, "ISO-8859-2"),
    ];
    assert_none(cases.iter().filter_map(|(text, label)| misreading(&text.to_uppercase(), label)));
}

#[test]
fn a_capital_alpha_with_tonos_parts_the_greek_encodings() {
    let text = page(&format!("{GREEK} Άφησε και την κάρτα σου."));
    assert_none(["windows-1253", "ISO-8859-7"].iter().filter_map(|label| misreading(&text, label)));
}

#[test]
fn visual_hebrew_is_read() {
    assert_none(misreading(&page(&String::from_iter(HEBREW.chars().rev())), "ISO-8859-8"));
}

#[test]
fn half_width_katakana_is_read() {
    let text = page("ｼﾝｻｸ ｹﾞｰﾑ ﾀﾞｳﾝﾛｰﾄﾞ ﾗﾝｷﾝｸﾞ ﾆｭｰｽ ﾒｰﾙ ｻｰﾋﾞｽ ﾄｯﾌﾟﾍﾟｰｼﾞ");
    assert_none(["Shift_JIS", "EUC-JP"].iter().filter_map(|label| misreading(&text, label)));
}

#[test]
fn utf8_in_a_script_that_the_model_never_saw_stays_utf8() {
    let words = UNUSUAL.iter().flat_map(|text| text.split(' ').chain([*text]));
    assert_none(words.filter_map(|text| misreading(&page(text), "UTF-8")));
}

#[test]
fn utf16_and_utf32_need_no_bom() {
    let texts = [JAPANESE, KOREAN, RUSSIAN, GERMAN, UNUSUAL[0], "Plain English, and nothing else."];
    let texts = texts.into_iter().flat_map(|text| [page(text), format!("{text}\n")]);
    assert_none(texts.flat_map(|text| WIDE.map(|label| misreading(&text, label))).flatten());
}

#[test]
fn a_few_nuls_do_not_make_a_page_wide() {
    for text in
        [format!("{GERMAN}\0"), format!("a\0b {GERMAN}"), GERMAN.to_owned() + &"\0".repeat(600)]
    {
        assert_none(["UTF-8", "windows-1252"].iter().filter_map(|it| misreading(&page(&text), it)));
    }
}

#[test]
fn terminal_colours_are_not_iso_2022_jp() {
    assert_none(misreading("\x1B[31merror\x1B(B\x1B[m: no such file\n", "UTF-8"));
}

#[test]
fn a_clipped_character_does_not_change_the_guess() {
    let cases = [
        (JAPANESE, "Shift_JIS"),
        (JAPANESE, "EUC-JP"),
        (JAPANESE, "UTF-8"),
        (CHINESE, "GBK"),
        (KOREAN, "EUC-KR"),
        (RUSSIAN, "UTF-8"),
    ];
    for (text, label) in cases {
        let mut summary = encode(&String::from_iter(text.chars().take(5)), label);
        summary.pop();
        let bytes = [b"<title>", &summary[..], b"</title>", &encode(&page(text), label)].concat();
        let decoded = unbake::decode(&bytes);
        assert!(decoded.text().contains(text), "{label}: {}", decoded.text());
        assert_eq!(decoded.report().replaced(), 1);
    }
}

#[test]
fn plain_ascii_and_nothing_at_all_fall_back_to_utf8() {
    for input in ["", "<p>plain"] {
        for policy in POLICIES {
            assert_eq!(found(&Options::new().policy(policy), input), ("UTF-8", "fallback"));
        }
        assert_eq!(unbake::decode(input.as_bytes()).text(), input);
        assert_eq!(unbake::detect(input.as_bytes()).language(), None);
    }
}

#[test]
fn encodings_that_agree_do_not_lower_the_confidence() {
    let detection = unbake::detect(&encode(GERMAN, "windows-1252"));
    assert_eq!(detection.source(), Source::Guess);
    assert!(detection.confidence() > 0.95, "{detection:?}");
}

#[test]
fn a_weak_guess_says_so_and_names_its_rivals() {
    let detection = unbake::detect(b"\xB0\xA1");
    assert!(detection.confidence() < 0.9, "{detection:?}");
    assert!(!detection.alternatives().is_empty());
}

#[test]
fn the_domain_or_the_language_tips_a_close_guess() {
    assert_eq!(found(&Options::new().lang("ko-KR"), b"<p>\xB4\xEB").0, "EUC-KR");
    let short = b"<p>\xC6\xFC";
    for url in ["https://example.jp/a.ru", "example.JP.", "http://a.ru@example.jp:8080/?b=//c.cn"] {
        assert_eq!(found(&Options::new().url(url), short).0, "EUC-JP", "{url}");
    }
    assert_eq!(found(&Options::new().lang("JA_jp"), short).0, "EUC-JP");
    assert_eq!(found(&Options::new().lang("zh-CN"), b"<p>\xB1\xBE").0, "GBK");
}

#[test]
fn a_hint_does_not_beat_plain_evidence() {
    let options = Options::new().url("https://example.jp/").lang("ja");
    assert_eq!(found(&options, encode(RUSSIAN, "KOI8-R")).0, "KOI8-R");
}

#[test]
fn an_empty_hint_is_none() {
    let options = Options::new().url("").lang("").content_type("");
    assert_eq!(options.detect(b"\xB0\xA1"), unbake::detect(b"\xB0\xA1"));
}

#[test]
fn one_odd_character_of_valid_utf8_stays_utf8() {
    for text in ["la litero ŭ", "the angle λ", "9 \u{96} 5", "ġ"] {
        assert_eq!(unbake::decode(text.as_bytes()).text(), text);
    }
}
