//! The flags, checked against each other and turned into the library's options.

use std::path::{Path, PathBuf};

use unbake::{DeclarationMode, ErrorMode, InputType, Options};

use super::flags::{Command, CommandLine, ConversionFlags, DecisionFlags, HabitFlags, OutputFlags};
use super::patterns::Patterns;
use super::tool::Habits;
use crate::input::ReplyHints;
use crate::os::{Standard, expand_wildcards, is_dash};
use crate::outcome::Failure;

const DEFAULT_WINDOW: usize = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    Convert,
    Text,
    Detect,
    /// nkf's `-g`: `detect`, with only the name for an answer.
    Guess,
    Check,
}

impl Task {
    pub fn converts(self) -> bool {
        matches!(self, Self::Convert | Self::Text)
    }
}

#[derive(Debug, PartialEq, Eq)]
pub enum Destination {
    Stdout,
    File(PathBuf),
    InPlace,
    Folder(PathBuf),
}

#[derive(Debug)]
pub struct Settings {
    pub task: Task,
    pub inputs: Vec<PathBuf>,
    pub destination: Destination,
    pub report: Option<PathBuf>,
    pub dry_run: bool,
    pub diff: bool,
    pub include: Patterns,
    pub exclude: Patterns,
    /// The suffix of backups.
    pub backup: Option<String>,
    pub backup_dir: Option<PathBuf>,
    pub force: bool,
    /// Whether a replaced file keeps its modification time.
    pub keeps_time: bool,
    pub json: bool,
    pub quiet: bool,
    pub verbose: bool,
    pub check: bool,
    pub decision: DecisionFlags,
    pub conversion: ConversionFlags,
    pub min_chars: Option<u64>,
    pub habits: Habits,
}

impl Settings {
    pub fn new(mut line: CommandLine, habits: Habits) -> Result<Self, Failure> {
        let reads_archives = line.archive_flags().is_some();
        if let Some(flag) = flag_unfit_for_archives(&line).filter(|_| reads_archives) {
            return Err(Failure::error(format!(
                "{flag} does not go with warc, which writes JSON to standard output or to -o FILE"
            )));
        }
        let (task, inputs) = task_and_inputs(&mut line)?;
        if let Some(message) = flag_with_two_meanings(&line) {
            return Err(Failure::error(message));
        }
        line.conversion.errors = error_mode(&line.conversion, &line.habits)?;
        let bom = line.habits.target.and_then(|target| target.bom);
        line.conversion.bom |= bom == Some(true);
        line.conversion.no_bom |= bom == Some(false) || line.habits.overwrite.is_some();
        line.output.in_place |= line.habits.overwrite.is_some();
        line.output.dry_run |= line.site.diff;
        let settings = Self {
            task,
            inputs: expand_wildcards(inputs),
            destination: destination(&line.output, task)?,
            report: line.output.report,
            dry_run: line.output.dry_run,
            diff: line.site.diff,
            include: Patterns::new("--include", &line.site.include)?,
            exclude: Patterns::new("--exclude", &line.site.exclude)?,
            keeps_time: line.habits.overwrite.is_some(),
            backup: line.site.backup.or(line.habits.overwrite.flatten()),
            backup_dir: line.site.backup_dir,
            force: line.output.force,
            json: line.output.json,
            quiet: line.output.quiet || line.habits.silent,
            verbose: line.output.verbose,
            check: line.gate.check || line.gate.min_chars.is_some(),
            decision: line.decision,
            conversion: line.conversion,
            min_chars: line.gate.min_chars,
            habits,
        };
        match settings.contradiction().filter(|_| !reads_archives) {
            Some(message) => Err(Failure::error(message)),
            None => Ok(settings),
        }
    }

