//! The markup scanner, through all that stands on it: declarations, edits, text and the gate.

#![no_main]

use unbake::{DeclarationMode, Encoding, ErrorKind, Gate, InputType, Options, html};
use unbake_fuzz::*;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&[mut setting, chunks], input)) = data.split_first_chunk() else { return };
    let input_type = choose(&mut setting, &[InputType::Html, InputType::Xml, InputType::Css]);
    let options = Options::new().input_type(input_type).policy(choose(&mut setting, &POLICIES));
    let page = stretch(input);
    let small_window = options.clone().window(1500);
    assert_one_encoding_exactly(&small_window, &page, chunks);

    let mode = choose(&mut setting, &[DeclarationMode::Rewrite, DeclarationMode::Remove]);
    let (_, report) = assert_chunking_is_moot(&small_window.declaration(mode), &page, chunks);
    assert!(report.err().is_none_or(|error| error.kind() == ErrorKind::Refused));

    let options = options.force(Encoding::UTF_8).recode_anyway(true);
    let rewriting = options.clone().declaration(DeclarationMode::Rewrite);
    let first = rewriting.decode(&page).unwrap().into_string();
    assert_eq!(rewriting.decode(first.as_bytes()).unwrap().text(), first);

    let (mut whole, mut chunked) = (Vec::new(), Vec::new());
    html::text(&mut options.reader(&page[..]), &mut whole).unwrap();
    html::text(&mut options.reader(Trickle(&page[..], chunks)), &mut chunked).unwrap();
    assert_eq!(String::from_utf8(chunked).unwrap(), String::from_utf8(whole).unwrap());

    let assess = |size| {
        let mut gate = Gate::new(&options);
        page.chunks(size).for_each(|chunk| gate.push(chunk));
        gate.finish()
    };
    assert_eq!(assess(1 + usize::from(chunks)), assess(usize::MAX));
});
