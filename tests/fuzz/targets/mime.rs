//! A saved page, a message or a mailbox, for each goal.

#![no_main]

use std::io::Read;

use unbake::Options;
use unbake::http::Body;
use unbake::mime::{Content, Goal};
use unbake_fuzz::{Trickle, choose};

const OPENINGS: [&str; 4] = [
    "MIME-Version: 1.0\nSubject: ",
    "From a@example.com Mon Jan  1 00:00:00 2001\nMIME-Version: 1.0\nSubject: ",
    "From: a@example.com\nMIME-Version: 1.0\nContent-Type: multipart/mixed; boundary=b\n\n--b\n",
    "MIME-Version: 1.0\nContent-Type: multipart/related; boundary=b\n\n--b\n",
];

/// The bytes within `file`, and the message of any error that follows them.
fn content(file: &[u8], goal: Goal, setting: u8) -> (Vec<u8>, Option<String>) {
    let mut bytes = Vec::new();
    let read = Body::from_reader(Trickle(file, setting)).and_then(|body| {
        let mut content = Content::new(body, &Options::new(), goal)?;
        let read = content.read_to_end(&mut bytes);
        assert!(!content.is_mail() || goal == Goal::Check || str::from_utf8(&bytes).is_ok());
        Ok(read?)
    });
    (bytes, read.err().map(|error| error.to_string()))
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&[mut setting, chunks], input)) = data.split_first_chunk() else { return };
    let file = [choose(&mut setting, &OPENINGS).as_bytes(), input].concat();
    let goal = choose(&mut setting, &[Goal::Convert, Goal::Text, Goal::Check]);
    assert_eq!(content(&file, goal, chunks), content(&file, goal, u8::MAX));
});
