//! The command line of glibc's iconv, as unbake's.

use std::ffi::OsString;

use clap::{ArgAction, Parser};

use super::tool::{Habits, Tool, locale_encoding};
use super::values::{self, bare_label};
use crate::outcome::Failure;

/// What glibc calls ASCII, in the spelling of [`bare_label`].
const ASCII: [&str; 8] =
    ["ascii", "usascii", "us", "ansix341968", "iso646us", "csascii", "cp367", "ibm367"];
const KEEPING_BOM: [&str; 8] =
    ["utf8", "utf16le", "utf16be", "utf32le", "utf32be", "ucs2le", "ucs2be", "gb18030"];

/// unbake in the place of iconv: convert files to UTF-8
#[derive(Debug, Parser)]
#[command(name = "iconv", version, infer_long_args = true, args_override_self = true)]
#[command(disable_help_flag = true)]
pub struct IconvLine {
    /// The encoding of the input [default: the locale's]
    #[arg(short, long, value_name = "NAME")]
    from_code: Option<String>,
    /// The encoding of the output, which must be UTF-8 [default: the locale's]
    #[arg(short, long, value_name = "NAME")]
    to_code: Option<String>,
    /// List the encodings that can be read
    #[arg(short, long)]
    list: bool,
    /// Drop undecodable bytes
    #[arg(short = 'c')]
    omit_invalid: bool,
    /// Write to FILE
    #[arg(short, long, value_name = "FILE", allow_hyphen_values = true)]
    output: Option<OsString>,
    /// No warnings, as is the default
    #[arg(short, long)]
    silent: bool,
    /// Say what is done with each file
    #[arg(long)]
    verbose: bool,
    /// Print help
    #[arg(short = '?', long, alias = "usage", action = ArgAction::Help)]
    help: (),
    #[arg(value_name = "FILE")]
    files: Vec<OsString>,
}

impl IconvLine {
    pub fn translate(self) -> Result<(Vec<OsString>, Habits), Failure> {
        let mut habits = Habits { tool: Tool::Iconv, ..Habits::default() };
        if self.list {
            return Ok((vec!["--list".into()], habits));
        }
        let [from, to] = [self.from_code, self.to_code]
            .map(|given| given.filter(|name| !name.is_empty()).unwrap_or_else(locale_encoding));
        let refused = |flag, name, why| Failure::error(format!("{flag} {name}: {why}"));
        let label = values::forced(&from).map_err(|why| refused("-f", &from, why))?;
        let target = values::target(&to).map_err(|why| refused("-t", &to, why))?;
        habits.keeps_bom = KEEPING_BOM.contains(&&*bare_label(&label));
        habits.is_ascii_only = ASCII.contains(&&*bare_label(&label));
        habits.fails_after_loss = target.ignores_errors && !self.omit_invalid;

        let flags = [
            &*format!("--from={label}"),
            &format!("--to-code={to}"),
            "--type=text",
            "--declaration=keep",
            if self.omit_invalid || target.ignores_errors { "-c" } else { "--errors=strict" },
            if self.verbose && !self.silent { "--verbose" } else { "-q" },
        ];
        let mut arguments = Vec::from(flags.map(OsString::from));
        if let Some(output) = self.output {
            arguments.extend(["-o".into(), output]);
        }
        arguments.push("--".into());
        arguments.extend(self.files);
        Ok((arguments, habits))
    }
}
