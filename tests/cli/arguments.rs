//! The command line, with the habits of iconv and nkf.

use crate::support::*;

#[test]
fn help_opens_with_examples() {
    let done = filter("--help", "").exits(0).prints_part("Exit codes:");
    assert!(done.stdout.starts_with("Examples:\n  unbake "), "{}", done.stdout);
    filter("--version", "").exits(0).prints(format!("unbake {}\n", env!("CARGO_PKG_VERSION")));
}

#[test]
fn the_man_page_and_completions_come_from_the_flags() {
    filter("--generate man", "").exits(0).prints_part(".TH unbake 1").prints_part(r"\-\-in\-place");
    for shell in ["bash", "zsh", "fish", "powershell"] {
        filter(&format!("--generate {shell}"), "")
            .exits(0)
            .prints_part("min-chars")
            .prints_part("detect");
    }
}

#[test]
fn flags_go_before_or_after_the_subcommand() {
    let scratch = Scratch::new().with("a.html", old_page());
    for arguments in [
        "--json -f koi8-r detect a.html",
        "detect a.html --json -f koi8-r",
        "-f big5 detect -f koi8-r --json a.html",
    ] {
        assert_eq!(scratch.run(arguments).json()["encoding"], "KOI8-R", "{arguments}");
    }
}

#[test]
fn a_file_may_be_named_like_a_subcommand() {
    let scratch = Scratch::new().with("text", "T").with("help", "H").with("a", "A");
    for (arguments, expected) in [
        ("./text", "T"),
        ("-- text", "T"),
        ("help", "H"),
        ("a text", "AT"),
        ("a -q text a", "ATA"),
        ("text text", "T"),
    ] {
        scratch.run(arguments).exits(0).prints(expected);
    }
}

#[test]
fn an_empty_input_to_the_decision_is_none() {
    let flags = "--policy= --type= --content-type= --url= --lang= --window=";
    for subcommand in ["", "text", "detect", "check"] {
        let plain = filter(subcommand, new_page()).exits(0);
        filter(&format!("{subcommand} {flags}"), new_page()).exits(0).prints(plain.stdout);
    }
}

#[test]
fn detect_and_check_let_conversion_flags_pass() {
    for subcommand in ["detect", "check"] {
        let plain = filter(subcommand, new_page());
        let flags = "--repair --bom --errors strict --declaration keep --replacement _ -w";
        filter(&format!("{subcommand} {flags}"), new_page()).exits(0).prints(plain.stdout);
    }
}

#[test]
fn sizes_take_units() {
    for size in ["1024", "64k", "64KiB", "2M", "1GB"] {
        filter(&format!("--window {size}"), old_page()).exits(0).prints(new_page());
    }
}

#[test]
fn a_bad_command_line_names_its_fault_and_touches_nothing() {
    let scratch = Scratch::new().with("a.html", old_page());
    for (arguments, fault) in [
        ("--from klingon", "klingon"),
        ("--from iso-2022-cn", "unbake -l"),
        ("--only sjis,klingon", "klingon"),
        ("--window 1023", "1024"),
        ("--window lots", "64K"),
        ("--window 99999999999999999G", "more than"),
        ("--policy trusting", "verify, declared, browser"),
        ("-t euc-jp", "only UTF-8"),
        ("-t utf-8//LOUDLY", "//IGNORE"),
        ("-c --errors strict", "contradicts"),
        ("--json a.html", "--report"),
        ("--report - a.html", "would mix"),
        ("--in-place", "standard input"),
        ("--out-dir out -", "standard input"),
        ("--in-place -o b.html a.html", "choose one"),
        ("--in-place text --out-dir out a.html", "choose one"),
        ("text --in-place a.html", "discard the markup"),
        ("--http --in-place a.html", "discard the response heads"),
        ("detect --in-place a.html", "for conversions"),
        ("check -g a.html", "-g"),
        ("-o b.html a.html a.html", "several inputs"),
        ("--backup .orig a.html", "files that are replaced"),
        ("--in-place --backup old/ a.html", "such as .orig"),
        ("--in-place --exclude {a a.html", "--exclude"),
        ("--diff --report - a.html", "would mix with the diff"),
        ("text --diff a.html", "does not go with text"),
        ("--report a.html a.html", "would overwrite a.html"),
        ("--report b.html -o b.html a.html", "would overwrite b.html"),
    ] {
        scratch.run(arguments).exits(2).prints("").says(fault);
    }
    assert_eq!(scratch.list("."), ["a.html"]);
    assert_eq!(scratch.bytes("a.html"), old_page());
}

#[test]
fn iconv_commands_work_unchanged() {
    for label in ["SJIS", "CP932", "MS932", "WINDOWS-31J", "Shift_JIS"] {
        filter(&format!("-f {label} -t UTF-8"), shift_jis(JAPANESE)).exits(0).prints(JAPANESE);
    }
    let flags = "--from-code=SJIS --to-code=UTF-8 -s --silent --output=-";
    filter(flags, NOTICE).exits(0).prints_part("髙田商会").says_nothing();
    filter("-f UTF-7", "caf+AOk-").exits(0).prints("café");
    filter("-f LATIN1 -t utf8//TRANSLIT", b"caf\xE9").exits(0).prints("café");
    for flags in ["-c -t UTF-8", "-t UTF-8//IGNORE", "-t utf-8//translit//ignore"] {
        filter(&format!("-f UTF-8 {flags}"), b"a\xFFb").exits(0).prints("ab");
    }
}

#[test]
fn nkf_commands_work_unchanged() {
    let scratch = Scratch::new().with("a.html", old_page()).with("b.html", new_page());
    scratch.run("-w a.html").exits(0).prints(new_page());
    scratch.run("--ic=SJIS --oc=UTF-8 a.html").exits(0).prints(new_page());
    scratch.run("--guess a.html").exits(0).prints("Shift_JIS\n");
    scratch.run("-g a.html").exits(0).prints("Shift_JIS\n");
    scratch.run("-g a.html b.html").exits(0).prints("a.html: Shift_JIS\nb.html: UTF-8\n");
}

#[test]
fn every_listed_label_can_be_forced() {
    let listing = filter("-l", "").exits(0).prints_part("\nShift_JIS ").prints_part(" sjis").stdout;
    assert_eq!(listing.lines().count(), unbake::Encoding::all().count());
    let flags = listing.split_whitespace().map(|label| format!("-f {label} "));
    filter(&String::from_iter(flags), "").exits(0);
}
