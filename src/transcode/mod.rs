//! The one state machine (hold, rewind, decode, then edit), and its faces for bytes in memory.

mod decoded;
mod decoding;
mod guard;
mod insert;
mod joins;
mod machine;
mod relabel;
mod repaired;
mod stages;
mod transcoder;

pub use decoded::{Decoded, decode, text};
pub(crate) use machine::Machine;
pub use repaired::{repair, repair_all};
pub use transcoder::Transcoder;
