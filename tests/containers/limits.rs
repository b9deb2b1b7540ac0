//! Records that are too large, and compression bombs.

use std::io::{self, Read};

use unbake::ContainerError;
use unbake::ContainerErrorKind::TooLarge;
use unbake::http::{Body, Reply};

use crate::reading::*;
use crate::writing::*;

/// 128 GiB, which no test would live to unpack.
fn bomb() -> Vec<u8> {
    zstd_run(b'a', 1 << 20)
}

#[test]
fn the_limit_on_a_record_is_exact() {
    let reply = ok("Content-Type: text/html", "a".repeat(900));
    let records = [response("http://example.com/", &reply), html("next")];
    for (packing, bytes) in packings(&records) {
        let size = reply.len() as u64;
        assert_eq!(
            items_within(size, &bytes),
            [whole("a".repeat(900)), whole("next")],
            "{packing}"
        );
        assert_eq!(
            items_within(size - 1, &bytes),
            [Item::Error(TooLarge, 0), whole("next")],
            "{packing}"
        );
    }
}

#[test]
fn the_limit_counts_a_body_unpacked() {
    for size in [5000, 5 << 20] {
        let text = "a".repeat(size);
        let bytes = [html(gzip(&text)), html("next")].concat();
        assert_eq!(items_within(size as u64, &bytes), [whole(&text), whole("next")]);
        assert_eq!(
            items_within(size as u64 - 1, &bytes),
            [Item::Error(TooLarge, 0), whole("next")]
        );
    }
}

#[test]
fn long_records_are_read_or_passed_over() {
    let text = words(&mut fastrand::Rng::with_seed(1), 1000).repeat(1100);
    let video = response("http://example.com/", ok("Content-Type: video/mp4", &text));
    for (packing, bytes) in packings(&[html(&text), video, html("next")]) {
        assert!(items(&bytes) == [whole(&text), whole("next")], "{packing}");
    }
}

#[test]
fn a_bomb_in_a_record_is_refused() {
    let bytes = [html(gzip(bomb())), html("next")].concat();
    let found = Vec::from_iter(archive(&bytes[..]).pages().map(item));
    assert_eq!(found, [Item::Error(TooLarge, 0), whole("next")]);
}

#[test]
fn a_bomb_in_a_reply_is_refused() {
    let sent = ok("Content-Encoding: zstd, gzip", gzip(bomb()));
    let mut body = Reply::read(&sent[..]).unwrap().into_body().unwrap();
    let error = io::copy(&mut body, &mut io::sink()).unwrap_err();
    assert_eq!(ContainerError::from(error).kind(), TooLarge);
}

#[test]
fn a_block_that_hides_many_records_loses_none() {
    let hidden = "WARC/1.0\n".repeat(50_000) + &"a".repeat(1000);
    let bytes = [record_stating(450_500, "resource", "", hidden.as_bytes()), html("last")].concat();
    let found = Vec::from_iter(archive(&bytes[..]).pages().map(item));
    assert_eq!((found.len(), found.last()), (50_002, Some(&whole("last"))));
}

#[test]
fn a_zstd_window_has_a_limit() {
    let mut frame = zstd_run(b'a', 1);
    // One GiB.
    frame[5] = 20 << 3;
    assert_eq!(items(&html(&frame)), [Item::Error(TooLarge, 0)]);
    assert_eq!(items(&frame), [Item::Error(TooLarge, 0)]);
}

#[test]
fn a_body_can_be_given_a_limit() {
    for file in [b"0123456789".to_vec(), gzip("0123456789")] {
        let read = |limit| {
            let mut text = String::new();
            let read =
                Body::from_reader(&file[..]).unwrap().max_size(limit).read_to_string(&mut text);
            (text, read.err().map(|error| ContainerError::from(error).kind()))
        };
        assert_eq!(read(10), ("0123456789".into(), None));
        assert_eq!(read(9), ("012345678".into(), Some(TooLarge)));
    }
}
