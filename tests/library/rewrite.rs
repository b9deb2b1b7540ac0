//! Rewriting, removing and inserting declarations.

use unbake::{DeclarationMode, Encoding, InputType, Options};

use crate::support::*;

const META: &str = "<meta charset=\"utf-8\">";

fn rewriting() -> Options {
    Options::new().declaration(DeclarationMode::Rewrite)
}

fn removing() -> Options {
    Options::new().declaration(DeclarationMode::Remove)
}

#[track_caller]
fn assert_rewrites(options: &Options, input: impl AsRef<[u8]>, expected: &str) {
    assert_same(&convert(options, input), expected);
    assert_same(&convert(options, expected), expected);
}

/// `^` marks where `meta` is expected.
#[track_caller]
fn assert_inserts(marked: &str, meta: &str) {
    assert_rewrites(&rewriting(), marked.replace('^', ""), &marked.replace('^', meta));
}

#[test]
fn the_default_is_to_rewrite() {
    for (old, new) in [
        ("<html><meta charset=gbk>", "<html><meta charset=utf-8>"),
        ("<!doctype html><p>", "<!doctype html><meta charset=\"utf-8\"><p>"),
    ] {
        assert_eq!(convert(&Options::new(), old), new);
        assert_eq!(convert(&keeping(), old), old);
    }
}

#[test]
fn no_character_is_split_within_leading_code() {
    for (opening, closing) in [("<?php $a->b();", "?>"), ("<%-- >", "--%>"), ("<!--", "-->")] {
        let page = format!("{opening} {}{closing}<p>", JAPANESE.repeat(30));
        assert_rewrites(&rewriting(), &page, &page);
    }
}

#[test]
fn a_meta_comes_before_the_first_character_that_needs_it() {
    for page in [
        "<html><head>^<title>Ярмарка</title><meta charset=utf-8>",
        "<html><head><title>Fair</title><meta charset=utf-8><p>Ярмарка",
        "<html>^<!-- Ярмарка --><head><meta charset=utf-8>",
        "<title>Ярмарка</title><meta charset=utf-8>",
    ] {
        assert_inserts(page, META);
    }
}

#[test]
fn a_meta_that_parts_text_from_text_is_rewritten_and_not_removed() {
    for page in [
        "<p>a <<meta charset=@>script>",
        "<p>&l<meta charset=@>t;",
        "<p>&#6<meta charset=@></meta>0;",
        "<svg><meta charset=@><style><script></style>",
    ] {
        assert_rewrites(&removing(), page.replace('@', "latin1"), &page.replace('@', "utf-8"));
    }
}

/// Without its metas, the page has the same tokens by html5ever.
#[test]
fn removing_a_meta_never_joins_its_neighbours_into_markup() {
    const PIECES: [&str; 16] = [
        "<", "<", "/", "!--", "?", "script", "b", ">", "&", "#", "lt", "60", ";", " ", "<svg>",
        "<style>",
    ];
    let keeping = forcing("UTF-8").input_type(InputType::Html);
    let others = |page: &str| {
        let tokens = tokens_of(&keeping, page.as_bytes()).unwrap();
        tokens.replace("<meta charset=utf-8>", "").replace("</meta>", "").replace("»«", "")
    };
    for_each_seed(2000, |rng| {
        let mut piece = || match rng.u8(..8) {
            0 | 1 => "<meta charset=utf-8>",
            2 => "</meta>",
            _ => pick(rng, &PIECES),
        };
        let page = String::from_iter((0..10).map(|_| piece()));
        let removed = convert(&keeping.clone().declaration(DeclarationMode::Remove), &page);
        assert_eq!(others(&removed), others(&page), "{page}");
    });
}

