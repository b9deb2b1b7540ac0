//! The command's reader of HTTP response heads.

#![no_main]

#[path = "../../../src/bin/unbake/input/head.rs"]
#[allow(dead_code)]
mod head;

use unbake_fuzz::Trickle;

/// The last head and the whole body, or the error's message.
fn read(mut source: Trickle<'_>) -> Result<(head::Reply, Vec<u8>), String> {
    let (reply, start) = head::read_heads(&mut source).map_err(|error| error.to_string())?;
    Ok((reply, [&start, source.0].concat()))
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&chunks, input)) = data.split_first() else { return };
    let outcome = read(Trickle(input, chunks));
    assert_eq!(outcome, read(Trickle(input, u8::MAX)));
    if let Ok((reply, body)) = outcome {
        let heads = input.strip_suffix(&body[..]).expect("the body is the end of the input");
        assert!(heads.ends_with(b"\n\n") || heads.ends_with(b"\n\r\n"));
        assert!(reply.status >= 200);
    }
});
