//! Who decides.

use unbake::{DeclarationMode, Options, Policy, Source};

use crate::support::*;

const XML: &str = "<?xml version=\"1.0\" encoding=\"iso-8859-2\"?>";
const METAS: &str = "<html><meta charset=nonsense><meta charset=koi8-r><meta charset=gbk>";

fn under(policy: Policy) -> Options {
    keeping().policy(policy)
}

fn header(policy: Policy, label: &str) -> Options {
    under(policy).content_type(format!("text/html; charset={label}"))
}

#[test]
fn a_forced_encoding_beats_a_bom_except_in_a_browser() {
    let page = "\u{FEFF}<meta charset=gbk>";
    let forced = |policy| found(&header(policy, "big5").force(encoding("koi8-r")), page);
    assert_eq!(forced(Policy::Verify), ("KOI8-R", "forced"));
    assert_eq!(forced(Policy::Declared), ("KOI8-R", "forced"));
    assert_eq!(forced(Policy::Browser), ("UTF-8", "bom"));
}

#[test]
fn a_bom_beats_every_label_and_is_dropped() {
    for label in ["UTF-8", "UTF-16LE", "UTF-16BE"] {
        let page = encode("\u{FEFF}\u{FEFF}<meta charset=gbk>é\u{FEFF}", label);
        for policy in POLICIES {
            assert_eq!(found(&header(policy, "big5"), &page), (label, "bom"));
            assert_eq!(convert(&header(policy, "big5"), &page), "<meta charset=gbk>é\u{FEFF}");
        }
    }
}

#[test]
fn a_utf32_bom_is_utf16_only_to_a_browser() {
    let page = encode("\u{FEFF}<p>", "UTF-32LE");
    assert_eq!(found(&under(Policy::Verify), &page), ("UTF-32LE", "bom"));
    assert_eq!(found(&under(Policy::Browser), &page), ("UTF-16LE", "bom"));
    assert_eq!(found(&Options::new(), encode("\u{FEFF}<p>", "UTF-32BE")), ("UTF-32BE", "bom"));
}

#[test]
fn where_the_bytes_are_silent_each_policy_has_its_order() {
    let page = format!("{XML}{METAS}");
    assert_eq!(found(&header(Policy::Verify, "big5"), &page), ("Big5", "header"));
    assert_eq!(found(&header(Policy::Browser, "big5"), &page), ("Big5", "header"));
    assert_eq!(found(&header(Policy::Declared, "big5"), &page), ("ISO-8859-2", "xml"));
    assert_eq!(found(&header(Policy::Declared, "big5"), METAS), ("KOI8-R", "meta"));
    for policy in [Policy::Verify, Policy::Browser] {
        assert_eq!(found(&under(policy), &page), ("KOI8-R", "meta"));
        assert_eq!(found(&under(policy), format!("{XML}<html>")), ("ISO-8859-2", "xml"));
    }
}

#[test]
fn only_verify_doubts_a_label() {
    let page = encode(&format!("<meta charset=iso-8859-1><p>{JAPANESE}"), "Shift_JIS");
    assert_eq!(found(&under(Policy::Verify), &page), ("Shift_JIS", "guess"));
    assert!(unbake::detect(&page).declarations()[0].is_overruled());
    for policy in [Policy::Declared, Policy::Browser] {
        assert_eq!(found(&under(policy), &page), ("windows-1252", "meta"));
    }
}

#[test]
fn a_true_label_stands_and_a_common_lie_does_not() {
    assert_none(SAMPLES.iter().flat_map(|sample| {
        let truths = sample.encodings().chain(["UTF-8"]);
        let claims = truths.flat_map(|truth| [truth, "utf-8", "iso-8859-1"].map(|it| (truth, it)));
        claims.filter_map(|(truth, claim)| {
            let bytes = encode(sample.text, truth);
            let decoded = header(Policy::Verify, claim).decode(&bytes).unwrap();
            let detection = decoded.report().detection();
            let stands = claim != truth || detection.source() == Source::Header;
            (decoded.text() != sample.text || !stands).then(|| {
                format!(
                    "{} in {truth}, labelled {claim}: {}",
                    sample.language,
                    detection.encoding()
                )
            })
        })
    }));
}

