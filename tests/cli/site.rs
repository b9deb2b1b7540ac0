//! Choosing the files of a site, and seeing or keeping what changes.

use std::fs;

use crate::support::*;

fn site(names: &[&str]) -> Scratch {
    let scratch = Scratch::new();
    names.iter().for_each(|name| scratch.write(format!("site/{name}"), old_page()));
    scratch
}

fn converted<'a>(scratch: &Scratch, folder: &str, names: &[&'a str]) -> Vec<&'a str> {
    let is_new = |name: &&str| scratch.bytes(format!("{folder}/{name}")) != old_page();
    names.iter().copied().filter(is_new).collect()
}

#[test]
fn templates_includes_subtitles_and_languages_are_converted() {
    let names = ["index.html.ja", "a.shtml.pt-br", "menu.inc", "page.TPL", "film.ass", "film.sub"];
    let scratch = site(&names);
    scratch.run("--in-place site").exits(0).says_only_its_summary();
    assert_eq!(converted(&scratch, "site", &names), names);
    assert_eq!(scratch.text("site/index.html.ja"), new_page());
}

#[test]
fn legacy_text_that_is_left_is_named() {
    let legacy = ["README", "a.html.bak", "a.html.ja.sjis", "notes.memo"];
    let scratch = site(&legacy).with("site/new.memo", JAPANESE).with("site/logo.png", PNG);
    scratch.write("site/data.bin", b"\x01\x02\xFF\x90\0\0\x03\x81".repeat(50));
    for (output, action) in [("--in-place", "left alone"), ("--out-dir out", "copied")] {
        let done = scratch.run(&format!("{output} --report - site")).exits(0);
        let done =
            done.says("site/notes.memo: warning: text in Shift_JIS is not").says("--include");
        let lines = done.json_lines();
        assert_eq!(lines.len(), legacy.len(), "{lines:?}");
        for (line, name) in lines.iter().zip(legacy) {
            assert_eq!(line["path"], format!("site/{name}"));
            assert_eq!([&line["action"], &line["encoding"]], [action, "Shift_JIS"]);
        }
    }
    assert!(converted(&scratch, "site", &legacy).is_empty());
}

#[test]
fn include_adds_files_and_exclude_takes_them_away() {
    let names = ["a.html", "b.memo", "old/a.html", "old/keep.html", "x/old.html", "x/old/c.memo"];
    for (flags, expected) in [
        ("--include *.memo", &names[..]),
        ("--include *.memo --exclude old/", &["a.html", "b.memo", "x/old.html"]),
        ("--exclude /old --exclude old.*", &["a.html"]),
        ("--exclude site/old --exclude ./site/x/", &["a.html"]),
        ("--exclude *.html --exclude !keep.*", &["old/keep.html"]),
        ("--include x/** --exclude *.html", &["x/old/c.memo"]),
    ] {
        let scratch = site(&names);
        scratch.run(&format!("--out-dir out {flags} site")).exits(0);
        scratch.run(&format!("--in-place {flags} site")).exits(0);
        assert_eq!(converted(&scratch, "out", &names), expected, "{flags}");
        assert_eq!(converted(&scratch, "site", &names), expected, "{flags}");
    }
}

#[test]
fn a_wide_include_takes_only_text_and_exclude_holds_for_named_files() {
    let scratch = site(&["a", "b.html"]).with("site/logo", PNG);
    let done = scratch.run("--in-place --include * --exclude b.* site site/b.html").exits(0);
    done.says("site/b.html: warning: text in Shift_JIS is not converted, as --exclude");
    assert_eq!(converted(&scratch, "site", &["a", "b.html"]), ["a"]);
    assert_eq!(scratch.bytes("site/logo"), PNG);
}

#[test]
fn a_backup_is_kept_of_what_changes() {
    for suffix in [".orig", ".old.html"] {
        let scratch = site(&["a.html"]).with("site/b.html", new_page());
        scratch.set_mode("site/a.html", 0o600);
        let backup = format!("a.html{suffix}");
        for _ in 0..2 {
            scratch
                .run(&format!("--in-place --backup {suffix} site"))
                .exits(0)
                .says_only_its_summary();
            assert_eq!(scratch.list("site"), ["a.html", &backup, "b.html"]);
            assert_eq!(converted(&scratch, "site", &["a.html", &backup]), ["a.html"]);
        }
        scratch.assert_mode(&format!("site/{backup}"), 0o600);
    }
}

