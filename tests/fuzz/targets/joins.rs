//! Text stays text: whatever is dropped from markup, no tag opens that did not open in the input.

#![no_main]

use unbake::DeclarationMode::{Keep, Remove};
use unbake::ErrorMode::{Replace, Skip};
use unbake::{InputType, Options};
use unbake_fuzz::*;

fn tags(markup: &[u8]) -> usize {
    markup.windows(2).filter(|pair| pair[0] == b'<' && pair[1].is_ascii_alphabetic()).count()
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&[mut setting, chunks], input)) = data.split_first_chunk() else { return };
    // A head of ASCII keeps the page from being wide or EBCDIC as a whole.
    let page = [&[b' '; 1024][..], input].concat();
    let label = choose(&mut setting, &["", "utf-8", "iso-2022-jp", "hz-gb-2312", "iso-2022-kr"]);
    let options = Options::new()
        .input_type(InputType::Html)
        .content_type(format!("text/html;charset={label}"))
        .errors(choose(&mut setting, &[Replace, Skip]))
        .declaration(choose(&mut setting, &[Keep, Remove]))
        .line_buffered(choose(&mut setting, &[false, true]));
    let (text, _) = assert_chunking_is_moot(&options, &page, chunks);
    assert!(tags(text.as_bytes()) <= tags(&page), "{:?}", text.trim_start());
});
