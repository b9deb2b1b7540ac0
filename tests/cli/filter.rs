//! The filter: what it writes, and what it warns about.

use encoding_rs::{KOI8_R, WINDOWS_1251};

use crate::support::*;

#[test]
fn converts_the_whole_notice_and_relabels_it() {
    let expected = encoding_rs::SHIFT_JIS.decode(NOTICE).0.replace("shift_jis", "utf-8");
    let expected = expected.replace("<head>", "<head><meta charset=\"utf-8\">");
    assert!(expected.contains("<title>髙田商会") && expected.contains('①'));
    let done = filter("--content-type text/html", NOTICE).exits(0).prints(expected);
    done.says(&format!(
        "replaced: 1 byte sequence not valid in Shift_JIS, the first at offset {}",
        undefined_pair_offset()
    ));
}

#[test]
fn a_sound_page_converts_in_silence() {
    filter("", old_page()).exits(0).prints(new_page()).says_nothing();
    filter("", new_page()).exits(0).prints(new_page()).says_nothing();
}

#[test]
fn empty_input_gives_empty_output() {
    for arguments in ["", "text", "--repair", "--errors strict"] {
        filter(arguments, "").exits(0).prints("").says_nothing();
    }
}

#[test]
fn inputs_follow_one_another_and_a_bad_one_stops_none() {
    let scratch = Scratch::new().with("a.html", old_page());
    let done = scratch.pipe("a.html gone.html - a.html", "plain\n").exits(2);
    done.prints(new_page() + "plain\n" + &new_page())
        .says(&format!("gone.html: error: {}\n", not_found()));
}

#[test]
fn the_nokogiri_recipe() {
    let recipe = "--policy declared --declaration remove --replacement _";
    let header = "--content-type text/html;charset=euc-kr";
    let done = filter(&format!("{recipe} {header}"), NOTICE).exits(0);
    assert!(!done.stdout.contains("<meta"));
    done.prints_part("<title>髙田商会からのお知らせ</title>").prints_part("外字「_」は");

    let lying = encode(WINDOWS_1251, &page("koi8-r", RUSSIAN));
    let believed = KOI8_R.decode(&encode(WINDOWS_1251, RUSSIAN)).0.into_owned();
    filter(recipe, lying).exits(0).prints_part(&believed);

    let undeclared = format!("<p>{JAPANESE}</p>");
    filter(&format!("{recipe} {header}"), shift_jis(&undeclared)).exits(0).prints(undeclared);
}

#[test]
fn undecodable_bytes_are_replaced_dropped_or_fatal() {
    filter("--errors replace", NOTICE).exits(0).prints_part("「\u{FFFD}」は表示");
    filter("--errors skip", NOTICE).exits(0).prints_part("「」は表示").says("dropped");
    filter("--replacement <?>", NOTICE).exits(0).prints_part("「&lt;?");
    let strict =
        filter("--errors strict", NOTICE).exits(2).says(&undefined_pair_offset().to_string());
    assert!(strict.stdout.ends_with("旧システムの外字「"), "{strict:?}");
}

#[test]
fn a_replacement_character_in_the_input_is_not_an_error() {
    let text = page("utf-8", &format!("{JAPANESE}\u{FFFD}"));
    filter("--errors strict --replacement _", &text).exits(0).prints(&text).says_nothing();
}

#[test]
fn declarations_are_rewritten_inserted_or_kept() {
    filter("--declaration keep", old_page()).prints(page("shift_jis", JAPANESE));
    let bare = new_page().replace("<meta charset=\"utf-8\">", "");
    filter("", shift_jis(&bare)).prints(new_page());
    filter("--type text", shift_jis(&bare)).prints(bare);
}

#[test]
fn the_extension_gives_the_type() {
    let scratch = Scratch::new().with("a.TXT", old_page());
    scratch.run("a.TXT").prints(page("shift_jis", JAPANESE));
    scratch.run("--content-type text/html a.TXT").prints(new_page());
}

#[test]
fn one_output_gets_one_bom() {
    let scratch = Scratch::new().with("a.html", old_page());
    scratch.run("--bom a.html a.html").prints(format!("\u{FEFF}{0}{0}", new_page()));
    scratch.run("text --bom a.html").prints(format!("\u{FEFF}{JAPANESE}\n"));
}

#[test]
fn from_and_only_narrow_the_decision() {
    let bytes = encode(WINDOWS_1251, RUSSIAN);
    let as_koi8 = KOI8_R.decode(&bytes).0;
    filter("", &bytes).prints(RUSSIAN);
    filter("--from koi8-r", &bytes).prints(&as_koi8);
    filter("--only koi8-r", &bytes).prints(&as_koi8);
    filter("--only koi8-r,windows-1251", &bytes).prints(RUSSIAN);
}

#[test]
fn doubts_are_spoken_unless_quiet() {
    let thin = [b"<p>\xA9 ", "x".repeat(5000).as_bytes()].concat();
    let cases = [
        ("", shift_jis(&page("euc-kr", JAPANESE)), "label overruled: meta \"euc-kr\""),
        ("", shift_jis(&page("klingon", JAPANESE)), "unknown label ignored: meta \"klingon\""),
        ("", AMBIGUOUS.to_vec(), "weak guess"),
        ("--window 1K", thin, "--window"),
    ];
    for (arguments, input, warning) in cases {
        let loud = filter(arguments, &input).exits(0).says(warning);
        filter(&format!("-q {arguments}"), &input).exits(0).prints(loud.stdout).says_nothing();
    }
}

#[test]
fn warnings_stay_short_and_harmless() {
    let long_label = format!("<meta charset=\"\x07{}\">", "y".repeat(200));
    let metas =
        String::from_iter((0..25_000).map(|n| format!("<meta charset=x{n}><meta charset=big5>")));
    let done = filter("", format!("<p>{JAPANESE}{long_label}{metas}")).exits(0).says("and more");
    assert!(done.stderr.len() < 500 && !done.stderr.contains('\x07'), "{}", done.stderr);
}

#[test]
fn a_closed_stderr_loses_no_output() {
    let scratch = Scratch::new().with("a.html", NOTICE);
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    feed(scratch.unbake("a.html").stderr(writer), b"").exits(0).prints_part("</html>");
}

#[test]
fn a_wide_label_with_no_byte_order_takes_either() {
    filter("-f UTF-16", b"\xFE\xFF\0h\0i").exits(0).prints("hi");
    filter("-f UTF-16", b"\xFF\xFEh\0i\0").exits(0).prints("hi");
    filter("-f ucs-2", b"\0h\0i").exits(0).prints("hi");
    filter("-f UTF-32", b"\0\0\xFE\xFF\0\0\0h").exits(0).prints("h");
    filter("-f UTF-16LE", b"\0h").exits(0).prints("\u{6800}");
}

#[test]
fn strict_does_not_claim_to_have_replaced_anything() {
    let done = filter("-f sjis --errors strict", b"a\x81\xADb").exits(2).prints("a");
    assert!(
        done.stderr.contains("offset 1") && !done.stderr.contains("replaced"),
        "{}",
        done.stderr
    );
}
