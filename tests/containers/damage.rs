//! A damaged record is an error with its offset, and the rest of the archive is read.

use std::io::{self, Read};

use unbake::ContainerErrorKind::{CutShort, Damaged, Io, TooLarge, WrongFormat};

use crate::reading::*;
use crate::writing::*;

fn text(seed: u64) -> String {
    words(&mut fastrand::Rng::with_seed(seed), 400)
}

fn between_two_pages(middle: Vec<u8>) -> [Vec<u8>; 3] {
    [html("before"), middle, html("after")]
}

fn stating(off_by: i64, body: &str) -> Vec<u8> {
    let block = ok("Content-Type: text/html", body);
    record_stating((block.len() as i64 + off_by) as u64, "response", "", &block)
}

/// Where the second record starts.
fn second_offset(packing: &str) -> u64 {
    let first = html("before");
    match packing {
        "gzip by record" => gzip(first).len() as u64,
        "zstd by record" => zstd(first).len() as u64,
        _ => first.len() as u64,
    }
}

#[test]
fn a_length_that_is_off_by_a_few_bytes_costs_nothing() {
    let body = text(1);
    for off_by in -20..=20 {
        let records = between_two_pages(stating(off_by, &body));
        for (packing, bytes) in packings(&records) {
            let expected = [whole("before"), whole(&body), whole("after")];
            assert_eq!(items(&bytes), expected, "{off_by}, {packing}");
        }
        for (packing, bytes) in packings(&records[1..2]) {
            assert_eq!(items(&bytes), [whole(&body)], "{off_by} at the end, {packing}");
        }
    }
}

#[test]
fn a_length_that_is_far_off_costs_only_its_record() {
    for off_by in [-300, 100, 5000, 3 << 20, 1 << 40] {
        for (packing, bytes) in packings(&between_two_pages(stating(off_by, &text(1)))) {
            let mut found = items(&bytes);
            found.retain(|item| !matches!(item, Item::Truncated(_)));
            let [before, Item::Error(_, offset), after] = &found[..] else {
                panic!("{off_by}, {packing}: {found:?}")
            };
            assert_eq!((before, after), (&whole("before"), &whole("after")), "{off_by}, {packing}");
            assert_eq!(*offset, second_offset(packing), "{off_by}, {packing}");
        }
    }
}

#[test]
fn a_false_length_on_what_is_no_page_hides_no_page() {
    let image = ok("Content-Type: image/png", text(1).repeat(400));
    let records = between_two_pages(record_stating(3 << 20, "response", "", &image));
    let expected = [whole("before"), Item::Error(Damaged, second_offset("plain")), whole("after")];
    assert_eq!(items(&records.concat()), expected);
}

#[test]
fn a_damaged_head_costs_only_its_record() {
    let sound = String::from_utf8(html(text(1))).unwrap();
    for damaged in [
        sound.replace("Content-Length: ", "Content-Length: -"),
        sound.replace("Content-Length", "Content-Width"),
        sound.replace("WARC/1.1", "WARP/1.1"),
        sound.replace("WARC-Type", "WARC-Kind"),
        sound[..31].to_owned(),
        sound[..40].to_owned(),
        "stray words".to_owned(),
    ] {
        for (packing, bytes) in packings(&between_two_pages(damaged.clone().into())) {
            let mut found = items(&bytes);
            found.retain(
                |item| !matches!(item, Item::Error(_, at) if *at == second_offset(packing)),
            );
            assert_eq!(found.len(), items(&bytes).len() - 1, "{packing}: {damaged}");
            assert_eq!(found, [whole("before"), whole("after")], "{packing}: {damaged}");
        }
    }
}

#[test]
fn a_damaged_reply_costs_only_its_record() {
    let mut packed = gzip(text(1));
    *packed.last_mut().unwrap() ^= 1;
    for reply in [ok("Content-Type: text/html", packed), b"HTTP/1.1 OK\r\n\r\n<p>".to_vec()] {
        let found = items(&between_two_pages(response("http://example.com/", reply)).concat());
        assert!(matches!(found[1], Item::Error(Damaged | WrongFormat, _)), "{found:?}");
        assert_eq!((found.len(), &found[2]), (3, &whole("after")));
    }
}

