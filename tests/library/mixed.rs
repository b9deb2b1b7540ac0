//! Inputs that are in more than one encoding.

use unbake::{DeclarationMode, ErrorMode, Options, Policy, Report};

use crate::support::*;

fn repairing() -> Options {
    Options::new().repair(true)
}

fn kinds(report: &Report) -> Vec<&'static str> {
    report.warnings().iter().map(|warning| warning.kind().as_str()).collect()
}

/// The parts, each in its encoding; and their text.
fn joined(parts: &[(&str, &str)]) -> (Vec<u8>, String) {
    let bytes = parts.iter().flat_map(|(text, label)| encode(text, label));
    (bytes.collect(), parts.iter().map(|(text, _)| *text).collect())
}

fn unless_read(parts: &[(&str, &str)]) -> Option<String> {
    let (input, text) = joined(parts);
    let output = convert(&Options::new(), &input);
    assert_same(&convert(&repairing(), input), &output);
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
fn utf16_after_ascii_is_not_in_doubt() {
    let (input, _) =
        joined(&[(&ascii(1120), "UTF-8"), (&format!("12:00 {JAPANESE}\r\n"), "UTF-16LE")]);
    assert_eq!(kinds(unbake::decode(&input).report()), ["mixed"]);
}

#[test]
fn the_bom_of_an_appended_part_is_dropped() {
    let (input, _) = joined(&[(&ascii(1120), "UTF-8"), ("\u{FEFF}more\r\n", "UTF-16LE")]);
    assert_eq!(convert(&Options::new(), input), ascii(1120) + "more\r\n");
}

#[test]
fn the_report_lists_each_other_encoding_and_is_not_in_doubt() {
    let own = format!("{RUSSIAN}\n").repeat(8);
    let (input, _) =
        joined(&[(&own, "windows-1251"), (RUSSIAN, "UTF-8"), ("\n", "UTF-8"), (RUSSIAN, "KOI8-R")]);
    let report = unbake::decode(&input).report().clone();
    let letters = RUSSIAN.chars().filter(|char| char.is_alphabetic()).count() as u64;
    let start = own.chars().count() as u64;
    let mixed = report.mixed().iter().map(|it| (it.encoding().name(), it.bytes(), it.offset()));
    assert_eq!(
        Vec::from_iter(mixed),
        [("UTF-8", 2 * letters, start), ("KOI8-R", letters, start + RUSSIAN.len() as u64 + 1)]
    );
    assert!(report.detection().confidence() > 0.9, "{report:?}");
    assert_eq!(kinds(&report), ["mixed"]);
    assert_eq!(report.detection(), &unbake::detect(&input));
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
fn a_cut_character_is_an_error_in_the_encoding_of_its_own_span() {
    let line = format!("12:00 {RUSSIAN}\r\n");
    let (mut input, _) = joined(&[(&line.repeat(3), "windows-1251"), (&line, "UTF-16LE")]);
    input.pop();
    let options = repairing().errors(ErrorMode::Strict);
    for size in [1, 2, 46, input.len()] {
        let error = by_transcoder(&options, input.chunks(size)).error.unwrap();
        let expected = (input.len() as u64 - 1, Some(encoding("UTF-16LE")));
        assert_eq!((error.offset(), error.encoding()), expected, "{size}");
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

#[test]
fn a_few_rows_after_many_in_the_other_encoding() {
    let rows = String::from_iter((0..5000).map(|row| format!("{row};Müller;Köln\r\n")));
    let added = "5001;Schäfer;Nürnberg\r\n".repeat(50);
    assert_none(unless_read(&[(&rows, "windows-1252"), (&added, "UTF-8")]));
    assert_none(unless_read(&[(&rows, "UTF-8"), (&added, "windows-1252")]));
    let table = "name,city\nRenée,Genève\nAndré,Orléans\n";
    assert_none(unless_read(&[(table, "UTF-8"), ("Zoé,Besançon\n", "windows-1252")]));
}

#[test]
fn one_copyright_line_in_the_other_encoding() {
    assert_none(LEGACY.into_iter().flat_map(|(text, label)| {
        let (line, text) = ("# © 2006 the authors\n", format!("{text}\n").repeat(4));
        let in_legacy = unless_read(&[(&text, label), (line, "UTF-8"), (&text, label)]);
        unless_read(&[(line, "windows-1252"), (&text, "UTF-8")]).into_iter().chain(in_legacy)
    }));
}

#[test]
fn a_log_of_three_encodings() {
    let lines = format!("{RUSSIAN}\n").repeat(4);
    assert_none(unless_read(&[(&lines, "UTF-8"), (&lines, "windows-1251"), (&lines, "IBM866")]));
}

#[test]
fn a_line_for_each_locale_is_right_or_in_doubt() {
    for_each_seed(60, |rng| {
        let mut samples = Vec::from_iter(SAMPLES);
        rng.shuffle(&mut samples);
        samples.truncate(rng.usize(2..12));
        let lines =
            Vec::from_iter(samples.iter().map(|it| format!("{}={}\n", it.language, it.text)));
        let labels = samples.iter().map(|sample| sample.encodings().next().unwrap());
        let (input, text) = joined(&Vec::from_iter(lines.iter().map(String::as_str).zip(labels)));
        let decoded = unbake::decode(&input);
        let is_flagged =
            kinds(decoded.report()).iter().any(|it| ["weak-guess", "replaced"].contains(it));
        assert!(decoded.text() == text || is_flagged, "{}{:?}", decoded.text(), decoded.report());
    });
}

#[test]
fn damage_is_no_mixture() {
    let vietnamese = "Thư viện xã sẽ đóng cửa vào ngày thứ hai để sửa chữa mái nhà.";
    let cut = |text: &str, label| {
        let bytes = encode(text, label);
        bytes[..bytes.len() - 1].to_vec()
    };
    let cases = [
        (CHINESE, "UTF-8", cut("新的项目", "UTF-8")),
        (RUSSIAN, "UTF-8", [&cut("читать дальше и", "UTF-8")[..], b"..."].concat()),
        (JAPANESE, "UTF-8", encode("お知らせです", "UTF-8")[1..].to_vec()),
        (POLISH, "UTF-8", encode("ęty znak", "UTF-8")[1..].to_vec()),
        (GERMAN, "UTF-8", encode("ächste", "UTF-8")[1..].to_vec()),
        (GERMAN, "UTF-8", cut("GRÖẞ", "UTF-8")),
        // A no-break space that became a space, and a letter that is left from a font's encoding.
        (vietnamese, "UTF-8", b"th\xC3 nh".to_vec()),
        (vietnamese, "UTF-8", b"ch\xEE".to_vec()),
        (SAMPLES[2].text, "Big5", b"\x1B[33m\xA2\x1B[43m\xA9\x1B[m \x1B[1m\xA2\x1B[m\xA8".to_vec()),
        (KOREAN, "EUC-KR", cut("도서관", "EUC-KR")),
    ];
    for (text, label, damaged) in cases {
        let sound = encode(&format!("{text}\n").repeat(4), label);
        let input = [&sound[..], &damaged, b"\n", &sound].concat();
        assert_same(
            &convert(&Options::new(), &input),
            &oracle(&input, label).replacing("\u{FFFD}"),
        );
        assert_eq!(kinds(unbake::decode(&input).report()), ["replaced"], "{label} {damaged:x?}");
    }
}

#[test]
fn only_confines_the_spans() {
    let lines = format!("{RUSSIAN}\n").repeat(4);
    let (input, text) = joined(&[(&lines, "UTF-8"), (&lines, "windows-1251")]);
    let only = |labels: &str| Options::new().set("only", labels).unwrap();
    assert_same(&convert(&only("utf-8,windows-1251"), &input), &text);
    let decoded = only("utf-8,windows-1252").decode(&input).unwrap();
    assert!(decoded.report().mixed().iter().all(|it| it.encoding().name() == "windows-1252"));
    assert!(kinds(decoded.report()).contains(&"weak-guess"), "{:?}", decoded.report());

    let (input, _) = joined(&[(&lines, "windows-1251"), (&lines, "UTF-8")]);
    let decoded = only("windows-1251").decode(&input).unwrap();
    assert_eq!(decoded.text(), oracle(&input, "windows-1251").replacing("\u{FFFD}"));
    assert_eq!(kinds(decoded.report()), ["mixed", "weak-guess"]);
}

#[test]
fn the_callers_word_or_another_policy_gives_one_encoding() {
    let lines = format!("{FRENCH}\n").repeat(8);
    let (input, text) = joined(&[(&lines, "windows-1252"), (GERMAN, "UTF-8")]);
    let cases = [
        (forcing("windows-1252"), &[][..]),
        (Options::new().policy(Policy::Browser).content_type("text/plain; charset=latin1"), &[]),
        (Options::new().errors(ErrorMode::Strict), &["mixed", "weak-guess"]),
        (Options::new().policy(Policy::Declared), &["mixed", "weak-guess"]),
        (Options::new().policy(Policy::Browser), &["mixed", "weak-guess"]),
    ];
    for (options, warnings) in cases {
        assert_same(&convert(&options, &input), &oracle(&input, "windows-1252").replacing(""));
        let report = options.decode(&input).unwrap().report().clone();
        assert_eq!((&kinds(&report)[..], report.mixed()), (warnings, &[][..]));
        assert_same(&convert(&options.repair(true), &input), &text);
    }

    let (input, _) = joined(&[(&lines, "UTF-8"), (GERMAN, "windows-1252")]);
    let error = Options::new().errors(ErrorMode::Strict).decode(&input).unwrap_err();
    assert_eq!(error.offset(), lines.len() as u64 + 5);
}

/// Stretches of any length in any encoding, with damage.
fn random_mixture(rng: &mut Rng) -> Vec<u8> {
    let (mut input, few) = (Vec::new(), [(); 2].map(|()| &SAMPLES[rng.usize(..SAMPLES.len())]));
    for _ in 0..rng.usize(1..8) {
        let sample = pick(rng, &few);
        let legacy = pick(rng, &Vec::from_iter(sample.encodings()));
        let label = pick(rng, &[legacy, legacy, legacy, "UTF-8", "UTF-8", "UTF-16LE", "UTF-16BE"]);
        let line = format!("{}{}", sample.text, pick(rng, &["\n", "\r\n", " ", "", "<br>"]));
        let part = match rng.u8(..6) {
            0 => ascii(rng.usize(..3000)),
            1 => line.chars().take(rng.usize(..12)).collect(),
            2 => line.repeat(rng.usize(..150)),
            _ => line.repeat(rng.usize(..4)),
        };
        input.extend(encode(&part, label));
        if one_in(rng, 5) {
            input.truncate(input.len().saturating_sub(rng.usize(..3)));
            input.extend((0..rng.usize(..3)).map(|_| rng.u8(..)));
        }
    }
    input
}

#[test]
fn chunking_never_matters_and_detection_agrees() {
    for_each_seed(400, |rng| {
        let input = random_mixture(rng);
        let options = if one_in(rng, 4) { random_options(rng, "UTF-8") } else { Options::new() };
        let options = options.line_buffered(one_in(rng, 4)).repair(one_in(rng, 8));
        let whole = options.decode(&input).unwrap();
        let streamed = by_transcoder(&options, random_chunks(rng, &input));
        assert_same(&streamed.text, whole.text());
        assert_eq!(&streamed.report, whole.report());

        let mut detector = options.detector();
        random_chunks(rng, &input).into_iter().for_each(|chunk| detector.feed(chunk, false));
        detector.feed(&[], true);
        assert_eq!(&detector.detection(), whole.report().detection());
    });
}

#[test]
fn sound_text_in_one_encoding_has_no_span() {
    for_each_seed(300, |rng| {
        let sample = &SAMPLES[rng.usize(..SAMPLES.len())];
        let label = pick(rng, &Vec::from_iter(sample.encodings().chain(WIDE)));
        let mut words = Vec::from_iter(sample.text.split_inclusive([' ', '、', '。', '，']));
        let mut text = format!("{}\n", sample.text).repeat(2);
        for _ in 0..rng.usize(..40) {
            rng.shuffle(&mut words);
            text +=
                &(words[..rng.usize(..=words.len())].concat() + "\n" + &ascii(rng.usize(..300)));
        }
        let input = encode(&text, label);
        assert!(!unbake::detect(&input).is_mixed(), "{label}");
    });
}

#[test]
fn data_with_nuls_all_over_is_binary() {
    let mut rng = Rng::with_seed(1);
    let noise = Vec::from_iter((0..20_000).map(|_| rng.u8(..)));
    for options in [Options::new(), forcing("windows-1252")] {
        let late = [ascii(5000).as_bytes(), &noise].concat();
        assert!(kinds(options.decode(&late).unwrap().report()).contains(&"binary"));
        let padded = format!("{}\0{}{}", ascii(100), ascii(100), "\0".repeat(500));
        assert_eq!(kinds(options.decode(padded.as_bytes()).unwrap().report()), [""; 0]);
    }
}

#[test]
fn binary_data_gains_no_spans_by_chance() {
    let mut rng = Rng::with_seed(2);
    let noise = Vec::from_iter((0..200_000).map(|_| rng.u8(..)));
    let plain = Options::new().input_type(unbake::InputType::Text);
    let decoded = plain.decode(&noise).unwrap();
    assert!(decoded.report().mixed().iter().all(|it| it.bytes() < 50));
    assert!(plain.clone().repair(true).decode(&noise).unwrap().text() == decoded.text());
    assert!(by_transcoder(&plain, random_chunks(&mut rng, &noise)).text == decoded.text());
}

#[test]
fn utf16_whose_letters_hold_the_byte_of_a_line_feed_stays_whole() {
    let lines = [
        "ਪੰਜਾਬੀ\n",
        "Name=Text editor\nਪਾਠ ਫਾਇਲਾਂ ਸੰਪਾਦਨ\n",
        "Name[gu]=વેબ બ્રાઉઝર\r\n",
        "ਕ ਖ\nਗ\n",
        "上上下下\n以上\n",
    ];
    for (line, label) in lines.into_iter().flat_map(|line| [(line, "UTF-16LE"), (line, "UTF-16BE")])
    {
        for text in [line.to_owned(), ascii(560) + &line.repeat(20)] {
            assert_same(
                &convert(&Options::new(), encode(&format!("\u{FEFF}{text}"), label)),
                &text,
            );
        }
    }
}

#[test]
fn a_list_of_short_legacy_words_has_no_span() {
    let thai = SAMPLES.iter().find(|sample| sample.language == "th").unwrap().text;
    let cases = [
        (CHINESE, "伦\n伪\n伯\n伸\n似\n伽\n漏\n", "GBK"),
        (thai, "เฟซ\nเฌน\nยงหน\nโกง\nโงน\n", "windows-874"),
        (KOREAN, "서버를 짤 때는 PopUp창 허용\n짠\n첫\n", "EUC-KR"),
        (FRENCH, "    à è ì ò ù\n    À È Ì Ò Ù\n", "windows-1252"),
    ];
    assert_none(cases.into_iter().filter_map(|(text, list, label)| {
        unless_read(&[(&format!("{text}\n").repeat(9), label), (list, label)])
    }));
}

#[test]
fn a_list_with_a_nul_after_each_item_is_text() {
    let list = format!("{FRENCH} {GERMAN} ").replace(' ', "\0./").repeat(3);
    for label in ["UTF-8", "windows-1252"] {
        let input = encode(&list, label);
        assert_same(&convert(&Options::new(), &input), &list);
        assert_eq!(kinds(unbake::decode(&input).report()), [""; 0]);
    }
}

#[test]
fn western_names_amid_cyrillic_are_right_or_in_doubt() {
    let lines = format!("{RUSSIAN}\n").repeat(3);
    let (input, text) =
        joined(&[(&lines, "windows-1251"), ("café Müller, José\n", "windows-1252")]);
    let decoded = unbake::decode(&input);
    assert!(decoded.text() == text || kinds(decoded.report()).contains(&"weak-guess"));
}

#[test]
fn utf16_that_gained_a_byte_at_each_line_end_is_in_doubt() {
    let wide = encode(&ascii(560), "UTF-16LE");
    let widened = Vec::from_iter(wide.split(|&byte| byte == b'\n')).join(&b"\r\n"[..]);
    assert!(kinds(unbake::decode(&widened).report()).contains(&"weak-guess"));
}

#[test]
fn text_between_escapes_amid_another_encoding_is_in_doubt() {
    let line = "図書館は来週の月曜日から休館します。\n";
    for main in ["UTF-8", "Shift_JIS"] {
        let (input, _) = joined(&[(&line.repeat(100), main), (line, "ISO-2022-JP")]);
        let report = unbake::decode(&input).report().clone();
        assert_eq!(report.detection().encoding().name(), main);
        assert_eq!(kinds(&report), ["mixed", "weak-guess"]);

        let coloured =
            [encode(&line.repeat(100), main), b"\x1B[1mok\x1B(B\x1B[m\n".to_vec()].concat();
        assert_eq!(unbake::decode(&coloured).report().warnings(), []);
    }
}

#[test]
fn legacy_text_comes_back_after_a_span_when_odd_words_have_used_up_the_effort() {
    let usual = "図書館は来週の月曜日から休館します。\n".repeat(8);
    let rare = |row: u8| (0x9F..=0xFC).flat_map(move |cell| [row, cell, b' ']).chain([b'\n']);
    for rows in 1..20 {
        let table = Vec::from_iter((0xE0..=0xE9).chain(0x99..=0x9F).take(rows).flat_map(rare));
        let span = "来週の予定 図書館の休館日 ".repeat(40) + "\n";
        let (after, _) = joined(&[(&span, "UTF-8"), (&usual, "Shift_JIS")]);
        let input = [encode(&usual, "Shift_JIS"), table, after].concat();
        assert!(unbake::decode(&input).text().ends_with(&(span + &usual)), "{rows}");
    }
}
