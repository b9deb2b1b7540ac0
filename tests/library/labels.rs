//! What labels mean, and where one stands in a Content-Type header.

use unbake::{Encoding, Options, Policy};

use crate::support::*;

fn name(label: &str) -> Option<&'static str> {
    Encoding::for_label(label).map(Encoding::name)
}

fn header_label(header: impl AsRef<[u8]>) -> Option<String> {
    let detection = Options::new().content_type(header).detect(b"");
    detection.declarations().first().map(|header| header.label().to_owned())
}

#[test]
fn labels_mean_what_the_encoding_standard_says() {
    let cases = [
        ("iso-8859-1", "windows-1252"),
        ("us-ascii", "windows-1252"),
        ("iso-8859-9", "windows-1254"),
        ("tis-620", "windows-874"),
        ("gb2312", "GBK"),
        ("ks_c_5601-1987", "EUC-KR"),
        ("big5-hkscs", "Big5"),
        ("utf-16", "UTF-16LE"),
        ("iso-2022-cn", "replacement"),
        (" \tShift_JIS\r\n", "Shift_JIS"),
    ];
    for (label, expected) in cases {
        assert_eq!(name(label), Some(expected), "{label}");
    }
    assert_eq!(convert(&forcing("shift_jis"), b"\x87\x40\x81\x60\x5C"), "①～\\");
}

#[test]
fn what_people_type_is_accepted() {
    let cases = [
        ("Shift_JIS", "cp932 CP-932 shift-jis SHIFTJIS sjis-win"),
        ("EUC-KR", "cp949 euc_kr UHC"),
        ("EUC-JP", "eucjp euc_jp IBM-eucJP"),
        ("eucJP-ms", "eucJP-win EUC-JP-MS"),
        ("IBM437", "cp437 437 ibm-437"),
        ("IBM00858", "cp858 ibm858"),
        ("ISO-2022-KR", "iso-2022-kr csISO2022KR"),
        ("HZ-GB-2312", "hz hz-gb-2312"),
        ("x-mac-ce", "MacCentralEurope mac_latin2"),
        ("GBK", "cp936 gb-2312 EUC-CN"),
        ("Big5", "cp950 big-5"),
        ("windows-1252", "latin-1 latin_1 iso_8859_1 win1252"),
        ("windows-1251", "win-1251 windows1251 cp-1251"),
        ("UTF-8", "utf_8 'utf-8' \"utf-8\" utf-8; utf-8/ utf8mb4"),
        ("UTF-32LE", "utf-32 utf_32_le"),
    ];
    for (expected, labels) in cases {
        labels.split(' ').for_each(|label| assert_eq!(name(label), Some(expected), "{label}"));
    }
}

#[test]
fn the_other_names_of_iana_and_glibc_are_accepted() {
    let names = [
        ("csWindows31J", "Shift_JIS"),
        ("cswindows1251", "windows-1251"),
        ("csISO885915", "ISO-8859-15"),
        ("csUTF8", "UTF-8"),
        ("csBig5HKSCS", "Big5"),
        ("8859_1", "windows-1252"),
        ("8859_2", "ISO-8859-2"),
        ("ISO646-US", "windows-1252"),
        ("IBM915", "ISO-8859-5"),
        ("MS-CYRL", "windows-1251"),
        ("Extended_UNIX_Code_Packed_Format_for_Japanese", "EUC-JP"),
    ];
    for (label, expected) in names {
        assert_eq!(name(label), Some(expected), "{label}");
    }
    for label in ["cs", "csv", "8859", "8859_12", "ISO646-DE", "csUTF7"] {
        assert_eq!(name(label), None, "{label}");
    }
}

#[test]
fn every_name_can_be_typed_with_any_punctuation() {
    assert_none(all_encodings().into_iter().flat_map(|expected| {
        let spellings = ["_", "", " "].map(|mark| expected.replace(['-', '_'], mark));
        let spellings = spellings.into_iter().chain([format!("'{expected}'")]);
        spellings.filter(move |label| name(label) != Some(expected))
    }));
}

#[test]
fn a_vendors_name_for_a_script_is_not_isos() {
    assert_eq!(["ibm-greek", "win-cyrillic", "winlatin2"].map(name), [None; 3]);
}

