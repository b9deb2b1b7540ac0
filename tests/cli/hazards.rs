//! Warnings about what a right conversion can still break.

use crate::support::*;

fn convert(body: &str) -> Done {
    let scratch =
        Scratch::new().with("a.html", shift_jis(&page("shift_jis", &format!("{JAPANESE}{body}"))));
    let done = scratch.run("--in-place a.html").exits(0);
    assert!(scratch.text("a.html") == page("utf-8", &format!("{JAPANESE}{body}")));
    done
}

#[test]
fn a_legacy_charset_on_script_or_link() {
    convert("<SCRIPT src=a.js CHARSET=Shift_JIS></SCRIPT>").says("<script charset=\"Shift_JIS\">");
    let done = convert(&"<link rel=stylesheet href=a.css charset='euc-jp'>".repeat(100))
        .says("<link charset=\"euc-jp\">");
    assert_eq!(done.stderr.lines().count(), 1);
    convert("<script src=a.js charset=UTF-8></script>").says_nothing();
}

#[test]
fn a_form_whose_encoding_changes() {
    convert("<form action=mail.cgi></form>").says("accept-charset");
    convert("<form accept-charset=shift_jis></form>").says_nothing();
    Scratch::new().pipe("-o a.html", page("utf-8", "<form></form>")).exits(0).says_nothing();
}

#[test]
fn comments_and_scripts_hold_no_hazards() {
    convert("<!-- <form> --><script>'<form>'</script>").says_nothing();
}

#[test]
fn a_page_too_large_to_search_is_still_converted() {
    convert(&format!("<form><img src=\"data:{}\">{JAPANESE}", "A".repeat(5 << 20)))
        .says("accept-charset");
}

#[test]
fn a_legacy_default_in_htaccess() {
    let scratch = Scratch::new()
        .with("site/old/.htaccess", "Options -Indexes\r\n  adddefaultcharset Shift_JIS\r\n")
        .with(
            "site/new/.htaccess",
            "# AddDefaultCharset EUC-JP\nAddDefaultCharset UTF-8\nAddDefaultCharset Off\n",
        );
    for output in ["--in-place", "--in-place --dry-run", "--out-dir out"] {
        let done = scratch.run(&format!("{output} site")).exits(0);
        assert_eq!(
            done.says("site/old/.htaccess: warning: AddDefaultCharset Shift_JIS")
                .stderr
                .lines()
                .count(),
            1
        );
    }
}

#[test]
fn a_pipe_is_not_a_site() {
    filter("", shift_jis(&page("shift_jis", &format!("{JAPANESE}<form>")))).exits(0).says_nothing();
}
