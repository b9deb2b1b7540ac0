//! Gives the default output to the programs that read such files, with no encoding stated.
//!
//! These tests need Debian's packages, which `.ci/rust` lists and installs, so they run only with
//! `cargo test --test readers -- --ignored`. Without its program, a test fails.

#![cfg(unix)]

mod dumps;
mod markup;
mod programs;

use std::fs;
use std::process::{Command, Stdio};

use encoding_rs::Encoding;
use unbake::Options;

/// Debian's own, which has its packages whatever other Python is on the path.
const PYTHON: &str = "/usr/bin/python3";

const RUSSIAN: &str = "В субботу на главной площади пройдёт книжная ярмарка.";
const JAPANESE: &str = "駅前の商店街では、今週末に古本市を開きます。";
const FRENCH: &str = "Le café était fermé, mais la crème brûlée était déjà prête.";

fn encode(text: &str, label: &str) -> Vec<u8> {
    let (bytes, _, is_lossy) = Encoding::for_label(label.as_bytes()).unwrap().encode(text);
    assert!(!is_lossy);
    bytes.into_owned()
}

/// The program's output. It must succeed.
#[track_caller]
fn output_of(command: &mut Command) -> Vec<u8> {
    let done = command.stderr(Stdio::piped()).output();
    let done = done.unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(done.status.success(), "{command:?}: {}", String::from_utf8_lossy(&done.stderr));
    done.stdout
}

/// Converts `input`, saves it under `name`, and gives that to `reader` as its last argument.
#[track_caller]
fn read_by(reader: &[&str], name: &str, input: &[u8]) -> String {
    let folder = tempfile::tempdir().unwrap();
    let converted = Options::new().path(name).decode(input).unwrap();
    fs::write(folder.path().join(name), converted.text()).unwrap();
    let mut command = Command::new(reader[0]);
    command.args(&reader[1..]).arg(name).current_dir(&folder).env("LC_ALL", "C.UTF-8");
    String::from_utf8(output_of(&mut command)).unwrap()
}
