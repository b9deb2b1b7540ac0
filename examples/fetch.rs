//! Fetches a page with reqwest, and decodes its body as it arrives, inside `tokio::spawn`.
//!
//! `cargo run --example fetch --features stream`

use std::error::Error;
use std::io::{self, BufRead, BufReader, Write};
use std::net::TcpListener;
use std::thread;

use futures_util::TryStreamExt;
use reqwest::header::{CONTENT_TYPE, HeaderValue};
use unbake::{Options, Report};

type Failure = Box<dyn Error + Send + Sync>;

async fn fetch(client: reqwest::Client, url: String) -> Result<(String, Report), Failure> {
    let response = client.get(url).send().await?.error_for_status()?;
    let header = response.headers().get(CONTENT_TYPE).map_or(&[][..], HeaderValue::as_bytes);
    let options = Options::new().content_type(header).url(response.url());

    let mut body = options.stream(response.bytes_stream());
    let mut page = String::new();
    while let Some(chunk) = body.try_next().await? {
        // Each chunk is whole characters.
        page.push_str(str::from_utf8(&chunk)?);
    }
    Ok((page, body.report()))
}

#[tokio::main]
async fn main() -> Result<(), Failure> {
    let url = serve_once("<title>図書館からのお知らせ</title><meta charset=shift_jis>")?;
    // The server is on loopback, which a proxy could not reach.
    let client = reqwest::Client::builder().no_proxy().build()?;

    let (page, report) = tokio::spawn(fetch(client, url)).await??;

    println!("{}: {page}", report.detection().encoding());
    assert!(page.starts_with("<title>図書館からのお知らせ</title>"));
    Ok(())
}

/// Serves `page` in Shift_JIS under a header that names no charset, and returns its URL.
fn serve_once(page: &'static str) -> io::Result<String> {
    let listener = TcpListener::bind("127.0.0.1:0")?;
    let url = format!("http://{}/", listener.local_addr()?);
    thread::spawn(move || {
        let (mut client, _) = listener.accept()?;
        // The request ends at its first empty line.
        BufReader::new(&client).lines().map_while(Result::ok).find(String::is_empty);
        client.write_all(b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n")?;
        client.write_all(&encoding_rs::SHIFT_JIS.encode(page).0)
    });
    Ok(url)
}
