//! Judges and mends text that is in several encodings, or that an earlier tool misread.
//!
//! One method serves all of it. A stream is cut into [`passages`], and a quick [`screen`] lets the
//! sound ones by. For any other, the [`words`] are weighed in each reading that is suspected, and
//! [`spans`](crate::spans) picks the cheapest row of readings. On bytes a reading is an encoding ([`mixture`]). On
//! text it is a [`misreading`] undone ([`survey`]), which the [`gate`] counts and [`repair`] applies.

// Each module uses only those above it.
mod passages;
mod scales;
mod spots;

mod code_pages;
mod forms;
mod recode;

mod losses;
mod words;

mod misreading;

mod screen;
mod search;

mod survey;

mod escaped;
mod repair;

mod assessment;
mod expected_script;
mod tally;

mod gate;

use crate::spans;
pub use assessment::{Assessment, Finding, FindingKind, Verdict};
pub(crate) use gate::TextGate;
pub use gate::check;
pub(crate) use repair::Repair;
