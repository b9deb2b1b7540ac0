//! `--in-place` does no harm: a file is right afterwards, or as it was.

use encoding_rs::{KOI8_R, WINDOWS_1251};

use crate::support::*;

const BOM: &str = "\u{FEFF}";
const FRENCH: &str = "Le café était fermé, mais la crème brûlée était déjà prête.";

fn utf16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

fn after(flags: &str, name: &str, content: impl AsRef<[u8]>) -> (Vec<u8>, Done) {
    let scratch = Scratch::new().with(name, content);
    let done = scratch.run(&format!("--in-place {flags} ."));
    (scratch.bytes(name), done)
}

#[track_caller]
fn assert_untouched(name: &str, content: impl AsRef<[u8]>) {
    let (bytes, done) = after("", name, &content);
    assert!(bytes == content.as_ref(), "{name} became {}", String::from_utf8_lossy(&bytes));
    done.exits(0);
}

#[track_caller]
fn assert_skipped(flags: &str, name: &str, content: impl AsRef<[u8]>) -> Done {
    let (bytes, done) = after(flags, name, &content);
    assert!(bytes == content.as_ref(), "{name} became {}", String::from_utf8_lossy(&bytes));
    done.exits(1)
}

#[track_caller]
fn assert_becomes(flags: &str, name: &str, content: impl AsRef<[u8]>, expected: &str) {
    let (bytes, done) = after(flags, name, content);
    assert_eq!(String::from_utf8_lossy(&bytes), expected, "{done:?}");
    done.exits(0);
}

#[test]
fn a_label_that_a_program_builds_is_left_alone() {
    let meta = r#"'<meta http-equiv="Content-Type" content="text/html; charset=' . CS . '">'"#;
    assert_untouched("a.php", format!("<?php $page->open; echo {meta};\n"));
    assert_untouched(
        "a.asp",
        "<%\nIf n > 1 Then\nResponse.Write \"<meta charset=\" & cs & \">\"\n%>",
    );
}

#[test]
fn a_utf8_page_gets_no_second_meta() {
    let code = "$total = $total + 1;\n".repeat(70);
    for label in ["utf-8", "UTF8", "<?php bloginfo('charset'); ?>"] {
        let page =
            format!("<?php\n{code}?>\n<html><head><meta charset=\"{label}\"></head>{FRENCH}");
        assert_untouched("a.php", page);
    }
    assert_untouched("a.php", "<!DOCTYPE html>\n<html><head><?php print_metas(); ?></head>");
    let page = |meta| format!("<html><head>{meta}</head>{FRENCH}");
    assert_becomes("", "a.html", page(""), &page("<meta charset=\"utf-8\">"));
}

#[test]
fn a_file_keeps_its_bom_unless_told_not_to() {
    let table = "name;city\r\nMüller;Köln\r\n";
    let marked = format!("{BOM}{table}");
    assert_untouched("a.csv", &marked);
    assert_untouched("empty.csv", BOM);
    assert_becomes("", "a.csv", utf16(&marked), &marked);
    assert_becomes("--from utf-16le", "a.csv", utf16(&marked), &marked);
    assert_becomes("--no-bom", "a.csv", &marked, table);
    assert_becomes("--no-bom", "a.csv", utf16(&marked), table);

    let scratch = Scratch::new().with("a.csv", utf16(&marked));
    scratch.run("--out-dir kept a.csv").exits(0);
    scratch.run("--out-dir dropped --no-bom a.csv").exits(0);
    assert_eq!([scratch.text("kept/a.csv"), scratch.text("dropped/a.csv")], [&marked, table]);
    scratch.run("a.csv").prints(table);
}

#[test]
fn what_is_not_text_stays_as_it_is() {
    let mut sidecar = b"\0\x05\x16\x07\0\x02\0\0Mac OS X        \0\x02\0\0\0\x09".to_vec();
    sidecar.resize(176, 0);
    assert_untouched("._a.html", sidecar);
    assert_untouched("film.sub", b"\0\0\x01\xBA\x44\0\x04\0\x04\x01\x01\x89\xC3\xF8".repeat(30));
    let mut padded = b"int main(void) { return 0; }\r\n".repeat(4);
    padded.resize(512, 0x1A);
    assert_untouched("a.txt", padded);

    let records = b"caf\xE9 au lait\0\0\x01\0".repeat(40);
    assert_skipped("--from latin1", "a.txt", records).says("may not be text");
}

