//! Replies as they were sent, and as curl prints them.

use std::io::Read;

use unbake::ContainerError;
use unbake::ContainerErrorKind::{self, CutShort, Damaged, Io, UnexpectedArchive, WrongFormat};
use unbake::http::{Body, Reply};

use crate::reading::{Broken, Trickle, words};
use crate::writing::*;

const PAGE: &[u8] =
    b"<p>Le caf\xE9 de la biblioth\xE8que ferme plus t\xF4t pendant l'\xE9t\xE9.</p>\n";
const CHUNKED: &str = "Transfer-Encoding: chunked";

type Outcome = (Vec<u8>, Option<ContainerErrorKind>);

fn drain(body: Result<Body<impl Read>, ContainerError>) -> Outcome {
    let mut bytes = Vec::new();
    let read = body.and_then(|mut body| Ok(body.read_to_end(&mut bytes)?));
    (bytes, read.err().map(|error| error.kind()))
}

/// The body, and what is wrong with it. Neither may depend on how the bytes arrive.
#[track_caller]
fn body(reply: &[u8]) -> Outcome {
    let read = |size| drain(Reply::read(Trickle(reply, size)).and_then(Reply::into_body));
    assert_eq!(read(1), read(u64::MAX), "when it trickles");
    read(u64::MAX)
}

fn sound(page: impl AsRef<[u8]>) -> Outcome {
    (page.as_ref().to_vec(), None)
}

#[test]
fn each_coding_is_undone_once_whoever_has_been_at_it() {
    let long = words(&mut fastrand::Rng::with_seed(1), 5000);
    for page in [PAGE, long.as_bytes(), b"a"] {
        let codings = [
            ("gzip", gzip(page)),
            ("X-GZIP", gzip(page)),
            ("deflate", zlib(page)),
            ("deflate", raw_deflate(page)),
            ("deflate", gzip(page)),
            ("gzip", zlib(page)),
            ("zstd", zstd(page)),
            ("br", stored_brotli(page)),
            ("deflate, gzip", gzip(zlib(page))),
            ("gzip, br", stored_brotli(&gzip(page))),
            ("gzip, gzip", gzip(page)),
            ("identity", gzip(page)),
        ];
        for (coding, packed) in codings {
            let field = format!("Content-Encoding: {coding}");
            let in_chunks = format!("{field}\n{CHUNKED}");
            assert_eq!(body(&ok(&field, &packed)), sound(page), "{coding}");
            assert_eq!(body(&ok(&in_chunks, chunked(20, &packed))), sound(page), "{coding}");
            assert_eq!(body(&ok(&in_chunks, &packed)), sound(page), "{coding}, chunks undone");
            assert_eq!(body(&ok(&in_chunks, page)), sound(page), "{coding}, all undone");
        }
    }
    assert_eq!(
        body(&ok("Transfer-Encoding: deflate, chunked", chunked(9, &zlib(PAGE)))),
        sound(PAGE)
    );
}

#[test]
fn brotli_from_its_own_encoder_is_read() {
    let packed = b"\x1B\x15\x0D\xE0\x1D\x07\x76\x2C\x36\x26\xFC\xF8\xDD\x18\xA1\xD2\x9B\x07\xED\
        \x4D\x4E\x9A\xA5\xD1\xB5\x8B\x0F\x15\x1C\x70\xC8\x01\xFB\xB1\xA5\x69\x60\x91\
        \x70\x55\xBB\x65\xCE\x66\x1A\x9B\x68\x20\x94\x42\x56\x12\xE4\x86\xC6\x6A\x20\
        \xA6\x08\xA9\xDF\x48\x00\xD0\x01";
    let page = "<p>The reading room of the library is closed for the holidays.</p>\n".repeat(50);
    assert_eq!(body(&ok("Content-Encoding: br", packed)), sound(page));
    assert_eq!(body(&ok("Content-Encoding: br", &packed[..30])).1, Some(CutShort));
}

