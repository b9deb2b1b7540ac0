//! The visible text of pages and feeds.

use std::cell::{Cell, RefCell};
use std::io::{self, ErrorKind};

use unbake::html::html5ever::tokenizer::{StartTag, Token, TokenSink, TokenSinkResult};
use unbake::{EncodingReader, InputType, Options};

use crate::support::*;

fn html() -> Options {
    forcing("UTF-8").input_type(InputType::Html)
}

/// The text, which must be the same if the page comes a byte at a time.
fn text(page: &str) -> String {
    let whole = text_of(&html(), page.as_bytes());
    // The first 1024 bytes always arrive together.
    let late = format!("<!--{}-->{page}", " ".repeat(1024));
    assert_same(&text_of(&html(), Scripted::of(late.as_bytes().chunks(1))), &whole);
    assert_same(html().text(page.as_bytes()).unwrap().text(), &whole);
    let (mut transcoder, mut pushed) = (html().text_transcoder(), String::new());
    late.as_bytes().chunks(1).for_each(|byte| transcoder.feed(byte, false, &mut pushed).unwrap());
    transcoder.feed(&[], true, &mut pushed).unwrap();
    assert_same(&pushed, &whole);
    whole
}

#[track_caller]
fn assert_texts(cases: &[(&str, &str)]) {
    cases.iter().for_each(|(page, expected)| assert_eq!(text(page), *expected, "{page}"));
}

#[test]
fn only_what_a_reader_sees_is_kept() {
    assert_texts(&[
        ("", ""),
        ("<div> </div><script>a</script>", ""),
        ("<!doctype html><?php x ?>a<!-- b -->c<img alt='>d'>", "ac\n"),
        ("a<script>if (b<c) '</p>'</script><style>p{}</style>d", "ad\n"),
        ("a<template>b<template>c</template><p>d</template>e", "ae\n"),
        ("a<iframe><p>b</iframe>c", "ac\n"),
        ("<svg><title/><style>a{}</style><text>b</text></svg>c", "b c\n"),
        ("<title>a <b></title>c", "a <b>\nc\n"),
        ("a < b <3 c<", "a < b <3 c<\n"),
        ("a<p title='cut", "a\n"),
    ]);
}

#[test]
fn blocks_and_br_end_lines_and_white_space_collapses() {
    assert_texts(&[
        (" a \r\n\t b <b> c</b>d ", "a b cd\n"),
        ("<h1>a</h1>\n<div><p>b</p></div>c<ul><li>d<li>e</ul>", "a\nb\nc\nd\ne\n"),
        ("a<br>b<BR/> c", "a\nb\nc\n"),
        ("a<br><br><br>b", "a\n\nb\n"),
        ("<table><tr><th>a<td> b </td><tr><td>c<td>d</table>", "a\tb\nc\td\n"),
        ("a\u{A0}\u{3000}b", "a\u{A0}\u{3000}b\n"),
    ]);
}

#[test]
fn pre_keeps_its_white_space() {
    assert_texts(&[
        ("a<pre>\n  b\n\n\tc <i> d</i></pre> e  f", "a\n  b\n\n\tc  d\ne f\n"),
        ("<pre>\r\na\r\nb\rc\n</pre>", "a\nb\nc\n"),
        ("<textarea>a  &lt;b></textarea>", "a  <b>\n"),
    ]);
}

#[test]
fn references_are_decoded() {
    assert_texts(&[
        ("&lt;p&gt; &amp;amp; &eacute; &#26085;&#x672C;", "<p> &amp; é 日本\n"),
        ("&copy 2004 &notit; &notin; &NotEqualTilde;", "© 2004 ¬it; ∉ ≂\u{338}\n"),
        ("&#150;&#0;&#xD800;&#x110000;", "–\u{FFFD}\u{FFFD}\u{FFFD}\n"),
        ("AT&T &; &#; &#x; &am<!-- -->p; &", "AT&T &; &#; &#x; &amp; &\n"),
        ("<xmp>&amp;</xmp>", "&amp;\n"),
    ]);
}

