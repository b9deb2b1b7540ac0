//! `unbake warc`. The formats and their damage are tested in `tests/containers`.

#[path = "../containers/writing.rs"]
mod writing;

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::thread;

use serde_json::{Value, json};
use unbake::{DeclarationMode, Options};
use writing::{chunked, html, ok, packings, record_stating, response};

use crate::support::*;

fn field(lines: &[Value], name: &str) -> Value {
    lines.iter().map(|line| line[name].clone()).collect()
}

#[test]
fn a_line_is_the_librarys_page_with_the_fields_of_a_report() {
    let awkward = String::from_iter(('\0'..='\u{FF}').chain("\u{2028}語😀".chars())).repeat(200);
    let records = [html(old_page()), html(format!("\u{FEFF}{awkward}")), html("")];
    let options = Options::new().declaration(DeclarationMode::Rewrite);
    for (packing, bytes) in packings(&records) {
        let pages = unbake::warc::Archive::new(&bytes[..], &options).pages();
        let lines = pages.map(|page| serde_json::to_string(&page.unwrap()).unwrap() + "\n");
        let done = filter("warc", &bytes).exits(0).says_nothing();
        assert!(done.stdout == String::from_iter(lines), "{packing}");
        assert_eq!(done.json_lines()[0]["text"], new_page());
    }
    let line = filter("warc --check", &records[0]).json();
    let nowhere = if cfg!(windows) { "NUL" } else { "/dev/null" };
    let alone = format!(
        "--check --content-type text/html --url https://example.com/ --report - -o {nowhere}"
    );
    for (name, value) in filter(&alone, old_page()).json().as_object().unwrap() {
        assert!(name == "hazards" || line[name] == *value, "{name}");
    }
}

#[test]
fn flags_apply_to_each_record_and_a_verdict_changes_no_exit() {
    let archive = [html(old_page()), html(page("utf-8", &misread(JAPANESE)))].concat();
    let lines = |flags: &str| filter(&format!("warc {flags}"), &archive).exits(0).json_lines();
    let plain = format!("{JAPANESE}\n");
    assert_eq!(field(&lines("--text --repair"), "text"), json!([plain, plain]));
    assert_eq!(field(&lines("--check"), "verdict"), json!(["clean", "garbled"]));
    assert_eq!(field(&lines("--min-chars 900 --repair"), "verdict"), json!(["empty", "empty"]));
    assert_eq!(lines("--declaration keep")[0]["text"], page("shift_jis", JAPANESE));
    assert_eq!(field(&lines("--from koi8-r"), "encoding"), json!(["KOI8-R", "KOI8-R"]));
    assert_eq!(field(&lines(""), "action"), json!(["converted", "unchanged"]));
}

#[test]
fn a_bad_record_or_file_gets_a_line_and_the_rest_is_read() {
    let first = html("one");
    let damaged = [first.clone(), record_stating(1, "resource", "", &[b'a'; 300]), html("two")];
    let scratch = Scratch::new()
        .with("a.warc", damaged.concat())
        .with("b.warc", [html("a".repeat(2000)), html("three")].concat())
        .with("c.png", PNG);
    let done = scratch.run("warc -q --max-record 1K a.warc gone.warc b.warc c.png").exits(2);
    let lines = done.json_lines();
    assert_eq!(field(&lines, "text"), json!(["one", null, "two", null, null, "three", null]));
    let error = "the record does not end after the 1 bytes that it states";
    assert_eq!(lines[1], json!({ "path": "a.warc", "offset": first.len(), "error": error }));
    done.says(&format!("a.warc: error: at offset {}, {error}", first.len()))
        .says(&format!("gone.warc: error: {}", not_found()))
        .says("over the limit of 1024")
        .says("a PNG image, not a WARC");
}

#[test]
#[cfg_attr(windows, ignore = "needs sh")]
fn an_archive_is_never_its_own_output() {
    let scratch = Scratch::new().with("a.warc", html("one")).with("b.warc", html("two"));
    for command in
        ["warc b.warc a.warc -o ./a.warc", "warc a.warc >> a.warc", "warc -o a.warc < a.warc"]
    {
        scratch.shell(&format!("unbake {command}")).exits(2).says("would be lost");
    }
    assert_eq!(scratch.bytes("a.warc"), html("one"));
    scratch.run("warc a.warc b.warc -o out").exits(0).prints("");
    scratch.run("warc gone.warc -o out").exits(2);
    assert_eq!(field(&json_lines(&scratch.text("out")), "path"), json!(["a.warc", "b.warc"]));
}

