//! `Transcoder`, what is passed on without a copy, and what can cross threads.

use std::fs::File;
use std::thread;

use bytes::Bytes;
use unbake::{DeclarationMode, Options};

use crate::support::*;

fn lies_within(part: &[u8], whole: &[u8]) -> bool {
    let (part, whole) = (part.as_ptr_range(), whole.as_ptr_range());
    whole.start <= part.start && part.end <= whole.end
}

#[test]
fn decode_borrows_valid_utf8() {
    let late = ascii(2_000_000) + JAPANESE;
    for input in ["plain", JAPANESE, "\u{FEFF}\u{FEFF}after two BOMs", &late] {
        let decoded = unbake::decode(input.as_bytes());
        assert_same(decoded.text(), input.trim_start_matches('\u{FEFF}'));
        assert!(lies_within(decoded.text().as_bytes(), input.as_bytes()));
    }
}

#[test]
fn a_page_whose_label_is_right_is_not_copied() {
    for count in [1, 100, 20_000] {
        let body = format!("<p>{RUSSIAN}").repeat(count);
        let page = format!("<!doctype html><html><head><meta charset=UTF-8></head>{body}");
        assert_eq!(unbake::decode(page.as_bytes()).text().as_ptr(), page.as_ptr());
    }
    let page = Bytes::from(format!("<html><head><meta charset=utf-8>{}", RUSSIAN.repeat(200)));
    let mut transcoder = Options::new().transcoder();
    transcoder.push(page.clone());
    assert!(lies_within(&transcoder.pull().unwrap().unwrap(), &page));
}

#[test]
fn valid_utf8_is_passed_on_without_a_copy() {
    let chunk = Bytes::from(format!("<p>{RUSSIAN}").repeat(50));
    for mode in [DeclarationMode::Keep, DeclarationMode::Rewrite] {
        // Rewriting is over at the scan limit.
        let mut transcoder = Options::new().window(1024).declaration(mode).transcoder();
        transcoder.push(chunk.clone());
        drain(&mut transcoder, &mut String::new()).unwrap();
        transcoder.push(chunk.clone());
        let pulled = transcoder.pull().unwrap().unwrap();
        assert_eq!(pulled.as_ptr_range(), chunk.as_ptr_range(), "{mode}");
    }
}

#[test]
fn only_a_character_that_spans_two_chunks_is_copied() {
    let whole = Bytes::from(JAPANESE.repeat(100));
    let mut transcoder = forcing("UTF-8").transcoder();
    transcoder.push(whole.slice(..3001));
    transcoder.push(whole.slice(3001..));
    let pulled = Vec::from_iter(std::iter::from_fn(|| transcoder.pull().unwrap()));
    assert_eq!(pulled.concat(), whole);
    let copies = pulled.iter().filter(|chunk| !lies_within(chunk, &whole));
    assert!(copies.map(Bytes::len).sum::<usize>() <= 8);
}

#[test]
fn pushes_can_wait_for_one_pull_at_the_end() {
    let text = format!("<p>{KOREAN}").repeat(10_000);
    let bytes = encode(&text, "EUC-KR");
    let (mut transcoder, mut output) = (Options::new().transcoder(), String::new());
    for chunk in [&bytes[..5], &[], &bytes[5..], &[]] {
        transcoder.push(Bytes::copy_from_slice(chunk));
    }
    transcoder.finish();
    drain(&mut transcoder, &mut output).unwrap();
    assert_same(&output, &text);
    assert_eq!(transcoder.pull(), Ok(None));
}

#[test]
fn a_push_after_finish_is_an_error_after_the_output() {
    let (mut transcoder, mut text) = (Options::new().transcoder(), String::new());
    transcoder.push("early".into());
    transcoder.finish();
    transcoder.push("late".into());
    assert_eq!(drain(&mut transcoder, &mut text).unwrap_err().offset(), 5);
    assert_eq!(text, "early");
}

#[test]
fn a_transcoder_can_move_to_another_thread_in_mid_character() {
    fn send<T: Send>() {}
    fn share<T: Clone + Send + Sync>() {}
    fn error<T: std::error::Error + Send + Sync + 'static>() {}
    share::<(Options, unbake::Report, unbake::Decoded<'_>, unbake::Assessment)>();
    send::<(unbake::EncodingReader<File>, unbake::Rewound<File>)>();
    send::<unbake::Gate>();
    error::<unbake::Error>();

    let bytes = Bytes::from(encode(JAPANESE, "Shift_JIS"));
    let mut transcoder = Options::new().transcoder();
    transcoder.push(bytes.slice(..1));
    assert_eq!(transcoder.pull(), Ok(None));
    let finishing = thread::spawn(move || {
        transcoder.push(bytes.slice(1..));
        transcoder.finish();
        transcoder.pull()
    });
    assert_eq!(finishing.join().unwrap(), Ok(Some(JAPANESE.into())));
}
