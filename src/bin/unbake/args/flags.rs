//! The flags. Their doc comments are the text of `--help`, the man page and the completions.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueHint};
use unbake::{DeclarationMode, Encoding, ErrorMode, InputType, Policy};

use super::help::{EXAMPLES, EXIT_CODES, NOT_FOR_ARCHIVES};
use super::values::{self, Generated, OrEmpty, Target};

/// Turn HTML in any encoding into correct UTF-8
#[derive(Debug, Parser)]
#[command(
    name = "unbake",
    version,
    before_help = format!("Examples:\n{EXAMPLES}"),
    after_help = format!("Exit codes:\n{EXIT_CODES}"),
    override_usage = "unbake [OPTIONS] [FILE]...\n       unbake <COMMAND> [OPTIONS] [FILE]...",
    disable_help_subcommand = true,
    args_override_self = true
)]
pub struct CommandLine {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub inputs: InputFlags,
    /// Print the man page, or completions for a shell
    #[arg(long, value_name = "WHAT")]
    pub generate: Option<Generated>,
    /// List the encodings that can be read, with their labels
    #[arg(short, long)]
    pub list: bool,
    #[command(flatten)]
    pub decision: DecisionFlags,
    #[command(flatten)]
    pub conversion: ConversionFlags,
    #[command(flatten)]
    pub gate: GateFlags,
    #[command(flatten)]
    pub output: OutputFlags,
    #[command(flatten)]
    pub site: SiteFlags,
    #[command(flatten)]
    pub habits: HabitFlags,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Convert to plain text: no tags, scripts or styles
    Text(InputFlags),
    /// Say which encoding it is, and why
    Detect(InputFlags),
    /// Judge whether it is finished, readable UTF-8
    Check(InputFlags),
    /// Write a line of JSON for each page in a web archive
    #[command(after_help = NOT_FOR_ARCHIVES)]
    Warc {
        /// WARC, WET or ARC files, plain, gzip or zstd; none, or -, is standard input
        #[arg(value_name = "FILE", value_hint = ValueHint::FilePath)]
        files: Vec<PathBuf>,
        #[command(flatten)]
        flags: ArchiveFlags,
    },
}

