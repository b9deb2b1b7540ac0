//! Sound archives of each kind, and what a page says of its record.

use serde_json::json;
use unbake::warc::{Archive, Page};
use unbake::{ContainerErrorKind, ErrorMode, Options, Policy, Verdict};

use crate::reading::*;
use crate::writing::*;

const FRENCH: &str = "<p>Le café de la bibliothèque ferme plus tôt pendant l'été.";

fn latin1(text: &str) -> Vec<u8> {
    text.chars().map(|char| char as u8).collect()
}

#[test]
fn each_format_is_read_in_each_packing() {
    let long = words(&mut fastrand::Rng::with_seed(1), 3000);
    let reply = |body: &[u8]| ok("Content-Type: text/html", body);
    let warc = [record("warcinfo", "", "software: a test"), html(latin1(FRENCH)), html(&long)];
    let with_version = |version: &str| {
        Vec::from_iter(warc.iter().map(|record| [version.as_bytes(), &record[8..]].concat()))
    };
    let conversion = |text| record("conversion", "Content-Type: text/plain", text);
    let arc = |body| arc_record("http://example.com/", "text/html", reply(body));
    let formats = [
        with_version("WARC/0.17"),
        with_version("WARC/0.18"),
        with_version("WARC/1.0"),
        with_version("WARC/1.1"),
        vec![conversion(FRENCH), conversion(&long)],
        vec![arc_description(), arc(&latin1(FRENCH)), arc(long.as_bytes())],
    ];
    for (number, records) in formats.iter().enumerate() {
        for (packing, bytes) in packings(records) {
            assert_eq!(items(&bytes), [whole(FRENCH), whole(&long)], "format {number}, {packing}");
        }
    }
    assert_eq!(items(b""), []);
}

#[test]
fn a_page_serializes_as_the_commands_line() {
    let reply = b"HTTP/1.1 404 Not Found\r\nContent-Type: text/html; charset=latin1\r\n\r\ncaf\xE9";
    let bytes = response("<https://example.fr/>", reply);
    let page = archive(&bytes[..]).path("a.warc").check(true).pages().next().unwrap().unwrap();
    let line = serde_json::to_value(&page).unwrap();
    let own = json!({
        "path": "a.warc", "offset": 0, "id": "<urn:example:1>", "url": "https://example.fr/",
        "date": "2020-01-02T03:04:05Z", "status": 404, "content_type": "text/html; charset=latin1",
        "truncated": false, "action": "converted", "text": "café",
    });
    let mut expected = serde_json::Map::new();
    for part in [own, json!(page.report()), json!(page.assessment())] {
        expected.extend(part.as_object().unwrap().clone());
    }
    assert_eq!(line, json!(expected));
    assert_eq!(line["source"], "header");

    let error = archive(&b"<p>a page"[..]).path("b").pages().next().unwrap().unwrap_err();
    let message = "this does not start as a WARC or ARC archive";
    assert_eq!(json!(error), json!({ "path": "b", "offset": 0, "error": message }));
}

#[test]
fn an_offset_leads_to_its_record() {
    let records = [record("request", "", "GET /"), html("one"), html("two")];
    let whole = records.concat();
    for (packing, bytes) in packings(&records) {
        let counted = if packing.ends_with("by record") { &bytes } else { &whole };
        for page in pages(&bytes) {
            assert_eq!(
                pages(&counted[page.offset() as usize..])[0].text(),
                page.text(),
                "{packing}"
            );
        }
    }
}

