//! Judges and mends text that an earlier tool misread.
//!
//! A stream is cut into [`passages`]. A quick [`screen`] lets the sound ones by, and for any other
//! proposes each [`misreading`] that may lie behind it; odd words that none explains go to the
//! [`search`]. The [`words`] are weighed with each proposal undone, and [`spans`](crate::spans) picks
//! the cheapest row of readings. Each reading must then show [`evidence`] beyond the unfamiliarity of
//! the text. The [`gate`] counts what this [`survey`] finds, and [`repair`] applies what is beyond doubt.

// Each module uses only those above it.
mod passages;
mod prices;
mod shape;
mod spots;
mod weigher;

mod code_pages;

mod escaped;
mod forms;
mod recode;
mod undone;

mod effort;

mod delimiters;
mod losses;
mod pairs;
mod utf16;

mod words;

mod misreading;
mod zawgyi;

mod evidence;
mod relatives;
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
