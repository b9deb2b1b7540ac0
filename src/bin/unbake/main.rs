//! The `unbake` command: `args` says what to do, `batch` finds the files and runs one of
//! `commands` on each `entry`, which reads an `input`, writes an `output` and leaves `messages`.
//! `warc` takes the place of `batch` for web archives.

#![forbid(unsafe_code)]

mod args;
mod batch;
mod commands;
mod content;
mod entry;
mod hazards;
mod input;
mod messages;
mod os;
mod outcome;
mod output;
mod warc;

use std::process::ExitCode;

use args::Request;

fn main() -> ExitCode {
    let finished = args::parse().and_then(|request| match request {
        Request::Run(settings) => batch::run(&settings),
        Request::Archives(settings, flags) => warc::run(&settings, &flags),
        Request::Generate(document) => args::generate(document),
        Request::ListEncodings => args::list_encodings(),
    });
    let status = finished.unwrap_or_else(|failure| {
        messages::Console::plain().fail(None, &failure);
        failure.status
    });
    status.into()
}
