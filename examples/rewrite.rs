//! Streams a legacy page through lol_html, which moves its links to HTTPS.
//!
//! `cargo run --example rewrite`

use std::error::Error;
use std::io::BufRead;

use lol_html::{HtmlRewriter, Settings, element};
use unbake::Options;

fn main() -> Result<(), Box<dyn Error>> {
    let page = r#"<meta charset="euc-kr"><a href="http://example.com/">도서관 안내</a>"#;
    let (body, ..) = encoding_rs::EUC_KR.encode(page);

    // The meta comes out as `utf-8`, so it sends neither lol_html nor a browser back to EUC-KR.
    let mut reader = Options::new().reader(&body[..]);

    let settings = Settings::new()
        .with_adjust_charset_on_meta_tag(true)
        .append_element_content_handler(element!("a[href^='http:']", |link| {
            let target = link.get_attribute("href").unwrap_or_default();
            Ok(link.set_attribute("href", &target.replacen("http:", "https:", 1))?)
        }));
    let mut output = Vec::new();
    let mut rewriter = HtmlRewriter::new(settings, |chunk: &[u8]| output.extend_from_slice(chunk));
    while let chunk @ [_, ..] = reader.fill_buf()? {
        let length = chunk.len();
        rewriter.write(chunk)?;
        reader.consume(length);
    }
    rewriter.end()?;

    let output = String::from_utf8(output)?;
    println!("{output}");
    assert_eq!(output, r#"<meta charset="utf-8"><a href="https://example.com/">도서관 안내</a>"#);
    Ok(())
}
