//! The whole transcoder, under any options.

#![no_main]

use std::io::Read;

use unbake::DeclarationMode::{Keep, Remove, Rewrite};
use unbake::ErrorMode::{Replace, Skip, Strict};
use unbake::Options;
use unbake_fuzz::*;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&[mut decision, named, mut edits, chunks], input)) = data.split_first_chunk() else {
        return;
    };
    let page = stretch(input);
    let options = Options::new()
        .policy(choose(&mut decision, &POLICIES))
        .window(choose(&mut decision, &[1024, 1501, 1 << 20]));
    let options = match choose(&mut decision, &[None, Some("header"), Some("only")]) {
        Some("header") => {
            options.content_type(format!("text/html;charset={}", any_encoding(named)))
        }
        Some(_) => options.only([any_encoding(named), any_encoding(named / 6)]),
        None => options,
    };
    let text = assert_one_encoding_exactly(&options, &page, chunks);

    let (_, rewound) = options.clone().declaration(Keep).sniff(Trickle(&page[..], chunks)).unwrap();
    let mut sniffed = String::new();
    rewound.into_utf8().read_to_string(&mut sniffed).unwrap();
    assert_eq!(sniffed, text);

    let editing = options
        .declaration(choose(&mut edits, &[Keep, Rewrite, Remove]))
        .errors(choose(&mut edits, &[Replace, Skip, Strict]))
        .repair(choose(&mut edits, &[false, true]))
        .bom(choose(&mut edits, &[false, true]));
    let (edited, report) = assert_chunking_is_moot(&editing, &page, chunks);
    let decoded = editing.decode(&page).map(|decoded| decoded.into_string());
    assert_eq!(decoded, report.map(|_| edited));

    // Stretched, the input is still one passage, within which repair runs until nothing changes.
    if text.len() < 16 << 10 {
        let once = unbake::repair(&text);
        assert_eq!(unbake::repair(once.text()).text(), once.text());
    }
    assert_what_is_still_misread_is_seen(input);
});

/// Garbles a sound text in each word that the bits of `input` pick. Repair must restore it, or the
/// gate must notice.
fn assert_what_is_still_misread_is_seen(input: &[u8]) {
    const SOUND: &str =
        "Die Bücherei öffnet früher, déjà fermée: городская библиотека закрыта 図書館です";
    let words =
        SOUND.split(' ').zip(input.iter().chain([0].iter().cycle())).map(|(word, setting)| {
            let misread =
                |word: String, _| encoding_rs::WINDOWS_1252.decode(word.as_bytes()).0.into_owned();
            let garbled = (0..setting % 4).fold(word.to_owned(), misread);
            garbled.replace(
                |char: char| char.is_control() && setting % 4 == 1 && setting & 4 != 0,
                "?",
            )
        });
    let garbled = Vec::from_iter(words).join(" ");
    let repaired = unbake::repair(&garbled);
    let is_clean = unbake::check(repaired.text()).verdict() == unbake::Verdict::Clean;
    assert_eq!(is_clean, repaired.text() == SOUND, "{}", repaired.text());
}
