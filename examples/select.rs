//! Parses straight into scraper's tree, with no `String` in between, and runs a CSS selector.
//!
//! `cargo run --example select`

use std::error::Error;

use scraper::{Html, HtmlTreeSink, Selector};
use unbake::Options;

fn main() -> Result<(), Box<dyn Error>> {
    let page = "<h1>Новые книги</h1><ul><li>Война и мир<li>Мёртвые души</ul>";
    let (body, ..) = encoding_rs::WINDOWS_1251.encode(page);

    // The server calls every page UTF-8.
    let mut reader = Options::new().content_type("text/html; charset=utf-8").reader(&body[..]);
    let sink = HtmlTreeSink::new(Html::new_document());
    let document = unbake::html::parse(&mut reader, sink, Default::default())?;

    let item = Selector::parse("li")?;
    let titles: Vec<String> = document.select(&item).map(|item| item.text().collect()).collect();
    println!("{titles:?}");
    assert_eq!(titles, ["Война и мир", "Мёртвые души"]);

    let report = reader.report();
    let header = &report.detection().declarations()[0];
    println!("labelled {}, read as {}", header.label(), report.detection().encoding());
    assert!(header.is_overruled());
    Ok(())
}
