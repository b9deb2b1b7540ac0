//! Pipes that pause, close or fail. A test that waits for output which never comes hangs; none
//! depends on how fast the machine is.

use std::io::Write;

use encoding_rs::{SHIFT_JIS, UTF_8, WINDOWS_1251};
use flate2::Compression;
use flate2::write::GzEncoder;

use crate::support::*;

/// Longer than the prescan, and marked so that a reader knows when it has seen it all.
fn opening() -> String {
    format!("<p>{}</p><p>so far</p><p>", "word ".repeat(400))
}

fn flows_during_a_pause(arguments: &str, start: &[u8]) {
    let scratch = Scratch::new();
    let mut child = scratch.unbake(arguments).spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(start).unwrap();
    read_until(child.stdout.as_mut().unwrap(), "so far");
    assert!(child.try_wait().unwrap().is_none(), "it still waits for the rest");
    Done::of(child);
}

#[test]
fn output_flows_while_input_pauses() {
    flows_during_a_pause("", opening().as_bytes());
    flows_during_a_pause("text", opening().as_bytes());
    flows_during_a_pause("--check", opening().as_bytes());
}

#[test]
fn a_sound_name_or_a_terminals_reset_holds_no_log_back() {
    let plain = "GET /index.html 200\n".repeat(400);
    for line in ["José", "\x1B(B\x1B[m"] {
        flows_during_a_pause("", format!("{plain}{line}\n{plain}so far\n").as_bytes());
    }
}

#[test]
fn line_buffered_passes_each_line_as_it_comes() {
    let scratch = Scratch::new();
    for (encoding, text) in
        [(UTF_8, "started"), (UTF_8, "ok"), (WINDOWS_1251, RUSSIAN), (SHIFT_JIS, JAPANESE)]
    {
        let mut child = scratch.unbake("--line-buffered").spawn().unwrap();
        for line in [format!("{text}\n"), format!("2: {text}\n")] {
            child.stdin.as_mut().unwrap().write_all(&encode(encoding, &line)).unwrap();
            read_until(child.stdout.as_mut().unwrap(), &line);
        }
        Done::of(child).exits(0).prints("");
    }
}

#[test]
fn a_body_flows_while_input_pauses() {
    flows_during_a_pause("--http", format!("HTTP/2 200\r\n\r\n{}", opening()).as_bytes());
}

#[test]
fn gzip_flows_while_input_pauses() {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(opening().as_bytes()).unwrap();
    encoder.flush().unwrap();
    flows_during_a_pause("", encoder.get_ref());
}

#[test]
fn a_refusal_does_not_wait_for_the_end() {
    let scratch = Scratch::new();
    for (arguments, start, code) in
        [("", PNG, 2), ("--http", b"<", 2), ("--http", b"HTTP/2 404\r\n\r\n<", 3)]
    {
        let mut child = scratch.unbake(arguments).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        stdin.write_all(start).unwrap();
        Done::of(child).exits(code);
    }
}

#[test]
fn heads_and_signatures_may_arrive_a_byte_at_a_time() {
    let heads = b"HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 200 OK\r\n\r\n";
    let scratch = Scratch::new();
    let mut child = scratch.unbake("--http").spawn().unwrap();
    for byte in [heads.to_vec(), gzip(old_page())].concat() {
        child.stdin.as_mut().unwrap().write_all(&[byte]).unwrap();
        std::thread::yield_now();
    }
    Done::of(child).exits(0).prints(new_page());
}

#[test]
#[cfg(unix)]
fn a_non_blocking_stdin_loses_nothing() {
    use std::os::fd::OwnedFd;
    use std::os::unix::net::UnixStream;

    let (mut ours, theirs) = UnixStream::pair().unwrap();
    theirs.set_nonblocking(true).unwrap();
    let scratch = Scratch::new();
    let mut child = scratch.unbake("").stdin(OwnedFd::from(theirs)).spawn().unwrap();
    ours.write_all(opening().as_bytes()).unwrap();
    read_until(child.stdout.as_mut().unwrap(), "so far");
    ours.write_all(&shift_jis(JAPANESE)).unwrap();
    drop(ours);
    Done::of(child).exits(0).prints_part(JAPANESE);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let scratch = Scratch::new().with("a.html", new_page());
    for arguments in [
        "a.html gone.html",
        "text a.html",
        "detect a.html gone.html",
        "check --json a.html",
        "--generate man",
        "--help",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        feed(scratch.unbake(arguments).stdout(writer), b"").exits(0).says_nothing();
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs sh")]
fn a_closed_pipe_ends_an_endless_input() {
    Scratch::new().shell("yes | unbake | head -n 1").prints("y\n");
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_stdout_is_an_error() {
    let scratch = Scratch::new().with("a.html", new_page());
    for subcommand in ["", "text", "detect", "check"] {
        let done = scratch.shell(&format!("unbake {subcommand} a.html > /dev/full"));
        done.exits(2).says("cannot write standard output: No space left");
    }
}
