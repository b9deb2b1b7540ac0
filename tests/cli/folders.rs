//! Walking folders, and `--out-dir`.

use std::fs;

use crate::support::*;

const TEXT_FILES: [&str; 6] =
    ["a/b/c.HTM", ".hidden/d.Css", "e.js", "f.TXT", "g.xml", "ignored.html"];

fn site() -> Scratch {
    let scratch = Scratch::new().with("outside/page.html", old_page());
    for name in TEXT_FILES.into_iter().chain([".git/h.html", "i.unknown"]) {
        scratch.write(format!("site/{name}"), shift_jis(JAPANESE));
    }
    scratch.write("site/.gitignore", "ignored.html");
    scratch.write("site/.ignore", "ignored.html");
    scratch.write("site/logo.png", PNG);
    fs::create_dir(scratch.path("site/empty")).unwrap();
    // On Windows it takes a privilege to make one.
    if cfg!(unix) {
        symlink("../outside", scratch.path("site/linked")).unwrap();
        symlink("../outside/page.html", scratch.path("site/linked.html")).unwrap();
    }
    scratch
}

#[test]
fn in_place_converts_text_and_leaves_the_rest() {
    let scratch = site();
    let done = scratch.run("--in-place site").exits(0).prints("").says("site/i.unknown");
    assert_eq!(done.stderr.matches("warning").count(), 1);
    for name in TEXT_FILES {
        assert_eq!(scratch.text(format!("site/{name}")), JAPANESE, "{name}");
    }
    for name in ["site/.git/h.html", "site/i.unknown"] {
        assert_eq!(scratch.bytes(name), shift_jis(JAPANESE), "{name}");
    }
    assert_eq!(
        [scratch.bytes("site/logo.png"), scratch.bytes("outside/page.html")],
        [PNG.to_vec(), old_page()]
    );
    assert_eq!(scratch.path("site/linked.html").is_symlink(), cfg!(unix));
}

#[test]
fn out_dir_keeps_the_tree_and_its_modes_and_copies_the_rest() {
    let scratch = site();
    let modes = [("e.js", 0o755), ("logo.png", 0o400), ("a", 0o700)];
    modes.iter().for_each(|(name, mode)| scratch.set_mode(&format!("site/{name}"), *mode));
    let done = scratch.run("--out-dir new/out site/").exits(0);
    assert_eq!(done.stderr.contains("site/linked.html: warning: a symlink"), cfg!(unix));
    for name in TEXT_FILES {
        assert_eq!(scratch.text(format!("new/out/{name}")), JAPANESE, "{name}");
        assert_eq!(scratch.bytes(format!("site/{name}")), shift_jis(JAPANESE), "{name}");
    }
    let mut expected = scratch.list("site");
    expected.retain(|name| name != ".git" && !name.starts_with("linked"));
    assert_eq!(scratch.list("new/out"), expected);
    assert_eq!(scratch.bytes("new/out/logo.png"), PNG);
    assert_eq!(scratch.bytes("new/out/i.unknown"), shift_jis(JAPANESE));
    modes.iter().for_each(|(name, mode)| scratch.assert_mode(&format!("new/out/{name}"), *mode));
}

#[test]
fn a_dry_run_creates_nothing() {
    let scratch = site();
    for output in ["--out-dir out", ""] {
        let lines =
            scratch.run(&format!("--dry-run {output} --report - site")).exits(0).json_lines();
        let converted = lines.iter().filter(|line| line["action"] == "converted");
        assert_eq!(converted.count(), TEXT_FILES.len());
        assert_eq!(scratch.list("."), ["outside", "site"]);
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs symlinks")]
fn a_named_symlink_to_a_folder_is_followed() {
    let scratch = site();
    scratch.run("--in-place site/linked").exits(0);
    assert_eq!(scratch.text("outside/page.html"), new_page());
}

#[test]
fn a_folder_needs_somewhere_to_go() {
    site().run("site").exits(2).prints("").says("--in-place or --out-dir");
}

#[test]
fn outputs_inside_the_input_are_not_taken_for_input() {
    let scratch = Scratch::new().with("a.html", old_page());
    for _ in 0..2 {
        scratch.run("--out-dir utf8 --report report.txt .").exits(0);
        assert_eq!(scratch.list("utf8"), ["a.html"]);
        assert_eq!(json_lines(&scratch.text("report.txt")).len(), 1);
    }
}

#[test]
fn two_inputs_with_one_output_are_an_error_that_stops_no_other() {
    let scratch = Scratch::new().with("a/x.html", "a").with("b/x.html", "b").with("b/y.html", "y");
    for inputs in ["a b", "a/x.html b/x.html b/y.html b/y.html"] {
        scratch
            .run(&format!("--out-dir out {inputs}"))
            .exits(2)
            .says("a/x.html: error: b/x.html maps to the same output");
        assert_eq!(scratch.list("out"), ["y.html"]);
    }
}

#[test]
fn out_dir_overwrites_no_input() {
    let scratch = Scratch::new().with("site/a.html", old_page()).with("site/site/a.html", "inner");
    scratch.run("--out-dir ./site/ site").exits(2).says("--in-place");
    scratch.run("--out-dir site site/a.html").exits(2).says("is an input");
    scratch.run("--out-dir . site").exits(2).says("site/site/a.html: error: its output");
    assert_eq!(scratch.bytes("site/a.html"), old_page());
}

#[test]
fn gzip_is_unpacked_if_named_and_copied_if_found() {
    let packed = gzip(old_page());
    let scratch = Scratch::new().with("site/a.html.gz", &packed);
    scratch.run("--out-dir named site/a.html.gz").exits(0);
    assert_eq!(scratch.text("named/a.html"), new_page());
    scratch.run("--out-dir found site").exits(0).says("copied and not converted");
    scratch.run("--in-place found").exits(1).says("gzip");
    assert_eq!(scratch.bytes("found/a.html.gz"), packed);

    scratch.write("site/a.html.gz", gzip(new_page()));
    scratch.run("--out-dir found site").exits(0).says_only_its_summary();
    scratch.run("--in-place site").exits(0).says_only_its_summary();
}

#[test]
fn one_bad_file_stops_no_other() {
    let scratch = Scratch::new()
        .with("site/a.html", PNG)
        .with("site/b.html", NOTICE)
        .with("site/c.html", old_page());
    let [a, b, c] =
        scratch.run("--in-place --report - site").exits(2).json_lines().try_into().unwrap();
    assert!(a["error"].as_str().unwrap().contains("PNG"));
    assert_eq!([&b["action"], &c["action"]], ["skipped", "converted"]);
}

#[test]
fn a_run_ends_with_a_count_for_each_encoding() {
    let scratch = Scratch::new()
        .with("site/a.html", old_page())
        .with("site/b.html", old_page())
        .with("site/c.txt", encode(encoding_rs::KOI8_R, RUSSIAN))
        .with("site/d.html", new_page())
        .with("site/e.png", PNG);
    let encodings = "1 left alone; 2 in Shift_JIS, 1 in KOI8-R, 1 in UTF-8\n";
    assert_eq!(scratch.run("detect site").stderr, format!("unbake: 4 examined, {encodings}"));
    scratch.run("--out-dir out -q site").says_nothing();
    let summary = scratch.run("--in-place site").stderr;
    assert_eq!(summary, format!("unbake: 3 converted, 1 unchanged, {encodings}"));
}
