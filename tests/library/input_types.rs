//! The input's type, and what follows from it.

use unbake::InputType::{self, Css, Html, Text, Xml};
use unbake::{DeclarationMode, Options};

use crate::support::*;

fn type_of(options: &Options, input: impl AsRef<[u8]>) -> InputType {
    options.detect(input.as_ref()).input_type()
}

#[test]
fn a_stated_type_beats_the_media_type_which_beats_the_extension() {
    let by_path = Options::new().path("notes.txt");
    assert_eq!(type_of(&by_path, "<p>"), Text);
    let by_header = by_path.clone().content_type("text/css");
    assert_eq!(type_of(&by_header, "<p>"), Css);
    assert_eq!(type_of(&by_header.input_type(Xml), "<p>"), Xml);
    assert_eq!(type_of(&by_path.content_type("application/octet-stream"), "<p>"), Text);
}

#[test]
fn media_types() {
    let cases = [
        (Html, "text/html TEXT/HTML;charset=gbk"),
        (Xml, "text/xml application/xml application/xhtml+xml application/rss+xml image/svg+xml"),
        (Css, "text/css"),
        (Text, "text/plain text/csv text/javascript application/javascript application/ld+json"),
    ];
    for (expected, headers) in cases {
        for header in headers.split(' ') {
            let options = Options::new().content_type(header);
            assert_eq!(
                [type_of(&options, "<p>"), type_of(&options, "p")],
                [expected; 2],
                "{header}"
            );
        }
    }
}

#[test]
fn extensions() {
    let cases = [
        ("a/INDEX.HTM", Html),
        ("a.html.gz", Html),
        ("feed.Rss", Xml),
        ("a.css", Css),
        ("a.md", Text),
    ];
    for (path, expected) in cases {
        let options = Options::new().path(path);
        assert_eq!([type_of(&options, "<p>"), type_of(&options, "p")], [expected; 2], "{path}");
    }
    assert_eq!(["a.png", "html", "a.html/b"].map(InputType::for_path), [None; 3]);
}

#[test]
fn otherwise_input_is_markup_if_its_first_1024_bytes_hold_a_tag() {
    let options = Options::new();
    for markup in ["<p>", "Warning: late\n<br />", "<!DOCTYPE html>", "<!-- a", "x <a href='y'>"] {
        assert_eq!(type_of(&options, markup), Html, "{markup}");
    }
    for text in ["", "a < b and c > d", "write to <name@example.com>", "i<3"] {
        assert_eq!(type_of(&options, text), Text, "{text}");
    }
    assert_eq!(type_of(&options, "<?xml version='1.0'?><rss>"), Xml);
    assert_eq!(type_of(&options, encode("\u{FEFF}<p>", "UTF-16BE")), Html);
    assert_eq!(type_of(&options, ascii(1021) + "<p>"), Html);
    assert_eq!(type_of(&options, ascii(1024) + "<p>"), Text);
}

#[test]
fn a_style_sheet_declares_by_its_charset_rule_alone() {
    for policy in POLICIES {
        let options = Options::new().policy(policy).input_type(Css);
        assert_eq!(found(&options, "@charset \"koi8-r\";a{}"), ("KOI8-R", "css"));
        assert_eq!(found(&options, "@charset \"utf-16\";"), ("UTF-8", "css"));
        assert_eq!(found(&options, "a{};@charset \"koi8-r\";"), ("UTF-8", "fallback"));
        assert_eq!(found(&options, "/*<meta charset=gbk>*/"), ("UTF-8", "fallback"));
    }
}

#[test]
fn text_has_no_declarations_to_find_or_edit() {
    let options = Options::new().input_type(Text);
    for input in ["<html><meta charset=gbk>", "<!doctype html>", "@charset \"gbk\";"] {
        assert_eq!(options.detect(input.as_bytes()).declarations(), []);
        for mode in [DeclarationMode::Rewrite, DeclarationMode::Remove] {
            assert_eq!(convert(&options.clone().declaration(mode), input), input);
        }
    }
}

#[test]
fn a_script_closes_itself_only_in_xml() {
    let page = "<html><script src='a.js'/><meta charset='gbk'/>";
    assert_eq!(found(&Options::new().input_type(Xml), page), ("GBK", "meta"));
    assert_eq!(found(&Options::new().input_type(Html), page), ("UTF-8", "fallback"));
}
