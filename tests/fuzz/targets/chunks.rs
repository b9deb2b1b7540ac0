//! The body of a chunked reply, as it stands and cut into real chunks.

#![no_main]

use std::io::Read;

use unbake::http::Reply;
use unbake_fuzz::Trickle;
use unbake_fuzz::writing::{chunked, ok};

fn body(sent: &[u8], setting: u8) -> (Vec<u8>, Option<String>) {
    let (reply, mut bytes) = (ok("Transfer-Encoding: chunked\nETag: a", sent), Vec::new());
    let body = Reply::read(Trickle(&reply[..], setting)).and_then(Reply::into_body);
    let read = body.and_then(|body| Ok(body.max_size(1 << 20).read_to_end(&mut bytes)?));
    (bytes, read.err().map(|error| error.to_string()))
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&setting, input)) = data.split_first() else { return };
    assert_eq!(body(input, setting), body(input, u8::MAX));
    // The first byte keeps the page from having a signature.
    let page = [b"<", input].concat();
    assert_eq!(body(&chunked(1 + usize::from(setting), &page), setting), (page, None));
});
