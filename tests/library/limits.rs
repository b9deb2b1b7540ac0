//! Pages on which html5ever would be quadratic, or would hold too much.

use std::io;

use unbake::{Options, Verdict};

use crate::support::*;

fn nested(depth: usize) -> String {
    "<div>".repeat(depth) + "text"
}

fn tag_with_attributes(count: usize) -> String {
    format!("<p{}>text", String::from_iter((0..count).map(|index| format!(" a{index}=b"))))
}

fn data_url(length: usize) -> String {
    format!("<img src='data:image/png;base64,{}'>text", "QUJD".repeat(length / 4))
}

#[track_caller]
fn assert_refused(result: io::Result<String>, option: &str) {
    let message = inner_error(result.map(drop).unwrap_err()).to_string();
    assert!(message.contains(option), "{message}");
}

#[test]
fn text_and_the_gate_have_no_limits() {
    for page in [nested(100_000), tag_with_attributes(100_000), data_url(30_000_000)] {
        assert_eq!(text_of(&Options::new(), page.as_bytes()), "text\n");
        let assessment = unbake::html::check(&page);
        assert_eq!((assessment.verdict(), assessment.chars()), (Verdict::Clean, 4));
    }
}

#[test]
fn deep_nesting_is_refused_for_a_tree_but_not_for_tokens() {
    let page = nested(100_000);
    assert_refused(tree_of(&Options::new(), page.as_bytes()), "max_depth");
    assert!(tokens_of(&Options::new(), page.as_bytes()).unwrap().ends_with("<div>«text»"));
}

#[test]
fn the_depth_limit_is_settable_and_exact() {
    let options = Options::new().max_depth(100);
    // `html` and `body` are open too.
    assert!(tree_of(&options, nested(98).as_bytes()).unwrap().contains("«text»"));
    assert_refused(tree_of(&options, nested(99).as_bytes()), "max_depth");
    for unit in ["<b>", "<table><td>", "<svg>", "<template>", "<ul><li>"] {
        assert_refused(tree_of(&options, unit.repeat(200).as_bytes()), "max_depth");
    }
}

#[test]
fn elements_that_close_each_other_are_not_deep() {
    let page = "<p>a<li>b<div></div>".repeat(2000);
    assert!(tree_of(&Options::new().max_depth(10), page.as_bytes()).is_ok());
}

#[test]
fn a_tag_with_100_000_attributes_is_refused_before_it_has_all_been_read() {
    let tag = tag_with_attributes(100_000);
    let repeats = format!("<p{}>", " a".repeat(400_000));
    let end_tag = format!("<title></title{}", &tag[2..]);
    for page in [tag, repeats, end_tag] {
        let mut unread = page.as_bytes();
        assert_refused(tokens_of(&keeping(), &mut unread), "max_attributes");
        assert!(unread.len() > page.len() / 2);
        assert_refused(tree_of(&keeping(), page.as_bytes()), "max_attributes");
    }
}

#[test]
fn the_attribute_limit_is_settable_and_exact() {
    let options = Options::new().max_attributes(500);
    for size in [1, 100, 1 << 20] {
        let tokens = |page: String| tokens_of(&options, Scripted::of(page.as_bytes().chunks(size)));
        assert!(tokens(tag_with_attributes(500).repeat(3)).is_ok());
        assert_refused(tokens(tag_with_attributes(501)), "max_attributes");
    }
}

#[test]
fn what_only_looks_like_attributes_is_not_counted() {
    let tag = tag_with_attributes(5000);
    let options = Options::new().max_attributes(10);
    for opening in ["<script>", "<textarea>", "<plaintext>", "<!--", "<a b='", "<svg><![CDATA["] {
        let page = format!("{opening}{tag}");
        assert!(tokens_of(&options, page.as_bytes()).is_ok(), "{opening}");
        assert!(tree_of(&options, page.as_bytes()).is_ok(), "{opening}");
    }
}

#[test]
fn a_long_data_url_passes_by_default() {
    let tokens = tokens_of(&Options::new(), data_url(4_000_000).as_bytes()).unwrap();
    assert!(tokens.len() > 4_000_000 && tokens.ends_with("QUJD>«text»"));
}

#[test]
fn one_long_token_is_refused_and_long_text_is_not() {
    let options = Options::new().max_token_size(100_000);
    let long = "a".repeat(200_000);
    for opening in ["<img src='", "<!--", "<!doctype ", "<", "<p>&", "<title></", "<svg><![CDATA["]
    {
        let page = format!("{opening}{long}");
        assert_refused(tokens_of(&options, page.as_bytes()), "max_token_size");
        assert_refused(tree_of(&options, page.as_bytes()), "max_token_size");
    }
    for opening in ["<p>", "<script>"] {
        assert!(tokens_of(&options, format!("{opening}{long}").as_bytes()).is_ok(), "{opening}");
    }
}

#[test]
fn whether_a_token_is_too_long_does_not_depend_on_the_chunks() {
    for_each_seed(60, |rng| {
        let options = forcing("UTF-8").max_token_size(rng.usize(..40_000));
        let comment = "é".repeat(rng.usize(..40_000));
        let page = format!("<p>{}<!--{comment}-->", ascii(rng.usize(..20_000)));
        let refusal = |chunks| tokens_of(&options, Scripted::of(chunks)).err().map(inner_error);
        assert_eq!(refusal(random_chunks(rng, page.as_bytes())), refusal(vec![page.as_bytes()]));
    });
}
