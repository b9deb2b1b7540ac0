//! What a right conversion can still break, on stderr and in the report.

use serde_json::{Value, json};

use crate::support::*;

/// Converts a page with `body` on its third line, which must come through unedited.
fn convert(body: &str) -> Done {
    let old = shift_jis(&page("shift_jis", &format!("{JAPANESE}{body}")));
    let scratch = Scratch::new().with("a.html", old);
    let done = scratch.run("--in-place --report - a.html").exits(0);
    assert!(scratch.text("a.html") == page("utf-8", &format!("{JAPANESE}{body}")));
    done
}

/// The hazards of a file in a folder, whether it is converted or not.
fn hazards_of(name: &str, content: impl AsRef<[u8]>) -> Vec<Value> {
    let scratch = Scratch::new().with(format!("site/{name}"), content);
    let lines = scratch.run("--in-place --report - site").exits(0).json_lines();
    lines.iter().flat_map(|line| line["hazards"].as_array().unwrap().clone()).collect()
}

#[test]
fn a_legacy_label_is_named_with_its_line() {
    for (name, line) in [
        ("a.html", "<SCRIPT src=a.js CHARSET=Shift_JIS></SCRIPT>"),
        ("a.html", "<link rel=stylesheet href=a.css charset='euc-jp'>"),
        ("a.html", "<form accept-charset=gbk>"),
        ("a.php", "header('Content-Type: text/html; charset=' . 'koi8-r');"),
        ("a.php", "mb_internal_encoding('SJIS-win');"),
        ("a.php", "$db->query(\"set names cp1251\");"),
        ("a.php", "define('DB_CHARSET', 'latin1');"),
        ("a.php", "$text = mb_convert_encoding(trim($text), \"EUC-JP\", 'auto');"),
        ("a.php", "$text = iconv('UTF-8', 'CP1251//IGNORE', $text);"),
        ("a.asp", "Session.CodePage = 932"),
        ("a.jsp", "request.setCharacterEncoding(\"Windows-31J\");"),
        ("a.xsl", "<xsl:output encoding=\"Big5\"/>"),
        ("a.cgi", "print \"Content-type: text/html; charset=us-ascii\\n\\n\";"),
        ("a.py", "# -*- coding: euc-jp -*-"),
        ("a.sql", "CREATE TABLE a (b TEXT) DEFAULT CHARACTER SET ujis;"),
        (".htaccess", "AddType \"text/html; charset=Shift_JIS\" .html"),
        (".htaccess", "adddefaultcharset On"),
        ("nginx.conf", "charset koi8-r;"),
        ("web.config", "<globalization requestEncoding=\"gb2312\"/>"),
    ] {
        for line_end in ["\n", "\r\n", "\r"] {
            let hazards = hazards_of(name, format!("first{line_end}  {line}{line_end}last"));
            assert_eq!(hazards, [json!({"kind": "label", "line": 2, "text": line})], "{name}");
        }
    }
}

#[test]
fn what_names_no_legacy_encoding_is_no_hazard() {
    for (name, content) in [
        ("a.html", "<script src=a.js charset=UTF-8></script><a title='latin1'>"),
        ("a.html", "<p>Encoding Greek and decoding Chinese takes encoding 850 signs."),
        ("a.php", "header('Content-Encoding: gzip'); $db->query('SET NAMES utf8mb4');"),
        ("a.php", "mb_check_encoding($text, 'ASCII'); $charset = $latin1;"),
        ("a.php", "<?php\n\n\n// charset=Shift_JIS\n * encoding: EUC-JP"),
        (".htaccess", "# AddDefaultCharset EUC-JP\nAddDefaultCharset UTF-8\nAddDefaultCharset Off"),
        ("notes.txt", "The old site had charset=Shift_JIS."),
    ] {
        assert_eq!(hazards_of(name, content), [] as [Value; 0], "{content}");
    }
}

#[test]
fn hazards_are_found_wherever_they_fall_in_a_large_file() {
    let mut script = String::new();
    for length in 0..90 {
        script += &format!("{}\r\ncharset = 'gbk';\n", "x".repeat(length * 131));
    }
    let lines = hazards_of("a.js", script).into_iter().map(|hazard| hazard["line"].clone());
    assert_eq!(Vec::from_iter(lines), Vec::from_iter((1..=90).map(|pair| json!(pair * 2))));
}

