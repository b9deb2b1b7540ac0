//! Guesses and claims beyond the Encoding Standard.

use unbake::{Options, Policy, Source};

use crate::support::*;

const KAZAKH: &str = "Қалалық кітапхана келесі аптада жабық болады. Кітаптарды есік жанындағы жәшікке салуға болады.";
const TURKISH: &str =
    "Şehir kütüphanesi gelecek hafta kapalı olacak. Aldığınız kitapları girişteki kutuya bırakın.";
const VIETNAMESE: &str =
    "Thư viện thành phố sẽ đóng cửa vào tuần tới. Bạn có thể trả sách ở chiếc hộp cạnh cửa ra vào.";
const UKRAINIAN: &str =
    "Міська бібліотека буде зачинена наступного тижня. Свої книжки можна повернути, якщо є час.";

/// `text` in a single-byte encoding, by the inverse of its decoder.
fn single_byte(text: &str, label: &str) -> Vec<u8> {
    let options = forcing(label);
    let table =
        Vec::from_iter((0..=u8::MAX).map(|byte| options.decode(&[byte]).unwrap().into_string()));
    let byte_of = |char: char| table.iter().position(|it| *it == char.to_string());
    text.chars()
        .map(|char| byte_of(char).unwrap_or_else(|| panic!("{label} lacks {char}")) as u8)
        .collect()
}

/// `text` with each run of two-byte characters cut to seven bits, and put between two shifts.
fn seven_bit(text: &str, label: &str, [into, out_of]: [&[u8]; 2]) -> Vec<u8> {
    let bytes = encode(text, label);
    let runs = bytes.chunk_by(|one, other| one.is_ascii() == other.is_ascii());
    let shifted =
        |run: &[u8]| [into, &Vec::from_iter(run.iter().map(|it| it & 0x7F)), out_of].concat();
    runs.flat_map(|run| if run.is_ascii() { run.to_vec() } else { shifted(run) }).collect()
}

fn iso_2022_kr(text: &str) -> Vec<u8> {
    [b"\x1B$)C".to_vec(), seven_bit(text, "EUC-KR", [b"\x0E", b"\x0F"])].concat()
}

fn hz(text: &str) -> Vec<u8> {
    seven_bit(text, "GBK", [b"~{", b"~}"])
}

#[test]
fn dos_mac_and_national_code_pages_are_guessed() {
    let cases = [
        (GERMAN, "IBM437"),
        (FRENCH, "IBM850"),
        (POLISH, "IBM852"),
        (POLISH, "x-mac-ce"),
        (TURKISH, "IBM857"),
        (TURKISH, "x-mac-turkish"),
        (GREEK, "CP737"),
        (GREEK, "IBM869"),
        (GREEK, "x-mac-greek"),
        (RUSSIAN, "IBM855"),
        (UKRAINIAN, "CP1125"),
        (HEBREW, "IBM862"),
        (KAZAKH, "KZ-1048"),
        (KAZAKH, "PTCP154"),
        (VIETNAMESE, "VISCII"),
        (VIETNAMESE, "TCVN3"),
    ];
    assert_none(cases.iter().filter_map(|(text, label)| {
        let read = convert(&Options::new(), single_byte(text, label));
        (read != *text).then(|| format!("{label}: {read}"))
    }));
}

#[test]
fn johab_is_guessed() {
    let bytes = b"\xAF\xA1\x9F\xB3 \x95\xA1\xAC\xE1\x89\xC5\xB7e \x94a\xB7q \xBA\x81 \xB6\xA9\xB6a\xB7\xA9\xA6\x81\xC8\xE1 \xA2\x85\xB7i \x94h\xAFs\x93\xA1\x94a.";
    assert_eq!(convert(&Options::new(), bytes), "시립 도서관은 다음 주 월요일부터 문을 닫습니다.");
}

#[test]
fn a_frame_does_not_settle_the_code_page_of_the_text_after_it() {
    let rows = String::from_iter((1..30).map(|width| format!("║ {} ║\n", "─".repeat(width))));
    let text = format!("╔════╗\n{rows}╚════╝\n{}{GERMAN}", ascii(3000));
    assert_same(&convert(&Options::new(), single_byte(&text, "IBM437")), &text);
}

#[test]
fn rare_encodings_do_not_keep_a_web_page_waiting() {
    let mut detector = Options::new().detector();
    detector.feed(
        &encode(&format!("{}{} {UKRAINIAN} ", ascii(2000), RUSSIAN.to_uppercase()), "windows-1251"),
        false,
    );
    assert!(detector.is_final());
}

#[test]
fn a_guess_never_gives_another_meaning_to_a_byte_that_has_flowed() {
    // In VISCII the control code is a capital letter.
    let bytes = [b"\x02 ", ascii(2000).as_bytes(), &single_byte(VIETNAMESE, "VISCII")].concat();
    let detection = unbake::detect(&bytes);
    assert_same(
        &convert(&Options::new(), &bytes),
        &convert(&Options::new().force(detection.encoding()), &bytes),
    );
    assert!(detection.confidence() < 0.9, "{detection:?}");
}