#[test]
fn by_lines_no_edit_holds_text_past_a_line_end() {
    for (lines, expected) in [
        (
            "<!doctype html>\n<html>\n<meta charset=gbk>\n",
            "<!doctype html>^\n<html>\n<meta charset=utf-8>\n",
        ),
        ("<!-- a\nb -->\n<html><head>\n", "<!-- a\nb -->\n<html><head>^\n"),
        ("<p><meta\ncharset=gbk>\n", "<p><meta\ncharset=utf-8>\n"),
        ("#!/bin/sh\n# coding: gbk\n", "#!/bin/sh\n# coding: utf-8\n"),
    ] {
        let mut transcoder = rewriting().line_buffered(true).transcoder();
        let expected = expected.replace('^', META);
        for (line, expected) in lines.split_inclusive('\n').zip(expected.split_inclusive('\n')) {
            let mut text = String::new();
            transcoder.feed(line.as_bytes(), false, &mut text).unwrap();
            assert_eq!(text, expected);
        }
    }
}

#[test]
fn only_the_label_changes() {
    let pages = [
        "<meta charset=@ id=enc>",
        "<META  CHARSET = '@'\r\n/>",
        "<meta content=\"text/html; charset=@; x=y\" http-equiv=\"Content-Type\">",
        "<meta http-equiv=content-type content=\"text/html; charset='@'\" charset=@>",
        "<?xml version=\"1.0\" encoding='@' standalone=\"yes\"?><rss/>",
        "<?xml version='1.0' encoding='@'?><html><meta charset='@'/><body><meta charset='@'/>",
    ];
    for page in pages {
        for label in ["Shift_JIS", "nonsense", "utf8"] {
            assert_rewrites(&rewriting(), page.replace('@', label), &page.replace('@', "utf-8"));
        }
    }
    let css = rewriting().input_type(InputType::Css);
    assert_rewrites(&css, "@charset \"gbk\";\na{}", "@charset \"utf-8\";\na{}");
}

#[test]
fn a_label_with_numeric_references_is_rewritten_whole() {
    for page in ["<meta charset=@>", "<meta http-equiv=content-type content='a; charset=@; b'>"] {
        let input = page.replace('@', "&#103;b&#x6B;");
        assert_eq!(found(&Options::new(), &input), ("GBK", "meta"));
        assert_rewrites(&rewriting(), input, &page.replace('@', "utf-8"));
    }
}

#[test]
fn declarations_are_rewritten_in_encodings_that_hide_their_ascii() {
    let page = |label| format!("<title>実験 {JAPANESE}</title>社会<meta charset={label}>表示");
    for label in ["Shift_JIS", "ISO-2022-JP", "UTF-16LE", "UTF-32BE"] {
        assert_rewrites(&rewriting(), encode(&page(label), label), &page("utf-8"));
    }
}

#[test]
fn what_is_no_declaration_is_left_alone() {
    let pages = [
        "<!-- <meta charset=gbk> --><script>'<meta charset=gbk>'</script>",
        "<script charset=gbk src=a.js></script><p>charset=gbk &lt;meta charset=gbk>",
        "<meta charset=\"<?php echo $charset ?>\">",
        "<meta charset=\"{{ charset }}\">",
        "<meta http-equiv=content-type content=\"text/html; charset=%(charset)s\">",
        "<p>cut short <meta charset=gb",
    ];
    for page in pages {
        assert_eq!(convert(&rewriting(), page), page);
        assert_eq!(convert(&removing(), page), page);
    }
}

#[test]
fn the_scan_limit_is_counted_in_the_input() {
    // Its text is twice as long as its bytes.
    let page = |first| format!("<p>{}<meta charset={first}><meta charset=gbk>", "я".repeat(1500));
    let bytes = encode(&page("koi8-r"), "KOI8-R");
    let options = rewriting().force(encoding("koi8-r")).window(bytes.len() - 1);
    assert_same(&convert(&options, &bytes), &page("utf-8"));
}

#[test]
fn remove_drops_declaring_metas_and_the_xml_encoding() {
    let cases = [
        ("<head><meta charset=gbk>\n<meta name=a><meta charset=utf-8>", "<head>\n<meta name=a>"),
        ("<meta http-equiv=content-type content='text/html; charset=gbk'><p>", "<p>"),
        ("<?xml version='1.0' encoding='gbk'?><a/>", "<?xml version='1.0'?><a/>"),
        ("<!doctype html><p>", "<!doctype html><p>"),
    ];
    cases.into_iter().for_each(|(page, expected)| assert_rewrites(&removing(), page, expected));
    assert_rewrites(&removing().input_type(InputType::Css), "@charset \"gbk\";a{}", "a{}");
}

