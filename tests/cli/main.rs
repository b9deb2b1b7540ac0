//! Runs the `unbake` binary as its users do. The tests lean on `sh`, modes and links, so they
//! need a Unix.

#![cfg(unix)]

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