#[test]
fn a_label_that_a_page_repeats_takes_one_line() {
    let done = convert(&"<link rel=stylesheet href=a.css charset='euc-jp'>".repeat(200));
    let done = done.says("a.html:3: warning: a legacy encoding is still named: charset='euc-jp'");
    assert_eq!(done.stderr.lines().count(), 1);
    assert_eq!(done.json()["hazards"].as_array().unwrap().len(), 100);
}

#[test]
fn a_form_whose_encoding_changes() {
    let done = convert("<form action=mail.cgi></form>").says("accept-charset");
    assert_eq!(done.json()["hazards"][0]["kind"], "form");
    convert(&format!("<img src=\"data:{}\"><FORM>", "A".repeat(5 << 20))).says("accept-charset");
    convert("<form action='<?= $a ?>' accept-charset=utf-8></form>").says_nothing();
    convert("<!-- <form> --><formula>").says_nothing();
    Scratch::new().pipe("-o a.html", page("utf-8", "<form></form>")).exits(0).says_nothing();
}

#[test]
fn a_backslash_that_guarded_a_second_byte() {
    let program = |string| shift_jis(&format!("<?php // {JAPANESE}\necho \"{string}\";\n"));
    let expected = json!({"kind": "backslash", "line": 2, "text": r#"echo "表\示";"#});
    assert_eq!(hazards_of("a.php", program(r"表\示")), [expected]);
    assert!(hazards_of("a.php", program(r"休館\n")).is_empty());
    assert!(hazards_of("a.js", program(r"表\n")).is_empty());

    let scratch = Scratch::new().with("a.php", program(r"予定表\"));
    scratch.run("--in-place a.php").exits(1).says("on line 2 would escape the quote");
    assert_eq!(scratch.bytes("a.php"), program(r"予定表\"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_name_that_is_not_utf8() {
    use std::os::unix::ffi::OsStrExt;
    let scratch = Scratch::new();
    for (name, content) in [(&b"s/\xE9/a\xE8.png"[..], PNG), (b"s/b\xE0.html", &old_page())] {
        scratch.write(std::ffi::OsStr::from_bytes(name), content);
    }
    let lines = scratch.run("--in-place --report - s").exits(0).says("not UTF-8").json_lines();
    let hazard = |name| json!([{"kind": "file-name", "line": null, "text": name}]);
    assert_eq!(
        Vec::from_iter(lines.iter().map(|line| line["hazards"].clone())),
        [r"\xE9", r"b\xE0.html", r"a\xE8.png"].map(hazard)
    );
}

#[test]
fn a_server_setting_is_named_however_the_site_is_written() {
    let settings = "Options -Indexes\r\n  AddDefaultCharset Shift_JIS\r\n";
    let scratch = Scratch::new().with("site/.htaccess", settings);
    for output in ["--in-place", "--in-place --dry-run", "--out-dir out"] {
        let done =
            scratch.run(&format!("{output} site")).exits(0).says("site/.htaccess:2: warning");
        assert_eq!(done.says("AddDefaultCharset Shift_JIS").stderr.matches("warning").count(), 1);
    }
}

#[test]
fn a_warning_that_files_share_takes_one_line() {
    let scratch = Scratch::new();
    for number in 10..50 {
        let body = format!("{}<form>{JAPANESE}", "\n".repeat(number));
        scratch.write(format!("site/{number}.html"), shift_jis(&page("shift_jis", &body)));
    }
    let done =
        scratch.run("--out-dir out site").exits(0).says("site/10.html:13: warning: a <form>");
    assert_eq!(done.says("in 40 files").stderr.matches("warning").count(), 1);
    let done = scratch.run("--out-dir out --verbose site").says("site/49.html: converted from");
    assert_eq!(done.stderr.matches("<form>").count(), 40);
}

#[test]
fn a_pipe_is_not_a_site() {
    filter("", shift_jis(&page("shift_jis", &format!("{JAPANESE}<form>")))).exits(0).says_nothing();
}

#[test]
fn a_backslash_is_found_after_any_number_of_other_hazards() {
    let labels = format!("mb_internal_encoding('SJIS'); // {}\n", JAPANESE.repeat(20)).repeat(300);
    let scratch = Scratch::new().with("a.php", shift_jis(&format!("<?php {labels}echo \"表\\\";")));
    scratch.run("--in-place a.php").exits(1).says("would escape the quote");
}

#[test]
fn a_jsp_page_that_names_no_encoding() {
    assert_eq!(hazards_of("a.jsp", old_page())[0]["kind"], "directive");
    let directive = b"<%@ page contentType=\"text/html; charset=Shift_JIS\" %>";
    assert!(hazards_of("a.jsp", [&directive[..], &old_page()].concat()).is_empty());
}