#[test]
fn only_html_xml_and_plain_text_are_pages() {
    let typed = |content_type: &str, body: &[u8]| {
        response("http://example.com/", ok(&format!("Content-Type: {content_type}"), body))
    };
    let png = b"\x89PNG\r\n\x1A\n\0\0\0\rIHDR";
    let reply = ok("Content-Type: text/html", "a");
    let no_pages = [
        typed("text/css", b"a {}"),
        typed("application/javascript", b"a()"),
        typed("application/json", b"1"),
        typed("image/png", png),
        typed("text/html", png),
        typed("text/html", &gzip(png)),
        typed("application/octet-stream", b"some bytes"),
        typed("", b"\x01\x02\x03"),
        typed("", b""),
        record("response", "Content-Type: text/dns", "example.com. 60 IN A 192.0.2.1"),
        record("revisit", "Content-Type: application/http", &reply),
        record("metadata", "Content-Type: text/plain", "via: a link"),
    ];
    assert_eq!(items(&no_pages.concat()), []);
    let html = "<!DOCTYPE html><meta charset=utf-8>a";
    for page in [
        typed("TEXT/HTML", html.as_bytes()),
        typed("application/rss+xml", html.as_bytes()),
        typed("text/plain", html.as_bytes()),
        typed("application/octet-stream", html.as_bytes()),
        typed("", html.as_bytes()),
        record("resource", "Content-Type: text/html", html),
        record("response", "Content-Type: application/http", html),
        arc_record("ftp://example.com/a", "text/plain", html),
    ] {
        assert_eq!(items(&page), [whole(html)], "{}", String::from_utf8_lossy(&page));
    }
}

#[test]
fn what_a_crawler_wrote_about_itself_is_no_page() {
    let at =
        |url| record("resource", &format!("WARC-Target-URI: {url}\nContent-Type: text/plain"), "a");
    for url in ["<metadata://gnu.org/software/wget/warc/wget_arguments.txt>", "urn:X-wpull:log"] {
        assert_eq!(items(&at(url)), [], "{url}");
    }
    assert_eq!(items(&arc_record("metadata://example.dk/crawl/logs", "text/plain", "a")), []);
    for url in ["https://example.com/metadata:a", "urn:isbn:0000000000", "file:///a.txt"] {
        assert_eq!(items(&at(url)), [whole("a")], "{url}");
    }
}

#[test]
fn html_under_an_odd_type_is_a_page() {
    let texts = |served: &str, identified: &str, body: &[u8]| {
        let fields = format!("WARC-Identified-Payload-Type: {identified}");
        let bytes = record("response", &fields, ok(&format!("Content-Type: {served}"), body));
        let pages = archive(&bytes[..]).visible_text(true).pages();
        Vec::from_iter(pages.map(|page| page.unwrap().take_text()))
    };
    let (php, page) = ("application/x-httpd-php", b"\n<!-- a --><HTML><p>Open");
    assert_eq!(texts("text/htm", "", b"Open<br>"), ["Open\n"]);
    assert_eq!(texts(php, "", page), ["Open\n"]);
    assert_eq!(texts(php, "", &gzip(page)), ["Open\n"]);
    assert_eq!(texts("text/x-perl", "text/html", b"Open<br>"), ["Open\n"]);
    assert_eq!(texts("text/x-a; charset=koi8-r", "", b"<p>\xCD\xC9\xD2"), ["мир\n"]);

    assert!(texts(php, "text/x-php", b"<?php echo '<p>';").is_empty());
    assert!(texts("text/javascript", "text/html", b"<!--\nwrite('<p>');\n//-->").is_empty());
    assert!(texts("application/x-plist", "", b"<?xml version='1.0'?><plist>").is_empty());
    assert!(texts("text/css\nContent-Encoding: br", "", &gzip(page)[4..]).is_empty());
}

#[test]
fn a_reply_is_read_as_it_was_stored() {
    let fields = "Content-Type: text/html\nContent-Encoding: gzip\nTransfer-Encoding: chunked";
    let transcript = "HTTP/1.1 404 Not Found\r\n\r\nas a server would say";
    for (reply, text) in [
        (ok(fields, chunked(7, &gzip("<p>a"))), "<p>a"),
        (ok("Content-Encoding: gzip\nContent-Length: 900", "<p>unpacked"), "<p>unpacked"),
        (b"HTTP/1.0 200\nContent-Type: text/html\n\n<p>bare".to_vec(), "<p>bare"),
        ([&b"HTTP/1.1 100 Continue\r\n\r\n"[..], &ok("", "<p>a")].concat(), "<p>a"),
        (b"HTTP/1.1 302 Found\r\nContent-Type: text/html\r\n".to_vec(), ""),
        (ok("Content-Type: text/plain", transcript), transcript),
    ] {
        assert_eq!(items(&response("http://example.com/", reply)), [whole(text)]);
    }
}

