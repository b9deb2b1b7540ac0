//! What only a terminal shows. util-linux's `script` provides one.

use std::fs::File;
use std::io::Write;
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use crate::support::*;

/// `script` prints what appears on the terminal.
fn at_terminal(scratch: &Scratch, command_line: &str) -> Command {
    let mut command = scratch.command("script");
    command.args(["-qec", command_line, "/dev/null"]).env("TERM", "xterm").env("SHELL", "/bin/sh");
    command
}

fn screen(scratch: &Scratch, command_line: &str) -> Done {
    feed(&mut at_terminal(scratch, command_line), b"")
}

#[test]
#[ignore = "needs util-linux's script"]
fn run_bare_it_says_that_it_is_waiting() {
    screen(&Scratch::new(), "unbake").exits(0).prints_part("waiting for input");
}

#[test]
#[ignore = "needs util-linux's script"]
fn a_folder_ends_with_a_summary() {
    let scratch = Scratch::new()
        .with("s/a.html", old_page())
        .with("s/b.html", new_page())
        .with("s/c.html", NOTICE)
        .with("s/d.png", PNG);
    let done = screen(&scratch, "unbake --in-place s");
    done.exits(1).prints_part("1 converted, 1 unchanged, 1 left alone, 1 skipped");
    screen(&scratch, "unbake --in-place -q -c s").exits(0).prints("");
}

#[test]
#[ignore = "needs util-linux's script"]
fn colour_follows_no_color() {
    let scratch = Scratch::new();
    for arguments in ["gone.html", "--help"] {
        screen(&scratch, &format!("unbake {arguments}")).prints_part("\x1B[");
        let plain = screen(&scratch, &format!("NO_COLOR=1 unbake {arguments}"));
        assert!(!plain.stdout.is_empty() && !plain.stdout.contains('\x1B'), "{plain:?}");
    }
}

#[test]
#[ignore = "needs util-linux's script"]
fn long_work_shows_progress() {
    shows_progress("", b"more\n", "more\n");
}

#[test]
#[ignore = "needs util-linux's script"]
fn a_long_archive_shows_progress() {
    let record = b"WARC/1.1\r\nWARC-Type: resource\r\nContent-Length: 4\r\n\r\nmore\r\n\r\n";
    shows_progress("warc", record, "{\"path\":\"slow\"");
}

fn shows_progress(subcommand: &str, unit: &[u8], output_start: &str) {
    let scratch = Scratch::new();
    scratch.shell("mkfifo slow").exits(0);
    let mut command = at_terminal(&scratch, &format!("unbake {subcommand} -o out.txt slow"));
    let mut child = command.spawn().unwrap();
    let seen = AtomicBool::new(false);
    thread::scope(|scope| {
        // The input goes on until the bar has been seen, however long that takes.
        scope.spawn(|| {
            let mut input = File::create(scratch.path("slow")).unwrap();
            while !seen.load(Ordering::Relaxed) {
                input.write_all(unit).unwrap();
                thread::sleep(std::time::Duration::from_millis(20));
            }
        });
        read_until(child.stdout.as_mut().unwrap(), "B/s");
        seen.store(true, Ordering::Relaxed);
    });
    Done::of(child).exits(0);
    assert!(scratch.text("out.txt").starts_with(output_start));
}