#[test]
fn encodings_outside_the_standard_are_not_taken_for_others() {
    let korean = b"\x0E0(;gGU4O4Y\x0F ".repeat(40);
    let old = [b"\x1B$)C<meta charset=\"iso-2022-kr\"><p>", &*korean].concat();
    assert_becomes(
        "",
        "a.html",
        old,
        &format!("<meta charset=\"utf-8\"><p>{}", "감사합니다 ".repeat(40)),
    );

    let batch =
        b"echo Atenci\xA2n: la operaci\xA2n tardar\xA0 unos minutos.\r\necho Pulse, se\xA4or.";
    let (bytes, _) = after("", "a.txt", batch);
    let right = "echo Atención: la operación tardará unos minutos.\r\necho Pulse, señor.";
    assert!(bytes == batch || bytes == right.as_bytes(), "{}", String::from_utf8_lossy(&bytes));
}

#[test]
fn a_mixed_file_is_skipped_until_repair_is_asked_for() {
    let long = format!("<p>{RUSSIAN}\n").repeat(30);
    let legacy = encode(WINDOWS_1251, &long);
    let advert = "<div>Скидки на учебники до конца недели</div>\n";
    let comment = "<!-- Скидки на учебники до конца недели -->\n";
    let log = "A line that a Windows shell appended.\r\n".repeat(9);
    for (old, new) in [
        ([&*legacy, long.as_bytes()].concat(), long.repeat(2)),
        ([&*legacy, &encode(KOI8_R, &long)].concat(), long.repeat(2)),
        ([&*legacy, advert.as_bytes(), &legacy].concat(), format!("{long}{advert}{long}")),
        ([&*legacy, comment.as_bytes(), &legacy].concat(), format!("{long}{comment}{long}")),
        ([long.as_bytes(), &encode(WINDOWS_1251, advert)].concat(), format!("{long}{advert}")),
        ([&b"Started.\r\n"[..], &utf16(&log)].concat(), format!("Started.\r\n{log}")),
    ] {
        assert_skipped("", "a.html", &old).says("it mixes").says("as in \"").says("--repair");
        assert_skipped("--errors replace", "a.html", &old);
        assert_becomes("--repair", "a.html", &old, &new);
    }
}

#[test]
fn one_advert_is_found_far_into_a_large_file() {
    let legacy = encode(WINDOWS_1251, &format!("{RUSSIAN}\n").repeat(20_000));
    let old = [&*legacy, "Скидки на учебники до конца недели\n".as_bytes()].concat();
    assert_skipped("", "a.txt", &old).says("windows-1251 with UTF-8, as in \"РЎРєРё");
    assert_skipped("--from cp1251", "a.txt", &old).says("--repair");
}

#[test]
fn a_pipe_warns_of_plainly_mixed_input() {
    let text = format!("{RUSSIAN}\n").repeat(20);
    for rest in [text.as_bytes(), &encode(KOI8_R, &text)] {
        filter("", [&encode(WINDOWS_1251, &text), rest].concat()).exits(0).says("--repair");
    }
}

#[test]
fn a_reason_shows_the_text() {
    assert_skipped("", "a.html", NOTICE).says("外字「\u{FFFD}」");
    assert_skipped("", "a.html", AMBIGUOUS).says("weak guess").says("\" or \"");
}

#[test]
fn from_does_not_overrule_a_bom() {
    let done = assert_skipped("--from latin1", "a.txt", utf16(&format!("{BOM}{FRENCH}")));
    done.says("it is UTF-16LE already");
}

#[test]
fn one_letter_is_too_little_to_guess_from() {
    let text = b"We met at the caf\xE9 on Monday, and again on Friday.";
    assert_skipped("", "a.txt", text).says("--from settles it");
    assert_becomes(
        "--from latin1",
        "a.txt",
        text,
        "We met at the café on Monday, and again on Friday.",
    );
}

#[test]
fn a_label_that_a_utf8_program_looks_for_is_named_and_not_edited() {
    let program = "<?php $a->b = str_replace('<meta charset=\"iso-8859-1\">', '', $page);";
    assert_untouched("a.php", program);
    after("", "a.php", program).1.says("still named: charset=\"iso-8859-1\"");
}
