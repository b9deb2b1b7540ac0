//! `--in-place`: nothing is lost.

use std::fs;
use std::io::{BufRead, BufReader};

use crate::support::*;

/// Makes every write past a few kilobytes fail, as on a full disk; by default with a fatal signal.
const SMALL_DISK: &str = "ulimit -c 0; ulimit -f 8";

fn identity(scratch: &Scratch, name: &str) -> (u64, std::time::SystemTime) {
    let metadata = fs::metadata(scratch.path(name)).unwrap();
    #[cfg(unix)]
    let number = std::os::unix::fs::MetadataExt::ino(&metadata);
    #[cfg(windows)]
    let number = {
        let handle = winapi_util::Handle::from_path_any(scratch.path(name)).unwrap();
        winapi_util::file::information(handle).unwrap().file_index()
    };
    (number, metadata.modified().unwrap())
}

#[test]
fn converts_and_keeps_the_mode() {
    for mode in [0o644, 0o600, 0o755, 0o444] {
        let scratch = Scratch::new().with("a.html", old_page());
        scratch.set_mode("a.html", mode);
        scratch.run("--in-place a.html").exits(0).prints("").says_nothing();
        assert_eq!(scratch.text("a.html"), new_page());
        scratch.assert_mode("a.html", mode);
        assert_eq!(scratch.list("."), ["a.html"]);
    }
}

#[test]
fn a_second_run_touches_nothing() {
    let scratch = Scratch::new().with("site/a.html", old_page());
    assert_eq!(scratch.run("--in-place --report - site").exits(0).json()["action"], "converted");
    let before = ["site", "site/a.html"].map(|name| identity(&scratch, name));
    assert_eq!(scratch.run("--in-place --report - site").exits(0).json()["action"], "unchanged");
    assert_eq!(["site", "site/a.html"].map(|name| identity(&scratch, name)), before);
}

#[test]
fn a_risky_file_is_skipped_until_the_right_flag_says_to_go_on() {
    let with_nul = [shift_jis("図書館の本"), vec![0, 0, 1, 0]].concat().repeat(40);
    for (name, content, reason, wrong_flag, right_flag) in [
        ("a.html", AMBIGUOUS, "weak guess", "--errors replace", "--from latin1"),
        ("a.html", NOTICE, "would be replaced", "--from sjis", "--errors replace"),
        ("a.html", NOTICE, "would be replaced", "", "-c"),
        ("a.dat", &with_nul, "NUL", "--from sjis", "--from sjis --type text"),
        ("a.dat", &with_nul, "NUL", "", "--force"),
    ] {
        let scratch = Scratch::new().with(name, content);
        let line = scratch
            .run(&format!("--in-place --report - -q {wrong_flag} {name}"))
            .exits(1)
            .says(reason)
            .json();
        assert_eq!(line["action"], "skipped");
        assert!(line["reason"].as_str().unwrap().contains(reason));
        assert_eq!((&*scratch.bytes(name), scratch.list(".").len()), (content, 1));

        scratch.run(&format!("--in-place {right_flag} {name}")).exits(0);
        assert_ne!(scratch.text(name).as_bytes(), content);
    }
}

#[test]
fn a_second_run_with_from_garbles_nothing() {
    let legacy = encode(encoding_rs::WINDOWS_1251, RUSSIAN);
    let scratch = Scratch::new().with("site/a.txt", legacy).with("site/b.txt", "plain");
    scratch.run("--in-place --from cp1251 site").exits(0).says_only_its_summary();
    scratch
        .run("--in-place --from cp1251 site")
        .exits(1)
        .says("a.txt: skipped: it is UTF-8 already");
    assert_eq!(scratch.text("site/a.txt"), RUSSIAN);
}

#[test]
fn gzip_and_pictures_are_left_as_they_are() {
    let packed = gzip(old_page());
    let scratch = Scratch::new().with("a.html", &packed).with("a.png", PNG);
    scratch.run("--in-place --from sjis --errors replace a.html").exits(1).says("gzip");
    scratch.run("-o a.html a.html").exits(1).says("gzip");
    scratch.run("--in-place a.png").exits(2).says("PNG");
    assert_eq!([scratch.bytes("a.html"), scratch.bytes("a.png")], [packed, PNG.to_vec()]);
}

