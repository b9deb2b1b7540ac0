//! Finds an input's encoding as it streams, and says how much of it may be released.
//!
//! 1. [`decider`] gathers the first 1024 bytes. A BOM, the caller's word or [`head`] may settle it there.
//! 2. [`scan`] finds the labels. Under the default policy each is a claim, which lowers a prior.
//! 3. [`evidence`] cuts out the words on which the candidates differ, and [`guesser`] has them scored in
//!    batches, each by what the language model charges for its [`reading`].
//! 4. [`rewind`] holds the bytes that the remaining candidates read differently, and releases the rest.
//! 5. [`mixture`] watches the released bytes for parts in other encodings.
//! 6. [`decision`] makes the answer of all that, with the probabilities from [`ranking`].

mod ascii_view;
mod batch;
mod binary;
mod byte_set;
mod candidate;
mod decider;
mod decision;
mod detector;
mod ebcdic;
mod evidence;
mod guesser;
mod head;
mod hints;
mod label;
mod language;
mod letter_list;
mod mixture;
mod plain_utf8;
mod ranking;
mod reading;
mod rewind;
mod scan;
mod scoring;
mod screen;
mod word;
mod words;

pub(crate) use binary::NulRuns;
pub(crate) use decider::Decider;
pub use detector::{Detector, detect};
pub(crate) use evidence::legacy_encoding;
pub(crate) use head::is_misread_wide;
pub(crate) use letter_list::are_in_order;
pub(crate) use mixture::{Form, Span};
pub(crate) use rewind::{Origin, Rewind};
pub(crate) use scan::Searched;