    fn contradiction(&self) -> Option<&'static str> {
        let in_place = self.destination == Destination::InPlace;
        let reports_to_stdout = self.report.as_deref().is_some_and(is_dash);
        let keeps_backups = self.backup.is_some() || self.backup_dir.is_some();
        Some(if self.json && self.task.converts() {
            "--json is for detect and check; beside a conversion, use --report FILE"
        } else if self.moves_files() && self.reads_stdin() {
            "--in-place and --out-dir need files or folders, not standard input"
        } else if in_place && self.task == Task::Text {
            "text --in-place would discard the markup; use -o or --out-dir"
        } else if in_place && self.decision.http {
            "--http --in-place would discard the response heads; use -o or --out-dir"
        } else if matches!(self.destination, Destination::File(_)) && self.inputs.len() > 1 {
            "several inputs cannot share the one output of -o; use --out-dir"
        } else if self.streams_to_stdout() && reports_to_stdout {
            "--report - would mix with the converted text; send one of them to a file"
        } else if self.diff && reports_to_stdout {
            "--report - would mix with the diff; send the report to a file"
        } else if self.diff && self.task == Task::Text {
            "--diff shows edits to a page, and does not go with text"
        } else if keeps_backups && self.destination == Destination::Stdout {
            "a backup is for files that are replaced, by --in-place, --out-dir or -o"
        } else {
            return None;
        })
    }

    pub fn reads_stdin(&self) -> bool {
        self.inputs.iter().any(|path| is_dash(path))
    }

    pub fn streams_to_stdout(&self) -> bool {
        self.task.converts() && self.destination == Destination::Stdout && !self.dry_run
    }

    /// Whether each file's output is to stand for it from now on.
    pub fn moves_files(&self) -> bool {
        matches!(self.destination, Destination::InPlace | Destination::Folder(_))
    }

    pub fn window(&self) -> usize {
        self.decision.window.and_then(|given| given.0).unwrap_or(DEFAULT_WINDOW)
    }

    pub fn declaration_mode(&self) -> DeclarationMode {
        self.conversion.declaration.unwrap_or(DeclarationMode::Rewrite)
    }

    pub fn given_type(&self) -> Option<InputType> {
        self.decision.input_type.and_then(|given| given.0)
    }

    /// What the gate needs to know besides the type of its input.
    pub fn gate_options(&self) -> Options {
        let options = Options::new().lang(self.decision.lang.as_deref().unwrap_or_default());
        apply(options, self.min_chars, Options::min_chars)
    }

    /// All that bears on the encoding and the type of one input.
    pub fn decision_options(&self, path: &Path, reply: Option<&ReplyHints>) -> Options {
        let flags = &self.decision;
        let given_header = flags.content_type.as_ref().map(|value| value.as_encoded_bytes());
        let header = given_header
            .filter(|value| !value.trim_ascii().is_empty())
            .or_else(|| reply?.content_type.as_deref());
        // `--url` is where the request went first; a redirect says where the page really is.
        let url = reply
            .and_then(|reply| reply.redirected_to.clone())
            .or_else(|| Some(flags.url.as_ref()?.to_string_lossy().into_owned()));

        let mut options = self.gate_options().path(path);
        options = apply(options, flags.policy.and_then(|given| given.0), Options::policy);
        options = apply(options, self.given_type(), Options::input_type);
        options = apply(options, header, Options::content_type);
        options = apply(options, url, Options::url);
        options = options.window(self.window()).line_buffered(self.conversion.line_buffered);
        options = options.prefer(flags.prefer.iter().copied());
        match &flags.from {
            Some(label) => options.set("encoding", label).expect("the flag's parser tried it"),
            None => options.only(flags.only.iter().copied()),
        }
    }

    /// The decision and the edits, but for `--bom`, which belongs to an output and not an input.
    pub fn conversion_options(&self, path: &Path, reply: Option<&ReplyHints>) -> Options {
        let flags = &self.conversion;
        let mut options = self.decision_options(path, reply).repair(flags.repair);
        options = options.declaration(self.declaration_mode()).recode_anyway(self.force);
        options = apply(options, flags.errors, Options::errors);
        apply(options, flags.replacement.clone(), Options::replacement)
    }
}

fn apply<T>(options: Options, value: Option<T>, set: fn(Options, T) -> Options) -> Options {
    match value {
        Some(value) => set(options, value),
        None => options,
    }
}

