//! The gate's verdicts and findings.

use unbake::FindingKind::{self, *};
use unbake::{Assessment, Gate, InputType, Options, Verdict, check, html};

use crate::support::*;

fn kinds(assessment: &Assessment) -> Vec<FindingKind> {
    assessment.findings().iter().map(|finding| finding.kind()).collect()
}

fn unless(verdict: Verdict, text: &str) -> Option<String> {
    let assessment = check(text);
    (assessment.verdict() != verdict).then(|| format!("{text:?}: {assessment:?}"))
}

#[test]
fn sound_text_is_clean_in_any_language_and_in_capitals() {
    let texts = SAMPLES.iter().flat_map(|it| [it.text.to_owned(), it.text.to_uppercase()]);
    assert_none(texts.filter_map(|text| unless(Verdict::Clean, &text)));
}

#[test]
fn sound_but_unusual_text_is_clean() {
    let more = ["ｼﾝｻｸ ｹﾞｰﾑ ﾀﾞｳﾝﾛｰﾄﾞ ﾗﾝｷﾝｸﾞ", "«NÃO» SÃO JOÃO, AMANHÃ… À 20 °C ± 2, 5 µm ½ × ¾ © ®"];
    let all = String::from_iter(SAMPLES.iter().map(|sample| format!("{}\n", sample.text)));
    let texts = UNUSUAL.iter().copied().chain(more).chain([all.as_str()]);
    assert_none(texts.filter_map(|text| unless(Verdict::Clean, text)));
}

#[test]
fn an_article_that_quotes_one_garbled_word_passes() {
    let article = format!("{FRENCH} On lit « cafÃ© » au lieu de « café », oui, cafÃ©. {FRENCH}");
    assert_none(unless(Verdict::Blemished, &article));
}

#[test]
fn one_replaced_character_is_a_blemish_and_one_clipped_character_fails() {
    let clipped = [JAPANESE.as_bytes(), b"\xE3\x81 ", JAPANESE.as_bytes()].concat();
    assert_eq!(check(&clipped).verdict(), Verdict::Garbled);
    let assessment = check(&*String::from_utf8_lossy(&clipped));
    assert_eq!((assessment.verdict(), kinds(&assessment)), (Verdict::Blemished, vec![Replacement]));
    assert_eq!(assessment.findings()[0].count(), 1);
}

#[test]
fn utf8_misread_as_windows_1252_is_garbled() {
    for sample in SAMPLES {
        let text = misread(sample.text, "UTF-8", "windows-1252");
        let assessment = check(&text);
        assert_eq!(assessment.verdict(), Verdict::Garbled, "{text}");
        let finding = assessment.findings().iter().find(|it| it.kind() == MisreadUtf8).unwrap();
        assert!(finding.count() > 0 && text.contains(finding.sample()), "{finding:?}");
    }
}

#[test]
fn other_misreadings_are_garbled_even_without_a_replacement_character() {
    let cases = [
        (RUSSIAN, "UTF-8", "windows-1251"),
        (RUSSIAN, "UTF-8", "KOI8-R"),
        (FRENCH, "UTF-8", "macintosh"),
        (JAPANESE, "Shift_JIS", "windows-1252"),
        (CHINESE, "GBK", "windows-1252"),
        (KOREAN, "EUC-KR", "windows-1252"),
        (RUSSIAN, "windows-1251", "windows-1252"),
        (RUSSIAN, "KOI8-R", "windows-1251"),
        (GREEK, "windows-1253", "windows-1252"),
    ];
    assert_none(cases.into_iter().filter_map(|(text, written, read)| {
        unless(Verdict::Garbled, &misread(text, written, read).replace('\u{FFFD}', ""))
    }));
    assert_eq!(kinds(&check(misread(RUSSIAN, "windows-1251", "windows-1252"))), [MisreadLegacy]);
}

#[test]
fn a_misreading_with_no_spaces_is_garbled() {
    let cases = [
        (JAPANESE, "UTF-8", "Shift_JIS"),
        (CHINESE, "UTF-8", "GBK"),
        (JAPANESE, "EUC-JP", "Shift_JIS"),
    ];
    assert_none(cases.into_iter().filter_map(|(text, written, read)| {
        unless(Verdict::Garbled, &misread(text, written, read).replace('\u{FFFD}', ""))
    }));
}

#[test]
fn it_reads_its_input_as_utf8_and_does_not_detect() {
    let assessment = html::check(encode(&format!("<p>{RUSSIAN}"), "windows-1251"));
    assert_eq!((assessment.verdict(), kinds(&assessment)), (Verdict::Garbled, vec![Replacement]));
}

#[test]
fn control_codes_are_flaws_and_white_space_is_not() {
    for text in [
        encode("Plain English text.", "UTF-16LE"),
        encode(&JAPANESE.replace('の', "の a ").repeat(3), "ISO-2022-JP"),
    ] {
        let assessment = check(text);
        assert_eq!((assessment.verdict(), kinds(&assessment)), (Verdict::Garbled, vec![Control]));
    }
    assert_none(unless(Verdict::Clean, "a\tb\r\nc\x0Cd"));
}

