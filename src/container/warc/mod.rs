//! The pages in a web archive.
//!
//! An [`Archive`] reads WARC (0.17 to 1.1), WET and ARC: plain, or packed with gzip or zstd, by
//! record or as a whole. A damaged record is an item of its own, and reading goes on after it.
//!
//! ```
//! use unbake::Options;
//! use unbake::warc::Archive;
//!
//! let file = b"WARC/1.1\r\nWARC-Type: response\r\nWARC-Target-URI: https://example.fr/\r\n\
//!     Content-Length: 51\r\n\r\n\
//!     HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n<p>caf\xE9\r\n\r\n";
//! for page in Archive::new(&file[..], &Options::new()).visible_text(true).pages() {
//!     let page = page?;
//!     assert_eq!((page.url(), page.text().trim()), (Some("https://example.fr/"), "café"));
//! }
//! # Ok::<(), unbake::warc::RecordError>(())
//! ```
//!
//! | you want | use |
//! |---|---|
//! | each page, on this thread | [`Archive::pages`] |
//! | each page, in order, on all cores | [`Archive::map_pages`] |
//! | to choose records by URL, or to use threads of your own | the [`Archive`] as an iterator, and [`RawRecord::page`] |

// Each module uses only those above it.
mod error;
mod head;
mod members;
mod page;

mod payload;

mod record;

mod framer;

mod splitter;

mod parallel;

mod archive;

pub use archive::{Archive, MapPages, Pages};
pub use error::RecordError;
pub use page::Page;
pub use record::RawRecord;