fn flag_unfit_for_archives(line: &CommandLine) -> Option<&'static str> {
    let flags = [
        ("--in-place", line.output.in_place),
        ("--out-dir", line.output.out_dir.is_some()),
        ("--dry-run", line.output.dry_run),
        ("--report", line.output.report.is_some()),
        ("--overwrite", line.habits.overwrite.is_some()),
        ("--diff", line.site.diff),
        ("--backup", line.site.backup.is_some()),
        ("--backup-dir", line.site.backup_dir.is_some()),
        ("--include", !line.site.include.is_empty()),
        ("--exclude", !line.site.exclude.is_empty()),
        ("--http", line.decision.http),
        ("-g", line.habits.guess),
    ];
    flags.into_iter().find_map(|(flag, is_given)| is_given.then_some(flag))
}

/// `-s` and `-c` are iconv's, but beside a flag of nkf's they may well be meant as nkf's.
fn flag_with_two_meanings(line: &CommandLine) -> Option<&'static str> {
    let habits = &line.habits;
    let is_nkf = habits.write_utf8 || habits.overwrite.is_some();
    // nkf has `--in-place` too, and iconv has not.
    let may_be_nkf =
        line.output.in_place && line.decision.from.is_none() && habits.target.is_none();
    if habits.silent && (is_nkf || may_be_nkf) {
        Some("-s asks nkf for Shift_JIS, and unbake writes only UTF-8; for silence, use -q")
    } else if habits.omit_invalid && is_nkf {
        Some("-c asks nkf for CRLF, and unbake keeps line ends; to drop bytes, use --errors skip")
    } else {
        None
    }
}

fn task_and_inputs(line: &mut CommandLine) -> Result<(Task, Vec<PathBuf>), Failure> {
    let mut inputs = std::mem::take(&mut line.inputs.files);
    let (mut task, word, later) = match line.command.take() {
        None => (Task::Convert, None, Vec::new()),
        Some(Command::Text(later)) => (Task::Text, Some("text"), later.files),
        Some(Command::Detect(later)) => (Task::Detect, Some("detect"), later.files),
        Some(Command::Check(later)) => (Task::Check, Some("check"), later.files),
        Some(Command::Warc { files, .. }) => (Task::Convert, Some("warc"), files),
    };
    if !inputs.is_empty() {
        // Only the first word can be a subcommand, but clap takes one after any flag.
        task = Task::Convert;
        inputs.extend(word.map(PathBuf::from));
    }
    inputs.extend(later);
    if inputs.is_empty() {
        inputs.push("-".into());
    }
    match (task, line.habits.guess) {
        (_, false) => Ok((task, inputs)),
        (Task::Convert | Task::Detect, true) => Ok((Task::Guess, inputs)),
        (_, true) => Err(Failure::error("-g does not go with text or check")),
    }
}

fn error_mode(
    conversion: &ConversionFlags,
    habits: &HabitFlags,
) -> Result<Option<ErrorMode>, Failure> {
    let skips = habits.omit_invalid || habits.target.is_some_and(|target| target.ignores_errors);
    match conversion.errors {
        given if !skips => Ok(given),
        None | Some(ErrorMode::Skip) => Ok(Some(ErrorMode::Skip)),
        Some(other) => Err(Failure::error(format!(
            "-c and //IGNORE mean --errors skip, which contradicts --errors {other}"
        ))),
    }
}

fn destination(output: &OutputFlags, task: Task) -> Result<Destination, Failure> {
    let destination = match (&output.file, output.in_place, &output.out_dir) {
        (None, false, None) => Destination::Stdout,
        (Some(path), false, None) if is_dash(path) || Standard::Output.is_at(path) => {
            Destination::Stdout
        }
        (Some(path), false, None) => Destination::File(path.clone()),
        (None, true, None) => Destination::InPlace,
        (None, false, Some(path)) => Destination::Folder(path.clone()),
        _ => return Err(Failure::error("choose one of -o, --in-place and --out-dir")),
    };
    let writes = destination != Destination::Stdout || output.dry_run || output.report.is_some();
    if writes && !task.converts() {
        return Err(Failure::error(
            "detect, check and -g answer on standard output; \
             -o, --in-place, --out-dir, --dry-run, --diff and --report are for conversions",
        ));
    }
    Ok(destination)
}