#[test]
fn remove_takes_the_end_tag_of_a_meta_with_it() {
    let padding = ascii(1100);
    for (head, expected) in [
        ("<meta charset='gbk'></meta><meta name='a'></meta>", "<meta name='a'></meta>"),
        ("<meta name='a'></meta><meta charset='gbk'>\n</meta >", "<meta name='a'></meta>\n"),
        ("<meta charset='gbk'/><meta name='a'></meta>", "<meta name='a'></meta>"),
        ("<meta charset='gbk'><meta name='a'></meta></meta>", "<meta name='a'></meta>"),
    ] {
        for input_type in [InputType::Xml, InputType::Html] {
            let page = |head| format!("<html><!--{padding}--><head>{head}</head></html>");
            assert_rewrites(&removing().input_type(input_type), page(head), &page(expected));
        }
    }
}

#[test]
fn a_meta_goes_at_the_start_of_the_head() {
    let pages = [
        "<!DOCTYPE html>\n<html lang=en>\n<head>^\n<title>t</title>",
        "<HTML><HEAD profile='a>b'>^</HEAD>",
        "\n<!-- saved --><?php x ?><!doctype html><head>^",
        "<!doctype html>^<title>t</title>",
        "<html>^<body>text",
        "<head>^<title>t</title>",
        "^<body>text",
        "<!doctype html>^",
        "<html><head>^<!-- <meta charset=gbk> -->",
    ];
    pages.into_iter().for_each(|page| assert_inserts(page, META));
}

#[test]
fn in_xhtml_the_meta_closes_itself() {
    let pages = [
        "<?xml version='1.0'?><html><head>^</head></html>",
        "<!DOCTYPE html PUBLIC \"-//W3C//DTD XHTML 1.0 Strict//EN\" \"\"><html><head>^",
        "<html xmlns='http://www.w3.org/1999/xhtml'><head>^",
    ];
    pages.into_iter().for_each(|page| assert_inserts(page, "<meta charset=\"utf-8\"/>"));
}

#[test]
fn a_meta_follows_the_doctype_if_the_head_opens_too_late() {
    let comment = format!("<!--{}-->", ascii(2000));
    assert_inserts(&format!("<!doctype html>^{comment}<html><head>"), META);
    // Never before the doctype, which would put a browser in quirks mode.
    assert_inserts(&format!("{comment}<!doctype html>^<html><head>"), META);
}

#[test]
fn a_late_meta_is_rewritten_and_an_early_one_added() {
    let page =
        |added, label| format!("<head>{added}<title>{}</title><meta charset={label}>", ascii(1024));
    assert_rewrites(&rewriting(), page("", "gbk"), &page(META, "utf-8"));
}

#[test]
fn early_is_counted_in_the_output() {
    let page = |added, label| {
        format!("<head>{added}<title>{}</title><meta charset={label}>", RUSSIAN.repeat(8))
    };
    let bytes = encode(&page("", "koi8-r"), "KOI8-R");
    assert!(bytes.len() < 1024);
    assert_rewrites(&rewriting(), bytes, &page(META, "utf-8"));
}

#[test]
fn a_page_after_lines_of_junk_gets_a_meta_unless_a_program_quotes_it() {
    for page in [
        "Warning: no such table\n<html>\n<head>^<title>t</title>",
        "<text id=\"a\">\n<!doctype html>\n  <html>^<p>",
        "From: a\nContent-Type: text/html; charset=gbk\n\n<html><head>",
        "print \"\n<html><head>\";",
        "page = '''\n<html><head>'''",
        "<?xml version='1.0'?><xsl:template>\n<html><head>",
    ] {
        assert_inserts(page, META);
    }
}

#[test]
fn fragments_and_feeds_get_nothing() {
    let pages = [
        "",
        "<p>text</p>",
        "<title>t</title><body>",
        "Warning: late<html><head>",
        "<?xml version='1.0'?><rss><channel><head/></channel></rss>",
        "<!DOCTYPE svg><svg/>",
    ];
    pages.into_iter().for_each(|page| assert_inserts(page, META));
}

