//! gzip, and inputs that are not text.

use crate::support::*;

#[test]
fn gzip_is_unpacked_by_its_signature() {
    filter("", gzip(old_page())).exits(0).prints(new_page()).says_nothing();
    filter("", gzip(gzip(old_page()))).exits(0).prints(new_page());
    filter("", gzip("")).exits(0).prints("");
    filter("-g", gzip(old_page())).prints("Shift_JIS\n");
    filter("check", gzip(new_page())).exits(0);
}

#[test]
fn members_may_split_a_character() {
    let members = Vec::from_iter(old_page().chunks(7).flat_map(gzip));
    filter("", members).exits(0).prints(new_page());
}

#[test]
fn a_cut_stream_gives_what_it_held_and_then_an_error() {
    let packed = gzip(old_page());
    filter("", &packed[..packed.len() - 4])
        .exits(2)
        .prints(new_page())
        .says("gzip stream is cut short");
    filter("", &packed[..packed.len() - 20]).exits(2).prints_part("図書館は").says("cut short");
    filter("", &packed[..3]).exits(2).prints("").says("cut short");
    filter("detect", &packed[..packed.len() - 4]).exits(2).says("cut short");
}

#[test]
fn a_wrong_checksum_is_an_error_and_writes_no_file() {
    let mut packed = gzip(old_page());
    let checksum_start = packed.len() - 8;
    packed[checksum_start] ^= 1;
    let scratch = Scratch::new();
    scratch.pipe("-o a.html", packed).exits(2).says("gzip stream is damaged");
    assert!(scratch.list(".").is_empty());
}

#[test]
fn layers_of_gzip_have_a_limit() {
    filter("", (0..5).fold(old_page(), |bytes, _| gzip(bytes))).exits(2).says("layers of gzip");
}

#[test]
fn binary_formats_are_refused_by_name() {
    let warc = b"WARC/1.1\r\nWARC-Type: response\r\n";
    let cases: [(&[u8], &str); 9] = [
        (PNG, "PNG"),
        (b"\xFF\xD8\xFF\xE0\0\x10JFIF\0", "JPEG"),
        (b"GIF89a\x01\0\x01\0\x80\0\0", "GIF"),
        (b"%PDF-1.7\n%\xE2\xE3\xCF\xD3\n", "PDF"),
        (b"PK\x03\x04\x14\0", "zip"),
        (b"\x28\xB5\x2F\xFD\x04\0", "zstd"),
        (b"RIFF\x24\0\0\0WEBPVP8 ", "WebP"),
        (warc, "WARC"),
        (&gzip(warc), "WARC"),
    ];
    for (input, name) in cases {
        for subcommand in ["", "text", "detect", "check"] {
            filter(subcommand, input).exits(2).prints("").says(name);
        }
    }
}

#[test]
fn text_that_starts_like_a_signature_is_text() {
    for text in [
        "BMW sells cars\n",
        "PK",
        "GIF89a is a format\n",
        "%PDF-1.4 is a header\n",
        "WARC/1.0 explained\n",
        "ID3 tags\n",
        "MZ\n",
        "OTTO",
        "RIFF",
        "a\0b\0\0c and then more text",
    ] {
        filter("", text).exits(0).prints(text);
    }
}