#[test]
fn flags_that_cannot_apply_are_refused() {
    for flag in ["--in-place", "--out-dir d", "--dry-run", "--report r", "--http", "-g"] {
        filter(&format!("warc {flag}"), html("a")).exits(2).prints("").says("not go with warc");
    }
    filter("warc --max-record lots", "").exits(2).says("expected a size");
}

#[test]
fn plain_unbake_names_the_subcommand() {
    for (_, bytes) in packings(&[html("a")]) {
        filter("", bytes).exits(2).prints("").says("a WARC archive").says("unbake warc");
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs sh")]
fn lines_flow_while_input_pauses_and_a_closed_pipe_is_no_error() {
    let scratch = Scratch::new().with("long.warc", html(old_page()).repeat(2000));
    let mut child = scratch.unbake("warc").spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(&gzip(html("so far"))).unwrap();
    read_until(child.stdout.as_mut().unwrap(), "so far");
    Done::of(child).exits(0);
    scratch.shell("{ unbake warc long.warc; echo $? >&2; } | head -c 1").prints("{").says("0\n");
}

#[test]
#[ignore = "needs wget"]
fn an_archive_that_wget_writes_is_read() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let site = format!("http://{}", listener.local_addr().unwrap());
    thread::spawn(move || {
        for mut stream in listener.incoming().map(Result::unwrap) {
            let lines = BufReader::new(&stream).lines().map(Result::unwrap);
            let request = Vec::from_iter(lines.take_while(|line| !line.is_empty()));
            let fields = "Connection: close\nContent-Type: text/html";
            let packed = format!("{fields}\nContent-Encoding: gzip\nTransfer-Encoding: chunked");
            let reply = match request[0].split(' ').nth(1).unwrap() {
                "/plain" => ok(fields, old_page()),
                "/packed" => ok(&packed, chunked(50, &gzip(old_page()))),
                "/image" => ok("Connection: close\nContent-Type: image/png", PNG),
                _ => b"HTTP/1.0 404 Not Found\r\nContent-Length: 7\r\n\r\n<p>Gone".to_vec(),
            };
            stream.write_all(&reply).unwrap();
        }
    });
    for (flag, name) in [("", "site.warc.gz"), ("--no-warc-compression", "site.warc")] {
        let scratch = Scratch::new();
        let urls = format!("{site}/plain {site}/image {site}/packed {site}/gone");
        scratch.shell(&format!("wget --no-config --no-proxy -q --warc-file=site {flag} {urls}"));
        let lines = scratch.run(&format!("warc {name}")).exits(0).says_nothing().json_lines();
        let urls = ["plain", "packed", "gone"].map(|path| format!("{site}/{path}"));
        assert_eq!(field(&lines, "url"), json!(urls));
        assert_eq!(field(&lines, "status"), json!([200, 200, 404]));
        assert_eq!(field(&lines, "text"), json!([new_page(), new_page(), "<p>Gone"]));
    }
}

#[test]
#[ignore = "needs zstd"]
fn an_archive_that_zstd_packs_with_a_dictionary_is_read() {
    let (scratch, mut rng) = (Scratch::new(), fastrand::Rng::with_seed(1));
    let texts =
        Vec::from_iter((0..300).map(|_| String::from_iter((0..3000).map(|_| rng.alphabetic()))));
    for (number, text) in texts.iter().enumerate() {
        scratch.write(format!("{number:03}.warc"), response("http://example.com/", ok("", text)));
    }
    let script = "zstd -q --train *.warc --maxdict=4096 -o dictionary && zstd -q -k dictionary";
    scratch.shell(script).exits(0);
    for (name, flag) in [("dictionary", ""), ("dictionary.zst", "--no-dictID")] {
        scratch.shell(&format!("zstd -qc -D dictionary {flag} *.warc > frames")).exits(0);
        let stored = scratch.bytes(name);
        let size = (stored.len() as u32).to_le_bytes();
        let archive = [b"\x5D\x2A\x4D\x18", &size[..], &stored, &scratch.bytes("frames")].concat();
        assert!(field(&filter("warc", archive).exits(0).json_lines(), "text") == json!(texts));
    }
}