impl CommandLine {
    /// `None` unless the subcommand is `warc`. After a file, that word is another file.
    pub fn archive_flags(&self) -> Option<ArchiveFlags> {
        match self.command {
            Some(Command::Warc { flags, .. }) if self.inputs.files.is_empty() => Some(flags),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, Args)]
pub struct ArchiveFlags {
    /// Give each page's visible text, not its markup
    #[arg(long)]
    pub text: bool,
    /// The largest record that is read, unpacked [default: 64M]
    #[arg(long, value_name = "SIZE", value_parser = values::size)]
    pub max_record: Option<u64>,
}

#[derive(Debug, Args)]
pub struct InputFlags {
    /// Files or folders; none, or -, is standard input
    #[arg(value_name = "FILE", value_hint = ValueHint::AnyPath)]
    pub files: Vec<PathBuf>,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Finding the encoding")]
pub struct DecisionFlags {
    /// Force the encoding
    #[arg(short, long, global = true, value_name = "LABEL", value_parser = values::forced)]
    #[arg(visible_alias = "from-code", alias = "ic")]
    pub from: Option<String>,
    /// How far labels are believed [default: verify]
    #[arg(long, global = true, value_parser = values::policy())]
    pub policy: Option<OrEmpty<Policy>>,
    /// What the input is, if its media type, extension or content mislead
    #[arg(long = "type", global = true, value_name = "TYPE", value_parser = values::input_type())]
    pub input_type: Option<OrEmpty<InputType>>,
    /// The Content-Type header that came with the input
    #[arg(long, global = true, value_name = "VALUE")]
    pub content_type: Option<OsString>,
    /// Where the input came from; the top-level domain is a hint
    #[arg(long, global = true, value_hint = ValueHint::Url)]
    pub url: Option<OsString>,
    /// The language to expect, such as ja or pt-BR
    #[arg(long, global = true, value_name = "TAG")]
    pub lang: Option<String>,
    /// The most input held back while deciding, from 1K [default: 1M]
    #[arg(long, global = true, value_name = "SIZE", value_parser = values::window)]
    pub window: Option<OrEmpty<usize>>,
    /// The only encodings that a label or a guess may name
    #[arg(long, global = true, value_name = "LABEL,...", value_delimiter = ',')]
    #[arg(value_parser = values::encoding)]
    pub only: Vec<Encoding>,
    /// Encodings that tip a close guess; in a folder, those of its sure files do
    #[arg(long, global = true, value_name = "LABEL,...", value_delimiter = ',')]
    #[arg(value_parser = values::encoding)]
    pub prefer: Vec<Encoding>,
    /// The input is an HTTP reply, as curl -siL prints it or as it was sent
    #[arg(long, global = true)]
    pub http: bool,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Converting")]
pub struct ConversionFlags {
    /// What becomes of undecodable bytes [default: replace]
    #[arg(long, global = true, value_name = "MODE", value_parser = values::error_mode())]
    pub errors: Option<ErrorMode>,
    /// Put TEXT, not U+FFFD, for undecodable bytes
    #[arg(long, global = true, value_name = "TEXT")]
    pub replacement: Option<String>,
    /// What becomes of the page's own labels [default: rewrite]
    #[arg(long, global = true, value_name = "MODE", value_parser = values::declaration_mode())]
    pub declaration: Option<DeclarationMode>,
    /// Undo earlier misreadings, such as UTF-8 read as Latin-1
    #[arg(long, global = true)]
    pub repair: bool,
    /// Decide at each line end and pass the line on, as for tail -f
    #[arg(long, global = true)]
    pub line_buffered: bool,
    /// Start the output with a byte order mark
    #[arg(long, global = true)]
    pub bom: bool,
    /// Drop a file's byte order mark, which --in-place and --out-dir keep
    #[arg(long, global = true, overrides_with = "bom")]
    pub no_bom: bool,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "The gate")]
pub struct GateFlags {
    /// Judge what is written; fail if it is garbled or empty
    #[arg(long, global = true)]
    pub check: bool,
    /// The least visible text that counts as a page; implies --check [default: 1]
    #[arg(long, global = true, value_name = "N")]
    pub min_chars: Option<u64>,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Output")]
pub struct OutputFlags {
    /// Write to FILE, which may be the input
    #[arg(short = 'o', long = "output", global = true, value_name = "FILE")]
    #[arg(value_hint = ValueHint::FilePath)]
    pub file: Option<PathBuf>,
    /// Replace each file, unless its conversion is in doubt
    #[arg(long, global = true)]
    pub in_place: bool,
    /// Convert a file that would be skipped or refused for doubt
    #[arg(long, global = true)]
    pub force: bool,
    /// Write into DIR, keeping the tree and copying other files
    #[arg(long, global = true, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub out_dir: Option<PathBuf>,
    /// Say why each file would change, and write nothing but the report
    #[arg(long, global = true)]
    pub dry_run: bool,
    /// Write a line of JSON about each conversion to FILE
    #[arg(long, global = true, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub report: Option<PathBuf>,
    /// Make detect and check answer with a line of JSON for each input
    #[arg(long, global = true)]
    pub json: bool,
    /// No warnings, progress bar or summary
    #[arg(short, global = true)]
    pub quiet: bool,
    /// Say why each file changes, and repeat a warning for each file that has it
    #[arg(long, global = true)]
    pub verbose: bool,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Moving a site")]
pub struct SiteFlags {
    /// Also take the text files in a folder that match GLOB, as in .gitignore
    #[arg(long, global = true, value_name = "GLOB")]
    pub include: Vec<String>,
    /// Leave the files that match GLOB as they are
    #[arg(long, global = true, value_name = "GLOB")]
    pub exclude: Vec<String>,
    /// Keep the old content of each changed file, with SUFFIX added to its name
    #[arg(long, global = true, value_name = "SUFFIX", value_parser = values::suffix)]
    #[arg(allow_hyphen_values = true)]
    pub backup: Option<String>,
    /// Keep the old content of each changed file in DIR, outside the site
    #[arg(long, global = true, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub backup_dir: Option<PathBuf>,
    /// Print the edits as a unified diff, and write nothing but the report
    #[arg(long, global = true)]
    pub diff: bool,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "As in iconv and nkf")]
pub struct HabitFlags {
    /// The target, which is always UTF-8; UTF-8//IGNORE is --errors skip, UTF-8-BOM is --bom
    #[arg(short = 't', long = "to-code", aliases = ["to", "oc"], global = true, value_name = "UTF-8")]
    #[arg(value_parser = values::target)]
    pub target: Option<Target>,
    /// The same as --errors skip
    #[arg(short = 'c', global = true)]
    pub omit_invalid: bool,
    /// The same as -q
    #[arg(short, long, global = true)]
    pub silent: bool,
    /// Write UTF-8, as always; nkf's -w8, -w80, -S, -E, -J, -W, -x and -m0 are read too
    #[arg(short = 'w', global = true)]
    pub write_utf8: bool,
    /// Print only the name of the encoding
    #[arg(short, long, global = true)]
    pub guess: bool,
    /// --in-place --no-bom, keeping each file's time; with SUFFIX, also --backup
    #[arg(long, global = true, value_name = "SUFFIX", require_equals = true)]
    #[arg(value_parser = values::suffix)]
    pub overwrite: Option<Option<String>>,
}