#[test]
fn a_number_can_have_any_length() {
    assert_eq!(text(&format!("&#{}65;", "0".repeat(100))), "A\n");
    assert_eq!(text(&format!("&#x{};a", "F".repeat(100))), "\u{FFFD}a\n");
}

#[test]
fn feeds_give_their_text() {
    let rss = "<rss><channel><title><![CDATA[A & B]]></title><item><link>c</link>\
        <description>&lt;p&gt;d &amp;amp; e&lt;/p&gt;</description>\
        <content:encoded><![CDATA[<p>f<script>g</script><br>h]]></content:encoded></item>";
    let atom =
        "<feed><title>a</title><entry><summary type='html'>&lt;b>b&lt;/b></summary><id>c</id>";
    assert_texts(&[(rss, "A & B\nc\nd & e\nf\nh\n"), (atom, "a\nb\nc\n")]);
}

#[test]
fn what_is_not_markup_passes_through() {
    let input = "a,  b &amp; <c>\r\n";
    assert_eq!(text_of(&Options::new().path("table.csv"), input.as_bytes()), input);
}

#[test]
fn text_is_written_while_input_is_still_arriving() {
    let page = encode(&format!("<p>{KOREAN}\n").repeat(20), "EUC-KR");
    let source = Scripted::new([Ok(&page[..]), Err(ErrorKind::TimedOut)]);
    let mut output = Vec::new();
    unbake::html::text(&mut EncodingReader::new(source), &mut output).unwrap_err();
    assert_eq!(output, format!("{KOREAN}\n").repeat(20).as_bytes());
}

#[test]
fn an_error_of_the_output_is_returned() {
    let full = io::Cursor::new([0; 2]);
    let error = unbake::html::text(&mut EncodingReader::new(&b"<p>abc"[..]), full).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::WriteZero);
}

/// Keeps the text that is outside scripts and styles.
#[derive(Default)]
struct Visible {
    text: RefCell<String>,
    hidden: Cell<bool>,
}

impl TokenSink for Visible {
    type Handle = ();

    fn process_token(&self, token: Token, _line: u64) -> TokenSinkResult<()> {
        match token {
            Token::CharacterTokens(text) if !self.hidden.get() => {
                self.text.borrow_mut().push_str(&text)
            }
            Token::TagToken(tag) => {
                self.hidden.set(tag.kind == StartTag && matches!(&*tag.name, "script" | "style"));
            }
            _ => {}
        }
        TokenSinkResult::Continue
    }
}

#[track_caller]
fn assert_agrees_with_html5ever(page: &str) {
    let theirs = unbake::html::tokenize(&mut html().reader(page.as_bytes()), Visible::default());
    let squeezed = |text: &str| String::from_iter(text.split_ascii_whitespace());
    assert_eq!(squeezed(&text(page)), squeezed(&theirs.unwrap().text.take()), "{page:?}");
}

#[test]
fn references_are_read_as_html5ever_reads_them() {
    #[rustfmt::skip]
    const PIECES: &[&str] = &[
        "&", "&", "&#", "&#x", "&#X", ";", ";", "#", "=", " ", "<b>", "é", "amp", "AMP", "lt", "not",
        "in", "nbsp", "copy", "sr", "acE", "CounterClockwiseContourIntegral", "0", "9", "13", "65",
        "80", "129", "d800", "FFFE", "10ffff", "00000000000000000000000", "99999999999",
    ];
    for_each_seed(1500, |rng| {
        assert_agrees_with_html5ever(&String::from_iter((0..12).map(|_| pick(rng, PIECES))));
    });
}

#[test]
fn markup_is_told_from_text_as_html5ever_tells_it() {
    #[rustfmt::skip]
    const PIECES: &[&str] = &[
        "<", "</", ">", "/", "<!", "<!--", "-->", "--!>", "-", "<?", "<!doctype", "<a", " b", "=", "'",
        "\"", " ", "\r\n", "x", "é", "&lt;", "<p>", "<script>", "</script>", "<script x ", "</script ",
        "<style>", "</style>", "<title>", "</title>", "<xmp>", "</XMP>", "<averyveryverylongname",
    ];
    for_each_seed(1500, |rng| {
        assert_agrees_with_html5ever(&String::from_iter((0..16).map(|_| pick(rng, PIECES))));
    });
}