#[test]
fn no_flipped_bit_gives_a_wrong_page_or_costs_another_record() {
    let texts = [text(1), text(2), text(3)];
    for pack in [gzip as fn(Vec<u8>) -> Vec<u8>, zstd] {
        let members = texts.each_ref().map(|text| pack(html(text)));
        let start = members[0].len();
        for place in start..start + members[1].len() {
            let mut bytes = members.concat();
            bytes[place] ^= 1 << (place % 8);
            let found = Vec::from_iter(archive(&bytes[..]).pages().map(item));
            let [first, middle @ .., last] = &found[..] else { panic!("at {place}: {found:?}") };
            assert_eq!((first, last), (&whole(&texts[0]), &whole(&texts[2])), "at {place}");
            assert!(!middle.is_empty(), "at {place}");
            for item in middle {
                assert!(matches!(item, Item::Error(..)) || *item == whole(&texts[1]), "at {place}");
            }
        }
    }
}

#[test]
fn a_member_that_was_cut_does_not_swallow_those_after_it() {
    for level in [0, 6] {
        let cut = gzip_at(level, html(text(1).repeat(20)));
        for size in (1..cut.len()).step_by(37) {
            let bytes = [&gzip(html("before")), &cut[..size], &gzip(html("after"))].concat();
            let error = Item::Error(Damaged, second_offset("gzip by record"));
            assert_eq!(items(&bytes), [whole("before"), error, whole("after")], "{level}, {size}");
        }
    }
}

#[test]
fn a_damaged_first_member_does_not_hide_that_the_archive_is_packed() {
    let mut bytes = [gzip(html(text(1))), gzip(html("after"))].concat();
    bytes[0] = b'x';
    assert_eq!(items(&bytes), [Item::Error(Damaged, 0), whole("after")]);
}

#[test]
fn an_archive_that_is_cut_gives_what_it_held_and_an_error() {
    let body = text(1);
    for (packing, bytes) in packings(&[html("before"), html(&body)]) {
        for size in 1..bytes.len() - 4 {
            let found = Vec::from_iter(archive(&bytes[..size]).pages().map(item));
            let is_between_records = found == [whole("before")]
                && (second_offset(packing) - 4..=second_offset(packing)).contains(&(size as u64));
            let Some((Item::Error(kind, _), before)) = found.split_last() else {
                assert!(is_between_records, "{packing} at {size}: {found:?}");
                continue;
            };
            assert!(*kind == CutShort || size < 4, "{packing} at {size}: {found:?}");
            for item in before {
                assert!(
                    match item {
                        Item::Whole(text) => text == "before" || *text == body,
                        Item::Truncated(text) =>
                            "before".starts_with(text) || body.starts_with(text),
                        Item::Error(..) => false,
                    },
                    "{packing} at {size}: {found:?}"
                );
            }
        }
    }
    let record = html(&body);
    let expected = [Item::Truncated(body[..304].into()), Item::Error(CutShort, 0)];
    assert_eq!(items(&record[..record.len() - 100]), expected);
}

#[test]
fn arc_finds_its_way_again_too() {
    let page = |body: &str| arc_record("http://example.com/", "text/html", ok("", body));
    let mut cut = page(&text(1));
    cut.drain(200..400);
    let offset = arc_description().len() as u64;
    let bytes = [arc_description(), cut, page(&text(2))].concat();
    assert_eq!(items(&bytes), [Item::Error(Damaged, offset), whole(text(2))]);
}

#[test]
fn a_page_cannot_forge_a_record() {
    let forgery =
        format!("{}\r\n\r\n{}{}", text(1), str::from_utf8(&html("forged")).unwrap(), text(2));
    for (packing, bytes) in packings(&between_two_pages(html(&forgery))) {
        assert_eq!(items(&bytes), [whole("before"), whole(&forgery), whole("after")], "{packing}");
        let refused = Item::Error(TooLarge, second_offset(packing));
        assert_eq!(
            items_within(300, &bytes),
            [whole("before"), refused, whole("after")],
            "{packing}"
        );
    }
}

#[test]
fn padding_is_no_damage() {
    let bytes = [gzip(html("a")), vec![0; 700], gzip(html("b")), vec![0; 700]].concat();
    assert_eq!(items(&bytes), [whole("a"), whole("b")]);
}

#[test]
fn a_source_that_fails_ends_the_archive_with_its_own_error() {
    let bytes = [gzip(html("before")), gzip(html(text(1)))].concat();
    for threads in [1, 3] {
        let source = io::Cursor::new(bytes[..bytes.len() - 50].to_vec()).chain(Broken);
        let mut pages = archive(source).map_pages(threads, |page| page);
        assert_eq!(pages.next().unwrap().unwrap().text(), "before");
        let error = pages.next().unwrap().unwrap_err();
        assert_eq!((error.kind(), error.offset()), (Io, second_offset("gzip by record")));
        assert_eq!(io::Error::from(error).kind(), io::ErrorKind::ConnectionReset);
        assert!(pages.next().is_none());
    }
}
