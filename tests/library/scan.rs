//! Where a declaration is found, and where it is not.

use unbake::{Options, Policy, Source};

use crate::support::*;

const META: &str = "<meta charset=koi8-r>";

/// The labels that are found, parted by spaces.
fn labels(page: &str) -> String {
    let options = Options::new().content_type("text/html");
    let detection = options.detect(page.as_bytes());
    assert_eq!(by_transcoder(&options, page.as_bytes().chunks(1)).report.detection(), &detection);
    Vec::from_iter(detection.declarations().iter().map(|it| it.label())).join(" ")
}

fn browser_believes(page: &str) -> bool {
    found(&Options::new().policy(Policy::Browser).content_type("text/html"), page)
        == ("KOI8-R", "meta")
}

#[test]
fn a_meta_declares_in_either_form_and_any_order() {
    let metas = [
        "<meta charset=koi8-r>",
        "<META CHARSET = 'koi8-r' >",
        "<meta\ncharset=\"koi8-r\"/>",
        "<meta/charset=koi8-r>",
        "<meta id='>'charset=koi8-r>",
        "<meta charset=koi8-r charset=gbk>",
        "<meta charset='&#107;oi8&#x2D;r'>",
        "<meta http-equiv=Content-Type content='text/html; charset=koi8-r'>",
        "<meta content='text/html;CHARSET = \"koi8-r\"' HTTP-EQUIV='content-type'>",
        "<meta http-equiv=content-type content='charset charset=koi8-r; x'>",
        "<meta http-equiv=content-type content='text/html; charset=gbk' charset=koi8-r>",
        "<meta http-equiv=content-type content=text/html; charset=koi8-r>",
    ];
    for meta in metas {
        assert_eq!(labels(meta), "koi8-r", "{meta}");
        assert!(browser_believes(meta), "{meta}");
    }
}

#[test]
fn a_meta_is_found_after_others_that_are_none_or_declare_nothing() {
    let decoys = [
        "<meta name=a content='b>c'><metal>",
        "<!-- <meta a=' -->",
        "<script>s = '<meta a=\"'</script>",
        "<title><meta a='</title>",
    ];
    let filler = "<p>text".repeat(30_000);
    for (decoy, filler) in decoys.iter().flat_map(|decoy| [(decoy, ""), (decoy, &filler)]) {
        assert_eq!(labels(&format!("<p>{decoy}{filler}{META}'\">")), "koi8-r", "{decoy}");
    }
}

#[test]
fn other_tags_and_attributes_declare_nothing() {
    let pages = [
        "<meta content='text/html; charset=gbk'>",
        "<meta http-equiv=refresh content='0; url=/?charset=gbk'>",
        "<meta http-equiv=content-type content=\"text/html; charset='gbk\">",
        "<meta data-charset=gbk>",
        "<meta name=x><script charset=gbk></script><link charset=gbk>",
        "<meta charset>",
        "<meta charset=''>",
        "<metadata charset=gbk>",
        "</meta charset=gbk>",
        "< meta charset=gbk>",
        "<a title='<meta charset=gbk>'>",
        "<meta charset=gbk",
    ];
    pages.into_iter().for_each(|page| assert_eq!(labels(page), "", "{page}"));
}

#[test]
fn raw_text_is_skipped() {
    for name in ["script", "style", "title", "textarea", "iframe", "xmp", "noembed", "noframes"] {
        let upper = name.to_uppercase();
        let page = format!("<{name} a=b></{name}x><meta charset=gbk></{upper}\n>{META}");
        assert_eq!(labels(&page), "koi8-r", "{name}");
    }
    assert_eq!(labels(&format!("<plaintext></plaintext>{META}")), "");
    assert_eq!(labels(&format!("<noscript>{META}</noscript>")), "koi8-r");
}

#[test]
fn comments_cdata_and_scripts_end_where_the_standard_says() {
    let befores = [
        "<!-- > <meta charset=gbk> -- > -->",
        "<!-->",
        "<!--->",
        "<!---->",
        "<!-- a --!>",
        "<![CDATA[ > ]] <meta charset=gbk> ]]]>",
        "<!bogus <meta charset=gbk>",
        "<?php <meta charset=gbk>",
        "<script><!-- </script>",
        "<script><!--<script></script><meta charset=gbk>--></script>",
        "<script><!--><script></script>",
        "<script/><meta charset=gbk></script>",
        "<svg><title/></svg>",
        "<<",
    ];
    for before in befores {
        assert_eq!(labels(&format!("{before}{META}")), "koi8-r", "{before}");
    }
}

#[test]
fn an_xml_declaration_counts_only_at_the_start() {
    let declaration = "<?xml version='1.0' encoding = 'koi8-r'?>";
    for before in ["", "\u{FEFF}", "\r\n"] {
        assert_eq!(labels(&format!("{before}{declaration}<a/>")), "koi8-r");
    }
    assert_eq!(labels(&format!("<p>{declaration}")), "");
    assert_eq!(labels("<?xml version='1.0'?><a encoding='gbk'/>"), "");
    assert_eq!(labels("<?php $encoding = 'gbk' ?>"), "");
}

#[test]
fn a_declaration_spans_its_whole_tag_in_the_bytes_of_the_input() {
    let xml = "<?xml version='1.0' encoding='gbk'?>";
    // In ISO-2022-JP the first of these characters holds a `<`.
    let before = format!("{xml}<title>実験室の案内</title>社会");
    for label in ["UTF-8", "Shift_JIS", "ISO-2022-JP", "UTF-16BE", "UTF-32LE"] {
        let options = forcing(label).content_type("text/html; charset=big5");
        let detection = options.detect(&encode(&format!("{before}{META}."), label));
        let places =
            detection.declarations().iter().map(|it| (it.source(), it.offset(), it.length()));
        let size = |text: &str| Some(encode(text, label).len() as u64);
        let expected = [
            (Source::Header, None, None),
            (Source::Xml, Some(0), size(xml)),
            (Source::Meta, size(&before), size(META)),
        ];
        assert_eq!(Vec::from_iter(places), expected, "{label}");
    }
}

#[test]
fn declarations_count_only_within_the_first_window() {
    let page = format!("<script>{}</script>{META}", ascii(3000));
    for policy in POLICIES {
        let with_window = |window| found(&Options::new().policy(policy).window(window), &page);
        assert_eq!(with_window(page.len()), ("KOI8-R", "meta"));
        assert_eq!(with_window(page.len() - 1), ("UTF-8", "fallback"));
    }
}

#[test]
fn a_browser_counts_a_meta_that_starts_before_byte_1024() {
    let at = |offset: usize| format!("<p>{}{META}", ascii(offset - 3));
    assert!(browser_believes(&at(1023)));
    assert!(!browser_believes(&at(1024)));
    assert_eq!(found(&Options::new().policy(Policy::Declared), at(1024)), ("KOI8-R", "meta"));
}

#[test]
fn a_browser_looks_further_only_through_tags_that_belong_in_a_head() {
    let after = |tags: &str| browser_believes(&format!("{tags}<!--{}-->{META}", ascii(2000)));
    assert!(after("<!doctype html><html><head><base><link><meta><title>t</title></link>"));
    assert!(after("<noscript></noscript><object></object><script></script><style></style>"));
    for tag in ["<body>", "<div>", "</head>", "</html>", "</p>"] {
        assert!(!after(&format!("<html><head>{tag}")), "{tag}");
    }
}
