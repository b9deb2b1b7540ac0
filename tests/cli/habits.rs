//! The habits of iconv and nkf. Under their names, the command is compared with the real programs.

use std::io::Write;
use std::process::Command;

use encoding_rs::{EUC_JP, ISO_2022_JP, WINDOWS_1251};

use crate::support::*;

const BOM: &str = "\u{FEFF}";

fn files() -> Scratch {
    let wide = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    let narrow_kana = String::from_iter(('｡'..='ﾟ').flat_map(|it| [it, it, 'ﾞ', it, 'ﾟ']));
    Scratch::new()
        .with("ascii", "plain\n")
        .with("empty", "")
        .with("sjis", shift_jis(&format!("{JAPANESE}\r\n")))
        .with("euc", encode(EUC_JP, &format!("{JAPANESE}\n{JAPANESE}\r")))
        .with("jis", encode(ISO_2022_JP, JAPANESE))
        .with("utf8", JAPANESE)
        .with("marked", format!("{BOM}{JAPANESE}\n"))
        .with("wide", wide(&format!("{BOM}{JAPANESE}")))
        .with("unmarked", wide(JAPANESE))
        .with("kana", shift_jis(&format!("{narrow_kana}ｶ")))
        .with("russian", encode(WINDOWS_1251, RUSSIAN))
        .with("page.html", old_page())
        .with("bad", b"caf\xE9 au lait")
        .with("undefined", b"a\x81\xADb")
        .with("mail", "Subject: =?ISO-2022-JP?B?GyRCJCIbKEI=?=\n")
        .with("text", "a file of that name")
}

fn started_as(scratch: &Scratch, name: &str, arguments: &str) -> Command {
    let mut command = under_name(scratch, name);
    command.args(arguments.split_whitespace()).env("LC_ALL", "C.UTF-8");
    command
}

#[cfg(unix)]
fn under_name(scratch: &Scratch, name: &str) -> Command {
    let mut command = scratch.unbake("");
    std::os::unix::process::CommandExt::arg0(&mut command, format!("/usr/local/bin/{name}"));
    command
}

/// Windows has no other way to name a program than by its file.
#[cfg(windows)]
fn under_name(scratch: &Scratch, name: &str) -> Command {
    let copy = scratch.path(format!("{name}.exe"));
    if !copy.exists() {
        std::fs::copy(binary(), &copy).unwrap();
    }
    scratch.command(copy)
}

/// The exit code, standard output and every file afterwards.
fn effect(scratch: &Scratch, command: &mut Command) -> impl PartialEq + std::fmt::Debug + use<> {
    let mut child = command.spawn().unwrap();
    // It may rightly end without reading.
    let _ = child.stdin.take().unwrap().write_all(&shift_jis(JAPANESE));
    let done = child.wait_with_output().unwrap();
    let names = scratch.list(".").into_iter();
    let files = names.map(|name| (scratch.bytes(&name).escape_ascii().to_string(), name));
    (done.status.code(), done.stdout.escape_ascii().to_string(), Vec::from_iter(files))
}

fn assert_does_the_same(name: &str, command_lines: &[&str]) {
    for arguments in command_lines {
        let (ours, theirs) = (files(), files());
        let mut real = theirs.command(name);
        real.args(arguments.split_whitespace()).env("LC_ALL", "C.UTF-8");
        let mut imitation = started_as(&ours, name, arguments);
        assert_eq!(effect(&ours, &mut imitation), effect(&theirs, &mut real), "{name} {arguments}");
    }
}

#[test]
#[ignore = "needs glibc's iconv"]
fn as_iconv_it_does_what_iconv_does() {
    assert_does_the_same(
        "iconv",
        &[
            "-f CP932 -t UTF-8",
            "-fCP932 -tutf8 - sjis",
            "--from-code=EUC-JP --to-code=UTF-8//TRANSLIT euc",
            "--from CP1251 --to UTF-8 --sil russian",
            "russian -s -f CP1251",
            "-f ISO-2022-JP -t UTF-8 jis",
            "-f CP932 -t UTF-8 page.html kana",
            "-f CP932 -t UTF-8 -o new page.html",
            "-f LATIN1 -t UTF-8 --output=bad bad",
            "utf8 text empty",
            "text",
            "-f UTF-8 -t UTF-8 marked marked",
            "-f UTF-16 -t UTF-8 wide",
            "-f UTF-16LE -t UTF-8 wide unmarked",
            "-f UTF-8 -t UTF-8 bad ascii",
            "-f UTF-8//IGNORE -t UTF-8 bad",
            "-f UTF-8 -t UTF-8 -c bad ascii",
            "-f UTF-8 -t UTF-8//IGNORE bad",
            "-f UTF-8 -t UTF-8//IGNORE utf8",
            "-f ASCII -t UTF-8 ascii bad",
            "-f US-ASCII -t UTF-8 -c bad",
            "-f UTF-8 -t UTF-8 gone ascii",
            "-f UTF-8 -t UTF-8 --verbose ascii",
            "-f KLINGON -t UTF-8 ascii",
            "-z ascii",
            "--in-place ascii",
        ],
    );
}

