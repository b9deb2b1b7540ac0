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
fn a_string_keeps_the_bom_that_it_had() {
    let cases =
        [("\u{FEFF}abc", "\u{FEFF}abc"), ("\u{FEFF}cafÃ©", "\u{FEFF}café"), ("ï»¿cafÃ©", "café")];
    for (text, expected) in cases {
        let mut in_parts = String::new();
        Options::new().repair_transcoder().feed(text.as_bytes(), true, &mut in_parts).unwrap();
        assert_eq!([unbake::repair(text).text(), &in_parts], [expected; 2]);
    }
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

fn unless_repaired(garbled: &str, expected: &str) -> Option<String> {
    let repaired = unbake::repair(garbled);
    (repaired.text() != expected).then(|| format!("{garbled:?} gave {:?}", repaired.text()))
}

fn assert_repaired(cases: &[(&str, &str)]) {
    assert_none(cases.iter().filter_map(|(garbled, expected)| unless_repaired(garbled, expected)));
}

/// What a lax tool makes of `bytes` in a single-byte encoding: an undefined byte keeps its number.
fn read_as(bytes: &[u8], label: &str) -> String {
    let every_byte = Vec::from_iter((0..=u8::MAX).map(|byte| {
        let decoded = forcing(label).decode(&[byte]).unwrap().into_string();
        decoded.chars().next().filter(|&char| char != '\u{FFFD}').unwrap_or(byte.into())
    }));
    bytes.iter().map(|&byte| every_byte[usize::from(byte)]).collect()
}

#[rustfmt::skip]
const CODE_PAGES: [&str; 14] = [
    "windows-1252", "windows-1250", "windows-1251", "windows-1253", "windows-1254", "windows-1256",
    "windows-1257", "ISO-8859-2", "KOI8-R", "macintosh", "IBM437", "IBM850", "IBM866", "IBM775",
];

#[test]
fn utf8_misread_through_any_code_page() {
    assert_none(CODE_PAGES.into_iter().flat_map(|label| {
        [JAPANESE, KOREAN, RUSSIAN, GREEK, HEBREW, FRENCH, GERMAN, POLISH, UNUSUAL[3]]
            .into_iter()
            .filter_map(move |text| unless_repaired(&read_as(text.as_bytes(), label), text))
    }));
}

#[test]
fn a_long_garbled_text_is_mended_and_counted_to_its_end_whatever_stands_there() {
    let text = format!("{RUSSIAN}\n").repeat(20);
    let letters = text.chars().filter(|char| !char.is_ascii()).count() as u64;
    for label in CODE_PAGES {
        let garbled = read_as(text.as_bytes(), label);
        assert_eq!(unbake::repair(&garbled).report().repairs(), letters, "{label}");
        for end in ["", JAPANESE, GERMAN, &"Ich weiß… zu Fuß“ und so groß…\n".repeat(5)] {
            let mended = unbake::repair(&format!("{garbled}{end}")).into_string();
            assert!(mended == format!("{text}{end}"), "{label} {end}");
        }
    }
}

#[test]
fn utf8_misread_through_pairs_where_no_byte_was_lost() {
    let cases =
        [(GERMAN, "GBK"), (GERMAN, "Shift_JIS"), (GERMAN, "EUC-KR"), ("读者可以借阅", "GBK")];
    assert_none(cases.into_iter().filter_map(|(text, label)| {
        let garbled = misread(text, "UTF-8", label);
        assert!(!garbled.contains('\u{FFFD}'), "{garbled}");
        unless_repaired(&garbled, text)
    }));
}

#[test]
fn one_legacy_encoding_misread_as_another() {
    let cases = [
        (RUSSIAN, "windows-1251", "KOI8-R"),
        (RUSSIAN, "KOI8-R", "windows-1251"),
        (RUSSIAN, "IBM866", "IBM437"),
        (GREEK, "windows-1253", "windows-1251"),
        (JAPANESE, "Shift_JIS", "macintosh"),
        (CHINESE, "GBK", "IBM437"),
        (GERMAN, "windows-1252", "IBM437"),
        (POLISH, "ISO-8859-2", "windows-1250"),
    ];
    assert_none(cases.into_iter().filter_map(|(text, written, read)| {
        unless_repaired(&read_as(&encode(text, written), read), text)
    }));
}

#[test]
fn layers_may_differ() {
    let through = |text: String, label: &&str| read_as(text.as_bytes(), label);
    let layers = [
        &["windows-1251", "windows-1252"][..],
        &["windows-1251", "macintosh"],
        &["windows-1252", "macintosh", "IBM437"],
    ];
    let legacy = as_windows_1252(&misread(RUSSIAN, "windows-1251", "windows-1252"));
    let cases = [RUSSIAN, GERMAN]
        .into_iter()
        .flat_map(|text| layers.map(|labels| (labels.iter().fold(text.to_owned(), through), text)));
    assert_none(
        cases.chain([(legacy, RUSSIAN)]).filter_map(|(it, text)| unless_repaired(&it, text)),
    );
}

#[test]
fn a_word_or_a_part_of_one() {
    assert_repaired(&[
        ("Ã©", "é"),
        ("Ä°zmir", "İzmir"),
        ("g√¢teau", "gâteau"),
        ("Р’РµС‚РµСЂ", "Ветер"),
        ("«cafÃ©» et thé", "«café» et thé"),
        ("itâ€™s Zoë’s", "it’s Zoë’s"),
        ("日本のcafÃ©です", "日本のcaféです"),
        ("well done ðŸ‘\u{8D}ðŸ\u{8F}½", "well done 👍🏽"),
        ("ВЈ5", "£5"),
        ("âś“ done", "✓ done"),
        ("ÂˇHola!", "¡Hola!"),
        ("Â£5, 20Â°C", "£5, 20°C"),
    ]);
}

#[test]
fn controls_that_were_windows_punctuation() {
    assert_repaired(&[
        ("it\u{92}s \u{93}fine\u{94}\u{85}", "it’s “fine”…"),
        ("itÂ’s", "it’s"),
        ("itâ\u{80}\u{99}s 5â‚¬", "it’s 5€"),
    ]);
}

#[test]
fn the_utf8_of_java_and_of_databases() {
    let bytes = b"gr\xC3\xBCn \xED\xA0\xBD\xED\xB1\x8D gr\xC3\xBCn\xC0\x80";
    let text = "grün 👍 grün\0";
    assert_eq!(convert(&forcing("UTF-8").repair(true), bytes), text);
    assert_none(unless_repaired(&read_as(bytes, "windows-1252"), text));
}

#[test]
fn a_lost_byte_with_one_likely_completion() {
    assert_repaired(&[
        ("â€œyesâ€ or â€œnoâ€", "“yes” or “no”"),
        ("â€œyesâ€? or â€œnoâ€\u{FFFD}", "“yes” or “no”"),
        ("dÃ©jÃ  Ã  Paris", "déjà à Paris"),
        ("dÃ©jÃ Ã Paris, et voilÃ", "déjà à Paris, et voilà"),
        ("de 9h Ã 10h, Ã la gare", "de 9h à 10h, à la gare"),
        ("â€œnoâ€, then â€œneverâ€.", "“no”, then “never”."),
        ("Ð Ð¾Ñ\u{FFFD}Ñ\u{FFFD}Ð¸Ñ\u{FFFD}", "Россия"),
        ("Ã¢â‚¬Å“hiÃ¢â‚¬Â.", "“hi”."),
        ("ðŸ‘¨â€ðŸ‘©â€ðŸ‘§", "👨\u{200D}👩\u{200D}👧"),
        ("Ã\u{FFFD}frica", "África"),
        ("FastDryâ\"¢ towels", "FastDry™ towels"),
        ("Ð Ð¾Ñ?Ñ‚Ð¾Ð²", "Ростов"),
    ]);
}

#[test]
fn a_lost_byte_with_several_completions_is_left_for_the_gate() {
    let repaired = unbake::repair("BÃ¼cher â€\" und mehr");
    assert_eq!(repaired.text(), "Bücher â€\" und mehr");
    assert_ne!(unbake::check(repaired.text()).verdict(), Verdict::Clean);
    assert_none(unless_repaired("so good ðŸ˜ðŸ˜", "so good ðŸ˜ðŸ˜"));
}

#[test]
fn sound_text_that_has_the_form_of_utf8_is_left_alone() {
    let texts = [
        "Der Buchstabe „ß“ steht nach langem Vokal.",
        "volume = 1234.5 Å³",
        "NÃO É… AMANHÃ…",
        "JOSÉ’s bakery",
        "signed “Zoë…”",
        "E D U C A Ç Ã O",
        "Γ(½) = √π",
        "1998—∞",
        "так сам род",
        "ВІН ТІЛЬКИ",
        "┌┐ ├┤ ╔╗ └─┐",
        "PERCHÉ\u{A0}NO",
        "À Á Â Ã Ä Å",
        "The letter Ã is used in Portuguese",
        "Â is used in Romanian",
        "(ÒДÓ)",
        "<td>Â</td><td>Ã</td>",
        "\x1B[32mgrün\x1B[0m",
    ];
    assert_none(texts.into_iter().filter_map(|text| unless_repaired(text, text)));
}

#[test]
fn sound_text_does_not_stop_the_mending_of_a_legacy_encoding() {
    let garbled = misread(&format!("В субботу: {RUSSIAN}"), "windows-1251", "windows-1252");
    assert_none(unless_repaired(&format!("→ {garbled}"), &format!("→ В субботу: {RUSSIAN}")));
}

#[test]
fn references_are_mended_in_markup_only() {
    let page =
        "<p>Die B&Atilde;&frac14;cherei &ndash; it&acirc;&#128;&#153;s caf&eacute; &amp; more";
    assert_eq!(convert(&repairing(), page), "<p>Die Bücherei &ndash; it’s caf&eacute; &amp; more");
    assert_none(unless_repaired(page, page));
}

#[test]
fn a_sound_string_is_not_copied_and_keeps_its_declaration() {
    let page = format!("<meta charset=latin1>{GERMAN}");
    let options = Options::new().declaration(DeclarationMode::Rewrite);
    assert!(std::ptr::eq(options.repair_text(&page).text(), page.as_str()));
}

/// Lines in one language of which some are garbled, each kind alike throughout; and the sound text.
fn random_garbling(rng: &mut Rng, may_lose: bool) -> (String, String) {
    let sound = pick(rng, &[JAPANESE, KOREAN, RUSSIAN, GREEK, FRENCH, GERMAN, POLISH]);
    let layers = Vec::from_iter((0..rng.usize(1..3)).map(|_| pick(rng, &CODE_PAGES)));
    let mut garbled =
        layers.iter().fold(sound.to_owned(), |it, label| read_as(it.as_bytes(), label));
    if may_lose {
        garbled =
            as_windows_1252(sound).replace(char::is_control, pick(rng, &["", "?", "\u{FFFD}"]));
        garbled = garbled.replace('\u{A0}', " ").replace(['“', '”', '„'], "\"");
    }
    let lines = Vec::from_iter((0..rng.usize(1..30)).map(|_| match rng.u8(..4) {
        0 => (sound, sound),
        1 => ("Plain text.", "Plain text."),
        _ => (garbled.as_str(), sound),
    }));
    let (given, right): (Vec<_>, Vec<_>) = lines.into_iter().unzip();
    (given.join("\n"), right.join("\n"))
}

#[test]
fn chunking_never_matters_to_repair() {
    for_each_seed(60, |rng| {
        let may_lose = rng.bool();
        let (garbled, _) = random_garbling(rng, may_lose);
        let input = [garbled.as_bytes(), &random_page(rng).0].concat();
        let options = repairing().window(random_window(rng));
        let whole = options.decode(&input).unwrap();
        let parts = by_transcoder(&options, random_chunks(rng, &input));
        assert_same(&parts.text, whole.text());
        assert_eq!(&parts.report, whole.report());
    });
}

#[test]
fn a_second_repair_changes_nothing() {
    for_each_seed(100, |rng| {
        let may_lose = rng.bool();
        let input =
            if rng.bool() { random_garbling(rng, may_lose).0.into() } else { random_page(rng).0 };
        let once = repairing().decode(&input).unwrap();
        let type_found = once.report().detection().input_type();
        let twice = Options::new().input_type(type_found).repair_text(once.text());
        assert_same(twice.text(), once.text());
    });
}

#[test]
fn text_that_is_still_misread_is_never_clean() {
    for_each_seed(150, |rng| {
        let may_lose = rng.bool();
        let (garbled, sound) = random_garbling(rng, may_lose);
        let repaired = unbake::repair(&garbled);
        let is_clean = unbake::check(repaired.text()).verdict() == Verdict::Clean;
        assert_eq!(is_clean, repaired.text() == sound, "{}", repaired.text());
    });
}

#[test]
fn a_misreading_goes_on_from_passage_to_passage() {
    let sound = format!("<p>{RUSSIAN}\n").repeat(40) + "<p>и";
    for garbled in [read_as(sound.as_bytes(), "IBM866"), misread(&sound, "KOI8-R", "windows-1251")]
    {
        assert_same(repairing().window(1024).decode(garbled.as_bytes()).unwrap().text(), &sound);
    }
}

#[test]
fn sound_text_goes_through_repair_without_a_copy() {
    let text = "Die Bücherei öffnet im März.\nБиблиотека откроется в марте.\n";
    let decoded = Options::new().repair(true).decode(text.as_bytes()).unwrap();
    assert!(std::ptr::eq(decoded.text(), text));
}

#[test]
fn a_short_text_that_opens_soundly_is_still_mended_further_on() {
    for (garbled, sound) in [
        (
            "Привет, мир и всем добрым людям: ïðèâåò âñåì äðóçüÿì",
            "Привет, мир и всем добрым людям: привет всем друзьям",
        ),
        (
            "Günümüzde sunucuya sýký baðlý olduðunu belirtir",
            "Günümüzde sunucuya sıkı bağlı olduğunu belirtir",
        ),
    ] {
        assert_eq!(unbake::repair(garbled).text(), sound);
    }
}

#[test]
fn a_completion_is_not_taken_from_a_place_that_only_looks_alike() {
    // Once its neighbours are mended, the second `Ð` is followed by just what the first is.
    let text = "Ð\u{FFFD}\nÐ¿Ñ€Ð¸Ð²ÐµÑ‚\nÐï¿½ï¿½\nÐ\u{FFFD}Ð°Ñˆ Ð¼Ð¸Ñ€";
    let mended = unbake::repair(text).into_string();
    assert!(mended.contains("привет") && mended.ends_with(" мир"), "{mended}");
}
