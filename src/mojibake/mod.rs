//! Judges and mends text that an earlier tool misread.
//!
//! A stream is cut into [`passages`], and a quick [`screen`] lets the sound ones by. In any other,
//! the [`words`] are weighed with each suspected [`misreading`] undone, and [`spans`](crate::spans)
//! picks the cheapest row of readings. Each reading must then show [`evidence`] beyond the
//! unfamiliarity of the text. The [`gate`] counts what this [`survey`] finds, and [`repair`] applies
//! what is beyond doubt.

// Each module uses only those above it.
mod effort;
mod passages;
mod prices;
mod scales;
mod shape;
mod spots;

mod code_pages;

mod escaped;
mod forms;
mod recode;
mod undone;

mod delimiters;
mod losses;
mod pairs;
mod utf16;

mod words;

mod misreading;
mod zawgyi;

mod evidence;
mod screen;
mod search;

mod survey;

mod repair;

mod assessment;
mod expected_script;
mod tally;

mod gate;

pub use assessment::{Assessment, Finding, FindingKind, Verdict};
pub(crate) use gate::TextGate;
pub(crate) use repair::Repair;