#[test]
#[ignore = "needs nkf"]
fn as_nkf_it_does_what_nkf_does() {
    assert_does_the_same(
        "nkf",
        &[
            "-w",
            "sjis",
            "-w sjis euc jis utf8 marked wide ascii empty text",
            "-w page.html",
            "-Sw sjis",
            "-E -w80 euc",
            "-Jwb jis",
            "-Wwu marked",
            "-W16L -w unmarked",
            "-w8 sjis euc",
            "-w8 marked",
            "--ic=CP932 --oc=UTF-8-BOM sjis",
            "--ic=UTF-8-BOM --oc=UTF-8N marked",
            "--sjis-input --utf8 --fb-skip undefined",
            "-Sw kana",
            "-SwX kana",
            "-Swx kana",
            "-wxm0 mail",
            "-w --overwrite sjis marked page.html ascii",
            "-w8 --in-place euc",
            "-w --in-place marked",
            "-w --overwrite=.bak sjis",
            "-w --in-place=.bak sjis",
            "-g sjis",
            "-g euc jis utf8 ascii empty wide",
            "--guess sjis euc utf8 marked ascii wide",
            "--guess=1 sjis",
            "-w gone ascii",
            "-w ascii -s",
            "-w -- ascii",
        ],
    );
}

#[test]
fn what_it_cannot_do_is_refused_by_name() {
    let scratch = files().with("packed", gzip("plain"));
    let before = scratch.bytes("sjis");
    let flags = "-s -e -j -w16 -w32 -Lu -Lw -c -d -Z1 -f60 -F -h1 -r -t -O -l -mB -M -I -B -T -i@ -oB \
        --sjis --euc --jis --unix --windows --hiragana --numchar-input --url-input --fb-html";
    for flag in flags.split(' ') {
        let mut command = started_as(&scratch, "nkf", &format!("-w --overwrite {flag} sjis"));
        feed(&mut command, b"").exits(255).prints("").says(&format!("error: {flag} "));
    }
    for (name, arguments, code, fault) in [
        ("nkf", "--oc=EUC-JP sjis", 255, "only UTF-8"),
        ("nkf", "--ic=UTF8-MAC sjis", 255, "UTF8-MAC"),
        ("nkf", "-w --overwrite=old_* sjis", 255, "old_*"),
        ("nkf", "-w mail", 255, "-m0"),
        ("iconv", "-f CP932 -t EUC-JP sjis", 1, "-t EUC-JP"),
        ("iconv", "-f LATIN1 packed", 1, "gzip"),
        ("unbake", "-s --overwrite sjis", 2, "-s asks nkf for Shift_JIS"),
        ("unbake", "-s --in-place sjis", 2, "-s asks nkf"),
        ("unbake", "-E -s sjis", 2, "-s asks nkf"),
        ("unbake", "--ic=EUC-JP -s sjis", 2, "-s asks nkf"),
        ("unbake", "-ws sjis", 2, "-s asks nkf"),
        ("unbake", "-Es sjis", 2, "-s asks nkf"),
        ("unbake", "-wc sjis", 2, "-c asks nkf for CRLF"),
        ("unbake", "-e --overwrite sjis", 2, "-e asks nkf"),
        ("unbake", "-w16 sjis", 2, "-w16 asks nkf"),
        ("unbake", "-wLu sjis", 2, "-Lu"),
        ("unbake", "-wX sjis", 2, "-X"),
    ] {
        feed(&mut started_as(&scratch, name, arguments), b"").exits(code).says(fault);
    }
    assert_eq!(scratch.bytes("sjis"), before);
}

#[test]
fn the_locale_names_what_the_flags_do_not() {
    let scratch = files();
    let run = |name, arguments| {
        feed(started_as(&scratch, name, arguments).env("LC_ALL", "ja_JP.eucJP"), b"")
    };
    run("iconv", "-t UTF-8 euc").exits(0).prints_part(JAPANESE);
    run("iconv", "-f UTF-8 utf8").exits(1).says("only UTF-8");
    run("nkf", "utf8").exits(255).says("only UTF-8");
    run("nkf", "-w euc").exits(0).prints_part(JAPANESE);
}

#[test]
fn as_nkf_the_only_copy_loses_no_byte_unasked() {
    let scratch = files();
    let run = |arguments| feed(&mut started_as(&scratch, "nkf", arguments), b"");
    run("-Sw --overwrite undefined").exits(255).says("--force goes on");
    assert_eq!(scratch.bytes("undefined"), b"a\x81\xADb");
    run("-Sw --overwrite --force undefined").exits(0);
    assert_eq!(scratch.text("undefined"), "ab");
}

#[test]
fn their_flags_are_understood_under_its_own_name() {
    let plain = ["-Sw", "-w80", "-w -x -m0", "-Swxm0", "-wq", "-Swq", "-wfsjis", "--oc=UTF-8N"];
    let iconv = ["--from=SJIS --to=UTF-8", "-f SJIS//IGNORE", "-f SJIS//"];
    for flags in plain.into_iter().chain(iconv) {
        filter(flags, shift_jis(JAPANESE)).exits(0).prints(JAPANESE);
    }
    for flags in ["-w8", "--oc=UTF-8-BOM", "-t utf-8-sig"] {
        filter(flags, shift_jis(JAPANESE)).exits(0).prints(format!("{BOM}{JAPANESE}"));
    }
    let scratch = Scratch::new().with("-Sw", "a file").with("a.txt", shift_jis(JAPANESE));
    scratch.run("-- -Sw").exits(0).prints("a file");
    scratch.run("--in-place --backup -em0 a.txt").exits(0);
    assert_eq!(scratch.bytes("a.txt-em0"), shift_jis(JAPANESE));
}

#[test]
fn overwrite_strips_a_bom_and_in_place_keeps_it() {
    let marked = format!("{BOM}{JAPANESE}");
    for (flags, expected) in
        [("-w --overwrite", JAPANESE), ("-w --in-place", &marked), ("-w8 --overwrite", &marked)]
    {
        let scratch = Scratch::new().with("a.txt", &marked);
        scratch.run(&format!("{flags} a.txt")).exits(0);
        assert_eq!(scratch.text("a.txt"), expected, "{flags}");
    }
}
