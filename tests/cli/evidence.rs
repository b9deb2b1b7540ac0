//! `--prefer`, and a folder's sure files as evidence for the others.

use encoding_rs::{Encoding, ISO_8859_7, KOI8_U, WINDOWS_1251, WINDOWS_1252};

use crate::support::*;

const NAME: &str = "Аид\n";
const SCRIPT: &str = "var a = \"Скриншот\", b = \"из\";\n// Donґt alter these\n// Letґs see it.\n";
const FRENCH: &str = "Le café était fermé, mais la crème brûlée était déjà prête.";
const GREEK: &str = "Η βιβλιοθήκη θα είναι κλειστή τη Δευτέρα για εργασίες συντήρησης.";

fn with_voters(scratch: Scratch, folder: &str, encoding: &'static Encoding, text: &str) -> Scratch {
    (0..4).fold(scratch, |it, n| it.with(format!("{folder}/page{n}.txt"), encode(encoding, text)))
}

fn russian_site() -> Scratch {
    with_voters(Scratch::new(), "site", WINDOWS_1251, RUSSIAN)
}

#[test]
fn prefer_tips_a_close_guess_and_no_other() {
    filter("--prefer koi8-u", encode(KOI8_U, "Їжак")).prints("Їжак");
    filter("--prefer koi8-u,cp866", encode(WINDOWS_1251, RUSSIAN)).prints(RUSSIAN).says_nothing();
}

#[test]
fn a_folder_speaks_for_its_short_files_wherever_they_stand() {
    let files = [("a.js", SCRIPT), ("a.txt", NAME), ("z.txt", NAME), ("deep/er/b.txt", NAME)];
    let scratch = russian_site();
    for (name, text) in files {
        scratch.write(format!("site/{name}"), encode(WINDOWS_1251, text));
    }
    for line in scratch.run("detect --json site").json_lines() {
        assert_eq!(line["encoding"], "windows-1251", "{line}");
    }
    scratch.run("--out-dir out site").exits(0).says_only_its_summary();
    scratch.run("--in-place site").exits(0).says_only_its_summary();
    for (name, text) in files {
        assert_eq!(["site", "out"].map(|it| scratch.text(format!("{it}/{name}"))), [text; 2]);
    }
}

#[test]
fn but_not_against_a_file_that_speaks_for_itself() {
    let scratch = russian_site().with("site/fr.txt", encode(WINDOWS_1252, FRENCH));
    scratch.run("--in-place site").exits(0);
    assert_eq!(scratch.text("site/fr.txt"), FRENCH);
}

#[test]
fn nor_for_a_word_that_was_pasted_into_utf8() {
    let mut weak = 0;
    for word in ["και", "στις", "για", "από", "νέα", "εγώ", "όχι"] {
        let lines = [FRENCH.as_bytes(), b"\n", &encode(ISO_8859_7, word), b"\n", FRENCH.as_bytes()];
        let scratch = russian_site().with("site/a.txt", lines.concat());
        let alone = scratch.run("detect --json site/a.txt").json();
        let in_folder = scratch.run("detect --json site").json_lines().remove(0);
        if alone["mixed"][0].is_object() && alone["confidence"].as_f64().unwrap() < 0.9 {
            weak += 1;
            assert_eq!(in_folder, alone);
        }
    }
    assert!(weak > 0);
}

#[test]
fn the_nearest_folder_counts() {
    let scratch = with_voters(russian_site(), "site/el", ISO_8859_7, GREEK);
    scratch.write("site/el/a.txt", encode(ISO_8859_7, "και\n"));
    scratch.run("--in-place site").exits(0);
    assert_eq!(scratch.text("site/el/a.txt"), "και\n");
}

#[test]
fn a_guess_that_stands_alone_is_skipped_by_every_run() {
    let scratch = with_voters(Scratch::new(), "site", encoding_rs::SHIFT_JIS, JAPANESE);
    // Some beginning of a sentence is sure by itself, and yet not beyond doubt.
    let sentence = encode(ISO_8859_7, GREEK);
    for bytes in (1..sentence.len()).map(|end| &sentence[..end]) {
        scratch.write("site/a.txt", bytes);
        if !scratch.run("detect site").stderr.contains("stands alone") {
            continue;
        }
        for _ in 0..2 {
            scratch.run("--in-place site").exits(1).says("stands alone");
            assert_eq!(scratch.bytes("site/a.txt"), bytes);
        }
        scratch.run("--in-place site/a.txt").exits(0);
        return;
    }
    panic!("no guess stood alone");
}

#[test]
fn a_folder_of_many_encodings_does_not_favour_its_commonest() {
    let scratch = Scratch::new().with(
        "site/el.txt",
        encode(encoding_rs::WINDOWS_1253, &format!("Άρτα. {GREEK}").repeat(3)),
    );
    for number in 0..12 {
        scratch.write(format!("site/{number}.txt"), encode(WINDOWS_1251, RUSSIAN));
    }
    let word = encode(ISO_8859_7, "και\n");
    scratch.write("site/a.txt", &word);
    let in_folder = scratch.run("detect --json site").json_lines().remove(12);
    let alone = scratch.run("detect --json --prefer cp1251,cp1253 site/a.txt").json();
    assert_eq!(in_folder, alone);
}

#[test]
fn a_rare_encoding_of_the_folder_settles_no_weak_guess() {
    let scratch = Scratch::new().with("site/el.txt", encode(ISO_8859_7, &GREEK.repeat(3)));
    for number in 0..12 {
        scratch.write(format!("site/{number}.txt"), shift_jis(JAPANESE));
    }
    let is_doubted = |word: &&str| {
        scratch.write("site/a.txt", encode(ISO_8859_7, word));
        scratch.run("detect site").stderr.contains("rare in its folder")
    };
    let word = ["το", "να", "σε", "με", "και", "της"].into_iter().find(is_doubted).unwrap();
    scratch.run("detect site/a.txt").says("weak guess");
    scratch.run("--in-place site").exits(1).says("a.txt: skipped");
    assert_eq!(scratch.bytes("site/a.txt"), encode(ISO_8859_7, word));
}

#[test]
fn a_guess_that_agrees_with_most_of_its_folder_is_not_eroded() {
    let scratch = russian_site().with("site/z.txt", encode(ISO_8859_7, &GREEK.repeat(3)));
    let sentence = encode(WINDOWS_1251, RUSSIAN);
    let detect = |path| scratch.run(&format!("detect --json {path}")).json_lines().remove(0);
    let is_sure = |end: &usize| {
        scratch.write("site/a.txt", &sentence[..*end]);
        let alone = detect("site/a.txt");
        alone["encoding"] == "windows-1251" && alone["warnings"] == serde_json::json!([])
    };
    (1..sentence.len()).find(is_sure).unwrap();
    assert_eq!(detect("site"), detect("site/a.txt"));
}