#[test]
fn empty_cells_keep_their_column() {
    assert_texts(&[("<tr><td>a<td><td>c<tr><td>d</td><td>e</td>", "a\t\tc\nd\te\n")]);
}

#[test]
fn atom_text_is_html_only_if_it_says_so() {
    assert_texts(&[
        ("<feed><content>use &lt;script&gt; tags</content>", "use <script> tags\n"),
        ("<feed><title type='html'>a &lt;b&gt;x&lt;/b&gt;</title>", "a x\n"),
    ]);
}

#[test]
fn after_an_xml_declaration_the_syntax_is_xml() {
    for (page, expected) in [
        ("<html><head><script src='a.js'/><title/></head><p>Body", "Body\n"),
        ("<!DOCTYPE rss [<!ENTITY a 'b'>]><rss><title>News</title>", "News\n"),
        ("<doc><!-- not html --><title/><p>Body</p></doc>", "Body\n"),
    ] {
        let page = format!("<?xml version='1.0'?>{page}");
        assert_eq!(text_of(&Options::new(), page.as_bytes()), expected, "{page}");
    }
}

#[test]
fn every_named_reference_is_html5evers() {
    for (name, &(first, second)) in unbake::html::html5ever::data::NAMED_ENTITIES.entries() {
        let chars = [first, second].into_iter().filter(|&code| code != 0).flat_map(char::from_u32);
        if first != 0 {
            let page = format!("<pre>[&{name}]");
            let expected = format!("[{}]\n", String::from_iter(chars));
            assert_eq!(html().text(page.as_bytes()).unwrap().text(), expected, "{name}");
        }
    }
}

#[test]
fn a_power_is_not_a_bigger_number() {
    assert_texts(&[
        ("10<sup>2</sup> m", "10^2 m\n"),
        ("10<sup>-3</sup> 2<sup>&minus;1</sup> 2<sup>−<i>n</i></sup>", "10^-3 2^−1 2^−n\n"),
        ("2<sup>3+1 </sup>2<sup>n</sup> 2<sup><i>n</i>-1</sup>", "2^(3+1) 2^n 2^(n-1)\n"),
        ("2<sup>nd</sup> 2<sup>1<b hidden>2</b>3</sup>", "2nd 2^1 2 3\n"),
        ("<b>10</b><sup><b>23</b></sup>", "10^23\n"),
        ("the 1<sup>st</sup> day, 1<sup>er</sup>, 5<sup>†</sup>", "the 1st day, 1er, 5†\n"),
        ("m<sup>2</sup> 1 <sup>2</sup> 3<sup></sup>4", "m2 1 2 34\n"),
    ]);
}

#[test]
fn struck_text_is_marked_line_by_line() {
    assert_texts(&[
        ("<del>$50</del> $30", "~~$50~~ $30\n"),
        ("a<s> b <strike>c</strike> </s>d<s></s>", "a ~~b c~~ d\n"),
        ("<del><p>a<p>b</del>", "~~a~~\n~~b~~\n"),
        ("<div><del>a<p>b</p></div>c", "~~a~~\n~~b~~\nc\n"),
        ("<pre><s>a\nb</s></pre>", "~~a~~\n~~b~~\n"),
        ("<table><td><s>a<td>b</table>c", "~~a~~\tb\nc\n"),
        ("<?xml version='1.0'?><text><s>A sentence.</s></text>", "A sentence.\n"),
        ("<rss><description>&lt;s>a</description><title>b</title>", "~~a~~\nb\n"),
    ]);
}

