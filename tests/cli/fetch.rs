//! Real curl against a server on loopback, and the script in `docs/pipeline.md`.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::thread;

use crate::docs::blocks;
use crate::support::*;

fn article() -> String {
    JAPANESE.repeat(5)
}

fn respond(path: &str) -> Vec<u8> {
    let sound = shift_jis(&page("shift_jis", &article()));
    let (status, fields, body) = match path {
        "/page" | "/cut" => ("200 OK", "", sound),
        "/moved" => ("302 Found", "Location: /page\r\n", b"Moved".to_vec()),
        "/gzip" => ("200 OK", "Content-Encoding: gzip\r\n", gzip(sound)),
        "/shell" => ("200 OK", "", page("utf-8", "Loading").into_bytes()),
        "/misread" => ("200 OK", "", page("utf-8", &misread(&article())).into_bytes()),
        "/ruined" => ("200 OK", "", page("utf-8", &"\u{FFFD}".repeat(300)).into_bytes()),
        "/silent" => return Vec::new(),
        _ => ("404 Not Found", "", sound),
    };
    let length = body.len() + if path == "/cut" { 100 } else { 0 };
    let head = format!(
        "HTTP/1.1 {status}\r\nConnection: close\r\nContent-Type: text/html\r\nContent-Length: {length}\r\n{fields}\r\n"
    );
    [head.into_bytes(), body].concat()
}

/// The address of a new server.
fn serve() -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    thread::spawn(move || {
        for mut stream in listener.incoming().map(Result::unwrap) {
            let lines = BufReader::new(&stream).lines().map(Result::unwrap);
            let request = Vec::from_iter(lines.take_while(|line| !line.is_empty()));
            stream.write_all(&respond(request[0].split(' ').nth(1).unwrap())).unwrap();
        }
    });
    address
}

fn fetch(curl_arguments: &str) -> Done {
    Scratch::new().shell(&format!(
        "curl -q -siL {curl_arguments} | unbake text --http --check --min-chars 200"
    ))
}

#[test]
#[ignore = "needs curl"]
fn pages_arrive_through_redirects_and_gzip() {
    let server = serve();
    for request in ["/page", "/moved", "/gzip", "/gzip --compressed"] {
        fetch(&format!("{server}{request}")).exits(0).prints(article() + "\n").says_nothing();
    }
}

#[test]
#[ignore = "needs curl"]
fn the_exit_code_says_what_to_do_next() {
    let server = serve();
    fetch(&format!("{server}/gone")).exits(3).prints("").says("404");
    fetch(&format!("{server}/cut")).exits(3).says("cut short");
    fetch(&format!("{server}/silent")).exits(3).says("no reply");
    fetch(&format!("{server}/shell")).exits(3).says("empty");
    fetch(&format!("{server}/misread")).exits(1).says("garbled");
}

#[test]
#[ignore = "needs curl"]
fn the_documented_pipeline_takes_each_way_down() {
    let server = serve();
    let document = fs::read_to_string(repository().join("docs/pipeline.md")).unwrap();
    let script = blocks(&document, "sh").into_iter().find(|block| block.starts_with("#!")).unwrap();
    let scratch = Scratch::new().with("fetch-text", script);
    let run = |path: &str, extractor: &str| {
        scratch.shell(&format!("sh fetch-text {server}{path} {extractor}"))
    };
    let (extracted, plain) = (format!("# {}\n", article()), article() + "\n");
    let sound_extractor = r"sed -n 's/.*<p>\(.*\)<.p>.*/# \1/p'";

    run("/moved", sound_extractor).exits(0).prints(&extracted);
    run("/misread", sound_extractor).exits(0).prints(&extracted);
    for failing_extractor in ["unbake text --from latin1", "true", "false"] {
        run("/gzip", failing_extractor).exits(0).prints(&plain);
    }
    run("/ruined", sound_extractor).exits(1).prints("");
    for path in ["/gone", "/cut", "/silent", "/shell"] {
        run(path, sound_extractor).exits(3).prints("");
    }
}
