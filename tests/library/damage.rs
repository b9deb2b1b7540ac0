//! Damage beyond a plain misreading: lost pairs, escapes, UTF-16, and cells too short to judge alone.

use std::borrow::Cow;

use unbake::{FindingKind, Options, Verdict, check, repair, repair_all};

use crate::support::*;

fn assert_mended(cases: &[(&str, &str)]) {
    assert_none(cases.iter().filter_map(|&(garbled, sound)| {
        let (repaired, assessment) = (repair(garbled), check(garbled));
        (repaired.text() != sound || assessment.findings().is_empty())
            .then(|| format!("{garbled:?} gave {:?}: {assessment:?}", repaired.text()))
    }));
}

#[test]
fn what_survived_a_lost_pair_comes_back_and_the_rest_is_marked() {
    let cut = misread("无法读取用户信息，请重新登录。", "UTF-8", "GBK");
    assert_mended(&[
        ("繝ｭ繧ｰ蠖｢蠑・", "ログ形\u{FFFD}"),
        (&cut, "无法读取用户信息，请重新登录\u{FFFD}"),
        (&cut.replace('\u{FFFD}', "?"), "无法读取用户信息，请重新登录\u{FFFD}"),
    ]);
}

#[test]
fn a_lost_pair_invents_no_letter() {
    for (sound, label) in
        [(JAPANESE, "Shift_JIS"), (CHINESE, "GBK"), (KOREAN, "EUC-KR"), (CHINESE, "Big5")]
    {
        let garbled = misread(sound, "UTF-8", label);
        let repaired = repair(&garbled);
        let is_known = |char| char == '\u{FFFD}' || sound.contains(char) || garbled.contains(char);
        assert!(repaired.text().chars().all(is_known), "{label}: {}", repaired.text());
    }
}

#[test]
fn mojibake_in_the_escapes_of_json_is_mended_in_kind() {
    let export = r#"{"name": "Zo\u00c3\u00ab Br\u00c3\u00a2nz\u00c4\u0083", "text": "At\u00c3\u00a9\n\"In\u00c3\u00aas\" \u00f0\u009f\u008c\u00bb"}"#;
    assert_mended(&[(
        export,
        r#"{"name": "Zo\u00eb Br\u00e2nz\u0103", "text": "At\u00e9\n\"In\u00eas\" \ud83c\udf3b"}"#,
    )]);
    assert_eq!(check(export).verdict(), Verdict::Garbled);
    for sound in [r#""caf\u00e9 \\u00c3\\u00a9""#, "/caf%C3%83%C2%A9"] {
        assert_eq!(repair(sound).text(), sound);
    }
}

#[test]
fn utf16_that_was_read_as_windows_1252() {
    let line = "Az ősz első hűvös reggelén indultunk\n";
    for label in ["UTF-16LE", "UTF-16BE"] {
        for (bom, lines) in [("", 1), ("\u{FEFF}", 1), ("\u{FEFF}", 60)] {
            let sound = line.repeat(lines);
            let garbled = String::from_iter(
                encode(&format!("{bom}{sound}"), label).into_iter().map(char::from),
            );
            assert_same(Options::new().window(1024).repair_text(&garbled).text(), &sound);
            assert_eq!(check(&garbled).verdict(), Verdict::Garbled);
        }
    }
}

#[test]
fn ascii_that_was_read_as_utf16() {
    let line = "Please contact our office on Monday.";
    assert_mended(&[
        (&misread(line, "UTF-8", "UTF-16LE"), line),
        (&misread(line, "UTF-8", "UTF-16BE"), line),
        (&misread(line, "UTF-16BE", "UTF-16LE"), line),
    ]);
}

#[test]
fn a_short_line_of_a_near_code_page() {
    assert_mended(&[("Kullanýcý adý ve þifre yanlýþ", "Kullanıcı adı ve şifre yanlış")]);
    assert_ne!(check("Kullanýcý adý").verdict(), Verdict::Clean);
}