#[test]
fn text_is_never_taken_for_a_stream() {
    let mut rng = fastrand::Rng::with_seed(2);
    let sentences = [
        ("Shift_JIS", "カタログの図書館は来週の月曜日から休館します。"),
        ("windows-1251", "В понедельник читальный зал будет закрыт. "),
        ("UTF-8", "Die Bücherei öffnet im März früher. "),
    ];
    for first in (b' '..=b'~').chain(*b"\t\r\n") {
        for (label, sentence) in sentences {
            let encoder = encoding_rs::Encoding::for_label(label.as_bytes()).unwrap();
            let size = rng.usize(2..20);
            let text = words(&mut rng, size) + &sentence.repeat(rng.usize(..60));
            let page = [&[first][..], &encoder.encode(&text).0].concat();
            for fields in ["Content-Encoding: br", "Content-Encoding: deflate", CHUNKED] {
                let read = drain(Reply::read(&ok(fields, &page)[..]).and_then(Reply::into_body));
                assert_eq!(read, sound(&page), "{fields}: {text}");
            }
        }
    }
    let wide = Vec::from_iter(
        "Читальный зал закрыт. ".repeat(30).encode_utf16().flat_map(u16::to_le_bytes),
    );
    assert_eq!(body(&ok("Content-Encoding: gzip", &wide)), sound(wide));
}

#[test]
fn sloppy_chunks_are_read() {
    for chunks in [
        "3;name=value\r\nabc\r\n2 \r\nde\r\n0\r\n\r\n",
        "00000003\nabc\n2\nde\n0\n\n",
        "5\r\nabcde\r\n0\r\nExpires: never\r\nServer-Timing: a\r\n\r\n",
        "5\r\nabcde\r\n0\r\n",
        "5\r\nabcde\r\n0",
        "\r\n5\r\nabcde\r\n0\r\n\r\n",
    ] {
        assert_eq!(body(&ok(CHUNKED, chunks)), sound("abcde"), "{chunks:?}");
    }
    assert_eq!(body(&ok(CHUNKED, "0\r\n\r\n")), sound(""));
    let long = PAGE.repeat(3000);
    assert_eq!(body(&ok(CHUNKED, chunked(100_000, &long))), sound(long));
}

#[test]
fn a_long_first_chunk_may_have_bare_line_feeds() {
    let text = "a line\n".repeat(10_000);
    assert_eq!(body(&ok(CHUNKED, format!("{:x}\n{text}\n0\n\n", text.len()))), sound(text));
}

#[test]
fn a_wrong_first_size_is_damage_and_never_text() {
    let more = String::from_utf8(chunked(4000, &[b'a'; 70_000])).unwrap();
    for chunks in [
        "5\r\nplain words\r\n0\r\n\r\n".to_owned(),
        "5\nplain words\n0\n\n".to_owned(),
        "5\r\n\n  <p>a page".to_owned(),
        format!("5\r\nplain words\r\n{more}"),
    ] {
        assert_eq!(body(&ok(CHUNKED, &chunks)).1, Some(Damaged), "{:?}", &chunks[..14]);
    }
}

#[test]
fn a_page_that_starts_with_a_number_is_not_chunks() {
    let count = String::from_iter((1..40).map(|number| format!("{number}\r\n")));
    for page in [&count, "42", "42\n", "0", "0\r\nis a number", "cafe\nau lait", "1001\r\n1002\r\n"]
    {
        assert_eq!(body(&ok(CHUNKED, page)), sound(page), "{page:?}");
    }
}

#[test]
fn every_cut_is_noticed() {
    let wire = [
        (CHUNKED, chunked(20, PAGE), 4, "\r\n\r\n".len()),
        ("Content-Encoding: gzip", gzip(PAGE), 2, 0),
        ("Content-Encoding: zstd", zstd(PAGE), 4, 0),
        ("Content-Encoding: deflate", zlib(PAGE), 2, 0),
        ("Content-Encoding: br", stored_brotli(PAGE), 3, 0),
    ];
    for (field, sent, recognisable, dispensable) in wire {
        for size in recognisable..sent.len() - dispensable {
            let (bytes, error) = body(&ok(field, &sent[..size]));
            assert_eq!(error, Some(CutShort), "{field} at {size}");
            assert!(PAGE.starts_with(&bytes), "{field} at {size}");
        }
    }
}

