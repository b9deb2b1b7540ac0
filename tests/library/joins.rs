//! Text stays text: nothing that is dropped may join its neighbours into markup.

use unbake::{ErrorMode, InputType, Options};

use crate::support::*;

const UTF8_HEADER: &str = "text/html; charset=utf-8";

#[test]
fn an_idle_escape_does_not_overrule_a_label() {
    let options = Options::new().content_type(UTF8_HEADER);
    for page in
        ["<p>Hello <\x1B(Bscript>", "<p>Hello <\x1B$B\x1B(Bscript>", "<p>Hello <~{~}script>"]
    {
        assert_eq!(convert(&options, page), page);
    }
    let row = "{\"name\":\"\x1B(Jx\\\"y\"}";
    assert_eq!(convert(&Options::new().content_type("application/json; charset=utf-8"), row), row);
}

#[test]
fn an_idle_escape_amid_real_text_makes_no_tag() {
    let mail = encode(JAPANESE, "ISO-2022-JP");
    for idle in ["\x1B(B", "\x1B(J", "\x1B$B\x1B(B"] {
        let page = [b"<p>", &mail[..], format!("<{idle}script>").as_bytes()].concat();
        assert_eq!(convert(&Options::new(), page), format!("<p>{JAPANESE}<\u{FFFD}script>"));
    }
    for idle in ["~{~}", "~\n"] {
        let page = format!("<p>~{{;6S-8wN;6AU_2N<S;n6/~}} <{idle}script>");
        let text = convert(&forcing("HZ-GB-2312"), page);
        assert_eq!(text, "<p>欢迎各位读者参加活动 <\u{FFFD}script>");
    }
}

#[test]
fn an_escape_that_joins_nothing_is_dropped() {
    let options = forcing("ISO-2022-JP");
    assert_eq!(convert(&options, "\x1B$B$\"\x1B(B\x1B$B$$\x1B(B"), "あい");
    assert_eq!(
        convert(&options, "<p title=\"\x1B$B$\"\x1B(J\">one\x1B(B two"),
        "<p title=\"あ\">one two"
    );
}

#[test]
fn a_skipped_byte_is_kept_as_a_mark_only_where_it_would_join() {
    let options = forcing("UTF-8").errors(ErrorMode::Skip).input_type(InputType::Html);
    let cases: [(&[u8], &str); 7] = [
        (b"<\xFFscript>", "<\u{FFFD}script>"),
        (b"</scr\xFFipt>", "</scr\u{FFFD}ipt>"),
        (b"<a title='>' \xFFonclick=x>", "<a title='>' \u{FFFD}onclick=x>"),
        (b"&l\xFFt;", "&l\u{FFFD}t;"),
        (b"'\\\xFF'", "'\\\u{FFFD}'"),
        (b"<p>caf\xE9s <b>1 < 2\xFF</b>", "<p>cafs <b>1 < 2</b>"),
        (b"<img alt='caf\xE9'>", "<img alt='caf'>"),
    ];
    for (input, text) in cases {
        assert_eq!(convert(&options, input), text);
    }
}

#[test]
fn markup_has_no_span_of_another_width() {
    let page = format!("<p>{FRENCH}\n").repeat(30);
    let added = encode(&"<script>alert('hello there')</script>\n".repeat(9), "UTF-16LE");
    for options in [Options::new(), Options::new().repair(true)] {
        assert!(!convert(&options, [page.as_bytes(), &added].concat()).contains("<script"));
    }
}

#[test]
fn no_span_swallows_a_backslash_before_a_quote() {
    let rows = format!("{{\"text\":\"{JAPANESE}\"}}\n").repeat(3);
    // The last byte of this text is a backslash in Shift_JIS, and here it escapes the quote.
    let legacy = encode("市立図書館の蔵書点検の予定表", "Shift_JIS");
    let input = [rows.as_bytes(), b"{\"text\":\"", &legacy, b"\",\\\"admin\\\":1\"}\n"].concat();
    let text = convert(&Options::new(), input);
    assert!(text.ends_with("\\\",\\\"admin\\\":1\"}\n"), "{text}");
}

/// The names of the tags and attributes that a parser finds, less those that are not plain ASCII.
fn names(page: &str) -> Vec<String> {
    fn walk(node: &unbake::html::rcdom::Handle, names: &mut Vec<String>) {
        if let unbake::html::rcdom::NodeData::Element { name, attrs, .. } = &node.data {
            names.push(name.local.to_string());
            names.extend(attrs.borrow().iter().map(|attribute| attribute.name.local.to_string()));
        }
        node.children.borrow().iter().for_each(|child| walk(child, names));
    }
    let mut reader = forcing("UTF-8").input_type(InputType::Html).reader(page.as_bytes());
    let mut names = Vec::new();
    walk(&unbake::html::parse_dom(&mut reader).unwrap().document, &mut names);
    names
}

#[test]
fn nothing_that_is_dropped_makes_a_tag_or_an_attribute() {
    const DROPPED: [(&str, &[&[u8]]); 4] = [
        ("UTF-8", &[b"\xFF", b"\xE3\x81", b"\x80\x80"]),
        ("ISO-2022-JP", &[b"\x1B(B", b"\x1B(J", b"\x1B$B\x1B(B", b"\x1B(I\x1B(B", b"\xFF"]),
        ("HZ-GB-2312", &[b"~{~}", b"~\n", b"\xFF"]),
        ("ISO-2022-KR", &[b"\x0E\x0F", b"\x0F", b"\x1B$)C"]),
    ];
    for_each_seed(1000, |rng| {
        let (label, dropped) = pick(rng, &DROPPED);
        let mut page = b"<p>Hello ".to_vec();
        for _ in 0..rng.usize(..4) {
            page.extend(
                pick(rng, &["<b>", "</b>", "a < b ", "<a title='>'>", "<!-- > -->", "&amp;"])
                    .bytes(),
            );
        }
        let (opening, name) =
            pick(rng, &[("<", "script"), ("<img ", "onload"), ("<a b=\">\" ", "onload")]);
        let (before, after) = name.split_at(rng.usize(..name.len()));
        page.extend(
            [opening.as_bytes(), before.as_bytes(), pick(rng, dropped), after.as_bytes(), b">"]
                .concat(),
        );

        let errors = pick(rng, &[ErrorMode::Replace, ErrorMode::Skip]);
        let options = if page.contains(&b'\n') || rng.bool() {
            forcing(label)
        } else {
            Options::new().content_type(UTF8_HEADER)
        };
        let text =
            by_transcoder(&options.errors(errors).repair(rng.bool()), random_chunks(rng, &page))
                .text;
        assert!(!names(&text).iter().any(|found| found == name), "{text:?}");
    });
}
