//! `-o` and `--report`.

use crate::support::*;

#[test]
#[cfg_attr(windows, ignore = "needs sh")]
fn writes_a_new_file_with_the_usual_mode() {
    let scratch = Scratch::new().with("a.html", old_page());
    scratch.shell("umask 027; unbake -o b.html a.html").exits(0).prints("").says_nothing();
    assert_eq!(scratch.text("b.html"), new_page());
    scratch.assert_mode("b.html", 0o640);
    scratch.run("-o empty.html").exits(0);
    assert_eq!(scratch.text("empty.html"), "");
}

#[test]
fn may_name_the_input() {
    let scratch = Scratch::new().with("a.html", old_page());
    scratch.run("-o a.html a.html").exits(0);
    assert_eq!(scratch.text("a.html"), new_page());
}

#[test]
#[cfg_attr(windows, ignore = "needs to replace an open file")]
fn may_name_standard_input() {
    let scratch = Scratch::new().with("b.html", old_page());
    let stdin = std::fs::File::open(scratch.path("b.html")).unwrap();
    Done::of(scratch.unbake("-o b.html").stdin(stdin).spawn().unwrap()).exits(0);
    assert_eq!(scratch.text("b.html"), new_page());
}

#[test]
fn replaces_old_content_of_any_likeness() {
    let new = new_page().repeat(200);
    for old in [
        String::new(),
        new[..new.len() - 5].to_owned(),
        new.clone() + "more",
        new[..new.len() - 5].to_owned() + "other",
    ] {
        let scratch = Scratch::new().with("a.html", old);
        scratch.pipe("-o a.html", &new).exits(0);
        assert!(scratch.text("a.html") == new);
    }
}

#[test]
fn a_failure_leaves_the_old_output() {
    let scratch = Scratch::new().with("out.html", "old");
    scratch.pipe("--errors strict -o out.html", NOTICE).exits(2);
    scratch.run("-o out.html gone.html").exits(2);
    scratch.pipe("--dry-run -o out.html", NOTICE).exits(0);
    assert_eq!((scratch.text("out.html"), scratch.list(".").len()), ("old".into(), 1));
}

#[test]
fn an_impossible_output_is_named() {
    filter("-o gone/a.html", old_page()).exits(2).says("cannot write gone/a.html: ");
    filter("-o .", old_page()).exits(2).says("cannot write .: it is a folder");
    filter("--report gone/r", old_page()).exits(2).prints("").says("cannot write gone/r");
}

#[test]
#[cfg_attr(windows, ignore = "needs symlinks")]
fn a_symlink_is_written_through_even_if_it_dangles() {
    let scratch = Scratch::new().with("real/old.html", "old");
    for name in ["old.html", "new.html"] {
        symlink(format!("real/{name}"), scratch.path(name)).unwrap();
        scratch.pipe(&format!("-o {name}"), old_page()).exits(0);
        assert!(scratch.path(name).is_symlink());
        assert_eq!(scratch.text(format!("real/{name}")), new_page());
    }
}

#[test]
#[cfg(unix)]
fn streams_are_written_and_not_replaced() {
    use std::os::unix::fs::FileTypeExt;

    let scratch = Scratch::new().with("a.html", old_page());
    scratch.run("-o - a.html").exits(0).prints(new_page());
    scratch.run("-o /dev/stdout a.html").exits(0).prints(new_page());
    scratch
        .shell("echo first > log; unbake -o /dev/stdout a.html >> log; cat log")
        .prints(format!("first\n{}", new_page()));
    scratch.shell("mkfifo fifo; cat fifo & unbake -o fifo a.html; wait").prints(new_page());
    assert!(scratch.path("fifo").metadata().unwrap().file_type().is_fifo());
}

#[test]
#[cfg_attr(windows, ignore = "needs sh")]
fn a_log_on_stderr_keeps_its_earlier_lines() {
    let scratch = Scratch::new().with("a.html", old_page());
    for flag in ["-o", "--report"] {
        scratch
            .shell(&format!("echo first > log; unbake {flag} /dev/stderr a.html 2>> log"))
            .exits(0);
        let log = scratch.text("log");
        assert!(log.starts_with("first\n") && log.lines().count() > 1, "{log}");
    }
}

#[test]
fn a_file_is_not_appended_to_itself() {
    let scratch = Scratch::new().with("a.html", old_page());
    let stdout = std::fs::File::options().append(true).open(scratch.path("a.html")).unwrap();
    feed(scratch.unbake("a.html").stdout(stdout), b"").exits(2).says("--in-place");
    assert_eq!(scratch.bytes("a.html"), old_page());
}

#[test]
fn the_report_has_a_line_for_each_input() {
    let scratch = Scratch::new()
        .with("old.html", NOTICE)
        .with("new.html", new_page())
        .with("new.gz", gzip(new_page()));
    scratch.run("--report r old.html new.html new.gz gone.html").exits(2).prints_part(JAPANESE);
    let [old, new, packed, gone] = json_lines(&scratch.text("r")).try_into().unwrap();
    assert_eq!([&old["path"], &old["encoding"], &old["source"]], ["old.html", "Shift_JIS", "meta"]);
    assert_eq!(
        [&old["action"], &new["action"], &packed["action"]],
        ["converted", "unchanged", "converted"]
    );
    assert_eq!([&old["replaced"], &old["repairs"], &new["replaced"]], [1, 0, 0]);
    assert!(old.get("verdict").is_none() && old.get("reason").is_none());
    assert_eq!(gone["error"], not_found());
}
