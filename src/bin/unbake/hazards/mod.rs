//! What a right conversion can still break on a site.

mod backslashes;
mod hazard;
mod labels;
mod search;

pub use hazard::{Hazard, HazardKind};
pub use search::Search;
