//! Guesses on little or odd evidence, and what tips them.

use unbake::Options;

use crate::support::*;

fn preferring(labels: &str) -> Options {
    Options::new().set("prefer", labels).unwrap()
}

#[test]
fn a_preferred_encoding_wins_a_close_guess() {
    assert_eq!(convert(&preferring("big5,cp1251"), encode("Аид\n", "cp1251")), "Аид\n");
    assert_eq!(convert(&preferring("cp437"), b"Passe \x85 la ligne."), "Passe à la ligne.");
}

#[test]
fn a_preference_never_outweighs_plain_text_or_a_label() {
    for options in ["cp1251", "cp1252", "gbk", "cp864,hz,utf-16,cp037,utf-7"].map(preferring) {
        for sample in SAMPLES {
            for label in sample.encodings() {
                assert_same(&convert(&options, encode(sample.text, label)), sample.text);
            }
        }
        for text in ["café", "Аид", "£5", "100% of ~{a}"] {
            assert_eq!(convert(&options, text), text);
        }
        let labelled = options.content_type("text/plain; charset=koi8-r");
        assert_eq!(convert(&labelled, encode("мир", "koi8-r")), "мир");
    }
}

#[test]
fn a_preference_does_not_widen_only() {
    let options = preferring("koi8-u").only([encoding("cp1251")]);
    assert_eq!(found(&options, encode("Їжак", "koi8-u")).0, "windows-1251");
}
