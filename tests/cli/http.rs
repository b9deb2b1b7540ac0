//! `--http` on replies written out by hand; `fetch` has the real curl.

use encoding_rs::{EUC_JP, KOI8_R};

use crate::support::*;

/// Line ends in `heads` become CRLF.
fn reply(heads: &str, body: impl AsRef<[u8]>) -> Vec<u8> {
    [heads.replace('\n', "\r\n").as_bytes(), b"\r\n\r\n", body.as_ref()].concat()
}

#[test]
fn only_the_last_head_describes_the_body() {
    let heads = "HTTP/1.1 407 Proxy Authentication Required\nContent-Length: 900\n\n\
        HTTP/1.1 200 Connection established\nContent-Type: text/html\n\n\
        HTTP/1.0 200 OK\nProxy-Agent: tunnel\n\n\
        HTTP/1.1 301 Moved\nLocation: /new\nContent-Type: text/html; charset=big5\nContent-Length: 9000\n\n\
        HTTP/2 103\nlink: </a.css>\n\n\
        HTTP/2 200 \ncontent-type: text/plain; charset=koi8-r";
    let input = reply(heads, encode(KOI8_R, RUSSIAN));
    filter("--http", &input).exits(0).prints(RUSSIAN).says_nothing();
    let line = filter("detect --http --json", &input).json();
    assert_eq!((&line["encoding"], &line["source"]), (&"KOI8-R".into(), &"header".into()));
}

#[test]
fn sloppy_heads_are_read() {
    let heads: [&[u8]; 4] = [
        b"HTTP/1.0 200\nCONTENT-TYPE:text/plain;charset=koi8-r\n\n",
        b"HTTP/1.1 200 OK\r\nContent-Type : text/plain;\r\n\tcharset=koi8-r\r\n\r\n",
        b"HTTP/1.1 200 \xEF\xEB\r\nno colon\r\nServer: \xFF\r\nContent-Type: text/plain; charset=koi8-r\r\n\r\n",
        b"HTTP/3 200\r\nContent-Type: text/plain; charset=koi8-r\r\nContent-Type: text/plain\r\n\r\n",
    ];
    for head in heads {
        filter("--http --policy browser", [head, b"\xC1"].concat()).exits(0).prints("а");
    }
}

#[test]
fn a_given_content_type_wins_unless_it_is_empty() {
    let input = reply("HTTP/2 200\ncontent-type: text/plain; charset=koi8-r", b"\xC1");
    filter("--http --policy browser --content-type text/plain;charset=latin1", &input).prints("Á");
    filter("--http --policy browser --content-type=", &input).prints("а");
}

#[test]
fn a_redirect_gives_the_host_as_a_hint() {
    let body = encode(EUC_JP, "<p>本店</p>");
    let hinted = filter("detect --json --url https://example.jp/", &body).stdout;
    assert_ne!(hinted, filter("detect --json --url https://example.cn/", &body).stdout);
    let heads =
        "HTTP/2 302\nlocation: https://example.jp/a\n\nHTTP/2 302\nlocation: /b\n\nHTTP/2 200";
    filter("detect --json --http --url https://example.cn/", reply(heads, body)).prints(hinted);
}

#[test]
fn a_body_may_itself_start_like_a_head() {
    let transcript = "HTTP/1.1 404 Not Found\r\n\r\nas a server would say";
    filter("--http", reply("HTTP/2 200\ncontent-type: text/plain", transcript))
        .exits(0)
        .prints(transcript);
    for body in ["HTTP/2 is a protocol", "HTTP/"] {
        filter("--http", reply("HTTP/2 200", body)).exits(0).prints(body);
    }
}

