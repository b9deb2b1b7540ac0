//! A whole HTTP reply: its heads, and whatever they say was done to the body.

#![no_main]

use std::io::Read;

use unbake::http::Reply;
use unbake_fuzz::Trickle;

/// The status and the hints, or the error's message.
fn heads(source: Trickle<&[u8]>) -> Result<String, String> {
    let reply = Reply::read(source).map_err(|error| error.to_string())?;
    assert!(reply.status() >= 200);
    let said = (reply.status(), reply.reason(), reply.content_type(), reply.redirected_to());
    let said = format!("{said:?}");
    if let Ok(body) = reply.into_body() {
        let _ = body.max_size(1 << 20).read_to_end(&mut Vec::new());
    }
    Ok(said)
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&chunks, input)) = data.split_first() else { return };
    assert_eq!(heads(Trickle(input, chunks)), heads(Trickle(input, u8::MAX)));
});