#[test]
fn a_bom_comes_before_everything() {
    assert_rewrites(&rewriting().bom(true), "<head>", &format!("\u{FEFF}<head>{META}"));
    assert_eq!(convert(&rewriting().bom(true), ""), "");
}

#[test]
fn a_second_run_changes_nothing() {
    for_each_seed(1000, |rng| {
        let (page, truth) = random_page(rng);
        let options = random_options(rng, truth).window(1 << 20).bom(one_in(rng, 4));
        let options = options.declaration(DeclarationMode::Rewrite);
        let first = options.decode(&page).unwrap();
        let input_type = first.report().detection().input_type();
        let again = options.force(Encoding::UTF_8).input_type(input_type);
        let second = again.decode(first.text().as_bytes()).unwrap();
        assert_same(second.text(), first.text());

        // A stray escape makes the scan of the input take the markup after it for ISO-2022-JP text.
        if !first.text().contains('\x1B') {
            let declarations = second.report().detection().declarations().iter();
            let in_document = declarations.filter(|it| it.offset().is_some());
            let stale =
                in_document.filter(|it| it.encoding().is_some_and(|it| it != Encoding::UTF_8));
            assert_none(stale.map(|it| it.label().to_owned()));
        }
    });
}

#[test]
fn a_second_run_changes_nothing_where_the_head_opens_near_byte_1024() {
    const PIECES: [&str; 12] = [
        "<!doctype html>",
        "<html>",
        "<head>",
        "<body>",
        "<title>t</title>",
        "<meta charset=gbk>",
        "<?xml version='1.0'?>",
        "<html xmlns='http://www.w3.org/1999/xhtml'>",
        "\n",
        "text",
        "<%",
        "%>",
    ];
    for_each_seed(3000, |rng| {
        let mut pieces = Vec::from_iter((0..rng.usize(1..6)).map(|_| pick(rng, &PIECES)));
        let padding = " ".repeat(rng.usize(900..1030));
        let padding = if rng.bool() { format!("<!--{padding}-->") } else { padding };
        pieces.insert(rng.usize(..=pieces.len()), &padding);
        let input_type = pick(rng, &[InputType::Html, InputType::Html, InputType::Xml]);
        let options = rewriting().input_type(input_type).bom(one_in(rng, 4));
        let page = pieces.concat();
        let first = by_transcoder(&options, random_chunks(rng, page.as_bytes())).text;
        assert_same(options.decode(page.as_bytes()).unwrap().text(), &first);
        assert_same(options.decode(first.as_bytes()).unwrap().text(), &first);
    });
}

/// Whole tags take a short cut through the scanner, which tags that come byte by byte cannot.
#[test]
fn odd_tags_end_at_the_same_place_however_they_arrive() {
    const PIECES: [&str; 18] = [
        "<a ",
        "<SVG ",
        "<TextArea ",
        "</textarea>",
        "<title",
        "</title ",
        "=",
        "=",
        "\"",
        "'",
        " ",
        "\n",
        "/",
        ">",
        "name",
        "\x01",
        "a-rather-long-word",
        "<meta charset=utf-8>",
    ];
    let options = removing().force(Encoding::UTF_8).input_type(InputType::Html);
    for_each_seed(1000, |rng| {
        let soup = String::from_iter((0..60).map(|_| pick(rng, &PIECES)));
        let page = " ".repeat(1024) + &soup;
        let whole = options.decode(page.as_bytes()).unwrap();
        let (start, rest) = page.as_bytes().split_at(1024);
        let bytewise = by_transcoder(&options, [start].into_iter().chain(rest.chunks(1)));
        assert_same(&bytewise.text, whole.text());
    });
}

#[test]
fn a_second_run_finds_that_the_output_is_utf8() {
    let options = rewriting().input_type(InputType::Html);
    for_each_seed(1000, |rng| {
        let first = options.decode(&random_page(rng).0).unwrap().into_string();
        // With NULs or escapes in it, UTF-8 can be sound UTF-16 or ISO-2022-JP as well.
        if !first.contains(|char: char| char.is_ascii_control() && !char.is_ascii_whitespace()) {
            assert_same(options.decode(first.as_bytes()).unwrap().text(), &first);
        }
    });
}