#[test]
fn no_whole_page_is_exit_3_with_the_cause() {
    for (input, cause) in [
        (reply("HTTP/1.1 404 Not Found", "<p>Sorry</p>"), "HTTP status 404 Not Found"),
        (reply("HTTP/2 301\nlocation: /unfollowed", "Moved"), "HTTP status 301\n"),
        (reply("HTTP/1.1 100 Continue", ""), "cut short"),
        (b"HTTP/1.1 200 OK\r\nContent-Ty".to_vec(), "cut short"),
        (Vec::new(), "no reply"),
    ] {
        for subcommand in ["", "text", "detect", "check"] {
            filter(&format!("{subcommand} --http -q"), &input).exits(3).prints("").says(cause);
        }
    }
    assert_eq!(
        filter("check --http --json", reply("HTTP/2 503", "")).exits(3).json()["error"],
        "HTTP status 503"
    );
}

#[test]
fn a_short_body_reaches_stdout_but_no_file() {
    let input = reply("HTTP/2 200\ncontent-length: 5000", old_page());
    let cause = format!("cut short: {} of 5000 bytes", old_page().len());
    let scratch = Scratch::new();
    scratch.pipe("--http", &input).exits(3).prints(new_page()).says(&cause);
    scratch.pipe("--http -o a.html", &input).exits(3);
    assert!(scratch.list(".").is_empty());

    let packed = gzip(old_page());
    for fields in [format!("content-length: {}", packed.len()), "transfer-encoding: chunked".into()]
    {
        let heads = format!("HTTP/1.1 200 OK\ncontent-encoding: gzip\n{fields}");
        filter("--http", reply(&heads, &packed[..packed.len() - 12])).exits(3).says("cut short");
    }
}

#[test]
fn a_length_that_is_not_the_bodys_is_ignored() {
    for fields in ["content-encoding: gzip", "content-encoding: br", "transfer-encoding: chunked"] {
        let input = reply(&format!("HTTP/1.1 200 OK\ncontent-length: 5000\n{fields}"), old_page());
        filter("--http", input).exits(0).prints(new_page());
    }
    filter("--http", reply("HTTP/2 200\ncontent-length: 5", old_page()))
        .exits(0)
        .prints(new_page());
}

#[test]
fn a_body_that_curl_left_compressed_is_unpacked() {
    let deflated = &gzip(old_page())[10..];
    let input = reply("HTTP/2 200\ncontent-encoding: deflate", deflated);
    filter("--http", input).exits(0).prints(new_page());
}

#[test]
fn input_with_no_head_or_too_much_is_exit_2() {
    filter("--http", old_page()).exits(2).prints("").says("no HTTP response head");
    let cookies = |count| reply(&format!("HTTP/2 200{}", "\nset-cookie: a=b".repeat(count)), "ok");
    filter("--http", cookies(10_000)).exits(0).prints("ok");
    filter("--http", cookies(40_000)).exits(2).says("512 KiB");
    filter("--http", "HTTP/1.1 100 Continue\r\n\r\n".repeat(30_000)).exits(2).says("512 KiB");
}

#[test]
fn a_reply_is_read_as_it_was_sent() {
    let packed = gzip(old_page());
    let size = format!("{:x}\r\n", packed.len());
    let chunks = [size.as_bytes(), &packed, b"\r\n0\r\nExpires: never\r\n\r\n"].concat();
    let heads = "HTTP/1.1 200 OK\nTransfer-Encoding: chunked\nContent-Encoding: gzip";
    filter("--http", reply(heads, &chunks)).exits(0).prints(new_page()).says_nothing();
    filter("--http", reply(heads, &chunks[..90])).exits(3).says("cut short");
    let mut damaged = chunks;
    damaged[size.len() + packed.len() - 8] ^= 1;
    filter("--http", reply(heads, damaged)).exits(2).says("gzip stream is damaged");
}

#[test]
fn a_part_of_a_page_or_a_status_behind_a_proxy_is_exit_3() {
    let part = reply("HTTP/1.1 206 Partial Content\nContent-Range: bytes 0-7/5000", "<p>Hello");
    filter("--http", part).exits(3).prints("<p>Hello").says("only a part");
    let tunnelled = reply("HTTP/1.1 200 OK\nContent-Type: text/plain", reply("HTTP/1.1 404", ""));
    filter("--http", tunnelled).exits(3).says("404");
}
