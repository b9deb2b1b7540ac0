//! All that the command says: warnings, JSON, and what only a terminal shows.

mod console;
mod folded;
pub mod json;
mod phrases;
mod progress;
mod summary;
pub mod warnings;

pub use console::Console;
pub use phrases::{counted, excerpt, path_name, printable, round_down};
pub use progress::Progress;
pub use summary::Summary;