#[test]
fn a_backup_is_never_overwritten() {
    let scratch = site(&["a.html", "b.html", "b.html~"]).with("site/a.html~", "older");
    for flags in ["--dry-run", ""] {
        let done = scratch.run(&format!("--in-place --backup ~ {flags} site")).exits(1);
        done.says("site/a.html: skipped: site/a.html~ exists");
    }
    assert_eq!(scratch.text("site/a.html~"), "older");
    // One that holds the very same bytes is as good as a new one.
    assert_eq!(converted(&scratch, "site", &["a.html", "b.html", "b.html~"]), ["b.html"]);
}

#[test]
fn a_backup_does_not_follow_other_links_to_the_file() {
    let scratch = site(&["a.html"]);
    fs::hard_link(scratch.path("site/a.html"), scratch.path("link")).unwrap();
    scratch.run("--in-place --backup .orig site").exits(0);
    scratch.write("link", "changed later");
    assert_eq!(scratch.bytes("site/a.html.orig"), old_page());
}

#[test]
fn a_diff_shows_edits_and_writes_nothing() {
    let scratch = site(&["a.html"]).with("site/b.txt", shift_jis(JAPANESE));
    scratch.write("site/c.html", new_page());
    let expected = format!(
        "--- site/a.html\tShift_JIS\n+++ site/a.html\tUTF-8\n@@ -1,3 +1,3 @@\n <!DOCTYPE html>\n\
         -<html><head><meta charset=\"shift_jis\"></head>\n\
         +<html><head><meta charset=\"utf-8\"></head>\n <body><p>{JAPANESE}</p></body></html>\n\
         --- site/b.txt\tShift_JIS\n+++ site/b.txt\tUTF-8\n"
    );
    for output in ["--in-place", "--out-dir out", ""] {
        let done = scratch.run(&format!("--diff {output} site")).exits(0);
        assert_eq!(with_slashes(&done.stdout), expected);
    }
    assert_eq!(
        (scratch.list("."), scratch.bytes("site/a.html")),
        (vec!["site".into()], old_page())
    );
    let misread_line = misread("Die Bücherei öffnet im März\n");
    let done = filter("--diff --repair", &misread_line).prints_part(&format!("\n-{misread_line}"));
    done.prints_part("\n+Die Bücherei öffnet im März\n");
}

#[test]
fn a_dry_run_says_why_each_file_changes() {
    for (flags, content, why) in [
        ("", old_page(), "converted from Shift_JIS; label \"shift_jis\" rewritten"),
        ("", shift_jis(&format!("<html>{JAPANESE}")), "converted from Shift_JIS; meta added"),
        ("", page("latin1", "plain").into_bytes(), "edited: label \"latin1\" rewritten"),
        ("", b"<html><p>plain".to_vec(), "edited: meta added"),
        ("--no-bom", format!("\u{FEFF}{}", new_page()).into_bytes(), "edited: BOM dropped"),
        ("--declaration remove", new_page().into_bytes(), "edited: label \"utf-8\" removed"),
    ] {
        let done = Scratch::new()
            .with("a.html", content)
            .run(&format!("--in-place --dry-run {flags} a.html"));
        assert_eq!(done.exits(0).stderr, format!("unbake: a.html: would be {why}\n"));
    }
}

#[test]
fn a_server_page_is_told_its_new_encoding() {
    let jsp = |label| format!("<%@ page pageEncoding=\"{label}\" %>\n<p>{JAPANESE}");
    let scratch = Scratch::new().with("a.jsp", shift_jis(&jsp("Shift_JIS")));
    scratch.run("--in-place a.jsp").exits(0).says_nothing();
    assert_eq!(scratch.text("a.jsp"), jsp("UTF-8"));
}

#[test]
#[cfg_attr(windows, ignore = "needs sh")]
fn what_a_shell_expands_is_still_excluded_or_a_backup() {
    let names = ["a.html", "vendor/b.html"];
    let scratch = site(&names);
    let command =
        "cd site; unbake --in-place -q --backup .orig --exclude vendor/ * \"$PWD\"/vendor";
    scratch.shell(command).exits(0);
    scratch.shell(command).exits(0);
    assert_eq!(converted(&scratch, "site", &names), ["a.html"]);
    assert_eq!(scratch.bytes("site/a.html.orig"), old_page());
}

#[test]
fn a_report_does_not_replace_a_file_of_the_site() {
    let scratch = site(&["a.html"]);
    scratch.run("--diff --report site/a.html site").exits(2).says("would overwrite");
    assert_eq!(scratch.bytes("site/a.html"), old_page());
}
