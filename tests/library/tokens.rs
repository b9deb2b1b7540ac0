//! html5ever's tokens and trees.

use std::cell::Cell;
use std::io::{self, Read};

use scraper::{Html, HtmlTreeSink};
use unbake::html::html5ever::tokenizer::{Token, TokenSink, TokenSinkResult};
use unbake::{EncodingReader, Options};

use crate::support::*;

fn tokens(page: &str) -> String {
    let whole = tokens_of(&Options::new(), page.as_bytes()).unwrap();
    assert_eq!(tokens_of(&Options::new(), Scripted::of(page.as_bytes().chunks(1))).unwrap(), whole);
    whole
}

#[test]
fn the_title_before_a_late_meta_arrives_right_and_once() {
    let script = ascii(5000);
    let page =
        format!("<title>①㈱髙</title><script>{script}</script><meta charset=shift_jis><p>本");
    let expected =
        format!("<title>«①㈱髙»</title><script>«{script}»</script><meta charset=shift_jis><p>«本»");
    let bytes = encode(&page, "Shift_JIS");
    for policy in POLICIES {
        let options = keeping().policy(policy).content_type("text/html");
        for size in [1, 1000, bytes.len()] {
            assert_same(&tokens_of(&options, Scripted::of(bytes.chunks(size))).unwrap(), &expected);
        }
    }
}

#[test]
fn tokens_flow_while_input_is_still_arriving() {
    /// The end of the input, which notes what the sink had by then.
    struct End<'a>(&'a Recorder, &'a mut String);

    impl Read for End<'_> {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            self.1.clone_from(&self.0.0.borrow());
            Ok(0)
        }
    }

    let page = encode(&format!("<p>{JAPANESE}\n</p>").repeat(30), "EUC-JP");
    let (recorder, mut before_the_end) = (Recorder::default(), String::new());
    let source = Scripted::of(page.chunks(100)).chain(End(&recorder, &mut before_the_end));
    unbake::html::tokenize(&mut EncodingReader::new(source), &recorder).unwrap();
    assert_same(&before_the_end, &format!("<p>«{JAPANESE}\n»</p>").repeat(30));
}

#[test]
fn raw_text_is_text_though_the_sink_does_not_say_so() {
    for name in ["script", "style", "iframe", "xmp", "noembed", "noframes"] {
        let expected = format!("<{name}>«<b>&amp;»</{name}><i>");
        assert_eq!(tokens(&format!("<{name}><b>&amp;</{name}><i>")), expected);
    }
    assert_eq!(tokens("<title><b>&amp;</title><i>"), "<title>«<b>&»</title><i>");
    assert_eq!(tokens("<plaintext></plaintext>"), "<plaintext>«</plaintext>»");
}

#[test]
fn a_title_in_svg_does_not_swallow_the_page() {
    assert_eq!(tokens("<svg><title/></svg><p>a"), "<svg><title></svg><p>«a»");
    assert_eq!(tokens("<svg><title><b>a"), "<svg><title><b>«a»");
    assert_eq!(tokens("<svg><p><style><b>"), "<svg><p><style>«<b>»");
    assert_eq!(tokens("<svg></svg><title><b>"), "<svg></svg><title>«<b>»");
}

#[test]
fn cdata_is_text_in_feeds_and_svg_and_a_comment_in_html() {
    assert_eq!(tokens("<rss><title><![CDATA[a<b>]]></title>"), "<rss><title>«a<b>»</title>");
    assert_eq!(tokens("<svg><![CDATA[a]]>"), "<svg>«a»");
    assert_eq!(tokens("<p><![CDATA[a]]>"), "<p><!--[CDATA[a]]-->");
}

#[test]
fn a_zero_width_no_break_space_survives_at_the_start_of_a_chunk() {
    let start = format!("<p>{}", ascii(2000));
    let source = || Scripted::of([start.as_bytes(), "\u{FEFF}x".as_bytes()]);
    assert!(tokens_of(&forcing("UTF-8"), source()).unwrap().ends_with("\u{FEFF}x»"));
    assert!(tree_of(&forcing("UTF-8"), source()).unwrap().contains("\u{FEFF}x»"));
}

#[test]
fn the_sink_is_ended_once_and_given_back() {
    #[derive(Debug, Default, PartialEq)]
    struct Ends {
        tokens: Cell<u8>,
        calls: Cell<u8>,
    }

    impl TokenSink for Ends {
        type Handle = ();

        fn process_token(&self, token: Token, _line: u64) -> TokenSinkResult<()> {
            self.tokens.update(|count| count + u8::from(token == Token::EOFToken));
            TokenSinkResult::Continue
        }

        fn end(&self) {
            self.calls.update(|count| count + 1);
        }
    }

    for page in ["", "<p>a"] {
        let sink =
            unbake::html::tokenize(&mut EncodingReader::new(page.as_bytes()), Ends::default());
        assert_eq!(sink.unwrap(), Ends { tokens: 1.into(), calls: 1.into() });
    }
}

#[test]
fn the_tree_goes_on_past_scripts_and_metas() {
    let page = "\u{FEFF}\u{FEFF}<title>t</title><meta charset=gbk><script>a</script><p>b";
    assert_eq!(
        tree_of(&keeping(), page.as_bytes()).unwrap(),
        "html[head[title[«t»]meta charset=gbk[]script[«a»]]body[p[«b»]]]"
    );
}

#[test]
fn any_tree_sink_will_do_and_the_report_is_there_afterwards() {
    let page = format!("<!doctype html><table>{GREEK}<td>a");
    let bytes = encode(&page, "UTF-16BE");
    let mut reader = keeping().reader(&bytes[..]);
    let sink = HtmlTreeSink::new(Html::new_document());
    let document = unbake::html::parse(&mut reader, sink, Default::default()).unwrap();
    assert_eq!(document.html(), Html::parse_document(&page).html());
    assert_eq!(reader.report().detection().encoding().name(), "UTF-16BE");
}

#[test]
fn tokens_and_trees_do_not_depend_on_where_markup_is_cut() {
    for_each_seed(1500, |rng| {
        let soup = String::from_iter((0..rng.usize(..25)).map(|_| pick(rng, MARKUP)));
        // Only what follows the head reaches the parser in chunks.
        let page = " ".repeat(1024) + &soup;
        let (head, soup) = page.as_bytes().split_at(1024);
        let options = Options::new().content_type("text/html");
        let cut = || Scripted::of([head].into_iter().chain(soup.chunks(1)));
        let whole = page.as_bytes();
        assert_same(&tokens_of(&options, cut()).unwrap(), &tokens_of(&options, whole).unwrap());
        assert_same(&tree_of(&options, cut()).unwrap(), &tree_of(&options, whole).unwrap());
    });
}
