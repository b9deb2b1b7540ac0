//! Judges and mends plain text that an earlier tool may have misread.

mod assessment;
mod expected_script;
mod fragments;
mod gate;
mod latin;
mod misreadings;
mod repair;
mod strays;
mod tally;
mod whole_page;

pub use assessment::{Assessment, Finding, FindingKind, Verdict};
pub(crate) use gate::TextGate;
pub use gate::check;
pub(crate) use repair::Repair;
pub(crate) use strays::Strays;
