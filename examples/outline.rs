//! Builds an `RcDom`, and walks it for the headings of a page.
//!
//! `cargo run --example outline`

use std::io;

use unbake::EncodingReader;
use unbake::html::rcdom::{Handle, NodeData};

fn main() -> io::Result<()> {
    let page = "<h1>Biblioteka miejska</h1><h2>Książki dla <em>dzieci</em></h2><p>Już są.\
        <h2>Wypożyczenia świąteczne</h2>";
    let (body, ..) = encoding_rs::ISO_8859_2.encode(page);

    // Dropping `dom` empties every handle into it, so it must outlive the walk.
    let dom = unbake::html::parse_dom(&mut EncodingReader::new(&body[..]))?;
    let outline = headings(&dom.document);

    println!("{outline:#?}");
    assert_eq!(outline, ["Biblioteka miejska", "Książki dla dzieci", "Wypożyczenia świąteczne"]);
    Ok(())
}

fn headings(node: &Handle) -> Vec<String> {
    match &node.data {
        NodeData::Element { name, .. } if matches!(&*name.local, "h1" | "h2") => vec![text(node)],
        _ => node.children.borrow().iter().flat_map(headings).collect(),
    }
}

fn text(node: &Handle) -> String {
    match &node.data {
        NodeData::Text { contents } => contents.borrow().to_string(),
        _ => node.children.borrow().iter().map(text).collect(),
    }
}
