//! What is held and what flows: no garbled prefix, in at most one window.

use unbake::{DeclarationMode, Options, Policy};

use crate::support::*;

#[test]
fn the_first_1024_bytes_are_held_and_then_ascii_flows() {
    for policy in POLICIES {
        let mut transcoder = Options::new().policy(policy).transcoder();
        assert_eq!(released(&mut transcoder, ascii(1023)), "");
        assert_eq!(released(&mut transcoder, "."), ascii(1023) + ".");
        assert_eq!(released(&mut transcoder, "<p>more"), "<p>more");
    }
}

#[test]
fn input_is_held_from_the_first_disputed_byte_until_the_evidence_decides() {
    let mut transcoder = Options::new().transcoder();
    assert_eq!(released(&mut transcoder, ascii(2000)), ascii(2000));
    assert_eq!(released(&mut transcoder, encode(" 本 and so on ", "EUC-JP")), " ");
    assert_eq!(released(&mut transcoder, ascii(5000)), "");
    assert!(!transcoder.report().detection().is_final());

    let rest = format!(" {} ", JAPANESE.replace('。', "。 ").repeat(10)) + "\n";
    let text = released(&mut transcoder, encode(&rest, "EUC-JP"));
    assert_same(&text, &format!("本 and so on {}{rest}", ascii(5000)));
    assert!(transcoder.report().detection().is_final());
    assert!(!transcoder.report().detection().window_filled());
}

#[test]
fn an_escape_is_in_dispute_though_it_is_ascii() {
    let mut transcoder = Options::new().transcoder();
    released(&mut transcoder, ascii(2000));
    assert!(!released(&mut transcoder, b"a \x1B$B").contains('\x1B'));
}

#[test]
fn a_believed_label_releases_everything_after_the_head() {
    for policy in [Policy::Declared, Policy::Browser] {
        let mut transcoder = Options::new().policy(policy).transcoder();
        released(&mut transcoder, format!("<meta charset=koi8-r>{}", ascii(1024)));
        assert_eq!(released(&mut transcoder, encode("я", "KOI8-R")), "я");
    }
}

#[test]
fn a_full_window_is_released_as_the_leader_reads_it() {
    let mut transcoder = Options::new().window(4096).transcoder();
    let text = released(&mut transcoder, [b"\xA9 2004 ", ascii(5000).as_bytes()].concat());
    assert_same(&text, &format!("© 2004 {}", ascii(5000)));
    let report = transcoder.report();
    assert!(report.detection().window_filled());
    assert!(!report.detection().is_final());
}

#[test]
fn a_window_is_at_least_1024_bytes() {
    let page = format!("<p>{}<meta charset=koi8-r>", ascii(900));
    assert_eq!(found(&Options::new().window(0), page), ("KOI8-R", "meta"));
}

#[test]
fn little_more_than_a_window_is_ever_held() {
    /// The end of a line waits too, and a passage where the encoding may change.
    const UNFINISHED: usize = 2048;
    for_each_seed(500, |rng| {
        let (page, truth) = random_page(rng);
        let window = random_window(rng);
        let options = random_options(rng, truth).window(window);
        let detection = options.detect(&page);
        let name = detection.encoding().name();
        let (mut transcoder, mut pushed, mut output) = (options.transcoder(), 0, 0);
        for chunk in page.chunks(rng.usize(100..700)) {
            output += released(&mut transcoder, chunk).len();
            pushed += chunk.len();
            let due =
                oracle_under(&options, &page[..pushed.saturating_sub(window + UNFINISHED)], name);
            // Another encoding may make a third as many bytes of a span.
            let share = if detection.is_mixed() { 3 } else { 1 };
            assert!(output * share >= due.replacing("").len(), "{output} bytes out of {pushed}");
        }
    });
}

#[test]
fn markup_that_never_ends_is_not_held_past_the_window() {
    const WINDOW: usize = 4096;
    let options = Options::new().window(WINDOW).declaration(DeclarationMode::Rewrite);
    #[rustfmt::skip]
    let inputs: [(&str, &[u8]); 9] = [
        ("<!--", b"comment "), ("<html lang='", b"value "), ("<meta charset='", b"label "),
        ("<script>", b"run(); "), ("<?xml ", b"version "), ("<!doctype ", b"html "),
        ("<p>", b"<"), ("<p>", b"<meta charset=utf-8>"), ("<p>", b"\xFF"),
    ];
    for (opening, unit) in inputs {
        for policy in POLICIES {
            let mut transcoder = options.clone().policy(policy).transcoder();
            let input = [opening.as_bytes(), &unit.repeat(8 * WINDOW / unit.len())].concat();
            let chars = released(&mut transcoder, &input).chars().count();
            assert!(chars + WINDOW >= input.len(), "{opening} under {policy}: {chars}");
        }
    }
}