#[test]
fn a_reading_is_set_apart_once() {
    assert_texts(&[
        ("<ruby>漢字<rt>かんじ</rt></ruby>を", "漢字(かんじ)を\n"),
        ("<ruby>漢字<rp>（</rp><rt>かんじ</rt><rp>）</rp></ruby>を", "漢字(かんじ)を\n"),
        ("<ruby><rb>漢<rt>かん<rb>字<rp>(<rt>じ<rp>)</ruby>を", "漢(かん)字(じ)を\n"),
        ("<ruby>少<span style='display:none'><rt>スコ</rt></span></ruby>し", "少(スコ)し\n"),
        ("<p><ruby>字<rt>じ<p>次", "字(じ)\n次\n"),
    ]);
}

#[test]
fn blocks_within_a_cell_do_not_end_the_row() {
    assert_texts(&[
        (
            "<table><tr><td><p>a</p></td><td><div>b</div><p>c</td></tr></table><p>d<p>e",
            "a\tb c\nd\ne\n",
        ),
        ("<table><td>a<br>b<td>c</table>", "a\nb\tc\n"),
        ("<table><td><table><tr><td>a<tr><td>b</table><p>c<td>d</table>", "a\nb\nc\td\n"),
    ]);
}

#[track_caller]
fn assert_formulas(cases: &[(&str, &str)]) {
    for (inside, expected) in cases {
        // Short for a token with one character.
        let tokens = inside.split(' ').map(|word| match word.chars().next().unwrap() {
            '<' => word.replace('|', " "),
            first if first.is_ascii_digit() => format!("<mn>{word}</mn>"),
            first if first.is_alphabetic() => format!("<mi>{word}</mi>"),
            _ => format!("<mo>{word}</mo>"),
        });
        let page = format!("<math>\n{}\n</math>", Vec::from_iter(tokens).join("\n"));
        assert_eq!(text(&page), format!("{expected}\n"), "{page}");
    }
}

#[test]
fn a_formula_reads_as_it_is_typed() {
    assert_formulas(&[
        ("<mfrac> 1 2 </mfrac>", "1/2"),
        ("3 <mfrac> 1 2 </mfrac> x", "3 1/2 x"),
        ("<mfrac> <mrow> a + b </mrow> <mrow> 2 c </mrow> </mfrac>", "(a+b)/(2c)"),
        ("<mfrac> <mfrac> 1 2 </mfrac> 3 </mfrac>", "(1/2)/3"),
        ("6 ÷ <mfrac> 1 2 </mfrac>", "6÷(1/2)"),
        ("<msup> 10 3 </msup> 5", "10^3 5"),
        ("<msup> <mrow> ( a + b ) </mrow> <mrow> − 1 </mrow> </msup>", "(a+b)^(−1)"),
        ("<msup> <mrow> ( a ) + ( b ) </mrow> 2 </msup>", "((a)+(b))^2"),
        ("<msup> f ′ </msup> = <msubsup> x 1 2 </msubsup>", "f′=x_1^2"),
        ("<munderover> ∑ <mrow> i = 1 </mrow> n </munderover> i", "∑_(i=1)^n i"),
        ("<msqrt> 2 </msqrt> + <msqrt> a + 1 </msqrt> + <mroot> 8 3 </mroot>", "√2+√(a+1)+8^(1/3)"),
        ("sin &#x2061; 2 &#x2062; x", "sin 2x"),
        ("f <mfenced> 1 2 </mfenced> <mfenced|open='['|close=']'> 3 </mfenced>", "f(1,2)[3]"),
        ("( <mfrac|linethickness=0> 5 2 </mfrac> )", "(5 2)"),
        (
            "<mtable> <mtr> <mtd> 1 </mtd> <mtd> 2 </mtd> </mtr> <mtr> 3 4 </mtr> </mtable>",
            "1 2; 3 4",
        ),
        ("<mmultiscripts> C <mprescripts/> 6 14 </mmultiscripts>", "_6^14 C"),
        ("1 <mphantom> 0 </mphantom>", "1"),
    ]);
}

