//! `unbake detect`, in words and in JSON.

use serde_json::json;

use crate::support::*;

#[test]
fn says_what_it_found_and_why() {
    filter("detect", old_page())
        .exits(0)
        .prints_part("-: Shift_JIS, as its meta says")
        .says_nothing();
    filter("detect", "\u{FEFF}a").prints_part("UTF-8, as its byte order mark says");
    filter("detect", "plain").prints_part("UTF-8, the fallback").says_nothing();
    let done = filter("detect", shift_jis(&page("euc-kr", JAPANESE))).exits(0);
    assert_eq!(done.stdout.lines().count(), 2);
    done.prints_part("Shift_JIS, a guess").prints_part("overruled: meta \"euc-kr\"");
}

#[test]
fn json_has_the_promised_fields() {
    let text = page("euc-kr", JAPANESE);
    let mut line = filter("detect --json --content-type text/html;charset=utf-8", shift_jis(&text))
        .exits(0)
        .json();
    assert!(line["confidence"].take().as_f64().unwrap() >= 0.9);
    assert!(line["alternatives"].take().is_array());
    assert_eq!(line["warnings"].take()[0]["kind"], "overruled");
    let declarations = json!([
        {"source": "header", "label": "utf-8", "offset": null, "length": null, "overruled": true},
        {"source": "meta", "label": "euc-kr", "offset": text.find("<meta"), "length": 23, "overruled": true},
    ]);
    let expected = json!({
        "path": "-", "encoding": "Shift_JIS", "source": "guess", "confidence": null, "language": "ja",
        "declarations": declarations, "alternatives": null,
        "replaced": 0, "repairs": 0, "mixed": [], "warnings": null,
    });
    assert_eq!(line, expected);
}

#[test]
fn a_weak_guess_lists_its_rivals() {
    let line = filter("detect --json", AMBIGUOUS).exits(0).says("weak guess").json();
    let rival = &line["alternatives"][0];
    assert!(rival["encoding"].is_string() && rival["confidence"].is_f64(), "{line}");
    filter("detect", AMBIGUOUS).prints_part("or else: ");
}

#[test]
fn json_is_one_line_an_input_in_order_even_for_errors() {
    let scratch = Scratch::new();
    let names = Vec::from_iter((0..600).rev().map(|n| format!("{n}.html")));
    names[1..].iter().for_each(|name| scratch.write(name, old_page()));
    for subcommand in ["detect", "check"] {
        let lines =
            scratch.run(&format!("{subcommand} --json {}", names.join(" "))).exits(2).json_lines();
        assert_eq!(lines[0], json!({"path": "599.html", "error": not_found()}));
        assert_eq!(Vec::from_iter(lines.iter().map(|line| line["path"].as_str().unwrap())), names);
    }
}

#[test]
fn late_evidence_counts() {
    let input = [" ".repeat(3 << 20).into_bytes(), shift_jis(JAPANESE)].concat();
    filter("-g", input).exits(0).prints("Shift_JIS\n");
}

#[test]
fn a_folder_stands_for_its_pages() {
    let scratch = Scratch::new().with("site/b/a.html", old_page()).with("site/a.png", PNG);
    assert_eq!(with_slashes(&scratch.run("-g site").exits(0).stdout), "site/b/a.html: Shift_JIS\n");
}