#[test]
fn seven_bit_encodings_are_found_from_the_head() {
    let korean = format!("<p>{KOREAN}\n").repeat(12);
    assert_same(&convert(&Options::new(), iso_2022_kr(&korean)), &korean);
    let chinese = format!("a ~~ b\n{}{CHINESE}\n", ascii(500));
    assert_same(&convert(&Options::new(), hz(&chinese)), &chinese.replace("~~", "~"));
}

#[test]
fn a_label_lets_a_seven_bit_encoding_start_after_the_head() {
    let page = format!("<meta charset=hz-gb-2312>{}{CHINESE}", ascii(3000));
    assert_same(&convert(&keeping(), hz(&page)), &page);
    let page = format!("<html><meta charset=iso-2022-kr>{}{KOREAN}", ascii(3000));
    assert_eq!(found(&keeping(), iso_2022_kr(&page)), ("ISO-2022-KR", "meta"));
}

#[test]
fn a_late_label_cannot_change_what_ascii_meant() {
    let page = format!("<p>~~ {}<meta charset=hz-gb-2312>", ascii(2000));
    for policy in [Policy::Verify, Policy::Declared] {
        assert_same(&convert(&keeping().policy(policy), &page), &page);
    }
}

#[test]
fn tildes_in_code_are_not_hz() {
    let code = "(format t \"~{~a~^, ~}\" names) ; see ~user/notes\n";
    assert_eq!(convert(&Options::new(), code), code);
}

#[test]
fn a_false_label_for_a_rare_encoding_is_overruled() {
    for label in ["hz-gb-2312", "iso-2022-kr", "euc-tw", "cp437", "hp-roman8", "ibm037"] {
        let page = format!("<meta charset={label}>{}{CHINESE}", ascii(2000));
        assert_same(&convert(&keeping(), encode(&page, "GBK")), &page);
    }
}

#[test]
fn some_encodings_need_a_label() {
    let page = format!("<meta charset=hp-roman8><p>{FRENCH}");
    assert_eq!(found(&Options::new(), single_byte(&page, "hp-roman8")), ("hp-roman8", "meta"));
    assert_ne!(found(&Options::new(), single_byte(FRENCH, "hp-roman8")).0, "hp-roman8");
    let late = format!("<p>{}<meta charset=eucJP-ms>{JAPANESE}", ascii(2000));
    assert_eq!(found(&Options::new(), encode(&late, "EUC-JP")), ("eucJP-ms", "meta"));
}

#[test]
fn ebcdic_is_guessed_and_its_labels_are_read() {
    for (text, label) in [(ascii(1500).as_str(), "IBM037"), (GREEK, "CP875"), (TURKISH, "IBM1026")]
    {
        assert_same(&convert(&Options::new(), single_byte(text, label)), text);
    }
    for label in ["IBM500", "IBM01140", "IBM273", "IBM1026"] {
        let page = format!("<?xml version=\"1.0\" encoding=\"{label}\"?><note>Open today</note>");
        assert_eq!(found(&Options::new(), single_byte(&page, label)), (label, "xml"));
    }
}

#[test]
fn ebcdic_twins_are_told_apart_by_the_whole_input() {
    let lines = [
        ("The list is in items[0] and items[1], as the manual says.", "IBM1047"),
        ("The list is in items[0] and items[1], as the manual says.", "IBM500"),
        ("Smörgåsbordet är stängt på måndag, välkommen åter nästa vecka.", "IBM278"),
        ("Bøgerne kan lægges i kassen ved døren, når vi har lukket på mandag.", "IBM277"),
        (FRENCH, "IBM297"),
        (GERMAN, "IBM273"),
    ];
    for (line, label) in lines {
        for start in [0, 5600] {
            let text = format!("{}{line}", ascii(start));
            assert_same(&convert(&Options::new(), single_byte(&text, label)), &text);
        }
    }
}

#[test]
fn ebcdic_twins_that_the_input_cannot_tell_apart_are_in_doubt() {
    let price = format!("{}The price is £20 per person.", ascii(5600));
    assert_eq!(convert(&forcing("IBM285"), single_byte(&price, "IBM285")), price);
    let late = format!("{}{GERMAN}", ascii(5600));
    for (text, label, window) in [(price, "IBM285", 1 << 20), (late, "IBM273", 2000)] {
        let (options, bytes) = (Options::new().window(window), single_byte(&text, label));
        convert(&options, &bytes);
        assert!(options.detect(&bytes).confidence() < 0.9, "{label}");
    }
    assert!(unbake::detect(&single_byte(&ascii(5600), "IBM285")).confidence() > 0.99);
}

