//! `Unbake::Native::Body`: a file or a reply with its packing taken off.
//!
//! Each method pulls the bytes from its block, so no Ruby value is kept between calls.

use std::cell::{Cell, RefCell};
use std::io::{self, Cursor, Read};

use magnus::{Error, RString, Ruby};
use unbake::ContainerError;
use unbake::http::Reply;

use crate::{Result, failure, guarded};

const CHUNK_SIZE: usize = 64 << 10;

thread_local! {
    /// What the block raised or threw. The library returns at once, with no more Ruby run.
    static LEFT_BY: Cell<Option<Error>> = const { Cell::new(None) };
}

/// Reads from the current method's block, which gives a chunk, or `nil` at the end.
#[derive(Default)]
struct Block(Cursor<Vec<u8>>);

impl Read for Block {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let count = self.0.read(buffer)?;
            if count > 0 || buffer.is_empty() {
                return Ok(count);
            }
            let ruby = Ruby::get().map_err(io::Error::other)?;
            match ruby.yield_value::<_, Option<RString>>(()) {
                Ok(Some(chunk)) => self.0 = Cursor::new(chunk.to_bytes().into()),
                Ok(None) => return Ok(0),
                Err(error) => {
                    LEFT_BY.set(Some(error));
                    return Err(io::Error::other("an earlier read failed, so text may be lost"));
                }
            }
        }
    }
}

#[magnus::wrap(class = "Unbake::Native::Body", free_immediately, size)]
pub struct Body(RefCell<unbake::http::Body<Block>>);

impl Body {
    pub fn of_file(ruby: &Ruby) -> Result<Self> {
        pulling(ruby, || unbake::http::Body::from_reader(Block::default())).map(Self::new)
    }

    pub fn of_reply(ruby: &Ruby, status: u16, fields: Vec<(String, String)>) -> Result<Self> {
        let reply = Reply::from_parts(status, fields, Block::default());
        pulling(ruby, || reply.into_body()).map(Self::new)
    }

    /// The next chunk, or `nil` at the end.
    pub fn read(ruby: &Ruby, this: &Self) -> Result<Option<RString>> {
        let mut chunk = vec![0; CHUNK_SIZE];
        let count = pulling(ruby, || Ok(this.0.borrow_mut().read(&mut chunk)?))?;
        Ok((count > 0).then(|| ruby.str_from_slice(&chunk[..count])))
    }

    fn new(body: unbake::http::Body<Block>) -> Self {
        Self(RefCell::new(body))
    }
}

/// Runs `call`, and lets what left the block go on its way.
fn pulling<T>(
    ruby: &Ruby,
    call: impl FnOnce() -> std::result::Result<T, ContainerError>,
) -> Result<T> {
    guarded(ruby, || {
        let outcome = call();
        match LEFT_BY.take() {
            Some(error) => Err(error),
            None => outcome.map_err(|error| failure(ruby, error.to_string())),
        }
    })
}
