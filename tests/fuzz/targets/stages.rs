//! Every stage after decoding, for every format and under every `declaration`.

#![no_main]

use unbake::DeclarationMode::{Keep, Remove, Rewrite};
use unbake::{Encoding, Options};
use unbake_fuzz::*;

const NAMES: [&str; 10] =
    ["a", "a.html", "a.css", "a.php", "a.jsp", "a.py", "a.po", "a.tex", "a.rc", "a.sql"];

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&[mut input_kind, mut edits, chunks], input)) = data.split_first_chunk() else {
        return;
    };
    // Valid UTF-8 takes a way of its own, on which it is not copied.
    let page = match choose(&mut input_kind, &[false, true]) {
        true => String::from_utf8_lossy(&stretch(input)).into_owned().into_bytes(),
        false => stretch(input),
    };
    let options = Options::new()
        .path(choose(&mut input_kind, &NAMES))
        .window(choose(&mut input_kind, &[1024, 1501, 1 << 20]));
    let options = match choose(&mut input_kind, &[None, Some("utf-8"), Some("latin1")]) {
        Some(label) => options.force(Encoding::for_label(label).unwrap()),
        None => options,
    };
    let options = options
        .declaration(choose(&mut edits, &[Rewrite, Remove, Keep]))
        .line_buffered(choose(&mut edits, &[false, true]))
        .recode_anyway(choose(&mut edits, &[false, true]))
        .bom(choose(&mut edits, &[false, true]))
        .repair(choose(&mut edits, &[false, false, false, true]));

    let (text, report) = assert_chunking_is_moot(&options, &page, chunks);
    let decoded = options.decode(&page).map(|decoded| decoded.into_string());
    if decoded.is_err() {
        let anyway = options.recode_anyway(true).decode(&page).unwrap();
        assert!(
            anyway.report().warnings().iter().any(|it| it.kind() == unbake::WarningKind::Binary)
        );
    }
    assert_eq!(decoded, report.map(|_| text));
});
