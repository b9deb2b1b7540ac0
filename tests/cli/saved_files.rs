//! Files as people really save and name them.

use crate::support::*;

#[test]
fn untidy_files_give_the_same_text_as_clean_ones() {
    let clean = page("shift_jis", JAPANESE);
    let utf16 =
        Vec::from_iter(format!("\u{FEFF}{clean}").encode_utf16().flat_map(u16::to_le_bytes));
    let utf32 =
        Vec::from_iter(format!("\u{FEFF}{clean}").chars().flat_map(|c| u32::from(c).to_le_bytes()));
    let variants = [
        shift_jis(&clean.replace('\n', "\r\n")),
        shift_jis(&clean.replace('\n', "\r")),
        shift_jis(&format!("\n\r\n  \n{clean}")),
        shift_jis(&clean.to_ascii_uppercase()),
        format!("\u{FEFF}{clean}").into_bytes(),
        format!("\u{FEFF}\u{FEFF}{clean}").into_bytes(),
        utf16,
        utf32,
    ];
    let expected = filter("text", shift_jis(&clean)).prints_part(JAPANESE).stdout;
    for variant in variants {
        filter("text", &variant).exits(0).prints(&expected);
        let converted = filter("", &variant).exits(0).prints_part("=\"utf-8\">").stdout;
        assert!(converted.contains(JAPANESE) && !converted.contains('\u{FEFF}'), "{converted}");
    }
}

#[test]
fn line_ends_and_a_php_warning_are_kept() {
    let warning =
        "<br />\r\n<b>Warning</b>: Cannot modify header information in <b>a.php</b><br />\r";
    let input = [warning.as_bytes(), &old_page()].concat();
    filter("", input).exits(0).prints(format!("{warning}{}", new_page()));
}

#[test]
fn names_may_hold_spaces_and_start_with_a_dash() {
    let scratch =
        Scratch::new().with("my site/a page.html", old_page()).with("-a.html", old_page());
    feed(scratch.unbake("--in-place --").args(["my site", "-a.html"]), b"").exits(0);
    assert_eq!(
        [scratch.text("my site/a page.html"), scratch.text("-a.html")],
        [new_page(), new_page()]
    );
}

#[test]
#[cfg(target_os = "linux")]
fn names_need_not_be_utf8() {
    use std::os::unix::ffi::OsStrExt;
    let name = std::path::Path::new(std::ffi::OsStr::from_bytes(b"caf\xE9.html"));
    let scratch = Scratch::new().with(std::path::Path::new("site").join(name), old_page());
    let line = scratch.run("--out-dir out --report - site").exits(0).json();
    assert_eq!(line["path"], r"site/caf\xE9.html");
    let converted = scratch.path("out").join(name);
    feed(scratch.unbake("").arg(converted), b"").exits(0).prints(new_page());
}

#[test]
fn the_locale_does_not_matter() {
    let scratch = Scratch::new().with("お知らせ.html", old_page());
    let run = |arguments| feed(scratch.unbake(arguments).env("LC_ALL", "C"), b"");
    run("お知らせ.html").exits(0).prints(new_page());
    run("detect お知らせ.html").prints_part("お知らせ.html: Shift_JIS");
}
