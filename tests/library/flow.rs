//! A filter flows: what is plainly sound holds nothing back, and no line waits if it is asked not to.

use unbake::Options;

use crate::support::*;

#[test]
fn plain_utf8_and_a_terminals_codes_hold_no_log_back() {
    #[rustfmt::skip]
    let lines = [
        "José", "✓ passed in 3 µs", "© 2026 → next", "🎉", "Привет", JAPANESE, "\x1B(B\x1B[m", "\x1B[32mok\x1B[m\x0F",
        "\x1B]0;title\x07", "\x1B[1mMüller\x1B[0m",
    ];
    for line in lines {
        for before in [0, 2240] {
            let log = format!("{}{line}\n{}end", ascii(before), ascii(2000));
            assert_same(&released(&mut Options::new().transcoder(), &log), &log);
        }
    }
}

#[test]
fn utf8_that_has_flowed_is_a_span_if_the_rest_is_legacy() {
    let (start, rest) = (format!("{}José\n", ascii(1120)), format!("{RUSSIAN}\n").repeat(5));
    let input = [start.as_bytes(), &encode(&rest, "windows-1251")].concat();
    assert_same(&convert(&Options::new(), &input), &(start + &rest));
    let report = unbake::decode(&input).report().clone();
    assert_eq!(report.detection().encoding().name(), "windows-1251");
    let [span] = report.mixed() else { panic!("{report:?}") };
    assert_eq!((span.encoding().name(), span.offset(), span.bytes()), ("UTF-8", 1123, 2));
}

#[test]
fn a_legacy_word_that_is_valid_by_chance_does_not_flow() {
    let cases = [
        ("тип", RUSSIAN, "IBM866"),
        ("첫", KOREAN, "EUC-KR"),
        ("位", CHINESE, "GBK"),
        (
            "VÝŠE",
            "Městská knihovna bude příští týden zavřená, knihy můžete vrátit.",
            "windows-1250",
        ),
    ];
    for (word, rest, label) in cases {
        assert!(str::from_utf8(&encode(word, label)).is_ok());
        let text = format!("{}{word} {}", ascii(1120), format!("{rest}\n").repeat(5));
        assert_same(&convert(&Options::new(), encode(&text, label)), &text);
    }
}

#[test]
fn each_line_comes_out_at_once_if_asked_and_a_later_one_can_differ() {
    let logs: [&[(&str, &str)]; 5] = [
        &[("started", "UTF-8"), (RUSSIAN, "windows-1251"), (RUSSIAN, "UTF-8"), ("done", "UTF-8")],
        &[(JAPANESE, "Shift_JIS"), (JAPANESE, "EUC-JP"), (JAPANESE, "Shift_JIS")],
        &[(RUSSIAN, "windows-1251"), (RUSSIAN, "KOI8-R"), ("<meta charset=", "UTF-8")],
        &[("José", "UTF-8"), (FRENCH, "windows-1252"), (GERMAN, "UTF-8")],
        &[("Kraków", "windows-1250"), (POLISH, "windows-1250"), (POLISH, "windows-1250")],
    ];
    for log in logs {
        for repair in [false, true] {
            let mut transcoder = Options::new().line_buffered(true).repair(repair).transcoder();
            for (line, label) in log {
                let line = format!("{line}\n");
                assert_eq!(released(&mut transcoder, encode(&line, label)), line, "{log:?}");
            }
        }
    }
}

#[test]
fn no_policy_holds_a_line_back_if_asked() {
    for policy in POLICIES {
        let mut transcoder = Options::new().policy(policy).line_buffered(true).transcoder();
        for line in ["<html><head>\n", &format!("<title>{RUSSIAN}</title>\n")] {
            assert!(
                released(&mut transcoder, encode(line, "windows-1251"))
                    .ends_with(line.trim_start_matches("<html><head>"))
            );
        }
    }
}