#[test]
fn a_part_of_a_page_is_marked() {
    let stored = |reply: Vec<u8>| response("http://example.com/", reply);
    let packed = gzip("<p>a");
    for record in [
        record("response", "WARC-Truncated: length", ok("", "<p>a")),
        record("response", "WARC-Segment-Number: 1", ok("", "<p>a")),
        stored(ok("Content-Length: 900", "<p>a")),
        stored(ok("Transfer-Encoding: chunked", "9\r\n<p>a")),
        stored(ok("Content-Encoding: gzip", &packed[..packed.len() - 8])),
        stored(b"HTTP/1.1 206\r\nContent-Range: bytes 0-3/9\r\n\r\n<p>a".to_vec()),
    ] {
        assert_eq!(items(&record), [Item::Truncated("<p>a".into())]);
    }
}

#[test]
fn the_line_of_an_arc_record_is_read_around_its_date() {
    let reply = "HTTP/1.0 200 OK\n\nhi";
    let lines: [&[u8]; 2] = [
        b"http://example.com/a b\xE9 192.0.2.1 20080430204825 text/html; charset=x 19\n",
        b"http://example.com/a b\xE9 192.0.2.1 20080430204825 text/html 200 - - 151 a.arc 19\n",
    ];
    for line in lines {
        let page = &pages(&[&arc_description(), line, reply.as_bytes()].concat())[0];
        assert_eq!(page.url(), Some("http://example.com/a b%E9"));
        assert_eq!((page.date(), page.id()), (Some("2008-04-30T20:48:25Z"), None));
        assert_eq!((page.status(), page.text()), (Some(200), "hi"));
    }
}

#[test]
fn options_and_hints_reach_each_record() {
    let first = |archive: Archive<&[u8]>| archive.pages().next().unwrap();
    let encoding = |page: Page| page.report().detection().encoding().name();
    let koi8 = response("http://a.ru/", ok("Content-Type: text/html; charset=koi8-r", b"<b>\xC1"));
    let browser = Options::new().policy(Policy::Browser);
    assert_eq!(encoding(first(Archive::new(&koi8, &browser)).unwrap()), "KOI8-R");
    let overriding = browser.content_type("text/html; charset=latin1");
    assert_eq!(encoding(first(Archive::new(&koi8, &overriding)).unwrap()), "windows-1252");

    let shop = b"<p>\xCB\xDC\xC5\xB9</p>";
    for url in ["https://example.jp/", "https://example.cn/"] {
        let page = pages(&response(url, ok("", shop))).remove(0);
        assert_eq!(page.report(), Options::new().url(url).decode(shop).unwrap().report());
    }

    let bytes = html("<script>a()</script><p>Hello");
    let page = first(archive(&bytes[..]).visible_text(true)).unwrap();
    assert_eq!((page.text().trim(), page.assessment()), ("Hello", None));
    let demanding = Archive::new(&bytes[..], &Options::new().min_chars(9)).check(true);
    assert_eq!(first(demanding).unwrap().assessment().unwrap().verdict(), Verdict::Empty);

    let bytes = [html(b"\xEF\xBB\xBF\xFF"), html("next")].concat();
    let strict = Archive::new(&bytes[..], &Options::new().errors(ErrorMode::Strict));
    let expected = [Item::Error(ContainerErrorKind::Undecodable, 0), whole("next")];
    assert_eq!(Vec::from_iter(strict.pages().map(item)), expected);
}