#[test]
fn a_formula_comes_once() {
    let math = "<math><semantics><mi>x</mi><annotation>{\\displaystyle x}</annotation>\
        <annotation-xml><ci>x</ci></annotation-xml></semantics></math>";
    let katex = format!(
        "Let <span class='katex'><span class='katex-mathml'>{math}</span>\
         <span class='katex-html' aria-hidden='true'><span>x</span><svg></svg>.</span></span> be"
    );
    assert_texts(&[
        (math, "x\n"),
        (&katex, "Let x be\n"),
        ("<span class='katex-html'>x</span>", "x\n"),
        ("a<math display='block'><mi>x</mi></math>b", "a\nx\nb\n"),
    ]);
}

#[test]
fn a_formula_that_is_left_open_or_is_too_large_loses_nothing() {
    assert_texts(&[
        ("<math>x^2 + 1</math> a", "x^2 + 1 a\n"),
        ("<math><mfrac><mn>1</mn><mn>2</mn><p>a<script>b</script>", "1/2\na\n"),
        ("<math><mi>x", "x\n"),
        ("<math>a<br>b", "a\nb\n"),
        ("<?xml version='1.0'?><a><math><mark>90</mark><rank>3</rank></math></a>", "90 3\n"),
    ]);
    let deep = format!("<math>{}</math>.", "<mrow><mn>10</mn>".repeat(100));
    assert_eq!(text(&deep), "10 ".repeat(100) + ".\n");
    let long = "7".repeat(70_000);
    assert_eq!(text(&format!("<math><mn>1</mn><mn>{long}</mn></math>")), format!("1 {long}\n"));
}

#[test]
fn a_picture_gives_the_text_that_is_drawn() {
    assert_texts(&[
        ("<svg><text>10</text><text>20</text></svg>", "10 20\n"),
        ("<p>Call <svg><title>phone</title><desc>An icon</desc></svg> today", "Call today\n"),
        ("<svg><metadata><dc:title>a</dc:title></metadata></svg>b", "b\n"),
        ("<svg><text>1<tspan dy=1>0</tspan><tspan x=0 dy=9>20</tspan></text></svg>", "10 20\n"),
        ("<svg><desc>a</svg>b<svg><metadata>c<p>d", "b\nd\n"),
        ("<?xml version='1.0'?><svg><title>Sales</title><text>10</text></svg>", "Sales\n10\n"),
    ]);
}

#[test]
fn hidden_text_stays_but_joins_nothing() {
    assert_texts(&[
        ("<p>Price <span hidden>9</span>5", "Price 9 5\n"),
        ("1<SPAN class=a STYLE='color: red; DISPLAY: none !important'>2</SPAN>3", "1 2 3\n"),
        ("1<i style=visibility:hidden>2<i>3</i><i hidden>4</i>5</i>6<i>7</i>8", "1 23 4 5 678\n"),
        ("1<a style='display:block'>2</a>3<b style='float:right'>4</b>", "1\n2\n3 4\n"),
        ("1<video>2</video>3<input>4", "1 2 3 4\n"),
    ]);
}

#[test]
fn what_only_mentions_hiding_splits_no_word() {
    for attributes in [
        "class='hidden'",
        "aria-hidden=true",
        "title='a hidden style=display:none'",
        "style='overflow:hidden; display:inline; float:none'",
    ] {
        assert_eq!(text(&format!("a<span {attributes}>b</span>c")), "abc\n", "{attributes}");
    }
    assert_texts(&[
        ("a<img hidden>b<span>c</span>d", "abcd\n"),
        ("1<span hidden> </span>0<input type=hidden>0 <i hidden></i>m", "100 m\n"),
    ]);
}

#[test]
fn a_declared_shadow_root_is_shown() {
    assert_texts(&[
        ("<div><template shadowrootmode='open'><p>Hours</p></template></div>", "Hours\n"),
        ("<a-b><template shadowmode=closed>1<template>2</template></template>3</a-b>", "1 3\n"),
        ("<template><template shadowrootmode=open>a</template>b</template>c", "c\n"),
    ]);
}

#[test]
fn a_base_is_not_another_digit() {
    assert_texts(&[(
        "101<sub>2</sub> H<sub>2</sub>O SO<sub>4</sub><sup>2-</sup>",
        "101_2 H2O SO4^2-\n",
    )]);
}