#[test]
#[cfg_attr(windows, ignore = "needs sh")]
fn a_fifo_is_refused_without_waiting_for_it() {
    Scratch::new().shell("mkfifo a.html; unbake --in-place a.html").exits(2).says("regular file");
}

#[test]
#[cfg_attr(windows, ignore = "needs symlinks")]
fn a_file_named_in_many_ways_is_converted_once_and_its_symlink_kept() {
    let scratch = Scratch::new().with("site/a/b.txt", b"caf\xE9");
    symlink("site/a/b.txt", scratch.path("link.txt")).unwrap();
    let done =
        scratch.run("--in-place --from latin1 --report - link.txt site site/a ./site/a/b.txt site");
    assert_eq!(done.exits(0).json()["path"], "link.txt");
    assert_eq!(scratch.text("site/a/b.txt"), "café");
    assert!(scratch.path("link.txt").is_symlink());
}

#[test]
fn parting_a_hard_link_is_not_silent() {
    let scratch = Scratch::new().with("a.html", old_page());
    fs::hard_link(scratch.path("a.html"), scratch.path("backup")).unwrap();
    scratch.run("--in-place a.html").exits(0).says("hard links");
    assert_eq!((scratch.text("a.html"), scratch.bytes("backup")), (new_page(), old_page()));
}

#[test]
fn a_dry_run_foretells_the_real_one() {
    let scratch = Scratch::new()
        .with("site/a.html", old_page())
        .with("site/b.html", NOTICE)
        .with("site/c.html", new_page());
    let before = identity(&scratch, "site");
    let dry = scratch.run("--in-place --dry-run --report - site").exits(1);
    assert_eq!((scratch.bytes("site/a.html"), identity(&scratch, "site")), (old_page(), before));
    let dry = dry.says("site/a.html: would be converted from Shift_JIS");
    scratch.run("--in-place --report - site").exits(1).prints(dry.stdout);
}

