//! Finds an input's encoding as it streams, and says how much of it may be released.

mod ascii_view;
mod binary;
mod byte_set;
mod candidate;
mod contest;
mod decider;
mod decision;
mod detector;
mod ebcdic;
mod evidence;
mod head;
mod hints;
mod label;
mod language;
mod letter_list;
mod mixture;
mod plain_utf8;
mod reading;
mod rewind;
mod round;
mod scan;
mod scoring;
mod screen;
mod standing;
mod word;
mod words;

pub(crate) use binary::NulRuns;
pub(crate) use decider::Decider;
pub use detector::{Detector, detect};
pub(crate) use letter_list::are_in_order;
pub(crate) use mixture::{Form, Span};
pub(crate) use rewind::{Origin, Rewind};
pub(crate) use scan::Searched;
