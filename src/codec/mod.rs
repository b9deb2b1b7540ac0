//! All that is known of each encoding: its labels, its prior, and how it turns into text and back.
//!
//! `table` has one row an encoding. A row's family gives it a `Stepper`, which reads one sequence of
//! bytes at a time and so defines the encoding. The decoders and the inverse all derive from that.

mod step;
#[rustfmt::skip]
mod tables;

mod encoding;
mod labels;
mod row;
mod table;

mod euc;
mod hz;
mod iso_2022;
mod johab;
mod multi_byte;
mod pair_memory;
mod plane;
mod shift_jis_2004;
mod single_byte;
mod standard;
mod utf7;
mod utf8;
mod vni;
mod wide;

mod stepper;

mod loops;

mod char_decoder;
mod decoder;
mod inverse;

#[cfg(test)]
mod tests;

pub(crate) use char_decoder::CharDecoder;
pub(crate) use decoder::Decoder;
pub use encoding::Encoding;
pub(crate) use row::Tier;
pub(crate) use single_byte::SingleByte;
pub(crate) use step::{Fault, Refused};
use stepper::Stepper;
pub(crate) use utf8::variant as utf8_variant;
