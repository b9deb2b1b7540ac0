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
fn a_mixed_file_is_converted_part_by_part_and_detect_agrees() {
    let long = format!("<p>{RUSSIAN}\n").repeat(30);
    let legacy = encode(WINDOWS_1251, &long);
    let advert = "<div>Скидки на учебники до конца недели</div>\n";
    let comment = "<!-- Скидки на учебники до конца недели -->\n";
    let log = "A line that a Windows shell appended.\r\n".repeat(9);
    for (name, old, new) in [
        ("a.html", [&*legacy, long.as_bytes()].concat(), long.repeat(2)),
        ("a.html", [&*legacy, &encode(KOI8_R, &long)].concat(), long.repeat(2)),
        (
            "a.html",
            [&*legacy, advert.as_bytes(), &legacy].concat(),
            format!("{long}{advert}{long}"),
        ),
        ("a.html", [&*legacy, comment.as_bytes()].concat(), format!("{long}{comment}")),
        (
            "a.html",
            [long.as_bytes(), &encode(WINDOWS_1251, advert)].concat(),
            format!("{long}{advert}"),
        ),
        ("a.txt", [&b"Started.\r\n"[..], &utf16(&log)].concat(), format!("Started.\r\n{log}")),
    ] {
        let scratch = Scratch::new().with(name, &old);
        scratch.run(name).exits(0).prints(&new).says("it mixes");
        let detected = scratch.run(&format!("detect --json {name}")).json();
        let reported = scratch.run(&format!("--in-place --report - {name}")).exits(0).json();
        assert_eq!(scratch.text(name), new);
        for field in ["encoding", "confidence", "mixed", "warnings"] {
            assert_eq!(detected[field], reported[field], "{field}");
        }
        let kinds = reported["warnings"].as_array().unwrap().iter().map(|it| &it["kind"]);
        assert_eq!(Vec::from_iter(kinds), ["mixed"]);
        assert_eq!(reported["mixed"].as_array().unwrap().len(), 1);
    }
}

#[test]
fn a_mixed_file_is_not_replaced_by_one_reading_of_it() {
    let long = format!("<p>{RUSSIAN}\n").repeat(30);
    let labelled = encode(WINDOWS_1251, &page("windows-1251", &long));
    let old = [&labelled, long.as_bytes()].concat();
    assert_skipped("--policy declared", "a.html", &old);
    assert_skipped("--from cp1251", "a.html", &old).says("leave out --from");
}

#[test]
fn one_advert_is_found_far_into_a_large_file() {
    let text = format!("{RUSSIAN}\n").repeat(20_000);
    let advert = "Скидки на учебники до конца недели\n";
    let old = [&encode(WINDOWS_1251, &text), advert.as_bytes()].concat();
    assert!(after("", "a.txt", &old).0 == (text + advert).as_bytes());
    assert_skipped("--from cp1251", "a.txt", &old).says("is UTF-8").says("as in \"РЎРєРё");
}

#[test]
fn what_recoding_would_break_is_refused_until_it_is_forced() {
    let serialized = "a:1:{s:5:\"title\";s:24:\"Öffnungszeiten für Gäste\";}\n";
    let old = encode(encoding_rs::WINDOWS_1252, serialized);
    let done = assert_skipped("--report -", "a.txt", &old).says("--force goes on");
    assert_eq!(done.json()["action"], "skipped");
    assert_becomes("--force", "a.txt", &old, serialized);
    filter("", &old).exits(2).says("--force goes on");
    filter("detect", &old).exits(0).prints_part("windows-1252");
}

#[test]
fn a_file_that_windows_reads_as_ansi_gets_a_bom() {
    let script = format!("Write-Host \"{JAPANESE}\"\r\n");
    let marked = format!("{BOM}{script}");
    assert_becomes("", "a.aspx", shift_jis(&script), &marked);
    assert_becomes("--no-bom", "a.aspx", shift_jis(&script), &script);
    for content in [&marked, &script, "plain"] {
        assert_untouched("a.aspx", content);
    }
    let scratch = Scratch::new().with("a.ps1", shift_jis(&script));
    scratch.run("a.ps1").prints(&script);
    scratch.run("-o b.ps1 a.ps1").exits(0);
    assert_eq!(scratch.text("b.ps1"), marked);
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
fn the_advice_of_a_skip_is_the_step_that_works() {
    let lossy = [NOTICE, &shift_jis("<?php echo \"表\\\";")].concat();
    for (name, flags, content) in [
        ("a.html", "", AMBIGUOUS),
        ("a.html", "", NOTICE),
        ("a.php", "", &lossy),
        ("a.txt", "--only shift_jis,euc-jp", b"\xB1\xB2 \xFF"),
        ("a.txt", "", &b"caf\xE9 au lait\0\0\x01\0".repeat(40)),
        ("a.html", "--policy declared", &encode(WINDOWS_1251, &page("latin1", RUSSIAN))),
    ] {
        let said = assert_skipped(flags, name, content).stderr;
        let (reasons, _) = said.split_once(" goes on").expect(&said);
        let (_, advice) = reasons.rsplit_once("; ").unwrap();
        let (bytes, done) = after(&format!("{flags} {advice}"), name, content);
        assert!(done.code == Some(0) && bytes != content, "{said}{done:?}");
    }
}

#[test]
fn a_label_that_a_utf8_program_looks_for_is_named_and_not_edited() {
    let program = "<?php $a->b = str_replace('<meta charset=\"iso-8859-1\">', '', $page);";
    assert_untouched("a.php", program);
    after("", "a.php", program).1.says("still named: charset=\"iso-8859-1\"");
}

#[test]
fn a_plain_program_that_sends_the_old_header_is_edited() {
    let program = |label| format!("<?php header('Content-Type: text/html; charset={label}');\n");
    assert_becomes("", "a.php", program("Shift_JIS"), &program("utf-8"));
    assert_untouched("a.php", program("UTF-8"));
}
