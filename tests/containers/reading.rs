//! Reads what the tests have written.

use std::io::{self, Read};

use unbake::warc::{Archive, Page, RecordError};
use unbake::{ContainerErrorKind, Options};

/// A source that gives at most so many bytes at a time.
pub struct Trickle<R>(pub R, pub u64);

impl<R: Read> Read for Trickle<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.by_ref().take(self.1).read(buffer)
    }
}

/// A source that always fails.
pub struct Broken;

impl Read for Broken {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::Error::new(io::ErrorKind::ConnectionReset, "the line went dead"))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Item {
    Whole(String),
    Truncated(String),
    Error(ContainerErrorKind, u64),
}

pub fn whole(text: impl Into<String>) -> Item {
    Item::Whole(text.into())
}

pub fn item(page: Result<Page, RecordError>) -> Item {
    match page {
        Ok(page) if page.is_truncated() => Item::Truncated(page.text().into()),
        Ok(page) => whole(page.text()),
        Err(error) => Item::Error(error.kind(), error.offset()),
    }
}

pub fn archive<R: Read>(source: R) -> Archive<R> {
    Archive::new(source, &Options::new())
}

pub fn pages(bytes: &[u8]) -> Vec<Page> {
    archive(bytes).pages().map(Result::unwrap).collect()
}

/// The items of an archive, which must not depend on how its bytes arrive.
#[track_caller]
pub fn items(bytes: &[u8]) -> Vec<Item> {
    items_within(64 << 20, bytes)
}

#[track_caller]
pub fn items_within(max_record: u64, bytes: &[u8]) -> Vec<Item> {
    let read = |size| {
        Vec::from_iter(archive(Trickle(bytes, size)).max_record(max_record).pages().map(item))
    };
    let at_once = read(u64::MAX);
    assert_eq!(read(1 + bytes.len() as u64 / 5000), at_once, "when it trickles");
    at_once
}

/// Text that does not pack well.
pub fn words(rng: &mut fastrand::Rng, size: usize) -> String {
    (0..size).map(|_| if rng.u8(..8) == 0 { ' ' } else { rng.lowercase() }).collect()
}