#[test]
fn punctuation_without_its_first_byte_and_merged_spaces() {
    let headless = "We€™re open €” but you can€™t park. The €œold gate isn€™t used.";
    assert_mended(&[
        (headless, "We’re open — but you can’t park. The “old gate isn’t used."),
        (
            "VoilÃ Ã savoir: la crÃ¨me Ã©tait dÃ©jÃ prÃªte Ã servir.",
            "Voilà à savoir: la crème était déjà prête à servir.",
        ),
    ]);
    assert_eq!(check(headless).verdict(), Verdict::Garbled);
}

#[test]
fn what_is_left_of_a_character_is_flagged() {
    for text in [
        "не имеÑ? возможности",
        "душа великаÑ погребает",
        "このã?“タグ",
        "BMP ?대?吏?쓽 ?붾젅?멸? ?덈Т ?쎈땲??",
    ] {
        assert_ne!(check(text).verdict(), Verdict::Clean, "{text}");
    }
}

#[test]
fn words_in_capitals() {
    assert_mended(&[("ESPAÃ‘A", "ESPAÑA"), ("YÃ–NTEM", "YÖNTEM")]);
}

#[test]
fn burmese_in_zawgyi_is_flagged_and_in_unicode_is_not() {
    let zawgyi = check("ျမန္မာစာၾကည့္တိုက္ ေက်ာင္းလမ္း ျမိဳ႕မေစ်း");
    assert_eq!(zawgyi.findings()[0].kind(), FindingKind::MisreadLegacy);
    assert_eq!(check("မြန်မာစာကြည့်တိုက် ကျောင်းလမ်း မြို့မဈေး").verdict(), Verdict::Clean);
}

#[test]
fn bytes_that_are_not_utf8_fail_a_page_wherever_they_stand() {
    for page in [
        &b"<p>Welcome <img alt='caf\xE9'>"[..],
        b"<script>'\xFF'</script>",
        b"<p>Welcome<!-- \xE2\x80",
    ] {
        let assessment = Options::new().check_page(page);
        assert_eq!(assessment.verdict(), Verdict::Garbled);
        assert_eq!(assessment.findings()[0].kind(), FindingKind::Replacement);
    }
    let mut gate = unbake::Gate::new(&Options::new());
    format!("<p>{JAPANESE}").as_bytes().chunks(1).for_each(|byte| gate.push(byte));
    assert_eq!(gate.finish().verdict(), Verdict::Clean);
}

#[test]
fn cells_are_evidence_for_each_other() {
    assert_eq!(repair("Å³").text(), "Å³");
    let cells = ["Å¾odÅ¾iai", "Å³", "", "two\nlines", "ï»¿vaikÅ³ knygÅ³", "\u{FEFF}Vilnius"];
    let mended = Vec::from_iter(repair_all(cells));
    assert_eq!(mended, ["žodžiai", "ų", "", "two\nlines", "vaikų knygų", "\u{FEFF}Vilnius"]);
    assert!(matches!(mended[3], Cow::Borrowed(_)));
}

#[test]
fn a_garbled_cell_in_a_long_sound_column_is_mended_as_it_is_alone() {
    let garbled = misread("Привет, мир", "windows-1251", "windows-1252");
    let cells = (0..1000).map(|row| if row == 700 { garbled.as_str() } else { FRENCH });
    let sound = (0..1000).map(|row| if row == 700 { "Привет, мир" } else { FRENCH });
    assert!(repair_all(cells).eq(sound));
}

#[test]
fn under_line_buffered_repair_holds_nothing_past_a_line_end() {
    let mut transcoder = Options::new().repair(true).line_buffered(true).transcoder();
    let mut out = String::new();
    transcoder.feed("Die BÃ¼cherei Ã¶ffnet\nim".as_bytes(), false, &mut out).unwrap();
    assert!(out.starts_with("Die Bücherei öffnet\n"), "{out:?}");
}