#[test]
fn a_claim_stands_on_thin_evidence() {
    for label in ["KOI8-R", "windows-1251", "windows-1253", "GBK", "EUC-KR"] {
        assert_eq!(found(&header(Policy::Verify, label), b"<p>\xC4\xE1"), (label, "header"));
    }
}

#[test]
fn between_claims_the_bytes_choose() {
    let page = format!("<meta charset=koi8-r><meta charset=cp866><p>{RUSSIAN}");
    let options = header(Policy::Verify, "windows-1251");
    for (label, source, overruled) in [
        ("windows-1251", "header", [false, true, true]),
        ("KOI8-R", "meta", [true, false, true]),
        ("IBM866", "meta", [true, true, false]),
    ] {
        let bytes = encode(&page, label);
        assert_eq!(found(&options, &bytes), (label, source));
        let detection = options.detect(&bytes);
        assert!(detection.declarations().iter().map(|it| it.is_overruled()).eq(overruled));
    }
}

#[test]
fn a_late_meta_is_believed_whatever_came_before_it() {
    let page = format!("<title>{}</title><meta charset=koi8-r>", RUSSIAN.repeat(50));
    let bytes = encode(&page, "windows-1251");
    assert_eq!(found(&under(Policy::Verify), &bytes), ("windows-1251", "guess"));
    for policy in [Policy::Declared, Policy::Browser] {
        assert_same(&convert(&under(policy), &bytes), &misread(&page, "windows-1251", "KOI8-R"));
    }
}

#[test]
fn a_browser_takes_a_wide_xml_declaration_over_a_meta() {
    for label in ["UTF-16LE", "UTF-16BE"] {
        let page = encode("<?xml version='1.0'?><meta charset=gbk>", label);
        assert_eq!(found(&under(Policy::Browser), page), (label, "xml"));
    }
}

#[test]
fn the_replacement_encoding_counts_only_in_a_browser_before_any_output() {
    let page = "<meta charset=iso-2022-kr><p>text";
    assert_eq!(convert(&under(Policy::Browser), page), "\u{FFFD}");
    assert_eq!(convert(&header(Policy::Browser, "hz-gb-2312"), "<p>text"), "\u{FFFD}");
    assert_eq!(convert(&under(Policy::Verify), page), page);
    assert_eq!(convert(&under(Policy::Declared), page), page);
    let late = format!("<script>{}</script>{page}", ascii(2000));
    assert_same(&convert(&under(Policy::Browser), &late), &late);
}

#[test]
fn only_confines_claims_and_guesses() {
    let page = encode(&format!("<meta charset=gbk><p>{CHINESE}"), "GBK");
    for policy in POLICIES {
        let options = header(policy, "gbk").only(["euc-jp", "shift_jis"].map(encoding));
        assert!(matches!(found(&options, &page), ("EUC-JP" | "Shift_JIS", "guess")), "{policy}");
        assert_eq!(found(&options, encode(JAPANESE, "Shift_JIS")), ("Shift_JIS", "guess"));
        assert_eq!(found(&options, "<meta charset=euc-jp>"), ("EUC-JP", "meta"));
    }
}

#[test]
fn only_leaves_a_bom_a_forced_encoding_and_the_fallback_alone() {
    let options = Options::new().only([encoding("koi8-r")]);
    assert_eq!(found(&options, "\u{FEFF}é"), ("UTF-8", "bom"));
    assert_eq!(found(&options, "plain"), ("UTF-8", "fallback"));
    assert_eq!(found(&options.force(encoding("gbk")), "é"), ("GBK", "forced"));
}

#[test]
fn only_with_one_encoding_names_it_for_any_text() {
    let names = all_encodings().into_iter().filter(|&name| name != "replacement");
    assert_none(names.filter_map(|name| {
        let (guess, _) = found(&Options::new().only([encoding(name)]), RUSSIAN);
        (guess != name).then(|| format!("only {name} gave {guess}"))
    }));
}

#[test]
fn the_recipe_for_nokogiri() {
    let options = header(Policy::Declared, "utf-8").declaration(DeclarationMode::Remove);
    for meta in ["<meta charset=shift_jis>", ""] {
        let start = encode(&format!("<title>{JAPANESE}</title>{meta}<p>①㈱髙"), "Shift_JIS");
        let output =
            convert(&options.clone().replacement("_"), [&start[..], b"\x81\xAD."].concat());
        assert_eq!(output, format!("<title>{JAPANESE}</title><p>①㈱髙_."));
    }
}
