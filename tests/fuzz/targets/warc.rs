//! A web archive: as it stands, or cut at each `|` into gzip members or zstd frames.

#![no_main]

use std::io::Cursor;

use unbake::Options;
use unbake::warc::{Archive, Page, RecordError};
use unbake_fuzz::writing::{gzip_at, html, zstd};
use unbake_fuzz::{Trickle, choose};

fn line(page: Result<Page, RecordError>) -> String {
    page.map_or_else(|error| format!("{error:?}"), |page| format!("{page:?}"))
}

fn lines(archive: &[u8], max_record: u64, setting: u8, threads: usize) -> Vec<String> {
    let options = Options::new().force(unbake::Encoding::UTF_8);
    let source = Trickle(Cursor::new(archive.to_vec()), setting);
    Archive::new(source, &options).max_record(max_record).map_pages(threads, line).collect()
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [mut setting, chunks, ref input @ ..] = *data else { return };
    let max_record = choose(&mut setting, &[100, 1 << 20]);
    let packers: [fn(&[u8]) -> Vec<u8>; 3] =
        [<[u8]>::to_vec, |part| gzip_at(0, part), |part| zstd(part)];
    let pack = choose(&mut setting, &packers);
    let mut archive = Vec::from_iter(input.split(|&byte| byte == b'|').take(8).flat_map(pack));
    let is_packed = !pack(b"").is_empty();
    if is_packed {
        archive.extend(pack(&html("the last page")));
    }
    let found = lines(&archive, max_record, u8::MAX, 1);
    let threads = choose(&mut setting, &[1, 1, 1, 2]);
    assert_eq!(lines(&archive, max_record, chunks, threads), found);
    assert!(!is_packed || found.last().is_some_and(|line| line.contains("the last page")));
});
