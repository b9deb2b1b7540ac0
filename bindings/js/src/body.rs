//! The body of a reply, with its packing taken off.

use std::io::{self, Read};

use serde_json::json;
use unbake::ContainerError;
use unbake::http::Reply;
use wasm_bindgen::prelude::wasm_bindgen;

const CHUNK_SIZE: usize = 64 << 10;

#[wasm_bindgen]
extern "C" {
    /// The bytes stay outside the module's memory, which never shrinks.
    #[wasm_bindgen(typescript_type = "{ take(most: number): Uint8Array }")]
    pub type Sent;

    /// At most this many of the next bytes, and none at the end.
    #[wasm_bindgen(method)]
    fn take(this: &Sent, most: usize) -> Vec<u8>;
}

impl Read for Sent {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        Sent::take(self, buffer.len()).as_slice().read(buffer)
    }
}

#[wasm_bindgen]
pub struct Body(Result<unbake::http::Body<Sent>, ContainerError>);

#[wasm_bindgen]
impl Body {
    #[wasm_bindgen(constructor)]
    pub fn new(status: u16, names: Vec<String>, values: Vec<String>, sent: Sent) -> Self {
        Self(Reply::from_parts(status, names.into_iter().zip(values), sent).into_body())
    }

    /// The next bytes. There are none at the end, or after a `failure`.
    pub fn read(&mut self) -> Vec<u8> {
        let Ok(body) = &mut self.0 else { return Vec::new() };
        let mut chunk = vec![0; CHUNK_SIZE];
        let count = body.read(&mut chunk).unwrap_or_else(|error| {
            self.0 = Err(error.into());
            0
        });
        chunk.truncate(count);
        chunk
    }

    pub fn failure(&self) -> Option<String> {
        let error = self.0.as_ref().err()?;
        Some(json!({ "message": error.to_string(), "kind": error.kind().as_str() }).to_string())
    }
}
