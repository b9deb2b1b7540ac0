//! Adapters that add nothing to the state machine but I/O.

mod read_buffer;
mod reader;
mod sniff;
#[cfg(feature = "stream")]
mod stream;

pub use reader::EncodingReader;
pub use sniff::{Rewound, sniff};
#[cfg(feature = "stream")]
pub use stream::EncodingStream;