#[test]
fn too_little_visible_text_is_empty() {
    for page in ["", " \n", "\u{FEFF}", "<div id=app>&nbsp;</div><script>run()</script><!-- a -->"]
    {
        assert_eq!(html::check(page).verdict(), Verdict::Empty, "{page}");
    }
    assert_eq!(html::check("<p>日本 &amp; <b>é</b>").chars(), 4);
    assert_eq!(Options::new().min_chars(4).check_page("日本 & é").verdict(), Verdict::Clean);
    assert_eq!(Options::new().min_chars(5).check_page("日本 & é").verdict(), Verdict::Empty);
    assert_eq!(Options::new().min_chars(0).check_page("").verdict(), Verdict::Clean);
}

#[test]
fn a_page_is_judged_by_its_visible_text_unless_it_is_said_to_be_plain() {
    let plain = Options::new().input_type(InputType::Text);
    for (page, as_page, as_plain) in [
        ("<div id=app></div><script>run()</script>", Verdict::Empty, Verdict::Clean),
        (
            "<p>B&Atilde;&frac14;cher &Atilde;&para;ffnen M&Atilde;&curren;rz",
            Verdict::Garbled,
            Verdict::Clean,
        ),
        ("<img alt='BÃ¼cher Ã¶ffnen MÃ¤rz'>Hallo", Verdict::Clean, Verdict::Garbled),
    ] {
        assert_eq!((check(page).verdict(), plain.check_page(page).verdict()), (as_page, as_plain));
    }
}

#[test]
fn an_expected_language_finds_the_wrong_script() {
    let japanese = Options::new().lang("ja");
    assert_eq!(japanese.check_page(JAPANESE).verdict(), Verdict::Clean);
    let assessment = japanese.check_page(CHINESE.repeat(3));
    assert_eq!((assessment.verdict(), kinds(&assessment)), (Verdict::Garbled, vec![WrongScript]));
}

#[test]
fn a_stale_label_is_never_worse_than_a_blemish() {
    let assessment = html::check("<meta charset=gbk>".repeat(50) + "é");
    assert_eq!((assessment.verdict(), kinds(&assessment)), (Verdict::Blemished, vec![StaleLabel]));
    assert_eq!(assessment.findings()[0].sample(), "gbk");
    assert_eq!(html::check("<meta charset=UTF8>é").verdict(), Verdict::Clean);
}

#[test]
fn only_visible_text_is_judged() {
    let garbled = misread(JAPANESE, "UTF-8", "windows-1252");
    let hidden = format!("<script>{garbled}</script><!--{garbled}--><p title='{garbled}'>{GERMAN}");
    assert_eq!(html::check(hidden).verdict(), Verdict::Clean);

    let references = String::from_iter(garbled.chars().map(|it| format!("&#{};", u32::from(it))));
    assert_eq!(html::check(format!("<p>{references}")).verdict(), Verdict::Garbled);
    let feed = format!("<rss><description><![CDATA[{garbled}]]></description></rss>");
    assert_eq!(html::check(feed).verdict(), Verdict::Garbled);
}

#[test]
fn garbling_late_in_a_long_page_is_caught() {
    let mut gate = Gate::new(&Options::new());
    gate.push(format!("<p>{RUSSIAN}").repeat(1000).as_bytes());
    gate.push(misread(&format!("<p>{RUSSIAN}"), "UTF-8", "windows-1252").repeat(500).as_bytes());
    assert_eq!(gate.finish().verdict(), Verdict::Garbled);
}

#[test]
fn the_gate_follows_the_type_of_the_input() {
    let chars = |options: Options| {
        let mut gate = Gate::new(&options);
        gate.push(b"<b>a</b>");
        gate.finish().chars()
    };
    assert_eq!(chars(Options::new()), 1);
    assert_eq!(chars(Options::new().path("page.md")), 8);
}

#[test]
fn a_terminals_colours_are_no_flaw() {
    assert_none(unless(Verdict::Clean, &"\x1B[32mPASS\x1B(B\x1B[m parser\n".repeat(20)));
}

#[test]
fn utf8_misread_through_a_dos_code_page_is_garbled() {
    let garbled = forcing("IBM437").decode(RUSSIAN.as_bytes()).unwrap().into_string();
    assert_eq!(
        (check(&garbled).verdict(), kinds(&check(&garbled))),
        (Verdict::Garbled, vec![MisreadUtf8])
    );
}

#[test]
fn every_character_counts_but_white_space_and_controls() {
    let options = Options::new().input_type(InputType::Text);
    let all = String::from_iter(('\u{1}'..='\u{3100}').chain('\u{FE00}'..='\u{FF10}'));
    let is_unseen =
        |it: char| it.is_whitespace() || it.is_ascii_control() || "\u{200B}\u{FEFF}".contains(it);
    let visible = all.chars().filter(|&it| !is_unseen(it)).count() as u64;
    // Each shift puts other characters across the edges of the blocks that are counted at once.
    for shift in 0..3 {
        assert_eq!(options.check_page(" ".repeat(shift) + &all).chars(), visible);
    }
}

#[test]
fn a_sound_opening_does_not_excuse_the_rest_of_a_short_text() {
    let line = "Nous avons parlé des élèves à Genève.\n";
    let text = format!("Привет, это проверка\n{}", misread(line, "windows-1252", "windows-1251"));
    assert_none(unless(Verdict::Garbled, &text));
}
