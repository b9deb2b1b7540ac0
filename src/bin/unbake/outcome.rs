//! What became of one input, and the exit code that follows from it.

use std::io;
use std::process::ExitCode;

use unbake::Encoding;

use crate::hazards::Hazard;

/// Ordered by precedence: a run exits with the greatest status of any input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Done,
    /// Too little text, or a reply that holds no whole page.
    NoPage,
    /// Garbled text, or a file left unconverted.
    Rejected,
    Error,
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(match status {
            Status::Done => 0,
            Status::Rejected => 1,
            Status::Error => 2,
            Status::NoPage => 3,
        })
    }
}

/// Why work stopped.
#[derive(Clone, Debug)]
pub struct Failure {
    pub status: Status,
    pub message: String,
}

impl Failure {
    pub fn new(status: Status, message: impl Into<String>) -> Self {
        let message = message.into();
        Self { status, message }
    }

    pub fn error(message: impl Into<String>) -> Self {
        Self::new(Status::Error, message)
    }

    /// Nobody reads the output any more, as after `| head`. That ends the run but is no error.
    pub fn is_closed_pipe(&self) -> bool {
        self.status == Status::Done
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::new(Status::Done, cause(&error)),
            _ => Self::error(cause(&error)),
        }
    }
}

/// The error's message without the system's error number.
pub fn cause(error: &io::Error) -> String {
    let mut message = error.to_string();
    if let Some(end) = message.find(" (os error ") {
        message.truncate(end);
    }
    message
}

pub fn cannot_write(name: &str, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write {name}: {}", cause(error)))
}

/// What was done with a file: the report's `action`, and its column in the closing summary.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Action {
    Converted,
    Unchanged,
    Examined,
    Copied,
    LeftAlone,
    Skipped,
    Failed,
}

impl Action {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Converted => "converted",
            Self::Unchanged => "unchanged",
            Self::Examined => "examined",
            Self::Copied => "copied",
            Self::LeftAlone => "left alone",
            Self::Skipped => "skipped",
            Self::Failed => "failed",
        }
    }
}

/// All that there is to say about one input. It is gathered first and printed later, so that
/// files converted side by side are still reported in order.
#[derive(Debug, Default)]
pub struct Outcome {
    pub status: Status,
    pub action: Option<Action>,
    /// What it was read as.
    pub encoding: Option<Encoding>,
    /// Those that several inputs share are printed once, with a count.
    pub warnings: Vec<String>,
    /// Printed like warnings.
    pub hazards: Vec<Hazard>,
    /// Why a file that the site may need was not converted. Each such file is named.
    pub left_behind: Option<String>,
    /// Why `--in-place` would have skipped a file that was written. Each such file is named.
    pub doubt: Option<String>,
    /// What changed, or would have in a dry run.
    pub changes: Option<String>,
    pub diff: Option<String>,
    /// Printed even under `-q`.
    pub failure: Option<Failure>,
    /// The answer of `detect` or `check`, or the line for `--report`.
    pub line: Option<String>,
}

impl Outcome {
    pub fn fail(&mut self, failure: Failure) {
        self.status = failure.status;
        self.failure = Some(failure);
    }
}