#[test]
fn damage_is_an_error_after_what_came_before() {
    let mut chunks = chunked(30, &PAGE.repeat(3));
    chunks.drain(120..123);
    let (bytes, error) = body(&ok(CHUNKED, chunks));
    assert_eq!((&bytes[..PAGE.len()], error), (PAGE, Some(Damaged)));
    assert_eq!(body(&ok(CHUNKED, "5\r\n<p>too long\r\n0\r\n\r\n")).1, Some(Damaged));

    for (coding, mut packed) in [("gzip", gzip(PAGE)), ("zstd", zstd(PAGE))] {
        *packed.last_mut().unwrap() ^= 1;
        let read = body(&ok(&format!("Content-Encoding: {coding}"), packed));
        assert_eq!(read, (PAGE.to_vec(), Some(Damaged)), "{coding}");
    }
    let noise = &gzip(words(&mut fastrand::Rng::with_seed(3), 2000))[100..];
    for coding in ["gzip", "compress", "zstd"] {
        assert_eq!(
            body(&ok(&format!("Content-Encoding: {coding}"), noise)),
            (vec![], Some(Damaged))
        );
    }
}

#[test]
fn what_follows_a_stream_is_ignored_in_a_reply_but_only_as_padding_in_a_file() {
    let followed_by = |tail: &[u8]| [&gzip(PAGE), tail].concat();
    for tail in [&b"\r\n"[..], &[0; 500]] {
        assert_eq!(body(&ok("Content-Encoding: gzip", followed_by(tail))), sound(PAGE));
        assert_eq!(drain(Body::from_reader(&followed_by(tail)[..])), sound(PAGE));
    }
    let commented = followed_by(b"<!-- served from the cache -->");
    assert_eq!(body(&ok("Content-Encoding: gzip", &commented)), sound(PAGE));
    assert_eq!(drain(Body::from_reader(&commented[..])), (PAGE.to_vec(), Some(Damaged)));
    let frames = [zstd("one "), b"\x50\x2A\x4D\x18\x01\0\0\0x".to_vec(), zstd("two")].concat();
    assert_eq!(body(&ok("Content-Encoding: zstd", frames)), sound("one two"));
}

#[test]
fn trailers_that_curl_prints_are_not_text() {
    let fields = "Transfer-Encoding: chunked\nTrailer: Server-Timing, Digest";
    let long = PAGE.repeat(500);
    for page in [PAGE, b"no line end", &long] {
        let printed = [page, b"digest: sha-256=a\r\nServer-Timing: total;dur=3\r\n"].concat();
        assert_eq!(body(&ok(fields, printed)), sound(page));
        assert_eq!(body(&ok(fields, page)), sound(page));
    }
    let about = "Digest: a field that some servers send\r\nand more\r\n";
    assert_eq!(body(&ok(fields, about)), sound(about));
}

#[test]
fn a_range_is_a_page_only_if_it_is_all_of_it() {
    let range = |range: &str, sent: &[u8]| {
        body(
            &[format!("HTTP/1.1 206 Partial Content\r\n{range}\r\n\r\n").as_bytes(), sent].concat(),
        )
    };
    assert_eq!(range("Content-Range: bytes 0-7/8", b"<p>Hello"), sound("<p>Hello"));
    for part in [
        "Content-Range: bytes 0-7/5000",
        "Content-Range: bytes 1-8/9",
        "Content-Range: bytes 0-7/*",
        "A: b",
    ] {
        assert_eq!(range(part, b"<p>Hello"), (b"<p>Hello".to_vec(), Some(CutShort)), "{part}");
    }
}

#[test]
fn a_proxys_reply_hides_no_status() {
    for field in [CHUNKED, "Content-Type: text/plain", "Content-Length: 0", ""] {
        let printed = ok(field, "HTTP/1.1 404 Not Found\r\n\r\nSorry");
        let reply = Reply::read(&printed[..]).unwrap();
        assert_eq!((reply.status(), reply.reason()), (404, "Not Found"), "{field}");
    }
    for field in ["Content-Length: 24", "Content-Type: message/http", "ETag: \"1\""] {
        let transcript = "HTTP/1.1 404 Not Found\r\n";
        assert_eq!(body(&ok(field, transcript)), sound(transcript), "{field}");
    }
}

