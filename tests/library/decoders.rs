//! The decoders of the Encoding Standard against `encoding_rs`, and the others by example.

use unbake::{ErrorMode, Options, Policy};

use crate::support::*;

#[track_caller]
fn assert_decodes(name: &str, input: &[u8], chunks: Vec<&[u8]>) {
    let (outcome, expected) = (by_transcoder(&forcing(name), chunks), oracle(input, name));
    assert_eq!(outcome.report.detection().encoding().name(), name);
    assert_eq!(outcome.report.replaced(), expected.errors(), "{name}");
    assert_eq!(outcome.report.first_replaced(), expected.first_error, "{name}");
    assert_same(&outcome.text, &expected.replacing("\u{FFFD}"));
}

/// Every byte pair, each followed by `gap`. A gap of ASCII puts the decoder back in step.
fn every_pair(gap: &[u8]) -> Vec<u8> {
    (0..=u16::MAX).flat_map(|pair| [&pair.to_be_bytes(), gap].concat()).collect()
}

/// Runs of ASCII, of likely characters and of noise, after the 1024 bytes that are always held.
fn random_input(rng: &mut Rng, runs: usize) -> Vec<u8> {
    #[rustfmt::skip]
    const SEQUENCES: &[&[u8]] = &[
        b"\x81\x30\x81\x30", b"\x95\x32\x82\x36", b"\x81\x30\x81", b"\x81\x30", b"\x8F\xB0\xA1",
        b"\x8E\xB1", b"\x88\x62", b"\x87\x45", b"\xF0\x9F\x8E\x82", b"\x3C\xD8\x82\xDF", b"\0\0",
        b"\xD8\x3C", b"\x1B$B", b"\x1B(B", b"\x1B(I", b"\x1B$", b"\xEF\xBB\xBF", b"\x80",
    ];
    let mut input = ascii(1024).into_bytes();
    for _ in 0..runs {
        let length = rng.usize(..40);
        match rng.u8(..5) {
            0 => input.extend(ascii(length).bytes()),
            1 => input.extend((0..length).map(|_| rng.u8(0xB0..0xC8))),
            2 => input.extend((0..length / 4).map(|_| rng.u8(..))),
            _ => input.extend(pick(rng, SEQUENCES)),
        }
    }
    input
}

#[test]
fn there_are_42_encodings() {
    let names = all_encodings();
    assert_eq!(names.len(), 42);
    assert!(names.into_iter().all(|name| encoding(name).name() == name));
}

#[test]
fn every_byte_at_every_place_in_a_group() {
    for name in SINGLE_BYTE {
        let input = Vec::from_iter((0..=255).flat_map(|byte| {
            (0..16).flat_map(move |_| [byte].into_iter().chain(*b"sixteen of ascii"))
        }));
        assert_decodes(name, &input, vec![&input]);
    }
}

#[test]
fn every_pair_in_every_encoding() {
    let input = every_pair(b"");
    for name in all_encodings() {
        assert_decodes(name, &input, vec![&input]);
    }
}

#[test]
fn random_input_split_anywhere() {
    for name in all_encodings() {
        for_each_seed(30, |rng| {
            let runs = pick(rng, &[5, 50, 50, 3000]);
            let input = random_input(rng, runs);
            assert_decodes(name, &input, random_chunks(rng, &input));
        });
    }
}

#[test]
fn every_pair_amid_ascii() {
    let input = every_pair(b" ");
    for name in TWO_BYTE {
        assert_decodes(name, &input, vec![&input]);
    }
}

