//! The name that the command was started under, and how that makes it behave.

use std::env;
use std::ffi::OsStr;
use std::path::Path;
use std::process::ExitCode;

use crate::outcome::Status;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Unbake,
    Iconv,
    Nkf,
}

/// What iconv or nkf does, and no flag of unbake's asks for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Habits {
    pub tool: Tool,
    /// To iconv, the BOM of an encoding with a stated byte order is a character.
    pub keeps_bom: bool,
    /// To iconv, `ASCII` is not windows-1252.
    pub is_ascii_only: bool,
    /// `//IGNORE`, unlike `-c`, fails once it has written all that it could.
    pub fails_after_loss: bool,
    /// nkf, unless it is given `-x`.
    pub widens_kana: bool,
    /// nkf decodes them unless it is given `-m0`. unbake cannot, and must not seem to.
    pub refuses_encoded_words: bool,
    /// nkf's `--guess` adds the BOM and the line ends to what `-g` says.
    pub details_guess: bool,
}

impl Tool {
    pub fn named(program: &OsStr) -> Self {
        match Path::new(program).file_stem() {
            Some(name) if name.eq_ignore_ascii_case("iconv") => Self::Iconv,
            Some(name) if name.eq_ignore_ascii_case("nkf") => Self::Nkf,
            _ => Self::Unbake,
        }
    }

    pub fn exit_code(self, status: Status) -> ExitCode {
        match self {
            Self::Iconv if status != Status::Done => ExitCode::from(1),
            Self::Nkf if status != Status::Done => ExitCode::from(255),
            _ => status.into(),
        }
    }

    /// For a command line that cannot be read.
    pub fn usage_code(self) -> i32 {
        match self {
            Self::Unbake => 2,
            Self::Iconv => 64,
            Self::Nkf => 255,
        }
    }
}

/// What both tools assume where no flag names an encoding: the `EUC-JP` of `ja_JP.EUC-JP`.
pub fn locale_encoding() -> String {
    let mut values = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().filter_map(|it| env::var(it).ok());
    let locale = values.find(|value| !value.is_empty()).unwrap_or_default();
    let codeset = locale.split('@').next().and_then(|locale| locale.split_once('.'));
    codeset.map_or("UTF-8", |(_, codeset)| codeset).to_owned()
}