#[test]
fn vni_is_read_with_its_letters_composed() {
    let typed =
        "Thö vieän xaõ seõ ñoùng cöûa vaøo ngaøy thöù hai ñeå söûa chöõa maùi nhaø. HAØ NOÄI";
    let text = "Thư viện xã sẽ đóng cửa vào ngày thứ hai để sửa chữa mái nhà. HÀ NỘI";
    let vni = encoding("vni");
    let all =
        [Options::new(), Options::new().prefer([vni]), Options::new().only([vni]), forcing("vni")];
    for options in all {
        for start in [0, 1016, 1020, 1021, 1022, 3000] {
            for skipped in [0, 1] {
                let from = |text: &str| text.splitn(skipped + 1, ' ').last().unwrap().to_owned();
                let bytes = encode(&format!("{} {}", ascii(start), from(typed)), "cp1252");
                // After the head, the vowel of the first mark has flowed by the time that it shows.
                let read = convert(&options, &bytes);
                let read =
                    if start > 1016 { read.replace("vie\u{302}\u{323}n", "viện") } else { read };
                assert_same(&read, &format!("{} {}", ascii(start), from(text)));
            }
        }
    }
}

#[test]
fn a_mark_of_vni_with_no_vowel_is_an_error_even_as_the_first_byte_beyond_ascii() {
    let typed = "Bï thö vieän xaõ seõ ñoùng cöûa vaøo ngaøy thöù hai ñeå söûa chöõa maùi nhaø.";
    let text = "B\u{FFFD} thư viện xã sẽ đóng cửa vào ngày thứ hai để sửa chữa mái nhà.";
    for options in [Options::new(), forcing("vni")] {
        for start in [0, 3000] {
            let bytes = encode(&format!("{} {typed}", ascii(start)), "cp1252");
            assert_same(&convert(&options, bytes), &format!("{} {text}", ascii(start)));
        }
    }
}

#[test]
fn vni_does_not_win_an_opening_that_is_mixed() {
    let words = JAPANESE.chars().collect::<Vec<_>>();
    let lines = Vec::from_iter(words.chunks(4).map(|word| String::from_iter(word) + "\n"));
    for label in ["Shift_JIS", "EUC-JP"] {
        let line = |(at, line): (usize, &String)| encode(line, [label, "UTF-8"][at % 2]);
        let bytes = Vec::from_iter(lines.iter().enumerate().flat_map(line));
        assert_ne!(found(&Options::new(), bytes).0, "VNI");
    }
}

#[test]
fn utf7_is_never_chosen() {
    let page = "<meta charset=utf-7>+ADw-script+AD4-";
    let options = keeping().content_type("text/html; charset=utf-7");
    assert_eq!(convert(&options, page), page);
    assert_eq!(convert(&options.only(["utf-7".parse().unwrap()]), page), page);
}

#[test]
fn a_browser_knows_only_the_standards_encodings() {
    let browser = Options::new().policy(Policy::Browser);
    let dos = single_byte(&format!("<meta charset=cp850>{FRENCH}"), "IBM850");
    for bytes in [dos, single_byte(&ascii(200), "IBM037"), hz(CHINESE), iso_2022_kr(KOREAN)] {
        let detection = browser.detect(&bytes);
        let name = detection.encoding().name();
        assert!(
            encoding_rs::Encoding::for_label_no_replacement(name.as_bytes()).is_some(),
            "{name}"
        );
        assert_ne!(detection.source(), Source::Meta);
    }
}

#[test]
fn any_chunks_give_the_decoding_in_the_reported_encoding() {
    let texts = [
        single_byte(GERMAN, "IBM850"),
        single_byte(VIETNAMESE, "VISCII"),
        single_byte(KAZAKH, "KZ-1048"),
        single_byte(FRENCH, "IBM500"),
        hz(CHINESE),
        iso_2022_kr(KOREAN),
        encode(JAPANESE, "Shift_JIS"),
    ];
    let labels =
        ["hz", "iso-2022-kr", "viscii", "cp864", "shift_jis-2004", "iso-2022-jp-2", "cp500"];
    let odd: [&[u8]; 9] = [
        b"\x02",
        b"50%",
        b"~",
        b"~{",
        b"\\",
        b"\x1B[1;31m",
        b"\x0E",
        b"\xC4\xC4",
        b"\0a\0b\0c\0d\0",
    ];
    for_each_seed(500, |rng| {
        let text = &texts[rng.usize(..texts.len())];
        let page = Vec::from_iter((0..rng.usize(..20)).flat_map(|_| match rng.u8(..8) {
            0 | 1 => ascii(rng.usize(..1500)).into_bytes(),
            2 => format!("<meta charset={}>", pick(rng, &labels)).into_bytes(),
            3 => pick(rng, &odd).to_vec(),
            4 => text[..rng.usize(..12)].to_vec(),
            _ => text.clone(),
        }));
        let policy = pick(rng, &[Policy::Verify, Policy::Verify, Policy::Declared]);
        let options = keeping().policy(policy).window(random_window(rng));
        let whole = options.decode(&page).unwrap();
        let streamed = by_transcoder(&options, random_chunks(rng, &page));
        assert_eq!(&streamed.report, whole.report());
        let told = keeping().force(whole.report().detection().encoding()).decode(&page).unwrap();
        assert_same(&streamed.text, whole.text());
        if whole.report().mixed().is_empty() {
            assert_same(whole.text(), told.text());
        }
    });
}