#[test]
fn iso_2022_jp_is_the_standards_but_for_two_corrections() {
    let browser = forcing("ISO-2022-JP").policy(Policy::Browser);
    for (input, lenient, strict) in [
        (&b"\x1B$B$\"\x1B(B\x1B$B$$\x1B(B"[..], "あい", "あ\u{FFFD}い"),
        (b"\x1B$(D0!\x1B(B", "丂", "\u{FFFD}$(D0!"),
    ] {
        assert_eq!(convert(&forcing("ISO-2022-JP"), input), lenient);
        assert_eq!(convert(&browser, input), strict);
    }
    for_each_seed(300, |rng| {
        // A byte after each escape keeps them apart, and neither is a `(` that follows `ESC $`.
        let escapes: [&[u8]; 8] = [b"$B0", b"$@\n", b"(Ba", b"(J~", b"(I1", b"$x", b"(x", b"x"];
        let mut input = Vec::new();
        for _ in 0..rng.usize(..30) {
            input.extend([&b"\x1B"[..], pick(rng, &escapes)].concat());
            input.extend((0..rng.usize(..6)).map(|_| pick(rng, b"0!~`\\ \n\x0E\x7F\x80")));
        }
        input.truncate(rng.usize(..=input.len()));
        let expected = standard(&input, encoding_rs::ISO_2022_JP);
        // Only a browser lets a backslash reach past an escape.
        let is_guarded = input.windows(2).any(|pair| pair == b"\\\x1B");
        for options in [&forcing("ISO-2022-JP"), &browser].into_iter().skip(is_guarded.into()) {
            let outcome = by_transcoder(options, random_chunks(rng, &input));
            assert_same(&outcome.text, &expected.replacing("\u{FFFD}"));
            assert_eq!(outcome.report.first_replaced(), expected.first_error);
        }
    });
}

#[test]
fn encodings_beyond_the_standard_are_read_and_their_errors_reported() {
    #[rustfmt::skip]
    let cases: &[(&str, &[u8], &str, Option<u64>)] = &[
        ("IBM437", b"\xC9\xCD\xBB caf\x82", "╔═╗ café", None),
        ("IBM857", b"a\xD5b", "a\u{FFFD}b", Some(1)),
        ("IBM037", b"\x4C\x97\x6E\x51", "<p>é", None),
        ("CP875", b"\x41\xDC", "Α\u{FFFD}", Some(1)),
        ("VISCII", b"Vi\xAEt \x02", "Việt Ẳ", None),
        ("TCVN3", b"Vi\xD6t", "Việt", None),
        ("Johab", b"\xD0\x65\x8B\x69\x88<", "한글\u{FFFD}<", Some(4)),
        ("eucJP-win", b"\x8F\xF4\xFB\xAD\xA1\x8F\xF4", "髙①\u{FFFD}", Some(5)),
        ("EUC-TW", b"\xC4\xE3\x8E\xA2\xA1\xA1\x8E\xA2\xA1\"", "中乂\u{FFFD}\"", Some(6)),
        ("Shift_JIS-2004", b"\x82\xF5\xF0\x40", "か\u{309A}𠂉", None),
        ("HZ-GB-2312", b"~~~{VPND~}~\n.", "~中文.", None),
        ("HZ-GB-2312", b"~{VP\nlost", "中\u{FFFD}lost", Some(4)),
        ("ISO-2022-KR", b"\x1B$)C\x0EGQ 1[\nab\x0EG\x0F.", "한 글\nab\u{FFFD}.", Some(14)),
        ("ISO-2022-JP-2", b"\x1B$A0!\r\n\x1B(B\x1B.A\x1BNi\x1B[0m", "啊\r\né\x1B[0m", None),
        ("ISO-2022-JP-2", b"a\x1B$)Ab", "a\u{FFFD}$)Ab", Some(1)),
        ("UTF-7", b"1 +- 1 +2Dzfgg-+AOk.+2Dw-", "1 + 1 🎂é.\u{FFFD}", Some(21)),
    ];
    for &(label, input, text, first_error) in cases {
        let options = Options::new().force(label.parse().unwrap());
        assert_eq!(convert(&options, input), text, "{label}");
        let report = options.decode(input).unwrap().into_parts().1;
        assert_eq!(report.first_replaced(), first_error, "{label}");
        assert_eq!(report.replaced(), first_error.map_or(0, |_| 1), "{label}");
        let strict = options.errors(ErrorMode::Strict).decode(input).err();
        assert_eq!(strict.map(|error| error.offset()), first_error, "{label}");
    }
}

#[test]
fn utf32_refuses_surrogates_large_values_and_a_cut_unit() {
    let units = [0x41, 0xD800, 0x1F382, 0x11_0000].map(u32::to_be_bytes);
    let input = [units.as_flattened(), &[0, 0]].concat();
    assert_eq!(convert(&forcing("UTF-32BE"), input), "A\u{FFFD}🎂\u{FFFD}\u{FFFD}");
}
