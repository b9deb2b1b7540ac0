//! Each decoder against `encoding_rs`.

#![no_main]

use unbake::{InputType, Options};
use unbake_fuzz::{any_encoding, assert_one_encoding_exactly};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&[encoding, chunks], input)) = data.split_first_chunk() else { return };
    let options = Options::new().force(any_encoding(encoding)).input_type(InputType::Text);
    // Only what follows the first 1024 bytes reaches the decoder in chunks.
    assert_one_encoding_exactly(&options, &[&[b' '; 1024], input].concat(), chunks);
});
