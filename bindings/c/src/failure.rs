//! Why a job failed, in the form that C reads.

#![forbid(unsafe_code)]

use std::ffi::CString;

use unbake::ErrorKind;

/// `unbake_status`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub enum Status {
    Ok = 0,
    Malformed = 1,
    Refused = 2,
    BadOption = 3,
    Misuse = 4,
    Bug = 5,
}

pub struct Failure {
    pub status: Status,
    pub message: CString,
    pub offset: u64,
}

impl Failure {
    pub fn new(status: Status, message: impl ToString) -> Self {
        Self { status, message: c_string(message), offset: 0 }
    }

    pub fn misuse(message: impl ToString) -> Self {
        Self::new(Status::Misuse, message)
    }
}

impl From<unbake::Error> for Failure {
    fn from(error: unbake::Error) -> Self {
        let status = match error.kind() {
            ErrorKind::Malformed => Status::Malformed,
            ErrorKind::Refused => Status::Refused,
            // No task runs html5ever, and `Work` feeds nothing after the end.
            _ => Status::Bug,
        };
        Self { offset: error.offset(), ..Self::new(status, error) }
    }
}

/// A message can quote the input, so a NUL in it is spelt out.
pub fn c_string(text: impl ToString) -> CString {
    CString::new(text.to_string().replace('\0', "\\0")).unwrap_or_default()
}
