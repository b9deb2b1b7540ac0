//! lxml, ElementTree, feedparser and Nokogiri.

use crate::*;

const TEXTS: [(&str, &str); 4] = [
    (RUSSIAN, "windows-1251"),
    (JAPANESE, "Shift_JIS"),
    (FRENCH, "iso-8859-1"),
    (RUSSIAN, "utf-8"),
];

/// `^` is the text, and `@` the label.
const PAGES: [&str; 4] = [
    "<!doctype html><html><head><meta charset=\"@\"><title>^</title></head></html>",
    "<html><head><title>^</title><meta http-equiv=Content-Type content='text/html; charset=@'></head>",
    "<html>\n<!-- ^ -->\n<head><meta charset=@><title>^</title></head></html>",
    "<html><head><title>^</title></head></html>",
];
const FEED: &str = "<?xml version='1.0' encoding='@'?>\n\
    <rss version='2.0'><channel><title>^</title></channel></rss>";

#[track_caller]
fn assert_titles(reader: &[&str], name: &str, documents: &[&str]) {
    for (index, document) in documents.iter().enumerate() {
        // An interpreter is slow to start, so several documents share the texts between them.
        for (text, label) in TEXTS.iter().skip(index % 2).step_by(documents.len().min(2)) {
            let input = encode(&document.replace('^', text).replace('@', label), label);
            assert_eq!(read_by(reader, name, &input).trim(), *text, "{label}: {document}");
        }
    }
}

#[test]
#[ignore = "needs python3-lxml"]
fn lxml() {
    let html = "import sys, lxml.html; print(lxml.html.parse(sys.argv[1]).findtext('.//title'))";
    assert_titles(&[PYTHON, "-c", html], "a.html", &PAGES);
    assert_titles(&[PYTHON, "-c", &html.replace("html", "etree")], "a.xml", &[FEED]);
}

#[test]
#[ignore = "needs python3"]
fn element_tree() {
    let script =
        "import sys, xml.etree.ElementTree as E; print(E.parse(sys.argv[1]).findtext('.//title'))";
    assert_titles(&[PYTHON, "-c", script], "a.xml", &[FEED]);
}

#[test]
#[ignore = "needs python3-feedparser"]
fn feedparser() {
    let script =
        "import sys, feedparser; print(feedparser.parse(open(sys.argv[1], 'rb')).feed.title)";
    assert_titles(&[PYTHON, "-c", script], "a.xml", &[FEED]);
}

#[test]
#[ignore = "needs ruby-nokogiri"]
fn nokogiri() {
    let tree = "puts Nokogiri::KIND(File.open(ARGV[0], 'rb')).at('title').text";
    let sax =
        "texts = Class.new(Nokogiri::XML::SAX::Document) { def characters(text) = print(text) }
        Nokogiri::KIND::SAX::Parser.new(texts.new).parse_file(ARGV[0])";
    for script in [tree, sax] {
        let script = |kind| script.replace("KIND", kind);
        assert_titles(&["ruby", "-rnokogiri", "-e", &script("XML")], "a.xml", &[FEED]);
        assert_titles(&["ruby", "-rnokogiri", "-e", &script("HTML4")], "a.html", &PAGES);
    }
}
