//! The `unbake` command: `args` says what to do, `batch` finds the files and runs one of
//! `commands` on each `entry`, which reads an `input`, writes an `output` and leaves `messages`.
//! `warc` takes the place of `batch` for web archives.

#![forbid(unsafe_code)]

mod args;
mod batch;
mod commands;
mod content;
mod entry;
mod evidence;
mod hazards;
mod input;
mod messages;
mod os;
mod outcome;
mod output;
mod warc;

use std::env;
use std::process::ExitCode;

use args::{Request, Tool};

fn main() -> ExitCode {
    let mut arguments = env::args_os();
    let tool = Tool::named(&arguments.next().unwrap_or_default());
    let finished = args::parse(tool, arguments.collect()).and_then(|request| match request {
        Request::Run(settings) => batch::run(&settings),
        Request::Archives(settings, flags) => warc::run(&settings, &flags),
        Request::Generate(document) => args::generate(document),
        Request::ListEncodings => args::list_encodings(),
    });
    let status = finished.unwrap_or_else(|failure| {
        messages::Console::plain().fail(None, &failure);
        failure.status
    });
    tool.exit_code(status)
}
