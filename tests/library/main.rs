//! Tests of the library through its public API.
//!
//! The random tests use fixed seeds, and print the seed that failed. `UNBAKE_SEED=17` runs only
//! that seed, and `UNBAKE_EFFORT=100` runs a hundred times as many.

mod support;

mod confidence;
mod damage;
mod decoders;
mod docs;
mod embedding;
mod errors;
mod flow;
mod formats;
mod gate;
mod guesses;
mod harm;
mod holding;
mod input_types;
mod joins;
mod labels;
mod languages;
mod late_evidence;
mod limits;
mod mixed;
mod policies;
mod promises;
mod rare_encodings;
mod readers;
mod refusals;
mod repair;
mod reports;
mod rewrite;
mod scan;
mod server_code;
#[cfg(feature = "stream")]
mod stream;
mod text;
mod tokens;
mod transcoder;
