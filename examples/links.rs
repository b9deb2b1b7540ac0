//! Finds the links of a huge file with a `TokenSink`. No tree is built, so memory stays flat.
//!
//! `cargo run --example links`

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, Seek, Write};

use unbake::EncodingReader;
use unbake::html::html5ever::tokenizer::{Token, TokenSink, TokenSinkResult};

const ENTRIES: usize = 200_000;

/// Calls a function with the target of each link.
struct Links<Visit>(RefCell<Visit>);

impl<Visit: FnMut(&str)> TokenSink for Links<Visit> {
    type Handle = ();

    fn process_token(&self, token: Token, _line: u64) -> TokenSinkResult<()> {
        if let Token::TagToken(tag) = token
            && &*tag.name == "a"
            && let Some(href) = tag.attrs.iter().find(|attribute| &*attribute.name.local == "href")
        {
            self.0.borrow_mut()(&href.value);
        }
        // `tokenize` itself knows that a script holds no tags.
        TokenSinkResult::Continue
    }
}

fn main() -> io::Result<()> {
    let mut reader = EncodingReader::new(huge_file()?);

    let (mut count, mut last) = (0, String::new());
    let visit = |target: &str| {
        count += 1;
        target.clone_into(&mut last);
    };
    unbake::html::tokenize(&mut reader, Links(RefCell::new(visit)))?;

    println!("{count} links, the last to {last}");
    assert_eq!((count, last.as_str()), (ENTRIES, "/图书/目录"));
    Ok(())
}

/// About 17 MB of GBK with no declaration.
fn huge_file() -> io::Result<File> {
    let entry =
        "<li><a href='/图书/目录'>本月新到的图书</a><script>'<a href=/not-a-link>'</script>\n";
    let mut file = tempfile::tempfile()?;
    file.write_all(&encoding_rs::GBK.encode(entry).0.repeat(ENTRIES))?;
    file.rewind()?;
    Ok(file)
}
