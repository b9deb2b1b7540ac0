//! Writes replies and archives. The command's tests and the benchmark include this file too.

#![allow(dead_code)]

use std::io::Write;

use flate2::Compression;
use flate2::write::{DeflateEncoder, GzEncoder, ZlibEncoder};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};

pub fn gzip_at(level: u32, bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::new(level));
    encoder.write_all(bytes.as_ref()).unwrap();
    encoder.finish().unwrap()
}

pub fn gzip(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    gzip_at(6, bytes)
}

pub fn zlib(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes.as_ref()).unwrap();
    encoder.finish().unwrap()
}

pub fn raw_deflate(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes.as_ref()).unwrap();
    encoder.finish().unwrap()
}

pub fn zstd(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    compress_to_vec(bytes.as_ref(), CompressionLevel::Fastest)
}

/// A zstd frame that unpacks to `blocks` times 128 KiB of `byte`, from four bytes a block.
pub fn zstd_run(byte: u8, blocks: usize) -> Vec<u8> {
    let block = |is_last| [2 | u8::from(is_last), 0, 0x10, byte];
    let all = (1..=blocks).flat_map(|number| block(number == blocks));
    b"\x28\xB5\x2F\xFD\0\x38".iter().copied().chain(all).collect()
}

/// Brotli that stores up to 64 KiB as they are.
pub fn stored_brotli(bytes: &[u8]) -> Vec<u8> {
    let header = ((bytes.len() as u32 - 1) << 4 | 1 << 20).to_le_bytes();
    [&header[..3], bytes, b"\x03"].concat()
}

pub fn chunked(size: usize, bytes: &[u8]) -> Vec<u8> {
    let chunk = |data: &[u8]| [format!("{:x}\r\n", data.len()).as_bytes(), data, b"\r\n"].concat();
    bytes.chunks(size).chain([&[][..]]).flat_map(chunk).collect()
}

/// A reply with status 200. `fields` are separated by line feeds.
pub fn ok(fields: &str, body: impl AsRef<[u8]>) -> Vec<u8> {
    let fields = String::from_iter(fields.lines().map(|field| format!("{field}\r\n")));
    [format!("HTTP/1.1 200 OK\r\n{fields}\r\n").as_bytes(), body.as_ref()].concat()
}

/// A WARC record that says that its block has `length` bytes.
pub fn record_stating(length: u64, kind: &str, fields: &str, block: &[u8]) -> Vec<u8> {
    let fields = String::from_iter(fields.lines().map(|field| format!("{field}\r\n")));
    let head = format!(
        "WARC/1.1\r\nWARC-Type: {kind}\r\nWARC-Date: 2020-01-02T03:04:05Z\r\n{fields}\
         Content-Length: {length}\r\n\r\n"
    );
    [head.as_bytes(), block, b"\r\n\r\n"].concat()
}

pub fn record(kind: &str, fields: &str, block: impl AsRef<[u8]>) -> Vec<u8> {
    record_stating(block.as_ref().len() as u64, kind, fields, block.as_ref())
}

pub fn response(url: &str, reply: impl AsRef<[u8]>) -> Vec<u8> {
    let fields = format!(
        "WARC-Record-ID: <urn:example:1>\nWARC-Target-URI: {url}\n\
         Content-Type: application/http; msgtype=response"
    );
    record("response", &fields, reply)
}

/// The record of an HTML page.
pub fn html(body: impl AsRef<[u8]>) -> Vec<u8> {
    response("https://example.com/", ok("Content-Type: text/html", body))
}

pub fn arc_record(url: &str, content_type: &str, block: impl AsRef<[u8]>) -> Vec<u8> {
    let block = block.as_ref();
    let line = format!("{url} 192.0.2.1 20080430204825 {content_type} {}\n", block.len());
    [line.as_bytes(), block, b"\n"].concat()
}

pub fn arc_description() -> Vec<u8> {
    let block = "1 0 Example\nURL IP-address Archive-date Content-type Archive-length\n";
    arc_record("filedesc://example.arc", "text/plain", block)
}

/// Each way of packing records, by name.
pub fn packings(records: &[Vec<u8>]) -> [(&'static str, Vec<u8>); 6] {
    let whole = records.concat();
    [
        ("gzip by record", records.iter().flat_map(gzip).collect()),
        ("zstd by record", records.iter().flat_map(zstd).collect()),
        ("gzip as a whole", gzip(&whole)),
        ("zstd as a whole", zstd(&whole)),
        ("gzip in blocks", whole.chunks(1021).flat_map(gzip).collect()),
        ("plain", whole),
    ]
}