#[test]
fn utf7_can_be_forced_but_no_label_names_it() {
    let utf7: Encoding = "utf-7".parse().unwrap();
    assert_none(utf7.labels().filter_map(name).map(str::to_owned));
    let page = "<meta charset=utf-7>+ADw-script+AD4-";
    for policy in POLICIES {
        let options = keeping().policy(policy).content_type("text/html; charset=utf-7");
        assert_eq!(convert(&options, page), page);
    }
    assert_eq!(convert(&keeping().force(utf7), page), "<meta charset=utf-7><script>");
}

#[test]
fn an_unknown_label_names_nothing() {
    for label in ["", " ", "none", "utf", "utf-7", "ISO-88509-1", "windows-1259", "cp", "日本語"]
    {
        assert_eq!(name(label), None, "{label}");
    }
    assert_eq!(Encoding::for_label(b"\xFF\0"), None);
}

#[test]
fn an_unknown_label_is_reported_and_claims_nothing() {
    let page = encode(&format!("<meta charset=none><p>{RUSSIAN}"), "KOI8-R");
    for policy in POLICIES {
        let options = Options::new().policy(policy);
        assert_eq!(found(&options, &page), ("KOI8-R", "guess"));
        let detection = options.detect(&page);
        let meta = &detection.declarations()[0];
        assert_eq!((meta.label(), meta.encoding(), meta.is_overruled()), ("none", None, false));
    }
}

#[test]
fn a_browser_knows_only_standard_labels() {
    let browser = Options::new().policy(Policy::Browser);
    assert_eq!(found(&Options::new(), "<meta charset=cp932>"), ("Shift_JIS", "meta"));
    assert_eq!(found(&browser, "<meta charset=cp932>"), ("UTF-8", "fallback"));
    assert_eq!(found(&browser.content_type("text/html; charset='gbk'"), ""), ("UTF-8", "fallback"));
}

#[test]
fn a_meta_cannot_mean_utf16_or_x_user_defined() {
    for policy in POLICIES {
        let options = Options::new().policy(policy);
        assert_eq!(found(&options, "<meta charset=utf-16>é"), ("UTF-8", "meta"));
        assert_eq!(found(&options, "<meta charset=UTF-16BE>"), ("UTF-8", "meta"));
        assert_eq!(found(&options, "<meta charset=x-user-defined>"), ("windows-1252", "meta"));
    }
}

#[test]
fn the_charset_parameter_follows_rfc_9110() {
    let headers = [
        "text/html;charset=koi8-r",
        "Text/HTML;Charset=\"koi8-r\"",
        "text/html \t; \tcharset=koi8-r ",
        "text/html;;; charset=koi8-r;",
        "text/html; level=1; charset=koi8-r; q=2",
        "text/html; charset=\"koi8\\-r\"",
        "text/html; note=\"; charset=gbk\"; charset=koi8-r",
        "text/html; note=\"\\\"; charset=gbk\"; charset=koi8-r",
        "text/html; xcharset=gbk; charset=koi8-r",
        "text/html; charset=koi8-r; charset=gbk",
    ];
    for header in headers {
        assert_eq!(header_label(header).as_deref(), Some("koi8-r"), "{header}");
        let browser = Options::new().policy(Policy::Browser).content_type(header);
        assert_eq!(found(&browser, ""), ("KOI8-R", "header"), "{header}");
    }
}

#[test]
fn a_header_can_lack_a_label() {
    for header in ["", "text/html", "text/html; charset", "text/html; charset=", "a/b; c=charset=d"]
    {
        assert_eq!(header_label(header), None, "{header}");
    }
}

#[test]
fn a_malformed_header_is_a_claim_except_to_a_browser() {
    for header in ["text/html charset=koi8-r", "text/html; charset = koi8-r", "charset=koi8-r"] {
        let options = Options::new().content_type(header);
        assert_eq!(found(&options, ""), ("KOI8-R", "header"), "{header}");
        assert_eq!(found(&options.policy(Policy::Browser), ""), ("UTF-8", "fallback"), "{header}");
    }
}

#[test]
fn a_header_can_be_raw_bytes() {
    assert_eq!(header_label(b"text/html; name=\xE9\xFF; charset=gbk").as_deref(), Some("gbk"));
}