#[test]
#[cfg_attr(windows, ignore = "needs sh")]
fn a_full_disk_leaves_the_old_file_and_nothing_else() {
    let large = old_page().repeat(500);
    let scratch = Scratch::new().with("large.html", &large).with("small.html", old_page());
    let done = scratch
        .shell(&format!("trap '' XFSZ; {SMALL_DISK}; unbake --in-place large.html small.html"));
    done.exits(2).says("cannot write large.html");
    assert!(scratch.bytes("large.html") == large);
    assert_eq!(scratch.text("small.html"), new_page());
    assert_eq!(scratch.list("."), ["large.html", "small.html"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs sh")]
fn death_in_the_middle_of_a_file_leaves_it_old_and_the_next_run_finishes() {
    let large = old_page().repeat(500);
    let scratch = Scratch::new().with("site/a.html", &large);
    assert_eq!(scratch.shell(&format!("{SMALL_DISK}; exec unbake --in-place site")).code, None);
    assert!(scratch.bytes("site/a.html") == large);

    scratch.run("--out-dir out site").exits(0).says("can be deleted");
    assert_eq!(scratch.list("out"), ["a.html"]);
    scratch.run("--in-place site").exits(0).says("site/.unbake-");
    assert!(scratch.text("site/a.html") == new_page().repeat(500));
}

#[test]
fn a_kill_leaves_each_file_old_or_new() {
    let scratch = Scratch::new();
    // Their report outgrows the pipe, so the run cannot end before the kill.
    let names = Vec::from_iter((0..2000).map(|n| format!("site/{n:0200}.html")));
    names.iter().for_each(|name| scratch.write(name, old_page()));
    let mut child = scratch.unbake("--in-place --report - site").spawn().unwrap();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    child.kill().unwrap();
    child.wait().unwrap();

    let count = |content: &[u8]| names.iter().filter(|name| scratch.bytes(name) == content).count();
    let (old, new) = (count(&old_page()), count(new_page().as_bytes()));
    assert!(old > 0 && new > 0 && old + new == names.len(), "{old} old, {new} new");
}

#[test]
fn a_closed_report_does_not_halve_the_site() {
    let scratch = Scratch::new();
    let names = Vec::from_iter((0..300).map(|n| format!("site/{n}.html")));
    names.iter().for_each(|name| scratch.write(name, old_page()));
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    feed(scratch.unbake("--in-place --report - site").stdout(writer), b"")
        .exits(0)
        .says_only_its_summary();
    assert!(names.iter().all(|name| scratch.text(name) == new_page()));
}

#[test]
#[cfg(unix)]
fn an_interrupt_leaves_no_temporary_file() {
    use std::io::Write;
    use std::os::unix::process::ExitStatusExt;

    for (name, number) in [("TERM", 15), ("INT", 2)] {
        let scratch = Scratch::new().with("a.html", "old");
        let mut child = scratch.unbake("-o a.html").spawn().unwrap();
        // The pipe is full only once the command has read, and so written, most of this.
        let mut stdin = child.stdin.take().unwrap();
        stdin.write_all(&old_page().repeat(20_000)).unwrap();
        assert_eq!(scratch.list(".").len(), 2);
        // A run of the tests in the background inherits a deaf ear to Ctrl-C, which is kept.
        let kill = format!("kill -{name} {0}; sleep 0.2; kill -TERM {0} 2>&-; :", child.id());
        scratch.shell(&kill).exits(0);
        assert!([Some(number), Some(15)].contains(&child.wait().unwrap().signal()));
        assert_eq!(
            (scratch.list("."), scratch.text("a.html")),
            (vec!["a.html".into()], "old".into())
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs a file system with ACLs"]
fn acls_and_extended_attributes_are_carried_over() {
    const ACL: &str = "system.posix_acl_access";
    // The owner and user 1234 may read and write, and so says the mask; the group may do nothing.
    let entries = [(1_u16, 6_u16, !0_u32), (2, 6, 1234), (4, 0, !0), (16, 6, !0), (32, 0, !0)];
    let entries = entries.map(|(tag, rights, id)| {
        [&tag.to_le_bytes()[..], &rights.to_le_bytes(), &id.to_le_bytes()].concat()
    });
    let acl = [vec![2, 0, 0, 0], entries.concat()].concat();

    let scratch = Scratch::new().with("site/a.html", old_page()).with("site/b.html", old_page());
    let set = |file, name, value: &[u8]| xattr::set(scratch.path(file), name, value);
    let get = |file, name| xattr::get(scratch.path(file), name).unwrap();
    set("site/a.html", ACL, &acl).unwrap();
    set("site/a.html", "user.note", b"draft").unwrap();
    set("site", "system.posix_acl_default", &acl).unwrap();

    scratch.run("--out-dir out site").exits(0);
    scratch.run("--in-place site").exits(0);
    for file in ["site/a.html", "out/a.html"] {
        assert_eq!(scratch.text(file), new_page());
        scratch.assert_mode(file, 0o660);
        assert_eq!(
            [get(file, ACL), get(file, "user.note")],
            [Some(acl.clone()), Some(b"draft".into())]
        );
    }
    assert_eq!(get("site/b.html", ACL), None);
}

#[test]
fn nkfs_overwrite_keeps_the_time() {
    let scratch = Scratch::new().with("a.html", old_page());
    let before = std::time::UNIX_EPOCH + std::time::Duration::from_secs(1_000_000_000);
    fs::File::options()
        .write(true)
        .open(scratch.path("a.html"))
        .unwrap()
        .set_modified(before)
        .unwrap();
    scratch.run("-w --overwrite=.bak a.html").exits(0);
    assert_eq!((scratch.text("a.html"), scratch.bytes("a.html.bak")), (new_page(), old_page()));
    assert_eq!(identity(&scratch, "a.html").1, before);
}
