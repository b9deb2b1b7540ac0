//! Runs the `unbake` binary as its users do.
//!
//! A test that needs another program, such as curl or nkf, is ignored and says so. `.ci/rust`
//! installs them all and runs those tests with `-- --ignored`. Without its program, a test fails.

mod arguments;
mod cases;
mod detect;
mod docs;
mod doubts;
mod evidence;
mod fetch;
mod filter;
mod folders;
mod formats;
mod gate;
mod habits;
mod hazards;
mod http;
mod in_place;
mod mime;
mod only_copy;
mod output;
mod reports;
mod saved_files;
mod site;
mod streaming;
mod support;
mod terminal;
mod warc;
#[cfg(windows)]
mod windows;