#[test]
fn a_reply_gives_its_hints() {
    let printed = b"HTTP/2 301\r\nlocation: //example.jp/A\r\n\r\nHTTP/2 200\r\nset-cookie: \0\r\n\
        content-type: text/plain\r\ncontent-type: text/html\r\n\r\n";
    let reply = Reply::read(&printed[..]).unwrap();
    assert_eq!(reply.redirected_to(), Some("http://example.jp/A"));
    assert_eq!(reply.content_type(), Some(&b"text/plain, text/html"[..]));
}

#[test]
fn errors_can_be_matched() {
    assert_eq!(body(PAGE).1, Some(WrongFormat));
    assert_eq!(body(b"").1, Some(CutShort));
    assert_eq!(body(&ok("Content-Encoding: gzip", gzip("%PDF-1.7\n"))).1, Some(WrongFormat));
    for (name, archive) in packings(&[html("a")]) {
        assert_eq!(drain(Body::from_reader(&archive[..])).1, Some(UnexpectedArchive), "{name}");
    }
    assert_eq!(drain(Body::from_reader(&arc_description()[..])).1, Some(UnexpectedArchive));
    assert_eq!(Reply::read(b"HTTP/1.1 2".chain(Broken)).unwrap_err().kind(), Io);
}

#[test]
fn tar_is_refused_and_text_like_it_is_not() {
    let mut block = [0; 512];
    block[..6].copy_from_slice(b"a.html");
    block[100..108].copy_from_slice(b"0000644\0");
    block[148..156].fill(b' ');
    let sum: u32 = block.iter().map(|&byte| u32::from(byte)).sum();
    block[148..155].copy_from_slice(format!("{sum:06o}\0").as_bytes());
    let tar = [&block, PAGE].concat();
    for packed in [gzip(&tar), tar] {
        let refusal = Body::from_reader(Trickle(&packed[..], 1)).unwrap_err();
        assert_eq!(refusal.to_string(), "this is a tar archive, not a page or text");
    }
    let padded = [&b"a.html"[..], &[0; 600]].concat();
    for text in [padded, "0123 ".repeat(200).into_bytes()] {
        assert_eq!(drain(Body::from_reader(&text[..])), sound(&text));
    }
}

#[test]
fn the_sources_own_error_comes_through_every_layer() {
    let sent = ok(CHUNKED, chunked(30, &gzip(words(&mut fastrand::Rng::with_seed(4), 900))));
    let mut body = Reply::read(sent[..400].chain(Broken)).unwrap().into_body().unwrap();
    let error = body.read_to_end(&mut Vec::new()).unwrap_err();
    assert_eq!(error.kind(), std::io::ErrorKind::ConnectionReset);
    assert!(body.read(&mut [0]).is_err(), "it does not then pass for an end");
}

#[test]
fn a_reply_that_a_client_parsed_is_judged_as_one_from_the_wire() {
    let read = |status, fields: &[(&str, &str)], bytes: &[u8]| {
        drain(Reply::from_parts(status, fields.iter().copied(), bytes).into_body())
    };
    let packed = [("content-encoding", "gzip"), ("content-length", "999")];
    assert_eq!(read(200, &packed, &gzip(PAGE)), sound(PAGE));
    assert_eq!(read(200, &packed, PAGE), sound(PAGE));
    assert_eq!(read(200, &packed[1..], PAGE), (PAGE.to_vec(), Some(CutShort)));
    assert_eq!(read(206, &[], PAGE).1, Some(CutShort));
    assert_eq!(read(200, &[], b"%PDF-1.7\n").1, Some(WrongFormat));

    let like_chunks = b"1\r\na\r\n0\r\n\r\n";
    assert_eq!(read(200, &[("Transfer-Encoding", "chunked")], like_chunks), sound(like_chunks));
    assert_eq!(read(200, &[("Server", "a\nContent-Length: 999")], PAGE), sound(PAGE));
}
