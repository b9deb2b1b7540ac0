//! Saved pages and mail, as real programs write and read them.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::thread;

use crate::support::*;

fn saved_page() -> Vec<u8> {
    let head = "MIME-Version: 1.0\r\nContent-Type: multipart/related; boundary=b\r\n\r\n\
        --b\r\nContent-Type: text/html\r\nContent-Transfer-Encoding: quoted-printable\r\n\r\n";
    let page = quoted_printable::encode(old_page());
    [head.as_bytes(), &page, b"\r\n--b\r\nContent-Type: text/css\r\n\r\na {}\r\n--b--\r\n"].concat()
}

fn message() -> Vec<u8> {
    let head = "From: a@example.org\nSubject: News\nContent-Type: text/plain; charset=koi8-r\n\n";
    [head.as_bytes(), &encode(encoding_rs::KOI8_R, RUSSIAN)].concat()
}

fn python(scratch: &Scratch, script: &str, arguments: &[&str]) -> Done {
    let script = repository().join("tests/cli").join(script);
    feed(scratch.command("python3").arg(script).args(arguments), b"").exits(0)
}

#[test]
fn a_saved_page_is_a_page_to_every_subcommand() {
    filter("", saved_page()).exits(0).prints(new_page()).says_nothing();
    filter("text --check", saved_page()).exits(0).prints(format!("{JAPANESE}\n"));
    assert_eq!(filter("detect --json", saved_page()).json()["encoding"], "Shift_JIS");
    filter("check", saved_page()).exits(1);
    filter("--type text", saved_page()).exits(0).prints_part("MIME-Version");
    let reply = [&b"HTTP/1.1 200 OK\r\nContent-Type: message/rfc822\r\n\r\n"[..], &saved_page()];
    filter("--http", reply.concat()).exits(0).prints(new_page());
}

#[test]
fn a_message_is_reported_by_its_body() {
    filter("text", message()).exits(0).prints(format!("News\n{RUSSIAN}\n")).says_nothing();
    assert_eq!(filter("detect --json", message()).json()["encoding"], "KOI8-R");
    filter("check", message()).exits(1);
    filter("check", b"From: Andr\xE9 <a@example.org>\nMIME-Version: 1.0\n\nHello\n")
        .prints_part("Andr");
    filter("check", filter("--check", message()).exits(0).stdout).exits(0);
    let lying = [&message()[..message().len() - RUSSIAN.chars().count()], RUSSIAN.as_bytes()];
    filter("text", lying.concat()).exits(0).says("overruled");
}

#[test]
fn neither_is_replaced_by_what_it_holds() {
    for input in [saved_page(), message()] {
        let scratch = Scratch::new().with("a.html", &input);
        for arguments in ["--in-place a.html", "--in-place --force a.html", "a.html -o a.html"] {
            scratch.run(arguments).exits(1).says("in place");
            assert_eq!(scratch.bytes("a.html"), input);
        }
    }
}

#[test]
fn a_copy_of_a_site_names_the_saved_page_that_loses_parts() {
    let scratch = Scratch::new().with("site/a.html", saved_page());
    scratch.run("--out-dir out site").exits(0).says("only its main document");
}

#[test]
fn a_cut_file_gives_its_page_and_then_an_error() {
    let saved = saved_page();
    filter("", &saved[..saved.len() - 12]).exits(2).prints(new_page()).says("cut short");
}

#[test]
#[ignore = "needs python3"]
fn mail_that_python_writes_is_read_and_python_reads_it_converted() {
    python(&Scratch::new(), "mail.py", &[]).prints("48 messages and a mailbox\n");
}

#[test]
#[ignore = "needs python3 and chromium"]
fn a_page_that_chromium_saves_is_read() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let site = format!("http://{}", listener.local_addr().unwrap());
    let shadow = "<div><template shadowrootmode=open>Open</template></div>";
    let body = format!("<title>News</title><p>{JAPANESE}<img src=a.png>{shadow}");
    thread::spawn(move || {
        for mut stream in listener.incoming().map(Result::unwrap) {
            let lines = BufReader::new(&stream).lines().map_while(Result::ok);
            let request = String::from_iter(lines.take_while(|line| !line.is_empty()));
            let (kind, body) = match request.split(' ').nth(1) {
                Some("/legacy") => ("text/html; charset=shift_jis", shift_jis(&body)),
                Some("/utf-8") => ("text/html; charset=utf-8", body.clone().into()),
                _ => ("image/png", PNG.into()),
            };
            let head = format!("HTTP/1.0 200 OK\r\nContent-Type: {kind}\r\n\r\n");
            stream.write_all(&[head.as_bytes(), &body].concat()).ok();
        }
    });
    let scratch = Scratch::new();
    python(&scratch, "save_pages.py", &[&site, "legacy", "utf-8"]);
    for name in ["legacy.mhtml", "utf-8.mhtml"] {
        let text = format!("News\n{JAPANESE}\nOpen\n");
        scratch.run(&format!("text --check {name}")).exits(0).prints(text).says_nothing();
        scratch.run(name).exits(0).prints_part(&format!("<p>{JAPANESE}<img"));
    }
}
