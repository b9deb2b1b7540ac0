//! `check`, `--check`, `text` and `--repair`.

use crate::support::*;

fn garbled_page() -> String {
    page("utf-8", &misread(JAPANESE))
}

#[test]
fn verdicts_have_their_exit_codes() {
    let stale = page("shift_jis", JAPANESE);
    for (input, verdict, code) in [
        (new_page(), "clean", 0),
        (stale, "blemished", 0),
        (garbled_page(), "garbled", 1),
        (page("utf-8", " "), "empty", 3),
        (String::new(), "empty", 3),
    ] {
        filter("check", &input).exits(code).prints_part(&format!("-: {verdict}")).says_nothing();
        assert_eq!(filter("check --json", &input).exits(code).json()["verdict"], verdict);
    }
}

#[test]
fn json_has_the_promised_fields() {
    let chars = JAPANESE.chars().count();
    filter("check --json", new_page()).prints(format!(
        "{{\"path\":\"-\",\"verdict\":\"clean\",\"chars\":{chars},\"findings\":[]}}\n"
    ));
    let line = filter("check --json", garbled_page()).json();
    let findings = line["findings"].as_array().unwrap();
    let finding = findings.iter().find(|finding| finding["kind"] == "misread-utf8").unwrap();
    assert!(finding["count"].as_u64() > Some(0) && finding["sample"].is_string(), "{line}");
}

#[test]
fn check_judges_a_result_and_the_flag_a_raw_page() {
    filter("check", old_page()).exits(1).prints_part("replacement");
    filter("--check", old_page()).exits(0).prints(new_page()).says_nothing();
    filter("--check", garbled_page()).exits(1).prints(garbled_page()).says("garbled");
    filter("--check --declaration keep", old_page()).exits(0).says("stale-label");
}

#[test]
fn a_hopeless_guess_fails_the_check_and_a_close_call_does_not() {
    // Russian in an encoding that nobody has: each letter moved to another byte.
    let shuffled = encode(encoding_rs::WINDOWS_1251, &RUSSIAN.repeat(3)).into_iter();
    let shuffled =
        shuffled.map(|byte| if byte < 0xC0 { byte } else { 0x80 | byte.wrapping_mul(37) });
    let done = filter("--check", Vec::from_iter(shuffled));
    done.exits(1).says("is a hopeless guess");
    filter("--check", AMBIGUOUS).exits(0).says("weak guess");
}

#[test]
fn min_chars_and_lang_reach_the_gate() {
    let chars = JAPANESE.chars().count();
    for subcommand in ["check", "--check", "", "text"] {
        filter(&format!("{subcommand} --min-chars {chars}"), new_page()).exits(0);
        filter(&format!("{subcommand} --min-chars {}", chars + 5), new_page()).exits(3);
    }
    let russian = page("utf-8", &RUSSIAN.repeat(5));
    filter("check --lang ru", &russian).exits(0);
    filter("check --lang ja", &russian).prints_part("wrong-script");
}

#[test]
fn the_exit_is_the_first_of_2_1_3() {
    let scratch = Scratch::new().with("0", new_page()).with("1", garbled_page()).with("3", "");
    for (files, code) in [("0 3 0", 3), ("3 1 0", 1), ("1 3", 1), ("3 1 2 0", 2), ("2 1", 2)] {
        scratch.run(&format!("check {files}")).exits(code);
        scratch.run(&format!("--check {files}")).exits(code);
    }
}

#[test]
fn check_fails_bytes_that_are_not_utf8_wherever_they_stand() {
    for (name, content) in [
        ("a.php", format!("<?php // {JAPANESE}\n?><p>Welcome")),
        ("a.php", format!("<?php $greeting = '{JAPANESE}';")),
        ("a.html", format!("<p>Welcome <img alt=\"{JAPANESE}\">")),
        ("a.html", format!("<p>Welcome <script>alert('{JAPANESE}')</script>")),
    ] {
        let scratch = Scratch::new().with(name, shift_jis(&content));
        scratch.run(&format!("check {name}")).exits(1).prints_part("garbled");
        scratch.run("check .").exits(1);
        scratch.run("--in-place .").exits(0);
        scratch.run("check .").exits(0);
    }
}

#[test]
fn a_folders_programs_need_no_visible_text() {
    let scratch = Scratch::new().with("site/a.php", shift_jis(&format!("<?php // {JAPANESE}\n")));
    scratch.run("--in-place --check site").exits(0);
    scratch.run("check site").exits(0).prints_part("a.php: empty");
    scratch.run("check --min-chars 1 site").exits(3);
    scratch.run("check site/a.php").exits(3);
}

#[test]
fn a_failed_gate_writes_no_file() {
    let scratch = Scratch::new()
        .with("bad.html", format!("\u{FEFF}{}", garbled_page()))
        .with("kept.html", "old");
    let before = scratch.bytes("bad.html");
    for output in ["-o new.html", "-o kept.html", "--in-place", "--out-dir out"] {
        scratch.run(&format!("--check {output} bad.html")).exits(1).says("garbled");
    }
    assert_eq!(scratch.list("."), ["bad.html", "kept.html", "out"]);
    assert!(scratch.list("out").is_empty());
    assert_eq!((scratch.bytes("bad.html"), scratch.text("kept.html")), (before, "old".into()));
}

#[test]
fn the_report_carries_the_verdict() {
    let scratch = Scratch::new();
    let line = scratch.pipe("--check --report - -o a.html", garbled_page()).exits(1).json();
    assert_eq!(
        [&line["encoding"], &line["verdict"], &line["action"]],
        ["UTF-8", "garbled", "skipped"]
    );
    assert!(line["reason"].as_str().unwrap().contains("garbled"));
}

#[test]
fn text_is_what_a_reader_sees() {
    let markup =
        format!("<style>p{{}}</style><script>a<b</script><!-- x --><p>{JAPANESE}<br>1 &lt; 2</p>");
    filter("text", shift_jis(&markup)).exits(0).prints(format!("{JAPANESE}\n1 < 2\n"));
}

#[test]
fn the_gate_takes_the_output_of_text_as_text() {
    filter("text --check --min-chars 20", "<p>&lt;script&gt; opens a script element</p>").exits(0);
}

#[test]
fn repair_is_off_unless_asked_for_and_is_counted() {
    filter("", garbled_page()).exits(0).prints(garbled_page());
    let scratch = Scratch::new();
    scratch
        .pipe("--repair --check --report r", garbled_page())
        .exits(0)
        .prints(new_page())
        .says("repair");
    assert!(json_lines(&scratch.text("r"))[0]["repairs"].as_u64() > Some(0));
    filter("--repair", new_page()).prints(new_page()).says_nothing();
}
