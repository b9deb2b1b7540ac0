//! No way of naming an output loses the only copy of a file, and `--backup-dir` keeps a second.

use std::fs;

use crate::support::*;

#[test]
#[cfg_attr(windows, ignore = "needs sh")]
fn output_onto_its_own_input_is_judged_as_in_place() {
    for command in [
        "unbake -o a.html a.html",
        "unbake -o ./a.html \"$PWD\"/a.html",
        "unbake -o link.html a.html",
        "unbake -o a.html link.html",
        "< a.html unbake -o a.html",
    ] {
        let scratch = Scratch::new().with("a.html", NOTICE);
        symlink("a.html", scratch.path("link.html")).unwrap();
        scratch.shell(command).exits(1).says("skipped").says("外字「\u{FFFD}」");
        assert_eq!(scratch.bytes("a.html"), NOTICE);
        scratch.shell(&format!("{command} --force")).exits(0).says("but for --force");
        assert!(scratch.text("a.html").contains("㈱髙田商会"));
    }
}

#[test]
fn markup_and_heads_are_not_discarded_unasked() {
    let reply = [b"HTTP/1.1 200 OK\r\n\r\n", &*old_page()].concat();
    for (flag, content) in [("text", old_page()), ("--http", reply)] {
        let scratch = Scratch::new().with("a.html", &content);
        scratch.run(&format!("{flag} -o a.html a.html")).exits(1).says("would be discarded");
        assert_eq!(scratch.bytes("a.html"), content);
        scratch.run(&format!("{flag} -o a.html --force a.html")).exits(0);
        assert!(scratch.text("a.html").contains(JAPANESE));
    }
}

#[test]
fn force_overrides_doubts_and_nothing_else() {
    let garbled = page("latin1", &misread(JAPANESE));
    let scratch = Scratch::new().with("a.html", gzip(old_page())).with("b.html", &garbled);
    scratch.run("--in-place --force a.html").exits(1).says("gzip");
    scratch.run("--in-place --force --check b.html").exits(1).says("garbled");
    assert_eq!((scratch.bytes("a.html"), scratch.text("b.html")), (gzip(old_page()), garbled));
}

#[test]
#[cfg_attr(windows, ignore = "needs sh")]
fn a_report_overwrites_no_input_under_another_name() {
    let scratch = Scratch::new().with("site/a.txt", old_page()).with("b.html", old_page());
    fs::hard_link(scratch.path("site/a.txt"), scratch.path("report")).unwrap();
    for arguments in ["site/a.txt", "--in-place site", "-o site/a.txt b.html", "< site/a.txt"] {
        scratch.shell(&format!("unbake --report report {arguments}")).exits(2).says("overwrite");
    }
    scratch.shell("unbake --in-place --report *.html site").exits(2).says("overwrite b.html");
    scratch.shell("unbake --dry-run --report site/*.txt b.html").exits(2).says("overwrite site/a");
    assert_eq!([scratch.bytes("site/a.txt"), scratch.bytes("b.html")], [old_page(), old_page()]);
}

#[test]
fn out_dir_names_each_file_that_in_place_would_skip() {
    let scratch = Scratch::new().with("site/a.html", NOTICE).with("site/b.html", NOTICE);
    scratch.write("site/c.html", old_page());
    let done = scratch.run("--out-dir out --report - site").exits(0);
    let done = done.says("site/a.html: warning: --in-place would skip it");
    let done = done.says("site/b.html: warning: --in-place would skip it");
    let lines = done.json_lines();
    let has_reason = lines.iter().map(|line| line["reason"].is_string());
    assert_eq!(Vec::from_iter(has_reason), [true, true, false]);
    assert_eq!(scratch.list("out").len(), 3);
}

#[test]
fn backup_dir_keeps_the_old_tree_outside_the_site() {
    let scratch = Scratch::new()
        .with("site/config.php", old_page())
        .with("site/private/a.html", old_page())
        .with("site/new.html", new_page());
    scratch.set_mode("site/private", 0o700);
    scratch.set_mode("site/config.php", 0o600);
    scratch.run("--in-place --backup-dir kept/old --dry-run site").exits(0);
    assert_eq!(scratch.list("."), ["site"]);
    for _ in 0..2 {
        scratch.run("--in-place --backup-dir kept/old site").exits(0);
        assert_eq!(scratch.list("site"), ["config.php", "new.html", "private"]);
        assert_eq!(scratch.list("kept/old"), ["config.php", "private"]);
        for name in ["config.php", "private/a.html"] {
            assert_eq!(scratch.bytes(format!("kept/old/{name}")), old_page());
            assert_eq!(scratch.text(format!("site/{name}")), new_page());
        }
    }
    scratch.assert_mode("kept/old/private", 0o700);
    scratch.assert_mode("kept/old/config.php", 0o600);
    scratch.run("--in-place --backup-dir kept/old --report kept/old/config.php site").exits(2);
    scratch.run("--in-place --backup-dir kept/old --bom site").exits(1).says("never overwritten");
    assert_eq!(scratch.bytes("kept/old/config.php"), old_page());
}

#[test]
fn backup_dir_keeps_files_of_one_name_apart() {
    let scratch =
        Scratch::new().with("site/a/x.html", old_page()).with("site/b/x.html", old_page());
    scratch.run("--in-place --backup-dir old --backup ~ site/a site/b/x.html").exits(0);
    assert_eq!(
        [scratch.bytes("old/a/x.html~"), scratch.bytes("old/b/x.html~")],
        [old_page(), old_page()]
    );
}

#[test]
#[cfg_attr(windows, ignore = "needs symlinks")]
fn a_file_is_never_taken_for_its_own_backup() {
    let scratch = Scratch::new().with("site/sub/a.html", old_page()).with("old/note", "");
    for folder in ["site", "site/old", ".", "site/sub"] {
        scratch.run(&format!("--in-place --backup-dir {folder} site")).exits(2).says("outside");
    }
    scratch.run("--in-place --backup-dir site/sub site/sub/a.html").exits(2).says("outside");
    symlink("../site/sub", scratch.path("old/sub")).unwrap();
    scratch.run("--in-place --backup-dir old site").exits(1).says("never overwritten");
    assert_ne!(scratch.run("--in-place --backup-dir old/note site").says("old/note").code, Some(0));
    assert_eq!(scratch.bytes("site/sub/a.html"), old_page());
}
